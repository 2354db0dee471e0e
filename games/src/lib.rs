//! The rules of Photofinish's games, as pure state machines.
//!
//! Nothing here reads a clock, does I/O or waits. Time and randomness come in through a [`Step`];
//! what comes out is a list of [`Outcome`]s and the next deadline. A room knows only [`Game`] and
//! [`Bot`], whichever game is played. `docs/adding-a-game.md` says what a game owes it.

pub mod arbiter;
mod bot;
pub mod dr_shark;
pub mod face_up;
mod game;
mod moment;
mod room;

pub use bot::Bot;
pub use game::{Game, Outcome};
pub use moment::{Moment, millis};
pub use room::{Cue, Presence, Scene, Signal, Step};

/// Unpredictable when seeded by the operating system, repeatable when seeded by a test.
pub type Chance = rand_chacha::ChaCha12Rng;
