//! One node's lease. Only the database's clock says whether it has lapsed.

use async_trait::async_trait;
use photofinish_protocol::RoomCode;

use super::database::Database;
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
                INSERT INTO nodes VALUES ($1, $2, now() + interval '5 s')
                ON CONFLICT (id) DO UPDATE SET lease_until = excluded.lease_until
            )
            SELECT id, lease_until > now() + interval '1 s' FROM live_nodes JOIN nodes USING (id)";
        let rows = self.db.query(renew, &[&self.node.0, &address]).await?;
        let safe = rows.iter().any(|row| NodeId(row.get(0)) == self.node && row.get(1));
        Ok(Renewal { had_lapsed: !safe, live: rows.iter().map(|row| NodeId(row.get(0))).collect() })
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
