//! The real program, as a host meets it: stops, locks, versions and full disks.

use std::path::Path;

use photofinish_tests::{ServerProcess, error_of, eventually, installed, settled};
use serde_json::json;
use tokio::process::Command;

use crate::{mid_game, replay_path};

pub fn contents(dir: &Path) -> Vec<u8> {
    let files = ["photofinish.db", "photofinish.db-wal"].map(|name| std::fs::read(dir.join(name)));
    files.into_iter().flatten().flatten().collect()
}

#[tokio::test]
async fn on_sigterm_players_are_told_and_after_a_restart_they_play_on() {
    let dir = tempfile::tempdir().unwrap();
    let server = ServerProcess::start(dir.path(), &[]).await;
    let ((code, mut ana), (_, finished)) =
        (mid_game(&server, 5).await, mid_game(&server, 34).await);
    let (open_race, replay) = (ana.reveal().await, server.get(&replay_path(&finished)).await);
    assert!(server.stop().await.success());
    assert_eq!(ana.expect("closing").await["reason"], "going_away");
    assert_eq!(ana.closed().await, Some(1001));

    let server = ServerProcess::start(dir.path(), &[]).await;
    assert_eq!(server.get(&replay_path(&finished)).await, replay);
    let mut back = server.enter(&code, ana.ticket()).await;
    assert_eq!(settled(&back.typed_view().room), settled(&ana.typed_view().room));
    assert_eq!(back.view["game"]["race"], json!(null));
    assert_eq!(back.refusal_of(open_race).await, "too_late");
    back.win_until(34).await;
}

#[tokio::test]
async fn neither_the_data_nor_the_log_holds_a_token_or_a_key() {
    let dir = tempfile::tempdir().unwrap();
    let server =
        ServerProcess::spawn(ServerProcess::command(dir.path()).env("RUST_LOG", "trace")).await;
    let (code, key) = (server.room("face_up", json!({})).await, "a-key-that-is-long-enough");
    let ana = server.enter(&code, json!({"name": "Anastasia", "key": key})).await;
    let kept = String::from_utf8_lossy(&contents(dir.path())).into_owned() + &server.log();
    assert!(kept.contains("Anastasia"));
    assert!(!kept.contains(key) && !kept.contains(ana.welcome["token"].as_str().unwrap()));
}

#[tokio::test]
async fn a_taken_port_or_a_busy_or_unusable_directory_gets_one_clear_line() {
    let (dir, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let server = ServerProcess::start(dir.path(), &[]).await;
    let in_use = error_of(&mut ServerProcess::command(dir.path())).await;
    assert!(in_use.contains("another server is using"), "{in_use}");
    let address = server.address.to_string();
    let taken = error_of(ServerProcess::command(other.path()).args(["--listen", &address])).await;
    assert!(taken.contains(&address) && taken.contains("--listen"), "{taken}");
    // Permissions would not stop root, and a file in the way stops anybody.
    let blocked = other.path().join("photofinish.lock/data");
    let unusable = error_of(&mut ServerProcess::command(&blocked)).await;
    assert!(unusable.contains("cannot use") && unusable.contains("--data-dir"), "{unusable}");
    mid_game(&server, 1).await;
}

#[tokio::test]
async fn data_from_a_newer_version_or_that_is_no_database_is_refused_untouched() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("photofinish.db");
    let newer = rusqlite::Connection::open(&path).unwrap();
    newer.execute_batch("PRAGMA journal_mode = WAL; PRAGMA user_version = 999").unwrap();
    // As a crash would leave it, with the version still in the log.
    newer
        .set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)
        .unwrap();
    drop(newer);
    let before = contents(dir.path());
    assert!(error_of(&mut ServerProcess::command(dir.path())).await.contains("newer server"));
    assert!(contents(dir.path()) == before);

    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("photofinish.db"), "a shopping list, ".repeat(99)).unwrap();
    let before = contents(dir.path());
    assert!(error_of(&mut ServerProcess::command(dir.path())).await.contains("not a database"));
    assert!(contents(dir.path()) == before);
}

#[tokio::test]
async fn while_the_disk_is_full_no_move_is_shown_and_play_resumes_when_it_has_room() {
    if !installed("prlimit", "util-linux") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let server = ServerProcess::start(dir.path(), &[]).await;
    let limit_files_to = async |bytes: &str| {
        let flags = [format!("--pid={}", server.id()), format!("--fsize={bytes}:")];
        assert!(Command::new("prlimit").args(flags).status().await.unwrap().success());
    };
    let (code, mut ana) = mid_game(&server, 3).await;
    let claim = ana.reveal().await;
    limit_files_to("1").await;
    ana.send(claim);
    ana.until(|view| view["paused"] == "storage").await;
    assert_eq!(ana.view["game"]["races_done"], 3);
    assert_eq!(server.get("/healthz").await.0, 503);
    assert_eq!(server.get(&format!("/api/rooms/{code}")).await.1["code"], "busy");
    assert_eq!(server.post("/api/rooms", json!({"game": "face_up"})).await.1["code"], "busy");
    assert_eq!(server.log().matches("cannot store moves").count(), 1, "{}", server.log());

    limit_files_to("unlimited").await;
    ana.races_done(4).await;
    ana.win_until(5).await;
    assert_eq!(server.get("/healthz").await.0, 200);
    eventually("good news", async || server.log().contains("games resume")).await;

    // With no game waiting to write, health comes back all the same.
    limit_files_to("1").await;
    assert_eq!(server.post("/api/rooms", json!({"game": "face_up"})).await.0, 503);
    assert_eq!(server.get("/healthz").await.0, 503);
    limit_files_to("unlimited").await;
    eventually("good health", async || server.get("/healthz").await.0 == 200).await;
    server.kill().await;
    let server = ServerProcess::start(dir.path(), &[]).await;
    assert_eq!(server.enter(&code, ana.ticket()).await.view["game"]["races_done"], 5);
}
