//! What a game's bot must do. It sees only a player's views, and sends only a player's commands.

use std::fmt::Debug;

use photofinish_protocol::{BotLevel, Command, PlayerId};

use crate::{GameRng, GameTime, Rules};

/// A bot also stands in for absent people, so it must be able to start in mid-game.
pub trait Strategy<R: Rules>: Debug + Default {
    /// Plans the next command. Called at each change of view, and maybe when nothing changed.
    fn look(&mut self, seen: &Observation<R>, rng: &mut GameRng);

    /// When [`Self::act`] is next due.
    fn deadline(&self) -> Option<GameTime>;

    /// The move or the gesture that is due, if any.
    fn act(&mut self, now: GameTime) -> Option<Command>;
}

/// All that a bot may know.
pub struct Observation<'a, R: Rules> {
    pub me: PlayerId,
    pub level: BotLevel,
    pub view: &'a R::View,
    pub private: &'a R::PrivateView,
    pub now: GameTime,
}
