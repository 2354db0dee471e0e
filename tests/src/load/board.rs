//! The least that a game with claims has. The floor plays it, and `tests/peers/board.js` is the same.

use serde::{Deserialize, Serialize};

const CARDS: usize = 36;

#[derive(Clone, PartialEq)]
pub struct Board {
    pub changes: usize,
    holders: [Option<u8>; CARDS],
    clues: [u8; 3],
    scores: [u32; 4],
}

/// What one claim changed.
#[derive(Serialize, Deserialize)]
pub struct Change {
    seq: usize,
    card: usize,
    seat: u8,
    clue: u8,
    score: u32,
}

impl Default for Board {
    fn default() -> Self {
        Self { changes: 0, holders: [None; _], clues: [0; _], scores: [0; _] }
    }
}

impl Board {
    /// `None` if there is no such card, or the seat holds it already.
    pub fn claim(&mut self, seat: u8, card: usize) -> Option<Change> {
        self.holders.get(card).filter(|&&holder| holder != Some(seat))?;
        let (clue, score) = ((self.clues[card % 3] + 1) % 100, self.scores[usize::from(seat)] + 1);
        let change = Change { seq: self.changes + 1, card, seat, clue, score };
        self.apply(&change);
        Some(change)
    }

    pub(super) fn apply(&mut self, &Change { seq, card, seat, clue, score }: &Change) {
        self.changes = seq;
        self.holders[card] = Some(seat);
        self.clues[card % 3] = clue;
        self.scores[usize::from(seat)] = score;
    }

    /// A seat, and a card that it does not hold. Each card goes round the seats.
    pub(super) fn next_claim(&self) -> (u8, usize) {
        (((self.changes + self.changes / CARDS) % 4) as u8, self.changes % CARDS)
    }
}
