//! Where rooms and games are kept.

mod postgres;
mod rows;
mod sqlite;

use std::time::{Duration, SystemTime};

use async_trait::async_trait;
use photofinish_games::Outcome;
use photofinish_protocol::{ReplayId, RoomCode};
use serde::Serialize;

pub use self::{
    postgres::{ConnectError, Copied, Lease, Postgres, copy_to_postgres},
    sqlite::{OpenError, Sqlite, backup},
};
use crate::room::{Billing, Commit, Record, Saved};

/// A write that has returned `Ok` survives a power cut.
#[async_trait]
pub trait Store: Send + Sync + 'static {
    async fn create(&self, code: RoomCode, record: Record) -> Result<Created, StoreError>;

    /// Takes the room for this node, unless a live one has it. A lone server has every room.
    async fn claim(&self, _code: RoomCode) -> Result<Claim, StoreError> {
        Ok(Claim::Mine(Epoch(0)))
    }

    /// Made only if the room has not been claimed again since `epoch`.
    async fn commit(&self, commit: Commit, epoch: Epoch) -> Result<(), StoreError>;

    async fn load(&self, code: RoomCode) -> Result<Option<Saved>, StoreError>;

    /// `None` unless the game is finished.
    async fn replay(&self, id: ReplayId) -> Result<Option<Finished>, StoreError>;

    /// Counts the rooms of `in_use` as used now, then deletes what has expired.
    async fn sweep(&self, in_use: Vec<RoomCode>, keep: Retention) -> Result<(), StoreError>;

    /// False while writes fail.
    fn is_healthy(&self) -> bool;

    /// Only a store that several nodes share has one.
    fn lease(&self) -> Option<&Lease> {
        None
    }
}

#[derive(Debug)]
pub enum Claim {
    Mine(Epoch),
    Elsewhere(Owner, Box<Record>),
    Missing,
}

/// Names one claim of a room.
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

#[derive(Clone, Copy, Debug)]
pub struct Retention {
    pub now: SystemTime,
    /// From a room's last use.
    pub rooms: Duration,
    /// From a game's end.
    pub games: Duration,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// Trying again is safe, and worth it.
    #[error("{0}")]
    Unavailable(String),
    /// The room is another's, or its write may still land. It must be claimed and loaded again.
    #[error("{0}")]
    Lost(String),
    #[error("damaged data: {0}")]
    Damaged(String),
}

#[derive(Debug)]
pub struct Finished {
    pub billing: Billing,
    pub outcomes: Vec<TimedOutcome>,
}

#[derive(Debug, Serialize)]
pub struct TimedOutcome {
    /// On the game clock.
    pub at: u64,
    pub outcome: Outcome,
}
