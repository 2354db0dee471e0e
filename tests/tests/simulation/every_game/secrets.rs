//! What each game's outcomes hold that no watcher may see yet.

use photofinish_games::{Outcome, dr_shark, face_up};
use photofinish_protocol::{
    GameKind,
    dr_shark::{Category, Piece, Sector, Shape},
};
use serde_json::json;

/// The same game with other secrets. `None` for a game that has no secret.
pub fn change(kind: GameKind, outcomes: &[Outcome]) -> Option<Vec<Outcome>> {
    let change = match kind {
        GameKind::FaceUp => turn_the_piles_over,
        GameKind::DrShark => swap_the_pieces_within_reach,
    };
    let mut outcomes = outcomes.to_vec();
    change(&mut outcomes);
    Some(outcomes)
}

fn turn_the_piles_over(outcomes: &mut [Outcome]) {
    use face_up::Outcome::{Dealt, Redrawn, Reshuffled};
    for outcome in outcomes {
        if let Outcome::FaceUp(Dealt { clues, .. } | Reshuffled { clues } | Redrawn { clues }) =
            outcome
        {
            let mut piles: [Vec<u8>; 3] = serde_json::from_value(json!(clues)).unwrap();
            piles.iter_mut().for_each(|pile| pile.reverse());
            *clues = serde_json::from_value(json!(piles)).unwrap();
        }
    }
}

/// Every piece that nobody has pulled becomes the same shark, and every choice that is not yet in
/// the same sector.
fn swap_the_pieces_within_reach(outcomes: &mut [Outcome]) {
    use dr_shark::Outcome::{By, Chose, Lost, Placed, Pulled, Reached};
    let shark = Piece { category: Category::Plans, shape: Shape::FlatRound, clue: None };
    let (mut pulled, mut are_choices_in) = (Vec::new(), false);
    for outcome in outcomes.iter_mut().rev() {
        let outcome = match outcome {
            Outcome::DrShark(By { outcome, .. }) => &mut **outcome,
            Outcome::DrShark(outcome) => outcome,
            _ => continue,
        };
        are_choices_in |= matches!(outcome, Placed { .. });
        let within_reach = match outcome {
            Reached { pieces, .. } => pieces.as_mut_slice(),
            Pulled { piece, next, .. } => {
                pulled.push(*piece);
                next.as_mut_slice()
            }
            // A piece of a heap lies face up, and has no noise.
            Lost { next: next @ Some(dr_shark::Hidden { noise: 1.., .. }), .. } => {
                next.as_mut_slice()
            }
            Chose { sector } if !are_choices_in => {
                *sector = Sector::C;
                continue;
            }
            _ => continue,
        };
        for hidden in within_reach.iter_mut().filter(|hidden| !pulled.contains(&hidden.handle)) {
            (hidden.piece, hidden.noise) = (shark, 0);
        }
    }
}
