//! The timing of a race: pauses, lockouts, picks and late claims.

use std::collections::HashSet;

use photofinish_protocol::{
    Move, RefusalCode,
    face_up::{Pile, Placing, Settings},
};

use crate::sitting::{ANA, BEN, Sitting, ms, winner_picks};

#[test]
fn a_countdown_opens_the_game_and_each_pause_has_a_secret_length_with_the_clues_covered() {
    let mut sitting = Sitting::usual();
    assert_eq!(sitting.view().countdown_until, Some(3000));
    assert_eq!(sitting.reveal(), ms(3000));
    let mut pauses = HashSet::new();
    for _ in 0..20 {
        sitting.claim(BEN, true).unwrap();
        sitting.wait(ms(0));
        assert_eq!((sitting.view().race, sitting.view().countdown_until), (None, None));
        pauses.insert(sitting.reveal());
    }
    assert_eq!(pauses.len(), 20);
    assert!(pauses.iter().all(|pause| (ms(1600)..=ms(2400)).contains(pause)));
}

#[test]
fn a_wrong_call_locks_its_player_out_from_when_it_is_judged() {
    let mut sitting = Sitting::usual();
    sitting.reveal();
    sitting.claim(ANA, false).unwrap();
    sitting.wait(ms(99));
    assert_eq!(sitting.view().detectives[0].miss, None, "Ben could still precede it");
    assert_eq!(sitting.claim(ANA, true), Err(RefusalCode::ClaimPending));
    sitting.wait(ms(3000));
    assert_eq!(sitting.claim(ANA, true), Err(RefusalCode::LockedOut));
    sitting.wait(ms(1));
    assert_eq!(sitting.view().detectives[0].locked_until, None);
    assert_eq!(sitting.claim(ANA, true), Ok(()));
}

#[test]
fn a_lockout_ends_with_its_race() {
    let mut sitting = Sitting::new(1, Settings { lockout_ms: 10_000, ..Settings::default() });
    sitting.reveal();
    sitting.claim(ANA, false).unwrap();
    sitting.wait(ms(200));
    sitting.claim(BEN, true).unwrap();
    sitting.wait(ms(0));
    sitting.reveal();
    assert_eq!(sitting.claim(ANA, true), Ok(()));
}

#[test]
fn with_forfeit_a_wrong_call_sends_back_the_latest_suspect_but_only_if_it_precedes_the_winner() {
    let mut sitting = Sitting::new(3, Settings { forfeit: true, ..Settings::default() });
    let mut latest = None;
    while sitting.cards(ANA) < 2 {
        latest = sitting.view().find(sitting.race(ANA));
    }
    sitting.reveal();
    sitting.claim(ANA, false).unwrap();
    sitting.wait(ms(100));
    assert_eq!(sitting.view().detectives[0].miss.unwrap().forfeited, latest);
    assert_eq!(sitting.view().suspects[latest.unwrap().index()].holder, None);
    assert_eq!(sitting.cards(ANA), 1);

    sitting.wait(ms(3000));
    sitting.claim(ANA, false).unwrap();
    sitting.wait(ms(50));
    sitting.claim(BEN, true).unwrap();
    sitting.wait(ms(0));
    assert_eq!(sitting.view().last.unwrap().winner, BEN);
    assert_eq!(sitting.view().detectives[0].miss.unwrap().number, 1, "Ben was quicker");
}

#[test]
fn only_the_winner_picks_a_pile_once_and_everybody_sees_it_500_ms_before_the_reveal() {
    let mut sitting = Sitting::new(1, winner_picks());
    sitting.race(ANA);
    sitting.wait(sitting.game.deadline().unwrap() - sitting.now - ms(1));
    assert_eq!(sitting.pick(BEN, Pile::Top), Err(RefusalCode::NotNow));
    assert_eq!(sitting.pick(ANA, Pile::Top), Ok(()));
    assert_eq!(sitting.pick(ANA, Pile::Middle), Err(RefusalCode::NotNow));
    assert_eq!(sitting.view().pick.unwrap().pile, Some(Pile::Top));
    assert!(sitting.reveal() >= ms(500));
}

#[test]
fn a_right_claim_joins_the_photo_finish_for_a_second_after_the_verdict() {
    for (after, listed) in [(1000, true), (1001, false)] {
        let mut sitting = Sitting::usual();
        sitting.reveal();
        let (race, suspect) = (sitting.view().race.unwrap().id, sitting.wanted());
        sitting.claim(BEN, true).unwrap();
        sitting.wait(ms(after));
        assert_eq!(sitting.play(ANA, Move::Claim { race, suspect }), Err(RefusalCode::TooLate));
        let finish = sitting.view().last.unwrap().finish;
        let lines: Vec<_> =
            finish.iter().map(|it| (it.placing, it.reaction_ms, it.credit_ms)).collect();
        let all = [(Placing::Won, 400, 100), (Placing::Late, 1500, 0)];
        assert_eq!(lines, all[..1 + usize::from(listed)]);
    }
}
