//! What a client that draws for a person sends, and is sent.

use std::time::Duration;

use photofinish_tests::{Client, LagProxy, RealLink, Site, TestServer};
use serde_json::{Value, json};

use crate::lobby;

fn count(client: &Client, kind: &str) -> usize {
    client.history.iter().filter(|message| message["type"] == kind).count()
}

#[tokio::test]
async fn shown_is_never_refused_whoever_sends_it_and_whenever() {
    let server = TestServer::start();
    let (code, [mut ana]) = lobby(&server, ["Ana"]).await;
    let mut watcher = server.enter(&code, json!({"watch": true})).await;
    for command in ["chat", "start", "pause"] {
        for client in [&ana, &watcher] {
            client.send(json!({"type": "shown", "race": "long over"}));
        }
        ana.send(json!({"type": command, "text": "hello"}));
    }
    for client in [&mut ana, &mut watcher] {
        client.until(|view| view["paused"] == "host").await;
        let first_refusal = client.refusal_of(json!({"type": "start"})).await;
        assert!(["game_running", "not_host"].contains(&&*first_refusal), "{first_refusal}");
    }
}

#[tokio::test]
async fn only_a_player_with_a_screen_is_kept_awake_and_only_while_races_run() {
    let server = TestServer::start();
    let (code, [mut program]) = lobby(&server, ["Program"]).await;
    let mut ana = server.enter(&code, json!({"name": "Ana", "screen": true})).await;
    let mut tv = server.enter(&code, json!({"watch": true, "screen": true})).await;
    program.send(json!({"type": "start"}));
    for _ in 0..3 {
        ana.expect("wake").await;
    }
    program.send(json!({"type": "pause"}));
    for client in [&mut program, &mut tv, &mut ana] {
        client.until(|view| view["paused"] == "host").await;
    }
    let during_races = count(&ana, "wake");
    tokio::time::sleep(Duration::from_millis(300)).await;
    ana.send(json!({"type": "ping"}));
    ana.expect("pong").await;
    assert_eq!([&program, &tv, &ana].map(|it| count(it, "wake")), [0, 0, during_races]);
}

#[tokio::test]
async fn behind_a_proxy_that_answers_pings_the_lobby_and_the_credit_still_show_the_whole_link() {
    let server = TestServer::start();
    let code = server.room("face_up", json!({"pause_ms": 0, "lag_cap_ms": 1000})).await;
    let proxy = LagProxy::start(server.address, RealLink::AnsweringProxy.lag()).await;
    let mut ana =
        Site::at(proxy.address).enter(&code, json!({"name": "Ana", "screen": true})).await;
    let is_whole_link = |ms: &Value| ms.as_u64() > Some(140);
    while count(&ana, "echo") == 0 {
        ana.next().await;
    }
    ana.send(ana.history.iter().find(|message| message["type"] == "echo").unwrap().clone());
    while !is_whole_link(&ana.expect("round_trips").await["ms"]["p1"]) {}
    ana.send(json!({"type": "start"}));
    while ana.view["game"]["last"].is_null() {
        let claim = ana.reveal().await;
        ana.send(json!({"type": "shown", "race": claim["race"]}));
        ana.send(claim.clone());
        ana.until(|view| view["game"]["race"]["id"] != claim["race"]).await;
    }
    assert!(is_whole_link(&ana.view["game"]["last"]["finish"][0]["credit_ms"]));
}
