//! What a room shows and offers, whatever the game.

use photofinish::{
    client::{EndReason, Event},
    text::Lang,
    tui::{Effect, Input, RoomScreen},
};
use photofinish_protocol::{
    Action, BotLevel, GameKind, Guest, GuestId, PlayerId, RefusalCode, RoomCommand,
};
use serde_json::json;

use crate::test_app::{LINK, TestApp, name, send, set};

fn lobby() -> TestApp {
    TestApp::lobby(&["Ana", "Bob"], Lang::En)
}

#[test]
fn the_host_sets_up_the_room_from_the_keyboard() {
    let mut app = lobby();
    app.shot().find(LINK);
    assert_eq!(app.keys("B3"), [send(RoomCommand::AddBot { level: BotLevel::Hard })]);
    assert_eq!(app.keys("x&é"), [send(RoomCommand::Remove { player: PlayerId(1) })]);
    let settings = serde_json::json!({"pace": "together"}).as_object().cloned();
    let other_game = RoomCommand::Configure { game: Some(GameKind::DrShark), settings };
    assert_eq!(app.on_input(Input::Right), Some(send(other_game)));
    app.on_event(Event::Refused(RefusalCode::NotNow.into()));
    app.on_input(Input::Down);
    assert_eq!(app.on_input(Input::Left), Some(set(json!({"pause_ms": 1500}))));
    assert_eq!(app.on_input(Input::Enter), Some(send(RoomCommand::Start { with: Vec::new() })));
}

#[test]
fn the_lobby_warns_of_a_link_that_works_only_on_this_machine() {
    let own = ["localhost:8080", "games.localhost", "127.0.0.2:8080", "0.0.0.0", "[::1]:8080"];
    let shared = ["192.168.1.20:8080", "localhost.example.org", "[2001:db8::1]"];
    for (lang, warning) in [(Lang::En, "this computer only"), (Lang::Fr, "sur cet ordinateur")] {
        for host in own.iter().chain(&shared) {
            let mut app = TestApp::lobby(&["Ana", "Bob"], lang);
            app.screen = RoomScreen::new(format!("http://{host}/r/KRTBM"), lang);
            app.welcome();
            app.shot().assert_nothing_cut();
            assert_eq!(app.shot().text.contains(warning), own.contains(host), "{host}");
        }
    }
}

#[test]
fn the_lobby_says_how_to_get_a_public_link_until_it_has_one() {
    let at_home = ["192.168.1.20:8080", "10.0.0.7", "100.64.0.1", "[fd00::1]", "nas.local", "nas"];
    for (lang, told) in [(Lang::En, "this network only"), (Lang::Fr, "ce réseau seulement")] {
        let mut app = TestApp::dr_shark_lobby(&["A", "B", "C", "D", "E", "F"], lang, json!({}));
        for host in at_home.into_iter().chain(["games.example.org", "203.0.113.9"]) {
            app.screen.set_link(format!("http://{host}/r/KRTBM"));
            let shot = app.shot();
            shot.assert_nothing_cut();
            shot.find(host);
            let has = [told, "--share"].map(|text| shot.text.contains(text));
            assert_eq!(has, [at_home.contains(&host); 2], "{}", shot.text);
        }
    }
}

#[test]
fn a_locked_room_does_not_invite() {
    let mut app = lobby();
    app.view.room.locked = true;
    app.send_view();
    app.shot().find("Locked to newcomers:");
    assert!(!app.shot().text.contains("Invite"));
}

#[test]
fn while_offline_a_command_says_that_it_was_not_done_and_the_timers_stand_still() {
    let mut app = TestApp::diving(photofinish_protocol::dr_shark::Sector::A, json!({}));
    app.wait(5000);
    app.keys("m");
    app.on_event(Event::Reconnecting);
    app.shot().find("Reconnecting…");
    assert_eq!(app.on_input(Input::Click(app.shot().find("Pause"))), None);
    app.shot().find("Not done: there is no connection.");
    app.idle(60_000);
    app.on_event(Event::Ended(EndReason::Replaced));
    app.shot().find(" 25 s");
}

#[test]
fn a_room_that_cannot_be_read_says_so_until_it_can() {
    for lang in Lang::ALL {
        let mut app = TestApp::lobby(&["Ana", "Bob"], lang);
        app.on_event(Event::Unreadable);
        app.shot().assert_nothing_cut();
        app.shot().find(if lang == Lang::En { "needs a newer" } else { "plus récent" });
        app.shot().find(LINK);
        assert_eq!((app.on_input(Input::Enter), app.keys("q")), (None, vec![Effect::Quit]));
        app.welcome();
        app.shot().find("Bob");
    }
}

#[test]
fn only_what_the_view_allows_is_offered() {
    let mut app = lobby();
    app.allow(&[]);
    assert!(!app.shot().text.contains("start"));
    assert_eq!(app.keys("b1x1sp+"), []);
    assert_eq!([app.on_input(Input::Right), app.on_input(Input::Enter)], [None, None]);
}

