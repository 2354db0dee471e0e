//! Slow thinkers, lag, absences, pauses and restarts.

use std::time::Duration;

use photofinish_games::{Game, Moment, Presence, Signal, dr_shark::DrShark};
use photofinish_protocol::{
    GameView, Move, RefusalCode, Setup,
    dr_shark::{Proof::*, *},
};

use crate::bench::{Bench, clue, piece};

const AWAY: Signal = Signal::Presence(Presence::Away);
const BACK: Signal = Signal::Presence(Presence::Remote);

#[test]
fn after_think_s_the_server_places_then_moves_then_starts_the_clock() {
    let mut bench = Bench::deal(2, Settings::default(), 1);
    for task in [Task::Place, Task::Place, Task::Move, Task::Dive] {
        bench.wait(44_999);
        assert_eq!(bench.turn().task, task);
        bench.wait(1);
    }
    assert_eq!(bench.turn().task, Task::Search);
}

#[test]
fn a_spy_who_is_away_is_waited_for_then_misses_the_turn() {
    let mut bench = Bench::new(2);
    let absent = bench.spy(0);
    bench.signal(absent.player, AWAY);
    bench.wait(44_999);
    assert_eq!(bench.turn().spy, absent.player);
    bench.wait(1);
    assert_eq!((bench.story(), bench.turn().spy), (Story::Missed, bench.spy(1).player));
    assert_eq!(bench.spy(0), absent);
}

#[test]
fn with_no_limit_on_thinking_only_an_absence_runs_out() {
    let mut bench = Bench::with(2, Settings { think_s: 0, ..Settings::default() });
    let spy = bench.turn().spy;
    bench.signal(spy, AWAY);
    bench.wait(40_000);
    bench.signal(spy, BACK);
    assert_eq!((bench.turn().until, bench.game.deadline()), (None, None));
    bench.signal(spy, AWAY);
    bench.wait(45_000);
    assert_eq!(bench.story(), Story::Missed);
}

#[test]
fn a_pull_sent_in_time_counts_up_to_the_sockets_ceiling() {
    for (round_trip_ms, grace_ms) in [(Some(100), 120), (Some(900), 200), (None, 200)] {
        let mut bench = Bench::new(2);
        let (diver, other) = (bench.spy(0).player, bench.spy(1).player);
        bench.signal(diver, BACK);
        bench.dive(Sector::A);
        bench.put_within_reach(&[piece(Passport, 0)]);
        let (cue, clap) = (bench.game.cue().unwrap(), bench.turn().until.unwrap());
        let round_trip = round_trip_ms.map(Duration::from_millis);
        bench.signal(diver, Signal::Written { cue, round_trip });
        bench.signal(other, Signal::Written { cue, round_trip: Some(Duration::ZERO) });
        assert_eq!(bench.game.deadline(), Some(Moment::from_ms(clap + grace_ms)));

        bench.wait(30_000 + grace_ms - 1);
        bench.play(Move::Pull { piece: Handle(0) });
        bench.wait(1);
        assert_eq!((bench.haul().ending, bench.haul().kept.len()), (Ending::Clap, 1));
    }
}

#[test]
fn s5_a_reload_does_not_stop_the_hourglass() {
    let mut bench = Bench::new(2);
    bench.dive(Sector::A);
    let before = (bench.view(), bench.private());
    bench.signal(bench.turn().spy, AWAY);
    bench.wait(3000);
    bench.signal(bench.turn().spy, BACK);
    assert_eq!((bench.view(), bench.private()), before);
}

#[test]
fn h7_a_pause_or_a_restart_covers_the_pool_and_the_search_goes_on_with_the_time_it_had_left() {
    let stops: [fn(&mut Bench); 2] = [|bench| bench.step(DrShark::interrupt), Bench::restart];
    for (stop, &sector) in stops.iter().flat_map(|stop| Sector::ALL.iter().map(move |s| (stop, s)))
    {
        let mut bench = Bench::new(2);
        bench.dive(sector);
        if sector == Sector::D {
            bench.play(Move::Grab { size: 8 });
        }
        bench.wait(12_000);
        let before = (bench.search(), bench.private());

        stop(&mut bench);
        bench.wait(500);
        stop(&mut bench);
        let covered = bench.search();
        assert!(covered.reach.is_empty() && covered.handful.is_empty() && covered.heap.is_empty());
        assert_eq!(bench.private(), DrSharkPrivateView::default());
        bench.refuses(Move::Stir, RefusalCode::NotNow);

        bench.wait(2000);
        assert_eq!((bench.search(), bench.private()), before);
        assert_eq!(bench.turn().until, Some(bench.now.as_ms() + 18_000));
    }
}

#[test]
fn a_spy_who_leaves_in_mid_search_spills_their_loose_pieces_and_the_turn_passes() {
    let mut bench = Bench::new(3);
    let (leaver, next) = (bench.spy(0).player, bench.spy(1).player);
    bench.give(0, &[clue(Dagger, 0)]);
    bench.pull(Sector::A, &[piece(Passport, 0)]);
    bench.signal(leaver, Signal::Withdrew);
    let view = bench.view();
    assert_eq!((view.spy(leaver), view.pool.clues, bench.turn().spy), (None, 120, next));
    assert_eq!(view.search, None);
}

#[test]
fn a_team_keeps_its_dossier_when_one_of_the_two_leaves() {
    let mut bench = Bench::new(6);
    bench.give(0, &[clue(Dagger, 0)]);
    bench.signal(bench.spy(3).player, Signal::Withdrew);
    assert_eq!(bench.dossier(0).loose, [clue(Dagger, 0)]);
}

#[test]
fn a_game_with_one_dossier_left_ends_with_no_winner() {
    let mut bench = Bench::new(2);
    bench.give(0, &[clue(Passport, 0)]);
    bench.give(1, &[clue(Dagger, 0)]);
    bench.signal(bench.spy(1).player, Signal::Withdrew);
    assert_eq!((bench.view().turn, bench.view().winners), (None, vec![]));
}

#[test]
fn a_replay_shows_a_departure_as_the_players_saw_it_whoever_had_the_turn() {
    for (spies, leaver) in [(3, 0), (3, 2), (2, 0), (2, 1)] {
        let mut bench = Bench::new(spies);
        bench.go_anywhere();
        bench.play(Move::Dive);
        let mut timed: Vec<_> = bench.outcomes.iter().map(|_| 0).collect();
        bench.wait(1000);
        bench.signal(bench.spy(leaver).player, Signal::Withdrew);
        timed.resize(bench.outcomes.len(), 1000);

        let outcomes: Vec<_> = timed.into_iter().zip(&bench.outcomes).collect();
        let mut shown = Vec::new();
        Game::scenes(&Setup::DrShark(bench.settings.clone()), &outcomes, |scene| {
            shown.extend((scene.at == 1000).then_some(scene.view));
        });
        assert_eq!(shown, [GameView::DrShark(bench.view())], "spy {leaver} of {spies}");
    }
}
