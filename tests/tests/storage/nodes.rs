//! Several nodes on PostgreSQL: tunnels, fences and the way in from SQLite.

use photofinish_server::{
    limits::WRONG_GUESS_RATE,
    store::{Ownership, Postgres, Store, StoreError},
};
use photofinish_tests::{
    Client, Lag, LagProxy, ServerProcess, Site, TestPostgres, TestServer, error_of, model_store,
    settled,
};
use reqwest::Method;
use serde_json::json;
use tokio_tungstenite::tungstenite::{Error, client::IntoClientRequest};

use crate::{both_stores::claimed, mid_game, replay_path};

async fn open(node: &Site, code: &str, header: (&'static str, &str)) -> Result<Client, u16> {
    let mut request = format!("ws://{}/ws/{code}", node.address).into_client_request().unwrap();
    request.headers_mut().insert(header.0, header.1.parse().unwrap());
    Client::connect(request).await.map_err(|error| match error {
        Error::Http(response) => response.status().as_u16(),
        other => panic!("{other}"),
    })
}

#[tokio::test]
async fn any_node_takes_any_socket_and_its_player_is_still_credited_their_own_lag() {
    let Some(postgres) = TestPostgres::start().await else { return };
    let (owner, other) = tokio::join!(postgres.node(&[]), postgres.node(&[]));
    let code = other.room("face_up", json!({"pause_ms": 0, "lag_cap_ms": 100})).await;
    let mut near = owner.seat(&code, "Near").await;
    let link = LagProxy::start(other.address, Lag::of_ms(150)).await;
    let mut far = Site::at(link.address).seat(&code, "Far").await;
    near.send(json!({"type": "start"}));
    far.win_until(1).await;
    assert_eq!(far.view["game"]["last"]["finish"][0]["credit_ms"], 100);
    assert_eq!(other.get(&format!("/api/rooms/{code}")).await.1["phase"], "playing");
    assert_eq!(other.get("/ws/AAAAA").await.0, 404);

    near.send(json!({"type": "remove", "player": "p2"}));
    assert_eq!(far.closed().await, Some(4002), "a close comes through the tunnel whole");
    near.races_done(1).await;
    near.win_until(34).await;
    assert_eq!(other.get(&replay_path(&near)).await.0, 200);
}

#[tokio::test]
async fn a_clients_address_survives_the_hop_and_only_a_node_can_vouch_for_one() {
    let Some(postgres) = TestPostgres::start().await else { return };
    let flags = ["--trusted-proxy", "127.0.0.1"];
    let (owner, other) = tokio::join!(postgres.node(&flags), postgres.node(&flags));
    let (code, _ana) = mid_game(&owner, 1).await;
    for _ in 0..=WRONG_GUESS_RATE.burst {
        let guess = owner.request(Method::GET, "/api/rooms/AAAAA");
        Site::answer(guess.header("x-forwarded-for", "192.0.2.1")).await;
    }
    // The owner alone has barred the first address.
    let barred = open(&other, &code, ("x-forwarded-for", "192.0.2.1")).await;
    assert_eq!(barred.err(), Some(429));
    assert!(open(&other, &code, ("x-forwarded-for", "192.0.2.2")).await.is_ok());
    let forged = format!("192.0.2.2 {}", "0".repeat(64));
    for node in [&owner, &other] {
        assert_eq!(open(node, &code, ("photofinish-voucher", &forged)).await.err(), Some(421));
    }
}

#[tokio::test]
async fn a_fenced_room_stores_nothing_and_does_not_fail_its_batch() {
    let Some(postgres) = TestPostgres::start().await else { return };
    let node = TestServer::on_postgres(&postgres).await;
    let other = Postgres::connect(&postgres.url()).await.unwrap();
    let mut commits = Vec::new();
    for _ in 0..2 {
        let code = node.room("face_up", json!({})).await.parse().unwrap();
        let record = Some(node.store.load(code).await.unwrap().unwrap().record);
        let epoch = claimed(&*node.store, code).await;
        assert!(matches!(other.claim(code).await, Ok(Ownership::Elsewhere(..))));
        commits.push((model_store::commit(code, 7, record, None), epoch));
    }
    let [(fenced, stale), (sound, current)] = commits.try_into().unwrap();
    let codes = [fenced.code, sound.code];
    claimed(&*node.store, fenced.code).await;
    // On one thread, both are queued before the writer next runs.
    let made = tokio::join!(node.store.commit(fenced, stale), node.store.commit(sound, current));
    assert!(matches!(made, (Err(StoreError::Lost(_)), Ok(()))), "{made:?}");
    for (code, clock_ms) in codes.into_iter().zip([0, 7]) {
        assert_eq!(other.load(code).await.unwrap().unwrap().clock_ms, clock_ms);
    }
}

#[tokio::test]
async fn cut_off_from_the_database_a_node_lets_its_rooms_go_and_loads_them_again() {
    let Some(postgres) = TestPostgres::start().await else { return };
    let link = LagProxy::start(postgres.address, Lag::default()).await;
    let url = postgres.url().replace(&postgres.address.to_string(), &link.address.to_string());
    let node = ServerProcess::start("unused".as_ref(), &["--database-url", &url]).await;
    let (code, mut ana) = mid_game(&node, 3).await;
    let claim = ana.reveal().await;
    let mut idle = node.seat(&node.room("face_up", json!({})).await, "Ben").await;
    link.stall();
    ana.send(claim);
    assert_eq!(ana.closed().await, Some(1001));
    assert_eq!(ana.view["game"]["races_done"], 3);
    assert_eq!(idle.closed().await, Some(1001), "a room with nothing to commit goes too");
    // The commit that was held up now lands, unless the room's new epoch gets there first.
    link.resume();
    let mut back = crate::outages::rejoin(&[node.address], &code, ana.ticket()).await;
    back.win_until(34).await;
    let replay = node.get(&replay_path(&back)).await.1;
    let outcomes = replay["outcomes"].as_array().unwrap().iter();
    assert_eq!(outcomes.filter(|it| it["outcome"]["face_up"]["verdict"].is_object()).count(), 34);
}

#[tokio::test]
async fn one_command_copies_a_data_directory_into_postgres() {
    let Some(postgres) = TestPostgres::start().await else { return };
    let dir = tempfile::tempdir().unwrap();
    let lone = ServerProcess::start(dir.path(), &[]).await;
    let ((code, ana), (_, finished)) = (mid_game(&lone, 5).await, mid_game(&lone, 34).await);
    let replay = lone.get(&replay_path(&finished)).await;
    let mut copy = ServerProcess::command(dir.path());
    copy.args(["copy-to-postgres", "--database-url", &postgres.url()]);
    assert!(error_of(&mut copy).await.contains("Stop it first"));
    lone.stop().await;
    for report in ["Copied 2 rooms and 2 games.\n", "Copied 0 rooms and 0 games.\nLeft out"] {
        let said = String::from_utf8(copy.output().await.unwrap().stdout).unwrap();
        assert!(said.starts_with(report), "{said}");
    }
    let node = postgres.node(&[]).await;
    assert_eq!(node.get(&replay_path(&finished)).await, replay);
    let mut back = node.enter(&code, ana.ticket()).await;
    assert_eq!(settled(&back.typed_view().room), settled(&ana.typed_view().room));
    back.win_until(34).await;
}

#[tokio::test]
async fn a_database_that_refuses_commits_pauses_games_and_shows_in_the_log_and_in_health() {
    let Some(postgres) = TestPostgres::start().await else { return };
    let node = postgres.node(&[]).await;
    let (_, mut ana) = mid_game(&node, 1).await;
    let claim = ana.reveal().await;
    postgres
        .sql("ALTER TABLE photofinish.outcomes ADD CONSTRAINT no CHECK (false) NOT VALID")
        .await;
    ana.send(claim);
    ana.until(|view| view["paused"] == "storage").await;
    assert_eq!(node.get("/healthz").await.0, 503);
    assert!(node.log().contains("cannot store moves"), "{}", node.log());
    postgres.sql("ALTER TABLE photofinish.outcomes DROP CONSTRAINT no").await;
    ana.races_done(2).await;
    assert_eq!(node.get("/healthz").await.0, 200);
}
