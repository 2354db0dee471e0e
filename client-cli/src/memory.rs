//! What is remembered between runs: the name, the server, the seats and a few choices.
//!
//! Each has a file of its own, so that a damaged one loses nothing else and two terminals never
//! overwrite each other's seats. Remembering is a convenience: no failure here stops a game.

use std::{
    cmp::Reverse,
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use etcetera::BaseStrategy;
use photofinish_protocol::{JoinKey, Name, RoomCode, Token};
use serde::{Deserialize, Serialize};

const SEATS_KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);

pub const SOLO_TIMES_KEPT: usize = 5;

pub struct Memory {
    folder: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub server: String,
    pub code: RoomCode,
    pub name: Name,
    pub key: JoinKey,
    pub token: Option<Token>,
    /// Names its files.
    id: u64,
}

impl Memory {
    pub fn of_this_user() -> Self {
        let base = etcetera::choose_base_strategy().ok();
        Self { folder: base.map(|base| base.config_dir().join("photofinish")) }
    }

    pub fn name(&self) -> Option<Name> {
        Name::new(&self.read("name")?).ok()
    }

    pub fn server(&self) -> Option<String> {
        let server = self.read("server")?;
        url::Url::parse(&server).ok().filter(|url| url.has_host()).map(String::from)
    }

    /// The most recent first.
    pub fn seats(&self) -> Vec<Seat> {
        let files = self.path("seats").and_then(|folder| fs::read_dir(folder).ok());
        let read = |file: fs::DirEntry| {
            let seat: Seat = serde_json::from_slice(&fs::read(file.path()).ok()?).ok()?;
            Some((file.metadata().ok()?.modified().ok()?, seat))
        };
        let mut seats: Vec<_> = files.into_iter().flatten().flatten().filter_map(read).collect();
        seats.sort_by_key(|(saved, _)| Reverse(*saved));
        for (_, old) in
            seats.extract_if(.., |(saved, _)| saved.elapsed().is_ok_and(|age| age > SEATS_KEPT_FOR))
        {
            self.forget_seat(&old);
        }
        seats.into_iter().map(|(_, seat)| seat).collect()
    }

    /// The seat last taken there under this name, or a new one.
    pub fn seat(&self, server: &str, code: RoomCode, name: &Name) -> Seat {
        let known = self.seats_in(server, code).find(|seat| seat.name.reads_as(name));
        known.unwrap_or_else(|| Seat {
            server: server.into(),
            code,
            name: name.clone(),
            key: JoinKey::from_random(rand::random()),
            token: None,
            id: rand::random(),
        })
    }

    /// The name for somebody who gave none: never one that another terminal is playing under.
    pub fn name_in(&self, server: &str, code: RoomCode) -> Option<Name> {
        let (busy, free): (Vec<_>, Vec<_>) =
            self.seats_in(server, code).partition(|seat| self.is_occupied(seat));
        let usual = self.name().filter(|name| busy.iter().all(|seat| !seat.name.reads_as(name)));
        free.into_iter().next().map(|seat| seat.name).or(usual)
    }

    /// Marks the seat as played from this terminal, until the file is dropped.
    pub fn occupy_seat(&self, seat: &Seat) -> Option<File> {
        let file = File::create(self.seat_path(seat, "lock")?).ok()?;
        file.try_lock_shared().ok().map(|()| file)
    }

    pub fn is_muted(&self) -> bool {
        self.read("muted").is_some_and(|muted| muted.trim() == "true")
    }

    pub fn keep_muted(&self, is_muted: bool) {
        write(self.path("muted"), &is_muted.to_string());
    }

    /// In milliseconds, the best first.
    pub fn solo_times(&self) -> Vec<u32> {
        self.solo_times_with(None)
    }

    /// It reads the file again, since another terminal may have added a time.
    pub fn keep_solo_time(&self, ms: u32) {
        let times: Vec<_> = self.solo_times_with(Some(ms)).iter().map(u32::to_string).collect();
        write(self.path("solo"), &times.join("\n"));
    }

    fn solo_times_with(&self, another: Option<u32>) -> Vec<u32> {
        let kept = self.read("solo").unwrap_or_default();
        let mut times: Vec<_> =
            kept.lines().filter_map(|it| it.parse().ok()).chain(another).collect();
        times.sort_unstable();
        times.truncate(SOLO_TIMES_KEPT);
        times
    }

    pub fn keep_name(&self, name: &Name) {
        write(self.path("name"), name.as_str());
    }

    pub fn keep_server(&self, server: &str) {
        write(self.path("server"), server);
    }

    pub fn keep_seat(&self, seat: &Seat) {
        if let Ok(json) = serde_json::to_string(seat) {
            write(self.seat_path(seat, "json"), &json);
        }
    }

