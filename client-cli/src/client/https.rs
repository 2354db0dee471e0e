//! The servers that were once reached by HTTPS, and the HTTP addresses that are upgraded to them.

use std::fmt;

use url::Url;

use super::address::DEFAULT_PORT;

/// Stored one a line: the HTTPS base URL, then any HTTP URLs that have redirected to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HttpsServers(Vec<HttpsServer>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct HttpsServer {
    base: Url,
    redirected_from: Vec<Url>,
}

impl HttpsServer {
    /// HTTP on the same port. A server on port 443 also owns ports 80 and 8080 of its host.
    fn plain_addresses(&self) -> Vec<Url> {
        let ports = self.base.port().map_or(vec![443, 80, DEFAULT_PORT], |port| vec![port]);
        let plain = |port| {
            let (host, path) = (self.base.host_str()?, self.base.path());
            Url::parse(&format!("http://{host}:{port}{path}")).ok()
        };
        ports.into_iter().filter_map(plain).chain(self.redirected_from.clone()).collect()
    }
}

impl HttpsServers {
    /// A damaged line is skipped.
    pub fn read(text: &str) -> Self {
        let mut servers = Self::default();
        for line in text.lines() {
            let urls: Vec<_> = line.split_whitespace().filter_map(|it| it.parse().ok()).collect();
            if let [base, redirected_from @ ..] = &urls[..] {
                servers.add(base, redirected_from);
            }
        }
        servers
    }

    /// Does nothing unless `base` is HTTPS.
    pub(super) fn add(&mut self, base: &Url, redirected_from: &[Url]) {
        if base.scheme() != "https" {
            return;
        }
        let mut server = (self.0.extract_if(.., |it| it.base == *base).next())
            .unwrap_or_else(|| HttpsServer { base: base.clone(), redirected_from: Vec::new() });
        for from in redirected_from.iter().filter(|from| from.scheme() == "http") {
            if !server.plain_addresses().contains(from) {
                server.redirected_from.push(from.clone());
            }
        }
        self.0.insert(self.0.partition_point(|it| it.base < *base), server);
    }

    /// The HTTPS URL to use in place of `base`, if that server is listed.
    pub(super) fn secure_address(&self, base: &Url) -> Option<&Url> {
        let is_it = |it: &&HttpsServer| it.base == *base || it.plain_addresses().contains(base);
        self.0.iter().find(is_it).map(|server| &server.base)
    }

    pub(super) fn plain_addresses(&self, base: &Url) -> Vec<Url> {
        self.0.iter().filter(|it| it.base == *base).flat_map(HttpsServer::plain_addresses).collect()
    }
}

impl fmt::Display for HttpsServers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for HttpsServer { base, redirected_from } in &self.0 {
            write!(f, "{base}")?;
            redirected_from.iter().try_for_each(|from| write!(f, " {from}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_address_is_upgraded_only_if_it_means_the_same_server() {
        let text = "https://a/\nhttps://b:8443/games/ http://b:81/games/\n";
        let servers = HttpsServers::read(&format!("{text}damaged\nhttp://c/"));
        assert_eq!(servers.to_string(), text);
        for (asked, used) in [
            ("http://a/", Some("https://a/")),
            ("http://a:443/", Some("https://a/")),
            ("http://a:8080/", Some("https://a/")),
            ("http://b:8443/games/", Some("https://b:8443/games/")),
            ("http://b:81/games/", Some("https://b:8443/games/")),
            ("http://a:9000/", None),
            ("http://a/games/", None),
            ("http://b:8080/games/", None),
            ("http://c/", None),
        ] {
            let secure = servers.secure_address(&asked.parse().unwrap());
            assert_eq!(secure.map(Url::as_str), used, "{asked}");
        }
    }
}
