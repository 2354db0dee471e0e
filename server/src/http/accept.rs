//! Accepts connections. axum's own loop has no limit on their number, nor on time to send headers.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use axum::Router;
use hyper::{Request, body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    time::{sleep, timeout},
};
use tower::ServiceExt;

use super::{App, visitor::Peer};
use crate::{
    StartError,
    limits::{HEADER_BYTES, HTTP_LIFE, REQUEST_TIME},
    now,
};

/// After a restart everybody comes back at once.
const BACKLOG: u32 = 4096;

/// Also gives the address with its port, which the system may have chosen.
pub(crate) fn listen(
    address: SocketAddr,
    flag: &'static str,
) -> Result<(TcpListener, SocketAddr), StartError> {
    bind(address).map_err(|cause| StartError::Listen { flag, address, cause })
}

fn bind(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows it would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    let address = socket.local_addr()?;
    Ok((socket.listen(BACKLOG)?, address))
}

pub(crate) async fn accept(listener: TcpListener, app: Arc<App>) {
    if let Some(cluster) = &app.cluster {
        cluster.joined().await;
    }
    let router = super::router(Arc::clone(&app));
    let mut warned_at = None;
    loop {
        let (stream, from) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => continue,
            Err(error) => {
                if warned_at.is_none_or(|at| now() - at > Duration::from_secs(60)) {
                    tracing::warn!("cannot accept a connection: {error}");
                    warned_at = Some(now());
                }
                sleep(Duration::from_millis(250)).await;
                continue;
            }
        };
        if let Some(peer) = Peer::admit(&app, from.ip()) {
            app.spawn(serve(stream, peer, router.clone()));
        }
    }
}

async fn serve(stream: TcpStream, peer: Peer, router: Router) {
    // Nagle's algorithm would hold a reveal back behind the last unacknowledged patch.
    let _ = stream.set_nodelay(true);
    let service = service_fn(|mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer.clone());
        router.clone().oneshot(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(REQUEST_TIME).max_buf_size(HEADER_BYTES);
    let mut connection = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
    if timeout(HTTP_LIFE, &mut connection).await.is_err() {
        std::pin::Pin::new(&mut connection).graceful_shutdown();
        let _ = timeout(HTTP_LIFE, connection).await;
    }
}
