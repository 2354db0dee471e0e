//! Nodes of different builds on one database.

use std::path::Path;

use photofinish_tests::{
    ServerProcess, TestPostgres, error_of, eventually, program_of_another_build,
};
use reqwest::Method;
use tokio::process::Command;

use crate::mid_game;

/// The path of the `main.js` that this node's page asks for.
async fn main_script(node: &ServerProcess) -> String {
    let page = node.request(Method::HEAD, "/").send().await.unwrap();
    format!("{}/main.js", page.headers()["photofinish-assets"].to_str().unwrap())
}

#[tokio::test]
async fn each_build_serves_the_others_files_even_after_it_has_stopped() {
    let Some(postgres) = TestPostgres::start().await else { return };
    let dir = tempfile::tempdir().unwrap();
    let mut newer = Command::new(program_of_another_build(dir.path()));
    newer.args(["--listen", "127.0.0.1:0", "--database-url", &postgres.url()]);
    let (old, new) = (postgres.node(&[]).await, ServerProcess::spawn(&mut newer).await);
    let scripts = [main_script(&old).await, main_script(&new).await];
    assert_ne!(scripts[0], scripts[1]);
    assert_eq!(old.get(&scripts[1]).await.0, 200);
    let (code, ana) = mid_game(&old, 2).await;
    old.stop().await;
    assert_eq!(new.get(&scripts[0]).await.0, 200);
    assert_eq!(new.get("/assets/0123456789ab/main.js").await.0, 404);
    new.enter(&code, ana.ticket()).await.win_until(3).await;
}

#[tokio::test]
async fn a_new_format_waits_for_older_nodes_to_stop_and_names_them() {
    let Some(postgres) = TestPostgres::start().await else { return };
    postgres.load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/schema-1.sql")).await;
    postgres
        .sql("INSERT INTO photofinish.nodes VALUES (1, '10.0.0.2:8080', now() + interval '1 h')")
        .await;
    let mut node = ServerProcess::command("unused".as_ref());
    let error = error_of(node.args(["--database-url", &postgres.url()])).await;
    assert!(error.contains("an older one are running at 10.0.0.2:8080"), "{error}");
    assert_eq!(postgres.sql("SELECT version FROM photofinish.cluster").await, "1");
}

#[tokio::test]
async fn a_node_that_finds_a_newer_format_under_it_says_so_and_calls_no_room_damaged() {
    let Some(postgres) = TestPostgres::start().await else { return };
    let node = postgres.node(&[]).await;
    let code = node.room("face_up", serde_json::json!({})).await;
    postgres.sql("UPDATE photofinish.cluster SET version = 999; UPDATE photofinish.rooms SET record = '[]'").await;
    node.logs("newer server").await;
    eventually("ill health", async || node.get("/healthz").await.0 == 503).await;
    assert_eq!(node.get(&format!("/api/rooms/{code}")).await.1["code"], "busy");
}
