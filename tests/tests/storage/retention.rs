//! What leaves memory and the file, and when.

use std::time::{Duration, SystemTime};

use photofinish_protocol::RoomCode;
use photofinish_server::{limits::EMPTY_ROOM_TIME, store::Retention};
use photofinish_tests::{TestServer, eventually};
use serde_json::json;

use crate::{mid_game, replay_path};

const DAY: Duration = Duration::from_secs(24 * 3600);

async fn sweep_after(server: &TestServer, days: u32, in_use: Vec<RoomCode>) {
    let keep = Retention { now: SystemTime::now() + days * DAY, rooms: 7 * DAY, games: 30 * DAY };
    server.store.sweep(in_use, keep).await.unwrap();
}

async fn is_stored(server: &TestServer, code: &str) -> bool {
    server.store.load(code.parse().unwrap()).await.unwrap().is_some()
}

async fn put_away_empty_rooms(server: &TestServer) {
    // Each turn lets sockets close and commits end in real time, then skips a minute.
    for _ in 0..500 {
        tokio::time::sleep(Duration::from_millis(20)).await;
        if server.server.rooms_in_memory().is_empty() {
            return;
        }
        tokio::time::pause();
        tokio::time::advance(EMPTY_ROOM_TIME).await;
        tokio::time::resume();
    }
    panic!("empty rooms stay in memory");
}

#[tokio::test]
async fn s12_an_empty_room_frees_its_memory_and_its_tasks_and_comes_back_on_demand() {
    let server = TestServer::start();
    let tasks = || tokio::runtime::Handle::current().metrics().num_alive_tasks();
    // Lets those end that had only to find that there is no cluster.
    tokio::task::yield_now().await;
    let idle = tasks();
    let never_joined = server.room("face_up", json!({})).await;
    server.get(&format!("/api/rooms/{never_joined}")).await;
    server.get("/api/rooms/AAAAA").await;
    let (code, ana) = mid_game(&server, 3).await;
    assert_eq!(server.server.rooms_in_memory().len(), 2);
    let ticket = ana.ticket();
    drop(ana);
    put_away_empty_rooms(&server).await;
    eventually("tasks to end", async || tasks() == idle).await;
    let mut ana = server.enter(&code, ticket).await;
    assert_eq!(ana.view["game"]["races_done"], 3);
    ana.win_until(4).await;
}

/// Part of the suite for both stores.
pub async fn a_room_is_kept_7_days_from_its_last_use_and_a_finished_game_30(server: TestServer) {
    let never_joined = server.room("face_up", json!({})).await;
    let ((left, ana), (in_use, _playing)) =
        (mid_game(&server, 34).await, mid_game(&server, 1).await);
    sweep_after(&server, 6, vec![in_use.parse().unwrap()]).await;
    assert!(is_stored(&server, &left).await && !is_stored(&server, &never_joined).await);
    sweep_after(&server, 8, vec![]).await;
    assert!(!is_stored(&server, &left).await && is_stored(&server, &in_use).await);
    sweep_after(&server, 29, vec![]).await;
    assert_eq!(server.get(&replay_path(&ana)).await.0, 200);
    sweep_after(&server, 31, vec![]).await;
    assert_eq!(server.get(&replay_path(&ana)).await.0, 404);
}

#[tokio::test]
async fn the_server_sweeps_by_its_flags_and_spares_a_room_that_is_in_use() {
    let server = TestServer::with_flags(&["--keep-rooms", "1s", "--keep-games", "1s"]);
    let (code, ana) = mid_game(&server, 34).await;
    let (replay, unused) = (replay_path(&ana), server.room("face_up", json!({})).await);
    ana.send(json!({"type": "lobby"}));
    eventually("a room to expire", async || !is_stored(&server, &unused).await).await;
    let id = || photofinish_protocol::ReplayId(replay.rsplit('/').next().unwrap().into());
    eventually("a game to expire", async || server.store.replay(id()).await.unwrap().is_none())
        .await;
    assert!(is_stored(&server, &code).await);
}

#[tokio::test]
async fn the_file_stops_growing() {
    let server = TestServer::start();
    let db = rusqlite::Connection::open(server.data_dir().join("photofinish.db")).unwrap();
    let count = |sql: &str| db.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap();
    let mut pages = Vec::new();
    for _ in 0..6 {
        for races in [34, 34, 20] {
            mid_game(&server, races).await;
        }
        pages.push(count("PRAGMA page_count"));
        put_away_empty_rooms(&server).await;
        sweep_after(&server, 31, vec![]).await;
        for table in ["rooms", "games", "outcomes"] {
            assert_eq!(count(&format!("SELECT count(*) FROM {table}")), 0);
        }
    }
    assert!(pages[5] <= pages[0] + 1, "{pages:?}");
}
