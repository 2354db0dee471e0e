//! Asks a link whether it leads back to this server, through the tunnel.

use std::{
    io,
    net::{IpAddr, Ipv4Addr},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use serde::{Deserialize, Serialize};
use url::Url;

/// Answered only to requests that come through the tunnel.
pub(crate) const CHECK_PATH: &str = "/tunnel-check";
const CHECK_TIME: Duration = Duration::from_secs(5);
/// The check claims to come from here. The range is kept for examples, so nobody really does.
const FORGED: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 1);

#[derive(Serialize, Deserialize)]
pub(crate) struct CheckAnswer {
    pub server: uuid::Uuid,
    /// The last address in `X-Forwarded-For`.
    pub visitor: Option<IpAddr>,
}

/// What the routes need to know of the tunnel.
pub(crate) struct ShareState {
    /// Tells this server from any other.
    pub server: uuid::Uuid,
    names_visitors: AtomicBool,
}

impl ShareState {
    pub(super) fn new() -> Self {
        let server = uuid::Builder::from_random_bytes(rand::random()).into_uuid();
        Self { server, names_visitors: AtomicBool::new(false) }
    }

    /// Whether the tunnel writes the last address in `X-Forwarded-For`. If not, a visitor can.
    pub fn names_visitors(&self) -> bool {
        self.names_visitors.load(Ordering::Relaxed)
    }

    pub(super) fn set_names_visitors(&self, does: bool) {
        self.names_visitors.store(does, Ordering::Relaxed);
    }
}

pub(super) struct Checker {
    http: reqwest::Client,
    state: Arc<ShareState>,
}

/// What a link that leads back here showed of its tunnel.
#[derive(Clone, Copy)]
pub(super) struct Confirmed {
    pub names_visitors: bool,
}

impl Checker {
    pub fn new(state: Arc<ShareState>) -> io::Result<Self> {
        // It fails only if there is a provider already.
        let _ = crate::crypto::provider().install_default();
        let http = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
        let http = http.timeout(CHECK_TIME).pool_max_idle_per_host(0).build();
        Ok(Self { http: http.map_err(io::Error::other)?, state })
    }

    pub async fn check(&self, link: &Url) -> Option<Confirmed> {
        let request = self.http.get(format!("{}{CHECK_PATH}", link.as_str().trim_end_matches('/')));
        let response = request.header("x-forwarded-for", FORGED.to_string()).send().await.ok()?;
        // A printed address may be that of a large download.
        response.content_length().is_none_or(|bytes| bytes < 1024).then_some(())?;
        let answer: CheckAnswer = response.error_for_status().ok()?.json().await.ok()?;
        let names_visitors = answer.visitor.is_some_and(|visitor| visitor != FORGED);
        (answer.server == self.state.server).then_some(Confirmed { names_visitors })
    }
}
