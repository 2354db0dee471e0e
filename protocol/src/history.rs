//! What a room keeps of its past games. Only its people, and a TV that they allow, are sent this.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    BotLevel, CallLink, GameKind, JoinKey, Name, PlayerId, ReplayId, Token,
    diff::{diff_fields, diff_whole},
    word_enum::word_enum,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MembersView {
    /// The address of their own voice or video call.
    pub call: Option<CallLink>,
    /// The newest game of the history.
    pub last_replay: Option<ReplayId>,
    /// One for each feat that anybody has done here.
    pub records: Vec<RoomRecord>,
}

word_enum! {
    /// What a room keeps a record of.
    Feat {
        /// In milliseconds, without handicap.
        QuickestReaction,
        /// The milliseconds by which a race was won.
        ClosestFinish,
        /// In points.
        BestDossier,
    }
}

impl Feat {
    /// Orders values so that the best is the least.
    pub fn rank(self, value: u32) -> i64 {
        match self {
            Self::QuickestReaction | Self::ClosestFinish => value.into(),
            Self::BestDossier => -i64::from(value),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RoomRecord {
    pub feat: Feat,
    pub player: PlayerId,
    pub value: u32,
    /// The game in which it was set.
    pub replay: ReplayId,
    /// The record that fell in that game, if there was one.
    pub beat: Option<u32>,
}

/// `POST /api/rooms/CODE/history`
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct HistoryRequest {
    /// A person's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<Token>,
    /// In place of `token`: the key with which an allowed TV joined.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<JoinKey>,
    /// The `next` of the page before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HistoryPage {
    /// Newest first.
    pub games: Vec<PastGame>,
    /// Null on the last page.
    pub next: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PastGame {
    pub replay: ReplayId,
    pub game: GameKind,
    /// In Unix seconds.
    pub ended_at: i64,
    pub cut_short: bool,
    /// Highest score first.
    pub players: Vec<PastPlayer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PastPlayer {
    /// `?` once they are forgotten.
    pub name: Name,
    pub mark: u8,
    pub bot: Option<BotLevel>,
    /// Null if they left the game.
    pub score: Option<u32>,
    pub won: bool,
    /// Whether a stand-in played part of their game.
    pub stood_in: bool,
}

diff_fields!(MembersView { call, last_replay, records });
diff_whole!(RoomRecord, CallLink);
