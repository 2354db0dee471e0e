//! A client that knows nothing but JSON, so that a change on the wire shows in the tests.

use std::{
    net::SocketAddr,
    time::{Duration, Instant},
};

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    sync::mpsc,
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Error, Message, client::IntoClientRequest},
};
use tokio_util::{either::Either, task::AbortOnDropHandle};

use crate::{Trust, held_pongs::hold_pongs, in_time};

#[derive(Clone, Debug, PartialEq)]
pub enum Heard {
    Message(Value),
    /// With the close code, if there was one.
    Closed(Option<u16>),
}

/// It answers Pings by itself, as a browser does. Dropping it cuts the connection with no close.
pub struct Client {
    outgoing: mpsc::UnboundedSender<Message>,
    incoming: mpsc::UnboundedReceiver<(Heard, Instant)>,
    _socket: AbortOnDropHandle<()>,
    pub(crate) seq: u64,
    /// The game clock, as last told.
    pub now_ms: u64,
    /// With every patch so far taken applied.
    pub view: Value,
    /// The latest one.
    pub welcome: Value,
    /// Every message taken so far.
    pub history: Vec<Value>,
    /// When the last of them came off the socket.
    pub heard_at: Instant,
}

impl Client {
    pub async fn connect(request: impl IntoClientRequest + Unpin) -> Result<Self, Error> {
        let (socket, _) = tokio_tungstenite::connect_async_with_config(request, None, true).await?;
        Ok(Self::on(socket))
    }

    /// With a `pong_delay` it sends each Pong so much later, to be credited lag that it has not.
    pub async fn open(
        to: SocketAddr,
        trust: Option<&Trust>,
        code: &str,
        pong_delay: Duration,
    ) -> Result<Self, Error> {
        let wire = match trust {
            Some(trust) => Either::Left(trust.connect(to).await?),
            None => {
                let wire = TcpStream::connect(to).await?;
                wire.set_nodelay(true)?;
                Either::Right(wire)
            }
        };
        let wire = match pong_delay {
            Duration::ZERO => Either::Left(wire),
            delay => Either::Right(hold_pongs(wire, delay)),
        };
        Ok(Self::on(tokio_tungstenite::client_async(format!("ws://{to}/ws/{code}"), wire).await?.0))
    }

    fn on(
        mut socket: WebSocketStream<impl AsyncRead + AsyncWrite + Unpin + Send + 'static>,
    ) -> Self {
        let (outgoing, mut to_send) = mpsc::unbounded_channel();
        let (heard, incoming) = mpsc::unbounded_channel();
        let socket = tokio::spawn(async move {
            let code = loop {
                tokio::select! {
                    Some(message) = to_send.recv() => drop(socket.send(message).await),
                    read = socket.next() => match read {
                        Some(Ok(Message::Text(text))) => {
                            let at = Instant::now();
                            let _ = heard.send((Heard::Message(text.parse().unwrap()), at));
                        }
                        Some(Ok(Message::Close(frame))) => break frame.map(|it| it.code.into()),
                        Some(Ok(_)) => {}
                        Some(Err(_)) | None => break None,
                    },
                }
            };
            let _ = heard.send((Heard::Closed(code), Instant::now()));
            let _ = socket.flush().await;
        });
        Self {
            outgoing,
            incoming,
            _socket: AbortOnDropHandle::new(socket),
            seq: 0,
            now_ms: 0,
            view: Value::Null,
            welcome: Value::Null,
            history: Vec::new(),
            heard_at: Instant::now(),
        }
    }

    pub fn send(&self, message: Value) {
        self.send_frame(Message::text(message.to_string()));
    }

    pub fn send_frame(&self, frame: Message) {
        let _ = self.outgoing.send(frame);
    }

    /// `how` holds the `join`'s `name`, `token` or `watch`.
    pub fn join(&self, how: Value) {
        let mut join = json!({"type": "join", "protocol": 1});
        json_patch::merge(&mut join, &how);
        self.send(join);
    }

