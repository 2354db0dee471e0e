//! No game is ever lost: restarts, crashes, full disks and damaged files, on one server or several.

#![allow(clippy::unwrap_used)]

mod backups;
mod both_stores;
mod challenges;
mod commands;
mod crashes;
mod faults;
mod fixtures;
mod history;
mod nodes;
mod operations;
mod outages;
mod program;
mod providers;
mod retention;
mod upgrades;
mod values;

use photofinish_tests::{Client, Site};
use serde_json::json;

/// A room of Face Up in which Ana has won so many races.
async fn mid_game(site: &Site, races: u64) -> (String, Client) {
    let code = site.room("face_up", json!({"pause_ms": 0})).await;
    let mut ana = site.seat(&code, "Ana").await;
    ana.send(json!({"type": "start"}));
    ana.win_until(races).await;
    (code, ana)
}

/// A room in which Ana and Ben have finished a game.
async fn family_room(site: &Site) -> (String, Client, Client) {
    let code = site.room("face_up", json!({"pause_ms": 0, "lag_cap_ms": 0})).await;
    let (mut ana, ben) = (site.seat(&code, "Ana").await, site.seat(&code, "Ben").await);
    ana.send(json!({"type": "start"}));
    ana.win_until(34).await;
    (code, ana, ben)
}

fn replay_path(client: &Client) -> String {
    format!("/api/replays/{}", client.view["replay"].as_str().unwrap())
}
