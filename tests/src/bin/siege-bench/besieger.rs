//! What one unwelcome visitor does.

use std::{
    net::{IpAddr, SocketAddr},
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{
    io::AsyncWriteExt,
    net::{TcpSocket, TcpStream},
    time::{sleep, timeout},
};
use tokio_tungstenite::{WebSocketStream, client_async, tungstenite::Message};

use crate::Tally;

pub enum Request {
    Watch,
    Get(String),
}

pub struct Besieger {
    pub from: IpAddr,
    pub server: SocketAddr,
    pub code: String,
    pub tally: Arc<Tally>,
}

impl Besieger {
    async fn connect(&self) -> Option<TcpStream> {
        let socket = TcpSocket::new_v4().ok()?;
        socket.bind((self.from, 0).into()).ok()?;
        socket.connect(self.server).await.ok()
    }

    /// Tries until it is let in.
    async fn open(&self) -> WebSocketStream<TcpStream> {
        let url = format!("ws://{}/ws/{}", self.server, self.code);
        loop {
            if let Some(stream) = self.connect().await
                && let Ok((socket, _)) = client_async(&url, stream).await
            {
                return socket;
            }
            sleep(Duration::from_millis(1)).await;
        }
    }

    async fn join(&self, name: &str) -> WebSocketStream<TcpStream> {
        let (mut socket, key) = (self.open().await, format!("{name:-<16}"));
        let join = json!({"type": "join", "protocol": 1, "name": name, "key": key, "wait": true});
        let _ = socket.send(Message::text(join.to_string())).await;
        socket
    }

    /// Hosts the room, changes its settings as fast as it can, and comes straight back when closed.
    pub async fn flood(self) {
        loop {
            let (mut out, back) = self.join("Flood").await.split();
            let send = async {
                for forfeit in [true, false].into_iter().cycle() {
                    let change = json!({"type": "configure", "settings": {"forfeit": forfeit}});
                    if out.send(Message::text(change.to_string())).await.is_err() {
                        return;
                    }
                    self.tally.flood_messages.fetch_add(1, Relaxed);
                }
            };
            let read = back.any(|frame| std::future::ready(frame.is_ok_and(|it| it.is_close())));
            tokio::select! {
                () = send => {}
                _ = read => {}
            }
        }
    }

    /// Sits in the flooded room and never reads, but keeps talking so as not to look dead.
    pub async fn stall(self) {
        sleep(Duration::from_millis(100)).await;
        loop {
            let mut socket = self.join("Stalled").await;
            while socket.send(Message::text(r#"{"type":"ping"}"#)).await.is_ok() {
                sleep(Duration::from_millis(20)).await;
            }
            self.tally.readers_dropped.fetch_add(1, Relaxed);
        }
    }

    /// Half never send a header, and half never send a `join`.
    pub async fn keep_silent(self, number: u32) {
        sleep(Duration::from_millis(number.into())).await;
        loop {
            self.tally.silent_sockets.fetch_add(1, Relaxed);
            if number % 8 < 4 {
                self.open().await.count().await;
            } else if let Some(stream) = self.connect().await {
                let _ = timeout(Duration::from_secs(30), stream.readable()).await;
            }
        }
    }

    /// Sends these in turn, 90 times a second, which is within the limit. It reads its answers.
    pub async fn repeat(self, name: &str, commands: Vec<Value>) {
        loop {
            let (mut out, back) = self.join(name).await.split();
            let send = async {
                for command in commands.iter().cycle() {
                    sleep(Duration::from_millis(11)).await;
                    if out.send(Message::text(command.to_string())).await.is_err() {
                        return;
                    }
                    self.tally.flood_messages.fetch_add(1, Relaxed);
                }
            };
            tokio::select! {
                () = send => {}
                _ = back.count() => sleep(Duration::from_millis(100)).await,
            }
        }
    }

    /// Sends this, never reads the answer, and starts again when it is dropped.
    pub async fn never_read(self, request: Request) {
        loop {
            match &request {
                Request::Watch => {
                    let (mut socket, watch) =
                        (self.open().await, r#"{"type":"join","protocol":1,"watch":true}"#);
                    let mut message = watch;
                    while socket.send(Message::text(message)).await.is_ok() {
                        message = r#"{"type":"ping"}"#;
                        sleep(Duration::from_secs(1)).await;
                    }
                }
                Request::Get(path) => {
                    let Some(mut stream) = self.connect().await else { continue };
                    let get = format!("GET {path} HTTP/1.1\r\nHost: a\r\n\r\n");
                    let _ = stream.write_all(get.as_bytes()).await;
                    sleep(Duration::from_secs(60)).await;
                }
            }
        }
    }
}
