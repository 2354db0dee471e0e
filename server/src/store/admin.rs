//! What the operator's commands read and change. They go straight to the database, beside a running
//! server, so they are open to whoever can use its data and to nobody over the network.

use std::{fmt, time::Duration};

use async_trait::async_trait;
use photofinish_protocol::{Name, RoomCode};

use super::{Challenges, StoreError};
use crate::{
    counted,
    room::{Attendance, Record, SecretHash},
};

#[async_trait]
pub trait Admin: Challenges {
    async fn servers_running(&self) -> Result<u64, StoreError>;

    async fn totals(&self) -> Result<Totals, StoreError>;

    /// The finished games that belong to no room: it has expired, or they are from schema 1.
    async fn games_without_a_room(&self) -> Result<u64, StoreError>;

    /// Where players reach the server that started last.
    async fn url(&self) -> Result<Option<String>, StoreError>;

    /// The most recently used first.
    async fn rooms(&self, only_in_memory: bool) -> Result<Vec<StoredRoom>, StoreError>;

    async fn room(&self, code: RoomCode) -> Result<Option<StoredRoom>, StoreError>;

    /// Deletes the room and its games, and asks the server that has it in memory to drop it.
    async fn delete_room(&self, code: RoomCode) -> Result<(), StoreError>;

    /// Forgets everybody of this name, and asks that server to load the room again.
    async fn forget(&self, code: RoomCode, name: &Name) -> Result<(), StoreError>;

    /// True until that server has done what it was asked.
    async fn is_outdated_in_memory(&self, code: RoomCode) -> Result<bool, StoreError>;

    /// Replaces any earlier link.
    async fn set_host_link(&self, code: RoomCode, link: SecretHash) -> Result<(), StoreError>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Totals {
    pub rooms: u64,
    /// Finished ones.
    pub games: u64,
    pub bytes: u64,
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} and {}", counted(self.rooms, "room"), counted(self.games, "finished game"))
    }
}

#[derive(Debug)]
pub struct StoredRoom {
    pub code: String,
    /// `None` if it is damaged.
    pub record: Option<Record>,
    /// `None` unless a running server has it in memory.
    pub attendance: Option<Attendance>,
    pub unused_for: Duration,
    /// Finished ones.
    pub games: u64,
}
