//! What a room stores. These types are the stored format: `docs/storage.md` says how they may change.

use std::collections::BTreeMap;

use photofinish_games::Outcome;
use photofinish_protocol::{GameKind, Player, PlayerId, ReplayId, RoomCode, Setup};
use serde::{Deserialize, Serialize};

use super::seats::{Seats, SecretHash};

/// All that is settled in a room, but for its game's outcomes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub(super) setup: Setup,
    /// The other games' settings, as they last stood.
    pub(super) shelved: Vec<Setup>,
    pub(super) seats: Seats,
    pub(super) locked: bool,
    /// The watchers and guests who were in the room when it was locked. They may come back.
    #[serde(default)]
    pub(super) admitted: Vec<SecretHash>,
    pub(super) host: Option<PlayerId>,
    /// The last host link that was opened. Only the newest link is valid, so one is enough.
    #[serde(default)]
    pub(super) used_host_link: Option<SecretHash>,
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
    /// Whether it ended with a winner, and at least two people had played.
    #[serde(default)]
    pub won_together: bool,
    #[serde(default)]
    pub stand_ins: StandIns,
}

/// How much of a game the stand-ins played, measured in outcomes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StandIns {
    /// For each seat that had one.
    pub played: BTreeMap<PlayerId, u32>,
    /// The game's length when `played` was last brought up to date.
    pub counted_to: u32,
}

impl Billing {
    /// Once the game is finished: those for whom a stand-in played part of it.
    pub fn stood_in(&self) -> Vec<PlayerId> {
        self.stand_ins.played.keys().copied().filter(|_| self.finished).collect()
    }
}

impl Record {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            shelved: Vec::new(),
            locked: false,
            seats: Seats::default(),
            admitted: Vec::new(),
            host: None,
            used_host_link: None,
            paused_by_host: false,
            game: None,
        }
    }

    /// The game that `start` would start.
    pub fn kind(&self) -> GameKind {
        self.setup.kind()
    }

    pub(super) fn unlock(&mut self) {
        (self.locked, self.admitted) = (false, Vec::new());
    }

    /// The seats, with those of `connected` marked so.
    pub fn players(&self, connected: &[PlayerId]) -> Vec<Player> {
        self.seats.iter().map(|seat| seat.player(connected.contains(&seat.id))).collect()
    }

    pub fn host(&self) -> Option<PlayerId> {
        self.host
    }

    pub fn is_locked(&self) -> bool {
        self.locked
    }

    pub fn is_paused_by_host(&self) -> bool {
        self.paused_by_host
    }

    /// Whether anybody has ever sat here.
    pub fn is_used(&self) -> bool {
        self.seats.is_used()
    }
}

/// Who is connected to a room. It is stored only for `status`, and no room is loaded from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attendance {
    pub players: Vec<PlayerId>,
    /// Watchers, and guests who wait for a seat.
    pub others: usize,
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
