//! Dr. Shark on the wire. A room can be set up for it, but not yet start it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::settings::{DEFAULT_LAG_CAP_MS, LAG_CAP, Setting, Values};

pub const SETTINGS: &[Setting] = &[
    Setting { name: "search_s", values: Values::Range { min: 1, max: 120, step: 5 } },
    Setting { name: "think_s", values: Values::Range { min: 0, max: 600, step: 15 } },
    Setting { name: "teams", values: Values::Flag },
    Setting { name: "touch", values: Values::Choice { of: &["blind", "clear"] } },
    Setting { name: "rounds", values: Values::Range { min: 1, max: 10, step: 1 } },
    LAG_CAP,
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DrSharkSettings")]
pub struct Settings {
    pub search_s: u32,
    /// 0 for no limit.
    pub think_s: u32,
    pub teams: bool,
    pub touch: Touch,
    /// Null: by the number of spies.
    pub rounds: Option<u32>,
    pub lag_cap_ms: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            search_s: 30,
            think_s: 45,
            teams: false,
            touch: Touch::Blind,
            rounds: None,
            lag_cap_ms: DEFAULT_LAG_CAP_MS,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Touch {
    Blind,
    Clear,
}
