//! The rules of Photofinish's games, as pure state machines.
//!
//! Nothing here reads a clock, does I/O or waits. Time and randomness come in through a [`Step`];
//! what comes out is a list of [`Outcome`]s and the next deadline. Each game implements [`Rules`].
//! A room knows only [`Game`] and [`Bot`], whichever game is played.

pub mod arbiter;
pub mod dr_shark;
pub mod face_up;
mod game;
mod rules;
mod strategy;
mod time;

pub use game::{Bot, Game, Outcome};
pub use rules::{PlayerEvent, Presence, ReplayView, RevealId, Rules, Step};
pub use strategy::{Observation, Strategy};
pub use time::{GameTime, millis};

/// Unpredictable when seeded by the operating system, repeatable when seeded by a test.
pub type GameRng = rand_chacha::ChaCha12Rng;
