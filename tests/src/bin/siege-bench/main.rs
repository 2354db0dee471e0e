#![allow(clippy::unwrap_used, reason = "a benchmark should stop at the first surprise")]

mod besieger;

use std::{
    net::{IpAddr, SocketAddr},
    process::ExitCode,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use clap::Parser;
use photofinish_tests::{
    Client, Heard, ServerProcess, Site, binary,
    load::{Meter, allow_sockets, on_disk, unless_interrupted},
    percentile, wanted,
};
use serde_json::json;
use tokio::{process::Command, runtime::Builder, time::sleep};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::besieger::{Besieger, Request};

/// The most that a siege beside a room may multiply its p99 by.
const MARK: f64 = 3.0;
/// The most that readers who never read a replay may add to the server's memory.
const REPLAY_MARK_MIB: f64 = 48.0;
const SILENT_SOCKETS: u32 = 1000;

/// Times a family's room while the server, under a memory cap, bears the worst that one address can
/// do, beside that room and then in it. Linux only.
#[derive(Parser)]
struct Flags {
    /// Quiet and besieged spells alternate this many times, so that both meet the same noise
    #[arg(long, default_value_t = 3)]
    spells: u32,
    /// Longer than the time to join, so that silent sockets are dropped and come back
    #[arg(long, default_value_t = 12)]
    seconds: u64,
    /// The cap on the server's data segment
    #[arg(long, default_value_t = 128)]
    memory_mib: u64,
}

#[derive(Default)]
struct Tally {
    flood_messages: AtomicU64,
    silent_sockets: AtomicU64,
    readers_dropped: AtomicU64,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    unless_interrupted(measure(Flags::parse())).await
}

async fn measure(flags: Flags) -> ExitCode {
    allow_sockets(SILENT_SOCKETS.into());
    let dir = on_disk();
    let mut capped = Command::new("prlimit");
    capped.arg(format!("--data={}", flags.memory_mib << 20)).arg(binary("photofinish-server"));
    // The bystander is at 127.0.0.1, and races faster than anybody may. The besiegers are not.
    capped.args(["--listen", "127.0.0.1:0", "--unlimited-from", "127.0.0.1", "--data-dir"]);
    let server = ServerProcess::spawn(capped.arg(dir.path())).await;
    let (spell, tally) = (Duration::from_secs(flags.seconds), Arc::new(Tally::default()));
    let meter = Meter::on(server.id());
    let replay = long_replay(&server).await;
    let before = meter.peak_kib();
    let readers =
        lay_siege(&Target { server: server.address, tally: &tally }, Siege::Replay(&replay));
    sleep(Duration::from_secs(5)).await;
    let replay_mib = (meter.peak_kib() - before) / 1024.0;
    let bytes = server.get(&replay).await.1.to_string().len();
    drop(readers);

    let (target, mut times) =
        (Target { server: server.address, tally: &tally }, [(); 3].map(|()| Vec::new()));
    for number in 1..=flags.spells {
        eprintln!("spell {number} of {}", flags.spells);
        times[0].extend(Family::gather(&server).await.race(spell).await);
        let rooms = [(); 3].map(|()| server.room("face_up", json!({})));
        let rooms = futures_util::future::join_all(rooms).await;
        let sieges =
            [Siege::Beside(&rooms), Siege::Replay(&replay)].map(|it| lay_siege(&target, it));
        times[1].extend(Family::gather(&server).await.race(spell).await);
        drop(sieges);
        sleep(Duration::from_secs(1)).await;
        let family = Family::gather(&server).await;
        let siege = lay_siege(&target, Siege::Inside(&family.code));
        times[2].extend(family.race(spell).await);
        drop(siege);
        sleep(Duration::from_secs(1)).await;
    }
    println!(
        "| claim sent to verdict received | races | median | p99 |\n| --- | --- | --- | --- |"
    );
    let p99 = ["quiet", "a siege beside the room", "a siege in the room"].iter().zip(times).map(
        |(name, times)| {
            let [median, p99] = [0.5, 0.99].map(|share| percentile(times.iter().copied(), share));
            println!("| {name} | {} | {median:.2} ms | {p99:.2} ms |", times.len());
            p99
        },
    );
    let p99: Vec<_> = p99.collect();
    let (ratio, peak) = (p99[1] / p99[0], meter.peak_kib() / 1024.0);
    println!(
        "\np99 ratio beside the room {ratio:.2}, against a mark of {MARK}. Peak memory {peak:.0} MiB."
    );
    println!(
        "100 readers who never read a replay of {:.1} MB added {replay_mib:.0} MiB, against a mark of {REPLAY_MARK_MIB}.",
        bytes as f64 / 1e6
    );
    println!(
        "{} flood messages, {} silent sockets, {} stalled readers dropped.",
        tally.flood_messages.load(Relaxed),
        tally.silent_sockets.load(Relaxed),
        tally.readers_dropped.load(Relaxed),
    );
    server.kill().await;
    if ratio <= MARK && replay_mib < REPLAY_MARK_MIB {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// The path of a replay that is as long as eight players' wrong calls can make it.
async fn long_replay(site: &Site) -> String {
    let code = site.room("face_up", json!({"pause_ms": 0, "lockout_ms": 0, "lag_cap_ms": 0})).await;
    let mut players = Vec::new();
    for n in 0..8 {
        players.push(site.seat(&code, &format!("Player {n}")).await);
    }
    players[0].send(json!({"type": "start"}));
    let call_wrongly = async |(seat, player): (usize, &mut Client)| {
        let calls =
            |view: &serde_json::Value| view["game"]["detectives"][seat]["miss"]["number"].as_u64();
        while calls(&player.view) < Some(1000) {
            let (mut claim, before) = (player.reveal().await, calls(&player.view));
            claim["suspect"] = json!((wanted(&player.view["game"]) + 1) % 36);
            player.send(claim);
            while calls(&player.view) == before
                && matches!(player.next().await, Heard::Message(it) if it["type"] != "refused")
            {
            }
        }
    };
    futures_util::future::join_all(players.iter_mut().enumerate().map(call_wrongly)).await;
    players[0].send(json!({"type": "end"}));
    players[0].until(|view| view["replay"].is_string()).await;
    format!("/api/replays/{}", players[0].view["replay"].as_str().unwrap())
}

/// A room of two.
struct Family {
    code: String,
    ana: Client,
    _ben: Client,
}

impl Family {
    async fn gather(site: &Site) -> Self {
        let code = site.room("face_up", json!({"pause_ms": 10, "lag_cap_ms": 0})).await;
        Self { ana: site.seat(&code, "Ana").await, _ben: site.seat(&code, "Ben").await, code }
    }

    /// In milliseconds, for each race.
    async fn race(mut self, spell: Duration) -> Vec<f64> {
        let (ana, end, mut times) = (&mut self.ana, Instant::now() + spell, Vec::new());
        while Instant::now() < end {
            if ana.view["phase"] != "playing" {
                ana.send(json!({"type": "start"}));
            }
            let claim = ana.reveal().await;
            let sent = Instant::now();
            ana.send(claim);
            ana.until(|view| view["game"]["race"].is_null()).await;
            times.push((ana.heard_at - sent).as_secs_f64() * 1000.0);
        }
        times
    }
}

struct Target<'a> {
    server: SocketAddr,
    tally: &'a Arc<Tally>,
}

enum Siege<'a> {
    /// In these three rooms: a flood and a stalled reader; games that start and end at once; the
    /// longest lines of chat, to watchers who never read. And 1,000 silent sockets.
    Beside(&'a [String]),
    /// In this room: people who keep changing their minds and chatting, and watchers who never read.
    Inside(&'a str),
    /// 100 requests for this replay, never read.
    Replay(&'a str),
}

/// On a thread of its own, so that it delays the server and not the stopwatch. It lasts until the
/// guard is dropped.
fn lay_siege(&Target { server, tally }: &Target, siege: Siege) -> DropGuard {
    let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
    let besieger = |host, code: &str| Besieger {
        from: IpAddr::from([127, 0, 0, host]),
        server,
        code: code.into(),
        tally: Arc::clone(tally),
    };
    let longest_line = json!({"type": "chat", "text": "👨‍👩‍👧‍👦".repeat(300)});
    match siege {
        Siege::Beside(rooms) => {
            runtime.spawn(besieger(2, &rooms[0]).flood());
            runtime.spawn(besieger(3, &rooms[0]).stall());
            let empty_games = vec![json!({"type": "start"}), json!({"type": "end"})];
            runtime.spawn(besieger(8, &rooms[1]).repeat("Restless", empty_games));
            runtime.spawn(besieger(8, &rooms[2]).repeat("Talker", vec![longest_line]));
            (0..39).for_each(|_| {
                drop(runtime.spawn(besieger(8, &rooms[2]).never_read(Request::Watch)))
            });
            for number in 0..SILENT_SOCKETS {
                runtime.spawn(besieger(4 + (number % 4) as u8, &rooms[0]).keep_silent(number));
            }
        }
        Siege::Inside(code) => {
            let refused = json!({"type": "configure_seat", "settings": {"handicap_ms": 1}});
            let commands =
                vec![json!({"type": "sit_out"}), json!({"type": "sit_in"}), refused, longest_line];
            for name in ["Pest 1", "Pest 2", "Pest 3", "Pest 4", "Pest 5", "Pest 6"] {
                runtime.spawn(besieger(9, code).repeat(name, commands.clone()));
            }
            (0..30).for_each(|_| drop(runtime.spawn(besieger(9, code).never_read(Request::Watch))));
        }
        Siege::Replay(path) => {
            (0..100).for_each(|_| {
                drop(runtime.spawn(besieger(10, "").never_read(Request::Get(path.into()))))
            });
        }
    }
    let lifted = CancellationToken::new();
    let guard = lifted.clone().drop_guard();
    std::thread::spawn(move || runtime.block_on(lifted.cancelled()));
    guard
}
