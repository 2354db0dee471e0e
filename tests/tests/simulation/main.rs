//! The real room, its loop, its queue and the socket's probe on a virtual clock, with a simulated
//! network and store.
//!
//! A failure prints its seed; `SEED=n` runs that one alone.

#![allow(clippy::unwrap_used)]

mod access;
mod commits;
mod even_out;
mod every_game;
mod fairness;
mod fuzzing;
mod generators;
mod interruptions;
mod invariants;
mod memories;
mod people;
mod random_play;
mod scenarios;
mod steps;
mod winners;
mod world;

use std::{
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
};

/// True if they all ran. With `SEED` set, a test must skip its checks on totals over the range.
fn for_seeds(seeds: Range<u64>, mut run: impl FnMut(u64)) -> bool {
    let only = std::env::var("SEED").ok().map(|seed| seed.parse::<u64>().unwrap());
    for seed in seeds.filter(|&seed| only.is_none_or(|only| only == seed)) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| run(seed))) {
            eprintln!("SEED={seed}");
            resume_unwind(panic);
        }
    }
    only.is_none()
}
