//! The floor of `tests/bench peers`: rooms of four on axum's WebSockets, with a claim and nothing
//! else. It has no storage, no Pings, no limits and no way back into a seat.

#![allow(clippy::unwrap_used, reason = "a benchmark should stop at the first surprise")]

use std::{collections::HashMap, sync::Arc};

use axum::{
    Router,
    extract::{
        Path, State, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::Response,
    routing::get,
    serve::ListenerExt,
};
use parking_lot::Mutex;
use photofinish_tests::load::Board;
use tokio::{net::TcpListener, sync::mpsc};

/// The library's usual buffers are 128 KiB for each socket.
const BUFFER_BYTES: usize = 1024;

type Rooms = Mutex<HashMap<u32, Arc<Mutex<Room>>>>;

#[derive(Default)]
struct Room {
    board: Board,
    outboxes: Vec<mpsc::UnboundedSender<Message>>,
}

#[tokio::main]
async fn main() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("http://{}", listener.local_addr().unwrap());
    let routes = Router::new().route("/ws/{room}", get(enter)).with_state(Arc::default());
    axum::serve(listener.tap_io(|wire| wire.set_nodelay(true).unwrap()), routes).await.unwrap();
}

/// Seats go in order of arrival.
async fn enter(
    State(rooms): State<Arc<Rooms>>,
    Path(number): Path<u32>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let room = Arc::clone(rooms.lock().entry(number).or_default());
    let (outbox, to_send) = mpsc::unbounded_channel();
    let seat = {
        let outboxes = &mut room.lock().outboxes;
        outboxes.push(outbox);
        outboxes.len() as u8 - 1
    };
    let upgrade = upgrade.read_buffer_size(BUFFER_BYTES).write_buffer_size(BUFFER_BYTES);
    upgrade.on_upgrade(async move |socket| _ = serve(socket, &room, seat, to_send).await)
}

/// A claim is the number of a card. Any failure ends the socket.
async fn serve(
    mut socket: WebSocket,
    room: &Mutex<Room>,
    seat: u8,
    mut to_send: mpsc::UnboundedReceiver<Message>,
) -> Option<()> {
    loop {
        tokio::select! {
            change = to_send.recv() => socket.send(change?).await.ok()?,
            claim = socket.recv() => {
                let card = claim?.ok()?.to_text().ok()?.parse().ok()?;
                room.lock().claim(seat, card);
            }
        }
    }
}

impl Room {
    fn claim(&mut self, seat: u8, card: usize) {
        let Some(change) = self.board.claim(seat, card) else { return };
        let message = Message::text(serde_json::to_string(&change).unwrap());
        self.outboxes.iter().for_each(|outbox| _ = outbox.send(message.clone()));
    }
}
