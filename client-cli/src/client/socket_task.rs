//! The task behind a [`Connection`](super::Connection). It opens sockets and retries them.
//!
//! While a socket is open it never waits for the receiver of its events, since the server would
//! count a late Pong as lag.

use std::{convert::Infallible, time::Duration};

use futures_util::{SinkExt, StreamExt};
use photofinish_protocol::{
    Close, Command, Gesture, Join, PROTOCOL, Refusal, RefusalCode, RoomCode, RoomCommand,
    ServerMessage, Token,
};
use serde_json::Value;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep, sleep_until, timeout},
};
use tokio_tungstenite::tungstenite::Message;

use super::{
    EndReason, Error, Event, JoinRequest, Role, Server, server::Socket, snapshot::PatchedView,
};

/// After this long without a frame a `ping` is sent. After as long again the socket is dropped.
const IDLE_TIMEOUT: Duration = Duration::from_secs(3);
const FIRST_RETRY: Duration = Duration::from_millis(200);
const SLOWEST_RETRY: Duration = Duration::from_secs(4);
/// A first join fails after this many tries, unless the server has said to wait.
const TRIES_TO_JOIN: u32 = 3;

#[derive(Debug)]
pub(super) enum Request {
    Send(Command),
    /// Answered once the socket is closed.
    HangUp(oneshot::Sender<()>),
}

enum Disconnect {
    Retry(Error),
    End(EndReason),
}

impl From<Error> for Disconnect {
    fn from(error: Error) -> Self {
        if error.is_temporary() { Self::Retry(error) } else { Self::End(EndReason::Failed(error)) }
    }
}

pub(super) struct SocketTask {
    server: Server,
    code: RoomCode,
    request: JoinRequest,
    has_screen: bool,
    /// The token to rejoin with: from the last welcome, or else from the request.
    token: Option<Token>,
    commands: mpsc::Receiver<Request>,
    events: mpsc::Sender<Event>,
    has_joined: bool,
    /// Failed sockets since the last welcome.
    failures: u32,
    /// The refusal of a host link's key, until it is reported.
    bad_host_key: Option<Refusal>,
    /// The last refusal since the welcome. A guest's `join` can still be refused then.
    last_refusal: Option<Refusal>,
}

impl SocketTask {
    pub fn new(
        server: Server,
        code: RoomCode,
        request: JoinRequest,
        has_screen: bool,
        commands: mpsc::Receiver<Request>,
        events: mpsc::Sender<Event>,
    ) -> Self {
        let token =
            if let JoinRequest::Seat { token, .. } = &request { token.clone() } else { None };
        Self {
            server,
            code,
            request,
            has_screen,
            token,
            commands,
            events,
            has_joined: false,
            failures: 0,
            bad_host_key: None,
            last_refusal: None,
        }
    }

    pub async fn run(mut self) {
        let mut waits_for = None;
        let end = loop {
            let Err(disconnect) = self.run_socket().await;
            waits_for.take_if(|_| self.has_joined && self.failures == 0);
            self.failures += 1;
            match disconnect {
                Disconnect::End(end) => break end,
                Disconnect::Retry(error)
                    if error.is_resting() || (!self.has_joined && error.is_busy()) =>
                {
                    if std::mem::replace(&mut waits_for, error.refusal_code()) != waits_for {
                        let _ = self.events.send(Event::Busy(error)).await;
                    }
                }
                Disconnect::Retry(_) if waits_for.is_some() => {}
                Disconnect::Retry(error) if !self.has_joined && self.failures >= TRIES_TO_JOIN => {
                    break EndReason::Failed(error);
                }
                Disconnect::Retry(_) if self.has_joined && self.failures == 1 => {
                    let _ = self.events.send(Event::Reconnecting).await;
                }
                Disconnect::Retry(_) => {}
            }
            let is_resting = waits_for == Some(RefusalCode::RoomResting);
            let wait = if is_resting { SLOWEST_RETRY } else { backoff(self.failures) };
            sleep(wait.mul_f64(rand::random_range(0.5..1.0))).await;
        };
        let end = match end {
            EndReason::Failed(error) if self.bad_host_key.is_some() => {
                EndReason::Failed(Error::AfterBadHostKey(error.into()))
            }
            end => end,
        };
        let _ = self.events.send(Event::Ended(end)).await;
    }

