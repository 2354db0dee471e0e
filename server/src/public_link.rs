//! The link that HTTPS or a tunnel gives the server.

use url::Url;

/// The address for friends anywhere: from `--public-url`, HTTPS or a tunnel.
#[derive(Clone, Debug, PartialEq)]
pub struct PublicLink {
    pub url: Url,
    pub state: LinkState,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkState {
    /// There is no certificate yet.
    Waiting,
    /// A tunnel gave it, but it could not be reached from here.
    Unconfirmed,
    Ready,
}
