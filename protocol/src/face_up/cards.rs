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

impl Face {
    pub fn all() -> [Self; SUSPECTS] {
        std::array::from_fn(|n| n as u8).map(|n| Self {
            top: n / 12,
            middle: n / 4 % 3,
            bottom: n % 4,
        })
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

/// A place on the 6 × 6 grid, row by row: an index into `suspects`.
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
