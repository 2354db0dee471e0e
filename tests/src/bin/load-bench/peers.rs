//! Photofinish beside a small Colyseus room and a bare floor, which store nothing.

use std::{path::PathBuf, process, time::Duration};

use clap::{ValueEnum, value_parser};
use photofinish_tests::{
    binary,
    load::{FloorCrowd, on_disk, pinned},
};

use crate::{
    colyseus,
    report::{Column, Figure, Report},
    run,
    window::{Load, Started},
};

/// The figures that are given as ratios, each with the most that its ratio may be.
const TO_COLYSEUS: &[(&str, Option<f64>)] = &[
    ("cpu_us", Some(0.9)),
    ("player_kib", Some(0.16)),
    ("p50_ms", None),
    ("p99_ms", Some(0.5)),
    ("patch_bytes", None),
    ("idle_mib", Some(0.15)),
    ("start_ms", Some(0.1)),
];
const TO_OTHER_BUILD: &[(&str, Option<f64>)] = &[
    ("cpu_us", Some(0.85)),
    ("player_kib", None),
    ("p50_ms", None),
    ("p99_ms", None),
    ("patch_bytes", None),
    ("idle_mib", None),
];

#[derive(clap::Args)]
pub struct Plan {
    /// Each has four players, and two state changes a second
    #[arg(long, default_value_t = 500, value_parser = value_parser!(u32).range(1..=4000))]
    rooms: u32,
    /// Those that get a column
    #[arg(long, value_delimiter = ',', default_value = "colyseus,floor")]
    peers: Vec<Peer>,
    /// Another build of photofinish-server, to get a column too. It may not read this build's
    /// data, so both start with no stored rooms
    #[arg(long, value_name = "PROGRAM", conflicts_with = "stored", value_parser = existing)]
    against: Option<PathBuf>,
    #[command(flatten)]
    plan: run::Plan,
}

#[derive(Clone, Copy, ValueEnum)]
enum Peer {
    Colyseus,
    Floor,
}

enum Contender {
    Build(PathBuf),
    Peer(Peer),
}

fn existing(path: &str) -> std::io::Result<PathBuf> {
    std::fs::canonicalize(path)
}

impl Plan {
    pub fn sockets(&self) -> u64 {
        u64::from(self.rooms) * 4
    }

    /// The contenders take turns, so that all meet the same noise.
    pub async fn measure(&self) -> Report {
        let ours = ("Photofinish", Contender::Build(binary("photofinish-server")), &[][..]);
        let peers = self.peers.iter().map(|&peer| match peer {
            Peer::Colyseus => ("Colyseus", Contender::Peer(peer), TO_COLYSEUS),
            Peer::Floor => ("floor", Contender::Peer(peer), &[][..]),
        });
        let other =
            self.against.clone().map(|it| ("other build", Contender::Build(it), TO_OTHER_BUILD));
        let contenders = Vec::from_iter([ours].into_iter().chain(peers).chain(other));

        let stocked = if self.against.is_none() { Some(self.plan.stock().await) } else { None };
        let load = Load::of_races(self.rooms, Duration::from_secs(1));
        let column = |title: &str| Column { title: title.into(), runs: Vec::new() };
        let mut columns = Vec::from_iter(contenders.iter().map(|(title, ..)| column(title)));
        for number in 1..=self.plan.window.runs {
            for ((title, contender, _), column) in contenders.iter().zip(&mut columns) {
                eprintln!("run {number} of {}: {title}", self.plan.window.runs);
                column.runs.push(match contender {
                    Contender::Build(program) => {
                        let dir = stocked.as_ref().map_or_else(on_disk, run::Stocked::copy);
                        self.plan.run(program, dir.path(), load).await.0
                    }
                    Contender::Peer(Peer::Colyseus) => self.colyseus(load.of_bare_claims()).await,
                    Contender::Peer(Peer::Floor) => self.floor(load.of_bare_claims()).await,
                });
            }
        }
        let mut report = Report::new(columns);
        report.check_views();
        report.check_pace();
        for (index, (.., marks)) in contenders.iter().enumerate() {
            if !marks.is_empty() {
                report.compare([0, index], marks);
            }
        }
        report
    }

    async fn colyseus(&self, load: Load) -> Vec<Figure> {
        let started = Started::thrice(colyseus::server()).await;
        let mut players = colyseus::Players::gather(started.server.address, load).await;
        let (process, take_tally) = (players.id(), async || players.take_tally().await);
        let mut run = self.plan.window.measure(&started, load, process, take_tally).await;
        run.push(Figure::wrong_views(players.stop().await));
        started.server.kill().await;
        run
    }

    async fn floor(&self, load: Load) -> Vec<Figure> {
        let started = Started::thrice(pinned(binary("floor-server"))).await;
        let crowd = FloorCrowd::gather(started.server.address, load.rooms, load.pace).await;
        let take_tally = async || crowd.take_tally();
        let mut run = self.plan.window.measure(&started, load, process::id(), take_tally).await;
        run.push(Figure::wrong_views(crowd.stop().await));
        started.server.kill().await;
        run
    }
}
