//! The protocol client. It knows nothing of screens or of any game's rules.

mod address;
mod connection;
mod discovery;
mod error;
mod history;
mod https;
mod login;
mod readable;
mod recording;
mod server;
mod snapshot;
mod socket_task;
mod typed_code;

pub use address::{ChallengeLink, ReplayLink, RoomLink, ServerAddress};
pub use connection::{Connection, EndReason, Event, JoinRequest};
pub use error::Error;
pub use history::HistoryBody;
pub use https::HttpsServers;
pub use recording::{RecordedView, Recording, ReplayBody};
pub use server::{RoomSummary, Server};
pub use snapshot::{GameClock, Role, Snapshot};
