//! One room of four who play Face Up, with a model of what each must see.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use photofinish_protocol::{PlayerId, View};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Tally,
    player::{Heard, NAMES, Player, dial, next_message, upgrade},
};
use crate::{RACES, Site, settled, wanted};

const SUSPECTS: usize = 36;

pub(super) struct Foursome {
    pub code: String,
    /// The host comes first.
    players: Vec<Player>,
    /// The model: who holds each suspect, by the claims that were sent.
    holders: [Option<PlayerId>; SUSPECTS],
    races_done: u8,
    /// The host ends the game after so many races.
    game_length: u8,
    /// When each claim that has not been sent fell due.
    owed: VecDeque<Instant>,
    /// For each seat, when the claim fell due whose verdict it has not applied yet.
    waiting_since: [Option<Instant>; NAMES.len()],
}

impl Foursome {
    /// Each `number` has addresses of its own, and a first game of its own length. So games end and
    /// begin all the time, as they would hours later.
    pub async fn start(site: &Site, number: u32, pause: Duration) -> Self {
        let code = site.room("face_up", json!({"pause_ms": pause.as_millis()})).await;
        let mut players = Vec::new();
        for (seat, name) in (0..).zip(NAMES) {
            let socket = upgrade(dial(site.address, number, seat).await, site.address, &code).await;
            let join = json!({"type": "join", "protocol": 1, "name": name});
            players.push(Player::join(socket, join).await);
        }
        players[0].send(json!({"type": "start"})).await;
        let game_length = (number % u32::from(RACES)) as u8 + 1;
        let (holders, owed, waiting_since) = ([None; SUSPECTS], VecDeque::new(), [None; _]);
        Self { code, players, holders, races_done: 0, game_length, owed, waiting_since }
    }

    /// A claim falls due. If no race is open for it, its wait for one counts as latency.
    pub fn owe_claim(&mut self) {
        self.owed.push_back(Instant::now());
    }

    /// Those that are owed will not be sent.
    pub fn forgive_claims(&mut self) {
        self.owed.clear();
    }

    /// Applies the next message to reach anybody. Safe to cancel.
    pub async fn follow(&mut self, tally: &Mutex<Tally>) {
        let (seat, message) = next_message(&mut self.players, |it| &mut it.socket).await;
        let player = &mut self.players[seat];
        match player.apply(&message) {
            Heard::Patch => {}
            Heard::Refused(code) => panic!("a command was refused as {code}"),
            _ => return,
        }
        let mut tally = tally.lock();
        tally.patch_bytes += message.len() as u64;
        if player.view["game"]["races_done"] == self.races_done
            && let Some(since) = self.waiting_since[seat].take()
        {
            tally.latencies_ms.push(since.elapsed().as_secs_f64() * 1000.0);
        }
    }

    /// Sends whatever is due and allowed.
    pub async fn act(&mut self, tally: &Mutex<Tally>) {
        if self.waiting_since.iter().any(Option::is_some) {
            return;
        }
        if self.races_done == self.game_length {
            tally.lock().wrong_views += self.wrong_holders();
            if self.game_length < RACES {
                self.players[0].send(json!({"type": "end"})).await;
            }
            self.players[0].send(json!({"type": "start"})).await;
            (self.holders, self.races_done, self.game_length) = ([None; SUSPECTS], 0, RACES);
        } else if !self.owed.is_empty() && self.is_racing() {
            self.waiting_since = [self.owed.pop_front(); _];
            let claimant = &mut self.players[usize::from(self.races_done) % NAMES.len()];
            let game = &claimant.view["game"];
            let suspect = wanted(game);
            let claim = json!({"type": "claim", "race": game["race"]["id"], "suspect": suspect});
            claimant.send(claim).await;
            self.holders[suspect] = claimant.id;
            self.races_done += 1;
            tally.lock().races += 1;
        }
    }

    /// Whether every claim has been answered, and nothing more will come without another.
    pub fn is_at_rest(&self) -> bool {
        self.owed.is_empty() && self.is_racing()
    }

    fn is_racing(&self) -> bool {
        self.players
            .iter()
            .map(|player| &player.view["game"])
            .all(|game| game["race"].is_object() && game["races_done"] == self.races_done)
    }

    fn wrong_holders(&self) -> usize {
        self.players.iter().filter(|player| !self.agrees_with(player)).count()
    }

    fn agrees_with(&self, player: &Player) -> bool {
        let cards = player.view["game"]["suspects"].as_array().into_iter().flatten();
        cards.map(|card| Option::deserialize(&card["holder"]).unwrap()).eq(self.holders)
    }

    /// At rest: the players whose view differs from the model, or from the host's.
    pub fn wrong_views(&self) -> usize {
        let public = self.players[0].public_view();
        let is_right = |it: &Player| self.agrees_with(it) && it.public_view() == public;
        self.players.iter().filter(|player| !is_right(player)).count()
    }

    /// What the host would `join` with to return.
    pub fn hosts_ticket(&self) -> Value {
        json!({"token": self.players[0].token})
    }

    pub fn settled(&self) -> Value {
        settled(&View::deserialize(&self.players[0].view).unwrap().room)
    }
}
