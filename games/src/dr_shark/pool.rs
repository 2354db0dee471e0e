//! The pool. A piece counts as in it until somebody keeps it, so a shark never leaves.

use photofinish_protocol::dr_shark::{Category, Clue, Found, Handle, Piece, Stock};
use rand::prelude::*;

use crate::GameRng;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Pool {
    pub clues: Clues,
    /// The category of each.
    sharks: Vec<Category>,
}

impl Pool {
    pub fn new(Stock { copies, sharks }: Stock) -> Self {
        let clues = Clue::all().flat_map(|clue| std::iter::repeat_n(clue, copies.into()));
        Self { clues: clues.collect(), sharks: Category::ALL.repeat(sharks.into()) }
    }

    pub fn sharks(&self) -> usize {
        self.sharks.len()
    }

    pub fn size(&self) -> usize {
        self.clues.len() + self.sharks()
    }

    /// How many pieces it has that are alike to this one.
    pub fn copies(&self, piece: Piece) -> usize {
        let sharks = || self.sharks.iter().filter(|&&shark| shark == piece.category).count();
        piece.clue.map_or_else(sharks, |clue| self.clues.count(clue))
    }

    pub fn without(&self, pieces: &[Piece]) -> Self {
        let mut rest = self.clone();
        for piece in pieces {
            if let Some(clue) = piece.clue {
                rest.clues.remove(clue);
            } else if let Some(at) = rest.sharks.iter().position(|&it| it == piece.category) {
                rest.sharks.remove(at);
            }
        }
        rest
    }

    /// Up to `count` pieces at random, from all but those of `apart`.
    pub fn draw(&self, count: usize, apart: &[Piece], rng: &mut GameRng) -> Vec<Found> {
        let Self { clues, sharks } = self.without(apart);
        let total = clues.len() + sharks.len();
        let places = rand::seq::index::sample(rng, total, count.min(total));
        let turn_up = |at: usize| {
            let piece = match clues.get(at) {
                Some(&clue) => clue.into(),
                None => self.shark(sharks[at - clues.len()], rng),
            };
            Found { handle: Handle(rng.random()), piece }
        };
        places.into_iter().map(turn_up).collect()
    }

    /// A shark takes the shape of a random piece of its category, so that no shape is safe.
    fn shark(&self, category: Category, rng: &mut GameRng) -> Piece {
        let in_category = |clue: &Clue| clue.category() == category;
        let mut models: Vec<_> = self.clues.iter().copied().filter(in_category).collect();
        if models.is_empty() {
            models.extend(Clue::all().filter(in_category));
        }
        Piece { clue: None, ..models[rng.random_range(0..models.len())].into() }
    }
}

/// Loose pieces, always in the order of the box, so that their order gives nothing away.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Clues(Vec<Clue>);

impl Clues {
    pub fn count(&self, clue: Clue) -> usize {
        let first = self.partition_point(|&other| other < clue);
        self[first..].iter().take_while(|&&other| other == clue).count()
    }

    /// Removes one copy. False if there was none.
    pub fn remove(&mut self, clue: Clue) -> bool {
        self.0.binary_search(&clue).map(|at| self.0.remove(at)).is_ok()
    }
}

impl Extend<Clue> for Clues {
    fn extend<I: IntoIterator<Item = Clue>>(&mut self, clues: I) {
        self.0.extend(clues);
        self.0.sort();
    }
}

impl FromIterator<Clue> for Clues {
    fn from_iter<I: IntoIterator<Item = Clue>>(clues: I) -> Self {
        let mut all = Self::default();
        all.extend(clues);
        all
    }
}

impl std::ops::Deref for Clues {
    type Target = [Clue];

    fn deref(&self) -> &[Clue] {
        &self.0
    }
}
