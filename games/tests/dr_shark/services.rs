//! Paoletta and Babanipoulos.

use photofinish_games::Signal;
use photofinish_protocol::{
    Move,
    RefusalCode::IllegalMove,
    dr_shark::{Proof::*, Service::*, *},
};

use crate::bench::{Bench, clue, piece};

/// The first spy completes `proof`, and also holds `mine`. The second holds `theirs`.
fn complete(proof: Proof, mine: &[Clue], theirs: &[Clue]) -> Bench {
    let mut bench = Bench::new(2);
    bench.give(0, &proof.clues().skip(1).chain(mine.iter().copied()).collect::<Vec<_>>());
    bench.give(1, theirs);
    bench.find(clue(proof, 0));
    bench
}

fn hire(bench: &Bench, service: Service, take: Clue, give: &[Clue]) -> Move {
    Move::Hire { service, from: bench.spy(1).dossier, take, give: give.to_vec() }
}

fn offered(bench: &Bench) -> Vec<Service> {
    bench.private().offers.iter().map(|offer| offer.service).collect()
}

fn turn_has_passed(bench: &Bench) -> bool {
    (bench.turn().spy, bench.turn().task) == (bench.spy(1).player, Task::Move)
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
    let mut bench = complete(Dagger, &[other], &[wanted, other]);
    bench.refuses(hire(&bench, Paoletta, clue(Passport, 3), &[]), IllegalMove);
    bench.refuses(hire(&bench, Paoletta, wanted, &[other]), IllegalMove);
    bench.refuses(hire(&bench, Babanipoulos, wanted, &[]), IllegalMove);
    bench.play(hire(&bench, Paoletta, wanted, &[]));
    assert_eq!(
        (bench.dossier(0).loose, bench.dossier(1).loose),
        (vec![wanted, other], vec![other])
    );
    assert!(turn_has_passed(&bench));
}

#[test]
fn babanipoulos_takes_one_and_gives_two_that_were_held_before() {
    let (wanted, mine) = (clue(Passport, 1), [clue(Banknote, 0), clue(Submarine, 0)]);
    let mut bench = complete(PenCamera, &mine, &[wanted]);
    for give in [&mine[..1], &[mine[0], mine[0]], &[mine[0], wanted]] {
        bench.refuses(hire(&bench, Babanipoulos, wanted, give), IllegalMove);
    }
    bench.play(hire(&bench, Babanipoulos, wanted, &mine));
    assert_eq!((bench.dossier(0).loose, bench.dossier(1).loose), (vec![wanted], mine.to_vec()));
}

#[test]
fn a_proof_completed_through_a_service_scores_and_offers_none() {
    let mine = [clue(PenCamera, 0), clue(Passport, 0), clue(Passport, 0)];
    let mut bench = complete(Dagger, &mine, &[clue(PenCamera, 1); 2]);
    bench.play(hire(&bench, Paoletta, clue(PenCamera, 1), &[]));
    assert_eq!(bench.dossier(0).tokens, [Dagger, PenCamera]);
    assert!(turn_has_passed(&bench));
}

#[test]
fn a_proof_completed_by_the_two_pieces_given_scores_and_offers_none() {
    let (mine, spare) = ([clue(HarpoonGun, 0), clue(HarpoonGun, 1)], clue(Passport, 0));
    let mut bench = complete(PenCamera, &mine, &[clue(HarpoonGun, 2), spare]);
    bench.play(hire(&bench, Babanipoulos, spare, &mine));
    assert_eq!((bench.dossier(1).tokens, bench.dossier(1).score), (vec![HarpoonGun], 6));
    assert!(turn_has_passed(&bench));
}

#[test]
fn a_spy_who_earned_both_services_picks_one() {
    let (mut bench, spare) = (Bench::new(2), clue(Passport, 0));
    bench.give(0, &[clue(Dagger, 1), clue(PenCamera, 1), spare, spare]);
    bench.give(1, &[spare, spare]);
    bench.pull(Sector::B, &[piece(Dagger, 0), piece(PenCamera, 0)]);
    bench.play(Move::Surface);
    assert_eq!(offered(&bench), [Paoletta, Babanipoulos]);
    bench.play(hire(&bench, Paoletta, spare, &[]));
    assert!(turn_has_passed(&bench));
}

#[test]
fn a_service_may_be_declined_and_is_declined_for_a_spy_who_does_not_answer() {
    let answers: [fn(&mut Bench); 2] = [|it| it.play(Move::Decline), |it| it.wait(45_000)];
    for answer in answers {
        let mut bench = complete(Dagger, &[], &[clue(Passport, 0)]);
        answer(&mut bench);
        assert_eq!((bench.story(), bench.dossier(1).score), (Story::Declined, 1));
        assert!(turn_has_passed(&bench));
    }
}

#[test]
fn a_service_is_not_offered_when_it_cannot_be_carried_out() {
    let spare = clue(Passport, 0);
    assert!(turn_has_passed(&complete(Dagger, &[spare], &[])));
    assert!(turn_has_passed(&complete(PenCamera, &[spare], &[spare])));
}

#[test]
fn a_token_can_never_be_taken() {
    let mut bench = Bench::new(2);
    bench.give(0, &[clue(Banknote, 1), clue(Banknote, 2), clue(Passport, 0)]);
    bench.find(clue(Banknote, 0));
    bench.give(1, &[clue(Dagger, 1)]);
    bench.find(clue(Dagger, 0));
    let (from, take) = (bench.spy(0).dossier, clue(Banknote, 0));
    bench.refuses(Move::Hire { service: Paoletta, from, take, give: vec![] }, IllegalMove);
}

#[test]
fn a_teammate_is_not_an_opponent() {
    let (mut bench, take) = (Bench::new(6), clue(Passport, 0));
    bench.give(3, &[clue(Dagger, 1), take]);
    bench.give(1, &[take]);
    bench.find(clue(Dagger, 0));
    assert_eq!(bench.private().offers[0].from, [bench.spy(1).dossier]);
    let from = bench.spy(3).dossier;
    bench.refuses(Move::Hire { service: Paoletta, from, take, give: vec![] }, IllegalMove);
}

#[test]
fn a_service_lapses_when_its_only_target_leaves() {
    let mut bench = Bench::new(3);
    bench.give(0, &[clue(Dagger, 1)]);
    bench.give(2, &[clue(Passport, 0)]);
    bench.find(clue(Dagger, 0));
    assert_eq!(offered(&bench), [Paoletta]);
    bench.signal(bench.spy(2).player, Signal::Withdrew);
    assert!(turn_has_passed(&bench));
}