#[test]
fn a_round_trip_over_the_cap_brings_an_offer_to_raise_it() {
    let mut app = lobby();
    app.on_event(Event::RoundTrips([(PlayerId(1), 380)].into()));
    assert_eq!(app.keys("+"), []);
    for (round_trip, cap) in [(462, 500), (951, 1000), (2500, 1000)] {
        app.on_event(Event::RoundTrips([(PlayerId(1), round_trip)].into()));
        app.shot().find(&format!("raise it to {cap} ms"));
        assert_eq!(app.keys("+"), [set(json!({"lag_cap_ms": cap}))]);
    }
    app.configure(json!({"lag_cap_ms": 1000}));
    assert_eq!(app.keys("+"), []);
}

#[test]
fn a_lost_connection_is_shown_and_nothing_is_claimed_meanwhile() {
    let mut app = TestApp::racing();
    app.on_event(Event::Reconnecting);
    app.shot().find("Reconnecting…");
    assert_eq!(app.keys("a1"), []);
    app.welcome();
    assert!(!app.shot().text.contains("Reconnecting"));
}

#[test]
fn a_replaced_window_offers_to_play_here_and_a_removed_one_does_not() {
    let mut app = TestApp::racing();
    app.on_event(Event::Ended(EndReason::Replaced));
    let offer = Input::Click(app.shot().find("Play here"));
    assert_eq!(app.on_input(offer), Some(Effect::RetakeSeat));
    app.on_event(Event::Ended(EndReason::Removed));
    assert_eq!(app.on_input(Input::Enter), Some(Effect::Quit));
}

#[test]
fn the_host_gives_an_absent_players_seat_mid_game() {
    let mut app = TestApp::racing();
    app.view.room.players[1].connected = false;
    app.view.room.waiting.push(Guest {
        id: GuestId(4),
        name: name("Zoé"),
        person: PlayerId(99),
        waits_for: None,
        stays: false,
    });
    app.allow(&[Action::GiveSeat]);
    app.shot().find("Zoé is waiting.");
    let gift = RoomCommand::GiveSeat { player: PlayerId(1), to: GuestId(4) };
    assert_eq!(app.keys("g1"), []);
    assert_eq!([app.on_input(Input::Enter), app.on_input(Input::Enter)], [None, None]);
    app.shot().find("Give that seat to Zoé for good?");
    app.keys("2");
    assert_eq!(app.on_input(Input::Enter), Some(send(gift)));
}

#[test]
fn a_claim_whose_letter_slips_onto_a_menu_key_costs_nobody_a_seat() {
    for (slip, if_confirmed) in
        [("q1", Some(Effect::Quit)), ("q2", Some(Effect::Leave)), ("x1", None)]
    {
        let mut app = TestApp::racing();
        assert_eq!(app.keys(slip), [], "{slip}");
        assert_eq!(app.on_input(Input::Enter), if_confirmed, "{slip}");
    }
}

#[test]
fn quitting_asks_whether_to_keep_the_seat() {
    assert_eq!(lobby().keys("q1"), [Effect::Quit]);
    assert_eq!(lobby().keys("Q2"), [Effect::Leave]);
    assert_eq!(lobby().keys("q3"), []);
}

#[test]
fn refusals_are_translated_by_code() {
    let mut app = TestApp::lobby(&["Ana"], Lang::Fr);
    app.on_event(Event::Refused(RefusalCode::TooFewPlayers.into()));
    app.shot().find("Il manque des joueurs.");
}

#[test]
fn no_control_character_from_the_server_reaches_the_terminal() {
    let mut app = TestApp::lobby(&["<b>Ana</b>"], Lang::En);
    app.screen = RoomScreen::new("http://host/\x1b]0;title\x07".into(), Lang::En);
    app.welcome();
    app.on_event(Event::Refused(RefusalCode::Unknown.saying("a\x1b[2J\u{9b}\r\u{202e}b")));
    let shot = app.shot();
    shot.find("<b>Ana</b>");
    shot.find("a[2Jb");
    assert!(!shot.text.contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn somebody_seated_during_a_game_is_told_that_they_play_the_next() {
    for (lang, told) in [(Lang::En, "You play in the"), (Lang::Fr, "Vous jouerez la")] {
        for game in GameKind::ALL {
            let mut app = TestApp::lobby(&["Ana", "Bob", "Cy"], lang);
            app.view.room.setup = photofinish_protocol::Setup::new(game);
            let latecomer = app.view.room.players.remove(0);
            app.start();
            app.view.room.players.push(latecomer);
            app.wait(4000);
            app.shot().assert_nothing_cut();
            app.shot().find(told);
            assert_eq!(app.keys("a1"), []);
        }
    }
}
