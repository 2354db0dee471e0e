//! A certificate chain with its key, read from PEM.

use std::{
    sync::Arc,
    time::{Duration, SystemTime},
};

use rustls::{
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    sign::CertifiedKey,
};
use x509_parser::extensions::GeneralName;

pub(super) struct Certificate {
    pub key: Arc<CertifiedKey>,
    /// Its first name that is not a wildcard.
    pub name: Option<String>,
    valid_from: SystemTime,
    pub valid_until: SystemTime,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum BadPem {
    #[error("it holds no certificate in PEM, which starts with BEGIN CERTIFICATE")]
    Chain,
    #[error("it holds no private key in PEM, or the key has a password")]
    Key,
    #[error("the key is not that of the first certificate, or is of an unknown kind ({0})")]
    Pair(rustls::Error),
}

impl Certificate {
    /// Both may be one file.
    pub fn from_pem(chain: &[u8], key: &[u8]) -> Result<Self, BadPem> {
        let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(chain).collect();
        let chain = chain.map_err(|_| BadPem::Chain)?;
        let own = chain.first().ok_or(BadPem::Chain)?.clone();
        let (_, own) = x509_parser::parse_x509_certificate(&own).map_err(|_| BadPem::Chain)?;
        let key = PrivateKeyDer::from_pem_slice(key).map_err(|_| BadPem::Key)?;
        let key = CertifiedKey::from_der(chain, key, &crate::crypto::provider());
        let names = own.subject_alternative_name().ok().flatten();
        let mut names = names.iter().flat_map(|names| &names.value.general_names);
        Ok(Self {
            key: Arc::new(key.map_err(BadPem::Pair)?),
            name: names.find_map(|name| match name {
                GeneralName::DNSName(name) if !name.starts_with('*') => Some(name.to_string()),
                _ => None,
            }),
            valid_from: own.validity().not_before.to_datetime().into(),
            valid_until: own.validity().not_after.to_datetime().into(),
        })
    }

    pub fn lifetime(&self) -> Duration {
        self.valid_until.duration_since(self.valid_from).unwrap_or_default()
    }

    /// With a third of its life left, as Let's Encrypt advises.
    pub fn renew_at(&self) -> SystemTime {
        self.valid_until - self.lifetime() / 3
    }

    pub fn is_expired(&self) -> bool {
        self.valid_until <= SystemTime::now()
    }

    pub fn expiry(&self) -> impl std::fmt::Display {
        humantime::format_rfc3339_seconds(self.valid_until.max(SystemTime::UNIX_EPOCH))
    }
}
