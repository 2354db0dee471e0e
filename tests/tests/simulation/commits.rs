//! What a flood of commands costs the store.

use serde_json::json;

use crate::{
    steps::{S, lobby},
    world::{MS, World},
};

#[test]
fn a_command_that_changes_nothing_writes_nothing() {
    let (mut world, [ana, ben]) = lobby(["Ana", "Ben"]);
    let before = world.commits;
    for command in [
        json!({"type": "configure_seat", "settings": {"handicap_ms": 99_999}}),
        json!({"type": "configure_seat", "settings": {"handicap_ms": 0}}),
        json!({"type": "configure", "settings": {"forfeit": false}}),
        json!({"type": "lock", "locked": false}),
        json!({"type": "sit_in"}),
        json!({"type": "chat", "text": "hello"}),
    ] {
        [ana, ben].into_iter().for_each(|socket| world.command(socket, command.clone()));
    }
    world.come_back(ben);
    assert_eq!(world.commits, before);
}

#[test]
fn commands_that_wait_share_a_commit_but_each_game_is_stored_as_it_ended() {
    let mut world = World::new(7, "face_up", json!({}));
    let ana = world.enter(json!({"name": "Ana"}));
    world.commit_time = 100 * MS;
    let before = world.commits;
    (1..=200)
        .for_each(|ms| world.send(ana, json!({"type": "configure", "settings": {"pause_ms": ms}})));
    world.run_for(S);
    assert_eq!(
        (world.commits - before, world.seen(ana, "/setup/settings/pause_ms")),
        (1, json!(200))
    );

    ["start", "end", "start"].into_iter().for_each(|it| world.send(ana, json!({"type": it})));
    world.run_for(290 * MS);
    assert_eq!(world.commits - before, 4);
}

#[test]
fn the_chat_that_a_newcomer_is_sent_is_bounded_in_bytes() {
    let (mut world, [ana]) = lobby(["Ana"]);
    for _ in 0..30 {
        world.command(ana, json!({"type": "chat", "text": "👨‍👩‍👧‍👦".repeat(100)}));
        world.run_for(2 * S);
    }
    let watcher = world.enter(json!({"watch": true}));
    assert_eq!(world.link(watcher).messages[0]["lines"].as_array().unwrap().len(), 3);
}
