//! What the screens show, and what keys and clicks do on them.

mod door;
mod fit;
mod races;
mod room;
mod stage;
