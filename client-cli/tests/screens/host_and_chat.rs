//! The host's menu, the chat, the tally and handicaps.

use photofinish::{
    client::{Event, Role},
    text::Lang,
    tui::{Effect, Input},
};
use photofinish_protocol::{
    dr_shark::{Move, Sector},
    *,
};
use ratatui::layout::Rect;
use serde_json::json;

use crate::{
    fit::WIDEST,
    test_app::{BOB, ME, Screenshot, TestApp, keys_of, name, send},
};

fn text(text: &str) -> ChatText {
    text.to_string().try_into().expect("a line of chat")
}

fn line(said: &str) -> ChatLine {
    ChatLine { unconfirmed: false, player: BOB, name: name("Bob"), text: text(said) }
}

#[test]
fn the_menu_holds_each_command_that_the_host_may_give() {
    use Action::*;
    let mut app = TestApp::lobby(&["Ana", "Bob", "Cy"], Lang::En);
    app.start();
    app.view.room.players[2].connected = false;
    app.allow(&[Pause, End, Lock, MakeHost, StandIn, ClearTally]);
    app.shot().find("Cy has dropped.");
    let stand_in = RoomCommand::StandIn { player: PlayerId(2), level: BotLevel::Easy };
    for (labels, command) in [
        (&["Pause"][..], RoomCommand::Pause),
        (&["End the game", "2  yes"], RoomCommand::End),
        (&["Lock the room"], RoomCommand::Lock { locked: true }),
        (&["Hand over", "1  Bob", "2  yes"], RoomCommand::MakeHost { player: BOB, founder: false }),
        (&["Have a bot stand in", "1  Cy", "easy bot"], stand_in),
        (&["Clear the tally", "2  yes"], RoomCommand::ClearTally),
    ] {
        assert_eq!(app.choose(labels), Some(send(command)));
    }
    app.choose(&["End the game"]);
    assert_eq!(app.on_input(Input::Enter), None, "Enter twice ends nothing");

    app.view.room.locked = true;
    app.allow(&[Lock]);
    assert_eq!(app.choose(&["Unlock"]), Some(send(RoomCommand::Lock { locked: false })));
    app.allow(&[]);
    app.keys("m");
    let shot = app.shot();
    let choices =
        shot.text.lines().filter_map(|line| line.split('║').nth(1)?.split_once(char::is_numeric));
    let labels: Vec<_> = choices.map(|(_, label)| label.trim()).collect();
    let for_anybody = [
        "Chat or react  /",
        "Mute the chat",
        "Sit out the next games",
        "People…",
        "Move to another device…",
    ];
    assert_eq!(labels, for_anybody, "{}", shot.text);
}

#[test]
fn the_host_is_told_of_watchers_and_can_send_them_out() {
    for (lang, told, labels) in [
        (Lang::En, "2 watching. To send", ["the watchers (3)", "2  yes"]),
        (Lang::Fr, "Spectateurs : 2.", ["les spectateurs (3)", "2  oui"]),
    ] {
        let mut app = TestApp::lobby(&["Ana", "Bob"], lang);
        app.start();
        app.view.room.watchers = 2;
        app.view.room.waiting.push(Guest {
            id: GuestId(1),
            name: name("Cy"),
            person: PlayerId(99),
            waits_for: None,
            stays: false,
        });
        app.allow(&[Action::RemoveWatchers]);
        app.shot().find(told);
        assert_eq!(app.choose(&labels), Some(send(RoomCommand::RemoveWatchers)));
    }
}

#[test]
fn chat_never_covers_the_board_or_the_clues() {
    let face_up = (TestApp::racing(), [Rect::new(0, 0, 48, 24), Rect::new(48, 0, 32, 10)]);
    let dive = (
        TestApp::diving(Sector::A, json!({})),
        [Rect::new(0, 0, 40, 23), Rect::new(40, 0, 40, 16)],
    );
    for (mut app, kept_clear) in [face_up, dive] {
        let cells = |shot: Screenshot| -> Vec<_> {
            kept_clear
                .iter()
                .flat_map(|area| area.positions())
                .map(|at| shot.buffer[at].clone())
                .collect()
        };
        let before = cells(app.shot());
        (0..9).for_each(|_| app.on_event(Event::Chat(line(&"李 ".repeat(150)))));
        for keys in ["", "/"] {
            app.keys(keys);
            app.shot().assert_nothing_cut();
            assert!(
                app.shot().text.contains('李') && cells(app.shot()) == before,
                "{}",
                app.shot().text
            );
        }
    }
}

#[test]
fn chat_takes_keys_only_when_asked_and_never_the_mouse() {
    let mut app = TestApp::racing();
    app.on_event(Event::Chat(line("<b>hi</b>")));
    app.shot().find("Bob: <b>hi</b>");
    assert_eq!(app.keys(":Ça va, a1 é ?q"), []);
    let said = RoomCommand::Chat { text: text("Ça va, a1 é ?q") };
    assert_eq!(app.on_input(Input::Enter), Some(send(said)));
    assert_eq!(app.keys(&keys_of(app.wanted())), [send(app.claim_of(app.wanted()))]);

    let mut app = TestApp::racing();
    app.keys("/wait");
    let first = face_up::Suspect::at(0).expect("a suspect");
    assert_eq!(app.on_input(Input::Click((3, 1).into())), Some(send(app.claim_of(first))));
}

