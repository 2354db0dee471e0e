//! The client library against a scripted server, for what the real one never does.

use futures_util::{SinkExt, StreamExt};
use photofinish::client::{Connection, EndReason, Error, Event, JoinRequest, Snapshot};
use photofinish_protocol::{GameKind, JoinKey, Setup};
use photofinish_tests::in_time;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
};
use tokio_tungstenite::{WebSocketStream, tungstenite::Message};

use crate::connection::{connect, end, seat, wait_for, welcome};

struct ScriptedServer(TcpListener);

struct Socket(WebSocketStream<TcpStream>);

impl ScriptedServer {
    async fn start() -> (Self, Connection) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        (Self(listener), connect(&url, "KRTBM", seat(None)).await)
    }

    async fn accept(&self) -> TcpStream {
        in_time("a connection", self.0.accept()).await.unwrap().0
    }

    async fn answer(&self, status: u16, body: Value) {
        self.answer_to("/api/rooms/KRTBM", status, body).await;
    }

    async fn answer_to(&self, path: &str, status: u16, body: Value) {
        let mut request = BufReader::new(self.accept().await).lines();
        assert_eq!(request.next_line().await.unwrap().unwrap(), format!("GET {path} HTTP/1.1"));
        while request.next_line().await.unwrap().is_some_and(|header| !header.is_empty()) {}
        let answer = format!("HTTP/1.1 {status} -\r\nconnection: close\r\n\r\n{body}");
        request.get_mut().write_all(answer.as_bytes()).await.unwrap();
    }

    async fn be_busy(&self, path: &str) {
        self.answer_to(path, 503, json!({"code": "busy", "message": "The disk is full."})).await;
    }

    /// The next socket, and its `join`.
    async fn socket(&self) -> (Socket, Value) {
        self.answer(200, json!({"code": "KRTBM", "game": "face_up", "phase": "lobby"})).await;
        let mut socket =
            Socket(tokio_tungstenite::accept_async(self.accept().await).await.unwrap());
        let join = socket.read().await.to_text().unwrap().parse().unwrap();
        (socket, join)
    }
}

impl Socket {
    async fn read(&mut self) -> Message {
        in_time("a frame", self.0.next()).await.unwrap().unwrap()
    }

    /// The next command that is no `ping`.
    #[cfg(unix)]
    async fn command(&mut self) -> Value {
        loop {
            let command: Value = self.read().await.to_text().unwrap().parse().unwrap();
            if command["type"] != "ping" {
                return command;
            }
            self.send(json!({"type": "pong"})).await;
        }
    }

    async fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).await.unwrap();
    }

    async fn welcome(&mut self) {
        let view = json!({
            "code": "KRTBM", "phase": "lobby", "players": [], "departed": [], "waiting": [],
            "locked": false, "tally": [], "cut_short": false, "people": [], "will_play": [],
            "watchers": 0, "tvs": [], "stood_in": [],
            "setup": Setup::new(GameKind::FaceUp), "weather": {"sky": "blue"},
        });
        let welcome = json!({
            "type": "welcome", "you": "p1", "token": "secret", "seq": 7, "now": 0, "view": view,
        });
        self.send(welcome).await;
    }

    async fn patch(&mut self, seq: u64, path: &str, value: impl serde::Serialize) {
        let ops = json!([{"op": "replace", "path": path, "value": value}]);
        self.send(json!({"type": "patch", "seq": seq, "now": 5, "ops": ops})).await;
    }
}

#[tokio::test]
async fn unknown_messages_and_fields_do_no_harm() {
    let (server, mut client) = ScriptedServer::start().await;
    let (mut socket, _) = server.socket().await;
    socket.welcome().await;
    socket.send(json!({"type": "fireworks"})).await;
    socket.send(json!({"type": "wake"})).await;
    socket.patch(8, "/weather/sky", "grey").await;
    welcome(&mut client).await;
    let next = wait_for(&mut client, Some).await;
    assert!(matches!(next, Event::Changed(_)), "{next:?}");
}

