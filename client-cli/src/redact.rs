//! Takes passwords and keys out of what somebody typed, so that it can be shown back to them.

/// A host link's key is this many hex digits, and a seat's token is more.
const SHORTEST_KEY: usize = 32;

/// `typed` with `…` in place of a URL's user and password, its query and its fragment, or in place
/// of a bare key. It parses no URL, since what is shown back has usually failed to parse as one.
pub(crate) fn without_secrets(typed: &str) -> String {
    let bare = typed.trim();
    if bare.len() >= SHORTEST_KEY && bare.bytes().all(|it| it.is_ascii_hexdigit()) {
        return "…".into();
    }
    let mut shown = match typed.rsplit_once('@') {
        Some((user, host)) => {
            let scheme = user.split_once("://").map(|(scheme, _)| scheme);
            let scheme = scheme.filter(|it| it.bytes().all(|it| it.is_ascii_alphabetic()));
            format!("{}…@{host}", scheme.map(|it| format!("{it}://")).unwrap_or_default())
        }
        None => typed.into(),
    };
    // `=` is for a key whose `#` was lost or escaped.
    if let Some(at) = shown.find(['?', '#', '=']).filter(|at| at + 1 < shown.len()) {
        shown.replace_range(at + 1.., "…");
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_or_a_key_is_hidden_and_the_rest_is_kept() {
        for (typed, shown) in [
            ("https://host:81/r/KRTBM", "https://host:81/r/KRTBM"),
            ("me:secret@host", "…@host"),
            ("me:se://cret@host", "…@host"),
            ("https://me:s@c/r#t@host/r/KRTBM#host=secret", "https://…@host/r/KRTBM#…"),
            ("postgres://host/db?password=secret", "postgres://host/db?…"),
            ("host/r/KRTBM%23host=secret", "host/r/KRTBM%23host=…"),
            (" 0123456789abcdef0123456789abcdef", "…"),
            ("what?", "what?"),
        ] {
            assert_eq!(without_secrets(typed), shown);
        }
    }
}
