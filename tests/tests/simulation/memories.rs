//! What a room keeps for its people, and who is shown it.

use photofinish_protocol::Close;
use serde_json::{Value, json};

use crate::{
    people::family,
    steps::{S, lobby},
    world::MS,
};

#[test]
fn a_resting_room_with_a_history_shows_a_newcomer_nothing_until_one_of_its_people_is_there() {
    let (mut world, everybody) = family();
    everybody.into_iter().for_each(|socket| world.close_tab(socket));
    for how in [
        json!({"watch": true}),
        json!({"watch": true, "tv": true}),
        json!({"name": "Dan"}),
        json!({"name": "Ana", "wait": true}),
    ] {
        let socket = world.enter(how);
        assert_eq!(world.link(socket).refusals, ["room_resting"]);
        assert_eq!(world.link(socket).view, Value::Null);
    }
    world.come_back(everybody[2]);
    let dan = world.knock("Dan", 1);
    assert_eq!(world.link(dan).welcome["you"], "p4");
}

#[test]
fn the_call_and_the_records_go_only_to_people_and_to_an_allowed_tv() {
    let (mut world, [ana, ben, cleo]) = family();
    world.command(
        ana,
        json!({"type": "describe_room", "name": " Sunday  club ", "call": "meet.example.org/us"}),
    );
    let tv_join = json!({"watch": true, "tv": true, "key": "the big screen's key"});
    let (watcher, tv) = (world.enter(json!({"watch": true})), world.enter(tv_join.clone()));
    assert_eq!(world.seen(watcher, "/name"), "Sunday club");
    assert_eq!(world.seen(ben, "/members_only/call"), "https://meet.example.org/us");
    for outsider in [watcher, tv] {
        assert!(!world.link(outsider).view.to_string().contains("meet.example"));
        assert_eq!(world.seen(outsider, "/members_only"), Value::Null);
    }

    let allow = |allowed| json!({"type": "allow_tv", "tv": world.seen(ana, "/tvs/0/id"), "allowed": allowed});
    let (allow, forbid) = (allow(true), allow(false));
    assert_eq!(world.answer_to(ben, allow.clone()).unwrap(), "not_host");
    world.command(ana, allow.clone());
    world.command(ana, json!({"type": "lobby"}));
    assert!(world.seen(tv, "/members_only/last_replay").is_string());
    assert_eq!(world.seen(tv, "/members_only"), world.seen(ben, "/members_only"));
    world.command(ana, forbid);
    assert_eq!(world.seen(tv, "/members_only"), Value::Null);
    world.command(ana, allow);

    [ana, ben, cleo].into_iter().for_each(|socket| world.close_tab(socket));
    world.crash(S);
    let tv = world.enter(tv_join);
    assert!(world.seen(tv, "/members_only/call").is_string());
}

#[test]
fn the_results_say_when_a_record_falls_and_forgetting_its_holder_restores_the_one_before() {
    let (mut world, [ana, ben]) = lobby(["Ana", "Ben"]);
    let mut race = |first, second, reaction: u32, margin: u32| {
        world.command(ana, json!({"type": "start"}));
        while !world.game(ana)["race"].is_object() {
            world.run_for(MS);
        }
        let claim = json!({"type": "claim", "race": world.game(ana)["race"]["id"],
                           "suspect": photofinish_tests::wanted(world.game(ana))});
        for (socket, after) in [(first, reaction), (second, margin)] {
            world.run_for(after * MS);
            world.send(socket, claim.clone());
        }
        world.run_for(100 * MS);
        world.command(ana, json!({"type": "end"}));
        let (view, replay) = (world.view(ana), world.view(ana).room.replay);
        let records = view.members_only.unwrap().records.into_iter();
        // Reveals fall between the milliseconds at which this test looks.
        let tens = |ms: u32| ms / 10 * 10;
        let brief = |it: photofinish_protocol::history::RoomRecord| {
            json!([it.player, tens(it.value), Some(it.replay) == replay, it.beat.map(tens)])
        };
        Value::from_iter(records.map(brief))
    };
    assert_eq!(race(ana, ben, 600, 50), json!([["p1", 600, true, null], ["p1", 50, true, null]]));
    assert_eq!(race(ben, ana, 400, 80), json!([["p2", 400, true, 600], ["p1", 50, false, null]]));
    let too_quick_for_a_person = race(ana, ben, 20, 10);
    assert_eq!(too_quick_for_a_person, json!([["p2", 400, false, 600], ["p1", 50, false, null]]));

    world.command(ana, json!({"type": "forget", "player": "p2"}));
    assert_eq!(world.link(ben).closed_for, Some(Close::Forgotten));
    assert_eq!(world.seen(ana, "/members_only/records/0/player"), "p1");
    assert!(!world.link(ana).view.to_string().contains("Ben"));
    assert!(!json!(world.saved.record).to_string().contains("Ben"));
    assert_eq!(world.refusal_of(json!({"token": world.link(ben).welcome["token"]})), "bad_token");
}

#[test]
fn a_founder_who_is_forgotten_leaves_the_room_to_somebody_who_has_played() {
    let (mut world, [ana, ben, _]) = family();
    world.close_tab(ben);
    let newcomer = world.knock("Dan", 1);
    world.command(ana, json!({"type": "forget"}));
    assert_eq!([world.seen(newcomer, "/founder"), world.seen(newcomer, "/host")], ["p2", "p3"]);
}

#[test]
fn somebody_who_only_looked_in_opens_a_resting_room_neither_for_themselves_nor_for_others() {
    let (mut world, everybody) = family();
    let stranger = world.knock("Stranger", 1);
    everybody.into_iter().for_each(|socket| world.close_tab(socket));
    assert_eq!(world.refusal_of(json!({"name": "Another"})), "room_resting");
    let again = world.come_back(stranger);
    assert_eq!(world.link(again).refusals, ["room_resting"]);
}
