//! One room of four who play Face Up, with a model of what each must see.
//!
//! It does less for each message than a [`Client`](crate::Client), so that one core can be 16,000.

use std::{
    collections::VecDeque,
    future::poll_fn,
    net::{Ipv4Addr, SocketAddr},
    task::Poll,
    time::{Duration, Instant},
};

use futures_util::{SinkExt, StreamExt};
use parking_lot::Mutex;
use photofinish_protocol::{PlayerId, View};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

use super::Tally;
use crate::{RACES, Site, settled, wanted};

pub(super) const NAMES: [&str; 4] = ["Ana", "Ben", "Chloé", "Dev"];
const SUSPECTS: usize = 36;

pub(super) struct Foursome {
    pub code: String,
    /// The host comes first.
    players: Vec<Player>,
    /// The model: who holds each suspect, by the claims that were sent.
    holders: [Option<PlayerId>; SUSPECTS],
    races_done: u8,
    /// The host ends the game after so many races.
    game_length: u8,
    /// When each claim that has not been sent fell due.
    owed: VecDeque<Instant>,
}

struct Player {
    socket: WebSocketStream<TcpStream>,
    id: Option<PlayerId>,
    seq: u64,
    view: Value,
    /// When the claim fell due whose verdict this player has not applied yet.
    waiting_since: Option<Instant>,
}

#[derive(Deserialize)]
struct Incoming<'a> {
    r#type: &'a str,
    you: Option<PlayerId>,
    seq: Option<u64>,
    view: Option<Value>,
    ops: Option<json_patch::Patch>,
}

impl Foursome {
    /// Each `number` has addresses of its own, and a first game of its own length. So games end and
    /// begin all the time, as they would hours later.
    pub async fn start(site: &Site, number: u32, pause: Duration) -> Self {
        let code = site.room("face_up", json!({"pause_ms": pause.as_millis()})).await;
        let mut players = Vec::new();
        for (seat, name) in (0..).zip(NAMES) {
            let from = Ipv4Addr::from_bits(0x7f01_0000 + number * 4 + seat);
            players.push(Player::join(from, site.address, &code, name).await);
        }
        players[0].send(json!({"type": "start"})).await;
        let game_length = (number % u32::from(RACES)) as u8 + 1;
        let (holders, owed) = ([None; SUSPECTS], VecDeque::new());
        Self { code, players, holders, races_done: 0, game_length, owed }
    }

    /// A claim falls due. If no race is open for it, its wait for one counts as latency.
    pub fn owe_claim(&mut self) {
        self.owed.push_back(Instant::now());
    }

    /// Those that are owed will not be sent.
    pub fn forgive_claims(&mut self) {
        self.owed.clear();
    }

    /// Applies the next message to reach anybody. Safe to cancel.
    pub async fn follow(&mut self, tally: &Mutex<Tally>) {
        let (seat, message) = poll_fn(|context| {
            for (seat, player) in self.players.iter_mut().enumerate() {
                if let Poll::Ready(message) = player.socket.poll_next_unpin(context) {
                    return Poll::Ready((seat, message.expect("a socket was closed").unwrap()));
                }
            }
            Poll::Pending
        })
        .await;
        let player = &mut self.players[seat];
        let Some(bytes) = player.apply(&message) else { return };
        let mut tally = tally.lock();
        tally.patch_bytes += bytes as u64;
        if player.view["game"]["races_done"] == self.races_done
            && let Some(since) = player.waiting_since.take()
        {
            tally.latencies_ms.push(since.elapsed().as_secs_f64() * 1000.0);
        }
    }

    /// Sends whatever is due and allowed.
    pub async fn act(&mut self, tally: &Mutex<Tally>) {
        if self.players.iter().any(|player| player.waiting_since.is_some()) {
            return;
        }
        if self.races_done == self.game_length {
            tally.lock().wrong_views += self.wrong_holders();
            if self.game_length < RACES {
                self.players[0].send(json!({"type": "end"})).await;
            }
            self.players[0].send(json!({"type": "start"})).await;
            (self.holders, self.races_done, self.game_length) = ([None; SUSPECTS], 0, RACES);
        } else if !self.owed.is_empty() && self.is_racing() {
            let due = self.owed.pop_front();
            self.players.iter_mut().for_each(|player| player.waiting_since = due);
            let claimant = &mut self.players[usize::from(self.races_done) % NAMES.len()];
            let game = &claimant.view["game"];
            let suspect = wanted(game);
            let claim = json!({"type": "claim", "race": game["race"]["id"], "suspect": suspect});
            claimant.send(claim).await;
            self.holders[suspect] = claimant.id;
            self.races_done += 1;
            tally.lock().races += 1;
        }
    }

    /// Whether every claim has been answered, and nothing more will come without another.
    pub fn is_at_rest(&self) -> bool {
        self.owed.is_empty() && self.is_racing()
    }

    fn is_racing(&self) -> bool {
        self.players
            .iter()
            .map(|player| &player.view["game"])
            .all(|game| game["race"].is_object() && game["races_done"] == self.races_done)
    }

    fn wrong_holders(&self) -> usize {
        self.players.iter().filter(|player| !self.agrees_with(player)).count()
    }

    fn agrees_with(&self, player: &Player) -> bool {
        let cards = player.view["game"]["suspects"].as_array().into_iter().flatten();
        cards.map(|card| Option::deserialize(&card["holder"]).unwrap()).eq(self.holders)
    }

    /// At rest: the players whose view differs from the model, or from the host's.
    pub fn wrong_views(&self) -> usize {
        let public = self.players[0].typed_view().room;
        let is_right = |it: &Player| self.agrees_with(it) && it.typed_view().room == public;
        self.players.iter().filter(|player| !is_right(player)).count()
    }

    pub fn settled(&self) -> Value {
        settled(&self.players[0].typed_view().room)
    }
}

impl Player {
    async fn join(from: Ipv4Addr, server: SocketAddr, code: &str, name: &str) -> Self {
        let wire = TcpSocket::new_v4().unwrap();
        wire.bind((from, 0).into()).unwrap();
        let wire = wire.connect(server).await.unwrap();
        wire.set_nodelay(true).unwrap();
        let url = format!("ws://{server}/ws/{code}");
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let (socket, _) = client_async_with_config(url, wire, Some(config)).await.unwrap();
        let mut player = Self { socket, id: None, seq: 0, view: Value::Null, waiting_since: None };
        player.send(json!({"type": "join", "protocol": 1, "name": name})).await;
        while player.view.is_null() {
            let message = player.socket.next().await.unwrap().unwrap();
            player.apply(&message);
        }
        player
    }

    async fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).await.unwrap();
    }

    /// For a patch, gives its size.
    fn apply(&mut self, message: &Message) -> Option<usize> {
        let Message::Text(text) = message else { return None };
        match serde_json::from_str(text).unwrap() {
            Incoming { you: id, seq: Some(seq), view: Some(view), .. } => {
                (self.id, self.seq, self.view) = (id, seq, view);
                None
            }
            Incoming { seq, ops: Some(ops), .. } => {
                self.seq += 1;
                assert_eq!(seq, Some(self.seq), "a patch is missing");
                json_patch::patch_unsafe(&mut self.view, &ops).unwrap();
                Some(text.len())
            }
            Incoming { r#type, .. } => {
                assert_eq!(r#type, "round_trips", "{text}");
                None
            }
        }
    }

    fn typed_view(&self) -> View {
        View::deserialize(&self.view).unwrap()
    }
}
