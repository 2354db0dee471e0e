//! Why a data directory or a backup cannot be used, and what to do about it.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use rusqlite::ErrorCode;

use super::schema::VERSION;
use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub enum DataError {
    #[error("another server is using {0}. Stop it, or give this one its own --data-dir")]
    InUse(PathBuf),
    #[error("a server is using {0}. Stop it first")]
    StillRunning(PathBuf),
    #[error(
        "{path} was written by a newer server (schema {found}; this one reads up to {VERSION}). It \
         is untouched: upgrade, or choose another --data-dir"
    )]
    Newer { path: PathBuf, found: u32 },
    #[error("{0} was written by an older server. Start this version once, to bring it up to date")]
    Older(PathBuf),
    #[error(
        "cannot use {path}: {cause}. Check its permissions and the free space, or choose another \
         --data-dir"
    )]
    Unusable { path: PathBuf, cause: String },
    #[error(
        "{path} is damaged: {cause}. It is untouched: run `photofinish-server restore FILE` with a \
         backup, or move it aside to start afresh"
    )]
    Damaged { path: PathBuf, cause: String },
    #[error(
        "{0} and its log, the -wal file beside it, do not belong together: one was replaced or \
         removed. Both are untouched. To go back to a backup, run `photofinish-server restore FILE`"
    )]
    ForeignLog(PathBuf),
    #[error("there is no data in {0}. Give the server's own --data-dir")]
    Empty(PathBuf),
    #[error("cannot write the backup {path}: {cause}")]
    Backup { path: PathBuf, cause: String },
    #[error("cannot restore {path}: {cause}. Nothing was changed")]
    Restore { path: PathBuf, cause: String },
}

impl DataError {
    /// A command is about this directory, so it is no use to advise another.
    pub(super) fn for_a_command(self) -> Self {
        if let Self::InUse(dir) = self { Self::StillRunning(dir) } else { self }
    }

    pub(super) fn of(path: &Path, cause: rusqlite::Error) -> Self {
        match cause.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                Self::damaged(path, cause)
            }
            _ => Self::unusable(path, cause),
        }
    }

    pub(super) fn unusable(path: &Path, cause: impl Display) -> Self {
        Self::Unusable { path: path.into(), cause: cause.to_string() }
    }

    pub(super) fn damaged(path: &Path, cause: impl Display) -> Self {
        Self::Damaged { path: path.into(), cause: cause.to_string() }
    }

    /// The same error, about `original` and not about the working copy that was made of it.
    pub(super) fn about(mut self, original: &Path) -> Self {
        if let Self::Newer { path, .. } | Self::Damaged { path, .. } | Self::ForeignLog(path) =
            &mut self
        {
            *path = original.into();
        }
        self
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
