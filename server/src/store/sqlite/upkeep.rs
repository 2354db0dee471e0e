//! Expiry, and the server's side of the operator's commands.
//!
//! Searches run on the reader, and writes are small, so that running games get their commits in
//! between. A room that has been used since a search listed it is not deleted.

use async_trait::async_trait;
use photofinish_protocol::RoomCode;
use rusqlite::{Connection, params};

use super::{
    Sqlite, challenges,
    queries::{self, select},
};
use crate::{
    limits::NEW_ROOM_GRACE,
    room::Attendance,
    store::{Retention, StoreError, Swept, Totals, Upkeep, retention},
};

/// Rooms, or games, that one transaction writes.
const STEP: usize = 50;

/// A room's code, and the time of its last use if that is why it goes.
type Listed = (String, Option<i64>);

/// No room is in memory at a start, whatever the last run left behind.
pub(super) fn forget_last_run(db: &Connection) -> rusqlite::Result<()> {
    db.execute_batch(
        "UPDATE rooms SET attendance = NULL WHERE attendance IS NOT NULL;
         DELETE FROM outdated_rooms WHERE true",
    )
}

#[async_trait]
impl Upkeep for Sqlite {
    async fn totals(&self) -> Result<Totals, StoreError> {
        self.read(queries::totals).await
    }

    async fn set_url(&self, url: String) -> Result<(), StoreError> {
        let update = "UPDATE server SET url = ?1 WHERE url IS NOT ?1";
        self.writer.write(move |db| Ok(db.execute(update, [&url])?)).await.map(drop)
    }

    async fn set_attendance(
        &self,
        rooms: Vec<(RoomCode, Option<Attendance>)>,
    ) -> Result<(), StoreError> {
        let update = "UPDATE rooms SET attendance = ?2, used_at = unixepoch() WHERE code = ?1";
        let set = move |db: &Connection, (code, attendance): &(RoomCode, Option<Attendance>)| {
            let json = attendance.as_ref().map(serde_json::to_string).transpose()?;
            Ok(db.prepare_cached(update)?.execute(params![code.to_string(), json])?)
        };
        self.write_in_steps(rooms, set).await.map(drop)
    }

    async fn take_outdated(&self) -> Result<Vec<RoomCode>, StoreError> {
        let codes: Vec<(String,)> =
            self.read(|db| Ok(select(db, "SELECT code FROM outdated_rooms", [])?)).await?;
        let taken = codes.iter().filter_map(|(code,)| code.parse().ok()).collect();
        let delete = "DELETE FROM outdated_rooms WHERE code = ?1";
        self.write_in_steps(codes, move |db, (code,)| Ok(db.execute(delete, [code])?)).await?;
        Ok(taken)
    }

    async fn sweep(&self, retention: Retention) -> Result<Swept, StoreError> {
        let expired_rooms = "
            SELECT code, used_at FROM rooms
            WHERE attendance IS NULL
              AND unixepoch() - used_at > CASE WHEN played THEN ?3 WHEN seated THEN ?2 ELSE ?1 END";
        // A game that a room still shows stays. One that never finished goes as soon as none does.
        let expired_games = "
            SELECT id FROM games
            WHERE (finished_at IS NULL OR unixepoch() - finished_at > ?1)
              AND NOT EXISTS (SELECT 1 FROM rooms WHERE rooms.game = games.id)";
        let listed = self.read(move |db| Ok(select(db, expired_rooms, retention.room_seconds())?));
        let mut rooms = self.write_in_steps(listed.await?, expire_room).await?;
        let listed =
            self.read(move |db| Ok(select(db, expired_games, [retention.games.seconds()])?));
        let delete_game = |db: &Connection, (id,): &(String,)| queries::delete_game(db, id);
        let mut games = self.write_in_steps(listed.await?, delete_game).await?;

        let excess: Vec<(String, Option<String>)> = self
            .read(move |db| Ok(select(db, retention::EXCESS_GAMES, retention.game_caps())?))
            .await?;
        let in_the_way =
            excess.iter().filter_map(|(_, code)| Some((code.clone()?, None))).collect();
        rooms += self.write_in_steps(in_the_way, expire_room).await?;
        games += self
            .write_in_steps(excess.into_iter().map(|(id, _)| (id,)).collect(), delete_game)
            .await?;
        self.writer.write(challenges::sweep).await?;
        Ok(Swept { rooms, games })
    }

    async fn evict_room(&self) -> Result<Option<RoomCode>, StoreError> {
        let least_missed = format!(
            "SELECT code, used_at FROM rooms
             WHERE attendance IS NULL AND abs(unixepoch() - used_at) > ?1 ORDER BY {} LIMIT 1",
            retention::least_missed_room()
        );
        let grace = NEW_ROOM_GRACE.as_secs().cast_signed();
        let listed: Vec<Listed> =
            self.read(move |db| Ok(select(db, &least_missed, [grace])?)).await?;
        let code = listed.first().and_then(|(code, _)| code.parse().ok());
        let deleted = self.write_in_steps(listed, expire_room).await?;
        Ok(code.filter(|_| deleted > 0))
    }
}

impl Sqlite {
    /// Applies `write` to each item, and adds up what it returns.
    async fn write_in_steps<T: Clone + Send + Sync + 'static>(
        &self,
        items: Vec<T>,
        write: impl Fn(&Connection, &T) -> Result<usize, StoreError> + Copy + Send + 'static,
    ) -> Result<usize, StoreError> {
        let mut total = 0;
        for step in items.chunks(STEP).map(<[T]>::to_vec) {
            total += self.writer.write(move |db| step.iter().map(|it| write(db, it)).sum()).await?;
        }
        Ok(total)
    }
}

/// Its replays stay, but no longer belong to the code, which a new room may get.
fn expire_room(db: &Connection, (code, used_at): &Listed) -> Result<usize, StoreError> {
    let delete = "DELETE FROM rooms
                  WHERE code = ?1 AND used_at = coalesce(?2, used_at) AND attendance IS NULL";
    let deleted = db.execute(delete, params![code, used_at])?;
    if deleted > 0 {
        db.execute("UPDATE games SET room = NULL WHERE room = ?1", [code])?;
    }
    Ok(deleted)
}
