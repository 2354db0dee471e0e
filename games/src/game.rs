//! What a room asks of a game. Only this module and `bot` list the games.

use std::time::Duration;

use photofinish_protocol::{
    Forecast, GameView, Move, PlayerId, PrivateGameView, Refusal, RefusalCode, Setup,
};
use serde::{Deserialize, Serialize};

use crate::{Cue, Moment, Presence, Scene, Signal, Step, dr_shark, face_up};

/// A settled fact. A game's outcomes, in order, rebuild it without any random generator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    FaceUp(face_up::Outcome),
    DrShark(dr_shark::Outcome),
}

impl Outcome {
    pub fn face_up(&self) -> Option<&face_up::Outcome> {
        if let Self::FaceUp(own) = self { Some(own) } else { None }
    }

    pub fn dr_shark(&self) -> Option<&dr_shark::Outcome> {
        if let Self::DrShark(own) = self { Some(own) } else { None }
    }

    /// For a race's verdict: how long it waited for slower links.
    pub fn wait(&self) -> Option<Duration> {
        let face_up::Outcome::Verdict { verdict, .. } = self.face_up()? else { return None };
        Some(Duration::from_millis(verdict.waited_ms.into()))
    }
}

#[derive(Debug)]
pub enum Game {
    FaceUp(face_up::FaceUp),
    DrShark(dr_shark::DrShark),
}

impl Game {
    /// Whether `setup` can be started with this many players.
    pub fn check(setup: &Setup, players: usize) -> Result<(), Refusal> {
        match setup {
            Setup::FaceUp(_) => Ok(()),
            Setup::DrShark(_) => dr_shark::check(players),
        }
    }

    /// For a game whose length and sides depend on who is seated.
    pub fn forecast(setup: &Setup, players: &[PlayerId]) -> Option<Forecast> {
        match setup {
            Setup::FaceUp(_) => None,
            Setup::DrShark(settings) => Some(dr_shark::forecast(settings, players)),
        }
    }

    pub fn start(
        setup: &Setup,
        players: &[(PlayerId, Presence)],
        step: &mut Step,
    ) -> Result<Self, Refusal> {
        match setup {
            Setup::FaceUp(settings) => {
                Ok(Self::FaceUp(face_up::FaceUp::deal(settings.clone(), players, step)))
            }
            Setup::DrShark(settings) => {
                dr_shark::DrShark::deal(settings.clone(), players, step).map(Self::DrShark)
            }
        }
    }

    /// Carries on from stored outcomes, with the clock where it stood. `None` if they make no game.
    pub fn resume(
        setup: &Setup,
        outcomes: &[Outcome],
        players: &[(PlayerId, Presence)],
        step: &mut Step,
    ) -> Option<Self> {
        match setup {
            Setup::FaceUp(settings) => {
                let outcomes: Vec<_> = outcomes.iter().filter_map(Outcome::face_up).collect();
                face_up::FaceUp::resume(settings.clone(), &outcomes, players, step.now)
                    .map(Self::FaceUp)
            }
            Setup::DrShark(settings) => {
                let outcomes = outcomes.iter().filter_map(Outcome::dr_shark);
                dr_shark::DrShark::resume(settings.clone(), outcomes, players, step)
                    .map(Self::DrShark)
            }
        }
    }

    /// Shows what a watcher saw, from outcomes and their times. `None` if they make no game.
    pub fn scenes(
        setup: &Setup,
        outcomes: &[(u64, &Outcome)],
        show: impl FnMut(Scene),
    ) -> Option<()> {
        let outcomes = outcomes.iter();
        match setup {
            Setup::FaceUp(settings) => {
                let own = outcomes.filter_map(|&(at, outcome)| Some((at, outcome.face_up()?)));
                face_up::FaceUp::scenes(settings.clone(), own, show)
            }
            Setup::DrShark(settings) => {
                let own = outcomes.filter_map(|&(at, outcome)| Some((at, outcome.dr_shark()?)));
                dr_shark::DrShark::scenes(settings.clone(), own, show)
            }
        }
    }

    /// The answer to a move when no game is running.
    pub fn refuse_idle(play: &Move) -> Refusal {
        match play {
            Move::Claim { .. } => RefusalCode::TooLate.into(),
            _ => RefusalCode::NotNow.into(),
        }
    }

    /// A move that is refused leaves the game as it was, but for a claim that is listed as late.
    pub fn play(&mut self, player: PlayerId, play: Move, step: &mut Step) -> Result<(), Refusal> {
        match self {
            Self::FaceUp(game) => game.play(player, play, step),
            Self::DrShark(game) => game.play(player, play, step),
        }
    }

    pub fn signal(&mut self, player: PlayerId, signal: Signal, step: &mut Step) {
        match self {
            Self::FaceUp(game) => game.signal(player, signal, step),
            Self::DrShark(game) => game.signal(player, signal, step),
        }
    }

    /// When [`Self::tick`] is next due. Events stamped up to and including it go first.
    pub fn deadline(&self) -> Option<Moment> {
        match self {
            Self::FaceUp(game) => game.deadline(),
            Self::DrShark(game) => game.deadline(),
        }
    }

    /// Makes at most one patch's worth of the changes that are due.
    pub fn tick(&mut self, step: &mut Step) {
        match self {
            Self::FaceUp(game) => game.tick(step),
            Self::DrShark(game) => game.tick(step),
        }
    }

    /// The last change has been stored and is going out to players.
    pub fn shown(&mut self, now: Moment) {
        match self {
            Self::FaceUp(game) => game.shown(now),
            Self::DrShark(_) => {}
        }
    }

    /// The game clock is about to stop.
    pub fn interrupt(&mut self, step: &mut Step) {
        match self {
            Self::FaceUp(game) => game.interrupt(step),
            Self::DrShark(game) => game.interrupt(step),
        }
    }

    /// Finishes the game now, with the scores as they stand.
    pub fn end(&mut self, step: &mut Step) {
        match self {
            Self::FaceUp(game) => game.end(step),
            Self::DrShark(game) => game.end(step),
        }
    }

    /// The cue that the view holds now. One that is new goes out behind a Ping.
    pub fn cue(&self) -> Option<Cue> {
        match self {
            Self::FaceUp(game) => game.cue(),
            Self::DrShark(game) => game.cue(),
        }
    }

    /// How many timers are running that a crash must not wind back: searches and lockouts.
    pub fn timers(&self) -> usize {
        match self {
            Self::FaceUp(game) => game.lockouts(),
            Self::DrShark(game) => game.cue().is_some().into(),
        }
    }

    /// Whether the others may watch this player's hand now.
    pub fn shows_hand(&self, player: PlayerId) -> bool {
        matches!(self, Self::DrShark(game) if game.is_diving(player))
    }

    pub fn is_over(&self) -> bool {
        match self {
            Self::FaceUp(game) => game.is_over(),
            Self::DrShark(game) => game.is_over(),
        }
    }

    pub fn view(&self) -> GameView {
        match self {
            Self::FaceUp(game) => GameView::FaceUp(game.view()),
            Self::DrShark(game) => GameView::DrShark(game.view()),
        }
    }

    pub fn private_view(&self, player: PlayerId) -> PrivateGameView {
        match self {
            Self::FaceUp(game) => PrivateGameView::FaceUp(game.private_view(player)),
            Self::DrShark(game) => PrivateGameView::DrShark(game.private_view(player)),
        }
    }
}
