//! Rooms in their thousands, and what they cost the server. `docs/performance.md` gives the method.

mod board;
mod crowd;
mod floor_crowd;
mod foursome;
mod half_busy;
mod interrupt;
mod meter;
mod player;
mod real;
mod stock;

pub use self::{
    board::{Board, Change},
    crowd::{Crowd, Ending, Tally},
    floor_crowd::FloorCrowd,
    half_busy::{Busyness, HalfBusy},
    interrupt::unless_interrupted,
    meter::{
        Meter, Spent, allow_sockets, family_cpu, on_disk, pin_self, pinned, pinned_build,
        pinned_server,
    },
    real::{Pastime, RealCrowd, Traffic},
    stock::stock,
};
