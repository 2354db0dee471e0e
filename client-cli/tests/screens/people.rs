//! Who plays and who does not, the host's question about a known name, and what erases.

use photofinish::{
    client::{EndReason, Error, Event, Role},
    text::Lang,
    tui::{Effect, Input},
};
use photofinish_protocol::{
    PersonStatus::{Expected, Gone, In, SittingOut},
    dr_shark::Sector,
    *,
};
use serde_json::json;

use crate::{
    fit::WIDEST,
    test_app::{BOB, LINK, ME, TestApp, keys_of, name, send},
};

fn lobby() -> TestApp {
    TestApp::lobby(&["Ana", "Bob"], Lang::En)
}

/// Bob is away, and somebody gives his name.
fn claim_bob(app: &mut TestApp) -> GuestId {
    app.view.room.players[1].connected = false;
    let guest = app.add_guest(BOB, Wait::Host);
    app.allow(&[Action::Recognise, Action::GiveSeat]);
    guest
}

fn add_one_of_each(app: &mut TestApp, names: [&str; 5]) {
    app.add_person(names[0], true, SittingOut);
    app.add_person(names[1], false, Gone);
    app.add_person(names[2], false, In);
    let (waiting, claimed) =
        (app.add_person(names[3], true, In), app.add_person(names[4], false, In));
    app.add_guest(waiting, Wait::FreeSeat);
    app.add_guest(claimed, Wait::Host);
    app.send_view();
}

#[test]
fn the_lobby_and_the_results_show_who_plays_and_who_does_not() {
    let mut app = TestApp::lobby(&["Ana", "Bob", "Cy"], Lang::En);
    app.view.room.players[1].connected = false;
    (app.view.room.players[2].connected, app.view.room.people[2].status) = (false, Expected);
    add_one_of_each(&mut app, ["Dot", "Eve", "Fay", "Gus", "Hal"]);
    let others =
        ["Sitting out: Dot", "Left: Eve", "Waiting for a seat: Gus", "Waiting for the host: Hal"];
    for text in
        ["Players 2/8", "Bob  away  ", "Cy  away, dealt in", "Away: Fay"].iter().chain(&others)
    {
        app.shot().find(text);
    }
    app.start();
    app.end_game();
    for text in ["Next game: ● Ana  ✚ Cy  ", "Away: Bob, Fay"].iter().chain(&others) {
        app.shot().find(text);
    }
}

#[test]
fn the_fullest_room_fits_in_the_lobby_on_the_results_and_in_its_dialogs() {
    let longest: Vec<_> = WIDEST.iter().map(|cluster| cluster.repeat(20)).collect();
    for lang in Lang::ALL {
        for (game, seats) in [(GameKind::FaceUp, 8), (GameKind::DrShark, 6)] {
            let mut app = TestApp::lobby(&longest[..seats], lang);
            app.screen.set_link(format!("https://{}.example/r/KRTBM", "long".repeat(12)));
            let room = &mut app.view.room;
            (room.setup, room.founder, room.watchers) = (Setup::new(game), Some(ME), 100);
            room.name = RoomName::new(&"鮫".repeat(40)).unwrap();
            room.tally = vec![Score { player: ME, played: 1, wins: Default::default() }];
            let (replay, members) = (
                "ab".repeat(16).parse::<ReplayId>().unwrap(),
                app.view.members_only.as_mut().unwrap(),
            );
            let record = |feat| history::RoomRecord {
                feat,
                player: BOB,
                value: 1234,
                replay,
                beat: Some(12_345),
            };
            members.records = history::Feat::ALL.map(record)[..2].to_vec();
            members.call = CallLink::new(&format!("{}.example/a", "call".repeat(15))).unwrap();
            members.last_replay = Some(replay);
            (0..11).for_each(|_| add_one_of_each(&mut app, [&"魚".repeat(20); 5]));
            let between_games =
                Action::ALL.into_iter().filter(|it| !matches!(it, Action::Pause | Action::Resume));
            let can = Vec::from_iter(between_games);
            app.allow(&Vec::from_iter(can.iter().copied().filter(|&it| it != Action::Lobby)));
            for is_finished in [false, true] {
                if is_finished {
                    app.start();
                    app.view.room.stood_in = vec![BOB];
                    app.end_game();
                    app.allow(&can);
                }
                app.idle(10_000);
                let shot = app.shot();
                shot.assert_nothing_cut();
                assert!(
                    longest[..seats].iter().all(|name| shot.text.contains(name)),
                    "{}",
                    shot.text
                );
                for keys in ["m", "p", "p1", "p2", "o", "x", "w"] {
                    app.keys(keys);
                    app.shot().assert_nothing_cut();
                    app.on_input(Input::Escape);
                }
            }
        }
    }
}

