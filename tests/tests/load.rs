//! The load benchmark, small and untimed: its checks pass, and can fail.

#![cfg(target_os = "linux")]

use std::{path::Path, process::Stdio, time::Duration};

use photofinish_tests::{
    PATIENCE, RACES, ServerProcess, Site, TestServer, binary, error_of, eventually, in_time,
    installed,
    load::{Crowd, Ending, Pastime, RealCrowd, Traffic, stock},
};
use serde_json::Value;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Command,
    time::timeout,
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
fn any_bench() -> Option<Command> {
    let mut bench = Command::new(BENCH);
    bench.kill_on_drop(true);
    let has_two_cores = std::thread::available_parallelism().is_ok_and(|cores| cores.get() >= 2);
    if !has_two_cores {
        photofinish_tests::skip("two cores");
    }
    (has_two_cores && installed("taskset", "util-linux")).then_some(bench)
}

fn bench(flags: &str) -> Option<Command> {
    let mut bench = any_bench()?;
    bench.args("load --runs 1 --stored 0 --warmup 0".split(' ')).args(flags.split(' '));
    Some(bench)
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

/// The medians of each column of a benchmark's report. Its marks are not looked at.
async fn medians(words: &str, more: &[&str]) -> Option<Vec<Value>> {
    let mut bench = any_bench()?;
    let bench = bench.args(words.split(' ')).args(more).arg("--json");
    let output = timeout(PATIENCE * 4, bench.output()).await.expect("its end").expect("its start");
    let report: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    Some(
        report["cases"]
            .as_array()
            .expect("cases")
            .iter()
            .map(|case| case["median"].clone())
            .collect(),
    )
}

#[tokio::test]
async fn the_floor_and_another_build_each_get_a_column_and_the_build_its_ratios() {
    let words = "peers --peers floor --rooms 2 --runs 1 --warmup 0 --seconds 1 --against";
    let program = binary("photofinish-server");
    let Some(columns) = medians(words, &[program.to_str().unwrap()]).await else { return };
    let [ours, floor, other, ratios] = &columns[..] else { panic!("{columns:?}") };
    assert_eq!([ours, floor, other].map(|it| it["wrong_views"].as_f64()), [Some(0.0); 3]);
    let bytes = |column: &Value| column["patch_bytes"].as_f64().unwrap();
    assert!(bytes(floor) > 0.0);
    assert!((bytes(ratios) - bytes(ours) / bytes(other)).abs() < 1e-9);
}

#[tokio::test]
async fn a_lone_room_is_timed_beside_a_sync() {
    let Some(columns) = medians("quiet --runs 1 --races 3", &[]).await else { return };
    let [verdict, sync, beyond] =
        ["p50_ms", "sync_ms", "beyond_ms"].map(|name| columns[0][name].as_f64().unwrap());
    assert!(sync > 0.0 && (verdict - sync - beyond).abs() < 1e-9, "{columns:?}");
}

#[tokio::test]
async fn real_play_is_measured_over_tls_and_on_three_nodes() {
    if !installed("initdb", "postgresql") {
        return;
    }
    let words = "real --cases tls,cluster --rooms 2 --warmup 0 --seconds 1";
    let Some(columns) = medians(words, &[]).await else { return };
    assert_eq!(
        Vec::from_iter(columns.iter().map(|it| it["postgres_us"].is_number())),
        [false, true]
    );
    assert!(columns.iter().all(|column| column["wrong_views"] == 0.0), "{columns:?}");
}

/// Plays in two rooms until each of `counts` has been above zero.
async fn play_for_real(pastime: Pastime, counts: impl Fn(Traffic) -> [u64; 3]) {
    let server = TestServer::start();
    let crowd = RealCrowd::gather(&[Site::clone(&server)], pastime, 2, Duration::ZERO).await;
    let mut totals = [0; 3];
    eventually("every kind of traffic", async || {
        totals
            .iter_mut()
            .zip(counts(crowd.take_traffic()))
            .for_each(|(total, more)| *total += more);
        totals.iter().all(|&total| total > 0)
    })
    .await;
    assert_eq!(crowd.stop().await, 0);
}

#[tokio::test]
async fn people_who_race_are_kept_awake_and_get_verdicts() {
    play_for_real(Pastime::FaceUp, |it| [it.wakes, it.bytes, it.latencies_ms.len() as u64]).await;
}

#[tokio::test]
async fn people_who_dive_together_move_and_see_each_others_hands() {
    play_for_real(Pastime::DrSharkTogether, |it| [it.moves, it.patches, it.hands_heard]).await;
}
