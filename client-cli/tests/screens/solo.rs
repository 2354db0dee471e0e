//! Face Up against the clock.

use photofinish::{
    client::Event,
    solo_variant::Variant,
    text::Lang,
    tui::{Effect, Input, RoomScreen, Solo},
};
use photofinish_protocol::{Action, ReplayId, RoomCommand};

use crate::test_app::{LINK, ME, TestApp, keys_of, send, set};

const FULL: Variant = Variant { junior: false, memory: false };

fn solo(bests: &[u32], lang: Lang) -> TestApp {
    let mut app = TestApp::lobby(&["Ana"], lang);
    app.configure(Solo::settings(FULL).into());
    app.screen = RoomScreen::solo(LINK.into(), Solo::new([(FULL, bests.to_vec())].into()), lang);
    app.welcome();
    app
}

fn replay_id(word: &str) -> ReplayId {
    let bits = word.bytes().fold(0, |bits, byte| bits << 8 | u128::from(byte));
    format!("{bits:032x}").parse().expect("32 hex digits")
}

/// Returns the time of the run.
fn run(app: &mut TestApp, id: &str, reaction_ms: u64) -> u32 {
    app.view.room.replay = None;
    app.start();
    for _ in 0..app.face_up().races_total {
        app.next_race();
        app.wait(reaction_ms);
        app.play(ME, app.claim_of(app.wanted()));
    }
    app.effects.clear();
    app.view.room.replay = Some(replay_id(id));
    app.wait(3000);
    app.allow(&[Action::Start, Action::Lobby]);
    app.face_up().detectives[0].total_ms
}

#[test]
fn the_room_is_locked_before_it_starts_by_itself() {
    let mut app = solo(&[], Lang::En);
    app.view.room.locked = true;
    app.send_view();
    assert_eq!(
        app.effects,
        [send(RoomCommand::Lock { locked: true }), send(RoomCommand::Start { with: Vec::new() })]
    );
}

#[test]
fn each_run_is_kept_once_and_the_best_is_shared() {
    let mut app = solo(&[40_000], Lang::En);
    assert_eq!(run(&mut app, "first", 1000), 34_000);
    assert_eq!(app.effects, [Effect::SaveSoloTime(FULL, 34_000)]);
    app.shot().find("A new personal best!");
    assert_eq!(app.on_input(Input::Enter), Some(send(RoomCommand::Start { with: Vec::new() })));

    run(&mut app, "second", 1100);
    let shot = app.shot();
    assert!(shot.text.replace('\u{a0}', " ").contains("34.0 s  37.4 s  40.0 s"), "{}", shot.text);
    assert!(!shot.text.contains("new personal best"));
    assert_eq!(app.keys("lq"), [Effect::Quit]);
    let shared = app.screen.result_to_share().join("\n");
    assert!(
        shared.contains("34 suspects in 34.0")
            && shared.ends_with(&format!("8080/replay/{}", replay_id("first"))),
        "{shared}"
    );
}

#[test]
fn a_run_that_is_cut_short_or_under_other_settings_counts_for_nothing() {
    let mut app = solo(&[], Lang::Fr);
    app.start();
    app.next_race();
    app.play(ME, app.claim_of(app.wanted()));
    app.effects.clear();
    app.view.room.replay = Some(replay_id("short"));
    app.step(photofinish_games::Game::end);
    assert_eq!(app.effects, []);
    app.wait(3000);
    app.shot().find("Cette partie ne compte pas.");
    assert!(!app.shot().text.contains(['★', '!']));

    app.configure(serde_json::json!({"lockout_ms": 0}));
    run(&mut app, "easier", 1000);
    app.shot().assert_nothing_cut();
    assert!(app.effects.is_empty() && app.screen.result_to_share().is_empty());
}

#[test]
fn a_run_shows_its_time_so_far_and_the_time_to_beat() {
    let mut app = solo(&[140_000], Lang::Fr);
    app.start();
    for reaction_ms in [1200, 2300] {
        app.next_race();
        app.wait(reaction_ms);
        app.play(ME, app.claim_of(app.wanted()));
    }
    app.shot().assert_nothing_cut();
    app.shot().find("Temps 3,5\u{a0}s · record 140,0\u{a0}s");
}

