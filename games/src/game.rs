//! The list of games, and the types by which a room plays any of them.

use std::time::Duration;

use photofinish_protocol::{
    BotLevel, Command, Forecast, GameView, Gesture, Move, PlayerId, PrivateGameView, Refusal,
    RefusalCode, Setup, challenge::Run, history::Feat,
};
use serde::{Deserialize, Serialize};

use crate::{
    GameRng, GameTime, Observation, PlayerEvent, Presence, ReplayView, RevealId, Rules, Step,
    Strategy, dr_shark, face_up,
};

/// `$module::$game` implements [`Rules`]. `$game` is also its variant in the protocol's enums.
macro_rules! games {
    ($($game:ident in $module:ident,)*) => {
        /// A settled fact. A game's outcomes, in order, rebuild it without any random generator.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Outcome {
            $($game($module::Outcome),)*
        }

        $(impl From<$module::Outcome> for Outcome {
            fn from(outcome: $module::Outcome) -> Self {
                Self::$game(outcome)
            }
        })*

        impl Outcome {
            $(pub fn $module(&self) -> Option<&$module::Outcome> {
                if let Self::$game(outcome) = self { Some(outcome) } else { None }
            })*

            pub fn stays_secret(&self) -> bool {
                match self { $(Self::$game(outcome) => $module::$game::stays_secret(outcome),)* }
            }

            pub fn verdict_wait(&self) -> Option<Duration> {
                match self { $(Self::$game(outcome) => $module::$game::verdict_wait(outcome),)* }
            }
        }

        /// Any game. Each method passes the call to that game's [`Rules`], which describes it.
        #[derive(Clone, Debug)]
        #[allow(clippy::large_enum_variant, reason = "a room has only one")]
        pub enum Game {
            $($game($module::$game),)*
        }

        impl Game {
            pub fn check(setup: &Setup, players: usize) -> Result<(), Refusal> {
                match setup { $(Setup::$game(it) => $module::$game::check(it, players),)* }
            }

            pub fn most_players(setup: &Setup) -> usize {
                match setup { $(Setup::$game(_) => $module::$game::MOST_PLAYERS,)* }
            }

            pub fn forecast(setup: &Setup, players: &[PlayerId]) -> Option<Forecast> {
                match setup { $(Setup::$game(it) => $module::$game::forecast(it, players),)* }
            }

            pub fn start(
                setup: &Setup,
                players: &[(PlayerId, Presence)],
                step: &mut Step,
            ) -> Result<Self, Refusal> {
                Self::check(setup, players.len())?;
                if players.len() > Self::most_players(setup) {
                    return Err(RefusalCode::TooManyPlayers.into());
                }
                Ok(match setup {
                    $(Setup::$game(it) => Self::$game($module::$game::start(it, players, step)),)*
                })
            }

            pub fn resume(
                setup: &Setup,
                outcomes: &[Outcome],
                players: &[(PlayerId, Presence)],
                step: &mut Step,
            ) -> Option<Self> {
                match setup {
                    $(Setup::$game(settings) => {
                        let own: Vec<_> = outcomes.iter().filter_map(Outcome::$module).collect();
                        $module::$game::resume(settings, &own, players, step).map(Self::$game)
                    })*
                }
            }

            pub fn replay<'a>(
                setup: &Setup,
                outcomes: impl Iterator<Item = (u64, &'a Outcome)>,
                mut show: impl FnMut(ReplayView<GameView>),
            ) -> Option<()> {
                match setup {
                    $(Setup::$game(settings) => {
                        let own: Vec<_> =
                            outcomes.filter_map(|(at, it)| Some((at, it.$module()?))).collect();
                        $module::$game::replay(settings, &own, |shown| {
                            let ReplayView { at, is_step_start, is_over, view } = shown;
                            show(ReplayView { at, is_step_start, is_over, view: GameView::$game(view) });
                        })
                    })*
                }
            }

            pub fn is_report(play: &Move) -> bool {
                match play { $(Move::$game(play) => $module::$game::is_report(play),)* }
            }

            pub fn keeps_radios_awake(&self) -> bool {
                match self { $(Self::$game(_) => $module::$game::KEEPS_RADIOS_AWAKE,)* }
            }

            pub fn refuse_idle(play: &Move) -> RefusalCode {
                match play { $(Move::$game(play) => $module::$game::refuse_idle(play),)* }
            }

            pub fn play(&mut self, by: PlayerId, play: Move, step: &mut Step) -> Result<(), Refusal> {
                match (self, play) {
                    $((Self::$game(game), Move::$game(play)) => game.play(by, play, step),)*
                    _ => Err(RefusalCode::NotNow.saying("That is another game's move.")),
                }
            }

            pub fn notify(&mut self, player: PlayerId, event: PlayerEvent, step: &mut Step) {
                match self { $(Self::$game(game) => game.notify(player, event, step),)* }
            }

            pub fn end(&mut self, step: &mut Step) {
                match self { $(Self::$game(game) => game.end(step),)* }
            }

            pub fn is_over(&self) -> bool {
                match self { $(Self::$game(game) => game.is_over(),)* }
            }

            pub fn scores(&self) -> Vec<(PlayerId, u32)> {
                match self { $(Self::$game(game) => game.scores(),)* }
            }

            pub fn feats(&self) -> Vec<(PlayerId, Feat, u32)> {
                match self { $(Self::$game(game) => game.feats(),)* }
            }

            pub fn challenge_run(&self) -> Option<Run> {
                match self { $(Self::$game(game) => game.challenge_run(),)* }
            }

            pub fn is_lopsided(&self, next: &Setup) -> bool {
                match (self, next) {
                    $((Self::$game(game), Setup::$game(next)) => game.is_lopsided(next),)*
                    _ => false,
                }
            }

            pub fn keeps_even(next: &Setup) -> bool {
                match next { $(Setup::$game(next) => $module::$game::keeps_even(next),)* }
            }

            pub fn even_out(&self, next: &mut Setup, ignored: &[PlayerId]) {
                match (self, next) {
                    $((Self::$game(game), Setup::$game(next)) => game.even_out(next, ignored),)*
                    _ => {}
                }
            }

            pub fn view(&self) -> GameView {
                match self { $(Self::$game(game) => GameView::$game(game.view()),)* }
            }

            pub fn private_view(&self, of: PlayerId) -> PrivateGameView {
                match self { $(Self::$game(game) => PrivateGameView::$game(game.private_view(of)),)* }
            }

            pub fn deadline(&self) -> Option<GameTime> {
                match self { $(Self::$game(game) => game.deadline(),)* }
            }

            pub fn tick(&mut self, step: &mut Step) {
                match self { $(Self::$game(game) => game.tick(step),)* }
            }

            pub fn waits_for(&self) -> Vec<PlayerId> {
                match self { $(Self::$game(game) => game.waits_for(),)* }
            }

            pub fn interrupt(&mut self, step: &mut Step) {
                match self { $(Self::$game(game) => game.interrupt(step),)* }
            }

            pub fn timers(&self) -> usize {
                match self { $(Self::$game(game) => game.timers(),)* }
            }

            pub fn published(&mut self, now: GameTime) {
                match self { $(Self::$game(game) => game.published(now),)* }
            }

            pub fn reveal_id(&self) -> Option<RevealId> {
                match self { $(Self::$game(game) => game.reveal_id(),)* }
            }

            pub fn allows_gesture(&self, player: PlayerId, gesture: Gesture) -> bool {
                match self { $(Self::$game(game) => game.allows_gesture(player, gesture),)* }
            }
        }

        /// A bot for any game. Each method passes the call to that game's [`Strategy`].
        #[derive(Debug)]
        pub struct Bot {
            level: BotLevel,
            $($module: <$module::$game as Rules>::Bot,)*
        }

        impl Bot {
            pub fn new(level: BotLevel) -> Self {
                Self { level, $($module: Default::default(),)* }
            }

            pub fn look(
                &mut self,
                me: PlayerId,
                views: (&GameView, &PrivateGameView),
                now: GameTime,
                rng: &mut GameRng,
            ) {
                let level = self.level;
                $(if let (GameView::$game(view), PrivateGameView::$game(private)) = views {
                    self.$module.look(&Observation { me, level, view, private, now }, rng);
                } else {
                    self.$module = Default::default();
                })*
            }

            pub fn deadline(&self) -> Option<GameTime> {
                None$(.or(self.$module.deadline()))*
            }

            pub fn act(&mut self, now: GameTime) -> Option<Command> {
                None$(.or(self.$module.act(now)))*
            }
        }
    };
}

games! {
    FaceUp in face_up,
    DrShark in dr_shark,
}
