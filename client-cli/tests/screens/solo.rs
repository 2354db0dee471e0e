//! Face Up against the clock.

use photofinish::{
    client::Event,
    text::Lang,
    tui::{Input, Room, Solo, Wish},
};
use photofinish_protocol::{Action, ReplayId, RoomCommand};

use crate::stage::{LINK, ME, Stage, keys_of, send};

fn solo(bests: &[u32], lang: Lang) -> Stage {
    let mut stage = Stage::lobby(&["Ana"], lang);
    stage.configure(Solo::settings().into());
    stage.screen = Room::solo(LINK.into(), Solo::new(bests.to_vec()), lang);
    stage.welcome();
    stage
}

/// Returns the time of the run.
fn run(stage: &mut Stage, id: &str, reaction_ms: u64) -> u32 {
    stage.view.room.replay = None;
    stage.start();
    for _ in 0..34 {
        stage.next_race();
        stage.wait(reaction_ms);
        stage.play(ME, stage.claim_of(stage.wanted()));
    }
    stage.unasked.clear();
    stage.view.room.replay = Some(ReplayId(id.into()));
    stage.wait(3000);
    stage.allow(&[Action::Start, Action::Lobby]);
    stage.face_up().detectives[0].total_ms
}

#[test]
fn the_room_is_locked_before_it_starts_by_itself() {
    let mut stage = solo(&[], Lang::En);
    stage.view.room.locked = true;
    stage.show();
    assert_eq!(stage.unasked, [send(RoomCommand::Lock { locked: true }), send(RoomCommand::Start)]);
}

#[test]
fn each_run_is_kept_once_and_the_best_is_shared() {
    let mut stage = solo(&[40_000], Lang::En);
    assert_eq!(run(&mut stage, "first", 1000), 34_000);
    assert_eq!(stage.unasked, [Wish::KeepTime(34_000)]);
    stage.shot().find("A new personal best!");
    assert_eq!(stage.press(Input::Enter), Some(send(RoomCommand::Start)));

    run(&mut stage, "second", 1100);
    let shot = stage.shot();
    assert!(shot.text.replace('\u{a0}', " ").contains("34.0 s  37.4 s  40.0 s"), "{}", shot.text);
    assert!(!shot.text.contains("new personal best"));
    assert_eq!(stage.keys("lq"), [Wish::Quit]);
    let shared = stage.screen.to_share().join("\n");
    assert!(
        shared.contains("34 suspects in 34.0") && shared.ends_with("8080/replay/first"),
        "{shared}"
    );
}

#[test]
fn a_run_that_is_cut_short_or_under_other_settings_counts_for_nothing() {
    let mut stage = solo(&[], Lang::Fr);
    stage.start();
    stage.next_race();
    stage.play(ME, stage.claim_of(stage.wanted()));
    stage.unasked.clear();
    stage.view.room.replay = Some(ReplayId("short".into()));
    stage.step(photofinish_games::Game::end);
    assert_eq!(stage.unasked, []);
    stage.wait(3000);
    stage.shot().find("Cette partie ne compte pas.");
    assert!(!stage.shot().text.contains(['★', '!']));

    stage.configure(serde_json::json!({"lockout_ms": 0}));
    run(&mut stage, "easier", 1000);
    stage.shot().assert_whole();
    assert!(stage.unasked.is_empty() && stage.screen.to_share().is_empty());
}

#[test]
fn a_run_shows_its_time_so_far_and_the_time_to_beat() {
    let mut stage = solo(&[140_000], Lang::Fr);
    stage.start();
    for reaction_ms in [1200, 2300] {
        stage.next_race();
        stage.wait(reaction_ms);
        stage.play(ME, stage.claim_of(stage.wanted()));
    }
    stage.shot().assert_whole();
    stage.shot().find("Temps 3,5\u{a0}s · record 140,0\u{a0}s");
}

fn in_the_last_race() -> Stage {
    let mut stage = solo(&[], Lang::En);
    stage.start();
    for _ in 0..33 {
        stage.next_race();
        stage.play(ME, stage.claim_of(stage.wanted()));
    }
    stage.next_race();
    stage.unasked.clear();
    stage
}

#[test]
fn a_time_is_kept_when_the_last_verdict_comes_with_a_reconnection() {
    let mut stage = in_the_last_race();
    stage.wait(900);
    stage.keys(&keys_of(stage.wanted()));
    stage.hear(Event::Reconnecting);
    assert!(stage.screen.awaits_solo_time());

    let heard_nothing = std::mem::replace(&mut stage.screen, Room::new(LINK.into(), Lang::En));
    stage.play(ME, stage.claim_of(stage.wanted()));
    (stage.screen, stage.view.room.replay) = (heard_nothing, Some(ReplayId("done".into())));
    stage.welcome();
    assert_eq!(stage.unasked, [Wish::KeepTime(900)]);
    assert!(!stage.screen.awaits_solo_time());
}

#[test]
fn only_a_run_that_is_still_to_be_won_asks_before_it_is_given_up() {
    let mut stage = in_the_last_race();
    stage.keys(&keys_of(stage.innocent()));
    stage.play(ME, stage.claim_of(stage.innocent()));
    assert_eq!(stage.keys("q"), []);
    stage.shot().find("Give up this run?");
    stage.press(Input::Escape);

    stage.wait(3000);
    stage.keys(&keys_of(stage.wanted()));
    assert_eq!(stage.keys("q"), [Wish::Quit]);
    stage.play(ME, stage.claim_of(stage.wanted()));
    stage.shot().find("That was the last");
    assert_eq!(stage.keys("q"), [Wish::Quit]);
}
