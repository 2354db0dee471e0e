//! The five methods of search.

use photofinish_protocol::{
    RefusalCode::{BadMessage, NotNow, TooSoon, WrongPile},
    dr_shark::{IllegalMove, Proof::*, Sector::*, *},
};

use crate::harness::{Harness, piece, shark};

fn pick(handle: u32) -> Move {
    Move::Pick { piece: Handle(handle) }
}

/// Pulls them all. The last must go back and end the search, and the others be kept.
#[track_caller]
fn last_goes_back(sector: Sector, pieces: &[Piece], ending: Ending) {
    let mut harness = Harness::new(2);
    harness.pull(sector, pieces);
    let (haul, (kept, last)) = (harness.haul(), pieces.split_at(pieces.len() - 1));
    assert_eq!((haul.ending, &haul.kept[..], &haul.returned[..]), (ending, kept, last));
    assert_eq!(harness.dossier(0).loose.len(), kept.len());
    assert_eq!(harness.view().pool, Pool { clues: 120 - kept.len() as u8, sharks: 10 });
    assert_eq!(harness.turn().spy, harness.spy(1).player);
}

/// A harness whose pool holds its sharks and nothing else but these.
fn drained_to(left: &[Clue]) -> Harness {
    let mut harness = Harness::new(2);
    let copies = |clue| std::iter::repeat_n(clue, 4 - usize::from(left.contains(&clue)));
    harness.give(1, &Clue::all().flat_map(copies).collect::<Vec<_>>());
    harness
}

#[test]
fn in_a_every_shape_must_be_different() {
    let pieces = [piece(Passport, 0), piece(Passport, 1), piece(Dagger, 0)];
    last_goes_back(A, &pieces, Ending::Mistake);
}

#[test]
fn in_b_every_texture_must_be_different() {
    let pieces = [piece(Passport, 0), piece(Dagger, 0), piece(Banknote, 1)];
    last_goes_back(B, &pieces, Ending::Mistake);
}

#[test]
fn in_c_every_texture_must_be_the_same() {
    let pieces = [piece(Passport, 0), piece(Passport, 0), piece(Banknote, 1), piece(Dagger, 1)];
    last_goes_back(C, &pieces, Ending::Mistake);
}

#[test]
fn a_shark_goes_back_and_ends_the_search_and_earlier_pieces_are_kept() {
    last_goes_back(A, &[piece(Passport, 0), shark(Dagger, 1)], Ending::Shark);
    last_goes_back(B, &[piece(Passport, 0), shark(Dagger, 1)], Ending::Shark);
    last_goes_back(C, &[piece(Passport, 0), shark(Passport, 1)], Ending::Shark);
}

#[test]
fn a_shark_that_also_breaks_the_method_counts_as_a_shark() {
    last_goes_back(A, &[piece(Passport, 0), shark(Passport, 0)], Ending::Shark);
}

#[test]
fn a_pulled_piece_is_shown_to_everybody_and_fills_its_slot_on_the_aid() {
    let dagger = piece(Dagger, 0);
    for (sector, shapes, textures) in [(A, 7, 5), (B, 8, 4), (C, 8, 1)] {
        let mut harness = Harness::new(2);
        harness.pull(sector, &[dagger]);
        let Search { kept, aid, .. } = harness.search();
        assert_eq!((kept, aid.shapes.len(), aid.textures.len()), (vec![dagger], shapes, textures));
        assert_eq!(aid.allows(dagger), sector == C);
    }
}

#[test]
fn a_pull_brings_one_new_piece_and_a_stir_brings_six() {
    let mut harness = Harness::new(2);
    harness.dive(A);
    harness.put_within_reach(&[0, 1, 2, 0, 1, 2].map(|part| piece(Banknote, part)));
    let changes = |harness: &mut Harness, play| {
        let before = harness.private().reach;
        harness.play(play);
        let after = harness.private().reach;
        before.iter().zip(&after).filter(|(old, new)| old != new && new.is_some()).count()
    };
    assert_eq!(changes(&mut harness, Move::Pull { piece: Handle(2) }), 1);
    harness.wait(800);
    harness.forbids(Move::Pull { piece: Handle(2) }, IllegalMove::OutOfReach);
    assert_eq!(changes(&mut harness, Move::Stir), 6);
}

