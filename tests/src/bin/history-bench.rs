#![allow(clippy::unwrap_used, reason = "a benchmark should stop at the first surprise")]

use std::{process::ExitCode, time::Instant};

use clap::Parser;
use photofinish_tests::{
    ServerProcess, Site,
    load::{on_disk, unless_interrupted},
    percentile,
};
use serde_json::{Value, json};

/// The most that a long history may multiply the time of a read by.
const MARK: f64 = 1.5;
const SHORT: u32 = 50;
const READS: usize = 300;

/// Times reading a room's records and its history, with many games against one page of them.
#[derive(Parser)]
struct Flags {
    #[arg(long, default_value_t = 1000)]
    games: u32,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    unless_interrupted(measure(Flags::parse())).await
}

async fn measure(Flags { games }: Flags) -> ExitCode {
    let dir = on_disk();
    let server = ServerProcess::start(dir.path(), &["--unlimited-from", "127.0.0.1"]).await;
    let rooms = [room_with(&server, SHORT).await, room_with(&server, games).await];
    let mut times = [(); 2].map(|()| [Vec::new(), Vec::new()]);
    // The rooms take turns, so that both meet the same noise.
    for room in (0..2).cycle().take(2 * READS) {
        let ((code, ticket), start) = (&rooms[room], Instant::now());
        assert!(server.enter(code, ticket.clone()).await.view["members_only"].is_object());
        let joined = Instant::now();
        let (_, page) = server.post(&format!("/api/rooms/{code}/history"), ticket.clone()).await;
        assert_eq!(page["games"].as_array().unwrap().len(), SHORT as usize);
        times[0][room].push((joined - start).as_secs_f64() * 1000.0);
        times[1][room].push(joined.elapsed().as_secs_f64() * 1000.0);
    }
    println!("| median | {SHORT} games | {games} games | ratio |\n| --- | --- | --- | --- |");
    let mut all_met = true;
    for (read, times) in ["Joining, with the records", "A page of the history"].iter().zip(times) {
        let [few, many] = times.map(|times| percentile(times, 0.5));
        println!("| {read} | {few:.2} ms | {many:.2} ms | {:.2} |", many / few);
        all_met &= many / few <= MARK;
    }
    server.kill().await;
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Its code, and its founder's token. Each game has one race.
async fn room_with(site: &Site, games: u32) -> (String, Value) {
    let code = site.room("face_up", json!({"pause_ms": 0, "lag_cap_ms": 0})).await;
    let (mut ana, _ben) = (site.seat(&code, "Ana").await, site.seat(&code, "Ben").await);
    for _ in 0..games {
        ana.send(json!({"type": "start"}));
        ana.until(|view| view["phase"] == "playing").await;
        ana.win_until(1).await;
        ana.send(json!({"type": "end"}));
        ana.until(|view| view["phase"] == "finished").await;
    }
    (code, ana.ticket())
}
