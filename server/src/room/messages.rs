//! A room's inputs, and the frames that it sends.

use std::{
    net::IpAddr,
    time::{Duration, Instant},
};

use axum::extract::ws::Utf8Bytes;
use photofinish_games::RevealId;
use photofinish_protocol::{Close, Command, CommandId, Join, Refusal, ServerMessage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SocketId(pub u64);

/// The address that a socket's limits are counted against. For IPv6 it is a whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LimitedAddress(pub IpAddr);

#[derive(Clone, Debug)]
pub enum Input {
    Socket(SocketId, Event),
    /// [`Room::deadline`](super::Room::deadline) has come.
    Tick,
    /// The whole server stood still, from this input's stamp until then.
    Stall {
        until: Instant,
    },
    /// The server is stopping.
    Stop,
}

/// What happened on one socket.
#[derive(Clone, Debug)]
pub enum Event {
    Join {
        id: Option<CommandId>,
        join: Join,
        /// `None` for an address that has no limits.
        address: Option<LimitedAddress>,
    },
    Command {
        id: Option<CommandId>,
        command: Command,
    },
    /// A [`Frame::Reveal`] is being written. `round_trip` is the socket's median.
    Written {
        reveal: RevealId,
        round_trip: Option<Duration>,
        has_screen: bool,
    },
    /// Its Pong came back.
    Ponged {
        reveal: RevealId,
    },
    /// The socket's median changed, between games.
    RoundTrip(Duration),
    Gone,
}

/// What a room asks of one socket. A text has the socket's own type, so that its copies share its
/// bytes and none is made when it is sent.
#[derive(Clone, Debug, PartialEq)]
pub enum Frame {
    Text(Utf8Bytes),
    /// To be written behind a Ping, and reported by [`Event::Written`] and [`Event::Ponged`].
    Reveal {
        reveal: RevealId,
        text: Utf8Bytes,
    },
    /// To be left out if the socket is behind.
    Droppable(Utf8Bytes),
    Refused {
        id: Option<CommandId>,
        refusal: Refusal,
    },
    PingMode(PingMode),
    Close(Close),
}

/// How often a socket sends Pings, and whether it sends waking frames.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PingMode {
    #[default]
    BetweenGames,
    InGame,
    /// In a game, where a radio that dozes would cost this player races.
    Racing,
}

impl Frame {
    /// About how much memory it holds while it waits to be written.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Text(text) | Self::Droppable(text) | Self::Reveal { text, .. } => text.len(),
            Self::Refused { refusal, .. } => refusal.message.len(),
            Self::PingMode(_) | Self::Close(_) => 0,
        }
    }

    pub(super) fn message(message: &ServerMessage) -> Self {
        Self::Text(encode(message).into())
    }

    pub(super) fn droppable(message: &ServerMessage) -> Self {
        Self::Droppable(encode(message).into())
    }
}

pub(crate) fn encode(message: &ServerMessage) -> String {
    serde_json::to_string(message).expect("a message's keys are all strings")
}
