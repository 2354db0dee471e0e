//! Opens the database file: checks it, creates it or migrates it, and makes its commits durable.

use std::{error::Error, io::ErrorKind, path::Path};

use rusqlite::{Connection, OpenFlags};

use super::{
    DataError, backup,
    directory::{self, DATABASE, Lock},
    schema, wal,
};

/// `fullfsync` matters on macOS, whose plain `fsync` leaves data in the drive's cache. Checkpoints
/// are left to [`wal::checkpoint`]. The log keeps its usual size after one, because syncing a file
/// that grows costs more.
pub(super) const DURABLE: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA checkpoint_fullfsync = ON;
    PRAGMA wal_autocheckpoint = 0;
    PRAGMA journal_size_limit = 16777216;
    PRAGMA secure_delete = FAST;
";

/// The usual 2 MiB would be of no use. Every commit empties the reader's cache, and the writer's
/// would fill with outcomes that it never reads again.
const CACHE_KIB: i32 = 256;

pub(in crate::store) struct Opened {
    pub reader: Connection,
    pub writer: Connection,
    /// Last, so that it is released after both connections are closed.
    pub lock: Lock,
}

pub(super) fn open(dir: &Path) -> Result<Opened, DataError> {
    let lock = directory::lock(dir)?;
    let path = dir.join(DATABASE);
    if !path.exists() && !wal::has_log(&path) {
        create(dir).map_err(|cause| DataError::unusable(dir, cause))?;
    }
    let failed = |cause| DataError::of(&path, cause);
    let reader = open_checked(&path)?;
    reader.pragma_update(None, "cache_size", -CACHE_KIB).map_err(failed)?;
    let found = schema::version(&reader).map_err(failed)?;
    let backup = dir.join(format!("schema-{found}-{}.db", directory::timestamp()));
    if found < schema::VERSION {
        backup::write(&reader, &backup)?;
    }
    let mut writer = Connection::open(&path).map_err(failed)?;
    writer.execute_batch(DURABLE).map_err(failed)?;
    writer.pragma_update(None, "cache_size", -CACHE_KIB).map_err(failed)?;
    // On a full disk this fails, and the server starts all the same.
    let _ = wal::checkpoint(&writer, "PASSIVE");
    if found < schema::VERSION {
        // A failed migration changes nothing, and each new try would leave another backup.
        let migrated = schema::migrate(&mut writer);
        migrated.inspect_err(|_| drop(std::fs::remove_file(&backup))).map_err(failed)?;
        tracing::info!("upgraded the data. As it was before, it is in {}", backup.display());
    }
    Ok(Opened { reader, writer, lock })
}

pub(in crate::store) fn open_existing(dir: &Path) -> Result<Opened, DataError> {
    directory::existing_database(dir).and_then(|_| open(dir)).map_err(DataError::for_a_command)
}

/// Under another name first, so that the real one never names an empty file.
fn create(dir: &Path) -> Result<(), Box<dyn Error>> {
    let new = tempfile::NamedTempFile::new_in(dir)?.into_temp_path();
    schema::migrate(&mut Connection::open(&new)?)?;
    directory::give_to_owner_of(dir, &new)?;
    new.persist(dir.join(DATABASE))?;
    Ok(directory::sync(dir)?)
}

/// Opens a file that no server is using, if it holds Photofinish's data and its log is its own.
///
/// Read-only, because merely closing a writable connection rewrites the file from its log.
pub(super) fn open_checked(path: &Path) -> Result<Connection, DataError> {
    let has_log = wal::has_log(path);
    let header = wal::Header::read(path).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound | ErrorKind::UnexpectedEof if has_log => {
            DataError::ForeignLog(path.into())
        }
        ErrorKind::UnexpectedEof => DataError::damaged(path, "it is empty, or cut short"),
        _ => DataError::unusable(path, cause),
    })?;
    let failed = |cause| DataError::of(path, cause);
    let db = read_only(path).map_err(failed)?;
    if has_log {
        let matches = header.matches_log(&db).map_err(failed)?;
        if !matches || (!header.is_marked() && first_fault(&db).is_some()) {
            return Err(DataError::ForeignLog(path.into()));
        }
    }
    match schema::version(&db).map_err(failed)? {
        0 => Err(DataError::damaged(path, "it is not Photofinish's data")),
        found if found > schema::VERSION => Err(DataError::Newer { path: path.into(), found }),
        _ => Ok(db),
    }
}

/// Reads the whole database, and describes the first corruption that it finds.
pub(super) fn first_fault(db: &Connection) -> Option<String> {
    let report = db.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0));
    let report = report.unwrap_or_else(|error| error.to_string());
    (report != "ok").then(|| report.replace('\n', " "))
}

pub(super) fn read_only(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Connection::open_with_flags(path, flags)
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
}
