//! Who is asking: their address, the host that they asked for, and the page that they came from.

use std::{
    fmt::Display,
    net::{IpAddr, Ipv4Addr},
    sync::Arc,
};

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, header, request::Parts},
};
use parking_lot::Mutex;
use photofinish_protocol::{Refusal, RefusalCode};
use tokio::sync::OwnedSemaphorePermit;
use url::{Host, Url};

use super::{
    App, ErrorResponse, Listener,
    address_limits::ConnectionPermit,
    forwarded::{FORWARDED_FOR, forwarded_address, last_address, list},
};
use crate::logging::warn_once;

/// Stands for every visitor of a tunnel that does not say who they are.
const UNKNOWN_VISITOR: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);

/// The other end of a connection. It is counted until the last clone is dropped.
#[derive(Clone)]
pub(super) struct Peer {
    address: IpAddr,
    kind: PeerKind,
    permits: Arc<(OwnedSemaphorePermit, Mutex<Option<ConnectionPermit>>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum PeerKind {
    Visitor,
    /// A `--trusted-proxy`, or another node.
    Proxy,
    /// A hosting platform's proxy, which gives the visitor's address in this header.
    Platform(&'static str),
    /// The tunnel of `--share`.
    Share,
}

impl Peer {
    /// `None` if the server, or this address, has all the connections that it may.
    pub fn accept(app: &App, address: IpAddr, listener: &Listener) -> Option<Self> {
        let address = address.to_canonical();
        let kind = match (listener, app.platform.visitor_header) {
            (Listener::Share, _) => PeerKind::Share,
            (Listener::Http, Some(header)) if is_private(address) => PeerKind::Platform(header),
            _ if is_trusted(app, address) => PeerKind::Proxy,
            _ => PeerKind::Visitor,
        };
        let permit = (kind == PeerKind::Visitor).then(|| app.limits.connection(address));
        let permits = (app.limits.server_connection()?, Mutex::new(permit.transpose().ok()?));
        Some(Self { address, kind, permits: Arc::new(permits) })
    }

    /// The address that this request's limits are counted against.
    fn visitor(&self, app: &App, headers: &HeaderMap) -> IpAddr {
        match self.kind {
            PeerKind::Visitor => {
                if is_private(self.address) && headers.contains_key(FORWARDED_FOR) {
                    advise_trusted_proxy(self.address);
                }
                self.address
            }
            PeerKind::Proxy => {
                let mut address = self.address;
                // Each trusted hop vouches for the one before it. A client can write all the rest.
                for hop in list(headers, FORWARDED_FOR).rev() {
                    match forwarded_address(hop).filter(|_| is_trusted(app, address)) {
                        Some(earlier) => address = earlier,
                        None => break,
                    }
                }
                address
            }
            PeerKind::Platform(header) => last_address(headers, header).unwrap_or(self.address),
            PeerKind::Share => {
                let is_believed = app.share.as_ref().is_some_and(|it| it.names_visitors());
                let named = last_address(headers, FORWARDED_FOR).filter(|_| is_believed);
                // `--unlimited-from 127.0.0.1` is meant for this machine, never for a visitor.
                named.filter(|address| !address.is_loopback()).unwrap_or(UNKNOWN_VISITOR)
            }
        }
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
        let forwarded_host = list(headers, "x-forwarded-host").next();
        let forwarded_host = forwarded_host.filter(|_| peer.kind == PeerKind::Proxy);
        let hosts = forwarded_host.into_iter().chain(list(headers, "host").next());
        let origin = headers.get(header::ORIGIN).map(|it| it.to_str().unwrap_or("null").into());
        let address = peer.visitor(app, headers);
        Ok(Self { address, peer, hosts: hosts.map(Into::into).collect(), origin })
    }
}

impl Client {
    /// The peer has proved to be another node: from now on the limits are its client's.
    pub fn forwarded_for(&mut self, client: IpAddr) {
        (self.address, self.peer.kind) = (client, PeerKind::Proxy);
        self.peer.permits.1.lock().take();
    }

    /// Refuses a page from another site. A request with no `Origin` is not from a page.
    pub fn check_origin(&self, app: &App) -> Result<(), Refusal> {
        let Some(origin) = &self.origin else { return Ok(()) };
        let origin = Url::parse(origin).map_err(|_| RefusalCode::BadOrigin)?;
        let same = |url: &Url| url.origin() == origin.origin();
        let mut asked = self.hosts.iter().map(|host| format!("{}://{host}", origin.scheme()));
        if asked.any(|url| Url::parse(&url).is_ok_and(|url| same(&url)))
            || app.public_url().as_ref().is_some_and(same)
        {
            return Ok(());
        }
        warn_once!(
            "refused a page from {:?}, which asked for the host {:?}. If that page is this \
             server behind a proxy, give its address as --public-url, or have the proxy pass \
             the Host header on (nginx: proxy_set_header Host $http_host)",
            origin.origin().ascii_serialization(),
            self.hosts.first().map_or("", String::as_str),
        );
        Err(RefusalCode::BadOrigin.into())
    }

    /// The link for friends, when the server knows a better address than the one that was asked.
    pub fn link(&self, app: &App, path: impl Display) -> Option<String> {
        let asked = self.hosts.first().and_then(|host| Url::parse(&format!("http://{host}")).ok());
        let asked_locally = asked.is_some_and(|url| match url.host() {
            Some(Host::Ipv4(ip)) => ip.is_loopback() || ip.is_unspecified(),
            Some(Host::Ipv6(ip)) => ip.is_loopback() || ip.is_unspecified(),
            host => host == Some(Host::Domain("localhost")),
        });
        if app.public_url().is_none() && (!asked_locally || self.peer.kind == PeerKind::Share) {
            return None;
        }
        Some(format!("{}/{path}", app.addresses().for_friends()?))
    }

    /// What a socket must hold while it is open. Behind a proxy, it is counted only now.
    pub fn into_permits(self, app: &App) -> Result<impl Sized + Send + use<>, Refusal> {
        let forwarded = self.peer.kind != PeerKind::Visitor && !is_trusted(app, self.address);
        Ok((self.peer, forwarded.then(|| app.limits.connection(self.address)).transpose()?))
    }
}

fn is_trusted(app: &App, address: IpAddr) -> bool {
    app.config.trusted_proxies().any(|network| network.contains(&address))
}

fn is_private(address: IpAddr) -> bool {
    match address {
        // Platforms also use 100.64.0.0/10.
        IpAddr::V4(ip) => ip.is_private() || ip.is_loopback() || ip.to_bits() >> 22 == 0x191,
        IpAddr::V6(ip) => ip.is_unique_local() || ip.is_loopback(),
    }
}

fn advise_trusted_proxy(proxy: IpAddr) {
    warn_once!(
        "requests come through a proxy at {proxy}, so all players share one address's limits. \
         If it is yours or your platform's, give its address or range as --trusted-proxy"
    );
}
