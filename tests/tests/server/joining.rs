//! Taking a seat, returning to it, watching and waiting.

use photofinish_tests::TestServer;
use serde_json::json;

use crate::{lobby, names, refused_join};

#[tokio::test]
async fn a_welcome_holds_the_whole_view_and_a_patch_the_next_change() {
    let server = TestServer::start();
    let code = server.room("face_up", json!({})).await;
    let mut ana = server.connect(&code).await;
    ana.send(json!({"type": "join", "protocol": 1, "name": "Ana", "from_the_future": [1]}));
    let mut welcome = ana.expect("welcome").await;
    assert!(welcome["token"].take().is_string() && welcome["now"].take().is_u64());
    let seat = |id, name, mark| {
        json!({
            "id": id, "name": name, "connected": true, "bot": null, "stand_in": null, "mark": mark,
        })
    };
    assert_eq!(
        welcome,
        json!({"type": "welcome", "you": "p1", "token": null, "seq": 0, "now": null, "view": {
            "code": code, "phase": "lobby", "host": "p1", "players": [seat("p1", "Ana", 0)],
            "locked": false, "tally": [], "cut_short": false, "departed": [], "forecast": null,
            "waiting": [], "watchers": 0, "stood_in": [], "paused": null, "game": null, "replay": null,
            "name": null, "founder": "p1", "will_play": ["p1"], "tvs": [], "hurry": null,
            "challenge": null,
            "people": [{"id": "p1", "name": "Ana", "mark": 0, "connected": true, "status": "in"}],
            "members_only": {"call": null, "last_replay": null, "records": []},
            "setup": {"game": "face_up", "settings": {
                "pause_ms": 2000, "lockout_ms": 3000, "forfeit": false, "next_clue": "drawn",
                "lag_cap_ms": 400, "lineup": "full", "memory": false, "keep_even": false,
            }},
            "me": {
                "id": "p1",
                "can": [
                    "start", "add_bot", "configure", "configure_seat", "remove", "lock",
                    "describe_room", "forget", "delete_room",
                ],
                "game": null,
            },
        }})
    );
    let ben = server.seat(&code, "Ben").await;
    ana.until(|view| view["players"][1] == seat("p2", "Ben", 1)).await;
    drop(ben);
    let patch = ana.expect("patch").await;
    assert_eq!(patch["seq"], 2);
    assert_eq!(
        patch["ops"][0],
        json!({"op": "replace", "path": "/players/1/connected", "value": false})
    );
    ana.send(json!({"type": "ping"}));
    assert_eq!(ana.expect("pong").await, json!({"type": "pong"}));
}

#[tokio::test]
async fn a_watcher_gets_no_seat_and_no_token_but_sees_round_trips() {
    let server = TestServer::start();
    let (code, [_ana]) = lobby(&server, ["Ana"]).await;
    let mut watcher = server.enter(&code, json!({"watch": true})).await;
    assert_eq!((watcher.welcome.get("you"), watcher.welcome.get("token")), (None, None));
    assert_eq!((names(&watcher.view), &watcher.view["me"]), (vec!["Ana"], &json!(null)));
    assert!(watcher.expect("round_trips").await["ms"]["p1"].is_u64());
}

#[tokio::test]
async fn a_refused_join_says_why_and_closes() {
    let server = TestServer::start();
    let (code, [mut ana, _zoe]) = lobby(&server, ["Ana", "Zo\u{e9}"]).await;
    for (how, refusal) in [
        (json!({"name": ""}), "bad_name"),
        (json!({"name": " \u{200b}\u{3164}"}), "bad_name"),
        (json!({"name": "\u{1b}[2JBen"}), "bad_name"),
        (json!({"name": "x".repeat(21)}), "bad_name"),
        (json!({"name": " ana "}), "name_taken"),
        (json!({"name": "ZOE\u{301}"}), "name_taken"),
        (json!({"name": "Ana", "wait": true}), "name_taken"),
        (json!({"token": "guess"}), "bad_token"),
        (json!({"name": "Ben", "protocol": 2}), "unsupported_protocol"),
        (json!({"name": "Ben", "key": "short"}), "bad_message"),
        (json!({"name": 7}), "bad_message"),
        (json!({}), "bad_message"),
        (json!({"type": "start"}), "bad_message"),
    ] {
        assert_eq!(refused_join(&server, &code, how.clone()).await, refusal, "{how}");
    }
    let _ben = server.seat(&code, "Ben").await;
    ana.until(|view| names(view) == ["Ana", "Zo\u{e9}", "Ben"]).await;
}

