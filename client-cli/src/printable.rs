//! Makes a stranger's text safe for a terminal.

/// Removes control characters, and those that change the direction of text.
pub(crate) fn printable(text: &str) -> String {
    text.replace(
        |c: char| {
            c.is_control()
                || matches!(c, '\u{61c}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        },
        "",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_never_printed() {
        assert_eq!(printable("a\x1b[2J\u{9b}\r\n\u{202e}<b>"), "a[2J<b>");
    }
}
