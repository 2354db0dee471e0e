#![allow(clippy::unwrap_used, reason = "a benchmark should stop at the first surprise")]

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
use futures_util::{SinkExt, StreamExt};
use photofinish_tests::{
    Client, ServerProcess, Site, binary,
    load::{Meter, allow_sockets, on_disk, unless_interrupted},
    percentile,
};
use serde_json::json;
use tokio::{
    net::{TcpSocket, TcpStream},
    process::Command,
    runtime::Builder,
    time::{sleep, timeout},
};
use tokio_tungstenite::{WebSocketStream, client_async, tungstenite::Message};
use tokio_util::sync::{CancellationToken, DropGuard};

/// The most that a siege may multiply the bystander's p99 by.
const MARK: f64 = 3.0;
const SILENT_SOCKETS: u32 = 1000;

/// Times a bystander's room while the server, under a memory cap, bears a flood, a stalled reader
/// and 1,000 silent sockets. Linux only.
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
    let (mut quiet, mut besieged) = (Vec::new(), Vec::new());
    for number in 1..=flags.spells {
        eprintln!("spell {number} of {}", flags.spells);
        quiet.extend(bystander(&server, spell).await);
        let target = server.room("face_up", json!({})).await;
        let siege = lay_siege(server.address, target, &tally);
        besieged.extend(bystander(&server, spell).await);
        drop(siege);
        sleep(Duration::from_secs(1)).await;
    }
    println!(
        "| claim sent to verdict received | races | median | p99 |\n| --- | --- | --- | --- |"
    );
    let [quiet, besieged] = [("quiet", quiet), ("besieged", besieged)].map(|(name, times)| {
        let [median, p99] = [0.5, 0.99].map(|share| percentile(times.iter().copied(), share));
        println!("| {name} | {} | {median:.2} ms | {p99:.2} ms |", times.len());
        p99
    });
    let peak = Meter::on(server.id()).peak_kib() / 1024.0;
    println!(
        "\np99 ratio {:.2}, against a mark of {MARK}. Peak memory {peak:.0} MiB.",
        besieged / quiet
    );
    println!(
        "{} flood messages, {} silent sockets, {} stalled readers dropped.",
        tally.flood_messages.load(Relaxed),
        tally.silent_sockets.load(Relaxed),
        tally.readers_dropped.load(Relaxed),
    );
    server.kill().await;
    if besieged / quiet <= MARK { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// In milliseconds, for each race of a room of two.
async fn bystander(site: &Site, spell: Duration) -> Vec<f64> {
    let code = site.room("face_up", json!({"pause_ms": 10, "lag_cap_ms": 0})).await;
    let mut ana: Client = site.seat(&code, "Ana").await;
    let _ben = site.seat(&code, "Ben").await;
    let (end, mut times) = (Instant::now() + spell, Vec::new());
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

/// On a thread of its own, so that it delays the server and not the stopwatch. It lasts until the
/// guard is dropped.
fn lay_siege(server: SocketAddr, code: String, tally: &Arc<Tally>) -> DropGuard {
    let siege = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
    let besieger = |host| Besieger {
        from: IpAddr::from([127, 0, 0, host]),
        server,
        code: code.clone(),
        tally: Arc::clone(tally),
    };
    siege.spawn(besieger(2).flood());
    siege.spawn(besieger(3).stall());
    for number in 0..SILENT_SOCKETS {
        siege.spawn(besieger(4 + (number % 4) as u8).keep_silent(number));
    }
    let lifted = CancellationToken::new();
    let guard = lifted.clone().drop_guard();
    std::thread::spawn(move || siege.block_on(lifted.cancelled()));
    guard
}

struct Besieger {
    from: IpAddr,
    server: SocketAddr,
    code: String,
    tally: Arc<Tally>,
}

impl Besieger {
    async fn connect(&self) -> Option<TcpStream> {
        let socket = TcpSocket::new_v4().ok()?;
        socket.bind((self.from, 0).into()).ok()?;
        socket.connect(self.server).await.ok()
    }

    /// Tries until it is let in.
    async fn open(&self) -> WebSocketStream<TcpStream> {
        let url = format!("ws://{}/ws/{}", self.server, self.code);
        loop {
            if let Some(stream) = self.connect().await
                && let Ok((socket, _)) = client_async(&url, stream).await
            {
                return socket;
            }
            sleep(Duration::from_millis(1)).await;
        }
    }

    async fn join(&self, name: &str) -> WebSocketStream<TcpStream> {
        let mut socket = self.open().await;
        let join =
            json!({"type": "join", "protocol": 1, "name": name, "key": format!("{name:-<16}")});
        let _ = socket.send(Message::text(join.to_string())).await;
        socket
    }

    /// Hosts the room, changes its settings as fast as it can, and comes straight back when closed.
    async fn flood(self) {
        loop {
            let (mut out, back) = self.join("Flood").await.split();
            let send = async {
                for forfeit in [true, false].into_iter().cycle() {
                    let change = json!({"type": "configure", "settings": {"forfeit": forfeit}});
                    if out.send(Message::text(change.to_string())).await.is_err() {
                        return;
                    }
                    self.tally.flood_messages.fetch_add(1, Relaxed);
                }
            };
            let read = back.any(|frame| std::future::ready(frame.is_ok_and(|it| it.is_close())));
            tokio::select! {
                () = send => {}
                _ = read => {}
            }
        }
    }

    /// Sits in the flooded room and never reads, but keeps talking so as not to look dead.
    async fn stall(self) {
        sleep(Duration::from_millis(100)).await;
        loop {
            let mut socket = self.join("Stalled").await;
            while socket.send(Message::text(r#"{"type":"ping"}"#)).await.is_ok() {
                sleep(Duration::from_millis(20)).await;
            }
            self.tally.readers_dropped.fetch_add(1, Relaxed);
        }
    }

    /// Half never send a header, and half never send a `join`.
    async fn keep_silent(self, number: u32) {
        sleep(Duration::from_millis(number.into())).await;
        loop {
            self.tally.silent_sockets.fetch_add(1, Relaxed);
            if number % 8 < 4 {
                self.open().await.count().await;
            } else if let Some(stream) = self.connect().await {
                let _ = timeout(Duration::from_secs(30), stream.readable()).await;
            }
        }
    }
}
