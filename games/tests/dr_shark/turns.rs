//! Placing, moving, filing and scoring.

use photofinish_protocol::{
    Move,
    RefusalCode::{IllegalMove, NotNow, NotYourTurn},
    dr_shark::{Proof::*, Sector::*, *},
};

use crate::bench::{Bench, clue, piece};

fn to(sector: Sector) -> Move {
    Move::Move { sector, dark: None }
}

fn one_round() -> Settings {
    Settings { rounds: Some(1), ..Settings::default() }
}

#[test]
fn in_turn_order_each_spy_puts_their_pawn_on_a_free_space() {
    let mut bench = Bench::deal(2, Settings::default(), 1);
    bench.play(to(C));
    assert_eq!((bench.turn().spy, bench.turn().task), (bench.spy(1).player, Task::Place));
    bench.refuses(to(C), IllegalMove);
    bench.play(to(A));
    assert_eq!((bench.turn().spy, bench.turn().task), (bench.spy(0).player, Task::Move));
    assert_eq!(bench.view().round, 1);
}

#[test]
fn a_spy_moves_to_a_free_space_in_another_sector_on_the_first_turn_too() {
    let mut bench = Bench::deal(4, Settings::default(), 1);
    [A, B, B, C].into_iter().for_each(|sector| bench.play(to(sector)));
    bench.refuses(Move::Dive, NotNow);
    bench.refuses(Move::Move { sector: A, dark: Some(true) }, IllegalMove);
    bench.refuses(to(B), IllegalMove);
    bench.refuses(to(C), IllegalMove);
    let sectors: Vec<_> = bench.private().spaces.iter().map(|space| space.sector).collect();
    assert_eq!(sectors, [D, D, E, E]);
    bench.play(Move::Move { sector: E, dark: Some(true) });
    assert_eq!(bench.spy(0).space, Some(Space { sector: E, dark: true }));
}

#[test]
fn two_or_three_spies_use_light_spaces_only() {
    Bench::new(3).refuses(Move::Move { sector: E, dark: Some(true) }, IllegalMove);
}

#[test]
fn a_move_out_of_turn_is_refused() {
    let mut bench = Bench::new(2);
    let (before, other) = (bench.view(), bench.spy(1).player);
    assert_eq!(bench.attempt(other, to(E)).unwrap_err().code, NotYourTurn);
    assert_eq!(bench.view(), before);
    assert_eq!(bench.game.private_view(other), DrSharkPrivateView::default());
}

#[test]
fn the_hourglass_starts_at_the_dive_and_claps_30_seconds_later() {
    let mut bench = Bench::new(2);
    bench.play(to(C));
    bench.wait(5000);
    bench.play(Move::Dive);
    assert_eq!(bench.turn().until, Some(35_000));
    bench.wait(29_999);
    assert_eq!(bench.turn().task, Task::Search);
    bench.wait(1);
    assert_eq!((bench.haul().ending, bench.turn().spy), (Ending::Clap, bench.spy(1).player));
}

#[test]
fn a_complete_proof_becomes_its_token_and_its_pieces_leave_the_game() {
    let mut bench = Bench::new(2);
    bench.give(0, &[clue(Banknote, 0), clue(Banknote, 0), clue(Banknote, 2)]);
    bench.find(clue(Banknote, 1));
    assert_eq!((bench.haul().proofs, bench.haul().points), (vec![Banknote], 7));
    assert_eq!(bench.dossier(0).tokens, [Banknote]);
    assert_eq!(bench.dossier(0).loose, [clue(Banknote, 0)]);
    assert_eq!(bench.view().pool.clues, 116);
}

#[test]
fn a_spy_may_complete_the_same_proof_again() {
    let mut bench = Bench::new(2);
    bench.give(0, &[0, 0, 1, 1].map(|part| clue(Banknote, part)));
    bench.pull(C, &[piece(Banknote, 2); 2]);
    bench.play(Move::Surface);
    assert_eq!(bench.dossier(0).tokens, [Banknote, Banknote]);
}

#[test]
fn teammates_share_one_dossier() {
    let mut bench = Bench::new(6);
    bench.give(3, &[clue(Banknote, 0), clue(Banknote, 1)]);
    bench.find(clue(Banknote, 2));
    assert_eq!(bench.dossier(3).tokens, [Banknote]);
}

#[test]
fn a_dossier_says_what_to_feel_for() {
    let mut bench = Bench::new(2);
    bench.give(0, &[clue(Passport, 0), clue(Dagger, 0)]);
    bench.give(1, &[clue(Dagger, 1)]);
    let lacks = bench.dossier(0).lacks;
    let (shape, texture) = (Shape::RoundFlat, Texture::Rough);
    assert_eq!(lacks[0], Lack { clue: clue(Dagger, 1), shape, texture, missing: 1, in_pool: 3 });
    assert!(lacks[1..].iter().map(|lack| lack.clue).eq(Passport.clues().skip(1)));
}

#[test]
fn a_false_document_a_disguise_two_gadgets_and_eight_loose_pieces_make_42() {
    let mut bench = Bench::with(2, one_round());
    let proofs = [Passport, DivingSuit, SatelliteWatch, SatelliteWatch];
    bench.give(0, &proofs.into_iter().flat_map(Proof::clues).collect::<Vec<_>>());
    bench.give(0, &[[clue(Submarine, 0); 4], [clue(Banknote, 1); 4]].concat());
    bench.idle_turn();
    bench.idle_turn();
    let yoko = bench.dossier(0);
    assert_eq!((&yoko.tokens[..], yoko.loose.len(), yoko.score), (&proofs[..], 8, 42));
    assert_eq!((bench.view().turn, bench.view().winners), (None, yoko.spies));
}

#[test]
fn the_game_ends_when_everybody_has_played_the_last_round() {
    let mut bench = Bench::new(3);
    (0..29).for_each(|_| bench.idle_turn());
    assert_eq!((bench.view().round, bench.view().winners), (10, vec![]));
    bench.idle_turn();
    assert!(bench.game.is_over());
}

#[test]
fn equal_scores_share_the_win() {
    let mut bench = Bench::with(3, one_round());
    bench.give(0, &[clue(Passport, 0)]);
    bench.give(2, &[clue(Dagger, 0)]);
    (0..3).for_each(|_| bench.idle_turn());
    assert_eq!(bench.view().winners, [bench.spy(0).player, bench.spy(2).player]);
}
