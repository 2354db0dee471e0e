//! The load benchmark, small and untimed: its checks pass, and can fail.

#![cfg(target_os = "linux")]

use std::{path::Path, process::Stdio, time::Duration};

use photofinish_tests::{
    RACES, ServerProcess, error_of, eventually, in_time, installed,
    load::{Crowd, Ending, stock},
};
use serde_json::Value;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Command,
};

const ROOMS: u32 = 5;
const BENCH: &str = env!("CARGO_BIN_EXE_load-bench");

/// Plays whole games in each room, then kills the server.
async fn play_and_kill(dir: &Path) -> Ending {
    let server = ServerProcess::start(dir, &[]).await;
    let crowd = Crowd::gather(&server, ROOMS, Duration::from_millis(30), Duration::ZERO).await;
    let (mut races, mut answers) = (0, 0);
    eventually("two games a room", async || {
        let tally = crowd.take_tally();
        (races, answers) = (races + tally.races, answers + tally.latencies_ms.len() as u64);
        races > u64::from(ROOMS) * u64::from(RACES) * 2
    })
    .await;
    assert!((races * 4 - answers) <= u64::from(ROOMS) * 4, "{answers} answers to {races} claims");
    let ending = crowd.stop().await;
    server.kill().await;
    assert_eq!(ending.wrong_views, 0);
    ending
}

#[tokio::test]
async fn a_crowd_sees_the_right_views_and_finds_them_again_after_a_kill() {
    let dir = tempfile::tempdir().unwrap();
    stock(dir.path(), 20).await;
    let ending = play_and_kill(dir.path()).await;
    assert_eq!(ending.rooms_lost(&*ServerProcess::start(dir.path(), &[]).await).await, 0);
}

#[tokio::test]
async fn a_crowd_notices_rooms_that_come_back_changed() {
    let dir = tempfile::tempdir().unwrap();
    let ending = play_and_kill(dir.path()).await;
    let db = rusqlite::Connection::open(dir.path().join("photofinish.db")).unwrap();
    db.execute("UPDATE rooms SET record = replace(record, 'Ben', 'Bob')", []).unwrap();
    let lost = ending.rooms_lost(&*ServerProcess::start(dir.path(), &[]).await).await;
    assert_eq!(lost, ROOMS as usize);
}

/// `None`, loudly, where it cannot run.
fn bench(flags: &str) -> Option<Command> {
    let mut bench = Command::new(BENCH);
    bench.args("load --runs 1 --stored 0 --warmup 0".split(' ')).args(flags.split(' '));
    bench.kill_on_drop(true);
    let has_two_cores = std::thread::available_parallelism().is_ok_and(|cores| cores.get() >= 2);
    if !has_two_cores {
        photofinish_tests::skip("two cores");
    }
    (has_two_cores && installed("taskset", "util-linux")).then_some(bench)
}

#[tokio::test]
async fn a_pace_that_is_not_held_fails_the_benchmark() {
    // One room's races each wait for a commit, so no machine can run so many.
    let Some(mut bench) = bench("--rooms 1 --rate 5000 --seconds 1 --json") else { return };
    let output = in_time("the benchmark", bench.output()).await.unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let checks = report["checks"].as_array().unwrap().iter().map(|check| &check["holds"]);
    assert_eq!(Vec::from_iter(checks), [true, true, false], "{report}");
    assert_eq!(output.status.code(), Some(1));
}

#[tokio::test]
async fn an_interrupted_benchmark_leaves_no_server_and_no_data() {
    let Some(mut bench) = bench("--rooms 4 --seconds 60") else { return };
    let mut bench = bench.stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(bench.stderr.take().unwrap()).lines();
    let command_line = loop {
        let line = in_time("progress", progress.next_line()).await.unwrap().unwrap();
        if let Some(server) = line.strip_prefix("  measuring process ") {
            break format!("/proc/{server}/cmdline");
        }
    };
    let arguments = || std::fs::read_to_string(&command_line).unwrap_or_default();
    let data_dir = arguments().split_terminator('\0').next_back().unwrap().to_owned();
    assert!(Path::new(&data_dir).is_dir());
    let kill = format!("kill {}", bench.id().unwrap());
    assert!(Command::new("sh").args(["-c", &kill]).status().await.unwrap().success());
    assert_eq!(in_time("its exit", bench.wait()).await.unwrap().code(), Some(143));
    eventually("the server's end", async || arguments().is_empty()).await;
    assert!(!Path::new(&data_dir).exists());
}

#[tokio::test]
async fn too_few_descriptors_get_one_clear_line() {
    let script = "ulimit -n 64 && exec \"$0\" load --rooms 40";
    let line = error_of(Command::new("sh").args(["-c", script, BENCH])).await;
    assert!(line.contains("260 open files"), "{line}");
}
