//! Notices when the whole server stood still: a frozen machine, a stopped process, an overload.
//!
//! Frames that arrive meanwhile are all read at once afterwards, so their stamps say nothing of who
//! was quicker. Rooms treat that time as downtime.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// A gap this long between two readings of the clock is a stall.
const STALL: Duration = Duration::from_millis(250);
/// How often the clock is read when nothing else reads it.
pub(super) const READ_EVERY: Duration = Duration::from_millis(50);

pub(super) struct StallClock(Mutex<Reading>);

#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub now: Instant,
    /// The sum of all stalls so far.
    pub downtime: Duration,
}

impl StallClock {
    pub fn new() -> Self {
        Self(Mutex::new(Reading { now: crate::now(), downtime: Duration::ZERO }))
    }

    /// Whoever reads the clock first after a stall finds it, so no later stamp can hide one.
    pub fn read(&self) -> Reading {
        let mut last = self.0.lock();
        let now = crate::now();
        let gap = now - std::mem::replace(&mut last.now, now);
        if gap >= STALL {
            last.downtime += gap;
        }
        *last
    }
}
