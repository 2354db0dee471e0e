//! Face Up's screens, with the real rules behind them.

use photofinish::{client::Event, text::Lang, tui::Input};
use photofinish_protocol::{
    RefusalCode,
    face_up::{Move, Pile, Suspect},
};
use ratatui::{layout::Position, style::Color};
use serde_json::json;

use crate::stage::{BOB, ME, Stage, keys_of, send};

#[test]
fn t8_two_keys_claim_in_either_order_on_any_keyboard() {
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
    ] {
        let mut stage = Stage::racing();
        let claim = stage.claim_of(Suspect::at(index).unwrap());
        assert_eq!(stage.keys(keys), [send(claim)], "{keys}");
    }
}

#[test]
fn a_click_on_a_face_claims_it_at_any_size() {
    for size in [(80, 24), (100, 31), (140, 45)] {
        for suspect in Suspect::all().step_by(7) {
            let mut stage = Stage::racing();
            stage.size = size;
            let plate = stage.shot().find(&keys_of(suspect));
            let wish = stage.press(Input::Click(Position::new(plate.x, plate.y - 2)));
            assert_eq!(wish, Some(send(stage.claim_of(suspect))), "{size:?}");
        }
    }
}

#[test]
fn the_clues_are_drawn_as_the_wanted_suspect_is() {
    let stage = Stage::racing();
    let (shot, index) = (stage.shot(), stage.wanted().index() as u16);
    let portrait = |x: u16, y: u16| -> String {
        (0..21).map(|cell| shot.buffer[(x + cell % 7, y + cell / 7)].symbol()).collect()
    };
    let frame = shot.find("╔");
    assert_eq!(portrait(frame.x + 2, frame.y + 1), portrait(index % 6 * 8, index / 6 * 4));
}

#[test]
fn s9_a_claim_shows_at_once_and_a_second_tap_sends_nothing() {
    let mut stage = Stage::racing();
    assert_eq!(stage.keys("c4c4d5").len(), 1);
    stage.shot().find("C4! Judging…");
}

#[test]
fn s5_a_wrong_call_counts_down_its_lockout_through_a_reconnection() {
    let mut stage = Stage::racing();
    let (wrong, right) = (keys_of(stage.innocent()), keys_of(stage.wanted()));
    stage.keys(&wrong);
    stage.play(ME, stage.claim_of(stage.innocent()));
    stage.shot().find("Wait 3.0 s");
    stage.wait(1200);
    stage.hear(Event::Reconnecting);
    stage.welcome();
    stage.shot().find("Wait 1.8 s");
    assert_eq!(stage.keys(&right), []);
    stage.wait(1800);
    assert_eq!(stage.keys(&right), [send(stage.claim_of(stage.wanted()))]);
}

#[test]
fn a_claim_that_was_lost_or_refused_can_be_made_again() {
    let mut stage = Stage::racing();
    stage.keys("a1");
    stage.welcome();
    assert_eq!(stage.keys("a1").len(), 1);
    stage.hear(Event::Refused(RefusalCode::RateLimited.into()));
    assert_eq!(stage.keys("a1").len(), 1);
}

#[test]
fn a_verdict_shouts_its_call_and_shows_each_reaction() {
    let mut stage = Stage::racing();
    let (keys, claim) = (keys_of(stage.wanted()), stage.claim_of(stage.wanted()));
    stage.wait(812);
    stage.keys(&keys[..1]);
    stage.play(BOB, claim.clone());
    stage.wait(83);
    // The hand was already on its way.
    assert_eq!(stage.keys(&keys[1..]), [send(claim.clone())]);
    stage.play(ME, claim);

    let shot = stage.shot();
    for text in ["« Haut les mains ! »", "Hands up!", "★  812 ms", "»  896 ms", "Beaten by 84 ms."]
    {
        shot.find(text);
    }
    shot.find(&format!("{keys} ▲"));
}

#[test]
fn half_a_claim_is_not_carried_into_the_next_race() {
    let mut stage = Stage::racing();
    stage.keys("c");
    stage.play(BOB, stage.claim_of(stage.wanted()));
    stage.next_race();
    assert_eq!(stage.keys("4"), []);
}

