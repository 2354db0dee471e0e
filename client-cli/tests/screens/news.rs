//! Whatever changes a player's position is told, truly, when it happens.

use photofinish::{client::Event, text::Lang, tui::Input};
use photofinish_protocol::{
    dr_shark::{Move, *},
    *,
};
use serde_json::json;

use crate::test_app::{BOB, ME, TestApp, name};

#[test]
fn a_departure_a_new_host_and_a_seat_that_changes_hands_are_told_during_either_game() {
    for game in GameKind::ALL {
        let mut app = TestApp::lobby(&["Ana", "Bob", "Cy"], Lang::En);
        app.view.room.setup = Setup::new(game);
        app.start();
        type Change = fn(&mut RoomView);
        let cy_leaves: Change = |room| {
            room.departed.extend(room.players.pop());
            room.people[2].status = photofinish_protocol::PersonStatus::Gone;
        };
        let changes: [(Change, &str); 4] = [
            (cy_leaves, "Cy is no longer in the room."),
            (|room| room.host = Some(BOB), "Bob is the host now."),
            (|room| room.players[1].stand_in = Some(BotLevel::Easy), "A bot plays for Bob."),
            (|room| room.players[1].name = name("Di"), "Di now has the seat of Bob."),
        ];
        for (change, told) in changes {
            change(&mut app.view.room);
            app.send_view();
            app.shot().find(told);
        }
    }
}

#[test]
fn what_the_server_does_for_a_spy_whose_time_ran_out_is_told() {
    for (task, told) in [
        (Task::Place, "placed at random"),
        (Task::Move, "moved at random"),
        (Task::Dive, "the search of Ana"),
    ] {
        let mut app = TestApp::dr_shark_lobby(&["Ana", "Bob"], Lang::En, json!({"think_s": 30}));
        app.start();
        app.bots_until(|app| app.is_asked(task));
        app.wait(30_000);
        app.shot().find("Time ran out");
        app.shot().find(told);
    }
}

/// The screen after the server has sent this as the latest news of Bob.
fn told(story: Story, lang: Lang) -> String {
    let mut app = TestApp::dr_shark_lobby(&["Ana", "Bob"], lang, json!({}));
    app.start();
    app.game = None;
    let Some(GameView::DrShark(game)) = &mut app.view.room.game else { panic!("no Dr. Shark") };
    game.news.push(News { number: 1, spy: BOB, story });
    app.send_view();
    app.shot().assert_nothing_cut();
    app.shot().text
}

#[test]
fn a_lost_service_and_a_spoilt_handful_are_told_as_what_they_are() {
    let haul = Haul {
        sector: Sector::D,
        ending: Ending::Complete,
        kept: Vec::new(),
        returned: Vec::new(),
        proofs: Vec::new(),
        points: 0,
        lost: Vec::new(),
        not_offered: Vec::new(),
    };
    let why = ServiceObstacle::NothingToTake;
    let not_offered = vec![NotOffered { service: Service::Paoletta, why }];
    for (story, en, fr) in [
        (Story::Declined { timed_out: false }, "Bob hires nobody.", "n’engage personne"),
        (Story::Declined { timed_out: true }, "Time ran out: Bob", "Temps écoulé"),
        (Story::Withdrew { service_lost_by: Some(ME) }, "nobody left", "plus personne"),
        (Story::Searched(Haul { not_offered, ..haul.clone() }), "Paoletta:", "Paoletta :"),
        (Story::Searched(Haul { lost: Category::ALL.into(), ..haul }), "spoilt", "gâchée"),
    ] {
        for (lang, words) in [(Lang::En, en), (Lang::Fr, fr)] {
            let screen = told(story.clone(), lang);
            assert!(screen.contains(words), "{screen}");
        }
    }
}

#[test]
fn what_is_still_needed_leaves_out_a_colour_that_a_shark_has_spoilt() {
    let mut app = TestApp::diving(Sector::D, json!({}));
    app.bots_until(|app| {
        let game = app.dr_shark();
        let has_begun = game.dossiers.iter().any(|it| it.spies == [ME] && !it.lacks.is_empty());
        has_begun && app.is_asked(Task::Search) && app.search().sector.is_blind()
    });
    let needs = |app: &TestApp| {
        let shot = app.shot();
        let first = shot.find("You still need").y + 1;
        (40..80).map(|x| shot.buffer[(x, first)].symbol()).collect::<String>().trim().to_string()
    };
    assert_ne!(needs(&app), "");
    app.game = None;
    let Some(GameView::DrShark(game)) = &mut app.view.room.game else { panic!("no Dr. Shark") };
    game.search.as_mut().expect("a search").lost = Category::ALL.into();
    app.send_view();
    assert_eq!(needs(&app), "");
}

#[test]
fn the_rules_give_the_proofs_and_the_textures_during_a_game() {
    for (lang, proof) in [(Lang::En, "dagger, 2 pieces"), (Lang::Fr, "poignard, 2 indices")] {
        let mut app = TestApp::dr_shark_lobby(&["Ana", "Bob"], lang, json!({}));
        app.start();
        app.keys("?");
        app.on_input(Input::Enter);
        app.shot().assert_nothing_cut();
        app.shot().find(proof);
        app.shot().find("(§ crocodile");
    }
}

#[test]
fn somebody_who_waits_for_a_seat_can_practise() {
    let mut app = TestApp::dr_shark_lobby(&["Ana", "Bob"], Lang::En, json!({}));
    app.start();
    app.role = photofinish::client::Role::Guest(GuestId(1));
    app.welcome();
    app.on_input(Input::Click(app.shot().find("t practise")));
    app.shot().find("A practice dive");
}

#[test]
fn every_illegal_move_has_a_reason_of_its_own_in_french() {
    let mut app = TestApp::diving(Sector::A, json!({}));
    app.play(ME, Move::Surface);
    app.screen = photofinish::tui::RoomScreen::new(String::new(), Lang::Fr);
    app.welcome();
    let mut screens = std::collections::BTreeSet::new();
    for &reason in IllegalMove::ALL {
        app.on_event(Event::Refused(reason.into()));
        let screen = app.shot().text;
        assert!(!screen.contains(&reason.advice()[..15]), "{screen}");
        assert!(screens.insert(screen), "{reason:?}");
    }
}
