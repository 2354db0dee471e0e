//! The operator's commands, beside a running server. The public tests run on both stores.

use photofinish_tests::{ServerProcess, TestServer, error_of, eventually, output_of};
use serde_json::json;

use crate::{family_room, mid_game, replay_path};

pub async fn status_shows_who_is_playing_and_what_is_stored(server: TestServer) {
    let unused = server.room("dr_shark", json!({})).await;
    let (code, mut ana, ben) = family_room(&server).await;
    let _tv = server.enter(&code, json!({"watch": true})).await;
    let shows = async |parts: &[&str]| {
        eventually(&parts.join(", "), async || {
            let status = output_of(&mut server.command(&["status"])).await;
            parts.iter().all(|part| status.contains(part)) && !status.contains(&unused)
        })
        .await;
    };
    let heading = format!("{code}  face_up: finished, 1 watching, 1 finished game");
    shows(&["No game is running", "2 rooms and 1 finished game", &heading, "here  host  Ana"])
        .await;
    drop(ben);
    ana.send(json!({"type": "start"}));
    ana.until(|view| view["phase"] == "playing").await;
    shows(&["1 game is running", "In use: 1 room", "face_up: playing", "away        Ben"]).await;
    let all = output_of(&mut server.command(&["status", "--all"])).await;
    assert!(all.contains(&format!("{unused}  dr_shark: in the lobby")), "{all}");
}

pub async fn delete_room_asks_first_and_then_deletes_the_room_and_its_replays_at_once(
    server: TestServer,
) {
    let ((code, mut ana), (_, other)) = (mid_game(&server, 34).await, mid_game(&server, 34).await);
    let replay = replay_path(&ana);
    ana.send(json!({"type": "start"}));
    ana.reveal().await;
    let mut unanswered = server.command(&["delete-room", &code]);
    assert!(error_of(unanswered.stdin(std::process::Stdio::null())).await.contains("--yes"));
    assert_eq!(server.get(&replay).await.0, 200);

    let said =
        output_of(&mut server.command(&["delete-room", &code.to_lowercase(), "--yes"])).await;
    assert_eq!(said, format!("Deleted room {code} and its 1 finished game.\n"));
    ana.closed().await;
    for gone in [replay, format!("/api/rooms/{code}")] {
        assert_eq!(server.get(&gone).await.0, 404);
    }
    assert_eq!(server.get(&replay_path(&other)).await.0, 200);
    let totals = server.store.upkeep().totals().await.unwrap();
    assert_eq!((totals.rooms, totals.games), (1, 1));
    let again = error_of(&mut server.command(&["delete-room", &code, "--yes"])).await;
    assert!(again.contains("there is no room"), "{again}");
}

pub async fn a_host_link_works_once_even_in_a_locked_room(server: TestServer) {
    let (code, mut ana, _ben) = family_room(&server).await;
    ana.send(json!({"type": "lock", "locked": true}));
    ana.until(|view| view["locked"] == true).await;
    let new_key = async || {
        let link = output_of(&mut server.command(&["host-link", &code])).await;
        link.trim().split_once(&format!("/r/{code}#host=")).unwrap().1.to_owned()
    };
    let refusal = async |key: &str| {
        let mut client = server.connect(&code).await;
        client.join(json!({"name": "Eve", "host_key": key}));
        client.expect("refused").await["code"].clone()
    };
    let (replaced, key) = (new_key().await, new_key().await);
    assert_eq!(refusal(&replaced).await, "bad_host_key");
    let operator = server.enter(&code, json!({"name": "Olga", "host_key": key})).await;
    assert_eq!(operator.view["host"], operator.id());
    assert_eq!(refusal(&key).await, "bad_host_key");
}

#[tokio::test]
async fn the_commands_know_the_servers_address_and_whether_it_runs() {
    let dir = tempfile::tempdir().unwrap();
    let command = |words: &[&str]| {
        let mut command = ServerProcess::command(dir.path());
        command.args(words);
        command
    };
    assert!(error_of(&mut command(&["status"])).await.contains("no data"));
    let server = ServerProcess::start(dir.path(), &["--public-url", "https://a.example/g"]).await;
    let (code, _ana) = mid_game(&server, 1).await;
    let link = output_of(&mut command(&["host-link", &code])).await;
    assert!(link.starts_with(&format!("https://a.example/g/r/{code}#host=")), "{link}");
    let status = async || output_of(&mut command(&["status"])).await;
    eventually("a game", async || status().await.contains("1 game is running")).await;
    server.kill().await;
    assert!(status().await.starts_with("The server is not running.\nNo game is running."));
}
