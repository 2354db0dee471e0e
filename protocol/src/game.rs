//! The one place in this crate that lists the games.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    PlayerId, Refusal,
    diff::{Diff, Patch, diff_whole},
    dr_shark, face_up,
    settings::{self, Changes, Setting},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GameKind {
    FaceUp,
    DrShark,
}

impl GameKind {
    pub const ALL: [Self; 2] = [Self::FaceUp, Self::DrShark];

    pub fn settings(self) -> &'static [Setting] {
        match self {
            Self::FaceUp => face_up::SETTINGS,
            Self::DrShark => dr_shark::SETTINGS,
        }
    }
}

/// A game and its settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "game", content = "settings", rename_all = "snake_case")]
pub enum Setup {
    FaceUp(face_up::Settings),
    DrShark(dr_shark::Settings),
}

impl Setup {
    pub fn new(kind: GameKind) -> Self {
        match kind {
            GameKind::FaceUp => Self::FaceUp(face_up::Settings::default()),
            GameKind::DrShark => Self::DrShark(dr_shark::Settings::default()),
        }
    }

    pub fn kind(&self) -> GameKind {
        match self {
            Self::FaceUp(_) => GameKind::FaceUp,
            Self::DrShark(_) => GameKind::DrShark,
        }
    }

    /// This setup with every one of `changes`, or a refusal that names the first bad one.
    pub fn with(&self, changes: &Changes) -> Result<Self, Refusal> {
        let known = self.kind().settings();
        match self {
            Self::FaceUp(old) => settings::change(old, known, changes).map(Self::FaceUp),
            Self::DrShark(old) => settings::change(old, known, changes).map(Self::DrShark),
        }
    }

    pub fn lag_cap_ms(&self) -> u32 {
        match self {
            Self::FaceUp(settings) => settings.lag_cap_ms,
            Self::DrShark(settings) => settings.lag_cap_ms,
        }
    }
}

/// A command that the running game answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Move {
    /// Face Up: points at `suspects[suspect]`.
    Claim { race: face_up::RaceId, suspect: face_up::Suspect },
    /// Face Up, with `next_clue` set to `winner`: chooses the pile that loses its top clue.
    PickPile { pile: face_up::Pile },
}

impl Move {
    pub(crate) const TYPES: &[&str] = &["claim", "pick_pile"];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum GameView {
    FaceUp(face_up::FaceUpView),
}

impl GameView {
    /// Empty until the game is finished.
    pub fn winners(&self) -> &[PlayerId] {
        match self {
            Self::FaceUp(view) => &view.winners,
        }
    }
}

impl Diff for GameView {
    fn diff(&self, new: &Self, patch: &mut Patch) {
        match (self, new) {
            (Self::FaceUp(old), Self::FaceUp(new)) => old.diff(new, patch),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PrivateGameView {
    FaceUp(face_up::FaceUpPrivateView),
}

diff_whole!(PrivateGameView);
