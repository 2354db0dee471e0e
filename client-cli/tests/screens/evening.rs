//! The host's menu, the chat, the tally and handicaps.

use photofinish::{
    client::{Event, Role},
    text::Lang,
    tui::{Input, Wish},
};
use photofinish_protocol::{
    dr_shark::{Move, Sector},
    *,
};
use ratatui::layout::Rect;
use serde_json::json;

use crate::{
    fit::WIDEST,
    stage::{BOB, ME, Shot, Stage, keys_of, name, send},
};

fn text(text: &str) -> ChatText {
    text.to_string().try_into().expect("a line of chat")
}

fn line(said: &str) -> ChatLine {
    ChatLine { player: BOB, name: name("Bob"), text: text(said) }
}

/// Opens the menu, and clicks through it.
#[track_caller]
fn choose(stage: &mut Stage, labels: &[&str]) -> Option<Wish> {
    stage.keys("M");
    labels.iter().fold(None, |_, label| stage.press(Input::Click(stage.shot().find(label))))
}

#[test]
fn the_menu_holds_each_command_that_the_host_may_give() {
    use Action::*;
    let mut stage = Stage::lobby(&["Ana", "Bob", "Cy"], Lang::En);
    stage.start();
    stage.view.room.players[2].connected = false;
    stage.allow(&[Pause, End, Lock, MakeHost, StandIn, ClearTally]);
    stage.shot().find("Cy has dropped.");
    let stand_in = RoomCommand::StandIn { player: PlayerId(2), level: BotLevel::Easy };
    for (labels, command) in [
        (&["Pause"][..], RoomCommand::Pause),
        (&["End the game", "2  yes"], RoomCommand::End),
        (&["Lock the room"], RoomCommand::Lock { locked: true }),
        (&["Hand over", "1  Bob"], RoomCommand::MakeHost { player: BOB }),
        (&["Have a bot stand in", "1  Cy", "easy bot"], stand_in),
        (&["Clear the tally", "2  yes"], RoomCommand::ClearTally),
    ] {
        assert_eq!(choose(&mut stage, labels), Some(send(command)));
    }
    choose(&mut stage, &["End the game"]);
    assert_eq!(stage.press(Input::Enter), None, "Enter twice ends nothing");

    stage.view.room.locked = true;
    stage.allow(&[Lock]);
    assert_eq!(choose(&mut stage, &["Unlock"]), Some(send(RoomCommand::Lock { locked: false })));
    stage.allow(&[]);
    stage.keys("m");
    let shot = stage.shot();
    let choices = shot.text.lines().filter(|line| line.contains("║   ") || line.contains("║ ▸"));
    let numbered =
        |line: &&str| line.split('║').nth(1).is_some_and(|it| it.contains(char::is_numeric));
    assert_eq!(choices.filter(numbered).count(), 2, "{}", shot.text);
}

#[test]
fn the_host_is_told_of_watchers_and_can_send_them_out() {
    for (lang, told, labels) in [
        (Lang::En, "2 watching. To send", ["the watchers (3)", "2  yes"]),
        (Lang::Fr, "Spectateurs : 2.", ["les spectateurs (3)", "2  oui"]),
    ] {
        let mut stage = Stage::lobby(&["Ana", "Bob"], lang);
        stage.start();
        stage.view.room.watchers = 2;
        stage.view.room.waiting.push(Guest { id: GuestId(1), name: name("Cy") });
        stage.allow(&[Action::RemoveWatchers]);
        stage.shot().find(told);
        assert_eq!(choose(&mut stage, &labels), Some(send(RoomCommand::RemoveWatchers)));
    }
}

#[test]
fn chat_never_covers_the_board_or_the_clues() {
    let face_up = (Stage::racing(), [Rect::new(0, 0, 48, 24), Rect::new(48, 0, 32, 10)]);
    let dive =
        (Stage::diving(Sector::A, json!({})), [Rect::new(0, 0, 40, 23), Rect::new(40, 0, 40, 16)]);
    for (mut stage, kept_clear) in [face_up, dive] {
        let cells = |shot: Shot| -> Vec<_> {
            kept_clear
                .iter()
                .flat_map(|area| area.positions())
                .map(|at| shot.buffer[at].clone())
                .collect()
        };
        let before = cells(stage.shot());
        (0..9).for_each(|_| stage.hear(Event::Chat(line(&"李 ".repeat(150)))));
        for keys in ["", "/"] {
            stage.keys(keys);
            stage.shot().assert_whole();
            assert!(
                stage.shot().text.contains('李') && cells(stage.shot()) == before,
                "{}",
                stage.shot().text
            );
        }
    }
}

