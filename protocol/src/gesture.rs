//! What a player does that only the others see.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use crate::{PlayerId, ServerMessage, dr_shark::Hand};

/// Only shown to the others, when the game allows it. It is never stored and never refused.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, VariantNames)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schemars(inline)]
pub enum Gesture {
    /// Dr. Shark: where the diver's finger is.
    Hand(Hand),
}

impl Gesture {
    /// The message by which the others see it.
    pub fn made_by(self, player: PlayerId) -> ServerMessage {
        match self {
            Self::Hand(hand) => ServerMessage::Hand { player, hand },
        }
    }
}
