//! The host's commands.

use photofinish_tests::TestServer;
use serde_json::json;

use crate::{lobby, names, refused_join};

#[tokio::test]
async fn the_host_adds_and_removes_bots_and_changes_the_game_and_its_settings() {
    let server = TestServer::start();
    let (code, [mut ana]) = lobby(&server, ["Ana"]).await;
    (0..7).for_each(|_| ana.send(json!({"type": "add_bot", "level": "easy"})));
    assert_eq!(ana.refusal_of(json!({"type": "add_bot", "level": "hard"})).await, "room_full");
    assert_eq!(ana.view["players"][7]["bot"], "easy");
    ana.send(json!({"type": "remove", "player": "p2"}));
    ana.send(json!({"type": "configure", "settings": {"forfeit": true}}));
    ana.until(|view| view["setup"]["settings"]["forfeit"] == true).await;
    assert_eq!(
        (names(&ana.view).len(), &ana.view["setup"]["settings"]["pause_ms"]),
        (7, &json!(0))
    );
    let half_bad = json!({"type": "configure", "game": "dr_shark", "settings": {"search_s": 0}});
    assert_eq!(ana.refusal_of(half_bad).await, "bad_message");
    assert_eq!(ana.view["setup"]["game"], "face_up");
    ana.send(json!({"type": "configure", "game": "dr_shark", "settings": {"search_s": 9}}));
    ana.until(|view| view["setup"]["settings"]["search_s"] == 9).await;
    assert_eq!(server.get(&format!("/api/rooms/{code}")).await.1["game"], "dr_shark");
    ana.send(json!({"type": "configure", "game": "face_up"}));
    ana.until(|view| view["setup"]["game"] == "face_up").await;
    assert_eq!(ana.view["setup"]["settings"]["forfeit"], true, "each game keeps its settings");
}

#[tokio::test]
async fn a_hosts_command_from_anybody_else_is_refused_and_changes_nothing() {
    let server = TestServer::start();
    let (code, [_ana, mut ben]) = lobby(&server, ["Ana", "Ben"]).await;
    let mut watcher = server.enter(&code, json!({"watch": true})).await;
    ben.until(|view| view["watchers"] == 1).await;
    for client in [&mut ben, &mut watcher] {
        let before = client.view.clone();
        for kind in [
            "start",
            "add_bot",
            "configure",
            "remove",
            "give_seat",
            "lobby",
            "pause",
            "resume",
            "end",
            "lock",
            "make_host",
            "stand_in",
            "clear_tally",
            "remove_watchers",
        ] {
            client.send(json!({
                "type": kind, "id": 3, "player": "p1", "to": "g1", "locked": true, "you": "p1",
            }));
            let refusal = client.expect("refused").await;
            assert_eq!(
                (&refusal["id"], &refusal["code"]),
                (&json!(3), &json!("not_host")),
                "{kind}"
            );
        }
        assert_eq!(client.view, before);
    }
}

#[tokio::test]
async fn a_command_that_does_not_fit_the_phase_is_refused() {
    let server = TestServer::start();
    let (_, [mut ana]) = lobby(&server, ["Ana"]).await;
    for kind in ["pause", "resume", "lobby"] {
        assert_eq!(ana.refusal_of(json!({"type": kind})).await, "not_now");
    }
    assert_eq!(
        ana.refusal_of(json!({"type": "claim", "race": "", "suspect": 0})).await,
        "too_late"
    );
    assert_eq!(ana.refusal_of(json!({"type": "remove", "player": "p9"})).await, "no_such_player");
    ana.send(json!({"type": "start"}));
    for kind in ["start", "add_bot", "configure"] {
        assert_eq!(ana.refusal_of(json!({"type": kind})).await, "game_running");
    }
}

#[tokio::test]
async fn a_removed_player_is_closed_with_4002_and_loses_their_token_and_their_cards() {
    let server = TestServer::start();
    let (code, [mut ana, mut ben]) = lobby(&server, ["Ana", "Ben"]).await;
    ana.send(json!({"type": "start"}));
    ben.win_until(1).await;
    ana.send(json!({"type": "remove", "player": "p2"}));
    assert_eq!(ben.closed().await, Some(4002));
    assert_eq!(refused_join(&server, &code, ben.ticket()).await, "bad_token");
    ana.until(|view| view["departed"][0]["name"] == "Ben").await;
    assert!(
        ana.view["game"]["suspects"].as_array().unwrap().iter().all(|it| it["holder"].is_null())
    );
    ana.win_until(2).await;
}

#[tokio::test]
async fn when_the_host_leaves_the_longest_seated_person_present_hosts() {
    let server = TestServer::start();
    let (_, [mut ana, ben, mut cleo, _dan]) = lobby(&server, ["Ana", "Ben", "Cleo", "Dan"]).await;
    drop(ben);
    ana.until(|view| view["players"][1]["connected"] == false).await;
    ana.send(json!({"type": "leave"}));
    assert_eq!(ana.closed().await, Some(1000));
    cleo.until(|view| view["host"] != "p1").await;
    assert_eq!((&cleo.view["host"], &cleo.view["me"]["can"][0]), (&json!("p3"), &json!("start")));
}

#[tokio::test]
async fn a_rematch_has_the_same_code_the_right_seats_and_nothing_left_over() {
    let server = TestServer::start();
    let (code, [mut ana, mut ben]) = lobby(&server, ["Ana", "Ben"]).await;
    ana.send(json!({"type": "start"}));
    ben.win_until(34).await;
    ben.send(json!({"type": "leave"}));
    ben.closed().await;
    let mut cleo = server.seat(&code, "Cleo").await;
    assert_eq!(cleo.view["departed"][0]["id"], cleo.view["game"]["winners"][0]);
    ana.send(json!({"type": "start"}));
    cleo.reveal().await;
    let (view, game) = (&cleo.view, &cleo.view["game"]);
    assert_eq!((&view["code"], names(view)), (&json!(code), vec!["Ana", "Cleo"]));
    assert_eq!(
        json!([view["replay"], game["races_done"], game["last"], game["winners"]]),
        json!([null, 0, null, []])
    );
    // Only the tally remembers the last game, and it names its winner.
    assert_eq!(
        (&view["tally"][0]["player"], &view["departed"][0]["name"]),
        (&json!("p2"), &json!("Ben"))
    );
    let fresh = |id| {
        json!({
            "player": id, "cards": 0, "handicap_ms": 0, "total_ms": 0,
            "locked_until": null, "miss": null,
        })
    };
    assert_eq!(game["detectives"], json!([fresh("p1"), fresh("p3")]));
    ana.until(|it| it["game"] == *game).await;
}

#[tokio::test]
async fn a_pause_covers_the_clues_and_stops_the_clock_and_the_race_is_run_again() {
    let server = TestServer::start();
    let (_, [mut ana]) = lobby(&server, ["Ana"]).await;
    ana.send(json!({"type": "start"}));
    let interrupted = ana.reveal().await;
    ana.send(json!({"type": "pause"}));
    ana.expect("patch").await;
    assert_eq!((&ana.view["paused"], &ana.view["game"]["race"]), (&json!("host"), &json!(null)));
    assert_eq!(ana.refusal_of(interrupted.clone()).await, "too_late");
    ana.send(json!({"type": "resume"}));
    let again = ana.reveal().await;
    assert_ne!(again["race"], interrupted["race"]);
    assert_ne!(again["suspect"], interrupted["suspect"], "the clues are new");
    assert_eq!(ana.view["game"]["races_done"], 0);
}
