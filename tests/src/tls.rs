//! Certificates for a test's own server, and clients that trust them.

use std::{
    io,
    net::SocketAddr,
    path::{Path, PathBuf},
    sync::Arc,
};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::{
    ClientConfig, RootCertStore,
    pki_types::{CertificateDer, pem::PemObject},
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
};
use tokio_rustls::{TlsConnector, client::TlsStream};

/// The name of every test's HTTPS server. It is never looked up.
pub const DOMAIN: &str = "games.test";

/// Trusts one root, in PEM.
#[derive(Clone)]
pub struct Trust(pub String);

impl Trust {
    pub async fn connect(&self, to: SocketAddr) -> io::Result<TlsStream<TcpStream>> {
        let stream = TcpStream::connect(to).await?;
        stream.set_nodelay(true)?;
        self.secure(stream).await
    }

    pub(crate) async fn secure<S: AsyncRead + AsyncWrite + Unpin>(
        &self,
        stream: S,
    ) -> io::Result<TlsStream<S>> {
        let mut roots = RootCertStore::empty();
        roots.add(CertificateDer::from_pem_slice(self.0.as_bytes()).unwrap()).unwrap();
        let config = ClientConfig::builder_with_provider(provider().into());
        let config = config.with_safe_default_protocol_versions().unwrap();
        let config = config.with_root_certificates(roots).with_no_client_auth();
        TlsConnector::from(Arc::new(config)).connect(DOMAIN.try_into().unwrap(), stream).await
    }

    pub(crate) fn http_client(&self) -> reqwest::ClientBuilder {
        let root = reqwest::Certificate::from_pem(self.0.as_bytes()).unwrap();
        crate::site::http_client().tls_certs_only([root])
    }
}

pub struct TestRoot(CertifiedIssuer<'static, KeyPair>);

impl Default for TestRoot {
    fn default() -> Self {
        let mut params = CertificateParams::default();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        params.distinguished_name.push(DnType::CommonName, "A test's root");
        Self(CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap())
    }
}

impl TestRoot {
    pub fn pem(&self) -> String {
        self.0.pem()
    }

    pub fn trust(&self) -> Trust {
        Trust(self.pem())
    }

    /// Writes a new `cert.pem` and `key.pem` into `dir`, and gives their paths.
    pub fn issue(&self, name: &str, dir: &Path) -> [PathBuf; 2] {
        let key = KeyPair::generate().unwrap();
        let cert = CertificateParams::new([name.into()]).unwrap().signed_by(&key, &self.0).unwrap();
        [("cert.pem", cert.pem()), ("key.pem", key.serialize_pem())].map(|(name, pem)| {
            std::fs::write(dir.join(name), pem).unwrap();
            dir.join(name)
        })
    }
}

/// The certificate that a server shows, whether or not it is valid. `None` if it shows none.
pub async fn served_certificate(address: SocketAddr) -> Option<Vec<u8>> {
    let http = crate::site::http_client().tls_danger_accept_invalid_certs(true).tls_info(true);
    let request = http.build().unwrap().get(format!("https://{address}/healthz"));
    let response = request.send().await.ok()?;
    Some(response.extensions().get::<reqwest::tls::TlsInfo>()?.peer_certificate()?.into())
}

#[expect(deprecated, reason = "the programs use ring too")]
pub(crate) fn provider() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}
