//! Face Up: three clues describe one suspect, and the quickest to point wins the card.
//!
//! [`Table`] holds what is settled, and changes only by an [`Outcome`]. [`FaceUp`] runs the races
//! that decide those outcomes.

mod attempt;
mod bot;
mod challenge;
mod claims;
mod clues;
mod even_out;
mod holdings;
mod memory;
mod races;
mod replay;
mod table;
mod views;

pub use challenge::Recording;
pub use clues::Clues;
pub use races::FaceUp;
pub use table::{Outcome, Table};
