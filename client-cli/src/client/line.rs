//! The task behind a [`Connection`](super::Connection): one socket after another, until the end.
//!
//! It never waits for its reader while a socket is open: a Pong that left late would be counted
//! as lag.

use std::{convert::Infallible, time::Duration};

use futures_util::{SinkExt, StreamExt};
use photofinish_protocol::{
    Close, Command, Join, PROTOCOL, Refusal, RefusalCode, RoomCode, RoomCommand, ServerMessage,
};
use serde_json::Value;
use tokio::{
    sync::mpsc,
    time::{Instant, sleep, sleep_until, timeout},
};
use tokio_tungstenite::tungstenite::Message;

use super::{End, Entry, Error, Event, Role, Server, mirror::Mirror, server::Socket};

/// After this much silence a `ping` goes out; after as much again the socket is given up.
const SILENCE: Duration = Duration::from_secs(3);
const FIRST_RETRY: Duration = Duration::from_millis(200);
const SLOWEST_RETRY: Duration = Duration::from_secs(4);
/// Somebody who has never been in the room would rather hear why than wait, unless the server
/// has said that it is busy.
const TRIES_TO_ENTER: u32 = 3;

/// Why one socket is over.
enum Break {
    Retry(Error),
    End(End),
}

impl From<Error> for Break {
    fn from(error: Error) -> Self {
        if error.may_pass() { Self::Retry(error) } else { Self::End(End::Failed(error)) }
    }
}

pub(super) struct Line {
    server: Server,
    code: RoomCode,
    entry: Entry,
    outbox: mpsc::Receiver<Command>,
    inbox: mpsc::Sender<Event>,
    /// Whether any socket has been welcomed.
    entered: bool,
    /// Since the last welcome.
    failures: u32,
    /// The refusal of a host link's key, until it is reported.
    bad_host_key: Option<Refusal>,
}

impl Line {
    pub fn new(
        server: Server,
        code: RoomCode,
        entry: Entry,
        outbox: mpsc::Receiver<Command>,
        inbox: mpsc::Sender<Event>,
    ) -> Self {
        Self { server, code, entry, outbox, inbox, entered: false, failures: 0, bad_host_key: None }
    }

    pub async fn run(mut self) {
        let mut was_busy = false;
        let end = loop {
            let Err(broken) = self.converse().await;
            self.failures += 1;
            match broken {
                Break::End(end) => break end,
                Break::Retry(_) if !self.entered && was_busy => {}
                Break::Retry(error) if !self.entered && error.is_busy() => {
                    was_busy = true;
                    let _ = self.inbox.send(Event::Busy(error)).await;
                }
                Break::Retry(error) if !self.entered && self.failures >= TRIES_TO_ENTER => {
                    break End::Failed(error);
                }
                Break::Retry(_) if self.entered && self.failures == 1 => {
                    let _ = self.inbox.send(Event::Reconnecting).await;
                }
                Break::Retry(_) => {}
            }
            sleep(backoff(self.failures).mul_f64(rand::random_range(0.5..1.0))).await;
        };
        let end = match end {
            End::Failed(error) if self.bad_host_key.is_some() => {
                End::Failed(Error::AfterBadHostKey(error.into()))
            }
            end => end,
        };
        let _ = self.inbox.send(Event::Ended(end)).await;
    }

    async fn converse(&mut self) -> Result<Infallible, Break> {
        // Unlike a failed socket, this tells a room that is gone from a server that is away.
        self.server.room(self.code).await?;
        let mut socket = self.server.open_socket(self.code).await?;
        self.write(&mut socket, RoomCommand::Join(self.join()).into()).await?;

        let mut mirror = None;
        let (mut alarm, mut pinged) = (Instant::now() + SILENCE, false);
        loop {
            tokio::select! {
                biased;
                frame = socket.next() => {
                    (alarm, pinged) = (Instant::now() + SILENCE, false);
                    match frame {
                        Some(Ok(Message::Text(text))) => self.read(&text, &mut mirror)?,
                        Some(Ok(Message::Ping(_))) => self.written(socket.flush()).await?,
                        Some(Ok(Message::Close(frame))) => {
                            let code = frame.map(|frame| frame.code.into());
                            // A proxy may close with 1000 too, so only `closing` means `Left`.
                            let reason = code.and_then(Close::from_code);
                            return Err(self.closed(reason.filter(|&why| why != Close::Left)));
                        }
                        Some(Ok(_)) => {}
                        Some(Err(error)) => return Err(self.lost(error)),
                        None => return Err(self.closed(None)),
                    }
                }
                Some(command) = self.outbox.recv(), if mirror.is_some() => {
                    self.write(&mut socket, command).await?;
                }
                () = sleep_until(alarm) => {
                    if pinged {
                        return Err(self.lost("no answer"));
                    }
                    (alarm, pinged) = (Instant::now() + SILENCE, true);
                    self.write(&mut socket, RoomCommand::Ping.into()).await?;
                }
            }
        }
    }

