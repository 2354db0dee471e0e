//! Face Up on the wire.

use futures_util::{SinkExt, StreamExt};
use photofinish_tests::{Lag, LagProxy, Site, TestServer, in_time};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::{lobby, lobby_with, wrong};

#[tokio::test]
async fn a_whole_game_ends_with_winners_and_a_replay_and_every_frame_fits_the_schema() {
    let server = TestServer::start();
    let (code, [mut ana, mut ben]) = lobby(&server, ["Ana", "Ben"]).await;
    ana.send(json!({"type": "start"}));
    let claim = ben.reveal().await;
    ben.send(wrong(claim, &ben.view));
    ana.until(|view| view["game"]["detectives"][1]["miss"].is_object()).await;
    ana.win_until(34).await;
    ben.races_done(34).await;
    assert_eq!(
        (&ben.view["phase"], &ben.view["game"]["winners"]),
        (&json!("finished"), &json!(["p1"]))
    );
    assert_eq!(ben.view["game"], ana.view["game"]);
    assert_eq!(server.get(&format!("/api/rooms/{code}")).await.1["phase"], "finished");

    let (status, replay) =
        server.get(&format!("/api/replays/{}", ana.view["replay"].as_str().unwrap())).await;
    assert_eq!((status, &replay["players"][1]["name"]), (200, &json!("Ben")));
    let last = replay["outcomes"].as_array().unwrap().last().unwrap();
    assert_eq!(last["outcome"]["face_up"]["verdict"], ana.view["game"]["last"]);

    let mut schema: Value = include_str!("../../../docs/protocol.schema.json").parse().unwrap();
    schema["anyOf"] = json!([{"$ref": "#/$defs/ServerMessage"}]);
    let schema = jsonschema::validator_for(&schema).unwrap();
    let finished = server.enter(&code, ben.ticket()).await.welcome;
    for message in ana.history.iter().chain([&finished]) {
        schema.validate(message).unwrap();
    }
    assert!(!schema.is_valid(&json!({"type": "patch", "seq": 1})));
}

#[tokio::test]
async fn a_verdict_is_one_patch_and_the_next_reveal_a_later_one() {
    let server = TestServer::start();
    let (_, [mut ana]) = lobby(&server, ["Ana"]).await;
    ana.send(json!({"type": "start"}));
    let claim = ana.reveal().await;
    ana.send(claim.clone());
    ana.expect("patch").await;
    let (game, suspect) = (&ana.view["game"], claim["suspect"].as_u64().unwrap());
    assert_eq!(
        json!([
            game["kind"],
            game["race"],
            game["races_done"],
            game["suspects"][suspect as usize]["holder"]
        ]),
        json!(["face_up", null, 1, "p1"])
    );
    let last = &game["last"];
    assert_eq!(
        json!([last["winner"], last["suspect"], last["call"]]),
        json!(["p1", suspect, "haut_les_mains"])
    );
    let ops = ana.expect("patch").await["ops"].take();
    assert_eq!((ops.as_array().unwrap().len(), &ops[0]["path"]), (1, &json!("/game/race")));
}

#[tokio::test]
async fn a_reveal_comes_right_behind_a_ping() {
    let server = TestServer::start();
    let code = server.room("face_up", json!({"pause_ms": 200})).await;
    let url = format!("ws://{}/ws/{code}", server.address);
    let (mut socket, _) = tokio_tungstenite::connect_async(url).await.unwrap();
    for text in [r#"{"type":"join","protocol":1,"name":"Ana"}"#, r#"{"type":"start"}"#] {
        socket.send(Message::text(text)).await.unwrap();
    }
    let mut frames = Vec::new();
    while !frames
        .last()
        .is_some_and(|it: &Message| it.is_text() && it.to_string().contains("\"clues\""))
    {
        frames.push(in_time("a frame", socket.next()).await.unwrap().unwrap());
    }
    assert!(frames[frames.len() - 2].is_ping());
    assert!(frames.iter().filter(|frame| frame.is_ping()).count() >= 4, "three open the socket");
}