#[test]
fn anybody_sits_out_and_plays_again_and_is_not_said_to_have_left() {
    let mut app = lobby();
    assert_eq!(app.choose(&["Sit out"]), Some(send(RoomCommand::SitOut { player: None })));
    app.view.room.players.clear();
    app.view.room.people.iter_mut().for_each(|person| person.status = SittingOut);
    app.send_view();
    app.shot().find("You sit out. Press j to play.");
    assert!(!app.shot().text.contains("no longer"));
    assert_eq!(app.keys("j"), [send(RoomCommand::SitIn { player: None })]);
}

#[test]
fn the_host_deals_in_and_leaves_out_in_the_lobby_and_on_the_results() {
    let mut app = lobby();
    let player = Some(app.add_person("Cy", false, Gone));
    app.send_view();
    for _ in 0..2 {
        app.keys("p");
        assert_eq!(
            app.click(&["Cy · has left", "though away"]),
            Some(send(RoomCommand::SitIn { player }))
        );
        app.keys("p");
        let leave_out = RoomCommand::SitOut { player: Some(BOB) };
        assert_eq!(app.click(&["Bob · plays", "Leave out"]), Some(send(leave_out)));
        app.start();
        app.end_game();
        app.allow(&[Action::Start]);
    }
    app.arrive_as(Role::Player(BOB));
    assert_eq!(app.keys("p11"), [], "for anybody else, the only choice leads back");
    app.shot().find("Ana · plays, host");
}

#[test]
fn the_last_of_many_people_can_be_reached() {
    let mut app = lobby();
    let last = (0..60).map(|number| app.add_person(&format!("N{number}"), false, In)).last();
    app.send_view();
    app.keys("p");
    app.on_input(Input::Up);
    app.shot().find("62/62");
    assert_eq!(app.click(&["N59", "though away"]), Some(send(RoomCommand::SitIn { player: last })));
}

#[test]
fn the_hosts_question_takes_no_key_of_a_race_and_stays_until_it_is_answered() {
    let mut app = TestApp::racing();
    let guest = claim_bob(&mut app);
    assert!(app.screen.take_bell());
    app.idle(60_000);
    app.shot().find("Is this the same Bob?");
    assert!(!app.shot().text.contains("Press g"));
    assert_eq!(app.keys(&keys_of(app.wanted())), [send(app.claim_of(app.wanted()))]);
    assert_eq!(app.keys("o2"), []);
    assert_eq!(
        app.on_input(Input::Enter),
        Some(send(RoomCommand::Recognise { guest, same: true }))
    );
    app.view.room.waiting.clear();
    app.send_view();
    assert!(!app.shot().text.contains("the same Bob"));
}

#[test]
fn the_host_is_asked_on_every_screen() {
    let opened = |keys| {
        let mut app = TestApp::dr_shark_lobby(&["Ana", "Bob"], Lang::En, json!({}));
        app.keys(keys);
        app
    };
    let mut results = TestApp::racing();
    results.end_game();
    let others = [results, TestApp::diving(Sector::A, json!({}))];
    for mut app in ["", "t", "h", "w", "m", "?"].map(opened).into_iter().chain(others) {
        let guest = claim_bob(&mut app);
        app.shot().find("Is this the same Bob? Press o.");
        app.keys("o");
        assert_eq!(
            app.click(&["No, they"]),
            Some(send(RoomCommand::Recognise { guest, same: false }))
        );
    }
}

