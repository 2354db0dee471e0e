//! The bodies of the HTTP routes. An error's body is a [`Refusal`](crate::Refusal).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    GameKind, Phase, Player, ReplayId, RoomCode, Setup, View, message::PatchOp, settings::Changes,
};

/// `POST /api/rooms`
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CreateRoom {
    pub game: GameKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settings: Option<Changes>,
    /// The server's `--create-key`, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

/// The answer to `POST /api/rooms` and to `GET /api/rooms/CODE`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RoomInfo {
    pub code: RoomCode,
    pub game: GameKind,
    pub phase: Phase,
    /// The link to give to friends, when the server knows a better one than the address at which
    /// it was asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
}

/// The answer to `GET /api/replays/ID`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Replay")]
pub struct Replay<V = View, Ops = Vec<PatchOp>, Outcome = Value> {
    pub id: ReplayId,
    pub setup: Setup,
    pub players: Vec<Player>,
    /// When the game began, on its clock.
    pub at: u64,
    /// A watcher's view at that time. Its `code` is not the room's.
    pub view: V,
    pub steps: Vec<ReplayStep<Ops>>,
    pub outcomes: Vec<TimedOutcome<Outcome>>,
}

/// A settled fact of a game.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "TimedOutcome")]
pub struct TimedOutcome<Outcome = Value> {
    /// On the game clock.
    pub at: u64,
    /// As the server stores it. Its shape is no part of the protocol, and may change.
    pub outcome: Outcome,
}

/// The next change to a replay's view.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ReplayStep")]
pub struct ReplayStep<Ops = Vec<PatchOp>> {
    /// On the game clock. It never goes back.
    pub at: u64,
    /// Whether a race or a search begins with it.
    pub opens: bool,
    pub ops: Ops,
}
