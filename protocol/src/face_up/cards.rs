//! Faces, and where they lie.

use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::word_enum::word_enum;

const SUSPECTS: usize = 36;

/// A suspect's features, or three clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Face {
    /// 0 to 2.
    pub top: u8,
    /// 0 to 2.
    pub middle: u8,
    /// 0 to 3.
    pub bottom: u8,
}

word_enum! {
    /// Which suspects a game has: all 36, or 12 of them.
    #[derive(Default)]
    Lineup { #[default] Full, Junior }
}

impl Lineup {
    /// The line-up that has this many suspects.
    pub fn of_size(suspects: usize) -> Self {
        if suspects < SUSPECTS { Self::Junior } else { Self::Full }
    }

    /// The cards of the three piles of clues.
    pub const fn piles(self) -> [&'static [u8]; 3] {
        match self {
            Self::Full => [&[0, 0, 1, 1, 2, 2], &[0, 0, 1, 1, 2, 2], &[0, 0, 1, 1, 2, 2, 3]],
            Self::Junior => [&[0, 0, 1, 1], &[0, 0, 1, 1], &[0, 1, 2]],
        }
    }

    /// Two rounds. Each has a first race, and one more for each clue that can leave.
    pub const fn races(self) -> u8 {
        let [tops, middles, bottoms] = self.piles();
        2 * (tops.len() + middles.len() + bottoms.len() - 2) as u8
    }

    /// The width of the grid.
    pub fn columns(self) -> usize {
        match self {
            Self::Full => 6,
            Self::Junior => 4,
        }
    }

    /// Every face that the clues can describe.
    pub fn faces(self) -> Vec<Face> {
        let [tops, middles, bottoms] = self.piles().map(|pile| pile[pile.len() - 1] + 1);
        let face = |n| Face {
            top: n / (middles * bottoms),
            middle: n / bottoms % middles,
            bottom: n % bottoms,
        };
        (0..tops * middles * bottoms).map(face).collect()
    }
}

impl Index<Pile> for Face {
    type Output = u8;

    fn index(&self, pile: Pile) -> &u8 {
        [&self.top, &self.middle, &self.bottom][pile as usize]
    }
}

impl IndexMut<Pile> for Face {
    fn index_mut(&mut self, pile: Pile) -> &mut u8 {
        match pile {
            Pile::Top => &mut self.top,
            Pile::Middle => &mut self.middle,
            Pile::Bottom => &mut self.bottom,
        }
    }
}

word_enum! {
    /// A pile of clues, and the part of a face that it describes.
    Pile { Top, Middle, Bottom }
}

/// A place on the grid, row by row: an index into `suspects`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "i64")]
#[schemars(!try_from)]
pub struct Suspect(#[schemars(range(max = 35))] u8);

impl Suspect {
    pub fn at(index: usize) -> Option<Self> {
        (index < SUSPECTS).then_some(Self(index as u8))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..SUSPECTS as u8).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl TryFrom<i64> for Suspect {
    type Error = &'static str;

    fn try_from(index: i64) -> Result<Self, Self::Error> {
        usize::try_from(index).ok().and_then(Self::at).ok_or("`suspect` must be from 0 to 35")
    }
}

/// What the winner of a race shouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Call {
    /// The suspect was on the table.
    HautLesMains,
    /// The suspect was taken from another player.
    TransfertDePrisonnier,
    /// The holder kept the suspect.
    EnPrison,
}
