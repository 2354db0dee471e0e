//! The manual agrees with the types.

#![allow(clippy::unwrap_used)]

use std::{collections::BTreeSet, fs};

use photofinish_protocol::{
    GameKind, RefusalCode, Setup, schema,
    settings::{Setting, Values},
};
use serde_json::{Value, json};

fn page(name: &str) -> String {
    fs::read_to_string(format!("{}/../docs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The rows of the table under a heading, without its header.
fn rows<'a>(page: &'a str, heading: &str) -> Vec<&'a str> {
    let (_, section) = page.split_once(&format!("\n## {heading}\n")).unwrap();
    let table = section.lines().skip_while(|line| !line.starts_with('|'));
    table.take_while(|line| line.starts_with('|')).skip(2).collect()
}

#[test]
fn the_published_schema_is_current() {
    let published: Value = page("protocol.schema.json").parse().unwrap();
    assert!(
        published == schema(),
        "run: cargo run -p photofinish-protocol --example schema > docs/protocol.schema.json"
    );
}

#[test]
fn the_manual_lists_exactly_the_refusal_codes() {
    let page = page("protocol.md");
    let cells = rows(&page, "Refusals").into_iter().map(|row| row.split('|').nth(1).unwrap());
    let listed: BTreeSet<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let codes: Vec<_> = RefusalCode::ALL.iter().map(|code| json!(code)).collect();
    assert_eq!(listed, codes.iter().map(|code| code.as_str().unwrap()).collect());
}

#[test]
fn the_manual_shows_every_command_and_message() {
    let manual = page("protocol.md");
    for shapes in ["RoomCommand", "ServerMessage"].map(|it| schema()["$defs"][it]["oneOf"].clone())
    {
        for shape in shapes.as_array().unwrap() {
            let kind = shape["properties"]["type"]["const"].as_str().unwrap();
            let forms = [format!("`{kind}`"), format!(r#"{{"type":"{kind}""#)];
            assert!(forms.iter().any(|it| manual.contains(it)), "docs/protocol.md lacks {kind}");
        }
    }
}

#[test]
fn the_rules_give_each_setting_with_its_default_and_its_values() {
    for kind in GameKind::ALL {
        let page = page(&format!("{}.md", json!(kind).as_str().unwrap().replace('_', "-")));
        let defaults = &json!(Setup::new(kind))["settings"];
        let seat_only = kind.seat_settings().iter().map(|seat| &seat.setting);
        let seat_only = seat_only.filter(|setting| defaults.get(setting.name).is_none());
        let expected: Vec<_> = kind.settings().iter().chain(seat_only).collect();
        let rows = rows(&page, "Settings");
        assert_eq!(rows.len(), expected.len(), "{kind:?} needs one row for each setting");
        for (row, &Setting { name, values }) in rows.into_iter().zip(expected) {
            let default = defaults[name].to_string().replace('"', "").replace("null", "none");
            let values = match values {
                Values::Range { min, max, .. } => format!("{min}–{max}"),
                Values::Flag => "true, false".into(),
                Values::Choice { of } => of.join(", "),
            };
            let start = format!("| `{name}` | {default} | {values} |");
            assert!(row.starts_with(&start), "{kind:?} has {row} in place of {start}");
        }
    }
}
