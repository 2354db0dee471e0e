//! Challenges, in SQLite.

use async_trait::async_trait;
use photofinish_protocol::{
    Name, RoomCode,
    challenge::{ChallengeId, Run},
};
use rusqlite::{Connection, params};

use super::{Sqlite, SqliteAdmin, queries::select};
use crate::{
    limits::{CHALLENGE_LINES, UNPLAYED_TRY_TIME},
    store::{ChallengeWriter, Challenges, Entry, NewEntry, StoreError, challenges},
};

/// SQLite numbers `$1` and `$2` by their first use, and `?1` and `?2` as they are written.
fn in_dialect(sql: &str) -> String {
    sql.replace("{now}", "unixepoch()").replace('$', "?")
}

fn entries(db: &Connection, id: ChallengeId) -> Result<Vec<Entry>, StoreError> {
    Ok(challenges::entries(select(db, &in_dialect(challenges::ENTRIES), [id.to_string()])?))
}

fn remove(db: &Connection, id: ChallengeId, number: u32) -> Result<usize, StoreError> {
    Ok(db.execute(&in_dialect(challenges::REMOVE), params![id.to_string(), number])?)
}

pub(super) fn sweep(db: &Connection) -> Result<usize, StoreError> {
    Ok(db.execute(&in_dialect(challenges::SWEEP), [UNPLAYED_TRY_TIME.as_secs().cast_signed()])?)
}

#[async_trait]
impl Challenges for Sqlite {
    async fn entries(&self, id: ChallengeId) -> Result<Vec<Entry>, StoreError> {
        self.read(move |db| entries(db, id)).await
    }

    async fn remove_entry(&self, id: ChallengeId, number: u32) -> Result<(), StoreError> {
        self.writer.write(move |db| remove(db, id, number)).await.map(drop)
    }
}

#[async_trait]
impl Challenges for SqliteAdmin {
    async fn entries(&self, id: ChallengeId) -> Result<Vec<Entry>, StoreError> {
        entries(&self.db.lock(), id)
    }

    async fn remove_entry(&self, id: ChallengeId, number: u32) -> Result<(), StoreError> {
        remove(&self.db.lock(), id, number).map(drop)
    }
}

#[async_trait]
impl ChallengeWriter for Sqlite {
    async fn create_challenge(
        &self,
        NewEntry { challenge, game, device }: NewEntry,
        name: Option<Name>,
        run: Run,
    ) -> Result<Option<ChallengeId>, StoreError> {
        let (name, run) = (name.map(|name| name.to_string()), serde_json::to_string(&run)?);
        let values = (challenge.to_string(), game.to_string(), device.0, name, run);
        let insert = in_dialect(challenges::CREATE);
        self.writer.write(move |db| Ok(db.execute(&insert, values.clone())?)).await?;
        let find = in_dialect(challenges::CHALLENGE_OF);
        let found: Vec<(String,)> =
            self.read(move |db| Ok(select(db, &find, [game.to_string()])?)).await?;
        Ok(found.first().and_then(|(id,)| id.parse().ok()))
    }

    async fn add_try(
        &self,
        NewEntry { challenge, game, device }: NewEntry,
        room: RoomCode,
    ) -> Result<bool, StoreError> {
        let add = move |db: &Connection| {
            let values = params![
                challenge.to_string(),
                game.to_string(),
                device.0,
                room.to_string(),
                CHALLENGE_LINES
            ];
            Ok(select::<(i64,)>(db, &in_dialect(challenges::ADD_TRY), values)?.len())
        };
        Ok(self.writer.write(add).await? > 0)
    }
}
