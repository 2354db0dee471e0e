//! The store of several nodes. `docs/cluster.md` explains its leases and epochs.

mod admin;
mod challenges;
mod commits;
mod copy;
mod database;
mod erasing;
mod lease;
mod page_versions;
mod schema;
mod tls;
mod upkeep;
mod url;
mod values;

use async_trait::async_trait;
use photofinish_protocol::{ReplayId, RoomCode, history::HistoryPage};

pub use self::{
    admin::PostgresAdmin,
    copy::{Copied, copy_to_postgres},
    database::ConnectError,
};
use self::{commits::Committer, database::Database, lease::PostgresLease, url::Target};
use super::{
    ChallengeWriter, Created, CreatorHash, Epoch, Lease, NodeId, Owner, Ownership, PageVersions,
    Store, StoreError, TimedOutcome, Upkeep, rows,
};
use crate::{
    limits::ROOMS_STORED,
    room::{Commit, Erasure, GameHeader, Record, SavedRoom, SecretHash},
};

/// Besides the one that commits and the one that holds the lease.
const CONNECTIONS: usize = 4;
const OUTCOMES: &str = "SELECT position, at_ms, outcome FROM outcomes WHERE game = $1 ORDER BY 1";

pub struct Postgres {
    db: Database,
    committer: Committer,
    lease: PostgresLease,
}

impl Postgres {
    /// Creates the schema `photofinish`, or brings it up to date.
    pub async fn connect(url: &str) -> Result<Self, ConnectError> {
        let target = Target::parse(url)?;
        let db = Database::new(&target, CONNECTIONS)?;
        let secret = schema::set_up(&db).await?;
        let lease =
            PostgresLease { node: NodeId(rand::random()), secret, db: Database::new(&target, 1)? };
        Ok(Self { db, committer: Committer::spawn(Database::new(&target, 1)?), lease })
    }
}

fn outcome_rows(found: &[tokio_postgres::Row]) -> Vec<rows::OutcomeRow> {
    found.iter().map(|row| (row.get(0), row.get(1), row.get(2))).collect()
}

#[async_trait]
impl Store for Postgres {
    async fn create(
        &self,
        code: RoomCode,
        record: Record,
        creator: Option<CreatorHash>,
    ) -> Result<Created, StoreError> {
        let insert = "
            WITH stored AS (SELECT count(*) < $3 AS has_room FROM rooms), created AS (
                INSERT INTO rooms (code, record, clock_ms, seated, used_at, maker)
                SELECT $1, $2, 0, false, now(), $4 FROM stored WHERE has_room
                ON CONFLICT DO NOTHING RETURNING code
            )
            SELECT has_room, EXISTS (SELECT FROM created) FROM stored";
        let (code, record) = (code.to_string(), serde_json::to_string(&record)?);
        let (most, creator) = (i64::from(ROOMS_STORED), creator.map(|creator| creator.0));
        let rows = self.db.query(insert, &[&code, &record, &most, &creator]).await?;
        Ok(match rows.first().map(|row| (row.get(0), row.get(1))) {
            Some((_, true)) => Created::Yes,
            Some((true, false)) => Created::CodeTaken,
            _ => Created::TooManyRooms,
        })
    }

    async fn claim(&self, code: RoomCode) -> Result<Ownership, StoreError> {
        let take = "
            UPDATE rooms SET owner = $2, epoch = nextval('epochs'), used_at = now()
            WHERE code = $1 AND (SELECT version FROM cluster) = $3
              AND (owner = $2 OR NOT EXISTS (SELECT FROM live_nodes WHERE id = rooms.owner))
            RETURNING epoch";
        let find = "
            SELECT id, address, record FROM rooms LEFT JOIN live_nodes ON id = owner WHERE code = $1";
        let code = code.to_string();
        // Twice, for an owner that goes between the two statements.
        for _ in 0..2 {
            if let [row] =
                &self.db.query(take, &[&code, &self.lease.node.0, &schema::VERSION]).await?[..]
            {
                return Ok(Ownership::Mine(Epoch(row.get(0))));
            }
            let [row] = &self.db.query(find, &[&code]).await?[..] else {
                return Ok(Ownership::Missing);
            };
            if let Some(node) = row.get::<_, Option<_>>(0).map(NodeId) {
                let owner = Owner { node, address: row.get(1) };
                return Ok(Ownership::Elsewhere(
                    owner,
                    Box::new(serde_json::from_str(row.get(2))?),
                ));
            }
        }
        Err(StoreError::Unavailable("its owner keeps changing".into()))
    }

