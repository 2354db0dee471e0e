//! HTTPS with no proxy: a certificate from an authority by ACME, or from the host's own files.

mod acme;
mod acme_failure;
mod certificate;
mod flags;
mod own_files;

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    sync::Arc,
};

use parking_lot::RwLock;
use rustls::{
    ServerConfig,
    server::{ClientHello, ResolvesServerCert},
    sign::CertifiedKey,
};
use tokio::sync::watch;
use tokio_rustls::TlsAcceptor;
use url::Url;

pub use self::flags::HttpsFlags;
use self::{acme::Acme, own_files::OwnFiles};
use crate::public_link::{LinkState, PublicLink, publish};

pub(crate) const HTTP_2: &[u8] = b"h2";
/// What an authority asks for when it checks that this server has the name (RFC 8737).
pub(crate) const ACME_TLS: &[u8] = b"acme-tls/1";

#[derive(Debug, thiserror::Error)]
pub enum HttpsError {
    #[error("cannot use {flag} {path:?}: {cause}")]
    File { flag: &'static str, path: PathBuf, cause: String },
    #[error("cannot keep certificates in {0:?}: {1}. Check --data-dir")]
    Storage(PathBuf, std::io::Error),
    #[error("the certificate is not for one exact name. Give the name to use as --domain")]
    NoName,
}

pub(crate) struct Https {
    source: Source,
    certificates: Arc<Certificates>,
    url: Url,
}

enum Source {
    Acme(Acme),
    OwnFiles(OwnFiles),
}

/// What handshakes are answered with. A change touches no open connection.
#[derive(Debug, Default)]
struct Certificates {
    site: RwLock<Option<Arc<CertifiedKey>>>,
    challenge: RwLock<Option<Arc<CertifiedKey>>>,
}

impl ResolvesServerCert for Certificates {
    fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let is_challenge = hello.alpn().is_some_and(|offered| offered.eq([ACME_TLS]));
        if is_challenge { &self.challenge } else { &self.site }.read().clone()
    }
}

impl Https {
    /// Reads what is on disk. `bound` is where HTTPS is served.
    pub fn new(
        flags: &HttpsFlags,
        data_dir: &Path,
        public_url: Option<Url>,
        bound: SocketAddr,
    ) -> Result<Self, HttpsError> {
        let certificates = Arc::new(Certificates::default());
        let (source, name, port) = match (&flags.tls_cert, &flags.tls_key, &flags.domain) {
            (Some(cert), Some(key), domain) => {
                let files = OwnFiles::load(cert, key, &certificates)?;
                let name = domain.clone().or_else(|| files.name());
                (Source::OwnFiles(files), name, bound.port())
            }
            (.., domain) => {
                let domain = domain.clone().ok_or(HttpsError::NoName)?;
                let acme =
                    Acme::load(flags, data_dir, domain.clone(), bound.port(), &certificates)?;
                // Let's Encrypt always comes to 443, so that port must be forwarded to this one.
                let port = if flags.acme_directory.is_some() { bound.port() } else { 443 };
                (Source::Acme(acme), Some(domain), port)
            }
        };
        let own_url = || Url::parse(&format!("https://{}:{port}", name?)).ok();
        let url = public_url.or_else(own_url).ok_or(HttpsError::NoName)?;
        Ok(Self { source, certificates, url })
    }

    pub fn acceptor(&self) -> TlsAcceptor {
        // Browsers send a key for X25519. Asking them for one of P-384, which rustls would rather
        // have, costs every connection a round trip.
        let mut provider = crate::crypto::provider();
        provider.kx_groups.retain(|group| group.name() != rustls::NamedGroup::secp384r1);
        let mut tls = ServerConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()
            .expect("the provider has TLS 1.2 and 1.3")
            .with_no_client_auth()
            .with_cert_resolver(self.certificates.clone());
        tls.alpn_protocols = [HTTP_2, b"http/1.1", ACME_TLS].map(Vec::from).into();
        Arc::new(tls).into()
    }

    pub fn link(&self, state: LinkState) -> PublicLink {
        PublicLink { url: self.url.clone(), state }
    }

    /// Keeps the certificate fresh for good, and marks `link` ready once there is one.
    pub async fn run(self, link: watch::Sender<Option<PublicLink>>) {
        let mark_ready = || _ = publish(&link, &self.url, LinkState::Ready);
        match self.source {
            Source::Acme(acme) => acme.keep_renewed(&self.certificates, mark_ready).await,
            Source::OwnFiles(files) => {
                mark_ready();
                files.follow(&self.certificates).await;
            }
        }
    }
}
