//! Plays any game from a [`Client`], as a bot in a hurry would.

use std::time::Duration;

use photofinish_games::{Bot, GameRng, GameTime};
use photofinish_protocol::{BotLevel, Command, View};
use serde::Deserialize;
use serde_json::json;
use tokio::time::{Instant, sleep_until};

use crate::{Client, Heard};

impl Client {
    pub fn typed_view(&self) -> View {
        View::deserialize(&self.view).unwrap()
    }

    /// Plays `haste` times as fast as a bot until `enough`, and says whether the socket lasted.
    pub async fn autoplay(&mut self, haste: u32, mut enough: impl FnMut(&View) -> bool) -> bool {
        let (mut bot, mut chance) = (Bot::new(BotLevel::Hard), rand::make_rng::<GameRng>());
        let me = serde_json::from_value(self.id()).unwrap();
        let mut now = GameTime::from_ms(self.now_ms);
        let mut seen = None;
        let mut looked = Instant::now();
        loop {
            if seen.replace(self.seq) != Some(self.seq) {
                let view = self.typed_view();
                if enough(&view) {
                    return true;
                }
                (now, looked) = (GameTime::from_ms(self.now_ms), Instant::now());
                if let (Some(game), Some(private)) =
                    (view.room.game, view.me.and_then(|me| me.game))
                {
                    bot.look(me, (&game, &private), now, &mut chance);
                }
            }
            let due = bot.deadline();
            // Dr. Shark refuses a pull that comes too soon, however great the hurry.
            let ready_at = self.view["game"]["search"]["ready_at"].as_u64().unwrap_or(0);
            let delay = due.map_or(Duration::ZERO, |due| due - now) / haste;
            let wake = looked + delay.max(GameTime::from_ms(ready_at) - now);
            tokio::select! {
                heard = self.next() => if let Heard::Closed(_) = heard { return false },
                () = sleep_until(wake), if due.is_some() => {
                    if let Some(Command::Play(play)) = bot.act(due.unwrap()) {
                        self.send(json!(play));
                    }
                }
            }
        }
    }
}
