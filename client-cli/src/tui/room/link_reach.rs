//! Tells who can open a link, from its host alone.

use std::net::IpAddr;

use url::{Host, Url};

const HOME_DOMAINS: [&str; 6] =
    [".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    ThisMachine,
    HomeNetwork,
    Anywhere,
}

pub fn of(link: &str) -> Reach {
    match Url::parse(link).ok().as_ref().and_then(Url::host) {
        Some(Host::Domain(name)) => of_name(name.trim_end_matches('.')),
        Some(Host::Ipv4(address)) => of_address(address.into()),
        Some(Host::Ipv6(address)) => of_address(address.to_canonical()),
        None => Reach::Anywhere,
    }
}

fn of_name(name: &str) -> Reach {
    if name.rsplit('.').next() == Some("localhost") {
        Reach::ThisMachine
    } else if !name.contains('.') || HOME_DOMAINS.iter().any(|domain| name.ends_with(domain)) {
        Reach::HomeNetwork
    } else {
        Reach::Anywhere
    }
}

fn of_address(address: IpAddr) -> Reach {
    let is_private = match address {
        IpAddr::V4(address) => {
            let is_carrier_nat = matches!(address.octets(), [100, 64..128, ..]);
            address.is_private() || address.is_link_local() || is_carrier_nat
        }
        IpAddr::V6(address) => address.is_unique_local() || address.is_unicast_link_local(),
    };
    if address.is_loopback() || address.is_unspecified() {
        Reach::ThisMachine
    } else if is_private {
        Reach::HomeNetwork
    } else {
        Reach::Anywhere
    }
}
