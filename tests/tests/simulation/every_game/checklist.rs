//! What a game needs outside its own folders, and no compiler asks for.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use photofinish_games::{Game, GameRng, GameTime, Outcome, Rules, Step, face_up::FaceUp};
use photofinish_protocol::{GameKind, PlayerId, Request, face_up::Lineup, schema};
use rand::SeedableRng;
use serde_json::{Value, json};

use super::{GAMES, playthrough::play_through};

fn path(in_repository: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(in_repository)
}

fn read(in_repository: &str) -> String {
    std::fs::read_to_string(path(in_repository)).unwrap_or_default()
}

/// Such as `face_up`.
fn name(kind: GameKind) -> String {
    json!(kind).as_str().unwrap().to_owned()
}

#[test]
fn every_kind_of_outcome_has_its_json_pinned() {
    for kind in GameKind::ALL {
        let (name, mut played) = (name(kind), BTreeSet::new());
        let type_of = |outcome: Value| outcome[&name]["type"].to_string();
        for seed in 0..GAMES * 2 {
            play_through(kind, seed, |state, _| {
                if seed == 0 {
                    state.step(Game::end);
                }
                if state.game.is_over() {
                    played.extend(state.outcomes.iter().map(|outcome| type_of(json!(outcome))));
                }
            });
        }
        if kind == GameKind::FaceUp {
            played.extend(interrupted_challenge().iter().map(|outcome| type_of(json!(outcome))));
        }
        let file = format!("games/tests/stored/{name}.jsonl");
        let pinned = read(&file).lines().map(|line| type_of(line.parse().unwrap())).collect();
        assert_eq!(played, pinned, "the types of outcome that were played, and those in {file}");
    }
}

fn interrupted_challenge() -> Vec<Outcome> {
    let recording = json!({"suspects": Lineup::Full.faces(), "races": []});
    let (recording, mut outcomes) = (serde_json::from_value(recording).unwrap(), Vec::new());
    let rng = &mut GameRng::seed_from_u64(0);
    let step = &mut Step { now: GameTime::ZERO, rng, outcomes: &mut outcomes };
    let mut game = FaceUp::start_against(&recording, PlayerId(1), &Default::default(), &[], step);
    step.now = game.deadline().unwrap();
    game.tick(step);
    game.interrupt(step);
    outcomes
}

/// A fixture is made after a migration, which keeps an older server from opening the game's data.
#[test]
fn every_game_is_in_a_stored_fixture() {
    let files = path("tests/fixtures").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let descriptions: String = (files.filter(|file| file.extension() == Some("json".as_ref())))
        .map(|file| std::fs::read_to_string(file).unwrap())
        .collect();
    for kind in GameKind::ALL {
        assert!(
            descriptions.contains(&format!(r#""game":"{}""#, name(kind))),
            "{kind:?} needs a migration, even an empty one, and a fixture: see docs/architecture.md"
        );
    }
}

#[test]
fn every_game_has_a_web_client_and_a_manual_that_gives_its_moves_and_settings() {
    for kind in GameKind::ALL {
        let slug = name(kind).replace('_', "-");
        let page = format!("client-web/games/{slug}/index.js");
        assert!(path(&page).exists(), "{page} is missing");
        let rules = read(&format!("docs/{slug}.md"));
        let seat_settings = kind.seat_settings().iter().map(|seat| &seat.setting);
        for setting in kind.settings().iter().chain(seat_settings).map(|setting| setting.name) {
            assert!(rules.contains(&format!("`{setting}`")), "docs/{slug}.md lacks `{setting}`");
        }
        let manual = read("docs/protocol.md") + &read(&format!("docs/{slug}-protocol.md"));
        for play in kind.move_types() {
            let example = format!(r#"{{"type":"{play}""#);
            assert!(manual.contains(&example), "docs/{slug}-protocol.md lacks {example}");
        }
    }
}

#[test]
fn no_two_commands_share_a_type_and_each_is_recognised() {
    fn collect_types(schema: &Value, shape: &Value, types: &mut Vec<Value>) {
        match (&shape["properties"]["type"]["const"], shape["$ref"].as_str()) {
            (Value::Null, Some(name)) => {
                collect_types(schema, schema.pointer(&name[1..]).unwrap(), types);
            }
            (Value::Null, None) => {
                let forms = shape["oneOf"].as_array().or(shape["anyOf"].as_array()).unwrap();
                forms.iter().for_each(|form| collect_types(schema, form, types));
            }
            (tag, _) => types.push(tag.clone()),
        }
    }
    let (schema, mut types) = (schema(), Vec::new());
    collect_types(&schema, &schema["$defs"]["Command"], &mut types);
    for (at, tag) in types.iter().enumerate() {
        assert!(!types[..at].contains(tag), "two commands have the type {tag}");
        let refusal = Request::parse(&json!({"type": tag}).to_string()).command.err();
        assert!(refusal.is_none_or(|it| !it.message.contains("no command has")), "{tag}");
    }
}

/// The schema would number the second, and so could rename a type that clients know.
#[test]
fn no_two_types_share_a_name_in_the_schema() {
    for name in schema()["$defs"].as_object().unwrap().keys() {
        assert!(!name.ends_with(char::is_numeric), "{name} needs a `#[schemars(rename)]`");
    }
}
