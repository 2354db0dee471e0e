//! A room's task: take an input, store what it settled, show it.

use std::{sync::Arc, time::Duration};

use photofinish_games::Outcome;
use photofinish_protocol::{RefusalCode, ReplayId, RoomCode};
use tokio::time::{sleep, timeout};

use super::{
    LiveRooms, Summary,
    handle::{RoomHandle, Status},
};
use crate::{
    limits::EMPTY_ROOM_TIME,
    metrics::{self, GaugeGuard},
    now,
    room::{Commit, Event, Input, Record, Room},
    store::{Claim, Epoch, StoreError},
};

/// A commit that takes longer than this pauses the game.
const SLOW_COMMIT: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(500);

struct RoomTask {
    rooms: Arc<LiveRooms>,
    code: RoomCode,
    handle: Arc<RoomHandle>,
    /// What to tell those who asked for the room, when this task ends.
    final_status: Status,
}

/// This also runs after a panic. The sockets are closed, and their clients rejoin a reloaded room.
impl Drop for RoomTask {
    fn drop(&mut self) {
        self.rooms.remove(self.code, &self.handle);
        self.handle.close(self.final_status.clone());
    }
}

pub(super) async fn run(rooms: Arc<LiveRooms>, code: RoomCode, handle: Arc<RoomHandle>) {
    let mut task =
        RoomTask { rooms, code, handle, final_status: Status::Refused(RefusalCode::RoomDamaged) };
    let abandoned = task.handle.abandoned.clone();
    let ended = tokio::select! {
        biased;
        () = abandoned.cancelled() => Ok(Status::Refused(RefusalCode::Busy)),
        ended = task.claim_and_serve() => ended,
    };
    task.final_status = match ended {
        Ok(final_status) => final_status,
        Err(error @ StoreError::Damaged(_)) => {
            tracing::error!("cannot open the room: {error}");
            Status::Refused(RefusalCode::RoomDamaged)
        }
        // The store reports its own outage, once.
        Err(StoreError::Unavailable(_)) => Status::Refused(RefusalCode::Busy),
        Err(StoreError::Lost(cause)) => {
            tracing::warn!("the room must be loaded again: {cause}");
            Status::Refused(RefusalCode::Busy)
        }
    };
}

impl RoomTask {
    async fn claim_and_serve(&mut self) -> Result<Status, StoreError> {
        let missing = Ok(Status::Refused(RefusalCode::NoSuchRoom));
        let epoch = match self.rooms.store.claim(self.code).await? {
            Claim::Mine(epoch) => epoch,
            Claim::Elsewhere(owner, record) => {
                return Ok(Status::Elsewhere(owner, Summary::of(&record)));
            }
            Claim::Missing => return missing,
        };
        let Some(mut room) = self.load().await? else { return missing };
        self.final_status = Status::Refused(RefusalCode::Busy);
        let _counted = GaugeGuard::new("photofinish_rooms");
        self.serve(&mut room, epoch).await?;
        Ok(self.final_status.clone())
    }

    /// Boxed, because each `async fn` that a `Room` passes through would reserve space for a copy.
    async fn load(&self) -> Result<Option<Box<Room>>, StoreError> {
        let Some(saved) = self.rooms.store.load(self.code).await? else { return Ok(None) };
        let room = Room::open(self.code, saved, rand::make_rng(), now());
        let room = room.ok_or_else(|| StoreError::Damaged("its outcomes make no game".into()))?;
        // Build a view now, so that corrupt data is reported as `room_damaged`.
        room.view_for(None);
        Ok(Some(Box::new(room)))
    }

    async fn serve(&self, room: &mut Room, epoch: Epoch) -> Result<(), StoreError> {
        self.handle.set_status(Status::Open(Summary::of(room.record())));
        *self.handle.attendance.lock() = Some(room.attendance());
        let mut running = running_game(room.record());
        loop {
            let next = self.handle.next(room.deadline());
            let (input, stamp) = if self.handle.is_empty() {
                match timeout(EMPTY_ROOM_TIME, next).await {
                    Ok(next) => next,
                    Err(_) if self.rooms.remove_if_empty(self.code, &self.handle) => return Ok(()),
                    Err(_) => continue,
                }
            } else {
                next.await
            };
            let stopping = matches!(input, Input::Stop);
            let mut attendance_changed =
                matches!(input, Input::Socket(_, Event::Join { .. } | Event::Gone));
            if let Input::Socket(_, Event::Join { join, .. }) = &input
                && join.host_key.is_some()
                && let Ok(link) = self.rooms.store.host_link(self.code).await
            {
                room.set_host_link(link);
            }
            room.handle(input, stamp);
            while let Some(commit) = room.take_commit() {
                let began = now();
                self.store(room, &commit, epoch).await?;
                let outcomes = commit.chapter.iter().flat_map(|chapter| &chapter.outcomes);
                metrics::committed(now() - began, outcomes.filter_map(Outcome::verdict_wait));
                self.handle.set_status(Status::Open(Summary::of(room.record())));
                if let Some(record) = &commit.record {
                    attendance_changed = true;
                    log_start_or_end(&mut running, record);
                }
            }
            if attendance_changed {
                *self.handle.attendance.lock() = Some(room.attendance());
            }
            if stopping {
                return Ok(());
            }
            self.handle.deliver(room.publish(now()));
        }
    }

    /// Tries for as long as the store is merely unavailable.
    async fn store(
        &self,
        room: &mut Room,
        commit: &Commit,
        epoch: Epoch,
    ) -> Result<(), StoreError> {
        let mut storing = std::pin::pin!(async {
            loop {
                match self.rooms.store.commit(commit.clone(), epoch).await {
                    Err(StoreError::Unavailable(_)) => sleep(RETRY).await,
                    done => return done,
                }
            }
        });
        if let Ok(done) = timeout(SLOW_COMMIT, &mut storing).await {
            return done;
        }
        self.handle.deliver(room.stalled());
        // A newcomer could get no answer until this is over.
        self.handle.set_status(Status::Stalled);
        storing.await?;
        room.recovered(now());
        Ok(())
    }
}

fn running_game(record: &Record) -> Option<ReplayId> {
    record.game.as_ref().filter(|game| !game.finished).map(|game| game.id.clone())
}

/// `running` is the game that was running before `record` was stored. No name is logged, and no
/// replay id, since that gives the names.
fn log_start_or_end(running: &mut Option<ReplayId>, record: &Record) {
    let before = std::mem::replace(running, running_game(record));
    let game = record.game.as_ref();
    if before.is_some() && before != *running {
        tracing::info!(cut_short = game.is_none_or(|game| game.cut_short), "game ended");
    }
    if let Some(game) = game.filter(|_| running.is_some() && before != *running) {
        let (players, bots) = game.players.iter().partition::<Vec<_>, _>(|it| it.bot.is_none());
        let (game, players, bots) = (game.setup.kind(), players.len(), bots.len());
        tracing::info!(?game, players, bots, "game started");
    }
}
