//! A store that is slow, panics, or holds damaged rooms.

use std::sync::Arc;

use async_trait::async_trait;
use photofinish_protocol::{ReplayId, RoomCode, history::HistoryPage};
use photofinish_server::{
    room::{Commit, GameHeader, Record, SavedRoom, SecretHash},
    store::{
        ChallengeWriter, Created, CreatorHash, Epoch, Ownership, Sqlite, Store, StoreError,
        TimedOutcome, Upkeep,
    },
};
use photofinish_tests::{ServerProcess, TestServer, eventually};
use serde_json::json;
use tokio::sync::watch;

use crate::mid_game;

#[derive(Clone, Copy, PartialEq)]
enum Mood {
    Willing,
    Stuck(RoomCode),
    /// It stores the commit, and reports that it could not.
    Doubtful,
    Panicking,
}

struct Moody {
    sqlite: Sqlite,
    mood: Arc<watch::Sender<Mood>>,
}

#[async_trait]
impl Store for Moody {
    async fn commit(&self, commit: Commit, epoch: Epoch) -> Result<(), StoreError> {
        let stuck = Mood::Stuck(commit.code);
        let mood = *self.mood.subscribe().wait_for(|&mood| mood != stuck).await.unwrap();
        if matches!(mood, Mood::Doubtful | Mood::Panicking) {
            self.mood.send_replace(Mood::Willing);
        }
        assert!(mood != Mood::Panicking, "as planned");
        self.sqlite.commit(commit, epoch).await?;
        if mood == Mood::Doubtful {
            Err(StoreError::Unavailable("as planned".into()))
        } else {
            Ok(())
        }
    }

    async fn create(
        &self,
        code: RoomCode,
        record: Record,
        maker: Option<CreatorHash>,
    ) -> Result<Created, StoreError> {
        self.sqlite.create(code, record, maker).await
    }

    fn challenges(&self) -> &dyn ChallengeWriter {
        &self.sqlite
    }

    async fn claim(&self, code: RoomCode) -> Result<Ownership, StoreError> {
        self.sqlite.claim(code).await
    }

    async fn record(&self, code: RoomCode) -> Result<Option<Record>, StoreError> {
        self.sqlite.record(code).await
    }

    async fn history(&self, code: RoomCode, before: i64) -> Result<HistoryPage, StoreError> {
        self.sqlite.history(code, before).await
    }

    async fn load(&self, code: RoomCode) -> Result<Option<SavedRoom>, StoreError> {
        self.sqlite.load(code).await
    }

    async fn finished_game(&self, id: ReplayId) -> Result<Option<GameHeader>, StoreError> {
        self.sqlite.finished_game(id).await
    }

    async fn outcomes(&self, game: ReplayId) -> Result<Vec<TimedOutcome>, StoreError> {
        self.sqlite.outcomes(game).await
    }

    async fn host_link(&self, code: RoomCode) -> Result<Option<SecretHash>, StoreError> {
        self.sqlite.host_link(code).await
    }

    fn upkeep(&self) -> &dyn Upkeep {
        self.sqlite.upkeep()
    }

    fn is_healthy(&self) -> bool {
        self.sqlite.is_healthy()
    }
}

fn moody_server() -> (TestServer, Arc<watch::Sender<Mood>>) {
    let mood = Arc::new(watch::Sender::new(Mood::Willing));
    (TestServer::with_store(&[], |sqlite| Moody { sqlite, mood: mood.clone() }), mood)
}

#[tokio::test]
async fn a_verdict_is_shown_only_once_it_is_stored_and_the_wait_is_charged_to_nobody() {
    let (server, mood) = moody_server();
    let (code, mut ana) = mid_game(&server, 1).await;
    let claim = ana.reveal().await;
    mood.send_replace(Mood::Stuck(code.parse().unwrap()));
    ana.send(claim);
    let notice = ana.expect("patch").await;
    assert_eq!(notice["ops"], json!([{"op": "replace", "path": "/paused", "value": "storage"}]));
    mid_game(&server, 2).await;
    mood.send_replace(Mood::Willing);
    ana.expect("patch").await;
    assert_eq!((&ana.view["paused"], &ana.view["game"]["races_done"]), (&json!(null), &json!(2)));
    assert_eq!(ana.view["game"]["countdown_until"], notice["now"]);
    ana.win_until(3).await;
}

