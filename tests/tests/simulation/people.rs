//! A room remembers people: who they are on another device, who hosts, and who plays next.

use photofinish_protocol::Close;
use photofinish_server::room::SocketId;
use serde_json::{Value, json};

use crate::{
    steps::{S, lobby, racing},
    world::{MS, World},
};

impl World {
    /// As our clients join: with a device's key, and ready to wait.
    pub fn knock(&mut self, name: &str, device: u32) -> SocketId {
        self.enter(json!({"name": name, "wait": true, "key": format!("{device:016}")}))
    }

    pub fn seen(&self, socket: SocketId, path: &str) -> Value {
        self.link(socket).view.pointer(path).cloned().unwrap_or_default()
    }

    /// One field of each item of a list in the view.
    pub fn listed(&self, socket: SocketId, list: &str, field: &str) -> Value {
        self.link(socket).view[list]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it[field].clone())
            .collect()
    }

    /// Sends a command, and gives the code of its refusal, if it gets one.
    pub fn answer_to(&mut self, socket: SocketId, command: Value) -> Option<String> {
        let before = self.link(socket).refusals.len();
        self.command(socket, command);
        self.link(socket).refusals.get(before).cloned()
    }

    pub fn close_tab(&mut self, socket: SocketId) {
        self.drop_link(socket, MS);
        self.run_for(2 * MS);
    }

    pub fn recognise(&mut self, host: SocketId, guest: SocketId, same: bool) {
        let guest = self.link(guest).welcome["guest"].clone();
        assert_eq!(
            self.answer_to(host, json!({"type": "recognise", "guest": guest, "same": same})),
            None
        );
    }
}

/// Ana has founded the room, and Ben has won its first game.
pub fn family() -> (World, [SocketId; 3]) {
    let (mut world, sockets) = racing(["Ana", "Ben", "Cleo"]);
    world.win_until(sockets[1], 34);
    (world, sockets)
}

#[test]
fn somebody_on_another_device_waits_for_one_tap_and_can_chat_meanwhile() {
    let (mut world, [ana, ben, _]) = family();
    world.close_tab(ben);
    let laptop = world.knock("ben", 1);
    let guest = world.link(laptop).welcome["guest"].clone();
    let asked =
        json!([{"id": guest, "name": "Ben", "person": "p2", "waits_for": "host", "stays": false}]);
    assert_eq!(world.seen(ana, "/waiting"), asked);
    assert_eq!(
        [world.seen(laptop, "/me"), world.seen(laptop, "/members_only")],
        [Value::Null, Value::Null]
    );
    assert_eq!(world.link(laptop).welcome["token"], Value::Null);
    assert_eq!(world.answer_to(laptop, json!({"type": "chat", "text": "it is me"})), None);
    assert_eq!(world.refusal_of(json!({"name": "Ben", "wait": true})), "name_taken");

    world.recognise(ana, laptop, true);
    assert_eq!(world.link(laptop).welcome["you"], "p2");
    assert_eq!(
        world.seen(laptop, "/tally/0"),
        json!({"player": "p2", "played": 1, "wins": {"face_up": 1}})
    );
    assert_eq!(world.seen(ana, "/will_play"), json!(["p1", "p2", "p3"]));
    let phone = world.come_back(ben);
    assert_eq!(world.link(phone).welcome["you"], "p2", "the first device still works");
    assert_eq!(world.link(laptop).closed_for, Some(Close::Replaced));
}

#[test]
fn a_name_alone_takes_over_nothing() {
    let (mut world, [ana, ben]) = racing(["Ana", "Ben"]);
    world.close_tab(ben);
    let stranger = world.knock("Ben", 1);
    world.run_for(60 * S);
    assert_eq!(world.seen(ana, "/players/1/connected"), false);
    let claim = json!({"type": "claim", "race": world.seen(ana, "/game/race/id"), "suspect": 0});
    assert_eq!(world.answer_to(stranger, claim).unwrap(), "not_seated");
    world.recognise(ana, stranger, false);
    assert_eq!(world.link(stranger).refusals.last().unwrap(), "name_taken");

    let again = world.knock("Ben", 1);
    world.come_back(ben);
    assert_eq!(world.link(again).closed_for, Some(Close::NotJoined));
}

