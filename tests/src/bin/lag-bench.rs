#![allow(clippy::unwrap_used, reason = "a benchmark should stop at the first surprise")]

use std::{
    net::SocketAddr,
    process::ExitCode,
    time::{Duration, Instant},
};

use clap::{Parser, ValueEnum};
use futures_util::future::join_all;
use photofinish_games::GameRng;
use photofinish_tests::{
    Client, DOMAIN, Heard, Lag, LagProxy, Nginx, RACES, RealLink, ServerProcess, Site,
    TestPostgres, TestRoot, free_address,
    load::{
        Busyness, HalfBusy, allow_sockets, on_disk, pin_self, pinned_server, unless_interrupted,
    },
    marks::{Duel, Finish, Mark, REAL_LINK_LEAD_MS, REAL_LINK_MARK, cases},
    percentile, wanted,
};
use rand::prelude::*;
use serde_json::json;
use tokio::time::sleep_until;

/// Races two players on real sockets through delaying proxies, and checks the marks of fair races.
#[derive(Parser)]
struct Flags {
    /// Rooms that play at once for each case. A room runs 34 races
    #[arg(long, default_value_t = 30)]
    rooms: u64,
    /// For the players' reactions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Go through nginx and a forwarding node, to a node on PostgreSQL. It needs both installed
    #[arg(long)]
    cluster: bool,
    /// Give the server one core, and a crowd that keeps it half busy. Linux only
    #[arg(long, conflicts_with = "cluster")]
    busy: bool,
    /// Connect by the server's own HTTPS
    #[arg(long, conflicts_with_all = ["cluster", "busy"])]
    tls: bool,
    /// Measure the real links, and the smallest lead that wins on each, in place of the other marks
    #[arg(long)]
    links: bool,
}

#[tokio::main]
async fn main() -> ExitCode {
    unless_interrupted(set_up_and_measure(Flags::parse())).await
}

async fn set_up_and_measure(flags: Flags) -> ExitCode {
    const UNLIMITED: &[&str] = &["--unlimited-from", "127.0.0.1"];
    // Each of two players has a socket, and their proxy two. `--links` runs three duels at once.
    allow_sockets(flags.rooms * 18 + if flags.busy { HalfBusy::PLAYERS } else { 0 });
    if flags.busy {
        return measure_beside_a_crowd(&flags).await;
    }
    if flags.tls {
        let (dir, root, https) = (on_disk(), TestRoot::default(), free_address());
        let [cert, key] = root.issue(DOMAIN, dir.path());
        let mut command = ServerProcess::command(dir.path());
        command.args(UNLIMITED).arg(format!("--https-listen={https}"));
        command.arg("--tls-cert").arg(cert).arg("--tls-key").arg(key);
        let _server = ServerProcess::spawn(&mut command).await;
        return measure(&flags, &Site::over_https(https, root.trust()), https).await;
    }
    if !flags.cluster {
        let dir = on_disk();
        let server = ServerProcess::start(dir.path(), UNLIMITED).await;
        return measure(&flags, &server, server.address).await;
    }
    let postgres = TestPostgres::start().await.unwrap();
    let (owner, forwarder) = (postgres.node(UNLIMITED).await, postgres.node(UNLIMITED).await);
    let nginx = Nginx::in_front_of(forwarder.address).await.unwrap();
    measure(&flags, &owner, nginx.address).await
}

async fn measure_beside_a_crowd(flags: &Flags) -> ExitCode {
    pin_self();
    let dir = on_disk();
    let server = pinned_server(dir.path(), &[]).await;
    eprintln!("gathering a crowd");
    let crowd = HalfBusy::start(&server).await;
    let verdict = measure(flags, &server, server.address).await;
    let Busyness { share, races_a_second } = crowd.stop();
    println!(
        "\nThe server was {:.0}% busy, with {races_a_second:.0} other races a second.",
        share * 100.0
    );
    server.kill().await;
    verdict
}

