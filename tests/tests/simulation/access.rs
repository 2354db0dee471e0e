//! Who gets into a room, and who comes to host it.

use photofinish_protocol::Close;
use photofinish_server::room::{SecretHash, SocketId};
use serde_json::{Value, json};

use crate::{
    steps::{S, lobby, racing},
    world::{MS, World},
};

const LINK: &str = "the key of a host link";

fn watcher(name: &str) -> Value {
    json!({"watch": true, "key": format!("{name:>16}")})
}

fn guest(name: &str) -> Value {
    json!({"name": name, "wait": true, "key": format!("{name:>16}")})
}

fn by_link(world: &mut World, mut how: Value) -> SocketId {
    world
        .room_loop
        .room
        .set_host_link(Some(SecretHash::of_key(&LINK.to_owned().try_into().unwrap())));
    how["host_key"] = json!(LINK);
    world.enter(how)
}

/// Ana and Ben have finished a game, and have been gone for a week.
fn resting() -> (World, [SocketId; 2]) {
    let (mut world, [ana, ben]) = racing(["Ana", "Ben"]);
    world.win_until(ben, 34);
    world.command(ana, json!({"type": "clear_tally"}));
    world.command(ana, json!({"type": "lobby"}));
    world.crash(7 * 24 * 3600 * S);
    (world, [ana, ben])
}

#[test]
fn hosting_passes_by_itself_only_to_somebody_who_has_played_there() {
    let (mut world, [_, ben]) = resting();
    let ben = world.come_back(ben);
    let stranger = world.enter(json!({"name": "Stranger"}));
    world.close_tab(ben);
    world.run_for(3600 * S);
    assert_eq!(world.link(stranger).view["host"], "p1");
    let ben = world.come_back(ben);
    assert_eq!(world.link(stranger).view["host"], "p2");
    world.command(ben, json!({"type": "leave"}));
    assert_eq!(world.link(stranger).view["host"], "p1", "absent, but she has played");
}

#[test]
fn a_locked_room_lets_nobody_new_in_not_even_a_removed_player() {
    let (mut world, [ana]) = lobby(["Ana"]);
    world.enter(guest("Ben"));
    world.command(ana, json!({"type": "lock", "locked": true}));
    world.command(ana, json!({"type": "remove", "player": "p2"}));
    for how in [json!({"watch": true}), watcher("Ben"), guest("Ben"), json!({"name": "Cleo"})] {
        assert_eq!(world.refusal_of(how), "room_locked");
    }
}

#[test]
fn those_who_were_in_come_back_to_a_locked_room_until_the_host_sends_them_out() {
    let (mut world, [ana]) = racing(["Ana"]);
    let ways = [watcher("TV"), guest("Ben")];
    ways.iter().for_each(|how| _ = world.enter(how.clone()));
    world.command(ana, json!({"type": "lock", "locked": true}));
    world.crash(S);
    let ana = world.come_back(ana);
    // A second lock, while they are away, changes nothing.
    world.command(ana, json!({"type": "lock", "locked": true}));
    let [tv, ben] = ways.clone().map(|how| world.enter(how));
    let view = &world.link(ana).view;
    assert_eq!((&view["watchers"], &view["waiting"][0]["name"]), (&json!(1), &json!("Ben")));

    world.command(tv, json!({"type": "remove_watchers"}));
    assert_eq!(world.link(tv).refusals, ["not_host"]);
    world.command(ana, json!({"type": "remove_watchers"}));
    assert_eq!([tv, ben].map(|it| world.link(it).closed_for), [Some(Close::Removed); 2]);
    assert_eq!(world.link(ana).view["watchers"], 0);
    assert_eq!(ways.map(|how| world.refusal_of(how)), ["room_locked"; 2]);
}

#[test]
fn a_guest_who_was_given_a_seat_and_then_removed_stays_out_of_a_locked_room() {
    let (mut world, [ana, ben]) = racing(["Ana", "Ben"]);
    let cleo = world.enter(guest("Cleo"));
    let cleo = world.link(cleo).welcome["guest"].clone();
    world.drop_link(ben, MS);
    world.command(ana, json!({"type": "lock", "locked": true}));
    world.command(ana, json!({"type": "give_seat", "player": "p2", "to": cleo}));
    world.command(ana, json!({"type": "remove", "player": "p2"}));
    assert_eq!(world.refusal_of(guest("Cleo")), "room_locked");
}

#[test]
fn a_host_link_works_once_through_a_lock_and_a_refusal_does_not_use_it_up() {
    let (mut world, [ana]) = lobby(["Ana"]);
    world.command(ana, json!({"type": "lock", "locked": true}));
    assert_eq!(world.refusal_of(json!({"name": "Eve", "host_key": LINK})), "bad_host_key");
    let namesake = by_link(&mut world, guest("Ana"));
    assert_eq!(world.link(namesake).refusals, ["name_taken"]);
    for _lost_welcome_or_not in 0..2 {
        let owner = by_link(&mut world, guest("Owner"));
        assert_eq!(world.link(owner).view["host"], "p2");
    }
    world.crash(S);
    let second = by_link(&mut world, guest("Eve"));
    assert_eq!(world.link(second).refusals, ["bad_host_key"]);
}

#[test]
fn a_host_link_gives_an_absent_namesakes_seat_or_a_bots_in_a_full_room() {
    let (mut world, [_, ben]) = resting();
    let new_phone = by_link(&mut world, guest("ben"));
    assert_eq!(world.link(new_phone).welcome["you"], "p2");
    assert_eq!(world.link(new_phone).view["host"], "p2");
    assert_eq!(world.link(new_phone).view["founder"], "p2");
    let old_phone = world.come_back(ben);
    assert_eq!(world.link(old_phone).welcome["you"], "p2");

    let (mut world, [ana]) = lobby(["Ana"]);
    (0..7).for_each(|_| world.command(ana, json!({"type": "add_bot"})));
    let owner = by_link(&mut world, guest("Owner"));
    assert_eq!(world.link(owner).view["players"][7]["id"], world.link(owner).view["host"]);
}

#[test]
fn a_host_who_comes_by_link_does_not_restart_a_game_that_waits_for_its_players() {
    let (mut world, _) = racing(["Ana", "Ben"]);
    world.crash(S);
    let owner = by_link(&mut world, guest("Owner"));
    let view = &world.link(owner).view;
    assert_eq!((&view["host"], &view["paused"]), (&json!("p3"), &json!("nobody_connected")));
    world.command(owner, json!({"type": "end"}));
    assert_eq!(world.link(owner).view["phase"], "finished");
}
