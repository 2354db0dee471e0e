//! Paoletta and Babanipoulos.

use photofinish_games::PlayerEvent;
use photofinish_protocol::dr_shark::{IllegalMove, Proof::*, Service::*, *};

use crate::harness::{Harness, clue, piece};

/// The first spy completes `proof`, and also holds `mine`. The second holds `theirs`.
fn complete(proof: Proof, mine: &[Clue], theirs: &[Clue]) -> Harness {
    let mut harness = Harness::new(2);
    harness.give(0, &proof.clues().skip(1).chain(mine.iter().copied()).collect::<Vec<_>>());
    harness.give(1, theirs);
    harness.find(clue(proof, 0));
    harness
}

fn hire(harness: &Harness, service: Service, take: Clue, give: &[Clue]) -> Move {
    Move::Hire { service, from: harness.spy(1).dossier, take, give: give.to_vec() }
}

fn offered(harness: &Harness) -> Vec<Service> {
    harness.private().offers.iter().map(|offer| offer.service).collect()
}

fn turn_has_passed(harness: &Harness) -> bool {
    (harness.turn().spy, harness.turn().task) == (harness.spy(1).player, Task::Move)
}

#[test]
fn a_weapon_offers_paoletta_a_gadget_babanipoulos_and_nothing_else_offers_any() {
    for design in BOX.iter() {
        let spare = clue(if design.proof == Passport { Banknote } else { Passport }, 1);
        let expected: &[_] = match design.category {
            Category::Weapons => &[Paoletta],
            Category::Gadgets => &[Babanipoulos],
            _ => &[],
        };
        assert_eq!(offered(&complete(design.proof, &[spare; 2], &[spare])), expected);
    }
}

#[test]
fn paoletta_takes_one_loose_piece_from_an_opponent() {
    let (wanted, other) = (clue(Passport, 1), clue(Passport, 2));
    let mut harness = complete(Dagger, &[other], &[wanted, other]);
    harness.forbids(hire(&harness, Paoletta, clue(Passport, 3), &[]), IllegalMove::NoSuchClue);
    harness.forbids(hire(&harness, Paoletta, wanted, &[other]), IllegalMove::GiveNothing);
    harness.forbids(hire(&harness, Babanipoulos, wanted, &[]), IllegalMove::ServiceNotOffered);
    harness.play(hire(&harness, Paoletta, wanted, &[]));
    assert_eq!(
        (harness.dossier(0).loose, harness.dossier(1).loose),
        (vec![wanted, other], vec![other])
    );
    assert!(turn_has_passed(&harness));
}

#[test]
fn babanipoulos_takes_one_and_gives_two_that_were_held_before() {
    let (wanted, mine) = (clue(Passport, 1), [clue(Banknote, 0), clue(Submarine, 0)]);
    let mut harness = complete(PenCamera, &mine, &[wanted]);
    for give in [&mine[..1], &[mine[0], mine[0]], &[mine[0], wanted]] {
        harness.forbids(hire(&harness, Babanipoulos, wanted, give), IllegalMove::GiveTwo);
    }
    harness.play(hire(&harness, Babanipoulos, wanted, &mine));
    assert_eq!((harness.dossier(0).loose, harness.dossier(1).loose), (vec![wanted], mine.to_vec()));
}

#[test]
fn a_proof_completed_through_a_service_scores_and_offers_none() {
    let mine = [clue(PenCamera, 0), clue(Passport, 0), clue(Passport, 0)];
    let mut harness = complete(Dagger, &mine, &[clue(PenCamera, 1); 2]);
    harness.play(hire(&harness, Paoletta, clue(PenCamera, 1), &[]));
    assert_eq!(harness.dossier(0).tokens, [Dagger, PenCamera]);
    assert!(turn_has_passed(&harness));
}

