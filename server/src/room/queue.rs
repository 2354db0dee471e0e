//! Puts a room's inputs and its deadline in one order.

use std::{collections::VecDeque, time::Instant};

use super::{Event, Input, SocketId};

/// Its owner must read the clock and call it under one lock, so that stamps never go backwards.
#[derive(Debug, Default)]
pub struct Queue(VecDeque<(Input, Instant)>);

impl Queue {
    pub fn push(&mut self, input: Input, now: Instant) {
        self.0.push_back((input, now));
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many inputs wait from this socket.
    pub fn len_from(&self, socket: SocketId) -> usize {
        self.0.iter().filter(|it| matches!(it.0, Input::Socket(from, _) if from == socket)).count()
    }

    /// The next input, if it may share a commit with those before it. A tick never does, so that a
    /// verdict and the next reveal are two patches. Nor does a `join`, which may need the store.
    pub fn pop_for_same_commit(&mut self, deadline: Option<Instant>) -> Option<(Input, Instant)> {
        let (Input::Socket(_, event), stamp) = self.0.front()? else { return None };
        let may_share = !matches!(event, Event::Join { .. } | Event::Gone);
        if may_share && deadline.is_none_or(|at| *stamp <= at) { self.0.pop_front() } else { None }
    }

    /// An input stamped up to the deadline goes before the tick, however long it has been queued.
    /// One stamped later goes after it, however late the timer is.
    pub fn pop(&mut self, deadline: Option<Instant>, now: Instant) -> Option<(Input, Instant)> {
        match (self.0.front(), deadline) {
            (Some(&(_, stamp)), Some(deadline)) if deadline < stamp => Some((Input::Tick, stamp)),
            (None, Some(deadline)) if deadline <= now => Some((Input::Tick, now)),
            _ => self.0.pop_front(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn an_input_and_a_deadline_go_by_their_stamps_however_late_they_are_taken() {
        let start = Instant::now();
        let at = |ms| start + Duration::from_millis(ms);
        let mut queue = Queue::default();
        queue.push(Input::Stop, at(10));
        queue.push(Input::Stop, at(11));
        let mut pop = |deadline| {
            queue.pop(deadline, at(99)).map(|(input, stamp)| (matches!(input, Input::Tick), stamp))
        };
        assert_eq!(pop(Some(at(10))), Some((false, at(10))));
        assert_eq!(pop(Some(at(10))), Some((true, at(11))));
        assert_eq!(pop(None), Some((false, at(11))));
        assert_eq!(pop(Some(at(100))), None);
        assert_eq!(pop(Some(at(99))), Some((true, at(99))));
    }
}
