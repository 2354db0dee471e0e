//! The method of fair races, step by step, and its edges.

#![allow(clippy::unwrap_used)]

use std::time::Duration;

use photofinish_games::{GameTime, Presence, arbiter::Arbiter};
use photofinish_protocol::PlayerId;

const NEAR: PlayerId = PlayerId(1);
const FAR: PlayerId = PlayerId(2);

fn ms(ms: u64) -> Duration {
    Duration::from_millis(ms)
}

fn at(time: u64) -> GameTime {
    GameTime::ZERO + ms(time)
}

fn open(cap: u64, far: Presence) -> Arbiter<()> {
    let mut arbiter = Arbiter::open([(NEAR, Presence::Remote), (FAR, far)], ms(cap), at(0));
    arbiter.written(NEAR, false, at(0));
    arbiter
}

/// Round trips of 10 and 150 ms, and both Pongs are in.
fn measured(cap: u64) -> Arbiter<()> {
    let mut arbiter = open(cap, Presence::Remote);
    arbiter.written(FAR, false, at(0));
    arbiter.ponged(NEAR, at(10));
    arbiter.ponged(FAR, at(150));
    arbiter
}

/// A screen's credit and whether the cap cut it short, by when its two echoes came.
fn credit(pong: Option<u64>, shown: Option<u64>) -> (Duration, bool) {
    let mut arbiter = open(200, Presence::Remote);
    arbiter.written(FAR, true, at(0));
    pong.inspect(|&time| arbiter.ponged(FAR, at(time)));
    shown.inspect(|&time| arbiter.shown(FAR, at(time)));
    let claim = arbiter.measure(FAR, (), at(900)).unwrap();
    (claim.credit, claim.capped)
}

#[test]
fn the_quicker_reaction_wins_though_it_arrives_later() {
    let mut arbiter = measured(200);
    arbiter.claim(NEAR, (), 0, at(510));
    assert_eq!(arbiter.deadline(), Some(at(650)));
    assert_eq!(arbiter.judge_next(at(648)), None);
    arbiter.claim(FAR, (), 0, at(649));
    let won = arbiter.judge_next(at(649)).unwrap();
    assert_eq!((won.player, won.reaction, won.credit), (FAR, ms(499), ms(150)));
}

#[test]
fn with_cap_0_claims_go_by_arrival_and_nobody_is_waited_for() {
    let mut arbiter = measured(0);
    arbiter.claim(NEAR, (), 0, at(510));
    assert_eq!(arbiter.judge_next(at(510)).unwrap().player, NEAR);
}

#[test]
fn credit_runs_to_the_later_echo_and_a_shown_counts_only_within_the_cap() {
    assert_eq!(credit(Some(190), None), (ms(190), false));
    assert_eq!(credit(Some(30), Some(110)), (ms(110), false));
    assert_eq!(credit(Some(120), Some(110)), (ms(120), false));
    assert_eq!(credit(None, Some(150)), (ms(150), false));
    assert_eq!(credit(Some(300), Some(310)), (ms(200), true));
    assert_eq!(credit(Some(30), Some(201)), (ms(30), true));
}

#[test]
fn a_screen_is_waited_for_until_its_shown_can_no_longer_count_and_a_program_is_not() {
    let deadline = |has_screen, shown: Option<u64>| {
        let mut arbiter = open(400, Presence::Remote);
        arbiter.written(FAR, has_screen, at(0));
        [NEAR, FAR].into_iter().for_each(|player| arbiter.ponged(player, at(10)));
        arbiter.claim(NEAR, (), 0, at(310));
        shown.inspect(|&time| arbiter.shown(FAR, at(time)));
        arbiter.deadline().unwrap()
    };
    assert_eq!(deadline(false, None), at(310));
    assert_eq!(deadline(true, None), at(400));
    assert_eq!(deadline(true, Some(350)), at(650));
}

#[test]
fn each_player_is_timed_from_their_own_write() {
    let mut arbiter = open(200, Presence::Remote);
    arbiter.written(FAR, false, at(40));
    arbiter.ponged(FAR, at(50));
    assert_eq!(arbiter.measure(FAR, (), at(550)).unwrap().reaction, ms(500));
}

