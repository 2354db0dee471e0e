//! Dr. Shark's rules, through the calls that a room makes.

#![allow(clippy::unwrap_used)]

mod harness;
mod lobby;
mod online;
mod searches;
mod secrecy;
mod services;
mod simulation;
mod together;
mod touch;
mod turns;
