//! The store of a single server: one SQLite file in the data directory.

mod admin;
mod backup;
mod directory;
mod error;
mod file;
mod queries;
mod schema;
mod upkeep;
mod wal;
mod writer;

use std::{path::Path, sync::Arc};

use async_trait::async_trait;
use photofinish_protocol::{ReplayId, RoomCode};
use rusqlite::Connection;
use tokio::sync::Mutex;

pub(crate) use self::directory::create_private_dir;
use self::writer::Writer;
pub use self::{
    admin::SqliteAdmin,
    backup::{Restored, backup, restore},
    error::DataError,
};
pub(super) use self::{file::open_existing, queries::select};
use super::{Created, Epoch, Finished, Store, StoreError, Upkeep};
use crate::room::{Commit, Record, Saved, SecretHash};

pub struct Sqlite {
    /// Its own connection, so that no read delays a commit.
    reader: Arc<Mutex<Connection>>,
    writer: Writer,
    /// Last, so that it is released after both connections are closed.
    _lock: directory::Lock,
}

impl Sqlite {
    /// Creates the directory and the file if need be, and brings an older schema up to date.
    pub fn open(dir: &Path) -> Result<Self, DataError> {
        let file::Opened { lock, writer, reader } = file::open(dir)?;
        if let Err(error) = upkeep::forget_last_run(&writer) {
            tracing::warn!("`status` may list rooms of the last run: {error}");
        }
        let writer = Writer::spawn(writer).map_err(|cause| DataError::unusable(dir, cause))?;
        Ok(Self { reader: Arc::new(Mutex::new(reader)), writer, _lock: lock })
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let mut reader = Arc::clone(&self.reader).lock_owned().await;
        let read = tokio::task::spawn_blocking(move || query(&*reader.transaction()?));
        read.await.map_err(|panic| StoreError::Unavailable(panic.to_string()))?
    }
}

#[async_trait]
impl Store for Sqlite {
    async fn create(&self, code: RoomCode, record: Record) -> Result<Created, StoreError> {
        if self.writer.write(move |db| queries::create(db, code, &record)).await? > 0 {
            return Ok(Created::Yes);
        }
        let is_taken = self.read(move |db| queries::exists(db, code)).await?;
        Ok(if is_taken { Created::CodeTaken } else { Created::TooManyRooms })
    }

    async fn commit(&self, commit: Commit, _: Epoch) -> Result<(), StoreError> {
        match self.writer.write(move |db| queries::commit(db, &commit)).await? {
            0 => Err(StoreError::Lost("it has been deleted".into())),
            _ => Ok(()),
        }
    }

    async fn load(&self, code: RoomCode) -> Result<Option<Saved>, StoreError> {
        self.read(move |db| queries::load(db, code)).await
    }

    async fn replay(&self, id: ReplayId) -> Result<Option<Finished>, StoreError> {
        self.read(move |db| queries::replay(db, &id)).await
    }

    async fn host_link(&self, code: RoomCode) -> Result<Option<SecretHash>, StoreError> {
        self.read(move |db| queries::host_link(db, code)).await
    }

    fn upkeep(&self) -> &dyn Upkeep {
        self
    }

    fn is_healthy(&self) -> bool {
        self.writer.is_healthy()
    }
}
