//! The rooms that are in memory. Each has one task, which alone changes it.

mod handle;
mod stalls;
mod task;

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use photofinish_protocol::{Refusal, RefusalCode, RoomCode};
use rand::prelude::*;
use tokio_util::task::TaskTracker;
use tracing::Instrument;

pub use self::handle::{RoomChannel, RoomSummary};
use self::{
    handle::{RoomHandle, Status},
    stalls::StallClock,
};
use crate::{
    limits::ROOMS_IN_MEMORY,
    room::{Attendance, Input, Record},
    store::{Created, CreatorHash, Owner, Store},
};

pub struct LiveRooms {
    store: Arc<dyn Store>,
    /// `None` once the server is stopping.
    open: Mutex<Option<HashMap<RoomCode, Arc<RoomHandle>>>>,
    tasks: TaskTracker,
    clock: Arc<StallClock>,
    /// Held while a room is evicted, so that two creations do not choose the same one.
    evicting: tokio::sync::Mutex<()>,
}

pub enum Location {
    /// The room stays in memory for as long as this is held.
    Here(RoomChannel),
    Elsewhere(Owner),
}

impl LiveRooms {
    pub fn new(store: Arc<dyn Store>) -> Self {
        let (open, clock) = (Mutex::new(Some(HashMap::new())), Arc::new(StallClock::new()));
        Self {
            store,
            open,
            tasks: TaskTracker::new(),
            clock,
            evicting: tokio::sync::Mutex::default(),
        }
    }

    /// Keeps reading the clock, and tells every room when the server has stood still.
    pub async fn watch_for_stalls(self: Arc<Self>) {
        let mut reported = self.clock.read().downtime;
        loop {
            tokio::time::sleep(stalls::READ_EVERY).await;
            let downtime = self.clock.read().downtime;
            let ms = (downtime - std::mem::replace(&mut reported, downtime)).as_millis();
            if ms > 0
                && let Some(open) = self.open.lock().as_ref().filter(|open| !open.is_empty())
            {
                open.values().for_each(|handle| handle.report_stall());
                tracing::warn!(
                    "the server stalled for {ms} ms. Open races are run again, and no game \
                     clock counts that time"
                );
            }
        }
    }

    /// Only stores the room. It comes into memory when somebody asks for it.
    pub async fn create(
        &self,
        record: Record,
        creator: Option<CreatorHash>,
    ) -> Result<RoomCode, Refusal> {
        // A sixth of all codes are taken at most, so 20 draws all fail about once in 10^15.
        for _ in 0..20 {
            let code = RoomCode::draw(|below| rand::rng().random_range(..below));
            match self.store.create(code, record.clone(), creator).await {
                Ok(Created::Yes) => {
                    tracing::info!(%code, game = ?record.kind(), "room created");
                    return Ok(code);
                }
                Ok(Created::CodeTaken) => {}
                Ok(Created::TooManyRooms) if self.evict_stored_room().await => {}
                Ok(Created::TooManyRooms) | Err(_) => break,
            }
        }
        Err(RefusalCode::Busy.saying("The server cannot store another room now. Try again later."))
    }

    /// True if it deleted one.
    async fn evict_stored_room(&self) -> bool {
        let _turn = self.evicting.lock().await;
        let Ok(Some(code)) = self.store.upkeep().evict_room().await else { return false };
        tracing::info!(%code, "the store is full, so this unused room was deleted for a new one");
        true
    }

    pub async fn find(
        self: &Arc<Self>,
        code: RoomCode,
    ) -> Result<(Location, RoomSummary), Refusal> {
        let channel = self.open_channel(code).ok_or(RefusalCode::Busy)?;
        match channel.status().await {
            Status::Open(summary) => Ok((Location::Here(channel), summary)),
            Status::Elsewhere(owner, summary) => Ok((Location::Elsewhere(owner), summary)),
            Status::WaitingForStore => Err(RefusalCode::Busy.saying(
                "The server cannot store moves just now. The game is safe: try again soon.",
            )),
            Status::Refused(code) => Err(code.into()),
        }
    }

    pub fn in_memory(&self) -> Vec<RoomCode> {
        self.open.lock().iter().flat_map(HashMap::keys).copied().collect()
    }

    /// Who is in each room that this node serves.
    pub fn attendance(&self) -> HashMap<RoomCode, Attendance> {
        let open = self.open.lock();
        let handles = open.iter().flatten();
        handles
            .filter_map(|(&code, handle)| Some((code, handle.attendance.lock().clone()?)))
            .collect()
    }

    /// Tells every room to store its clock and end, and opens no more.
    pub fn stop(&self) {
        let open = self.open.lock().take();
        open.iter().flat_map(HashMap::values).for_each(|handle| handle.post(Input::Stop));
        self.tasks.close();
    }

    pub async fn stopped(&self) {
        self.tasks.wait().await;
    }

    /// Drops a room that is deleted, or may be another node's by now. Its sockets are closed, and rejoin.
    pub fn abandon(&self, code: RoomCode) {
        if let Some(handle) = self.open.lock().as_ref().and_then(|open| open.get(&code)) {
            handle.abandoned.cancel();
        }
    }

    pub fn abandon_all(&self) {
        self.in_memory().into_iter().for_each(|code| self.abandon(code));
    }

    /// Starts the room's task if there is none.
    fn open_channel(self: &Arc<Self>, code: RoomCode) -> Option<RoomChannel> {
        let mut open = self.open.lock();
        let open = open.as_mut()?;
        if !open.contains_key(&code) && open.len() < ROOMS_IN_MEMORY {
            let handle = Arc::new(RoomHandle::new(Arc::clone(&self.clock)));
            open.insert(code, Arc::clone(&handle));
            // An error span passes every filter, so every line that is logged has the room's code.
            let span = tracing::error_span!(parent: None, "room", %code);
            self.tasks.spawn(task::run(Arc::clone(self), code, handle).instrument(span));
        }
        open.get(&code).cloned().map(RoomHandle::open_channel)
    }

    /// Takes the room out of memory if there is no channel to it. Those are made under the same lock,
    /// so none can be about to appear.
    fn remove_if_empty(&self, code: RoomCode, handle: &RoomHandle) -> bool {
        let mut open = self.open.lock();
        let is_empty = handle.is_empty();
        if let Some(open) = open.as_mut().filter(|_| is_empty) {
            open.remove(&code);
        }
        is_empty
    }

    /// Takes the room out of memory, unless a newer task has it by now.
    fn remove(&self, code: RoomCode, handle: &Arc<RoomHandle>) {
        if let Some(open) = self.open.lock().as_mut()
            && open.get(&code).is_some_and(|listed| Arc::ptr_eq(listed, handle))
        {
            open.remove(&code);
        }
    }
}