#[test]
fn a_draft_outlives_the_start_of_a_game_and_a_refusal() {
    let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
    app.keys("/");
    app.on_input(Input::Paste("x".repeat(400)));
    app.start();
    app.next_race();
    app.on_input(Input::Escape);
    assert_eq!(app.keys("a1").len(), 1);
    let said = Some(send(RoomCommand::Chat { text: text(&"x".repeat(300)) }));
    for _ in 0..2 {
        app.keys("/");
        assert_eq!(app.on_input(Input::Enter), said);
        app.on_event(Event::Refused(RefusalCode::RateLimited.into()));
    }
}

#[test]
fn reactions_expire_and_muting_hides_them_with_the_chat() {
    for lang in Lang::ALL {
        let mut app = TestApp::lobby(&["Ana", "Bob"], lang);
        app.start();
        for (presses, reaction) in (1..).zip(Reaction::ALL) {
            app.keys("/");
            (0..presses).for_each(|_| _ = app.on_input(Input::Right));
            app.shot().assert_nothing_cut();
            assert_eq!(app.on_input(Input::Enter), Some(send(RoomCommand::React { reaction })));
        }
        app.on_event(Event::Reaction(BOB, Reaction::Bravo));
        app.shot().find("Bravo");
        app.wait(10_000);
        assert!(!app.shot().text.contains("Bravo"));
        app.keys("m2");
        assert_eq!(app.on_input(Input::Enter), Some(Effect::Mute(true)));
        app.on_event(Event::Chat(line("hello")));
        app.keys("/");
        assert!(!app.shot().text.contains("hello") && !app.shot().text.contains("Bravo"));
    }
}

#[test]
fn a_watcher_reads_what_was_said_and_sends_nothing() {
    let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
    (app.role, app.view.me) = (Role::Watcher, None);
    app.welcome();
    app.on_event(Event::ChatHistory(vec![line("earlier")]));
    app.keys("/hello");
    app.shot().find("Bob: earlier");
    assert_eq!(app.on_input(Input::Enter), None);
}

#[test]
fn the_results_give_the_tally_and_the_replays_link() {
    let longest: Vec<_> = WIDEST.iter().map(|cluster| cluster.repeat(20)).collect();
    let short = ["Ana".to_string(), "Bob".into()];
    for (names, game, tally) in [
        (&short[..], GameKind::FaceUp, "● Ana 3/12  ▲ Bob 3/12"),
        (&longest[..], GameKind::FaceUp, "♠ 3/12 ▼ 3/12"),
        (&longest[..6], GameKind::DrShark, "♥ 3/12 ◆ 3/12"),
    ] {
        let mut app = TestApp::lobby(names, Lang::Fr);
        app.view.room.setup = Setup::new(game);
        let score = |it: &Player| Score {
            player: it.id,
            played: 12,
            wins: [(GameKind::FaceUp, 1), (GameKind::DrShark, 2)].into(),
        };
        app.view.room.tally = app.view.room.players.iter().map(score).collect();
        app.send_view();
        app.shot().find("vict. 3/12");
        app.start();
        (app.view.room.replay, app.view.room.cut_short) =
            (Some("ab".repeat(16).parse().unwrap()), true);
        app.step(photofinish_games::Game::end);
        app.view.room.host = Some(BOB);
        app.wait(5000);
        let shot = app.shot();
        shot.assert_nothing_cut();
        for text in
            [tally, "avant la fin", &format!("http://192.168.1.20:8080/replay/{}", "ab".repeat(16))]
        {
            shot.find(text);
        }
    }
}

#[test]
fn a_handicap_shows_in_the_scores_and_in_the_photo_finish() {
    let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
    app.set_seat(ME, json!({"handicap_ms": 800}));
    app.start();
    app.next_race();
    app.wait(500);
    let claim = app.claim_of(app.wanted());
    app.play(ME, claim.clone());
    app.play(BOB, claim);
    app.wait(1000);
    let shot = app.shot();
    let handicapped: Vec<_> = shot.text.lines().filter(|line| line.contains("Ana +0.8")).collect();
    assert!(matches!(handicapped[..], [_, finish] if finish.contains("ms+")), "{}", shot.text);
    shot.find("Bob arrests");
}

#[test]
fn muting_and_a_new_host_each_get_a_notice() {
    let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
    assert_eq!(app.keys("m2"), [Effect::Mute(true)]);
    app.shot().find("Muted, here and in other rooms.");
    app.view.room.host = Some(BOB);
    app.allow(&[]);
    assert!(app.shot().text.contains("is the host now."), "{}", app.shot().text);
}

