//! The link that HTTPS or a tunnel gives the server.

use tokio::sync::watch;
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

/// Tells whoever watches the link. True if it changed.
pub(crate) fn publish(
    link: &watch::Sender<Option<PublicLink>>,
    url: &Url,
    state: LinkState,
) -> bool {
    let new = Some(PublicLink { url: url.clone(), state });
    link.send_if_modified(|old| std::mem::replace(old, new.clone()) != new)
}
