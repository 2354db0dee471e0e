//! The HTTP and WebSocket requests to one server.

use std::{sync::Arc, time::Duration};

use photofinish_protocol::{
    JoinKey, Name, Refusal, RefusalCode, ReplayId, RoomCode, Token,
    challenge::{
        Challenge, ChallengeId, ChallengeRoom, CreateChallenge, ReadChallenge, RemoveLine,
        TryChallenge,
    },
    history::HistoryRequest,
    http::CreateRoom,
};
use reqwest::{
    RequestBuilder, Response, StatusCode,
    header::{AUTHORIZATION, HeaderValue, LOCATION},
    redirect,
};
use rustls::{ClientConfig, RootCertStore};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{
    Connector, MaybeTlsStream, WebSocketStream,
    tungstenite::{self, client::IntoClientRequest},
};
use url::Url;

use super::{Error, HistoryBody, Recording, ReplayBody, ServerAddress, login::Login};

const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);

const REPLAY_TIMEOUT: Duration = Duration::from_secs(60);

/// The server refuses a `GET` of this route, so the probe changes nothing. `healthz` would not do,
/// since a proxy may exempt it from its redirect to HTTPS.
const PROBED_ROUTE: &str = "api/rooms";

pub(super) type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

#[derive(Clone, Debug)]
pub struct Server {
    base: Url,
    /// Other base URLs, all on the same host, that lead to `base`.
    aliases: Vec<Url>,
    /// For a proxy that asks for a password.
    authorization: Option<HeaderValue>,
    http: reqwest::Client,
    tls: Arc<ClientConfig>,
}

/// The parts of a room's description that are used, so that a room of an unknown game is found.
#[derive(Debug, Deserialize)]
pub struct RoomSummary {
    pub code: RoomCode,
    link: Option<String>,
}

/// The result of a request that carries no key and no token.
pub(super) enum Probe {
    /// The refusal that a Photofinish server gives.
    Photofinish,
    /// Any other answer.
    Unrecognised,
    /// A redirect to an HTTPS base URL.
    Moved { to: Url, status: u16 },
}

impl Server {
    /// `base` must end with a slash. This makes no request.
    pub fn at(base: Url) -> Result<Self, Error> {
        let mut roots = RootCertStore::empty();
        if base.scheme() == "https" {
            roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        }
        #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds anywhere")]
        let ring = rustls::crypto::ring::default_provider();
        let tls = ClientConfig::builder_with_provider(ring.into())
            .with_safe_default_protocol_versions()
            .map_err(|error| Error::transport(&base, &error))?
            .with_root_certificates(roots)
            .with_no_client_auth();
        // No proxy and no pooling, so that a request succeeds only if a new socket would.
        let http = reqwest::Client::builder()
            .tls_backend_preconfigured(tls.clone())
            .no_proxy()
            .redirect(redirect::Policy::none())
            .pool_max_idle_per_host(0)
            .timeout(REQUEST_TIMEOUT)
            .build()
            .map_err(|error| Error::transport(&base, &error))?;
        Ok(Self { base, aliases: Vec::new(), authorization: None, http, tls: Arc::new(tls) })
    }

    pub(super) fn with_aliases(self, aliases: Vec<Url>) -> Self {
        Self { aliases, ..self }
    }

    pub(super) fn with_login(self, login: Option<&Login>) -> Self {
        Self { authorization: login.and_then(|login| login.header_for(&self.base)), ..self }
    }

    pub(crate) fn has_password(&self) -> bool {
        self.authorization.is_some()
    }

    /// True if `base` is this server's base URL, or one of its aliases.
    pub(crate) fn has_url(&self, base: &str) -> bool {
        self.aliases.iter().chain([&self.base]).any(|own| own.as_str() == base)
    }

    /// False if `address` led here only by a redirect from another host.
    pub(crate) fn has_address(&self, address: &ServerAddress) -> bool {
        address.candidates().iter().any(|base| self.has_url(base.as_str()))
    }

