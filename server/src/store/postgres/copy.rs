//! Copies a data directory into PostgreSQL.

use std::{error::Error, path::Path};

use super::{
    Postgres,
    database::{MIGRATION_TIME, Transaction},
    values::Value,
};
use crate::store::sqlite::{self, select};

type RoomRow = (String, String, Option<String>, i64, bool, i16, i64, Option<i32>);
type GameRow = (i64, String, String, Option<String>, i16, Option<i64>, Option<i32>, i32);
type ChallengeRow =
    (String, i64, String, String, Option<String>, Option<String>, Option<String>, i64);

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
    let db = Postgres::connect(url).await?.db;
    db.transact(MIGRATION_TIME, async |transaction| copy(&source.reader, transaction).await).await
}

async fn copy(
    source: &rusqlite::Connection,
    transaction: &Transaction<'_>,
) -> Result<Copied, Box<dyn Error>> {
    let mut copied = Copied::default();

    let rooms = "SELECT code, record, game, clock_ms, seated, played, used_at, maker FROM rooms";
    let insert = "
        INSERT INTO rooms (code, record, game, clock_ms, seated, played, used_at, maker)
        VALUES ($1, $2, $3, $4, $5, $6, to_timestamp($7::bigint), $8)
        ON CONFLICT DO NOTHING RETURNING code";
    for row in select(source, rooms, [])? {
        let (code, record, game, clock_ms, seated, played, used_at, maker): RoomRow = row;
        let values: [&dyn Value; _] =
            [&code, &record, &game, &clock_ms, &seated, &played, &used_at, &maker];
        match transaction.query(insert, &values).await?.len() {
            0 => copied.skipped.push(code),
            _ => copied.rooms += 1,
        }
    }

    let games = "SELECT number, id, billing, room, played, finished_at, maker, weight
                 FROM games ORDER BY number";
    let insert = "
        WITH game AS (
            INSERT INTO games (id, billing, room, played, finished_at, maker, weight)
            VALUES ($1, $2, $3, $4, to_timestamp($5::bigint), $9, $10)
            ON CONFLICT DO NOTHING RETURNING id
        ), theirs AS (
            INSERT INTO outcomes
            SELECT id, listed.* FROM game, unnest($6::bigint[], $7::bigint[], $8::text[]) AS listed
        )
        SELECT FROM game";
    for row in select(source, games, [])? {
        let (number, id, header, room, played, finished_at, maker, weight): GameRow = row;
        // A skipped code names somebody else's room in the database.
        let room = room.filter(|code| !copied.skipped.contains(code));
        let outcomes = "SELECT position, at_ms, outcome FROM outcomes WHERE game = ?1";
        let (positions, times, outcomes): (Vec<i64>, Vec<i64>, Vec<String>) =
            select::<(i64, i64, String)>(source, outcomes, [number])?.into_iter().collect();
        let values: [&dyn Value; _] = [
            &id,
            &header,
            &room,
            &played,
            &finished_at,
            &positions,
            &times,
            &outcomes,
            &maker,
            &weight,
        ];
        copied.games += transaction.query(insert, &values).await?.len() as u64;
    }

    let lines =
        "SELECT challenge, line, game, device, played_in, name, run, added_at FROM challenge_games";
    let insert = "INSERT INTO challenge_games VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING";
    for row in select(source, lines, [])? {
        let (challenge, line, game, device, room, name, run, added_at): ChallengeRow = row;
        transaction
            .query(insert, &[&challenge, &line, &game, &device, &room, &name, &run, &added_at])
            .await?;
    }
    Ok(copied)
}
