//! The server as a container runs it. `docker/check` does the same with the real image.

#![cfg(target_os = "linux")]

use photofinish_tests::{ServerProcess, binary, eventually, installed, skip};
use serde_json::json;
use tokio::process::Command;

const NEW_NAMESPACE: [&str; 3] = ["--user", "--map-root-user", "--pid"];

/// The shell's first child is the namespace's PID 1. Like an engine, it signals it from outside.
const ENGINE: &str = r#"
    setpriv --pdeathsig KILL "$@" &
    trap 'kill $!; wait $!; exit $?' TERM
    grep NSpid /proc/$!/status >&2
    wait $!
"#;

async fn namespaces_are_allowed() -> bool {
    let mut attempt = Command::new("unshare");
    let allowed =
        attempt.args(NEW_NAMESPACE).arg("true").status().await.is_ok_and(|it| it.success());
    if !allowed {
        skip("user and PID namespaces: allow them");
    }
    allowed
}

/// The kernel drops any signal for which PID 1 has no handler.
#[tokio::test]
async fn as_pid_1_it_tells_players_exits_0_and_keeps_their_game() {
    if !installed("unshare", "util-linux") || !namespaces_are_allowed().await {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let mut command = Command::new("unshare");
    command.args(NEW_NAMESPACE).args(["sh", "-c", ENGINE, "sh"]).arg(binary("photofinish-server"));
    command.args(["--listen", "127.0.0.1:0", "--data-dir"]).arg(dir.path());
    let server = ServerProcess::spawn(&mut command).await;
    let is_pid_1 = |line: &str| line.starts_with("NSpid:") && line.ends_with("\t1");
    eventually("the server to be PID 1", async || server.log().lines().any(is_pid_1)).await;

    let code = server.room("face_up", json!({"pause_ms": 0})).await;
    let mut ana = server.seat(&code, "Ana").await;
    ana.send(json!({"type": "start"}));
    ana.win_until(3).await;
    assert_eq!(server.stop().await.code(), Some(0));
    assert_eq!(ana.expect("closing").await["reason"], "going_away");

    let server = ServerProcess::start(dir.path(), &[]).await;
    assert_eq!(server.enter(&code, ana.ticket()).await.view["game"]["races_done"], 3);
}
