//! A room's history, and what erases it. These tests are part of the suite for both stores.

use photofinish_server::limits::HISTORY_PAGE;
use photofinish_tests::{Client, Lag, LagProxy, Site, TestServer, error_of, output_of};
use serde_json::{Value, json};

use crate::{family_room, replay_path};

async fn history(site: &Site, code: &str, request: Value) -> (u16, Value) {
    site.post(&format!("/api/rooms/{code}/history"), request).await
}

/// The host starts a game, wins so many races and ends it. Gives its replay's path.
async fn short_game(host: &mut Client, races: u64) -> String {
    host.send(json!({"type": "start"}));
    host.until(|view| view["phase"] == "playing").await;
    host.win_until(races).await;
    host.send(json!({"type": "end"}));
    host.until(|view| view["phase"] == "finished").await;
    replay_path(host)
}

pub async fn the_history_lists_what_was_played_to_the_rooms_people_alone(server: TestServer) {
    let (code, mut ana, ben) = family_room(&server).await;
    let first = ana.view["replay"].clone();
    let empty = short_game(&mut ana, 0).await;
    assert_eq!(server.get(&empty).await.0, 200);
    assert_eq!(ana.view["members_only"]["last_replay"], first);
    for _ in 0..HISTORY_PAGE {
        short_game(&mut ana, 1).await;
    }
    assert_eq!(server.get(&empty).await.0, 404, "a game in which nothing happened is not kept");

    let (_, newest) = history(&server, &code, ben.ticket()).await;
    assert_eq!(newest["games"].as_array().unwrap().len(), HISTORY_PAGE);
    assert_eq!(newest["games"][0]["replay"], ana.view["replay"]);
    let older = json!({"token": ben.welcome["token"], "before": newest["next"]});
    let (_, mut oldest) = history(&server, &code, older).await;
    assert!(oldest["games"][0]["ended_at"].take().as_u64() > Some(1_700_000_000));
    let player = |name, mark, score: &Value, won| json!({"name": name, "mark": mark, "bot": null, "score": score, "won": won, "stood_in": false});
    let (_, replay) = server.get(&format!("/api/replays/{}", first.as_str().unwrap())).await;
    let verdicts = replay["outcomes"].as_array().unwrap().iter();
    let cards =
        verdicts.filter(|it| it["outcome"]["face_up"]["verdict"]["call"] == "haut_les_mains");
    let players =
        [player("Ana", 0, &json!(cards.count()), true), player("Ben", 1, &json!(0), false)];
    let game = json!({"replay": first, "game": "face_up", "ended_at": null, "cut_short": false, "players": players});
    assert_eq!(oldest, json!({"games": [game], "next": null}));

    let key = json!({"key": "the big screen's key"});
    let _tv = server.enter(&code, json!({"watch": true, "tv": true, "key": key["key"]})).await;
    for stranger in [json!({}), json!({"token": "guessed"}), key.clone()] {
        assert_eq!(history(&server, &code, stranger).await.0, 403);
    }
    ana.until(|view| view["tvs"][0].is_object()).await;
    ana.send(json!({"type": "allow_tv", "tv": ana.view["tvs"][0]["id"], "allowed": true}));
    ana.until(|view| view["tvs"][0]["allowed"] == true).await;
    assert_eq!(history(&server, &code, key).await, (200, newest));
}

