//! What the screens show, and what keys and clicks do on them. `stage` and `spies` hold the rig.

mod door;
mod dr_shark;
mod evening;
mod fit;
mod races;
mod replays;
mod results;
mod room;
mod seats;
mod solo;
mod spies;
mod stage;
