//! Somebody who plays Face Up, and points at the right suspect in every race, even when beaten to it.

use std::{collections::VecDeque, ops::Range, time::Duration};

use serde_json::{Value, json};
use tokio::time::Instant;

use super::{Person, Player};
use crate::wanted;

/// From the reveal's arrival to `shown`.
const PAINT: Duration = Duration::from_millis(20);
/// From the reveal's arrival to the claim.
const REACTION_MS: Range<u64> = 1100..1400;

#[derive(Default)]
pub struct Racer {
    /// The id of the last one that was revealed.
    race: Value,
    to_send: VecDeque<(Instant, Value)>,
}

impl Person for Racer {
    fn look(&mut self, player: &Player) {
        let game = &player.view["game"];
        let race = &game["race"]["id"];
        if race.is_null() || *race == self.race {
            return;
        }
        self.race = race.clone();
        let (now, reaction) = (Instant::now(), rand::random_range(REACTION_MS));
        let claim = json!({"type": "claim", "race": race, "suspect": wanted(game)});
        self.to_send = VecDeque::from([
            (now + PAINT, json!({"type": "shown", "race": race})),
            (now + Duration::from_millis(reaction), claim),
        ]);
    }

    fn deadline(&self) -> Option<Instant> {
        self.to_send.front().map(|&(at, _)| at)
    }

    fn act(&mut self) -> Option<Value> {
        self.to_send.pop_front().map(|(_, message)| message)
    }
}
