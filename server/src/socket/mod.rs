//! One task per WebSocket. It applies the socket's limits, passes on what it reads, and times its Pings.

mod pings;
mod waking;

use std::{convert::Infallible, time::Duration};

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use futures_util::{FutureExt, SinkExt};
use governor::DefaultDirectRateLimiter;
use photofinish_games::{RevealId, millis};
use photofinish_protocol::{
    Close, Command, CommandId, Refusal, RefusalCode, Request, RoomCommand, ServerMessage,
};
use tokio::time::{sleep_until, timeout};

pub use self::pings::{Nonce, Pings};
use crate::{
    limits::{JOIN_TIME, MESSAGE_BYTES, MESSAGE_RATE, STRIKES, WRITE_TIME},
    live::RoomChannel,
    now,
    room::{Event, Frame, LimitedAddress, PingMode, encode},
};

/// A client's messages are tiny. The buffer grows for one that is not.
const READ_BUFFER: usize = 256;
/// How long a closing socket waits for the client's own close. Hanging up on unread bytes would
/// reset the connection, and the client could lose the reason.
const LINGER: Duration = Duration::from_millis(500);

pub(crate) struct Socket {
    stream: WebSocket,
    /// Messages for the next write.
    unsent: Vec<Message>,
    room: RoomChannel,
    /// `None` until the `join`.
    pings: Option<Pings>,
    /// Both are `None` for an address that has no limits.
    address: Option<LimitedAddress>,
    rate: Option<DefaultDirectRateLimiter>,
    strikes: u32,
    /// The round trip that the room was last told of.
    reported_ms: Option<u32>,
}

#[derive(Debug)]
enum End {
    /// The client has closed the socket, or its link is dead.
    Lost,
    Close(Close),
}

impl Socket {
    pub fn configure(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
        let upgrade = upgrade.read_buffer_size(READ_BUFFER);
        upgrade.max_frame_size(MESSAGE_BYTES).max_message_size(MESSAGE_BYTES)
    }

    /// Boxed, because each `async fn` that it passes through would reserve space for a copy.
    pub fn new(stream: WebSocket, room: RoomChannel, address: Option<LimitedAddress>) -> Box<Self> {
        let rate = address.map(|_| MESSAGE_RATE.limiter());
        let unsent = Vec::new();
        Box::new(Self {
            stream,
            unsent,
            room,
            pings: None,
            address,
            rate,
            strikes: 0,
            reported_ms: None,
        })
    }

    pub async fn serve(mut self: Box<Self>, on_flood: impl FnOnce()) {
        tracing::debug!("opened");
        let Err(end) = self.run().await;
        tracing::debug!(?end, "closed");
        if matches!(end, End::Close(Close::Flooding)) {
            on_flood();
        }
        let Self { stream, unsent, room, .. } = *self;
        drop(room);
        // Boxed, so that an open socket reserves no space for it.
        let _ = Box::pin(timeout(LINGER, close(stream, unsent, end))).await;
    }

    async fn run(&mut self) -> Result<Infallible, End> {
        let join_by = now() + JOIN_TIME;
        let mut timer = std::pin::pin!(sleep_until(join_by.into()));
        loop {
            tokio::select! {
                read = self.stream.recv() => self.read(read)?,
                frame = self.room.next_frame() => self.queue_frame(frame)?,
                () = &mut timer => self.on_timer()?,
            }
            if !self.unsent.is_empty() {
                let writing = write_all(&mut self.stream, std::mem::take(&mut self.unsent));
                // Boxed, so that a socket that waits reserves no space for it.
                Box::pin(timeout(WRITE_TIME, writing))
                    .await
                    .ok()
                    .and_then(Result::ok)
                    .ok_or(End::Lost)?;
                self.pings.iter_mut().for_each(|pings| pings.wrote(now()));
            }
            let due = self.pings.as_ref().map_or(join_by, |pings| {
                [pings.dead_at(), pings.next_wake()]
                    .into_iter()
                    .flatten()
                    .fold(pings.next_ping(), Ord::min)
            });
            if timer.deadline() != due.into() {
                timer.as_mut().reset(due.into());
            }
        }
    }

