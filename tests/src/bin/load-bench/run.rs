//! One run: start a server on a stocked data directory, load it, measure it, kill it and check it.

use std::{
    fs::{self, File},
    path::Path,
    process,
    time::Duration,
};

use clap::value_parser;
use photofinish_tests::{
    binary,
    load::{Crowd, Ending, on_disk, pinned_build, pinned_server, stock},
};
use tempfile::TempDir;

use crate::{
    report::{Column, Figure, Report, figures},
    window::{Load, Started, Window},
};

const DATABASE: &str = "photofinish.db";

#[derive(clap::Args)]
#[group(id = "stocked")]
pub struct Plan {
    #[command(flatten)]
    pub window: Window,
    /// Rooms that are stored before the server starts
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(..=30_000))]
    stored: u32,
}

/// A data directory of which each run gets a copy.
pub struct Stocked(TempDir);

impl Stocked {
    pub fn copy(&self) -> TempDir {
        let dir = on_disk();
        let copy = dir.path().join(DATABASE);
        fs::copy(self.0.path().join(DATABASE), &copy).unwrap();
        File::open(copy).unwrap().sync_all().unwrap();
        dir
    }
}

impl Plan {
    /// A column for each size. The sizes take turns, so that all meet the same noise.
    pub async fn measure(&self, sizes: &[u32], pace: Duration) -> Report {
        let (stocked, program) = (self.stock().await, binary("photofinish-server"));
        let column = |rooms| Column { title: format!("{} players", rooms * 4), runs: Vec::new() };
        let mut columns: Vec<_> = sizes.iter().map(column).collect();
        for number in 1..=self.window.runs {
            for (&rooms, column) in sizes.iter().zip(&mut columns) {
                eprintln!("run {number} of {}, with {}", self.window.runs, column.title);
                let (dir, load) = (stocked.copy(), Load::of_races(rooms, pace));
                let (mut run, ending) = self.run(&program, dir.path(), load).await;
                let restarted = pinned_server(dir.path(), &[]).await;
                let lost = ending.rooms_lost(&restarted).await;
                restarted.kill().await;
                run.extend(figures([("rooms_lost", "rooms lost to SIGKILL", lost as f64)]));
                column.runs.push(run);
            }
        }
        let mut report = Report::new(columns);
        report.check_views();
        let claim = "Every room was whole after SIGKILL and a restart";
        report.check_each("rooms_lost", claim, |lost| lost == 0.0);
        report.check_pace();
        report
    }

    pub async fn stock(&self) -> Stocked {
        eprintln!("storing {} rooms", self.stored);
        let dir = on_disk();
        stock(dir.path(), self.stored as usize).await;
        Stocked(dir)
    }

    /// Of any build of the server, which has been killed when this returns.
    pub async fn run(&self, program: &Path, dir: &Path, load: Load) -> (Vec<Figure>, Ending) {
        let started = Started::thrice(pinned_build(program, dir)).await;
        let crowd = Crowd::gather(&started.server, load.rooms, load.pace, load.pause()).await;
        let take_tally = async || crowd.take_tally();
        let mut run = self.window.measure(&started, load, process::id(), take_tally).await;
        eprintln!("  checking");
        let ending = crowd.stop().await;
        started.server.kill().await;
        run.push(Figure::wrong_views(ending.wrong_views));
        (run, ending)
    }
}
