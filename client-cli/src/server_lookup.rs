//! Joins [`Server::find`] to the stored list of HTTPS servers.

use crate::{
    client::{Error, Server, ServerAddress},
    storage::Storage,
};

/// Finds the server that a link named, or else `default`.
pub async fn find_server(
    linked: Option<ServerAddress>,
    default: &str,
    storage: &Storage,
) -> Result<Server, Error> {
    let address = linked.map_or_else(|| default.parse(), Ok)?;
    let mut https = storage.https_servers();
    let server = Server::find(&address, &mut https).await?;
    if server.url().scheme() == "https" {
        storage.save_https_servers(&https);
    }
    Ok(server)
}
