//! The HTTP routes, and the limits that apply before a room sees anything.

mod accept;
mod api;
mod door;
mod error;
mod page;
mod visitor;

use std::{net::SocketAddr, sync::Arc};

use axum::{
    Router,
    extract::DefaultBodyLimit,
    routing::{get, post},
};
use photofinish_protocol::RefusalCode;
use tokio_util::task::TaskTracker;

pub(crate) use self::accept::{accept, listen};
use self::{door::Door, error::Refused};
use crate::{Addresses, Config, limits::MESSAGE_BYTES, rooms::Rooms, store::Store};

/// What every request can reach.
pub(crate) struct App {
    pub config: Config,
    pub address: SocketAddr,
    pub store: Arc<dyn Store>,
    pub rooms: Arc<Rooms>,
    pub tasks: TaskTracker,
    door: Arc<Door>,
    replaying: Arc<tokio::sync::Mutex<()>>,
}

impl App {
    pub fn new(
        config: Config,
        address: SocketAddr,
        store: Arc<dyn Store>,
        rooms: Arc<Rooms>,
        tasks: TaskTracker,
    ) -> Self {
        let door = Arc::new(Door::new(config.unlimited_from.clone()));
        Self { config, address, store, rooms, tasks, replaying: Arc::default(), door }
    }

    pub fn addresses(&self) -> Addresses {
        Addresses::of(&self.config, self.address)
    }
}

/// The routes answer at the root as well as under `--base-path`, so it makes no difference whether
/// a proxy strips that path.
fn router(app: Arc<App>) -> Router {
    let routes = page::routes()
        .route("/healthz", get(api::health))
        .route("/api/rooms", post(api::create_room))
        .route("/api/rooms/{code}", get(api::room))
        .route("/api/replays/{id}", get(api::replay))
        .route("/api/dr_shark/practice", get(api::practice))
        .route("/ws/{code}", get(api::socket))
        .method_not_allowed_fallback(error::wrong_method);
    let routes = match app.config.base_path() {
        "" => routes,
        base => routes.clone().nest(base, routes).route(&format!("{base}/"), get(page::home)),
    };
    routes
        .fallback(async || Refused::from(RefusalCode::NotFound))
        .layer(DefaultBodyLimit::max(MESSAGE_BYTES))
        .with_state(app)
}
