//! What a store does with a commit, in memory. Every store must give the same result.

use photofinish_protocol::RoomCode;
use photofinish_server::room::{Commit, OutcomeBatch, Record, SavedRoom};

pub fn new_room(record: Record) -> SavedRoom {
    SavedRoom { record, clock_ms: 0, outcomes: Vec::new() }
}

/// One that changes only the record, or only the game.
pub fn commit(
    code: RoomCode,
    clock_ms: u64,
    record: Option<Record>,
    batch: Option<OutcomeBatch>,
) -> Commit {
    let game_length = batch.as_ref().map_or(0, |it| it.first + it.outcomes.len() as u32);
    Commit { code, clock_ms, record, batch, game_length, erasure: None, dropped_game: None }
}

pub fn apply(saved: &mut SavedRoom, commit: &Commit) {
    saved.clock_ms = commit.clock_ms;
    if let Some(record) = &commit.record {
        saved.record = record.clone();
    }
    if saved.record.game.is_none() {
        saved.outcomes.clear();
    } else if let Some(batch) = &commit.batch {
        saved.outcomes.truncate(batch.first as usize);
        saved.outcomes.extend_from_slice(&batch.outcomes);
    }
}
