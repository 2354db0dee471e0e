//! The user and password of a proxy that asks for them, by HTTP Basic.

use base64::{Engine, engine::general_purpose::STANDARD};
use percent_encoding::percent_decode_str;
use reqwest::header::HeaderValue;
use url::{Origin, Url};

/// It is kept apart from every URL, so that no link, message or stored file can hold it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Login {
    origin: Origin,
    header: HeaderValue,
}

impl Login {
    /// `user` and `password` are percent-encoded, as in a URL.
    pub fn new(server: &Url, user: &str, password: &str) -> Option<Self> {
        let pair: Vec<u8> = percent_decode_str(&format!("{user}:{password}")).collect();
        let mut header = HeaderValue::try_from(format!("Basic {}", STANDARD.encode(pair))).ok()?;
        header.set_sensitive(true);
        Some(Self { origin: server.origin(), header })
    }

    /// The value of `Authorization`, if `server` is of the origin that the login was given for.
    pub fn header_for(&self, server: &Url) -> Option<HeaderValue> {
        (server.origin() == self.origin).then(|| self.header.clone())
    }
}
