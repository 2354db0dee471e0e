//! Dr. Shark's screens, with the real rules behind them.

use std::collections::BTreeSet;

use photofinish::{
    client::Event,
    text::Lang,
    tui::{Effect, Input},
};
use photofinish_protocol::{
    dr_shark::{Move, *},
    *,
};
use ratatui::{
    layout::{Position, Rect},
    style::Color,
};
use serde_json::json;

use crate::{
    fit::WIDEST,
    test_app::{ME, TestApp, send},
};

const WINDOW: Rect = Rect::new(0, 2, 40, 20);

/// The cells of the window that show some of a piece.
fn felt_cells(app: &TestApp) -> Vec<Position> {
    let buffer = app.shot().buffer;
    WINDOW.positions().filter(|&at| matches!(buffer[at].bg, Color::Indexed(234..))).collect()
}

#[test]
fn every_phase_fits_80_by_24_with_the_longest_names() {
    for (spies, lang, touch, rounds) in
        [(6, Lang::Fr, "clear", 5), (5, Lang::En, "blind", 5), (2, Lang::Fr, "blind", 10)]
    {
        let names: Vec<_> = WIDEST[..spies].iter().map(|cluster| cluster.repeat(20)).collect();
        let mut app =
            TestApp::dr_shark_lobby(&names, lang, json!({"touch": touch, "rounds": rounds}));
        app.start();
        let (mut sectors, mut last) = (BTreeSet::new(), None);
        app.bots_until(|app| {
            let game = app.dr_shark().clone();
            sectors.extend(game.search.as_ref().map(|search| search.sector));
            if last.replace(game.clone()).as_ref() != Some(&game) {
                app.shot().assert_nothing_cut();
            }
            game.turn.is_none()
        });
        assert_eq!(sectors.len(), 5);
        let assert_named = |app: &TestApp| {
            let shot = app.shot();
            shot.assert_nothing_cut();
            assert!(names.iter().all(|name| shot.text.contains(name)), "{}", shot.text);
        };
        app.keys("i");
        assert_named(&app);
        app.wait(5000);
        assert_named(&app);
        let shot = app.shot();
        let aboard = shot.text.lines().find(|line| line.contains('┥')).expect("a helicopter");
        let marks = aboard.matches(['●', '▲', '✚', '♣', '♥', '◆']).count();
        assert_eq!(marks, app.dr_shark().winners.len(), "{}", shot.text);
        app.keys("?");
        app.shot().assert_nothing_cut();
    }
}

#[test]
fn a_larger_window_shows_the_dossiers_too_and_then_doubles_the_water() {
    let mut felt = Vec::new();
    for size in [(80, 24), (120, 30), (100, 40), (120, 44), (200, 50)] {
        let mut app = TestApp::diving(Sector::A, json!({"touch": "clear"}));
        app.size = size;
        app.wait(800);
        let shot = app.shot();
        let is_felt = |cell: &&ratatui::buffer::Cell| matches!(cell.bg, Color::Indexed(234..));
        felt.push((
            shot.buffer.content.iter().filter(is_felt).count(),
            shot.text.contains("piece held"),
        ));
        let mut last = None;
        app.bots_until(|app| {
            if last.replace(app.dr_shark().turn) != Some(app.dr_shark().turn) {
                app.shot().assert_nothing_cut();
            }
            app.dr_shark().round == 4
        });
    }
    let against_smallest = felt.iter().map(|&(cells, dossiers)| (cells > 3 * felt[0].0, dossiers));
    let meant = [(false, false), (false, true), (false, true), (true, false), (true, true)];
    assert_eq!(against_smallest.collect::<Vec<_>>(), meant);
}

#[test]
fn the_bell_rings_once_when_a_turn_begins_and_closes_the_dossiers() {
    let mut app = TestApp::diving(Sector::E, json!({}));
    assert!(app.screen.take_bell());
    app.play(ME, Move::Surface);
    app.keys("i");
    app.shot().find("piece held");
    assert!(!app.screen.take_bell());
    app.bots_until(|app| app.is_asked(Task::Move));
    assert!(app.screen.take_bell() && !app.shot().text.contains("piece held"));
    app.act(Input::Escape);
    app.act(Input::Enter);
    assert!(app.is_asked(Task::Dive) && !app.screen.take_bell());
}

