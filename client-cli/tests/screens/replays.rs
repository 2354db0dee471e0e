//! Playing a finished game back.

use std::time::{Duration, Instant};

use photofinish::{
    text::Lang,
    tui::{Input, Look, Replay},
};
use photofinish_protocol::{PlayerId, View, http};
use serde_json::{Value, json};

use crate::stage::{Shot, Stage, shoot};

/// Notes what a watcher would have seen, as the server would serve it.
#[derive(Default)]
struct Camera(Vec<Value>);

impl Camera {
    fn film(&mut self, stage: &Stage, opens: bool) {
        let view = View { me: None, ..stage.view.clone() };
        let ops = json!([{"op": "replace", "path": "", "value": view}]);
        self.0.push(json!({"at": stage.clock.as_ms(), "opens": opens, "ops": ops}));
    }

    fn replay(self, now: Instant) -> Replay {
        let (first, view) = (&self.0[0], &self.0[0]["ops"][0]["value"]);
        let body = json!({
            "id": "0", "setup": view["setup"], "players": view["players"],
            "at": first["at"], "view": view, "steps": self.0[1..],
        });
        let body: http::Replay<Value, json_patch::Patch> =
            serde_json::from_value(body).expect("a replay");
        Replay::new(body.try_into().expect("patches that apply"), now)
    }
}

fn shot(replay: &Replay, lang: Lang) -> Shot {
    let shot = shoot((80, 24), Look { lang, colour: true }, |canvas| replay.draw(canvas));
    shot.assert_whole();
    shot
}

fn face_up(now: Instant) -> Replay {
    let (mut stage, mut camera) = (Stage::lobby(&["Ana", "Bob"], Lang::En), Camera::default());
    stage.start();
    camera.film(&stage, false);
    for race in 0..34 {
        stage.next_race();
        camera.film(&stage, true);
        stage.wait(700 + race);
        stage.play(PlayerId(1), stage.claim_of(stage.wanted()));
        camera.film(&stage, false);
    }
    camera.replay(now)
}

#[test]
fn face_up_is_stepped_race_by_race_to_its_results_and_back() {
    let now = Instant::now();
    let mut replay = face_up(now);
    for race in 0..34 {
        replay.press(&Input::Right, now);
        shot(&replay, Lang::Fr).find(&format!("{} ms", 700 + race));
    }
    replay.press(&Input::Right, now);
    shot(&replay, Lang::En).find("Bob wins!");
    for reaction in ["733 ms", "732 ms"] {
        replay.press(&Input::Left, now);
        shot(&replay, Lang::En).find(reaction);
    }
    assert!(!replay.is_playing() && replay.press(&Input::Char('Q'), now));
}

#[test]
fn a_replay_plays_in_time_skips_long_waits_and_stands_still_when_paused() {
    let start = Instant::now();
    let (mut replay, at) = (face_up(start), |ms| start + Duration::from_millis(ms));
    replay.advance(at(4000));
    shot(&replay, Lang::En).find("Wanted!");
    replay.press(&Input::Char(' '), at(4000));
    replay.advance(at(60_000));
    replay.press(&Input::Char(' '), at(60_000));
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
    let mut stage = Stage::poolside(&["Ana", "Bob"], Lang::En, json!({"rounds": 2}));
    stage.start();
    let (mut camera, mut was_searching, now) = (Camera::default(), false, Instant::now());
    stage.bots_until(|stage| {
        let is_searching = stage.dr_shark().search.is_some();
        camera.film(stage, !std::mem::replace(&mut was_searching, is_searching) && is_searching);
        stage.dr_shark().turn.is_none()
    });
    let mut replay = camera.replay(now);
    for search in 1..=4 {
        replay.press(&Input::Right, now);
        let shot = shot(&replay, Lang::En);
        shot.find(&format!("{search}/4"));
        assert!(!shot.text.contains("In the pool") && shot.text.contains(" +"), "{}", shot.text);
    }
    replay.press(&Input::Right, now);
    shot(&replay, Lang::En).find("┥");
}
