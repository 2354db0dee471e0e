//! What a player of Face Up can do.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::{Pile, RaceId, Suspect};

/// Face Up's moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, VariantNames)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schemars(inline)]
pub enum Move {
    /// Points at `suspects[suspect]`.
    Claim { race: RaceId, suspect: Suspect },
    /// This race's clues are on the screen. It is never refused.
    Shown { race: RaceId },
    /// With `next_clue` set to `winner`: chooses the pile that loses its top clue.
    PickPile { pile: Pile },
}
