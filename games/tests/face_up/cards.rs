//! The suspects, the clues and who wins.

use std::collections::HashSet;

use photofinish_games::{Outcome, PlayerEvent, Presence, Rules, face_up::Table};
use photofinish_protocol::{
    RefusalCode,
    face_up::{Call, Face, Lineup, Move, Pile, Settings},
};

use crate::harness::{ANA, BEN, Harness, ms, winner_picks};

#[test]
fn the_36_suspects_are_every_face_once_shuffled_for_each_game() {
    let faces = |seed| {
        let cards = Harness::new(seed, Settings::default()).view().suspects;
        cards.iter().map(|card| card.face.unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(HashSet::<Face>::from_iter(faces(1)), HashSet::from_iter(Lineup::Full.faces()));
    assert_eq!(HashSet::<Face>::from_iter(faces(1)).len(), 36);
    assert_ne!(faces(1), faces(2));
}

#[test]
fn where_the_card_lies_names_the_call_and_the_winner_ends_up_with_it() {
    let (mut harness, mut calls) = (Harness::usual(), Vec::new());
    for race in 0..34 {
        let (winner, before) = (if race % 3 == 0 { BEN } else { ANA }, harness.view());
        let suspect = before.find(harness.race(winner)).unwrap();
        let (after, holder) = (harness.view(), before.suspects[suspect.index()].holder);
        let expected = match holder {
            None => (Call::HautLesMains, None),
            Some(holder) if holder == winner => (Call::EnPrison, None),
            Some(_) => (Call::TransfertDePrisonnier, holder),
        };
        let verdict = after.last.unwrap();
        assert_eq!((verdict.call, verdict.from), expected);
        assert_eq!(after.suspects[suspect.index()].holder, Some(winner));
        calls.push(verdict.call);
    }
    assert!(calls.contains(&Call::EnPrison) && calls.contains(&Call::TransfertDePrisonnier));
}

#[test]
fn one_clue_leaves_after_each_race_and_a_round_shows_all_19() {
    let mut harness = Harness::new(1, winner_picks());
    let mut clues = harness.race(ANA);
    let mut seen = Pile::ALL.map(|pile| vec![clues[pile]]);
    for _ in 0..16 {
        let pile = harness.game.private_view(ANA).pick_from[0];
        harness.pick(ANA, pile).unwrap();
        let next = harness.race(ANA);
        clues[pile] = next[pile];
        assert_eq!(next, clues);
        seen[pile as usize].push(next[pile]);
    }
    seen.iter_mut().for_each(|pile| pile.sort_unstable());
    assert_eq!(seen[..2], [[0, 0, 1, 1, 2, 2], [0, 0, 1, 1, 2, 2]]);
    assert_eq!(seen[2], [0, 0, 1, 1, 2, 2, 3]);
    assert_eq!(harness.view().pick, None, "a round's last race has no pile to pick");
    let held = harness.cards(ANA);
    harness.reveal();
    assert_eq!(harness.cards(ANA), held, "holders keep their suspects for the second round");
}

#[test]
fn a_pile_with_one_clue_left_cannot_be_picked() {
    let mut harness = Harness::new(1, winner_picks());
    let picks = [(); 6].map(|()| {
        harness.race(ANA);
        harness.pick(ANA, Pile::Top).is_ok()
    });
    assert_eq!(picks, [true, true, true, true, true, false]);
}

#[test]
fn the_same_clues_twice_running_are_a_new_race_with_a_new_id() {
    let (mut harness, mut races) = (Harness::usual(), Vec::new());
    for _ in 0..34 {
        harness.reveal();
        races.push(harness.view().race.unwrap());
        harness.claim(BEN, true).unwrap();
        harness.wait(ms(0));
    }
    assert!(races.windows(2).any(|pair| pair[0].clues == pair[1].clues));
    assert_eq!(races.iter().map(|race| &race.id).collect::<HashSet<_>>().len(), 34);
}

#[test]
fn after_34_races_the_most_suspects_wins_and_equal_counts_share() {
    let mut shared = 0;
    for seed in 0..40 {
        let mut harness = Harness::new(seed, Settings::default());
        for race in 0..34 {
            assert!(!harness.game.is_over() && harness.view().winners.is_empty());
            harness.race(if race % 2 == 0 { ANA } else { BEN });
        }
        let most = harness.cards(ANA).max(harness.cards(BEN));
        let best: Vec<_> = [ANA, BEN].into_iter().filter(|&it| harness.cards(it) == most).collect();
        assert!(harness.game.is_over());
        assert_eq!(harness.view().winners, best);
        shared += best.len() - 1;
    }
    assert!((1..40).contains(&shared));
}

#[test]
fn about_14_races_in_a_game_are_for_a_card_that_somebody_holds() {
    let contested = |seed| {
        let mut harness = Harness::new(seed, Settings::default());
        (0..34).for_each(|_| _ = harness.race(ANA));
        f64::from(harness.view().results[0].defences)
    };
    let mean = (0..100).map(contested).sum::<f64>() / 100.0;
    assert!((13.0..15.0).contains(&mean), "{mean}");
}

#[test]
fn a_player_who_drops_keeps_their_cards_and_one_who_withdraws_does_not() {
    let mut harness = Harness::usual();
    harness.race(BEN);
    harness.notify(BEN, PlayerEvent::Presence(Presence::Away));
    assert_eq!(harness.cards(BEN), 1);
    harness.notify(BEN, PlayerEvent::Withdrew);
    assert!(harness.view().suspects.iter().all(|card| card.holder.is_none()));
}

#[test]
fn a_game_is_rebuilt_from_its_outcomes_alone() {
    let mut harness = Harness::usual();
    (0..34).for_each(|race| _ = harness.race(if race % 3 == 0 { ANA } else { BEN }));
    let table = Table::from_outcomes(harness.outcomes.iter().filter_map(Outcome::face_up)).unwrap();
    assert_eq!(
        (table.cards(false), table.standings()),
        (harness.view().suspects, harness.view().results)
    );
}

#[test]
fn a_player_who_was_timed_only_in_easy_races_has_no_better_median_than_the_winner() {
    let mut harness = Harness::usual();
    for race in 0..34 {
        harness.reveal();
        let is_easy = race < 5;
        harness.wait(ms(if is_easy { 0 } else { 2000 }));
        let claim =
            Move::Claim { race: harness.view().race.unwrap().id, suspect: harness.wanted() };
        harness.play(ANA, claim.clone()).unwrap();
        harness.wait(ms(300));
        if is_easy {
            assert_eq!(harness.play(BEN, claim), Err(RefusalCode::TooLate));
        }
    }
    let [ana, ben] = &harness.view().results[..] else { panic!("two played") };
    assert!(ben.cards == 0 && ben.median_ms.unwrap() < ana.median_ms.unwrap());
    assert_eq!((ana.comparable_median_ms, ben.comparable_median_ms), (ana.median_ms, None));
}