#[test]
fn pulls_stirs_and_rummages_are_held_to_one_per_800_ms() {
    for (sector, play) in [(B, Move::Stir), (E, Move::Rummage)] {
        let mut harness = Harness::new(2);
        harness.dive(sector);
        harness.play(play.clone());
        harness.wait(799);
        harness.refuses(play.clone(), TooSoon);
        if let Some(&Some(piece)) = harness.search().reach.first() {
            harness.refuses(Move::Pull { piece }, TooSoon);
        }
        harness.wait(1);
        harness.play(play);
    }
}

#[test]
fn each_sector_has_its_own_moves() {
    for (sector, play) in [(A, Move::Rummage), (D, Move::Stir), (E, Move::Grab { size: 5 })] {
        let mut harness = Harness::new(2);
        harness.dive(sector);
        harness.refuses(play, NotNow);
    }
}

#[test]
fn a_spy_may_end_a_search_early_and_the_clap_takes_nothing_back() {
    let mut harness = Harness::new(2);
    harness.pull(A, &[piece(Passport, 0)]);
    harness.play(Move::Surface);
    assert_eq!((harness.haul().ending, harness.dossier(0).score), (Ending::Surfaced, 1));
    harness.pull(B, &[piece(Passport, 0)]);
    harness.wait(30_000);
    assert_eq!((harness.haul().ending, harness.dossier(1).score), (Ending::Clap, 1));
}

#[test]
fn a_search_ends_when_nothing_more_could_be_kept() {
    let mut harness = Harness::new(2);
    harness.pull(B, &[Passport, Submarine, DivingSuit, PenCamera, Dagger].map(|it| piece(it, 0)));
    assert_eq!((harness.haul().ending, harness.haul().kept.len()), (Ending::Complete, 5));

    let mut harness =
        drained_to(&Dagger.clues().take(1).chain(Banknote.clues()).collect::<Vec<_>>());
    harness.pull(C, &[piece(Dagger, 0)]);
    assert_eq!(harness.haul().ending, Ending::Complete);

    let mut harness = drained_to(&[]);
    harness.dive(D);
    assert_eq!((harness.haul().ending, harness.haul().kept), (Ending::Complete, vec![]));
}

#[test]
fn in_d_the_spy_chooses_one_handful_of_1_to_20() {
    let mut harness = Harness::new(2);
    harness.dive(D);
    harness.refuses(Move::Grab { size: 0 }, BadMessage);
    harness.refuses(Move::Grab { size: 21 }, BadMessage);
    harness.play(Move::Grab { size: 20 });
    assert_eq!(harness.search().handful.len(), 20);
    harness.forbids(Move::Grab { size: 5 }, IllegalMove::SecondHandful);
}

#[test]
fn a_handful_shrinks_to_what_the_pool_holds() {
    let mut harness = drained_to(&Dagger.clues().collect::<Vec<_>>());
    harness.dive(D);
    assert_eq!(harness.private().largest_handful, 12);
    harness.play(Move::Grab { size: 20 });
    assert_eq!(harness.search().handful.len(), 12);
}

#[test]
fn in_d_a_piece_put_on_the_wrong_pile_is_handed_back() {
    let mut harness = Harness::new(2);
    harness.grab(&[piece(Dagger, 0)]);
    harness.refuses(Move::Sort { piece: Handle(0), pile: Category::Plans }, WrongPile);
}

#[test]
fn in_d_with_the_sorting_unfinished_nothing_is_picked_or_kept() {
    let mut harness = Harness::new(2);
    harness.grab(&[piece(Dagger, 0), piece(Passport, 0)]);
    let sort = Move::Sort { piece: Handle(0), pile: Category::Weapons };
    harness.play(sort.clone());
    harness.forbids(sort, IllegalMove::AlreadySorted);
    harness.forbids(pick(0), IllegalMove::NotAllSorted);
    harness.wait(30_000);
    assert_eq!((harness.haul().kept, harness.view().pool.clues), (vec![], 120));
}

