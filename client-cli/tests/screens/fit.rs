//! Every screen, in both languages, with nothing cut.

use photofinish::{
    client::{Event, Role},
    text::Lang,
    tui::Input,
};
use photofinish_protocol::{
    Action, BotLevel, GameKind, Guest, GuestId, Pause, PlayerId, RefusalCode, Setup,
    face_up::{Move, Pile},
};
use serde_json::json;

use crate::test_app::{ME, TestApp, keys_of, name};

/// Eight names of 20 clusters, each made of one that is found nowhere else on the screen.
pub const WIDEST: [&str; 8] = ["李", "👨‍👩‍👧‍👦", "王", "🇫🇷", "❤️", "김", "ね", "🦈"];
const MIXED: [&str; 8] = ["李", "👨‍👩‍👧‍👦", "م", "Ŵ", "ש", "ñ", "ß", "ж"];

fn full_lobby(clusters: &[&str], lang: Lang) -> TestApp {
    TestApp::lobby(&clusters.iter().map(|cluster| cluster.repeat(20)).collect::<Vec<_>>(), lang)
}

#[track_caller]
fn assert_names_whole(app: &TestApp, clusters: &[&str]) {
    let shot = app.shot();
    shot.assert_nothing_cut();
    for cluster in clusters {
        let shown = shot.text.matches(cluster).count();
        assert!(shown >= 20 && shown % 20 == 0, "{shown} of {cluster} in\n{}", shot.text);
    }
}

#[test]
fn the_longest_names_are_whole_on_every_screen_of_a_game() {
    for (clusters, lang, size) in [
        (&WIDEST[..], Lang::Fr, (80, 24)),
        (&WIDEST[..], Lang::En, (104, 36)),
        (&MIXED[..], Lang::En, (80, 24)),
        (&MIXED[..3], Lang::Fr, (80, 24)),
    ] {
        let mut app = full_lobby(clusters, lang);
        app.size = size;
        let check = |app: &TestApp| assert_names_whole(app, clusters);
        app.configure(json!({"next_clue": "winner", "forfeit": true}));
        check(&app);
        app.start();
        check(&app);
        let seat = |turn: usize| PlayerId((turn % clusters.len()) as u32);
        for race in 0..34 {
            app.next_race();
            app.wait(12_345);
            app.keys(&keys_of(app.wrong_suspect()));
            check(&app);
            app.play(seat(race + 1), app.claim_of(app.wrong_suspect()));
            check(&app);
            let claim = app.claim_of(app.wanted());
            (0..clusters.len()).for_each(|turn| app.play(seat(race + turn), claim.clone()));
            check(&app);
            app.play(seat(race), Move::PickPile { pile: Pile::ALL[race % 3] });
            check(&app);
        }
        app.wait(3000);
        app.allow(&[Action::Start, Action::Lobby, Action::AddBot, Action::Remove]);
        check(&app);
        app.shot().find(if lang == Lang::En { "rematch" } else { "revanche" });
    }
}

#[test]
fn scores_line_up_and_a_right_to_left_name_has_direction_marks() {
    let mut app = TestApp::lobby(&["مريم", "李", "👨‍👩‍👧‍👦", "Zoe\u{301}"], Lang::En);
    app.start();
    let shot = app.shot();
    for mark in ["●", "▲", "✚", "♣"] {
        assert_eq!(shot.buffer[(79, shot.find(mark).y)].symbol(), "0", "{}", shot.text);
    }
    assert!(shot.text.contains("\u{200e}مريم\u{200e}"), "{}", shot.text);
}

#[test]
fn the_fullest_lobby_fits_with_every_setting_explained() {
    for (lang, game) in Lang::ALL.into_iter().flat_map(|lang| GameKind::ALL.map(|it| (lang, it))) {
        let mut app = full_lobby(&WIDEST, lang);
        app.view.room.setup = Setup::new(game);
        app.view.room.players[1].bot = Some(BotLevel::Normal);
        app.view.room.waiting = vec![
            Guest {
                id: GuestId(1),
                name: name(&"鮫".repeat(20)),
                person: PlayerId(99),
                waits_for: None,
                stays: false
            };
            12
        ];
        app.allow(&[Action::Start, Action::Configure, Action::Remove, Action::GiveSeat]);
        app.on_event(Event::RoundTrips([(ME, 1234)].into()));
        for _ in 0..=game.settings().len() {
            assert_names_whole(&app, &WIDEST);
            app.on_input(Input::Down);
        }
        app.view.room.host = Some(PlayerId(2));
        app.allow(&[]);
        app.shot().assert_nothing_cut();
    }
}

#[test]
fn dialogs_pauses_and_notices_fit() {
    for lang in Lang::ALL {
        let mut app = full_lobby(&WIDEST, lang);
        app.start();
        app.next_race();
        for key in ["?", "q", "x"] {
            app.keys(key);
            app.shot().assert_nothing_cut();
            app.on_input(Input::Escape);
        }
        for &code in RefusalCode::ALL {
            app.on_event(Event::Refused(code.into()));
            app.shot().assert_nothing_cut();
        }
        for role in [Role::Watcher, Role::Guest(GuestId(1))] {
            app.role = role;
            for pause in [Pause::Host, Pause::NobodyConnected, Pause::Storage] {
                app.view.room.paused = Some(pause);
                app.allow(&[]);
                app.shot().assert_nothing_cut();
            }
        }
        app.allow(&[Action::Resume, Action::Remove, Action::GiveSeat]);
        app.shot().assert_nothing_cut();
    }
}

#[test]
fn a_small_window_asks_to_be_enlarged() {
    let mut app = TestApp::racing();
    for size in [(0, 0), (1, 1), (3, 40), (200, 1), (79, 24)] {
        app.size = size;
        assert!(!app.shot().text.contains("A1"));
    }
    app.shot().find("needs 80×24, and has 79×24");
}
