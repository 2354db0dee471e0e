//! The lobby's forecast, and the settings of one seat.

use photofinish::{
    text::Lang,
    tui::{Input, Wish},
};
use photofinish_protocol::{Action, PlayerId, RoomCommand};
use serde_json::{Value, json};

use crate::stage::{ME, Stage, send};

fn seat(player: PlayerId, settings: Value) -> Option<Wish> {
    let settings = settings.as_object().expect("an object").clone();
    Some(send(RoomCommand::ConfigureSeat { player: Some(player), settings }))
}

#[test]
fn the_lobby_foretells_the_length_and_the_teams_and_offers_a_short_game() {
    let mut stage = Stage::poolside(&["A", "B", "C", "D", "E", "F"], Lang::En, json!({}));
    stage.set_seat(PlayerId(5), json!({"team": 1}));
    for text in [
        "6 rounds, about 18 min",
        "short game: 4 rounds, about 12 min",
        "Teams: ◆ ● against ▲ ✚",
        "F  team 1",
    ] {
        stage.shot().find(text);
    }
    let settings = json!({"rounds": 4}).as_object().cloned();
    assert_eq!(stage.keys("c"), [send(RoomCommand::Configure { game: None, settings })]);
    Stage::poolside(&["A"], Lang::Fr, json!({})).shot().find("Il manque des joueurs.");
}

#[test]
fn the_host_sets_a_seat_apart_and_back() {
    let (mut stage, child) = (Stage::poolside(&["Ana", "Léo"], Lang::En, json!({})), PlayerId(1));
    stage.keys("é");
    stage.press(Input::Down);
    stage.shot().find("blind, like the room");
    assert_eq!(stage.press(Input::Right), seat(child, json!({"touch": "clear"})));
    stage.set_seat(child, json!({"touch": "clear", "search_s": 45}));
    stage.shot().find("Léo  clear, 45 s");
    assert_eq!(stage.press(Input::Right), seat(child, json!({"touch": null})));
}

#[test]
fn a_guest_chooses_their_own_team_and_nothing_else() {
    let mut stage = Stage::poolside(&["Ana", "Léo"], Lang::Fr, json!({}));
    stage.allow(&[Action::ConfigureSeat]);
    assert_eq!(stage.keys("2 c"), []);
    stage.keys("1");
    assert_eq!(stage.press(Input::Right), seat(ME, json!({"team": 1})));
    stage.set_seat(ME, json!({"team": 1}));
    assert_eq!(stage.press(Input::Left), seat(ME, json!({"team": null})));
    for _ in 0..2 {
        stage.press(Input::Down);
        stage.shot().assert_whole();
        assert_eq!(stage.press(Input::Right), None);
    }
}

#[test]
fn a_handicap_is_a_seats_setting_in_face_up() {
    let mut stage = Stage::lobby(&["Ana", "Léo"], Lang::En);
    stage.keys("1");
    assert_eq!(stage.press(Input::Right), seat(ME, json!({"handicap_ms": 100})));
    stage.set_seat(ME, json!({"handicap_ms": 800}));
    stage.shot().find("Ana  +0.8");
}

#[test]
fn without_colour_each_player_is_told_how_to_get_a_clear_touch() {
    for (lang, to_host, to_others) in
        [(Lang::En, "set Touch", "ask the host"), (Lang::Fr, "réglez votre", "net à l’hôte")]
    {
        let mut stage = Stage::poolside(&["Ana", "Léo"], lang, json!({}));
        assert!(!stage.shot().text.contains(to_host));
        stage.look.colour = false;
        stage.shot().find(to_host);
        stage.allow(&[Action::ConfigureSeat]);
        stage.shot().assert_whole();
        stage.shot().find(to_others);
        stage.set_seat(ME, json!({"touch": "clear"}));
        assert!(!stage.shot().text.contains(to_others));
    }
}