#[tokio::test]
async fn a_slow_link_is_credited_its_lag_up_to_the_cap() {
    let server = TestServer::start();
    let code = server.room("face_up", json!({"pause_ms": 0, "lag_cap_ms": 50})).await;
    let link = LagProxy::start(server.address, Lag::of_ms(150)).await;
    let mut far = Site::at(link.address).seat(&code, "Far").await;
    far.send(json!({"type": "start"}));
    far.win_until(1).await;
    let finisher = &far.view["game"]["last"]["finish"][0];
    assert_eq!((&finisher["credit_ms"], &finisher["uncredited"]), (&json!(50), &json!(false)));
}

#[tokio::test]
async fn a_malformed_claim_costs_nothing_and_a_wrong_one_locks_out() {
    let server = TestServer::start();
    let (_, [mut ana]) =
        lobby_with(&server, json!({"pause_ms": 0, "lockout_ms": 10_000}), ["Ana"]).await;
    ana.send(json!({"type": "start"}));
    let claim = ana.reveal().await;
    for suspect in [json!(36), json!(-1), json!(1.5), json!("3"), json!(null)] {
        ana.send(json!({"type": "claim", "id": 9, "race": claim["race"], "suspect": suspect}));
        let refusal = ana.expect("refused").await;
        assert_eq!((&refusal["id"], &refusal["code"]), (&json!(9), &json!("bad_message")));
    }
    assert_eq!(
        ana.refusal_of(json!({"type": "claim", "race": "0", "suspect": 0})).await,
        "too_late"
    );
    assert_eq!(ana.view["game"]["detectives"][0]["miss"], json!(null));
    ana.send(wrong(claim.clone(), &ana.view));
    ana.until(|view| view["game"]["detectives"][0]["locked_until"].is_u64()).await;
    assert_eq!(ana.refusal_of(claim).await, "locked_out");
}

#[tokio::test]
async fn two_claims_and_a_double_tap_on_the_last_card_make_one_verdict_and_one_ending() {
    let server = TestServer::start();
    let (_, [mut ana, mut ben]) = lobby(&server, ["Ana", "Ben"]).await;
    ana.send(json!({"type": "start"}));
    ana.win_until(33).await;
    let claim = ana.reveal().await;
    for client in [&ana, &ben, &ana] {
        client.send(claim.clone());
    }
    let code = ana.expect("refused").await["code"].take();
    assert!(code == "claim_pending" || code == "too_late", "{code}");
    ben.races_done(34).await;
    let ending = ben.view["game"].clone();
    assert_eq!(
        (&ending["races_done"], &ending["results"][0]["wrong_calls"]),
        (&json!(34), &json!(0))
    );
    ben.send(json!({"type": "leave"}));
    ben.closed().await;
    assert_eq!(ben.view["game"], ending);
}

#[tokio::test]
async fn frames_hold_no_secret_and_a_claim_cannot_speak_for_another_or_time_itself() {
    let server = TestServer::start();
    let (_, [ana, mut ben]) = lobby(&server, ["Ana", "Ben"]).await;
    ana.send(json!({"type": "start"}));
    let mut claim = ben.reveal().await;
    json_patch::merge(&mut claim, &json!({"player": "p1", "reaction_ms": 99_999, "at": 0}));
    ben.send(claim);
    ben.races_done(1).await;
    let won = &ben.view["game"]["last"]["finish"][0];
    assert!(won["player"] == "p2" && won["reaction_ms"] != 99_999);
    let frames = json!(ben.history).to_string();
    assert!(!frames.contains(ana.welcome["token"].as_str().unwrap()));
    assert!(!frames.contains("seed") && !frames.contains("sha256") && !frames.contains("discard"));
    assert_eq!(frames.matches("\"clues\"").count(), 1, "only the race that was open");
    assert_eq!(ben.view["replay"], json!(null));
}
