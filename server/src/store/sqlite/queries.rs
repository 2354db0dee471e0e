//! The SQL. Each function runs inside its caller's transaction.

use std::time::{Duration, SystemTime};

use photofinish_protocol::{ReplayId, RoomCode};
use rusqlite::{Connection, OptionalExtension, params};

use super::unix_seconds;
use crate::{
    limits::{GAMES_STORED, ROOMS_STORED, UNUSED_ROOM_TIME},
    room::{Commit, Record, Saved},
    store::{Created, Finished, Retention, StoreError, TimedOutcome, rows},
};

/// Rooms, and games, that one transaction touches or deletes.
pub(super) const SWEEP_STEP: u32 = 50;

pub(super) fn create(
    db: &Connection,
    code: RoomCode,
    record: &Record,
) -> Result<Created, StoreError> {
    let (rooms, taken): (u32, bool) = db
        .prepare_cached(
            "SELECT (SELECT count(*) FROM rooms), EXISTS (SELECT 1 FROM rooms WHERE code = ?1)",
        )?
        .query_row([code.to_string()], |row| row.try_into())?;
    if taken {
        Ok(Created::CodeTaken)
    } else if rooms >= ROOMS_STORED {
        Ok(Created::TooManyRooms)
    } else {
        put_record(db, code, record, 0).map(|()| Created::Yes)
    }
}

pub(super) fn commit(db: &Connection, commit: &Commit) -> Result<(), StoreError> {
    let clock_ms = commit.clock_ms.cast_signed();
    if let Some(record) = &commit.record {
        put_record(db, commit.code, record, clock_ms)?;
    }
    if let Some(chapter) = &commit.chapter {
        let mut insert = db.prepare_cached(
            "INSERT OR REPLACE INTO outcomes (game, position, at_ms, outcome)
             SELECT number, ?2, ?3, ?4 FROM games WHERE id = ?1",
        )?;
        for (position, outcome) in (chapter.first..).zip(&chapter.outcomes) {
            let outcome = serde_json::to_string(outcome)?;
            insert.execute(params![chapter.game.0, position, clock_ms, outcome])?;
        }
    }
    Ok(())
}

fn put_record(
    db: &Connection,
    code: RoomCode,
    record: &Record,
    clock_ms: i64,
) -> Result<(), StoreError> {
    let now = unix_seconds(SystemTime::now());
    let (json, game) = (serde_json::to_string(record)?, record.game.as_ref().map(|it| &it.id.0));
    db.prepare_cached(
        "INSERT INTO rooms (code, record, game, clock_ms, seated, used_at)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6)
         ON CONFLICT (code) DO UPDATE
         SET record = ?2, game = ?3, clock_ms = ?4, seated = ?5, used_at = ?6",
    )?
    .execute(params![code.to_string(), json, game, clock_ms, record.is_used(), now])?;
    if let Some(billing) = &record.game {
        let finished_at = billing.finished.then_some(now);
        db.prepare_cached(
            "INSERT INTO games (id, billing, finished_at) VALUES (?1, ?2, ?3)
             ON CONFLICT (id) DO UPDATE SET billing = ?2, finished_at = ?3 WHERE finished_at IS NULL",
        )?
        .execute(params![billing.id.0, serde_json::to_string(billing)?, finished_at])?;
    }
    Ok(())
}

pub(super) fn load(db: &Connection, code: RoomCode) -> Result<Option<Saved>, StoreError> {
    let row: Option<(String, i64)> = db
        .prepare_cached("SELECT record, clock_ms FROM rooms WHERE code = ?1")?
        .query_row([code.to_string()], |row| row.try_into())
        .optional()?;
    let Some((record, clock_ms)) = row else { return Ok(None) };
    let record: Record = serde_json::from_str(&record)?;
    let outcomes = record.game.as_ref().map(|billing| outcomes(db, &billing.id)).transpose()?;
    rows::saved(record, clock_ms, outcomes.unwrap_or_default()).map(Some)
}

pub(super) fn replay(db: &Connection, id: &ReplayId) -> Result<Option<Finished>, StoreError> {
    let billing: Option<String> = db
        .prepare_cached("SELECT billing FROM games WHERE id = ?1 AND finished_at IS NOT NULL")?
        .query_row([&id.0], |row| row.get(0))
        .optional()?;
    let Some(billing) = billing else { return Ok(None) };
    Ok(Some(Finished { billing: serde_json::from_str(&billing)?, outcomes: outcomes(db, id)? }))
}

fn outcomes(db: &Connection, game: &ReplayId) -> Result<Vec<TimedOutcome>, StoreError> {
    let mut select = db.prepare_cached(
        "SELECT position, at_ms, outcome FROM outcomes
         WHERE game = (SELECT number FROM games WHERE id = ?1) ORDER BY position",
    )?;
    rows::outcomes(select.query_map([&game.0], |row| row.try_into())?.collect::<Result<_, _>>()?)
}

pub(super) fn touch(
    db: &Connection,
    rooms: &[RoomCode],
    now: SystemTime,
) -> Result<(), StoreError> {
    let mut update = db.prepare_cached("UPDATE rooms SET used_at = ?2 WHERE code = ?1")?;
    for code in rooms {
        update.execute(params![code.to_string(), unix_seconds(now)])?;
    }
    Ok(())
}

/// Some of what is due to be deleted.
#[derive(Debug)]
pub(super) struct Expired {
    /// With the time of their last use.
    rooms: Vec<(String, i64)>,
    games: Vec<i64>,
}

impl Expired {
    pub fn is_empty(&self) -> bool {
        self.rooms.is_empty() && self.games.is_empty()
    }
}

pub(super) fn expired(db: &Connection, keep: Retention) -> Result<Expired, StoreError> {
    let ago = |span: Duration| keep.now.checked_sub(span).map_or(0, unix_seconds);
    let rooms = db
        .prepare_cached(
            "SELECT code, used_at FROM rooms WHERE used_at < ?1 OR (NOT seated AND used_at < ?2)
             LIMIT ?3",
        )?
        .query_map(params![ago(keep.rooms), ago(UNUSED_ROOM_TIME), SWEEP_STEP], |it| it.try_into())?
        .collect::<Result<_, _>>()?;
    // A game that a room still shows stays. One that never finished goes as soon as none does.
    let games = db
        .prepare_cached(
            "SELECT number FROM games
             WHERE (finished_at IS NULL OR finished_at < ?1
                    OR number <= (SELECT max(number) - ?2 FROM games))
               AND NOT EXISTS (SELECT 1 FROM rooms WHERE rooms.game = games.id)
             LIMIT ?3",
        )?
        .query_map(params![ago(keep.games), GAMES_STORED, SWEEP_STEP], |row| row.get(0))?
        .collect::<Result<_, _>>()?;
    Ok(Expired { rooms, games })
}

pub(super) fn delete(db: &Connection, expired: &Expired) -> Result<(), StoreError> {
    for (code, used_at) in &expired.rooms {
        // A room that has come back to life since it was listed stays.
        db.execute("DELETE FROM rooms WHERE code = ?1 AND used_at = ?2", params![code, used_at])?;
    }
    for game in &expired.games {
        db.execute("DELETE FROM outcomes WHERE game = ?1", [game])?;
        db.execute("DELETE FROM games WHERE number = ?1", [game])?;
    }
    Ok(())
}
