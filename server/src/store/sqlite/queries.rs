//! The SQL that serves rooms. Each function runs inside its caller's transaction.

use photofinish_protocol::{ReplayId, RoomCode};
use rusqlite::{Connection, OptionalExtension, Params, Row, params};

use crate::{
    limits::ROOMS_STORED,
    room::{Commit, Record, Saved, SecretHash},
    store::{Finished, StoreError, TimedOutcome, Totals, retention::Played, rows},
};

/// The rows written: none if the code is taken or the store is full.
pub(super) fn create(
    db: &Connection,
    code: RoomCode,
    record: &Record,
) -> Result<usize, StoreError> {
    let mut insert = db.prepare_cached(
        "INSERT INTO rooms (code, record, clock_ms, seated, used_at)
         SELECT ?1, ?2, 0, 0, unixepoch() WHERE (SELECT count(*) FROM rooms) < ?3
         ON CONFLICT DO NOTHING",
    )?;
    Ok(insert.execute(params![code.to_string(), serde_json::to_string(record)?, ROOMS_STORED])?)
}

pub(super) fn exists(db: &Connection, code: RoomCode) -> Result<bool, StoreError> {
    Ok(db.prepare_cached("SELECT 1 FROM rooms WHERE code = ?1")?.exists([code.to_string()])?)
}

/// The rows written: none if the room has been deleted, along with its games.
pub(super) fn commit(db: &Connection, commit: &Commit) -> Result<usize, StoreError> {
    let clock_ms = commit.clock_ms.cast_signed();
    let mut written = 0;
    if let Some(record) = &commit.record {
        written += put_record(db, commit.code, record, clock_ms)?;
    }
    if let Some(batch) = &commit.batch {
        let mut insert = db.prepare_cached(
            "INSERT OR REPLACE INTO outcomes (game, position, at_ms, outcome)
             SELECT number, ?2, ?3, ?4 FROM games WHERE id = ?1",
        )?;
        for (position, outcome) in (batch.first..).zip(&batch.outcomes) {
            let outcome = serde_json::to_string(outcome)?;
            written += insert.execute(params![batch.game.0, position, clock_ms, outcome])?;
        }
    }
    Ok(written)
}

fn put_record(
    db: &Connection,
    code: RoomCode,
    record: &Record,
    clock_ms: i64,
) -> Result<usize, StoreError> {
    let (code, played) = (code.to_string(), Played::of(record) as u8);
    let (json, game) = (serde_json::to_string(record)?, record.game.as_ref().map(|it| &it.id.0));
    let updated = db
        .prepare_cached(
            "UPDATE rooms SET record = ?2, game = ?3, clock_ms = ?4, seated = ?5,
                              played = max(played, ?6), used_at = unixepoch()
             WHERE code = ?1",
        )?
        .execute(params![code, json, game, clock_ms, record.is_used(), played])?;
    if let Some(header) = record.game.as_ref().filter(|_| updated > 0) {
        let json = serde_json::to_string(header)?;
        db.prepare_cached(
            "INSERT INTO games (id, billing, finished_at, played, room)
             VALUES (?1, ?2, CASE WHEN ?3 THEN unixepoch() END, ?4, ?5)
             ON CONFLICT (id) DO UPDATE
             SET billing = ?2, finished_at = excluded.finished_at, played = ?4
             WHERE finished_at IS NULL",
        )?
        .execute(params![header.id.0, json, header.finished, played, code])?;
    }
    Ok(updated)
}

pub(super) fn load(db: &Connection, code: RoomCode) -> Result<Option<Saved>, StoreError> {
    let row: Option<(String, i64)> = db
        .prepare_cached("SELECT record, clock_ms FROM rooms WHERE code = ?1")?
        .query_row([code.to_string()], |row| row.try_into())
        .optional()?;
    let Some((record, clock_ms)) = row else { return Ok(None) };
    let record: Record = serde_json::from_str(&record)?;
    let outcomes = record.game.as_ref().map(|header| outcomes(db, &header.id)).transpose()?;
    rows::saved(record, clock_ms, outcomes.unwrap_or_default()).map(Some)
}

pub(super) fn replay(db: &Connection, id: &ReplayId) -> Result<Option<Finished>, StoreError> {
    let header: Option<String> = db
        .prepare_cached("SELECT billing FROM games WHERE id = ?1 AND finished_at IS NOT NULL")?
        .query_row([&id.0], |row| row.get(0))
        .optional()?;
    let Some(header) = header else { return Ok(None) };
    Ok(Some(Finished { header: serde_json::from_str(&header)?, outcomes: outcomes(db, id)? }))
}

fn outcomes(db: &Connection, game: &ReplayId) -> Result<Vec<TimedOutcome>, StoreError> {
    let sql = "SELECT position, at_ms, outcome FROM outcomes
               WHERE game = (SELECT number FROM games WHERE id = ?1) ORDER BY position";
    rows::outcomes(select(db, sql, [&game.0])?)
}

pub(super) fn host_link(db: &Connection, code: RoomCode) -> Result<Option<SecretHash>, StoreError> {
    let sql = "SELECT host_link FROM rooms WHERE code = ?1 AND host_link IS NOT NULL";
    Ok(db.query_row(sql, [code.to_string()], |row| row.get(0)).optional()?.map(SecretHash))
}

/// It reads any version of the schema, since it also describes backups.
pub(super) fn totals(db: &Connection) -> Result<Totals, StoreError> {
    let sql = "SELECT (SELECT count(*) FROM rooms), (SELECT count(finished_at) FROM games),
                      page_count * page_size
               FROM pragma_page_count, pragma_page_size";
    Ok(rows::totals(db.query_row(sql, [], |row| row.try_into())?))
}

/// Every row of a query, as tuples.
pub(in crate::store) fn select<T>(
    db: &Connection,
    sql: &str,
    values: impl Params,
) -> rusqlite::Result<Vec<T>>
where
    T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
{
    db.prepare_cached(sql)?.query_map(values, |row| row.try_into())?.collect()
}