#[test]
fn c5_repeated_clues_look_like_a_new_race_with_no_colour() {
    let mut stage = Stage::racing();
    stage.look.colour = false;
    for _ in 0..33 {
        let (wanted, before) = (stage.wanted(), stage.shot());
        stage.play(BOB, stage.claim_of(wanted));
        stage.next_race();
        if stage.wanted() == wanted {
            let after = stage.shot();
            assert_ne!(before.text.contains('╔'), after.text.contains('╔'));
            assert!(after.buffer.content.iter().all(|cell| cell.fg == Color::Reset));
            return;
        }
    }
    panic!("this seed never repeats its clues");
}

#[test]
fn the_winner_picks_the_next_clue_by_key_or_click() {
    let mut stage = Stage::lobby(&["Ana", "Bob"], Lang::En);
    stage.configure(json!({"next_clue": "winner"}));
    stage.shot().find("Turn Forfeit on");
    stage.start();
    stage.next_race();
    stage.play(ME, stage.claim_of(stage.wanted()));
    assert_eq!(stage.keys("c1"), [], "a claim typed twice picks nothing");
    assert_eq!(stage.keys("é"), [send(Move::PickPile { pile: Pile::Middle })]);
    let bottom = Input::Click(stage.shot().find("░ 3 ░"));
    assert_eq!(stage.press(bottom), Some(send(Move::PickPile { pile: Pile::Bottom })));
    stage.play(ME, Move::PickPile { pile: Pile::Bottom });
    stage.shot().find("Next: a new bottom.");
}

/// A race with no pause after it, and the claim that wins it.
fn unpaused_race() -> (Stage, Suspect, Move) {
    let mut stage = Stage::lobby(&["Ana", "Bob"], Lang::En);
    stage.configure(json!({"pause_ms": 0}));
    stage.start();
    stage.next_race();
    let (suspect, claim) = (stage.wanted(), stage.claim_of(stage.wanted()));
    (stage, suspect, claim)
}

#[test]
fn with_no_pause_a_hand_on_its_way_claims_in_the_race_just_judged_and_once() {
    for keys_before_the_verdict in [0, 1] {
        let (mut stage, suspect, claim) = unpaused_race();
        let keys = keys_of(suspect);
        let (before, after) = keys.split_at(keys_before_the_verdict);
        stage.keys(before);
        stage.play(BOB, claim.clone());
        stage.wait(400);
        assert_ne!(stage.claim_of(suspect), claim, "the next race is open");
        assert_eq!(stage.keys(after), [send(claim.clone())]);
        stage.play(ME, claim);
        stage.hear(Event::Refused(RefusalCode::TooLate.into()));
        stage.shot().find("»  401 ms");
        stage.shot().find("Find this suspect!");
        assert_eq!(stage.keys(&keys), [send(stage.claim_of(suspect))]);
    }
}

#[test]
fn a_click_is_late_too_but_not_on_another_suspect_nor_after_half_a_second() {
    let (mut stage, suspect, claim) = unpaused_race();
    stage.play(BOB, claim.clone());
    assert_eq!(stage.press(Input::Item(suspect.index())), Some(send(claim)));

    let (mut stage, suspect, claim) = unpaused_race();
    stage.play(BOB, claim);
    stage.wait(1);
    let other = Suspect::all().find(|&other| other != suspect).unwrap();
    assert_eq!(stage.keys(&keys_of(other)), [send(stage.claim_of(other))]);

    let (mut stage, suspect, claim) = unpaused_race();
    stage.play(BOB, claim);
    stage.wait(501);
    assert_eq!(stage.keys(&keys_of(suspect)), [send(stage.claim_of(suspect))]);
}

#[test]
fn whoever_had_claimed_that_suspect_claims_it_again_in_the_new_race() {
    for winner in [ME, BOB] {
        let (mut stage, suspect, claim) = unpaused_race();
        stage.keys(&keys_of(suspect));
        stage.play(winner, claim);
        stage.wait(1);
        assert_eq!(stage.keys(&keys_of(suspect)), [send(stage.claim_of(suspect))]);
    }
}