    async fn commit(&self, commit: Commit, epoch: Epoch) -> Result<(), StoreError> {
        if let Some(erasure) = commit.erasure {
            erasing::erase(&self.db, commit.code, epoch, erasure).await?;
        }
        match commit.erasure {
            Some(Erasure::Room) => Ok(()),
            _ => self.committer.commit(&commit, epoch).await,
        }
    }

    async fn record(&self, code: RoomCode) -> Result<Option<Record>, StoreError> {
        let select = "SELECT record FROM rooms WHERE code = $1";
        Ok(self
            .db
            .query(select, &[&code.to_string()])
            .await?
            .first()
            .map(|row| serde_json::from_str(row.get(0)))
            .transpose()?)
    }

    async fn history(&self, code: RoomCode, before: i64) -> Result<HistoryPage, StoreError> {
        let select = "
            SELECT number, billing, extract(epoch FROM finished_at)::bigint FROM games
            WHERE room = $1 AND number < $2 AND finished_at IS NOT NULL AND played > 0
            ORDER BY number DESC LIMIT $3";
        let found =
            self.db.query(select, &[&code.to_string(), &before, &rows::HISTORY_ROWS]).await?;
        Ok(rows::history(found.iter().map(|row| (row.get(0), row.get(1), row.get(2))).collect()))
    }

    async fn load(&self, code: RoomCode) -> Result<Option<SavedRoom>, StoreError> {
        let select = "SELECT record, clock_ms FROM rooms WHERE code = $1";
        let [row] = &self.db.query(select, &[&code.to_string()]).await?[..] else {
            return Ok(None);
        };
        let record: Record = serde_json::from_str(row.get(0))?;
        let outcomes = match &record.game {
            Some(header) => self.outcomes(header.id).await?,
            None => Vec::new(),
        };
        rows::saved(record, row.get(1), outcomes).map(Some)
    }

    async fn finished_game(&self, id: ReplayId) -> Result<Option<GameHeader>, StoreError> {
        let select = "SELECT billing FROM games WHERE id = $1 AND finished_at IS NOT NULL";
        let [row] = &self.db.query(select, &[&id.to_string()]).await?[..] else { return Ok(None) };
        Ok(Some(serde_json::from_str(row.get(0))?))
    }

    async fn outcomes(&self, game: ReplayId) -> Result<Vec<TimedOutcome>, StoreError> {
        rows::outcomes(outcome_rows(&self.db.query(OUTCOMES, &[&game.to_string()]).await?))
    }

    async fn host_link(&self, code: RoomCode) -> Result<Option<SecretHash>, StoreError> {
        let select = "SELECT host_link FROM rooms WHERE code = $1 AND host_link IS NOT NULL";
        let rows = self.db.query(select, &[&code.to_string()]).await?;
        Ok(rows.first().map(|row| SecretHash(row.get(0))))
    }

    fn challenges(&self) -> &dyn ChallengeWriter {
        self
    }

    fn upkeep(&self) -> &dyn Upkeep {
        self
    }

    fn is_healthy(&self) -> bool {
        self.committer.is_healthy()
    }

    fn page_versions(&self) -> Option<&dyn PageVersions> {
        Some(self)
    }

    fn lease(&self) -> Option<&dyn Lease> {
        Some(&self.lease)
    }
}