#[test]
fn a_move_link_works_once_for_a_host_with_nobody_else_there() {
    let (mut world, [ana, ben, cleo]) = family();
    world.command(ana, json!({"type": "lock", "locked": true}));
    world.command(ana, json!({"type": "move_link"}));
    let key = world.link(ana).messages.last().unwrap()["key"].clone();
    [ana, ben, cleo].into_iter().for_each(|socket| world.close_tab(socket));
    world.crash(S);
    let from = |device: &str| json!({"person_key": key, "key": device.repeat(16)});
    for _ in 0..2 {
        let tablet = world.enter(from("a"));
        assert_eq!([world.seen(tablet, "/me/id"), world.seen(tablet, "/host")], ["p1", "p1"]);
    }
    assert_eq!(world.refusal_of(from("b")), "bad_person_key");
}

#[test]
fn the_founder_hosts_again_on_returning_unless_they_handed_over() {
    let (mut world, [ana, ben, cleo]) = family();
    world.close_tab(ana);
    world.run_for(31 * S);
    assert_eq!(world.seen(cleo, "/host"), "p2");
    world.command(ben, json!({"type": "make_host", "player": "p3"}));
    let ana = world.come_back(ana);
    assert_eq!(world.seen(cleo, "/host"), "p1");

    world.command(ana, json!({"type": "make_host", "player": "p2"}));
    world.crash(S);
    let [ana, ben] = [ana, ben].map(|socket| world.come_back(socket));
    assert_eq!(world.seen(ana, "/host"), "p2");
    world.close_tab(ben);
    world.run_for(31 * S);
    assert_eq!(world.seen(ana, "/host"), "p1");
    world.come_back(ben);
    assert_eq!(world.seen(ana, "/host"), "p2");
    world.command(ana, json!({"type": "make_host", "player": "p1"}));
    assert_eq!(world.seen(ana, "/host"), "p1");
}

#[test]
fn somebody_who_hosts_in_the_founders_absence_can_erase_nothing_even_in_the_founders_name() {
    let (mut world, [ana, ben, cleo]) = family();
    [ana, cleo].into_iter().for_each(|socket| world.close_tab(socket));
    world.run_for(31 * S);
    let tally = world.seen(ben, "/tally");
    let erasures = [
        json!({"type": "clear_tally"}),
        json!({"type": "delete_room"}),
        json!({"type": "forget", "player": "p3"}),
        json!({"type": "describe_room", "name": ""}),
        json!({"type": "make_host", "player": "p2", "founder": true}),
    ];
    let as_ana = world.knock("Ana", 1);
    for erasure in &erasures[..4] {
        assert_eq!(world.answer_to(ben, erasure.clone()).unwrap(), "not_founder", "{erasure}");
    }
    world.command(ben, json!({"type": "remove", "player": "p3"}));
    world.recognise(ben, as_ana, true);
    assert_eq!(world.seen(ben, "/host"), "p1");
    for erasure in erasures.into_iter().chain([json!({"type": "forget"})]) {
        assert_eq!(world.answer_to(as_ana, erasure).unwrap(), "unconfirmed");
    }
    let hand_over = json!({"type": "make_host", "player": "p2"});
    assert_eq!(world.answer_to(as_ana, hand_over).unwrap(), "unconfirmed");
    assert_eq!(world.answer_to(ben, json!({"type": "delete_room"})).unwrap(), "not_founder");
    assert_eq!(world.seen(ben, "/tally"), tally);

    let [ana, cleo] = [ana, cleo].map(|socket| world.come_back(socket));
    assert_eq!(world.seen(cleo, "/me/id"), "p3");
    assert_eq!(world.answer_to(ana, json!({"type": "clear_tally"})), None);
}

