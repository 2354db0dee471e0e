//! What a room gives to its store, and what it gets back.

use std::ops::Deref;

use photofinish_games::Outcome;
use photofinish_protocol::{PlayerId, ReplayId, RoomCode};
use serde::{Deserialize, Serialize};

use super::Record;

/// What one input changed, to be stored whole or not at all. Storing it twice does no harm.
#[derive(Clone, Debug)]
pub struct Commit {
    pub code: RoomCode,
    /// The game clock.
    pub clock_ms: u64,
    /// `None` if it has not changed.
    pub record: Option<Record>,
    pub batch: Option<OutcomeBatch>,
}

/// The next outcomes of a game.
#[derive(Clone, Debug)]
pub struct OutcomeBatch {
    pub game: ReplayId,
    /// The position of the first: how many came before.
    pub first: u32,
    pub outcomes: Vec<Outcome>,
}

/// A room as its store has it: the sum of its commits.
#[derive(Clone, Debug)]
pub struct Saved {
    pub record: Record,
    pub clock_ms: u64,
    /// Those of `record.game`.
    pub outcomes: Vec<Outcome>,
}

impl Saved {
    pub fn new(record: Record) -> Self {
        Self { record, clock_ms: 0, outcomes: Vec::new() }
    }

    /// Applies a commit in memory. Every store must give the same result.
    pub fn apply(&mut self, commit: &Commit) {
        self.clock_ms = commit.clock_ms;
        if let Some(record) = &commit.record {
            self.record = record.clone();
        }
        if self.record.game.is_none() {
            self.outcomes.clear();
        } else if let Some(batch) = &commit.batch {
            self.outcomes.truncate(batch.first as usize);
            self.outcomes.extend_from_slice(&batch.outcomes);
        }
    }
}

/// Who is connected to a room. It is stored only for `status`, and no room is loaded from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attendance {
    pub players: Vec<PlayerId>,
    /// Watchers, and guests who wait for a seat.
    pub others: usize,
}

/// A record that can be changed only through [`Self::edit`], so that no change goes unstored.
#[derive(Debug)]
pub(super) struct TrackedRecord {
    record: Record,
    is_changed: bool,
}

impl TrackedRecord {
    pub fn new(record: Record) -> Self {
        Self { record, is_changed: false }
    }

    pub fn edit(&mut self) -> &mut Record {
        self.is_changed = true;
        &mut self.record
    }

    /// True if it was edited since the last call.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.is_changed)
    }
}

impl Deref for TrackedRecord {
    type Target = Record;

    fn deref(&self) -> &Record {
        &self.record
    }
}
