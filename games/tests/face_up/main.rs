//! Face Up's rules, one test to a rule.

#![allow(clippy::unwrap_used)]

mod bot_games;
mod bots;
mod cards;
mod even_out;
mod harness;
mod races;
mod variants;
