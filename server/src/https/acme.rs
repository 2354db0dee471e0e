//! `--domain`: gets a certificate by ACME's TLS-ALPN-01 challenge, stores it, and renews it.

use std::{
    fs, io,
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, SystemTime},
};

use instant_acme::{
    Account, AccountBuilder, AuthorizationStatus, ChallengeType, Error, Identifier, Key,
    LetsEncrypt, NewOrder, Order, OrderStatus, RetryPolicy,
};
use rcgen::{CertificateParams, CustomExtension, KeyPair};
use rustls::{crypto::ring, pki_types::PrivatePkcs8KeyDer, sign::CertifiedKey};
use tokio::time::{sleep, timeout};

use super::{
    Certificates, HttpsError, HttpsFlags,
    acme_failure::{Backoff, Failure},
    certificate::Certificate,
};
use crate::store::create_private_dir;

/// For the account and the order, which the authority answers at once.
const ORDER_TIME: Duration = Duration::from_secs(30);
/// For the authority to check the name, and again to sign.
const POLLING: RetryPolicy = RetryPolicy::new().backoff(1.5).timeout(Duration::from_secs(90));
const ISSUE_TIME: Duration = Duration::from_mins(4);
/// A sleep does not count the time for which the machine was suspended.
const READ_CLOCK_EVERY: Duration = Duration::from_mins(10);
/// Let's Encrypt gives five certificates a week for one name. This holds if the date is wrong.
const LEAST_BETWEEN_CERTIFICATES: Duration = Duration::from_hours(48);

pub(super) struct Acme {
    domain: String,
    /// Where HTTPS is served.
    port: u16,
    directory: String,
    root: Option<PathBuf>,
    account_key: PrivatePkcs8KeyDer<'static>,
    /// Holds the key and the chain, so that one rename replaces both.
    file: PathBuf,
    serving: Option<Certificate>,
}

impl Acme {
    /// Reads the stored account and certificate. It makes the account's key if there is none.
    pub fn load(
        flags: &HttpsFlags,
        data_dir: &Path,
        domain: String,
        port: u16,
        into: &Certificates,
    ) -> Result<Self, HttpsError> {
        let (directory, root) = (flags.acme_directory.as_ref(), &flags.acme_ca);
        // Each authority has a folder, so that a test authority's certificate is never reused.
        let authority = directory.map_or("lets-encrypt".into(), |url| {
            let name = url.as_str().trim_start_matches("https://");
            name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-")
        });
        let dir = data_dir.join("certificates").join(authority);
        let account_key = account_key(&dir).map_err(|it| HttpsError::Storage(dir.clone(), it))?;
        if let Some(path) = root {
            let unusable = |cause| HttpsError::File { flag: "--acme-ca", path: path.into(), cause };
            Account::builder_with_root(path).map_err(|cause| unusable(cause.to_string()))?;
        }
        let file = dir.join(format!("{domain}.pem"));
        let serving = fs::read(&file).ok().and_then(|pem| Certificate::from_pem(&pem, &pem).ok());
        *into.site.write() = serving.as_ref().map(|it| it.key.clone());
        let directory = directory.map_or(LetsEncrypt::Production.url(), |url| url.as_str()).into();
        Ok(Self { domain, port, directory, root: root.clone(), account_key, file, serving })
    }

    pub async fn keep_renewed(mut self, into: &Certificates, mark_ready: impl Fn()) {
        loop {
            if let Some(serving) = self.serving.as_ref().filter(|it| !it.is_expired()) {
                mark_ready();
                while let Ok(left) = serving.renew_at().duration_since(SystemTime::now()) {
                    sleep(left.min(READ_CLOCK_EVERY)).await;
                }
            }
            let issued = self.obtain(into).await;
            tracing::info!(
                "got a certificate for {}, valid until {}",
                self.domain,
                issued.expiry()
            );
            *into.site.write() = Some(issued.key.clone());
            mark_ready();
            sleep(LEAST_BETWEEN_CERTIFICATES.min(issued.lifetime() / 2)).await;
            self.serving = Some(issued);
        }
    }

    /// Tries until it succeeds.
    async fn obtain(&self, into: &Certificates) -> Certificate {
        tracing::info!("asking {} for a certificate for {}", self.directory, self.domain);
        let mut backoff = Backoff::default();
        loop {
            let attempt = self.attempt(into).await;
            *into.challenge.write() = None;
            let failure = match attempt {
                Ok(issued) => return issued,
                Err(failure) => failure,
            };
            let wait = backoff.wait_after(&failure);
            let meanwhile = match &self.serving {
                Some(old) if !old.is_expired() => {
                    format!(". The present certificate serves until {}", old.expiry())
                }
                _ => String::new(),
            };
            tracing::warn!(
                "no certificate for {}: {}. The next try is in {}{meanwhile}",
                self.domain,
                failure.explain(self.port),
                humantime::format_duration(wait),
            );
            sleep(wait).await;
        }
    }

