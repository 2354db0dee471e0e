//! Random messages and settings. They come from the protocol's own descriptions, so a new command
//! or setting is covered as soon as it is added.

use std::collections::BTreeSet;

use photofinish_games::{Game, GameRng};
use photofinish_protocol::{
    GameKind, PlayerId, Setup,
    limits::SEATS,
    settings::{Changes, Setting, Values},
};
use rand::prelude::*;
use serde_json::{Map, Value, json};

/// Random settings, for the room and for each seat, and a number of players that they allow.
pub fn random_setup(kind: GameKind, rng: &mut GameRng) -> (Setup, usize) {
    let mut setup = Setup::new(kind).with(&random_changes(kind.settings().iter(), rng)).unwrap();
    let players = (1..=SEATS).filter(|&n| Game::check(&setup, n).is_ok()).choose(rng).unwrap();
    for player in (1..=players as u32).map(PlayerId) {
        let settings = kind.seat_settings().iter().map(|seat| &seat.setting);
        setup.change_seat(player, &random_changes(settings, rng), true).unwrap();
    }
    (setup, players)
}

/// About half of the settings keep their default.
fn random_changes<'a>(settings: impl Iterator<Item = &'a Setting>, rng: &mut GameRng) -> Changes {
    let change = |setting: &Setting| {
        let value = match setting.values {
            Values::Range { min, max, step } => json!([min, min + step, max].choose(rng)),
            Values::Flag => json!(rng.random::<bool>()),
            Values::Choice { of } => json!(of.choose(rng)),
        };
        rng.random::<bool>().then(|| (setting.name.to_owned(), value))
    };
    settings.filter_map(change).collect()
}

/// Makes messages that fit the JSON Schema.
pub struct MessageGenerator<'a> {
    pub schema: &'a Value,
    /// What the view holds: ids, handles and setting names that a real client could use.
    pub words: Vec<String>,
    pub rng: GameRng,
}

impl MessageGenerator<'_> {
    fn generate(&mut self, shape: &Value) -> Value {
        if let Some(name) = shape["$ref"].as_str() {
            let mut value = self.generate(self.schema.pointer(&name[1..]).unwrap());
            if let Some(tag) = shape["properties"].get("type") {
                value["type"] = self.generate(tag);
            }
            return value;
        }
        if let Some(forms) = shape["oneOf"].as_array().or(shape["anyOf"].as_array()) {
            let form = forms.choose(&mut self.rng).unwrap();
            return self.generate(form);
        }
        if let Some(values) = shape["enum"].as_array() {
            return values.choose(&mut self.rng).unwrap().clone();
        }
        if let Some(value) = shape.get("const") {
            return value.clone();
        }
        let kinds = shape["type"].as_array();
        let kind = kinds.map_or(&shape["type"], |kinds| kinds.choose(&mut self.rng).unwrap());
        match (kind.as_str(), shape["properties"].as_object()) {
            (Some("object"), Some(fields)) => {
                Map::from_iter(fields.iter().map(|(name, it)| (name.clone(), self.generate(it))))
                    .into()
            }
            (Some("object"), None) => json!({self.word(): self.generate(&json!({}))}),
            (Some("array"), _) => {
                let length = shape["minItems"].as_u64().unwrap_or(self.rng.random_range(0..4));
                (0..length).map(|_| self.generate(&shape["items"])).collect()
            }
            (Some("string"), _) => match shape["pattern"].as_str() {
                Some(id) => json!(format!("{}{}", &id[1..2], self.rng.random_range(0..6))),
                None => json!(self.word()),
            },
            (Some("integer" | "number"), _) => match self.rng.random_range(0..10) {
                0 => json!([255_u64, 65_535, u32::MAX.into()].choose(&mut self.rng)),
                1..5 => json!(self.rng.random_range(0..6)),
                _ => json!(self.rng.random_range(0..40)),
            },
            (Some("boolean"), _) => json!(self.rng.random::<bool>()),
            (Some(_), _) => Value::Null,
            (None, _) => self.generate(&json!({"type": ["integer", "boolean", "string"]})),
        }
    }

    fn word(&mut self) -> String {
        self.words.choose(&mut self.rng).unwrap().clone()
    }

    /// `name` is a type of the schema.
    pub fn any(&mut self, name: &str) -> Value {
        self.generate(&json!({"$ref": format!("#/$defs/{name}")}))
    }
}

/// Adds the short strings that `value` holds.
pub fn collect_words(value: &Value, words: &mut BTreeSet<String>) {
    match value {
        Value::String(word) if word.len() <= 40 => drop(words.insert(word.clone())),
        Value::Array(items) => items.iter().for_each(|item| collect_words(item, words)),
        Value::Object(fields) => fields.values().for_each(|field| collect_words(field, words)),
        _ => {}
    }
}
