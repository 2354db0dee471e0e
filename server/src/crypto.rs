//! The one choice of cryptography for all TLS: HTTPS, the database, and a tunnel's check.

use rustls::crypto::CryptoProvider;

#[expect(deprecated, reason = "ring lacks only post-quantum key exchange, and builds anywhere")]
pub(crate) fn provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}
