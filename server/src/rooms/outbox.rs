//! The frames that wait for one socket.
//!
//! A tokio channel would do, but it allocates for 32 frames at once, and this seldom holds two.

use std::{
    collections::VecDeque,
    future::poll_fn,
    sync::Arc,
    task::{Poll, Waker},
};

use parking_lot::Mutex;

use crate::{limits::OUTBOX, room::Frame};

/// A socket with so many frames waiting is behind, and is spared those that may be dropped.
const BEHIND: usize = OUTBOX / 8;
/// The space that is kept after a burst.
const USUAL: usize = 4;

/// The room's end. Dropping it ends the socket's [`Frames`], after those that wait.
pub(super) struct Outbox(Arc<Mutex<Waiting>>);

/// The socket's end.
pub struct Frames(Arc<Mutex<Waiting>>);

#[derive(Default)]
struct Waiting {
    frames: VecDeque<Frame>,
    closed: bool,
    reader: Option<Waker>,
}

pub(super) fn open() -> (Outbox, Frames) {
    let waiting = Arc::default();
    (Outbox(Arc::clone(&waiting)), Frames(waiting))
}

impl Outbox {
    /// False if it is full.
    pub fn push(&self, frame: Frame) -> bool {
        let mut waiting = self.0.lock();
        if matches!(frame, Frame::Droppable(_)) && waiting.frames.len() > BEHIND {
            return true;
        }
        let has_room = waiting.frames.len() < OUTBOX;
        if has_room {
            waiting.frames.push_back(frame);
            waiting.wake();
        }
        has_room
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        let mut waiting = self.0.lock();
        waiting.closed = true;
        waiting.wake();
    }
}

impl Waiting {
    fn wake(&mut self) {
        if let Some(reader) = self.reader.take() {
            reader.wake();
        }
    }
}

impl Frames {
    /// `None` once the room has ended, or the socket has fallen too far behind. Safe to cancel.
    pub async fn next(&mut self) -> Option<Frame> {
        poll_fn(|context| {
            let mut waiting = self.0.lock();
            let next = waiting.frames.pop_front();
            if next.is_some() || waiting.closed {
                return Poll::Ready(next);
            }
            waiting.frames.shrink_to(USUAL);
            waiting.reader = Some(context.waker().clone());
            Poll::Pending
        })
        .await
    }
}