    /// Takes one message, checks what the protocol promises of it, and follows the view. Safe to
    /// cancel.
    pub async fn next(&mut self) -> Heard {
        let next = in_time("a message", self.incoming.recv()).await;
        let (heard, at) = next.unwrap_or((Heard::Closed(None), Instant::now()));
        self.heard_at = at;
        let Heard::Message(message) = &heard else { return heard };
        if message["type"] == "welcome" {
            (self.welcome, self.view) = (message.clone(), message["view"].clone());
            self.seq = message["seq"].as_u64().unwrap();
        } else if message["type"] == "patch" {
            self.seq += 1;
            assert_eq!(message["seq"], self.seq);
            let ops: json_patch::Patch = serde_json::from_value(message["ops"].clone()).unwrap();
            assert!(!ops.is_empty());
            json_patch::patch(&mut self.view, &ops).unwrap();
        }
        self.now_ms = message["now"].as_u64().unwrap_or(self.now_ms);
        self.history.push(message.clone());
        heard
    }

    /// The next message of this type. A refusal that was not expected fails the test.
    pub async fn expect(&mut self, kind: &str) -> Value {
        in_time(kind, async {
            loop {
                match self.next().await {
                    Heard::Message(message) if message["type"] == kind => return message,
                    Heard::Message(message) => assert_ne!(message["type"], "refused", "{message}"),
                    closed => panic!("{closed:?} while waiting for {kind}"),
                }
            }
        })
        .await
    }

    /// Sends a command, and gives the code of its refusal.
    pub async fn refusal_of(&mut self, command: Value) -> String {
        self.send(command);
        self.expect("refused").await["code"].as_str().unwrap().into()
    }

    /// Takes messages until the view is as wanted.
    pub async fn until(&mut self, holds: impl Fn(&Value) -> bool) {
        while !holds(&self.view) {
            self.expect("patch").await;
        }
    }

    /// Like `expect("patch")`, but it passes over a claim that came too late.
    async fn next_patch(&mut self) {
        loop {
            match self.next().await {
                Heard::Message(message) if message["type"] == "patch" => return,
                Heard::Message(message) => {
                    assert!(
                        message["type"] != "refused" || message["code"] == "too_late",
                        "{message}"
                    );
                }
                closed => panic!("{closed:?} while waiting for a patch"),
            }
        }
    }

    /// Takes messages until the socket is closed, and gives the close code.
    pub async fn closed(&mut self) -> Option<u16> {
        in_time("a close", async {
            loop {
                if let Heard::Closed(code) = self.next().await {
                    return code;
                }
            }
        })
        .await
    }

    pub fn id(&self) -> Value {
        self.welcome["you"].clone()
    }

    /// What to `join` with to return to this seat.
    pub fn ticket(&self) -> Value {
        json!({"token": self.welcome["token"]})
    }

    /// Waits for a race of Face Up, and gives the right claim for it.
    pub async fn reveal(&mut self) -> Value {
        while !self.view["game"]["race"].is_object() {
            self.next_patch().await;
        }
        let game = &self.view["game"];
        json!({"type": "claim", "race": game["race"]["id"], "suspect": wanted(game)})
    }

    /// Waits until so many races of Face Up have been judged.
    pub async fn races_done(&mut self, races: u64) {
        self.until(|view| view["game"]["races_done"].as_u64() >= Some(races)).await;
    }

    /// Claims rightly at each reveal until so many races have been judged.
    pub async fn win_until(&mut self, races: u64) {
        while self.view["game"]["races_done"].as_u64() < Some(races) {
            let claim = self.reveal().await;
            self.send(claim.clone());
            // The race ends with its verdict. On a loaded machine a stall may also end it, and then
            // the claim is too late.
            while self.view["game"]["race"]["id"] == claim["race"] {
                self.next_patch().await;
            }
        }
    }
}

/// The index of the suspect whom the open race's clues describe.
pub fn wanted(game: &Value) -> usize {
    let clues = &game["race"]["clues"];
    let fits = |card: &Value| ["top", "middle", "bottom"].iter().all(|at| card[at] == clues[at]);
    game["suspects"].as_array().unwrap().iter().position(fits).unwrap()
}
