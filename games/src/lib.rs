//! The rules of Photofinish's games, as pure state machines.
//!
//! Nothing here reads a clock, does I/O or waits. Time and randomness come in through a [`Step`];
//! what comes out is a list of [`Outcome`]s and the next deadline. A room knows only [`Game`] and
//! [`Bot`], whichever game is played.

pub mod arbiter;
pub mod dr_shark;
pub mod face_up;
mod game;
mod moment;

pub use game::{Bot, Cue, Game, Outcome, Presence, Scene, Signal, Step};
pub use moment::{Moment, millis};

/// Unpredictable when seeded by the operating system, repeatable when seeded by a test.
pub type Chance = rand_chacha::ChaCha12Rng;
