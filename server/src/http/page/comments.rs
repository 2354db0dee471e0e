//! Leaves comments out of the scripts and styles that are served. They carry the client's types,
//! and would be a sixth of what a phone downloads.

/// Blanks the comments that start a line, and keeps every line's number for stack traces.
///
/// It parses nothing, so the client must have no string of several lines in which one starts like
/// a comment. `tests/web/hosting.test.js` checks that no file loses a token.
pub(super) fn without_comments(source: &str) -> String {
    let mut kept = String::with_capacity(source.len());
    let mut in_block = false;
    for line in source.lines() {
        let text = line.trim_start();
        let block = if in_block { Some(text) } else { text.strip_prefix("/*") };
        if let Some(block) = block {
            let after = block.split_once("*/").map(|(_, after)| after);
            in_block = after.is_none();
            kept.push_str(after.unwrap_or_default());
        } else if !text.starts_with("//") {
            kept.push_str(line);
        }
        kept.push('\n');
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::without_comments;

    #[test]
    fn comments_go_and_lines_keep_their_numbers() {
        let source = "// Why.\n/**\n * @param {string} a\n */\nf(a);\n  /** @type {T} */ (b).c;\n";
        assert_eq!(without_comments(source), "\n\n\n\nf(a);\n (b).c;\n");
    }

    #[test]
    fn code_that_looks_like_a_comment_stays() {
        let source = "go('http://a/*');\n  * 2;\n*,\n::before {}\nf(/** @type {T} */ a); // b\n";
        assert_eq!(without_comments(source), source);
    }
}
