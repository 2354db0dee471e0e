//! The lobby's forecast, and the settings of one seat.

use photofinish::{
    text::Lang,
    tui::{Effect, Input},
};
use photofinish_protocol::{Action, PlayerId, RoomCommand};
use serde_json::{Value, json};

use crate::test_app::{ME, TestApp, send};

fn seat(player: PlayerId, settings: Value) -> Option<Effect> {
    let settings = settings.as_object().expect("an object").clone();
    Some(send(RoomCommand::ConfigureSeat { player: Some(player), settings }))
}

#[test]
fn the_lobby_shows_the_length_and_the_teams_and_offers_a_short_game() {
    let mut app = TestApp::dr_shark_lobby(&["A", "B", "C", "D", "E", "F"], Lang::En, json!({}));
    app.configure(json!({"rounds": 8}));
    app.set_seat(PlayerId(5), json!({"team": 1}));
    for text in [
        "8 rounds, about 24 min",
        "short game: 6 rounds, about 18 min",
        "Teams: ◆ ● against ▲ ✚",
        "F  team 1",
    ] {
        app.shot().find(text);
    }
    let settings = json!({"rounds": 6}).as_object().cloned();
    assert_eq!(app.keys("c"), [send(RoomCommand::Configure { game: None, settings })]);
    TestApp::dr_shark_lobby(&["A"], Lang::Fr, json!({})).shot().find("Il manque des joueurs.");
}

#[test]
fn the_host_overrides_a_setting_for_one_seat_and_undoes_it() {
    let (mut app, child) =
        (TestApp::dr_shark_lobby(&["Ana", "Léo"], Lang::En, json!({})), PlayerId(1));
    app.keys("é");
    app.on_input(Input::Down);
    app.shot().find("blind, like the room");
    assert_eq!(app.on_input(Input::Right), seat(child, json!({"touch": "clear"})));
    app.set_seat(child, json!({"touch": "clear", "search_s": 45}));
    app.shot().find("Léo  clear, 45 s");
    assert_eq!(app.on_input(Input::Right), seat(child, json!({"touch": null})));
}

#[test]
fn a_player_chooses_their_own_team_and_nothing_else() {
    let mut app = TestApp::dr_shark_lobby(&["Ana", "Léo"], Lang::Fr, json!({}));
    app.allow(&[Action::ConfigureSeat]);
    assert_eq!(app.keys("2 c"), []);
    app.keys("1");
    assert_eq!(app.on_input(Input::Right), seat(ME, json!({"team": 1})));
    app.set_seat(ME, json!({"team": 1}));
    assert_eq!(app.on_input(Input::Left), seat(ME, json!({"team": null})));
    for _ in 0..2 {
        app.on_input(Input::Down);
        app.shot().assert_nothing_cut();
        assert_eq!(app.on_input(Input::Right), None);
    }
}

#[test]
fn four_spies_are_offered_no_third_team() {
    for (names, third) in
        [(&["A", "B", "C", "D"][..], false), (&["A", "B", "C", "D", "E", "F"], true)]
    {
        let mut app = TestApp::dr_shark_lobby(names, Lang::En, json!({}));
        app.set_seat(ME, json!({"team": 2}));
        app.keys("1");
        assert_eq!(app.on_input(Input::Right), seat(ME, json!({"team": 3})).filter(|_| third));
    }
}

#[test]
fn a_handicap_is_a_seats_setting_in_face_up() {
    let mut app = TestApp::lobby(&["Ana", "Léo"], Lang::En);
    app.keys("1");
    assert_eq!(app.on_input(Input::Right), seat(ME, json!({"handicap_ms": 100})));
    app.set_seat(ME, json!({"handicap_ms": 800}));
    app.shot().find("Ana  +0.8");
}

#[test]
fn without_colour_each_player_is_told_how_to_get_a_clear_touch() {
    for (lang, to_host, to_others) in
        [(Lang::En, "set Touch", "ask the host"), (Lang::Fr, "réglez votre", "net à l’hôte")]
    {
        let mut app = TestApp::dr_shark_lobby(&["Ana", "Léo"], lang, json!({}));
        assert!(!app.shot().text.contains(to_host));
        app.display.colour = false;
        app.shot().find(to_host);
        app.allow(&[Action::ConfigureSeat]);
        app.shot().assert_nothing_cut();
        app.shot().find(to_others);
        app.set_seat(ME, json!({"touch": "clear"}));
        assert!(!app.shot().text.contains(to_others));
    }
}
