//! A challenge as it is stored: a list of games, of which the first is the run to beat.
//!
//! A try's name and time stay in its game's header, so whatever erases a game or a name there takes
//! it off the board too.

use async_trait::async_trait;
use photofinish_protocol::{
    Name, ReplayId, RoomCode,
    challenge::{ChallengeId, Run},
};

use super::StoreError;
use crate::room::{GameHeader, SecretHash};

#[async_trait]
pub trait Challenges: Send + Sync {
    /// In the order of their numbers. Empty if there is no such challenge.
    async fn entries(&self, id: ChallengeId) -> Result<Vec<Entry>, StoreError>;

    /// Removing entry 0 removes them all.
    async fn remove_entry(&self, id: ChallengeId, number: u32) -> Result<(), StoreError>;
}

/// What only a running server does with challenges.
#[async_trait]
pub trait ChallengeWriter: Challenges {
    /// The challenge of the entry's game: the entry's, unless it has one already.
    async fn create_challenge(
        &self,
        entry: NewEntry,
        name: Option<Name>,
        run: Run,
    ) -> Result<Option<ChallengeId>, StoreError>;

    /// False if the board is full, or has this device already.
    async fn add_try(&self, entry: NewEntry, room: RoomCode) -> Result<bool, StoreError>;
}

/// A game to put on a challenge's board.
#[derive(Debug)]
pub struct NewEntry {
    pub challenge: ChallengeId,
    pub game: ReplayId,
    pub device: SecretHash,
}

#[derive(Debug)]
pub struct Entry {
    /// 0 for the maker's run.
    pub number: u32,
    pub device: SecretHash,
    pub game: ReplayId,
    /// Where a try is played.
    pub room: Option<RoomCode>,
    /// `None` if the game has not begun, or was left before its end.
    pub header: Option<GameHeader>,
    pub run: Option<Run>,
    given_name: Option<Name>,
}

impl Entry {
    pub fn name(&self) -> Option<&Name> {
        let mut players = self.header.iter().flat_map(|header| &header.players);
        self.given_name.as_ref().or(players.find(|it| it.bot.is_none()).map(|it| &it.name))
    }

    pub fn has_name(&self, name: &Name) -> bool {
        self.name().is_some_and(|own| own.reads_as(name))
    }
}

// Both databases run the same statements.

pub(super) const ENTRIES: &str = "
    SELECT line, device, game, played_in, name, run, billing
    FROM challenge_games LEFT JOIN games ON id = game WHERE challenge = $1 ORDER BY line";

pub(super) const CREATE: &str = "
    INSERT INTO challenge_games (challenge, line, game, device, name, run, added_at)
    VALUES ($1, 0, $2, $3, $4, $5, {now})
    ON CONFLICT (game) DO UPDATE SET name = $4 WHERE challenge_games.device = $3 AND $4 IS NOT NULL";

pub(super) const CHALLENGE_OF: &str =
    "SELECT challenge FROM challenge_games WHERE game = $1 AND line = 0";

/// `$5` is the most lines that a board may have.
pub(super) const ADD_TRY: &str = "
    INSERT INTO challenge_games (challenge, line, game, device, played_in, added_at)
    SELECT $1, max(line) + 1, $2, $3, $4, {now} FROM challenge_games WHERE challenge = $1
    GROUP BY challenge HAVING count(*) < $5 ON CONFLICT DO NOTHING RETURNING line";

pub(super) const REMOVE: &str =
    "DELETE FROM challenge_games WHERE challenge = $1 AND $2 IN (0, line)";

/// Deletes challenges whose run is gone, and tries that have had no game for `$1` seconds.
pub(super) const SWEEP: &str = "
    DELETE FROM challenge_games
    WHERE challenge NOT IN (SELECT challenge FROM challenge_games JOIN games ON id = game WHERE line = 0)
       OR ({now} - added_at > $1 AND NOT EXISTS (SELECT 1 FROM games WHERE id = game))";

/// The columns of [`ENTRIES`].
pub(super) type EntryRow =
    (i64, String, String, Option<String>, Option<String>, Option<String>, Option<String>);

pub(super) fn entries(rows: Vec<EntryRow>) -> Vec<Entry> {
    let read = |(number, device, game, room, name, run, header): EntryRow| {
        let header: Option<GameHeader> = header.and_then(|json| serde_json::from_str(&json).ok());
        let run = run.and_then(|json| serde_json::from_str(&json).ok());
        Some(Entry {
            number: number as u32,
            device: SecretHash(device),
            game: game.parse().ok()?,
            room: room.and_then(|code| code.parse().ok()),
            run: run.or(header.as_ref().and_then(|header| header.run)),
            header,
            given_name: name.and_then(|name| Name::new(&name).ok()),
        })
    };
    let entries: Vec<_> = rows.into_iter().filter_map(read).collect();
    let has_run = entries.first().is_some_and(|first| first.number == 0 && first.header.is_some());
    if has_run { entries } else { Vec::new() }
}
