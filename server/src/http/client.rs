//! Who is asking: their address, the host that they asked for, and the page that they came from.

use std::{
    net::{IpAddr, SocketAddr},
    sync::{Arc, Once},
};

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, header, request::Parts},
};
use parking_lot::Mutex;
use photofinish_protocol::{Refusal, RefusalCode, RoomCode};
use tokio::sync::OwnedSemaphorePermit;
use url::{Host, Url};

use super::{App, ErrorResponse, address_limits::ConnectionPermit};

/// The other end of a connection. It is counted until the last clone is dropped.
#[derive(Clone)]
pub(super) struct Peer {
    address: IpAddr,
    is_proxy: bool,
    permits: Arc<(OwnedSemaphorePermit, Mutex<Option<ConnectionPermit>>)>,
}

impl Peer {
    /// `None` if the server, or this address, has all the connections that it may.
    pub fn accept(app: &App, address: IpAddr) -> Option<Self> {
        let address = address.to_canonical();
        let is_proxy = is_trusted(app, address);
        let permit = if is_proxy { None } else { Some(app.limits.connection(address).ok()?) };
        Some(Self {
            address,
            is_proxy,
            permits: Arc::new((app.limits.server_connection()?, Mutex::new(permit))),
        })
    }
}

pub(super) struct Client {
    pub address: IpAddr,
    peer: Peer,
    /// A trusted proxy's forwarded host, then the `Host`.
    hosts: Vec<String>,
    origin: Option<String>,
}

impl FromRequestParts<Arc<App>> for Client {
    type Rejection = ErrorResponse;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, ErrorResponse> {
        let peer = parts.extensions.get::<Peer>().cloned().ok_or(RefusalCode::Busy)?;
        let headers = &parts.headers;
        let forwarded_host = list(headers, "x-forwarded-host").next().filter(|_| peer.is_proxy);
        let hosts = forwarded_host.into_iter().chain(list(headers, "host").next());
        let mut address = peer.address;
        // Each trusted hop vouches for the one before it. A client can write all the rest.
        for hop in list(headers, "x-forwarded-for").rev() {
            match forwarded_address(hop).filter(|_| is_trusted(app, address)) {
                Some(earlier) => address = earlier.to_canonical(),
                None => break,
            }
        }
        let origin = headers.get(header::ORIGIN).map(|it| it.to_str().unwrap_or("null").into());
        Ok(Self { address, peer, hosts: hosts.map(Into::into).collect(), origin })
    }
}

impl Client {
    /// The peer has proved to be another node: from now on the limits are its client's.
    pub fn forwarded_for(&mut self, client: IpAddr) {
        (self.address, self.peer.is_proxy) = (client, true);
        self.peer.permits.1.lock().take();
    }

    /// Refuses a page from another site. A request with no `Origin` is not from a page.
    pub fn check_origin(&self, app: &App) -> Result<(), Refusal> {
        let Some(origin) = &self.origin else { return Ok(()) };
        let origin = Url::parse(origin).map_err(|_| RefusalCode::BadOrigin)?;
        let same = |url: &Url| url.origin() == origin.origin();
        let mut asked = self.hosts.iter().map(|host| format!("{}://{host}", origin.scheme()));
        if asked.any(|url| Url::parse(&url).is_ok_and(|url| same(&url)))
            || app.config.public_url.as_ref().is_some_and(same)
        {
            return Ok(());
        }
        static ADVICE: Once = Once::new();
        ADVICE.call_once(|| {
            tracing::warn!(
                "refused a page from {:?}, which asked for the host {:?}. If that page is this \
                 server behind a proxy, give its address as --public-url, or have the proxy pass \
                 the Host header on (nginx: proxy_set_header Host $http_host)",
                origin.origin().ascii_serialization(),
                self.hosts.first().map_or("", String::as_str),
            );
        });
        Err(RefusalCode::BadOrigin.into())
    }

    /// The link for friends, when the server knows a better address than the one that was asked.
    pub fn link(&self, app: &App, code: RoomCode) -> Option<String> {
        let asked = self.hosts.first().and_then(|host| Url::parse(&format!("http://{host}")).ok());
        let asked_locally = asked.is_some_and(|url| match url.host() {
            Some(Host::Ipv4(ip)) => ip.is_loopback() || ip.is_unspecified(),
            Some(Host::Ipv6(ip)) => ip.is_loopback() || ip.is_unspecified(),
            host => host == Some(Host::Domain("localhost")),
        });
        if app.config.public_url.is_none() && !asked_locally {
            return None;
        }
        Some(format!("{}/r/{code}", app.addresses().for_friends()?))
    }

    /// What a socket must hold while it is open. Behind a proxy, it is counted only now.
    pub fn into_permits(self, app: &App) -> Result<impl Sized + Send + use<>, Refusal> {
        let forwarded = self.peer.is_proxy && !is_trusted(app, self.address);
        Ok((self.peer, forwarded.then(|| app.limits.connection(self.address)).transpose()?))
    }
}

fn is_trusted(app: &App, address: IpAddr) -> bool {
    app.config.trusted_proxy.iter().any(|network| network.contains(&address))
}

fn list<'a>(
    headers: &'a HeaderMap,
    name: &str,
) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
    let lines = headers.get_all(name).into_iter().map(|line| line.to_str().unwrap_or_default());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}

/// Some proxies add the port.
fn forwarded_address(hop: &str) -> Option<IpAddr> {
    hop.parse().ok().or_else(|| hop.parse().ok().map(|with_port: SocketAddr| with_port.ip()))
}
