//! The data directory: its lock, the file's settings and schema, and backups.

use std::{
    fmt::Display,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use rusqlite::{Connection, ErrorCode, OpenFlags};

const DATABASE: &str = "photofinish.db";
const LOCK: &str = "photofinish.lock";

/// The schema's version is the number of these that have been run. Never edit one: add another.
const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql")];

/// `fullfsync` matters on macOS, whose plain `fsync` leaves data in the drive's cache.
const DURABLE: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA checkpoint_fullfsync = ON;
    PRAGMA journal_size_limit = 4194304;
    PRAGMA secure_delete = FAST;
";

/// Every commit empties the reader's cache, so the usual 2 MiB would be of no use.
const READER_CACHE_KIB: i32 = 128;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("another server is using {}. Stop it, or give this one its own --data-dir", .0.display())]
    InUse(PathBuf),
    #[error(
        "{} was written by a newer server (schema {found}; this one reads up to {}). It is \
         untouched: upgrade, or choose another --data-dir",
        path.display(), MIGRATIONS.len()
    )]
    Newer { path: PathBuf, found: u32 },
    #[error(
        "cannot use {}: {cause}. Check its permissions and the free space, or choose another \
         --data-dir",
        path.display()
    )]
    Unusable { path: PathBuf, cause: String },
    #[error("{} is damaged: {cause}. It is untouched: restore a backup, or move it aside", path.display())]
    Damaged { path: PathBuf, cause: rusqlite::Error },
    #[error("there is no data in {}. Give the server's own --data-dir", .0.display())]
    Empty(PathBuf),
    #[error("cannot write the backup {}: {cause}. Choose another file", path.display())]
    Backup { path: PathBuf, cause: String },
}

impl OpenError {
    fn of(path: &Path, cause: rusqlite::Error) -> Self {
        match cause.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                Self::Damaged { path: path.into(), cause }
            }
            _ => Self::unusable(path, cause),
        }
    }

    pub(super) fn unusable(path: &Path, cause: impl Display) -> Self {
        Self::Unusable { path: path.into(), cause: cause.to_string() }
    }
}

pub(in crate::store) struct Opened {
    pub lock: File,
    pub writer: Connection,
    pub reader: Connection,
}

pub(super) fn open(dir: &Path) -> Result<Opened, OpenError> {
    let lock = create_private(dir)
        .and_then(|()| File::options().create(true).append(true).open(dir.join(LOCK)))
        .map_err(|cause| OpenError::unusable(dir, cause))?;
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => OpenError::InUse(dir.into()),
        TryLockError::Error(cause) => OpenError::unusable(dir, cause),
    })?;
    let path = dir.join(DATABASE);
    let unusable = |cause| OpenError::of(&path, cause);
    // Read-only, because merely closing a writable connection rewrites the file from its log.
    let found = if path.exists() { read_only(&path).and_then(|db| version(&db)) } else { Ok(0) };
    let found = found.map_err(unusable)?;
    if found as usize > MIGRATIONS.len() {
        return Err(OpenError::Newer { path, found });
    }
    private().create(true).open(&path).map_err(|cause| OpenError::unusable(&path, cause))?;
    let mut writer = Connection::open(&path).map_err(unusable)?;
    writer.execute_batch(DURABLE).map_err(unusable)?;
    migrate(&mut writer, MIGRATIONS).map_err(unusable)?;
    let reader = read_only(&path).map_err(unusable)?;
    reader.pragma_update(None, "cache_size", -READER_CACHE_KIB).map_err(unusable)?;
    Ok(Opened { lock, writer, reader })
}

pub(in crate::store) fn open_existing(dir: &Path) -> Result<Opened, OpenError> {
    existing(dir).and_then(|_| open(dir))
}

fn existing(dir: &Path) -> Result<PathBuf, OpenError> {
    Some(dir.join(DATABASE))
        .filter(|path| path.exists())
        .ok_or_else(|| OpenError::Empty(dir.into()))
}

/// Writes a consistent copy of the data to a new file, whether or not a server is running.
pub fn backup(dir: &Path, to: &Path) -> Result<(), OpenError> {
    let path = existing(dir)?;
    let source = read_only(&path).and_then(|source| version(&source).map(|_| source));
    let source = source.map_err(|cause| OpenError::of(&path, cause))?;
    let failed = |cause: String| OpenError::Backup { path: to.into(), cause };
    let copy = private().create_new(true).open(to).map_err(|e| failed(e.to_string()))?;
    let write = || -> Result<(), Box<dyn std::error::Error>> {
        // Absolute, so that SQLite cannot take it for a `file:` URI.
        let to = std::path::absolute(to)?;
        source.execute("VACUUM INTO ?1", [to.to_str().ok_or("its name is not Unicode")?])?;
        Ok(copy.sync_all()?)
    };
    write().map_err(|cause| {
        let _ = fs::remove_file(to);
        failed(cause.to_string())
    })
}

/// The data holds players' names and the secrets of running games.
fn create_private(dir: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(dir)
}

fn private() -> fs::OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

/// A write that changes nothing, to learn whether writes get through.
pub(super) fn probe(db: &Connection) -> rusqlite::Result<()> {
    db.pragma_update(None, "user_version", version(db)?)
}

fn read_only(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Connection::open_with_flags(path, flags)
}

fn version(db: &Connection) -> rusqlite::Result<u32> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// All or nothing.
fn migrate(db: &mut Connection, migrations: &[&str]) -> rusqlite::Result<()> {
    let transaction = db.transaction()?;
    let done = version(&transaction)? as usize;
    for (number, migration) in (1..).zip(migrations).skip(done) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", number)?;
    }
    transaction.commit()
}

#[cfg(test)]
mod tests {
    use rusqlite::types::Value;

    use super::*;

    #[test]
    fn commits_are_set_to_survive_a_power_cut() {
        let dir = tempfile::tempdir().unwrap();
        let Opened { writer, .. } = open(dir.path()).unwrap();
        let pragma = |name| writer.pragma_query_value(None, name, |row| row.get::<_, Value>(0));
        assert_eq!(pragma("journal_mode").unwrap(), Value::Text("wal".into()));
        assert_eq!(pragma("synchronous").unwrap(), Value::Integer(2), "2 is FULL");
        assert_eq!(pragma("fullfsync").unwrap(), Value::Integer(1));
    }

    #[test]
    #[cfg(unix)]
    fn only_its_owner_can_read_the_data() {
        use std::os::unix::fs::MetadataExt;
        let dir = tempfile::tempdir().unwrap();
        let _open = open(dir.path()).unwrap();
        for name in [DATABASE, "photofinish.db-wal"] {
            assert_eq!(dir.path().join(name).metadata().unwrap().mode() & 0o077, 0, "{name}");
        }
    }

    #[test]
    fn migrations_run_once_each_and_a_failing_one_undoes_the_rest() {
        let mut db = Connection::open_in_memory().unwrap();
        let (first, second) = ("CREATE TABLE t(n)", "INSERT INTO t VALUES (1)");
        let rows = |db: &Connection| db.query_row("SELECT count(*) FROM t", [], |row| row.get(0));
        migrate(&mut db, &[first]).unwrap();
        migrate(&mut db, &[first, second, "NONSENSE"]).unwrap_err();
        assert_eq!((version(&db), rows(&db)), (Ok(1), Ok(0)));
        migrate(&mut db, &[first, second]).unwrap();
        migrate(&mut db, &[first, second]).unwrap();
        assert_eq!((version(&db), rows(&db)), (Ok(2), Ok(1)));
    }
}
