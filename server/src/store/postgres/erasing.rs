//! Deletes a room, or a person's name, for its founder or for the operator.

use photofinish_protocol::RoomCode;

use super::database::{Database, LONG_TIME, Transaction};
use crate::{
    room::{Erasure, MemberNumber},
    store::{Epoch, StoreError, rows},
};

/// The part of a commit that `commit.sql` cannot make. It goes first, and is safe to repeat.
pub(super) async fn erase(
    db: &Database,
    code: RoomCode,
    Epoch(epoch): Epoch,
    erasure: Erasure,
) -> Result<(), StoreError> {
    db.transact(LONG_TIME, async |transaction| {
        let lock = "SELECT FROM rooms WHERE code = $1 AND epoch = $2 FOR UPDATE";
        if transaction.query(lock, &[&code.to_string(), &epoch]).await?.is_empty() {
            return Err(StoreError::Lost("it is deleted, or another node's".into()));
        }
        match erasure {
            Erasure::Name(member) => erase_names(transaction, code, &[member]).await,
            Erasure::Room => delete_room(transaction, code).await,
        }
    })
    .await
}

pub(super) async fn erase_names(
    transaction: &Transaction<'_>,
    code: RoomCode,
    members: &[MemberNumber],
) -> Result<(), StoreError> {
    let games = "SELECT id, billing FROM games WHERE room = $1";
    let games = transaction.query(games, &[&code.to_string()]).await?;
    let (ids, headers): (Vec<String>, Vec<String>) = (games.iter())
        .filter_map(|row| {
            Some((row.get::<_, String>(0), rows::header_without(row.get(1), members)?))
        })
        .unzip();
    let update = "UPDATE games SET billing = header
                  FROM unnest($1::text[], $2::text[]) AS listed (game, header) WHERE id = game";
    transaction.query(update, &[&ids, &headers]).await?;
    Ok(())
}

/// With its games. The room goes first: that waits for a commit in flight, and refuses a later one.
pub(super) async fn delete_room(
    transaction: &Transaction<'_>,
    code: RoomCode,
) -> Result<(), StoreError> {
    for sql in [
        "DELETE FROM rooms WHERE code = $1",
        "DELETE FROM outcomes WHERE game IN (SELECT id FROM games WHERE room = $1)",
        "DELETE FROM games WHERE room = $1",
    ] {
        transaction.query(sql, &[&code.to_string()]).await?;
    }
    Ok(())
}
