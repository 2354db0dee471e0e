//! Dr. Shark on the wire.

mod felt;
mod illegal_move;
mod moves;
mod news;
mod pieces;
mod settings;
mod together;
mod view;

pub use felt::{Felt, Hand, Handle, Outline, Practice, Relief, Words};
pub use illegal_move::IllegalMove;
pub use moves::{Move, Verb};
pub use news::{Ending, Exchange, Haul, News, NotOffered, ServiceObstacle, Story};
pub use pieces::{
    BOX, Category, Clue, Design, Joint, Piece, Proof, Service, Shape, Stock, Texture,
};
pub use settings::{Pace, SeatSettings, Settings, Touch};
pub(crate) use settings::{SEAT_SETTINGS, SETTINGS};
pub use together::{Diver, SpyHaul, Surfaced, Together};
pub use view::{
    Aid, Dossier, DossierId, DrSharkPrivateView, DrSharkView, Found, Lack, Offer, Pool, Search,
    Sector, Space, Spy, Task, Timeout, Turn,
};

/// Pieces within reach of a blind search.
pub const PADS: usize = 6;
