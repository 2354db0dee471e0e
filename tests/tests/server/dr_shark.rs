//! Dr. Shark on the wire.

use std::process::Stdio;

use photofinish_tests::{Client, ServerProcess, Site, TestServer, binary, in_time};
use serde_json::{Value, json};

/// Two spies and a watcher. The first spy has the first turn, and stands in sector B.
async fn placed(server: &Site, settings: Value) -> [Client; 3] {
    let code = server.room("dr_shark", settings).await;
    let mut spies = [server.seat(&code, "Ana").await, server.seat(&code, "Ben").await];
    let mut watcher = server.enter(&code, json!({"watch": true})).await;
    spies[0].send(json!({"type": "start"}));
    watcher.until(|view| view["phase"] == "playing").await;
    if watcher.view["game"]["turn"]["spy"] != spies[0].id() {
        spies.reverse();
    }
    for (spy, sector) in spies.iter_mut().zip(["b", "c"]) {
        told_to(spy, "move").await;
        spy.send(json!({"type": "move", "sector": sector}));
    }
    for spy in &mut spies {
        spy.until(|view| view["game"]["round"] == 1).await;
    }
    let [first, second] = spies;
    [first, second, watcher]
}

async fn told_to(spy: &mut Client, verb: &str) {
    spy.until(|view| view["me"]["game"]["can"][0] == verb).await;
}

async fn dive(spy: &mut Client, sector: &str) {
    told_to(spy, "move").await;
    spy.send(json!({"type": "move", "sector": sector, "dark": false}));
    spy.send(json!({"type": "dive"}));
    spy.until(|view| view["game"]["search"].is_object()).await;
}

#[tokio::test]
async fn the_diver_alone_feels_the_pieces_and_the_others_see_the_hand() {
    let server = TestServer::start();
    let [mut diver, mut other, mut watcher] = placed(&server, json!({})).await;
    assert_eq!(other.refusal_of(json!({"type": "dive"})).await, "not_your_turn");
    assert_eq!(diver.refusal_of(json!({"type": "move", "sector": "c"})).await, "illegal_move");
    dive(&mut diver, "a").await;

    let felt = diver.view["me"]["game"]["reach"][5].clone();
    let length = |field: &str| felt[field].as_str().map(str::len);
    assert_eq!((length("outline"), length("relief")), (Some(192), Some(1024)));
    assert_eq!(felt["words"], Value::Null);

    other.send(json!({"type": "hand", "slot": 0, "x": 0, "y": 0}));
    other.send(json!({"type": "dive"}));
    other.expect("refused").await;
    diver.send(json!({"type": "hand", "slot": 5, "x": 90, "y": 140}));
    diver.send(json!({"type": "pull", "piece": felt["handle"]}));
    let hand = json!({"type": "hand", "player": diver.id(), "slot": 5, "x": 90, "y": 140});
    for onlooker in [&mut other, &mut watcher] {
        assert_eq!(onlooker.expect("hand").await, hand);
        onlooker.expect("patch").await;
        let game = &onlooker.view["game"];
        let shark = &game["news"][0]["story"]["returned"][0];
        assert!(game["search"]["kept"][0]["clue"].is_object() || shark["shape"].is_string());
        assert!(!json!(onlooker.history).to_string().contains("outline"));
    }
}

#[tokio::test]
async fn a_short_game_goes_through_a_heap_and_a_handful_to_its_replay() {
    let server = TestServer::start();
    let [mut first, mut second, mut watcher] = placed(&server, json!({"rounds": 1})).await;
    dive(&mut first, "e").await;
    first.send(json!({"type": "pick", "piece": first.view["me"]["game"]["picks"][0]}));

    dive(&mut second, "d").await;
    second.send(json!({"type": "grab", "size": 2}));
    told_to(&mut second, "sort").await;
    let found = second.view["game"]["search"]["handful"][0].clone();
    let sort = |pile: &Value| json!({"type": "sort", "piece": found["handle"], "pile": pile});
    let own = &found["piece"]["category"];
    let wrong = json!(if own == "plans" { "weapons" } else { "plans" });
    assert_eq!(second.refusal_of(sort(&wrong)).await, "wrong_pile");
    second.send(sort(own));
    second.until(|view| view["game"]["search"]["sorted"] == json!([found["handle"]])).await;
    let take = json!({"proof": "dagger", "part": 2});
    let hire = json!({"type": "hire", "service": "paoletta", "from": 0, "take": take});
    assert_eq!(second.refusal_of(hire).await, "bad_message");
    second.send(json!({"type": "surface"}));

    watcher.until(|view| view["phase"] == "finished").await;
    assert_eq!(watcher.view["game"]["winners"], json!([first.id()]));
    let id = watcher.view["replay"].as_str().unwrap();
    let (status, replay) = server.get(&format!("/api/replays/{id}")).await;
    let end = json!({"dr_shark": {"type": "ended", "winners": [first.id()]}});
    assert_eq!(
        (status, &replay["outcomes"].as_array().unwrap().last().unwrap()["outcome"]),
        (200, &end)
    );
}

#[tokio::test]
async fn a_pause_covers_the_pool_and_the_same_pieces_come_back() {
    let server = TestServer::start();
    let [mut diver, other, _] = placed(&server, json!({})).await;
    dive(&mut diver, "a").await;
    let reach = diver.view["me"]["game"]["reach"].clone();
    let as_host = |diver: &Client, command: &str| {
        let host = if diver.view["host"] == diver.id() { diver } else { &other };
        host.send(json!({"type": command}));
    };
    as_host(&diver, "pause");
    diver.until(|view| view["paused"] == "host").await;
    assert_eq!(diver.view["me"]["game"]["reach"], json!([]));
    as_host(&diver, "resume");
    told_to(&mut diver, "pull").await;
    assert_eq!(diver.view["me"]["game"]["reach"], reach);
}