pub async fn forgetting_takes_a_name_out_of_every_game_whoever_asks(server: TestServer) {
    let (code, mut ana, mut ben) = family_room(&server).await;
    let (cleo, mut dan) =
        (server.seat(&code, "Cléo Marie").await, server.seat(&code, "Daniel").await);
    let replays = [replay_path(&ana), short_game(&mut ana, 1).await];
    ana.send(json!({"type": "start"}));
    ana.until(|view| view["phase"] == "playing").await;
    ana.win_until(2).await;

    ben.send(json!({"type": "forget"}));
    assert_eq!(ben.closed().await, Some(4003));
    ana.send(json!({"type": "forget", "player": dan.id()}));
    assert_eq!(dan.closed().await, Some(4003));
    let mut unanswered = server.command(&["forget", &code, "Cléo Marie"]);
    assert!(error_of(unanswered.stdin(std::process::Stdio::null())).await.contains("--yes"));
    let misspelt = error_of(&mut server.command(&["forget", &code, "Cleo", "--yes"])).await;
    assert!(misspelt.contains("no person named Cleo"), "{misspelt}");
    output_of(&mut server.command(&["forget", &code, "cléo", "marie", "--yes"])).await;
    ana.closed().await;

    let mut ana = server.enter(&code, ana.ticket()).await;
    assert_eq!(ana.view["game"]["detectives"].as_array().unwrap().len(), 1);
    ana.win_until(34).await;
    let mut shown = vec![ana.view.clone(), history(&server, &code, ana.ticket()).await.1];
    for replay in replays.iter().chain([&replay_path(&ana)]) {
        shown.push(server.get(replay).await.1);
    }
    for text in shown.iter().map(Value::to_string) {
        assert!(text.contains("Ana") && text.contains(r#""?""#), "{text:.300}");
        assert!(!["Ben", "Cléo", "Daniel"].iter().any(|name| text.contains(name)), "{text:.300}");
    }
    assert_eq!(history(&server, &code, cleo.ticket()).await.0, 403);
}

pub async fn the_founder_deletes_the_room_with_all_that_it_holds(server: TestServer) {
    let ((code, mut ana, mut ben), (_, other, _)) =
        (family_room(&server).await, family_room(&server).await);
    let replay = replay_path(&ana);
    assert_eq!(ben.refusal_of(json!({"type": "delete_room"})).await, "not_founder");
    ana.send(json!({"type": "start"}));
    ana.send(json!({"type": "delete_room"}));
    assert_eq!([ana.closed().await, ben.closed().await], [Some(4004); 2]);
    for gone in [replay, format!("/api/rooms/{code}")] {
        assert_eq!(server.get(&gone).await.0, 404);
    }
    assert_eq!(server.get(&replay_path(&other)).await.0, 200);
    let totals = server.store.upkeep().totals().await.unwrap();
    assert_eq!((totals.rooms, totals.games), (1, 1));

    // So does forgetting its last person.
    let (code, mut alone) = crate::mid_game(&server, 34).await;
    alone.send(json!({"type": "forget"}));
    alone.closed().await;
    assert_eq!(server.store.upkeep().totals().await.unwrap().games, 1);
    assert!(server.store.record(code.parse().unwrap()).await.unwrap().is_none());
}

/// The host's own page is on `localhost`, and keeps its token. The others come by a new link, at
/// which their browsers remember nothing.
pub async fn a_second_evening_at_a_new_address_finds_everything_as_it_was(server: TestServer) {
    let (code, mut ana, mut ben) = family_room(&server).await;
    ana.send(json!({"type": "configure_seat", "player": "p2", "settings": {"handicap_ms": 1}}));
    ben.until(|view| view["setup"]["settings"]["seats"].is_object()).await;
    let kept =
        |view: &Value| ["players", "tally", "setup", "members_only"].map(|it| view[it].clone());
    let (last_week, anas_ticket) = (kept(&ben.view), ana.ticket());
    server.server.close_rooms();
    tokio::join!(ana.closed(), ben.closed());

    let tunnel = LagProxy::start(server.address, Lag::default()).await;
    let new_link = Site::at(tunnel.address);
    let as_ben = json!({"name": "Ben", "wait": true, "key": "this week's browser"});
    let mut early = new_link.connect(&code).await;
    early.join(as_ben.clone());
    assert_eq!(early.expect("refused").await["code"], "room_resting");
    let mut ana = server.enter(&code, anas_ticket).await;
    let mut ben = new_link.enter(&code, as_ben).await;
    ana.until(|view| view["waiting"][0]["waits_for"] == "host").await;
    ana.send(json!({"type": "recognise", "guest": ana.view["waiting"][0]["id"], "same": true}));
    assert_eq!(ben.expect("welcome").await["you"], "p2");
    assert_eq!(kept(&ben.view), last_week);

    ana.send(json!({"type": "start"}));
    ben.until(|view| view["phase"] == "playing").await;
    ben.win_until(34).await;
    let once_each = |player| json!({"player": player, "played": 2, "wins": {"face_up": 1}});
    assert_eq!(ben.view["tally"], json!([once_each("p1"), once_each("p2")]));
    assert_eq!(
        history(&new_link, &code, ben.ticket()).await.1["games"].as_array().unwrap().len(),
        2
    );
}
