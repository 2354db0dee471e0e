//! Accepts connections. This is written by hand because `axum::serve` has no limit on their number,
//! nor on the time to shake hands and to send a first request.

use std::{io, pin::pin, sync::Arc, time::Duration};

use axum::{
    Router,
    http::{HeaderValue, StatusCode, Version, header},
};
use futures_util::TryFutureExt;
use hyper::{
    Request,
    body::Incoming,
    server::conn::{http1, http2},
    service::service_fn,
};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    sync::Notify,
    time::{sleep, timeout},
};
use tokio_io_timeout::TimeoutWriter;
use tokio_rustls::TlsAcceptor;
use tower::ServiceExt;

use super::{App, client::Peer};
use crate::{
    https::{ACME_TLS, HTTP_2},
    limits::{HEADER_BYTES, HTTP_IDLE, HTTP_LIFE, HTTP_WRITE_TIME, REQUEST_TIME, STREAMS},
    now,
};

/// What a listening socket is for.
#[derive(Clone)]
pub(crate) enum Listener {
    Http,
    Https(TlsAcceptor),
    /// The loopback port that `--share` forwards to.
    Share,
}

pub(crate) async fn accept(socket: TcpListener, listener: Listener, app: Arc<App>) {
    if let Some(cluster) = &app.cluster {
        cluster.joined().await;
        super::page::share_assets(&app).await;
    }
    let router = super::router(Arc::clone(&app), &listener);
    let mut warned_at = None;
    loop {
        let (stream, from) = match socket.accept().await {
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
        let Some(peer) = Peer::accept(&app, from.ip(), &listener) else { continue };
        // Nagle's algorithm would hold a reveal back behind the last unacknowledged patch.
        let _ = stream.set_nodelay(true);
        match &listener {
            Listener::Https(tls) => app.spawn(serve_tls(stream, tls.clone(), peer, router.clone())),
            _ => app.spawn(serve(stream, Version::HTTP_11, peer, router.clone())),
        }
    }
}

async fn serve_tls(stream: TcpStream, tls: TlsAcceptor, peer: Peer, router: Router) {
    let Ok(Ok(stream)) = timeout(REQUEST_TIME, tls.accept(stream)).await else { return };
    let version = match stream.get_ref().1.alpn_protocol() {
        // The handshake was all that the authority wanted.
        Some(ACME_TLS) => return,
        Some(HTTP_2) => Version::HTTP_2,
        _ => Version::HTTP_11,
    };
    serve(stream, version, peer, router).await;
}

/// Ends when the connection does, or becomes a socket. Browsers open sockets over HTTP/1.1.
async fn serve(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    version: Version,
    peer: Peer,
    router: Router,
) {
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(HTTP_WRITE_TIME));
    let (stream, retire_at, first_request) =
        (TokioIo::new(Box::pin(stream)), now() + HTTP_LIFE, Notify::new());
    let service = service_fn(|mut request: Request<Incoming>| {
        first_request.notify_one();
        request.extensions_mut().insert(peer.clone());
        // HTTP/2 has the host in the request's address, and the routes read the header.
        if let Some(Ok(host)) = request.uri().authority().map(|it| it.as_str().parse()) {
            request.headers_mut().entry(header::HOST).or_insert(host);
        }
        router.clone().oneshot(request).map_ok(move |mut response| {
            // Said in an answer, so that a proxy sends nothing more on a connection that is closing.
            let is_socket = response.status() == StatusCode::SWITCHING_PROTOCOLS;
            if version == Version::HTTP_11 && !is_socket && now() > retire_at {
                response
                    .headers_mut()
                    .insert(header::CONNECTION, HeaderValue::from_static("close"));
            }
            response
        })
    });
    let serving = async {
        if version == Version::HTTP_2 {
            let mut http = http2::Builder::new(TokioExecutor::new());
            http.max_concurrent_streams(STREAMS).max_header_list_size(HEADER_BYTES as u32);
            http.max_send_buf_size(HEADER_BYTES);
            let mut connection = pin!(http.serve_connection(stream, service));
            if timeout(HTTP_LIFE, &mut connection).await.is_err() {
                connection.as_mut().graceful_shutdown();
                let _ = connection.await;
            }
        } else {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(HTTP_IDLE).max_buf_size(HEADER_BYTES);
            let _ = http.serve_connection(stream, service).with_upgrades().await;
        }
    };
    tokio::select! {
        _ = timeout(HTTP_LIFE + HTTP_IDLE + HTTP_LIFE, serving) => {}
        Err(_) = timeout(REQUEST_TIME, first_request.notified()) => {}
    }
}
