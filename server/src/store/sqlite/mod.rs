//! The store of a single server: one SQLite file in the data directory.

mod file;
mod queries;
mod writer;

use std::{path::Path, sync::Arc, time::SystemTime};

use async_trait::async_trait;
use photofinish_protocol::{ReplayId, RoomCode};
use rusqlite::{Connection, ErrorCode};
use tokio::sync::Mutex;

pub(super) use self::file::open_existing;
pub use self::file::{OpenError, backup};
use self::writer::{Write, Writer};
use super::{Created, Epoch, Finished, Retention, Store, StoreError};
use crate::room::{Commit, Record, Saved};

pub struct Sqlite {
    /// Its own connection, so that no read delays a commit.
    reader: Arc<Mutex<Connection>>,
    writer: Writer,
    /// Last, so that it is released after both connections are closed.
    _lock: std::fs::File,
}

impl Sqlite {
    /// Creates the directory and the file if need be, and brings an older schema up to date.
    pub fn open(dir: &Path) -> Result<Self, OpenError> {
        let file::Opened { lock, writer, reader } = file::open(dir)?;
        let writer = Writer::spawn(writer).map_err(|cause| OpenError::unusable(dir, cause))?;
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
        self.writer.write(Write::Create(code, record)).await
    }

    async fn commit(&self, commit: Commit, _: Epoch) -> Result<(), StoreError> {
        self.writer.write(Write::Commit(commit)).await.map(drop)
    }

    async fn load(&self, code: RoomCode) -> Result<Option<Saved>, StoreError> {
        self.read(move |db| queries::load(db, code)).await
    }

    async fn replay(&self, id: ReplayId) -> Result<Option<Finished>, StoreError> {
        self.read(move |db| queries::replay(db, &id)).await
    }

    async fn sweep(&self, in_use: Vec<RoomCode>, keep: Retention) -> Result<(), StoreError> {
        // A little at a time, so that the commits of running games get in between.
        for rooms in in_use.chunks(queries::SWEEP_STEP as usize) {
            self.writer.write(Write::Touch(rooms.into(), keep.now)).await?;
        }
        loop {
            let expired = self.read(move |db| queries::expired(db, keep)).await?;
            if expired.is_empty() {
                return Ok(());
            }
            self.writer.write(Write::Delete(expired)).await?;
        }
    }

    fn is_healthy(&self) -> bool {
        self.writer.is_healthy()
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt) | None => Self::Damaged(error.to_string()),
            Some(_) => Self::Unavailable(error.to_string()),
        }
    }
}

fn unix_seconds(time: SystemTime) -> i64 {
    let since = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    since.as_secs().try_into().unwrap_or(i64::MAX)
}