#[tokio::test]
async fn a_commit_of_unknown_outcome_is_repeated_and_stored_once() {
    let (server, mood) = moody_server();
    let (code, mut ana) = mid_game(&server, 1).await;
    mood.send_replace(Mood::Doubtful);
    ana.win_until(3).await;
    let saved = server.store.load(code.parse().unwrap()).await.unwrap().unwrap();
    assert_eq!(saved.outcomes.len(), 4, "a deal and three verdicts");
}

#[tokio::test]
async fn a_panic_takes_down_one_room_which_comes_back_as_it_was_stored() {
    let (server, mood) = moody_server();
    let ((code, mut ana), (_, mut bystander)) =
        (mid_game(&server, 2).await, mid_game(&server, 1).await);
    let claim = ana.reveal().await;
    mood.send_replace(Mood::Panicking);
    ana.send(claim);
    assert_eq!(ana.closed().await, Some(1001));
    bystander.win_until(2).await;
    let mut ana = server.enter(&code, ana.ticket()).await;
    assert_eq!(ana.view["game"]["races_done"], 2);
    ana.win_until(3).await;
}

#[tokio::test]
async fn one_damaged_room_does_not_stop_the_others() {
    const OF_ROOM: &str =
        "game = (SELECT number FROM games JOIN rooms ON rooms.game = id WHERE code = ?1)";
    let damage = [
        "UPDATE rooms SET record = '{' WHERE code = ?1".into(),
        "UPDATE rooms SET clock_ms = -1 WHERE code = ?1".into(),
        format!("DELETE FROM outcomes WHERE position = 1 AND {OF_ROOM}"),
        format!("DELETE FROM outcomes WHERE {OF_ROOM}"),
        format!("UPDATE outcomes SET outcome = '{{\"chess\":1}}' WHERE position = 2 AND {OF_ROOM}"),
        format!(
            "UPDATE outcomes SET outcome = json_set(outcome, '$.face_up.suspects', json('[]'))
             WHERE position = 0 AND {OF_ROOM}"
        ),
    ];
    let dir = tempfile::tempdir().unwrap();
    let server = ServerProcess::start(dir.path(), &[]).await;
    let mut rooms = Vec::new();
    for _ in 0..=damage.len() {
        rooms.push(mid_game(&server, 3).await);
    }
    server.stop().await;
    let db = rusqlite::Connection::open(dir.path().join("photofinish.db")).unwrap();
    for (sql, (code, _)) in damage.iter().zip(&rooms) {
        assert!(db.execute(sql, [code]).unwrap() > 0);
    }
    drop(db);
    let server = ServerProcess::start(dir.path(), &[]).await;
    let (sound, ana) = rooms.pop().unwrap();
    for (sql, (code, _)) in damage.iter().zip(&rooms) {
        let (status, body) = server.get(&format!("/api/rooms/{code}")).await;
        assert_eq!((status, &body["code"]), (410, &json!("room_damaged")), "{sql}");
    }
    let (code, owner) = &rooms[0];
    let (status, body) = server.post(&format!("/api/rooms/{code}/history"), owner.ticket()).await;
    assert_eq!(status, 503);
    assert!(body["message"].as_str().unwrap().contains("Tell whoever runs it"), "{body}");
    server.logs("cannot read stored data").await;
    server.enter(&sound, ana.ticket()).await.win_until(4).await;
    assert!(server.log().contains(&rooms[0].0), "the log names the room");
}

#[tokio::test]
async fn a_race_that_is_open_while_the_process_is_frozen_is_run_again() {
    let dir = tempfile::tempdir().unwrap();
    let server = ServerProcess::start(dir.path(), &[]).await;
    let (_, mut ana) = mid_game(&server, 1).await;
    let claim = ana.reveal().await;
    server.freeze().await;
    ana.send(claim.clone());
    // The stall itself, and not a wait for something.
    tokio::time::sleep(std::time::Duration::from_secs(2)).await;
    server.signal("CONT");
    assert_eq!(ana.expect("refused").await["code"], "too_late");
    assert_ne!(ana.reveal().await["race"], claim["race"]);
    assert_eq!(ana.view["game"]["races_done"], 1);
    eventually("the log", async || server.log().contains("stalled")).await;
}
