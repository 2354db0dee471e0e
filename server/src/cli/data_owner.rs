//! The image starts as root, because platforms mount a volume that belongs to root. This gives the
//! volume to an ordinary user, and goes on as that user.

use std::{
    env, fs, io,
    os::unix::{
        fs::{MetadataExt, lchown},
        process::CommandExt,
    },
    path::Path,
    process::Command,
};

use super::Result;

pub(super) fn parse(typed: &str) -> std::result::Result<u32, &'static str> {
    let user = typed.trim().parse().ok().filter(|user| (1..u32::MAX).contains(user));
    user.ok_or("give a user's number above 0, like 65532")
}

/// As root, replaces this process by the same command, run by the data's owner. Data that is
/// root's, or not there yet, goes to the user and group `usual`.
pub(super) fn switch_to(data_dir: &Path, usual: u32) -> Result {
    if fs::metadata("/proc/self")?.uid() != 0 {
        return Ok(());
    }

    let found = [data_dir.join("photofinish.db").symlink_metadata(), data_dir.metadata()];
    let owners: Vec<_> = found.iter().flatten().map(|it| (it.uid(), it.gid())).collect();
    let (user, group) = owners.iter().copied().find(|it| it.0 != 0).unwrap_or((usual, usual));
    let is_roots = owners.is_empty() || owners.iter().any(|it| it.0 == 0);
    // A network share may refuse a new owner, and still let anybody write.
    if is_roots && let Err(cause) = give_data(data_dir, user, group) {
        tracing::warn!("cannot give {} to user {user}: {cause}", data_dir.display());
    }

    let mut command = Command::new(env::current_exe()?);
    let cause = command.args(env::args_os().skip(1)).uid(user).gid(group).exec();
    Err(format!(
        "cannot change from root to user {user}: {cause}. Start the container with --user \
         {user}:{group}, or leave it the capabilities SETUID and SETGID"
    )
    .into())
}

/// Only the server's own files, since the volume may hold others.
fn give_data(dir: &Path, user: u32, group: u32) -> io::Result<()> {
    fs::create_dir_all(dir)?;
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        let name = entry.file_name();
        if name == "certificates" || name.as_encoded_bytes().starts_with(b"photofinish") {
            give_tree(&entry.path(), user, group)?;
        }
    }
    std::os::unix::fs::chown(dir, Some(user), Some(group))
}

fn give_tree(path: &Path, user: u32, group: u32) -> io::Result<()> {
    if path.symlink_metadata()?.is_dir() {
        for entry in fs::read_dir(path)? {
            give_tree(&entry?.path(), user, group)?;
        }
    }
    lchown(path, Some(user), Some(group))
}
