//! The files kept between runs: the name, the server, the seats and a few choices.
//!
//! Each value has its own file, so that a damaged one loses nothing else and two terminals never
//! overwrite each other's seats. Errors are ignored, so that a bad disk never stops a game.

use std::{
    cmp::Reverse,
    collections::HashSet,
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
use photofinish_protocol::{JoinKey, Name, RoomCode, RoomName, Token};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    client::{HttpsServers, JoinRequest, Server},
    solo_variant::{SoloTimes, Variant},
};

/// Seats are limited in number and not by age, because the server keeps rooms for good.
const SEATS_KEPT: usize = 1000;
const SEATS: &str = "seats";
/// A separate folder, so that solo runs do not count towards [`SEATS_KEPT`] in `SEATS`.
const SOLO_SEATS: &str = "solo-seats";

pub const SOLO_TIMES_KEPT: usize = 5;
const CHALLENGE_KEYS_KEPT: usize = 1000;

pub struct Storage {
    folder: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedSeat {
    pub server: String,
    pub code: RoomCode,
    pub name: Name,
    pub key: JoinKey,
    pub token: Option<Token>,
    /// The room's name when it was last seen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room_name: Option<RoomName>,
    /// Part of the seat's file names.
    id: u64,
    /// Set from the folder that the seat is read from.
    #[serde(skip)]
    is_solo: bool,
}

impl SavedSeat {
    pub fn solo(server: &Server, code: RoomCode, name: &Name) -> Self {
        Self { is_solo: true, ..Self::new(server, code, name) }
    }

    fn new(server: &Server, code: RoomCode, name: &Name) -> Self {
        Self {
            server: server.url().to_string(),
            code,
            name: name.clone(),
            key: JoinKey::from_random(rand::random()),
            token: None,
            room_name: None,
            id: rand::random(),
            is_solo: false,
        }
    }

    pub fn join_request(&self, host_key: Option<JoinKey>) -> JoinRequest {
        let Self { name, key, token, .. } = self.clone();
        JoinRequest::Seat { name, key, token, wait: true, host_key }
    }

    fn folder(&self) -> &'static str {
        if self.is_solo { SOLO_SEATS } else { SEATS }
    }
}

