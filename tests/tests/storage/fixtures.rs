//! Every version opens what every earlier one stored. A fixture is a data file and, beside it,
//! what each of its players last saw. Never change or remake one. After a change of format, add
//! another, after `cargo build --workspace`:
//! `NEW_FIXTURE=schema-3 cargo test --workspace --test storage fixtures`. Its twin for
//! PostgreSQL is a `pg_dump --no-owner --inserts` of the same data, after `copy-to-postgres`.

use std::path::{Path, PathBuf};

use futures_util::future::join_all;
use photofinish_protocol::View;
use photofinish_tests::{Client, ServerProcess, Site, TestPostgres, output_of};
use serde_json::{Value, json};

use crate::{mid_game, replay_path};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

/// Whether `now` has all that `then` had. A later version may add fields.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => {
            then.iter().all(|(key, it)| holds(&now[key], it))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

async fn resume_and_finish(site: &Site, room: &Value) {
    let code = room["code"].as_str().unwrap();
    // A room with a history lets only its people in. The host comes first, so that they stay host.
    let first = site.enter(code, room["tickets"][0].clone()).await;
    for (path, then) in room["saw"].as_object().unwrap() {
        assert!(holds(first.view.pointer(path).unwrap(), then), "{path} of {code}");
    }
    assert_eq!(first.view["founder"], "p1");
    assert_eq!(
        first.view["people"].as_array().unwrap().len(),
        room["tickets"].as_array().unwrap().len()
    );
    if first.view["replay"].is_string() {
        let (_, history) = site.post(&format!("/api/rooms/{code}/history"), first.ticket()).await;
        assert_eq!(
            history["games"][0]["players"][0]["score"],
            first.view["game"]["results"][0]["cards"]
        );
    }
    let play = async |ticket: &Value| {
        let mut client = site.enter(code, ticket.clone()).await;
        assert!(client.autoplay(100, |view: &View| view.room.replay.is_some()).await);
        assert_eq!(site.get(&replay_path(&client)).await.0, 200);
    };
    join_all(room["tickets"].as_array().unwrap().iter().map(play)).await;
}

/// Each data file with this extension, and what its players saw.
fn fixtures(extension: &str) -> Vec<(PathBuf, Value)> {
    let files = std::fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    let with_rooms = |path: PathBuf| {
        let rooms = std::fs::read_to_string(path.with_extension("json")).unwrap();
        (path, rooms.parse().unwrap())
    };
    let files = files.filter(|path| path.extension().is_some_and(|it| it == extension));
    let fixtures: Vec<_> = files.map(with_rooms).collect();
    assert!(!fixtures.is_empty());
    fixtures
}

#[tokio::test]
async fn every_fixture_opens_whole_and_its_games_can_be_played_to_the_end() {
    join_all(fixtures("db").iter().map(|(file, rooms)| open_and_finish(file, rooms))).await;
}

#[tokio::test]
async fn so_does_every_fixture_of_postgres() {
    let Some(postgres) = TestPostgres::start().await else { return };
    for (dump, rooms) in fixtures("sql") {
        postgres.load(&dump).await;
        let node = postgres.node(&[]).await;
        if dump.ends_with("schema-1.sql") {
            let played = postgres.sql("SELECT played FROM photofinish.rooms ORDER BY 1").await;
            assert_eq!(played, "1\n2\n2");
            assert_eq!(postgres.sql("SELECT count(*) FROM photofinish.schema_1_rooms").await, "3");
        }
        join_all(rooms.as_array().unwrap().iter().map(|room| resume_and_finish(&node, room))).await;
        node.stop().await;
        postgres.sql("DROP SCHEMA photofinish CASCADE").await;
    }
}

