//! Reads environment variables as env files really hold them.
//!
//! `docker --env-file` and its like take a line as it stands, with the quotes that a shell would
//! remove, and the carriage return and byte order mark that Windows adds.

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// A variable's name, without what an editor or a shell script would leave around it.
pub(crate) fn clean_name(name: &str) -> &str {
    trim(trim(name).strip_prefix("export ").unwrap_or(name))
}

/// The value as it stands. `None` if the variable is unset or empty, as compose files leave them.
pub(crate) fn raw(name: &str) -> Option<String> {
    let mut all = std::env::vars_os();
    let found = std::env::var_os(name)
        .or_else(|| Some(all.find(|(it, _)| it.to_str().map(clean_name) == Some(name))?.1));
    Some(found?.to_string_lossy().into_owned()).filter(|value| !trim(value).is_empty())
}

/// The value as it was meant, where a wrong one would be refused by whatever reads it.
pub(crate) fn get(name: &str) -> Option<String> {
    Some(unquote(&raw(name)?).to_owned()).filter(|value| !value.is_empty())
}

/// What was meant by this value, or why that would be a guess. The reason never quotes the value.
pub(crate) fn meaning(raw: &str) -> Result<&str, String> {
    let value = unquote(raw);
    let was_quoted = value != trim(raw);
    let is_hidden = |&c: &char| c.is_control() || c == char::REPLACEMENT_CHARACTER || is_mark(c);
    if let Some(hidden) = value.chars().find(is_hidden) {
        Err(format!("holds the character {}. Type it again", hidden.escape_unicode()))
    } else if !was_quoted && (value.contains(" #") || value.starts_with('#')) {
        Err("has a # that may begin a comment. Move the comment, or put the value in quotes".into())
    } else if !was_quoted
        && QUOTES.iter().any(|&(open, close)| {
            value.starts_with(open) && !value[open.len_utf8()..].contains(close)
        })
    {
        Err("has a quote that is never closed".into())
    } else {
        Ok(value)
    }
}

/// The same, for a shell command, in which a `#` or a quote is the shell's to read.
pub(crate) fn unquote(raw: &str) -> &str {
    let value = trim(raw);
    let inside = |(open, close)| {
        value.strip_prefix(open)?.strip_suffix(close).filter(|inside| !inside.contains(close))
    };
    QUOTES.into_iter().find_map(inside).map_or(value, trim)
}

fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || is_mark(c))
}

/// A byte order mark, or one of the invisible marks that come with pasted text.
fn is_mark(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_means_the_same_however_it_was_saved() {
        for saved in
            ["a b", "a b\r", " a b\u{a0}", "\"a b\"\r", "'a b'", "“a b”", "\u{202a}a b", "\" a b\""]
        {
            assert_eq!(meaning(saved), Ok("a b"), "{saved:?}");
        }
        for kept in ["a#b", "it's", "\"a\" and \"b\""] {
            assert_eq!(meaning(kept), Ok(kept));
        }
        assert_eq!(meaning("\"a #1\""), Ok("a #1"));
    }

    #[test]
    fn a_value_that_would_be_a_guess_is_refused_with_its_odd_character() {
        for (saved, named) in
            [("a # mine", "#"), ("\"a", "quote"), ("a\rb", "\\u{d}"), ("a\u{200b}b", "\\u{200b}")]
        {
            assert!(meaning(saved).unwrap_err().contains(named), "{saved:?}");
        }
    }

    #[test]
    fn no_garbled_value_is_taken_with_anything_hidden_in_it() {
        for saved in crate::garbled::texts(&["\"/srv/games\"", "“a key”", "10.0.0.1, 10.0.0.2"])
        {
            let value = meaning(&saved).unwrap_or_default();
            assert!(
                !value.contains(|c: char| c.is_control() || is_mark(c)) && value == value.trim(),
                "{saved:?}"
            );
        }
    }
}
