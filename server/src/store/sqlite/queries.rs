//! The SQL that serves rooms. Each function runs inside its caller's transaction.

use photofinish_protocol::{ReplayId, RoomCode, history::HistoryPage};
use rusqlite::{Connection, OptionalExtension, Params, Row, params};

use crate::{
    limits::ROOMS_STORED,
    room::{Commit, Erasure, GameHeader, MemberNumber, Record, SavedRoom, SecretHash},
    store::{
        CreatorHash, Epoch, StoreError, TimedOutcome, Totals,
        retention::{self, Played},
        rows,
    },
};

pub(super) const OUTCOMES: &str = "
    SELECT position, at_ms, outcome FROM outcomes
    WHERE game = (SELECT number FROM games WHERE id = ?1) ORDER BY position";

/// The rows written: none if the code is taken or the store is full.
pub(super) fn create(
    db: &Connection,
    code: RoomCode,
    record: &Record,
    creator: Option<CreatorHash>,
) -> Result<usize, StoreError> {
    let mut insert = db.prepare_cached(
        "INSERT INTO rooms (code, record, clock_ms, seated, used_at, maker)
         SELECT ?1, ?2, 0, 0, unixepoch(), ?4 WHERE (SELECT count(*) FROM rooms) < ?3
         ON CONFLICT DO NOTHING",
    )?;
    let (record, creator) = (serde_json::to_string(record)?, creator.map(|creator| creator.0));
    Ok(insert.execute(params![code.to_string(), record, ROOMS_STORED, creator])?)
}

/// `None` if there is no such room.
pub(super) fn epoch(db: &Connection, code: RoomCode) -> Result<Option<Epoch>, StoreError> {
    let mut select = db.prepare_cached("SELECT epoch FROM rooms WHERE code = ?1")?;
    Ok(select.query_row([code.to_string()], |row| row.get(0)).optional()?.map(Epoch))
}

/// The rows written: none if the operator has deleted the room, or changed the record that this
/// would replace.
pub(super) fn commit(db: &Connection, commit: &Commit, epoch: Epoch) -> Result<usize, StoreError> {
    let clock_ms = commit.clock_ms.cast_signed();
    let mut written = 0;
    if let Some(record) = &commit.record {
        written = put_record(db, commit, record, epoch)?;
        if written == 0 {
            return Ok(0);
        }
    }
    if let Some(game) = &commit.dropped_game {
        delete_game(db, &game.to_string())?;
    }
    match commit.erasure {
        Some(Erasure::Name(member)) => erase_names(db, commit.code, &[member])?,
        Some(Erasure::Room) => delete_room(db, commit.code)?,
        None => {}
    }
    if let Some(batch) = &commit.batch {
        let mut insert = db.prepare_cached(
            "INSERT OR REPLACE INTO outcomes (game, position, at_ms, outcome)
             SELECT number, ?2, ?3, ?4 FROM games WHERE id = ?1",
        )?;
        for (position, outcome) in (batch.first..).zip(&batch.outcomes) {
            let outcome = serde_json::to_string(outcome)?;
            written +=
                insert.execute(params![batch.game.to_string(), position, clock_ms, outcome])?;
        }
    }
    Ok(written)
}

fn put_record(
    db: &Connection,
    commit: &Commit,
    record: &Record,
    Epoch(epoch): Epoch,
) -> Result<usize, StoreError> {
    let (code, played) = (commit.code.to_string(), Played::of(record) as u8);
    let (json, game) =
        (serde_json::to_string(record)?, record.game.as_ref().map(|it| it.id.to_string()));
    let clock_ms = commit.clock_ms.cast_signed();
    let updated = db
        .prepare_cached(
            "UPDATE rooms SET record = ?2, game = ?3, clock_ms = ?4, seated = ?5,
                              played = max(played, ?6), used_at = unixepoch()
             WHERE code = ?1 AND epoch = ?7",
        )?
        .execute(params![code, json, game, clock_ms, record.is_used(), played, epoch])?;
    if let Some(header) = record.game.as_ref().filter(|_| updated > 0) {
        let (json, weight) =
            (serde_json::to_string(header)?, retention::weight(commit.game_length));
        db.prepare_cached(
            "INSERT INTO games (id, billing, finished_at, played, room, weight, maker)
             VALUES (?1, ?2, CASE WHEN ?3 THEN unixepoch() END, ?4, ?5, ?6,
                     (SELECT maker FROM rooms WHERE code = ?5))
             ON CONFLICT (id) DO UPDATE
             SET billing = ?2, finished_at = excluded.finished_at, played = ?4, weight = ?6
             WHERE finished_at IS NULL",
        )?
        .execute(params![
            header.id.to_string(),
            json,
            header.finished,
            played,
            code,
            weight
        ])?;
    }
    Ok(updated)
}

