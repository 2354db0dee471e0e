//! A room's game clock.

use std::time::{Duration, Instant};

use photofinish_games::GameTime;

#[derive(Debug)]
pub(super) struct Clock {
    reading: GameTime,
    /// When it started from `reading`. `None` while it stands still.
    since: Option<Instant>,
    /// How many times faster than real time it runs.
    pub rate: u32,
}

impl Clock {
    pub fn running_from(reading: GameTime, now: Instant) -> Self {
        Self { reading, since: Some(now), rate: 1 }
    }

    pub fn is_running(&self) -> bool {
        self.since.is_some()
    }

    /// An instant from before the clock last started reads as that start.
    pub fn at(&self, instant: Instant) -> GameTime {
        self.reading + self.since.map(|since| (instant - since) * self.rate).unwrap_or_default()
    }

    /// When it will read `time`, unless it stands still.
    pub fn when(&self, time: GameTime) -> Option<Instant> {
        self.since.map(|since| {
            since
                + Duration::from_nanos(
                    (time - self.reading).as_nanos().div_ceil(self.rate.into()) as u64
                )
        })
    }

    pub fn stop(&mut self, now: Instant) {
        (self.reading, self.since) = (self.at(now), None);
    }

    pub fn set_rate(&mut self, rate: u32, now: Instant) {
        if rate != self.rate {
            *self =
                Self { reading: self.at(now), since: self.since.map(|since| since.max(now)), rate };
        }
    }

    pub fn start(&mut self, now: Instant) {
        self.since.get_or_insert(now);
    }
}
