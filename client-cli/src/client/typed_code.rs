//! Finds a room's code in what somebody typed or pasted, such as `Code: KRT-BM.`
//!
//! The web page reads the same texts: `tests/fixtures/typed-codes.json` holds both to one table.

use photofinish_protocol::RoomCode;
use unicode_normalization::UnicodeNormalization;

use crate::printable::printable;

/// `typed` with plain letters for full-width ones, and without the invisible marks that chat
/// programs add.
pub(super) fn normalised(typed: &str) -> String {
    let is_invisible =
        |c| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200e}' | '\u{2060}' | '\u{feff}');
    let spaced = typed.nfkc().map(|c| if c.is_whitespace() { ' ' } else { c });
    printable(&spaced.filter(|&c| !is_invisible(c)).collect::<String>())
}

/// The code that is the whole of `text`, but for punctuation around it.
pub(super) fn whole(text: &str) -> Option<RoomCode> {
    text.replace("%20", " ").trim_matches(|c: char| !c.is_alphanumeric()).parse().ok()
}

/// Real codes have no vowel, which tells them from the words around them.
pub(super) fn without_vowels(text: &str) -> Option<RoomCode> {
    whole(text).filter(|code| !code.has_vowel())
}

/// The codes among the words of a sentence. A code may be written as two words.
pub(super) fn in_sentence(text: &str) -> Vec<RoomCode> {
    let words: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 1).collect();
    let pairs = words.windows(2).filter_map(|pair| without_vowels(&pair.concat()));
    words.iter().filter_map(|word| without_vowels(word)).chain(pairs).collect()
}
