//! Dr. Shark's screens, with the real rules behind them.

use std::collections::BTreeSet;

use photofinish::{
    client::Event,
    text::Lang,
    tui::{Input, Wish},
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
    stage::{ME, Stage, send},
};

const WINDOW: Rect = Rect::new(0, 2, 40, 20);

/// The cells of the window that show some of a piece.
fn felt_cells(stage: &Stage) -> Vec<Position> {
    let buffer = stage.shot().buffer;
    WINDOW.positions().filter(|&at| matches!(buffer[at].bg, Color::Indexed(234..))).collect()
}

#[test]
fn t3_every_phase_fits_80_by_24_with_the_longest_names() {
    for (spies, lang, touch, rounds) in
        [(6, Lang::Fr, "clear", 5), (5, Lang::En, "blind", 5), (2, Lang::Fr, "blind", 10)]
    {
        let names: Vec<_> = WIDEST[..spies].iter().map(|cluster| cluster.repeat(20)).collect();
        let mut stage = Stage::poolside(&names, lang, json!({"touch": touch, "rounds": rounds}));
        stage.start();
        let (mut sectors, mut last) = (BTreeSet::new(), None);
        stage.bots_until(|stage| {
            let game = stage.dr_shark().clone();
            sectors.extend(game.search.as_ref().map(|search| search.sector));
            if last.replace(game.clone()).as_ref() != Some(&game) {
                stage.shot().assert_whole();
            }
            game.turn.is_none()
        });
        assert_eq!(sectors.len(), 5);
        let assert_named = |stage: &Stage| {
            let shot = stage.shot();
            shot.assert_whole();
            assert!(names.iter().all(|name| shot.text.contains(name)), "{}", shot.text);
        };
        stage.keys("i");
        assert_named(&stage);
        stage.wait(5000);
        assert_named(&stage);
        let shot = stage.shot();
        let aboard = shot.text.lines().find(|line| line.contains('┥')).expect("a helicopter");
        let marks = aboard.matches(['●', '▲', '✚', '♣', '♥', '◆']).count();
        assert_eq!(marks, stage.dr_shark().winners.len(), "{}", shot.text);
        stage.keys("?");
        stage.shot().assert_whole();
    }
}

#[test]
fn the_bell_rings_once_when_a_turn_begins_and_closes_the_dossiers() {
    let mut stage = Stage::diving(Sector::E, json!({}));
    assert!(stage.screen.take_bell());
    stage.act(Input::Char('u'));
    stage.keys("i");
    stage.shot().find("A digit counts the copies");
    assert!(!stage.screen.take_bell());
    stage.bots_until(|stage| stage.is_asked(Task::Move));
    assert!(stage.screen.take_bell() && !stage.shot().text.contains("A digit counts"));
    stage.act(Input::Escape);
    stage.act(Input::Enter);
    assert!(stage.is_asked(Task::Dive) && !stage.screen.take_bell());
}

#[test]
fn a_piece_shows_only_under_the_finger_by_keys_or_mouse_and_fades() {
    let mut stage = Stage::diving(Sector::A, json!({}));
    assert_eq!(felt_cells(&stage), []);
    assert_eq!(stage.keys("F"), [send(Gesture::Hand(Hand { slot: 0, x: 127, y: 127 }))]);
    let felt = felt_cells(&stage);
    assert!(
        felt.len() > 30 && felt.iter().all(|at| at.x.abs_diff(20) <= 8 && at.y.abs_diff(12) <= 4)
    );
    stage.wait(1500);
    assert_eq!(felt_cells(&stage), []);

    assert!(stage.press(Input::Hover(Position::new(14, 10))).is_some());
    assert_eq!(
        stage.press(Input::Hover(Position::new(15, 10))),
        None,
        "ten hands a second at most"
    );
    let felt = felt_cells(&stage);
    assert!(!felt.is_empty() && felt.iter().all(|at| at.x < 24));
}

#[test]
fn azerty_chooses_a_pad_and_a_slip_beside_the_nine_keys_opens_nothing() {
    let mut stage = Stage::diving(Sector::A, json!({}));
    stage.allow(&[Action::Remove, Action::GiveSeat]);
    stage.keys("\"xgh");
    let piece = stage.search().reach[2].expect("a piece");
    assert_eq!(stage.press(Input::Enter), Some(send(Move::Pull { piece })));
    assert_eq!(stage.keys(" U"), [send(Move::Stir), send(Move::Surface)]);
}

