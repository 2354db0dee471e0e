//! Finds a server with what this device remembers of HTTPS, and remembers what that finds.

use crate::{
    client::{Error, Server, ServerAddress},
    storage::Storage,
};

/// The server that a link has named, or else the `usual` one, as it was typed.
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