#[test]
fn a_piece_shows_only_under_the_finger_by_keys_or_mouse_and_fades() {
    let mut app = TestApp::diving(Sector::A, json!({}));
    assert_eq!(felt_cells(&app), []);
    assert_eq!(app.keys("F"), [send(Gesture::Hand(Hand { slot: 0, x: 127, y: 127 }))]);
    let felt = felt_cells(&app);
    assert!(
        felt.len() > 30 && felt.iter().all(|at| at.x.abs_diff(20) <= 8 && at.y.abs_diff(12) <= 4)
    );
    app.wait(1500);
    assert_eq!(felt_cells(&app), []);

    assert!(app.on_input(Input::Hover(Position::new(14, 10))).is_some());
    assert_eq!(
        app.on_input(Input::Hover(Position::new(15, 10))),
        None,
        "ten hands a second at most"
    );
    let felt = felt_cells(&app);
    assert!(!felt.is_empty() && felt.iter().all(|at| at.x < 24));
}

#[test]
fn azerty_chooses_a_pad_and_a_slip_beside_the_nine_keys_opens_nothing() {
    let mut app = TestApp::diving(Sector::A, json!({}));
    app.allow(&[Action::Remove, Action::GiveSeat]);
    app.keys("\"xgh");
    let piece = app.search().reach[2].expect("a piece");
    assert_eq!(app.on_input(Input::Enter), Some(send(Move::Pull { piece })));
    assert_eq!(app.keys(" U"), [send(Move::Stir), send(Move::Surface)]);
}

#[test]
fn a_clear_touch_names_the_piece_even_without_colour_and_the_aid_strikes_out_what_is_used() {
    let mut app = TestApp::diving(Sector::B, json!({"touch": "clear"}));
    app.display.colour = false;
    app.wait(800);
    let words = app.mine().reach[0].as_ref().and_then(|felt| felt.words).expect("words");
    let texture = json!(words.texture).as_str().expect("a word").to_string();
    let shot = app.shot();
    assert!(shot.text.lines().nth(21).expect("a line").contains(&texture), "{}", shot.text);
    assert!(shot.text.matches(['░', '▒', '▓', '█']).count() > 120, "{}", shot.text);
    assert!(!shot.text.contains('✗'));
    app.act(Input::Enter);
    app.shot().find(&format!("✗ {texture}"));
    app.shot().find("Kept 1");
}

#[test]
fn the_clap_is_shown_and_a_key_meant_for_the_search_does_nothing_after_it() {
    let mut app = TestApp::diving(Sector::C, json!({}));
    app.wait(26_500);
    app.shot().find(" 4 s");
    app.wait(3600);
    app.shot().find("CLAP!");
    assert_eq!(app.keys("hxfd"), []);
    app.shot().find("CLAP!");
}

#[test]
fn a_handful_is_sorted_by_digits_and_gives_one_piece_of_each_colour_without_a_shark() {
    let mut app = TestApp::diving(Sector::D, json!({}));
    let gauge = app.shot().find("██");
    app.act(Input::Click(Position::new(gauge.x + 22, gauge.y)));
    app.act(Input::Click(app.shot().find("[?]")));
    let handful = app.search().handful.clone();
    assert_eq!(handful.len(), 12);
    let key = |pile: usize| Input::Char(char::from(b'1' + pile as u8 % 5));
    app.act(key(handful[0].piece.category as usize + 1));
    assert_eq!(app.search().sorted, []);
    // All typed before the server has answered any.
    let sorts: Vec<_> =
        handful.iter().filter_map(|it| app.on_input(key(it.piece.category as usize))).collect();
    for sort in sorts {
        let Effect::Send(Command::Play(play)) = sort else { panic!("{sort:?}") };
        app.play(ME, play);
    }
    let colours: BTreeSet<_> = handful.iter().map(|it| it.piece.category).collect();
    let left = colours.len() - app.search().lost.len();
    (0..left).for_each(|_| app.act(Input::Enter));
    let news = app.dr_shark().news.last().expect("news");
    assert!(matches!(&news.story, Story::Searched(haul) if haul.kept.len() == left && left > 0));
}

