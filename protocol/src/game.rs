//! The one place in this crate that lists the games.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    PlayerId, Refusal,
    diff::{Diff, Patch, diff_whole},
    dr_shark, face_up,
    settings::{self, Changes, SeatSetting, Setting},
};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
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

    pub fn seat_settings(self) -> &'static [SeatSetting] {
        match self {
            Self::FaceUp => face_up::SEAT_SETTINGS,
            Self::DrShark => dr_shark::SEAT_SETTINGS,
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

    /// Makes every one of `changes` to one seat's settings, or none.
    pub fn change_seat(
        &mut self,
        player: PlayerId,
        changes: &Changes,
        by_host: bool,
    ) -> Result<(), Refusal> {
        let known = self.kind().seat_settings();
        match self {
            Self::FaceUp(all) => {
                settings::change_seat(&mut all.seats, known, player, changes, by_host)
            }
            Self::DrShark(all) => {
                settings::change_seat(&mut all.seats, known, player, changes, by_host)
            }
        }
    }

    /// Drops the settings of a seat that is gone.
    pub fn forget_seat(&mut self, player: PlayerId) {
        match self {
            Self::FaceUp(settings) => _ = settings.seats.remove(&player),
            Self::DrShark(settings) => _ = settings.seats.remove(&player),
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
    /// Dr. Shark: places or moves one's pawn. Without `dark`, to either space of the sector.
    Move {
        sector: dr_shark::Sector,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        dark: Option<bool>,
    },
    /// Dr. Shark: starts the search and its clock.
    Dive,
    /// Dr. Shark, sectors A to C: brings up a piece that is within reach.
    Pull { piece: dr_shark::Handle },
    /// Dr. Shark, sectors A to C: brings six pieces within reach in place of these.
    Stir,
    /// Dr. Shark, sector D: takes a handful.
    Grab { size: u8 },
    /// Dr. Shark, sector D: puts a piece of the handful on its colour's pile.
    Sort { piece: dr_shark::Handle, pile: dr_shark::Category },
    /// Dr. Shark, sector E: turns up the next heap.
    Rummage,
    /// Dr. Shark, sectors D and E: keeps a piece that lies face up.
    Pick { piece: dr_shark::Handle },
    /// Dr. Shark: ends the search early.
    Surface,
    /// Dr. Shark: uses a Service.
    Hire {
        service: dr_shark::Service,
        from: dr_shark::DossierId,
        take: dr_shark::Clue,
        #[serde(default)]
        give: Vec<dr_shark::Clue>,
    },
    /// Dr. Shark: lets a Service go.
    Decline,
}

impl Move {
    /// A message whose `type` is none of these is read as a room's command.
    pub(crate) const TYPES: &[&str] = &[
        "claim",
        "pick_pile",
        "move",
        "dive",
        "pull",
        "stir",
        "grab",
        "sort",
        "rummage",
        "pick",
        "surface",
        "hire",
        "decline",
    ];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum GameView {
    FaceUp(face_up::FaceUpView),
    DrShark(dr_shark::DrSharkView),
}

impl GameView {
    /// False for somebody who never played in it, or has left it for good.
    pub fn includes(&self, player: PlayerId) -> bool {
        match self {
            Self::FaceUp(view) => view.detective(player).is_some(),
            Self::DrShark(view) => view.spy(player).is_some(),
        }
    }

    /// Empty until the game is finished, and after it if nobody won.
    pub fn winners(&self) -> &[PlayerId] {
        match self {
            Self::FaceUp(view) => &view.winners,
            Self::DrShark(view) => &view.winners,
        }
    }
}

impl Diff for GameView {
    fn diff(&self, new: &Self, patch: &mut Patch) {
        match (self, new) {
            (Self::FaceUp(old), Self::FaceUp(new)) => old.diff(new, patch),
            (Self::DrShark(old), Self::DrShark(new)) => old.diff(new, patch),
            _ => patch.replace(new),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PrivateGameView {
    FaceUp(face_up::FaceUpPrivateView),
    DrShark(dr_shark::DrSharkPrivateView),
}

impl Diff for PrivateGameView {
    fn diff(&self, new: &Self, patch: &mut Patch) {
        match (self, new) {
            (Self::DrShark(old), Self::DrShark(new)) => old.diff(new, patch),
            _ => patch.replace(new),
        }
    }
}

/// What `start` would lead to, with the players now seated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Forecast {
    pub length: Length,
    /// A shorter game to offer, which `configure` gets by its `rounds`.
    pub short: Option<Length>,
    /// Empty when each plays alone.
    pub teams: Vec<Vec<PlayerId>>,
    /// Why `start` would be refused.
    pub obstacle: Option<Refusal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Length {
    pub rounds: u8,
    /// An estimate.
    pub minutes: u32,
}

diff_whole!(Forecast);

#[cfg(test)]
mod tests {
    use schemars::schema_for;
    use serde_json::{Value, json};

    use super::*;

    fn variants(schema: Value) -> Vec<Value> {
        schema["oneOf"].as_array().or(schema["enum"].as_array()).unwrap().clone()
    }

    #[test]
    fn every_game_is_listed() {
        assert_eq!(json!(GameKind::ALL), json!(variants(json!(schema_for!(GameKind)))));
    }

    #[test]
    fn every_move_has_its_type_listed() {
        let moves = variants(json!(schema_for!(Move)));
        let types: Vec<_> = moves.iter().map(|it| &it["properties"]["type"]["const"]).collect();
        assert_eq!(json!(Move::TYPES), json!(types));
    }
}
