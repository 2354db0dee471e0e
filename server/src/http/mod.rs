//! The HTTP routes, and the limits that apply before a room sees anything.

mod accept;
mod address_limits;
mod api;
mod challenges;
mod client;
mod compressed;
mod error;
mod forwarded;
mod page;
mod replays;
mod upgrade;

use std::{net::SocketAddr, sync::Arc};

use axum::{
    Router,
    extract::{DefaultBodyLimit, State},
    http::{HeaderValue, Uri, header},
    middleware,
    response::Redirect,
    routing::{get, post},
};
use tokio::sync::watch;
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tower_http::{
    compression::CompressionLayer, set_header::SetResponseHeaderLayer,
    timeout::RequestBodyDeadlineLayer,
};
use url::Url;

pub(crate) use self::accept::{Listener, accept};
use self::{address_limits::AddressLimits, error::ErrorResponse, replays::Replays};
use crate::{
    Addresses, Config, PublicLink,
    cluster::Cluster,
    limits::{MESSAGE_BYTES, REQUEST_TIME},
    live::LiveRooms,
    platform::Platform,
    share::{CHECK_PATH, ShareState},
    store::Store,
};

/// What every request can reach.
pub(crate) struct App {
    pub config: Config,
    pub address: SocketAddr,
    pub store: Arc<dyn Store>,
    pub rooms: Arc<LiveRooms>,
    pub cluster: Option<Cluster>,
    pub link: watch::Sender<Option<PublicLink>>,
    /// With `--share`.
    pub share: Option<Arc<ShareState>>,
    pub platform: Platform,
    /// Connections and sockets.
    pub tasks: TaskTracker,
    pub stopping: CancellationToken,
    limits: Arc<AddressLimits>,
    replays: Replays,
}

impl App {
    pub fn new(
        config: Config,
        address: SocketAddr,
        store: Arc<dyn Store>,
        cluster: Option<Cluster>,
        link: Option<PublicLink>,
        share: Option<Arc<ShareState>>,
    ) -> Self {
        Self {
            limits: Arc::new(AddressLimits::new(config.unlimited_networks())),
            rooms: Arc::new(LiveRooms::new(Arc::clone(&store))),
            config,
            address,
            store,
            cluster,
            link: watch::Sender::new(link),
            share,
            platform: Platform::detect(),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            replays: Replays::new(),
        }
    }

    /// Runs it until the server stops.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.stopping.clone().run_until_cancelled_owned(task));
    }

    pub fn addresses(&self) -> Addresses {
        Addresses::of(&self.config, self.address, self.public_url().as_ref())
    }

    pub fn public_url(&self) -> Option<Url> {
        self.link.borrow().as_ref().map(|link| link.url.clone())
    }
}

/// The routes answer at the root as well as under `--base-path`, so it makes no difference whether
/// a proxy strips that path.
fn router(app: Arc<App>, listener: &Listener) -> Router {
    let routes = page::routes()
        .route("/healthz", get(api::health))
        .route("/api/rooms", post(api::create_room))
        .route("/api/rooms/{code}", get(api::room))
        .route("/api/rooms/{code}/history", post(api::history))
        .route("/api/challenges", post(challenges::create))
        .route("/api/challenges/{id}", post(challenges::read))
        .route("/api/challenges/{id}/tries", post(challenges::begin_try))
        .route("/api/challenges/{id}/remove", post(challenges::remove_line))
        .route("/api/replays/{id}", get(replays::serve))
        .route("/api/dr_shark/practice", get(api::practice))
        .route("/ws/{code}", get(upgrade::socket))
        .method_not_allowed_fallback(error::wrong_method);
    let routes = match listener {
        Listener::Http if app.config.https.is_on() => return redirecting_router(app),
        Listener::Share => routes.route(CHECK_PATH, get(api::tunnel_check)),
        _ => routes,
    };
    let routes = match app.config.base_path() {
        "" => routes,
        base => routes.clone().nest(base, routes).route(&format!("{base}/"), get(page::home)),
    };
    let no_sniffing = HeaderValue::from_static("nosniff");
    routes
        .fallback(page::not_found)
        .layer((
            SetResponseHeaderLayer::overriding(header::X_CONTENT_TYPE_OPTIONS, no_sniffing),
            CompressionLayer::new(),
            middleware::map_request_with_state(Arc::clone(&app), page::advise_base_path),
            RequestBodyDeadlineLayer::new(REQUEST_TIME),
            DefaultBodyLimit::max(MESSAGE_BYTES),
        ))
        .with_state(app)
}

/// Plain HTTP beside HTTPS. It serves only health checks, and sockets from other nodes.
fn redirecting_router(app: Arc<App>) -> Router {
    let mut routes = Router::new().route("/healthz", get(api::health));
    if app.cluster.is_some() {
        routes = routes.route("/ws/{code}", get(upgrade::socket));
    }
    let to_https = async |State(app): State<Arc<App>>, asked: Uri| {
        let origin = app.public_url().map(|url| url.origin().ascii_serialization());
        let path = asked.path_and_query().map_or("/", |path| path.as_str());
        // Temporary, since a browser would remember a permanent one after HTTPS is turned off.
        Redirect::temporary(&format!("{}{path}", origin.unwrap_or_default()))
    };
    routes.fallback(to_https).with_state(app)
}
