//! What a room shows and offers, whatever the game.

use photofinish::{
    client::{End, Event, Role},
    text::Lang,
    tui::{Input, Room, Wish},
};
use photofinish_protocol::{
    Action, BotLevel, GameKind, Guest, GuestId, PlayerId, RefusalCode, RoomCommand,
};
use serde_json::json;

use crate::stage::{LINK, Stage, name, send};

fn lobby() -> Stage {
    Stage::lobby(&["Ana", "Bob"], Lang::En)
}

fn set(settings: serde_json::Value) -> Wish {
    send(RoomCommand::Configure { game: None, settings: settings.as_object().cloned() })
}

#[test]
fn the_host_sets_up_the_room_from_the_keyboard() {
    let mut stage = lobby();
    stage.shot().find(LINK);
    assert_eq!(stage.keys("B3"), [send(RoomCommand::AddBot { level: BotLevel::Hard })]);
    assert_eq!(stage.keys("x&"), [send(RoomCommand::Remove { player: PlayerId(1) })]);
    let other_game = RoomCommand::Configure { game: Some(GameKind::DrShark), settings: None };
    assert_eq!(stage.press(Input::Right), Some(send(other_game)));
    stage.press(Input::Down);
    assert_eq!(stage.press(Input::Left), Some(set(json!({"pause_ms": 1500}))));
    assert_eq!(stage.press(Input::Enter), Some(send(RoomCommand::Start)));
}

#[test]
fn a_link_that_no_friend_could_open_is_said_to_be_one() {
    let own = ["localhost:8080", "games.localhost", "127.0.0.2:8080", "0.0.0.0", "[::1]:8080"];
    let shared = ["192.168.1.20:8080", "localhost.example.org", "[2001:db8::1]"];
    for (lang, warning) in [(Lang::En, "this computer only"), (Lang::Fr, "sur cet ordinateur")] {
        for host in own.iter().chain(&shared) {
            let mut stage = Stage::lobby(&["Ana", "Bob"], lang);
            stage.screen = Room::new(format!("http://{host}/r/KRTBM"), lang);
            stage.welcome();
            stage.shot().assert_whole();
            assert_eq!(stage.shot().text.contains(warning), own.contains(host), "{host}");
        }
    }
}

#[test]
fn only_what_the_view_allows_is_offered() {
    let mut stage = lobby();
    stage.allow(&[]);
    assert!(!stage.shot().text.contains("start"));
    assert_eq!(stage.keys("b1x1sp+"), []);
    assert_eq!([stage.press(Input::Right), stage.press(Input::Enter)], [None, None]);
}

#[test]
fn a_round_trip_over_the_cap_brings_an_offer_to_raise_it() {
    let mut stage = lobby();
    stage.hear(Event::RoundTrips([(PlayerId(1), 180)].into()));
    assert_eq!(stage.keys("+"), []);
    stage.hear(Event::RoundTrips([(PlayerId(1), 262)].into()));
    stage.shot().find("raise it to 300 ms");
    assert_eq!(stage.keys("+"), [set(json!({"lag_cap_ms": 300}))]);
}

#[test]
fn s2_a_lost_connection_is_said_and_nothing_is_claimed_meanwhile() {
    let mut stage = Stage::racing();
    stage.hear(Event::Reconnecting);
    stage.shot().find("Reconnecting…");
    assert_eq!(stage.keys("a1"), []);
    stage.welcome();
    assert!(!stage.shot().text.contains("Reconnecting"));
}

#[test]
fn s4_a_replaced_window_offers_to_play_here_and_a_removed_one_does_not() {
    let mut stage = Stage::racing();
    stage.hear(Event::Ended(End::Replaced));
    let offer = Input::Click(stage.shot().find("Play here"));
    assert_eq!(stage.press(offer), Some(Wish::PlayHere));
    stage.hear(Event::Ended(End::Removed));
    assert_eq!(stage.press(Input::Enter), Some(Wish::Quit));
}

