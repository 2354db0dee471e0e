//! Settings described as data, so that the server's checks and the clients' editors agree.

use std::{collections::BTreeMap, fmt};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{PlayerId, Refusal, RefusalCode};

/// New values by name. Settings that are not named keep their value. One whose default is null
/// can be set back to null.
pub type Changes = Map<String, Value>;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Setting {
    pub name: &'static str,
    pub values: Values,
}

/// A setting that can differ from seat to seat. The host may change anybody's.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SeatSetting {
    #[serde(flatten)]
    pub setting: Setting,
    /// Whether a player may change their own.
    pub own: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Values {
    /// Any whole number in the range. `step` is what one press of a key adds.
    Range {
        min: u32,
        max: u32,
        step: u32,
    },
    Flag,
    Choice {
        of: &'static [&'static str],
    },
}

pub const LAG_CAP: Setting =
    Setting { name: "lag_cap_ms", values: Values::Range { min: 0, max: 1000, step: 50 } };
pub(crate) const DEFAULT_LAG_CAP_MS: u32 = 400;

impl Values {
    fn allow(self, value: &Value) -> bool {
        match self {
            Self::Range { min, max, .. } => {
                value.as_u64().is_some_and(|n| (u64::from(min)..=u64::from(max)).contains(&n))
            }
            Self::Flag => value.is_boolean(),
            Self::Choice { of } => value.as_str().is_some_and(|word| of.contains(&word)),
        }
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range { min, max, .. } => write!(f, "a whole number from {min} to {max}"),
            Self::Flag => f.write_str("true or false"),
            Self::Choice { of } => write!(f, "\"{}\"", of.join("\" or \"")),
        }
    }
}

pub(crate) fn change<S: Default + Serialize + DeserializeOwned>(
    old: &S,
    known: &[Setting],
    changes: &Changes,
) -> Result<S, Refusal> {
    let mut new = serde_json::to_value(old).map_err(Refusal::bad_message)?;
    let defaults = serde_json::to_value(S::default()).map_err(Refusal::bad_message)?;
    for (name, value) in changes {
        let Some(setting) = known.iter().find(|setting| setting.name == name) else {
            let names = known.iter().map(|setting| setting.name).collect::<Vec<_>>().join(", ");
            let cause = format!("there is no setting `{name:.40}`; this game has {names}");
            return Err(Refusal::bad_message(cause));
        };
        if !setting.values.allow(value) && *value != defaults[name] {
            return Err(Refusal::bad_message(format!("`{name}` must be {}", setting.values)));
        }
        new[name] = value.clone();
    }
    serde_json::from_value(new).map_err(Refusal::bad_message)
}

/// Changes one seat's settings. A seat that is back to its defaults is no longer listed.
pub(crate) fn change_seat<S: Default + PartialEq + Serialize + DeserializeOwned>(
    seats: &mut BTreeMap<PlayerId, S>,
    known: &[SeatSetting],
    player: PlayerId,
    changes: &Changes,
    by_host: bool,
) -> Result<(), Refusal> {
    if !by_host && known.iter().any(|seat| !seat.own && changes.contains_key(seat.setting.name)) {
        return Err(RefusalCode::NotHost.into());
    }
    let known: Vec<_> = known.iter().map(|seat| seat.setting).collect();
    let new = change(seats.get(&player).unwrap_or(&S::default()), &known, changes)?;
    if new == S::default() {
        seats.remove(&player);
    } else {
        seats.insert(player, new);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{GameKind, Setup};

    fn face_up_with(changes: Value) -> Result<Setup, Refusal> {
        Setup::new(GameKind::FaceUp).with(changes.as_object().unwrap())
    }

    #[test]
    fn a_misspelt_setting_is_named_beside_the_real_ones() {
        let message = face_up_with(json!({"pause": 0})).unwrap_err().message;
        assert!(
            message.contains("`pause`") && message.contains("pause_ms, lockout_ms"),
            "{message}"
        );
    }

    #[test]
    fn a_value_out_of_range_is_told_the_range() {
        for value in [json!(1001), json!(-1), json!(1.5), json!("200"), json!(null)] {
            let message = face_up_with(json!({"lag_cap_ms": value})).unwrap_err().message;
            assert!(message.contains("`lag_cap_ms` must be a whole number from 0 to 1000"));
        }
    }

    #[test]
    fn every_described_setting_exists_and_takes_its_extreme_values() {
        for kind in GameKind::ALL {
            let defaults = json!(Setup::new(kind));
            assert_eq!(defaults["settings"].as_object().unwrap().len(), kind.settings().len());
            for setting in kind.settings() {
                let extremes = match setting.values {
                    Values::Range { min, max, .. } => vec![json!(min), json!(max)],
                    Values::Flag => vec![json!(true), json!(false)],
                    Values::Choice { of } => of.iter().map(|word| json!(word)).collect(),
                };
                for value in extremes {
                    let changes = Changes::from_iter([(setting.name.into(), value.clone())]);
                    let changed = Setup::new(kind).with(&changes).unwrap();
                    assert_eq!(json!(changed)["settings"][setting.name], value);
                }
            }
        }
    }
}
