//! A room's game clock.

use std::time::Instant;

use photofinish_games::GameTime;

#[derive(Debug)]
pub(super) struct Clock {
    reading: GameTime,
    /// When it started from `reading`. `None` while it stands still.
    since: Option<Instant>,
}

impl Clock {
    pub fn running_from(reading: GameTime, now: Instant) -> Self {
        Self { reading, since: Some(now) }
    }

    pub fn is_running(&self) -> bool {
        self.since.is_some()
    }

    /// An instant from before the clock last started reads as that start.
    pub fn at(&self, instant: Instant) -> GameTime {
        self.reading + self.since.map(|since| instant - since).unwrap_or_default()
    }

    /// When it will read `time`, unless it stands still.
    pub fn when(&self, time: GameTime) -> Option<Instant> {
        self.since.map(|since| since + (time - self.reading))
    }

    pub fn stop(&mut self, now: Instant) {
        *self = Self { reading: self.at(now), since: None };
    }

    pub fn start(&mut self, now: Instant) {
        self.since.get_or_insert(now);
    }
}