fn in_the_last_race() -> TestApp {
    let mut app = solo(&[], Lang::En);
    app.start();
    for _ in 0..33 {
        app.next_race();
        app.play(ME, app.claim_of(app.wanted()));
    }
    app.next_race();
    app.effects.clear();
    app
}

#[test]
fn a_time_is_kept_when_the_last_verdict_comes_with_a_reconnection() {
    let mut app = in_the_last_race();
    app.wait(900);
    app.keys(&keys_of(app.wanted()));
    app.on_event(Event::Reconnecting);
    assert!(app.screen.awaits_solo_time());

    let heard_nothing = std::mem::replace(&mut app.screen, RoomScreen::new(LINK.into(), Lang::En));
    app.play(ME, app.claim_of(app.wanted()));
    (app.screen, app.view.room.replay) = (heard_nothing, Some(replay_id("done")));
    app.welcome();
    assert_eq!(app.effects, [Effect::SaveSoloTime(FULL, 900)]);
    assert!(!app.screen.awaits_solo_time());
}

#[test]
fn only_a_run_that_is_still_to_be_won_asks_before_it_is_given_up() {
    let mut app = in_the_last_race();
    app.keys(&keys_of(app.wrong_suspect()));
    app.play(ME, app.claim_of(app.wrong_suspect()));
    assert_eq!(app.keys("q"), []);
    app.shot().find("Give up this run?");
    app.on_input(Input::Escape);

    app.wait(3000);
    app.keys(&keys_of(app.wanted()));
    assert_eq!(app.keys("q"), [Effect::Quit]);
    app.play(ME, app.claim_of(app.wanted()));
    app.shot().find("That was the last");
    assert_eq!(app.keys("q"), [Effect::Quit]);
}

#[test]
fn a_variant_has_its_own_best_times_and_its_challenge_is_shared_in_place_of_the_replay() {
    let (mut app, junior) = (solo(&[10_000], Lang::En), Variant { junior: true, memory: false });
    app.configure(Solo::settings(junior).into());
    run(&mut app, "small", 1000);
    assert_eq!(app.effects, [Effect::SaveSoloTime(junior, 18_000)]);
    let (runs, link) = (app.screen.solo_runs().expect("a solo room"), "http://host/c/abc");
    let replay = runs.run_without_challenge().expect("a run");
    runs.on_challenge(&replay, link.into());
    assert_eq!(runs.run_without_challenge(), None);
    app.shot().assert_nothing_cut();
    for text in ["A new personal best!", "Your best junior times: 18.0", link] {
        app.shot().find(text);
    }
    let shared = app.screen.result_to_share().join("\n");
    assert!(shared.contains("Face Up junior solo · 18 suspects") && shared.ends_with(link));
    assert!(!shared.contains("/replay/"), "{shared}");
}

#[test]
fn a_maker_who_never_gave_a_name_is_told_how_friends_will_see_them() {
    for (name, is_told) in [("Ana", false), (Solo::DEFAULT_NAME, true)] {
        let mut app = solo(&[10_000], Lang::Fr);
        app.view.room.players[0].name = photofinish_protocol::Name::new(name).unwrap();
        run(&mut app, "run", 100);
        let runs = app.screen.solo_runs().expect("a solo room");
        runs.on_challenge(&replay_id("run"), "http://host/c/abc".into());
        app.shot().assert_nothing_cut();
        assert_eq!(app.shot().text.contains("avec --name."), is_told, "{}", app.shot().text);
    }
}

#[test]
fn a_variant_can_be_chosen_until_the_first_race_is_won() {
    let mut app = solo(&[], Lang::En);
    app.start();
    app.allow(&[Action::End]);
    app.shot().find("v variants");
    assert_eq!(app.keys("v"), [send(RoomCommand::End)]);
    app.end_game();
    app.allow(&[Action::Start, Action::Configure]);
    assert!(!app.shot().text.contains("Keep it even"));
    assert_eq!(app.keys("2"), [set(serde_json::json!({"memory": true}))]);
    assert_eq!(app.on_input(Input::Enter), Some(send(RoomCommand::Start { with: Vec::new() })));

    let mut app = in_the_last_race();
    app.allow(&[Action::End]);
    assert_eq!(app.keys("v"), []);
}
