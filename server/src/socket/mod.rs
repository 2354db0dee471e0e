//! One task per WebSocket. It applies the socket's limits, stamps what it reads and times its Pings.

mod probe;

use std::{error::Error as _, time::Duration};

use axum::extract::ws::{CloseFrame, Message, WebSocket};
use futures_util::{FutureExt, SinkExt};
use governor::DefaultDirectRateLimiter;
use photofinish_games::{Cue, millis};
use photofinish_protocol::{
    Close, Command, CommandId, Refusal, RefusalCode, Request, RoomCommand, ServerMessage,
};
use tokio::time::{sleep_until, timeout};
use tokio_tungstenite::tungstenite;

pub use self::probe::{Nonce, Probe};
use crate::{
    limits::{JOIN_TIME, MESSAGE_BYTES, MESSAGE_RATE, STRIKES, WRITE_TIME},
    now,
    room::{Event, Frame, encode},
    rooms::Port,
};

/// How long a closing socket waits for the client's own close. Hanging up on unread bytes would
/// reset the connection, and could take the reason with it.
const LINGER: Duration = Duration::from_millis(500);

struct Socket {
    wire: WebSocket,
    port: Port,
    /// `None` until the `join`.
    probe: Option<Probe>,
    /// `None` for an address that has no limits.
    rate: Option<DefaultDirectRateLimiter>,
    strikes: u32,
    reported_ms: Option<u32>,
}

enum End {
    /// There is nobody left to tell.
    Lost,
    Close(Close),
}

impl From<axum::Error> for End {
    fn from(_: axum::Error) -> Self {
        Self::Lost
    }
}

pub(crate) async fn serve(wire: WebSocket, port: Port, unlimited: bool, on_flood: impl FnOnce()) {
    let rate = (!unlimited).then(|| MESSAGE_RATE.limiter());
    let mut socket = Socket { wire, port, probe: None, rate, strikes: 0, reported_ms: None };
    let Err(end) = socket.run().await;
    let Socket { mut wire, port, .. } = socket;
    drop(port);
    if matches!(end, End::Close(Close::Flooding)) {
        on_flood();
    }
    let _ = timeout(LINGER, async {
        if let End::Close(reason) = end {
            wire.feed(Message::text(encode(&ServerMessage::Closing { reason }))).await?;
            let frame = CloseFrame { code: reason.code(), reason: "".into() };
            wire.send(Message::Close(Some(frame))).await?;
            if matches!(reason, Close::TooBig | Close::Flooding) {
                // What follows cannot be read, or is not worth it.
                std::future::pending::<()>().await;
            }
            while let Some(Ok(_)) = wire.recv().await {}
        }
        // Answers the client's own close, if that is how it ended.
        wire.flush().await
    })
    .await;
}

impl Socket {
    async fn run(&mut self) -> Result<std::convert::Infallible, End> {
        let join_by = now() + JOIN_TIME;
        let mut timer = std::pin::pin!(sleep_until(join_by.into()));
        loop {
            let due = self.probe.as_ref().map_or(join_by, |probe| {
                probe.dead_at().map_or(probe.next_ping(), |dead| dead.min(probe.next_ping()))
            });
            timer.as_mut().reset(due.into());
            tokio::select! {
                read = self.wire.recv() => self.read(read).await?,
                frame = self.port.frames.recv() => self.write(frame).await?,
                () = &mut timer => self.wake().await?,
            }
        }
    }

    async fn wake(&mut self) -> Result<(), End> {
        // What has arrived comes first, in case it was this process that stood still.
        if let Some(read) = self.wire.recv().now_or_never() {
            self.read(read).await?;
        }
        let Some(probe) = &self.probe else {
            return self.refuse(None, Refusal::bad_message("send a `join` at once")).await;
        };
        if probe.dead_at().is_some_and(|dead| dead <= now()) {
            Err(End::Lost)
        } else if probe.next_ping() <= now() {
            self.ping(None).await
        } else {
            Ok(())
        }
    }

