//! The operator's commands on a data directory.

use std::path::Path;

use async_trait::async_trait;
use parking_lot::Mutex;
use photofinish_protocol::{Name, RoomCode};
use rusqlite::{Connection, Params, TransactionBehavior, params};

use super::{
    DataError, directory, file,
    queries::{self, select},
    schema,
};
use crate::{
    room::SecretHash,
    store::{Admin, StoreError, StoredRoom, Totals, rows},
};

/// Its methods block, since a command has nothing else to do meanwhile.
pub struct SqliteAdmin {
    pub(super) db: Mutex<Connection>,
    is_server_running: bool,
}

impl SqliteAdmin {
    pub fn open(dir: &Path) -> Result<Self, DataError> {
        let path = directory::existing_database(dir)?;
        let lock = directory::lock_for_reading(dir)?;
        if lock.is_some() {
            file::open_checked(&path)?;
        }
        let failed = |cause| DataError::of(&path, cause);
        let db = Connection::open(&path).map_err(failed)?;
        match schema::version(&db).map_err(failed)? {
            schema::VERSION => {}
            found if found > schema::VERSION => return Err(DataError::Newer { path, found }),
            _ => return Err(DataError::Older(path)),
        }
        db.execute_batch(file::DURABLE).map_err(failed)?;
        db.pragma_update(None, "secure_delete", true).map_err(failed)?;
        Ok(Self { db: Mutex::new(db), is_server_running: lock.is_none() })
    }

    /// Makes the change, and asks the server to drop the room from its memory.
    fn change_room(
        &self,
        code: RoomCode,
        change: impl FnOnce(&Connection) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let mut db = self.db.lock();
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        change(&transaction)?;
        transaction
            .execute("INSERT OR IGNORE INTO outdated_rooms VALUES (?1)", [code.to_string()])?;
        Ok(transaction.commit()?)
    }

    fn rooms_where(&self, test: &str, values: impl Params) -> Result<Vec<StoredRoom>, StoreError> {
        let sql = format!(
            "SELECT code, record, CASE WHEN ?1 THEN attendance END, unixepoch() - used_at,
                    (SELECT count(finished_at) FROM games WHERE room = code)
             FROM rooms WHERE {test} ORDER BY used_at DESC, code"
        );
        Ok(select(&self.db.lock(), &sql, values)?.into_iter().map(rows::stored_room).collect())
    }
}

#[async_trait]
impl Admin for SqliteAdmin {
    async fn servers_running(&self) -> Result<u64, StoreError> {
        Ok(self.is_server_running.into())
    }

    async fn totals(&self) -> Result<Totals, StoreError> {
        queries::totals(&self.db.lock())
    }

    async fn games_without_a_room(&self) -> Result<u64, StoreError> {
        let count = "SELECT count(finished_at) FROM games WHERE room IS NULL";
        Ok(self.db.lock().query_row(count, [], |row| row.get::<_, i64>(0))?.cast_unsigned())
    }

    async fn url(&self) -> Result<Option<String>, StoreError> {
        Ok(self.db.lock().query_row("SELECT url FROM server", [], |row| row.get(0))?)
    }

    async fn rooms(&self, only_in_memory: bool) -> Result<Vec<StoredRoom>, StoreError> {
        let test = "NOT ?2 OR (?1 AND attendance IS NOT NULL)";
        self.rooms_where(test, [self.is_server_running, only_in_memory])
    }

    async fn room(&self, code: RoomCode) -> Result<Option<StoredRoom>, StoreError> {
        Ok(self.rooms_where("code = ?2", params![self.is_server_running, code.to_string()])?.pop())
    }

    async fn delete_room(&self, code: RoomCode) -> Result<(), StoreError> {
        self.change_room(code, |db| queries::delete_room(db, code))
    }

    async fn forget(&self, code: RoomCode, name: &Name) -> Result<(), StoreError> {
        self.change_room(code, |db| {
            let Some((mut record, _)) = queries::record(db, code)? else { return Ok(()) };
            queries::erase_names(db, code, &record.forget_named(name))?;
            let update = "UPDATE rooms SET record = ?2, epoch = epoch + 1 WHERE code = ?1";
            db.execute(update, [code.to_string(), serde_json::to_string(&record)?])?;
            Ok(())
        })
    }

    async fn is_outdated_in_memory(&self, code: RoomCode) -> Result<bool, StoreError> {
        let db = self.db.lock();
        let mut listed = db.prepare("SELECT 1 FROM outdated_rooms WHERE code = ?1")?;
        Ok(self.is_server_running && listed.exists([code.to_string()])?)
    }

    async fn set_host_link(&self, code: RoomCode, link: SecretHash) -> Result<(), StoreError> {
        let update = "UPDATE rooms SET host_link = ?2 WHERE code = ?1";
        self.db.lock().execute(update, [code.to_string(), link.0])?;
        Ok(())
    }
}