    fn send(&mut self, message: &ServerMessage) {
        self.unsent.push(Message::text(encode(message)));
    }

    fn on_timer(&mut self) -> Result<(), End> {
        // Read first. If this process was stalled, the silence is not the client's.
        if let Some(read) = self.stream.recv().now_or_never() {
            self.read(read)?;
        }
        let Some(pings) = &self.pings else {
            return self.refuse(None, Refusal::bad_message("send a `join` at once"));
        };
        if pings.dead_at().is_some_and(|dead| dead <= now()) {
            return Err(End::Lost);
        }
        if pings.next_ping() <= now() {
            self.ping(None);
        } else if pings.next_wake().is_some_and(|at| at <= now()) {
            self.send(&ServerMessage::Wake);
        }
        Ok(())
    }

    fn read(&mut self, read: Option<Result<Message, axum::Error>>) -> Result<(), End> {
        let message = match read.ok_or(End::Lost)? {
            Ok(Message::Close(_)) => return Err(End::Lost),
            Ok(message) => message,
            Err(error) => return Err(if is_too_big(error) { self.too_big() } else { End::Lost }),
        };
        if let Some(pings) = &mut self.pings {
            pings.heard(now());
        }
        if let Message::Pong(payload) = &message
            && self.record_pong(payload)
        {
            return Ok(());
        }
        let within_rate = self.within_rate()?;
        let Request { id, command } = match &message {
            Message::Text(text) => Request::parse(text),
            Message::Binary(_) => {
                Request { id: None, command: Err(Refusal::bad_message("send text, not binary")) }
            }
            _ => return Ok(()),
        };
        let command = if within_rate { command } else { Err(RefusalCode::RateLimited.into()) };
        if let Ok(command) = &command {
            tracing::debug!(r#type = command_type(command), "received");
        }
        let event = match (command, &self.pings) {
            (Err(refusal), _) => return self.refuse(id, refusal),
            (Ok(Command::Room(RoomCommand::Ping)), _) => {
                self.send(&ServerMessage::Pong);
                return Ok(());
            }
            (Ok(Command::Room(RoomCommand::Echo { n })), Some(_)) => {
                if self.pings.as_mut().is_some_and(|pings| pings.echoed(n, now())) {
                    self.report_round_trip();
                }
                return Ok(());
            }
            (Ok(Command::Room(RoomCommand::Join(join))), None) => {
                Event::Join { id: id.clone(), join, address: self.address }
            }
            (Ok(_), None) => {
                return self.refuse(id, Refusal::bad_message("the first message is a `join`"));
            }
            (Ok(command), Some(_)) => Event::Command { id: id.clone(), command },
        };
        let has_screen = matches!(&event, Event::Join { join, .. } if join.screen);
        if !self.room.offer(event) {
            return self.refuse(id, RefusalCode::Busy.into());
        }
        self.pings.get_or_insert_with(|| Pings::new(has_screen, now()));
        Ok(())
    }

    fn too_big(&mut self) -> End {
        let refusal = Refusal::bad_message(format!("a message is {MESSAGE_BYTES} bytes at most"));
        self.send(&ServerMessage::Refused { id: None, refusal });
        End::Close(Close::TooBig)
    }

    /// Whether this Pong answered a Ping.
    fn record_pong(&mut self, payload: &[u8]) -> bool {
        let Some(pings) = &mut self.pings else { return false };
        let Some(ping) = pings.ponged(payload, now()) else { return false };
        if let Some(reveal) = ping.reveal {
            self.room.report(Event::Ponged { reveal });
        } else if let Some(n) = pings.start_echo(rand::random(), now()) {
            self.send(&ServerMessage::Echo { n });
        }
        self.report_round_trip();
        true
    }

    /// Tells the room, between games, if it has changed.
    fn report_round_trip(&mut self) {
        let pings = self.pings.as_ref().filter(|pings| pings.ping_mode == PingMode::BetweenGames);
        if let Some(median) = pings.and_then(Pings::median)
            && self.reported_ms.replace(millis(median)) != Some(millis(median))
        {
            self.room.report(Event::RoundTrip(median));
        }
    }

    fn within_rate(&mut self) -> Result<bool, End> {
        let within = self.rate.as_ref().is_none_or(|rate| rate.check().is_ok());
        self.strikes = if within { self.strikes.saturating_sub(1) } else { self.strikes + 1 };
        if self.strikes > STRIKES { Err(End::Close(Close::Flooding)) } else { Ok(within) }
    }

    fn queue_frame(&mut self, frame: Option<Frame>) -> Result<(), End> {
        match frame.unwrap_or(Frame::Close(Close::GoingAway)) {
            Frame::Text(text) | Frame::Droppable(text) => self.unsent.push(Message::text(text)),
            // A reveal leaves in the same write as its Ping, so both meet the same network.
            Frame::Reveal { reveal, text } => {
                self.ping(Some(reveal));
                self.unsent.push(Message::text(text));
            }
            Frame::Refused { id, refusal } => self.refuse(id, refusal)?,
            Frame::PingMode(mode) => self.pings.iter_mut().for_each(|pings| pings.ping_mode = mode),
            Frame::Close(why) => return Err(End::Close(why)),
        }
        Ok(())
    }

    fn ping(&mut self, reveal: Option<RevealId>) {
        let nonce: Nonce = rand::random();
        // Stamped before the write, after which this thread is likeliest to lose its core. A late
        // stamp would shorten the reaction of a player whose credit is at the cap.
        if let Some(pings) = &mut self.pings {
            pings.pinged(nonce, reveal, now());
            if let Some(reveal) = reveal {
                let (round_trip, has_screen) = (pings.median(), pings.has_screen());
                self.room.report(Event::Written { reveal, round_trip, has_screen });
            }
        }
        self.unsent.push(Message::Ping(nonce.to_vec().into()));
    }

    /// Before the `join`, a refusal also closes the socket.
    fn refuse(&mut self, id: Option<CommandId>, refusal: Refusal) -> Result<(), End> {
        crate::metrics::refused(refusal.code);
        tracing::debug!(code = ?refusal.code, "refused");
        self.send(&ServerMessage::Refused { id, refusal });
        if self.pings.is_some() { Ok(()) } else { Err(End::Close(Close::NotJoined)) }
    }
}

/// The messages leave in one write, if the system takes it all.
async fn write_all(stream: &mut WebSocket, unsent: Vec<Message>) -> Result<(), axum::Error> {
    for message in unsent {
        stream.feed(message).await?;
    }
    stream.flush().await
}

async fn close(
    mut stream: WebSocket,
    mut unsent: Vec<Message>,
    end: End,
) -> Result<(), axum::Error> {
    // The flush answers the client's own close, if there was one.
    let End::Close(reason) = end else { return stream.flush().await };
    unsent.push(Message::text(encode(&ServerMessage::Closing { reason })));
    unsent.push(Message::Close(Some(CloseFrame { code: reason.code(), reason: "".into() })));
    write_all(&mut stream, unsent).await?;
    if matches!(reason, Close::TooBig | Close::Flooding) {
        // Wait without reading: the rest of the input is unreadable, or a flood.
        std::future::pending::<()>().await;
    }
    while let Some(Ok(_)) = stream.recv().await {}
    Ok(())
}

fn is_too_big(error: axum::Error) -> bool {
    matches!(error.into_inner().downcast_ref(), Some(tungstenite::Error::Capacity(_)))
}

/// For the log. The rest of a command may hold a token, a name or chat.
fn command_type(command: &Command) -> String {
    serde_json::json!(command)["type"].as_str().unwrap_or_default().into()
}
