//! Face Up's variants: choosing them, the junior line-up, and cards that lie face down.

use photofinish::{text::Lang, tui::Input};
use photofinish_protocol::{
    Action, PlayerId,
    face_up::{Move, Suspect},
};
use serde_json::json;

use crate::{
    fit::WIDEST,
    test_app::{BOB, ME, TestApp, send, set},
};

const BACK: &str = "╳╳╳╳╳╳╳";

fn racing(settings: serde_json::Value) -> TestApp {
    let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
    app.configure(settings);
    app.start();
    app.next_race();
    app
}

#[test]
fn each_variant_is_chosen_by_its_picture_and_then_named_in_the_lobby() {
    let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
    assert!(!app.shot().text.contains("Junior"));
    app.keys("v");
    assert_eq!(app.click(&["(O) (O)"]), Some(set(json!({"lineup": "junior"}))));
    assert_eq!(app.click(&[BACK]), Some(set(json!({"memory": true}))));
    assert_eq!(app.keys("3"), [set(json!({"keep_even": true}))]);
    app.configure(json!({"lineup": "junior", "memory": true}));
    app.shot().find("[✓] Junior");
    assert_eq!(app.keys("1"), [set(json!({"lineup": "full"}))]);
    app.allow(&[]);
    assert_eq!(app.keys("1 "), []);
    assert_eq!(app.on_input(Input::Enter), None);
    app.shot().find("junior, memory");
}

#[test]
fn every_screen_of_the_variants_fits_for_any_number_of_players() {
    for (players, lang) in [(1, Lang::En), (6, Lang::Fr), (7, Lang::En), (8, Lang::Fr)] {
        let names: Vec<_> = WIDEST[..players].iter().map(|cluster| cluster.repeat(20)).collect();
        let mut app = TestApp::lobby(&names, lang);
        app.configure(
            json!({"lineup": "junior", "memory": true, "keep_even": true, "forfeit": true}),
        );
        app.set_seat(ME, json!({"handicap_ms": 5000}));
        for key in ["v", "?", ""] {
            app.keys(key);
            app.shot().assert_nothing_cut();
            app.on_input(Input::Escape);
        }
        app.start();
        let cards = app.face_up().suspects.clone();
        for race in 0..18 {
            app.next_race();
            app.on_input(Input::Item(0));
            app.shot().assert_nothing_cut();
            let clues = app.face_up().race.as_ref().map(|race| race.clues);
            let at = cards.iter().position(|card| card.face == clues).and_then(Suspect::at);
            let claim = app.claim_of(at.expect("a suspect for the clues"));
            let seats = (race..race + players).map(|seat| PlayerId((seat % players) as u32));
            seats.for_each(|seat| app.play(seat, claim.clone()));
            app.wait(if players == 1 { 5000 } else { 0 });
            app.shot().assert_nothing_cut();
        }
        app.wait(3000);
        app.allow(&[Action::Start, Action::Configure]);
        app.shot().assert_nothing_cut();
    }
}

#[test]
fn the_junior_board_has_large_faces_in_four_columns_and_no_other_keys() {
    let mut app = racing(json!({"lineup": "junior"}));
    let shot = app.shot();
    shot.find("└───D3────┘");
    shot.find("Race 1/18");
    assert_eq!(app.keys("e14af6"), []);
    let (race, suspect) = (app.face_up().race.clone().expect("a race").id, Suspect::at(6));
    assert_eq!(app.keys("c2"), [send(Move::Claim { race, suspect: suspect.expect("a place") })]);
    app.keys("?");
    app.shot().find("After 18 races");
}

#[test]
fn with_memory_a_card_that_is_won_turns_face_down_and_can_still_be_claimed() {
    let mut app = racing(json!({"memory": true}));
    let won = app.wanted();
    app.play(BOB, app.claim_of(won));
    assert!(!app.shot().text.contains(BACK), "the face stays for its verdict");
    app.idle(1000);
    assert_eq!(app.shot().text.matches(BACK).count(), 3);
    app.next_race();
    assert_eq!(app.click(&[BACK]), Some(send(app.claim_of(won))));
    app.keys("?");
    app.shot().find("Remember where it lies.");
}
