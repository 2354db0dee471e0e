//! A room's task: it loads the room, and does the waiting, storing and sending for its loop.

use std::{sync::Arc, time::Instant};

use futures_util::future::OptionFuture;
use photofinish_games::Outcome;
use photofinish_protocol::{RefusalCode, ReplayId, RoomCode};
use tokio::time::{sleep_until, timeout};

use super::{
    LiveRooms, RoomSummary,
    handle::{RoomHandle, Status},
};
use crate::{
    limits::EMPTY_ROOM_TIME,
    metrics::{self, GaugeGuard},
    now,
    room::{Event, Input, Next, Record, Room, RoomLoop},
    store::{Epoch, Ownership, StoreError},
};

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
            Ownership::Mine(epoch) => epoch,
            Ownership::Elsewhere(owner, record) => {
                return Ok(Status::Elsewhere(owner, RoomSummary::of(&record)));
            }
            Ownership::Missing => return missing,
        };
        let Some(mut room_loop) = self.load().await? else { return missing };
        self.final_status = Status::Refused(RefusalCode::Busy);
        let _counted = GaugeGuard::new("photofinish_rooms");
        self.serve(&mut room_loop, epoch).await?;
        Ok(self.final_status.clone())
    }

    /// Boxed, because each `async fn` that a `Room` passes through would reserve space for a copy.
    async fn load(&self) -> Result<Option<Box<RoomLoop>>, StoreError> {
        let Some(saved) = self.rooms.store.load(self.code).await? else { return Ok(None) };
        let room = Room::open(self.code, saved, rand::make_rng(), now());
        let room = room.ok_or_else(|| StoreError::Damaged("its outcomes make no game".into()))?;
        // Build a view now, so that corrupt data is reported as `room_damaged`.
        room.view_for(None);
        Ok(Some(Box::new(RoomLoop::new(room))))
    }

    /// Does the I/O that the loop asks for.
    async fn serve(&self, room_loop: &mut RoomLoop, epoch: Epoch) -> Result<(), StoreError> {
        self.update_status(&room_loop.room);
        let mut running = running_game(room_loop.room.record());
        let (mut storing, mut is_status_current) = (OptionFuture::default(), true);
        loop {
            match room_loop.next(now()) {
                Next::AwaitInput { deadline } => {
                    let Some((input, stamp)) = self.next_input(deadline).await else { break };
                    is_status_current &=
                        !matches!(input, Input::Socket(_, Event::Join { .. } | Event::Gone));
                    self.fetch_host_link(&input, &mut room_loop.room).await;
                    room_loop.handle(input, stamp);
                }
                Next::TakeWaiting { deadline } => {
                    if let Some((input, stamp)) = self.handle.take_for_same_commit(deadline) {
                        room_loop.handle(input, stamp);
                    }
                }
                Next::Store(commit) => {
                    storing = Some(self.rooms.store.commit(*commit, epoch)).into();
                }
                Next::AwaitStore { deadline } => tokio::select! {
                    biased;
                    Some(result) = &mut storing => {
                        storing = None.into();
                        if let Some(record) = note_attempt(room_loop, result)? {
                            is_status_current = false;
                            log_start_or_end(&mut running, &record);
                        }
                    }
                    Some(()) = OptionFuture::from(deadline.map(|at| sleep_until(at.into()))) => {}
                },
                Next::ReportSlowStore(frames) => {
                    self.handle.deliver(frames);
                    self.handle.set_status(Status::WaitingForStore);
                    is_status_current = false;
                }
                Next::Publish(frames) => {
                    if !std::mem::replace(&mut is_status_current, true) {
                        self.update_status(&room_loop.room);
                    }
                    self.handle.deliver(frames);
                }
                Next::Stop => break,
            }
        }
        Ok(())
    }

    /// `None` once the room has been empty for so long that it has left memory.
    async fn next_input(&self, deadline: Option<Instant>) -> Option<(Input, Instant)> {
        while self.handle.is_empty() {
            match timeout(EMPTY_ROOM_TIME, self.handle.next(deadline)).await {
                Ok(next) => return Some(next),
                Err(_) if self.rooms.remove_if_empty(self.code, &self.handle) => return None,
                Err(_) => {}
            }
        }
        Some(self.handle.next(deadline).await)
    }

    /// `host-link` writes to the store while the room is in memory.
    async fn fetch_host_link(&self, input: &Input, room: &mut Room) {
        if let Input::Socket(_, Event::Join { join, .. }) = input
            && join.host_key.is_some()
            && let Ok(link) = self.rooms.store.host_link(self.code).await
        {
            room.set_host_link(link);
        }
    }

    /// Updates what the HTTP routes and `status` say of the room.
    fn update_status(&self, room: &Room) {
        self.handle.set_status(Status::Open(RoomSummary::of(room.record())));
        *self.handle.attendance.lock() = Some(room.attendance());
    }
}

/// Tells the loop how an attempt to commit ended. Returns the record, if one was stored.
fn note_attempt(
    room_loop: &mut RoomLoop,
    result: Result<(), StoreError>,
) -> Result<Option<Record>, StoreError> {
    if let Err(StoreError::Unavailable(_)) = result {
        room_loop.store_failed(now());
        return Ok(None);
    }
    result?;
    Ok(room_loop.stored(now()).and_then(|(commit, time)| {
        let outcomes = commit.batch.iter().flat_map(|batch| &batch.outcomes);
        metrics::committed(time, outcomes.filter_map(Outcome::verdict_wait));
        commit.record
    }))
}

fn running_game(record: &Record) -> Option<ReplayId> {
    record.running_game().map(|game| game.id)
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
