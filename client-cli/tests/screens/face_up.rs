//! Face Up's screens, with the real rules behind them.

use photofinish::{client::Event, text::Lang, tui::Input};
use photofinish_protocol::{
    RefusalCode,
    face_up::{Move, Pile, Suspect},
};
use ratatui::{layout::Position, style::Color};
use serde_json::json;

use crate::test_app::{BOB, ME, TestApp, keys_of, send};

#[test]
fn two_keys_claim_in_either_order_on_any_keyboard() {
    for (keys, index) in [
        ("c4", 20),
        ("4C", 20),
        ("abc4", 20),
        ("a&", 0),
        ("Bé", 7),
        ("ÉB", 7),
        ("c\"", 14),
        ("'d", 21),
        ("e(", 28),
        ("f-", 35),
        ("F§", 35),
        ("ф1", 0),
        ("С4", 20),
        ("2β", 7),
    ] {
        let mut app = TestApp::racing();
        let claim = app.claim_of(Suspect::at(index).unwrap());
        assert_eq!(app.keys(keys), [send(claim)], "{keys}");
    }
}

#[test]
fn a_click_on_a_face_claims_it_at_any_size() {
    for size in [(80, 24), (100, 31), (140, 45)] {
        for suspect in Suspect::all().step_by(7) {
            let mut app = TestApp::racing();
            app.size = size;
            let plate = app.shot().find(&keys_of(suspect));
            let effect = app.on_input(Input::Click(Position::new(plate.x, plate.y - 2)));
            assert_eq!(effect, Some(send(app.claim_of(suspect))), "{size:?}");
        }
    }
}

#[test]
fn the_clues_are_drawn_as_the_wanted_suspect_is() {
    let app = TestApp::racing();
    let (shot, index) = (app.shot(), app.wanted().index() as u16);
    let portrait = |x: u16, y: u16| -> String {
        (0..21).map(|cell| shot.buffer[(x + cell % 7, y + cell / 7)].symbol()).collect()
    };
    let frame = shot.find("╔");
    assert_eq!(portrait(frame.x + 2, frame.y + 1), portrait(index % 6 * 8, index / 6 * 4));
}

#[test]
fn a_claim_shows_at_once_and_a_second_tap_sends_nothing() {
    let mut app = TestApp::racing();
    assert_eq!(app.keys("c4c4d5").len(), 1);
    app.shot().find("C4! Judging…");
}

#[test]
fn a_wrong_call_counts_down_its_lockout_through_a_reconnection() {
    let mut app = TestApp::racing();
    let (wrong, right) = (keys_of(app.wrong_suspect()), keys_of(app.wanted()));
    app.keys(&wrong);
    app.play(ME, app.claim_of(app.wrong_suspect()));
    app.shot().find("Wait 3.0 s");
    app.wait(1200);
    app.on_event(Event::Reconnecting);
    app.welcome();
    app.shot().find("Wait 1.8 s");
    assert_eq!(app.keys(&right), []);
    app.wait(1800);
    assert_eq!(app.keys(&right), [send(app.claim_of(app.wanted()))]);
}

#[test]
fn a_claim_that_was_lost_or_refused_can_be_made_again() {
    let mut app = TestApp::racing();
    app.keys("a1");
    app.welcome();
    assert_eq!(app.keys("a1").len(), 1);
    app.on_event(Event::Refused(RefusalCode::RateLimited.into()));
    assert_eq!(app.keys("a1").len(), 1);
}

#[test]
fn a_verdict_shouts_its_call_and_shows_each_reaction() {
    let mut app = TestApp::racing();
    let (keys, claim) = (keys_of(app.wanted()), app.claim_of(app.wanted()));
    app.wait(812);
    app.keys(&keys[..1]);
    app.play(BOB, claim.clone());
    app.wait(83);
    // A claim begun before the verdict still counts in that race.
    assert_eq!(app.keys(&keys[1..]), [send(claim.clone())]);
    app.play(ME, claim);

    let shot = app.shot();
    for text in ["« Haut les mains ! »", "Hands up!", "★  812 ms", "»  896 ms", "Beaten by 84 ms."]
    {
        shot.find(text);
    }
    shot.find(&format!("{keys} ▲"));
}

#[test]
fn half_a_claim_is_not_carried_into_the_next_race() {
    let mut app = TestApp::racing();
    app.keys("c");
    app.play(BOB, app.claim_of(app.wanted()));
    app.next_race();
    assert_eq!(app.keys("4"), []);
}

#[test]
fn repeated_clues_look_like_a_new_race_with_no_colour() {
    let mut app = TestApp::racing();
    app.display.colour = false;
    for _ in 0..33 {
        let (wanted, before) = (app.wanted(), app.shot());
        app.play(BOB, app.claim_of(wanted));
        app.next_race();
        if app.wanted() == wanted {
            let after = app.shot();
            assert_ne!(before.text.contains('╔'), after.text.contains('╔'));
            assert!(after.buffer.content.iter().all(|cell| cell.fg == Color::Reset));
            return;
        }
    }
    panic!("this seed never repeats its clues");
}

