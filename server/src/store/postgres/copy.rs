//! Copies a data directory into PostgreSQL.

use std::{error::Error, path::Path};

use rusqlite::Connection;

use super::{ConnectError, Postgres};
use crate::store::sqlite;

#[derive(Debug, Default, PartialEq)]
pub struct Copied {
    pub rooms: u64,
    pub games: u64,
    /// Rooms whose code the database has already. They are left as they are there.
    pub skipped: Vec<String>,
}

/// All or nothing, and safe to repeat. The directory must be free of its server, and keeps its data.
pub async fn copy_to_postgres(dir: &Path, url: &str) -> Result<Copied, Box<dyn Error>> {
    let source = sqlite::open_existing(dir)?;
    let mut client = Postgres::connect(url).await?.db.connection().await?;
    let transaction = client.transaction().await.map_err(ConnectError::from)?;
    let mut copied = Copied::default();

    let games = "SELECT number, id, billing, finished_at FROM games ORDER BY number";
    let insert = "
        WITH game AS (
            INSERT INTO games (id, billing, finished_at) VALUES ($1, $2, to_timestamp($3::bigint))
            ON CONFLICT DO NOTHING RETURNING id
        ), theirs AS (
            INSERT INTO outcomes
            SELECT id, listed.* FROM game, unnest($4::bigint[], $5::bigint[], $6::text[]) AS listed
        )
        SELECT FROM game";
    for (number, id, billing, finished_at) in
        select::<(i64, String, String, Option<i64>)>(&source.reader, games, [])?
    {
        let outcomes = "SELECT position, at_ms, outcome FROM outcomes WHERE game = ?1";
        let (positions, times, outcomes): (Vec<i64>, Vec<i64>, Vec<String>) =
            select::<(i64, i64, String)>(&source.reader, outcomes, [number])?.into_iter().collect();
        let values = [
            &id as _,
            &billing as _,
            &finished_at as _,
            &positions as _,
            &times as _,
            &outcomes as _,
        ];
        copied.games += transaction.execute(insert, &values).await.map_err(ConnectError::from)?;
    }

    let rooms = "SELECT code, record, game, clock_ms, seated, used_at FROM rooms";
    let insert = "
        INSERT INTO rooms (code, record, game, clock_ms, seated, used_at)
        VALUES ($1, $2, $3, $4, $5, to_timestamp($6::bigint)) ON CONFLICT DO NOTHING";
    for (code, record, game, clock_ms, seated, used_at) in
        select::<(String, String, Option<String>, i64, bool, i64)>(&source.reader, rooms, [])?
    {
        let values =
            [&code as _, &record as _, &game as _, &clock_ms as _, &seated as _, &used_at as _];
        match transaction.execute(insert, &values).await.map_err(ConnectError::from)? {
            0 => copied.skipped.push(code),
            _ => copied.rooms += 1,
        }
    }
    transaction.commit().await.map_err(ConnectError::from)?;
    Ok(copied)
}

fn select<T>(db: &Connection, sql: &str, values: impl rusqlite::Params) -> rusqlite::Result<Vec<T>>
where
    T: for<'a> TryFrom<&'a rusqlite::Row<'a>, Error = rusqlite::Error>,
{
    db.prepare_cached(sql)?.query_map(values, |row| row.try_into())?.collect()
}
