//! Placing, moving, filing and scoring.

use photofinish_games::Rules;
use photofinish_protocol::{
    RefusalCode::{NotNow, NotYourTurn},
    dr_shark::{IllegalMove, Proof::*, Sector::*, *},
};

use crate::harness::{Harness, clue, piece};

fn to(sector: Sector) -> Move {
    Move::Move { sector, dark: None }
}

fn one_round() -> Settings {
    Settings { rounds: Some(1), ..Settings::default() }
}

#[test]
fn in_turn_order_each_spy_puts_their_pawn_on_a_free_space() {
    let mut harness = Harness::deal(2, Settings::default(), 1);
    harness.play(to(C));
    assert_eq!((harness.turn().spy, harness.turn().task), (harness.spy(1).player, Task::Place));
    harness.forbids(to(C), IllegalMove::SpaceTaken);
    harness.play(to(A));
    assert_eq!((harness.turn().spy, harness.turn().task), (harness.spy(0).player, Task::Move));
    assert_eq!(harness.view().round, 1);
}

#[test]
fn a_spy_moves_to_a_free_space_in_another_sector_on_the_first_turn_too() {
    let mut harness = Harness::deal(4, Settings::default(), 1);
    [A, B, B, C].into_iter().for_each(|sector| harness.play(to(sector)));
    harness.refuses(Move::Dive, NotNow);
    harness.forbids(Move::Move { sector: A, dark: Some(true) }, IllegalMove::SameSector);
    harness.forbids(to(B), IllegalMove::SpaceTaken);
    harness.forbids(to(C), IllegalMove::SpaceTaken);
    let sectors: Vec<_> = harness.private().spaces.iter().map(|space| space.sector).collect();
    assert_eq!(sectors, [D, D, E, E]);
    harness.play(Move::Move { sector: E, dark: Some(true) });
    assert_eq!(harness.spy(0).space, Some(Space { sector: E, dark: true }));
}

#[test]
fn two_or_three_spies_use_light_spaces_only() {
    Harness::new(3).forbids(Move::Move { sector: E, dark: Some(true) }, IllegalMove::NoSuchSpace);
}

#[test]
fn a_move_out_of_turn_is_refused() {
    let mut harness = Harness::new(2);
    let (before, other) = (harness.view(), harness.spy(1).player);
    assert_eq!(harness.attempt(other, to(E)).unwrap_err().code, NotYourTurn);
    assert_eq!(harness.view(), before);
    assert_eq!(harness.game.private_view(other), DrSharkPrivateView::default());
}

#[test]
fn the_hourglass_starts_at_the_dive_and_claps_30_seconds_later() {
    let mut harness = Harness::new(2);
    harness.play(to(C));
    harness.wait(5000);
    harness.play(Move::Dive);
    assert_eq!(harness.turn().until, Some(35_000));
    harness.wait(29_999);
    assert_eq!(harness.turn().task, Task::Search);
    harness.wait(1);
    assert_eq!((harness.haul().ending, harness.turn().spy), (Ending::Clap, harness.spy(1).player));
}

#[test]
fn a_complete_proof_becomes_its_token_and_its_pieces_leave_the_game() {
    let mut harness = Harness::new(2);
    harness.give(0, &[clue(Banknote, 0), clue(Banknote, 0), clue(Banknote, 2)]);
    harness.find(clue(Banknote, 1));
    assert_eq!((harness.haul().proofs, harness.haul().points), (vec![Banknote], 7));
    assert_eq!(harness.dossier(0).tokens, [Banknote]);
    assert_eq!(harness.dossier(0).loose, [clue(Banknote, 0)]);
    assert_eq!(harness.view().pool.clues, 116);
}

#[test]
fn a_spy_may_complete_the_same_proof_again() {
    let mut harness = Harness::new(2);
    harness.give(0, &[0, 0, 1, 1].map(|part| clue(Banknote, part)));
    harness.pull(C, &[piece(Banknote, 2); 2]);
    harness.play(Move::Surface);
    assert_eq!(harness.dossier(0).tokens, [Banknote, Banknote]);
}

#[test]
fn teammates_share_one_dossier() {
    let mut harness = Harness::new(6);
    harness.give(3, &[clue(Banknote, 0), clue(Banknote, 1)]);
    harness.find(clue(Banknote, 2));
    assert_eq!(harness.dossier(3).tokens, [Banknote]);
}

#[test]
fn a_dossier_says_what_to_feel_for() {
    let mut harness = Harness::new(2);
    harness.give(0, &[clue(Passport, 0), clue(Dagger, 0)]);
    harness.give(1, &[clue(Dagger, 1)]);
    let lacks = harness.dossier(0).lacks;
    let (shape, texture) = (Shape::RoundFlat, Texture::Rough);
    assert_eq!(lacks[0], Lack { clue: clue(Dagger, 1), shape, texture, missing: 1, in_pool: 3 });
    assert!(lacks[1..].iter().map(|lack| lack.clue).eq(Passport.clues().skip(1)));
}

#[test]
fn a_false_document_a_disguise_two_gadgets_and_eight_loose_pieces_make_42() {
    let mut harness = Harness::with(2, one_round());
    let proofs = [Passport, DivingSuit, SatelliteWatch, SatelliteWatch];
    harness.give(0, &proofs.into_iter().flat_map(Proof::clues).collect::<Vec<_>>());
    harness.give(0, &[[clue(Submarine, 0); 4], [clue(Banknote, 1); 4]].concat());
    harness.idle_turn();
    harness.idle_turn();
    let yoko = harness.dossier(0);
    assert_eq!((&yoko.tokens[..], yoko.loose.len(), yoko.score), (&proofs[..], 8, 42));
    assert_eq!((harness.view().turn, harness.view().winners), (None, yoko.spies));
}

#[test]
fn the_game_ends_when_everybody_has_played_the_last_round() {
    let mut harness = Harness::new(3);
    (0..29).for_each(|_| harness.idle_turn());
    assert_eq!((harness.view().round, harness.view().winners), (10, vec![]));
    harness.idle_turn();
    assert!(harness.game.is_over());
}

#[test]
fn equal_scores_share_the_win() {
    let mut harness = Harness::with(3, one_round());
    harness.give(0, &[clue(Passport, 0)]);
    harness.give(2, &[clue(Dagger, 0)]);
    (0..3).for_each(|_| harness.idle_turn());
    assert_eq!(harness.view().winners, [harness.spy(0).player, harness.spy(2).player]);
}
