//! The facts that a game is made of. Times are milliseconds on the game clock.

use photofinish_protocol::{
    PlayerId,
    dr_shark::{
        Ending, Exchange, Found, Handle, Piece, Proof, Sector, Service, Space, Spy, Stock, Task,
    },
};
use serde::{Deserialize, Serialize};

/// Unless it names a spy, an outcome is about the one who was last `Asked`. With
/// `timed_out`, the server acted for them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Outcome {
    Dealt {
        /// In turn order.
        spies: Vec<Spy>,
        spaces: Vec<Space>,
        rounds: u8,
        stock: Stock,
    },
    Asked {
        spy: PlayerId,
        round: u8,
        task: Task,
        at: u64,
    },
    Moved {
        space: Space,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        timed_out: bool,
    },
    Missed,
    Dived {
        sector: Sector,
        at: u64,
        until: u64,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        timed_out: bool,
    },
    /// The first six pieces, or those that a stir brought.
    Reached {
        pieces: Vec<Hidden>,
        ready_at: u64,
    },
    /// `next` takes the piece's pad. One that is not kept ends the search, unless it is `forgiven`.
    Pulled {
        piece: Handle,
        kept: bool,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        forgiven: bool,
        next: Option<Hidden>,
        ready_at: u64,
    },
    Grabbed {
        handful: Vec<Found>,
    },
    Sorted {
        piece: Handle,
    },
    Rummaged {
        heap: Vec<Found>,
        ready_at: u64,
    },
    Picked {
        piece: Handle,
    },
    /// The search stands still until `resumes`, and now ends at `until`.
    Covered {
        resumes: u64,
        until: u64,
    },
    /// The search is over, and what it kept goes into the dossier.
    Filed {
        ending: Ending,
        proofs: Vec<Proof>,
        earned: Vec<Service>,
    },
    Served(Exchange),
    Declined {
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        timed_out: bool,
    },
    /// When all dive together, a new round: everybody leaves their space, and chooses another.
    Choosing {
        round: u8,
        at: u64,
    },
    /// When all dive together, an outcome about this spy.
    By {
        spy: PlayerId,
        outcome: Box<Outcome>,
    },
    /// It stays secret until `Placed`.
    Chose {
        sector: Sector,
    },
    /// All choices are in. Whoever has chosen and is not listed chooses again.
    Placed {
        spaces: Vec<(PlayerId, Space)>,
        at: u64,
    },
    /// Somebody else took this piece of the reach or the heap. `next` takes its place, and in a
    /// heap has no noise.
    Lost {
        piece: Handle,
        next: Option<Hidden>,
    },
    /// The search is over, and waits to be filed with the others.
    Surfaced {
        ending: Ending,
    },
    /// The Services that the spy earned can no longer be carried out.
    Unserved,
    Withdrew {
        spy: PlayerId,
    },
    Ended {
        winners: Vec<PlayerId>,
    },
}

/// A piece within reach. No view holds one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hidden {
    pub handle: Handle,
    pub piece: Piece,
    /// Decides how it lies, and the flaws of its relief.
    pub noise: u32,
}
