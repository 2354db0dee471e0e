//! What a stranger can send, and what it costs the others.

use futures_util::{SinkExt, future::join_all};
use photofinish_protocol::{GameKind, Setup};
use photofinish_server::{
    limits::{
        CONNECTIONS_PER_ADDRESS, MESSAGE_RATE, NEW_ROOM_RATE, ROOM_SOCKETS_PER_ADDRESS, WATCHERS,
        WRONG_GUESS_RATE,
    },
    room::Record,
};
use photofinish_tests::{Client, Heard, Lag, LagProxy, Site, TestServer, eventually, in_time};
use reqwest::Method;
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_tungstenite::tungstenite::{
    Message,
    client::IntoClientRequest,
    protocol::frame::{
        Frame,
        coding::{Data, OpCode},
    },
};

use crate::{handshake, lobby, refused_join};

/// What the server says to these bytes before it hangs up.
async fn answer_to(site: &Site, bytes: &[u8]) -> String {
    let mut stream = TcpStream::connect(site.address).await.unwrap();
    let mut answer = Vec::new();
    let _ = stream.write_all(bytes).await;
    let _ = in_time("the server to hang up", stream.read_to_end(&mut answer)).await;
    String::from_utf8_lossy(&answer).into()
}

#[tokio::test]
async fn broken_messages_are_refused_and_their_sender_plays_on() {
    let server = TestServer::start();
    let (_, [mut ana]) = lobby(&server, ["Ana"]).await;
    let texts =
        ["", "{", "[]", "null", r#"{"type":7}"#, r#"{"type":"dance"}"#, &"[".repeat(16_000)];
    let joins = [r#"{"type":"start","id":"x"}"#, r#"{"type":"join","protocol":1,"name":"Again"}"#];
    let frames = texts.into_iter().chain(joins).map(Message::text);
    for frame in frames.chain([Message::binary(vec![0; 100])]) {
        ana.send_frame(frame.clone());
        assert_eq!(ana.expect("refused").await["code"], "bad_message", "{frame:?}");
    }
    ana.send_frame(Message::Frame(Frame::message(r#"{"type":"#, OpCode::Data(Data::Text), false)));
    ana.send_frame(Message::Frame(Frame::message(
        r#""start"}"#,
        OpCode::Data(Data::Continue),
        true,
    )));
    ana.win_until(1).await;
}

#[tokio::test]
async fn a_huge_message_closes_its_socket_whole_or_in_fragments_and_keeps_its_seat() {
    let server = TestServer::start();
    let (code, [mut ana, mut ben]) = lobby(&server, ["Ana", "Ben"]).await;
    ana.send_frame(Message::text(" ".repeat(70_000)));
    for kind in [Data::Text, Data::Continue, Data::Continue] {
        ben.send_frame(Message::Frame(Frame::message(vec![b' '; 8000], OpCode::Data(kind), false)));
    }
    assert_eq!((ana.closed().await, ben.closed().await), (Some(1009), Some(1009)));
    assert_eq!(server.enter(&code, ana.ticket()).await.id(), "p1");
}

#[tokio::test]
async fn a_flood_is_refused_then_closed_unless_its_address_is_unlimited() {
    let flood = async |server: &TestServer| {
        let (_, [ana]) = lobby(server, ["Ana"]).await;
        (0..MESSAGE_RATE.burst * 10).for_each(|_| ana.send(json!({"type": "ping"})));
        ana.send(json!({"type": "leave"}));
        ana
    };
    let server = TestServer::start();
    let mut ana = flood(&server).await;
    assert_eq!(ana.expect("refused").await["code"], "rate_limited");
    assert_eq!(ana.closed().await, Some(4008));
    let server = TestServer::with_flags(&["--unlimited-from", "127.0.0.0/8"]);
    assert_eq!(flood(&server).await.expect("closing").await["reason"], "left");
}

/// These wait out the same few seconds together.
#[tokio::test]
async fn silence_of_every_kind_is_hung_up_on_while_a_quiet_lobby_stays() {
    let server = TestServer::start();
    let (quiet_code, [mut quiet]) = lobby(&server, ["Quiet"]).await;
    let never_joins = async {
        let mut socket = server.connect(&quiet_code).await;
        assert_eq!(socket.closed().await, Some(1008));
    };
    let dead_link_and_stalled_reader = async {
        let (code, [mut ana]) = lobby(&server, ["Ana"]).await;
        let link = LagProxy::start(server.address, Lag::default()).await;
        let _ben = Site::at(link.address).seat(&code, "Ben").await;
        let url = format!("ws://{}/ws/{code}", server.address);
        let (mut deaf, _) = tokio_tungstenite::connect_async(url).await.unwrap();
        deaf.send(Message::text(r#"{"type":"join","protocol":1,"name":"Deaf"}"#)).await.unwrap();
        ana.until(|view| view["players"][2]["connected"] == true).await;
        link.stall();
        ana.send(json!({"type": "start"}));
        ana.win_until(3).await;
        ana.until(|view| [1, 2].iter().all(|&at| view["players"][at]["connected"] == false)).await;
    };
    let endless_body = b"POST /api/rooms HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n{";
    let unfinished = [&b""[..], b"GET / HTTP/1.1\r\nHost: a\r\nX-Endless: ", endless_body];
    let unfinished = join_all(unfinished.map(|bytes| answer_to(&server, bytes)));
    let (answers, ..) = tokio::join!(unfinished, never_joins, dead_link_and_stalled_reader);
    assert!(answers[2].starts_with("HTTP/1.1 408"), "{answers:?}");
    quiet.send(json!({"type": "ping"}));
    quiet.expect("pong").await;
}

#[tokio::test]
async fn huge_headers_are_refused() {
    let server = TestServer::start();
    let request = format!("GET /healthz HTTP/1.1\r\nX-Huge: {}", "x".repeat(33_000));
    assert!(answer_to(&server, request.as_bytes()).await.starts_with("HTTP/1.1 431"));
}

#[tokio::test]
async fn a_class_behind_one_address_can_play_but_not_without_end() {
    let server = TestServer::start();
    let mut pupils = Vec::new();
    for _ in 0..NEW_ROOM_RATE.burst {
        pupils.push(lobby(&server, ["Ana", "Ben"]).await);
    }
    assert!(pupils.len() >= 32);
    let (status, body) = server.post("/api/rooms", json!({"game": "face_up"})).await;
    assert_eq!((status, &body["code"]), (429, &json!("rate_limited")));
}

#[tokio::test]
async fn an_address_has_only_so_many_connections_and_gets_them_back() {
    photofinish_server::raise_descriptor_limit();
    let server = TestServer::start();
    let mut held = Vec::new();
    for _ in 0..CONNECTIONS_PER_ADDRESS {
        held.push(TcpStream::connect(server.address).await.unwrap());
    }
    let is_served = async || server.request(Method::GET, "/healthz").send().await.is_ok();
    assert!(!is_served().await);
    held.pop();
    eventually("a free connection", is_served).await;
}

#[tokio::test]
async fn a_room_has_only_so_many_watchers_and_its_seats_stay_open() {
    let server = TestServer::with_flags(&["--unlimited-from", "127.0.0.1"]);
    let code = server.room("face_up", json!({})).await;
    let _watchers =
        join_all((0..WATCHERS).map(|_| server.enter(&code, json!({"watch": true})))).await;
    assert_eq!(refused_join(&server, &code, json!({"watch": true})).await, "room_full");
    server.seat(&code, "Ana").await;
}

#[tokio::test]
async fn guessing_is_limited_by_address_and_never_shuts_players_out_of_their_own_room() {
    for (proxy, neighbour) in [("127.0.0.1", 200), ("10.0.0.1", 429)] {
        let server = TestServer::with_flags(&["--trusted-proxy", proxy]);
        let ask = async |from: &str, code: &str| {
            let request = server.request(Method::GET, &format!("/api/rooms/{code}"));
            Site::answer(request.header("x-forwarded-for", from)).await.0
        };
        let own = server.room("face_up", json!({})).await;
        let secret = Record::new(Setup::new(GameKind::FaceUp));
        server.store.create("KRTBM".parse().unwrap(), secret, None).await.unwrap();
        assert_eq!(ask("192.0.2.1", &own).await, 200);
        for n in 0..WRONG_GUESS_RATE.burst {
            // Only the last hop is the proxy's word.
            assert_eq!(ask(&format!("198.51.100.{n}, 192.0.2.1"), "AAAAA").await, 404);
        }
        assert_eq!(ask("192.0.2.1", "KRTBM").await, 429);
        assert_eq!(handshake(&server, "/ws/KRTBM", &[("x-forwarded-for", "192.0.2.1")]).await, 429);
        assert_eq!(ask("192.0.2.1", &own).await, 200);
        assert_eq!(ask("192.0.2.2", "KRTBM").await, neighbour);
    }
}

#[tokio::test]
async fn one_address_has_a_share_of_a_room_in_which_a_class_fits() {
    let server = TestServer::with_flags(&["--trusted-proxy", "127.0.0.1"]);
    let code = server.room("face_up", json!({})).await;
    let join = async |from: &str, how: serde_json::Value| {
        let mut request =
            format!("ws://{}/ws/{code}", server.address).into_client_request().unwrap();
        request.headers_mut().insert("x-forwarded-for", from.parse().unwrap());
        let mut client = Client::connect(request).await.unwrap();
        client.join(how);
        let Heard::Message(answer) = client.next().await else { panic!("no answer") };
        (answer["code"].as_str().unwrap_or("in").to_owned(), client)
    };
    let mut class = Vec::new();
    for n in 0..ROOM_SOCKETS_PER_ADDRESS {
        let pupil = json!({"name": format!("Pupil {n}"), "wait": true});
        class.push(join("192.0.2.1", if n < 30 { pupil } else { json!({"watch": true}) }).await);
    }
    assert!(class.iter().all(|(answer, _)| answer == "in"));
    for how in [json!({"watch": true}), json!({"name": "Late", "wait": true})] {
        assert_eq!(join("192.0.2.1", how.clone()).await.0, "room_full");
        assert_eq!(join("192.0.2.2", how).await.0, "in");
    }
    assert_eq!(join("192.0.2.1", class[0].1.ticket()).await.0, "in");
}
