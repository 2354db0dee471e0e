//! Rooms in their thousands, and what they cost the server. `docs/performance.md` gives the method.

mod crowd;
mod foursome;
mod half_busy;
mod interrupt;
mod meter;
mod stock;

pub use self::{
    crowd::{Crowd, Ending, Tally},
    half_busy::{Busyness, HalfBusy},
    interrupt::unless_interrupted,
    meter::{Meter, Spent, allow_sockets, on_disk, pin_self, pinned_server},
    stock::stock,
};
