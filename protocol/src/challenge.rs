//! Challenges: a solo run of Face Up that friends play against later. These are the routes' bodies.
//!
//! Each request has the `key` that the device keeps for good. It says who made a challenge, and
//! whose first try is whose.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{JoinKey, Name, ReplayId, RoomCode, diff::diff_whole, face_up::Settings};

/// Unguessable. A challenge's link is `/c/ID`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ChallengeId(
    #[serde(with = "uuid::serde::simple")]
    #[schemars(with = "String")]
    pub Uuid,
);

impl std::fmt::Display for ChallengeId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.simple().fmt(f)
    }
}

/// Reads an id, or a whole link.
impl std::str::FromStr for ChallengeId {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let id = typed.rsplit("/c/").next().unwrap_or_default().trim();
        let id = id.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        id.parse().map(Self).map_err(|_| "give a challenge's whole link")
    }
}

/// `POST /api/challenges`
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CreateChallenge {
    /// A solo game that was played to its end.
    pub replay: ReplayId,
    pub key: JoinKey,
    /// What friends will read, in place of the name in that game. A repeat by the maker changes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// `POST /api/challenges/ID`
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ReadChallenge {
    pub key: JoinKey,
}

/// `POST /api/challenges/ID/tries`
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct TryChallenge {
    pub key: JoinKey,
    pub name: String,
}

/// `POST /api/challenges/ID/remove`, for the maker.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RemoveLine {
    pub key: JoinKey,
    /// A line's `number`. 0 deletes the challenge.
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Challenge {
    pub id: ChallengeId,
    /// The link to give to friends, when the server knows a better address than the one asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    pub settings: Settings,
    pub races: u8,
    /// Whether the board takes no more lines.
    pub is_full: bool,
    /// Quickest first, and those with no `run` last.
    pub lines: Vec<ChallengeLine>,
}

/// The maker's run, or somebody's first try.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ChallengeLine {
    /// 0 for the maker's run.
    pub number: u32,
    pub name: Name,
    /// Whether it was played with the asker's `key`.
    pub yours: bool,
    pub is_running: bool,
    /// Null while it is running, and if it was given up.
    pub run: Option<Run>,
    /// It gives the deal away, so it is null until the asker's own try is over.
    pub replay: Option<ReplayId>,
}

/// How one person did in all the races of a game, by the server's timing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Run {
    /// Their reactions, added up.
    pub ms: u32,
    pub races_won: u8,
    pub wrong_calls: u32,
    /// Whether any reaction was quicker than a person sees.
    pub too_quick: bool,
}

/// The room in which to play a challenge. Join it with the same `name` and `key`, and `start`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ChallengeRoom {
    pub code: RoomCode,
    /// False for practice: the key or the name is on the board already, or the board is full.
    pub counts: bool,
}

diff_whole!(ChallengeId);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_read_alone_or_from_a_link_as_it_is_pasted() {
        let id = "0f8fad5bd9cb469fa16570867728950e";
        for typed in
            ["ID", " ID\n", "https://games.example.org/c/ID", "x/c/ID/?from=chat", "x/c/ID."]
        {
            assert_eq!(typed.replace("ID", id).parse::<ChallengeId>().unwrap().to_string(), id);
        }
        assert!("https://games.example.org/r/KRTBM".parse::<ChallengeId>().is_err());
    }
}