#[test]
fn the_heap_is_picked_by_arrows_and_others_see_the_hand() {
    let mut app = TestApp::diving(Sector::E, json!({}));
    app.on_input(Input::Down);
    let hand = Hand { slot: 4, x: 127, y: 127 };
    assert_eq!(app.on_input(Input::Right), Some(send(Gesture::Hand(hand))));
    let piece = app.search().heap[4].handle;
    assert_eq!(app.on_input(Input::Enter), Some(send(Move::Pick { piece })));
    assert_eq!(app.keys(" "), [send(Move::Rummage)]);

    app.bots_until(|app| {
        let is_blind = app.dr_shark().search.as_ref().is_some_and(|it| it.sector.is_blind());
        is_blind && !app.is_asked(Task::Search)
    });
    app.wait(3000);
    app.on_event(Event::Gesture(PlayerId(1), Gesture::Hand(Hand { slot: 200, x: 0, y: 0 })));
    app.on_event(Event::Gesture(PlayerId(1), Gesture::Hand(Hand { slot: 1, x: 255, y: 255 })));
    assert_eq!(app.shot().buffer[(39, 21)].symbol(), "▲");
    assert_eq!(felt_cells(&app), []);
}

#[test]
fn each_service_is_hired_by_keys_or_declined() {
    for service in [Service::Paoletta, Service::Babanipoulos] {
        let mut app = TestApp::dr_shark_lobby(&["Ana", "Bob"], Lang::Fr, json!({}));
        app.start();
        app.bots_until(|app| matches!(&app.mine().offers[..], [offer] if offer.service == service));
        assert_eq!(app.on_input(Input::Enter), None, "a late pull hires nobody");
        app.wait(3000);
        assert_eq!(app.keys("N"), [send(Move::Decline)]);
        for chosen in 0..=service.price() {
            app.shot().assert_nothing_cut();
            assert_eq!(app.shot().text.contains("Vous prenez"), chosen > 0);
            app.act(Input::Enter);
        }
        let news = app.dr_shark().news.last().expect("news");
        assert!(matches!(&news.story, Story::Served(deal) if deal.gave.len() == service.price()));
        let verb = if service == Service::Paoletta { "prend" } else { "échange" };
        app.shot().find(&format!("{service:?} {verb}"));
    }
}

#[test]
fn a_practice_dive_hides_its_piece_until_asked() {
    for lang in Lang::ALL {
        let mut app = TestApp::dr_shark_lobby(&["Ana"], lang, json!({}));
        app.keys("t");
        for _ in 0..10 {
            assert_eq!((felt_cells(&app).len(), app.on_input(Input::Enter)), (0, None));
            assert!(felt_cells(&app).len() > 120);
            app.shot().assert_nothing_cut();
            app.on_input(Input::Enter);
        }
        app.on_input(Input::Escape);
        app.shot().find("KRTBM");
    }
}

#[test]
fn a_handful_s_size_can_be_typed_in_two_digits() {
    for (typed, size) in [("12", 12), ("20", 20), ("&à", 10), ("35", 5), ("123", 3), ("0", 1)] {
        let mut app = TestApp::diving(Sector::D, json!({}));
        app.keys(typed);
        assert_eq!(app.on_input(Input::Enter), Some(send(Move::Grab { size })), "{typed}");
    }
}

