//! SIGKILL at random moments, under 50 rooms. `KILLS=50` runs the long form, and `SEED` varies it.

use std::{path::Path, time::Duration};

use futures_util::future::join_all;
use photofinish_protocol::{Phase, RoomCode, RoomView};
use photofinish_server::{
    room::SavedRoom,
    store::{Sqlite, Store},
};
use photofinish_tests::{Client, ServerProcess, Site, settled, settled_in};
use rand::prelude::*;
use serde_json::{Value, json};

const ROOMS: usize = 50;
const FLAGS: &[&str] = &["--unlimited-from", "127.0.0.1"];

struct Table {
    code: RoomCode,
    ticket: Value,
    /// The last view that its player had.
    seen: RoomView,
    changes: usize,
}

async fn set_up(site: &Site, number: usize) -> Table {
    let (game, settings) = match number % 2 {
        0 => ("face_up", json!({"pause_ms": 0, "lockout_ms": 20, "forfeit": true})),
        _ => ("dr_shark", json!({"search_s": 3, "think_s": 1, "rounds": 2})),
    };
    let code = site.room(game, settings).await;
    let mut ana = site.seat(&code, "Ana").await;
    ana.send(json!({"type": "add_bot", "level": "hard"}));
    ana.send(json!({"type": "start"}));
    ana.until(|view| view["phase"] == "playing").await;
    Table {
        code: code.parse().unwrap(),
        ticket: ana.ticket(),
        seen: ana.typed_view().room,
        changes: 0,
    }
}

/// Plays game after game until the server dies.
async fn play(table: &mut Table, mut client: Client) {
    loop {
        let finished = client.view["phase"] == "finished";
        if finished {
            client.send(json!({"type": "start"}));
        }
        let note = |view: &photofinish_protocol::View| {
            table.changes += 1;
            table.seen = view.room.clone();
            finished != (view.room.phase == Phase::Finished)
        };
        if !client.autoplay(20, note).await {
            return;
        }
    }
}

/// Reads a copy, so that the server itself is the first to open what the kill left.
async fn stored(dir: &Path, tables: &[Table]) -> Vec<SavedRoom> {
    let copy = tempfile::tempdir().unwrap();
    for name in ["photofinish.db", "photofinish.db-wal"] {
        std::fs::copy(dir.join(name), copy.path().join(name)).unwrap();
    }
    let store = Sqlite::open(copy.path()).unwrap();
    let loaded = join_all(tables.iter().map(|table| store.load(table.code))).await;
    loaded.into_iter().map(|saved| saved.unwrap().unwrap()).collect()
}

/// The room comes back as it was stored, and what its player saw is in that history.
async fn rejoin(site: &Site, table: &Table, mut saved: SavedRoom) -> Client {
    let client = site.enter(&table.code.to_string(), table.ticket.clone()).await;
    assert_eq!(Some(settled(&client.typed_view().room)), settled_in(table.code, saved.clone()));
    if let Some(id) = &table.seen.replay {
        assert_eq!(site.get(&format!("/api/replays/{id}")).await.0, 200);
        return client;
    }
    let seen = Some(settled(&table.seen));
    saved.record.game.iter_mut().for_each(|header| header.finished = false);
    while settled_in(table.code, saved.clone()) != seen {
        assert!(saved.outcomes.pop().is_some(), "room {} lost {seen:?}", table.code);
    }
    client
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_that_a_client_saw_is_gone_after_a_kill() {
    let number = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let (kills, mut chance) = (number("KILLS", 5), StdRng::seed_from_u64(number("SEED", 1)));
    let dir = tempfile::tempdir().unwrap();
    let mut server = ServerProcess::start(dir.path(), FLAGS).await;
    let mut tables = join_all((0..ROOMS).map(|number| set_up(&server, number))).await;
    server.kill().await;
    for kill in 0..=kills {
        let saved = stored(dir.path(), &tables).await;
        server = ServerProcess::start(dir.path(), FLAGS).await;
        let rejoins = tables.iter().zip(saved).map(|(table, saved)| rejoin(&server, table, saved));
        let clients = join_all(rejoins).await;
        // A bot may win a last race as soon as its room is back.
        assert!(server.log().lines().all(|line| line.contains("game ended")), "{}", server.log());
        if kill == kills {
            break;
        }
        let moment = Duration::from_millis(chance.random_range(50..5000));
        let killing = tokio::spawn(async move {
            tokio::time::sleep(moment).await;
            server.kill().await;
        });
        join_all(tables.iter_mut().zip(clients).map(|(table, client)| play(table, client))).await;
        killing.await.unwrap();
    }
    let changes = tables.iter().map(|table| table.changes);
    println!("{kills} kills, {} changes seen", changes.clone().sum::<usize>());
    assert!(changes.min().unwrap() as u64 > kills, "a room stood still");
}
