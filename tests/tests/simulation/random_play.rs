//! Whole games with lag, drops, wrong calls, stalls, a store that fails, and crashes.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use photofinish_games::{Bot, GameRng, GameTime};
use photofinish_protocol::{
    BotLevel, GameKind, GameView, Phase,
    face_up::{Move, Suspect},
};
use photofinish_server::room::SocketId;
use photofinish_tests::Lag;
use rand::prelude::*;
use serde_json::{Value, json};

use crate::{
    for_seeds,
    generators::random_setup,
    invariants::InvariantChecker,
    world::{MS, World},
};

/// Somebody who plays as a bot would, from the far end of a link.
struct Person {
    join: Value,
    socket: SocketId,
    bot: Bot,
    /// When the bot acts next, in the world and on the game clock.
    plan: Option<(Instant, GameTime)>,
}

/// A room in which people play, while faults are injected and the invariants are checked.
pub struct RandomPlay {
    pub world: World,
    people: Vec<Person>,
    checker: InvariantChecker,
    /// The share of changes that get the costly checks.
    thoroughness: f64,
    crashes: usize,
}

impl RandomPlay {
    /// A lobby of this game with random settings, and people and bots in it.
    pub fn of(kind: GameKind, seed: u64, thoroughness: f64) -> Self {
        let rng = &mut GameRng::seed_from_u64(!seed);
        let (setup, players) = random_setup(kind, rng);
        let bots = rng.random_range(0..=2).min(players - 1);
        Self::new(World::with_setup(seed, setup), players - bots, bots, thoroughness)
    }

    fn new(mut world: World, people: usize, bots: usize, thoroughness: f64) -> Self {
        world.commit_time = *[MS, 30 * MS, 400 * MS].choose(&mut world.rng).unwrap();
        let mut person = |n| {
            let join = json!({"name": format!("Guest {n}"), "key": format!("{n:016}")});
            let socket = connect(&mut world, &join);
            world.run_for(1000 * MS);
            let levels = [BotLevel::Easy, BotLevel::Normal, BotLevel::Hard, BotLevel::Hard];
            let bot = Bot::new(*levels.choose(&mut world.rng).unwrap());
            Person { join, socket, bot, plan: None }
        };
        let people: Vec<_> = (0..people).map(&mut person).collect();
        for _ in 0..bots {
            world.send(people[0].socket, json!({"type": "add_bot", "level": "hard"}));
        }
        world.run_for(4000 * MS);
        Self { world, people, checker: InvariantChecker::default(), thoroughness, crashes: 0 }
    }

    pub fn sockets(&self) -> Vec<SocketId> {
        self.people.iter().map(|person| person.socket).collect()
    }

    /// Whoever hosts sends it; the others are refused.
    pub fn host_sends(&mut self, command: &Value) {
        self.sockets().into_iter().for_each(|socket| self.world.send(socket, command.clone()));
    }

    pub fn play_for(&mut self, span: Duration) {
        let end = self.world.now + span;
        while self.world.now < end {
            let plans = self.people.iter().filter_map(|person| Some(person.plan?.0));
            match self.world.step(plans.fold(end, Instant::min)) {
                Some(changed) => self.look(&changed),
                None => self.act(),
            }
        }
    }

    fn look(&mut self, changed: &[SocketId]) {
        let world = &mut self.world;
        let thorough = world.rng.random_bool(self.thoroughness);
        self.checker.check(world, changed, thorough);
        for person in self.people.iter_mut().filter(|person| changed.contains(&person.socket)) {
            let (view, link) = (world.view(person.socket), world.link(person.socket));
            let ((seen, clock_ms), me) = (link.seen, link.player());
            let private = view.me.and_then(|me| me.game);
            let (Some(me), Some(game), Some(private)) = (me, view.room.game, private) else {
                continue;
            };
            let now = GameTime::from_ms(clock_ms);
            person.bot.look(me, (&game, &private), now, &mut world.rng);
            person.plan = person.bot.deadline().map(|at| (seen + (at - now), at));
            let GameView::FaceUp(game) = game else { continue };
            if let Some(race) = game.race.filter(|_| world.rng.random_ratio(1, 12)) {
                let suspect =
                    Suspect::all().take(game.suspects.len()).choose(&mut world.rng).unwrap();
                let at = seen + world.rng.random_range(0..1500) * MS;
                world.send_at(at, person.socket, Move::Claim { race: race.id, suspect }.into());
            }
        }
    }

    fn act(&mut self) {
        let now = self.world.now;
        for person in &mut self.people {
            if let Some((_, moment)) = person.plan.take_if(|(at, _)| *at <= now) {
                if let Some(command) = person.bot.act(moment) {
                    self.world.send_at(now, person.socket, command);
                }
                person.plan = person.bot.deadline().map(|at| (now + (at - moment), at));
            }
        }
    }

