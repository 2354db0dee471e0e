//! A downloaded page of a room's history.

use photofinish_protocol::history::{HistoryPage, PastGame};
use serde::Deserialize;
use serde_json::Value;

/// The games stay JSON, so that a file can hold those that this version cannot read.
#[derive(Debug, Deserialize)]
pub struct HistoryBody {
    pub games: Vec<Value>,
    pub next: Option<i64>,
}

impl HistoryBody {
    /// Leaves out a game that holds an unknown value.
    pub fn readable(&self) -> HistoryPage {
        let games = self.games.iter().filter_map(|game| PastGame::deserialize(game).ok());
        HistoryPage { games: games.collect(), next: self.next }
    }
}
