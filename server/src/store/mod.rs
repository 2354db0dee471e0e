//! Where rooms and games are kept.

mod sqlite;

use std::time::{Duration, SystemTime};

use async_trait::async_trait;
use photofinish_games::Outcome;
use photofinish_protocol::{ReplayId, RoomCode};
use serde::Serialize;

pub use self::sqlite::{OpenError, Sqlite, backup};
use crate::room::{Billing, Commit, Record, Saved};

/// A write that has returned `Ok` survives a power cut.
#[async_trait]
pub trait Store: Send + Sync + 'static {
    async fn create(&self, code: RoomCode, record: Record) -> Result<Created, StoreError>;

    /// After an error the commit may or may not be stored, and the room repeats it.
    async fn commit(&self, commit: Commit) -> Result<(), StoreError>;

    async fn load(&self, code: RoomCode) -> Result<Option<Saved>, StoreError>;

    /// `None` unless the game is finished.
    async fn replay(&self, id: ReplayId) -> Result<Option<Finished>, StoreError>;

    /// Counts the rooms of `in_use` as used now, then deletes what has expired.
    async fn sweep(&self, in_use: Vec<RoomCode>, keep: Retention) -> Result<(), StoreError>;

    /// False from a failed write until the next good one.
    fn is_healthy(&self) -> bool;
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
    /// Worth trying again.
    #[error("{0}")]
    Unavailable(String),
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
