//! The QR code of a room's link. The page names the link, as only it may know the address.

use std::sync::Arc;

use axum::{
    body::Bytes,
    extract::{RawQuery, State},
    http::header,
    response::{IntoResponse, Response},
};
use photofinish_protocol::{Refusal, RoomCode};
use qrcode::{EcLevel, QrCode, render::svg};
use url::{Url, form_urlencoded};

use crate::http::{App, ErrorResponse, client::Client};

/// Room for the longest host name and a base path. It bounds the work that a request can ask for.
const LINK_BYTES: usize = 400;

pub(super) async fn serve(
    State(app): State<Arc<App>>,
    client: Client,
    RawQuery(query): RawQuery,
) -> Result<Response, ErrorResponse> {
    app.limits.costly_request(client.address)?;
    let query = query.unwrap_or_default();
    let link = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == "link");
    draw(&link.unwrap_or_default().1, "max-age=86400")
}

/// For a private link. It comes in the body, since a proxy may log a query.
pub(super) async fn serve_private(
    State(app): State<Arc<App>>,
    client: Client,
    link: Bytes,
) -> Result<Response, ErrorResponse> {
    app.limits.costly_request(client.address)?;
    draw(&String::from_utf8_lossy(&link), "no-store")
}

fn draw(link: &str, cache: &'static str) -> Result<Response, ErrorResponse> {
    let code = Some(link)
        .filter(|link| is_room_link(link))
        .and_then(|link| QrCode::with_error_correction_level(link, EcLevel::L).ok())
        .ok_or_else(|| Refusal::bad_message("`link` must be a room's link, ending in /r/CODE"))?;
    let headers = [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, cache)];
    let image = code.render::<svg::Color>().module_dimensions(1, 1).build();
    Ok((headers, image).into_response())
}

fn is_room_link(link: &str) -> bool {
    let without_key = link.split_once("#me=").map_or(link, |(room, _)| room);
    link.len() <= LINK_BYTES
        && Url::parse(link).is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
        && without_key.rsplit_once("/r/").is_some_and(|(_, code)| code.parse::<RoomCode>().is_ok())
}
