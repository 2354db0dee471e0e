//! How the client library keeps its seat, against the real server.

use photofinish::client::{
    Connection, EndReason, Event, HttpsServers, JoinRequest, Role, Server, Snapshot,
};
use photofinish_protocol::{GameKind, JoinKey, Name, Phase, Token, Wait, http::CreateRoom};
use photofinish_tests::{Lag, LagProxy, TestServer, in_time};
use serde_json::json;

pub fn seat(token: Option<Token>) -> JoinRequest {
    let (name, key) = (Name::new("Bob").unwrap(), JoinKey::from_random(rand::random()));
    JoinRequest::Seat { name, key, token, wait: true, host_key: None }
}

pub async fn connect(url: &str, code: &str, request: JoinRequest) -> Connection {
    let server = Server::at(url.parse().unwrap()).unwrap();
    Connection::open(server, code.parse().unwrap(), request)
}

/// The first event that `pick` takes.
pub async fn wait_for<T>(connection: &mut Connection, pick: impl Fn(Event) -> Option<T>) -> T {
    in_time("an event", async {
        loop {
            if let Some(picked) = pick(connection.next().await) {
                return picked;
            }
        }
    })
    .await
}

pub async fn welcome(connection: &mut Connection) -> (Option<Token>, Box<Snapshot>) {
    wait_for(connection, |event| match event {
        Event::Welcome { token, room } => Some((token, room)),
        Event::Ended(end) => panic!("{end:?}"),
        _ => None,
    })
    .await
}

pub async fn end(connection: &mut Connection) -> EndReason {
    wait_for(connection, |event| if let Event::Ended(end) = event { Some(end) } else { None }).await
}

#[tokio::test]
async fn a_connection_that_dies_silently_is_noticed_and_the_seat_found_again() {
    let server = TestServer::start();
    let code = server.room("face_up", json!({"pause_ms": 0})).await;
    let host = server.seat(&code, "Ana").await;
    let proxy = LagProxy::start(server.address, Lag::of_ms(20)).await;
    let mut bob = connect(&format!("http://{}", proxy.address), &code, seat(None)).await;
    let (_, before) = welcome(&mut bob).await;

    proxy.stall();
    host.send(json!({"type": "start"}));
    wait_for(&mut bob, |event| matches!(event, Event::Reconnecting).then_some(())).await;
    proxy.resume();
    let (_, after) = welcome(&mut bob).await;
    assert_eq!((after.role, after.view.room.phase), (before.role, Phase::Playing));
}

#[tokio::test]
async fn a_replaced_or_removed_client_stops_and_a_stale_token_takes_a_new_seat() {
    let server = TestServer::start();
    let code = server.room("face_up", json!({})).await;
    let host = server.seat(&code, "Ana").await;
    let mut older = connect(&server.url(), &code, seat(None)).await;
    let (token, first) = welcome(&mut older).await;

    let mut newer = connect(&server.url(), &code, seat(token.clone())).await;
    assert_eq!(welcome(&mut newer).await.1.role, first.role);
    assert_eq!(end(&mut older).await, EndReason::Replaced);

    host.send(json!({"type": "remove", "player": first.role.player()}));
    assert_eq!(end(&mut newer).await, EndReason::Removed);

    let (_, again) = welcome(&mut connect(&server.url(), &code, seat(token)).await).await;
    assert!(again.role.player().is_some() && again.role != first.role);
}

#[tokio::test]
async fn a_latecomer_is_a_person_at_once_and_is_seated_for_the_next_game() {
    let server = TestServer::with_flags(&["--unlimited-from", "127.0.0.0/8"]);
    let code = server.room("face_up", json!({"pause_ms": 0})).await;
    let mut host = server.seat(&code, "Ana").await;
    host.send(json!({"type": "start"}));
    host.reveal().await;
    let mut bob = connect(&server.url(), &code, seat(None)).await;
    let (first_token, guest) = welcome(&mut bob).await;
    assert_eq!(guest.waits_for(), Some(Wait::GameEnd));
    assert!(first_token.is_some() && guest.person().is_some());
    host.win_until(34).await;
    host.send(json!({"type": "start"}));
    let (token, seated) = welcome(&mut bob).await;
    assert_eq!((token, seated.role, seated.guest()), (first_token, guest.role, None));
}

#[tokio::test]
async fn a_room_is_created_and_joined_under_a_base_path() {
    let site = TestServer::with_flags(&["--base-path", "/games"]);
    let address = format!("{}/games", site.address).parse().unwrap();
    let server = Server::find(&address, &mut HttpsServers::default()).await.unwrap();
    let new_room = CreateRoom { game: GameKind::FaceUp, settings: None, key: None };
    let room = server.create_room(&new_room).await.unwrap();
    assert_eq!(server.link(&room), format!("{}/games/r/{}", site.url(), room.code));
    let watch = JoinRequest::Watch { key: JoinKey::from_random(1) };
    let (_, watched) = welcome(&mut Connection::open(server, room.code, watch)).await;
    assert_eq!((watched.role, watched.view.room.code), (Role::Watcher, room.code));
}
