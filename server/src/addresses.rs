//! The addresses at which players can reach this server.

use std::{
    net::{IpAddr, SocketAddr},
    path::Path,
};

use url::Url;

use crate::Config;

/// Each is the URL of the home page, with no slash at its end.
#[derive(Clone, Debug)]
pub struct Addresses {
    /// For friends anywhere.
    pub public: Option<String>,
    /// For this machine.
    pub local: Option<String>,
    /// For others on the same network, likeliest first.
    pub lan: Vec<String>,
    /// What `lan` would be, in a container. Nobody outside it can count on reaching these.
    pub contained: Vec<String>,
}

impl Addresses {
    /// Lists the interfaces each time, because a laptop moves between networks.
    pub fn of(config: &Config, bound: SocketAddr, public: Option<&Url>) -> Self {
        let base = config.base_path();
        let public = public.map(|public| match public.path() {
            "/" => format!("{}{base}", public.origin().ascii_serialization()),
            _ => public.as_str().trim_end_matches('/').into(),
        });
        Self { public, ..Self::among(config, bound, lan_addresses(), is_container()) }
    }

    fn among(config: &Config, bound: SocketAddr, own: Vec<IpAddr>, in_container: bool) -> Self {
        let base = config.base_path();
        let url = |ip| format!("http://{}{base}", SocketAddr::new(ip, bound.port()));
        let everywhere = bound.ip().is_unspecified();
        let lan = match bound.ip() {
            ip if ip.is_loopback() => Vec::new(),
            _ if everywhere => own,
            ip => vec![ip],
        };
        let (lan, contained) =
            lan.into_iter().map(url).partition::<Vec<_>, _>(|_| !(everywhere && in_container));
        Self {
            public: None,
            local: match everywhere {
                true => Some(format!("http://localhost:{}{base}", bound.port())),
                false => lan.is_empty().then(|| url(bound.ip())),
            },
            lan,
            contained,
        }
    }

    /// The best one to give to friends.
    pub fn for_friends(self) -> Option<String> {
        self.public.or(self.lan.into_iter().next())
    }

    /// The one for friends, or else the one for this machine.
    pub fn best(mut self) -> String {
        let local = self.local.take();
        self.for_friends().or(local).unwrap_or_default()
    }
}

/// Where other nodes reach this one. `None` if that could only be guessed.
pub(crate) fn advertised(config: &Config, bound: SocketAddr) -> Option<String> {
    let own = if bound.ip().is_unspecified() { lan_addresses() } else { vec![bound.ip()] };
    let sole = if let [ip] = own[..] { Some(SocketAddr::new(ip, bound.port())) } else { None };
    config.advertise.clone().or(sole.map(|address| address.to_string()))
}

fn lan_addresses() -> Vec<IpAddr> {
    const VIRTUAL: [&str; 10] = [
        "docker",
        "br-",
        "virbr",
        "vmnet",
        "podman",
        "vboxnet",
        "bridge1",
        "vEthernet (WSL",
        "VirtualBox",
        "VMware",
    ];
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|it| {
        it.is_oper_up() && it.ip().is_ipv4() && !it.is_loopback() && !it.is_link_local()
    });
    interfaces.retain(|it| !VIRTUAL.iter().any(|prefix| it.name.starts_with(prefix)));
    let mut addresses: Vec<_> = interfaces.iter().map(if_addrs::Interface::ip).collect();
    addresses.sort_by_key(|ip| match ip {
        IpAddr::V4(ip) => (ip.octets()[..2] != [192, 168], !ip.is_private()),
        IpAddr::V6(_) => (true, true),
    });
    addresses
}

fn is_container() -> bool {
    ["/.dockerenv", "/run/.containerenv"].iter().any(|mark| Path::new(mark).exists())
        || std::env::var_os("KUBERNETES_SERVICE_HOST").is_some()
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[test]
    fn friends_get_the_lan_address_but_never_a_containers_own() {
        let for_friends = |flags: &str, in_container| {
            let config = Config::parse_from(flags.split(' '));
            let own = vec![[192, 168, 1, 20].into()];
            Addresses::among(&config, config.listen, own, in_container).for_friends()
        };
        assert_eq!(for_friends("server", false).unwrap(), "http://192.168.1.20:8080");
        assert_eq!(for_friends("server", true), None);
        assert_eq!(for_friends("server --listen 127.0.0.1:80", false), None);
        assert_eq!(for_friends("server --listen 10.0.0.2:81", true).unwrap(), "http://10.0.0.2:81");
    }
}
