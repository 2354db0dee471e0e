//! What a room and a game tell each other, whichever the game.

use std::time::Duration;

use photofinish_protocol::GameView;

use crate::{Chance, Moment, Outcome};

/// All that a game may use to make one change.
pub struct Step<'a> {
    pub now: Moment,
    pub chance: &'a mut Chance,
    /// What the change settled. The room stores these before it shows the change.
    pub outcomes: &'a mut Vec<Outcome>,
}

/// Names a change of view whose delivery is timed: it goes to each player behind a Ping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue(pub u64);

/// How a seat is being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Away,
    /// On a socket.
    Remote,
    /// One of the server's own bots.
    Local,
}

/// News of one player that is not a move.
#[derive(Clone, Copy, Debug)]
pub enum Signal {
    /// Also sent when a new socket replaces an old one.
    Presence(Presence),
    /// The cue was written to the player's socket, which had this median round trip.
    Written { cue: Cue, round_trip: Option<Duration> },
    /// The cue's Pong came back.
    Echoed { cue: Cue },
    /// The seat is gone for good.
    Withdrew,
}

/// One view of a game that is being replayed.
pub struct Scene {
    /// On the game clock.
    pub at: u64,
    /// Whether a race or a search begins here.
    pub opens: bool,
    pub is_over: bool,
    pub view: GameView,
}
