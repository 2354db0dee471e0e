//! The servers that were once reached by HTTPS, and the HTTP addresses that are upgraded to them.

use std::{collections::BTreeMap, fmt};

use url::Url;

use super::address::DEFAULT_PORT;

/// Stored one a line: the HTTPS base URL, then any HTTP URLs that have redirected to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HttpsServers(BTreeMap<Url, Vec<Url>>);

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
        if base.scheme() == "https" {
            let known = self.plain_addresses(base);
            let new =
                redirected_from.iter().filter(|it| it.scheme() == "http" && !known.contains(it));
            self.0.entry(base.clone()).or_default().extend(new.cloned());
        }
    }

    /// The HTTPS URL to use in place of `url`, if that server is listed.
    pub(super) fn secure_address(&self, url: &Url) -> Option<&Url> {
        self.0.keys().find(|&base| base == url || self.plain_addresses(base).contains(url))
    }

    /// The HTTP URLs that mean the listed server `base`: its own port, ports 80 and 8080 too if
    /// that is 443, and those that have redirected to it.
    pub(super) fn plain_addresses(&self, base: &Url) -> Vec<Url> {
        let Some(redirected_from) = self.0.get(base) else { return Vec::new() };
        let ports = base.port().map_or(vec![443, 80, DEFAULT_PORT], |port| vec![port]);
        let plain =
            |port| format!("http://{}:{port}{}", base.host_str()?, base.path()).parse().ok();
        ports.into_iter().filter_map(plain).chain(redirected_from.clone()).collect()
    }
}

impl fmt::Display for HttpsServers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (base, redirected_from) in &self.0 {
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
