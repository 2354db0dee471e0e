//! The server over real sockets, in literal JSON. This is the compatibility suite: a change that
//! makes one of these frames wrong breaks somebody's program.

#![allow(clippy::unwrap_used)]
#![recursion_limit = "256"]

mod dr_shark;
mod face_up;
mod game_night;
mod host_commands;
mod joining;
mod limits;
mod routes;
mod screens;

use photofinish_tests::{Client, Site};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{Error, client::IntoClientRequest};

/// A room of Face Up with no pauses, and these people in its lobby.
async fn lobby<const N: usize>(site: &Site, names: [&str; N]) -> (String, [Client; N]) {
    lobby_with(site, json!({"pause_ms": 0}), names).await
}

async fn lobby_with<const N: usize>(
    site: &Site,
    settings: Value,
    names: [&str; N],
) -> (String, [Client; N]) {
    let code = site.room("face_up", settings).await;
    let mut clients = Vec::new();
    for name in names {
        clients.push(site.seat(&code, name).await);
    }
    (code, clients.try_into().ok().unwrap())
}

/// The code of the refusal, which must be followed by a close.
async fn refused_join(site: &Site, code: &str, how: Value) -> Value {
    let mut client = site.connect(code).await;
    client.join(how);
    let refusal = client.expect("refused").await;
    assert_eq!(client.closed().await, Some(1008));
    refusal["code"].clone()
}

/// The status of a WebSocket handshake with these headers.
async fn handshake(site: &Site, path: &str, headers: &[(&'static str, &str)]) -> u16 {
    let mut request = format!("ws://{}{path}", site.address).into_client_request().unwrap();
    for (name, value) in headers {
        request.headers_mut().insert(*name, value.parse().unwrap());
    }
    match Client::connect(request).await {
        Ok(_) => 101,
        Err(Error::Http(response)) => response.status().as_u16(),
        Err(error) => panic!("{error}"),
    }
}

fn names(view: &Value) -> Vec<&str> {
    let players = view["players"].as_array().unwrap();
    players.iter().map(|player| player["name"].as_str().unwrap()).collect()
}

/// The same claim, for another suspect. Not the last race's, which would count as late for that race.
fn wrong(mut claim: Value, view: &Value) -> Value {
    let taken = [&claim["suspect"], &view["game"]["last"]["suspect"]];
    claim["suspect"] = (0..36).map(|n| json!(n)).find(|it| !taken.contains(&it)).unwrap();
    claim
}
