//! Face Up: three clues describe one of 36 suspects, and the quickest to point wins the card.
//!
//! [`Table`] holds what is settled, and changes only by an [`Outcome`]. [`FaceUp`] runs the races
//! that decide those outcomes.

mod attempt;
mod bot;
mod claims;
mod clues;
mod races;
mod replay;
mod table;
mod views;

pub use clues::Clues;
pub use races::FaceUp;
pub use table::{Outcome, RACES, Table};
