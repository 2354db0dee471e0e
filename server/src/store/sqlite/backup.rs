//! Makes backups, and restores them.

use std::{
    error::Error,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use rusqlite::Connection;
use tempfile::{TempDir, TempPath};

use super::{
    DataError,
    directory::{self, DATABASE, with_suffix},
    file, queries, wal,
};
use crate::store::Totals;

#[derive(Debug)]
pub struct Restored {
    pub totals: Totals,
    /// Where the data that was there before is now.
    pub set_aside: Option<PathBuf>,
}

/// Writes a consistent copy of the data to a new file, whether or not a server is running. It needs
/// no free space in `dir`. If it fails, or the future is dropped, it leaves nothing behind.
pub async fn backup(dir: &Path, to: &Path) -> Result<Totals, DataError> {
    let path = directory::existing_database(dir)?;
    let scratch = scratch_dir(to)?;
    let (dir, work, target) = (dir.to_owned(), scratch.path().to_owned(), to.to_owned());
    let copying = tokio::task::spawn_blocking(move || {
        let source = match directory::lock_for_reading(&dir)? {
            None => file::read_only(&path).map_err(|cause| DataError::of(&path, cause))?,
            // To open a file that is not in use, SQLite must write beside it, so copy it first.
            Some(_lock) => {
                let copy = copy_with_log(&path, &work).map_err(|cause| failed(&target, cause))?;
                file::open_checked(&copy).map_err(|error| error.about(&path))?
            }
        };
        let totals = compact(&source, &work, &target).map_err(|cause| failed(&target, cause))?;
        Ok(totals)
    });
    copying.await.map_err(|panic| failed(to, panic))?
}

/// A backup from a connection that is open already.
pub(super) fn write(source: &Connection, to: &Path) -> Result<Totals, DataError> {
    compact(source, scratch_dir(to)?.path(), to).map_err(|cause| failed(to, cause))
}

/// Checks `backup`, moves the present data into a new folder of `dir`, and puts the backup in its
/// place. `-` reads the backup from the standard input.
pub fn restore(dir: &Path, backup: &Path) -> Result<Restored, DataError> {
    let _lock = directory::lock(dir).map_err(DataError::for_a_command)?;
    let refused = |cause: String| DataError::Restore { path: backup.into(), cause };
    let scratch = TempDir::with_prefix_in("restoring-", dir);
    let scratch = scratch.map_err(|cause| DataError::unusable(dir, cause))?;
    let copy = copy_with_log(backup, scratch.path()).map_err(|cause| refused(cause.to_string()))?;
    let source = file::open_checked(&copy).map_err(|error| {
        refused(match error {
            DataError::Damaged { cause, .. } | DataError::Unusable { cause, .. } => cause,
            DataError::Newer { .. } => "it was written by a newer server. Upgrade first".into(),
            _ => "the -wal file beside it is not its own. Copy it alone to another folder".into(),
        })
    })?;
    if let Some(fault) = file::first_fault(&source) {
        return Err(refused(format!("it is damaged ({fault})")));
    }
    let checked = scratch.path().join("checked.db");
    let totals = compact(&source, scratch.path(), &checked);
    let totals = totals.map_err(|cause| refused(cause.to_string()))?;
    let set_aside = replace(dir, &checked).map_err(|cause| DataError::unusable(dir, cause))?;
    Ok(Restored { totals, set_aside })
}

/// Gives the folder to which it moved the present files, if there were any.
fn replace(dir: &Path, new: &Path) -> io::Result<Option<PathBuf>> {
    directory::give_to_owner_of(dir, new)?;
    let names = ["", "-wal", "-shm", "-journal"].map(|suffix| format!("{DATABASE}{suffix}"));
    let present = Vec::from_iter(names.iter().filter(|name| dir.join(name).exists()));
    let mut set_aside = None;
    if !present.is_empty() {
        let prefix = format!("set-aside-{}-", directory::timestamp());
        let folder = TempDir::with_prefix_in(prefix, dir)?.keep();
        directory::give_to_owner_of(dir, &folder)?;
        for name in present {
            fs::rename(dir.join(name), folder.join(name))?;
        }
        directory::sync(&folder)?;
        set_aside = Some(folder);
    }
    fs::rename(new, dir.join(DATABASE))?;
    directory::sync(dir).map(|()| set_aside)
}

/// A folder beside `to`, since only a rename within one disk is atomic.
fn scratch_dir(to: &Path) -> Result<TempDir, DataError> {
    if to.exists() {
        return Err(failed(to, "it exists already. Choose another name"));
    }
    let parent = parent(to).map_err(|cause| failed(to, cause))?;
    TempDir::with_prefix_in("unfinished-backup-", &parent)
        .map_err(|cause| failed(to, format!("{} in {}", cause.kind(), parent.display())))
}

/// Copies a database's bytes into `folder`, and gives the copy's path.
fn copy_with_log(database: &Path, folder: &Path) -> io::Result<PathBuf> {
    let copy = folder.join(DATABASE);
    if database == Path::new("-") {
        io::copy(&mut io::stdin(), &mut directory::create_file(&copy)?)?;
        return Ok(copy);
    }
    for suffix in [Some(""), wal::has_log(database).then_some("-wal")].into_iter().flatten() {
        let mut original = File::open(with_suffix(database, suffix))?;
        io::copy(&mut original, &mut directory::create_file(&with_suffix(&copy, suffix))?)?;
    }
    Ok(copy)
}

/// Writes `source` as one file in `scratch`, which gets the name `to` only once it is whole.
fn compact(source: &Connection, scratch: &Path, to: &Path) -> Result<Totals, Box<dyn Error>> {
    let partial = scratch.join("partial.db");
    let written = directory::create_file(&partial)?;
    source.execute("VACUUM INTO ?1", [partial.to_str().ok_or("its name is not Unicode")?])?;
    written.sync_all()?;
    let totals = queries::totals(&file::read_only(&partial)?)?;
    TempPath::try_from_path(partial)?.persist_noclobber(to)?;
    directory::sync(&parent(to)?)?;
    Ok(totals)
}

fn parent(file: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(file)?;
    path.pop();
    Ok(path)
}

fn failed(to: &Path, cause: impl std::fmt::Display) -> DataError {
    DataError::Backup { path: to.into(), cause: cause.to_string() }
}
