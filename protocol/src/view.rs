//! What a client knows of a room.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    BotLevel, Forecast, GameKind, GameView, Guest, Name, Person, PlayerId, PrivateGameView,
    ReplayId, RoomCode, RoomName, Setup, Tv,
    challenge::ChallengeId,
    diff::{diff_fields, diff_whole},
    history::MembersView,
    word_enum::word_enum,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct View {
    #[serde(flatten)]
    pub room: RoomView,
    /// Null for a watcher.
    pub me: Option<PrivateView>,
    /// Null except for the room's people, and a TV that the host has allowed.
    pub members_only: Option<MembersView>,
}

/// The part of the view that is the same for everybody.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RoomView {
    pub code: RoomCode,
    pub name: Option<RoomName>,
    /// The challenge that one person plays here. Null in any other room.
    pub challenge: Option<ChallengeId>,
    pub phase: Phase,
    /// Null while nobody may host.
    pub host: Option<PlayerId>,
    /// Hosts whenever they are here, unless they have handed over.
    pub founder: Option<PlayerId>,
    /// A locked room lets nobody new in.
    pub locked: bool,
    /// Everybody whom the room remembers, in the order in which they first came. No bots.
    pub people: Vec<Person>,
    /// During a game, those who play it. Between games, those of `will_play`, and absent people
    /// for as long as there are seats for them.
    pub players: Vec<Player>,
    /// Those whom `start` would deal in. Empty during a game.
    pub will_play: Vec<PlayerId>,
    /// Those whom `game` or `tally` names, and who no longer have a seat.
    pub departed: Vec<Player>,
    /// Those who want a seat and have none.
    pub waiting: Vec<Guest>,
    /// How many others watch.
    pub watchers: u32,
    /// The big screens among them.
    pub tvs: Vec<Tv>,
    /// What `start` would start.
    pub setup: Setup,
    /// Null during a game, and for a game whose length does not depend on who is seated.
    pub forecast: Option<Forecast>,
    /// The games so far, most wins first. Empty until a game has counted.
    pub tally: Vec<Score>,
    /// Why the game clock stands still, if it does.
    pub paused: Option<Pause>,
    /// Null unless the host has asked to `hurry`. Then how many times faster than real time the game
    /// clock runs now.
    pub hurry: Option<u32>,
    /// Null in the lobby.
    pub game: Option<GameView>,
    /// The host ended `game` early.
    pub cut_short: bool,
    /// Once `game` is finished: those for whom a stand-in played part of it.
    pub stood_in: Vec<PlayerId>,
    /// Once the game is finished, its id for `/api/replays/ID`.
    pub replay: Option<ReplayId>,
}

/// The part of the view that only one person gets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PrivateView {
    /// Who they are among `people`.
    pub id: PlayerId,
    /// The room's commands that this player may send now.
    pub can: Vec<Action>,
    pub game: Option<PrivateGameView>,
}

word_enum! {
    Phase { Lobby, Playing, Finished }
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
    /// The level of the bot that plays for this person while they are away.
    pub stand_in: Option<BotLevel>,
    /// 0 to 7, different for each seat: clients choose a mark and a colour by it.
    pub mark: u8,
}

/// One person's or bot's games in this room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Score {
    pub player: PlayerId,
    pub played: u32,
    /// A game that they have never won is left out.
    pub wins: BTreeMap<GameKind, u32>,
}

word_enum! {
    /// The `type` of a command that is not always allowed.
    Action {
        Start,
        AddBot,
        Configure,
        ConfigureSeat,
        Remove,
        GiveSeat,
        Lobby,
        Pause,
        Resume,
        End,
        Lock,
        MakeHost,
        StandIn,
        ClearTally,
        RemoveWatchers,
        Recognise,
        Hurry,
        EvenOut,
        AllowTv,
        DescribeRoom,
        /// Of oneself. Whoever can also `delete_room` may forget anybody.
        Forget,
        DeleteRoom,
        /// An action from a later server. Never sent.
        #[serde(other)]
        #[schemars(skip)]
        Unknown,
    }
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

diff_fields! { RoomView {
    code, phase, host, locked, tally, cut_short, stood_in, players, departed, waiting, watchers,
    setup, forecast, paused, game, replay, name, founder, people, will_play, tvs, hurry, challenge
} }
diff_fields!(PrivateView { id, can, game });
diff_fields!(Player { id, name, connected, bot, stand_in, mark });
diff_whole!(Score, RoomCode, Phase, PlayerId, Name, BotLevel, Setup, Pause, ReplayId, Action);
