//! What a room gives to its store, and what it gets back.

use std::ops::Deref;

use photofinish_games::Outcome;
use photofinish_protocol::{PlayerId, ReplayId, RoomCode};
use serde::{Deserialize, Serialize};

use super::{Record, member::MemberNumber};

/// What some inputs changed, to be stored whole or not at all. Storing it twice does no harm.
#[derive(Clone, Debug)]
pub struct Commit {
    pub code: RoomCode,
    /// The game clock.
    pub clock_ms: u64,
    /// `None` if it has not changed.
    pub record: Option<Record>,
    pub batch: Option<OutcomeBatch>,
    /// The number of the game's outcomes, with those of `batch`.
    pub game_length: u32,
    pub erasure: Option<Erasure>,
    /// The game that the record named until now, if it never finished or nothing happened in it.
    pub dropped_game: Option<ReplayId>,
}

/// What a commit takes out of the room's past.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Erasure {
    /// This person's name, from each of its games.
    Name(MemberNumber),
    /// The room itself, with its games.
    Room,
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
pub struct SavedRoom {
    pub record: Record,
    pub clock_ms: u64,
    /// Those of `record.game`.
    pub outcomes: Vec<Outcome>,
}

/// Who is connected to a room. It is stored only for `status`, and no room is loaded from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attendance {
    pub players: Vec<PlayerId>,
    /// Those who are not among its people.
    pub others: usize,
}

/// A record that can be changed only through [`Self::edit`], so that no change goes unstored.
#[derive(Debug)]
pub(super) struct TrackedRecord {
    record: Record,
    /// The record as it is stored, once it has been edited since.
    stored: Option<Box<Record>>,
}

impl TrackedRecord {
    pub fn new(record: Record) -> Self {
        Self { record, stored: None }
    }

    pub fn edit(&mut self) -> &mut Record {
        self.stored.get_or_insert_with(|| Box::new(self.record.clone()));
        &mut self.record
    }

    /// The record as it is stored, if the edits have changed it.
    pub fn outdated(&self) -> Option<&Record> {
        self.stored.as_deref().filter(|stored| **stored != self.record)
    }

    pub fn mark_stored(&mut self) {
        self.stored = None;
    }
}

impl Deref for TrackedRecord {
    type Target = Record;

    fn deref(&self) -> &Record {
        &self.record
    }
}