#[tokio::test]
async fn a_search_outlives_a_killed_server_with_its_pieces_and_its_time() {
    let dir = tempfile::tempdir().unwrap();
    let server = ServerProcess::start(dir.path(), &[]).await;
    let [mut diver, _other, _] = placed(&server, json!({})).await;
    dive(&mut diver, "a").await;
    server.kill().await;

    let server = ServerProcess::start(dir.path(), &[]).await;
    let code = diver.view["code"].as_str().unwrap();
    let mut back = server.enter(code, diver.ticket()).await;
    let ms = |at: &str| back.view.pointer(at).and_then(Value::as_u64).unwrap();
    let left = ms("/game/turn/until") - ms("/game/search/covered_until");
    assert!((20_000..=30_000).contains(&left), "{left}: the simulation checks the exact figure");
    told_to(&mut back, "pull").await;
    assert_eq!(back.view["me"]["game"], diver.view["me"]["game"]);
}

#[tokio::test]
async fn seats_have_their_own_settings_and_the_lobby_says_what_start_would_do() {
    let server = TestServer::start();
    let code = server.room("dr_shark", json!({"teams": true})).await;
    let mut ana = server.seat(&code, "Ana").await;
    assert_eq!(ana.view["forecast"]["obstacle"]["code"], "too_few_players");
    assert_eq!(ana.refusal_of(json!({"type": "start"})).await, "too_few_players");

    let mut ben = server.seat(&code, "Ben").await;
    let set = |seat, to| json!({"type": "configure_seat", "player": seat, "settings": to});
    assert_eq!(ben.refusal_of(set("p2", json!({"search_s": 120}))).await, "not_host");
    assert_eq!(ben.refusal_of(set("p1", json!({"team": 1}))).await, "not_host");
    assert_eq!(ana.refusal_of(set("p2", json!({"team": 4}))).await, "bad_message");
    assert_eq!(ana.refusal_of(set("p9", json!({"team": 1}))).await, "no_such_player");

    ben.send(json!({"type": "configure_seat", "settings": {"team": 2}}));
    ana.send(set("p2", json!({"touch": "clear"})));
    (0..2).for_each(|_| ana.send(json!({"type": "add_bot"})));
    let seats = json!({"p2": {"team": 2, "touch": "clear", "search_s": null}});
    let forecast = json!({
        "length": {"rounds": 6, "minutes": 12},
        "short": null,
        "minutes_by_pace": {"turns": 12, "together": 4},
        "teams": [["p1", "p3"], ["p2", "p4"]],
        "obstacle": null,
    });
    ben.until(|view| view["setup"]["settings"]["seats"] == seats && view["forecast"] == forecast)
        .await;

    ben.send(json!({"type": "leave"}));
    ana.until(|view| view["departed"] == json!([]) && view["players"][1]["id"] == "p3").await;
    assert_eq!(ana.view["setup"]["settings"]["seats"], seats);
    (0..3).for_each(|_| ana.send(json!({"type": "add_bot"})));
    assert_eq!(ana.refusal_of(json!({"type": "add_bot"})).await, "room_full");
    assert_eq!(ana.refusal_of(json!({"type": "start", "with": ["p2"]})).await, "too_many_players");
}

#[tokio::test]
async fn the_servers_bot_and_a_remote_one_play_with_their_hands_in_view() {
    let server = TestServer::start();
    let code = server.room("dr_shark", json!({"rounds": 1, "think_s": 0, "search_s": 3})).await;
    let mut ana = server.seat(&code, "Ana").await;
    ana.send(json!({"type": "add_bot", "level": "hard"}));
    let mut remote = tokio::process::Command::new(binary("photofinish"));
    remote.args(["bot", &code, "--server", &server.url()]).stdout(Stdio::null());
    let mut remote = remote.kill_on_drop(true).spawn().unwrap();
    ana.until(|view| view["players"][2].is_object()).await;
    ana.send(json!({"type": "start"}));
    ana.until(|view| view["phase"] == "playing").await;
    while ana.view["phase"] == "playing" {
        let me = &ana.view["me"]["game"];
        match me["can"].as_array().unwrap().last().and_then(Value::as_str) {
            Some("move") => ana.send(json!({"type": "move", "sector": me["spaces"][0]["sector"]})),
            Some(verb) => ana.send(json!({"type": verb})),
            None => {}
        }
        ana.expect("patch").await;
    }
    for bot in ["p2", "p3"] {
        assert!(ana.history.iter().any(|heard| heard["type"] == "hand" && heard["player"] == bot));
    }
    assert!(in_time("the bot's exit", remote.wait()).await.unwrap().success());
}

#[tokio::test]
async fn practice_pieces_are_fresh_and_come_with_their_words() {
    let server = TestServer::start();
    let (status, practice) = server.get("/api/dr_shark/practice").await;
    assert_eq!(status, 200);
    assert!(practice["pieces"][7]["words"]["texture"].is_string());
    let dagger = json!({
        "proof": "dagger", "category": "weapons", "texture": "rough",
        "shapes": ["flat_round", "round_flat"], "points": 3, "service": "paoletta",
    });
    assert_eq!(practice["designs"][9], dagger);
    assert_ne!(server.get("/api/dr_shark/practice").await.1["pieces"], practice["pieces"]);
}
