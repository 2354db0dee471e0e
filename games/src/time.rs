//! Time on a room's game clock, which stops for pauses.

use std::{
    ops::{Add, Sub},
    time::Duration,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameTime(Duration);

impl GameTime {
    pub const ZERO: Self = Self(Duration::ZERO);

    pub fn from_ms(ms: u64) -> Self {
        Self(Duration::from_millis(ms))
    }

    /// As views and messages give it.
    pub fn as_ms(self) -> u64 {
        self.0.as_millis() as u64
    }
}

impl Add<Duration> for GameTime {
    type Output = Self;

    fn add(self, later: Duration) -> Self {
        Self(self.0 + later)
    }
}

/// Zero if `earlier` is in fact later.
impl Sub for GameTime {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

/// To the nearest millisecond.
pub fn millis(span: Duration) -> u32 {
    u32::try_from((span.as_micros() + 500) / 1000).unwrap_or(u32::MAX)
}
