//! What a client knows of a room.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    BotLevel, Forecast, GameView, GuestId, Name, PlayerId, PrivateGameView, ReplayId, RoomCode,
    Setup,
    diff::{diff_fields, diff_whole},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct View {
    #[serde(flatten)]
    pub room: RoomView,
    /// Null for a watcher.
    pub me: Option<PrivateView>,
}

/// The part of the view that is the same for everybody.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RoomView {
    pub code: RoomCode,
    pub phase: Phase,
    /// Null while no person is seated.
    pub host: Option<PlayerId>,
    /// In the order in which they sat down.
    pub players: Vec<Player>,
    /// Those who had a seat in `game` and have given it up.
    pub departed: Vec<Player>,
    /// Those who watch until a seat is free, first come first.
    pub waiting: Vec<Guest>,
    /// What `start` would start.
    pub setup: Setup,
    /// Null during a game, and for a game that has nothing to foretell.
    pub forecast: Option<Forecast>,
    /// Why the game clock stands still, if it does.
    pub paused: Option<Pause>,
    /// Null in the lobby.
    pub game: Option<GameView>,
    /// Once the game is finished, its id for `/api/replays/ID`.
    pub replay: Option<ReplayId>,
}

/// The part of the view that only one player gets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PrivateView {
    /// The room's commands that this player may send now.
    pub can: Vec<Action>,
    pub game: Option<PrivateGameView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Lobby,
    Playing,
    Finished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pause {
    Host,
    NobodyConnected,
    /// The server cannot store moves. Play resumes by itself when it can.
    Storage,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Player {
    pub id: PlayerId,
    pub name: Name,
    pub connected: bool,
    /// The level of one of the server's bots; null for anybody else.
    pub bot: Option<BotLevel>,
    /// 0 to 7, different for each seat: clients choose a mark and a colour by it.
    pub mark: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Guest {
    pub id: GuestId,
    pub name: Name,
}

/// The `type` of a command that is not always allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Start,
    AddBot,
    Configure,
    ConfigureSeat,
    Remove,
    GiveSeat,
    Lobby,
    Pause,
    Resume,
    /// An action from a later server. Never sent.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl RoomView {
    /// Finds somebody whom the game may mention, even if they have left.
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.iter().chain(&self.departed).find(|player| player.id == id)
    }
}

impl View {
    pub fn can(&self, action: Action) -> bool {
        self.me.as_ref().is_some_and(|me| me.can.contains(&action))
    }
}

diff_fields!(RoomView {
    code,
    phase,
    host,
    players,
    departed,
    waiting,
    setup,
    forecast,
    paused,
    game,
    replay
});
diff_fields!(PrivateView { can, game });
diff_fields!(Player { id, name, connected, bot, mark });
diff_whole!(RoomCode, Phase, PlayerId, Name, BotLevel, Guest, Setup, Pause, ReplayId, Action);
