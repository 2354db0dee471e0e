//! Locks, stand-ins, chat, the tally, handicaps and replays.

use photofinish_protocol::View;
use photofinish_tests::{Client, Site, TestServer};
use serde_json::{Value, json};

use crate::{lobby, names, refused_join, wrong};

/// The views of a finished game's replay, each with whether it opens a race or a search.
async fn replayed(site: &Site, client: &Client) -> Vec<(bool, Value)> {
    let id = client.view["replay"].as_str().unwrap();
    let (status, replay) = site.get(&format!("/api/replays/{id}")).await;
    assert_eq!(status, 200);
    assert!(!replay.to_string().contains(client.view["code"].as_str().unwrap()));
    let (mut view, mut at) = (replay["view"].clone(), replay["at"].as_u64());
    let step = |step: &Value| {
        assert!(std::mem::replace(&mut at, step["at"].as_u64()) <= at);
        let ops: json_patch::Patch = serde_json::from_value(step["ops"].clone()).unwrap();
        json_patch::patch(&mut view, &ops).unwrap();
        (step["opens"] == true, view.clone())
    };
    let views: Vec<_> = replay["steps"].as_array().unwrap().iter().map(step).collect();
    for field in ["game", "phase", "replay", "cut_short", "departed"] {
        assert_eq!(views.last().unwrap().1[field], client.view[field], "{field}");
    }
    views
}

#[tokio::test]
async fn a_replay_shows_each_race_as_it_was_and_ends_where_the_game_did() {
    let server = TestServer::start();
    let (_, [mut ana, mut ben]) = lobby(&server, ["Ana", "Ben"]).await;
    ana.send(json!({"type": "start"}));
    let mut clues = Vec::new();
    for race in 1..=34 {
        let claim = ana.reveal().await;
        clues.push(ana.view["game"]["race"]["clues"].clone());
        if race % 17 == 0 {
            ben.send(wrong(claim, &ana.view));
            ana.until(|view| view["game"]["detectives"][1]["miss"].is_object()).await;
        }
        ana.win_until(race).await;
    }
    ben.races_done(34).await;
    let views = replayed(&server, &ben).await;
    let opening = views.iter().filter(|(opens, _)| *opens);
    assert_eq!(
        opening.map(|(_, it)| it["game"]["race"]["clues"].clone()).collect::<Vec<_>>(),
        clues
    );
    assert!(views.iter().any(|(_, it)| it["game"]["detectives"][1]["locked_until"].is_u64()));
}

#[tokio::test]
async fn a_replay_of_dr_shark_goes_search_by_search() {
    let server = TestServer::start();
    let code = server.room("dr_shark", json!({"rounds": 1, "search_s": 1})).await;
    let (mut ana, mut ben) = (server.seat(&code, "Ana").await, server.seat(&code, "Ben").await);
    ana.send(json!({"type": "start"}));
    let over = |view: &View| view.room.replay.is_some();
    assert_eq!(tokio::join!(ana.autoplay(50, over), ben.autoplay(50, over)), (true, true));
    let views = replayed(&server, &ana).await;
    let opening: Vec<_> = views.iter().filter(|(opens, _)| *opens).collect();
    assert_eq!(opening.len(), 2);
    assert!(opening.iter().all(|(_, view)| view["game"]["search"].is_object()));
}

#[tokio::test]
async fn a_game_in_progress_has_no_replay_even_for_somebody_who_knew_its_id() {
    let server = TestServer::start();
    let (code, [mut ana]) = lobby(&server, ["Ana"]).await;
    ana.send(json!({"type": "start"}));
    ana.win_until(1).await;
    let saved = server.store.load(code.parse().unwrap()).await.unwrap().unwrap();
    let id = saved.record.game.unwrap().id.to_string();
    assert!(!json!(ana.history).to_string().contains(&id));
    assert_eq!(server.get(&format!("/api/replays/{id}")).await.0, 404);
}

#[tokio::test]
async fn the_tally_runs_across_rematches_and_games_but_skips_one_that_the_host_ended() {
    let server = TestServer::start();
    let (_, [mut ana, mut ben]) = lobby(&server, ["Ana", "Ben"]).await;
    ana.send(json!({"type": "start"}));
    ben.win_until(34).await;
    ana.races_done(34).await;
    let tally = json!([
        {"player": "p2", "played": 1, "wins": {"face_up": 1}},
        {"player": "p1", "played": 1, "wins": {}},
    ]);
    assert_eq!(ana.view["tally"], tally);
    for (game, winners) in [("face_up", &["p1"][..]), ("dr_shark", &[])] {
        ana.send(json!({"type": "configure", "game": game}));
        ana.send(json!({"type": "start"}));
        ana.until(|view| view["phase"] == "playing").await;
        if game == "face_up" {
            ana.win_until(1).await;
        }
        ana.send(json!({"type": "pause"}));
        ana.send(json!({"type": "end"}));
        ana.until(|view| view["phase"] == "finished").await;
        assert_eq!(ana.view["game"]["winners"], json!(winners), "nobody wins at 0-0");
        assert_eq!(
            json!([ana.view["cut_short"], ana.view["paused"], ana.view["tally"]]),
            json!([true, null, tally])
        );
        replayed(&server, &ana).await;
    }
    ana.send(json!({"type": "clear_tally"}));
    ana.until(|view| view["tally"] == json!([])).await;
}

