//! Whole games with lag, drops, wrong calls, a slow store and crashes.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use photofinish_games::{Bot, Moment};
use photofinish_protocol::{BotLevel, GameView, Move, Phase, face_up::Suspect};
use photofinish_server::room::SocketId;
use photofinish_tests::Lag;
use rand::prelude::*;
use serde_json::{Value, json};

use crate::{
    for_seeds,
    invariants::Watchdog,
    world::{MS, World},
};

/// Somebody who plays as a bot would, from the far end of a link.
struct Person {
    join: Value,
    socket: SocketId,
    bot: Bot,
    /// When the bot acts next, in the world and on the game clock.
    plan: Option<(Instant, Moment)>,
}

pub struct Evening {
    pub world: World,
    people: Vec<Person>,
    watchdog: Watchdog,
    /// The share of changes that get the costly checks.
    thoroughness: f64,
    crashes: usize,
}

impl Evening {
    /// A lobby with everybody in it.
    pub fn new(mut world: World, people: usize, bots: usize, thoroughness: f64) -> Self {
        world.commit_time = *[MS, 30 * MS, 400 * MS].choose(&mut world.chance).unwrap();
        let mut person = |n| {
            let join = json!({"name": format!("Guest {n}"), "key": format!("{n:016}")});
            let socket = connect(&mut world, &join);
            world.run_for(1000 * MS);
            let levels = [BotLevel::Easy, BotLevel::Normal, BotLevel::Hard, BotLevel::Hard];
            let bot = Bot::new(*levels.choose(&mut world.chance).unwrap());
            Person { join, socket, bot, plan: None }
        };
        let people: Vec<_> = (0..people).map(&mut person).collect();
        for _ in 0..bots {
            world.send(people[0].socket, json!({"type": "add_bot", "level": "hard"}));
        }
        world.run_for(4000 * MS);
        Self { world, people, watchdog: Watchdog::default(), thoroughness, crashes: 0 }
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
        let thorough = world.chance.random_bool(self.thoroughness);
        self.watchdog.check(world, changed, thorough);
        for person in self.people.iter_mut().filter(|person| changed.contains(&person.socket)) {
            let (view, link) = (world.view(person.socket), world.link(person.socket));
            let ((seen, clock_ms), me) = (link.seen, link.player());
            let private = view.me.and_then(|me| me.game);
            let (Some(me), Some(game), Some(private)) = (me, view.room.game, private) else {
                continue;
            };
            let now = Moment::from_ms(clock_ms);
            person.bot.look(me, (&game, &private), now, &mut world.chance);
            person.plan = person.bot.deadline().map(|at| (seen + (at - now), at));
            let GameView::FaceUp(game) = game else { continue };
            if let Some(race) = game.race.filter(|_| world.chance.random_ratio(1, 12)) {
                let suspect = Suspect::all().choose(&mut world.chance).unwrap();
                let at = seen + world.chance.random_range(0..1500) * MS;
                world.send_at(at, person.socket, Move::Claim { race: race.id, suspect }.into());
            }
        }
    }

    fn act(&mut self) {
        let now = self.world.now;
        for person in &mut self.people {
            if let Some((_, moment)) = person.plan.take_if(|(at, _)| *at <= now) {
                if let Some(play) = person.bot.act(moment) {
                    self.world.send_at(now, person.socket, play.into());
                }
                person.plan = person.bot.deadline().map(|at| (now + (at - moment), at));
            }
        }
    }

    /// One thing that goes wrong, or is put right.
    pub fn befall(&mut self) {
        let world = &mut self.world;
        let person = self.people.choose_mut(&mut world.chance).unwrap();
        match world.chance.random_range(0..20) {
            _ if !world.link(person.socket).open => person.socket = connect(world, &person.join),
            0..3 => {
                let unnoticed = *[MS, 9000 * MS].choose(&mut world.chance).unwrap();
                world.drop_link(person.socket, unnoticed);
            }
            3 => person.socket = connect(world, &person.join),
            4 => {
                let downtime = world.chance.random_range(0..100_000) * MS;
                world.crash(downtime);
                self.watchdog.forget();
                self.crashes += 1;
            }
            5 => self.host_sends(&json!({"type": "pause"})),
            6 => {
                let player = format!("p{}", world.chance.random_range(1..4));
                self.host_sends(&json!({"type": "stand_in", "player": player, "level": "hard"}));
            }
            7 => {
                let span = world.chance.random_range(250..60_000) * MS;
                world.stall(span);
            }
            8 => {
                let locked: bool = world.chance.random();
                self.host_sends(&json!({"type": "lock", "locked": locked}));
            }
            _ => self.host_sends(&json!({"type": "resume"})),
        }
    }

