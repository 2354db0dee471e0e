//! One run: start a server on a stocked data directory, load it, measure it, kill it and check it.

use std::{
    fs::{self, File},
    path::Path,
    time::{Duration, Instant},
};

use clap::value_parser;
use photofinish_tests::{
    ServerProcess,
    load::{Crowd, Meter, on_disk, pinned_server, stock},
    percentile,
};
use tokio::time::sleep;

use crate::report::{Column, Figure};

const DATABASE: &str = "photofinish.db";
/// A reveal and a verdict.
const CHANGES_PER_RACE: f64 = 2.0;
const USUAL_PAUSE: Duration = Duration::from_secs(2);
/// The share of a core past which other programs spoil a run.
const NOISY: f64 = 0.15;
/// Linux counts it in steps of 10 ms.
const ENOUGH_CPU: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Plan {
    /// Each figure is the median of so many runs
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    runs: u32,
    /// Seconds of play before measuring
    #[arg(long, default_value_t = 5)]
    warmup: u64,
    /// Seconds to measure. At least two races in each room are measured, however long they take
    #[arg(long, default_value_t = 10)]
    seconds: u64,
    /// Rooms that are stored before the server starts
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(..=30_000))]
    stored: u32,
}

impl Plan {
    /// A column for each size. The sizes take turns, so that all meet the same noise.
    pub async fn measure(&self, sizes: &[u32], pace: Duration) -> Vec<Column> {
        eprintln!("storing {} rooms", self.stored);
        let stocked = on_disk();
        stock(stocked.path(), self.stored as usize).await;
        let column = |rooms| Column { title: format!("{} players", rooms * 4), runs: Vec::new() };
        let mut columns: Vec<_> = sizes.iter().map(column).collect();
        for number in 1..=self.runs {
            for (&rooms, column) in sizes.iter().zip(&mut columns) {
                eprintln!("run {number} of {}, with {}", self.runs, column.title);
                let dir = on_disk();
                let copy = dir.path().join(DATABASE);
                fs::copy(stocked.path().join(DATABASE), &copy).unwrap();
                File::open(copy).unwrap().sync_all().unwrap();
                column.runs.push(self.run(dir.path(), rooms, pace).await);
            }
        }
        columns
    }

    async fn run(&self, dir: &Path, rooms: u32, pace: Duration) -> Vec<Figure> {
        let (server, start_ms) = start_thrice(dir).await;
        sleep(Duration::from_secs(1)).await;
        let idle_kib = Meter::on(server.id()).resident_kib();

        eprintln!("  seating");
        let pause = USUAL_PAUSE.min(pace / 2);
        let crowd = Crowd::gather(&server, rooms, pace, pause).await;
        eprintln!("  warming up");
        // The last room to be seated has begun to race by then.
        sleep(Duration::from_secs(self.warmup).max(pause * 2 + pace)).await;
        eprintln!("  measuring process {}", server.id());
        crowd.take_tally();
        let (meter, own_meter) = (Meter::on(server.id()), Meter::on(std::process::id()));
        sleep(Duration::from_secs(self.seconds).max(pace * 2)).await;
        let (tally, spent, own) = (crowd.take_tally(), meter.spent(), own_meter.spent());
        let loaded_kib = meter.resident_kib();

        eprintln!("  checking");
        let ending = crowd.stop().await;
        server.kill().await;
        let wrong_views = ending.wrong_views;
        let restarted = pinned_server(dir, &[]).await;
        let rooms_lost = ending.rooms_lost(&restarted).await;
        restarted.kill().await;

        let changes = tally.races as f64 * CHANGES_PER_RACE;
        let each_us = |time: Duration| time.as_secs_f64() * 1e6 / changes;
        let latency = |share| percentile(tally.latencies_ms.iter().copied(), share);
        let other = 2.0 - spent.idle.div_duration_f64(spent.wall) - spent.share() - own.share();
        if other > NOISY {
            eprintln!("  warning: something else took {:.0}% of a core", 100.0 * other);
        }
        if spent.cpu() < ENOUGH_CPU {
            eprintln!("  warning: too little CPU to read well. Ask for more rooms or seconds");
        }
        let due = (f64::from(rooms) * spent.wall.div_duration_f64(pace)).floor();
        [
            ("rate", "races a second", tally.races as f64 / spent.wall.as_secs_f64()),
            ("pace_percent", "  as a % of those that fell due", 100.0 * tally.races as f64 / due),
            ("cpu_us", "CPU per state change, µs", each_us(spent.cpu())),
            ("system_us", "  of which in the kernel", each_us(spent.system)),
            (
                "player_kib",
                "memory per player, KiB",
                (loaded_kib - idle_kib) / f64::from(rooms * 4),
            ),
            ("p50_ms", "claim to verdict applied, p50, ms", latency(0.5)),
            ("p99_ms", "claim to verdict applied, p99, ms", latency(0.99)),
            (
                "patch_bytes",
                "bytes per change and player",
                tally.patch_bytes as f64 / changes / 4.0,
            ),
            ("idle_mib", "idle memory, MiB", idle_kib / 1024.0),
            ("start_ms", "time to start, ms", start_ms),
            ("server_percent", "server, % of a core", 100.0 * spent.share()),
            ("players_percent", "players, % of a core", 100.0 * own.share()),
            ("other_percent", "all else, % of a core", 100.0 * other.max(0.0)),
            ("wrong_views", "wrong views", wrong_views as f64),
            ("rooms_lost", "rooms lost to SIGKILL", rooms_lost as f64),
        ]
        .map(|(name, label, value)| Figure { name, label, value })
        .into()
    }
}

/// Gives the last server, and the median time from the spawn to an answer from `/healthz`.
async fn start_thrice(dir: &Path) -> (ServerProcess, f64) {
    let mut times_ms = Vec::new();
    loop {
        let began = Instant::now();
        let server = pinned_server(dir, &[]).await;
        assert_eq!(server.get("/healthz").await.0, 200);
        times_ms.push(began.elapsed().as_secs_f64() * 1000.0);
        if times_ms.len() == 3 {
            return (server, percentile(times_ms, 0.5));
        }
        server.kill().await;
    }
}
