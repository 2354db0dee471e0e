//! What a room's people may write about it: its name, and the link to their call.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::{
    Refusal,
    diff::diff_whole,
    limits::{CALL_LINK_BYTES, ROOM_NAME_CLUSTERS},
    typed_text::{TextError, is_ignorable, normalise},
};

/// 1 to 40 grapheme clusters. It may hold markup, which a client shows as typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RoomName(String);

impl RoomName {
    /// `None` for a name with nothing to see.
    pub fn new(typed: &str) -> Result<Option<Self>, Refusal> {
        match normalise(typed, ROOM_NAME_CLUSTERS) {
            Ok(name) => Ok(Some(Self(name))),
            Err(TextError::Invisible) => Ok(None),
            Err(TextError::TooLong) => Err(Refusal::bad_message(format_args!(
                "`name` is {ROOM_NAME_CLUSTERS} characters at most"
            ))),
            Err(TextError::Control) => {
                Err(Refusal::bad_message("`name` holds a control character"))
            }
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// An `https` address in ASCII. It has no user name, so its host is what follows `https://`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CallLink(String);

impl CallLink {
    /// `None` for a blank one. `https://` may be left out.
    pub fn new(typed: &str) -> Result<Option<Self>, Refusal> {
        let typed = typed.trim_matches(|c: char| c.is_whitespace() || is_ignorable(c));
        if typed.is_empty() {
            return Ok(None);
        }
        let url = match Url::parse(typed) {
            Err(url::ParseError::RelativeUrlWithoutBase) => Url::parse(&format!("https://{typed}")),
            parsed => parsed,
        };
        let is_plain = |url: &Url| {
            url.scheme() == "https"
                && url.username().is_empty()
                && url.password().is_none()
                && url.host_str().is_some_and(|host| host.contains('.'))
                && url.as_str().len() <= CALL_LINK_BYTES
                && !typed.contains(char::is_whitespace)
        };
        let url = url.ok().filter(is_plain).ok_or(crate::RefusalCode::BadLink)?;
        Ok(Some(Self(url.into())))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

diff_whole!(RoomName);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_link_is_read_as_people_paste_it_and_its_host_cannot_be_disguised() {
        for (typed, kept) in [
            ("https://meet.example.org/abc?pwd=1#x", "https://meet.example.org/abc?pwd=1#x"),
            (" \u{200e}HTTPS://Meet.Example.org/Abc\r\n", "https://meet.example.org/Abc"),
            ("meet.example.org/abc", "https://meet.example.org/abc"),
            ("https://ex\u{430}mple.org/\u{202e}a", "https://xn--exmple-4nf.org/%E2%80%AEa"),
        ] {
            assert_eq!(CallLink::new(typed).unwrap().unwrap().as_str(), kept);
        }
        let too_long = format!("https://example.org/{}", "a".repeat(CALL_LINK_BYTES));
        for typed in [
            "http://example.org",
            "javascript:alert(1)",
            "https://meet.example.org@evil.example/",
            "https://example.org/a and bring snacks",
            "tonight",
            &too_long,
        ] {
            assert!(CallLink::new(typed).is_err(), "{typed}");
        }
        assert_eq!(CallLink::new(" "), Ok(None));
    }
}
