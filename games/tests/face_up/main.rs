//! Face Up's rules, one test to a rule.

#![allow(clippy::unwrap_used)]

mod bots;
mod cards;
mod harness;
mod races;
