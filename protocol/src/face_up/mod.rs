//! Face Up on the wire.

mod cards;
mod settings;
mod view;

pub use cards::{Call, Face, Pile, Suspect};
pub use settings::{NextClue, SeatSettings, Settings};
pub(crate) use settings::{SEAT_SETTINGS, SETTINGS};
pub use view::{
    Card, Detective, FaceUpPrivateView, FaceUpView, Finisher, Miss, Pick, Placing, Race, RaceId,
    Standing, Verdict,
};
