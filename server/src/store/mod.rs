//! Where rooms and games are kept.

mod admin;
mod challenges;
mod creator_hash;
mod postgres;
mod retention;
mod rows;
mod sqlite;

use std::collections::HashSet;

use async_trait::async_trait;
use photofinish_games::Outcome;
use photofinish_protocol::{ReplayId, RoomCode, history::HistoryPage};

pub(crate) use self::sqlite::{create_private_dir, has_data};
pub use self::{
    admin::{Admin, StoredRoom, Totals},
    challenges::{ChallengeWriter, Challenges, Entry, NewEntry},
    creator_hash::CreatorHash,
    postgres::{ConnectError, Copied, Postgres, PostgresAdmin, copy_to_postgres},
    retention::{Keep, Retention, Swept},
    sqlite::{DataError, Restored, Sqlite, SqliteAdmin, backup, restore},
};
use crate::room::{Attendance, Commit, GameHeader, Record, SavedRoom, SecretHash};

/// A write that has returned `Ok` survives a power cut.
#[async_trait]
pub trait Store: Send + Sync + 'static {
    /// `creator` is `None` for an address that has no limits.
    async fn create(
        &self,
        code: RoomCode,
        record: Record,
        creator: Option<CreatorHash>,
    ) -> Result<Created, StoreError>;

    /// Takes the room for this node, unless a live one has it. A lone server has every room.
    async fn claim(&self, code: RoomCode) -> Result<Ownership, StoreError>;

    /// Made only if the room still exists, and has not been claimed again since `epoch`. A record is
    /// also refused if the operator has changed the stored one.
    async fn commit(&self, commit: Commit, epoch: Epoch) -> Result<(), StoreError>;

    async fn load(&self, code: RoomCode) -> Result<Option<SavedRoom>, StoreError>;

    async fn record(&self, code: RoomCode) -> Result<Option<Record>, StoreError>;

    /// A room's finished games, from before the one with this number.
    async fn history(&self, code: RoomCode, before: i64) -> Result<HistoryPage, StoreError>;

    /// `None` unless the game is finished.
    async fn finished_game(&self, id: ReplayId) -> Result<Option<GameHeader>, StoreError>;

    async fn outcomes(&self, game: ReplayId) -> Result<Vec<TimedOutcome>, StoreError>;

    /// The newest link that `host-link` has made for this room.
    async fn host_link(&self, code: RoomCode) -> Result<Option<SecretHash>, StoreError>;

    fn challenges(&self) -> &dyn ChallengeWriter;

    /// What the server does besides serving rooms.
    fn upkeep(&self) -> &dyn Upkeep;

    /// False while writes fail.
    fn is_healthy(&self) -> bool;

    /// Only a store that several nodes share has one.
    fn lease(&self) -> Option<&dyn Lease> {
        None
    }

    /// `None` unless several nodes share the store.
    fn page_versions(&self) -> Option<&dyn PageVersions> {
        None
    }
}

/// A file's path and its content.
pub type WebFile = (String, Vec<u8>);

/// The web clients of the builds that have run on a shared store.
#[async_trait]
pub trait PageVersions: Send + Sync {
    async fn add(&self, version: &str, files: Vec<(String, &[u8])>) -> Result<(), StoreError>;

    /// Empty for a build that is not known.
    async fn files(&self, version: &str) -> Result<Vec<WebFile>, StoreError>;
}

/// The server's background work: expiry, and its side of the operator's commands.
#[async_trait]
pub trait Upkeep: Send + Sync {
    async fn totals(&self) -> Result<Totals, StoreError>;

    /// Stores where players reach the server, for `host-link`.
    async fn set_url(&self, url: String) -> Result<(), StoreError>;

    /// Stores who is in each of these rooms, and counts that as a use. `None` for a room that has
    /// left memory.
    async fn set_attendance(
        &self,
        rooms: Vec<(RoomCode, Option<Attendance>)>,
    ) -> Result<(), StoreError>;

    /// This node's rooms that the operator has changed or deleted since the last call.
    async fn take_outdated(&self) -> Result<Vec<RoomCode>, StoreError>;

    /// Deletes what has expired, by the database's clock, and games past the cap.
    async fn sweep(&self, retention: Retention) -> Result<Swept, StoreError>;

    /// Deletes the room that would be missed least. `None` if every room is in use.
    async fn evict_room(&self) -> Result<Option<RoomCode>, StoreError>;
}

/// One node's right to own rooms in a shared store. It lapses unless it is renewed.
#[async_trait]
pub trait Lease: Send + Sync {
    fn node(&self) -> NodeId;

    /// What the nodes sign their requests to each other with.
    fn secret(&self) -> &[u8];

    /// Ends the lease of the node that last had this address, so that its rooms are free at once.
    async fn replace_node_at(&self, address: &str) -> Result<(), StoreError>;

    async fn renew(&self, address: &str) -> Result<Renewal, StoreError>;

    /// Those of `rooms` that another node has taken.
    async fn lost_rooms(&self, rooms: &[RoomCode]) -> Result<Vec<RoomCode>, StoreError>;

    /// Frees all of this node's rooms at once.
    async fn give_up(&self) -> Result<(), StoreError>;
}

pub struct Renewal {
    /// Other nodes may have taken this one's rooms since the renewal before.
    pub had_lapsed: bool,
    pub live: HashSet<NodeId>,
}

#[derive(Debug)]
pub enum Ownership {
    Mine(Epoch),
    Elsewhere(Owner, Box<Record>),
    Missing,
}

/// A fencing token: each claim of a room has a new one, and a commit with an old one is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Epoch(pub i64);

/// Names one run of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub i64);

#[derive(Clone, Debug, PartialEq)]
pub struct Owner {
    pub node: NodeId,
    /// Its `--advertise`.
    pub address: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Created {
    Yes,
    CodeTaken,
    TooManyRooms,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// Trying again is safe, and worth it.
    #[error("{0}")]
    Unavailable(String),
    /// The room is deleted, changed or another node's, or its write may still land. It must be claimed and loaded again.
    #[error("{0}")]
    Lost(String),
    #[error("damaged data: {0}")]
    Damaged(String),
}

pub type TimedOutcome = photofinish_protocol::http::TimedOutcome<Outcome>;