#[test]
fn the_winner_picks_the_next_clue_by_key_or_click() {
    let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
    app.configure(json!({"next_clue": "winner"}));
    app.shot().find("Turn Forfeit on");
    app.start();
    app.next_race();
    app.play(ME, app.claim_of(app.wanted()));
    assert_eq!(app.keys("c1"), [], "a claim typed twice picks nothing");
    assert_eq!(app.keys("é"), [send(Move::PickPile { pile: Pile::Middle })]);
    let bottom = Input::Click(app.shot().find("░ 3 ░"));
    assert_eq!(app.on_input(bottom), Some(send(Move::PickPile { pile: Pile::Bottom })));
    app.play(ME, Move::PickPile { pile: Pile::Bottom });
    app.shot().find("The bottom is drawn");
}

/// A race with no pause after it, and the claim that wins it.
fn unpaused_race() -> (TestApp, Suspect, Move) {
    let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
    app.configure(json!({"pause_ms": 0}));
    app.start();
    app.next_race();
    let (suspect, claim) = (app.wanted(), app.claim_of(app.wanted()));
    (app, suspect, claim)
}

#[test]
fn with_no_pause_a_claim_just_after_the_verdict_goes_once_to_the_race_just_judged() {
    for keys_before_the_verdict in [0, 1] {
        let (mut app, suspect, claim) = unpaused_race();
        let keys = keys_of(suspect);
        let (before, after) = keys.split_at(keys_before_the_verdict);
        app.keys(before);
        app.play(BOB, claim.clone());
        app.wait(400);
        assert_ne!(app.claim_of(suspect), claim, "the next race is open");
        assert_eq!(app.keys(after), [send(claim.clone())]);
        app.play(ME, claim);
        app.on_event(Event::Refused(RefusalCode::TooLate.into()));
        app.shot().find("»  401 ms");
        app.shot().find("Find this suspect!");
        assert_eq!(app.keys(&keys), [send(app.claim_of(suspect))]);
    }
}

#[test]
fn a_click_is_late_too_but_not_on_another_suspect_nor_after_half_a_second() {
    let (mut app, suspect, claim) = unpaused_race();
    app.play(BOB, claim.clone());
    assert_eq!(app.on_input(Input::Item(suspect.index())), Some(send(claim)));

    let (mut app, suspect, claim) = unpaused_race();
    app.play(BOB, claim);
    app.wait(1);
    let other = Suspect::all().find(|&other| other != suspect).unwrap();
    assert_eq!(app.keys(&keys_of(other)), [send(app.claim_of(other))]);

    let (mut app, suspect, claim) = unpaused_race();
    app.play(BOB, claim);
    app.wait(501);
    assert_eq!(app.keys(&keys_of(suspect)), [send(app.claim_of(suspect))]);
}

#[test]
fn the_rest_of_a_lost_claim_does_not_begin_a_claim_in_the_next_race() {
    let (mut app, suspect, claim) = unpaused_race();
    let other = keys_of(Suspect::all().find(|&other| other != suspect).unwrap());
    app.keys(&other[..1]);
    app.play(BOB, claim);
    app.wait(100);
    assert_eq!(app.keys(&other[1..]), []);
    app.wait(1000);
    assert_eq!(app.keys("f6"), [send(app.claim_of(Suspect::at(35).unwrap()))]);
}

#[test]
fn a_forfeit_is_told_and_the_same_wrong_card_twice_costs_only_one() {
    let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
    app.configure(json!({"forfeit": true}));
    app.start();
    app.next_race();
    let held = keys_of(app.wanted());
    app.play(ME, app.claim_of(app.wanted()));
    app.next_race();
    let wrong = app.wrong_suspect();
    app.play(ME, app.claim_of(wrong));
    app.shot().find(&format!("You forfeit {held}."));
    app.shot().find(&format!("Ana loses {held}"));
    app.wait(5000);
    assert_eq!(app.keys(&keys_of(wrong)), []);
    app.play(BOB, app.claim_of(app.wanted()));
    app.next_race();
    assert_eq!(app.keys(&keys_of(wrong)), [send(app.claim_of(wrong))]);
}

#[test]
fn a_wrong_card_can_be_claimed_in_the_next_race_that_its_lockout_lasted_into() {
    let (mut app, _, claim) = unpaused_race();
    let wrong = app.wrong_suspect();
    app.play(ME, app.claim_of(wrong));
    app.play(BOB, claim);
    app.wait(5000);
    assert_eq!(app.keys(&keys_of(wrong)), [send(app.claim_of(wrong))]);
}

#[test]
fn whoever_had_claimed_that_suspect_claims_it_again_in_the_new_race() {
    for winner in [ME, BOB] {
        let (mut app, suspect, claim) = unpaused_race();
        app.keys(&keys_of(suspect));
        app.play(winner, claim);
        app.wait(1);
        assert_eq!(app.keys(&keys_of(suspect)), [send(app.claim_of(suspect))]);
    }
}
