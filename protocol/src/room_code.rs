//! Room codes: five consonants to read aloud.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Of the letters that sound alike in English or French (B D P V, F S, G J, M N), one each.
const ALPHABET: &[u8] = b"BCFHJKLMQRTWXZ";

/// Skeletons of slurs and swear words, in both languages, that those letters can still spell.
const OFFENSIVE: &[&str] = &[
    "BCH", "BJ", "BTC", "BZR", "CHK", "CHT", "CK", "CLT", "CM", "FC", "FK", "FQ", "FTR", "HTL",
    "JF", "JW", "JZ", "KC", "KRZ", "TBR", "TFL", "TRTR", "TWT", "WTF", "XTC",
];

/// Five letters that name a room.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct RoomCode([u8; 5]);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a room code is five letters, like KRTBM")]
pub struct BadRoomCode;

impl RoomCode {
    /// Stands where a view must not name its room. It is never drawn.
    pub const NONE: Self = Self(*b"XXXXX");

    /// Draws a code that is fit to show. `below(n)` returns a random number under `n`.
    pub fn draw(mut below: impl FnMut(usize) -> usize) -> Self {
        loop {
            let code = Self(std::array::from_fn(|_| ALPHABET[below(ALPHABET.len())]));
            if code.is_fit_to_show() {
                return code;
            }
        }
    }

    /// No code that is drawn has one, so five letters with a vowel are a word.
    pub fn has_vowel(self) -> bool {
        self.0.iter().any(|letter| b"AEIOUY".contains(letter))
    }

    /// A doubled letter is misheard as one, and spells a few more things best not shown.
    fn is_fit_to_show(self) -> bool {
        let text = self.to_string();
        self.0.windows(2).all(|pair| pair[0] != pair[1])
            && !OFFENSIVE.iter().any(|word| text.contains(word))
    }
}

/// Takes either case, and ignores spaces and hyphens. Any five letters parse, so that a
/// misheard code is answered as a room that does not exist.
impl FromStr for RoomCode {
    type Err = BadRoomCode;

    fn from_str(typed: &str) -> Result<Self, BadRoomCode> {
        let is_filler = |c: char| c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2014}');
        let letters: Option<Vec<u8>> = (typed.chars().filter(|&c| !is_filler(c)).take(6))
            .map(|c| c.is_ascii_alphabetic().then(|| c.to_ascii_uppercase() as u8))
            .collect();
        letters.and_then(|letters| letters.try_into().ok()).map(Self).ok_or(BadRoomCode)
    }
}

impl TryFrom<String> for RoomCode {
    type Error = BadRoomCode;

    fn try_from(typed: String) -> Result<Self, BadRoomCode> {
        typed.parse()
    }
}

impl From<RoomCode> for String {
    fn from(code: RoomCode) -> Self {
        code.0.iter().map(|&letter| char::from(letter)).collect()
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from(*self))
    }
}

impl fmt::Debug for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spaces_and_hyphens_give_the_same_room() {
        for typed in ["KRTBM", "krtbm", " KRT BM ", "KRT-BM", "k r t\u{a0}b–m\n"] {
            assert_eq!(typed.parse::<RoomCode>().unwrap().to_string(), "KRTBM", "{typed:?}");
        }
    }

    #[test]
    fn anything_but_five_letters_is_not_a_code() {
        for typed in ["", "KRTB", "KRTBMM", "KRT8M", "KRTÉM", "../.."] {
            assert_eq!(typed.parse::<RoomCode>(), Err(BadRoomCode), "{typed:?}");
        }
    }

    #[test]
    fn a_code_that_spells_something_offensive_is_drawn_again() {
        let place = |letter| ALPHABET.iter().position(|&known| known == letter).unwrap();
        let mut letters = "BKKKM FCKRM BTCHZ MWTFL KRTBM".bytes().filter(|&b| b != b' ');
        assert_eq!(RoomCode::draw(|_| place(letters.next().unwrap())).to_string(), "KRTBM");
    }

    #[test]
    fn no_two_letters_sound_alike_and_none_is_a_vowel() {
        let present = |group: &str| group.bytes().filter(|b| ALPHABET.contains(b)).count();
        assert_eq!(present("AEIOUY"), 0);
        assert_eq!(["BDPV", "FS", "GJ", "MN"].map(present), [1; 4]);
    }
}
