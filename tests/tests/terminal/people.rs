//! A room that people come back to, in real terminals. Each `Tmux` is another device.

use photofinish_tests::{Client, TestServer};
use serde_json::{Value, json};

use crate::tmux::{Tmux, Window};

fn stored_seats(device: &Tmux) -> usize {
    let files = device.file("seats").read_dir().unwrap().map(|file| file.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|kind| kind == "json")).count()
}

/// Ana founds a room in a terminal, wins a race against Bob, and ends the game.
async fn first_evening<'a>(server: &TestServer, home: &'a Tmux) -> (String, Window<'a>, Client) {
    let code = server.room("face_up", json!({"pause_ms": 0})).await;
    let ana = home.open("first", "PHOTOFINISH_NAME=Ana", &[&code]).await;
    ana.shows("you, host").await;
    let mut bob = server.seat(&code, "Bob").await;
    ana.shows("Bob").await;
    ana.answer("\r").await;
    ana.win_by_keys(1).await;
    bob.races_done(1).await;
    ana.choose(&["End the game", "yes"]).await;
    ana.shows("Next game: ● Ana  ▲ Bob").await;
    (code, ana, bob)
}

#[tokio::test]
async fn a_second_evening_from_the_list_of_rooms_to_deleting_the_room() {
    let server = TestServer::start();
    let (Some(home), Some(laptop)) = (Tmux::at(&server), Tmux::at(&server)) else { return };
    let (code, ana, mut bob) = first_evening(&server, &home).await;
    let replay = ana.replay_link().await;
    ana.choose(&["More", "Name the room"]).await;
    ana.shows("The room’s name").await;
    ana.keys("Sundays\r").await;
    ana.shows("·  Sundays").await;
    bob.send(json!({"type": "leave"}));
    bob.closed().await;
    ana.keys("q2").await;
    ana.shows("It remembers you.").await;

    let bob = laptop.open("bob", "PHOTOFINISH_NAME=Bob", &[&code]).await;
    bob.shows("This room is waiting for one of its people.").await;
    let ana = home.open("second", "NO_COLOR=", &[]).await;
    ana.shows(&format!("{code} Sundays · Ana")).await;
    ana.tmux("send-keys", &["Up", "Up", "Enter"]).await;
    bob.shows("The host is asked whether you are Bob.").await;
    bob.keys("/It’s me\r").await;
    ana.shows("(unconfirmed) Bob: It’s me").await;
    ana.shows("Is this the same Bob?").await;
    ana.keys("o2").await;
    bob.shows("Welcome back.").await;

    ana.keys("h").await;
    ana.shows("★ Ana 1, Bob 0").await;
    assert_eq!(ana.replay_link().await, replay);
    ana.answer("\r").await;
    ana.shows("rerun").await;
    ana.keys("q").await;
    ana.shows("History").await;
    ana.answer("q").await;
    ana.shows("Next game").await;
    ana.choose(&["More", "Download the history", "yes"]).await;
    ana.shows("The history is in").await;
    let files = home.home().read_dir().unwrap().map(|file| file.unwrap().path());
    let saved = files.filter(|path| path.extension().is_some_and(|kind| kind == "json")).last();
    let saved: Value = std::fs::read_to_string(saved.unwrap()).unwrap().parse().unwrap();
    assert_eq!((&saved["name"], &saved["games"][0]["link"]), (&json!("Sundays"), &json!(replay)));

    assert_eq!([&home, &laptop].map(stored_seats), [1, 1]);
    ana.choose(&["More", "Delete the room", "yes"]).await;
    for (window, device) in [(ana, &home), (bob, &laptop)] {
        window.shows("The room was deleted").await;
        assert_eq!(stored_seats(device), 0);
    }
}

#[tokio::test]
async fn a_private_link_moves_a_founder_who_is_alone_and_they_can_be_forgotten() {
    let server = TestServer::start();
    let devices = [(); 3].map(|()| Tmux::at(&server));
    let [Some(home), Some(laptop), Some(stranger)] = devices else { return };
    let (code, ana, bob) = first_evening(&server, &home).await;
    drop(bob);
    ana.choose(&["Move to another device", "yes"]).await;
    let is_link = |word: &&str| word.contains("#me=");
    let link = ana.until(|screen| screen.split_whitespace().find(is_link).map(String::from)).await;
    ana.quit().await;

    for (name, typed) in [("moved", &link), ("by-the-same-link", &link), ("by-code", &code)] {
        let moved = laptop.open(name, "NO_COLOR=", &[typed]).await;
        moved.shows("Enter rematch").await;
        moved.quit().await;
    }
    stranger.open("late", "NO_COLOR=", &[&link]).await.fails_with("used already").await;

    let ana = laptop.open("last", "NO_COLOR=", &[&code]).await;
    ana.shows("Enter rematch").await;
    assert_eq!(stored_seats(&laptop), 1);
    ana.choose(&["More", "Have the room forget me", "yes"]).await;
    ana.shows("The room has forgotten you").await;
    assert_eq!(stored_seats(&laptop), 0);
}

#[tokio::test]
async fn a_watcher_asks_to_play_is_turned_away_changes_name_and_sits_out() {
    let server = TestServer::start();
    let Some(tmux) = Tmux::at(&server) else { return };
    let code = server.room("face_up", json!({})).await;
    let mut host = server.seat(&code, "Ana").await;
    drop(server.seat(&code, "Bob").await);
    host.until(|view| view["people"][1]["connected"] == false).await;

    let window = tmux.open("watcher", "NO_COLOR=", &["watch", &code]).await;
    window.shows("Press j to play.").await;
    window.keys("jBob\r").await;
    host.until(|view| view["waiting"][0]["waits_for"] == "host").await;
    host.send(json!({"type": "recognise", "guest": host.view["waiting"][0]["id"], "same": false}));
    window.shows("Your name").await;
    window.shows("has that name").await;

    window.keys("\r").await;
    window.shows("The host is asked").await;
    host.send(json!({"type": "lock", "locked": true}));
    window.shows("Locked to newcomers").await;
    window.keys("jRob\r").await;
    window.shows("Rob  you").await;
    assert_eq!(stored_seats(&tmux), 1);
    window.choose(&["Sit out"]).await;
    window.shows("You sit out.").await;
    window.keys("j").await;
    window.shows("Rob  you").await;
}

#[tokio::test]
async fn a_guest_who_is_given_a_seat_plays_in_it_under_its_id() {
    let server = TestServer::start();
    let Some(tmux) = Tmux::at(&server) else { return };
    let code = server.room("face_up", json!({"pause_ms": 0})).await;
    let (mut host, bob) = (server.seat(&code, "Ana").await, server.seat(&code, "Bob").await);
    let seat = bob.id();
    host.send(json!({"type": "start"}));
    host.reveal().await;
    drop(bob);
    let zoe = tmux.open("zoe", "PHOTOFINISH_NAME=Zoé", &[&code]).await;
    zoe.shows("A game is under way.").await;
    host.until(|view| view["waiting"][0].is_object() && view["players"][1]["connected"] == false)
        .await;
    host.send(json!({"type": "give_seat", "player": seat, "to": host.view["waiting"][0]["id"]}));
    zoe.shows("You have a seat now.").await;
    zoe.win_by_keys(1).await;
    host.until(|view| view["game"]["last"]["winner"] == seat).await;
}
