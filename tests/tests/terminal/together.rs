//! Dr. Shark with everybody diving at once: a real terminal, `photofinish bot` and a program.

use photofinish_tests::TestServer;
use serde_json::json;

use crate::{
    bot::{bot, exit_of},
    tmux::Tmux,
};

#[tokio::test]
async fn a_terminal_and_a_bot_dive_together_and_the_game_is_replayed() {
    let server = TestServer::with_flags(&["--unlimited-from", "127.0.0.0/8"]);
    let Some(tmux) = Tmux::at(&server) else { return };
    let code = server.room("dr_shark", json!({"pace": "together", "rounds": 1})).await;
    let mut ben = server.seat(&code, "Ben").await;
    let ana = tmux.open("ana", "PHOTOFINISH_NAME=Ana", &["join", &code]).await;
    ben.until(|view| view["players"][1].is_object()).await;
    let home = tempfile::tempdir().unwrap();
    let bot = bot(&home, &[&code, "--server", &server.url()]).spawn().unwrap();
    ben.until(|view| view["players"][2].is_object()).await;
    // A fourth spy opens a second space in most sectors, so the bot takes nobody's place.
    let cleo = server.seat(&code, "Cleo").await;
    ben.until(|view| view["players"][3].is_object()).await;
    let bots_id = ben.view["players"][2]["id"].clone();
    ben.send(json!({"type": "configure_seat", "player": bots_id, "settings": {"search_s": 4}}));
    ben.send(json!({"type": "start"}));

    ana.shows("Everybody chooses, in secret").await;
    ana.keys("a").await;
    ana.shows("You chose A, in secret. Still choosing:").await;
    ben.send(json!({"type": "move", "sector": "e"}));
    cleo.send(json!({"type": "move", "sector": "b"}));
    ana.shows("Rub with the mouse").await;
    ana.keys("u").await;
    ana.shows("watch a diver").await;
    ben.send(json!({"type": "surface"}));
    cleo.send(json!({"type": "surface"}));
    ben.until(|view| view["phase"] == "finished").await;
    assert_eq!(ben.view["game"]["together"]["hauls"].as_array().unwrap().len(), 4);

    let (status, printed) = exit_of(bot).await;
    assert_eq!(status, Some(0), "{printed}");
    let replay = tmux.open("replay", "NO_COLOR=1", &["replay", &ana.replay_link().await]).await;
    replay.shows("1/1").await;
    replay.tmux("send-keys", &["Right"]).await;
    replay.shows("The hauls").await;
}
