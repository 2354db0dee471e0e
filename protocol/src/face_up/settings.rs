//! Face Up's settings, and the values that each allows.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::Lineup;
use crate::{
    PlayerId,
    settings::{DEFAULT_LAG_CAP_MS, LAG_CAP, SeatSetting, Setting, Values},
    word_enum::word_enum,
};

/// It is enough to let an easy bot keep up with a hard one.
pub const MOST_HANDICAP_MS: u32 = 5000;
pub const HANDICAP_STEP_MS: u32 = 100;

pub(crate) const SETTINGS: &[Setting] = &[
    Setting { name: "lineup", values: Values::Choice { of: Lineup::VARIANTS } },
    Setting { name: "memory", values: Values::Flag },
    Setting { name: "keep_even", values: Values::Flag },
    Setting { name: "pause_ms", values: Values::Range { min: 0, max: 10_000, step: 500 } },
    Setting { name: "lockout_ms", values: Values::Range { min: 0, max: 10_000, step: 500 } },
    Setting { name: "forfeit", values: Values::Flag },
    Setting { name: "next_clue", values: Values::Choice { of: NextClue::VARIANTS } },
    LAG_CAP,
];

pub(crate) const SEAT_SETTINGS: &[SeatSetting] = &[SeatSetting {
    setting: Setting {
        name: "handicap_ms",
        values: Values::Range { min: 0, max: MOST_HANDICAP_MS, step: HANDICAP_STEP_MS },
    },
    own: false,
}];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "FaceUpSettings")]
pub struct Settings {
    #[serde(default)]
    pub lineup: Lineup,
    /// Whether a card lies face down while somebody holds it.
    #[serde(default)]
    pub memory: bool,
    /// Whether the handicaps are set again after each game, as by `even_out`.
    #[serde(default)]
    pub keep_even: bool,
    /// Between races, times a random 0.8 to 1.2.
    pub pause_ms: u32,
    /// How long a wrong call keeps its player out of the race.
    pub lockout_ms: u32,
    /// Whether a wrong call also sends back the player's most recently won suspect.
    pub forfeit: bool,
    pub next_clue: NextClue,
    /// The most lag that is credited to anybody.
    pub lag_cap_ms: u32,
    /// Changed by `configure_seat`. Left out while no seat has a setting of its own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub seats: BTreeMap<PlayerId, SeatSettings>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "FaceUpSeatSettings")]
pub struct SeatSettings {
    /// Added to each of this player's reactions.
    pub handicap_ms: u32,
}

impl Settings {
    pub fn handicap_ms(&self, player: PlayerId) -> u32 {
        self.seats.get(&player).map_or(0, |seat| seat.handicap_ms)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            lineup: Lineup::Full,
            memory: false,
            keep_even: false,
            pause_ms: 2000,
            lockout_ms: 3000,
            forfeit: false,
            next_clue: NextClue::Drawn,
            lag_cap_ms: DEFAULT_LAG_CAP_MS,
            seats: BTreeMap::new(),
        }
    }
}

word_enum! {
    /// Who chooses the pile that loses its top clue.
    NextClue { Drawn, Winner }
}
