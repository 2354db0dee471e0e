//! `--share`: keeps one tunnel program running, and follows the public link that it gives.
//!
//! The tunnel forwards to a loopback port of its own. So the server knows which requests came
//! through it, and nobody on the home network can pass for it.

mod check;
mod link_finder;
mod process;
mod provider;

use std::{io, sync::Arc, time::Duration};

use tokio::{sync::watch, time::sleep};
use url::Url;

pub(crate) use self::check::{CHECK_PATH, CheckAnswer, ShareState};
pub use self::provider::ShareFlags;
use self::{check::Checker, link_finder::LinkFinder, process::Process, provider::Provider};
use crate::{now, public_link::PublicLink};

const FIRST_RESTART: Duration = Duration::from_secs(1);
const SLOWEST_RESTART: Duration = Duration::from_mins(2);
/// A tunnel that lasted this long is started again at once.
const LONG_RUN: Duration = Duration::from_mins(1);
/// For what a program printed as it ended to be read.
const LAST_LINES: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
pub enum ShareError {
    #[error("--share needs {program}, which is not installed. Install it with: {install}")]
    Missing { program: &'static str, install: String },
    #[error("cannot prepare the tunnel: {0}")]
    Io(#[from] io::Error),
}

pub(crate) struct Share {
    provider: Provider,
    /// The loopback port to forward to.
    port: u16,
    /// From `--public-url`, for a command that prints no link.
    known_url: Option<Url>,
    checker: Checker,
    pub state: Arc<ShareState>,
}

impl Share {
    pub fn new(flags: &ShareFlags, known_url: Option<Url>, port: u16) -> Result<Self, ShareError> {
        let provider = Provider::new(flags)?;
        let state = Arc::new(ShareState::new());
        let checker = Checker::new(Arc::clone(&state))?;
        Ok(Self { provider, port, known_url, checker, state })
    }

    /// Dropping this future ends the tunnel program.
    pub async fn run(self, link: watch::Sender<Option<PublicLink>>) {
        let mut wait = FIRST_RESTART;
        loop {
            let started = now();
            let ending = self.run_once(&link).await.unwrap_or_else(|cause| cause.to_string());
            link.send_if_modified(|link| link.take().is_some());
            if now() - started > LONG_RUN {
                wait = FIRST_RESTART;
            }
            tracing::warn!(
                "{} stopped, and is started again in {}. The home network is still served. {ending}",
                self.provider.name(),
                humantime::format_duration(wait),
            );
            sleep(wait).await;
            wait = (wait * 2).min(SLOWEST_RESTART);
        }
    }

    /// Returns when the program has ended, with what is known of why.
    async fn run_once(&self, link: &watch::Sender<Option<PublicLink>>) -> io::Result<String> {
        let (mut process, lines) = Process::start(&self.provider.command(self.port))?;
        let mut finder = LinkFinder::new(self, link);
        let status = tokio::select! {
            never = finder.follow(lines) => match never {},
            status = async {
                let status = process.wait().await;
                sleep(LAST_LINES).await;
                status
            } => status?,
        };
        Ok(format!("It ended with {status}{}", finder.recent_output()))
    }
}
