//! The manual agrees with the types.

use photofinish_protocol::{RefusalCode, schema};
use serde_json::{Value, json};

#[test]
fn the_published_schema_is_current() {
    let published: Value =
        serde_json::from_str(include_str!("../../docs/protocol.schema.json")).unwrap();
    assert!(
        published == schema(),
        "run: cargo run -p photofinish-protocol --example schema > docs/protocol.schema.json"
    );
}

#[test]
fn the_manual_lists_every_refusal_code() {
    let manual = include_str!("../../docs/protocol.md");
    for code in RefusalCode::ALL {
        let row = format!("| `{}` |", json!(code).as_str().unwrap());
        assert!(manual.contains(&row), "docs/protocol.md has no row {row}");
    }
}
