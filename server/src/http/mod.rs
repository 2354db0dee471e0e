//! The HTTP routes, and the limits that apply before a room sees anything.

mod accept;
mod address_limits;
mod api;
mod client;
mod error;
mod page;
mod upgrade;

use std::{net::SocketAddr, sync::Arc};

use axum::{
    Router,
    extract::DefaultBodyLimit,
    http::{HeaderValue, header},
    routing::{get, post},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tower_http::{
    compression::CompressionLayer, set_header::SetResponseHeaderLayer,
    timeout::RequestBodyDeadlineLayer,
};

pub(crate) use self::accept::accept;
use self::{address_limits::AddressLimits, error::ErrorResponse};
use crate::{
    Addresses, Config,
    cluster::Cluster,
    limits::{MESSAGE_BYTES, REQUEST_TIME},
    live::LiveRooms,
    store::Store,
};

/// What every request can reach.
pub(crate) struct App {
    pub config: Config,
    pub address: SocketAddr,
    pub store: Arc<dyn Store>,
    pub rooms: Arc<LiveRooms>,
    pub cluster: Option<Cluster>,
    /// Connections and sockets.
    pub tasks: TaskTracker,
    pub stopping: CancellationToken,
    limits: Arc<AddressLimits>,
    /// Held while a replay is built.
    replaying: Arc<tokio::sync::Mutex<()>>,
}

impl App {
    pub fn new(
        config: Config,
        address: SocketAddr,
        store: Arc<dyn Store>,
        cluster: Option<Cluster>,
    ) -> Self {
        Self {
            limits: Arc::new(AddressLimits::new(config.unlimited_from.clone())),
            rooms: Arc::new(LiveRooms::new(Arc::clone(&store))),
            config,
            address,
            store,
            cluster,
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            replaying: Arc::default(),
        }
    }

    /// Runs it until the server stops.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.stopping.clone().run_until_cancelled_owned(task));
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
        .route("/ws/{code}", get(upgrade::socket))
        .method_not_allowed_fallback(error::wrong_method);
    let routes = match app.config.base_path() {
        "" => routes,
        base => routes.clone().nest(base, routes).route(&format!("{base}/"), get(page::home)),
    };
    let always =
        |name, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
    routes
        .fallback(page::not_found)
        .layer((
            always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            always(header::REFERRER_POLICY, "same-origin"),
            CompressionLayer::new(),
            RequestBodyDeadlineLayer::new(REQUEST_TIME),
            DefaultBodyLimit::max(MESSAGE_BYTES),
        ))
        .with_state(app)
}
