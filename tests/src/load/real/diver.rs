//! Somebody who plays Dr. Shark with a normal bot's choices and pace, and a finger that never rests.

use std::time::Duration;

use photofinish_games::{Bot, GameRng, GameTime};
use photofinish_protocol::{BotLevel, Command, GameView, PrivateGameView, dr_shark::Verb};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::{Person, Player};

/// Between two hands in sectors A, B and C, where a finger rubs. The page sends them no faster.
const RUBBING: Duration = Duration::from_millis(100);
/// The same in D and E, where it only points.
const POINTING: Duration = Duration::from_millis(500);

pub struct Diver {
    bot: Bot,
    chance: GameRng,
    /// A reading of the game clock, and when it came.
    clock: (GameTime, Instant),
    /// A pull before this would be refused.
    ready_at: GameTime,
    /// During a search: when the next hand is sent, and the time to the one after.
    hand: Option<(Instant, Duration)>,
}

impl Default for Diver {
    fn default() -> Self {
        let (bot, start) = (Bot::new(BotLevel::Normal), GameTime::from_ms(0));
        let clock = (start, Instant::now());
        Self { bot, chance: rand::make_rng(), clock, ready_at: start, hand: None }
    }
}

impl Diver {
    fn next_move(&self) -> Option<Instant> {
        let (now, seen) = self.clock;
        self.bot.deadline().map(|due| seen + (due.max(self.ready_at) - now))
    }
}

impl Person for Diver {
    fn look(&mut self, player: &Player) {
        let game = Option::<GameView>::deserialize(&player.view["game"]).unwrap();
        let private = Option::<PrivateGameView>::deserialize(&player.view["me"]["game"]).unwrap();
        let (Some(me), Some(game), Some(private)) = (player.id, game, private) else { return };
        let (GameView::DrShark(view), PrivateGameView::DrShark(mine)) = (&game, &private) else {
            panic!("another game is being played");
        };
        self.clock = (GameTime::from_ms(player.now_ms), Instant::now());
        self.bot.look(me, (&game, &private), self.clock.0, &mut self.chance);
        let search = view.search_of(me).filter(|_| mine.can.contains(&Verb::Surface));
        self.ready_at = GameTime::from_ms(search.map_or(0, |search| search.ready_at));
        self.hand = search.map(|search| {
            let every = if search.sector.is_blind() { RUBBING } else { POINTING };
            // Divers who begin together do not move in step.
            let first = || self.clock.1 + every.mul_f64(rand::random());
            (self.hand.map_or_else(first, |(next, _)| next), every)
        });
    }

    fn deadline(&self) -> Option<Instant> {
        self.next_move().into_iter().chain(self.hand.map(|(next, _)| next)).min()
    }

    fn act(&mut self) -> Option<Value> {
        if self.next_move() == self.deadline() {
            // The bot's own hands are left out.
            let Command::Play(play) = self.bot.act(self.bot.deadline()?)? else { return None };
            return Some(json!(play));
        }
        let (next, every) = self.hand.as_mut()?;
        *next += *every;
        let [x, y]: [u8; 2] = rand::random();
        Some(json!({"type": "hand", "slot": 0, "x": x, "y": y}))
    }
}
