//! Carries a socket's bytes to the node that owns its room.
//!
//! This copies bytes by hand, because a WebSocket library would answer Pings itself, and so
//! hide the player's lag from the arbiter.

use std::{error::Error, net::IpAddr, time::Duration};

use axum::{
    body::Body,
    http::{HeaderMap, Request, Response, StatusCode, header},
};
use futures_util::{FutureExt, future::BoxFuture};
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use photofinish_protocol::{Refusal, RefusalCode, RoomCode};
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::TcpStream,
    time::{sleep, timeout},
};
use tokio_util::task::AbortOnDropHandle;

use super::{Cluster, FORWARDED};
use crate::{
    limits::{SILENCE_BETWEEN_GAMES, WRITE_TIME},
    store::Owner,
};

const HANDSHAKE_TIME: Duration = Duration::from_secs(2);
/// How long the owner may still write after the client has closed its side.
const LINGER: Duration = Duration::from_secs(1);

pub(crate) struct Tunnel {
    /// The owner's answer to the handshake, for the client.
    pub answer: HeaderMap,
    owner: Upgraded,
    lapse: BoxFuture<'static, ()>,
}

impl Cluster {
    /// `asked` holds the client's own handshake. An error that is a [`Refusal`] is final, and for the
    /// client.
    pub async fn open_tunnel(
        &self,
        owner: &Owner,
        code: RoomCode,
        client: IpAddr,
        asked: &HeaderMap,
    ) -> Result<Tunnel, Box<dyn Error + Send + Sync>> {
        let mut request = Request::get(format!("/ws/{code}"))
            .header(header::HOST, &owner.address)
            .header(header::CONNECTION, "upgrade")
            .header(header::UPGRADE, "websocket")
            .header(FORWARDED, self.forwarded_header(owner.node, code, client))
            .body(Body::empty())?;
        for name in [header::SEC_WEBSOCKET_KEY, header::SEC_WEBSOCKET_VERSION] {
            request.headers_mut().extend(asked.get(&name).map(|value| (name, value.clone())));
        }
        let lapse = self.lease_lapse(owner.node).boxed();
        let handshake = async {
            let stream = TcpStream::connect(&owner.address).await?;
            stream.set_nodelay(true)?;
            let (mut sender, connection) =
                hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
            let _connection = AbortOnDropHandle::new(tokio::spawn(connection.with_upgrades()));
            let mut response: Response<_> = sender.send_request(request).await?;
            if response.status() != StatusCode::SWITCHING_PROTOCOLS {
                return Err(match response.status() {
                    StatusCode::TOO_MANY_REQUESTS => {
                        Box::new(Refusal::from(RefusalCode::RateLimited)) as _
                    }
                    status => format!("it answered {status}").into(),
                });
            }
            let answer = std::mem::take(response.headers_mut());
            Ok(Tunnel { answer, owner: hyper::upgrade::on(response).await?, lapse })
        };
        timeout(HANDSHAKE_TIME, handshake).await.map_err(|_| "it did not answer")?
    }
}

impl Tunnel {
    /// Until either end is done, or the owner's lease lapses: a frozen owner closes nothing.
    pub async fn copy(self, client: OnUpgrade) {
        let Ok(client) = client.await else { return };
        let (from_client, to_client) = tokio::io::split(TokioIo::new(client));
        let (from_owner, to_owner) = tokio::io::split(TokioIo::new(self.owner));
        tokio::select! {
            _ = copy_one_way(from_owner, to_client) => {}
            () = copy_one_way(from_client, to_owner).then(|_| sleep(LINGER)) => {}
            () = self.lapse => {}
        }
    }
}

/// Pings go one way and Pongs the other, so a live socket is never silent for long.
async fn copy_one_way(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
) -> Option<()> {
    let mut buffer = vec![0; 2048];
    loop {
        match timeout(2 * SILENCE_BETWEEN_GAMES, from.read(&mut buffer)).await {
            Ok(Ok(count @ 1..)) => {
                timeout(WRITE_TIME, to.write_all(&buffer[..count])).await.ok()?.ok()?
            }
            _ => return to.shutdown().await.ok(),
        }
    }
}
