//! The marks that fair races must meet, on real sockets and on a virtual clock alike.

use std::{fmt, time::Duration};

use rand::prelude::*;
use rand_distr::Normal;

use crate::{Lag, RealLink, percentile};

/// Two players, who race again and again.
#[derive(Clone, Copy, Debug)]
pub struct Duel {
    /// `None` for the default.
    pub cap_ms: Option<u32>,
    pub pause_ms: u32,
    /// The player whose wins are counted comes first.
    pub lags: [Lag; 2],
    /// Whether both join with a `screen`, and send `shown`.
    pub have_screens: bool,
    /// `None`: independent draws. Otherwise one draw, and the first player is so much slower.
    pub slower_by_ms: Option<f64>,
    /// How long the first player holds each Pong back.
    pub pong_delay: Duration,
}

impl Duel {
    /// The first player's hand is so much quicker. They play on this link against a wired player,
    /// or the other way round.
    pub fn on(link: RealLink, is_quicker_on_it: bool, lead_ms: f64) -> Self {
        let mut lags = [RealLink::Wired.lag(), link.lag()];
        lags.rotate_left(is_quicker_on_it.into());
        let (slower_by_ms, pong_delay) = (Some(-lead_ms), Duration::ZERO);
        Self { cap_ms: None, pause_ms: 700, lags, have_screens: true, slower_by_ms, pong_delay }
    }

    pub fn settings(self) -> serde_json::Value {
        let mut settings = serde_json::json!({"pause_ms": self.pause_ms});
        self.cap_ms.inspect(|&cap| settings["lag_cap_ms"] = cap.into());
        settings
    }

    /// Normal, 600 ± 150 ms.
    pub fn reactions(self, chance: &mut impl Rng) -> [Duration; 2] {
        let mut draw = || chance.sample::<f64, _>(Normal::new(600.0, 150.0).unwrap()).max(100.0);
        let second = draw();
        let first = self.slower_by_ms.map_or_else(draw, |shift| second + shift);
        [first, second].map(|ms| Duration::from_secs_f64(ms / 1000.0))
    }
}

/// What one race of a duel showed.
#[derive(Clone, Copy, Debug)]
pub struct Finish {
    pub first_player_won: bool,
    /// From the first right claim arriving to the verdict being decided.
    pub wait_ms: f64,
    /// From then to the verdict being stored.
    pub commit_ms: f64,
}

#[derive(Clone, Copy, Debug)]
pub enum Mark {
    WinsPercent { least: f64, most: f64 },
    WaitMs { percentile: u8, most: f64 },
}

impl Mark {
    pub fn measure(self, races: &[Finish]) -> f64 {
        match self {
            Self::WinsPercent { .. } => {
                let wins = races.iter().filter(|race| race.first_player_won).count();
                100.0 * wins as f64 / races.len() as f64
            }
            Self::WaitMs { percentile: p, .. } => {
                percentile(races.iter().map(|race| race.wait_ms), f64::from(p) / 100.0)
            }
        }
    }

    pub fn is_met_by(self, figure: f64) -> bool {
        match self {
            Self::WinsPercent { least, most } => (least..=most).contains(&figure),
            Self::WaitMs { most, .. } => figure <= most,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::WinsPercent { least, most: 100.0 } => write!(f, "wins at least {least}%"),
            Self::WinsPercent { least: 0.0, most } => write!(f, "wins at most {most}%"),
            Self::WinsPercent { least, most } => write!(f, "wins {least} to {most}%"),
            Self::WaitMs { percentile, most } => write!(f, "p{percentile} at most {most} ms"),
        }
    }
}

/// On every real link, a hand that is quicker by this much must meet [`REAL_LINK_MARK`].
pub const REAL_LINK_LEAD_MS: f64 = 20.0;
pub const REAL_LINK_MARK: Mark = Mark::WinsPercent { least: 95.0, most: 100.0 };

/// Each duel, with the rows of the table that it answers.
pub fn cases() -> Vec<(Duel, Vec<(&'static str, Mark)>)> {
    let uneven = Duel {
        cap_ms: Some(200),
        pause_ms: 200,
        lags: [150, 10].map(Lag::of_ms),
        have_screens: false,
        slower_by_ms: None,
        pong_delay: Duration::ZERO,
    };
    let wins = |least, most| Mark::WinsPercent { least, most };
    let quicker = |ms: f64, row, least| {
        (Duel { slower_by_ms: Some(-ms), ..uneven }, vec![(row, wins(least, 100.0))])
    };
    let cheat = Duel {
        lags: [Lag::of_ms(10); 2],
        slower_by_ms: Some(220.0),
        pong_delay: Duration::from_millis(300),
        ..uneven
    };
    let wait = |percentile, most| Mark::WaitMs { percentile, most };
    vec![
        (
            uneven,
            vec![
                ("150 ms against 10 ms, equal reflexes", wins(45.0, 55.0)),
                ("the wait for those verdicts", wait(99, 210.0)),
            ],
        ),
        (
            Duel { cap_ms: Some(0), ..uneven },
            vec![("the control: the same with cap 0", wins(21.0, 30.0))],
        ),
        quicker(10.0, "on the slow link, quicker by 10 ms", 95.0),
        quicker(20.0, "on the slow link, quicker by 20 ms", 98.0),
        quicker(50.0, "on the slow link, quicker by 50 ms", 99.0),
        (
            Duel { lags: [Lag::of_ms(30); 2], ..uneven },
            vec![("the wait, both at 30 ms", wait(95, 15.0))],
        ),
        (cheat, vec![("Pongs held 300 ms, reflexes 220 ms slower", wins(0.0, 1.0))]),
    ]
}
