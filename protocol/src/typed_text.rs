//! Checks and normalises the text that players type, so that it is safe to show to others.

use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup, VariationSelector},
};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::limits::CLUSTER_CHARS;

pub(crate) enum TextError {
    Invisible,
    TooLong,
    Control,
}

/// One line in NFC, of up to `most` grapheme clusters. Runs of spaces become one. Invisible
/// formatting, which pasted text often carries, is dropped.
pub(crate) fn normalise(typed: &str, most: usize) -> Result<String, TextError> {
    if typed.chars().any(|c| c.is_control() && !c.is_whitespace()) {
        return Err(TextError::Control);
    }
    let kept: String = typed.chars().filter(|&c| !is_ignorable(c) || shapes_text(c)).collect();
    // A joiner on its own shapes nothing, and would keep the spaces around it.
    let words = kept.split_whitespace().filter(|word| !word.chars().all(is_ignorable));
    let text: String = words.collect::<Vec<_>>().join(" ").nfc().collect();
    if !text.chars().any(is_visible) {
        return Err(TextError::Invisible);
    }
    if text.graphemes(true).count() > most
        || text.graphemes(true).any(|cluster| cluster.chars().count() > CLUSTER_CHARS)
    {
        return Err(TextError::TooLong);
    }
    Ok(text)
}

pub(crate) fn is_ignorable(c: char) -> bool {
    const BLANK_BRAILLE: char = '\u{2800}';
    c == BLANK_BRAILLE || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

/// Joiners, variation selectors and flag tags: emoji and Persian need them.
fn shapes_text(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}' | '\u{e0020}'..='\u{e007f}')
        || CodePointSetData::new::<VariationSelector>().contains(c)
}

fn is_visible(c: char) -> bool {
    let category = CodePointMapData::<GeneralCategory>::new().get(c);
    !(c.is_whitespace()
        || category == GeneralCategory::Format
        || GeneralCategoryGroup::Mark.contains(category))
}
