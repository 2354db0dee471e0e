//! A finger learns shape and texture, and nothing else. Nobody else learns even those.

use photofinish_games::{Rules, dr_shark::DrShark};
use photofinish_protocol::dr_shark::{Proof::*, *};
use serde_json::json;

use crate::harness::{Harness, piece};

/// What each of three spies, and a watcher, would be sent of the game.
fn frames(harness: &Harness) -> Vec<String> {
    let private = (0..3).map(|place| Some(harness.game.private_view(harness.spy(place).player)));
    let timing = (
        harness.game.deadline().map(|at| at.as_ms()),
        harness.game.reveal_id().map(|reveal| reveal.0),
    );
    private.chain([None]).map(|me| json!([harness.view(), me, timing]).to_string()).collect()
}

fn with_within_reach(secret: Piece, sector: Sector, touch: Touch) -> Harness {
    let mut harness = Harness::with(3, Settings { touch, ..Settings::default() });
    harness.dive(sector);
    harness.put_within_reach(&[secret, piece(Submarine, 1), piece(DivingSuit, 1)]);
    harness
}

/// Every two different pieces that feel alike.
fn lookalikes() -> Vec<(Piece, Piece)> {
    let pieces = Clue::all().map(Piece::from);
    let sharks = pieces.clone().map(|piece| (piece, Piece { clue: None, ..piece }));
    let pairs = pieces.clone().flat_map(|a| pieces.clone().map(move |b| (a, b)));
    let twins = |(a, b): &(Piece, Piece)| {
        a.clue < b.clue && (a.shape, a.texture()) == (b.shape, b.texture())
    };
    sharks.chain(pairs.filter(twins)).collect()
}

#[test]
fn swapping_a_piece_for_one_that_feels_the_same_changes_no_frame_until_it_is_pulled() {
    let meanwhile: [fn(&mut Harness); 5] = [
        |_| {},
        |harness| harness.step(DrShark::interrupt),
        |harness| harness.wait(2000),
        Harness::restart,
        |harness| harness.wait(3000),
    ];
    let without_pulling: [fn(&mut Harness); 3] =
        [|it| it.play(Move::Stir), |it| it.play(Move::Surface), |it| it.wait(30_000)];
    let pairs = lookalikes();
    assert_eq!(pairs.len(), 32);
    for (a, b) in pairs {
        for (sector, touch) in
            [(Sector::A, Touch::Blind), (Sector::B, Touch::Clear), (Sector::C, Touch::Blind)]
        {
            let worlds = || [a, b].map(|secret| with_within_reach(secret, sector, touch));
            let alike = |both: &mut [Harness; 2], event: fn(&mut Harness)| {
                both.iter_mut().for_each(event);
                frames(&both[0]) == frames(&both[1])
            };
            assert!(without_pulling.iter().all(|&end| alike(&mut worlds(), end)), "{a:?} {b:?}");
            let both = &mut worlds();
            assert!(meanwhile.iter().all(|&event| alike(both, event)), "{a:?} {b:?}");
            assert!(!alike(both, |harness| harness.play(Move::Pull { piece: Handle(0) })));
        }
    }
}

#[test]
fn only_the_divers_frames_depend_on_what_is_within_reach() {
    let [one, other] = [piece(Passport, 0), piece(Dagger, 1)]
        .map(|secret| frames(&with_within_reach(secret, Sector::A, Touch::Clear)));
    assert_ne!(one[0], other[0]);
    assert_eq!(one[1..], other[1..]);
}

#[test]
fn words_come_only_with_a_clear_touch() {
    let words = |touch| {
        let reach = with_within_reach(piece(Dagger, 1), Sector::A, touch).private().reach;
        reach[0].as_ref().unwrap().words
    };
    assert_eq!(words(Touch::Blind), None);
    assert_eq!(
        words(Touch::Clear),
        Some(Words { shape: Shape::RoundFlat, texture: Texture::Rough })
    );
}
