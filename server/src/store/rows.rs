//! Reads what either database gives back.

use std::time::Duration;

use photofinish_protocol::history::HistoryPage;

use super::{StoreError, StoredRoom, TimedOutcome, Totals};
use crate::{
    limits::HISTORY_PAGE,
    room::{GameHeader, MemberNumber, Record, SavedRoom, Schema1Record},
};

/// An outcome's position, its time and its JSON.
pub(super) type OutcomeRow = (i64, i64, String);

pub(super) fn outcomes(rows: Vec<OutcomeRow>) -> Result<Vec<TimedOutcome>, StoreError> {
    let read = |((position, at_ms, json), expected): (OutcomeRow, i64)| {
        if position != expected {
            return Err(StoreError::Damaged(format!("outcome {expected} is missing")));
        }
        Ok(TimedOutcome { at: on_the_clock(at_ms)?, outcome: serde_json::from_str(&json)? })
    };
    rows.into_iter().zip(0..).map(read).collect()
}

pub(super) fn saved(
    record: Record,
    clock_ms: i64,
    outcomes: Vec<TimedOutcome>,
) -> Result<SavedRoom, StoreError> {
    let clock_ms = outcomes.iter().map(|timed| timed.at).fold(on_the_clock(clock_ms)?, u64::max);
    Ok(SavedRoom {
        record,
        clock_ms,
        outcomes: outcomes.into_iter().map(|it| it.outcome).collect(),
    })
}

/// How many rows to fetch for a page of history: one more says that another page follows.
pub(super) const HISTORY_ROWS: i64 = HISTORY_PAGE as i64 + 1;

/// Each row is a game's number, its header, and the time of its end. A damaged one is left out.
pub(super) fn history(mut rows: Vec<(i64, String, i64)>) -> HistoryPage {
    let has_more = rows.len() > HISTORY_PAGE;
    rows.truncate(HISTORY_PAGE);
    let next = rows.last().filter(|_| has_more).map(|&(number, ..)| number);
    let read = |(_, header, ended_at): (i64, String, i64)| {
        Some(serde_json::from_str::<GameHeader>(&header).ok()?.into_history(ended_at))
    };
    HistoryPage { games: rows.into_iter().filter_map(read).collect(), next }
}

/// A game's header without these members' names. `None` if it has none of them, or is damaged.
pub(super) fn header_without(header: &str, members: &[MemberNumber]) -> Option<String> {
    let mut header: GameHeader = serde_json::from_str(header).ok()?;
    let found = members.iter().filter(|&&member| header.forget(member)).count();
    serde_json::to_string(&header).ok().filter(|_| found > 0)
}

/// A record of schema 1 in today's form, and its game's header. `None` if it is damaged.
pub(super) fn upgraded(record: &str, rows: Vec<OutcomeRow>) -> Option<(String, Option<String>)> {
    let timed = outcomes(rows).unwrap_or_default();
    let outcomes: Vec<_> = timed.into_iter().map(|timed| timed.outcome).collect();
    let record = serde_json::from_str::<Schema1Record>(record).ok()?.upgrade(&outcomes);
    let header = record.game.as_ref().map(serde_json::to_string).transpose().ok()?;
    Some((serde_json::to_string(&record).ok()?, header))
}

/// A room's code, record and attendance, the seconds since its last use, and its finished games.
pub(super) type RoomRow = (String, String, Option<String>, i64, i64);

pub(super) fn stored_room((code, record, attendance, unused_for, games): RoomRow) -> StoredRoom {
    StoredRoom {
        code,
        record: serde_json::from_str(&record).ok(),
        attendance: attendance.and_then(|json| serde_json::from_str(&json).ok()),
        unused_for: Duration::from_secs(unused_for.try_into().unwrap_or(0)),
        games: games.cast_unsigned(),
    }
}

pub(super) fn totals((rooms, games, bytes): (i64, i64, i64)) -> Totals {
    let [rooms, games, bytes] = [rooms, games, bytes].map(i64::cast_unsigned);
    Totals { rooms, games, bytes }
}

fn on_the_clock(ms: i64) -> Result<u64, StoreError> {
    ms.try_into().map_err(|_| StoreError::Damaged("a time before the clock started".into()))
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        // Its own message may quote the data, and so a player's text.
        Self::Damaged(format!("unreadable JSON at column {}", error.column()))
    }
}
