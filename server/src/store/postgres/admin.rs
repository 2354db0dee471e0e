//! The operator's commands on a database.

use async_trait::async_trait;
use photofinish_protocol::{Name, RoomCode};

use super::{
    ConnectError,
    database::{Database, LONG_TIME, Transaction},
    erasing, schema,
    upkeep::{self, IN_MEMORY},
    url::Target,
    values::Value,
};
use crate::{
    room::{Record, SecretHash},
    store::{Admin, StoreError, StoredRoom, Totals, rows},
};

pub struct PostgresAdmin {
    pub(super) db: Database,
}

impl PostgresAdmin {
    pub async fn connect(url: &str) -> Result<Self, ConnectError> {
        let db = Database::new(&Target::parse(url)?, 1)?;
        schema::check(&db).await.map(|()| Self { db })
    }

    async fn rooms_where(
        &self,
        test: &str,
        value: &dyn Value,
    ) -> Result<Vec<StoredRoom>, StoreError> {
        let select = format!(
            "SELECT code, record, CASE WHEN {IN_MEMORY} THEN attendance END,
                    extract(epoch FROM now() - used_at)::bigint,
                    (SELECT count(finished_at) FROM games WHERE room = code)
             FROM rooms WHERE {test} ORDER BY used_at DESC, code"
        );
        let found = self.db.query(&select, &[value]).await?;
        let found = found.iter().map(|it| (it.get(0), it.get(1), it.get(2), it.get(3), it.get(4)));
        Ok(found.map(rows::stored_room).collect())
    }
}

#[async_trait]
impl Admin for PostgresAdmin {
    async fn servers_running(&self) -> Result<u64, StoreError> {
        Ok(self.db.query("SELECT FROM live_nodes", &[]).await?.len() as u64)
    }

    async fn totals(&self) -> Result<Totals, StoreError> {
        upkeep::totals(&self.db).await
    }

    async fn games_without_a_room(&self) -> Result<u64, StoreError> {
        let count = "SELECT count(finished_at) FROM games WHERE room IS NULL";
        Ok(self.db.query(count, &[]).await?[0].get::<_, i64>(0).cast_unsigned())
    }

    async fn url(&self) -> Result<Option<String>, StoreError> {
        Ok(self.db.query("SELECT url FROM cluster", &[]).await?.first().and_then(|row| row.get(0)))
    }

    async fn rooms(&self, only_in_memory: bool) -> Result<Vec<StoredRoom>, StoreError> {
        self.rooms_where(&format!("NOT $1 OR {IN_MEMORY}"), &only_in_memory).await
    }

    async fn room(&self, code: RoomCode) -> Result<Option<StoredRoom>, StoreError> {
        Ok(self.rooms_where("code = $1", &code.to_string()).await?.pop())
    }

    async fn delete_room(&self, code: RoomCode) -> Result<(), StoreError> {
        self.db
            .transact(LONG_TIME, async |transaction| {
                take_from_owner(transaction, code).await?;
                erasing::delete_room(transaction, code).await
            })
            .await
    }

    async fn forget(&self, code: RoomCode, name: &Name) -> Result<(), StoreError> {
        self.db
            .transact(LONG_TIME, async |transaction| {
                let Some(record) = take_from_owner(transaction, code).await? else { return Ok(()) };
                let mut record: Record = serde_json::from_str(&record)?;
                erasing::erase_names(transaction, code, &record.forget_named(name)).await?;
                let update = "UPDATE rooms SET record = $2 WHERE code = $1";
                let record = serde_json::to_string(&record)?;
                transaction.query(update, &[&code.to_string(), &record]).await?;
                Ok(())
            })
            .await
    }

    async fn is_outdated_in_memory(&self, code: RoomCode) -> Result<bool, StoreError> {
        let select = "SELECT FROM outdated_rooms JOIN live_nodes ON id = owner WHERE code = $1";
        Ok(!self.db.query(select, &[&code.to_string()]).await?.is_empty())
    }

    async fn set_host_link(&self, code: RoomCode, link: SecretHash) -> Result<(), StoreError> {
        let update = "UPDATE rooms SET host_link = $2 WHERE code = $1";
        self.db.query(update, &[&code.to_string(), &link.0]).await.map(drop)
    }
}

/// Refuses the owner's later commits, and asks it to drop the room. Gives the room's record.
async fn take_from_owner(
    transaction: &Transaction<'_>,
    code: RoomCode,
) -> Result<Option<String>, StoreError> {
    let take = "
        WITH taken AS (
            UPDATE rooms SET epoch = nextval('epochs') WHERE code = $1 RETURNING code, owner, record
        ), asked AS (
            INSERT INTO outdated_rooms SELECT code, owner FROM taken JOIN live_nodes ON id = owner
        )
        SELECT record FROM taken";
    Ok(transaction.query(take, &[&code.to_string()]).await?.first().map(|row| row.get(0)))
}
