#![allow(clippy::unwrap_used, reason = "a benchmark should stop at the first surprise")]

mod colyseus;
mod peers;
mod quiet;
mod real;
mod report;
mod run;
mod soak;
mod window;

use std::{process::ExitCode, time::Duration};

use clap::{Parser, value_parser};
use photofinish_tests::load::{allow_sockets, pin_self, unless_interrupted};

use self::run::Plan;

/// The most that ten times the players may multiply a cost by.
const SCALE_MARK: f64 = 1.5;

/// Plays against the real server, which has one core, and measures what that costs it. Linux only.
#[derive(Parser)]
struct Flags {
    #[command(subcommand)]
    bench: Bench,
    /// Print JSON, and no table
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Bench {
    /// Rooms of four that play Face Up: CPU, memory, latency and the time to start
    Load {
        /// Each has four players
        #[arg(long, default_value_t = 500, value_parser = value_parser!(u32).range(1..=12_000))]
        rooms: u32,
        /// Races a second, in all rooms together [default: one in each room]
        #[arg(long, value_parser = value_parser!(u32).range(1..=20_000))]
        rate: Option<u32>,
        #[command(flatten)]
        plan: Plan,
    },
    /// The same load on Photofinish, on a small Colyseus room and on a bare WebSocket server
    Peers(peers::Plan),
    /// People on phones, at their own pace: what each costs, and how many one core carries
    Real(real::Plan),
    /// From a claim to its verdict on a server with one busy room, beside one sync of its disk
    Quiet(quiet::Plan),
    /// A great crowd against one a tenth its size, with a race in each room every 4 s
    Scale {
        /// Of the great crowd
        #[arg(long, default_value_t = 4000, value_parser = value_parser!(u32).range(10..=12_000))]
        rooms: u32,
        #[command(flatten)]
        plan: Plan,
    },
    /// Rooms of both games that come and go, to see that memory stays flat
    Soak(soak::Plan),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    unless_interrupted(measure(Flags::parse())).await
}

async fn measure(Flags { bench, json }: Flags) -> ExitCode {
    allow_sockets(match &bench {
        Bench::Load { rooms, .. } | Bench::Scale { rooms, .. } => u64::from(*rooms) * 4,
        Bench::Peers(plan) => plan.sockets(),
        Bench::Real(plan) => plan.sockets(),
        Bench::Quiet(_) => 4,
        Bench::Soak(plan) => plan.sockets(),
    });
    pin_self();
    let report = match bench {
        Bench::Load { rooms, rate, plan } => {
            let pace = Duration::from_secs(rooms.into()) / rate.unwrap_or(rooms);
            plan.measure(&[rooms], pace).await
        }
        Bench::Scale { rooms, plan } => {
            let mut report = plan.measure(&[rooms / 10, rooms], Duration::from_secs(4)).await;
            report.compare([1, 0], &["cpu_us", "player_kib"].map(|name| (name, Some(SCALE_MARK))));
            report
        }
        Bench::Peers(plan) => plan.measure().await,
        Bench::Real(plan) => plan.measure().await,
        Bench::Quiet(plan) => plan.measure().await,
        Bench::Soak(plan) => plan.measure().await,
    };
    if json {
        println!("{}", report.json());
    } else {
        print!("{report}");
    }
    if report.passes() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
