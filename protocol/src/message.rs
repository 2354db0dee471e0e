//! What the server sends.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    ChatLine, CommandId, GuestId, JoinKey, PlayerId, Reaction, Refusal, Token, View,
    dr_shark::Hand, word_enum::word_enum,
};

// The parameters let a reader keep the view as plain JSON, so that patches to fields that it
// does not know still apply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(rename = "ServerMessage")]
pub enum ServerMessage<V = View, Ops = Vec<PatchOp>> {
    /// The whole view. It comes again when a guest's wait ends.
    Welcome {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        you: Option<PlayerId>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        token: Option<Token>,
        /// Instead of `you`, for somebody who waits for a seat.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        guest: Option<GuestId>,
        seq: u64,
        /// The game clock, in milliseconds.
        now: u64,
        view: V,
    },
    /// The view's next change. `seq` rises by one from the welcome's.
    Patch {
        seq: u64,
        now: u64,
        ops: Ops,
    },
    Refused {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<CommandId>,
        #[serde(flatten)]
        refusal: Refusal,
    },
    Pong,
    /// To a client with a `screen`, which sends it back. It times the link from end to end.
    Echo {
        n: u32,
    },
    /// To a client with a `screen`, many times a second during races. It keeps a phone's radio awake.
    Wake,
    /// Answers `move_link`. The link is `/r/CODE#me=KEY`. It replaces any earlier one.
    MoveLink {
        key: JoinKey,
    },
    /// Between games: each connected player's median round trip. It may be dropped.
    RoundTrips {
        ms: BTreeMap<PlayerId, u32>,
    },
    /// Where another player's finger is. It may be dropped.
    Hand {
        player: PlayerId,
        #[serde(flatten)]
        hand: Hand,
    },
    Chat(ChatLine),
    /// After a `welcome`: the latest lines, oldest first, in place of any that the client has.
    ChatHistory {
        lines: Vec<ChatLine>,
    },
    /// It may be dropped.
    Reaction {
        player: PlayerId,
        reaction: Reaction,
    },
    /// The socket is about to be closed, with the close code of this reason.
    Closing {
        reason: Close,
    },
    /// A message from a later server. Never sent.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// One operation of an RFC 6902 JSON Patch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum PatchOp {
    Add { path: String, value: Value },
    Remove { path: String },
    Replace { path: String, value: Value },
}

word_enum! {
    /// Why the server closes a socket.
    Close {
        /// 1000: the player sent `leave`.
        Left,
        /// 1001: the server is stopping, or the room is gone. Ask for the room again.
        GoingAway,
        /// 1008: the `join` was refused, or never came.
        NotJoined,
        /// 1009: a message was over the size limit.
        TooBig,
        /// 4001: a newer socket has the seat. Don't retry.
        Replaced,
        /// 4002: the host removed the player or the watcher. Don't retry.
        Removed,
        /// 4003: the person was forgotten. Don't retry.
        Forgotten,
        /// 4004: the founder deleted the room. Don't retry.
        Deleted,
        /// 4008: messages kept coming past the rate limit.
        Flooding,
    }
}

impl Close {
    pub fn code(self) -> u16 {
        match self {
            Self::Left => 1000,
            Self::GoingAway => 1001,
            Self::NotJoined => 1008,
            Self::TooBig => 1009,
            Self::Replaced => 4001,
            Self::Removed => 4002,
            Self::Forgotten => 4003,
            Self::Deleted => 4004,
            Self::Flooding => 4008,
        }
    }

    pub fn from_code(code: u16) -> Option<Self> {
        Self::ALL.into_iter().find(|close| close.code() == code)
    }
}
