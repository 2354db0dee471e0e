//! What is in the box.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::word_enum::word_enum;

word_enum! {
    /// Each has its own colour and its own texture.
    Category { FalseDocuments, Plans, Disguises, Gadgets, Weapons }
}

word_enum! {
    /// In the order of the categories that have them.
    Texture { Smooth, Grid, Soft, Crocodile, Rough }
}

word_enum! {
    /// The socket on the left, then the tab on the right. A flat side has neither.
    Shape {
        FlatRound, FlatPointed, RoundRound, RoundPointed,
        PointedRound, PointedPointed, RoundFlat, PointedFlat,
    }
}

word_enum! {
    Proof {
        Passport, Banknote, Submarine, IslandBase, WigAndGlasses,
        DivingSuit, SatelliteWatch, PenCamera, HarpoonGun, Dagger,
    }
}

word_enum! {
    Service {
        /// Takes a loose piece from an opponent.
        Paoletta,
        /// Takes a loose piece from an opponent, and gives two.
        Babanipoulos,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    Round,
    Pointed,
}

/// One row of the box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Design {
    pub proof: Proof,
    pub category: Category,
    pub texture: Texture,
    /// Its pieces, from left to right.
    pub shapes: Vec<Shape>,
    pub points: u8,
    /// What completing it offers.
    pub service: Option<Service>,
}

/// In the order of [`Proof::ALL`].
pub static BOX: LazyLock<[Design; 10]> = LazyLock::new(|| {
    use {Category::*, Joint::Pointed as P, Joint::Round as R, Proof::*, Service::*};
    [
        Design::new(FalseDocuments, Passport, &[R, P, P], 12, None),
        Design::new(FalseDocuments, Banknote, &[P, R], 9, None),
        Design::new(Plans, Submarine, &[P, R, R], 12, None),
        Design::new(Plans, IslandBase, &[R, P], 9, None),
        Design::new(Disguises, WigAndGlasses, &[R, R], 8, None),
        Design::new(Disguises, DivingSuit, &[P, P], 8, None),
        Design::new(Gadgets, SatelliteWatch, &[R, P], 7, Some(Babanipoulos)),
        Design::new(Gadgets, PenCamera, &[P], 4, Some(Babanipoulos)),
        Design::new(Weapons, HarpoonGun, &[P, R], 6, Some(Paoletta)),
        Design::new(Weapons, Dagger, &[R], 3, Some(Paoletta)),
    ]
});

/// How much of the box goes into the pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stock {
    /// Of each proof.
    pub copies: u8,
    /// In each category.
    pub sharks: u8,
}

impl Stock {
    pub fn for_spies(spies: usize) -> Self {
        if spies <= 3 { Self { copies: 4, sharks: 2 } } else { Self { copies: 5, sharks: 3 } }
    }
}

/// A piece of a proof. Its copies are alike.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "Part")]
pub struct Clue {
    proof: Proof,
    /// From 0, at the proof's left end.
    part: u8,
}

/// A piece of a proof. Its copies are alike.
#[derive(Deserialize, JsonSchema)]
#[schemars(inline)]
struct Part {
    proof: Proof,
    /// From 0, at the proof's left end.
    part: u8,
}

/// A piece that lies face up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Piece {
    pub category: Category,
    pub shape: Shape,
    /// Null for a shark.
    pub clue: Option<Clue>,
}

impl Design {
    fn new(
        category: Category,
        proof: Proof,
        joints: &[Joint],
        points: u8,
        service: Option<Service>,
    ) -> Self {
        let sides: Vec<_> =
            [None].into_iter().chain(joints.iter().copied().map(Some)).chain([None]).collect();
        let cut = |pair: &[_]| Shape::ALL.into_iter().find(|shape| shape.sides() == pair);
        let shapes = sides.windows(2).filter_map(cut).collect();
        Self { proof, category, texture: category.texture(), shapes, points, service }
    }
}

impl Category {
    #[inline]
    pub fn texture(self) -> Texture {
        Texture::ALL[self as usize]
    }
}

impl Shape {
    /// The socket on the left, and the tab on the right.
    pub fn sides(self) -> [Option<Joint>; 2] {
        let (round, pointed) = (Some(Joint::Round), Some(Joint::Pointed));
        match self {
            Self::FlatRound => [None, round],
            Self::FlatPointed => [None, pointed],
            Self::RoundRound => [round, round],
            Self::RoundPointed => [round, pointed],
            Self::PointedRound => [pointed, round],
            Self::PointedPointed => [pointed, pointed],
            Self::RoundFlat => [round, None],
            Self::PointedFlat => [pointed, None],
        }
    }
}

impl Proof {
    #[inline]
    pub fn design(self) -> &'static Design {
        &BOX[self as usize]
    }

    /// Its pieces, from left to right.
    #[inline]
    pub fn clues(self) -> impl ExactSizeIterator<Item = Clue> + Clone {
        (0..self.design().shapes.len() as u8).map(move |part| Clue { proof: self, part })
    }
}

impl Service {
    /// How many pieces it gives in exchange.
    pub fn price(self) -> usize {
        match self {
            Self::Paoletta => 0,
            Self::Babanipoulos => 2,
        }
    }
}

impl Clue {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Proof::ALL.into_iter().flat_map(Proof::clues)
    }

    #[inline]
    pub fn proof(self) -> Proof {
        self.proof
    }

    #[inline]
    pub fn part(self) -> usize {
        self.part.into()
    }

    #[inline]
    pub fn category(self) -> Category {
        self.proof.design().category
    }

    #[inline]
    pub fn shape(self) -> Shape {
        self.proof.design().shapes[self.part()]
    }
}

impl TryFrom<Part> for Clue {
    type Error = String;

    fn try_from(Part { proof, part }: Part) -> Result<Self, String> {
        let last = proof.clues().len() - 1;
        proof.clues().nth(part.into()).ok_or_else(|| format!("that proof has parts 0 to {last}"))
    }
}

impl Piece {
    #[inline]
    pub fn texture(self) -> Texture {
        self.category.texture()
    }

    #[inline]
    pub fn is_shark(self) -> bool {
        self.clue.is_none()
    }
}

impl From<Clue> for Piece {
    #[inline]
    fn from(clue: Clue) -> Self {
        Self { category: clue.category(), shape: clue.shape(), clue: Some(clue) }
    }
}
