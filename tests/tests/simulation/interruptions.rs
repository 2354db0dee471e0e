//! Stalls, pauses and restarts decide no race, and give nobody an advantage.

use photofinish_tests::wanted;
use serde_json::json;

use crate::{
    steps::{S, lobby, racing, searching},
    world::MS,
};

#[test]
fn claims_that_came_during_a_stall_decide_nothing() {
    let (mut world, [ana, ben]) = racing(["Ana", "Ben"]);
    let game = world.game(ana).clone();
    let claim = json!({"type": "claim", "race": game["race"]["id"], "suspect": wanted(&game)});
    let before = world.link(ana).seen.1;
    [ben, ana].into_iter().for_each(|socket| world.send(socket, claim.clone()));
    world.stall(60 * S);
    world.run_for(MS);
    assert_eq!([ana, ben].map(|it| world.link(it).refusals.concat()), ["too_late"; 2]);
    assert_eq!(world.game(ana)["races_done"], 0);
    assert!(world.link(ana).seen.1 <= before + 1001, "the game clock stood still");
}

#[test]
fn a_stall_does_not_use_up_a_search() {
    let (mut world, [diver, _]) = searching();
    world.stall(60 * S);
    world.run_for(MS);
    let ms = |at| world.game(diver).pointer(at).unwrap().as_u64().unwrap();
    assert_eq!(ms("/turn/until") - ms("/search/covered_until"), 19_500);
}

#[test]
fn an_interrupted_race_never_comes_back_with_the_same_clues_up_to_the_last_of_a_round() {
    let (mut world, [ana]) = racing(["Ana"]);
    for race in 1..=34 {
        for _ in 0..3 {
            world.run_for(4 * S);
            let seen = world.game(ana)["race"]["clues"].clone();
            world.command(ana, json!({"type": "pause"}));
            world.command(ana, json!({"type": "resume"}));
            world.run_for(4 * S);
            let again = &world.game(ana)["race"]["clues"];
            assert!(seen.is_object() && again.is_object() && *again != seen);
        }
        world.win_until(ana, race);
    }
    assert_eq!(world.game(ana)["winners"], json!(["p1"]));
}

#[test]
fn a_crash_winds_a_lockout_back_by_a_second_at_most_and_never_one_that_was_served() {
    for (served, left_at_most) in [(6500 * MS, Some(4500)), (10_010 * MS, None)] {
        let (mut world, [ana]) = racing(["Ana"]);
        world.claim(ana, 1);
        world.run_for(served);
        world.crash(S);
        let back = world.come_back(ana);
        let until = world.game(back)["detectives"][0]["locked_until"].as_u64();
        let left = until.map(|until| until - world.link(back).seen.1);
        assert!(left.is_some() == left_at_most.is_some() && left <= left_at_most, "{left:?}");
    }
}

#[test]
fn after_a_restart_the_countdown_waits_a_few_seconds_for_the_others() {
    let (mut world, [ana, ben]) = racing(["Ana", "Ben"]);
    world.crash(S);
    let back = world.come_back(ana);
    world.run_for(3500 * MS);
    assert_eq!(world.game(back)["race"], json!(null));
    let ben = world.come_back(ben);
    assert_eq!(world.game(ben)["countdown_until"], world.link(ben).seen.1 + 3000);

    world.crash(S);
    let alone = world.come_back(ana);
    world.run_for(4010 * MS);
    assert!(world.game(alone)["race"].is_object(), "nobody is waited for any longer");
}

#[test]
fn a_verdict_that_cannot_be_stored_is_hidden_behind_a_pause_and_shown_when_the_store_is_back() {
    let (mut world, [ana, ben]) = racing(["Ana", "Ben"]);
    let before = world.link(ben).seen.1;
    world.take_store_down(60 * S);
    world.claim(ana, 0);
    world.run_for(1900 * MS);
    assert_eq!(world.link(ben).view["paused"], json!(null));
    world.run_for(57 * S);
    assert_eq!(world.link(ben).view["paused"], "storage");
    assert_eq!(world.game(ben)["races_done"], 0);

    world.run_for(2 * S);
    assert_eq!(world.link(ben).view["paused"], json!(null));
    assert_eq!(world.game(ben)["last"]["winner"], "p1");
    assert!(world.game(ben)["countdown_until"].is_u64());
    assert!(world.link(ben).seen.1 <= before + 1100, "the game clock stood still");
}

#[test]
fn an_outage_of_the_store_does_not_use_up_a_search() {
    let (mut world, [diver, _]) = searching();
    world.take_store_down(60 * S);
    world.run_for(61 * S);
    let ms = |at| world.game(diver).pointer(at).unwrap().as_u64().unwrap();
    assert_eq!(ms("/turn/until") - ms("/search/covered_until"), 19_000, "at the failed checkpoint");
}

#[test]
fn a_stop_stores_the_clock_so_that_a_search_gains_no_time() {
    let (mut world, [diver, _]) = searching();
    world.stop();
    world.crash(S);
    let back = world.come_back(diver);
    let ms = |at| world.game(back).pointer(at).unwrap().as_u64().unwrap();
    assert_eq!(ms("/turn/until") - ms("/search/covered_until"), 19_500);
}

#[test]
fn against_the_clock_a_pause_keeps_the_time_that_the_race_had_run_up_to_3_s() {
    for (looked_ms, charged_ms) in [(1200, 1200), (9000, 3000)] {
        let (mut world, [ana]) = lobby(["Ana"]);
        world.command(ana, json!({"type": "start"}));
        world.run_for(3 * S + looked_ms * MS);
        world.command(ana, json!({"type": "pause"}));
        world.command(ana, json!({"type": "resume"}));
        world.run_for(3500 * MS);
        world.claim(ana, 0);
        world.run_for(S);
        let total_ms = world.game(ana)["detectives"][0]["total_ms"].as_u64().unwrap();
        assert!(total_ms.abs_diff(charged_ms + 500) < 20, "{total_ms}");
    }
}
