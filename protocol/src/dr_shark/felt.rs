//! A piece as it is felt. `docs/dr-shark-protocol.md` says how a client shows it.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::{Design, Shape, Texture};

/// Names one piece while it is within reach or face up. Random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Handle(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Felt {
    pub handle: Handle,
    pub outline: Outline,
    /// Degrees clockwise, -45 to 45, by which the piece lies off a quarter turn. The outline is
    /// already turned by it, and the relief is not.
    pub tilt: i8,
    pub relief: Relief,
    /// Null unless the diver's `touch` is `clear`.
    pub words: Option<Words>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Words {
    pub shape: Shape,
    pub texture: Texture,
}

/// Where the diver's finger is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Hand {
    /// An index into the search's `reach`, `handful` or `heap`.
    pub slot: u8,
    /// In the window over that piece, 0 to 255 from the left.
    pub x: u8,
    /// 0 to 255 from the top.
    pub y: u8,
}

/// The answer to `GET /api/dr_shark/practice`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Practice {
    /// Every shape once and every texture at least once, in any order, with their `words`.
    pub pieces: Vec<Felt>,
    pub designs: Vec<Design>,
}

/// A closed polygon: `[x, y]` from the window's top left corner, where 255 is the far side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Outline(pub [[u8; 2]; Self::POINTS]);

impl Outline {
    pub const POINTS: usize = 48;
}

/// A tile of heights from 0 to 15, row by row, which repeats without a seam.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Relief(Vec<u8>);

impl Relief {
    pub const SIDE: usize = 32;
    pub const HIGHEST: u8 = 15;

    pub fn from_fn(mut height: impl FnMut(usize, usize) -> u8) -> Self {
        let cells = 0..Self::SIDE * Self::SIDE;
        Self(cells.map(|at| height(at % Self::SIDE, at / Self::SIDE).min(Self::HIGHEST)).collect())
    }

    /// Anywhere on the repeated tile.
    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.0[y % Self::SIDE * Self::SIDE + x % Self::SIDE]
    }
}

impl From<Outline> for String {
    fn from(outline: Outline) -> Self {
        write_digits(outline.0.as_flattened().iter().flat_map(|byte| [byte >> 4, byte & 15]))
    }
}

impl TryFrom<String> for Outline {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = read_digits(&text, Self::POINTS * 4)?;
        let byte = |at: usize| (digits[2 * at] << 4) | digits[2 * at + 1];
        Ok(Self(std::array::from_fn(|point| [byte(2 * point), byte(2 * point + 1)])))
    }
}

impl From<Relief> for String {
    fn from(relief: Relief) -> Self {
        write_digits(relief.0.into_iter())
    }
}

impl TryFrom<String> for Relief {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        read_digits(&text, Self::SIDE * Self::SIDE).map(Self)
    }
}

fn write_digits(digits: impl Iterator<Item = u8>) -> String {
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}

fn read_digits(text: &str, count: usize) -> Result<Vec<u8>, String> {
    let digits: Option<Vec<u8>> = text.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
    digits.filter(|all| all.len() == count).ok_or_else(|| format!("expected {count} hex digits"))
}

fn digits_schema(count: usize, about: &str) -> Schema {
    let pattern = format!("^[0-9a-f]{{{count}}}$");
    json_schema!({ "type": "string", "pattern": pattern, "description": about })
}

impl JsonSchema for Outline {
    fn schema_name() -> Cow<'static, str> {
        "Outline".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        digits_schema(Self::POINTS * 4, "48 points: two hex digits of x, then two of y.")
    }
}

impl JsonSchema for Relief {
    fn schema_name() -> Cow<'static, str> {
        "Relief".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        digits_schema(Self::SIDE * Self::SIDE, "32 rows of 32 heights, one hex digit each.")
    }
}