#[test]
fn start_deals_in_those_who_are_here_and_whoever_the_host_adds() {
    let (mut world, [ana, ben, cleo, dan]) = lobby(["Ana", "Ben", "Cleo", "Dan"]);
    [ben, cleo].into_iter().for_each(|socket| world.close_tab(socket));
    world.command(dan, json!({"type": "sit_out"}));
    world.command(ana, json!({"type": "add_bot"}));
    assert_eq!(world.seen(dan, "/will_play"), json!(["p1", "p5"]));
    assert_eq!(
        world.answer_to(dan, json!({"type": "sit_out", "player": "p1"})).unwrap(),
        "not_host"
    );
    for (command, player) in [("sit_in", "p2"), ("sit_in", "p3"), ("sit_out", "p3")] {
        world.command(ana, json!({"type": command, "player": player}));
    }
    assert_eq!(world.seen(dan, "/people/2/status"), "in");
    assert_eq!(world.seen(dan, "/will_play"), json!(["p1", "p2", "p5"]));
    world.command(ana, json!({"type": "start", "with": ["p3"]}));
    assert_eq!(world.listed(dan, "players", "id"), json!(["p1", "p2", "p3", "p5"]));
    world.command(ana, json!({"type": "end"}));
    world.command(dan, json!({"type": "sit_in"}));
    assert_eq!(world.seen(dan, "/will_play"), json!(["p1", "p4", "p5"]));
}

#[test]
fn saying_goodbye_keeps_wins_mark_and_handicap() {
    let (mut world, [ana, ben, _]) = family();
    world.command(
        ana,
        json!({"type": "configure_seat", "player": "p2", "settings": {"handicap_ms": 300}}),
    );
    let kept = |world: &World| {
        ["/tally", "/setup", "/players", "/members_only"].map(|it| world.seen(ana, it))
    };
    let before = kept(&world);
    world.command(ben, json!({"type": "leave"}));
    assert_eq!(world.seen(ana, "/people/1/status"), "gone");
    assert_eq!(world.listed(ana, "players", "id"), json!(["p1", "p3"]));
    world.come_back(ben);
    assert_eq!(kept(&world), before);
}

#[test]
fn a_guest_who_gave_an_absent_name_does_not_become_whoever_is_given_that_seat() {
    let (mut world, [ana, ben, _]) = family();
    world.command(ana, json!({"type": "start"}));
    world.close_tab(ben);
    let (laptop, dan) = (world.knock("Ben", 1), world.knock("Dan", 2));
    let guest = world.link(dan).welcome["guest"].clone();
    world.command(ana, json!({"type": "give_seat", "player": "p2", "to": guest}));
    assert_eq!(world.listed(ana, "waiting", "name"), json!(["Ben"]));

    world.recognise(ana, laptop, true);
    assert_eq!(world.seen(dan, "/me/id"), "p2");
    assert_eq!(world.seen(laptop, "/me/id"), world.seen(ana, "/people/1/id"));
    assert_eq!(world.seen(ana, "/people/1/name"), "Ben");
}

#[test]
fn a_seat_that_is_given_away_brings_its_cards_and_none_of_the_earlier_wins() {
    let (mut world, [ana, ben, _]) = family();
    world.command(
        ana,
        json!({"type": "configure_seat", "player": "p2", "settings": {"handicap_ms": 100}}),
    );
    world.command(ana, json!({"type": "start"}));
    world.win_until(ben, 3);
    world.close_tab(ben);
    let dan = world.knock("Dan", 1);
    let guest = world.link(dan).welcome["guest"].clone();
    world.command(ana, json!({"type": "give_seat", "player": "p2", "to": guest}));
    assert_eq!(world.link(dan).welcome["you"], "p2");
    assert_eq!(
        [world.seen(dan, "/players/1/name"), world.seen(dan, "/game/detectives/1/cards")],
        [json!("Dan"), json!(3)]
    );
    world.win_until(dan, 34);

    let ben = world.come_back(ben);
    let (bens_id, view) = (world.seen(ben, "/me/id"), world.view(ben).room);
    let line = |score: &photofinish_protocol::Score| {
        json!([view.player(score.player).unwrap().name, score.played, score.wins])
    };
    let won_once = json!({"face_up": 1});
    let tally: Vec<_> = view.tally.iter().map(line).collect();
    assert_eq!(tally[..2], [json!(["Ben", 1, won_once]), json!(["Dan", 1, won_once])]);
    assert_eq!(
        world.seen(ben, "/setup/settings/seats"),
        json!({bens_id.as_str().unwrap(): {"handicap_ms": 100}})
    );
}

