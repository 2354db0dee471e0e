//! Challenges, in PostgreSQL.

use async_trait::async_trait;
use photofinish_protocol::{
    Name, RoomCode,
    challenge::{ChallengeId, Run},
};

use super::{
    Postgres, PostgresAdmin,
    database::{Database, LONG_TIME, QUERY_TIME},
};
use crate::{
    limits::{CHALLENGE_LINES, UNPLAYED_TRY_TIME},
    store::{ChallengeWriter, Challenges, Entry, NewEntry, StoreError, challenges},
};

fn in_dialect(sql: &str) -> String {
    sql.replace("{now}", "extract(epoch FROM now())::bigint")
}

async fn entries(db: &Database, id: ChallengeId) -> Result<Vec<Entry>, StoreError> {
    let rows = db.query(challenges::ENTRIES, &[&id.to_string()]).await?;
    let rows = rows
        .iter()
        .map(|it| (it.get(0), it.get(1), it.get(2), it.get(3), it.get(4), it.get(5), it.get(6)));
    Ok(challenges::entries(rows.collect()))
}

async fn remove(db: &Database, id: ChallengeId, number: u32) -> Result<(), StoreError> {
    db.query(challenges::REMOVE, &[&id.to_string(), &i64::from(number)]).await.map(drop)
}

pub(super) async fn sweep(db: &Database) -> Result<(), StoreError> {
    let (sweep, seconds) =
        (in_dialect(challenges::SWEEP), UNPLAYED_TRY_TIME.as_secs().cast_signed());
    db.transact(LONG_TIME, async |it| it.query(&sweep, &[&seconds]).await.map(drop)).await
}

#[async_trait]
impl Challenges for Postgres {
    async fn entries(&self, id: ChallengeId) -> Result<Vec<Entry>, StoreError> {
        entries(&self.db, id).await
    }

    async fn remove_entry(&self, id: ChallengeId, number: u32) -> Result<(), StoreError> {
        remove(&self.db, id, number).await
    }
}

#[async_trait]
impl Challenges for PostgresAdmin {
    async fn entries(&self, id: ChallengeId) -> Result<Vec<Entry>, StoreError> {
        entries(&self.db, id).await
    }

    async fn remove_entry(&self, id: ChallengeId, number: u32) -> Result<(), StoreError> {
        remove(&self.db, id, number).await
    }
}

#[async_trait]
impl ChallengeWriter for Postgres {
    async fn create_challenge(
        &self,
        NewEntry { challenge, game, device }: NewEntry,
        name: Option<Name>,
        run: Run,
    ) -> Result<Option<ChallengeId>, StoreError> {
        let (id, run) = (challenge.to_string(), serde_json::to_string(&run)?);
        let name = name.map(|name| name.to_string());
        self.db
            .query(
                &in_dialect(challenges::CREATE),
                &[&id, &game.to_string(), &device.0, &name, &run],
            )
            .await?;
        let found = self.db.query(challenges::CHALLENGE_OF, &[&game.to_string()]).await?;
        Ok(found.first().and_then(|row| row.get::<_, &str>(0).parse().ok()))
    }

    async fn add_try(
        &self,
        NewEntry { challenge, game, device }: NewEntry,
        room: RoomCode,
    ) -> Result<bool, StoreError> {
        let (id, room, most) =
            (challenge.to_string(), room.to_string(), i64::from(CHALLENGE_LINES));
        self.db
            .transact(QUERY_TIME, async |transaction| {
                // Two friends who begin at once must not get the same number.
                let lock =
                    "SELECT FROM challenge_games WHERE challenge = $1 AND line = 0 FOR UPDATE";
                transaction.query(lock, &[&id]).await?;
                let add = in_dialect(challenges::ADD_TRY);
                let added = transaction
                    .query(&add, &[&id, &game.to_string(), &device.0, &room, &most])
                    .await?;
                Ok(!added.is_empty())
            })
            .await
    }
}
