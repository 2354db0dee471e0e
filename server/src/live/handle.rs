//! What a room's task and its sockets share: the queue of inputs, and each socket's outgoing frames.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use photofinish_protocol::{GameKind, Phase, RefusalCode};
use tokio::sync::{Notify, mpsc, watch};
use tokio_util::sync::CancellationToken;

use super::stalls::{Reading, StallClock};
use crate::{
    limits::{INBOX, INBOX_PER_SOCKET, OUTBOX, OUTBOX_BYTES},
    room::{Attendance, Event, Frame, Input, Queue, Record, SocketId},
    store::Owner,
};

/// A socket with more frames waiting than this gets none of those that may be dropped.
const BEHIND: usize = OUTBOX / 8;

/// A timer adds a millisecond or two to any wait. For one this short, it is cheaper and quicker
/// to let the other tasks run and then look again.
const SHORT_WAIT: Duration = Duration::from_micros(100);
const MOST_YIELDS: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoomSummary {
    pub game: GameKind,
    pub phase: Phase,
}

impl RoomSummary {
    pub(super) fn of(record: &Record) -> Self {
        Self { game: record.kind(), phase: record.phase() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Status {
    Open(RoomSummary),
    Elsewhere(Owner, RoomSummary),
    WaitingForStore,
    Refused(RefusalCode),
}

pub struct RoomHandle {
    inbox: Mutex<Inbox>,
    posted: Notify,
    /// Ends the room's task wherever it is, even in the middle of a commit.
    pub(super) abandoned: CancellationToken,
    outboxes: Mutex<Outboxes>,
    /// `None` while the room is being loaded.
    status: watch::Sender<Option<Status>>,
    /// `None` unless this node serves the room.
    pub(super) attendance: Mutex<Option<Attendance>>,
}

struct Inbox {
    queue: Queue,
    clock: Arc<StallClock>,
    /// The server's downtime that this room has been told of.
    downtime: Duration,
}

impl Inbox {
    /// Reads the clock. A stall that has just ended is queued ahead of whatever gets this stamp.
    fn stamp(&mut self) -> Instant {
        let Reading { now, downtime } = self.clock.read();
        let stall = downtime - std::mem::replace(&mut self.downtime, downtime);
        if !stall.is_zero() {
            self.queue.push(Input::Stall { until: now }, now - stall);
        }
        now
    }
}

#[derive(Default)]
struct Outboxes {
    of: HashMap<SocketId, Outbox>,
    last_id: u64,
    closed: bool,
}

struct Outbox {
    /// Boxed, because even an empty channel keeps space for 64 items.
    frames: mpsc::Sender<Box<Frame>>,
    /// Of the frames that wait.
    bytes: Arc<AtomicUsize>,
}

/// Joins one socket to its room. Dropping it tells the room that the socket is gone.
pub struct RoomChannel {
    handle: Arc<RoomHandle>,
    id: SocketId,
    /// Whether the room has had any input from this socket.
    has_sent: bool,
    frames: mpsc::Receiver<Box<Frame>>,
    bytes_waiting: Arc<AtomicUsize>,
}

impl RoomHandle {
    pub(super) fn new(clock: Arc<StallClock>) -> Self {
        let inbox = Inbox { queue: Queue::default(), downtime: clock.read().downtime, clock };
        Self {
            inbox: Mutex::new(inbox),
            posted: Notify::new(),
            abandoned: CancellationToken::new(),
            outboxes: Mutex::default(),
            status: watch::Sender::default(),
            attendance: Mutex::default(),
        }
    }

    pub(super) fn open_channel(self: Arc<Self>) -> RoomChannel {
        let ((sender, frames), bytes_waiting) = (mpsc::channel(OUTBOX), Arc::default());
        let mut outboxes = self.outboxes.lock();
        outboxes.last_id += 1;
        let id = SocketId(outboxes.last_id);
        if !outboxes.closed {
            outboxes.of.insert(id, Outbox { frames: sender, bytes: Arc::clone(&bytes_waiting) });
        }
        drop(outboxes);
        RoomChannel { handle: self, id, has_sent: false, frames, bytes_waiting }
    }

    async fn status(&self) -> Status {
        let mut status = self.status.subscribe();
        let known = status.wait_for(Option::is_some).await.ok().and_then(|status| status.clone());
        known.unwrap_or(Status::Refused(RefusalCode::Busy))
    }

    pub(super) fn set_status(&self, status: Status) {
        self.status.send_if_modified(|old| old.replace(status.clone()) != Some(status));
    }

    /// The clock is read under the lock, so inputs are queued in the order of their stamps.
    pub(super) fn post(&self, input: Input) {
        let mut inbox = self.inbox.lock();
        let now = inbox.stamp();
        inbox.queue.push(input, now);
        drop(inbox);
        self.posted.notify_one();
    }

    /// Tells the room of a stall now, without waiting for its next input, if anybody is in it.
    pub(super) fn report_stall(&self) {
        if !self.is_empty() {
            self.inbox.lock().stamp();
            self.posted.notify_one();
        }
    }

    /// The next input, or a tick at `deadline`. Safe to cancel.
    pub(super) async fn next(&self, deadline: Option<Instant>) -> (Input, Instant) {
        let mut yields = 0..MOST_YIELDS;
        loop {
            if let Some(next) = self.take(deadline) {
                return next;
            }
            match deadline {
                Some(at) if at < crate::now() + SHORT_WAIT && yields.next().is_some() => {
                    tokio::task::yield_now().await;
                }
                Some(at) => drop(tokio::time::timeout_at(at.into(), self.posted.notified()).await),
                None => self.posted.notified().await,
            }
        }
    }

    fn take(&self, deadline: Option<Instant>) -> Option<(Input, Instant)> {
        let mut inbox = self.inbox.lock();
        let now = inbox.stamp();
        inbox.queue.pop(deadline, now)
    }

    pub(super) fn take_for_same_commit(
        &self,
        deadline: Option<Instant>,
    ) -> Option<(Input, Instant)> {
        self.inbox.lock().queue.pop_for_same_commit(deadline)
    }

    /// Never waits: a socket whose queue is full is closed, and its client rejoins.
    pub(super) fn deliver(&self, frames: Vec<(SocketId, Frame)>) {
        let mut outboxes = self.outboxes.lock();
        for (socket, frame) in frames {
            let Some(outbox) = outboxes.of.get(&socket) else { continue };
            if matches!(frame, Frame::Droppable(_)) && OUTBOX - outbox.frames.capacity() > BEHIND {
                continue;
            }
            let is_overdrawn = outbox.bytes.fetch_add(frame.bytes(), Relaxed) > OUTBOX_BYTES;
            if is_overdrawn || outbox.frames.try_send(Box::new(frame)).is_err() {
                outboxes.of.remove(&socket);
            }
        }
    }

    /// True if nobody holds a [`RoomChannel`] to it.
    pub(super) fn is_empty(&self) -> bool {
        self.outboxes.lock().of.is_empty()
    }

    /// Ends every socket, and gives `why` to whoever still waits for the room to load.
    pub(super) fn close(&self, why: Status) {
        *self.outboxes.lock() = Outboxes { closed: true, ..Outboxes::default() };
        self.set_status(why);
    }
}

impl RoomChannel {
    pub fn id(&self) -> SocketId {
        self.id
    }

    /// Waits until the room is loaded, or is known not to be here.
    pub(super) async fn status(&self) -> Status {
        self.handle.status().await
    }

    /// `None` once the room has ended, or the socket has fallen too far behind. Safe to cancel.
    pub async fn next_frame(&mut self) -> Option<Frame> {
        let frame = *self.frames.recv().await?;
        self.bytes_waiting.fetch_sub(frame.bytes(), Relaxed);
        Some(frame)
    }

    /// Queues an event that the server caused. A client cannot make more of these, so none is refused.
    pub fn report(&self, event: Event) {
        self.handle.post(Input::Socket(self.id, event));
    }

    /// Queues what a client sent. False if the room is far behind, and this socket is among the cause.
    pub fn offer(&mut self, event: Event) -> bool {
        let inbox = self.handle.inbox.lock();
        let has_room =
            inbox.queue.len() < INBOX || inbox.queue.len_from(self.id) < INBOX_PER_SOCKET;
        drop(inbox);
        if has_room {
            self.has_sent = true;
            self.report(event);
        }
        has_room
    }
}

impl Drop for RoomChannel {
    fn drop(&mut self) {
        self.handle.outboxes.lock().of.remove(&self.id);
        // The last one to go wakes the room, so that it can leave memory.
        if self.has_sent || (self.handle.is_empty() && self.handle.inbox.lock().queue.is_empty()) {
            self.report(Event::Gone);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn handle() -> Arc<RoomHandle> {
        Arc::new(RoomHandle::new(Arc::new(StallClock::new())))
    }

    /// How many frames wait, and whether the socket is cut off after them.
    fn drain(channel: &mut RoomChannel) -> (usize, bool) {
        (std::iter::from_fn(|| channel.frames.try_recv().ok()).count(), channel.frames.is_closed())
    }

    #[test]
    fn a_socket_that_stops_reading_is_cut_off_at_a_bounded_queue_and_others_get_everything() {
        let handle = handle();
        let (mut stalled, mut reading) =
            (handle.clone().open_channel(), handle.clone().open_channel());
        for n in 0..OUTBOX * 2 {
            let frame = Frame::Text(n.to_string().into());
            handle.deliver(vec![(stalled.id, frame.clone()), (reading.id, frame.clone())]);
            assert_eq!(reading.frames.try_recv(), Ok(Box::new(frame)));
        }
        assert_eq!((drain(&mut stalled), drain(&mut reading)), ((OUTBOX, true), (0, false)));
    }

    #[test]
    fn droppable_messages_never_cost_a_socket_its_place() {
        let handle = handle();
        let mut slow = handle.clone().open_channel();
        handle.deliver(vec![(slow.id, Frame::Droppable("".into())); OUTBOX * 2]);
        let (waiting, cut_off) = drain(&mut slow);
        assert!((1..OUTBOX / 2).contains(&waiting) && !cut_off);
    }

    #[test]
    fn a_socket_that_stops_reading_large_frames_is_cut_off_by_their_bytes() {
        let handle = handle();
        let mut stalled = handle.clone().open_channel();
        let frame = Frame::Text("x".repeat(OUTBOX_BYTES / 4).into());
        handle.deliver(vec![(stalled.id, frame); OUTBOX / 2]);
        assert_eq!(drain(&mut stalled), (5, true));
    }

    #[test]
    fn a_room_that_is_behind_takes_no_more_from_the_socket_that_filled_it_and_some_from_another() {
        let handle = handle();
        let mut channels = [handle.clone().open_channel(), handle.open_channel()];
        let taken =
            channels.each_mut().map(|it| (0..INBOX * 2).filter(|_| it.offer(Event::Gone)).count());
        assert_eq!(taken, [INBOX, INBOX_PER_SOCKET]);
    }
}
