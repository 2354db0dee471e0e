//! A real ACME authority on loopback: Pebble, with a DNS server that gives 127.0.0.1 for any name.

use std::{net::SocketAddr, process::Stdio};

use serde_json::json;
use tempfile::TempDir;
use tokio::{
    net::TcpStream,
    process::{Child, Command},
};

use crate::{TestRoot, Trust, eventually, free_address, program};

/// It is killed when dropped.
pub struct Pebble {
    /// Where the server under test must serve HTTPS.
    pub https: SocketAddr,
    api: SocketAddr,
    management: SocketAddr,
    dns: SocketAddr,
    api_trust: Trust,
    authority: Option<Child>,
    _dns_server: Child,
    dir: TempDir,
}

impl Pebble {
    /// `None`, loudly, if Pebble is not installed. With `resolves` false, no name has an address.
    pub async fn start(lifetime_s: u32, resolves: bool) -> Option<Self> {
        let [https, api, management, dns, dns_management] = [(); 5].map(|()| free_address());
        let mut dns_server = Command::new(program("pebble-challtestsrv", "pebble")?);
        dns_server.args(["-http01=", "-https01=", "-tlsalpn01=", "-defaultIPv6="]);
        dns_server.args([format!("-dns01={dns}"), format!("-management={dns_management}")]);
        dns_server.args(["-defaultIPv4", if resolves { "127.0.0.1" } else { "" }]);
        let _dns_server = quiet(&mut dns_server);
        eventually("the DNS server", async || TcpStream::connect(dns).await.is_ok()).await;

        let (dir, root) = (tempfile::tempdir().unwrap(), TestRoot::default());
        let [certificate, key] = root.issue("127.0.0.1", dir.path());
        let config = json!({"pebble": {
            "listenAddress": api, "managementListenAddress": management,
            "certificate": certificate, "privateKey": key,
            "tlsPort": https.port(), "certificateValidityPeriod": lifetime_s,
        }});
        std::fs::write(dir.path().join("config.json"), config.to_string()).unwrap();
        std::fs::write(dir.path().join("root.pem"), root.trust().0).unwrap();
        let (api_trust, authority) = (root.trust(), None);
        let mut pebble =
            Self { https, api, management, dns, api_trust, authority, _dns_server, dir };
        pebble.resume().await;
        Some(pebble)
    }

    /// For the server, beside `--domain` and `--https-listen`.
    pub fn flags(&self) -> [String; 2] {
        let root = self.dir.path().join("root.pem");
        [
            format!("--acme-directory=https://{}/dir", self.api),
            format!("--acme-ca={}", root.display()),
        ]
    }

    /// The root of what it issues. Each start makes a new one.
    pub async fn trust(&self) -> Trust {
        let http = self.api_trust.http_client().build().unwrap();
        let root = http.get(format!("https://{}/roots/0", self.management)).send().await;
        Trust(root.unwrap().text().await.unwrap())
    }

    pub async fn stop(&mut self) {
        self.authority.take().unwrap().kill().await.unwrap();
    }

    /// It has forgotten its accounts.
    pub async fn resume(&mut self) {
        let mut pebble = Command::new("pebble");
        pebble.arg("-config").arg(self.dir.path().join("config.json"));
        pebble.arg(format!("-dnsserver={}", self.dns));
        pebble.envs([("PEBBLE_VA_NOSLEEP", "1"), ("PEBBLE_WFE_NONCEREJECT", "0")]);
        self.authority = Some(quiet(&mut pebble));
        for address in [self.api, self.management] {
            eventually("Pebble", async || TcpStream::connect(address).await.is_ok()).await;
        }
    }
}

fn quiet(command: &mut Command) -> Child {
    command.stdout(Stdio::null()).stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap()
}
