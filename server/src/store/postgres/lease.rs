//! One node's lease. Only the database's clock says whether it has lapsed.

use async_trait::async_trait;
use photofinish_protocol::RoomCode;

use super::{ConnectError, database::Database, schema::VERSION};
use crate::store::{Lease, NodeId, Renewal, StoreError};

pub(super) struct PostgresLease {
    pub node: NodeId,
    pub secret: Vec<u8>,
    /// A connection of its own, so that a busy node does not look dead.
    pub db: Database,
}

#[async_trait]
impl Lease for PostgresLease {
    fn node(&self) -> NodeId {
        self.node
    }

    fn secret(&self) -> &[u8] {
        &self.secret
    }

    async fn replace_node_at(&self, address: &str) -> Result<(), StoreError> {
        let evict =
            "DELETE FROM nodes WHERE address = $1 OR lease_until < now() - interval '1 day'";
        self.db.query(evict, &[&address]).await.map(drop)
    }

    async fn renew(&self, address: &str) -> Result<Renewal, StoreError> {
        // The outer query sees the nodes as they were before the insertion.
        let renew = "
            WITH renewed AS (
                INSERT INTO nodes SELECT $1, $2, now() + interval '5 s' FROM cluster WHERE version = $3
                ON CONFLICT (id) DO UPDATE SET lease_until = excluded.lease_until
            )
            SELECT version, id, lease_until > now() + interval '1 s'
            FROM cluster LEFT JOIN (live_nodes JOIN nodes USING (id)) ON true";
        let rows = self.db.query(renew, &[&self.node.0, &address, &VERSION]).await?;
        // This node was frozen, or cut off, while a newer one changed the format.
        if let Some(found) = rows.first().map(|row| row.get(0)).filter(|&found| found != VERSION) {
            return Err(StoreError::Unavailable(ConnectError::Newer(found).to_string()));
        }
        let nodes =
            || rows.iter().filter_map(|row| Some((NodeId(row.get::<_, Option<_>>(1)?), row)));
        let safe = nodes().any(|(node, row)| node == self.node && row.get(2));
        Ok(Renewal { had_lapsed: !safe, live: nodes().map(|(node, _)| node).collect() })
    }

    async fn lost_rooms(&self, rooms: &[RoomCode]) -> Result<Vec<RoomCode>, StoreError> {
        let codes: Vec<_> = rooms.iter().map(RoomCode::to_string).collect();
        let select = "SELECT code FROM rooms WHERE code = ANY($1) AND owner <> $2";
        let rows = self.db.query(select, &[&codes, &self.node.0]).await?;
        Ok(rows.iter().filter_map(|row| row.get::<_, &str>(0).parse().ok()).collect())
    }

    async fn give_up(&self) -> Result<(), StoreError> {
        self.db.query("DELETE FROM nodes WHERE id = $1", &[&self.node.0]).await.map(drop)
    }
}
