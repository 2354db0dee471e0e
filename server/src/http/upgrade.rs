//! `/ws/CODE`: serves the socket if this node has its room, and tunnels it if another does.

use std::{sync::Arc, time::Duration};

use axum::{
    body::Body,
    extract::{Request, State},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use photofinish_protocol::{Refusal, RefusalCode};
use tokio::net::TcpStream;
use tungstenite::handshake::server::create_response_with_body;

use super::{
    App, Refused,
    api::{Segment, find_room, room_code},
    visitor::Visitor,
};
use crate::{
    cluster::Hop,
    now,
    rooms::Whereabouts,
    socket::{Socket, Wire},
    telemetry::Headcount,
};

/// Longer than a lease: a socket whose owner has died waits here, and is served as soon as the room
/// can be taken, whatever its client's backoff would have been.
const TAKEOVER_TIME: Duration = Duration::from_secs(8);
const ASK_AGAIN: Duration = Duration::from_millis(100);

pub(super) async fn socket(
    State(app): State<Arc<App>>,
    mut visitor: Visitor,
    typed: Segment,
    mut request: Request,
) -> Result<Response, Refused> {
    visitor.check_origin(&app)?;
    let (code, headers) = (room_code(typed)?, request.headers().clone());
    // One hop only: a node forwards nothing that was forwarded to it.
    let cluster = match app.cluster.as_ref().map(|cluster| cluster.hop(&headers, code)) {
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
    let accepted = create_response_with_body(&request, Body::empty).ok();
    let (accepted, upgrade) =
        accepted.zip(request.extensions_mut().remove::<OnUpgrade>()).ok_or_else(|| {
            Refusal::bad_message(
                "open this as a WebSocket; a proxy must pass the Upgrade header on",
            )
        })?;
    let (client, give_up) = (visitor.address, now() + TAKEOVER_TIME);
    let counted = (visitor.stay(&app)?, app.tasks.token());
    let hub = loop {
        let (owner, cluster) = match whereabouts {
            Whereabouts::Here(hub) => break hub,
            Whereabouts::Elsewhere(owner) => (owner, cluster.ok_or_else(misdirected)?),
        };
        match cluster.dig(&owner, code, client, &headers).await {
            Ok(mut tunnel) => {
                let answer = std::mem::take(&mut tunnel.answer);
                app.spawn(async move {
                    let _held = (counted, Headcount::of("photofinish_tunnels"));
                    tunnel.carry(upgrade).await;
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
    // Not `App::spawn`: when the server stops, a socket still has to say so.
    tokio::spawn(async move {
        let _held = (counted, Headcount::of("photofinish_sockets"));
        let unlimited = app.door.is_unlimited(client);
        if let Some(socket) =
            wire(upgrade).await.map(|it| Socket::new(it, hub.connect(), unlimited))
        {
            socket.serve(|| app.door.flooded(client)).await;
        }
    });
    Ok(accepted)
}

/// `None` if the client has gone.
async fn wire(upgrade: OnUpgrade) -> Option<Wire> {
    let parts = upgrade.await.ok()?.downcast::<TokioIo<TcpStream>>();
    let parts = parts.expect("every connection that is accepted is plain TCP");
    Some(Wire::new(parts.io.into_inner(), &parts.read_buf))
}

fn misdirected() -> Refused {
    Refused { status: StatusCode::MISDIRECTED_REQUEST, refusal: RefusalCode::Busy.into() }
}