    /// The base URL, which ends with a slash.
    pub fn url(&self) -> &Url {
        &self.base
    }

    /// The link to give to friends.
    pub fn link(&self, room: &RoomSummary) -> String {
        let better = room.link.as_deref().and_then(|link| Url::parse(link).ok());
        better.map_or_else(|| self.own_link(room.code), String::from)
    }

    /// The room's link under the address that this client uses.
    pub fn own_link(&self, code: RoomCode) -> String {
        format!("{}r/{code}", self.base)
    }

    pub async fn create_room(&self, room: &CreateRoom) -> Result<RoomSummary, Error> {
        self.body_of(self.http.post(format!("{}api/rooms", self.base)).json(room)).await
    }

    pub async fn room(&self, code: RoomCode) -> Result<RoomSummary, Error> {
        let answer = self.body_of(self.http.get(format!("{}api/rooms/{code}", self.base))).await;
        answer.map_err(|error| match error.refusal_code() {
            Some(RefusalCode::NoSuchRoom) => {
                Error::NoSuchRoom { server: self.base.to_string(), code }
            }
            _ => error,
        })
    }

    pub async fn replay(&self, id: &ReplayId) -> Result<Recording, Error> {
        let request = self.http.get(format!("{}api/replays/{id}", self.base));
        let replay: ReplayBody = self.body_of(request.timeout(REPLAY_TIMEOUT)).await?;
        replay.try_into()
    }

    /// One page of a room's games. `before` is the `next` of the page before.
    pub async fn history(
        &self,
        code: RoomCode,
        token: Option<Token>,
        before: Option<i64>,
    ) -> Result<HistoryBody, Error> {
        let request = self.http.post(format!("{}api/rooms/{code}/history", self.base));
        self.body_of(request.json(&HistoryRequest { token, key: None, before })).await
    }

    /// Making it again gives the same challenge.
    pub async fn make_challenge(&self, replay: ReplayId, key: JoinKey) -> Result<Challenge, Error> {
        self.body_of(self.to_challenges("", &CreateChallenge { replay, key, name: None })).await
    }

    pub async fn challenge(&self, id: ChallengeId, key: JoinKey) -> Result<Challenge, Error> {
        self.body_of(self.to_challenges(&format!("/{id}"), &ReadChallenge { key })).await
    }

    pub async fn begin_try(
        &self,
        id: ChallengeId,
        key: JoinKey,
        name: &Name,
    ) -> Result<ChallengeRoom, Error> {
        let body = TryChallenge { key, name: name.to_string() };
        self.body_of(self.to_challenges(&format!("/{id}/tries"), &body)).await
    }

    pub async fn remove_line(&self, id: ChallengeId, key: JoinKey, line: u32) -> Result<(), Error> {
        let body = RemoveLine { key, line };
        self.expect_success(self.to_challenges(&format!("/{id}/remove"), &body)).await
    }

    /// The link to give to friends.
    pub fn challenge_link(&self, challenge: &Challenge) -> String {
        let better = challenge.link.as_deref().and_then(|link| Url::parse(link).ok());
        better.map_or_else(|| self.own_challenge_link(challenge.id), String::from)
    }

    /// The challenge's link under the address that this client uses.
    pub fn own_challenge_link(&self, id: ChallengeId) -> String {
        format!("{}c/{id}", self.base)
    }

    fn to_challenges(&self, path: &str, body: &impl Serialize) -> RequestBuilder {
        self.http.post(format!("{}api/challenges{path}", self.base)).json(body)
    }