#[test]
fn a_claim_that_comes_before_its_pong_gets_no_credit() {
    let mut arbiter = open(200, Presence::Away);
    arbiter.claim(NEAR, (), 0, at(500));
    arbiter.ponged(NEAR, at(500));
    let won = arbiter.judge_next(at(500)).unwrap();
    assert_eq!((won.reaction, won.uncredited), (ms(500), true));
}

#[test]
fn a_player_whose_pong_is_outstanding_is_waited_for_up_to_the_cap() {
    let mut arbiter = open(200, Presence::Remote);
    arbiter.written(FAR, false, at(0));
    arbiter.ponged(NEAR, at(10));
    arbiter.claim(NEAR, (), 0, at(510));
    assert_eq!(arbiter.deadline(), Some(at(700)));
}

#[test]
fn a_socket_too_clogged_to_take_the_reveal_is_waited_for_no_longer_than_the_cap() {
    let mut arbiter = open(200, Presence::Remote);
    arbiter.claim(NEAR, (), 0, at(500));
    assert_eq!(arbiter.deadline(), Some(at(700)));
    arbiter.written(FAR, false, at(690));
    assert_eq!(arbiter.deadline(), Some(at(700)));
}

#[test]
fn an_exact_tie_goes_by_lot() {
    for (lots, winner) in [((1, 2), NEAR), ((2, 1), FAR)] {
        let mut arbiter = measured(200);
        arbiter.claim(NEAR, (), lots.0, at(510));
        arbiter.claim(FAR, (), lots.1, at(650));
        assert_eq!(arbiter.judge_next(at(650)).unwrap().player, winner);
    }
}

#[test]
fn nobody_waits_for_a_player_who_is_away_or_locked_out_past_their_deadline() {
    let deadline_after = |event: fn(&mut Arbiter<()>)| {
        let mut arbiter = measured(200);
        event(&mut arbiter);
        arbiter.claim(NEAR, (), 0, at(510));
        arbiter.deadline().unwrap()
    };
    assert_eq!(deadline_after(|it| it.presence(FAR, Presence::Away)), at(510));
    assert_eq!(deadline_after(|it| it.lock_out(FAR, at(651))), at(510));
    assert_eq!(deadline_after(|it| it.lock_out(FAR, at(600))), at(650));
}

#[test]
fn a_claim_stands_if_its_player_then_drops() {
    let mut arbiter = measured(200);
    arbiter.claim(NEAR, (), 0, at(510));
    arbiter.presence(NEAR, Presence::Away);
    assert_eq!(arbiter.judge_next(at(650)).unwrap().player, NEAR);
}

#[test]
fn a_bot_and_a_latecomer_are_timed_from_the_earliest_write_with_no_credit() {
    let bot = open(200, Presence::Local).measure(FAR, (), at(700)).unwrap();
    assert_eq!((bot.reaction, bot.uncredited), (ms(700), false));
    let mut arbiter = measured(200);
    arbiter.presence(FAR, Presence::Remote);
    let latecomer = arbiter.measure(FAR, (), at(700)).unwrap();
    assert_eq!((latecomer.reaction, latecomer.uncredited), (ms(700), true));
}

#[test]
fn a_handicap_is_added_to_its_players_reaction_and_taken_off_their_deadline() {
    let mut arbiter = measured(200);
    arbiter.handicap(FAR, ms(100));
    arbiter.claim(NEAR, (), 0, at(510));
    assert_eq!(arbiter.deadline(), Some(at(550)));
    assert_eq!(arbiter.measure(FAR, (), at(550)).unwrap().reaction, ms(500));
    arbiter.handicap(FAR, ms(2000));
    assert_eq!(arbiter.deadline(), Some(at(510)), "they cannot be quicker than their handicap");
}

#[test]
fn a_verdict_waits_out_the_leaders_handicap() {
    let mut arbiter = measured(200);
    arbiter.handicap(NEAR, ms(2000));
    arbiter.claim(NEAR, (), 0, at(510));
    assert_eq!(arbiter.deadline(), Some(at(2650)));
    arbiter.claim(FAR, (), 0, at(2600));
    assert_eq!(arbiter.judge_next(at(2600)).unwrap().player, FAR);
}
