//! What a room asks of a game, and the one place in this crate that lists the games.

use std::time::Duration;

use photofinish_protocol::{
    BotLevel, Forecast, GameView, Move, PlayerId, PrivateGameView, Refusal, RefusalCode, Setup,
    dr_shark::Hand,
};
use serde::{Deserialize, Serialize};

use crate::{Chance, Moment, dr_shark, face_up};

/// All that a game may use to make one change.
pub struct Step<'a> {
    pub now: Moment,
    pub chance: &'a mut Chance,
    /// What the change settled. The room stores these before it shows the change.
    pub outcomes: &'a mut Vec<Outcome>,
}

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

    /// For a race's verdict: how long it waited for slower links.
    pub fn wait(&self) -> Option<Duration> {
        let face_up::Outcome::Verdict { verdict, .. } = self.face_up()? else { return None };
        Some(Duration::from_millis(verdict.waited_ms.into()))
    }

    pub fn dr_shark(&self) -> Option<&dr_shark::Outcome> {
        if let Self::DrShark(own) = self { Some(own) } else { None }
    }
}

/// One view of a game that is being replayed.
pub struct Scene {
    /// On the game clock.
    pub at: u64,
    /// Whether a race or a search begins here.
    pub opens: bool,
    pub view: GameView,
}

/// Names a change of view whose delivery is timed: it goes to each player behind a Ping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Away,
    /// On a socket.
    Remote,
    /// One of the server's own bots.
    Local,
}

/// News of one player that is not a move.
#[derive(Clone, Copy, Debug)]
pub enum Signal {
    /// Also sent when a new socket replaces an old one.
    Presence(Presence),
    /// The cue was written to the player's socket, which had this median round trip.
    Written { cue: Cue, round_trip: Option<Duration> },
    /// The cue's Pong came back.
    Echoed { cue: Cue },
    /// The seat is gone for good.
    Withdrew,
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

    pub fn play(&mut self, player: PlayerId, play: Move, step: &mut Step) -> Result<(), Refusal> {
        match (self, play) {
            (Self::FaceUp(game), Move::Claim { race, suspect }) => {
                game.claim(player, &race, suspect, step)
            }
            (Self::FaceUp(game), Move::PickPile { pile }) => game.pick_pile(player, pile, step),
            (Self::FaceUp(_), _) => Err(RefusalCode::NotNow.saying("That is another game's move.")),
            (Self::DrShark(game), play) => game.play(player, play, step),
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

    pub fn cue(&self) -> Option<Cue> {
        match self {
            Self::FaceUp(game) => game.cue(),
            Self::DrShark(game) => game.cue(),
        }
    }

    /// Whether a player is using up time that a crash should not give back.
    pub fn is_timed(&self) -> bool {
        matches!(self, Self::DrShark(game) if game.cue().is_some())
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

/// A player of any game, who sees only a player's view and acts through a player's moves.
#[derive(Debug)]
pub struct Bot {
    level: BotLevel,
    face_up: face_up::Detective,
    dr_shark: dr_shark::Diver,
    plan: Option<(Moment, Move)>,
    hand: Option<Hand>,
}

impl Bot {
    pub fn new(level: BotLevel) -> Self {
        Self {
            level,
            face_up: Default::default(),
            dr_shark: Default::default(),
            plan: None,
            hand: None,
        }
    }

    /// Call it at each change of view.
    pub fn look(
        &mut self,
        me: PlayerId,
        views: (&GameView, &PrivateGameView),
        now: Moment,
        chance: &mut Chance,
    ) {
        let (level, plan) = (self.level, self.plan.take());
        self.plan = match views {
            (GameView::FaceUp(view), PrivateGameView::FaceUp(private)) => {
                let sight = face_up::Sight { me, level, view, private, now };
                self.face_up.replan(&sight, plan, chance)
            }
            (GameView::DrShark(view), PrivateGameView::DrShark(private)) => {
                self.dr_shark.replan((me, level), (view, private), plan, now, chance)
            }
            _ => None,
        };
    }

    pub fn deadline(&self) -> Option<Moment> {
        self.plan.iter().map(|(at, _)| *at).chain(self.dr_shark.next_gesture()).min()
    }

    /// Call it at the deadline. There is no move if only the bot's hand has moved.
    pub fn act(&mut self, now: Moment) -> Option<Move> {
        self.hand = self.dr_shark.gesture(now);
        self.plan.take_if(|(at, _)| *at <= now).map(|(_, play)| play)
    }

    /// Where the last [`Self::act`] moved its hand, if it did.
    pub fn hand(&self) -> Option<Hand> {
        self.hand
    }
}
