//! Opens a listening socket.

use std::{io, net::SocketAddr};

use tokio::net::{TcpListener, TcpSocket};

/// After a restart everybody comes back at once.
const BACKLOG: u32 = 4096;

#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {cause}. Choose another address or port with {flag}")]
pub struct ListenError {
    flag: &'static str,
    address: SocketAddr,
    cause: io::Error,
}

/// Also gives the address with its port, which the system may have chosen.
pub(crate) fn bind(
    address: SocketAddr,
    flag: &'static str,
) -> Result<(TcpListener, SocketAddr), ListenError> {
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows it would let two servers share the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        let address = socket.local_addr()?;
        Ok((socket.listen(BACKLOG)?, address))
    };
    bind().map_err(|cause| ListenError { flag, address, cause })
}
