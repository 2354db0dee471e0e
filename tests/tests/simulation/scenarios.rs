//! Single faults that need minutes to pass, thousands of commands, or a crash at an exact moment.

use photofinish_protocol::Close;
use photofinish_server::limits::OUTCOMES_PER_GAME;
use serde_json::json;

use crate::{
    steps::{S, lobby, racing, searching},
    world::{MS, World},
};

#[test]
fn a_phone_that_slept_for_two_minutes_finds_its_seat_and_the_present_state() {
    let (mut world, [ana, ben]) = racing(["Ana", "Ben"]);
    world.claim(ben, 0);
    world.drop_link(ben, 9 * S);
    for _ in 0..4 {
        world.run_for(30 * S);
        world.claim(ana, 0);
    }
    let woken = world.come_back(ben);
    assert_eq!(world.link(woken).welcome["you"], "p2");
    assert_eq!(world.game(woken)["races_done"], 5);
    assert_eq!(world.game(woken), world.game(ana));
}

#[test]
fn a_race_waits_for_a_dead_link_no_longer_than_the_cap() {
    let (mut world, [ana, ben]) = racing(["Ana", "Ben"]);
    world.claim(ana, 0);
    world.drop_link(ben, 9 * S);
    world.run_for(3 * S);
    world.claim(ana, 0);
    world.run_for(400 * MS);
    assert_eq!(world.game(ana)["races_done"], 2);
    assert_eq!(world.link(ana).view["players"][1]["connected"], true);
}

#[test]
fn the_close_of_a_replaced_socket_does_not_mark_its_player_away() {
    let (mut world, [ana, ben]) = racing(["Ana", "Ben"]);
    world.drop_link(ben, 5 * S);
    let reloaded = world.come_back(ben);
    world.run_for(10 * S);
    assert_eq!(world.link(ben).closed_for, Some(Close::Replaced));
    assert_eq!(world.link(ana).view["players"][1]["connected"], true);
    world.claim(reloaded, 0);
    assert_eq!(world.game(ana)["last"]["winner"], "p2");
}

#[test]
fn a_lockout_outlasts_a_reload_and_a_restart() {
    let (mut world, [ana]) = racing(["Ana"]);
    world.claim(ana, 1);
    let until = world.game(ana)["detectives"][0]["locked_until"].clone();
    for restart in [false, true] {
        if restart {
            world.crash(3600 * S);
        } else {
            world.drop_link(ana, MS);
        }
        world.run_for(60 * S);
        let back = world.come_back(ana);
        world.run_for(4 * S);
        assert_eq!(world.game(back)["detectives"][0]["locked_until"], until);
        world.claim(back, 0);
        assert_eq!(world.link(back).refusals, ["locked_out"]);
    }
}

#[test]
fn after_30_s_away_the_longest_seated_person_present_hosts_until_the_founder_returns() {
    let (mut world, [ana, ben, _, dan]) = lobby(["Ana", "Ben", "Cleo", "Dan"]);
    world.drop_link(ben, MS);
    world.drop_link(ana, MS);
    world.run_for(29 * S);
    assert_eq!(world.link(dan).view["host"], "p1");
    world.run_for(2 * S);
    assert_eq!(world.link(dan).view["host"], "p3");
    let back = world.come_back(ana);
    assert_eq!(world.link(back).view["host"], "p1");
}

#[test]
fn a_host_who_is_back_within_30_s_still_hosts() {
    let (mut world, [mut ana, ben]) = lobby(["Ana", "Ben"]);
    for _ in 0..3 {
        world.drop_link(ana, MS);
        world.run_for(25 * S);
        ana = world.come_back(ana);
    }
    assert_eq!(world.link(ben).view["host"], "p1");
}

#[test]
fn with_nobody_connected_the_clock_and_the_bots_stop_and_the_race_is_run_again() {
    let (mut world, [ana]) = lobby(["Ana"]);
    let watcher = world.enter(json!({"watch": true}));
    world.send(ana, json!({"type": "add_bot", "level": "easy"}));
    world.send(ana, json!({"type": "start"}));
    world.run_for(3100 * MS);
    let race = world.game(ana)["race"].clone();
    world.drop_link(ana, MS);
    world.run_for(3600 * S);
    assert_eq!(world.link(watcher).view["paused"], "nobody_connected");
    assert_eq!(world.game(watcher)["race"], json!(null));
    let back = world.come_back(ana);
    assert!(world.link(back).seen.1 < 3200);
    world.run_for(3100 * MS);
    let again = world.game(back);
    assert_eq!((&again["races_done"], again["race"].is_object()), (&json!(0), true));
    assert_ne!(again["race"]["clues"], race["clues"]);
    assert_ne!(again["race"]["id"], race["id"]);
}