#[test]
fn a_pause_offers_a_stand_in_for_somebody_who_has_dropped() {
    let mut app = TestApp::racing();
    app.view.room.paused = Some(Pause::Host);
    app.view.room.players[1].connected = false;
    let zoe = app.add_person("Zoé", true, PersonStatus::In);
    app.add_guest(zoe, Wait::GameEnd);
    app.allow(&[Action::Resume, Action::StandIn, Action::Remove, Action::GiveSeat]);
    app.shot().find("g give a seat");
    app.on_input(Input::Click(app.shot().find("have a bot stand in")));
    app.shot().find("Have a bot stand in…");
}

#[test]
fn chat_after_a_game_does_not_cover_its_replay_link() {
    let mut app = TestApp::racing();
    (app.view.room.replay, app.view.room.cut_short) =
        (Some("22".repeat(16).parse().unwrap()), true);
    app.step(photofinish_games::Game::end);
    app.wait(5000);
    (0..3).for_each(|_| app.on_event(Event::Reaction(BOB, Reaction::Bravo)));
    for text in ["Bravo!", &format!("/replay/{}", "22".repeat(16)), "ended this game early"] {
        app.shot().find(text);
    }
}

#[test]
fn chat_and_notices_do_not_cover_dr_sharks_scores() {
    let names = ["Ana", "Bob", "Cyd", "Dot", "Eve", "Fay"];
    for spies in [2, 6] {
        let mut app = TestApp::dr_shark_lobby(&names[..spies], Lang::En, json!({}));
        app.start();
        let scores =
            |shot: &Screenshot| shot.text.lines().skip(22 - spies).take(spies).collect::<String>();
        let before = scores(&app.shot());
        assert!(names[..spies].iter().all(|name| before.contains(name)), "{before}");
        for (event, shown) in [
            (Event::Chat(line(&"blub ".repeat(50))), "blub"),
            (Event::Refused(RefusalCode::Unknown.saying("glug ".repeat(50))), "glug"),
        ] {
            app.on_event(event);
            let shot = app.shot();
            shot.find(shown);
            assert_eq!(scores(&shot), before);
        }
    }
}

#[test]
fn a_click_that_stands_for_a_key_is_not_typed_into_the_chat() {
    let mut app = TestApp::diving(Sector::A, json!({}));
    app.keys("/wait");
    let click = |app: &mut TestApp, label| app.on_input(Input::Click(app.shot().find(label)));
    let piece = app.search().reach[0].expect("a piece");
    assert_eq!(click(&mut app, "Enter pull"), Some(send(Move::Pull { piece })));
    assert_eq!(click(&mut app, "u stop"), Some(send(Move::Surface)));
    let said = RoomCommand::Chat { text: text("wait") };
    assert_eq!(click(&mut app, "Enter send"), Some(send(said)));

    app.view.room.paused = Some(Pause::Host);
    app.allow(&[Action::Resume, Action::Remove]);
    app.keys("/");
    click(&mut app, "x remove");
    app.on_input(Input::Enter);
    app.keys("2");
    assert_eq!(app.on_input(Input::Enter), Some(send(RoomCommand::Remove { player: BOB })));
}

#[test]
fn a_draft_is_edited_at_its_cursor() {
    let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
    app.keys("/wat");
    app.on_input(Input::Left);
    app.keys("i");
    assert_eq!(app.on_input(Input::Enter), Some(send(RoomCommand::Chat { text: text("wait") })));
}

#[test]
fn unread_lines_are_counted_until_the_chat_is_opened_and_show_over_a_practice() {
    let mut app = TestApp::dr_shark_lobby(&["Ana", "Bob"], Lang::Fr, json!({}));
    app.keys("t");
    (0..120).for_each(|_| app.on_event(Event::Chat(line("attends"))));
    app.shot().find("Bob: attends");
    app.on_input(Input::Escape);
    app.wait(60_000);
    app.shot().assert_nothing_cut();
    app.shot().find("/ discuter (99)");
    app.keys("/");
    app.on_input(Input::Escape);
    app.shot().find("/ discuter  m");
}

#[test]
fn muting_a_watchers_window_mutes_no_other() {
    let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
    (app.role, app.view.me) = (Role::Watcher, None);
    app.welcome();
    assert_eq!(app.keys("m2"), []);
    app.on_event(Event::Chat(line("hello")));
    app.shot().find("Muted in this window.");
    assert!(!app.shot().text.contains("hello"));
}

#[test]
fn the_chat_scrolls_to_its_first_line_and_no_further() {
    let mut app = TestApp::racing();
    let long = line(&"blub ".repeat(50));
    app.on_event(Event::ChatHistory([vec![line("first")], vec![long; 8]].concat()));
    app.keys("/");
    (0..100).for_each(|_| _ = app.on_input(Input::Up));
    app.shot().find("Bob: first");
    app.on_input(Input::Down);
    assert!(!app.shot().text.contains("Bob: first"));

    app.on_input(Input::Enter);
    ["one", "two", "three", "latest"]
        .into_iter()
        .for_each(|said| app.on_event(Event::Chat(line(said))));
    app.shot().find("Bob: latest");
}
