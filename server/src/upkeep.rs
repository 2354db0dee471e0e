//! The server's background work on its store.

use std::{collections::HashMap, time::Duration};

use photofinish_protocol::RoomCode;
use tokio::time::sleep;

use crate::{
    counted,
    live::LiveRooms,
    room::Attendance,
    store::{Keep, Retention, StoreError, Swept, Upkeep},
};

const SWEEP_EVERY: Duration = Duration::from_secs(600);
/// The longest that `status` lags behind, and that an outdated room stays in memory.
const SYNC_EVERY: Duration = Duration::from_millis(500);

pub(crate) async fn sweep(store: &dyn Upkeep, retention: Retention) {
    let every = match retention.rooms.min(retention.games) {
        Keep::For(time) => SWEEP_EVERY.min(time / 2),
        Keep::Forever => SWEEP_EVERY,
    };
    loop {
        // Not at once: after a long downtime, players who are waiting get back in first.
        sleep(every).await;
        match store.sweep(retention).await {
            Ok(Swept { rooms: 0, games: 0 }) => {}
            Ok(Swept { rooms, games }) => tracing::info!(
                "deleted {} and {} that had expired or were past the cap",
                counted(rooms as u64, "room"),
                counted(games as u64, "game"),
            ),
            Err(error) => tracing::warn!("cannot clear expired rooms and games: {error}"),
        }
    }
}

/// Tells the store which rooms are in use and by whom, and drops those that the operator changed.
pub(crate) async fn sync_rooms(store: &dyn Upkeep, rooms: &LiveRooms) {
    let mut stored = HashMap::new();
    loop {
        sleep(SYNC_EVERY).await;
        // The store logs its own outages, and the next turn tries again.
        for code in store.take_outdated().await.unwrap_or_default() {
            tracing::info!(%code, "room changed or deleted by the operator");
            rooms.abandon(code);
        }
        let current = rooms.attendance();
        if store_changes(store, &stored, &current).await.is_ok() {
            stored = current;
        }
    }
}

async fn store_changes(
    store: &dyn Upkeep,
    stored: &HashMap<RoomCode, Attendance>,
    current: &HashMap<RoomCode, Attendance>,
) -> Result<(), StoreError> {
    let changed = current.iter().filter(|&(code, now)| stored.get(code) != Some(now));
    let left = stored.keys().filter(|code| !current.contains_key(code));
    let changes: Vec<_> = (changed.map(|(&code, now)| (code, Some(now.clone()))))
        .chain(left.map(|&code| (code, None)))
        .collect();
    if changes.is_empty() { Ok(()) } else { store.set_attendance(changes).await }
}
