//! One random game of any kind, played straight through its rules, with no room around it.

use std::collections::BTreeMap;

use photofinish_games::{Bot, Game, GameRng, GameTime, Outcome, PlayerEvent, Presence, Step};
use photofinish_protocol::{BotLevel, Command, GameKind, GameView, PlayerId, Setup};
use rand::prelude::*;
use serde_json::json;

use crate::generators::random_setup;

/// Somebody who has a seat, and no part in the game.
pub const OUTSIDER: PlayerId = PlayerId(99);
/// Several times what the longest game takes.
const MOST_EVENTS: usize = 50_000;

/// A game, and all that a room would keep beside it.
#[derive(Clone)]
pub struct State {
    pub setup: Setup,
    pub players: Vec<(PlayerId, Presence)>,
    pub game: Game,
    /// As they are read back from their JSON.
    pub outcomes: Vec<Outcome>,
    times: Vec<u64>,
    pub now: GameTime,
    rng: GameRng,
}

impl State {
    fn start(kind: GameKind, mut rng: GameRng) -> Self {
        let (setup, players) = random_setup(kind, &mut rng);
        let players: Vec<_> =
            (1..=players as u32).map(|n| (PlayerId(n), Presence::Local)).collect();
        let (now, mut outcomes) = (GameTime::ZERO, Vec::new());
        let step = &mut Step { now, rng: &mut rng, outcomes: &mut outcomes };
        let game = Game::start(&setup, &players, step).unwrap();
        Self { setup, players, game, times: vec![0; outcomes.len()], outcomes, now, rng }
    }

    pub fn step<T>(&mut self, change: impl FnOnce(&mut Game, &mut Step) -> T) -> T {
        let mut new = Vec::new();
        let step = &mut Step { now: self.now, rng: &mut self.rng, outcomes: &mut new };
        let answer = change(&mut self.game, step);
        self.outcomes.extend(new.iter().map(|it| serde_json::from_value(json!(it)).unwrap()));
        self.times.resize(self.outcomes.len(), self.now.as_ms());
        if !self.game.is_over() {
            self.game.published(self.now);
        }
        answer
    }

    /// As after a crash: only the outcomes are left.
    pub fn restart(&mut self) {
        let Self { setup, players, outcomes, .. } = self.clone();
        self.step(|game, step| *game = Game::resume(&setup, &outcomes, &players, step).unwrap());
    }

    /// Moves the clock to the game's deadline, if it has one.
    pub fn tick(&mut self) {
        self.now = self.now.max(self.game.deadline().unwrap_or_default());
        self.step(Game::tick);
    }

    /// The last view of the replay, and whether the replay says that the game is over.
    pub fn end_of_replay(&self) -> (GameView, bool) {
        let (mut last, mut last_at) = (None, 0);
        let outcomes = self.times.iter().copied().zip(&self.outcomes);
        Game::replay(&self.setup, outcomes, |step| {
            assert!(std::mem::replace(&mut last_at, step.at) <= step.at, "the replay goes back");
            last = Some((step.view, step.is_over));
        });
        last.expect("the replay has no view")
    }
}

/// Bots play, with absences, departures, pauses and restarts. `visit` gets every state, the first
/// and the last included, and may make moves of its own.
pub fn play_through(kind: GameKind, seed: u64, mut visit: impl FnMut(&mut State, &mut GameRng)) {
    let rng = &mut GameRng::seed_from_u64(seed);
    let mut state = State::start(kind, rng.fork());
    let mut levels = [BotLevel::Hard, BotLevel::Normal, BotLevel::Easy].into_iter().cycle();
    let mut new_bots = |players: &[(PlayerId, Presence)]| -> BTreeMap<_, _> {
        players.iter().map(|it| it.0).zip(levels.by_ref().map(Bot::new)).collect()
    };
    let mut bots = new_bots(&state.players);
    for _ in 0..MOST_EVENTS {
        let was_over = state.game.is_over();
        visit(&mut state, rng);
        if was_over {
            return;
        }
        let seat = rng.random_range(0..state.players.len());
        let player = if rng.random_ratio(1, 10) { OUTSIDER } else { state.players[seat].0 };
        match rng.random_range(0..300) {
            _ if state.game.is_over() => {}
            0 if state.players.len() > 1 => {
                state.players.retain(|&(seated, _)| seated != player);
                bots.remove(&player);
                state.step(|game, step| game.notify(player, PlayerEvent::Withdrew, step));
            }
            1..3 => {
                state.restart();
                bots = new_bots(&state.players);
            }
            3..6 => state.step(Game::interrupt),
            6..12 => {
                let presence = *[Presence::Away, Presence::Remote].choose(rng).unwrap();
                state.players.iter_mut().filter(|it| it.0 == player).for_each(|it| it.1 = presence);
                state.step(|game, step| game.notify(player, PlayerEvent::Presence(presence), step));
            }
            // Nobody moves in time.
            12..20 => state.tick(),
            _ => next_move(&mut state, &mut bots, rng),
        }
    }
    panic!("the game never ended");
}

/// A bot's move, or the game's own deadline if that comes first.
fn next_move(state: &mut State, bots: &mut BTreeMap<PlayerId, Bot>, rng: &mut GameRng) {
    let view = state.game.view();
    for (&player, bot) in bots.iter_mut() {
        bot.look(player, (&view, &state.game.private_view(player)), state.now, rng);
    }
    for _gesture in 0..MOST_EVENTS {
        let due = bots.values().filter_map(Bot::deadline).chain(state.game.deadline()).min();
        let due = due.expect("the game is stuck: neither it nor any bot has a deadline");
        let Some((&player, bot)) = bots.iter_mut().find(|(_, bot)| bot.deadline() == Some(due))
        else {
            return state.tick();
        };
        state.now = state.now.max(due);
        if let Some(Command::Play(play)) = bot.act(state.now) {
            // A move can be refused for coming just too late, as a person's can.
            return state.step(|game, step| _ = game.play(player, play, step));
        }
    }
    panic!("a bot never moves");
}
