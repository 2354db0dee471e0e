//! The list of games, and the enums that have one variant for each.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::VariantNames;

use crate::{
    Command, PlayerId, Refusal,
    diff::{diff_variants, diff_whole},
    dr_shark, face_up,
    settings::{self, Changes, SeatSetting, Setting},
    word_enum::word_enum,
};

/// Each module gives `Settings` (with `seats` and `lag_cap_ms`), `SETTINGS`, `SEAT_SETTINGS`,
/// `Move`, a public view (with `winners` and `includes`) and a private view.
macro_rules! games {
    ($($game:ident in $module:ident ($view:ident, $private_view:ident),)*) => {
        word_enum! {
            GameKind { $($game),* }
        }

        impl GameKind {
            pub fn settings(self) -> &'static [Setting] {
                match self { $(Self::$game => $module::SETTINGS,)* }
            }

            pub fn seat_settings(self) -> &'static [SeatSetting] {
                match self { $(Self::$game => $module::SEAT_SETTINGS,)* }
            }

            /// The `type` of each of the game's moves.
            pub fn move_types(self) -> &'static [&'static str] {
                match self { $(Self::$game => $module::Move::VARIANTS,)* }
            }

            pub(crate) fn read_move(self, message: &Value) -> serde_json::Result<Move> {
                match self {
                    $(Self::$game => $module::Move::deserialize(message).map(Move::$game),)*
                }
            }
        }

        /// A game and its settings.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(tag = "game", content = "settings", rename_all = "snake_case")]
        pub enum Setup {
            $($game($module::Settings),)*
        }

        impl Setup {
            pub fn new(kind: GameKind) -> Self {
                match kind { $(GameKind::$game => Self::$game(Default::default()),)* }
            }

            pub fn kind(&self) -> GameKind {
                match self { $(Self::$game(_) => GameKind::$game,)* }
            }

            /// This setup with every one of `changes`, or a refusal that names the first bad one.
            pub fn with(&self, changes: &Changes) -> Result<Self, Refusal> {
                let known = self.kind().settings();
                match self {
                    $(Self::$game(old) => settings::change(old, known, changes).map(Self::$game),)*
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
                    $(Self::$game(all) => {
                        settings::change_seat(&mut all.seats, known, player, changes, by_host)
                    })*
                }
            }

            /// Gives a player's own settings to another id, or with `None` drops them.
            pub fn move_seat(&mut self, from: PlayerId, to: Option<PlayerId>) {
                match self {
                    $(Self::$game(settings) => {
                        let own = settings.seats.remove(&from);
                        settings.seats.extend(to.zip(own));
                    })*
                }
            }

            pub fn lag_cap_ms(&self) -> u32 {
                match self { $(Self::$game(settings) => settings.lag_cap_ms,)* }
            }
        }

        /// A command that the running game answers.
        #[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
        #[serde(untagged)]
        pub enum Move {
            $($game($module::Move),)*
        }

        $(impl From<$module::Move> for Move {
            fn from(play: $module::Move) -> Self {
                Self::$game(play)
            }
        }

        impl From<$module::Move> for Command {
            fn from(play: $module::Move) -> Self {
                Self::Play(play.into())
            }
        })*

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(tag = "kind", rename_all = "snake_case")]
        #[allow(clippy::large_enum_variant, reason = "a box would cost an allocation at every change")]
        pub enum GameView {
            $($game($module::$view),)*
        }

        impl GameView {
            /// False for somebody who never played in it, or has left it for good.
            pub fn includes(&self, player: PlayerId) -> bool {
                match self { $(Self::$game(view) => view.includes(player),)* }
            }

            /// Empty until the game is finished, and after it if nobody won.
            pub fn winners(&self) -> &[PlayerId] {
                match self { $(Self::$game(view) => &view.winners,)* }
            }
        }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(tag = "kind", rename_all = "snake_case")]
        pub enum PrivateGameView {
            $($game($module::$private_view),)*
        }

        diff_variants!(GameView { $($game),* });
        diff_variants!(PrivateGameView { $($game),* });
    };
}

games! {
    FaceUp in face_up (FaceUpView, FaceUpPrivateView),
    DrShark in dr_shark (DrSharkView, DrSharkPrivateView),
}

/// What `start` would lead to, with the players now seated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Forecast {
    pub length: Length,
    /// A shorter game to offer, which `configure` gets by its `rounds`.
    pub short: Option<Length>,
    /// For a game that has a `pace`: the minutes that it would take at each.
    pub minutes_by_pace: BTreeMap<String, u32>,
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