#[test]
fn a_proof_completed_by_the_two_pieces_given_scores_and_offers_none() {
    let (mine, spare) = ([clue(HarpoonGun, 0), clue(HarpoonGun, 1)], clue(Passport, 0));
    let mut harness = complete(PenCamera, &mine, &[clue(HarpoonGun, 2), spare]);
    harness.play(hire(&harness, Babanipoulos, spare, &mine));
    assert_eq!((harness.dossier(1).tokens, harness.dossier(1).score), (vec![HarpoonGun], 6));
    assert!(turn_has_passed(&harness));
}

#[test]
fn a_spy_who_earned_both_services_picks_one() {
    let (mut harness, spare) = (Harness::new(2), clue(Passport, 0));
    harness.give(0, &[clue(Dagger, 1), clue(PenCamera, 1), spare, spare]);
    harness.give(1, &[spare, spare]);
    harness.pull(Sector::B, &[piece(Dagger, 0), piece(PenCamera, 0)]);
    harness.play(Move::Surface);
    assert_eq!(offered(&harness), [Paoletta, Babanipoulos]);
    harness.play(hire(&harness, Paoletta, spare, &[]));
    assert!(turn_has_passed(&harness));
}

#[test]
fn a_service_may_be_declined_and_is_declined_for_a_spy_who_does_not_answer() {
    let answers: [fn(&mut Harness); 2] = [|it| it.play(Move::Decline), |it| it.wait(45_000)];
    for (answer, timed_out) in answers.into_iter().zip([false, true]) {
        let mut harness = complete(Dagger, &[], &[clue(Passport, 0)]);
        answer(&mut harness);
        assert_eq!((harness.story(), harness.dossier(1).score), (Story::Declined { timed_out }, 1));
        assert!(turn_has_passed(&harness));
    }
}

#[test]
fn a_service_is_not_offered_when_it_cannot_be_carried_out() {
    let spare = clue(Passport, 0);
    for (harness, service, why) in [
        (complete(Dagger, &[spare], &[]), Paoletta, ServiceObstacle::NothingToTake),
        (complete(PenCamera, &[spare], &[spare]), Babanipoulos, ServiceObstacle::TooFewToGive),
    ] {
        assert!(turn_has_passed(&harness));
        assert_eq!(harness.haul().not_offered, [NotOffered { service, why }]);
    }
    assert_eq!(complete(Dagger, &[], &[spare]).haul().not_offered, []);
}

#[test]
fn a_token_can_never_be_taken() {
    let mut harness = Harness::new(2);
    harness.give(0, &[clue(Banknote, 1), clue(Banknote, 2), clue(Passport, 0)]);
    harness.find(clue(Banknote, 0));
    harness.give(1, &[clue(Dagger, 1)]);
    harness.find(clue(Dagger, 0));
    let (from, take) = (harness.spy(0).dossier, clue(Banknote, 0));
    harness.forbids(
        Move::Hire { service: Paoletta, from, take, give: vec![] },
        IllegalMove::NoSuchClue,
    );
}

#[test]
fn a_teammate_is_not_an_opponent() {
    let (mut harness, take) = (Harness::new(6), clue(Passport, 0));
    harness.give(3, &[clue(Dagger, 1), take]);
    harness.give(1, &[take]);
    harness.find(clue(Dagger, 0));
    assert_eq!(harness.private().offers[0].from, [harness.spy(1).dossier]);
    let from = harness.spy(3).dossier;
    harness.forbids(
        Move::Hire { service: Paoletta, from, take, give: vec![] },
        IllegalMove::WrongDossier,
    );
}

#[test]
fn a_service_lapses_when_its_only_target_leaves() {
    let mut harness = Harness::new(3);
    harness.give(0, &[clue(Dagger, 1)]);
    harness.give(2, &[clue(Passport, 0)]);
    harness.find(clue(Dagger, 0));
    assert_eq!(offered(&harness), [Paoletta]);
    harness.notify(harness.spy(2).player, PlayerEvent::Withdrew);
    assert_eq!(harness.story(), Story::Withdrew { service_lost_by: Some(harness.spy(0).player) });
    assert!(turn_has_passed(&harness));
}
