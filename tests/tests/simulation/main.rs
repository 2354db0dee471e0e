//! The real room, queue and probe on a virtual clock, with a pretend network and a slow store.
//! A failure prints its seed; `SEED=n` runs that one alone.

#![allow(clippy::unwrap_used)]

mod access;
mod evenings;
mod fairness;
mod interruptions;
mod invariants;
mod mischief;
mod scenarios;
mod steps;
mod winners;
mod world;

use std::{
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
};

/// Says whether they all ran: what is asked of a whole range cannot be asked of `SEED` alone.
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