#[test]
fn seven_people_take_turns_at_a_game_for_six_and_a_sleeping_latecomer_keeps_their_place() {
    let mut world = World::new(7, "dr_shark", json!({}));
    let six = [1, 2, 3, 4, 5, 6].map(|n| world.knock(&format!("Spy {n}"), n));
    world.command(six[0], json!({"type": "start"}));
    let late = world.knock("Late", 7);
    assert_eq!(world.listed(late, "waiting", "waits_for"), json!(["game_end"]));
    world.close_tab(late);
    world.command(six[0], json!({"type": "end"}));
    world.knock("Late", 7);

    let mut watched = Vec::new();
    for _ in 0..7 {
        assert_eq!(world.listed(six[0], "waiting", "waits_for"), json!(["free_seat"]));
        watched.push(world.seen(six[0], "/waiting/0/person"));
        assert_eq!(world.answer_to(six[0], json!({"type": "start"})), None);
        assert_eq!(world.listed(six[0], "players", "connected"), json!(vec![true; 6]));
        world.command(six[0], json!({"type": "end"}));
    }
    assert_eq!(json!(watched), json!(["p6", "p5", "p4", "p3", "p2", "p1", "p7"]));
}

#[test]
fn a_person_takes_a_bots_seat_in_a_full_room_and_nine_people_have_eight_different_marks() {
    let (mut world, [ana]) = lobby(["Ana"]);
    (0..7).for_each(|_| world.command(ana, json!({"type": "add_bot"})));
    let guests = [1, 2, 3, 4, 5, 6, 7, 8].map(|n| world.knock(&format!("Guest {n}"), n));
    assert_eq!(world.listed(ana, "players", "bot"), json!(vec![Value::Null; 8]));
    world.command(guests[0], json!({"type": "sit_out"}));
    assert_eq!(world.link(guests[7]).welcome["you"], "p16");
    let mut marks: Vec<_> = world.view(ana).room.players.iter().map(|it| it.mark).collect();
    marks.sort_unstable();
    assert_eq!(marks, [0, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn a_stream_of_strangers_replaces_only_itself() {
    let (mut world, [ana, ben, _]) = family();
    let sleeper = world.knock("Sleeper", 0);
    [ben, sleeper].into_iter().for_each(|socket| world.close_tab(socket));
    for n in 1..100 {
        let stranger = world.knock(&format!("Stranger {n}"), n);
        assert!(world.seen(stranger, "/me").is_object());
        world.close_tab(stranger);
    }
    let names = world.listed(ana, "people", "name");
    assert_eq!(names.as_array().unwrap().len(), photofinish_server::limits::PEOPLE);
    assert_eq!(names.as_array().unwrap()[..4], ["Ana", "Ben", "Cleo", "Sleeper"]);
}

#[test]
fn an_absent_persons_name_without_its_accents_asks_the_host_and_a_present_ones_is_another() {
    let (mut world, [ana, zoe, _leo]) = lobby(["Ana", "Zoé", "Léo"]);
    world.close_tab(zoe);
    let (back, _) = (world.knock("zoe", 1), world.knock("Leo", 2));
    assert_eq!(world.listed(ana, "waiting", "name"), json!(["Zoé"]));
    world.recognise(ana, back, true);
    assert_eq!(world.listed(ana, "people", "name"), json!(["Ana", "Zoé", "Léo", "Leo"]));
}
