//! The program in a real terminal, played from what is on the screen.

use photofinish_tests::TestServer;
use serde_json::json;
use tokio::process::Command;

use crate::tmux::Tmux;

#[tokio::test]
async fn two_terminals_of_one_user_play_a_whole_game_by_keys_and_by_mouse() {
    let server = TestServer::with_flags(&["--unlimited-from", "127.0.0.0/8"]);
    let Some(tmux) = Tmux::at(&server) else { return };
    let ana = tmux.open("ana", "NO_COLOR=", &[]).await;
    ana.shows("Your name").await;
    ana.keys("Ana\r\r").await;
    let code = ana.room_code().await;
    let zoe =
        tmux.open("zoe", "NO_COLOR=1", &["join", &code, "--name", "Zoé", "--lang", "fr"]).await;
    zoe.shows("Ana va lancer la partie.").await;

    ana.tmux("send-keys", &["Down"]).await;
    for pause in ["1.5", "1.0", "0.5", "0.0"] {
        ana.tmux("send-keys", &["Left"]).await;
        ana.shows(&format!("← {pause}")).await;
    }
    ana.answer("\r").await;
    for race in 1..=34 {
        if race <= 3 {
            let (column, row) = zoe.spot_suspect(race).await;
            // A press with no release.
            zoe.keys(&format!("\x1b[<0;{};{}M", column * 8 + 4, row * 4 + 2)).await;
        } else {
            if race == 4 {
                // If the clues repeat, a claim within half a second joins the race that Zoé won.
                ana.spot_suspect(race).await;
                tokio::time::sleep(std::time::Duration::from_millis(510)).await;
            }
            ana.win_by_keys(race).await;
        }
    }
    let is_coloured = |screen: String| screen.contains("[38;5;") || screen.contains("[36m");
    assert!(is_coloured(ana.tmux("capture-pane", &["-pe"]).await));
    assert!(!is_coloured(zoe.tmux("capture-pane", &["-pe"]).await));
    ana.shows("Ana wins!").await;
    zoe.shows("Ana gagne !").await;

    zoe.keys("qé").await;
    zoe.shows("Vous avez quitté le salon.").await;
    zoe.assert_restored(0).await;
    ana.keys("q\r").await;
    ana.shows("Your seat is kept.").await;
    ana.assert_restored(0).await;
}

#[tokio::test]
async fn any_signal_restores_the_terminal_and_the_next_run_is_back_in_its_seat() {
    let server = TestServer::start();
    let Some(tmux) = Tmux::at(&server) else { return };
    let code = server.room("face_up", json!({"pause_ms": 0})).await;
    let mut host = server.seat(&code, "Ana").await;
    let first = tmux.open("first", "PHOTOFINISH_NAME=Bob", &[&code]).await;
    first.shows("Waiting for Ana").await;
    host.send(json!({"type": "start"}));
    first.shows("Find this suspect!").await;
    first.keys("\x03").await;
    first.assert_restored(0).await;

    for (signal, status) in [("HUP", 129), ("INT", 130), ("TERM", 143)] {
        let window = tmux.open(signal, "PHOTOFINISH_NAME=", &["join", &code]).await;
        window.shows("Bob you").await;
        let kill = format!("kill -{signal} {}", window.wrapper_file("pid"));
        assert!(Command::new("sh").args(["-c", &kill]).status().await.unwrap().success());
        window.assert_restored(status).await;
    }
    host.until(|view| view["players"][1]["connected"] == false).await;
}

#[tokio::test]
async fn an_emoji_that_the_terminal_draws_narrow_leaves_nothing_stale_beside_it() {
    let server = TestServer::start();
    let Some(tmux) = Tmux::at(&server) else { return };
    let window = tmux.open("hearts", "PHOTOFINISH_NAME=Zzzzzz", &[]).await;
    window.shows("Zzzzzz").await;
    window.tmux("send-keys", &["Up"]).await;
    // Pasted, so that one frame replaces the whole name.
    window.keys("\x1b[200~❤️❤️❤️!\x1b[201~").await;
    let name = window.until(|screen| Some(screen.lines().find(|it| it.contains('!'))?.to_string()));
    let name = name.await;
    assert!(!name.contains('z'), "{name}");
}

#[tokio::test]
async fn a_wrong_code_is_one_line_and_a_closed_window_ends_the_program() {
    let server = TestServer::start();
    let Some(tmux) = Tmux::at(&server) else { return };
    let lost = tmux.open("lost", "PHOTOFINISH_NAME=Bob", &["join", "AAAAA"]).await;
    lost.shows("photofinish: There is no room AAAAA").await;
    lost.assert_restored(1).await;

    let code = server.room("face_up", json!({})).await;
    let mut host = server.seat(&code, "Ana").await;
    let closed = tmux.open("closed", "PHOTOFINISH_NAME=ana", &["join", &code]).await;
    closed.shows("has that name").await;
    closed.keys("Bob\r").await;
    host.until(|view| view["players"][1]["connected"] == true).await;
    closed.tmux("kill-session", &[]).await;
    host.until(|view| view["players"][1]["connected"] == false).await;
}

#[tokio::test]
async fn the_address_in_the_servers_banner_leads_to_a_game_with_bots() {
    let server = TestServer::start();
    let Some(tmux) = Tmux::at_address("") else { return };
    let ana = tmux.open("ana", "NO_COLOR=", &[&server.url()]).await;
    ana.shows(&server.url()).await;
    ana.keys("Aa").await;
    let to_bots = ["Left", "n", "Down", "Down", "Down", "Right", "Down", "Down", "Down", "Down"];
    ana.tmux("send-keys", &to_bots).await;
    ana.keys("\r").await;
    for text in ["Ana  you, host", "Players 3/", "Dr. Shark"] {
        ana.shows(text).await;
    }
    ana.answer("\r").await;
    ana.shows("Everybody chooses, in secret").await;
}

#[tokio::test]
async fn a_seat_that_cannot_be_stored_is_not_said_to_be_kept() {
    let server = TestServer::start();
    let Some(tmux) = Tmux::at(&server) else { return };
    let ana = tmux.open("ana", "XDG_CONFIG_HOME=/dev/null", &["create", "--name", "Ana"]).await;
    ana.shows("Your settings folder cannot be written").await;
    ana.quit().await;
    ana.shows("Your seat could not be remembered").await;
}
