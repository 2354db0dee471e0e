//! Photofinish's server.
//!
//! A frame goes one way through it: [`socket`] stamps it, the room's task gives it to the pure
//! [`room`], the [`store`] commits what that settled, and only then do patches go out.

mod addresses;
mod config;
mod http;
pub mod limits;
mod replay;
pub mod room;
mod rooms;
pub mod socket;
pub mod store;

use std::{
    io,
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use photofinish_protocol::RoomCode;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use self::{addresses::Addresses, config::Config};
use self::{
    http::App,
    rooms::Rooms,
    store::{Retention, Store},
};

/// `docker stop` and its like are promised an exit within 2 s.
const STOP_TIME: Duration = Duration::from_millis(1500);
const SWEEP_EVERY: Duration = Duration::from_secs(600);

/// A running server. Dropping it begins to stop it.
pub struct Server {
    app: Arc<App>,
    stopping: CancellationToken,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {cause}. Choose another address or port with --listen")]
pub struct ListenError {
    address: SocketAddr,
    cause: io::Error,
}

impl Server {
    /// Must be called inside a tokio runtime.
    pub fn start(config: Config, store: Arc<dyn Store>) -> Result<Self, ListenError> {
        let (listener, address) = http::listen(config.listen)
            .map_err(|cause| ListenError { address: config.listen, cause })?;
        let (tasks, stopping) = (TaskTracker::new(), CancellationToken::new());
        let rooms = Arc::new(Rooms::new(Arc::clone(&store), tasks.clone()));
        let app = Arc::new(App::new(config, address, store, rooms, tasks));
        let accepting = http::accept(listener, Arc::clone(&app), stopping.clone());
        app.tasks.spawn(stopping.clone().run_until_cancelled_owned(accepting));
        app.tasks.spawn(stopping.clone().run_until_cancelled_owned(sweep(Arc::clone(&app))));
        Ok(Self { app, stopping })
    }

    /// With the port that the system chose, if it was asked to.
    pub fn address(&self) -> SocketAddr {
        self.app.address
    }

    pub fn addresses(&self) -> Addresses {
        self.app.addresses()
    }

    pub fn rooms_in_memory(&self) -> Vec<RoomCode> {
        self.app.rooms.in_memory()
    }

    /// Stores each room's clock, and tells players to come back.
    pub async fn stop(self) {
        let tasks = self.app.tasks.clone();
        drop(self);
        tasks.close();
        let _ = tokio::time::timeout(STOP_TIME, tasks.wait()).await;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stopping.cancel();
        self.app.rooms.stop();
    }
}

/// Many systems start a process with 1,024 descriptors or fewer, and a socket takes one.
pub fn raise_descriptor_limit() {
    let _ = rlimit::increase_nofile_limit(u64::MAX);
}

async fn sweep(app: Arc<App>) {
    let Config { keep_rooms: rooms, keep_games: games, .. } = app.config;
    let every = SWEEP_EVERY.min(rooms / 2).min(games / 2);
    loop {
        // Not at once: after a long downtime, players who are waiting get back in first.
        tokio::time::sleep(every).await;
        let keep = Retention { now: SystemTime::now(), rooms, games };
        if let Err(error) = app.store.sweep(app.rooms.in_memory(), keep).await {
            tracing::warn!("cannot clear expired rooms and games: {error}");
        }
    }
}

/// The server's one monotonic clock. It is tokio's, so that a test can move it.
fn now() -> Instant {
    tokio::time::Instant::now().into_std()
}
