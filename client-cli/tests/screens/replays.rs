//! Playing a finished game back.

use std::time::{Duration, Instant};

use photofinish::{
    client::ReplayBody,
    text::Lang,
    tui::{DisplayOptions, Input, ReplayScreen},
};
use photofinish_protocol::{PlayerId, RoomCode, View};
use serde_json::{Value, json};

use crate::test_app::{Screenshot, TestApp, screenshot};

/// Records a watcher's views, in the format of the server's replays.
#[derive(Default)]
struct Recorder(Vec<Value>);

impl Recorder {
    fn record(&mut self, app: &TestApp, opens: bool) {
        let mut view = View { me: None, ..app.view.clone() };
        view.room.code = RoomCode::NONE;
        let ops = json!([{"op": "replace", "path": "", "value": view}]);
        self.0.push(json!({"at": app.clock.as_ms(), "opens": opens, "ops": ops}));
    }

    fn replay(self, now: Instant) -> ReplayScreen {
        let (first, view) = (&self.0[0], &self.0[0]["ops"][0]["value"]);
        let body = json!({
            "id": "0", "setup": view["setup"], "players": view["players"],
            "at": first["at"], "view": view, "steps": self.0[1..],
        });
        let body: ReplayBody = serde_json::from_value(body).expect("a replay");
        ReplayScreen::new(body.try_into().expect("patches that apply"), now)
    }
}

fn shot(replay: &ReplayScreen, lang: Lang) -> Screenshot {
    let shot =
        screenshot((80, 24), DisplayOptions { lang, colour: true }, |canvas| replay.draw(canvas));
    shot.assert_nothing_cut();
    shot
}

fn face_up(now: Instant) -> ReplayScreen {
    let (mut app, mut recorder) = (TestApp::lobby(&["Ana", "Bob"], Lang::En), Recorder::default());
    app.start();
    recorder.record(&app, false);
    for race in 0..34 {
        app.next_race();
        recorder.record(&app, true);
        app.wait(700 + race);
        app.play(PlayerId(1), app.claim_of(app.wanted()));
        recorder.record(&app, false);
    }
    recorder.replay(now)
}

#[test]
fn face_up_is_stepped_race_by_race_to_its_results_and_back() {
    let now = Instant::now();
    let mut replay = face_up(now);
    for race in 0..34 {
        replay.on_input(&Input::Right, now);
        shot(&replay, Lang::Fr).find(&format!("{} ms", 700 + race));
    }
    replay.on_input(&Input::Right, now);
    shot(&replay, Lang::En).find("Bob wins!");
    for reaction in ["733 ms", "732 ms"] {
        replay.on_input(&Input::Left, now);
        shot(&replay, Lang::En).find(reaction);
    }
    assert!(!replay.is_playing() && replay.on_input(&Input::Char('Q'), now));
}

#[test]
fn a_stop_shows_the_clues_of_its_race() {
    let now = Instant::now();
    let mut replay = face_up(now);
    replay.on_input(&Input::Right, now);
    let shot = shot(&replay, Lang::En);
    let portrait = |x: u16, y: u16| -> String {
        (0..21).map(|cell| shot.buffer[(x + cell % 7, y + cell / 7)].symbol()).collect()
    };
    let (frame, plate) = (shot.find("╭───────"), shot.find("╫"));
    assert_eq!(portrait(frame.x + 2, frame.y + 1), portrait(plate.x, plate.y - 3));
}

#[test]
fn a_replay_plays_in_time_skips_long_waits_and_stands_still_when_paused() {
    let start = Instant::now();
    let (mut replay, at) = (face_up(start), |ms| start + Duration::from_millis(ms));
    replay.advance(at(4000));
    shot(&replay, Lang::En).find("Wanted!");
    replay.on_input(&Input::Char(' '), at(4000));
    replay.advance(at(60_000));
    replay.on_input(&Input::Char(' '), at(60_000));
    replay.advance(at(60_600));
    shot(&replay, Lang::En).find("Wanted!");
    replay.advance(at(60_800));
    shot(&replay, Lang::En).find("Bob arrests");
    (0..200).for_each(|tick| replay.advance(at(61_000 + 1000 * tick)));
    shot(&replay, Lang::En).find("Bob wins!");
    assert!(!replay.is_playing());
}

#[test]
fn dr_shark_is_stepped_search_by_search_with_each_haul() {
    let mut app = TestApp::dr_shark_lobby(&["Ana", "Bob"], Lang::En, json!({"rounds": 2}));
    app.start();
    let (mut recorder, mut was_searching, now) = (Recorder::default(), false, Instant::now());
    app.bots_until(|app| {
        let is_searching = app.dr_shark().search.is_some();
        recorder.record(app, !std::mem::replace(&mut was_searching, is_searching) && is_searching);
        app.dr_shark().turn.is_none()
    });
    let mut replay = recorder.replay(now);
    for search in 1..=4 {
        replay.on_input(&Input::Right, now);
        let shot = shot(&replay, Lang::En);
        shot.find(&format!("{search}/4"));
        assert!(!shot.text.contains("In the pool") && shot.text.contains(" +"), "{}", shot.text);
    }
    replay.on_input(&Input::Right, now);
    shot(&replay, Lang::En).find("┥");
}

#[test]
fn a_game_together_is_stepped_dive_by_dive_with_all_the_hauls() {
    let settings = json!({"rounds": 2, "pace": "together"});
    let mut app = TestApp::dr_shark_lobby(&["Ana", "Bob"], Lang::En, settings);
    app.start();
    let (mut recorder, mut was_diving, now) = (Recorder::default(), false, Instant::now());
    recorder.record(&app, false);
    crate::together::play_out(&mut app, |app| {
        let is_diving = app.dr_shark().search_of(PlayerId(0)).is_some();
        recorder.record(app, !std::mem::replace(&mut was_diving, is_diving) && is_diving);
    });
    let mut replay = recorder.replay(now);
    for dive in 1..=2 {
        replay.on_input(&Input::Right, now);
        shot(&replay, Lang::En).find(&format!("←→ {dive}/2"));
        shot(&replay, Lang::En).find("The hauls");
    }
    replay.on_input(&Input::Right, now);
    shot(&replay, Lang::En).find("┥");
}