#[tokio::test]
async fn a_locked_room_admits_nobody_new_but_lets_its_own_back_and_opens_when_they_have_all_left() {
    let server = TestServer::start();
    let (code, [mut ana]) = lobby(&server, ["Ana"]).await;
    ana.send(json!({"type": "lock", "locked": true}));
    ana.until(|view| view["locked"] == true).await;
    for wait in [false, true] {
        assert_eq!(
            refused_join(&server, &code, json!({"name": "Eve", "wait": wait})).await,
            "room_locked"
        );
    }
    assert_eq!(refused_join(&server, &code, json!({"watch": true})).await, "room_locked");
    let mut back = server.enter(&code, ana.ticket()).await;
    back.send(json!({"type": "leave"}));
    back.closed().await;
    assert_eq!(names(&server.seat(&code, "Eve").await.view), ["Eve"]);
}

#[tokio::test]
async fn the_host_hands_hosting_to_a_person_who_is_there() {
    let server = TestServer::start();
    let (_, [mut ana, mut ben]) = lobby(&server, ["Ana", "Ben"]).await;
    ana.send(json!({"type": "add_bot"}));
    assert_eq!(
        ana.refusal_of(json!({"type": "make_host", "player": "p3"})).await,
        "no_such_player"
    );
    ana.send(json!({"type": "make_host", "player": "p2"}));
    assert_eq!(ana.refusal_of(json!({"type": "start"})).await, "not_host");
    ben.until(|view| view["host"] == "p2").await;
}

#[tokio::test]
async fn a_bot_stands_in_for_a_player_who_dropped_and_gives_the_seat_back() {
    let server = TestServer::start();
    let (code, [mut ana, ben]) = lobby(&server, ["Ana", "Ben"]).await;
    ana.send(json!({"type": "start"}));
    let stand_in = json!({"type": "stand_in", "player": "p2", "level": "hard"});
    assert_eq!(ana.refusal_of(stand_in.clone()).await, "not_now");
    let ticket = ben.ticket();
    drop(ben);
    ana.until(|view| view["players"][1]["connected"] == false).await;
    assert_eq!(ana.refusal_of(json!({"type": "stand_in", "player": "p1"})).await, "seat_in_use");
    ana.send(stand_in);
    ana.races_done(1).await;
    let seat = &ana.view["players"][1];
    assert_eq!(
        json!([seat["stand_in"], seat["connected"], ana.view["game"]["last"]["winner"]]),
        json!(["hard", false, "p2"])
    );
    let back = server.enter(&code, ticket).await;
    assert_eq!(back.view["players"][1]["stand_in"], json!(null));
    assert!(back.view["game"]["detectives"][1]["cards"].as_u64() >= Some(1));
}

#[tokio::test]
async fn chat_is_text_of_300_characters_at_most_from_those_who_are_seated() {
    let server = TestServer::start();
    let (code, [mut ana, mut ben]) = lobby(&server, ["Ana", "Ben"]).await;
    let say = |text: &str| json!({"type": "chat", "text": text, "player": "p1"});
    for text in ["", " \u{200b}", "\u{1b}[2J", &"é".repeat(301)] {
        assert_eq!(ben.refusal_of(say(text)).await, "bad_message");
    }
    let long = "👍🏽".repeat(300);
    for (typed, shown) in [(" <b>gg</b>\n\u{202e}wp", "<b>gg</b> wp"), (&long, &long)] {
        ben.send(say(typed));
        assert_eq!(
            ana.expect("chat").await,
            json!({"type": "chat", "player": "p2", "name": "Ben", "text": shown})
        );
    }
    let mut watcher = server.enter(&code, json!({"watch": true})).await;
    assert_eq!(watcher.expect("chat_history").await["lines"][1]["text"], long);
    assert_eq!(watcher.refusal_of(say("hello")).await, "not_seated");
    (0..20).for_each(|_| ben.send(json!({"type": "react", "reaction": "bravo"})));
    assert_eq!(
        watcher.expect("reaction").await,
        json!({"type": "reaction", "player": "p2", "reaction": "bravo"})
    );
    assert_eq!(ben.expect("refused").await["code"], "rate_limited");
}

#[tokio::test]
async fn a_handicap_is_the_hosts_to_give_and_lets_a_slower_child_win() {
    let server = TestServer::start();
    let (_, [mut parent, mut child]) = lobby(&server, ["Ana", "Léo"]).await;
    let give = |ms| json!({"type": "configure_seat", "settings": {"handicap_ms": ms}});
    assert_eq!(child.refusal_of(give(0)).await, "not_host");
    assert_eq!(parent.refusal_of(give(5001)).await, "bad_message");
    parent.send(give(2000));
    parent.send(json!({"type": "start"}));
    let claim = parent.reveal().await;
    parent.send(claim.clone());
    assert_eq!(parent.refusal_of(claim).await, "claim_pending");
    child.win_until(1).await;
    let game = &child.view["game"];
    let [won, beaten] = [0, 1].map(|place| &game["last"]["finish"][place]);
    assert_eq!(
        json!([won["player"], beaten["handicap_ms"], game["detectives"][0]["handicap_ms"]]),
        json!(["p2", 2000, 2000])
    );
    assert!(beaten["reaction_ms"].as_u64() >= Some(2000));
    assert_eq!(game["detectives"][1]["total_ms"], won["reaction_ms"]);
}
