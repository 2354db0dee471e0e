//! `health`, for an image that has no curl.

use std::{
    io::{self, Read, Write},
    net::{Ipv4Addr, SocketAddr, TcpStream},
    time::Duration,
};

use super::Result;

pub(super) fn check(mut address: SocketAddr) -> Result {
    const TIMEOUT: Duration = Duration::from_secs(3);
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let ask = || -> io::Result<[u8; 12]> {
        let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
        let mut status = [0; 12];
        stream.read_exact(&mut status).map(|()| status)
    };
    match ask() {
        Ok(status) if status.ends_with(b" 200") => Ok(()),
        Ok(_) => Err("the server cannot serve games. See its log".into()),
        Err(cause) => Err(format!("no answer from {address}: {cause}").into()),
    }
}