#[test]
fn in_d_a_shark_loses_its_colour_and_one_piece_is_picked_from_each_other() {
    let mut harness = Harness::new(2);
    let (plan, document) = (piece(Submarine, 0), piece(Passport, 1));
    harness.grab(&[piece(Dagger, 0), shark(HarpoonGun, 1), piece(Passport, 0), document, plan]);
    harness.sort_all();
    assert_eq!(harness.search().lost, [Category::Weapons]);
    assert_eq!(harness.private().picks, [2, 3, 4].map(Handle));
    harness.forbids(pick(0), IllegalMove::ColourLost);
    harness.play(pick(3));
    harness.forbids(pick(2), IllegalMove::ColourKept);
    harness.play(pick(4));
    assert_eq!(
        (harness.haul().ending, harness.haul().kept),
        (Ending::Complete, vec![document, plan])
    );
}

#[test]
fn in_d_a_handful_with_a_shark_in_every_colour_is_spoilt() {
    let mut harness = Harness::new(2);
    harness.grab(&[piece(Dagger, 0), shark(HarpoonGun, 1)]);
    harness.sort_all();
    assert!(harness.haul().is_spoilt());
    assert_eq!(harness.haul().lost, [Category::Weapons]);
}

#[test]
fn in_d_picks_made_before_the_clap_are_kept_and_the_rest_goes_back() {
    let mut harness = Harness::new(2);
    harness.grab(&[piece(Dagger, 0), piece(Passport, 0)]);
    harness.sort_all();
    harness.play(pick(0));
    harness.wait(30_000);
    let Haul { kept, returned, .. } = harness.haul();
    assert_eq!((kept, returned), (vec![piece(Dagger, 0)], vec![piece(Passport, 0)]));
    assert_eq!(harness.view().pool.clues, 119);
}

#[test]
fn in_e_rummaging_goes_through_the_whole_pool_24_at_a_time() {
    let mut harness = Harness::new(2);
    harness.dive(E);
    let mut seen = Vec::new();
    for size in [24, 24, 24, 24, 24, 10] {
        assert_eq!(harness.search().heap.len(), size);
        seen.extend(harness.search().heap.iter().filter_map(|found| found.piece.clue));
        harness.play(Move::Rummage);
        harness.wait(800);
    }
    seen.sort();
    assert!(seen.into_iter().eq(Clue::all().flat_map(|clue| [clue; 4])));
    assert_eq!(harness.search().heap.len(), 24);
}

#[test]
fn in_e_one_piece_is_taken_and_never_a_shark() {
    let mut harness = drained_to(&Dagger.clues().collect::<Vec<_>>());
    harness.dive(E);
    let (sharks, clues): (Vec<_>, Vec<_>) =
        harness.search().heap.into_iter().partition(|found| found.piece.is_shark());
    harness.forbids(Move::Pick { piece: sharks[0].handle }, IllegalMove::Shark);
    harness.play(Move::Pick { piece: clues[0].handle });
    assert_eq!(
        (harness.haul().ending, harness.haul().kept),
        (Ending::Complete, vec![clues[0].piece])
    );
}

#[test]
fn a_shark_borrows_the_shape_of_a_piece_of_its_category_in_the_pool() {
    let mut harness = drained_to(&Dagger.clues().collect::<Vec<_>>());
    harness.dive(E);
    let mut shapes = std::collections::BTreeSet::new();
    for _ in 0..10 {
        let pieces = harness.search().heap.into_iter().map(|found| found.piece);
        let sharks = pieces.filter(|it| it.is_shark() && it.category == Category::Weapons);
        shapes.extend(sharks.map(|shark| shark.shape));
        harness.play(Move::Rummage);
        harness.wait(800);
    }
    assert!(shapes.iter().eq(&Dagger.design().shapes));
}
