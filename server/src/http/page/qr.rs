//! The QR code of a room's link. The page names the link, as only it may know the address.

use std::sync::Arc;

use axum::{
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
    let code = form_urlencoded::parse(query.as_bytes())
        .find(|(name, link)| name == "link" && is_room_link(link))
        .and_then(|(_, link)| QrCode::with_error_correction_level(link.as_bytes(), EcLevel::L).ok())
        .ok_or_else(|| Refusal::bad_message("`link` must be a room's link, ending in /r/CODE"))?;
    let headers =
        [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "max-age=86400")];
    let image = code.render::<svg::Color>().module_dimensions(1, 1).build();
    Ok((headers, image).into_response())
}

fn is_room_link(link: &str) -> bool {
    link.len() <= LINK_BYTES
        && Url::parse(link).is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
        && link.rsplit_once("/r/").is_some_and(|(_, code)| code.parse::<RoomCode>().is_ok())
}
