//! Stopping the program, continuing it, and taking its terminal away.

use photofinish_tests::{TestServer, eventually, output_of};
use serde_json::json;
use tokio::process::Command;

use crate::tmux::{Tmux, Window};

/// Joins from a shell. Returns the program's process id.
async fn join(shell: &Window<'_>, name: &str, code: &str) -> String {
    let line = format!("sh -c 'echo $$ > {name}.pid; exec $P {code} --name {name}'\r");
    shell.keys(&line).await;
    shell.shows("Invite friends").await;
    shell.wrapper_file("pid").trim().into()
}

#[tokio::test]
async fn after_any_kind_of_stop_the_shell_has_the_screen_and_fg_brings_the_keys_back() {
    let server = TestServer::start();
    let Some(tmux) = Tmux::at(&server) else { return };
    let code = server.room("face_up", json!({})).await;
    let mut ben = server.seat(&code, "Ben").await;
    let shell = tmux.shell("Ana").await;
    let pid = join(&shell, "Ana", &code).await;
    for signal in [None, Some("TSTP"), Some("STOP")] {
        ben.until(|view| view["players"][1]["connected"] == true).await;
        match signal {
            None => shell.keys("\x1a").await,
            Some(signal) => {
                output_of(Command::new("sh").args(["-c", &format!("kill -{signal} {pid}")])).await;
            }
        }
        shell.shows("Stopped").await;
        let is_on_own_screen = shell.tmux("display-message", &["-p", "#{alternate_on}"]).await;
        assert_eq!(is_on_own_screen.trim() == "1", signal == Some("STOP"));
        if signal != Some("STOP") {
            ben.until(|view| view["players"][1]["connected"] == false).await;
        }
        shell.keys("clear; fg\r").await;
        let is_back = |screen: &str| screen.contains("Invite") && !screen.contains("Stopped");
        shell.until(|screen| is_back(screen).then_some(())).await;
        shell.keys("?").await;
        shell.shows("Three clues show").await;
        shell.keys("q").await;
        shell.until(|screen| (!screen.contains("Three clues show")).then_some(())).await;
    }
}

#[tokio::test]
async fn a_terminal_that_closes_with_no_signal_ends_the_program() {
    let server = TestServer::start();
    let Some(tmux) = Tmux::at(&server) else { return };
    let code = server.room("face_up", json!({})).await;
    let mut ben = server.seat(&code, "Ben").await;
    let shell = tmux.shell("Ana").await;
    // A session's leader alone is told of a hangup, and this one ignores it and lives on.
    shell.keys("exec sh -c 'trap \"\" HUP; \"$0\" \"$@\"; exit' ").await;
    let pid = join(&shell, "Ana", &code).await;
    shell.tmux("kill-session", &[]).await;
    ben.until(|view| view["players"][1]["connected"] == false).await;
    eventually("the program to end", async || {
        let probe = Command::new("sh").args(["-c", &format!("kill -0 {pid}")]).output().await;
        !probe.unwrap().status.success()
    })
    .await;
}