#[tokio::test]
async fn an_unknown_value_is_left_out_or_waited_out_and_the_socket_stays() {
    let (server, mut client) = ScriptedServer::start().await;
    let (mut socket, _) = server.socket().await;
    socket.welcome().await;
    welcome(&mut client).await;
    let player = json!({"id": "p1", "name": "Hal", "connected": true, "bot": "godlike", "mark": 0});
    socket.patch(8, "/players", [player]).await;
    socket.patch(9, "/tally", [json!({"player": "p1", "played": 1, "wins": {"chess": 1}})]).await;
    socket.patch(10, "/setup/game", "chess").await;
    socket.patch(11, "/setup/game", "face_up").await;
    let mut next = async || wait_for(&mut client, Some).await;
    let has_hal = |room: &Snapshot| room.view.room.players[0].name.as_str() == "Hal";
    assert!(matches!(next().await, Event::Changed(room) if has_hal(&room)));
    assert!(matches!(next().await, Event::PartlyReadable));
    assert!(matches!(next().await, Event::Changed(room) if room.view.room.tally.is_empty()));
    assert!(matches!(next().await, Event::Unreadable));
    assert!(matches!(next().await, Event::Welcome { token: Some(_), room } if has_hal(&room)));
}

#[cfg(unix)]
#[tokio::test]
async fn the_screen_says_that_it_waits_that_it_needs_updating_and_follows_a_new_link() {
    let server = ScriptedServer(TcpListener::bind("127.0.0.1:0").await.unwrap());
    let url = format!("http://{}", server.0.local_addr().unwrap());
    let Some(tmux) = crate::tmux::Tmux::at_address(url) else { return };
    let window = tmux.open("tv", "NO_COLOR=", &["watch", "KRTBM"]).await;
    let room = |link| json!({"code": "KRTBM", "game": "chess", "phase": "opening", "link": link});
    window.shows("Connecting…").await;
    server.answer_to("/api/rooms", 405, json!({"code": "not_found", "message": "No."})).await;
    server.answer(200, room("https://first.example/r/KRTBM")).await;
    let (mut socket, _) = server.socket().await;
    socket.welcome().await;
    window.shows("https://first.example/r/KRTBM").await;

    server.answer(200, room("https://second.example/r/KRTBM")).await;
    window.shows("https://second.example/r/KRTBM").await;
    socket.patch(8, "/setup/game", "chess").await;
    window.shows("needs a newer photofinish").await;
    socket.patch(9, "/setup/game", "face_up").await;
    window.shows("Room KRTBM").await;
}

#[cfg(unix)]
#[tokio::test]
async fn a_screen_answers_echo_and_sends_shown_once_before_its_claim() {
    let real = photofinish_tests::TestServer::start();
    let mut ana = real.seat(&real.room("face_up", json!({})).await, "Ana").await;
    ana.send(json!({"type": "start"}));
    ana.reveal().await;

    let server = ScriptedServer(TcpListener::bind("127.0.0.1:0").await.unwrap());
    let url = format!("http://{}", server.0.local_addr().unwrap());
    let Some(tmux) = crate::tmux::Tmux::at_address(url) else { return };
    let window = tmux.open("ana", "PHOTOFINISH_NAME=Ana", &["join", "KRTBM"]).await;
    server.answer_to("/api/rooms", 405, json!({"code": "not_found", "message": "No."})).await;
    server.answer(200, json!({"code": "KRTBM"})).await;
    let (mut socket, join) = server.socket().await;
    assert_eq!(join["screen"], true);
    socket
        .send(json!({"type": "welcome", "you": ana.id(), "seq": 0, "now": 0, "view": ana.view}))
        .await;
    let race = &ana.view["game"]["race"]["id"];
    assert_eq!(socket.command().await, json!({"type": "shown", "race": race}));

    socket.send(json!({"type": "wake"})).await;
    socket.patch(1, "/watchers", 1).await;
    socket.send(json!({"type": "echo", "n": 7})).await;
    assert_eq!(socket.command().await, json!({"type": "echo", "n": 7}));
    window.keys("a1").await;
    assert_eq!(socket.command().await, json!({"type": "claim", "race": race, "suspect": 0}));
}