#[tokio::test]
async fn a_migration_makes_a_backup_first_and_knows_which_rooms_were_played_in() {
    let dir = tempfile::tempdir().unwrap();
    let mut restore = ServerProcess::command(dir.path());
    output_of(restore.arg("restore").arg(folder().join("schema-1.db"))).await;
    let server = ServerProcess::start(dir.path(), &[]).await;
    let files = std::fs::read_dir(&dir).unwrap().map(|entry| entry.unwrap().path());
    let backup = files.into_iter().find(|it| it.to_str().unwrap().contains("/schema-1-")).unwrap();
    let ask = |file: &Path, sql: &str| -> String {
        rusqlite::Connection::open(file).unwrap().query_row(sql, [], |row| row.get(0)).unwrap()
    };
    let version_and_rooms =
        "SELECT user_version || ' ' || count(*) FROM pragma_user_version, rooms";
    assert_eq!(ask(&backup, version_and_rooms), "1 3");
    let played = "SELECT group_concat(played ORDER BY played) FROM rooms";
    assert_eq!(ask(&dir.path().join("photofinish.db"), played), "1,2,2");
    assert!(server.printed().contains("3 rooms and 2 finished games"), "{}", server.printed());
}

async fn open_and_finish(file: &Path, rooms: &Value) {
    let dir = tempfile::tempdir().unwrap();
    std::fs::copy(file, dir.path().join("photofinish.db")).unwrap();
    let server = ServerProcess::start(dir.path(), &[]).await;
    join_all(rooms.as_array().unwrap().iter().map(|room| resume_and_finish(&server, room))).await;
}

fn describe(players: &[&Client], paths: &[&str]) -> Value {
    let view = &players[0].view;
    let paths =
        ["/phase", "/host", "/setup", "/tally", "/replay", "/players/0/name"].iter().chain(paths);
    let saw = paths.map(|&path| (path.to_owned(), view.pointer(path).unwrap().clone()));
    let tickets: Vec<_> = players.iter().map(|player| player.ticket()).collect();
    json!({"code": view["code"], "tickets": tickets, "saw": serde_json::Map::from_iter(saw)})
}

#[tokio::test]
async fn so_does_this_versions_own_data() {
    let dir = tempfile::tempdir().unwrap();
    let server = ServerProcess::start(dir.path(), &[]).await;
    let (_, finished) = mid_game(&server, 34).await;

    let code =
        server.room("face_up", json!({"pause_ms": 0, "forfeit": true, "lockout_ms": 0})).await;
    let (mut ana, mut zoe) = (server.seat(&code, "Ana").await, server.seat(&code, "Zoé 李").await);
    ana.send(json!({"type": "configure_seat", "settings": {"handicap_ms": 10}}));
    ana.send(json!({"type": "start"}));
    zoe.win_until(34).await;
    ana.send(json!({"type": "start"}));
    ana.until(|view| view["replay"].is_string()).await;
    ana.until(|view| view["phase"] == "playing").await;
    ana.win_until(20).await;
    let mut claim = ana.reveal().await;
    claim["suspect"] = json!((claim["suspect"].as_u64().unwrap() + 1) % 36);
    ana.send(claim);
    ana.until(|view| view["game"]["detectives"][0]["miss"].is_object()).await;

    let code = server.room("dr_shark", json!({"rounds": 2, "search_s": 2})).await;
    let (mut ben, mut cleo) = (server.seat(&code, "Ben").await, server.seat(&code, "Cleo").await);
    ben.send(json!({"type": "start"}));
    let mid_search = |view: &View| {
        let game = &json!(view)["game"];
        game["round"] == 2 && game["search"].is_object()
    };
    tokio::join!(ben.autoplay(100, mid_search), cleo.autoplay(100, mid_search));

    let copy = dir.path().join("copy.db");
    photofinish_server::store::backup(dir.path(), &copy).await.unwrap();
    let face_up = ["/game/suspects", "/game/races_done", "/game/last", "/game/results"];
    let dr_shark =
        ["/game/spies", "/game/dossiers", "/game/news", "/game/search/sector", "/game/search/kept"];
    let rooms = json!([
        describe(&[&finished], &face_up),
        describe(&[&ana, &zoe], &face_up),
        describe(&[&ben, &cleo], &dr_shark),
    ]);
    open_and_finish(&copy, &rooms).await;
    if let Ok(name) = std::env::var("NEW_FIXTURE") {
        let path = folder().join(name).with_extension("db");
        assert!(!path.exists());
        std::fs::copy(copy, &path).unwrap();
        std::fs::write(path.with_extension("json"), format!("{rooms}\n")).unwrap();
    }
}
