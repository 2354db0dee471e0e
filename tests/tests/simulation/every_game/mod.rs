//! The suite that every game must pass. It runs over `GameKind::ALL`, with random settings.

mod checklist;
mod playthrough;
mod secrets;

use std::collections::BTreeSet;

use photofinish_games::{Game, GameRng};
use photofinish_protocol::{Command, GameKind, GameView, PrivateGameView, Request, schema};
use photofinish_tests::settled_game;
use rand::prelude::*;
use serde_json::json;

use self::playthrough::{OUTSIDER, State, play_through};
use crate::{
    for_seeds,
    generators::{MessageGenerator, collect_words},
};

/// Of each game, for each test.
const GAMES: u64 = 16;

/// Visits every state of some games. `visit` says whether it could make its check, and must do so
/// at least once.
fn in_every_state(mut visit: impl FnMut(&mut State, &mut GameRng) -> bool) {
    for kind in GameKind::ALL {
        println!("playing {kind:?}");
        let mut was_checked = false;
        let ran_all = for_seeds(0..GAMES, |seed| {
            play_through(kind, seed, |state, rng| was_checked |= visit(state, rng));
        });
        assert!(was_checked || !ran_all, "nothing of {kind:?} was checked");
    }
}

fn all_views(state: &State) -> (GameView, Vec<PrivateGameView>) {
    let players = state.players.iter().map(|&(player, _)| player).chain([OUTSIDER]);
    (state.game.view(), players.map(|player| state.game.private_view(player)).collect())
}

/// A room sends no view after a move that records nothing.
#[test]
fn an_arbitrary_move_is_refused_or_played_and_changes_a_view_only_by_an_outcome() {
    let schema = schema();
    in_every_state(|state, rng| {
        if state.game.is_over() || rng.random_ratio(2, 3) {
            return false;
        }
        let (views, outcomes) = (all_views(state), state.outcomes.len());
        let mut words = BTreeSet::from(["anything".to_owned()]);
        collect_words(&json!(views.0), &mut words);
        let words = words.into_iter().collect();
        let message = MessageGenerator { schema: &schema, words, rng: rng.fork() }.any("Move");
        let Ok(Command::Play(play)) = Request::parse(&message.to_string()).command else {
            return false;
        };
        let player = state.players.iter().map(|it| it.0).chain([OUTSIDER]).choose(rng).unwrap();
        let answer = state.step(|game, step| game.play(player, play, step));
        if state.outcomes.len() == outcomes {
            assert_eq!(all_views(state), views, "after {message}");
        } else {
            assert_ne!(player, OUTSIDER, "somebody who is not in the game played {message}");
        }
        answer.is_err()
    });
}

#[test]
fn a_game_resumes_from_its_stored_outcomes_at_every_step() {
    in_every_state(|state, _| {
        let mut resumed = state.clone();
        resumed.restart();
        assert_eq!(settled_game(&resumed.game.view()), settled_game(&state.game.view()));
        assert_eq!(resumed.game.is_over(), state.game.is_over());
        true
    });
}

#[test]
fn a_replay_ends_on_the_last_view_and_so_does_a_restart() {
    in_every_state(|state, rng| {
        // Most games that are played out end in the same way, so some are also cut short.
        if !state.game.is_over() && rng.random_ratio(39, 40) {
            return false;
        }
        let mut state = state.clone();
        if !state.game.is_over() {
            state.step(Game::end);
        }
        let last = state.game.view();
        assert_eq!(state.end_of_replay(), (last.clone(), true));
        state.restart();
        assert_eq!(state.game.view(), last);
        true
    });
}

#[test]
fn a_game_can_be_ended_from_any_state_and_only_then_has_winners() {
    in_every_state(|state, _| {
        let mut state = state.clone();
        if !state.game.is_over() {
            assert_eq!(state.game.view().winners(), []);
            state.step(Game::end);
        }
        assert!(state.game.is_over() && state.game.timers() == 0);
        let (view, _) = all_views(&state);
        assert!(view.winners().iter().all(|&winner| view.includes(winner)));
        assert!(!view.includes(OUTSIDER));
        !view.winners().is_empty()
    });
}

/// Two games that differ only in their secrets must look the same to a watcher, until the next
/// outcome, which may reveal one.
#[test]
fn no_secret_is_in_a_public_view() {
    in_every_state(|state, _| {
        let [mut real, mut other] = [state.clone(), state.clone()];
        let Some(changed) = secrets::change(state.setup.kind(), &state.outcomes) else {
            return true;
        };
        other.outcomes = changed;
        real.restart();
        other.restart();
        let known = real.outcomes.len();
        for _tick in 0..3 {
            assert_eq!(real.game.view(), other.game.view());
            if !real.game.is_over() {
                real.tick();
                other.tick();
            }
            if real.outcomes.len() > known {
                break;
            }
        }
        real.outcomes[..known] != other.outcomes[..known]
    });
}