#[tokio::test]
async fn a_lost_welcome_repeats_the_key_and_a_missed_patch_returns_by_token() {
    let (server, _client) = ScriptedServer::start().await;
    let (_, first_join) = server.socket().await;
    let (mut socket, second_join) = server.socket().await;
    assert!(first_join["key"].is_string());
    assert_eq!(first_join, second_join);

    socket.welcome().await;
    socket.patch(9, "/weather/sky", "grey").await;
    assert_eq!(server.socket().await.1, json!({"type": "join", "protocol": 1, "token": "secret"}));
}

#[tokio::test]
async fn a_host_key_is_sent_until_the_first_welcome() {
    let server = ScriptedServer(TcpListener::bind("127.0.0.1:0").await.unwrap());
    let (url, mut request) = (format!("http://{}", server.0.local_addr().unwrap()), seat(None));
    let JoinRequest::Seat { host_key, .. } = &mut request else { panic!("not a seat") };
    let key = json!(host_key.insert(JoinKey::from_random(7)));
    let _client = connect(&url, "KRTBM", request).await;
    assert_eq!(server.socket().await.1["host_key"], key);
    let (mut socket, join) = server.socket().await;
    assert_eq!(join["host_key"], key);
    socket.welcome().await;
    drop(socket);
    assert_eq!(server.socket().await.1, json!({"type": "join", "protocol": 1, "token": "secret"}));
}

#[tokio::test]
async fn a_pong_leaves_while_nobody_reads_the_clients_events() {
    let (server, _busy_drawing) = ScriptedServer::start().await;
    let (mut socket, _) = server.socket().await;
    socket.welcome().await;
    socket.patch(8, "/weather/sky", "grey").await;
    socket.0.send(Message::Ping("nonce".into())).await.unwrap();
    assert_eq!(socket.read().await, Message::Pong("nonce".into()));
}

#[tokio::test]
async fn a_proxys_error_is_waited_out_but_a_room_that_is_gone_is_reported() {
    let (server, mut client) = ScriptedServer::start().await;
    server.socket().await.0.welcome().await;
    server.answer(404, json!("no such backend")).await;
    server.answer(404, json!({"code": "no_such_room", "message": "Gone."})).await;
    assert!(matches!(end(&mut client).await, EndReason::Failed(Error::NoSuchRoom { .. })));
}

#[tokio::test]
async fn a_busy_answer_to_a_join_or_a_return_is_waited_out() {
    let (server, mut client) = ScriptedServer::start().await;
    let busy = json!({"type": "refused", "code": "busy", "message": "Later."});
    server.be_busy("/api/rooms/KRTBM").await;
    server.socket().await.0.send(busy.clone()).await;
    server.be_busy("/api/rooms/KRTBM").await;
    server.socket().await.0.welcome().await;
    assert!(matches!(wait_for(&mut client, Some).await, Event::Busy(_)));
    welcome(&mut client).await;

    server.socket().await.0.send(busy).await;
    let (mut socket, join) = server.socket().await;
    socket.welcome().await;
    assert_eq!(welcome(&mut client).await.0.map(|token| json!(token)), Some(join["token"].clone()));
}

#[cfg(unix)]
#[tokio::test]
async fn a_server_with_a_full_disk_is_recognised_and_the_screen_waits_for_it() {
    let server = ScriptedServer(TcpListener::bind("127.0.0.1:0").await.unwrap());
    // With no scheme, the client has to find out which one answers.
    let Some(tmux) = crate::tmux::Tmux::at_address(server.0.local_addr().unwrap()) else { return };
    let window = tmux.open("bob", "PHOTOFINISH_NAME=Bob", &["join", "KRTBM"]).await;
    drop(server.accept().await);
    server.answer_to("/api/rooms", 405, json!("a proxy's own page")).await;
    for path in ["/healthz", "/api/rooms/KRTBM", "/api/rooms/KRTBM"] {
        server.be_busy(path).await;
    }
    window.shows("The disk is full.").await;
    let (mut socket, _) = server.socket().await;
    socket.welcome().await;
    window.shows("Room KRTBM").await;
}
