//! Where a room's task and its sockets meet.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use photofinish_protocol::{GameKind, Phase, RefusalCode};
use tokio::sync::{Notify, watch};
use tokio_util::sync::CancellationToken;

use super::{
    outbox::{self, Frames, Outbox},
    stalls::{Reading, StallClock},
};
use crate::{
    limits::INBOX,
    room::{Attendance, Event, Frame, Input, Queue, Record, SocketId},
    store::Owner,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub game: GameKind,
    pub phase: Phase,
}

impl Summary {
    pub(super) fn of(record: &Record) -> Self {
        let phase = match &record.game {
            None => Phase::Lobby,
            Some(billing) if billing.finished => Phase::Finished,
            Some(_) => Phase::Playing,
        };
        Self { game: record.kind(), phase }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Status {
    Open(Summary),
    Elsewhere(Owner, Summary),
    /// It waits for the store.
    Stalled,
    Refused(RefusalCode),
}

pub struct Hub {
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

/// One socket's link to its room. Dropping it tells the room that the socket is gone.
pub struct Port {
    hub: Arc<Hub>,
    id: SocketId,
    /// Whether the room has heard of this socket.
    known: bool,
    pub frames: Frames,
}

impl Hub {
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

    pub fn connect(self: Arc<Self>) -> Port {
        let (outbox, frames) = outbox::open();
        let mut outboxes = self.outboxes.lock();
        outboxes.last_id += 1;
        let id = SocketId(outboxes.last_id);
        if !outboxes.closed {
            outboxes.of.insert(id, outbox);
        }
        drop(outboxes);
        Port { hub: self, id, known: false, frames }
    }

    pub(super) async fn status(&self) -> Status {
        let mut status = self.status.subscribe();
        let known = status.wait_for(Option::is_some).await.ok().and_then(|status| status.clone());
        known.unwrap_or(Status::Refused(RefusalCode::Busy))
    }

    /// Says whether it is news.
    pub(super) fn announce(&self, status: Status) -> bool {
        self.status.send_if_modified(|old| old.replace(status.clone()) != Some(status))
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
        if !self.is_deserted() {
            self.inbox.lock().stamp();
            self.posted.notify_one();
        }
    }

    /// The next input, or a tick at `deadline`. Safe to cancel.
    pub(super) async fn next(&self, deadline: Option<Instant>) -> (Input, Instant) {
        loop {
            if let Some(next) = self.take(deadline) {
                return next;
            }
            match deadline {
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

    /// Never waits: a socket whose queue is full is cut off, and finds its place again by rejoining.
    pub(super) fn deliver(&self, frames: Vec<(SocketId, Frame)>) {
        let mut outboxes = self.outboxes.lock();
        for (socket, frame) in frames {
            if outboxes.of.get(&socket).is_some_and(|outbox| !outbox.push(frame)) {
                outboxes.of.remove(&socket);
            }
        }
    }

    pub(super) fn is_deserted(&self) -> bool {
        self.outboxes.lock().of.is_empty()
    }

    /// Ends every socket, and tells whoever still waits for the room why there is none.
    pub(super) fn close(&self, why: Status) {
        *self.outboxes.lock() = Outboxes { closed: true, ..Outboxes::default() };
        self.announce(why);
    }
}

impl Port {
    /// For what the server itself caused, whose number a client cannot raise.
    pub fn report(&self, event: Event) {
        self.hub.post(Input::Socket(self.id, event));
    }

    /// For what a client sent. False if the room is too far behind to take it.
    pub fn offer(&mut self, event: Event) -> bool {
        let has_room = self.hub.inbox.lock().queue.len() < INBOX;
        if has_room {
            self.known = true;
            self.report(event);
        }
        has_room
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        self.hub.outboxes.lock().of.remove(&self.id);
        // The last one to go wakes the room, so that it can leave memory.
        if self.known || (self.hub.is_deserted() && self.hub.inbox.lock().queue.is_empty()) {
            self.report(Event::Gone);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;
    use crate::limits::OUTBOX;

    fn hub() -> Arc<Hub> {
        Arc::new(Hub::new(Arc::new(StallClock::new())))
    }

    /// How many frames wait, and whether the socket is cut off after them.
    fn drain(port: &mut Port) -> (usize, bool) {
        let mut next = || port.frames.next().now_or_never();
        (std::iter::from_fn(|| next()?).count(), next().is_some())
    }

    #[test]
    fn s11_a_socket_that_stops_reading_is_cut_off_at_a_bounded_queue_and_others_get_everything() {
        let hub = hub();
        let (mut stalled, mut reading) = (hub.clone().connect(), hub.clone().connect());
        for n in 0..OUTBOX * 2 {
            let frame = Frame::Text(n.to_string());
            hub.deliver(vec![(stalled.id, frame.clone()), (reading.id, frame.clone())]);
            assert_eq!(reading.frames.next().now_or_never(), Some(Some(frame)));
        }
        assert_eq!((drain(&mut stalled), drain(&mut reading)), ((OUTBOX, true), (0, false)));
    }

    #[test]
    fn droppable_messages_never_cost_a_socket_its_place() {
        let hub = hub();
        let mut slow = hub.clone().connect();
        hub.deliver(vec![(slow.id, Frame::Droppable(String::new())); OUTBOX * 2]);
        let (waiting, cut_off) = drain(&mut slow);
        assert!((1..OUTBOX / 2).contains(&waiting) && !cut_off);
    }

    #[test]
    fn a_room_that_is_behind_takes_no_more_commands() {
        let mut port = hub().connect();
        assert_eq!((0..INBOX * 2).filter(|_| port.offer(Event::Gone)).count(), INBOX);
    }
}
