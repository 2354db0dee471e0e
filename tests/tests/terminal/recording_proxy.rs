//! A proxy that speaks both TLS and plain HTTP on one port, and notes what clients send it.

use std::{io, net::SocketAddr, sync::Arc};

use parking_lot::{Mutex, MutexGuard};
use rustls::{ServerConfig, crypto::CryptoProvider, pki_types::PrivateKeyDer};
use tempfile::NamedTempFile;
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::{TcpListener, TcpStream},
};
use tokio_rustls::TlsAcceptor;

const TLS_HANDSHAKE: u8 = 0x16;

pub struct RecordingProxy {
    pub address: SocketAddr,
    certificate: NamedTempFile,
    plain: Arc<Mutex<ProtocolState>>,
    secure: Arc<Mutex<ProtocolState>>,
}

/// What a [`RecordingProxy`] does with one of its two protocols.
#[derive(Default)]
pub struct ProtocolState {
    pub is_closed: bool,
    /// The origin that every request is redirected to.
    pub redirect: Option<String>,
    /// The `Authorization` without which a request gets 401.
    pub authorization: Option<String>,
    pub received: String,
}

impl RecordingProxy {
    pub async fn start(upstream: SocketAddr) -> Self {
        let own = rcgen::generate_simple_self_signed(["127.0.0.1", "localhost"].map(String::from));
        let (own, certificate) = (own.unwrap(), NamedTempFile::new().unwrap());
        std::fs::write(&certificate, own.cert.pem()).unwrap();
        let key = PrivateKeyDer::Pkcs8(own.signing_key.serialize_der().into());
        let provider = CryptoProvider::get_default().unwrap().clone();
        let config =
            ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
        let config = config.unwrap().with_no_client_auth();
        let config = config.with_single_cert(vec![own.cert.der().clone()], key).unwrap();
        let acceptor = TlsAcceptor::from(Arc::new(config));

        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let proxy = Self { address, certificate, plain: Arc::default(), secure: Arc::default() };
        let states = (proxy.plain.clone(), proxy.secure.clone());
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let (acceptor, (plain, secure)) = (acceptor.clone(), states.clone());
                tokio::spawn(async move {
                    let mut first = [0];
                    client.peek(&mut first).await?;
                    match first {
                        [TLS_HANDSHAKE] if secure.lock().is_closed => Ok(()),
                        [TLS_HANDSHAKE] => {
                            serve(acceptor.accept(client).await?, &secure, upstream).await
                        }
                        _ => serve(client, &plain, upstream).await,
                    }
                });
            }
        });
        proxy
    }

    /// For `SSL_CERT_FILE`.
    pub fn certificate(&self) -> &str {
        self.certificate.path().to_str().unwrap()
    }

    pub fn plain(&self) -> MutexGuard<'_, ProtocolState> {
        self.plain.lock()
    }

    pub fn secure(&self) -> MutexGuard<'_, ProtocolState> {
        self.secure.lock()
    }
}

async fn serve(
    client: impl AsyncRead + AsyncWrite,
    state: &Mutex<ProtocolState>,
    upstream: SocketAddr,
) -> io::Result<()> {
    let (mut from_client, mut to_client) = tokio::io::split(client);
    let (mut from_server, mut to_server) = TcpStream::connect(upstream).await?.into_split();
    let mut bytes = Vec::with_capacity(1 << 16);
    loop {
        let mut answer = Vec::with_capacity(1 << 16);
        tokio::select! {
            read = from_client.read_buf(&mut bytes) => {
                if read? == 0 || state.lock().is_closed {
                    return Ok(());
                }
                let text = String::from_utf8_lossy(&bytes).into_owned();
                state.lock().received += &text;
                let redirect = state.lock().redirect.clone();
                if let Some(origin) = redirect {
                    let path = text.split(' ').nth(1).unwrap();
                    let head = format!("HTTP/1.1 308 -\r\nlocation: {origin}{path}\r\n");
                    to_client.write_all(format!("{head}content-length: 0\r\n\r\n").as_bytes()).await?;
                    return to_client.shutdown().await;
                }
                let needed = state.lock().authorization.clone().filter(|_| text.contains(" HTTP/1.1\r\n"));
                if needed.is_some_and(|needed| !text.contains(&format!(": {needed}\r\n"))) {
                    to_client.write_all(b"HTTP/1.1 401 -\r\ncontent-length: 0\r\n\r\n").await?;
                    return to_client.shutdown().await;
                }
                to_server.write_all(&bytes).await?;
                bytes.clear();
            }
            read = from_server.read_buf(&mut answer) => {
                if read? == 0 || state.lock().is_closed {
                    return to_client.shutdown().await;
                }
                to_client.write_all(&answer).await?;
                to_client.flush().await?;
            }
        }
    }
}
