//! No stray key or click makes a move, and no meant one is lost.

use photofinish::{
    client::Event,
    text::Lang,
    tui::{Effect, Input},
};
use photofinish_protocol::{
    dr_shark::{Move, Sector, Task},
    *,
};
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use serde_json::json;

use crate::test_app::{BOB, ME, TestApp, send};

fn lobby() -> TestApp {
    let mut app = TestApp::lobby(&["Ana", "Bob", "Cy"], Lang::En);
    app.wait(1000);
    app
}

fn type_keys(app: &mut TestApp, keys: &str, gap_ms: u64) -> Vec<Effect> {
    let press = |key| {
        app.idle(gap_ms);
        app.press(if key == '\r' { Input::Enter } else { Input::Char(key) })
    };
    keys.chars().filter_map(press).collect()
}

#[test]
fn a_digit_pressed_twice_does_not_answer_the_question_that_it_opens() {
    let mut app = lobby();
    assert_eq!(type_keys(&mut app, "x22", 180), []);
    app.shot().find("Remove Cy from the room?");
    assert_eq!(type_keys(&mut app, "2", 600), [send(RoomCommand::Remove { player: PlayerId(2) })]);
}

#[test]
fn start_is_sent_once_on_a_slow_link_or_from_a_held_key() {
    assert_eq!(
        type_keys(&mut lobby(), "\r\r\r", 500),
        [send(RoomCommand::Start { with: Vec::new() })]
    );
    assert_eq!(
        type_keys(&mut lobby(), &"\r".repeat(200), 30),
        [send(RoomCommand::Start { with: Vec::new() })]
    );
}

#[test]
fn enter_does_nothing_on_a_screen_that_has_just_appeared() {
    let mut app = TestApp::diving(Sector::A, json!({}));
    app.step(photofinish_games::Game::end);
    app.wait(5000);
    app.allow(&[Action::Start, Action::Lobby]);
    assert_eq!(type_keys(&mut app, "\r", 200), []);
    assert_eq!(type_keys(&mut app, "\r", 200), [send(RoomCommand::Start { with: Vec::new() })]);
}

#[test]
fn a_second_dive_pulls_nothing_even_if_the_answer_came_between() {
    let mut app = TestApp::dr_shark_lobby(&["Ana", "Bob"], Lang::En, json!({}));
    app.start();
    app.bots_until(|app| app.is_asked(Task::Move));
    app.wait(3000);
    let sector = app.mine().spaces[0].sector;
    assert!(sector.is_blind());
    app.play(ME, Move::Move { sector, dark: None });
    assert_eq!(type_keys(&mut app, "\r", 1000), [send(Move::Dive)]);
    app.idle(300);
    app.play(ME, Move::Dive);
    assert_eq!(type_keys(&mut app, "\r", 150), []);
    assert_eq!(type_keys(&mut app, "\r", 1000).len(), 1);
}

#[test]
fn stopping_asks_first_if_it_throws_pieces_away() {
    let mut app = TestApp::diving(Sector::D, json!({}));
    assert_eq!(type_keys(&mut app, "u\r", 400), []);
    assert_eq!(type_keys(&mut app, "u2\r", 400), [send(Move::Surface)]);
    type_keys(&mut app, "u", 400);
    app.wait(60_000);
    assert!(!app.shot().text.contains("Stop, and give up"), "the search is over");
}

#[test]
fn a_double_click_on_a_menu_does_not_claim_the_card_under_it() {
    let mut app = TestApp::racing();
    type_keys(&mut app, "m", 400);
    let at = app.shot().find("Mute the chat");
    let at = (at.x / 8 * 8 + 3, at.y).into();
    assert_eq!(app.press(Input::Click(at)), Some(Effect::Mute(true)));
    app.idle(150);
    assert_eq!(app.press(Input::Click(at)), None);
    app.idle(600);
    assert!(matches!(app.press(Input::Click(at)), Some(Effect::Send(Command::Play(_)))));
}

#[test]
fn a_card_takes_a_click_from_the_first_frame_of_its_race() {
    let mut app = TestApp::racing();
    let first = face_up::Suspect::at(0).expect("a suspect");
    assert_eq!(app.press(Input::Click((3, 1).into())), Some(send(app.claim_of(first))));
}

#[test]
fn a_line_of_chat_that_the_start_interrupts_claims_nothing() {
    let mut app = lobby();
    type_keys(&mut app, "/ba", 100);
    app.start();
    app.shot().find("The game has begun.");
    app.next_race();
    let text = "back in 5 min".to_string().try_into().expect("a line of chat");
    assert_eq!(type_keys(&mut app, "ck in 5 min\r\r", 100), [send(RoomCommand::Chat { text })]);
    assert_eq!(type_keys(&mut app, "a1", 100).len(), 1);
}

#[test]
fn every_step_of_a_setting_counts_before_the_server_has_answered() {
    for step in [Input::Right, Input::Char(' ')] {
        let mut app = lobby();
        app.press(Input::Char('2'));
        let mut sent = None;
        for count in 1..=8 {
            app.idle(60);
            sent = app.press(step.clone());
            if count > 4 {
                app.set_seat(BOB, json!({"handicap_ms": 100 * (count - 4)}));
            }
        }
        let settings = json!({"handicap_ms": 800}).as_object().expect("an object").clone();
        assert_eq!(sent, Some(send(RoomCommand::ConfigureSeat { player: Some(BOB), settings })));
        app.on_event(Event::Refused(RefusalCode::RateLimited.into()));
        app.shot().find("← +0.4");
    }
}

/// Plays a game of Dr. Shark by keys, and returns what was sent. `echo` gives the time after which
/// a key is pressed again, if it is.
fn play_by_keys(mut echo: impl FnMut() -> Option<u64>) -> Vec<Effect> {
    let mut app = TestApp::dr_shark_lobby(&["Ana", "Bob"], Lang::En, json!({"rounds": 6}));
    app.start();
    let mut sent = Vec::new();
    loop {
        app.bots_until(|app| app.dr_shark().turn.is_none_or(|turn| turn.spy == ME));
        let game = app.dr_shark();
        let Some(turn) = game.turn else { return sent };
        let unsorted = game.search.as_ref().and_then(|search| {
            search.handful.iter().find(|found| !search.sorted.contains(&found.handle))
        });
        let spaces = &app.mine().spaces;
        let (key, is_doubled) = match (turn.task, unsorted) {
            (Task::Move, _) => {
                let sector = spaces[usize::from(game.round) % spaces.len()].sector;
                (Input::Char(char::from(b'a' + sector as u8)), true)
            }
            // Two pieces in a row may go on one pile, so these keys all count.
            (_, Some(found)) => (Input::Char(char::from(b'1' + found.piece.category as u8)), false),
            _ => (Input::Enter, true),
        };
        app.wait(1000);
        let echo_ms = echo().filter(|_| is_doubled);
        for wait in [Some(0), echo_ms].into_iter().flatten() {
            app.idle(wait);
            let effect = app.press(key.clone());
            sent.extend(effect.clone());
            app.apply(effect);
        }
        app.wait(400 - echo_ms.unwrap_or(0));
    }
}

#[test]
fn a_game_with_every_key_doubled_sends_what_it_would_have() {
    let once = play_by_keys(|| None);
    assert!(once.len() > 25, "{once:?}");
    let mut chance = SmallRng::seed_from_u64(3);
    assert_eq!(play_by_keys(|| Some(chance.random_range(20..300))), once);
}