    fn join(&self) -> Join {
        let join = Join { protocol: PROTOCOL, ..Join::default() };
        match self.entry.clone() {
            Entry::Watch { key } => Join { watch: true, key: Some(key), ..join },
            Entry::Seat { token: token @ Some(_), host_key, .. } => {
                Join { token, host_key, ..join }
            }
            Entry::Seat { name, key, wait, host_key, .. } => {
                Join { name: Some(name.to_string()), key: Some(key), wait, host_key, ..join }
            }
        }
    }

    fn read(&mut self, text: &str, mirror: &mut Option<Mirror>) -> Result<(), Break> {
        let message = serde_json::from_str::<ServerMessage<Value, json_patch::Patch>>(text);
        let event = match (message.unwrap_or(ServerMessage::Unknown), mirror.as_mut()) {
            (ServerMessage::Welcome { you, token, guest, seq, now, view }, _) => {
                let role = you.map(Role::Player).or(guest.map(Role::Guest));
                let fresh = Mirror { json: view, seq, role: role.unwrap_or(Role::Watcher) };
                let room = mirror.insert(fresh).snapshot(now).map_err(|_| Error::Outdated)?;
                if let Entry::Seat { token: kept, host_key, .. } = &mut self.entry {
                    (*kept, *host_key) = (token.clone(), None);
                }
                (self.entered, self.failures) = (true, 0);
                while self.outbox.try_recv().is_ok() {}
                Event::Welcome { token, room }
            }
            (ServerMessage::Patch { seq, now, ops }, Some(mirror)) => {
                mirror.patch(seq, &ops).map_err(|_| self.lost("a patch did not apply"))?;
                Event::Changed(mirror.snapshot(now).map_err(|_| Error::Outdated)?)
            }
            (ServerMessage::Refused { refusal, .. }, Some(_)) => Event::Refused(refusal),
            (ServerMessage::Refused { refusal, .. }, None) => return Err(self.turned_away(refusal)),
            (ServerMessage::RoundTrips { ms }, _) => Event::RoundTrips(ms),
            (ServerMessage::Hand { player, hand }, _) => Event::Hand(player, hand),
            (ServerMessage::Chat(line), _) => Event::Chat(line),
            (ServerMessage::ChatHistory { lines }, _) => Event::ChatHistory(lines),
            (ServerMessage::Reaction { player, reaction }, _) => Event::Reaction(player, reaction),
            (ServerMessage::Closing { reason }, _) => return Err(self.closed(Some(reason))),
            (ServerMessage::Patch { .. } | ServerMessage::Pong | ServerMessage::Unknown, _) => {
                return Ok(());
            }
        };
        // A reader this far behind is away. It gets a new welcome once it has caught up.
        let bad_host_key = self.bad_host_key.take_if(|_| self.entered).map(Event::Refused);
        let sent =
            [event].into_iter().chain(bad_host_key).all(|it| self.inbox.try_send(it).is_ok());
        if sent { Ok(()) } else { Err(self.lost("nobody is reading")) }
    }

    fn turned_away(&mut self, refusal: Refusal) -> Break {
        let Entry::Seat { token, host_key, .. } = &mut self.entry else {
            return Error::Refused(refusal).into();
        };
        match refusal.code {
            RefusalCode::BadToken if !self.entered && token.is_some() => *token = None,
            RefusalCode::BadHostKey if host_key.is_some() => {
                (*host_key, self.bad_host_key) = (None, Some(refusal.clone()));
            }
            RefusalCode::RoomFull if host_key.is_some() => return Error::NoSeatForHost.into(),
            _ => return Error::Refused(refusal).into(),
        }
        self.failures = 0;
        Break::Retry(Error::Refused(refusal))
    }

    async fn write(&self, socket: &mut Socket, command: Command) -> Result<(), Break> {
        let text = serde_json::to_string(&command).map_err(|error| self.lost(error))?;
        self.written(socket.send(Message::text(text))).await
    }

    async fn written(
        &self,
        writing: impl Future<Output = Result<(), impl ToString>>,
    ) -> Result<(), Break> {
        let outcome = timeout(SILENCE, writing).await.map_err(|late| self.lost(late))?;
        outcome.map_err(|error| self.lost(error))
    }

    fn closed(&self, reason: Option<Close>) -> Break {
        match reason {
            Some(Close::Left) => Break::End(End::Left),
            Some(Close::Replaced) => Break::End(End::Replaced),
            Some(Close::Removed) => Break::End(End::Removed),
            _ => self.lost("connection closed"),
        }
    }

    fn lost(&self, cause: impl ToString) -> Break {
        let server = self.server.url().to_string();
        Break::Retry(Error::Unreachable { server, cause: cause.to_string() })
    }
}

fn backoff(failures: u32) -> Duration {
    FIRST_RETRY.saturating_mul(2u32.saturating_pow(failures.saturating_sub(1))).min(SLOWEST_RETRY)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn s2_retries_slow_down_to_a_ceiling() {
        let waits = [1, 2, 3, 6, u32::MAX].map(|failures| backoff(failures).as_millis());
        assert_eq!(waits, [200, 400, 800, 4000, 4000]);
    }
}
