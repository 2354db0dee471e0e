//! What a game must do for a room. `docs/adding-a-game.md` gives the steps to add one.

use std::{fmt::Debug, time::Duration};

use photofinish_protocol::{
    Forecast, Gesture, PlayerId, Refusal, RefusalCode, challenge::Run, history::Feat, limits::SEATS,
};

use crate::{GameRng, GameTime, Outcome, Strategy};

/// One game in progress. Once it [is over](Self::is_over), a room only reads it.
///
/// A game must write the methods up to [`Self::private_view`]. The rest have defaults.
pub trait Rules: Clone + Debug {
    type Settings;
    type Move;
    /// A settled fact. It is stored for good, and records what was drawn, never a seed.
    type Outcome;
    type View;
    type PrivateView;
    type Bot: Strategy<Self>;

    /// With more people than this, they take turns.
    const MOST_PLAYERS: usize = SEATS;

    /// Whether a phone's radio that dozes would cost its player, so that it must be kept awake.
    const KEEPS_RADIOS_AWAKE: bool = false;

    /// Deals, and records the deal as the first outcome. [`Self::check`] has passed.
    fn start(settings: &Self::Settings, players: &[(PlayerId, Presence)], step: &mut Step) -> Self;

    /// Carries on after a restart, as after [`Self::interrupt`]. Anybody who is not among
    /// `players` is away. `None` if the outcomes do not begin with a deal.
    fn resume(
        settings: &Self::Settings,
        outcomes: &[&Self::Outcome],
        players: &[(PlayerId, Presence)],
        step: &mut Step,
    ) -> Option<Self>;

    /// Shows each view that a watcher saw, from the outcomes and their times in milliseconds.
    fn replay(
        settings: &Self::Settings,
        outcomes: &[(u64, &Self::Outcome)],
        show: impl FnMut(ReplayView<Self::View>),
    ) -> Option<()>;

    /// Views are sent again only if the move records an outcome.
    fn play(&mut self, player: PlayerId, play: Self::Move, step: &mut Step) -> Result<(), Refusal>;

    /// `player` may have a seat and no part in this game.
    fn notify(&mut self, player: PlayerId, event: PlayerEvent, step: &mut Step);

    /// Finishes the game now, from any state, with the scores as they stand.
    fn end(&mut self, step: &mut Step);

    fn is_over(&self) -> bool;

    /// The score of each player who is still in the game, for the room's history. Empty if nothing
    /// has happened yet: such a game is not kept.
    fn scores(&self) -> Vec<(PlayerId, u32)>;

    /// What everybody sees, watchers included.
    fn view(&self) -> Self::View;

    /// What only `player` sees. They may have no part in this game.
    fn private_view(&self, player: PlayerId) -> Self::PrivateView;

    // Starting, and moves.

    /// Whether a game can start with this many players.
    fn check(_settings: &Self::Settings, _players: usize) -> Result<(), Refusal> {
        Ok(())
    }

    /// For the lobby of a game whose length and teams depend on who is seated.
    fn forecast(_settings: &Self::Settings, _players: &[PlayerId]) -> Option<Forecast> {
        None
    }

    /// The answer to a move while no game is running, or its clock is stopped.
    fn refuse_idle(_play: &Self::Move) -> RefusalCode {
        RefusalCode::NotNow
    }

    /// Whether this only reports what a client has done. Such a move is never refused.
    fn is_report(_play: &Self::Move) -> bool {
        false
    }

    /// Whether the others may be shown this gesture now.
    fn allows_gesture(&self, _player: PlayerId, _gesture: Gesture) -> bool {
        false
    }

    // For a game with a clock.

    /// When [`Self::tick`] is next due. Inputs stamped up to and including that time go first.
    fn deadline(&self) -> Option<GameTime> {
        None
    }

    /// Makes at most one patch's worth of the changes that are due.
    fn tick(&mut self, _step: &mut Step) {}

    /// The game clock is about to stop. Hide whatever a player could study meanwhile.
    fn interrupt(&mut self, _step: &mut Step) {}

    /// How many timers are running that a crash must not wind back. While there are any, the room
    /// stores the clock every second, and again when one ends.
    fn timers(&self) -> usize {
        0
    }

    /// The last change has been stored, and is now being sent to the players.
    fn published(&mut self, _now: GameTime) {}

    /// Those who have something to do now, in a game where others may have to wait for them.
    fn waits_for(&self) -> Vec<PlayerId> {
        Vec::new()
    }

    // For a game that measures lag.

    /// When this takes a new value, that patch goes to each player
    /// behind a Ping, and [`PlayerEvent`]s report its delivery.
    fn reveal_id(&self) -> Option<RevealId> {
        None
    }

    /// For the metrics: how long this outcome's verdict waited for slower links.
    fn verdict_wait(_outcome: &Self::Outcome) -> Option<Duration> {
        None
    }

    // After the game: records, challenges and handicaps.

    /// Each player's best at what a room keeps records of.
    fn feats(&self) -> Vec<(PlayerId, Feat, u32)> {
        Vec::new()
    }

    /// How the person did, if this was a challenge and they played it to its end.
    fn challenge_run(&self) -> Option<Run> {
        None
    }

    /// Whether a replay must leave this out of the outcomes that it lists.
    fn stays_secret(_outcome: &Self::Outcome) -> bool {
        false
    }

    /// For a finished game: whether to offer [`Self::even_out`], with these settings for the next.
    fn is_lopsided(&self, _next: &Self::Settings) -> bool {
        false
    }

    /// Whether these settings ask for [`Self::even_out`] after every game.
    fn keeps_even(_next: &Self::Settings) -> bool {
        false
    }

    /// For a finished game: changes the seats' settings so that the next would be even. It has
    /// measured nothing of `ignored`, who were away.
    fn even_out(&self, _next: &mut Self::Settings, _ignored: &[PlayerId]) {}
}

/// All that a game may use to make one change.
pub struct Step<'a> {
    pub now: GameTime,
    pub rng: &'a mut GameRng,
    /// What the change settled. The room stores these before it shows the change.
    pub outcomes: &'a mut Vec<Outcome>,
}

/// Names a change of view whose delivery to each player is timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RevealId(pub u64);

/// How a seat is being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Away,
    /// On a socket.
    Remote,
    /// By one of the server's own bots.
    Local,
}

/// Something that happened to one player, and is not a move.
#[derive(Clone, Copy, Debug)]
pub enum PlayerEvent {
    /// Also sent when a new socket replaces an old one.
    Presence(Presence),
    /// The reveal was written to the player's socket, which had this median round trip.
    Written { reveal: RevealId, round_trip: Option<Duration>, has_screen: bool },
    /// The reveal's Pong came back.
    Ponged { reveal: RevealId },
    /// The seat is gone for good.
    Withdrew,
}

/// One view of a game that is being replayed.
pub struct ReplayView<View> {
    /// In milliseconds on the game clock.
    pub at: u64,
    /// Whether a race or a search begins here. A replay steps from one of these to the next.
    pub is_step_start: bool,
    pub is_over: bool,
    pub view: View,
}
