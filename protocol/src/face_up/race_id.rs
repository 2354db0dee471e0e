//! The id by which a claim names its race.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// Unguessable, and known to nobody before the reveal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "String", into = "String")]
pub enum RaceId {
    Live(Uuid),
    /// A replay numbers its races, because their ids are not stored.
    Replayed(u8),
}

impl From<RaceId> for String {
    fn from(id: RaceId) -> Self {
        match id {
            RaceId::Live(uuid) => uuid.simple().to_string(),
            RaceId::Replayed(number) => format!("replay-{number}"),
        }
    }
}

/// Any other text becomes the nil UUID, which no race has: a claim with it is `too_late`.
impl From<String> for RaceId {
    fn from(text: String) -> Self {
        match text.strip_prefix("replay-").and_then(|number| number.parse().ok()) {
            Some(number) => Self::Replayed(number),
            None => Self::Live(text.parse().unwrap_or_default()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_live_id_is_32_hex_digits_and_a_replayed_one_is_numbered() {
        for text in ["0f8fad5bd9cb469fa16570867728950e", "replay-34"] {
            assert_eq!(String::from(RaceId::from(text.to_owned())), text);
        }
    }
}