#[test]
fn a_guest_who_waits_for_the_host_is_told_so_chats_and_can_change_name() {
    for mut app in [lobby(), TestApp::racing()] {
        let guest = claim_bob(&mut app);
        app.arrive_as(Role::Guest(guest));
        app.idle(60_000);
        app.shot().find("The host is asked whether");
        let text = ChatText::try_from("me!".to_string()).unwrap();
        app.keys("/");
        app.on_input(Input::Right);
        assert_eq!(app.on_input(Input::Enter), None, "a guest has no reactions");
        app.on_input(Input::Escape);
        app.keys("/me!");
        assert_eq!(
            app.on_input(Input::Enter),
            Some(send(RoomCommand::Chat { text: text.clone() }))
        );
        app.on_event(Event::Chat(ChatLine {
            player: BOB,
            name: name("Bob"),
            text,
            unconfirmed: true,
        }));
        app.shot().find("│ (unconfirmed) Bob: me!");
        app.on_input(Input::Escape);

        app.keys("j");
        assert_eq!(app.on_input(Input::Enter), None);
        app.shot().find("Type a name");
        app.keys("Róbo q");
        assert_eq!(app.on_input(Input::Enter), Some(Effect::JoinAs(name("Róbo q"))));
    }
}

#[test]
fn a_latecomer_is_told_what_they_wait_for_and_can_chat() {
    for (wait, told) in
        [(Wait::GameEnd, "A game is under way."), (Wait::FreeSeat, "Every seat is taken.")]
    {
        let mut app = TestApp::racing();
        let me = app.add_person("Zoé", true, In);
        app.add_guest(me, wait);
        app.arrive_as(Role::Player(me));
        app.shot().find(told);
        assert_eq!((app.keys("a1"), app.screen.take_shown()), (Vec::new(), None));
        app.keys("/hi");
        assert!(matches!(
            app.on_input(Input::Enter),
            Some(Effect::Send(Command::Room(RoomCommand::Chat { .. })))
        ));
    }
}

#[test]
fn a_watcher_asks_to_play_unless_the_room_is_locked() {
    let mut app = lobby();
    app.arrive_as(Role::Watcher);
    app.shot().find("You are watching. Press j to play.");
    app.keys("jZo");
    app.start();
    app.keys("é");
    assert_eq!(app.on_input(Input::Enter), Some(Effect::JoinAs(name("Zoé"))));
    app.view.room.locked = true;
    app.send_view();
    app.keys("jZoé");
    assert_eq!(app.on_input(Input::Enter), None);
    app.shot().find("has locked the");
}

fn founded() -> TestApp {
    use Action::*;
    let mut app = lobby();
    (app.view.room.founder, app.view.room.host) = (Some(ME), Some(BOB));
    app.view.room.tvs.push(Tv { id: GuestId(9), allowed: false });
    app.allow(&[MakeHost, DescribeRoom, Forget, DeleteRoom, AllowTv]);
    app
}

#[test]
fn whatever_erases_hands_over_or_discloses_asks_first() {
    use RoomCommand::*;
    for (labels, effect) in [
        (&["Take hosting back"][..], send(MakeHost { player: ME, founder: false })),
        (&["Allow the TV"], send(AllowTv { tv: GuestId(9), allowed: true })),
        (&["Move to another"], send(MoveLink)),
        (&["More", "Give the room", "1  Bob"], send(MakeHost { player: BOB, founder: true })),
        (&["More", "Forget somebody", "1  Bob"], send(Forget { player: Some(BOB) })),
        (&["More", "forget me"], send(Forget { player: None })),
        (&["More", "Download"], Effect::SaveHistory),
        (&["More", "Delete"], send(DeleteRoom)),
    ] {
        let mut app = founded();
        assert_eq!([app.choose(labels), app.on_input(Input::Enter)], [None, None], "{labels:?}");
        app.choose(labels);
        assert_eq!(app.click(&["2  yes"]), Some(effect));
    }
}

