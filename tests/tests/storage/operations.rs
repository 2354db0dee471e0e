//! What a host watches and types: logs, metrics, the health check, and wrong flags.

use photofinish_server::limits::NEW_ROOM_RATE;
use photofinish_tests::{PASSWORD, ServerProcess, Site, TestPostgres, error_of, eventually};
use reqwest::Method;
use serde_json::{Value, json};

use crate::mid_game;

async fn refusal_of(flags: &[&str]) -> String {
    let line = error_of(ServerProcess::command("unused".as_ref()).args(flags)).await;
    assert!(!line.contains("hush") && !line.contains("sesame"), "{line}");
    line
}

#[tokio::test]
async fn a_wrong_flag_or_url_gets_one_line_with_no_secret_in_it() {
    let url = "postgres://games:sesame@127.0.0.1:x/games";
    for (flags, advice) in [
        (&["--databse-url", url][..], "'--database-url'"),
        (&[url], "neither a flag"),
        (&["--create-key", "open", "sesame"], "neither a flag"),
        (&["--listen", url], "like 0.0.0.0:8080"),
        (&["--log-format", "xml"], "plain, json"),
        (&["--advertise", "0.0.0.0:80"], "other nodes can reach"),
        (&["--database-url", url], "a host or a port"),
        (&["--database-url", "mysql://games:sesame@127.0.0.1"], "not a PostgreSQL URL"),
        (&["--database-url", "postgres://games:open@sesame@127.0.0.1"], "%40"),
        (&["--keep-rooms", "6m"], "minutes or months"),
        (&["copy-to-postgres"], "--database-url"),
    ] {
        let line = refusal_of(flags).await;
        assert!(line.contains(advice), "{line}");
    }
}

#[tokio::test]
async fn a_database_is_reached_over_tls_and_a_wrong_password_or_a_newer_schema_is_said_plainly() {
    let identity = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
    let (certificate, key) = (identity.cert.pem(), identity.signing_key.serialize_pem());
    let files = [
        ("server.crt", &*certificate),
        ("server.key", &*key),
        ("postgresql.auto.conf", "ssl = on"),
        ("pg_hba.conf", "hostssl all all 127.0.0.1/32 scram-sha-256"),
    ];
    let Some(mut postgres) = TestPostgres::start_with(&files).await else { return };
    let authority = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&authority, &certificate).unwrap();
    let url = postgres.url();
    let verified = format!("{url}?sslmode=verify-full&sslrootcert={}", authority.path().display());
    for url in [&url, &verified] {
        mid_game(&*ServerProcess::start("unused".as_ref(), &["--database-url", url]).await, 1)
            .await;
    }
    let fails = async |url: &str, cause| {
        let line = refusal_of(&["--database-url", url]).await;
        assert!(line.contains(cause), "{line}");
    };
    fails(&url.replace(PASSWORD, "sesame"), "password authentication failed").await;
    fails(&format!("{url}?sslmode=verify-full"), "certificate").await;
    let mut by_variable = ServerProcess::command("unused".as_ref());
    by_variable.args(["--database-url", &url]).env("PGSSLMODE", "verify-full");
    assert!(error_of(&mut by_variable).await.contains("certificate"));
    fails(&format!("{url}?sslmode=disable"), "no encryption").await;
    fails(&format!("{url}-games"), "does not exist").await;
    postgres.sql("UPDATE photofinish.cluster SET version = 999").await;
    fails(&url, "newer server").await;
    postgres.crash().await;
    fails(&url, "refused").await;
}

#[tokio::test]
async fn the_log_can_be_json_and_metrics_have_an_address_of_their_own() {
    let dir = tempfile::tempdir().unwrap();
    let flags = ["--log-format", "json", "--metrics-listen", "127.0.0.1:0"];
    let server = ServerProcess::start(dir.path(), &flags).await;
    let (code, mut ana) = mid_game(&server, 3).await;
    ana.refusal_of(json!({"type": "start"})).await;
    assert_eq!(server.get("/metrics").await.0, 404);
    eventually("the log", async || server.log().lines().count() == 3).await;
    let log: Vec<Value> = server.log().lines().map(|line| line.parse().unwrap()).collect();
    assert!(log.iter().any(|line| line["code"] == code && line["level"] == "INFO"), "{log:?}");
    let address = log.iter().find_map(|line| line["message"].as_str()?.split('/').nth(2)).unwrap();
    let metrics = Site::at(address.parse().unwrap()).request(Method::GET, "/metrics").send();
    let metrics = metrics.await.unwrap().text().await.unwrap();
    for line in [
        "photofinish_rooms 1",
        "photofinish_sockets 1",
        "photofinish_verdict_wait_seconds_count 3",
        "photofinish_commit_seconds_count 5",
        "photofinish_refusals_total{code=\"game_running\"} 1",
    ] {
        assert!(metrics.lines().any(|it| it == line), "{line} is not in {metrics}");
    }
}