pub(super) fn erase_names(
    db: &Connection,
    code: RoomCode,
    members: &[MemberNumber],
) -> Result<(), StoreError> {
    let games = "SELECT number, billing FROM games WHERE room = ?1";
    for (number, header) in select::<(i64, String)>(db, games, [code.to_string()])? {
        if let Some(header) = rows::header_without(&header, members) {
            let mut update =
                db.prepare_cached("UPDATE games SET billing = ?2 WHERE number = ?1")?;
            update.execute(params![number, header])?;
        }
    }
    Ok(())
}

/// With its games.
pub(super) fn delete_room(db: &Connection, code: RoomCode) -> Result<(), StoreError> {
    for sql in [
        "DELETE FROM outcomes WHERE game IN (SELECT number FROM games WHERE room = ?1)",
        "DELETE FROM games WHERE room = ?1",
        "DELETE FROM rooms WHERE code = ?1",
    ] {
        db.execute(sql, [code.to_string()])?;
    }
    Ok(())
}

/// Unless a room shows it. The games deleted.
pub(super) fn delete_game(db: &Connection, id: &str) -> Result<usize, StoreError> {
    let delete =
        "DELETE FROM games WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM rooms WHERE game = ?1)
                  RETURNING number";
    let deleted: Vec<(i64,)> = select(db, delete, [id])?;
    for (number,) in &deleted {
        db.prepare_cached("DELETE FROM outcomes WHERE game = ?1")?.execute([number])?;
    }
    Ok(deleted.len())
}

pub(super) fn load(db: &Connection, code: RoomCode) -> Result<Option<SavedRoom>, StoreError> {
    let Some((record, clock_ms)) = record(db, code)? else { return Ok(None) };
    let outcomes = record.game.as_ref().map(|header| outcomes(db, &header.id)).transpose()?;
    rows::saved(record, clock_ms, outcomes.unwrap_or_default()).map(Some)
}

/// With its clock.
pub(super) fn record(db: &Connection, code: RoomCode) -> Result<Option<(Record, i64)>, StoreError> {
    let sql = "SELECT record, clock_ms FROM rooms WHERE code = ?1";
    let row: Option<(String, i64)> = select(db, sql, [code.to_string()])?.pop();
    row.map(|(record, clock_ms)| Ok((serde_json::from_str(&record)?, clock_ms))).transpose()
}

pub(super) fn history(
    db: &Connection,
    code: RoomCode,
    before: i64,
) -> Result<HistoryPage, StoreError> {
    let sql = "SELECT number, billing, finished_at FROM games INDEXED BY games_by_room
               WHERE room = ?1 AND number < ?2 AND finished_at IS NOT NULL AND played > 0
               ORDER BY number DESC LIMIT ?3";
    Ok(rows::history(select(db, sql, params![code.to_string(), before, rows::HISTORY_ROWS])?))
}

pub(super) fn finished_game(
    db: &Connection,
    id: &ReplayId,
) -> Result<Option<GameHeader>, StoreError> {
    let header: Option<String> = db
        .prepare_cached("SELECT billing FROM games WHERE id = ?1 AND finished_at IS NOT NULL")?
        .query_row([&id.to_string()], |row| row.get(0))
        .optional()?;
    Ok(header.as_deref().map(serde_json::from_str).transpose()?)
}

pub(super) fn outcomes(db: &Connection, game: &ReplayId) -> Result<Vec<TimedOutcome>, StoreError> {
    rows::outcomes(select(db, OUTCOMES, [&game.to_string()])?)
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