    async fn read(&mut self, read: Option<Result<Message, axum::Error>>) -> Result<(), End> {
        let message = match read {
            Some(Ok(Message::Close(_))) | None => return Err(End::Lost),
            Some(Ok(message)) => message,
            Some(Err(error)) => return Err(self.unreadable(&error).await),
        };
        if let Some(probe) = &mut self.probe {
            probe.heard();
        }
        if let Message::Pong(payload) = &message
            && self.sample(payload)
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
        let event = match (command, &self.probe) {
            (Err(refusal), _) => return self.refuse(id, refusal).await,
            (Ok(Command::Room(RoomCommand::Ping)), _) => {
                return self.say(&ServerMessage::Pong).await;
            }
            (Ok(Command::Room(RoomCommand::Join(join))), None) => {
                Event::Join { id: id.clone(), join }
            }
            (Ok(_), None) => {
                return self
                    .refuse(id, Refusal::bad_message("the first message is a `join`"))
                    .await;
            }
            (Ok(command), Some(_)) => Event::Command { id: id.clone(), command },
        };
        if !self.port.offer(event) {
            return self.refuse(id, RefusalCode::Busy.into()).await;
        }
        self.probe.get_or_insert_with(|| Probe::new(now()));
        Ok(())
    }

    async fn unreadable(&mut self, error: &axum::Error) -> End {
        let Some(tungstenite::Error::Capacity(_)) = error.source().and_then(|it| it.downcast_ref())
        else {
            return End::Lost;
        };
        let refusal = Refusal::bad_message(format!("a message is {MESSAGE_BYTES} bytes at most"));
        let _ = self.say(&ServerMessage::Refused { id: None, refusal }).await;
        End::Close(Close::TooBig)
    }

    /// Whether this Pong answered a Ping.
    fn sample(&mut self, payload: &[u8]) -> bool {
        let Some(probe) = &mut self.probe else { return false };
        let Some(ping) = probe.ponged(payload, now()) else { return false };
        if let Some(cue) = ping.cue {
            self.port.report(Event::Echoed { cue });
        } else if let Some(median) = probe.median().filter(|_| !probe.playing)
            && self.reported_ms.replace(millis(median)) != Some(millis(median))
        {
            self.port.report(Event::RoundTrip(median));
        }
        true
    }

    fn within_rate(&mut self) -> Result<bool, End> {
        let within = self.rate.as_ref().is_none_or(|rate| rate.check().is_ok());
        self.strikes = if within { self.strikes.saturating_sub(1) } else { self.strikes + 1 };
        if self.strikes > STRIKES { Err(End::Close(Close::Flooding)) } else { Ok(within) }
    }

    async fn write(&mut self, frame: Option<Frame>) -> Result<(), End> {
        match frame.unwrap_or(Frame::Close(Close::GoingAway)) {
            Frame::Text(text) | Frame::Droppable(text) => self.send([Message::text(text)]).await,
            Frame::Cued { cue, text } => self.ping(Some((cue, text))).await,
            Frame::Refused { id, refusal } => self.refuse(id, refusal).await,
            Frame::Playing(playing) => {
                self.probe.iter_mut().for_each(|probe| probe.playing = playing);
                Ok(())
            }
            Frame::Close(why) => Err(End::Close(why)),
        }
    }

    /// A cue leaves in the same write as its Ping, so both meet the same network.
    async fn ping(&mut self, cued: Option<(Cue, String)>) -> Result<(), End> {
        let nonce: Nonce = rand::random();
        let (cue, text) = cued.unzip();
        // Stamped before the write, after which this thread is likeliest to lose its core. A late
        // stamp would shorten the reaction of a player whose credit is at its ceiling.
        if let Some(probe) = &mut self.probe {
            probe.pinged(nonce, cue, now());
            if let Some(cue) = cue {
                self.port.report(Event::Written { cue, round_trip: probe.median() });
            }
        }
        let ping = Message::Ping(nonce.to_vec().into());
        self.send([ping].into_iter().chain(text.map(Message::text))).await
    }

    /// Before the `join`, a refusal is also the end.
    async fn refuse(&mut self, id: Option<CommandId>, refusal: Refusal) -> Result<(), End> {
        crate::telemetry::refused(refusal.code);
        self.say(&ServerMessage::Refused { id, refusal }).await?;
        if self.probe.is_some() { Ok(()) } else { Err(End::Close(Close::NotJoined)) }
    }

    async fn say(&mut self, message: &ServerMessage) -> Result<(), End> {
        self.send([Message::text(encode(message))]).await
    }

    async fn send(&mut self, messages: impl IntoIterator<Item = Message>) -> Result<(), End> {
        let write = async {
            for message in messages {
                self.wire.feed(message).await?;
            }
            self.wire.flush().await
        };
        Ok(timeout(WRITE_TIME, write).await.map_err(|_| End::Lost)??)
    }
}
