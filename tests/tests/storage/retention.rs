//! What leaves memory and the file, and when.

use std::time::Duration;

use photofinish_server::{
    limits::{EMPTY_ROOM_TIME, GAMES_STORED, ROOMS_STORED},
    store::{Keep, Retention, Swept},
};
use photofinish_tests::{ServerProcess, TestServer, eventually};
use serde_json::json;

use crate::{family_room, mid_game, replay_path};

const DEFAULTS: Retention =
    Retention { rooms: Keep::Forever, games: Keep::Forever, most_games: GAMES_STORED };
const A_WEEK_AND_A_MONTH: Retention = Retention {
    rooms: Keep::For(Duration::from_hours(7 * 24)),
    games: Keep::For(Duration::from_hours(30 * 24)),
    ..DEFAULTS
};

/// Moves every stored time back, as if so many days had passed.
async fn age(server: &TestServer, days: u32) {
    let sql = |span: String| {
        format!(
            "UPDATE rooms SET used_at = used_at - {span};
             UPDATE games SET finished_at = finished_at - {span}"
        )
    };
    server.execute(&sql(format!("{days} * 86400")), &sql(format!("interval '{days} days'"))).await;
}

async fn sweep_after(server: &TestServer, days: u32, retention: Retention) -> (usize, usize) {
    age(server, days).await;
    let Swept { rooms, games } = server.store.upkeep().sweep(retention).await.unwrap();
    (rooms, games)
}

async fn is_stored(server: &TestServer, code: &str) -> bool {
    server.store.load(code.parse().unwrap()).await.unwrap().is_some()
}

/// Returns once no room is in memory, and the store knows it.
async fn put_away_empty_rooms(server: &TestServer) {
    server.server.close_rooms();
    eventually("rooms to close", async || server.server.rooms_in_memory().is_empty()).await;
    eventually("the store to know", async || rooms_in_memory(server).await == 0).await;
}

async fn rooms_in_memory(server: &TestServer) -> usize {
    server.admin().await.rooms(true).await.unwrap().len()
}

#[tokio::test]
async fn an_empty_room_frees_its_memory_and_its_tasks_and_comes_back_on_demand() {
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
    // Each turn lets sockets close and commits end in real time, then skips a minute.
    for _ in 0..500 {
        tokio::time::sleep(Duration::from_millis(20)).await;
        if server.server.rooms_in_memory().is_empty() {
            break;
        }
        tokio::time::pause();
        tokio::time::advance(EMPTY_ROOM_TIME).await;
        tokio::time::resume();
    }
    assert_eq!(server.server.rooms_in_memory(), []);
    eventually("tasks to end", async || tasks() == idle).await;
    let mut ana = server.enter(&code, ticket).await;
    assert_eq!(ana.view["game"]["races_done"], 3);
    ana.win_until(4).await;
}

// The public tests are part of the suite for both stores.

pub async fn by_default_only_a_room_in_which_nobody_played_expires(server: TestServer) {
    let never_joined = server.room("face_up", json!({})).await;
    let never_played = server.room("face_up", json!({})).await;
    drop(server.seat(&never_played, "Ana").await);
    let (unfinished, _) = mid_game(&server, 1).await;
    let (family, mut ana, _) = family_room(&server).await;
    let replay = replay_path(&ana);
    ana.send(json!({"type": "lobby"}));
    ana.until(|view| view["phase"] == "lobby").await;
    let ticket = ana.ticket();
    drop(ana);
    put_away_empty_rooms(&server).await;
    assert_eq!(sweep_after(&server, 6, DEFAULTS).await, (1, 0));
    assert!(!is_stored(&server, &never_joined).await);

    // A visit counts as use.
    drop(server.enter(&never_played, json!({"watch": true})).await);
    eventually("the visit to be stored", async || rooms_in_memory(&server).await == 1).await;
    put_away_empty_rooms(&server).await;
    assert_eq!(sweep_after(&server, 6, DEFAULTS).await, (0, 0));
    assert_eq!(sweep_after(&server, 3650, DEFAULTS).await, (1, 0));
    assert!(!is_stored(&server, &never_played).await && is_stored(&server, &unfinished).await);
    assert_eq!(server.get(&replay).await.0, 200);
    assert_eq!(server.enter(&family, ticket).await.view["tally"][0]["wins"]["face_up"], 1);
}

pub async fn the_flags_expire_what_was_played_but_never_a_room_in_use(server: TestServer) {
    let (left, ana) = mid_game(&server, 34).await;
    let replay = replay_path(&ana);
    drop(ana);
    put_away_empty_rooms(&server).await;
    let (in_use, _playing) = mid_game(&server, 1).await;
    eventually("its use to be stored", async || rooms_in_memory(&server).await == 1).await;
    assert_eq!(sweep_after(&server, 6, A_WEEK_AND_A_MONTH).await, (0, 0));
    assert_eq!(sweep_after(&server, 2, A_WEEK_AND_A_MONTH).await, (1, 0));
    assert!(!is_stored(&server, &left).await && is_stored(&server, &in_use).await);
    assert_eq!(sweep_after(&server, 21, A_WEEK_AND_A_MONTH).await, (0, 0));
    assert_eq!(server.get(&replay).await.0, 200);
    assert_eq!(sweep_after(&server, 2, A_WEEK_AND_A_MONTH).await, (0, 1));
    assert_eq!(server.get(&replay).await.0, 404);
}