    async fn run_socket(&mut self) -> Result<Infallible, Disconnect> {
        // Ask by HTTP first, because a failed socket does not say whether the room is gone.
        self.server.room(self.code).await?;
        let mut socket = self.server.open_socket(self.code).await?;
        self.write(&mut socket, RoomCommand::Join(self.join()).into()).await?;

        let mut patched = None;
        let (mut deadline, mut pinged) = (Instant::now() + IDLE_TIMEOUT, false);
        loop {
            tokio::select! {
                biased;
                frame = socket.next() => {
                    (deadline, pinged) = (Instant::now() + IDLE_TIMEOUT, false);
                    match frame {
                        Some(Ok(Message::Text(text))) => {
                            if let Some(reply) = self.on_message(&text, &mut patched)? {
                                self.write(&mut socket, reply.into()).await?;
                            }
                        }
                        Some(Ok(Message::Ping(_))) => self.finish_write(socket.flush()).await?,
                        Some(Ok(Message::Close(frame))) => {
                            let code = frame.map(|frame| frame.code.into());
                            // A proxy may also close with 1000, so only `closing` means `Left`.
                            let reason = code.and_then(Close::from_code);
                            return Err(self.closed(reason.filter(|&why| why != Close::Left)));
                        }
                        Some(Ok(_)) => {}
                        Some(Err(error)) => return Err(self.lost(error)),
                        None => return Err(self.closed(None)),
                    }
                }
                Some(request) = self.commands.recv(), if patched.is_some() => match request {
                    Request::Send(command) => self.write(&mut socket, command).await?,
                    Request::HangUp(done) => {
                        drop(socket);
                        let _ = done.send(());
                        return Err(self.lost("suspended"));
                    }
                },
                () = sleep_until(deadline) => {
                    if pinged {
                        return Err(self.lost("no answer"));
                    }
                    (deadline, pinged) = (Instant::now() + IDLE_TIMEOUT, true);
                    self.write(&mut socket, RoomCommand::Ping.into()).await?;
                }
            }
        }
    }

    fn join(&self) -> Join {
        let join = Join { protocol: PROTOCOL, screen: self.has_screen, ..Join::default() };
        match (self.request.clone(), self.token.clone()) {
            (JoinRequest::Watch { key }, _) => Join { watch: true, key: Some(key), ..join },
            (JoinRequest::PrivateLink { person_key, key }, None) => {
                Join { person_key: Some(person_key), key: Some(key), ..join }
            }
            (JoinRequest::PrivateLink { .. }, token) => Join { token, ..join },
            (JoinRequest::Seat { name, key, wait, host_key, .. }, None) => {
                Join { name: Some(name.to_string()), key: Some(key), wait, host_key, ..join }
            }
            (JoinRequest::Seat { host_key, .. }, token) => Join { token, host_key, ..join },
        }
    }