#[test]
fn an_illegal_move_or_pick_is_given_its_reason_in_french_too() {
    let mut app = TestApp::dr_shark_lobby(&["Ana", "Bob"], Lang::Fr, json!({}));
    app.start();
    app.bots_until(|app| app.is_asked(Task::Move));
    app.wait(3000);
    for (spy, reason) in [(ME, "déjà dans ce secteur"), (PlayerId(1), "autre espion est là")] {
        let space = app.dr_shark().spy(spy).and_then(|spy| spy.space).expect("a pawn");
        app.act(Input::Char(char::from(b'a' + space.sector as u8)));
        app.shot().find(reason);
    }

    let shark = |app: &TestApp| {
        let search = app.dr_shark().search.as_ref().filter(|_| app.is_asked(Task::Search))?;
        search.heap.iter().position(|found| found.piece.is_shark())
    };
    app.bots_until(|app| shark(app).is_some());
    app.act(Input::Item(shark(&app).expect("a shark")));
    app.shot().find("On ne prend pas un requin.");
}

#[test]
fn a_thinking_time_of_zero_reads_as_no_limit() {
    let shot = TestApp::dr_shark_lobby(&["Ana"], Lang::En, json!({"think_s": 0})).shot();
    assert_eq!(shot.find("no limit").y, shot.find("Thinking time").y);
}

#[test]
fn a_piece_that_broke_the_method_is_named() {
    let mut app = TestApp::diving(Sector::C, json!({"touch": "clear"}));
    let (mut first, mut odd) = (None, None);
    while app.is_asked(Task::Search) {
        app.wait(800);
        let textures = app.mine().reach.iter().flatten().flat_map(|felt| felt.words);
        let mut pads = textures.map(|words| words.texture).zip('1'..);
        let (texture, pad) = pads.find(|&(it, _)| Some(it) != first).expect("another texture");
        (first, odd) = (first.or(Some(texture)), Some(texture));
        app.act(Input::Char(pad));
        app.act(Input::Enter);
    }
    let shot = app.shot();
    shot.find("Not the same texture!");
    let caption = shot.text.lines().nth(shot.find("✗ ").y.into()).expect("a line");
    assert!(caption.contains(json!(odd).as_str().expect("a word")), "{}", shot.text);
}

#[test]
fn a_watcher_sees_the_needs_of_the_spy_whose_haul_is_on_show() {
    let mut app = TestApp::diving(Sector::E, json!({}));
    app.role = photofinish::client::Role::Watcher;
    app.play(ME, Move::Surface);
    app.shot().find("Ana needs");
    app.wait(3000);
    app.shot().find("Bob needs");
}

#[test]
fn the_scoop_and_its_risk_grow_with_the_keys() {
    let mut app = TestApp::diving(Sector::D, json!({}));
    let Pool { clues, sharks } = app.dr_shark().pool;
    app.keys("1");
    let one_in_all = 100.0 * f32::from(sharks) / f32::from(clues + sharks);
    app.shot().find(&format!("Risk of a shark: {}%", one_in_all.round()));
    for size in (1..=20).chain([20]) {
        let shot = app.shot();
        shot.assert_nothing_cut();
        assert_eq!(shot.text.matches("[?]").count(), size);
        app.on_input(Input::Right);
    }
}

#[test]
fn a_waiting_spy_practises_until_their_turn_and_a_late_rub_chooses_no_sector() {
    let mut app = TestApp::diving(Sector::E, json!({}));
    app.play(ME, Move::Surface);
    app.wait(3000);
    app.keys("t");
    app.shot().find("A practice dive");
    app.bots_until(|app| app.is_asked(Task::Move));
    app.shot().find("which sector");
    assert_eq!(app.keys("edcb"), []);
    app.wait(1000);
    assert_eq!(app.keys("b"), [send(Move::Move { sector: Sector::B, dark: None })]);
}

#[test]
fn the_host_hurries_the_bots_and_the_hourglass_follows() {
    let mut app = TestApp::diving(Sector::E, json!({}));
    app.play(ME, Move::Surface);
    app.bots_until(|app| app.dr_shark().search.is_some());
    app.allow(&[Action::Hurry]);
    assert_eq!(app.click(&["hurry the bots"]), Some(send(RoomCommand::Hurry { on: true })));
    app.view.room.hurry = Some(4);
    app.send_view();
    app.idle(5000);
    app.shot().find("×4");
    app.shot().find(" 10 s");
    assert_eq!(app.keys("+"), [send(RoomCommand::Hurry { on: false })]);
}
