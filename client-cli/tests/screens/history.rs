//! A room's history, its records, and a record that falls.

use std::ops::Range;

use photofinish::{
    client::{Error, Role},
    text::Lang,
    tui::{Effect, Input},
};
use photofinish_protocol::{history::*, *};

use crate::{
    fit::WIDEST,
    test_app::{BOB, ME, TestApp, name},
};

fn replay(number: u32) -> ReplayId {
    format!("{number:032x}").parse().expect("32 hex digits")
}

fn page(numbers: Range<u32>, names: &[&str], next: Option<i64>) -> HistoryPage {
    let game = |number| {
        let player = |(seat, called): (usize, &&str)| PastPlayer {
            name: name(called),
            mark: 0,
            bot: None,
            score: (seat != 1).then_some(number),
            won: seat == 0,
            stood_in: seat == 2,
        };
        let players = names.iter().enumerate().map(player).collect();
        // Noon on 15 June 2026, in UTC.
        let (ended_at, game) = (1_781_524_800, GameKind::FaceUp);
        PastGame { replay: replay(number), game, ended_at, cut_short: true, players }
    };
    HistoryPage { games: numbers.map(game).collect(), next }
}

#[test]
fn the_history_fetches_each_page_once_and_gives_date_scores_and_replay() {
    let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
    assert_eq!(app.keys("h"), [Effect::FetchHistory { before: None }]);
    app.screen.on_history(Ok(page(0..50, &["Ana", "Bob"], Some(77))));
    let fetched: Vec<_> = (0..60).filter_map(|_| app.on_input(Input::Down)).collect();
    assert_eq!(fetched, [Effect::FetchHistory { before: Some(77) }]);
    app.screen.on_history(Ok(page(50..53, &["Ana", "Bob"], None)));
    assert_eq!(app.on_input(Input::Right), None);
    for text in [
        "53/53",
        "▸ 2026-06-1",
        "Face Up    ★ Ana 52, Bob left",
        &format!("/replay/{}", replay(52)),
    ] {
        app.shot().find(text);
    }
    assert_eq!(app.on_input(Input::Enter), Some(Effect::FetchReplay(replay(52))));
    app.start();
    app.shot().find("A1");
}

#[test]
fn a_page_that_failed_can_be_asked_for_again_and_the_longest_names_fit() {
    let longest: Vec<_> = WIDEST.iter().map(|cluster| cluster.repeat(20)).collect();
    for lang in Lang::ALL {
        let mut app = TestApp::lobby(&["Ana"], lang);
        app.keys("h");
        app.screen
            .on_history(Err(Error::Unreachable { server: "there".into(), cause: "cut".into() }));
        app.shot().find("there (cut)");
        assert_eq!(app.on_input(Input::Enter), Some(Effect::FetchHistory { before: None }));
        app.screen.on_history(Ok(page(
            0..50,
            &Vec::from_iter(longest.iter().map(|it| &**it)),
            None,
        )));
        let shot = app.shot();
        shot.assert_nothing_cut();
        assert!(shot.text.matches(WIDEST[7]).count() == 20, "{}", shot.text);
    }
}

fn record(feat: Feat, replay: ReplayId, beat: Option<u32>) -> RoomRecord {
    RoomRecord { feat, player: BOB, value: 312, replay, beat }
}

#[test]
fn the_results_tell_only_of_a_record_that_fell_in_this_game() {
    let mut app = TestApp::racing();
    app.end_game();
    let this_game = app.view.room.replay.unwrap();
    app.view.members_only.as_mut().unwrap().records = vec![
        record(Feat::QuickestReaction, this_game, Some(350)),
        record(Feat::ClosestFinish, this_game, None),
        record(Feat::BestDossier, replay(1), Some(9)),
    ];
    app.send_view();
    app.shot().find("New record! Quickest reaction: 312 ms, Bob (was 350 ms)");
    assert_eq!(app.shot().text.matches("New record").count(), 1);
}

#[test]
fn the_lobby_gives_the_last_replay_and_the_records_to_its_people_alone() {
    let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
    let records = vec![record(Feat::BestDossier, replay(1), None)];
    app.view.members_only = Some(MembersView { call: None, last_replay: Some(replay(2)), records });
    app.view.room.tally =
        vec![Score { player: ME, played: 7, wins: [(GameKind::DrShark, 3)].into() }];
    app.send_view();
    app.shot().find(&format!("Last game: http://192.168.1.20:8080/replay/{}", replay(2)));
    app.choose(&["Records and wins"]);
    let shot = app.shot();
    shot.find("Best dossier: 312 pts, Bob");
    let ana = shot.text.lines().find(|line| line.starts_with("Ana")).unwrap();
    assert_eq!(Vec::from_iter(ana.split_whitespace()), ["Ana", "0", "3", "7"]);

    app.arrive_as(Role::Watcher);
    assert_eq!(app.keys("wh"), []);
}