#[tokio::test]
async fn the_program_checks_its_own_health() {
    let dir = tempfile::tempdir().unwrap();
    let server = ServerProcess::start(dir.path(), &["--base-path", "/games"]).await;
    let mut check = ServerProcess::command(dir.path());
    check.env("PHOTOFINISH_LISTEN", server.address.to_string()).arg("health");
    check.env("PHOTOFINISH_CREATE_KEY", "").env("PHOTOFINISH_PUBLIC_URL", "");
    assert!(check.status().await.unwrap().success());
    server.stop().await;
    assert!(error_of(&mut check).await.contains("no answer"));
}

#[tokio::test]
async fn a_host_whose_guests_share_an_address_is_told_the_cure_once() {
    let dir = tempfile::tempdir().unwrap();
    let server = ServerProcess::start(dir.path(), &[]).await;
    for _ in 0..NEW_ROOM_RATE.burst {
        server.room("face_up", json!({})).await;
    }
    assert!(!server.log().contains("--unlimited-from"));
    for _ in 0..5 {
        server.post("/api/rooms", json!({"game": "face_up"})).await;
    }
    eventually("advice", async || server.log().contains("--unlimited-from")).await;
    assert_eq!(server.log().matches("--unlimited-from").count(), 1);
    assert!(!server.log().contains("127.0.0.1"), "{}", server.log());
}

#[tokio::test]
async fn a_misspelt_variable_stops_the_start_and_any_other_unknown_one_is_named() {
    let dir = tempfile::tempdir().unwrap();
    for name in ["PHOTOFINISH_CREATEKEY", "PHOTO_FINISH_CREATE_KEY", "photofinish_craete_key"] {
        let line = error_of(ServerProcess::command(dir.path()).env(name, "sesame")).await;
        assert!(line.contains(name) && line.contains("PHOTOFINISH_CREATE_KEY"), "{line}");
        assert!(!line.contains("sesame"), "{line}");
    }
    let mut command = ServerProcess::command(dir.path());
    command.env("PHOTOFINISH_NAME", "Ana").env("PHOTOFINISH_SERVICE_HOST", "sesame");
    let server = ServerProcess::spawn(&mut command).await;
    eventually("a warning", async || server.log().contains("PHOTOFINISH_SERVICE_HOST")).await;
    assert!(!server.log().contains("PHOTOFINISH_NAME") && !server.log().contains("sesame"));
}

#[tokio::test]
async fn the_start_says_what_it_found_and_the_log_says_when_games_start_and_end() {
    let dir = tempfile::tempdir().unwrap();
    let start = async |flags: &[&str]| {
        let mut relative = ServerProcess::command("data".as_ref());
        ServerProcess::spawn(relative.current_dir(&dir).args(flags)).await
    };
    let server = start(&[]).await;
    assert!(
        server.printed().contains("kept forever") && server.printed().contains("No create key")
    );
    let (code, ana) = mid_game(&server, 34).await;
    eventually("the end", async || server.log().contains("game ended")).await;
    let log = server.log();
    let lines = Vec::from_iter(log.lines().filter(|line| line.contains(": game ")));
    assert!(lines.len() == 2 && lines[0].contains("game started"), "{log}");
    assert!(lines.iter().all(|line| line.contains(&code)), "{log}");
    for private in ["Ana", "127.0.0.1", ana.view["replay"].as_str().unwrap()] {
        assert!(!log.contains(private), "{log}");
    }
    server.stop().await;

    let banner = start(&["--create-key", "sesame"]).await.printed();
    let data = dir.path().canonicalize().unwrap().join("data");
    let found = format!("Found 1 room and 1 finished game in {}", data.display());
    assert!(banner.contains(&found) && banner.contains("A create key is set"), "{banner}");
    assert!(!banner.contains("sesame"));
}