#[test]
fn chat_takes_keys_only_when_asked_and_never_the_mouse() {
    let mut stage = Stage::racing();
    stage.hear(Event::Chat(line("<b>hi</b>")));
    stage.shot().find("Bob: <b>hi</b>");
    assert_eq!(stage.keys(":Ça va, a1 é ?q"), []);
    let said = RoomCommand::Chat { text: text("Ça va, a1 é ?q") };
    assert_eq!(stage.press(Input::Enter), Some(send(said)));
    assert_eq!(stage.keys(&keys_of(stage.wanted())), [send(stage.claim_of(stage.wanted()))]);

    let mut stage = Stage::racing();
    stage.keys("/wait");
    let first = face_up::Suspect::at(0).expect("a suspect");
    assert_eq!(stage.press(Input::Click((3, 1).into())), Some(send(stage.claim_of(first))));
}

#[test]
fn a_draft_outlives_the_start_of_a_game_and_a_refusal() {
    let mut stage = Stage::lobby(&["Ana", "Bob"], Lang::En);
    stage.keys("/");
    stage.press(Input::Paste("x".repeat(400)));
    stage.start();
    stage.next_race();
    assert_eq!(stage.keys("a1").len(), 1);
    let said = Some(send(RoomCommand::Chat { text: text(&"x".repeat(300)) }));
    for _ in 0..2 {
        stage.keys("/");
        assert_eq!(stage.press(Input::Enter), said);
        stage.hear(Event::Refused(RefusalCode::RateLimited.into()));
    }
}

#[test]
fn reactions_pass_and_muting_hides_them_with_the_chat() {
    for lang in Lang::ALL {
        let mut stage = Stage::lobby(&["Ana", "Bob"], lang);
        stage.start();
        for (presses, reaction) in (1..).zip(Reaction::ALL) {
            stage.keys("/");
            (0..presses).for_each(|_| _ = stage.press(Input::Right));
            stage.shot().assert_whole();
            assert_eq!(stage.press(Input::Enter), Some(send(RoomCommand::React { reaction })));
        }
        stage.hear(Event::Reaction(BOB, Reaction::Bravo));
        stage.shot().find("Bravo");
        stage.wait(10_000);
        assert!(!stage.shot().text.contains("Bravo"));
        stage.keys("m2");
        assert_eq!(stage.press(Input::Enter), Some(Wish::Mute(true)));
        stage.hear(Event::Chat(line("hello")));
        stage.keys("/");
        assert!(!stage.shot().text.contains("hello") && !stage.shot().text.contains("Bravo"));
    }
}

#[test]
fn a_watcher_reads_what_was_said_and_sends_nothing() {
    let mut stage = Stage::lobby(&["Ana", "Bob"], Lang::En);
    (stage.role, stage.view.me) = (Role::Watcher, None);
    stage.welcome();
    stage.hear(Event::ChatHistory(vec![line("earlier")]));
    stage.keys("/hello");
    stage.shot().find("Bob: earlier");
    assert_eq!(stage.press(Input::Enter), None);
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
        let mut stage = Stage::lobby(names, Lang::Fr);
        stage.view.room.setup = Setup::new(game);
        let score = |it: &Player| Score {
            player: it.id,
            played: 12,
            wins: [(GameKind::FaceUp, 1), (GameKind::DrShark, 2)].into(),
        };
        stage.view.room.tally = stage.view.room.players.iter().map(score).collect();
        stage.show();
        stage.shot().find("★ 3/12");
        stage.start();
        (stage.view.room.replay, stage.view.room.cut_short) =
            (Some(ReplayId("ab".repeat(16))), true);
        stage.step(photofinish_games::Game::end);
        stage.view.room.host = Some(BOB);
        stage.wait(5000);
        let shot = stage.shot();
        shot.assert_whole();
        for text in
            [tally, "avant la fin", &format!("http://192.168.1.20:8080/replay/{}", "ab".repeat(16))]
        {
            shot.find(text);
        }
    }
}