    fn play_a_game(&mut self) {
        let earlier = self.world.room.view_for(None).room.replay;
        for _ in 0..10_000 {
            let view = self.world.room.view_for(None).room;
            match view.phase {
                Phase::Finished if view.replay != earlier => {
                    self.play_for(1000 * MS);
                    return self.watchdog.check_replay(&self.world);
                }
                Phase::Playing => {}
                _ => self.host_sends(&json!({"type": "start"})),
            }
            let span = self.world.chance.random_range(1500..8000) * MS;
            self.play_for(span);
            self.befall();
        }
        panic!("the game never ended");
    }
}

fn connect(world: &mut World, join: &Value) -> SocketId {
    let lag = Lag::of_ms(*[4, 30, 150, 500].choose(&mut world.chance).unwrap());
    world.connect(lag, Duration::ZERO, join.clone())
}

pub fn face_up_evening(seed: u64, thoroughness: f64) -> Evening {
    let mut chance = StdRng::seed_from_u64(seed);
    let settings = json!({
        "pause_ms": ([0, 500, 2000].choose(&mut chance)),
        "lockout_ms": ([0, 3000].choose(&mut chance)),
        "forfeit": chance.random::<bool>(),
        "next_clue": (["drawn", "winner"].choose(&mut chance)),
        "lag_cap_ms": ([0, 200, 400].choose(&mut chance)),
    });
    let people = *[1, 1, 2, 2, 2, 3, 3, 4, 8].choose(&mut chance).unwrap();
    let bots = chance.random_range(0..=2).min(8 - people);
    let mut evening =
        Evening::new(World::new(seed, "face_up", settings), people, bots, thoroughness);
    let handicap = json!({"handicap_ms": ([0, 0, 700].choose(&mut chance))});
    evening.host_sends(&json!({"type": "configure_seat", "player": "p1", "settings": handicap}));
    evening
}

pub fn dr_shark_evening(seed: u64, thoroughness: f64) -> Evening {
    let mut chance = StdRng::seed_from_u64(seed);
    let settings = json!({
        "rounds": chance.random_range(1..=4),
        "search_s": ([5, 30].choose(&mut chance)),
        "think_s": ([0, 5].choose(&mut chance)),
        "teams": chance.random::<bool>(),
    });
    let (people, bots) = (chance.random_range(1..=4), chance.random_range(1..=2));
    Evening::new(World::new(seed, "dr_shark", settings), people, bots, thoroughness)
}

#[test]
fn games_of_dr_shark_keep_every_invariant_and_end() {
    let mut crashes = 0;
    let ran_all = for_seeds(0..100, |seed| {
        let mut evening = dr_shark_evening(seed, if seed % 20 == 0 { 1.0 } else { 0.02 });
        evening.play_a_game();
        crashes += evening.crashes;
    });
    assert!(crashes > 0 || !ran_all);
}

fn face_up_with_rematches(seeds: Range<u64>) {
    let mut crashes = 0;
    let ran_all = for_seeds(seeds, |seed| {
        let mut evening = face_up_evening(seed, if seed % 100 == 0 { 1.0 } else { 0.01 });
        for _ in 0..2 {
            evening.play_a_game();
            let stored = json!(evening.world.saved.outcomes);
            let verdicts = stored.as_array().unwrap().iter().map(|it| &it["face_up"]["type"]);
            assert_eq!(verdicts.filter(|&kind| kind == "verdict").count(), 34);
        }
        crashes += evening.crashes;
    });
    assert!(crashes > 0 || !ran_all);
}

#[test]
fn a_thousand_games_of_face_up_keep_every_invariant() {
    face_up_with_rematches(0..500);
}

#[test]
fn so_do_a_thousand_more() {
    face_up_with_rematches(500..1000);
}
