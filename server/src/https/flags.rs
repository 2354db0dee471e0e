//! The flags of HTTPS.

use std::{net::SocketAddr, path::PathBuf};

use url::{Host, Url};

use crate::listen;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "HTTPS")]
pub struct HttpsFlags {
    /// Serve HTTPS under this name, with a certificate from Let's Encrypt. This accepts its terms
    #[arg(long, env = "PHOTOFINISH_DOMAIN", value_name = "NAME", value_parser = domain)]
    pub domain: Option<String>,

    /// Where HTTPS is served
    #[arg(long, env = "PHOTOFINISH_HTTPS_LISTEN", value_name = "ADDR", default_value = "443")]
    #[arg(value_parser = listen::parse_for_both_families)]
    pub https_listen: SocketAddr,

    /// The directory of another ACME authority than Let's Encrypt
    #[arg(long, env = "PHOTOFINISH_ACME_DIRECTORY", value_name = "URL", value_parser = directory)]
    #[arg(requires = "domain", conflicts_with = "tls_cert")]
    pub acme_directory: Option<Url>,

    /// The root certificate by which that authority's own API is trusted
    #[arg(long, env = "PHOTOFINISH_ACME_CA", value_name = "FILE", requires = "acme_directory")]
    pub acme_ca: Option<PathBuf>,

    /// Serve HTTPS with this PEM certificate and its chain. A renewed file is picked up
    #[arg(long, env = "PHOTOFINISH_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    pub tls_cert: Option<PathBuf>,

    /// The PEM private key of --tls-cert
    #[arg(long, env = "PHOTOFINISH_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    pub tls_key: Option<PathBuf>,
}

impl HttpsFlags {
    pub fn is_on(&self) -> bool {
        self.domain.is_some() || self.tls_cert.is_some()
    }

    pub fn uses_acme(&self) -> bool {
        self.domain.is_some() && self.tls_cert.is_none()
    }
}

/// Takes the name alone, or as a browser's address bar gives it.
fn domain(typed: &str) -> Result<String, &'static str> {
    let typed = typed.trim().to_lowercase();
    let name = typed.trim_start_matches("https://").trim_start_matches("http://");
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-')
    };
    match Host::parse(name.trim_end_matches(['/', '.'])) {
        Ok(Host::Domain(name)) if name.split('.').all(is_label) => Ok(name),
        Ok(Host::Ipv4(_) | Host::Ipv6(_)) => Err("give a name, not an address, or use --share"),
        _ => Err("give one name, with no port or path, like games.example.org"),
    }
}

fn directory(typed: &str) -> Result<Url, &'static str> {
    let url = Url::parse(typed).ok().filter(|url| url.scheme() == "https");
    url.ok_or("give an address like https://acme.example.org/directory")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_domain_may_be_written_as_people_copy_it() {
        for typed in ["Games.Example.org", "HTTPS://games.example.org/", " games.example.org.\r"] {
            assert_eq!(domain(typed).unwrap(), "games.example.org");
        }
        assert_eq!(domain("été.example").unwrap(), "xn--t-9fab.example");
        for typed in ["", "a.org:8443", "a.org/games", "*.a.org", "a.org,b.org", "192.0.2.1"] {
            assert!(domain(typed).is_err(), "{typed}");
        }
    }
}
