//! Dr. Shark's settings, and the values that each allows.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use crate::{
    PlayerId,
    settings::{DEFAULT_LAG_CAP_MS, LAG_CAP, SeatSetting, Setting, Values},
    word_enum::word_enum,
};

const SEARCH: Setting =
    Setting { name: "search_s", values: Values::Range { min: 1, max: 120, step: 5 } };
const TOUCH: Setting = Setting { name: "touch", values: Values::Choice { of: Touch::VARIANTS } };
const TEAM: Setting = Setting { name: "team", values: Values::Range { min: 1, max: 3, step: 1 } };

pub(crate) const SETTINGS: &[Setting] = &[
    Setting { name: "pace", values: Values::Choice { of: Pace::VARIANTS } },
    SEARCH,
    Setting { name: "think_s", values: Values::Range { min: 0, max: 600, step: 15 } },
    Setting { name: "teams", values: Values::Flag },
    TOUCH,
    Setting { name: "rounds", values: Values::Range { min: 1, max: 10, step: 1 } },
    LAG_CAP,
];

pub(crate) const SEAT_SETTINGS: &[SeatSetting] = &[
    SeatSetting { setting: TEAM, own: true },
    SeatSetting { setting: TOUCH, own: false },
    SeatSetting { setting: SEARCH, own: false },
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DrSharkSettings")]
pub struct Settings {
    #[serde(default = "by_turns")]
    pub pace: Pace,
    pub search_s: u32,
    /// 0 for no limit.
    pub think_s: u32,
    /// At four spies. Six always play in teams.
    pub teams: bool,
    pub touch: Touch,
    /// Null: by the number of spies.
    pub rounds: Option<u32>,
    pub lag_cap_ms: u32,
    /// Changed by `configure_seat`. Left out while no seat has a setting of its own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub seats: BTreeMap<PlayerId, SeatSettings>,
}

/// What is null follows the room's settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DrSharkSeatSettings")]
pub struct SeatSettings {
    /// Two who name the same team play together.
    pub team: Option<u8>,
    pub touch: Option<Touch>,
    pub search_s: Option<u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            pace: by_turns(),
            search_s: 30,
            think_s: 45,
            teams: false,
            touch: Touch::Blind,
            rounds: None,
            lag_cap_ms: DEFAULT_LAG_CAP_MS,
            seats: BTreeMap::new(),
        }
    }
}

word_enum! {
    Touch { Blind, Clear }
}

word_enum! {
    /// Whether spies take turns, as round a table, or all dive at once.
    Pace { Turns, Together }
}

fn by_turns() -> Pace {
    Pace::Turns
}
