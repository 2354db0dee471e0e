//! A room's inputs, and the frames that it sends.

use std::time::{Duration, Instant};

use photofinish_games::RevealId;
use photofinish_protocol::{Close, Command, CommandId, Join, Refusal, ServerMessage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SocketId(pub u64);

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
    },
    Command {
        id: Option<CommandId>,
        command: Command,
    },
    /// A [`Frame::Reveal`] is being written. `round_trip` is the socket's median.
    Written {
        reveal: RevealId,
        round_trip: Option<Duration>,
    },
    /// Its Pong came back.
    Echoed {
        reveal: RevealId,
    },
    /// The socket's median changed, between games.
    RoundTrip(Duration),
    Gone,
}

/// What a room asks of one socket.
#[derive(Clone, Debug, PartialEq)]
pub enum Frame {
    Text(String),
    /// To be written behind a Ping, and reported by [`Event::Written`] and [`Event::Echoed`].
    Reveal {
        reveal: RevealId,
        text: String,
    },
    /// To be left out if the socket is behind.
    Droppable(String),
    Refused {
        id: Option<CommandId>,
        refusal: Refusal,
    },
    /// Whether a game is running, which sets the pace of Pings.
    Playing(bool),
    Close(Close),
}

impl Frame {
    pub(super) fn message(message: &ServerMessage) -> Self {
        Self::Text(encode(message))
    }

    pub(super) fn droppable(message: &ServerMessage) -> Self {
        Self::Droppable(encode(message))
    }
}

pub(crate) fn encode(message: &ServerMessage) -> String {
    serde_json::to_string(message).expect("a message's keys are all strings")
}
