//! The bodies of the HTTP routes. An error's body is a [`Refusal`](crate::Refusal).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{GameKind, Phase, RoomCode, settings::Changes};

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
