//! Evening out a room's handicaps, by command and by setting.

use serde_json::{Value, json};

use crate::{
    steps::{S, lobby, racing},
    world::MS,
};

#[test]
fn after_a_lopsided_game_the_host_is_offered_even_out_once_and_everybody_sees_the_handicaps() {
    let (mut world, [ana, ben]) = racing(["Ana", "Ben"]);
    let even_out = json!({"type": "even_out"});
    assert_eq!(world.answer_to(ana, even_out.clone()).unwrap(), "not_now");
    world.win_until(ana, 34);
    let is_offered = |can: Value| can.as_array().unwrap().contains(&json!("even_out"));
    assert!(is_offered(world.seen(ana, "/me/can")) && !is_offered(world.seen(ben, "/me/can")));
    assert_eq!(world.answer_to(ben, even_out.clone()).unwrap(), "not_host");
    assert_eq!(world.answer_to(ana, even_out.clone()), None);
    let seats = world.seen(ben, "/setup/settings/seats");
    assert!(seats["p1"]["handicap_ms"].as_u64() > Some(1000) && seats["p2"].is_null(), "{seats}");
    assert!(!is_offered(world.seen(ana, "/me/can")));
    world.command(ana, even_out);
    assert_eq!(world.seen(ben, "/setup/settings/seats"), seats, "a second tap changes nothing");
}

#[test]
fn a_leader_who_is_quicker_than_any_person_gets_the_handicap_too() {
    let (mut world, [ana, ben]) = racing(["Ana", "Ben"]);
    for race in 0..34 {
        while world.game(ana)["race"].is_null() {
            world.run_for(20 * MS);
        }
        world.claim(if race % 10 == 9 { ben } else { ana }, 0);
        world.run_for(S);
    }
    world.command(ana, json!({"type": "even_out"}));
    let seats = world.seen(ben, "/setup/settings/seats");
    assert!(seats["p1"].is_object() && seats["p2"].is_null(), "{seats}");
}

#[test]
fn keep_even_does_it_after_each_game_but_not_for_a_player_who_was_away() {
    for is_ben_away in [false, true] {
        let (mut world, [ana, ben]) = lobby(["Ana", "Ben"]);
        world.command(ana, json!({"type": "configure", "settings": {"keep_even": true}}));
        world.command(ana, json!({"type": "start"}));
        if is_ben_away {
            world.close_tab(ben);
        }
        world.win_until(ana, 34);
        assert_eq!(world.seen(ana, "/setup/settings/seats").is_null(), is_ben_away);
    }
}
