//! Reads `--database-url`, with `sslmode` and `sslrootcert` meaning what they do to `psql`.

use std::sync::Arc;

use rustls::{
    ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, ServerName, UnixTime, pem::PemObject},
};
use tokio_postgres::{Config, config::SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::ConnectError;

pub(super) struct Target {
    pub config: Config,
    pub tls: MakeRustlsConnect,
}

impl Target {
    pub fn parse(url: &str) -> Result<Self, ConnectError> {
        let (place, query) = url.trim().split_once('?').unwrap_or((url.trim(), ""));
        if !["postgres://", "postgresql://"].iter().any(|scheme| place.starts_with(scheme)) {
            return Err(ConnectError::Url("is not a PostgreSQL URL"));
        }
        // What follows a stray `@` would be taken for the host, and so be shown in an error.
        if place.matches('@').count() > 1 || query.contains('@') {
            return Err(ConnectError::Url("needs @ and ? in a password written as %40 and %3F"));
        }
        let option = |name| {
            let mut options = url::form_urlencoded::parse(query.as_bytes());
            options.find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
        };
        let (mode, authority) = (option("sslmode"), option("sslrootcert"));
        let ours = |pair: &&str| pair.starts_with("sslmode=") || pair.starts_with("sslrootcert=");
        let rest = Vec::from_iter(query.split('&').filter(|pair| !ours(pair))).join("&");
        let mut config: Config = format!("{place}?{rest}")
            .parse()
            .map_err(|_| ConnectError::Url("has a port or an option that cannot be read"))?;
        let (mode, verify) = match mode.as_deref() {
            Some("disable") => (SslMode::Disable, false),
            Some("allow" | "prefer") | None if authority.is_none() => (SslMode::Prefer, false),
            Some("allow" | "prefer" | "require") | None => (SslMode::Require, authority.is_some()),
            Some("verify-ca" | "verify-full") => (SslMode::Require, true),
            Some(_) => return Err(ConnectError::Url("has an unknown sslmode")),
        };
        config.ssl_mode(mode).application_name("photofinish");
        if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
            config.password(password);
        }
        Ok(Self { config, tls: MakeRustlsConnect::new(tls(verify, authority.as_deref())?) })
    }
}

fn tls(verify: bool, authority: Option<&str>) -> Result<ClientConfig, ConnectError> {
    #[expect(deprecated, reason = "ring lacks only post-quantum key exchange, and builds anywhere")]
    let provider = crypto::ring::default_provider();
    let unverified = Unverified(provider.signature_verification_algorithms);
    let builder = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()
        .map_err(|error| ConnectError::Unusable(error.to_string()))?;
    if !verify {
        let builder = builder.dangerous().with_custom_certificate_verifier(Arc::new(unverified));
        return Ok(builder.with_no_client_auth());
    }
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(match authority.filter(|&file| file != "system") {
        Some(file) => CertificateDer::pem_file_iter(file)
            .and_then(Iterator::collect)
            .map_err(|_| ConnectError::Url("has an sslrootcert that cannot be read"))?,
        None => rustls_native_certs::load_native_certs().certs,
    });
    Ok(builder.with_root_certificates(roots).with_no_client_auth())
}

/// Encrypts without knowing who is at the other end, as `sslmode=prefer` and `require` do.
#[derive(Debug)]
struct Unverified(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for Unverified {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signed, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, certificate, signed, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