#[test]
fn a_handicap_shows_in_the_scores_and_in_the_photo_finish() {
    let mut stage = Stage::lobby(&["Ana", "Bob"], Lang::En);
    stage.set_seat(ME, json!({"handicap_ms": 800}));
    stage.start();
    stage.next_race();
    stage.wait(500);
    let claim = stage.claim_of(stage.wanted());
    stage.play(ME, claim.clone());
    stage.play(BOB, claim);
    stage.wait(1000);
    let shot = stage.shot();
    let handicapped: Vec<_> = shot.text.lines().filter(|line| line.contains("Ana +0.8")).collect();
    assert!(matches!(handicapped[..], [_, finish] if finish.contains("ms+")), "{}", shot.text);
    shot.find("Bob arrests");
}

#[test]
fn muting_and_a_new_host_each_get_a_word() {
    let mut stage = Stage::lobby(&["Ana", "Bob"], Lang::En);
    assert_eq!(stage.keys("m2"), [Wish::Mute(true)]);
    stage.shot().find("Muted, here and in other rooms.");
    stage.view.room.host = Some(BOB);
    stage.allow(&[]);
    assert!(stage.shot().text.contains("is the host now."), "{}", stage.shot().text);
}

#[test]
fn a_pause_offers_a_stand_in_for_somebody_who_has_dropped() {
    let mut stage = Stage::racing();
    stage.view.room.paused = Some(Pause::Host);
    stage.allow(&[Action::Resume, Action::StandIn, Action::Remove, Action::GiveSeat]);
    stage.shot().find("g give a seat");
    stage.press(Input::Click(stage.shot().find("have a bot stand in")));
    stage.shot().find("Have a bot stand in…");
}

#[test]
fn talk_after_a_game_leaves_its_replay_link_in_sight() {
    let mut stage = Stage::racing();
    (stage.view.room.replay, stage.view.room.cut_short) = (Some(ReplayId("again".into())), true);
    stage.step(photofinish_games::Game::end);
    stage.wait(5000);
    (0..3).for_each(|_| stage.hear(Event::Reaction(BOB, Reaction::Bravo)));
    for text in ["Bravo!", "/replay/again", "ended this game early"] {
        stage.shot().find(text);
    }
}

#[test]
fn a_passing_word_leaves_dr_sharks_scores_in_sight() {
    let names = ["Ana", "Bob", "Cyd", "Dot", "Eve", "Fay"];
    for spies in [2, 6] {
        let mut stage = Stage::poolside(&names[..spies], Lang::En, json!({}));
        stage.start();
        let scores =
            |shot: &Shot| shot.text.lines().skip(22 - spies).take(spies).collect::<String>();
        let before = scores(&stage.shot());
        assert!(names[..spies].iter().all(|name| before.contains(name)), "{before}");
        for (event, shown) in [
            (Event::Chat(line(&"blub ".repeat(50))), "blub"),
            (Event::Refused(RefusalCode::Unknown.saying("glug ".repeat(50))), "glug"),
        ] {
            stage.hear(event);
            let shot = stage.shot();
            shot.find(shown);
            assert_eq!(scores(&shot), before);
        }
    }
}

#[test]
fn a_click_that_stands_for_a_key_is_not_typed_into_the_chat() {
    let mut stage = Stage::diving(Sector::A, json!({}));
    stage.keys("/wait");
    let click = |stage: &mut Stage, label| stage.press(Input::Click(stage.shot().find(label)));
    let piece = stage.search().reach[0].expect("a piece");
    assert_eq!(click(&mut stage, "Enter pull"), Some(send(Move::Pull { piece })));
    assert_eq!(click(&mut stage, "u stop"), Some(send(Move::Surface)));
    let said = RoomCommand::Chat { text: text("wait") };
    assert_eq!(click(&mut stage, "Enter send"), Some(send(said)));

    stage.view.room.paused = Some(Pause::Host);
    stage.allow(&[Action::Resume, Action::Remove]);
    stage.keys("/");
    click(&mut stage, "x remove");
    assert_eq!(stage.press(Input::Enter), Some(send(RoomCommand::Remove { player: BOB })));
}

#[test]
fn the_chat_scrolls_to_its_first_line_and_no_further() {
    let mut stage = Stage::racing();
    let long = line(&"blub ".repeat(50));
    stage.hear(Event::ChatHistory([vec![line("first")], vec![long; 8]].concat()));
    stage.keys("/");
    (0..100).for_each(|_| _ = stage.press(Input::Up));
    stage.shot().find("Bob: first");
    stage.press(Input::Down);
    assert!(!stage.shot().text.contains("Bob: first"));

    stage.press(Input::Enter);
    ["one", "two", "three", "latest"]
        .into_iter()
        .for_each(|said| stage.hear(Event::Chat(line(said))));
    stage.shot().find("Bob: latest");
}
