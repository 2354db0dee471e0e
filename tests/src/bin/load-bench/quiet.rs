//! On a server with one busy room, a verdict should wait for its sync and little else.

use std::{
    fs::File,
    os::unix::fs::FileExt,
    path::Path,
    time::{Duration, Instant},
};

use clap::value_parser;
use photofinish_tests::{
    load::{Crowd, on_disk, pinned_server},
    percentile,
};
use tokio::time::sleep;

use crate::report::{Column, Figure, Report, figures};

/// The most that the median verdict may take beyond the median sync.
const MARK_MS: f64 = 1.0;
/// From one claim to the next, and from one sync to the next.
const PACE: Duration = Duration::from_millis(50);
const PAUSE: Duration = Duration::from_millis(10);
const WARMUP: Duration = Duration::from_secs(1);
const PAGE: [u8; 4096] = [1; _];

#[derive(clap::Args)]
pub struct Plan {
    /// Each figure is the median of so many runs
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    runs: u32,
    /// In each run, and then as many syncs
    #[arg(long, default_value_t = 150, value_parser = value_parser!(u32).range(1..))]
    races: u32,
}

impl Plan {
    pub async fn measure(&self) -> Report {
        let mut column = Column { title: "one room".into(), runs: Vec::new() };
        for number in 1..=self.runs {
            eprintln!("run {number} of {}", self.runs);
            column.runs.push(self.run().await);
        }
        let beyond = column.median("beyond_ms");
        let mut report = Report::new(vec![column]);
        report.check_views();
        let claim = format!("A verdict takes one sync and {beyond:.2} ms, within {MARK_MS}");
        report.check(claim, beyond <= MARK_MS);
        report
    }

    async fn run(&self) -> Vec<Figure> {
        let dir = on_disk();
        let server = pinned_server(dir.path(), &[]).await;
        let crowd = Crowd::gather(&server, 1, PACE, PAUSE).await;
        sleep(WARMUP).await;
        crowd.take_tally();
        let mut latencies_ms = Vec::new();
        while latencies_ms.len() < self.races as usize * 4 {
            sleep(Duration::from_secs(1)).await;
            let tally = crowd.take_tally();
            assert!(tally.races > 0, "the room has stopped racing");
            latencies_ms.extend(tally.latencies_ms);
        }
        let wrong_views = crowd.stop().await.wrong_views;
        server.kill().await;

        let latency = |share| percentile(latencies_ms.iter().copied(), share);
        let sync_ms = self.median_sync_ms(dir.path()).await;
        let mut run = figures([
            ("p50_ms", "claim to verdict applied, p50, ms", latency(0.5)),
            ("p99_ms", "claim to verdict applied, p99, ms", latency(0.99)),
            ("sync_ms", "one page written and synced, p50, ms", sync_ms),
            ("beyond_ms", "the median verdict less that, ms", latency(0.5) - sync_ms),
        ]);
        run.push(Figure::wrong_views(wrong_views));
        run
    }

    /// The page is written in place, which is the least that a durable change can cost.
    async fn median_sync_ms(&self, dir: &Path) -> f64 {
        let (file, mut times_ms) = (File::create(dir.join("synced")).unwrap(), Vec::new());
        for _ in 0..self.races {
            sleep(PACE).await;
            let began = Instant::now();
            file.write_all_at(&PAGE, 0).unwrap();
            file.sync_all().unwrap();
            times_ms.push(began.elapsed().as_secs_f64() * 1000.0);
        }
        percentile(times_ms, 0.5)
    }
}
