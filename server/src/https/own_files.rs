//! `--tls-cert` and `--tls-key`: the host's own files, read again when they are renewed.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use super::{
    Certificates, HttpsError,
    certificate::{BadPem, Certificate},
};

/// The files are read, not watched, because renewals swap links and mounted folders.
const READ_EVERY: Duration = Duration::from_secs(2);

pub(super) struct OwnFiles {
    cert: PathBuf,
    key: PathBuf,
    serving: Certificate,
}

impl OwnFiles {
    pub fn load(cert: &Path, key: &Path, into: &Certificates) -> Result<Self, HttpsError> {
        let files = Self { cert: cert.into(), key: key.into(), serving: read(cert, key)? };
        files.serve(into);
        Ok(files)
    }

    pub fn name(&self) -> Option<String> {
        self.serving.name.clone()
    }

    pub async fn follow(mut self, into: &Certificates) {
        let mut failures = 0_u64;
        loop {
            tokio::time::sleep(READ_EVERY).await;
            let found = read(&self.cert, &self.key);
            failures = if found.is_ok() { 0 } else { failures + 1 };
            match found {
                Ok(found) if found.key.cert == self.serving.key.cert => {}
                Ok(found) => {
                    self.serving = found;
                    self.serve(into);
                }
                // One failure may be a renewal that has written only one of the two files.
                Err(error) if failures == 2 => {
                    tracing::warn!("{error}. The earlier certificate is still served");
                }
                Err(_) => {}
            }
        }
    }

    fn serve(&self, into: &Certificates) {
        *into.site.write() = Some(self.serving.key.clone());
        let expiry = self.serving.expiry();
        if self.serving.is_expired() {
            tracing::warn!("--tls-cert expired at {expiry}, so browsers will refuse it. Renew it");
        } else {
            tracing::info!("serving --tls-cert, which is valid until {expiry}");
        }
    }
}

fn read(cert: &Path, key: &Path) -> Result<Certificate, HttpsError> {
    let bad_cert = |cause| HttpsError::File { flag: "--tls-cert", path: cert.into(), cause };
    let bad_key = |cause| HttpsError::File { flag: "--tls-key", path: key.into(), cause };
    let chain = std::fs::read(cert).map_err(|cause| bad_cert(cause.to_string()))?;
    let secret = std::fs::read(key).map_err(|cause| bad_key(cause.to_string()))?;
    Certificate::from_pem(&chain, &secret).map_err(|cause| match cause {
        BadPem::Chain => bad_cert(cause.to_string()),
        BadPem::Key | BadPem::Pair(_) => bad_key(cause.to_string()),
    })
}
