//! Dr. Shark's rules, through the calls that a room makes.

mod bench;
mod lobby;
mod online;
mod searches;
mod secrecy;
mod services;
mod simulation;
mod touch;
mod turns;