#[test]
fn a_clear_touch_names_the_piece_even_without_colour_and_the_aid_strikes_out_what_is_used() {
    let mut stage = Stage::diving(Sector::B, json!({"touch": "clear"}));
    stage.look.colour = false;
    stage.wait(800);
    let words = stage.mine().reach[0].as_ref().and_then(|felt| felt.words).expect("words");
    let texture = json!(words.texture).as_str().expect("a word").to_string();
    let shot = stage.shot();
    assert!(shot.text.lines().nth(21).expect("a line").contains(&texture), "{}", shot.text);
    assert!(shot.text.matches(['░', '▒', '▓', '█']).count() > 120, "{}", shot.text);
    assert!(!shot.text.contains('✗'));
    stage.act(Input::Enter);
    stage.shot().find(&format!("✗ {texture}"));
    stage.shot().find("Kept 1");
}

#[test]
fn the_clap_is_shown_and_a_key_meant_for_the_search_does_nothing_after_it() {
    let mut stage = Stage::diving(Sector::C, json!({}));
    stage.wait(26_500);
    stage.shot().find(" 4 s");
    stage.wait(3600);
    stage.shot().find("CLAP!");
    assert_eq!(stage.keys("hxfd"), []);
    stage.shot().find("CLAP!");
}

#[test]
fn a_handful_is_sorted_by_digits_and_gives_one_piece_of_each_colour_without_a_shark() {
    let mut stage = Stage::diving(Sector::D, json!({}));
    stage.act(Input::Click(stage.shot().find("[ 12 ]")));
    let handful = stage.search().handful.clone();
    assert_eq!(handful.len(), 12);
    let key = |pile: usize| Input::Char(char::from(b'1' + pile as u8 % 5));
    stage.act(key(handful[0].piece.category as usize + 1));
    assert_eq!(stage.search().sorted, []);
    // All typed before the server has answered any.
    let sorts: Vec<_> =
        handful.iter().filter_map(|it| stage.press(key(it.piece.category as usize))).collect();
    for sort in sorts {
        let Wish::Send(Command::Play(play)) = sort else { panic!("{sort:?}") };
        stage.play(ME, play);
    }
    let colours: BTreeSet<_> = handful.iter().map(|it| it.piece.category).collect();
    let left = colours.len() - stage.search().lost.len();
    (0..left).for_each(|_| stage.act(Input::Enter));
    let news = stage.dr_shark().news.last().expect("news");
    assert!(matches!(&news.story, Story::Searched(haul) if haul.kept.len() == left && left > 0));
}

#[test]
fn the_heap_is_picked_by_arrows_and_others_see_the_hand() {
    let mut stage = Stage::diving(Sector::E, json!({}));
    stage.press(Input::Down);
    let hand = Hand { slot: 4, x: 127, y: 127 };
    assert_eq!(stage.press(Input::Right), Some(send(Gesture::Hand(hand))));
    let piece = stage.search().heap[4].handle;
    assert_eq!(stage.press(Input::Enter), Some(send(Move::Pick { piece })));
    assert_eq!(stage.keys(" "), [send(Move::Rummage)]);

    stage.bots_until(|stage| {
        let is_blind = stage.dr_shark().search.as_ref().is_some_and(|it| it.sector.is_blind());
        is_blind && !stage.is_asked(Task::Search)
    });
    stage.wait(3000);
    stage.hear(Event::Hand(PlayerId(1), Hand { slot: 200, x: 0, y: 0 }));
    stage.hear(Event::Hand(PlayerId(1), Hand { slot: 1, x: 255, y: 255 }));
    assert_eq!(stage.shot().buffer[(39, 21)].symbol(), "▲");
    assert_eq!(felt_cells(&stage), []);
}

