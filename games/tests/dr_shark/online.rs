//! Slow thinkers, lag, absences, pauses and restarts.

use std::time::Duration;

use photofinish_games::{Game, GameTime, PlayerEvent, Presence, Rules, dr_shark::DrShark};
use photofinish_protocol::{
    GameView, RefusalCode, Setup,
    dr_shark::{Proof::*, *},
};

use crate::harness::{Harness, clue, piece};

const AWAY: PlayerEvent = PlayerEvent::Presence(Presence::Away);
const BACK: PlayerEvent = PlayerEvent::Presence(Presence::Remote);

#[test]
fn after_think_s_the_server_places_then_moves_then_starts_the_clock() {
    let mut harness = Harness::deal(2, Settings::default(), 1);
    for task in [Task::Place, Task::Place, Task::Move, Task::Dive] {
        harness.wait(44_999);
        assert_eq!(harness.turn().task, task);
        let spy = harness.turn().spy;
        harness.wait(1);
        harness.restart();
        assert_eq!(harness.view().timed_out, Some(Timeout { spy, task }));
    }
    assert_eq!(harness.turn().task, Task::Search);
    harness.wait(32_000);
    assert_eq!(harness.view().timed_out, None);
}

#[test]
fn a_move_made_in_time_is_not_told_as_timed_out() {
    let mut harness = Harness::new(2);
    assert_eq!(harness.view().timed_out, None);
    harness.wait(45_000);
    harness.play(Move::Dive);
    assert_eq!(harness.view().timed_out, None);
}

#[test]
fn a_spy_who_is_away_is_waited_for_then_misses_the_turn() {
    let mut harness = Harness::new(2);
    let absent = harness.spy(0);
    harness.notify(absent.player, AWAY);
    harness.wait(44_999);
    assert_eq!(harness.turn().spy, absent.player);
    harness.wait(1);
    assert_eq!((harness.story(), harness.turn().spy), (Story::Missed, harness.spy(1).player));
    assert_eq!(harness.spy(0), absent);
}

#[test]
fn with_no_limit_on_thinking_only_an_absence_runs_out() {
    let mut harness = Harness::with(2, Settings { think_s: 0, ..Settings::default() });
    let spy = harness.turn().spy;
    harness.notify(spy, AWAY);
    harness.wait(40_000);
    harness.notify(spy, BACK);
    assert_eq!((harness.turn().until, harness.game.deadline()), (None, None));
    harness.notify(spy, AWAY);
    harness.wait(45_000);
    assert_eq!(harness.story(), Story::Missed);
}

#[test]
fn a_pull_sent_in_time_counts_up_to_the_sockets_ceiling() {
    for (round_trip_ms, grace_ms) in [(Some(100), 120), (Some(900), 400), (None, 400)] {
        let mut harness = Harness::new(2);
        let (diver, other) = (harness.spy(0).player, harness.spy(1).player);
        harness.notify(diver, BACK);
        harness.dive(Sector::A);
        harness.put_within_reach(&[piece(Passport, 0)]);
        let (reveal, clap) = (harness.game.reveal_id().unwrap(), harness.turn().until.unwrap());
        let round_trip = round_trip_ms.map(Duration::from_millis);
        harness.notify(diver, PlayerEvent::Written { reveal, round_trip, has_screen: false });
        harness.notify(
            other,
            PlayerEvent::Written { reveal, round_trip: Some(Duration::ZERO), has_screen: false },
        );
        assert_eq!(harness.game.deadline(), Some(GameTime::from_ms(clap + grace_ms)));

        harness.wait(30_000 + grace_ms - 1);
        harness.play(Move::Pull { piece: Handle(0) });
        harness.wait(1);
        assert_eq!((harness.haul().ending, harness.haul().kept.len()), (Ending::Clap, 1));
    }
}

#[test]
fn a_reload_does_not_stop_the_hourglass() {
    let mut harness = Harness::new(2);
    harness.dive(Sector::A);
    let before = (harness.view(), harness.private());
    harness.notify(harness.turn().spy, AWAY);
    harness.wait(3000);
    harness.notify(harness.turn().spy, BACK);
    assert_eq!((harness.view(), harness.private()), before);
}

#[test]
fn a_pause_or_a_restart_covers_the_pool_and_the_search_goes_on_with_the_time_it_had_left() {
    let stops: [fn(&mut Harness); 2] =
        [|harness| harness.step(DrShark::interrupt), Harness::restart];
    for (stop, &sector) in stops.iter().flat_map(|stop| Sector::ALL.iter().map(move |s| (stop, s)))
    {
        let mut harness = Harness::new(2);
        harness.dive(sector);
        if sector == Sector::D {
            harness.play(Move::Grab { size: 8 });
        }
        harness.wait(12_000);
        let before = (harness.search(), harness.private());

        stop(&mut harness);
        harness.wait(500);
        stop(&mut harness);
        let covered = harness.search();
        assert!(covered.reach.is_empty() && covered.handful.is_empty() && covered.heap.is_empty());
        assert_eq!(harness.private(), DrSharkPrivateView::default());
        harness.refuses(Move::Stir, RefusalCode::NotNow);

        harness.wait(2000);
        assert_eq!((harness.search(), harness.private()), before);
        assert_eq!(harness.turn().until, Some(harness.now.as_ms() + 18_000));
    }
}

#[test]
fn a_spy_who_leaves_in_mid_search_spills_their_loose_pieces_and_the_turn_passes() {
    let mut harness = Harness::new(3);
    let (leaver, next) = (harness.spy(0).player, harness.spy(1).player);
    harness.give(0, &[clue(Dagger, 0)]);
    harness.pull(Sector::A, &[piece(Passport, 0)]);
    harness.notify(leaver, PlayerEvent::Withdrew);
    let view = harness.view();
    assert_eq!((view.spy(leaver), view.pool.clues, harness.turn().spy), (None, 120, next));
    assert_eq!(view.search, None);
}

#[test]
fn a_team_keeps_its_dossier_when_one_of_the_two_leaves() {
    let mut harness = Harness::new(6);
    harness.give(0, &[clue(Dagger, 0)]);
    harness.notify(harness.spy(3).player, PlayerEvent::Withdrew);
    assert_eq!(harness.dossier(0).loose, [clue(Dagger, 0)]);
}

#[test]
fn a_game_with_one_dossier_left_ends_with_no_winner() {
    let mut harness = Harness::new(2);
    harness.give(0, &[clue(Passport, 0)]);
    harness.give(1, &[clue(Dagger, 0)]);
    harness.notify(harness.spy(1).player, PlayerEvent::Withdrew);
    assert_eq!((harness.view().turn, harness.view().winners), (None, vec![]));
}

#[test]
fn a_replay_shows_a_departure_as_the_players_saw_it_whoever_had_the_turn() {
    for (spies, leaver) in [(3, 0), (3, 2), (2, 0), (2, 1)] {
        let mut harness = Harness::new(spies);
        harness.go_anywhere();
        harness.play(Move::Dive);
        let mut timed: Vec<_> = harness.outcomes.iter().map(|_| 0).collect();
        harness.wait(1000);
        harness.notify(harness.spy(leaver).player, PlayerEvent::Withdrew);
        timed.resize(harness.outcomes.len(), 1000);

        let outcomes = timed.into_iter().zip(&harness.outcomes);
        let mut shown = Vec::new();
        Game::replay(&Setup::DrShark(harness.settings.clone()), outcomes, |step| {
            shown.extend((step.at == 1000).then_some(step.view));
        });
        assert_eq!(shown, [GameView::DrShark(harness.view())], "spy {leaver} of {spies}");
    }
}