    pub(super) async fn open_socket(&self, code: RoomCode) -> Result<Socket, Error> {
        let url = format!("{}ws/{code}", self.base).replacen("http", "ws", 1);
        let mut request =
            url.into_client_request().map_err(|error| Error::transport(&self.base, &error))?;
        request.headers_mut().extend(self.authorization.clone().map(|it| (AUTHORIZATION, it)));
        let (no_delay, tls) = (true, Connector::Rustls(self.tls.clone()));
        let opening =
            tokio_tungstenite::connect_async_tls_with_config(request, None, no_delay, Some(tls));
        match timeout(REQUEST_TIMEOUT, opening).await {
            Ok(Ok((socket, _))) => Ok(socket),
            Ok(Err(tungstenite::Error::Http(answer))) => {
                let body = answer.body().as_deref().unwrap_or_default();
                Err(self.error_of_response(answer.status().as_u16(), body))
            }
            Ok(Err(error)) => Err(Error::transport(&self.base, &error)),
            Err(late) => Err(Error::transport(&self.base, &late)),
        }
    }

    pub(super) async fn probe(&self) -> Result<Probe, Error> {
        let answer = self.send(self.http.get(format!("{}{PROBED_ROUTE}", self.base))).await?;
        let status = answer.status();
        let location = answer.headers().get(LOCATION).filter(|_| status.is_redirection());
        let Some(location) = location.and_then(|it| answer.url().join(it.to_str().ok()?).ok())
        else {
            let refusal = answer.json::<Refusal>().await;
            let is_ours = refusal.is_ok_and(|refusal| refusal.code != RefusalCode::Unknown);
            if status == StatusCode::UNAUTHORIZED && !is_ours {
                return Err(self.password_error());
            }
            return Ok(if is_ours { Probe::Photofinish } else { Probe::Unrecognised });
        };
        let is_plain = self.base.scheme() == "http";
        match location.scheme() {
            "https" => {}
            "http" if !is_plain => return Err(Error::Downgrade { server: self.base.to_string() }),
            _ => return Ok(Probe::Unrecognised),
        }
        // Some proxies send every plain request to their front page.
        let same_path = (is_plain && location.host() == self.base.host()).then(|| self.base.path());
        let path = location.path().strip_suffix(PROBED_ROUTE).filter(|it| it.ends_with('/'));
        let origin = location.origin().ascii_serialization();
        let to = path.or(same_path).and_then(|path| Url::parse(&format!("{origin}{path}")).ok());
        Ok(to.map_or(Probe::Unrecognised, |to| Probe::Moved { to, status: status.as_u16() }))
    }

    /// A `busy` refusal, as with a full disk, still shows that this is a Photofinish server.
    pub(super) async fn check_health(&self) -> Result<(), Error> {
        let answer = self.expect_success(self.http.get(format!("{}healthz", self.base))).await;
        answer.or_else(|error| if error.is_busy() { Ok(()) } else { Err(error) })
    }

    async fn expect_success(&self, request: RequestBuilder) -> Result<(), Error> {
        let answer = self.send(request).await?;
        let status = answer.status();
        if status.is_success() {
            return Ok(());
        }
        Err(self.error_of_response(status.as_u16(), &answer.bytes().await.unwrap_or_default()))
    }

    async fn body_of<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T, Error> {
        let answer = self.send(request).await?;
        let status = answer.status().as_u16();
        let body = answer.bytes().await.map_err(|error| Error::transport(&self.base, &error))?;
        serde_json::from_slice(&body).map_err(|_| self.error_of_response(status, &body))
    }

    async fn send(&self, request: RequestBuilder) -> Result<Response, Error> {
        let headers = self.authorization.clone().map(|it| (AUTHORIZATION, it));
        let request = request.headers(headers.into_iter().collect());
        request.send().await.map_err(|error| Error::transport(&self.base, &error))
    }

    fn error_of_response(&self, status: u16, body: &[u8]) -> Error {
        match serde_json::from_slice::<Refusal>(body) {
            Ok(refusal) if refusal.code != RefusalCode::NotFound => Error::Refused(refusal),
            _ if status == StatusCode::UNAUTHORIZED => self.password_error(),
            _ => Error::NotPhotofinish { server: self.base.to_string(), status },
        }
    }

    fn password_error(&self) -> Error {
        let server = self.base.to_string();
        match self.has_password() {
            true => Error::WrongPassword { server },
            false => Error::NeedsPassword { server },
        }
    }
}
