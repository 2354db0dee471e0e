//! `/ws/CODE`: serves the socket if this node has its room, and tunnels it if another does.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension,
    extract::{
        State,
        ws::{WebSocketUpgrade, rejection::WebSocketUpgradeRejection},
    },
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use hyper::upgrade::OnUpgrade;
use photofinish_protocol::{Refusal, RefusalCode};
use tracing::Instrument;

use super::{
    App, ErrorResponse,
    api::{Segment, find_room, room_code},
    client::Client,
};
use crate::{
    cluster::RequestSource, live::Location, logging::warn_once, metrics::GaugeGuard, now,
    socket::Socket,
};

/// Longer than a lease: a socket whose owner has died waits here, and is served as soon as the room
/// can be taken, whatever its client's backoff would have been.
const TAKEOVER_TIME: Duration = Duration::from_secs(8);
const ASK_AGAIN: Duration = Duration::from_millis(100);

/// `bytes` and `frames` are two ways to take the same upgrade: for a tunnel, or for a socket.
pub(super) async fn socket(
    State(app): State<Arc<App>>,
    mut client: Client,
    typed: Segment,
    headers: HeaderMap,
    bytes: Option<Extension<OnUpgrade>>,
    frames: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, ErrorResponse> {
    client.check_origin(&app)?;
    let code = room_code(typed)?;
    // One hop only: a node forwards nothing that was forwarded to it.
    let cluster = match app.cluster.as_ref().map(|cluster| cluster.source_of(&headers, code)) {
        Some(RequestSource::Client) => app.cluster.as_ref(),
        Some(RequestSource::Node { client: address }) => {
            client.forwarded_for(address);
            None
        }
        Some(RequestSource::Invalid) => return Err(misdirected()),
        None => None,
    };
    app.limits.wait_after_flood(client.address).await;
    let (mut location, _) = find_room(&app, &client, code).await?;
    let (Extension(bytes), frames) = bytes.zip(frames.ok()).ok_or_else(|| {
        // A browser or a terminal sends this header only when it opens a socket.
        if headers.contains_key(header::SEC_WEBSOCKET_KEY) {
            warn_once!(
                "a socket came without its Upgrade header, so nobody can play through this proxy. Have \
                 it pass WebSockets (nginx: proxy_http_version 1.1; proxy_set_header Upgrade \
                 $http_upgrade; proxy_set_header Connection upgrade)"
                );
        }
        Refusal::bad_message("open this as a WebSocket; a proxy must pass the Upgrade header on")
    })?;
    let (address, give_up) = (client.address, now() + TAKEOVER_TIME);
    let permits = (client.into_permits(&app)?, app.tasks.token());
    let room = loop {
        let (owner, cluster) = match location {
            Location::Here(room) => break room,
            Location::Elsewhere(owner) => (owner, cluster.ok_or_else(misdirected)?),
        };
        match cluster.open_tunnel(&owner, code, address, &headers).await {
            Ok(mut tunnel) => {
                let answer = std::mem::take(&mut tunnel.answer);
                app.spawn(async move {
                    let _held = (permits, GaugeGuard::new("photofinish_tunnels"));
                    tunnel.copy(bytes).await;
                });
                return Ok((StatusCode::SWITCHING_PROTOCOLS, answer).into_response());
            }
            Err(ref cause) if let Some(refusal) = cause.downcast_ref::<Refusal>() => {
                return Err(refusal.clone().into());
            }
            Err(cause) if now() > give_up => {
                let node = owner.address;
                tracing::warn!(%code, "cannot reach the node at {node}: {cause}. Check its --advertise");
                return Err(RefusalCode::Busy.into());
            }
            Err(_) => tokio::time::sleep(ASK_AGAIN).await,
        }
        (location, _) = app.rooms.find(code).await?;
    };
    let span = tracing::debug_span!(parent: None, "socket", %code, id = room.id().0);
    Ok(Socket::configure(frames).on_upgrade(async move |stream| {
        let socket = Socket::new(stream, room, app.limits.limited_address(address));
        let held = (permits, GaugeGuard::new("photofinish_sockets"));
        let serving = async move {
            socket.serve(|| app.limits.note_flood(address)).await;
            drop(held);
        };
        // A task of its own is smaller than the upgrade's. It is not cancelled when the server
        // stops, since a socket still has to say so.
        tokio::spawn(serving.instrument(span));
    }))
}

fn misdirected() -> ErrorResponse {
    ErrorResponse { status: StatusCode::MISDIRECTED_REQUEST, refusal: RefusalCode::Busy.into() }
}
