//! Speaks the protocol. Nothing here knows about screens or about any one game.

mod address;
mod connection;
mod discovery;
mod error;
mod https;
mod line;
mod mirror;
mod recording;
mod server;

pub use address::{Address, Invitation, ReplayLink};
pub use connection::{Connection, End, Entry, Event};
pub use error::Error;
pub use https::HttpsServers;
pub use mirror::{Clock, Role, Snapshot};
pub use recording::{Recording, Still};
pub use server::Server;
