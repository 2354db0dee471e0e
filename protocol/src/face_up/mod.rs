//! Face Up on the wire.

mod cards;
mod moves;
mod race_id;
mod settings;
mod view;

pub use cards::{Call, Face, Lineup, Pile, Suspect};
pub use moves::Move;
pub use race_id::RaceId;
pub use settings::{HANDICAP_STEP_MS, MOST_HANDICAP_MS, NextClue, SeatSettings, Settings};
pub(crate) use settings::{SEAT_SETTINGS, SETTINGS};
pub use view::{
    Card, Detective, FaceUpPrivateView, FaceUpView, Finisher, Miss, Pick, Placing, Race, Standing,
    Verdict,
};