impl Storage {
    pub fn for_this_user() -> Self {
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

    /// If there is no `https` file yet, the list is built from the last server and the seats.
    pub fn https_servers(&self) -> HttpsServers {
        HttpsServers::read(&self.read("https").unwrap_or_else(|| {
            let of_seats = self.seats().into_iter().map(|seat| seat.server);
            of_seats.chain(self.server()).collect::<Vec<_>>().join("\n")
        }))
    }

    /// Merges with the file, since another terminal may have added a server.
    pub fn save_https_servers(&self, servers: &HttpsServers) {
        let all = HttpsServers::read(&format!("{}{servers}", self.https_servers()));
        write(self.path("https"), all.to_string().trim_end());
    }

    /// The servers that have accepted the create key with this fingerprint.
    pub fn servers_of_key(&self, fingerprint: &str) -> Vec<String> {
        let lines = self.read("create-keys").unwrap_or_default();
        let pairs = lines.lines().filter_map(|line| line.split_once(' '));
        pairs.filter(|&(_, key)| key == fingerprint).map(|(server, _)| server.into()).collect()
    }

    pub fn save_server_of_key(&self, fingerprint: &str, server: &str) {
        let (kept, new) = (self.read("create-keys"), format!("{server} {fingerprint}"));
        let others = kept.iter().flat_map(|kept| kept.lines()).filter(|&line| line != new);
        write(self.path("create-keys"), &others.chain([&*new]).collect::<Vec<_>>().join("\n"));
    }

    /// The key by which this device watches a room. It is the same at each run and differs for
    /// each host and room, so that one stored secret serves them all.
    pub fn watcher_key(&self, server: &Server, code: RoomCode) -> JoinKey {
        self.derived_key(server, &code.to_string())
    }

    /// The key with which this device opens a private link. It is the same at each run, so that the
    /// link still works here once it is used up.
    pub fn key_for_link(&self, server: &Server, person_key: &JoinKey) -> JoinKey {
        self.derived_key(server, person_key.as_str())
    }

    /// The key with which this device makes and plays challenges on a server.
    pub fn challenge_key(&self, server: &Server) -> JoinKey {
        self.derived_key(server, "challenges")
    }

    /// The key that made the challenge at this link, if that was done at another address.
    pub fn makers_key(&self, link: &str) -> Option<JoinKey> {
        let lines = self.read("challenges")?;
        let key = lines.lines().find_map(|line| line.strip_prefix(link)?.strip_prefix(' '))?;
        u128::from_str_radix(key, 16).ok().map(JoinKey::from_random)
    }

    pub fn save_makers_key(&self, link: &str, key: &JoinKey) {
        let (kept, new) = (self.read("challenges"), format!("{link} {}", key.as_str()));
        let others = kept.iter().flat_map(|kept| kept.lines()).filter(|&line| line != new);
        let lines: Vec<_> = [&*new].into_iter().chain(others).take(CHALLENGE_KEYS_KEPT).collect();
        write(self.path("challenges"), &lines.join("\n"));
    }

    fn derived_key(&self, server: &Server, purpose: &str) -> JoinKey {
        let stored = self.read("watcher").and_then(|it| u128::from_str_radix(it.trim(), 16).ok());
        let secret = stored.unwrap_or_else(|| {
            let secret = rand::random();
            write(self.path("watcher"), &format!("{secret:032x}"));
            secret
        });
        let host = server.url().host_str().unwrap_or_default();
        let digest = Sha256::digest(format!("{secret:032x} {host} {purpose}"));
        JoinKey::from_random(u128::from_be_bytes(std::array::from_fn(|at| digest[at])))
    }

    /// The most recently used seat comes first.
    pub fn seats(&self) -> Vec<SavedSeat> {
        self.seats_of(SEATS)
    }

    /// One seat for each room and name that a room has taken in, the most recently used first. A
    /// room that has moved to another address is given at the newest.
    pub fn rooms(&self) -> Vec<SavedSeat> {
        let mut seen = HashSet::new();
        let granted = self.seats().into_iter().filter(|seat| seat.token.is_some());
        granted.filter(|seat| seen.insert(format!("{} {}", seat.code, seat.name))).collect()
    }

    /// The seats of solo runs whose program exited between the last claim and its verdict.
    pub fn pending_solo_seats(&self, server: &Server) -> Vec<SavedSeat> {
        let seats = self.seats_of(SOLO_SEATS).into_iter();
        seats.filter(|seat| server.has_url(&seat.server) && !self.is_in_use(seat)).collect()
    }

    fn seats_of(&self, folder: &str) -> Vec<SavedSeat> {
        let files = self.path(folder).and_then(|folder| fs::read_dir(folder).ok());
        let read = |file: fs::DirEntry| {
            let seat: SavedSeat = serde_json::from_slice(&fs::read(file.path()).ok()?).ok()?;
            let seat = SavedSeat { is_solo: folder == SOLO_SEATS, ..seat };
            Some((file.metadata().ok()?.modified().ok()?, seat))
        };
        let mut seats: Vec<_> = files.into_iter().flatten().flatten().filter_map(read).collect();
        seats.sort_by_key(|(saved, _)| Reverse(*saved));
        seats.into_iter().map(|(_, seat)| seat).collect()
    }

    /// The seat last taken there under this name, or a new one.
    pub fn seat(&self, server: &Server, code: RoomCode, name: &Name) -> SavedSeat {
        match self.seats_in(server, code).find(|seat| seat.name.reads_as(name)) {
            // Update the URL, since the server may have moved to HTTPS.
            Some(seat) => SavedSeat { server: server.url().to_string(), ..seat },
            None => SavedSeat::new(server, code, name),
        }
    }

    /// The default name in this room. It is never one that another terminal is playing under.
    pub fn name_in(&self, server: &Server, code: RoomCode) -> Option<Name> {
        self.name_among(self.seats_in(server, code))
    }

    pub fn name_in_room_of(&self, seat: &SavedSeat) -> Option<Name> {
        let is_same_room = |it: &SavedSeat| it.server == seat.server && it.code == seat.code;
        self.name_among(self.seats().into_iter().filter(is_same_room))
    }

    fn name_among(&self, seats: impl Iterator<Item = SavedSeat>) -> Option<Name> {
        let (busy, free): (Vec<_>, Vec<_>) = seats.partition(|seat| self.is_in_use(seat));
        let usual = self.name().filter(|name| busy.iter().all(|seat| !seat.name.reads_as(name)));
        free.into_iter().next().map(|seat| seat.name).or(usual)
    }

    /// Takes a file lock that tells other terminals that the seat is in use, until it is dropped.
    pub fn mark_in_use(&self, seat: &SavedSeat) -> Option<File> {
        let file = File::create(self.seat_path(seat, "lock")?).ok()?;
        file.try_lock_shared().ok().map(|()| file)
    }

    pub fn is_muted(&self) -> bool {
        self.read("muted").is_some_and(|muted| muted.trim() == "true")
    }

    pub fn save_muted(&self, is_muted: bool) {
        write(self.path("muted"), &is_muted.to_string());
    }

    pub fn solo_times(&self) -> SoloTimes {
        let all = Variant::all().map(|variant| (variant, self.solo_times_with(variant, None)));
        all.filter(|(_, times)| !times.is_empty()).collect()
    }

    /// Merges with the file, since another terminal may have added a time.
    pub fn save_solo_time(&self, variant: Variant, ms: u32) {
        let times = self.solo_times_with(variant, Some(ms));
        let lines: Vec<_> = times.iter().map(u32::to_string).collect();
        write(self.path(&solo_file(variant)), &lines.join("\n"));
    }

    fn solo_times_with(&self, variant: Variant, another: Option<u32>) -> Vec<u32> {
        let kept = self.read(&solo_file(variant)).unwrap_or_default();
        let mut times: Vec<_> =
            kept.lines().filter_map(|it| it.parse().ok()).chain(another).collect();
        times.sort_unstable();
        times.truncate(SOLO_TIMES_KEPT);
        times
    }

    pub fn save_name(&self, name: &Name) {
        write(self.path("name"), name.as_str());
    }

    pub fn save_server(&self, server: &str) {
        write(self.path("server"), server);
    }

    /// False if the seat could not be written, so that the next run will not find it.
    pub fn holds(&self, seat: &SavedSeat) -> bool {
        self.seat_path(seat, "json").is_some_and(|path| path.is_file())
    }

    pub fn save_seat(&self, seat: &SavedSeat) {
        if let Ok(json) = serde_json::to_string(seat) {
            write(self.seat_path(seat, "json"), &json);
        }
    }

    /// Deletes seats over the limit, never `newest`: those with no token first, then the oldest.
    pub fn trim_seats(&self, newest: &SavedSeat) {
        let mut others = self.seats_of(newest.folder());
        others.retain(|seat| seat.id != newest.id);
        others.sort_by_key(|seat| seat.token.is_none());
        others.iter().skip(SEATS_KEPT - 1).for_each(|seat| self.delete_seat(seat));
    }

    pub fn delete_seat(&self, seat: &SavedSeat) {
        for path in ["json", "lock"].into_iter().filter_map(|kind| self.seat_path(seat, kind)) {
            let _ = fs::remove_file(path);
        }
    }

    /// Deletes this device's seats in a room, under every name.
    pub fn delete_room(&self, server: &Server, code: RoomCode) {
        self.seats_in(server, code).for_each(|seat| self.delete_seat(&seat));
    }

    /// Keeps the key of a seat that was never granted for another name, since a locked room knows
    /// its guests by their keys. If a seat is already stored under that name, it is kept instead.
    pub fn rename_seat(&self, server: &Server, seat: &SavedSeat, name: &Name) {
        self.delete_seat(seat);
        if !self.seats_in(server, seat.code).any(|other| other.name.reads_as(name)) {
            self.save_seat(&SavedSeat { name: name.clone(), ..seat.clone() });
        }
    }

    fn seats_in(&self, server: &Server, code: RoomCode) -> impl Iterator<Item = SavedSeat> {
        self.seats()
            .into_iter()
            .filter(move |seat| server.has_url(&seat.server) && seat.code == code)
    }

    fn is_in_use(&self, seat: &SavedSeat) -> bool {
        let file = self.seat_path(seat, "lock").and_then(|path| File::open(path).ok());
        file.is_some_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
    }

    fn seat_path(&self, seat: &SavedSeat, kind: &str) -> Option<PathBuf> {
        self.path(&format!("{}/{}-{:x}.{kind}", seat.folder(), seat.code, seat.id))
    }

    fn path(&self, file: &str) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join(file))
    }

    fn read(&self, file: &str) -> Option<String> {
        fs::read_to_string(self.path(file)?).ok()
    }
}

fn solo_file(Variant { junior, memory }: Variant) -> String {
    format!("solo{}{}", if junior { "-junior" } else { "" }, if memory { "-memory" } else { "" })
}

/// Replaces the file atomically. It keeps the temporary file's owner-only permissions.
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
mod tests;
