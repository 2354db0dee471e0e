//! Photofinish's server.
//!
//! A frame goes one way through it: [`socket`] reads it, `live` stamps it and the room's task gives it to the pure
//! [`room`], the [`store`] commits what that settled, and only then do patches go out.

mod addresses;
pub mod cli;
mod cluster;
mod config;
mod crypto;
mod env_values;
#[cfg(test)]
mod garbled;
mod http;
mod https;
pub mod limits;
mod listen;
mod live;
mod logging;
mod metrics;
mod platform;
mod public_link;
mod replay;
pub mod room;
mod share;
pub mod socket;
pub mod store;
mod upkeep;

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
    time::{Duration, Instant},
};

use photofinish_protocol::RoomCode;
use tokio::{sync::watch, time::timeout_at};

pub use self::{
    addresses::Addresses,
    config::{Config, Secret},
    https::HttpsError,
    listen::ListenError,
    public_link::{LinkState, PublicLink},
    share::ShareError,
};
use self::{
    cluster::Cluster,
    http::{App, Listener},
    https::Https,
    share::Share,
    store::{Lease, Store},
};

/// `docker stop` and its like are promised an exit within 2 s.
const STOP_TIME: Duration = Duration::from_millis(1500);

/// A running server. Dropping it begins to stop it.
pub struct Server {
    app: Arc<App>,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Listen(#[from] ListenError),
    #[error(transparent)]
    Https(#[from] HttpsError),
    #[error(transparent)]
    Share(#[from] ShareError),
    #[error("other nodes need this one's address. Give it with --advertise, or in --listen")]
    NoAddress,
}

impl Server {
    /// Must be called inside a tokio runtime.
    pub fn start(config: Config, store: Arc<dyn Store>) -> Result<Self, StartError> {
        let (listener, address) = listen::bind(config.listen, "--listen")?;
        let join = |lease: &dyn Lease| {
            let advertised =
                addresses::advertised(&config, address).ok_or(StartError::NoAddress)?;
            tracing::info!("other nodes will reach this one at {advertised}");
            Ok::<_, StartError>(Cluster::new(lease, advertised))
        };
        let cluster = store.lease().map(join).transpose()?;
        let mut listeners = vec![(listener, Listener::Http)];
        let (mut https, mut share) = (None, None);
        let mut link =
            config.public_url.clone().map(|url| PublicLink { url, state: LinkState::Ready });
        if config.https.is_on() {
            let (listener, bound) = listen::bind(config.https.https_listen, "--https-listen")?;
            let https = https.insert(Https::new(
                &config.https,
                &config.data_dir,
                config.public_url.clone(),
                bound,
            )?);
            listeners.push((listener, Listener::Https(https.acceptor())));
            link = Some(https.link(LinkState::Waiting));
        }
        if config.share.is_on() {
            let (listener, bound) = listen::bind((Ipv4Addr::LOCALHOST, 0).into(), "--share")?;
            share = Some(Share::new(&config.share, config.public_url.clone(), bound.port())?);
            listeners.push((listener, Listener::Share));
            link = None;
        }
        let share_state = share.as_ref().map(|share| Arc::clone(&share.state));
        let app = Arc::new(App::new(config, address, store, cluster, link, share_state));
        for (socket, listener) in listeners {
            app.spawn(http::accept(socket, listener, Arc::clone(&app)));
        }
        if let Some(https) = https {
            app.spawn(https.run(app.link.clone()));
        }
        if let Some(share) = share {
            app.spawn(share.run(app.link.clone()));
        }
        app.spawn(keep_lease(Arc::clone(&app)));
        app.spawn(Arc::clone(&app.rooms).watch_for_stalls());
        app.spawn(keep_up_store(Arc::clone(&app)));
        Ok(Self { app })
    }

    /// With the port that the system chose, if it was asked to.
    pub fn address(&self) -> SocketAddr {
        self.app.address
    }

    pub fn addresses(&self) -> Addresses {
        self.app.addresses()
    }

    /// It changes when a certificate comes, and with each start of a tunnel.
    pub fn public_link(&self) -> watch::Receiver<Option<PublicLink>> {
        self.app.link.subscribe()
    }

    /// For tests.
    pub fn rooms_in_memory(&self) -> Vec<RoomCode> {
        self.app.rooms.in_memory()
    }

    /// For tests: drops every room from memory. Their sockets close, and a room is loaded again on demand.
    pub fn close_rooms(&self) {
        self.app.rooms.abandon_all();
    }

    /// Stores each room's clock, tells players to come back, and hands the rooms to other nodes.
    pub async fn stop(self) {
        let app = Arc::clone(&self.app);
        drop(self);
        let until = tokio::time::Instant::now() + STOP_TIME;
        let _ = timeout_at(until - STOP_TIME / 3, app.rooms.stopped()).await;
        if let Some(lease) = app.store.lease() {
            let _ = timeout_at(until, lease.give_up()).await;
        }
        app.tasks.close();
        let _ = timeout_at(until, app.tasks.wait()).await;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.app.stopping.cancel();
        self.app.rooms.stop();
    }
}

async fn keep_lease(app: Arc<App>) {
    if let Some((cluster, lease)) = app.cluster.as_ref().zip(app.store.lease()) {
        cluster.keep_lease(lease, &app.rooms).await;
    }
}

async fn keep_up_store(app: Arc<App>) {
    let store = app.store.upkeep();
    tokio::join!(
        upkeep::sweep(store, app.config.retention()),
        upkeep::sync_rooms(store, &app.rooms)
    );
}

/// Many systems start a process with 1,024 descriptors or fewer, and a socket takes one.
pub fn raise_descriptor_limit() {
    let _ = rlimit::increase_nofile_limit(u64::MAX);
}

/// Like "1 room" or "2 rooms".
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The server's one monotonic clock. It is tokio's, so that a test can move it.
fn now() -> Instant {
    tokio::time::Instant::now().into_std()
}
