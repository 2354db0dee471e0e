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

pub struct Front {
    pub address: SocketAddr,
    certificate: NamedTempFile,
    plain: Arc<Mutex<Side>>,
    secure: Arc<Mutex<Side>>,
}

/// What a [`Front`] does with one of its two protocols.
#[derive(Default)]
pub struct Side {
    pub is_closed: bool,
    /// The origin that every request is redirected to.
    pub redirect: Option<String>,
    pub heard: String,
}

impl Front {
    pub async fn start(behind: SocketAddr) -> Self {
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
        let front = Self { address, certificate, plain: Arc::default(), secure: Arc::default() };
        let sides = (front.plain.clone(), front.secure.clone());
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let (acceptor, (plain, secure)) = (acceptor.clone(), sides.clone());
                tokio::spawn(async move {
                    let mut first = [0];
                    client.peek(&mut first).await?;
                    match first {
                        [TLS_HANDSHAKE] if secure.lock().is_closed => Ok(()),
                        [TLS_HANDSHAKE] => {
                            serve(acceptor.accept(client).await?, &secure, behind).await
                        }
                        _ => serve(client, &plain, behind).await,
                    }
                });
            }
        });
        front
    }

    /// For `SSL_CERT_FILE`.
    pub fn certificate(&self) -> &str {
        self.certificate.path().to_str().unwrap()
    }

    pub fn plain(&self) -> MutexGuard<'_, Side> {
        self.plain.lock()
    }

    pub fn secure(&self) -> MutexGuard<'_, Side> {
        self.secure.lock()
    }
}

async fn serve(
    client: impl AsyncRead + AsyncWrite,
    side: &Mutex<Side>,
    behind: SocketAddr,
) -> io::Result<()> {
    let (mut asks, mut hears) = tokio::io::split(client);
    let (mut says, mut is_told) = TcpStream::connect(behind).await?.into_split();
    let mut bytes = Vec::with_capacity(1 << 16);
    loop {
        let mut answer = Vec::with_capacity(1 << 16);
        tokio::select! {
            read = asks.read_buf(&mut bytes) => {
                if read? == 0 || side.lock().is_closed {
                    return Ok(());
                }
                let text = String::from_utf8_lossy(&bytes).into_owned();
                side.lock().heard += &text;
                let redirect = side.lock().redirect.clone();
                if let Some(origin) = redirect {
                    let path = text.split(' ').nth(1).unwrap();
                    let head = format!("HTTP/1.1 308 -\r\nlocation: {origin}{path}\r\n");
                    hears.write_all(format!("{head}content-length: 0\r\n\r\n").as_bytes()).await?;
                    return hears.shutdown().await;
                }
                is_told.write_all(&bytes).await?;
                bytes.clear();
            }
            read = says.read_buf(&mut answer) => {
                if read? == 0 || side.lock().is_closed {
                    return hears.shutdown().await;
                }
                hears.write_all(&answer).await?;
                hears.flush().await?;
            }
        }
    }
}