#[test]
fn each_service_is_hired_by_keys_or_declined() {
    for service in [Service::Paoletta, Service::Babanipoulos] {
        let mut stage = Stage::poolside(&["Ana", "Bob"], Lang::Fr, json!({}));
        stage.start();
        stage.bots_until(
            |stage| matches!(&stage.mine().offers[..], [offer] if offer.service == service),
        );
        assert_eq!(stage.press(Input::Enter), None, "a late pull hires nobody");
        stage.wait(3000);
        assert_eq!(stage.keys("N"), [send(Move::Decline)]);
        for _ in 0..=service.price() {
            stage.shot().assert_whole();
            stage.act(Input::Enter);
        }
        let news = stage.dr_shark().news.last().expect("news");
        assert!(matches!(&news.story, Story::Served(deal) if deal.gave.len() == service.price()));
        stage.shot().find(&format!("{service:?} prend"));
    }
}

#[test]
fn a_practice_dive_hides_its_piece_until_asked() {
    for lang in Lang::ALL {
        let mut stage = Stage::poolside(&["Ana"], lang, json!({}));
        stage.keys("t");
        for _ in 0..10 {
            assert_eq!((felt_cells(&stage).len(), stage.press(Input::Enter)), (0, None));
            assert!(felt_cells(&stage).len() > 120);
            stage.shot().assert_whole();
            stage.press(Input::Enter);
        }
        stage.press(Input::Escape);
        stage.shot().find("KRTBM");
    }
}

#[test]
fn a_handful_s_size_can_be_typed_in_two_digits() {
    for (typed, size) in [("12", 12), ("20", 20), ("&à", 10), ("35", 5), ("123", 3), ("0", 1)] {
        let mut stage = Stage::diving(Sector::D, json!({}));
        stage.keys(typed);
        assert_eq!(stage.press(Input::Enter), Some(send(Move::Grab { size })), "{typed}");
    }
}

#[test]
fn an_illegal_move_or_pick_is_given_its_reason_in_french_too() {
    let mut stage = Stage::poolside(&["Ana", "Bob"], Lang::Fr, json!({}));
    stage.start();
    stage.bots_until(|stage| stage.is_asked(Task::Move));
    stage.wait(3000);
    for (spy, reason) in [(ME, "déjà dans ce secteur"), (PlayerId(1), "secteur est occupé")] {
        let space = stage.dr_shark().spy(spy).and_then(|spy| spy.space).expect("a pawn");
        stage.act(Input::Char(char::from(b'a' + space.sector as u8)));
        stage.shot().find(reason);
    }

    let shark = |stage: &Stage| {
        let search = stage.dr_shark().search.as_ref().filter(|_| stage.is_asked(Task::Search))?;
        search.heap.iter().position(|found| found.piece.is_shark())
    };
    stage.bots_until(|stage| shark(stage).is_some());
    stage.act(Input::Item(shark(&stage).expect("a shark")));
    stage.shot().find("On ne prend pas un requin.");
}

#[test]
fn a_thinking_time_of_zero_reads_as_no_limit() {
    let shot = Stage::poolside(&["Ana"], Lang::En, json!({"think_s": 0})).shot();
    assert_eq!(shot.find("no limit").y, shot.find("Thinking time").y);
}

#[test]
fn a_piece_that_broke_the_method_is_named() {
    let mut stage = Stage::diving(Sector::C, json!({"touch": "clear"}));
    let (mut first, mut odd) = (None, None);
    while stage.is_asked(Task::Search) {
        stage.wait(800);
        let textures = stage.mine().reach.iter().flatten().flat_map(|felt| felt.words);
        let mut pads = textures.map(|words| words.texture).zip('1'..);
        let (texture, pad) = pads.find(|&(it, _)| Some(it) != first).expect("another texture");
        (first, odd) = (first.or(Some(texture)), Some(texture));
        stage.act(Input::Char(pad));
        stage.act(Input::Enter);
    }
    let shot = stage.shot();
    shot.find("Not the same texture!");
    let caption = shot.text.lines().nth(shot.find("✗ ").y.into()).expect("a line");
    assert!(caption.contains(json!(odd).as_str().expect("a word")), "{}", shot.text);
}

#[test]
fn a_watcher_sees_the_needs_of_the_spy_whose_haul_is_on_show() {
    let mut stage = Stage::diving(Sector::E, json!({}));
    stage.role = photofinish::client::Role::Watcher;
    stage.play(ME, Move::Surface);
    stage.shot().find("Ana needs");
    stage.wait(3000);
    stage.shot().find("Bob needs");
}
