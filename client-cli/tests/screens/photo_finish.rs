//! What the terminal tells the server of a race, and how it explains the verdict.

use photofinish::{client::Event, text::Lang};
use photofinish_protocol::{
    GameView, PlayerId,
    face_up::{Finisher, Move, Placing},
};

use crate::{
    fit::WIDEST,
    test_app::{BOB, ME, TestApp},
};

#[test]
fn shown_is_due_once_for_each_race_and_never_between_races() {
    let mut app = TestApp::racing();
    for _ in 0..2 {
        let race = app.face_up().race.clone().unwrap().id;
        assert_eq!(app.screen.take_shown(), Some(Move::Shown { race }.into()));
        app.wait(100);
        assert_eq!(app.screen.take_shown(), None);
        app.play(BOB, app.claim_of(app.wanted()));
        assert_eq!(app.screen.take_shown(), None);
        app.next_race();
    }
    app.on_event(Event::Reconnecting);
    assert_eq!(app.screen.take_shown(), None);
}

fn finisher(player: PlayerId, reaction_ms: u32, credit_ms: u32, handicap_ms: u32) -> Finisher {
    let placing = if player == BOB { Placing::Won } else { Placing::Beaten };
    let (uncredited, capped, unusual, too_quick) = Default::default();
    Finisher {
        player,
        placing,
        reaction_ms,
        credit_ms,
        handicap_ms,
        uncredited,
        capped,
        unusual,
        too_quick,
    }
}

/// The words of the panel after a verdict that Bob won, with this photo finish.
fn panel(names: &[impl AsRef<str>], lang: Lang, finish: &[Finisher]) -> String {
    let mut app = TestApp::lobby(names, lang);
    app.start();
    app.next_race();
    app.play(BOB, app.claim_of(app.wanted()));
    let Some(GameView::FaceUp(game)) = &mut app.view.room.game else { panic!("no Face Up") };
    game.last.as_mut().expect("a verdict").finish = finish.to_vec();
    app.game = None;
    app.send_view();
    let shot = app.shot();
    shot.assert_nothing_cut();
    let cells = |y| (if y < 5 { 60 } else { 48 }..80).map(move |x| (x, y));
    let rows = (0..24).map(|y| String::from_iter(cells(y).map(|at| shot.buffer[at].symbol())));
    Vec::from_iter(Vec::from_iter(rows).join(" ").split_whitespace()).join(" ")
}

#[test]
fn a_win_by_a_later_tap_is_explained_by_its_lag_or_by_a_handicap() {
    let by_lag = [finisher(BOB, 497, 150, 0), finisher(ME, 520, 10, 0)];
    let by_handicap = [finisher(BOB, 900, 10, 0), finisher(ME, 1300, 10, 800)];
    let full: Vec<_> = WIDEST.iter().map(|cluster| cluster.repeat(20)).collect();
    for (finish, lang, whole, brief) in [
        (
            by_lag,
            Lang::En,
            "Bob was quicker. The tap arrived 117 ms after Ana’s, over a link 140 ms slower.",
            "▲ was quicker, on a slower link.",
        ),
        (
            by_lag,
            Lang::Fr,
            "arrivée 117 ms après, mais avec 140 ms de latence",
            "▲ plus rapide, malgré sa latence.",
        ),
        (
            by_handicap,
            Lang::En,
            "Ana was quicker, but has 800 ms more handicap than Bob.",
            "● was quicker, but has a handicap.",
        ),
        (
            by_handicap,
            Lang::Fr,
            "800 ms de handicap de plus que Bob.",
            "● plus rapide, mais a un handicap.",
        ),
    ] {
        let (roomy, crowded) = (panel(&["Ana", "Bob"], lang, &finish), panel(&full, lang, &finish));
        assert!(roomy.contains(whole), "{roomy}");
        assert!(crowded.contains(brief), "{crowded}");
    }
    let first =
        panel(&["Ana", "Bob"], Lang::En, &[finisher(BOB, 497, 10, 0), finisher(ME, 520, 150, 0)]);
    assert!(!first.contains("quicker"), "{first}");
}

#[test]
fn a_capped_or_unusual_credit_is_marked_and_the_mark_explained() {
    let finish = [
        Finisher { unusual: true, ..finisher(BOB, 497, 310, 0) },
        Finisher { capped: true, ..finisher(ME, 520, 400, 0) },
    ];
    let words = panel(&["Ana", "Bob"], Lang::En, &finish);
    for text in
        ["497 ms 310?", "520 ms >400", "> more lag than the cap", "? far more lag than usual"]
    {
        assert!(words.contains(text), "{words}");
    }
}
