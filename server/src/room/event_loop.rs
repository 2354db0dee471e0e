//! The loop around a room, without its I/O: take an input, store what it changed, then show it.
//!
//! The server's task and the simulation both drive this one loop. Each asks [`RoomLoop::next`] what
//! to do, does it, and asks again.

use std::time::{Duration, Instant};

use super::{Commit, Erasure, Frame, Input, Room, SocketId};

/// A commit that takes longer than this pauses the game.
const SLOW_COMMIT: Duration = Duration::from_secs(2);
const RETRY_AFTER: Duration = Duration::from_millis(500);
/// How many waiting inputs may join one commit.
const INPUTS_PER_COMMIT: u32 = 256;

#[derive(Debug)]
pub struct RoomLoop {
    pub room: Room,
    state: State,
    is_stopping: bool,
    is_deleted: bool,
}

#[derive(Debug)]
enum State {
    AwaitingInput,
    /// The room has handled this many inputs. More that are waiting may share their commit.
    Gathering(u32),
    /// [`Next::TakeWaiting`] has been returned. If no input comes of it, the room stores what it has.
    Asked(u32),
    /// The room may have something to store, and then something to show.
    Changed,
    Storing(Box<PendingCommit>),
}

#[derive(Debug)]
struct PendingCommit {
    commit: Commit,
    since: Instant,
    /// `None` while an attempt is under way.
    next_attempt: Option<Instant>,
    /// `None` once the players have been told that the store is slow.
    slow_at: Option<Instant>,
}

/// What the loop's owner must do next.
#[derive(Debug)]
pub enum Next {
    /// Give the next input to [`RoomLoop::handle`], or a tick at the deadline.
    AwaitInput { deadline: Option<Instant> },
    /// Give [`RoomLoop::handle`] what [`Queue::pop_for_same_commit`](super::Queue::pop_for_same_commit) has, if
    /// anything. Do not wait.
    TakeWaiting { deadline: Option<Instant> },
    /// Begin to store this. Report the end by [`RoomLoop::stored`] or [`RoomLoop::store_failed`].
    Store(Box<Commit>),
    /// Wait for that end, or for the deadline. Inputs stay in their queue.
    AwaitStore { deadline: Option<Instant> },
    /// Send these, which say only that the store is slow. A newcomer can get no answer meanwhile.
    ReportSlowStore(Vec<(SocketId, Frame)>),
    /// Send these. All that they show is stored.
    Publish(Vec<(SocketId, Frame)>),
    /// [`Input::Stop`] came and everything is stored, or the room is deleted.
    Stop,
}

impl RoomLoop {
    pub fn new(room: Room) -> Self {
        Self { room, state: State::AwaitingInput, is_stopping: false, is_deleted: false }
    }

    pub fn next(&mut self, now: Instant) -> Next {
        match &mut self.state {
            State::AwaitingInput if self.is_deleted => Next::Stop,
            State::AwaitingInput => Next::AwaitInput { deadline: self.room.deadline() },
            &mut State::Gathering(inputs)
                if inputs < INPUTS_PER_COMMIT
                    && !self.is_stopping
                    && self.room.can_share_commit() =>
            {
                self.state = State::Asked(inputs);
                Next::TakeWaiting { deadline: self.room.deadline() }
            }
            State::Gathering(_) | State::Asked(_) | State::Changed => match self.room.take_commit()
            {
                Some(commit) => {
                    self.is_deleted |= commit.erasure == Some(Erasure::Room);
                    self.state = State::Storing(Box::new(PendingCommit {
                        commit: commit.clone(),
                        since: now,
                        next_attempt: None,
                        slow_at: Some(now + SLOW_COMMIT),
                    }));
                    Next::Store(Box::new(commit))
                }
                None if self.is_stopping => Next::Stop,
                None => {
                    self.state = State::AwaitingInput;
                    Next::Publish(self.room.publish(now))
                }
            },
            State::Storing(pending) => {
                if pending.slow_at.take_if(|at| *at <= now).is_some() {
                    Next::ReportSlowStore(self.room.show_slow_store())
                } else if pending.next_attempt.take_if(|at| *at <= now).is_some() {
                    Next::Store(Box::new(pending.commit.clone()))
                } else {
                    let deadline = pending.slow_at.into_iter().chain(pending.next_attempt).min();
                    Next::AwaitStore { deadline }
                }
            }
        }
    }

    /// Only when [`Next`] asks for it. Inputs must come in the order of their stamps: see
    /// [`Queue`](super::Queue).
    pub fn handle(&mut self, input: Input, stamp: Instant) {
        debug_assert!(matches!(self.state, State::AwaitingInput | State::Asked(_)));
        let earlier = if let State::Asked(inputs) = self.state { inputs } else { 0 };
        self.is_stopping |= matches!(input, Input::Stop);
        self.room.handle(input, stamp);
        self.state = State::Gathering(earlier + 1);
    }

    /// The store has the commit. Returns it, and how long all its attempts took.
    pub fn stored(&mut self, now: Instant) -> Option<(Commit, Duration)> {
        let State::Storing(pending) = std::mem::replace(&mut self.state, State::Changed) else {
            return None;
        };
        if pending.slow_at.is_none() {
            // The players saw a pause, so no game clock counts the wait.
            self.room.handle(Input::Stall { until: now }, pending.since);
        }
        Some((pending.commit, now - pending.since))
    }

    /// The store is unavailable. The commit is tried again for as long as that lasts.
    pub fn store_failed(&mut self, now: Instant) {
        if let State::Storing(pending) = &mut self.state {
            pending.next_attempt = Some(now + RETRY_AFTER);
        }
    }
}
