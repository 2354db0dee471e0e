//! The data directory: its files, its lock, and who may read them.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use super::DataError;

pub(super) const DATABASE: &str = "photofinish.db";
const LOCK: &str = "photofinish.lock";

/// The sole right to the directory. It ends when it is dropped, or with the process.
pub(in crate::store) struct Lock {
    _file: File,
}

/// Creates the directory if need be.
pub(super) fn lock(dir: &Path) -> Result<Lock, DataError> {
    let path = dir.join(LOCK);
    // Windows cannot lock a file that is open only for appending.
    let file = create_private_dir(dir)
        .and_then(|()| File::options().create(true).write(true).truncate(false).open(&path))
        .and_then(|file| give_to_owner_of(dir, &path).map(|()| file))
        .map_err(|cause| DataError::unusable(dir, cause))?;
    match file.try_lock() {
        Ok(()) => Ok(Lock { _file: file }),
        Err(TryLockError::WouldBlock) => Err(DataError::InUse(dir.into())),
        Err(TryLockError::Error(cause)) => Err(DataError::unusable(dir, cause)),
    }
}

/// Keeps servers out, but not other readers. `None` if a server is running.
pub(super) fn lock_for_reading(dir: &Path) -> Result<Option<ReadLock>, DataError> {
    let file = match File::open(dir.join(LOCK)) {
        Ok(file) => file,
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            return Ok(Some(ReadLock { _file: None }));
        }
        Err(cause) => return Err(DataError::unusable(dir, cause)),
    };
    match file.try_lock_shared() {
        Ok(()) => Ok(Some(ReadLock { _file: Some(file) })),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(DataError::unusable(dir, cause)),
    }
}

pub(super) struct ReadLock {
    /// `None` in a directory that no server has used.
    _file: Option<File>,
}

/// The database's path, if there is one.
pub(super) fn existing_database(dir: &Path) -> Result<PathBuf, DataError> {
    let path = dir.join(DATABASE);
    match path.try_exists() {
        Ok(true) => Ok(path),
        Ok(false) => Err(DataError::Empty(dir.into())),
        Err(cause) => Err(DataError::unusable(dir, cause)),
    }
}

/// `path` with `suffix` added to its name, as SQLite names the files beside a database.
pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The time, in a form that any file system takes in a name.
pub(super) fn timestamp() -> String {
    humantime::format_rfc3339_seconds(std::time::SystemTime::now()).to_string().replace(':', "")
}

/// For its owner alone, since the data holds players' names and the secrets of running games.
pub(crate) fn create_private_dir(dir: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(dir)
}

/// For its owner alone.
pub(super) fn create_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

/// What root makes in another user's directory must be usable by that user's server.
#[cfg_attr(not(unix), expect(unused_variables))]
pub(super) fn give_to_owner_of(dir: &Path, path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, chown};
        let dir = dir.metadata()?;
        if path.metadata()?.uid() == 0 && dir.uid() != 0 {
            chown(path, Some(dir.uid()), Some(dir.gid()))?;
        }
    }
    Ok(())
}

/// Makes the directory's new names survive a power cut.
pub(super) fn sync(dir: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(dir)?.sync_all() } else { Ok(()) }
}
