//! One socket that follows its view.
//!
//! It does less for each message than a [`Client`](crate::Client), so that one core can be 16,000.

use std::{
    future::poll_fn,
    net::{Ipv4Addr, SocketAddr},
    task::Poll,
};

use futures_util::{SinkExt, StreamExt};
use photofinish_protocol::PlayerId;
use serde::Deserialize;
use serde_json::Value;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpSocket, TcpStream},
};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

pub(super) const NAMES: [&str; 4] = ["Ana", "Ben", "Chloé", "Dev"];

pub(super) trait Wire: AsyncRead + AsyncWrite + Unpin + Send + Sync + 'static {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send + Sync + 'static> Wire for T {}

pub(super) type Socket = WebSocketStream<Box<dyn Wire>>;

pub(super) struct Player {
    pub socket: Socket,
    pub id: Option<PlayerId>,
    pub token: Option<String>,
    seq: u64,
    /// The game clock, as last told.
    pub now_ms: u64,
    pub view: Value,
}

pub(super) enum Heard<'a> {
    Patch,
    Echo,
    Wake,
    Hand,
    /// With its code.
    Refused(&'a str),
    Other,
}

#[derive(Deserialize)]
struct Incoming<'a> {
    r#type: &'a str,
    you: Option<PlayerId>,
    token: Option<String>,
    seq: Option<u64>,
    now: Option<u64>,
    view: Option<Value>,
    ops: Option<json_patch::Patch>,
    code: Option<&'a str>,
}

/// Each seat of each room comes from a loopback address of its own, which has its own limits.
pub(super) async fn dial(server: SocketAddr, room: u32, seat: u32) -> TcpStream {
    let wire = TcpSocket::new_v4().unwrap();
    wire.bind((Ipv4Addr::from_bits(0x7f01_0000 + room * 4 + seat), 0).into()).unwrap();
    let wire = wire.connect(server).await.unwrap();
    wire.set_nodelay(true).unwrap();
    wire
}

pub(super) async fn upgrade(wire: impl Wire, server: SocketAddr, path: &str) -> Socket {
    let (url, wire) = (format!("ws://{server}/ws/{path}"), Box::new(wire) as Box<dyn Wire>);
    let config = WebSocketConfig::default().read_buffer_size(2048);
    client_async_with_config(url, wire, Some(config)).await.unwrap().0
}

/// The next message to reach any of these, and the seat that it reached. Safe to cancel.
pub(super) async fn next_message<T>(
    seats: &mut [T],
    socket_of: impl Fn(&mut T) -> &mut Socket,
) -> (usize, Message) {
    poll_fn(move |context| {
        for (seat, each) in seats.iter_mut().enumerate() {
            if let Poll::Ready(message) = socket_of(each).poll_next_unpin(context) {
                return Poll::Ready((seat, message.expect("a socket was closed").unwrap()));
            }
        }
        Poll::Pending
    })
    .await
}

impl Player {
    pub async fn join(socket: Socket, join: Value) -> Self {
        let mut player =
            Self { socket, id: None, token: None, seq: 0, now_ms: 0, view: Value::Null };
        player.send(join).await;
        while player.view.is_null() {
            let message = player.socket.next().await.unwrap().unwrap();
            if let Heard::Refused(code) = player.apply(&message) {
                panic!("a join was refused as {code}");
            }
        }
        player
    }

    pub async fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).await.unwrap();
    }

    pub fn apply<'a>(&mut self, message: &'a Message) -> Heard<'a> {
        let Message::Text(text) = message else { return Heard::Other };
        let incoming: Incoming = serde_json::from_str(text).unwrap();
        self.now_ms = incoming.now.unwrap_or(self.now_ms);
        match incoming {
            Incoming { you: id, token, seq: Some(seq), view: Some(view), .. } => {
                (self.id, self.token, self.seq, self.view) = (id, token, seq, view);
                Heard::Other
            }
            Incoming { seq, ops: Some(ops), .. } => {
                self.seq += 1;
                assert_eq!(seq, Some(self.seq), "a patch is missing");
                json_patch::patch_unsafe(&mut self.view, &ops).unwrap();
                Heard::Patch
            }
            Incoming { r#type: "refused", code: Some(code), .. } => Heard::Refused(code),
            Incoming { r#type: "echo", .. } => Heard::Echo,
            Incoming { r#type: "wake", .. } => Heard::Wake,
            Incoming { r#type: "hand", .. } => Heard::Hand,
            Incoming { r#type, .. } => {
                assert_eq!(r#type, "round_trips", "{text}");
                Heard::Other
            }
        }
    }

    /// What everybody in the room must see alike. Untyped, so that any build's view can be read.
    pub fn public_view(&self) -> Value {
        let mut view = self.view.clone();
        view["me"].take();
        view
    }
}
