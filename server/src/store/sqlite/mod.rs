//! The store of a single server: one SQLite file in the data directory.

mod admin;
mod backup;
mod challenges;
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
use photofinish_protocol::{ReplayId, RoomCode, history::HistoryPage};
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
use super::{
    ChallengeWriter, Created, CreatorHash, Epoch, Ownership, Store, StoreError, TimedOutcome,
    Upkeep,
};
use crate::room::{Commit, GameHeader, Record, SavedRoom, SecretHash};

pub(crate) fn has_data(dir: &Path) -> bool {
    dir.join(directory::DATABASE).exists()
}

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
    async fn create(
        &self,
        code: RoomCode,
        record: Record,
        creator: Option<CreatorHash>,
    ) -> Result<Created, StoreError> {
        if self.writer.write(move |db| queries::create(db, code, &record, creator)).await? > 0 {
            return Ok(Created::Yes);
        }
        let is_taken = self.read(move |db| queries::epoch(db, code)).await?.is_some();
        Ok(if is_taken { Created::CodeTaken } else { Created::TooManyRooms })
    }

    async fn claim(&self, code: RoomCode) -> Result<Ownership, StoreError> {
        Ok(self
            .read(move |db| queries::epoch(db, code))
            .await?
            .map_or(Ownership::Missing, Ownership::Mine))
    }

    async fn commit(&self, commit: Commit, epoch: Epoch) -> Result<(), StoreError> {
        match self.writer.write(move |db| queries::commit(db, &commit, epoch)).await? {
            0 => Err(StoreError::Lost("the operator has changed or deleted it".into())),
            _ => Ok(()),
        }
    }

    async fn record(&self, code: RoomCode) -> Result<Option<Record>, StoreError> {
        Ok(self.read(move |db| queries::record(db, code)).await?.map(|(record, _)| record))
    }

    async fn history(&self, code: RoomCode, before: i64) -> Result<HistoryPage, StoreError> {
        self.read(move |db| queries::history(db, code, before)).await
    }

    async fn load(&self, code: RoomCode) -> Result<Option<SavedRoom>, StoreError> {
        self.read(move |db| queries::load(db, code)).await
    }

    async fn finished_game(&self, id: ReplayId) -> Result<Option<GameHeader>, StoreError> {
        self.read(move |db| queries::finished_game(db, &id)).await
    }

    async fn outcomes(&self, game: ReplayId) -> Result<Vec<TimedOutcome>, StoreError> {
        self.read(move |db| queries::outcomes(db, &game)).await
    }

    async fn host_link(&self, code: RoomCode) -> Result<Option<SecretHash>, StoreError> {
        self.read(move |db| queries::host_link(db, code)).await
    }

    fn challenges(&self) -> &dyn ChallengeWriter {
        self
    }

    fn upkeep(&self) -> &dyn Upkeep {
        self
    }

    fn is_healthy(&self) -> bool {
        self.writer.is_healthy()
    }
}
