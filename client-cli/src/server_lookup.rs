//! Joins [`Server::find`] to the stored list of HTTPS servers.

use crate::{
    client::{Error, Server, ServerAddress},
    storage::Storage,
};

/// Finds the server that a link named, or else `default`. A password in `default` also serves a
/// link to the same origin.
pub async fn find_server(
    linked: Option<ServerAddress>,
    default: &str,
    storage: &Storage,
) -> Result<Server, Error> {
    let address = match (linked, default.parse()) {
        (Some(linked), Ok(default)) => linked.or_login_of(default),
        (Some(linked), Err(_)) => linked,
        (None, default) => default?,
    };
    let mut https = storage.https_servers();
    let server = Server::find(&address, &mut https).await?;
    if server.url().scheme() == "https" {
        storage.save_https_servers(&https);
    }
    Ok(server)
}
