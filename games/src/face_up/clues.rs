//! The three piles of clues.

use photofinish_protocol::face_up::{Face, Lineup, Pile};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::GameRng;

/// One round's piles: tops, middles and bottoms, each with its uppermost card first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clues([Vec<u8>; 3]);

impl Clues {
    pub(super) fn shuffled(lineup: Lineup, rng: &mut GameRng) -> Self {
        Self(lineup.piles().map(|cards| {
            let mut pile = cards.to_vec();
            pile.shuffle(rng);
            pile
        }))
    }

    /// The uppermost cards once `discards` have left.
    pub(super) fn showing(&self, discards: &[Pile]) -> Face {
        let [top, middle, bottom] = Pile::ALL.map(|pile| self.left(pile, discards)[0]);
        Face { top, middle, bottom }
    }

    /// The piles that still hold two cards once `discards` have left.
    pub(super) fn spare(&self, discards: &[Pile]) -> Vec<Pile> {
        Pile::ALL.into_iter().filter(|&pile| self.left(pile, discards).len() >= 2).collect()
    }

    fn left(&self, pile: Pile, discards: &[Pile]) -> &[u8] {
        &self.0[pile as usize][discards.iter().filter(|&&discard| discard == pile).count()..]
    }
}
