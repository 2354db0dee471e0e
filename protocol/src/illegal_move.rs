//! Which rule a move broke, so that a client can say it in its own language.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Refusal, RefusalCode};

macro_rules! illegal_moves {
    ($($reason:ident => $advice:literal,)*) => {
        /// The `reason` of an `illegal_move`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum IllegalMove {
            $(#[doc = $advice] $reason,)*
            /// A reason from a later server. Never sent.
            #[serde(other)]
            #[schemars(skip)]
            Unknown,
        }

        impl IllegalMove {
            pub const ALL: &[Self] = &[$(Self::$reason),*];

            pub fn advice(self) -> &'static str {
                match self {
                    $(Self::$reason => $advice,)*
                    Self::Unknown => RefusalCode::IllegalMove.advice(),
                }
            }
        }
    };
}

illegal_moves! {
    SameSector => "You are in that sector. Move to another.",
    SpaceTaken => "Another spy stands there. Choose a free space.",
    NoSuchSpace => "This game has no such dark space. Choose a light one.",
    OutOfReach => "That piece is out of reach. Pull one of those that you can feel.",
    NotInFront => "That piece is not in front of you.",
    SecondHandful => "A search has one handful. Go on with this one.",
    AlreadySorted => "That piece is on its pile. Sort another.",
    NotAllSorted => "Sort the whole handful before you pick.",
    Shark => "A shark cannot be taken. Pick another piece.",
    ColourLost => "A shark has lost you that colour. Pick another.",
    ColourKept => "You have a piece of that colour. Pick another colour.",
    ServiceNotOffered => "That Service is not on offer. Use the other, or decline.",
    WrongDossier => "Choose an opponent's dossier that has a loose piece.",
    NoSuchClue => "That dossier has no such loose piece. Choose one that it has.",
    GiveNothing => "Paoletta gives nothing in exchange. Only take.",
    GiveTwo => "Give two loose pieces that you already hold.",
}

impl From<IllegalMove> for Refusal {
    fn from(reason: IllegalMove) -> Self {
        Self { reason: Some(reason), ..RefusalCode::IllegalMove.saying(reason.advice()) }
    }
}