    /// Returns the reply to send at once, if the message needs one.
    fn on_message(
        &mut self,
        text: &str,
        patched: &mut Option<PatchedView>,
    ) -> Result<Option<RoomCommand>, Disconnect> {
        let message = serde_json::from_str::<ServerMessage<Value, json_patch::Patch>>(text);
        let events = match (message.unwrap_or(ServerMessage::Unknown), patched.as_mut()) {
            (ServerMessage::Welcome { you, token, guest, seq, now, view }, _) => {
                let role = you.map(Role::Player).or(guest.map(Role::Guest));
                let role = role.unwrap_or(Role::Watcher);
                if let JoinRequest::Seat { host_key, .. } = &mut self.request {
                    *host_key = None;
                }
                (self.token, self.last_refusal) = (token.clone(), None);
                (self.has_joined, self.failures) = (true, 0);
                while self.commands.try_recv().is_ok() {}
                patched.insert(PatchedView::new(view, seq, role, token)).events(now)
            }
            (ServerMessage::Patch { seq, now, ops }, Some(patched)) => {
                patched.patch(seq, &ops).map_err(|_| self.lost("a patch did not apply"))?;
                patched.events(now)
            }
            (ServerMessage::Refused { refusal, .. }, Some(_)) => {
                self.last_refusal = Some(refusal.clone());
                vec![Event::Refused(refusal)]
            }
            (ServerMessage::Refused { refusal, .. }, None) => {
                return Err(self.on_join_refused(refusal));
            }
            (ServerMessage::RoundTrips { ms }, _) => vec![Event::RoundTrips(ms)],
            (ServerMessage::Hand { player, hand }, _) => {
                vec![Event::Gesture(player, Gesture::Hand(hand))]
            }
            (ServerMessage::Chat(line), _) => vec![Event::Chat(line)],
            (ServerMessage::ChatHistory { lines }, _) => vec![Event::ChatHistory(lines)],
            (ServerMessage::Reaction { player, reaction }, _) => {
                vec![Event::Reaction(player, reaction)]
            }
            (ServerMessage::MoveLink { key }, _) => vec![Event::MoveLink(key)],
            (ServerMessage::Echo { n }, _) => return Ok(Some(RoomCommand::Echo { n })),
            (ServerMessage::Closing { reason }, _) => return Err(self.closed(Some(reason))),
            (
                ServerMessage::Patch { .. }
                | ServerMessage::Pong
                | ServerMessage::Wake
                | ServerMessage::Unknown,
                _,
            ) => {
                return Ok(None);
            }
        };
        // If the event queue is full, drop the socket. The next welcome brings the whole view.
        let bad_host_key = self.bad_host_key.take_if(|_| self.has_joined).map(Event::Refused);
        let sent =
            events.into_iter().chain(bad_host_key).all(|it| self.events.try_send(it).is_ok());
        if sent { Ok(None) } else { Err(self.lost("nobody is reading")) }
    }

    fn on_join_refused(&mut self, refusal: Refusal) -> Disconnect {
        let JoinRequest::Seat { host_key, .. } = &mut self.request else {
            return Error::Refused(refusal).into();
        };
        match refusal.code {
            RefusalCode::BadToken if !self.has_joined && self.token.is_some() => self.token = None,
            RefusalCode::BadHostKey if host_key.is_some() => {
                (*host_key, self.bad_host_key) = (None, Some(refusal.clone()));
            }
            RefusalCode::RoomFull if host_key.is_some() => return Error::NoSeatForHost.into(),
            _ => return Error::Refused(refusal).into(),
        }
        self.failures = 0;
        Disconnect::Retry(Error::Refused(refusal))
    }

    async fn write(&self, socket: &mut Socket, command: Command) -> Result<(), Disconnect> {
        let text = serde_json::to_string(&command).map_err(|error| self.lost(error))?;
        self.finish_write(socket.send(Message::text(text))).await
    }

    async fn finish_write(
        &self,
        writing: impl Future<Output = Result<(), impl ToString>>,
    ) -> Result<(), Disconnect> {
        let outcome = timeout(IDLE_TIMEOUT, writing).await.map_err(|late| self.lost(late))?;
        outcome.map_err(|error| self.lost(error))
    }

    fn closed(&mut self, reason: Option<Close>) -> Disconnect {
        match reason {
            Some(Close::Left) => Disconnect::End(EndReason::Left),
            Some(Close::Replaced) => Disconnect::End(EndReason::Replaced),
            Some(Close::Removed) => Disconnect::End(EndReason::Removed),
            Some(Close::Forgotten) => Disconnect::End(EndReason::Forgotten),
            Some(Close::Deleted) => Disconnect::End(EndReason::Deleted),
            Some(Close::NotJoined) if let Some(refusal) = self.last_refusal.take() => {
                Error::Refused(refusal).into()
            }
            _ => self.lost("connection closed"),
        }
    }

    fn lost(&self, cause: impl ToString) -> Disconnect {
        let server = self.server.url().to_string();
        Disconnect::Retry(Error::Unreachable { server, cause: cause.to_string() })
    }
}

fn backoff(failures: u32) -> Duration {
    FIRST_RETRY.saturating_mul(2u32.saturating_pow(failures.saturating_sub(1))).min(SLOWEST_RETRY)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retries_slow_down_to_a_ceiling() {
        let waits = [1, 2, 3, 6, u32::MAX].map(|failures| backoff(failures).as_millis());
        assert_eq!(waits, [200, 400, 800, 4000, 4000]);
    }
}
