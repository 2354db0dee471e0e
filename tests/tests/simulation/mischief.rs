//! Arbitrary commands and frames, in every phase.

use std::{collections::BTreeSet, time::Duration};

use photofinish_games::Chance;
use photofinish_protocol::{Command, Request, RoomCommand, schema};
use photofinish_tests::Lag;
use rand::prelude::*;
use serde_json::{Map, Value, json};

use crate::{
    evenings::{Evening, dr_shark_evening, face_up_evening},
    for_seeds,
    world::MS,
};

/// Makes messages from the protocol's schema, so that a new command is covered as it is added.
struct Forger<'a> {
    schema: &'a Value,
    /// What the view holds: ids, handles and setting names that a real client could use.
    words: Vec<String>,
    chance: Chance,
}

impl Forger<'_> {
    fn forge(&mut self, shape: &Value) -> Value {
        if let Some(name) = shape["$ref"].as_str() {
            let mut value = self.forge(self.schema.pointer(&name[1..]).unwrap());
            if let Some(tag) = shape["properties"].get("type") {
                value["type"] = self.forge(tag);
            }
            return value;
        }
        if let Some(forms) = shape["oneOf"].as_array().or(shape["anyOf"].as_array()) {
            let form = forms.choose(&mut self.chance).unwrap();
            return self.forge(form);
        }
        if let Some(values) = shape["enum"].as_array() {
            return values.choose(&mut self.chance).unwrap().clone();
        }
        if let Some(value) = shape.get("const") {
            return value.clone();
        }
        let kinds = shape["type"].as_array();
        let kind = kinds.map_or(&shape["type"], |kinds| kinds.choose(&mut self.chance).unwrap());
        match (kind.as_str(), shape["properties"].as_object()) {
            (Some("object"), Some(fields)) => {
                Map::from_iter(fields.iter().map(|(name, it)| (name.clone(), self.forge(it))))
                    .into()
            }
            (Some("object"), None) => json!({self.word(): self.forge(&json!({}))}),
            (Some("array"), _) => {
                let length = shape["minItems"].as_u64().unwrap_or(self.chance.random_range(0..4));
                (0..length).map(|_| self.forge(&shape["items"])).collect()
            }
            (Some("string"), _) => match shape["pattern"].as_str() {
                Some(id) => json!(format!("{}{}", &id[1..2], self.chance.random_range(0..6))),
                None => json!(self.word()),
            },
            (Some("integer" | "number"), _) => match self.chance.random_range(0..10) {
                0 => json!([255_u64, 65_535, u32::MAX.into()].choose(&mut self.chance)),
                1..5 => json!(self.chance.random_range(0..6)),
                _ => json!(self.chance.random_range(0..40)),
            },
            (Some("boolean"), _) => json!(self.chance.random::<bool>()),
            (Some(_), _) => Value::Null,
            (None, _) => self.forge(&json!({"type": ["integer", "boolean", "string"]})),
        }
    }

    fn word(&mut self) -> String {
        self.words.choose(&mut self.chance).unwrap().clone()
    }

    fn command(&mut self) -> Value {
        self.forge(&json!({"$ref": "#/$defs/Command"}))
    }
}

fn collect_words(value: &Value, words: &mut BTreeSet<String>) {
    match value {
        Value::String(word) if word.len() <= 40 => drop(words.insert(word.clone())),
        Value::Array(items) => items.iter().for_each(|item| collect_words(item, words)),
        Value::Object(fields) => fields.values().for_each(|field| collect_words(field, words)),
        _ => {}
    }
}

fn harass(mut evening: Evening, schema: &Value, met: &mut BTreeSet<String>) {
    let mut forger = Forger { schema, words: Vec::new(), chance: evening.world.chance.fork() };
    let mut strangers = Vec::new();
    evening.host_sends(&json!({"type": "start"}));
    for _ in 0..100 {
        let view = json!(evening.world.room.view_for(None));
        let mut words =
            BTreeSet::from_iter(view["setup"]["settings"].as_object().unwrap().keys().cloned());
        collect_words(&view, &mut words);
        forger.words = words.into_iter().collect();
        for stage in
            [&view["phase"], &view["game"]["turn"]["task"], &view["game"]["search"]["sector"]]
        {
            met.extend(stage.as_str().map(String::from));
        }
        let sockets = [evening.sockets(), strangers.clone()].concat();
        for _ in 0..8 {
            let mut command = forger.command();
            let socket = *sockets.choose(&mut forger.chance).unwrap();
            let now = evening.world.now;
            match Request::parse(&command.to_string()).command {
                // If these were as common as the rest, no game would get far.
                Ok(Command::Room(
                    RoomCommand::Leave
                    | RoomCommand::Remove { .. }
                    | RoomCommand::Pause
                    | RoomCommand::End,
                )) if forger.chance.random_ratio(19, 20) => {}
                Ok(command) => evening.world.send_at(now, socket, command),
                Err(_) if command["type"] == "join" && strangers.len() < 6 => {
                    for secret in ["key", "token", "host_key"] {
                        command[secret] = Value::Null;
                    }
                    strangers.push(evening.world.connect(Lag::of_ms(20), Duration::ZERO, command));
                }
                Err(_) => {}
            }
        }
        let span = forger.chance.random_range(0..6000) * MS;
        evening.play_for(span);
        evening.befall();
        for socket in sockets {
            met.extend(evening.world.link(socket).refusals.iter().cloned());
        }
    }
}

#[test]
fn arbitrary_commands_break_no_invariant_in_any_phase() {
    let (schema, mut met) = (schema(), BTreeSet::new());
    let ran_all = for_seeds(0..120, |seed| {
        let evening = [face_up_evening, dr_shark_evening][seed as usize % 2];
        harass(evening(seed, 0.1), &schema, &mut met);
    });
    let wanted = "lobby playing finished place move dive search service a b c d e \
                  not_host not_seated too_late not_your_turn illegal_move";
    let met_all = wanted.split(' ').all(|it| met.contains(it));
    assert!(met_all || !ran_all, "too little was tried: {met:?}");
}

#[test]
fn arbitrary_frames_are_read_or_refused_in_a_short_printable_sentence() {
    const SPLICES: [&str; 12] =
        ["", "\"", "{", "]", "-", "1e999", "null", "\\u001b[2J", "\\ud800", "é", "\0", "0.5"];
    let schema = schema();
    let words = vec!["pause_ms".into(), "\u{1b}[31m".repeat(200), "👨‍👩‍👧‍👦".into()];
    let mut forger = Forger { schema: &schema, words, chance: Chance::seed_from_u64(1) };
    let mut read = 0;
    for _ in 0..10_000 {
        let mut text = forger.command().to_string();
        for _ in 0..forger.chance.random_range(0..3) {
            let from = text.floor_char_boundary(forger.chance.random_range(0..=text.len()));
            let to = text.floor_char_boundary(from + forger.chance.random_range(0..4));
            text.replace_range(from..to, SPLICES.choose(&mut forger.chance).unwrap());
        }
        match Request::parse(&text).command {
            Ok(_) => read += 1,
            Err(refusal) => {
                let message = refusal.message;
                assert!(
                    message.chars().count() < 500 && !message.contains(char::is_control),
                    "{text}"
                );
            }
        }
    }
    assert!((1000..9000).contains(&read), "{read}");
}
