//! Settings from an env file, as Windows and people save one and as `docker --env-file` reads it.

use std::path::Path;

use photofinish_tests::{ServerProcess, binary, error_of};
use reqwest::Method;
use serde_json::json;
use tokio::process::Command;

/// Each line is taken as it stands.
fn with_env_file(file: &str) -> Command {
    let mut command = Command::new(binary("photofinish-server"));
    command.envs(file.split('\n').filter_map(|line| line.split_once('=')));
    command
}

fn settings(dir: &Path) -> [(&'static str, String); 7] {
    [
        ("PHOTOFINISH_DATA_DIR", dir.display().to_string()),
        ("PHOTOFINISH_LISTEN", "127.0.0.1:0".into()),
        ("PHOTOFINISH_CREATE_KEY", "open sesame".into()),
        ("PHOTOFINISH_TRUSTED_PROXY", "10.0.0.1, 10.0.0.2,".into()),
        ("PHOTOFINISH_OPEN", "false".into()),
        ("PHOTOFINISH_SHARE", "no".into()),
        ("RUST_LOG", "info".into()),
    ]
}

#[tokio::test]
async fn however_the_file_was_saved_the_server_finds_its_games_its_key_and_its_log() {
    let dir = tempfile::tempdir().unwrap();
    let forms: [fn(&str, &str) -> String; 5] = [
        |name, value| format!("{name}={value}\n"),
        |name, value| format!("{name}={value}\r\n"),
        |name, value| format!("\u{feff}{name}=\"{value}\"\r\n"),
        |name, value| format!("export {name}='{value}'\n"),
        |name, value| format!("{name} = {value}\u{a0}\n"),
    ];
    for (rooms, form) in forms.into_iter().enumerate() {
        let file: String =
            settings(dir.path()).iter().map(|(name, value)| form(name, value)).collect();
        let server = ServerProcess::spawn(&mut with_env_file(&file)).await;
        assert!(
            server.printed().contains(&format!("{rooms} room")),
            "{file:?}: {}",
            server.printed()
        );
        assert_eq!(
            server.post("/api/rooms", json!({"game": "face_up", "key": "open sesame"})).await.0,
            201
        );
        server.logs("room created").await;
        server.stop().await;
    }
}

#[tokio::test]
async fn a_value_that_would_be_a_guess_is_refused_by_name_and_no_secret_is_shown() {
    let dir = tempfile::tempdir().unwrap();
    let stray = dir.path().join("games\r");
    std::fs::create_dir(&stray).unwrap();
    std::fs::write(stray.join("photofinish.db"), "").unwrap();
    for (line, cause) in [
        ("PHOTOFINISH_CREATE_KEY=sesame # the key", "comment"),
        ("PHOTOFINISH_CREATE_KEY=ses\u{200b}ame", "\\u{200b}"),
        ("PHOTOFINISH_DATA_DIR=~/games", "whole path"),
        (&format!("PHOTOFINISH_DATA_DIR={}", stray.display()), "games\\r\", and games are stored"),
    ] {
        let error = error_of(&mut with_env_file(line)).await;
        assert!(
            error.contains(line.split('=').next().unwrap()) && error.contains(cause),
            "{error}"
        );
        assert!(!error.contains("sesame"), "{error}");
    }
}

#[tokio::test]
async fn a_proxy_that_hides_a_path_or_drops_the_upgrade_gets_a_line_in_the_log() {
    let dir = tempfile::tempdir().unwrap();
    let server = ServerProcess::start(dir.path(), &[]).await;
    let code = server.room("face_up", json!({})).await;
    for page in ["https://a.example/r/KRTBM", "https://a.example/games/r/KRTBM"] {
        server
            .request(Method::GET, "/r/KRTBM?not-loaded")
            .header("referer", page)
            .send()
            .await
            .unwrap();
    }
    server.logs("\"/games\" could not load its files").await;
    let socket = server.request(Method::GET, &format!("/ws/{code}"));
    socket.header("sec-websocket-key", "dGhlIHNhbXBsZSBub25jZQ==").send().await.unwrap();
    server.logs("without its Upgrade header").await;
}
