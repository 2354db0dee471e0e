//! What players say to each other.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Name, PlayerId,
    limits::CHAT_CLUSTERS,
    typed_text::{TextError, normalise},
    word_enum::word_enum,
};

/// One line of 1 to 300 grapheme clusters, with no control or direction character. It may hold
/// markup, which a client shows as typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct ChatText(String);

impl ChatText {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for ChatText {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        normalise(&typed, CHAT_CLUSTERS).map(Self).map_err(|error| match error {
            TextError::Invisible => "`text` has nothing to see".into(),
            TextError::TooLong => format!("`text` is {CHAT_CLUSTERS} characters at most"),
            TextError::Control => "`text` holds a control character".into(),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ChatLine {
    pub player: PlayerId,
    /// Kept with the line, since its player may leave.
    pub name: Name,
    pub text: ChatText,
    /// It is from a guest who gave this name, and whom the host has not recognised.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unconfirmed: bool,
}

word_enum! {
    Reaction { Bravo, Laugh, Wow, Grr, Oops, Heart }
}
