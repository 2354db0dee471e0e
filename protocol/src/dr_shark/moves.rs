//! What a player of Dr. Shark can do.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{EnumDiscriminants, VariantArray, VariantNames};

use super::{Category, Clue, DossierId, Handle, Sector, Service};

/// Dr. Shark's moves.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, VariantNames, EnumDiscriminants,
)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schemars(inline)]
#[strum_discriminants(
    name(Verb),
    doc = "The `type` of one of Dr. Shark's moves.",
    derive(Serialize, Deserialize, JsonSchema, VariantArray),
    serde(rename_all = "snake_case")
)]
pub enum Move {
    /// Places or moves one's pawn. Without `dark`, to either space of the sector.
    Move {
        sector: Sector,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        dark: Option<bool>,
    },
    /// Starts the search and its clock.
    Dive,
    /// Sectors A to C: brings up a piece that is within reach.
    Pull { piece: Handle },
    /// Sectors A to C: brings six pieces within reach in place of these.
    Stir,
    /// Sector D: takes a handful.
    Grab { size: u8 },
    /// Sector D: puts a piece of the handful on its colour's pile.
    Sort { piece: Handle, pile: Category },
    /// Sector E: turns up the next heap.
    Rummage,
    /// Sectors D and E: keeps a piece that lies face up.
    Pick { piece: Handle },
    /// Ends the search early.
    Surface,
    /// Uses a Service.
    Hire {
        service: Service,
        from: DossierId,
        take: Clue,
        #[serde(default)]
        give: Vec<Clue>,
    },
    /// Lets a Service go.
    Decline,
}
