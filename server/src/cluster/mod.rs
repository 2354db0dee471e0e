//! One node among several: it keeps its lease, and tunnels sockets to the nodes that own their rooms.

mod tunnel;

use std::{
    collections::HashSet,
    net::IpAddr,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use axum::http::{HeaderMap, HeaderName};
use hmac::{Hmac, KeyInit, Mac};
use photofinish_protocol::RoomCode;
use sha2::Sha256;
use tokio::{sync::watch, time::sleep};

use crate::{
    live::LiveRooms,
    now,
    store::{Lease, NodeId, StoreError},
};

/// A fifth of a lease.
const RENEW_EVERY: Duration = Duration::from_secs(1);
/// A node cannot tell a database that is down from one that it alone has lost. After this long it
/// closes its sockets, in case other nodes have taken their rooms.
const CUT_OFF_TIME: Duration = Duration::from_secs(6);

/// On a tunnelled request: the client's address, a space, and the forwarding node's signature.
const FORWARDED: HeaderName = HeaderName::from_static("photofinish-voucher");

pub(crate) struct Cluster {
    node: NodeId,
    secret: Vec<u8>,
    /// Where the other nodes reach this one.
    address: String,
    /// `None` until this node has its lease.
    live: watch::Sender<Option<HashSet<NodeId>>>,
    is_renewed: AtomicBool,
}

/// Who sent a request for a socket.
pub(crate) enum RequestSource {
    Client,
    /// Another node forwards it for the client at this address.
    Node {
        client: IpAddr,
    },
    /// It is forged, or meant for a node that had this address before.
    Invalid,
}

impl Cluster {
    pub fn new(lease: &dyn Lease, address: String) -> Self {
        let (live, is_renewed) = (watch::Sender::new(None), AtomicBool::new(true));
        Self { node: lease.node(), secret: lease.secret().into(), address, live, is_renewed }
    }

    /// Whether the last renewal got through.
    pub fn is_healthy(&self) -> bool {
        self.is_renewed.load(Ordering::Relaxed)
    }

    /// Waits for the first lease. A room claimed before it would be free for any other node to take.
    pub async fn joined(&self) {
        let _ = self.live.subscribe().wait_for(Option::is_some).await;
    }

    pub async fn keep_lease(&self, lease: &dyn Lease, rooms: &LiveRooms) {
        let mut renewed_at = now();
        loop {
            let renewed = self.renew(lease, rooms).await;
            match (self.is_renewed.swap(renewed.is_ok(), Ordering::Relaxed), &renewed) {
                (true, Err(error)) => tracing::error!(
                    "cannot reach the database: {error}. Games wait, and resume when it is back"
                ),
                (false, Ok(())) => tracing::info!("the database is back, and games resume"),
                _ => {}
            }
            if renewed.is_ok() {
                renewed_at = now();
            } else if now() - renewed_at > CUT_OFF_TIME {
                rooms.abandon_all();
            }
            sleep(if renewed.is_ok() { RENEW_EVERY } else { RENEW_EVERY / 4 }).await;
        }
    }

    async fn renew(&self, lease: &dyn Lease, rooms: &LiveRooms) -> Result<(), StoreError> {
        if self.live.borrow().is_none() {
            lease.replace_node_at(&self.address).await?;
        }
        let renewal = lease.renew(&self.address).await?;
        self.live.send_replace(Some(renewal.live));
        if renewal.had_lapsed || !self.is_healthy() {
            // Their epochs already keep them from committing. This closes their sockets too.
            lease
                .lost_rooms(&rooms.in_memory())
                .await?
                .into_iter()
                .for_each(|code| rooms.abandon(code));
        }
        Ok(())
    }

    /// Ends once a later look at the leases finds this node's gone.
    fn lease_lapse(&self, node: NodeId) -> impl Future<Output = ()> + use<> {
        let mut live = self.live.subscribe();
        async move {
            while live.changed().await.is_ok() {
                if live.borrow_and_update().as_ref().is_some_and(|live| !live.contains(&node)) {
                    return;
                }
            }
        }
    }

    /// The secret never travels, and a signature is good for one client, room and node alone.
    fn signature(&self, to: NodeId, code: RoomCode, client: IpAddr) -> Hmac<Sha256> {
        let mac = Hmac::new_from_slice(&self.secret).expect("HMAC takes a key of any length");
        Mac::chain_update(mac, format!("{} {code} {client}", to.0))
    }

    fn forwarded_header(&self, to: NodeId, code: RoomCode, client: IpAddr) -> String {
        format!(
            "{client} {}",
            hex::encode(self.signature(to, code, client).finalize().into_bytes())
        )
    }

    pub fn source_of(&self, headers: &HeaderMap, code: RoomCode) -> RequestSource {
        let Some(header) = headers.get(FORWARDED) else { return RequestSource::Client };
        let check = || {
            let (client, signature) = header.to_str().ok()?.split_once(' ')?;
            let client = client.parse().ok()?;
            let expected = self.signature(self.node, code, client);
            expected.verify_slice(&hex::decode(signature).ok()?).ok().map(|()| client)
        };
        check().map_or(RequestSource::Invalid, |client| RequestSource::Node { client })
    }
}
