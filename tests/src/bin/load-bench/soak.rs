//! Short evenings of both games, one after another at each table, while memory is watched.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use clap::value_parser;
use futures_util::future::join_all;
use photofinish_protocol::Phase;
use photofinish_tests::{
    Client, Site,
    load::{Meter, on_disk, pinned_server},
    percentile,
};
use rand::prelude::*;
use serde_json::json;
use tokio::{
    task::JoinSet,
    time::{sleep, timeout},
};

use crate::report::{Column, Report, figures};

/// The minutes in which memory may grow.
const SETTLING: usize = 5;
/// The most that any later minute may exceed the last of those by.
const MARK: f64 = 1.05;
/// So that rooms and games expire during the run, and metrics are kept.
const FLAGS: &[&str] =
    &["--keep-rooms", "2min", "--keep-games", "2min", "--metrics-listen", "127.0.0.1:0"];

#[derive(clap::Args)]
pub struct Plan {
    /// In all. Memory must be flat after the first 5
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(6..))]
    minutes: u32,
    /// Rooms that play at once. When one is done, a new one takes its place
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u64).range(1..=2000))]
    rooms: u64,
}

#[derive(Default)]
struct Counts {
    rooms: AtomicU64,
    finished: AtomicU64,
}

impl Plan {
    /// Three players, a watcher, a reload and a request in each room.
    pub fn sockets(&self) -> u64 {
        self.rooms * 6
    }

    pub async fn measure(&self) -> Report {
        let dir = on_disk();
        let server = pinned_server(dir.path(), FLAGS).await;
        let (meter, counts) = (Meter::on(server.id()), Arc::new(Counts::default()));
        let mut tables = JoinSet::new();
        for seed in 0..self.rooms {
            let (site, counts) = (Site::clone(&server), Arc::clone(&counts));
            tables.spawn(async move {
                let mut chance = StdRng::seed_from_u64(seed);
                sleep(Duration::from_millis(chance.random_range(..10_000))).await;
                loop {
                    evening(&site, &mut chance, &counts).await;
                }
            });
        }
        let mut minutes_mib = Vec::new();
        for minute in 1..=self.minutes {
            let mut samples = Vec::new();
            for _ in 0..60 {
                sleep(Duration::from_secs(1)).await;
                assert!(tables.try_join_next().is_none(), "a table gave up");
                samples.push(meter.resident_kib() / 1024.0);
            }
            let (mib, rooms) = (percentile(samples, 0.5), counts.rooms.load(Relaxed));
            eprintln!("minute {minute} of {}: {mib:.1} MiB, {rooms} rooms so far", self.minutes);
            minutes_mib.push(mib);
        }
        tables.shutdown().await;
        let settled = minutes_mib[SETTLING - 1];
        let highest = percentile(minutes_mib[SETTLING..].iter().copied(), 1.0);
        let runs = vec![figures([
            ("rooms", "rooms that came and went", counts.rooms.load(Relaxed) as f64),
            ("finished", "games finished and replayed", counts.finished.load(Relaxed) as f64),
            ("settled_mib", "memory in minute 5, MiB", settled),
            ("highest_mib", "in the highest later minute, MiB", highest),
            ("last_mib", "in the last minute, MiB", minutes_mib[minutes_mib.len() - 1]),
        ])];
        let mut report =
            Report::new(vec![Column { title: format!("{} minutes", self.minutes), runs }]);
        let growth = highest / settled;
        report.check(format!("Memory: a ratio of {growth:.2}, within {MARK}"), growth <= MARK);
        report
    }
}

/// Two or three people, a bot and a watcher. They talk, one reloads, and some leave mid-game.
async fn evening(site: &Site, chance: &mut StdRng, counts: &Counts) {
    let code = if chance.random() {
        site.room("face_up", json!({"pause_ms": 200, "lockout_ms": 100})).await
    } else {
        site.room("dr_shark", json!({"search_s": 2, "think_s": 1, "rounds": 1})).await
    };
    let mut players = Vec::new();
    for name in &["Ana", "Ben", "Chloé"][..chance.random_range(2..=3)] {
        players.push(site.seat(&code, name).await);
    }
    let _watcher = site.enter(&code, json!({"watch": true})).await;
    players[0].send(json!({"type": "add_bot", "level": "hard"}));
    players[0].send(json!({"type": "chat", "text": "Ready?"}));
    players[0].send(json!({"type": "start"}));
    play(&mut players, Duration::from_secs(2)).await;
    players[1] = site.enter(&code, players[1].ticket()).await;
    play(&mut players, Duration::from_millis(chance.random_range(..25_000))).await;
    if let Some(id) = players[0].view["replay"].as_str() {
        assert_eq!(site.get(&format!("/api/replays/{id}")).await.0, 200);
        counts.finished.fetch_add(1, Relaxed);
    }
    if chance.random() {
        players[0].send(json!({"type": "leave"}));
        players[0].closed().await;
    }
    counts.rooms.fetch_add(1, Relaxed);
}

/// Until the game is finished, or for so long.
async fn play(players: &mut [Client], at_most: Duration) {
    let games =
        players.iter_mut().map(|it| it.autoplay(10, |view| view.room.phase == Phase::Finished));
    let lasted = timeout(at_most, join_all(games)).await.unwrap_or_default();
    assert!(lasted.into_iter().all(|lasted| lasted), "a socket was closed");
}
