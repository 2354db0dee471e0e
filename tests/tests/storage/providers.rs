//! PostgreSQL as providers and its own manual set it up.

use photofinish_tests::{ServerProcess, TestPostgres, error_of, eventually, output_of, program};
use serde_json::json;
use tokio::process::Command;

use crate::mid_game;

#[tokio::test]
async fn while_a_table_is_locked_the_node_is_unhealthy_and_keeps_to_its_connections() {
    let Some(postgres) = TestPostgres::start().await else { return };
    let node = postgres.node(&[]).await;
    let (code, mut ana) = mid_game(&node, 1).await;
    let (locker, connection) =
        tokio_postgres::connect(&postgres.url(), tokio_postgres::NoTls).await.unwrap();
    tokio::spawn(connection);
    locker.batch_execute("BEGIN; LOCK photofinish.rooms").await.unwrap();
    eventually("ill health", async || node.get("/healthz").await.0 == 503).await;
    let claim = ana.reveal().await;
    ana.send(claim);
    let connections =
        "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'photofinish'";
    // Each of these waits until its statement is given up.
    for _ in 0..4 {
        assert_eq!(node.post("/api/rooms", json!({"game": "face_up"})).await.0, 503);
        assert_eq!(node.get("/healthz").await.0, 503);
        assert!(postgres.sql(connections).await.parse::<u32>().unwrap() <= 6);
    }
    locker.batch_execute("COMMIT").await.unwrap();
    eventually("health", async || node.get("/healthz").await.0 == 200).await;
    // The room is busy until its own commit has been tried again.
    let room = format!("/api/rooms/{code}");
    eventually("the room", async || node.get(&room).await.0 == 200).await;
    node.enter(&code, ana.ticket()).await.win_until(3).await;
}

/// A database with this certificate and key.
async fn over_tls(certificate: &str, key: &str) -> Option<TestPostgres> {
    TestPostgres::start_with(&[
        ("server.crt", certificate),
        ("server.key", key),
        ("postgresql.auto.conf", "ssl = on"),
        ("pg_hba.conf", "hostssl all all 127.0.0.1/32 scram-sha-256"),
    ])
    .await
}

async fn starts(url: &str) {
    ServerProcess::start("unused".as_ref(), &["--database-url", url]).await.stop().await;
}

#[tokio::test]
async fn only_verify_full_checks_the_hosts_name() {
    let (dir, root) = (tempfile::tempdir().unwrap(), photofinish_tests::TestRoot::default());
    let [certificate, key] =
        root.issue("db.example", dir.path()).map(|it| std::fs::read_to_string(it).unwrap());
    let Some(postgres) = over_tls(&certificate, &key).await else { return };
    let (ours, another) = (dir.path().join("root.pem"), dir.path().join("another.pem"));
    std::fs::write(&ours, root.pem()).unwrap();
    std::fs::write(&another, photofinish_tests::TestRoot::default().pem()).unwrap();
    let url = |mode, root: &std::path::Path| {
        format!("{}?sslmode={mode}&sslrootcert={}", postgres.url(), root.display())
    };
    for mode in ["require", "verify-ca"] {
        starts(&url(mode, &ours)).await;
    }
    for url in [url("verify-full", &ours), url("verify-ca", &another), url("require", &another)] {
        let error =
            error_of(ServerProcess::command(dir.path()).args(["--database-url", &url])).await;
        assert!(error.contains("certificate"), "{error}");
    }
}

#[tokio::test]
async fn a_version_1_certificate_is_enough_where_none_is_checked() {
    let Some(openssl) = program("openssl", "openssl") else { return };
    let dir = tempfile::tempdir().unwrap();
    let run = async |words: &str| {
        output_of(Command::new(&openssl).args(words.split(' ')).current_dir(&dir)).await
    };
    run("req -new -nodes -newkey rsa:2048 -subj /CN=db -keyout key -out request").await;
    // Before 3.2 this is all that `x509 -req` makes. Later versions need asking.
    let certificate = match run("version").await.split([' ', '.']).collect::<Vec<_>>()[1..3] {
        ["1", _] | ["3", "0" | "1"] => run("x509 -req -in request -signkey key").await,
        _ => run("req -x509v1 -in request -key key -config /dev/null").await,
    };
    std::fs::write(dir.path().join("certificate"), &certificate).unwrap();
    assert!(run("x509 -in certificate -noout -text").await.contains("Version: 1 "));
    let key = std::fs::read_to_string(dir.path().join("key")).unwrap();
    let Some(postgres) = over_tls(&certificate, &key).await else { return };
    starts(&postgres.url()).await;
}