    /// Causes one random fault, or repairs one.
    pub fn inject_fault(&mut self) {
        let world = &mut self.world;
        let person = self.people.choose_mut(&mut world.rng).unwrap();
        match world.rng.random_range(0..20) {
            _ if !world.link(person.socket).open => person.socket = connect(world, &person.join),
            0..3 => {
                let unnoticed = *[MS, 9000 * MS].choose(&mut world.rng).unwrap();
                world.drop_link(person.socket, unnoticed);
            }
            3 => person.socket = connect(world, &person.join),
            4 => {
                let downtime = world.rng.random_range(0..100_000) * MS;
                world.crash(downtime);
                self.checker.forget();
                self.crashes += 1;
            }
            5 => self.host_sends(&json!({"type": "pause"})),
            6 => {
                let player = format!("p{}", world.rng.random_range(1..4));
                self.host_sends(&json!({"type": "stand_in", "player": player, "level": "hard"}));
            }
            7 => {
                let span = world.rng.random_range(250..60_000) * MS;
                world.stall(span);
            }
            8 => {
                let locked: bool = world.rng.random();
                self.host_sends(&json!({"type": "lock", "locked": locked}));
            }
            9 => {
                let span = world.rng.random_range(0..20_000) * MS;
                world.take_store_down(span);
            }
            _ => self.host_sends(&json!({"type": "resume"})),
        }
    }

    fn play_a_game(&mut self) {
        let earlier = self.world.room().view_for(None).room.replay;
        for _ in 0..10_000 {
            let view = self.world.room().view_for(None).room;
            match view.phase {
                Phase::Finished if view.replay != earlier => {
                    self.play_for(1000 * MS);
                    if self.world.saved.record.running_game().is_some() {
                        // The last verdict still waits for the store.
                        continue;
                    }
                    return self.checker.check_replay(&self.world);
                }
                Phase::Playing => {}
                _ => self.host_sends(&json!({"type": "start"})),
            }
            let span = self.world.rng.random_range(1500..8000) * MS;
            self.play_for(span);
            self.inject_fault();
        }
        panic!("the game never ended");
    }
}

fn connect(world: &mut World, join: &Value) -> SocketId {
    let lag = Lag::of_ms(*[4, 30, 150, 500].choose(&mut world.rng).unwrap());
    world.connect(lag, Duration::ZERO, join.clone())
}

/// Short pauses and few players, so that thousands of games take little time. The seeds take each
/// combination of the variants in turn.
fn face_up_room(seed: u64, thoroughness: f64) -> RandomPlay {
    let mut rng = StdRng::seed_from_u64(seed);
    let settings = json!({
        "lineup": (if seed.is_multiple_of(2) { "full" } else { "junior" }),
        "memory": seed / 2 % 2 == 1,
        "keep_even": seed.is_multiple_of(7),
        "pause_ms": ([0, 500, 2000].choose(&mut rng)),
        "lockout_ms": ([0, 3000].choose(&mut rng)),
        "forfeit": rng.random::<bool>(),
        "next_clue": (["drawn", "winner"].choose(&mut rng)),
        "lag_cap_ms": ([0, 200, 400].choose(&mut rng)),
    });
    let people = *[1, 1, 2, 2, 2, 3, 3, 4, 8].choose(&mut rng).unwrap();
    let bots = rng.random_range(0..=2).min(8 - people);
    let mut play =
        RandomPlay::new(World::new(seed, "face_up", settings), people, bots, thoroughness);
    let handicap = json!({"handicap_ms": ([0, 0, 700].choose(&mut rng))});
    play.host_sends(&json!({"type": "configure_seat", "player": "p1", "settings": handicap}));
    play
}

#[test]
fn every_game_keeps_every_invariant_and_ends() {
    for kind in GameKind::ALL {
        let (mut crashes, mut slow_stores) = (0, 0);
        let ran_all = for_seeds(0..100, |seed| {
            let mut play = RandomPlay::of(kind, seed, if seed % 20 == 0 { 1.0 } else { 0.02 });
            play.play_a_game();
            crashes += play.crashes;
            slow_stores += play.world.slow_store_reports;
        });
        assert!((crashes > 0 && slow_stores > 0) || !ran_all);
    }
}

fn face_up_with_rematches(seeds: Range<u64>) {
    let mut crashes = 0;
    let ran_all = for_seeds(seeds, |seed| {
        let mut play = face_up_room(seed, if seed % 100 == 0 { 1.0 } else { 0.01 });
        for _ in 0..2 {
            play.play_a_game();
            let stored = json!(play.world.saved.outcomes);
            let verdicts = stored.as_array().unwrap().iter().map(|it| &it["face_up"]["type"]);
            assert_eq!(
                verdicts.filter(|&kind| kind == "verdict").count(),
                if seed.is_multiple_of(2) { 34 } else { 18 }
            );
        }
        crashes += play.crashes;
    });
    assert!(crashes > 0 || !ran_all);
}

#[test]
fn a_thousand_games_of_face_up_keep_every_invariant() {
    face_up_with_rematches(0..500);
}

#[test]
fn another_thousand_games_of_face_up_keep_every_invariant() {
    face_up_with_rematches(500..1000);
}
