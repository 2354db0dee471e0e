//! Accepts connections. This is written by hand because `axum::serve` has no limit on their number,
//! nor on the time to send headers.

use std::{io, sync::Arc, time::Duration};

use axum::Router;
use hyper::{Request, body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    net::{TcpListener, TcpStream},
    time::{sleep, timeout},
};
use tower::ServiceExt;

use super::{App, client::Peer};
use crate::{
    limits::{HEADER_BYTES, HTTP_LIFE, REQUEST_TIME},
    now,
};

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
        if let Some(peer) = Peer::accept(&app, from.ip()) {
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