pub async fn a_full_store_gives_up_unplayed_rooms_then_solo_ones_and_a_familys_last(
    server: TestServer,
) {
    // The family's room is the longest unused, and the unplayed one the least.
    let mut codes = vec![family_room(&server).await.0];
    for races in [1, 34, 0] {
        put_away_empty_rooms(&server).await;
        age(&server, 1).await;
        codes.push(match races {
            0 => server.room("face_up", json!({})).await,
            _ => mid_game(&server, races).await.0,
        });
    }
    age(&server, 1).await;
    let fill = |now, numbers: String| {
        format!(
            "INSERT INTO rooms (code, record, clock_ms, seated, played, used_at)
             SELECT 'filler ' || n, '', 0, true, 2, {now} FROM {numbers}"
        )
    };
    let rest = ROOMS_STORED - 4;
    let counted = format!(
        "(WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < {rest})
          SELECT n FROM c) AS numbers"
    );
    server.execute(&fill("unixepoch()", counted.clone()), &fill("now()", counted)).await;
    for next in [3, 1, 2, 0] {
        assert!(is_stored(&server, &codes[next]).await);
        server.room("face_up", json!({})).await;
        assert!(!is_stored(&server, &codes[next]).await, "room {next}");
    }
}

pub async fn past_the_cap_solo_games_go_before_a_familys(server: TestServer) {
    let mut replays = Vec::new();
    for is_solo in [false, true, true] {
        let mut ana =
            if is_solo { mid_game(&server, 34).await.1 } else { family_room(&server).await.1 };
        replays.push(replay_path(&ana));
        ana.send(json!({"type": "lobby"}));
        ana.until(|view| view["phase"] == "lobby").await;
    }
    for (most_games, left) in [(3, [200, 200, 200]), (2, [200, 404, 200]), (1, [200, 404, 404])] {
        sweep_after(&server, 0, Retention { most_games, ..DEFAULTS }).await;
        for (replay, status) in replays.iter().zip(left) {
            assert_eq!(server.get(replay).await.0, status);
        }
    }
}

pub async fn past_the_cap_the_heaviest_address_loses_its_own_games_and_rooms_first(
    server: TestServer,
) {
    // The family's only game is solo, and their room is the longest unused.
    let (family, mut ana) = mid_game(&server, 34).await;
    let replay = replay_path(&ana);
    ana.send(json!({"type": "lobby"}));
    ana.until(|view| view["phase"] == "lobby").await;
    drop(ana);
    put_away_empty_rooms(&server).await;
    // Three addresses fill the store with what looks like families' rooms and games.
    let fill = |now| {
        let numbers = |most| {
            format!(
                "(WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < {most})
                  SELECT n FROM c) AS numbers"
            )
        };
        format!(
            "INSERT INTO rooms (code, record, game, clock_ms, seated, played, used_at, maker)
             SELECT CASE n WHEN 1 THEN 'KRTBM' ELSE 'filler ' || n END, '',
                    CASE n WHEN 1 THEN 'game 1' END, 0, true, 2, {now}, n % 3 FROM {};
             INSERT INTO games (id, billing, played, finished_at, room, maker, weight)
             SELECT 'game ' || n, '', 2, {now}, 'filler ' || n, n % 3, CASE n WHEN 1 THEN 200 ELSE 2 END
             FROM {}",
            numbers(ROOMS_STORED - 1),
            numbers(600)
        )
    };
    age(&server, 1).await;
    server.execute(&fill("unixepoch()"), &fill("now()")).await;
    age(&server, 1).await;
    let evicted = server.store.upkeep().totals().await.unwrap().rooms;
    server.store.upkeep().evict_room().await.unwrap();
    assert_eq!(server.store.upkeep().totals().await.unwrap().rooms, evicted - 1);
    assert!(is_stored(&server, &family).await);

    // The enormous game goes too, although a room shows it. 500 games of two each, and the family's, remain.
    let (_, games) = sweep_after(&server, 0, Retention { most_games: 1001, ..DEFAULTS }).await;
    assert_eq!(games, 100);
    assert_eq!(server.get("/api/rooms/KRTBM").await.0, 404);
    assert_eq!(server.get(&replay).await.0, 200);
}

#[tokio::test]
async fn the_server_sweeps_by_its_flags_and_says_what_it_keeps_and_what_it_deleted() {
    let dir = tempfile::tempdir().unwrap();
    let flags = ["--keep-rooms", "3s", "--keep-games", "1s"];
    let server = ServerProcess::start(dir.path(), &flags).await;
    let kept = "for 3 seconds after their last visit, and finished games for 1 second";
    assert!(server.printed().contains(kept), "{}", server.printed());
    let (code, ana) = mid_game(&server, 34).await;
    let replay = replay_path(&ana);
    ana.send(json!({"type": "lobby"}));
    eventually("a game to expire", async || server.log().contains("and 1 game")).await;
    assert_eq!(server.get(&replay).await.0, 404);
    let unused = server.room("face_up", json!({})).await;
    eventually("a room to expire", async || server.log().contains("deleted 1 room")).await;
    assert_eq!(server.get(&format!("/api/rooms/{unused}")).await.0, 404);
    server.seat(&code, "Ben").await;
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
        sweep_after(&server, 31, A_WEEK_AND_A_MONTH).await;
        for table in ["rooms", "games", "outcomes"] {
            assert_eq!(count(&format!("SELECT count(*) FROM {table}")), 0);
        }
    }
    assert!(pages[5] <= pages[0] + 1, "{pages:?}");
}
