//! What every server under a steady load goes through, whoever wrote it: a timed start, a warm-up
//! and a measured window.

use std::time::{Duration, Instant};

use clap::value_parser;
use photofinish_tests::{
    ServerProcess,
    load::{Meter, Spent, Tally},
    percentile,
};
use tokio::{process::Command, time::sleep};

use crate::report::{Figure, figures};

const USUAL_PAUSE: Duration = Duration::from_secs(2);
/// The share of a core past which other programs spoil a run.
const NOISY: f64 = 0.15;
/// Linux counts it in steps of 10 ms.
const ENOUGH_CPU: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Window {
    /// Each figure is the median of so many runs
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    pub runs: u32,
    /// Seconds of play before measuring
    #[arg(long, default_value_t = 5)]
    warmup: u64,
    /// Seconds to measure. At least two claims in each room are measured, however long they take
    #[arg(long, default_value_t = 10)]
    seconds: u64,
}

/// A server that nobody has joined yet.
pub struct Started {
    pub server: ServerProcess,
    start_ms: f64,
    idle_kib: f64,
}

#[derive(Clone, Copy)]
pub struct Load {
    pub rooms: u32,
    /// From one of a room's claims to its next.
    pub pace: Duration,
    pub changes_per_claim: u32,
}

impl Load {
    /// Of Face Up, where a claim stands for two changes: the reveal and the verdict.
    pub fn of_races(rooms: u32, pace: Duration) -> Self {
        Self { rooms, pace, changes_per_claim: 2 }
    }

    /// As many changes, where a claim is one.
    pub fn of_bare_claims(self) -> Self {
        Self { pace: self.pace / self.changes_per_claim, changes_per_claim: 1, ..self }
    }

    /// Between two races.
    pub fn pause(self) -> Duration {
        USUAL_PAUSE.min(self.pace / 2)
    }
}

impl Started {
    /// Starts it three times, for the median time from the spawn to its first answer over HTTP.
    pub async fn thrice(mut command: Command) -> Self {
        let mut times_ms = Vec::new();
        let server = loop {
            let began = Instant::now();
            let server = ServerProcess::spawn_until(&mut command, "http://").await;
            // The peers have no such route, and say so.
            assert!(matches!(server.get("/healthz").await.0, 200 | 404));
            times_ms.push(began.elapsed().as_secs_f64() * 1000.0);
            if times_ms.len() == 3 {
                break server;
            }
            server.kill().await;
        };
        sleep(Duration::from_secs(1)).await;
        let idle_kib = Meter::on(server.id()).resident_kib();
        eprintln!("  seating");
        Self { server, start_ms: percentile(times_ms, 0.5), idle_kib }
    }
}

impl Window {
    /// `players` is the process that makes the load, and `take_tally` says what it has seen since
    /// the last call.
    pub async fn measure(
        &self,
        Started { server, start_ms, idle_kib }: &Started,
        load: Load,
        players: u32,
        mut take_tally: impl AsyncFnMut() -> Tally,
    ) -> Vec<Figure> {
        let Load { rooms, pace, changes_per_claim } = load;
        eprintln!("  warming up");
        // The last room to be seated has begun to race by then.
        sleep(Duration::from_secs(self.warmup).max(load.pause() * 2 + pace)).await;
        eprintln!("  measuring process {}", server.id());
        take_tally().await;
        let (meter, own_meter) = (Meter::on(server.id()), Meter::on(players));
        sleep(Duration::from_secs(self.seconds).max(pace * 2)).await;
        let (spent, own, tally) = (meter.spent(), own_meter.spent(), take_tally().await);
        let player_kib = (meter.resident_kib() - idle_kib) / f64::from(rooms * 4);

        let changes = tally.races as f64 * f64::from(changes_per_claim);
        let each_us = |time: Duration| time.as_secs_f64() * 1e6 / changes;
        let latency = |share| percentile(tally.latencies_ms.iter().copied(), share);
        let due = (f64::from(rooms) * spent.wall.div_duration_f64(pace)).floor();
        figures([
            ("rate", "claims a second", tally.races as f64 / spent.wall.as_secs_f64()),
            ("pace_percent", "  as a % of those that fell due", 100.0 * tally.races as f64 / due),
            ("changes", "state changes a second", changes / spent.wall.as_secs_f64()),
            ("cpu_us", "CPU per state change, µs", each_us(spent.cpu())),
            ("system_us", "  of which in the kernel", each_us(spent.system)),
            ("player_kib", "memory per player, KiB", player_kib),
            ("p50_ms", "claim to verdict applied, p50, ms", latency(0.5)),
            ("p99_ms", "claim to verdict applied, p99, ms", latency(0.99)),
            (
                "patch_bytes",
                "bytes per change and player",
                tally.patch_bytes as f64 / changes / 4.0,
            ),
            ("idle_mib", "idle memory, MiB", idle_kib / 1024.0),
            ("start_ms", "time to start, ms", *start_ms),
            ("server_percent", "server, % of a core", 100.0 * spent.share()),
            ("players_percent", "players, % of a core", 100.0 * own.share()),
            ("other_percent", "all else, % of a core", 100.0 * noise(spent, own.share())),
        ])
    }
}

/// The share of a core that went neither to the server nor to `known`. Warns of a doubtful run.
pub fn noise(server: Spent, known: f64) -> f64 {
    let other = 2.0 - server.idle.div_duration_f64(server.wall) - server.share() - known;
    if other > NOISY {
        eprintln!("  warning: something else took {:.0}% of a core", 100.0 * other);
    }
    if server.cpu() < ENOUGH_CPU {
        eprintln!("  warning: too little CPU to read well. Ask for more rooms or seconds");
    }
    other.max(0.0)
}
