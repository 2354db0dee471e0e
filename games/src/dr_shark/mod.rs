//! Dr. Shark: spies pull pieces out of a pool, blind and against the clock, and assemble proofs.
//!
//! [`Table`] holds what is settled, down to the pieces within reach, and changes only by an
//! [`Outcome`]. [`DrShark`] checks moves, draws lots and keeps time to decide those outcomes.

mod bot;
mod choices;
mod diving;
mod dossier;
mod lineup;
mod outcome;
mod pool;
mod replay;
mod search;
mod services;
mod table;
mod together;
mod touch;
mod turns;
mod views;

pub use bot::{read_shape, read_texture};
pub use outcome::{Hidden, Outcome};
pub use table::Table;
pub use touch::{feel, practice};
pub use turns::DrShark;
