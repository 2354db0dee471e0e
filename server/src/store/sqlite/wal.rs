//! Ties the database file to its write-ahead log.
//!
//! SQLite applies any log that lies beside a file, even if the file has been swapped for a backup,
//! and the result is corrupt. So after each checkpoint the server writes a new mark into the
//! database's header, which puts it in the log. A mark has two halves: the low half of the mark
//! before it, and a random one. A log belongs to a file if its mark is the file's, or follows it.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use rusqlite::Connection;

use super::directory::with_suffix;

/// The header field that holds the mark.
const MARK: &str = "application_id";
const MARK_OFFSET: usize = 68;
/// The header's byte at this offset is 2 if the file uses a log.
const WRITE_VERSION_OFFSET: usize = 18;

/// What the file says of itself, without its log.
pub(super) struct Header {
    uses_log: bool,
    mark: u32,
}

impl Header {
    /// This process must have no connection to the file, since closing it drops SQLite's locks.
    pub fn read(database: &Path) -> io::Result<Self> {
        let mut bytes = [0; 100];
        File::open(database)?.read_exact(&mut bytes)?;
        let mark = u32::from_be_bytes(std::array::from_fn(|n| bytes[MARK_OFFSET + n]));
        Ok(Self { uses_log: bytes[WRITE_VERSION_OFFSET] == 2, mark })
    }

    /// `db` is a connection to the file, and so sees it with the log applied.
    pub fn matches_log(&self, db: &Connection) -> rusqlite::Result<bool> {
        let logged = mark(db)?;
        Ok(self.uses_log && (logged == self.mark || logged >> 16 == self.mark & 0xffff))
    }

    /// A server of schema 1 wrote no marks.
    pub fn is_marked(&self) -> bool {
        self.mark != 0
    }
}

pub(super) fn has_log(database: &Path) -> bool {
    with_suffix(database, "-wal").metadata().is_ok_and(|log| log.len() > 0)
}

/// Copies the log into the file, and marks the next log. Only the holder of the lock may call it.
pub(super) fn checkpoint(db: &Connection, mode: &str) -> rusqlite::Result<()> {
    let (busy, frames, copied): (bool, i64, i64) =
        db.query_row(&format!("PRAGMA wal_checkpoint({mode})"), [], |row| row.try_into())?;
    // A reader can keep part of the log out of the file. The present mark then stays.
    if busy || copied < frames {
        return Ok(());
    }
    let next = mark(db)? << 16 | rand::random_range(1..=0xffff);
    db.pragma_update(None, MARK, next.cast_signed())
}

fn mark(db: &Connection) -> rusqlite::Result<u32> {
    db.pragma_query_value(None, MARK, |row| row.get(0)).map(i32::cast_unsigned)
}
