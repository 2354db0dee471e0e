//! What a room stores. These types are the stored format: `docs/storage.md` says how they may change.

use photofinish_games::Outcome;
use photofinish_protocol::{GameKind, Player, PlayerId, ReplayId, RoomCode, Setup};
use serde::{Deserialize, Serialize};

use super::seats::Seats;

/// All that is settled in a room, but for its game's outcomes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub(super) setup: Setup,
    /// The other games' settings, as they last stood.
    pub(super) shelved: Vec<Setup>,
    pub(super) seats: Seats,
    pub(super) locked: bool,
    pub(super) host: Option<PlayerId>,
    pub(super) paused_by_host: bool,
    /// The game that is running, or has just finished.
    pub game: Option<Billing>,
}

/// Who plays what, in one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Billing {
    pub id: ReplayId,
    pub setup: Setup,
    /// Everybody who began it.
    pub players: Vec<Player>,
    pub finished: bool,
    pub cut_short: bool,
}

impl Record {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            shelved: Vec::new(),
            locked: false,
            seats: Seats::default(),
            host: None,
            paused_by_host: false,
            game: None,
        }
    }

    /// The game that `start` would start.
    pub fn kind(&self) -> GameKind {
        self.setup.kind()
    }

    /// Whether anybody has ever sat here.
    pub fn is_used(&self) -> bool {
        self.seats.is_used()
    }
}

/// One step of a room, to be stored whole or not at all. Storing it twice does no harm.
#[derive(Clone, Debug)]
pub struct Commit {
    pub code: RoomCode,
    /// The game clock.
    pub clock_ms: u64,
    /// `None` if it has not changed.
    pub record: Option<Record>,
    pub chapter: Option<Chapter>,
}

/// The next outcomes of a game.
#[derive(Clone, Debug)]
pub struct Chapter {
    pub game: ReplayId,
    /// How many came before.
    pub first: u32,
    pub outcomes: Vec<Outcome>,
}

/// The sum of a room's commits.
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

    /// What any store must make of a commit.
    pub fn apply(&mut self, commit: &Commit) {
        self.clock_ms = commit.clock_ms;
        if let Some(record) = &commit.record {
            self.record = record.clone();
        }
        if self.record.game.is_none() {
            self.outcomes.clear();
        } else if let Some(chapter) = &commit.chapter {
            self.outcomes.truncate(chapter.first as usize);
            self.outcomes.extend_from_slice(&chapter.outcomes);
        }
    }
}
