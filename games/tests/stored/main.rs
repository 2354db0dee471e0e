//! Outcomes are stored for good, and they hold types that views use too. These tests fail when a
//! change to one of those types would change what an old game means.
//!
//! `GAME.jsonl` has every kind of outcome, as it is stored. Add lines to it, and never edit one.

#![allow(clippy::unwrap_used)]

use photofinish_games::Outcome;
use photofinish_protocol::{GameKind, dr_shark::BOX};
use serde_json::{Value, json};

fn read(file: &str) -> String {
    let path = format!("{}/tests/stored/{file}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

#[test]
fn every_stored_outcome_is_read_and_written_back_as_it_was() {
    for kind in GameKind::ALL {
        for line in read(&format!("{}.jsonl", json!(kind).as_str().unwrap())).lines() {
            let outcome: Outcome =
                serde_json::from_str(line).unwrap_or_else(|error| panic!("{error} in {line}"));
            assert_eq!(serde_json::to_string(&outcome).unwrap(), line);
        }
    }
}

/// A stored clue is only a proof and a part. Its shape and its points come from the box.
#[test]
fn dr_sharks_box_is_the_one_that_stored_games_were_played_with() {
    assert_eq!(json!(*BOX), read("dr_shark_box.json").parse::<Value>().unwrap());
}
