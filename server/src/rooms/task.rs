//! A room's task: take an input, store what it settled, show it.

use std::{sync::Arc, time::Duration};

use photofinish_protocol::{RefusalCode, RoomCode};
use tokio::time::{sleep, timeout};

use super::{Hub, Rooms, Summary};
use crate::{
    limits::EMPTY_ROOM_TIME,
    now,
    room::{Commit, Input, Room},
    store::StoreError,
};

/// A commit that takes longer than this pauses the game.
const PATIENCE: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(500);

struct Owner {
    rooms: Arc<Rooms>,
    code: RoomCode,
    hub: Arc<Hub>,
    /// What to tell those who asked for the room, when this task ends.
    farewell: RefusalCode,
}

/// Also runs after a panic, whose sockets then rejoin a room that is loaded afresh.
impl Drop for Owner {
    fn drop(&mut self) {
        self.rooms.evict(self.code, &self.hub);
        self.hub.close(self.farewell);
    }
}

#[tracing::instrument(name = "room", skip_all, fields(%code))]
pub(super) async fn run(rooms: Arc<Rooms>, code: RoomCode, hub: Arc<Hub>) {
    let mut owner = Owner { rooms, code, hub, farewell: RefusalCode::RoomDamaged };
    match owner.load().await {
        Ok(Some(mut room)) => {
            owner.farewell = RefusalCode::Busy;
            if let Err(error) = owner.serve(&mut room).await {
                tracing::error!("the room is closed: {error}");
            }
        }
        Ok(None) => owner.farewell = RefusalCode::NoSuchRoom,
        Err(error) => {
            tracing::error!("cannot open the room: {error}");
            if let StoreError::Unavailable(_) = error {
                owner.farewell = RefusalCode::Busy;
            }
        }
    }
}

impl Owner {
    async fn load(&self) -> Result<Option<Room>, StoreError> {
        let Some(saved) = self.rooms.store.load(self.code).await? else { return Ok(None) };
        let room = Room::open(self.code, saved, rand::make_rng(), now());
        let room = room.ok_or_else(|| StoreError::Damaged("its outcomes make no game".into()))?;
        // Damage that only a view would trip over must do so while the room is still called damaged.
        room.view_for(None);
        Ok(Some(room))
    }

    async fn serve(&self, room: &mut Room) -> Result<(), StoreError> {
        self.announce(room);
        loop {
            let next = self.hub.next(room.deadline());
            let (input, stamp) = if self.hub.is_deserted() {
                match timeout(EMPTY_ROOM_TIME, next).await {
                    Ok(next) => next,
                    Err(_) if self.rooms.retire(self.code, &self.hub) => return Ok(()),
                    Err(_) => continue,
                }
            } else {
                next.await
            };
            let stopping = matches!(input, Input::Stop);
            room.handle(input, stamp);
            while let Some(commit) = room.take_commit() {
                self.store(room, commit).await?;
            }
            if stopping {
                return Ok(());
            }
            self.announce(room);
            self.hub.deliver(room.publish(now()));
        }
    }

    fn announce(&self, room: &Room) {
        self.hub.announce(Ok(Summary { game: room.kind(), phase: room.phase() }));
    }

    /// Tries for as long as the store is merely unavailable.
    async fn store(&self, room: &mut Room, commit: Commit) -> Result<(), StoreError> {
        let mut storing = std::pin::pin!(async {
            loop {
                match self.rooms.store.commit(commit.clone()).await {
                    Err(StoreError::Unavailable(_)) => sleep(RETRY).await,
                    done => return done,
                }
            }
        });
        if let Ok(done) = timeout(PATIENCE, &mut storing).await {
            return done;
        }
        self.hub.deliver(room.stalled());
        storing.await?;
        room.recovered(now());
        Ok(())
    }
}
