//! What the screens show, and what keys and clicks do on them.

mod door;
mod dr_shark;
mod fit;
mod races;
mod room;
mod seats;
mod spies;
mod stage;
