//! The people of a room, and the others who are connected to it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    GuestId, Name, PlayerId,
    diff::{diff_fields, diff_whole},
    word_enum::word_enum,
};

/// Somebody whom the room remembers, whether or not they have a seat now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Person {
    pub id: PlayerId,
    pub name: Name,
    pub mark: u8,
    pub connected: bool,
    pub status: PersonStatus,
}

word_enum! {
    /// Whether a person wants to be dealt in.
    PersonStatus {
        /// Yes, while they are connected.
        In,
        /// The host has added them to the next game, even if they are away.
        Expected,
        SittingOut,
        /// They have left, or were removed. Coming back makes them `in`.
        Gone,
    }
}

/// Somebody who is connected, wants to play, and has no seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Guest {
    pub id: GuestId,
    pub name: Name,
    /// Who they are or, while they wait for the `host`, who they say they are.
    pub person: PlayerId,
    pub waits_for: Option<Wait>,
    /// They have played here, so `remove_watchers` leaves them in.
    pub stays: bool,
}

word_enum! {
    Wait {
        /// They will play in the next game.
        GameEnd,
        /// There are more people than seats, and it is not their turn.
        FreeSeat,
        /// They gave the name of somebody who is away. The host must `recognise` them.
        Host,
    }
}

/// A big screen that watches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tv {
    pub id: GuestId,
    /// Whether the host lets it see what the room's people see.
    pub allowed: bool,
}

diff_fields!(Person { id, name, mark, connected, status });
diff_whole!(PersonStatus, Guest, Tv);
