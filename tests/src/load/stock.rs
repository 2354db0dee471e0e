//! A data directory that has been in use for a while.

use std::{collections::HashSet, path::Path};

use futures_util::{StreamExt, stream};
use photofinish_games::GameRng;
use photofinish_protocol::{ReplayId, RoomCode};
use photofinish_server::{
    room::{OutcomeBatch, SavedRoom},
    store::{Epoch, Sqlite, Store},
};
use rand::prelude::*;
use serde_json::json;

use crate::{RACES, TestServer, model_store};

/// Stores so many rooms, each a copy of one in which four players are halfway through a game.
pub async fn stock(data_dir: &Path, rooms: usize) {
    let SavedRoom { record, clock_ms, outcomes } = half_played().await;
    let (mut chance, mut codes) = (GameRng::seed_from_u64(0), HashSet::new());
    while codes.len() < rooms {
        codes.insert(RoomCode::draw(|below| chance.random_range(..below)));
    }
    let store = Sqlite::open(data_dir).unwrap();
    let commits = codes.into_iter().map(|code| {
        let (game, mut record) = (
            format!("{:032x}", chance.random::<u128>()).parse::<ReplayId>().unwrap(),
            record.clone(),
        );
        record.game.as_mut().unwrap().id = game;
        let batch = Some(OutcomeBatch { game, first: 0, outcomes: outcomes.clone() });
        let store = &store;
        async move {
            store.create(code, record.clone(), None).await?;
            store.commit(model_store::commit(code, clock_ms, Some(record), batch), Epoch(0)).await
        }
    });
    stream::iter(commits).for_each_concurrent(200, async |commit| commit.await.unwrap()).await;
}

async fn half_played() -> SavedRoom {
    let server = TestServer::start();
    let code = server.room("face_up", json!({"pause_ms": 0})).await;
    let mut players = Vec::new();
    for name in super::player::NAMES {
        players.push(server.seat(&code, name).await);
    }
    players[0].send(json!({"type": "start"}));
    players[0].win_until((RACES / 2).into()).await;
    server.store.load(code.parse().unwrap()).await.unwrap().unwrap()
}
