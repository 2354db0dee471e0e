//! The real program with a public link: its own HTTPS, tunnels, and hosting platforms. The
//! authority, the tunnel programs and the browser are all on loopback.

#![allow(clippy::unwrap_used)]

mod acme;
#[cfg(target_os = "linux")]
mod data_owner;
mod own_files;
mod platforms;
mod share;
mod ssh;

use std::{os::unix::fs::PermissionsExt, path::Path};

use photofinish_tests::{Client, Site};
use reqwest::Method;
use serde_json::json;

/// A game of Face Up whose only player has won a race.
async fn running_game(site: &Site) -> Client {
    let code = site.room("face_up", json!({"pause_ms": 0})).await;
    let mut player = site.seat(&code, "Ana").await;
    player.send(json!({"type": "start"}));
    player.win_until(1).await;
    player
}

/// Asks for rooms that don't exist, with these headers, until the limit on guesses is met.
async fn use_up_guesses(site: &Site, headers: &[(&str, &str)]) {
    for _ in 0..200 {
        if guess(site, headers).await == 429 {
            return;
        }
    }
    panic!("no limit was met");
}

async fn guess(site: &Site, headers: &[(&str, &str)]) -> u16 {
    let request = site.request(Method::GET, "/api/rooms/AAAAA");
    let request = headers.iter().fold(request, |it, (name, value)| it.header(*name, *value));
    Site::answer(request).await.0
}

/// Puts a shell script in `dir`, and gives a `PATH` on which it is found first.
fn stand_in(dir: &Path, name: &str, script: &str) -> String {
    let script = format!("#!/bin/sh\ncd '{}'\n{script}", dir.display());
    std::fs::write(dir.join(name), script).unwrap();
    std::fs::set_permissions(dir.join(name), PermissionsExt::from_mode(0o755)).unwrap();
    format!("{}:/usr/bin:/bin", dir.display())
}
