//! TLS to the database, checked as far as `sslmode` says.

use std::sync::Arc;

use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
    client::{
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_cert_signed_by_trust_anchor, verify_server_name,
    },
    crypto::WebPkiSupportedAlgorithms,
    pki_types::{CertificateDer, ServerName, UnixTime, pem::PemObject},
    server::ParsedCertificate,
};

use super::ConnectError;

/// What is checked of the database's certificate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Check {
    Nothing,
    Authority,
    AuthorityAndName,
}

pub(super) fn config(check: Check, authority: Option<&str>) -> Result<ClientConfig, ConnectError> {
    let trusted = match authority.filter(|&file| file != "system") {
        _ if check == Check::Nothing => Vec::new(),
        Some(file) => CertificateDer::pem_file_iter(file)
            .and_then(Iterator::collect)
            .map_err(|_| ConnectError::Url("has an sslrootcert that cannot be read"))?,
        None => rustls_native_certs::load_native_certs().certs,
    };
    let (provider, mut roots) = (crate::crypto::provider(), RootCertStore::empty());
    roots.add_parsable_certificates(trusted.iter().cloned());
    let algorithms = provider.signature_verification_algorithms;
    let builder = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()
        .map_err(|error| ConnectError::Unusable(error.to_string()))?;
    let verifier = Arc::new(Verifier { check, trusted, roots, algorithms });
    Ok(builder.dangerous().with_custom_certificate_verifier(verifier).with_no_client_auth())
}

#[derive(Debug)]
struct Verifier {
    check: Check,
    trusted: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Verifier {
    /// rustls's own check cannot read a version 1 certificate, which `openssl x509 -req` long made.
    fn verify_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let parsed = x509_parser::parse_x509_certificate(certificate);
        let (_, parsed) = parsed.map_err(|_| CertificateError::BadEncoding)?;
        let key = &parsed.public_key().subject_public_key.data;
        let for_scheme =
            self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let mut algorithms = for_scheme.flat_map(|(_, algorithms)| *algorithms);
        let is_valid =
            algorithms.any(|it| it.verify_signature(key, message, signed.signature()).is_ok());
        is_valid
            .then(HandshakeSignatureValid::assertion)
            .ok_or(CertificateError::BadSignature.into())
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        chain: &[CertificateDer],
        name: &ServerName,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let parsed = || ParsedCertificate::try_from(certificate);
        // A self-signed certificate may be given as its own authority.
        if self.check != Check::Nothing && !self.trusted.contains(certificate) {
            let algorithms = self.algorithms.all;
            verify_server_cert_signed_by_trust_anchor(
                &parsed()?,
                &self.roots,
                chain,
                now,
                algorithms,
            )?;
        }
        if self.check == Check::AuthorityAndName {
            verify_server_name(&parsed()?, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.verify_signature(message, certificate, signed)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.verify_signature(message, certificate, signed)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