    pub fn forget_seat(&self, seat: &Seat) {
        for path in ["json", "lock"].into_iter().filter_map(|kind| self.seat_path(seat, kind)) {
            let _ = fs::remove_file(path);
        }
    }

    fn seats_in(&self, server: &str, code: RoomCode) -> impl Iterator<Item = Seat> {
        self.seats().into_iter().filter(move |seat| seat.server == server && seat.code == code)
    }

    fn is_occupied(&self, seat: &Seat) -> bool {
        let file = self.seat_path(seat, "lock").and_then(|path| File::open(path).ok());
        file.is_some_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
    }

    fn seat_path(&self, seat: &Seat, kind: &str) -> Option<PathBuf> {
        self.path(&format!("seats/{}-{:x}.{kind}", seat.code, seat.id))
    }

    fn path(&self, file: &str) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join(file))
    }

    fn read(&self, file: &str) -> Option<String> {
        fs::read_to_string(self.path(file)?).ok()
    }
}

/// Whole or not at all. A temporary file is readable by its owner alone, and stays so.
fn write(path: Option<PathBuf>, line: &str) {
    let replace = |path: &Path| -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        writeln!(file, "{line}")?;
        file.persist(path)?;
        Ok(())
    };
    let _ = path.as_deref().map(replace);
}

#[cfg(test)]
mod tests {
    use super::*;

    const SERVER: &str = "http://host/";

    fn memory() -> (tempfile::TempDir, Memory) {
        let folder = tempfile::tempdir().unwrap();
        let memory = Memory { folder: Some(folder.path().into()) };
        (folder, memory)
    }

    fn code() -> RoomCode {
        "KRTBM".parse().unwrap()
    }

    fn sit(memory: &Memory, name: &str) -> Seat {
        let seat = memory.seat(SERVER, code(), &Name::new(name).unwrap());
        memory.keep_seat(&seat);
        memory.keep_name(&seat.name);
        seat
    }

    #[test]
    fn s4_two_names_keep_two_seats_in_one_room() {
        let (_folder, memory) = memory();
        let (ana, bob) = (sit(&memory, "Ana"), sit(&memory, "Bob"));
        assert_ne!(ana.key, bob.key);
        assert_eq!(sit(&memory, "ana"), ana);

        let _bobs_terminal = memory.occupy_seat(&bob);
        assert_eq!(memory.name_in(SERVER, code()), Some(ana.name.clone()));
        let _anas_terminal = memory.occupy_seat(&ana);
        assert_eq!(memory.name_in(SERVER, code()), None);
    }

    #[test]
    fn a_seats_secrets_go_to_no_other_server() {
        let (_folder, memory) = memory();
        let ana = sit(&memory, "Ana");
        assert_ne!(memory.seat("http://other/", code(), &ana.name).key, ana.key);
    }

    #[test]
    fn a_damaged_file_loses_nothing_else() {
        let (folder, memory) = memory();
        let (ana, bob) = (sit(&memory, "Ana"), sit(&memory, "Bob"));
        memory.keep_server(SERVER);
        fs::write(memory.seat_path(&bob, "json").unwrap(), "{\"serv").unwrap();
        fs::write(folder.path().join("name"), b"\xff\0").unwrap();
        assert_eq!(memory.seats(), [ana]);
        assert_eq!((memory.name(), memory.server()), (None, Some(SERVER.into())));
    }

    #[test]
    fn a_folder_that_cannot_be_written_still_gives_a_seat() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let memory = Memory { folder: Some(file.path().into()) };
        assert_eq!(sit(&memory, "Ana").name.as_str(), "Ana");
        assert_eq!(memory.seats(), []);
    }

    #[test]
    fn the_five_best_solo_times_are_kept_around_a_damaged_line() {
        let (folder, memory) = memory();
        fs::write(folder.path().join("solo"), "40\nfast\n").unwrap();
        [60, 10, 50, 20, 30].into_iter().for_each(|ms| memory.keep_solo_time(ms));
        assert_eq!(memory.solo_times(), [10, 20, 30, 40, 50]);
    }

    #[test]
    fn a_seat_is_forgotten_after_a_month() {
        let (_folder, memory) = memory();
        let path = memory.seat_path(&sit(&memory, "Ana"), "json").unwrap();
        let long_ago = std::time::SystemTime::now() - 2 * SEATS_KEPT_FOR;
        File::options().write(true).open(&path).unwrap().set_modified(long_ago).unwrap();
        assert_eq!(memory.seats(), []);
        assert!(!path.exists());
    }

    #[cfg(unix)]
    #[test]
    fn a_seat_is_private() {
        use std::os::unix::fs::PermissionsExt;
        let (_folder, memory) = memory();
        let path = memory.seat_path(&sit(&memory, "Ana"), "json").unwrap();
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
    }
}
