use std::{io, net::SocketAddr, time::Duration};

use clap::Parser;
use photofinish_tests::{Lag, LagProxy, RealLink};

/// Delays bytes both ways between clients and a server.
///
/// It prints its address, then obeys and echoes the lines `stall`, `resume` and `cut` on its
/// standard input, and ends when that does.
#[derive(Parser)]
struct Flags {
    /// The server, like 127.0.0.1:8080
    to: SocketAddr,
    #[arg(long, default_value = "127.0.0.1:0")]
    listen: SocketAddr,
    #[arg(long, default_value_t = 0)]
    round_trip_ms: u64,
    #[arg(long, default_value_t = 0)]
    jitter_ms: u64,
    /// Model one of the links that players have
    #[arg(long, conflicts_with_all = ["round_trip_ms", "jitter_ms"])]
    link: Option<RealLink>,
}

fn main() -> io::Result<()> {
    let Flags { to, listen, round_trip_ms, jitter_ms, link } = Flags::parse();
    let [round_trip, jitter] = [round_trip_ms, jitter_ms].map(Duration::from_millis);
    let lag = link.map_or(Lag { round_trip, jitter, ..Lag::default() }, RealLink::lag);
    let runtime = tokio::runtime::Runtime::new()?;
    let proxy = runtime.block_on(LagProxy::listen(listen, to, lag))?;
    println!("{}", proxy.address);
    for line in io::stdin().lines() {
        let line = line?;
        match line.trim() {
            "stall" => proxy.stall(),
            "resume" => proxy.resume(),
            "cut" => proxy.cut(),
            _ => {
                eprintln!("Type stall, resume or cut.");
                continue;
            }
        }
        println!("{line}");
    }
    Ok(())
}
