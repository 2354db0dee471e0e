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

use crate::stage::{ME, Stage, keys_of, name};

/// Eight names of 20 clusters, each made of one that is found nowhere else on the screen.
pub const WIDEST: [&str; 8] = ["李", "👨‍👩‍👧‍👦", "王", "🇫🇷", "❤️", "김", "ね", "🦈"];
const MIXED: [&str; 8] = ["李", "👨‍👩‍👧‍👦", "م", "Ŵ", "ש", "ñ", "ß", "ж"];

fn crowd(clusters: &[&str], lang: Lang) -> Stage {
    Stage::lobby(&clusters.iter().map(|cluster| cluster.repeat(20)).collect::<Vec<_>>(), lang)
}

#[track_caller]
fn assert_names_whole(stage: &Stage, clusters: &[&str]) {
    let shot = stage.shot();
    shot.assert_whole();
    for cluster in clusters {
        let shown = shot.text.matches(cluster).count();
        assert!(shown >= 20 && shown % 20 == 0, "{shown} of {cluster} in\n{}", shot.text);
    }
}

#[test]
fn t3_the_longest_names_are_whole_on_every_screen_of_a_game() {
    for (clusters, lang, size) in [
        (&WIDEST[..], Lang::Fr, (80, 24)),
        (&WIDEST[..], Lang::En, (104, 36)),
        (&MIXED[..], Lang::En, (80, 24)),
        (&MIXED[..3], Lang::Fr, (80, 24)),
    ] {
        let mut stage = crowd(clusters, lang);
        stage.size = size;
        let check = |stage: &Stage| assert_names_whole(stage, clusters);
        stage.configure(json!({"next_clue": "winner", "forfeit": true}));
        check(&stage);
        stage.start();
        check(&stage);
        let seat = |turn: usize| PlayerId((turn % clusters.len()) as u32);
        for race in 0..34 {
            stage.next_race();
            stage.wait(12_345);
            stage.keys(&keys_of(stage.innocent()));
            check(&stage);
            stage.play(seat(race + 1), stage.claim_of(stage.innocent()));
            check(&stage);
            let claim = stage.claim_of(stage.wanted());
            (0..clusters.len()).for_each(|turn| stage.play(seat(race + turn), claim.clone()));
            check(&stage);
            stage.play(seat(race), Move::PickPile { pile: Pile::ALL[race % 3] });
            check(&stage);
        }
        stage.wait(3000);
        stage.allow(&[Action::Start, Action::Lobby, Action::AddBot, Action::Remove]);
        check(&stage);
        stage.shot().find(if lang == Lang::En { "rematch" } else { "revanche" });
    }
}

#[test]
fn t3_scores_line_up_and_a_right_to_left_name_is_fenced_off() {
    let mut stage = Stage::lobby(&["مريم", "李", "👨‍👩‍👧‍👦", "Zoe\u{301}"], Lang::En);
    stage.start();
    let shot = stage.shot();
    for mark in ["●", "▲", "✚", "♣"] {
        assert_eq!(shot.buffer[(79, shot.find(mark).y)].symbol(), "0", "{}", shot.text);
    }
    assert!(shot.text.contains("\u{200e}مريم\u{200e}"), "{}", shot.text);
}

#[test]
fn the_fullest_lobby_fits_with_every_setting_explained() {
    for (lang, game) in Lang::ALL.into_iter().flat_map(|lang| GameKind::ALL.map(|it| (lang, it))) {
        let mut stage = crowd(&WIDEST, lang);
        stage.view.room.setup = Setup::new(game);
        stage.view.room.players[1].bot = Some(BotLevel::Normal);
        stage.view.room.waiting = vec![Guest { id: GuestId(1), name: name(&"鮫".repeat(20)) }; 12];
        stage.allow(&[Action::Start, Action::Configure, Action::Remove, Action::GiveSeat]);
        stage.hear(Event::RoundTrips([(ME, 1234)].into()));
        for _ in 0..=game.settings().len() {
            assert_names_whole(&stage, &WIDEST);
            stage.press(Input::Down);
        }
        stage.view.room.host = Some(PlayerId(2));
        stage.allow(&[]);
        stage.shot().assert_whole();
    }
}

#[test]
fn dialogs_pauses_and_notices_fit() {
    for lang in Lang::ALL {
        let mut stage = crowd(&WIDEST, lang);
        stage.start();
        stage.next_race();
        for key in ["?", "q", "x"] {
            stage.keys(key);
            stage.shot().assert_whole();
            stage.press(Input::Escape);
        }
        for &code in RefusalCode::ALL {
            stage.hear(Event::Refused(code.into()));
            stage.shot().assert_whole();
        }
        for role in [Role::Watcher, Role::Guest(GuestId(1))] {
            stage.role = role;
            for pause in [Pause::Host, Pause::NobodyConnected, Pause::Storage] {
                stage.view.room.paused = Some(pause);
                stage.allow(&[]);
                stage.shot().assert_whole();
            }
        }
        stage.allow(&[Action::Resume, Action::Remove, Action::GiveSeat]);
        stage.shot().assert_whole();
    }
}

#[test]
fn a_small_window_asks_to_be_enlarged() {
    let mut stage = Stage::racing();
    for size in [(0, 0), (1, 1), (3, 40), (200, 1), (79, 24)] {
        stage.size = size;
        assert!(!stage.shot().text.contains("A1"));
    }
    stage.shot().find("needs 80×24, and has 79×24");
}
