//! `/ws/CODE`: serves the socket if this node has its room, and tunnels it if another does.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::{FromRequestParts, Request, State, WebSocketUpgrade},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use hyper::upgrade::OnUpgrade;
use photofinish_protocol::{Refusal, RefusalCode};

use super::{
    App, Refused,
    api::{Segment, find_room, room_code},
    visitor::Visitor,
};
use crate::{cluster::Hop, limits::MESSAGE_BYTES, now, rooms::Whereabouts, telemetry::Headcount};

/// The buffer is zeroed at each read, and a client's messages are tiny.
const READ_BUFFER: usize = 1024;
/// Longer than a lease: a socket whose owner has died waits here, and is served as soon as the room
/// can be taken, whatever its client's backoff would have been.
const TAKEOVER_TIME: Duration = Duration::from_secs(8);
const ASK_AGAIN: Duration = Duration::from_millis(100);

pub(super) async fn socket(
    State(app): State<Arc<App>>,
    mut visitor: Visitor,
    typed: Segment,
    request: Request,
) -> Result<Response, Refused> {
    visitor.check_origin(&app)?;
    let (code, (mut parts, _)) = (room_code(typed)?, request.into_parts());
    // One hop only: a node forwards nothing that was forwarded to it.
    let cluster = match app.cluster.as_ref().map(|cluster| cluster.hop(&parts.headers, code)) {
        Some(Hop::First) => app.cluster.as_ref(),
        Some(Hop::Vouched(client)) => {
            visitor.forwarded_for(client);
            None
        }
        Some(Hop::Invalid) => return Err(misdirected()),
        None => None,
    };
    app.door.cool_off(visitor.address).await;
    let (mut whereabouts, _) = find_room(&app, &visitor, code).await?;
    let raw = parts.extensions.get::<OnUpgrade>().cloned();
    let upgrade = WebSocketUpgrade::from_request_parts(&mut parts, &()).await.ok();
    let (upgrade, raw) = upgrade.zip(raw).ok_or_else(|| {
        Refusal::bad_message("open this as a WebSocket; a proxy must pass the Upgrade header on")
    })?;
    let (client, give_up) = (visitor.address, now() + TAKEOVER_TIME);
    let counted = (visitor.stay(&app)?, app.tasks.token());
    let hub = loop {
        let (owner, cluster) = match whereabouts {
            Whereabouts::Here(hub) => break hub,
            Whereabouts::Elsewhere(owner) => (owner, cluster.ok_or_else(misdirected)?),
        };
        match cluster.dig(&owner, code, client, &parts.headers).await {
            Ok(mut tunnel) => {
                let answer = std::mem::take(&mut tunnel.answer);
                app.spawn(async move {
                    let _held = (counted, Headcount::of("photofinish_tunnels"));
                    tunnel.carry(raw).await;
                });
                return Ok((StatusCode::SWITCHING_PROTOCOLS, answer).into_response());
            }
            Err(ref cause) if let Some(refusal) = cause.downcast_ref::<Refusal>() => {
                return Err(refusal.clone().into());
            }
            Err(cause) if now() > give_up => {
                let address = owner.address;
                tracing::warn!(%code, "cannot reach the node at {address}: {cause}. Check its --advertise");
                return Err(RefusalCode::Busy.into());
            }
            Err(_) => tokio::time::sleep(ASK_AGAIN).await,
        }
        (whereabouts, _) = app.rooms.find(code).await?;
    };
    let unlimited = app.door.is_unlimited(client);
    let upgrade = upgrade
        .read_buffer_size(READ_BUFFER)
        .max_frame_size(MESSAGE_BYTES)
        .max_message_size(MESSAGE_BYTES);
    Ok(upgrade.on_upgrade(async move |wire| {
        let _held = (counted, Headcount::of("photofinish_sockets"));
        crate::socket::serve(wire, hub.connect(), unlimited, || app.door.flooded(client)).await;
    }))
}

fn misdirected() -> Refused {
    Refused { status: StatusCode::MISDIRECTED_REQUEST, refusal: RefusalCode::Busy.into() }
}
