//! Opens a listening socket.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs},
};

use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

/// After a restart everybody comes back at once.
const BACKLOG: i32 = 4096;

#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {cause}. {}", self.advice())]
pub struct ListenError {
    flag: &'static str,
    address: SocketAddr,
    cause: io::Error,
}

impl ListenError {
    fn advice(&self) -> String {
        let Self { flag, address, cause } = self;
        let is_privileged =
            cause.kind() == io::ErrorKind::PermissionDenied && address.port() < 1024;
        match std::env::current_exe() {
            Ok(program) if is_privileged && cfg!(target_os = "linux") => format!(
                "That port needs a privilege: run `sudo setcap cap_net_bind_service=+ep {}` once, \
                 or choose another with {flag}",
                program.display()
            ),
            _ if cause.kind() == io::ErrorKind::AddrInUse => {
                format!("Stop the program that has it, or choose another port with {flag}")
            }
            _ => format!("Choose another address or port with {flag}"),
        }
    }
}

/// A port alone means every IPv4 address.
pub(crate) fn parse(typed: &str) -> Result<SocketAddr, &'static str> {
    parse_on(Ipv4Addr::UNSPECIFIED.into(), typed)
}

/// A port alone means every IPv4 and IPv6 address.
pub(crate) fn parse_for_both_families(typed: &str) -> Result<SocketAddr, &'static str> {
    parse_on(Ipv6Addr::UNSPECIFIED.into(), typed)
}

fn parse_on(everywhere: IpAddr, typed: &str) -> Result<SocketAddr, &'static str> {
    let typed = typed.trim();
    if let Ok(port) = typed.trim_start_matches(':').parse::<u16>() {
        return Ok((everywhere, port).into());
    }
    let found = typed.to_socket_addrs().into_iter().flatten().min_by_key(SocketAddr::is_ipv6);
    found.ok_or("give an address and a port, like 0.0.0.0:8080")
}

/// Also gives the address with its port, which the system may have chosen. `[::]` takes IPv4 too,
/// and IPv4 alone on a machine with no IPv6.
pub(crate) fn bind(
    address: SocketAddr,
    flag: &'static str,
) -> Result<(TcpListener, SocketAddr), ListenError> {
    let bind = || {
        let socket = match Socket::new(Domain::for_address(address), Type::STREAM, None) {
            Err(_) if address.ip() == Ipv6Addr::UNSPECIFIED => {
                return listen_on(Socket::new(Domain::IPV4, Type::STREAM, None)?, ipv4(address));
            }
            socket => socket?,
        };
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        listen_on(socket, address)
    };
    bind().map_err(|cause| ListenError { flag, address, cause })
}

fn ipv4(everywhere: SocketAddr) -> SocketAddr {
    (Ipv4Addr::UNSPECIFIED, everywhere.port()).into()
}

fn listen_on(socket: Socket, address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    // On Windows it would let two servers share the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    let listener = TcpListener::from_std(socket.into())?;
    listener.local_addr().map(|address| (listener, address))
}
