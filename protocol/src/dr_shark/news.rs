//! What has just happened.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Category, Clue, DossierId, Piece, Proof, Sector, Service};
use crate::{PlayerId, word_enum::word_enum};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct News {
    /// From 1, rising by one.
    pub number: u32,
    pub spy: PlayerId,
    pub story: Story,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Story {
    Searched(Haul),
    Served(Exchange),
    /// The spy let a Service go.
    Declined {
        /// The time to choose ran out, and the server declined for them.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        timed_out: bool,
    },
    /// When all dive together: the Services that the spy earned can no longer be carried out.
    Unserved {
        not_offered: Vec<NotOffered>,
    },
    /// The spy was away for their turn.
    Missed,
    Withdrew {
        /// The spy who was choosing a Service, and now has nobody to take from.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        service_lost_by: Option<PlayerId>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Haul {
    pub sector: Sector,
    pub ending: Ending,
    pub kept: Vec<Piece>,
    /// What went back in front of everybody: the piece that ended a blind search, or the rest of
    /// a handful.
    pub returned: Vec<Piece>,
    /// The proofs that it completed.
    pub proofs: Vec<Proof>,
    /// What it added to the score.
    pub points: u32,
    /// Sector D: the colours that a shark spoilt.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lost: Vec<Category>,
    /// The Services that it earned, and that could not be carried out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub not_offered: Vec<NotOffered>,
}

impl Haul {
    /// Whether sharks took every colour of a handful.
    pub fn is_spoilt(&self) -> bool {
        self.ending == Ending::Complete && self.kept.is_empty() && !self.lost.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct NotOffered {
    pub service: Service,
    pub why: ServiceObstacle,
}

word_enum! {
    ServiceObstacle {
        /// No opponent has a loose piece.
        NothingToTake,
        /// The spy has fewer loose pieces than the Service gives.
        TooFewToGive,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The time ran out.
    Clap,
    Shark,
    /// A piece broke the sector's method.
    Mistake,
    /// The spy chose to stop.
    Surfaced,
    /// Nothing more could be kept.
    Complete,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Exchange {
    pub service: Service,
    pub from: DossierId,
    pub took: Clue,
    pub gave: Vec<Clue>,
    /// The proofs that the piece taken completed.
    pub proofs: Vec<Proof>,
    /// The opponent's proofs that the pieces given completed.
    pub their_proofs: Vec<Proof>,
}
