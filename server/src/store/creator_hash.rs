//! Who a stored room and its games are charged to.

use std::net::IpAddr;

use sha2::{Digest, Sha256};

/// 20 bits of the hash of the address that made a room. That tells the heavy users of one server
/// apart, and names nobody: some 4,000 IPv4 addresses have each value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CreatorHash(pub i32);

impl CreatorHash {
    pub fn of(address: IpAddr) -> Self {
        let hash = match address {
            IpAddr::V4(ip) => Sha256::digest(ip.octets()),
            // One subscriber may have a whole /48.
            IpAddr::V6(ip) => Sha256::digest(&ip.octets()[..6]),
        };
        Self(i32::from_be_bytes([0, hash[0] >> 4, hash[1], hash[2]]))
    }
}
