//! What a browser gets: the page, its assets and its QR codes.

mod assets;
mod base_path;
mod preloads;
mod qr;

use std::sync::Arc;

use axum::{
    Router,
    extract::{Path, State, rejection::PathRejection},
    http::{HeaderMap, HeaderName, StatusCode, Uri, header},
    response::{Html, IntoResponse, Redirect, Response},
    routing::get,
};
use photofinish_games::Game;
use photofinish_protocol::{GameKind, PROTOCOL, RefusalCode, RoomCode, Setup};
use serde_json::{Map, json};

use self::assets::ASSETS;
pub(super) use self::{assets::share_assets, base_path::advise_base_path};
use super::{App, ErrorResponse};

/// The page may use no inline code and nothing from another site, and may not turn a string into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
    connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

/// Tells a tab that was opened before an upgrade to reload.
const CURRENT_ASSETS: HeaderName = HeaderName::from_static("photofinish-assets");

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/", get(home))
        .route("/r/{*code}", get(room))
        .route("/tv", get(tv))
        .route("/tv/", get(tv))
        .route("/tv/{*code}", get(tv))
        .route("/replay/{*id}", get(replay))
        .route("/c/{*id}", get(challenge))
        .route("/manifest.webmanifest", get(manifest))
        .route("/assets/{version}/{*path}", get(assets::serve))
        .route("/qr.svg", get(qr::serve).post(qr::serve_private))
}

pub(super) async fn home(State(app): State<Arc<App>>, headers: HeaderMap) -> Response {
    page(&app, &headers, "Photofinish", Some(preloads::HOME))
}

async fn tv(State(app): State<Arc<App>>, headers: HeaderMap) -> Response {
    page(&app, &headers, "Photofinish", Some(preloads::TV))
}

/// Somebody who mistypes an address gets the home page, and a program gets a refusal.
pub(super) async fn not_found(
    State(app): State<Arc<App>>,
    asked: Uri,
    headers: HeaderMap,
) -> Response {
    let base = app.config.base_path();
    if let Some(code) = mistyped_room(asked.path().strip_prefix(base).unwrap_or(asked.path())) {
        return Redirect::temporary(&format!("{base}/r/{code}")).into_response();
    }
    let accepted = headers.get(header::ACCEPT).and_then(|types| types.to_str().ok());
    if accepted.is_some_and(|types| types.contains("text/html")) {
        (StatusCode::NOT_FOUND, home(State(app), headers).await).into_response()
    } else {
        ErrorResponse::from(RefusalCode::NotFound).into_response()
    }
}

/// `/KRTBM` or `/R/KRTBM`, as people type a link that was read to them.
fn mistyped_room(path: &str) -> Option<RoomCode> {
    let code: RoomCode = path.strip_prefix("/R/").unwrap_or(path).trim_matches('/').parse().ok()?;
    // A word like `/admin` is not meant for a room.
    (!code.has_vowel()).then_some(code)
}

/// The same page whether or not the room exists: only the API answers that, and counts guesses.
async fn room(
    State(app): State<Arc<App>>,
    code: Result<Path<String>, PathRejection>,
    headers: HeaderMap,
) -> Response {
    match code.ok().and_then(|code| code.parse::<RoomCode>().ok()) {
        Some(code) => page(&app, &headers, &format!("Photofinish · {code}"), None),
        None => page(&app, &headers, "Photofinish", None),
    }
}

/// As for a room, only the API says whether there is such a game.
async fn replay(State(app): State<Arc<App>>, headers: HeaderMap) -> Response {
    page(&app, &headers, "Photofinish · Replay", Some(preloads::REPLAY))
}

async fn challenge(State(app): State<Arc<App>>, headers: HeaderMap) -> Response {
    page(&app, &headers, "Photofinish · Challenge", Some(preloads::CHALLENGE))
}

fn page(app: &App, headers: &HeaderMap, title: &str, module: Option<&str>) -> Response {
    let (base, assets) = (app.config.base_path(), assets_path(app));
    let by_game = |table: fn(GameKind) -> serde_json::Value| -> Map<_, _> {
        GameKind::ALL.into_iter().map(|kind| (<&str>::from(kind).into(), table(kind))).collect()
    };
    let server = json!({
        "base": base, "assets": assets, "protocol": PROTOCOL,
        "seats": by_game(|kind| json!(Game::most_players(&Setup::new(kind)))),
        "settings": by_game(|kind| json!(kind.settings())),
        "seat_settings": by_game(|kind| json!(kind.seat_settings())),
        "imports": *preloads::AFTER_THE_JOIN_FORM,
    });
    let link = |rel| {
        let assets = &assets;
        move |path| format!(r#"<link rel="{rel}" href="{assets}/{path}">"#)
    };
    let styles = ASSETS.paths().filter(|path| path.starts_with("styles/"));
    let modules = preloads::modules(module, headers);
    let html = (ASSETS.text("index.html"))
        .replace("{{styles}}", &styles.map(link("stylesheet")).collect::<String>())
        .replace("{{modules}}", &modules.map(link("modulepreload")).collect::<String>())
        .replace("{{assets}}", &assets)
        .replace("{{base}}", base)
        .replace("{{title}}", title)
        .replace("{{server}}", &attribute(&server.to_string()))
        .replace("{{origin}}", &attribute(&origin(app, headers).unwrap_or_default()));
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
        (CURRENT_ASSETS, &assets),
    ];
    (headers, Html(html)).into_response()
}

async fn manifest(State(app): State<Arc<App>>) -> impl IntoResponse {
    let headers =
        [(header::CONTENT_TYPE, "application/manifest+json"), (header::CACHE_CONTROL, "no-cache")];
    (headers, ASSETS.text("manifest.webmanifest").replace("{{assets}}", &assets_path(&app)))
}

fn assets_path(app: &App) -> String {
    format!("{}/assets/{}", app.config.base_path(), ASSETS.version)
}

/// A link preview's picture needs a whole URL. A forged header changes only its sender's own page.
fn origin(app: &App, headers: &HeaderMap) -> Option<String> {
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
    let scheme = if text("x-forwarded-proto") == Some("https") { "https" } else { "http" };
    let asked = || format!("{scheme}://{}", text("host")?).parse().ok();
    Some(app.public_url().or_else(asked)?.origin().ascii_serialization())
}

/// For use between double quotes.
fn attribute(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;")
}
