//! Which rule a move broke, so that a client can say it in its own language.

use schemars::JsonSchema;
use serde::Serialize;
use strum::{EnumString, IntoStaticStr};

use crate::{Refusal, RefusalCode};

macro_rules! illegal_moves {
    ($($reason:ident => $advice:literal,)*) => {
        /// The `reason` of an `illegal_move` in Dr. Shark.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, EnumString, IntoStaticStr)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum IllegalMove {
            $(#[doc = $advice] $reason,)*
        }

        impl IllegalMove {
            pub const ALL: &[Self] = &[$(Self::$reason),*];

            pub fn advice(self) -> &'static str {
                match self { $(Self::$reason => $advice,)* }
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

impl IllegalMove {
    /// `None` if the refusal has no reason, or one from a later server.
    pub fn of(refusal: &Refusal) -> Option<Self> {
        refusal.reason.as_deref()?.parse().ok()
    }
}

impl From<IllegalMove> for Refusal {
    fn from(reason: IllegalMove) -> Self {
        let word: &str = reason.into();
        Self { reason: Some(word.into()), ..RefusalCode::IllegalMove.saying(reason.advice()) }
    }
}