#[tokio::test]
async fn names_in_any_script_and_with_markup_come_back_whole() {
    let server = TestServer::start();
    let family = "👨‍👩‍👧‍👦".repeat(20);
    let typed = ["李", "مريم", &family, "<b>Ana</b>", "'); DROP TABLE--"];
    let (_, [.., last]) = lobby(&server, typed).await;
    assert_eq!(names(&last.view), typed);
}

#[tokio::test]
async fn the_newer_of_two_tabs_has_the_seat_and_the_older_is_told() {
    let server = TestServer::start();
    let (code, [mut older]) = lobby(&server, ["Ana"]).await;
    let mut newer = server.enter(&code, older.ticket()).await;
    assert_eq!(older.expect("closing").await, json!({"type": "closing", "reason": "replaced"}));
    assert_eq!(older.closed().await, Some(4001));
    assert_eq!((newer.id(), newer.ticket()), (older.id(), older.ticket()));
    newer.send(json!({"type": "start"}));
    newer.win_until(1).await;
    assert_eq!(newer.view["players"][0]["connected"], true);
}

#[tokio::test]
async fn a_friend_who_arrives_mid_game_is_told_why_watches_and_is_seated_for_the_next() {
    let server = TestServer::start();
    let (code, [mut ana]) = lobby(&server, ["Ana"]).await;
    ana.send(json!({"type": "start"}));
    ana.reveal().await;
    assert_eq!(refused_join(&server, &code, json!({"name": "Ben"})).await, "game_running");
    let mut ben = server.enter(&code, json!({"name": "Ben", "wait": true})).await;
    assert_eq!(
        ben.view["waiting"],
        json!([{"id": ben.welcome["guest"], "name": "Ben", "person": "p2", "waits_for": "game_end", "stays": false}])
    );
    assert!(ben.id().is_null());
    let claim = ben.reveal().await;
    assert_eq!(ben.refusal_of(claim).await, "not_seated");
    ana.win_until(34).await;
    assert_eq!(ben.expect("welcome").await["you"], "p2");
    ana.send(json!({"type": "start"}));
    ben.until(|view| view["phase"] == "playing").await;
    ben.win_until(1).await;
}

#[tokio::test]
async fn a_full_room_seats_whoever_has_waited_longest_when_a_seat_is_freed() {
    let server = TestServer::start();
    let (code, [host, ..]) = &lobby(&server, ["1", "2", "3", "4", "5", "6", "7", "8"]).await;
    assert_eq!(refused_join(&server, code, json!({"name": "9"})).await, "room_full");
    let mut first = server.enter(code, json!({"name": "9", "wait": true})).await;
    let _second = server.enter(code, json!({"name": "10", "wait": true})).await;
    host.send(json!({"type": "remove", "player": "p3"}));
    first.expect("welcome").await;
    assert_eq!(names(&first.view), ["1", "2", "4", "5", "6", "7", "8", "9"]);
    assert_eq!(first.view["waiting"][0]["name"], "10");
}

#[tokio::test]
async fn repeating_a_join_with_its_key_gives_the_same_seat_even_mid_game() {
    let server = TestServer::start();
    let (code, [mut ana]) = lobby(&server, ["Ana"]).await;
    let join = json!({"name": "Ben", "key": "0123456789abcdef"});
    let lost = server.enter(&code, join.clone()).await;
    ana.send(json!({"type": "start"}));
    ana.reveal().await;
    let again = server.enter(&code, join).await;
    assert_eq!((again.id(), again.ticket()), (lost.id(), lost.ticket()));
    assert_eq!(names(&again.view), ["Ana", "Ben"]);
}

#[tokio::test]
async fn the_host_gives_an_absent_players_seat_and_cards_to_a_newcomer() {
    let server = TestServer::start();
    let (code, [mut ana, mut tablet]) = lobby(&server, ["Ana", "Ben"]).await;
    ana.send(json!({"type": "start"}));
    tablet.win_until(1).await;
    let mut phone = server.enter(&code, json!({"name": "Benoît", "wait": true})).await;
    let give = json!({"type": "give_seat", "player": "p2", "to": phone.welcome["guest"]});
    assert_eq!(ana.refusal_of(give.clone()).await, "seat_in_use");
    let old_ticket = tablet.ticket();
    drop(tablet);
    ana.until(|view| view["me"]["can"].as_array().unwrap().contains(&json!("give_seat"))).await;
    ana.send(give);
    assert_eq!(phone.expect("welcome").await["you"], "p2");
    assert_eq!(names(&phone.view), ["Ana", "Benoît"]);
    assert_eq!(phone.view["game"]["detectives"][1]["cards"], 1);
    assert_eq!(server.enter(&code, old_ticket).await.view["waiting"][0]["name"], "Ben");
}