#[test]
fn s7_a_friend_who_arrives_mid_game_is_told_why_and_watches() {
    let mut stage = Stage::racing();
    stage.screen = Room::new(LINK.into(), Lang::En);
    (stage.role, stage.view.me) = (Role::Guest(GuestId(1)), None);
    stage.welcome();
    stage.shot().find("A game is under way.");
    stage.shot().find("Waiting for a seat.");
    assert_eq!(stage.keys("a1"), []);
}

#[test]
fn s14_the_host_gives_an_absent_players_seat_mid_game() {
    let mut stage = Stage::racing();
    stage.view.room.players[1].connected = false;
    stage.view.room.waiting.push(Guest { id: GuestId(4), name: name("Zoé") });
    stage.allow(&[Action::GiveSeat]);
    stage.shot().find("Zoé is waiting.");
    let gift = RoomCommand::GiveSeat { player: PlayerId(1), to: GuestId(4) };
    assert_eq!(stage.keys("g1"), []);
    assert_eq!([stage.press(Input::Enter), stage.press(Input::Enter)], [None, Some(send(gift))]);
}

#[test]
fn s14_somebody_with_an_absent_players_name_is_told_how_to_get_a_seat() {
    for lang in [Lang::En, Lang::Fr] {
        let mut stage = Stage::lobby(&["Ana", "Bob"], lang);
        stage.screen = Room::new(LINK.into(), lang);
        stage.view.room.players[1].connected = false;
        stage.view.room.waiting.push(Guest { id: GuestId(1), name: name("bob") });
        (stage.role, stage.view.me) = (Role::Guest(GuestId(1)), None);
        stage.welcome();
        stage.shot().assert_whole();
        stage.shot().find(if lang == Lang::En { "has a seat. If" } else { "a déjà une place." });
    }
}

#[test]
fn a_claim_whose_letter_slips_onto_a_menu_key_costs_nobody_a_seat() {
    let removal = send(RoomCommand::Remove { player: PlayerId(1) });
    for (slip, if_confirmed) in [("q1", Wish::Quit), ("q2", Wish::Leave), ("x1", removal)] {
        let mut stage = Stage::racing();
        assert_eq!(stage.keys(slip), [], "{slip}");
        assert_eq!(stage.press(Input::Enter), Some(if_confirmed), "{slip}");
    }
}

#[test]
fn quitting_asks_whether_to_keep_the_seat() {
    assert_eq!(lobby().keys("q1"), [Wish::Quit]);
    assert_eq!(lobby().keys("Q2"), [Wish::Leave]);
    assert_eq!(lobby().keys("q3"), []);
}

#[test]
fn refusals_are_translated_by_code() {
    let mut stage = Stage::lobby(&["Ana"], Lang::Fr);
    stage.hear(Event::Refused(RefusalCode::TooFewPlayers.into()));
    stage.shot().find("Il manque des joueurs.");
}

#[test]
fn t5_nothing_from_the_server_commands_the_terminal() {
    let mut stage = Stage::lobby(&["<b>Ana</b>"], Lang::En);
    stage.screen = Room::new("http://host/\x1b]0;title\x07".into(), Lang::En);
    stage.welcome();
    stage.hear(Event::Refused(RefusalCode::Unknown.saying("a\x1b[2J\u{9b}\r\u{202e}b")));
    let shot = stage.shot();
    shot.find("<b>Ana</b>");
    shot.find("a[2Jb");
    assert!(!shot.text.contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn somebody_seated_during_a_game_is_told_that_they_play_the_next() {
    for (lang, told) in [(Lang::En, "You play in the"), (Lang::Fr, "Vous jouerez la")] {
        for game in GameKind::ALL {
            let mut stage = Stage::lobby(&["Ana", "Bob", "Cy"], lang);
            stage.view.room.setup = photofinish_protocol::Setup::new(game);
            let latecomer = stage.view.room.players.remove(0);
            stage.start();
            stage.view.room.players.push(latecomer);
            stage.wait(4000);
            stage.shot().assert_whole();
            stage.shot().find(told);
            assert_eq!(stage.keys("a1"), []);
        }
    }
}
