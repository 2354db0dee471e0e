//! What is seen of a round in which everybody dives at once.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ending, Haul, Piece, Search, Sector, Turn};
use crate::{
    PlayerId,
    diff::{diff_fields, diff_whole},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Together {
    /// In the order of `spies`.
    pub divers: Vec<Diver>,
    /// Who gets a space that two want: the lowest score first, with ties rotating each round.
    pub priority: Vec<PlayerId>,
    /// Those of the last dive, in the order in which they were filed.
    pub hauls: Vec<SpyHaul>,
}

/// One spy's part in the round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Diver {
    pub spy: PlayerId,
    /// Null while they have nothing to do.
    pub turn: Option<Turn>,
    /// From the countdown until the hauls are filed.
    pub search: Option<Search>,
    /// How their search ended, while others go on.
    pub surfaced: Option<Surfaced>,
    /// While spaces are chosen: the sector that they must leave.
    pub came_from: Option<Sector>,
    /// While spaces are chosen: the sector that they lost to others, so that they choose again.
    pub lost: Option<Sector>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Surfaced {
    pub ending: Ending,
    /// The shark or the mistake, or the rest of a handful.
    pub returned: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SpyHaul {
    pub spy: PlayerId,
    #[serde(flatten)]
    pub haul: Haul,
}

diff_fields!(Together { divers, priority, hauls });
diff_fields!(Diver { spy, turn, search, surfaced, came_from, lost });
diff_whole!(Surfaced, SpyHaul);
