//! Chat and the host's commands, in a real terminal.

use photofinish_tests::TestServer;
use serde_json::json;

use crate::tmux::Tmux;

#[tokio::test]
async fn a_host_chats_locks_has_a_bot_stand_in_and_ends_the_game() {
    let server = TestServer::start();
    let Some(tmux) = Tmux::at(&server) else { return };
    let code = server.room("face_up", json!({})).await;
    let ana = tmux.open("ana", "PHOTOFINISH_NAME=Ana", &[&code]).await;
    ana.shows("you, host").await;
    let (mut ben, cy) = (server.seat(&code, "Ben").await, server.seat(&code, "Cy").await);
    ana.shows("Cy").await;
    ana.keys("/Prêts ?\r").await;
    assert_eq!(ben.expect("chat").await["text"], "Prêts ?");
    ben.send(json!({"type": "react", "reaction": "bravo"}));
    ana.shows("Bravo!").await;
    ana.tmux("send-keys", &["Escape"]).await;
    ana.shows("Enter start").await;
    ana.choose(&["Lock the room"]).await;
    ben.until(|view| view["locked"] == true).await;

    ana.answer("\r").await;
    ana.shows("Race").await;
    drop(cy);
    ana.shows("Cy has dropped.").await;
    ana.choose(&["Have a bot stand in", "Cy", "easy bot"]).await;
    ben.until(|view| view["players"][2]["stand_in"] == "easy").await;
    ana.choose(&["End the game", "yes"]).await;
    ana.shows("The host ended this game early.").await;
    ana.choose(&["Hand over hosting", "Ben", "yes"]).await;
    ana.shows("Waiting for Ben").await;
}