    async fn attempt(&self, into: &Certificates) -> Result<Certificate, Failure> {
        let order = timeout(ORDER_TIME, self.order()).await.unwrap_or(Err(Error::Timeout(None)));
        let mut order = order.map_err(Failure::before_order)?;
        let pem = timeout(ISSUE_TIME, self.issue(&mut order, into)).await;
        let pem = pem.unwrap_or(Err(Error::Timeout(None))).map_err(Failure::after_order)?;
        let issued = Certificate::from_pem(pem.as_bytes(), pem.as_bytes())
            .map_err(|cause| Failure::after_order(Error::Other(cause.into())))?;
        if let Err(cause) = write_private(&self.file, pem.as_bytes()) {
            tracing::warn!("cannot store {:?}: {cause}. A restart will ask again", self.file);
        }
        Ok(issued)
    }

    /// The authority finds the account by its key, and makes one if it has none.
    async fn order(&self) -> Result<Order, Error> {
        let key = Key::from_pkcs8_der(self.account_key.clone_key())?;
        let key = (key, self.account_key.clone_key().into());
        let (account, _) = self.client()?.create_from_key(key, self.directory.clone()).await?;
        account.new_order(&NewOrder::new(&[Identifier::Dns(self.domain.clone())])).await
    }

    fn client(&self) -> Result<AccountBuilder, Error> {
        self.root.as_ref().map_or_else(Account::builder, Account::builder_with_root)
    }

    /// Gives the private key and the chain, in PEM.
    async fn issue(&self, order: &mut Order, into: &Certificates) -> Result<String, Error> {
        if let Some(mut authorization) = order.authorizations().next().await.transpose()?
            && authorization.status == AuthorizationStatus::Pending
        {
            let challenge = authorization.challenge(ChallengeType::TlsAlpn01);
            let mut challenge = challenge.ok_or(Error::Unsupported("TLS-ALPN-01"))?;
            let proof = self.proof(challenge.key_authorization().digest().as_ref());
            *into.challenge.write() = Some(Arc::new(proof.map_err(Error::Other)?));
            challenge.set_ready().await?;
        }
        match order.poll_ready(&POLLING).await {
            Ok(OrderStatus::Ready) => {}
            failed => {
                let cause = challenge_error(order).await.or(failed.err());
                return Err(cause.unwrap_or(Error::Str("the reason why the order failed")));
            }
        }
        let key = order.finalize().await?;
        Ok(format!("{key}\n{}", order.poll_certificate(&POLLING).await?))
    }

    /// The self-signed certificate that answers the challenge.
    fn proof(
        &self,
        digest: &[u8],
    ) -> Result<CertifiedKey, Box<dyn std::error::Error + Send + Sync>> {
        let (mut params, key) =
            (CertificateParams::new([self.domain.clone()])?, KeyPair::generate()?);
        params.custom_extensions = vec![CustomExtension::new_acme_identifier(digest)];
        let certificate = params.self_signed(&key)?.der().clone();
        let key = PrivatePkcs8KeyDer::from(key.serialize_der()).into();
        // `CertifiedKey::from_der` would refuse the challenge's critical extension.
        Ok(CertifiedKey::new(vec![certificate], ring::sign::any_supported_type(&key)?))
    }
}

/// An order says only that it failed. Its challenge says why.
async fn challenge_error(order: &mut Order) -> Option<Error> {
    let mut authorizations = order.authorizations();
    let mut authorization = authorizations.next().await?.ok()?;
    let challenges = &authorization.refresh().await.ok()?.challenges;
    challenges.iter().find_map(|challenge| challenge.error.clone()).map(Error::Api)
}

fn account_key(dir: &Path) -> io::Result<PrivatePkcs8KeyDer<'static>> {
    create_private_dir(dir)?;
    let file = dir.join("account.key");
    if !file.try_exists()? {
        let (_, key) = Key::generate_pkcs8().map_err(io::Error::other)?;
        write_private(&file, key.secret_pkcs8_der())?;
    }
    let key = PrivatePkcs8KeyDer::from(fs::read(file)?);
    let damaged = |_| io::Error::other("account.key is damaged. Delete it, to get a new one");
    Key::from_pkcs8_der(key.clone_key()).map(|_| key).map_err(damaged)
}

/// Whole or not at all. A temporary file is made readable by its owner alone.
fn write_private(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.with_file_name("."))?;
    file.write_all(content)?;
    file.as_file().sync_all()?;
    Ok(file.persist(path).map(drop)?)
}
