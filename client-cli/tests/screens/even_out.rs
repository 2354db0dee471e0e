//! Handicaps: setting them from the results, and waiting one out.

use photofinish::{text::Lang, tui::Input};
use photofinish_protocol::{Action, PlayerId, RoomCommand};
use serde_json::json;

use crate::{
    fit::WIDEST,
    test_app::{BOB, ME, TestApp, keys_of, send, set},
};

fn finished(names: &[impl AsRef<str>], lang: Lang) -> TestApp {
    let mut app = TestApp::lobby(names, lang);
    app.start();
    for _ in 0..34 {
        app.next_race();
        app.play(ME, app.claim_of(app.wanted()));
    }
    app.allow(&[Action::Start, Action::Configure, Action::EvenOut]);
    app
}

#[test]
fn the_host_evens_a_game_out_and_everybody_sees_the_handicaps() {
    let mut app = finished(&["Ana", "Bob"], Lang::En);
    assert_eq!(app.keys("e"), [], "it was meant for the last race");
    app.wait(3000);
    app.shot().find("e Even it out");
    assert_eq!(app.keys("ke"), [send(RoomCommand::EvenOut)]);

    app.set_seat(ME, json!({"handicap_ms": 1800}));
    app.allow(&[Action::Start, Action::Configure]);
    app.shot().find("k keep it even");
    assert_eq!(app.keys("ek"), [set(json!({"keep_even": true}))]);
    app.configure(json!({"keep_even": true}));
    assert_eq!(app.keys("k"), [set(json!({"keep_even": false}))]);

    app.allow(&[]);
    app.shot().find("Handicaps:  ● Ana +1.8");
    app.shot().find("adjusted after each game");
    assert_eq!(app.keys("ek"), []);
}

#[test]
fn eight_handicaps_fit_under_the_results() {
    for lang in Lang::ALL {
        let mut app = finished(&WIDEST.map(|cluster| cluster.repeat(20)), lang);
        app.wait(3000);
        (0..8).for_each(|seat| app.set_seat(PlayerId(seat), json!({"handicap_ms": 5000})));
        let shot = app.shot();
        shot.assert_nothing_cut();
        assert_eq!(shot.text.matches("+5").count(), 8, "{}", shot.text);
    }
}

#[test]
fn a_handicapped_claim_is_seen_to_be_taken_while_its_handicap_runs() {
    let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
    app.set_seat(ME, json!({"handicap_ms": 2000}));
    app.start();
    app.next_race();
    let (keys, claim) = (keys_of(app.wanted()), app.claim_of(app.wanted()));
    app.keys(&keys);
    app.play(ME, claim.clone());
    app.wait(799);
    for text in [&format!("{keys} is noted!"), "Handicap 1.2", "━━━━━━━━····"] {
        app.shot().find(text);
    }
    assert_eq!(app.on_input(Input::Item(0)), None);
    app.play(BOB, claim);
    app.shot().find("2000 ms more handicap than Bob.");
}
