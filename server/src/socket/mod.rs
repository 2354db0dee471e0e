//! One task per WebSocket. It applies the socket's limits, stamps what it reads and times its Pings.

mod probe;
mod wire;

use std::{convert::Infallible, time::Duration};

use futures_util::FutureExt;
use governor::DefaultDirectRateLimiter;
use photofinish_games::{Cue, millis};
use photofinish_protocol::{
    Close, Command, CommandId, Refusal, RefusalCode, Request, RoomCommand, ServerMessage,
};
use tokio::time::{sleep_until, timeout};
use tungstenite::{Error, Message};

pub use self::probe::{Nonce, Probe};
pub(crate) use self::wire::Wire;
use crate::{
    limits::{JOIN_TIME, MESSAGE_BYTES, MESSAGE_RATE, STRIKES},
    now,
    room::{Event, Frame, encode},
    rooms::Port,
};

/// How long a closing socket waits for the client's own close. Hanging up on unread bytes would
/// reset the connection, and could take the reason with it.
const LINGER: Duration = Duration::from_millis(500);

pub(crate) struct Socket {
    wire: Wire,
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

impl Socket {
    /// In a box, or each `async fn` that it passed through would keep room for a copy.
    pub fn new(wire: Wire, port: Port, unlimited: bool) -> Box<Self> {
        let rate = (!unlimited).then(|| MESSAGE_RATE.limiter());
        Box::new(Self { wire, port, probe: None, rate, strikes: 0, reported_ms: None })
    }

    pub async fn serve(mut self: Box<Self>, on_flood: impl FnOnce()) {
        let Err(end) = self.run().await;
        if matches!(end, End::Close(Close::Flooding)) {
            on_flood();
        }
        let Self { wire, port, .. } = *self;
        drop(port);
        // Boxed for the same reason: an open socket has no use for it.
        let _ = Box::pin(timeout(LINGER, hang_up(wire, end))).await;
    }

    async fn run(&mut self) -> Result<Infallible, End> {
        let join_by = now() + JOIN_TIME;
        let mut timer = std::pin::pin!(sleep_until(join_by.into()));
        loop {
            tokio::select! {
                read = self.wire.recv() => self.read(read)?,
                frame = self.port.frames.next() => self.write(frame)?,
                () = &mut timer => self.wake()?,
            }
            self.wire.flush().await.map_err(|_| End::Lost)?;
            let due = self.probe.as_ref().map_or(join_by, |probe| {
                probe.dead_at().map_or(probe.next_ping(), |dead| dead.min(probe.next_ping()))
            });
            if timer.deadline() != due.into() {
                timer.as_mut().reset(due.into());
            }
        }
    }

    fn wake(&mut self) -> Result<(), End> {
        // What has arrived comes first, in case it was this process that stood still.
        if let Some(read) = self.wire.recv().now_or_never() {
            self.read(read)?;
        }
        let Some(probe) = &self.probe else {
            return self.refuse(None, Refusal::bad_message("send a `join` at once"));
        };
        if probe.dead_at().is_some_and(|dead| dead <= now()) {
            return Err(End::Lost);
        }
        if probe.next_ping() <= now() {
            self.ping(None);
        }
        Ok(())
    }

    fn read(&mut self, read: Result<Message, Error>) -> Result<(), End> {
        let message = match read {
            Err(Error::Capacity(_)) => return Err(self.too_big()),
            Ok(Message::Close(_)) | Err(_) => return Err(End::Lost),
            Ok(message) => message,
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
            (Err(refusal), _) => return self.refuse(id, refusal),
            (Ok(Command::Room(RoomCommand::Ping)), _) => {
                self.wire.send(&encode(&ServerMessage::Pong));
                return Ok(());
            }
            (Ok(Command::Room(RoomCommand::Join(join))), None) => {
                Event::Join { id: id.clone(), join }
            }
            (Ok(_), None) => {
                return self.refuse(id, Refusal::bad_message("the first message is a `join`"));
            }
            (Ok(command), Some(_)) => Event::Command { id: id.clone(), command },
        };
        if !self.port.offer(event) {
            return self.refuse(id, RefusalCode::Busy.into());
        }
        self.probe.get_or_insert_with(|| Probe::new(now()));
        Ok(())
    }

    fn too_big(&mut self) -> End {
        let refusal = Refusal::bad_message(format!("a message is {MESSAGE_BYTES} bytes at most"));
        self.wire.send(&encode(&ServerMessage::Refused { id: None, refusal }));
        End::Close(Close::TooBig)
    }

    /// Whether this Pong answered a Ping.
    fn sample(&mut self, payload: &[u8]) -> bool {
        let Some(probe) = &mut self.probe else { return false };
        let Some(ping) = probe.ponged(payload, now()) else { return false };
        if let Some(cue) = ping.cue {
            self.port.report(Event::Echoed { cue });
        } else if !probe.playing
            && let Some(median) = probe.median()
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

    fn write(&mut self, frame: Option<Frame>) -> Result<(), End> {
        match frame.unwrap_or(Frame::Close(Close::GoingAway)) {
            Frame::Text(text) | Frame::Droppable(text) => self.wire.send(&text),
            // A cue leaves in the same write as its Ping, so both meet the same network.
            Frame::Cued { cue, text } => {
                self.ping(Some(cue));
                self.wire.send(&text);
            }
            Frame::Refused { id, refusal } => self.refuse(id, refusal)?,
            Frame::Playing(playing) => self.probe.iter_mut().for_each(|it| it.playing = playing),
            Frame::Close(why) => return Err(End::Close(why)),
        }
        Ok(())
    }

    fn ping(&mut self, cue: Option<Cue>) {
        let nonce: Nonce = rand::random();
        // Stamped before the write, after which this thread is likeliest to lose its core. A late
        // stamp would shorten the reaction of a player whose credit is at its ceiling.
        if let Some(probe) = &mut self.probe {
            probe.pinged(nonce, cue, now());
            if let Some(cue) = cue {
                self.port.report(Event::Written { cue, round_trip: probe.median() });
            }
        }
        self.wire.ping(nonce);
    }

    /// Before the `join`, a refusal is also the end.
    fn refuse(&mut self, id: Option<CommandId>, refusal: Refusal) -> Result<(), End> {
        crate::telemetry::refused(refusal.code);
        self.wire.send(&encode(&ServerMessage::Refused { id, refusal }));
        if self.probe.is_some() { Ok(()) } else { Err(End::Close(Close::NotJoined)) }
    }
}

async fn hang_up(mut wire: Wire, end: End) -> std::io::Result<()> {
    // The client's own close is answered, if that is how it ended.
    let End::Close(reason) = end else { return wire.flush().await };
    wire.send(&encode(&ServerMessage::Closing { reason }));
    wire.close(reason.code());
    wire.flush().await?;
    if matches!(reason, Close::TooBig | Close::Flooding) {
        // What follows cannot be read, or is not worth it.
        std::future::pending::<()>().await;
    }
    while wire.recv().await.is_ok() {}
    Ok(())
}
