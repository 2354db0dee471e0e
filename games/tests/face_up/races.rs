//! The timing of a race: pauses, lockouts, picks and late claims.

use std::collections::HashSet;

use photofinish_games::Rules;
use photofinish_protocol::{
    RefusalCode,
    face_up::{Move, Pile, Placing, Settings},
};

use crate::harness::{ANA, BEN, Harness, ms, winner_picks};

#[test]
fn a_countdown_opens_the_game_and_each_pause_has_a_secret_length_with_the_clues_covered() {
    let mut harness = Harness::usual();
    assert_eq!(harness.view().countdown_until, Some(3000));
    assert_eq!(harness.reveal(), ms(3000));
    let mut pauses = HashSet::new();
    for _ in 0..20 {
        harness.claim(BEN, true).unwrap();
        harness.wait(ms(0));
        assert_eq!((harness.view().race, harness.view().countdown_until), (None, None));
        pauses.insert(harness.reveal());
    }
    assert_eq!(pauses.len(), 20);
    assert!(pauses.iter().all(|pause| (ms(1600)..=ms(2400)).contains(pause)));
}

#[test]
fn a_wrong_call_locks_its_player_out_from_when_it_is_judged() {
    let mut harness = Harness::usual();
    harness.reveal();
    harness.claim(ANA, false).unwrap();
    harness.wait(ms(99));
    assert_eq!(harness.view().detectives[0].miss, None, "Ben could still precede it");
    assert_eq!(harness.claim(ANA, true), Err(RefusalCode::ClaimPending));
    harness.wait(ms(3000));
    assert_eq!(harness.claim(ANA, true), Err(RefusalCode::LockedOut));
    harness.wait(ms(1));
    assert_eq!(harness.view().detectives[0].locked_until, None);
    assert_eq!(harness.claim(ANA, true), Ok(()));
}

#[test]
fn a_lockout_ends_with_its_race() {
    let mut harness = Harness::new(1, Settings { lockout_ms: 10_000, ..Settings::default() });
    harness.reveal();
    harness.claim(ANA, false).unwrap();
    harness.wait(ms(200));
    harness.claim(BEN, true).unwrap();
    harness.wait(ms(0));
    harness.reveal();
    assert_eq!(harness.claim(ANA, true), Ok(()));
}

#[test]
fn with_forfeit_a_wrong_call_sends_back_the_latest_suspect_but_only_if_it_precedes_the_winner() {
    let mut harness = Harness::new(3, Settings { forfeit: true, ..Settings::default() });
    let mut latest = None;
    while harness.cards(ANA) < 2 {
        latest = harness.view().find(harness.race(ANA));
    }
    harness.reveal();
    harness.claim(ANA, false).unwrap();
    harness.wait(ms(100));
    assert_eq!(harness.view().detectives[0].miss.unwrap().forfeited, latest);
    assert_eq!(harness.view().suspects[latest.unwrap().index()].holder, None);
    assert_eq!(harness.cards(ANA), 1);

    harness.wait(ms(3000));
    harness.claim(ANA, false).unwrap();
    harness.wait(ms(50));
    harness.claim(BEN, true).unwrap();
    harness.wait(ms(0));
    assert_eq!(harness.view().last.unwrap().winner, BEN);
    assert_eq!(harness.view().detectives[0].miss.unwrap().number, 1, "Ben was quicker");
}

#[test]
fn only_the_winner_picks_a_pile_once_and_everybody_sees_it_500_ms_before_the_reveal() {
    let mut harness = Harness::new(1, winner_picks());
    harness.race(ANA);
    harness.wait(harness.game.deadline().unwrap() - harness.now - ms(1));
    assert_eq!(harness.pick(BEN, Pile::Top), Err(RefusalCode::NotNow));
    assert_eq!(harness.pick(ANA, Pile::Top), Ok(()));
    assert_eq!(harness.pick(ANA, Pile::Middle), Err(RefusalCode::NotNow));
    assert_eq!(harness.view().pick.unwrap().pile, Some(Pile::Top));
    assert!(harness.reveal() >= ms(500));
}

#[test]
fn a_right_claim_joins_the_photo_finish_for_a_second_after_the_verdict() {
    for (after, listed) in [(1000, true), (1001, false)] {
        let mut harness = Harness::usual();
        harness.reveal();
        let (race, suspect) = (harness.view().race.unwrap().id, harness.wanted());
        harness.claim(BEN, true).unwrap();
        harness.wait(ms(after));
        assert_eq!(harness.play(ANA, Move::Claim { race, suspect }), Err(RefusalCode::TooLate));
        let finish = harness.view().last.unwrap().finish;
        let lines: Vec<_> =
            finish.iter().map(|it| (it.placing, it.reaction_ms, it.credit_ms)).collect();
        let all = [(Placing::Won, 400, 100), (Placing::Late, 1500, 0)];
        assert_eq!(lines, all[..1 + usize::from(listed)]);
    }
}
