//! Players' names: what is accepted, and when two are the same.

use std::fmt;

use caseless::Caseless;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::{
    Refusal, RefusalCode,
    limits::NAME_CLUSTERS,
    typed_text::{TextError, is_ignorable, normalise},
};

/// 1 to 20 grapheme clusters in NFC, with no control or direction character. It may hold markup,
/// which a client shows as typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Name(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("Type a name that others can see.")]
    Invisible,
    #[error("Shorten the name to {NAME_CLUSTERS} characters.")]
    TooLong,
    #[error("Take the control characters out of the name.")]
    Control,
}

impl From<NameError> for Refusal {
    fn from(error: NameError) -> Self {
        RefusalCode::BadName.saying(error.to_string())
    }
}

impl Name {
    pub fn new(typed: &str) -> Result<Self, NameError> {
        normalise(typed, NAME_CLUSTERS).map(Self).map_err(|error| match error {
            TextError::Invisible => NameError::Invisible,
            TextError::TooLong => NameError::TooLong,
            TextError::Control => NameError::Control,
        })
    }

    /// Stands for somebody who has been forgotten.
    pub fn forgotten() -> Self {
        Self("?".into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether the two differ only by case, Unicode form or characters that cannot be seen.
    pub fn reads_as(&self, other: &Self) -> bool {
        self.visible_chars().compatibility_caseless_match(other.visible_chars())
    }

    /// The same, but also without accents, which people leave out on a strange keyboard.
    pub fn resembles(&self, other: &Self) -> bool {
        let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
        let [own, other] =
            [self, other].map(|it| it.visible_chars().nfd().filter(|c| !is_accent(c)));
        own.compatibility_caseless_match(other)
    }

    fn visible_chars(&self) -> impl Iterator<Item = char> {
        self.0.chars().filter(|&c| !is_ignorable(c))
    }
}

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(typed: String) -> Result<Self, NameError> {
        Self::new(&typed)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FAMILY: &str = "👨‍👩‍👧‍👦";

    fn name(typed: &str) -> Name {
        Name::new(typed).unwrap()
    }

    #[test]
    fn names_in_any_script_are_kept_whole() {
        let families = FAMILY.repeat(20);
        assert_eq!(families.len(), 500);
        for typed in ["Zoé", "李", "مريم", "علی‌رضا", "❤️", "<b>Ana</b>", &families]
        {
            assert_eq!(name(typed).as_str(), typed);
        }
        assert_eq!(name("Zoe\u{301}").as_str(), "Zoé");
    }

    #[test]
    fn the_limit_counts_what_a_reader_would() {
        assert_eq!(Name::new(&FAMILY.repeat(21)), Err(NameError::TooLong));
        assert_eq!(Name::new(&"a".repeat(21)), Err(NameError::TooLong));
        assert_eq!(Name::new(&format!("a{}", "\u{35c}".repeat(40))), Err(NameError::TooLong));
    }

    #[test]
    fn direction_controls_are_dropped() {
        assert_eq!(name("\u{202e}Ana\u{2067}").as_str(), "Ana");
        assert_eq!(name("\u{200f}مريم\u{61c}").as_str(), "مريم");
    }

    #[test]
    fn runs_of_spaces_become_one() {
        assert_eq!(name("  Anne \t\u{a0}Marie\r\n").as_str(), "Anne Marie");
    }

    #[test]
    fn an_empty_or_invisible_name_is_refused() {
        for typed in
            ["", "  ", "\u{200b}", "\u{200d}", "\u{3164}", "\u{2800}", "\u{301}", "\u{fe0f}"]
        {
            assert_eq!(Name::new(typed), Err(NameError::Invisible), "{typed:?}");
        }
    }

    #[test]
    fn names_compare_without_case_form_or_hidden_characters() {
        for (a, b) in
            [("Ana", "ana"), ("ZOÉ", "zoe\u{301}"), ("Straße", "STRASSE"), ("An\u{200d}a", "Ana")]
        {
            assert!(name(a).reads_as(&name(b)), "{a} {b}");
        }
        assert!(!name("Zoé").reads_as(&name("Zoe")));
    }

    #[test]
    fn a_hidden_character_between_spaces_makes_no_new_name() {
        for hidden in ['\u{200c}', '\u{200d}', '\u{fe0f}', '\u{e0041}'] {
            let typed = format!("{hidden} Anne {hidden} Marie {hidden}");
            assert_eq!(name(&typed).as_str(), "Anne Marie", "{hidden:?}");
        }
    }

    #[test]
    fn escape_codes_are_refused() {
        for typed in ["\x1b[31mAna", "Ana\x07", "A\0", "\u{9b}2JAna"] {
            assert_eq!(Name::new(typed), Err(NameError::Control), "{typed:?}");
        }
    }
}