#[test]
fn a_question_about_somebody_is_dropped_when_their_id_goes_to_another() {
    let mut app = founded();
    app.choose(&["More", "Forget somebody", "1  Bob"]);
    app.view.room.players[1].name = name("Zoé");
    app.send_view();
    assert!(!app.shot().text.contains("Forget Bob?"));
}

#[test]
fn the_founder_names_the_room_and_sets_its_call_whose_host_is_shown() {
    let mut app = founded();
    app.choose(&["More", "Name the room"]);
    app.keys("Sundays");
    let named = RoomCommand::DescribeRoom { name: Some("Sundays".into()), call: None };
    assert_eq!(app.on_input(Input::Enter), Some(send(named)));
    app.choose(&["More", "your call"]);
    app.keys("https://meet.example@evil.example");
    assert_eq!(app.on_input(Input::Enter), None);
    app.shot().find("Give one https address");
    app.on_input(Input::ClearLine);
    let link = format!("https://meet.example/{}", "x".repeat(60));
    app.on_input(Input::Paste(link.clone()));
    let described = RoomCommand::DescribeRoom { name: None, call: Some(link.clone()) };
    assert_eq!(app.on_input(Input::Enter), Some(send(described)));

    app.view.room.name = RoomName::new("Sundays").unwrap();
    app.view.members_only.as_mut().unwrap().call = CallLink::new(&link).unwrap();
    app.send_view();
    app.shot().find("Room KRTBM  ·  Sundays");
    app.shot().find("Call on meet.example: the link is in the menu");
    app.choose(&["The link to your call"]);
    app.shot().find("It is on meet.example");
    assert!(app.shot().text.replace('\n', "").contains(&link));
}

#[test]
fn the_private_link_is_shown_whole_with_its_qr_code() {
    let key = JoinKey::from_random(u128::MAX / 7);
    let link = format!("{LINK}#me={}", key.as_str());
    let code = qrcode::QrCode::with_error_correction_level(&link, qrcode::EcLevel::L).unwrap();
    let (light, dark) =
        (qrcode::render::unicode::Dense1x2::Light, qrcode::render::unicode::Dense1x2::Dark);
    let expected = code.render().dark_color(light).light_color(dark).build();
    for lang in Lang::ALL {
        let mut app = TestApp::lobby(&["Ana"], lang);
        app.on_event(Event::MoveLink(key.clone()));
        let shot = app.shot();
        shot.assert_nothing_cut();
        shot.find(&link);
        // The last line is half margin, and half outside the picture.
        for (drawn, line) in shot.text.lines().zip(expected.lines().take(20)) {
            assert!(drawn.starts_with(line), "{}\n{expected}", shot.text);
        }
        app.on_input(Input::Escape);
        assert!(!app.shot().text.contains("#me="));
    }
}

#[test]
fn a_resting_room_and_each_erasure_have_their_own_words() {
    for (lang, words) in [
        (Lang::En, ["waiting for one of its people", "has forgotten you", "was deleted"]),
        (Lang::Fr, ["attend un de ses membres", "vous a oublié", "a été supprimé"]),
    ] {
        let resting = Event::Busy(Error::Refused(RefusalCode::RoomResting.into()));
        let events =
            [resting, Event::Ended(EndReason::Forgotten), Event::Ended(EndReason::Deleted)];
        for (event, words) in events.into_iter().zip(words) {
            let mut app = TestApp::lobby(&["Ana"], lang);
            app.on_event(event);
            app.shot().assert_nothing_cut();
            app.shot().find(words);
            assert_eq!(app.keys("q"), [Effect::Quit]);
        }
    }
}