#[test]
fn after_a_restart_the_open_race_is_run_again_after_a_countdown_and_bots_carry_on() {
    let (mut world, [ana]) = lobby(["Ana"]);
    world.send(ana, json!({"type": "add_bot", "level": "easy"}));
    world.send(ana, json!({"type": "start"}));
    world.run_for(3100 * MS);
    let race = world.game(ana)["race"].clone();
    world.crash(3600 * S);
    let back = world.come_back(ana);
    let (now, game) = (world.link(back).seen.1, world.game(back));
    assert_eq!((&game["race"], &game["countdown_until"]), (&json!(null), &json!(now + 3000)));
    world.run_for(3100 * MS);
    assert!(world.game(back)["race"].is_object());
    assert_ne!(world.game(back)["race"]["clues"], race["clues"]);
    assert_ne!(world.game(back)["race"]["id"], race["id"]);
    world.run_for(3600 * S);
    assert_eq!(world.game(back)["winners"], json!(["p2"]));
}

#[test]
fn a_reveal_waits_for_no_write() {
    let (mut world, [ana]) = racing(["Ana"]);
    world.claim(ana, 0);
    let commits = world.commits;
    world.run_for(3 * S);
    assert!(world.game(ana)["race"].is_object());
    assert_eq!(world.commits, commits);
}

#[test]
fn endless_wrong_calls_cost_only_their_caller_the_game() {
    let mut world = World::new(1, "face_up", json!({"pause_ms": 0, "lockout_ms": 0}));
    let [ana, guesser] = ["Ana", "Guesser"].map(|name| world.enter(json!({"name": name})));
    world.send(ana, json!({"type": "start"}));
    world.run_for(MS);
    (0..1002).for_each(|_| world.claim(guesser, 1));
    assert_eq!(world.link(guesser).refusals, ["locked_out"; 2]);
    world.claim(ana, 0);
    assert_eq!(world.game(ana)["races_done"], 1);
}

#[test]
fn a_game_that_its_host_makes_endless_ends_and_stops_growing() {
    let (mut world, mut spies) = searching();
    spies.sort_by_key(|spy| spy.0);
    let [host, other] = spies;
    world.drop_link(other, MS);
    for _ in 0..OUTCOMES_PER_GAME {
        world.send(host, json!({"type": "pause"}));
        world.send(host, json!({"type": "resume"}));
    }
    world.run_for(MS);
    assert_eq!(world.link(host).view["cut_short"], true);
    assert!(world.saved.outcomes.len() < OUTCOMES_PER_GAME as usize + 10);
}

#[test]
fn a_reload_does_not_stop_the_clock_of_a_search() {
    let (mut world, [diver, other]) = searching();
    let turn = world.game(diver)["turn"].clone();
    world.drop_link(diver, MS);
    world.run_for(5 * S);
    let back = world.come_back(diver);
    assert_eq!((&world.game(back)["turn"], &world.game(other)["turn"]), (&turn, &turn));
}

#[test]
fn a_crash_gives_a_search_back_its_time_to_the_second_though_the_diver_returns_last() {
    let (mut world, [diver, other]) = searching();
    world.crash(3600 * S);
    world.come_back(other);
    world.run_for(7 * S);
    let back = world.come_back(diver);
    let ms = |at| world.game(back).pointer(at).unwrap().as_u64().unwrap();
    assert_eq!(ms("/turn/until") - ms("/search/covered_until"), 20_000, "19.5 s were left");
}

#[test]
fn chat_is_limited_by_seat_and_a_reload_does_not_renew_the_allowance() {
    let (mut world, [ana, ben]) = lobby(["Ana", "Ben"]);
    let say = |world: &mut World, socket, lines| {
        (0..lines).for_each(|_| world.send(socket, json!({"type": "chat", "text": "hi"})));
        world.run_for(MS);
        world.link(socket).refusals.clone()
    };
    assert_eq!(say(&mut world, ana, 6), ["rate_limited"]);
    assert!(say(&mut world, ben, 5).is_empty());
    world.run_for(2 * S);
    let back = world.come_back(ana);
    assert_eq!(say(&mut world, back, 2), ["rate_limited"]);
}

#[test]
fn hurried_bots_play_the_same_game_sooner_and_a_persons_time_is_not_hurried() {
    let until_round_two = |on: bool| {
        let mut world = World::new(7, "dr_shark", json!({"think_s": 1, "search_s": 10}));
        let ana = world.enter(json!({"name": "Ana"}));
        (0..4).for_each(|_| world.command(ana, json!({"type": "add_bot"})));
        world.send(ana, json!({"type": "start"}));
        world.command(ana, json!({"type": "hurry", "on": on}));
        let start = world.now;
        while world.game(ana)["round"] != 2 {
            world.step(world.now + 60 * S).unwrap();
            let rate = if world.game(ana)["turn"]["spy"] == "p1" { 1 } else { 4 };
            assert_eq!(world.seen(ana, "/hurry"), json!(on.then_some(rate)));
        }
        (world.game(ana)["dossiers"].clone(), world.now - start)
    };
    let ((dossiers, usual), (hurried_dossiers, hurried)) =
        (until_round_two(false), until_round_two(true));
    assert_eq!(dossiers, hurried_dossiers);
    assert!(hurried < usual * 2 / 3, "{hurried:?} against {usual:?}");
}
