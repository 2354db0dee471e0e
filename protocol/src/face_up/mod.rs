//! Face Up on the wire.

mod cards;
mod settings;
mod view;

pub use cards::{Call, Face, Pile, SUSPECTS, Suspect};
pub use settings::{NextClue, SEAT_SETTINGS, SETTINGS, SeatSettings, Settings};
pub use view::{
    Card, Detective, FaceUpPrivateView, FaceUpView, Finisher, Miss, Pick, Placing, Race, RaceId,
    Standing, Verdict,
};
