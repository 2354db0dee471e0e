//! Finds a server with what this device remembers of HTTPS, and remembers what that finds.

use crate::{
    client::{Address, Error, Server},
    memory::Memory,
};

/// The server that a link has named, or else the `usual` one, as it was typed.
pub async fn server(
    linked: Option<Address>,
    usual: &str,
    memory: &Memory,
) -> Result<Server, Error> {
    let address = linked.map_or_else(|| usual.parse(), Ok)?;
    let mut https = memory.https_servers();
    let server = Server::find(&address, &mut https).await?;
    if server.url().scheme() == "https" {
        memory.keep_https_servers(&https);
    }
    Ok(server)
}
