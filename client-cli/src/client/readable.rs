//! Reads a view that a later server may have put unknown values in.

use photofinish_protocol::{
    BotLevel, Forecast, GameKind, Person, Score, View, Wait,
    dr_shark::{News, Timeout, Verb},
    face_up::Verdict,
    history::RoomRecord,
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

pub(super) struct ReadView {
    pub view: View,
    /// True if something unknown was left out.
    pub is_partial: bool,
}

/// `None` if the unknown value is one that no screen can do without, such as the game.
pub(super) fn read_view(json: &Value) -> Option<ReadView> {
    if let Ok(view) = View::deserialize(json) {
        return Some(ReadView { view, is_partial: false });
    }
    let json = &mut json.clone();
    match GameKind::deserialize(json.pointer("/setup/game")?).ok()? {
        GameKind::FaceUp => drop_unless::<Verdict>(json, "/game/last"),
        GameKind::DrShark => {
            drop_unless::<Timeout>(json, "/game/timed_out");
            keep_only::<News>(json, "/game/news");
            keep_only::<Verb>(json, "/me/game/can");
        }
    }
    drop_unless::<Forecast>(json, "/forecast");
    keep_only::<Score>(json, "/tally");
    keep_only::<Person>(json, "/people");
    keep_only::<RoomRecord>(json, "/members_only/records");
    for guest in items(json, "/waiting").into_iter().flatten() {
        drop_unless::<Wait>(guest, "/waits_for");
    }
    for list in ["/players", "/departed"] {
        for player in items(json, list).into_iter().flatten() {
            drop_unless::<BotLevel>(player, "/bot");
            drop_unless::<BotLevel>(player, "/stand_in");
        }
    }
    Some(ReadView { view: View::deserialize(&*json).ok()?, is_partial: true })
}

fn items<'a>(json: &'a mut Value, pointer: &str) -> Option<&'a mut Vec<Value>> {
    json.pointer_mut(pointer)?.as_array_mut()
}

fn drop_unless<T: DeserializeOwned>(json: &mut Value, pointer: &str) {
    if let Some(value) = json.pointer_mut(pointer).filter(|it| T::deserialize(&**it).is_err()) {
        *value = Value::Null;
    }
}

fn keep_only<T: DeserializeOwned>(json: &mut Value, pointer: &str) {
    if let Some(items) = items(json, pointer) {
        items.retain(|item| T::deserialize(item).is_ok());
    }
}