/// `owner` has the rooms, and players connect to `front`.
async fn measure(flags: &Flags, owner: &Site, front: SocketAddr) -> ExitCode {
    if flags.links {
        return measure_links(flags, owner, front).await;
    }
    println!("| case | mark | measured | met |\n| --- | --- | --- | --- |");
    let mut all_met = true;
    for (duel, rows) in cases() {
        let races = races(flags.rooms, flags.seed, owner, front, duel).await;
        for (row, mark) in rows {
            let figure = mark.measure(&races);
            let measured = match mark {
                Mark::WinsPercent { .. } => format!("{figure:.1}% of {}", races.len()),
                Mark::WaitMs { percentile: p, .. } => {
                    let commits = races.iter().map(|race| race.commit_ms);
                    let commit = percentile(commits, f64::from(p) / 100.0);
                    format!("{figure} ms, and {commit} ms to commit")
                }
            };
            let met = mark.is_met_by(figure);
            println!("| {row} | {mark} | {measured} | {} |", if met { "yes" } else { "NO" });
            all_met &= met;
        }
    }
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Half of the rooms have the quicker hand on the link, and half on the wire. The worse half counts.
async fn measure_links(flags: &Flags, owner: &Site, front: SocketAddr) -> ExitCode {
    let leads_ms = [REAL_LINK_LEAD_MS, 10.0, 5.0];
    println!(
        "| link | quicker by 20 ms | by 10 ms | by 5 ms | smallest of these that {REAL_LINK_MARK} |"
    );
    println!("| --- | --- | --- | --- | --- |");
    let mut all_met = true;
    for link in
        RealLink::value_variants().iter().filter(|it| !(flags.tls && it.lag().reads_frames()))
    {
        let worse_half = async |lead_ms| {
            let half = |is_on_it| {
                races(flags.rooms / 2, flags.seed, owner, front, Duel::on(*link, is_on_it, lead_ms))
            };
            let (on_it, against_it) = tokio::join!(half(true), half(false));
            REAL_LINK_MARK.measure(&on_it).min(REAL_LINK_MARK.measure(&against_it))
        };
        let figures = join_all(leads_ms.map(worse_half)).await;
        let met =
            leads_ms.iter().zip(&figures).take_while(|(_, it)| REAL_LINK_MARK.is_met_by(**it));
        let smallest = met.last().map(|(ms, _)| format!("{ms} ms"));
        all_met &= smallest.is_some();
        let cells: String = figures.iter().map(|figure| format!(" {figure:.1}% |")).collect();
        println!("| {} |{cells} {} |", link.name(), smallest.as_deref().unwrap_or("NONE"));
    }
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

async fn races(rooms: u64, seed: u64, owner: &Site, front: SocketAddr, duel: Duel) -> Vec<Finish> {
    let games =
        (0..rooms).map(|room| tokio::spawn(game(owner.clone(), front, duel, seed << 32 | room)));
    join_all(games).await.into_iter().flat_map(Result::unwrap).collect()
}

async fn game(site: Site, front: SocketAddr, duel: Duel, seed: u64) -> Vec<Finish> {
    let mut rng = GameRng::seed_from_u64(seed);
    let reactions: Vec<_> = (0..RACES).map(|_| duel.reactions(&mut rng)).collect();
    let code = site.room("face_up", duel.settings()).await;
    // The first node that is asked for a room takes it.
    site.get(&format!("/api/rooms/{code}")).await;
    let ([first_lag, second_lag], has_screen) = (duel.lags, duel.have_screens);
    let join = |name| json!({"name": name, "screen": has_screen});
    let (_first_link, mut first) =
        sit(&site, front, &code, join("First"), first_lag, duel.pong_delay).await;
    let (_second_link, mut second) =
        sit(&site, front, &code, join("Second"), second_lag, Duration::ZERO).await;
    first.send(json!({"type": "start"}));
    let of = |player: usize| reactions.iter().map(|pair| pair[player]).collect();
    let counted = first.id();
    // A Pong that is held back must still leave before the claim.
    let earliest = duel.pong_delay.mul_f64(1.02);
    tokio::join!(
        race(&mut first, of(0), earliest, has_screen),
        race(&mut second, of(1), Duration::ZERO, has_screen)
    );
    let verdicts = second.history.iter().filter_map(|patch| {
        let ops = patch["ops"].as_array()?;
        ops.iter().find(|op| op["path"] == "/game/races_done")?;
        let last = &ops.iter().find(|op| op["path"] == "/game/last")?["value"];
        Some(Finish {
            first_player_won: last["winner"] == counted,
            wait_ms: last["waited_ms"].as_f64()?,
            commit_ms: patch["now"].as_f64()? - last["at"].as_f64()?,
        })
    });
    let verdicts: Vec<_> = verdicts.collect();
    assert_eq!(verdicts.len(), usize::from(RACES));
    verdicts
}

async fn sit(
    site: &Site,
    front: SocketAddr,
    code: &str,
    join: serde_json::Value,
    lag: Lag,
    pong_delay: Duration,
) -> (LagProxy, Client) {
    let link = LagProxy::start(front, lag).await;
    let mut client =
        Client::open(link.address, site.trust.as_ref(), code, pong_delay).await.unwrap();
    client.join(join);
    client.expect("welcome").await;
    (link, client)
}

/// Claims each race's suspect exactly its reaction after the reveal arrived.
async fn race(client: &mut Client, reactions: Vec<Duration>, earliest: Duration, has_screen: bool) {
    let mut plan = None;
    let mut planned = json!(null);
    while client.view["phase"] != "finished" {
        let due = plan.as_ref().map_or_else(Instant::now, |(due, _)| *due);
        tokio::select! {
            heard = client.next() => assert!(matches!(heard, Heard::Message(_)), "{heard:?}"),
            () = sleep_until(due.into()), if plan.is_some() => client.send(plan.take().unwrap().1),
        }
        let game = &client.view["game"];
        if game["race"].is_object() && game["race"]["id"] != planned {
            planned = game["race"]["id"].clone();
            if has_screen {
                client.send(json!({"type": "shown", "race": planned}));
            }
            let reaction = reactions[game["races_done"].as_u64().unwrap() as usize].max(earliest);
            let claim = json!({"type": "claim", "race": planned, "suspect": wanted(game)});
            plan = Some((client.heard_at + reaction, claim));
        }
    }
}
