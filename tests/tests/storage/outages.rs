//! Three nodes under SIGTERM, SIGKILL, SIGSTOP and a crash of their database. With `--nocapture`
//! it says how long each held the games up.

use std::{
    collections::HashMap,
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use parking_lot::Mutex;
use photofinish_protocol::{GameView, View};
use photofinish_tests::{Client, Heard, ServerProcess, TestPostgres, eventually, in_time};
use rand::prelude::*;
use serde_json::{Value, json};
use tokio_util::task::AbortOnDropHandle;

const ROOMS: usize = 6;
const FLAGS: &[&str] = &["--unlimited-from", "127.0.0.1"];

/// Tries nodes at random, as a balancer with no sticky sessions would, until one welcomes it.
pub async fn rejoin(nodes: &[SocketAddr], code: &str, ticket: Value) -> Client {
    in_time("a way back in", async {
        loop {
            let node = *nodes.choose(&mut rand::rng()).unwrap();
            if let Ok(mut client) = Client::connect(format!("ws://{node}/ws/{code}")).await {
                client.join(ticket.clone());
                if matches!(client.next().await, Heard::Message(it) if it["type"] == "welcome") {
                    return client;
                }
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    })
    .await
}

/// What the players of one room have seen, on whichever node.
#[derive(Default)]
struct Ledger {
    /// By race number. Each game has another order of suspects, which names it.
    verdicts: HashMap<(String, u8), Value>,
    /// For each player, when they last saw a new verdict, and their longest wait for one.
    progress: [(Option<Instant>, Duration); 2],
    /// Each finished game's name, and its replay.
    replays: HashMap<String, String>,
}

struct Stage {
    /// Those that a balancer would take for healthy.
    nodes: Mutex<Vec<SocketAddr>>,
    ledgers: [Mutex<Ledger>; ROOMS],
}

async fn play(stage: Arc<Stage>, room: usize, seat: usize, mut client: Client) {
    let (code, ticket) = (client.view["code"].as_str().unwrap().to_owned(), client.ticket());
    let mut seen = (String::new(), 0);
    loop {
        let between_games = client.view["phase"] != "playing";
        if between_games {
            client.send(json!({"type": "start"}));
        }
        let note = |view: &View| {
            let Some(GameView::FaceUp(game)) = &view.room.game else { return false };
            let faces = game.suspects.iter().map(|card| card.face);
            let now = (format!("{:?}", Vec::from_iter(faces)), game.races_done);
            assert!(now.0 != seen.0 || now.1 >= seen.1, "room {code} went back");
            let ledger = &mut *stage.ledgers[room].lock();
            if let Some(last) = game.last.as_ref().filter(|_| now != seen) {
                let verdict = json!([last.winner, last.suspect, last.at]);
                assert_eq!(*ledger.verdicts.entry(now.clone()).or_insert(verdict.clone()), verdict);
                let (at, longest) = &mut ledger.progress[seat];
                *longest = at
                    .replace(Instant::now())
                    .map(|at| at.elapsed())
                    .unwrap_or_default()
                    .max(*longest);
            }
            ledger.replays.extend(view.room.replay.map(|id| (now.0.clone(), id.to_string())));
            seen = now;
            between_games == view.room.replay.is_none()
        };
        if !client.autoplay(12, note).await {
            let nodes = stage.nodes.lock().clone();
            client = rejoin(&nodes, &code, ticket.clone()).await;
        }
    }
}

impl Stage {
    fn route_to(&self, nodes: &[&ServerProcess]) {
        *self.nodes.lock() = nodes.iter().map(|node| node.address).collect();
    }

    /// Waits until so many players of each room see a verdict, twice, so that none was under way.
    async fn carries_on(&self, after: &str, players: usize) {
        for _ in 0..2 {
            let since = Some(Instant::now());
            let goes_on = |it: &Mutex<Ledger>| {
                it.lock().progress.iter().filter(|(at, _)| *at > since).count() >= players
            };
            eventually(after, async || self.ledgers.iter().all(goes_on)).await;
        }
        let take = |it: &Mutex<Ledger>| {
            it.lock().progress.each_mut().map(|(_, longest)| std::mem::take(longest))
        };
        let longest = self.ledgers.iter().flat_map(take).max().unwrap();
        println!("{after}: at most {longest:.1?} between two verdicts");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_lost_and_no_race_has_two_verdicts() {
    let Some(mut postgres) = TestPostgres::start().await else { return };
    let (a, b, c) = tokio::join!(postgres.node(FLAGS), postgres.node(FLAGS), postgres.node(FLAGS));
    let stage = Arc::new(Stage { nodes: Mutex::default(), ledgers: Default::default() });
    stage.route_to(&[&a, &b, &c]);
    let mut players = Vec::new();
    for room in 0..ROOMS {
        let nodes = [&a, &b, &c];
        let code = a.room("face_up", json!({"pause_ms": 0, "lockout_ms": 0})).await;
        // Each node owns two rooms, and tunnels a player to each of the others.
        let owner = nodes[room % 3].seat(&code, "Ana").await;
        let tunnelled = nodes[(room + 1 + room / 3) % 3].seat(&code, "Ben").await;
        for (seat, client) in [owner, tunnelled].into_iter().enumerate() {
            players.push(AbortOnDropHandle::new(tokio::spawn(play(
                stage.clone(),
                room,
                seat,
                client,
            ))));
        }
    }
    stage.carries_on("no fault", 2).await;

    stage.route_to(&[&b, &c]);
    a.freeze().await;
    let owned = format!(
        "SELECT count(*) FROM photofinish.rooms JOIN photofinish.nodes ON id = owner WHERE address = '{}'",
        a.address
    );
    eventually("its rooms to be taken", async || postgres.sql(&owned).await == "0").await;
    stage.carries_on("SIGSTOP", 1).await;
    a.signal("CONT");
    stage.carries_on("SIGCONT", 2).await;

    let d = postgres.node(FLAGS).await;
    stage.route_to(&[&a, &c, &d]);
    b.kill().await;
    stage.carries_on("SIGKILL", 2).await;

    let e = postgres.node(FLAGS).await;
    stage.route_to(&[&a, &d, &e]);
    assert!(c.stop().await.success());
    stage.carries_on("SIGTERM", 2).await;

    postgres.crash().await;
    eventually("ill health", async || d.get("/healthz").await.0 == 503).await;
    postgres.resume().await;
    stage.carries_on("a crash of the database", 2).await;

    let finished = |it: &Mutex<Ledger>, games: &[String]| {
        games.iter().all(|game| it.lock().replays.contains_key(game))
    };
    for ledger in &stage.ledgers {
        let games: Vec<_> = ledger.lock().verdicts.keys().map(|(game, _)| game.clone()).collect();
        eventually("games to end", async || finished(ledger, &games)).await;
    }
    assert!(players.iter().all(|player| !player.is_finished()), "a player met a fault");
    drop(players);
    let check = async |ledger: &Mutex<Ledger>| {
        let Ledger { verdicts, replays, .. } = std::mem::take(&mut *ledger.lock());
        for (game, id) in replays {
            let replay = e.get(&format!("/api/replays/{id}")).await.1;
            let stored = replay["outcomes"].as_array().unwrap().iter();
            let stored = stored.filter_map(|it| it["outcome"]["face_up"].get("verdict"));
            let stored: Vec<_> =
                stored.map(|it| json!([it["winner"], it["suspect"], it["at"]])).collect();
            assert_eq!(stored.len(), 34);
            for ((_, race), seen) in verdicts.iter().filter(|((of, _), _)| *of == game) {
                assert_eq!(*seen, stored[usize::from(*race) - 1]);
            }
        }
    };
    join_all(stage.ledgers.iter().map(check)).await;
}
