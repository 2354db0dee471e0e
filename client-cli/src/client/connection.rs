//! A connection to a room, which reconnects by itself.

use std::{collections::BTreeMap, time::Duration};

use photofinish_protocol::{
    ChatLine, Command, Gesture, JoinKey, Name, PlayerId, Reaction, Refusal, RoomCode, Token,
};
use tokio::{
    sync::{mpsc, oneshot},
    task::JoinHandle,
    time::timeout,
};

use super::{
    Error, Server, Snapshot,
    socket_task::{Request, SocketTask},
};

const QUEUE_LENGTH: usize = 256;
const HANG_UP_TIMEOUT: Duration = Duration::from_millis(200);

#[derive(Clone, Debug)]
pub enum JoinRequest {
    Seat {
        name: Name,
        key: JoinKey,
        /// The token from an earlier visit. If that seat is gone, a new one is taken.
        token: Option<Token>,
        /// Whether to watch until a seat is free, if none is.
        wait: bool,
        /// From a host link. It is sent until the first welcome, or until it is refused.
        host_key: Option<JoinKey>,
    },
    /// Comes in by a private link, as the person who made it. Once that has worked, repeating both
    /// keys works again.
    PrivateLink { person_key: JoinKey, key: JoinKey },
    /// The same key lets a watcher back into a room that was locked meanwhile.
    Watch { key: JoinKey },
}

#[derive(Clone, Debug)]
pub enum Event {
    /// Joined, or joined again. Commands that were sent while disconnected have been dropped.
    Welcome {
        token: Option<Token>,
        room: Box<Snapshot>,
    },
    Changed(Box<Snapshot>),
    /// The view holds something from a later server, which is left out. Sent once for a socket.
    PartlyReadable,
    /// This version cannot read the view. The seat is kept, and a welcome follows once it can.
    Unreadable,
    Refused(Refusal),
    RoundTrips(BTreeMap<PlayerId, u32>),
    /// Where another player's finger is.
    Gesture(PlayerId, Gesture),
    Chat(ChatLine),
    /// Replaces all the chat lines received so far.
    ChatHistory(Vec<ChatLine>),
    Reaction(PlayerId, Reaction),
    /// The key of the private link that was asked for.
    MoveLink(JoinKey),
    /// Joining is being retried, because the server is busy or the room waits for one of its
    /// people. It is sent again only if the cause changes.
    Busy(Error),
    /// The socket is lost, and another is being tried.
    Reconnecting,
    /// The last event.
    Ended(EndReason),
}

#[derive(Clone, Debug, PartialEq)]
pub enum EndReason {
    Left,
    Replaced,
    Removed,
    /// The room has erased this person.
    Forgotten,
    /// The room itself is erased.
    Deleted,
    Failed(Error),
}

impl EndReason {
    /// False if the failure was temporary, so that a new connection may succeed.
    pub fn is_final(&self) -> bool {
        !matches!(self, Self::Failed(error) if error.is_temporary())
    }
}

/// Dropping it closes the socket and keeps the seat.
#[derive(Debug)]
pub struct Connection {
    commands: mpsc::Sender<Request>,
    events: mpsc::Receiver<Event>,
    task: JoinHandle<()>,
}

impl Connection {
    /// Joins as a program.
    pub fn open(server: Server, code: RoomCode, request: JoinRequest) -> Self {
        Self::start(server, code, request, false)
    }

    /// Joins as a client that draws for a person. The caller must send `shown` in each race.
    pub fn open_with_screen(server: Server, code: RoomCode, request: JoinRequest) -> Self {
        Self::start(server, code, request, true)
    }

    fn start(server: Server, code: RoomCode, request: JoinRequest, has_screen: bool) -> Self {
        let (commands, receiver) = mpsc::channel(QUEUE_LENGTH);
        let (sender, events) = mpsc::channel(QUEUE_LENGTH);
        let socket_task = SocketTask::new(server, code, request, has_screen, receiver, sender);
        Self { commands, events, task: tokio::spawn(socket_task.run()) }
    }

    /// Never waits. A command that cannot go now is dropped, since it would be stale later.
    pub fn send(&self, command: impl Into<Command>) {
        let _ = self.commands.try_send(Request::Send(command.into()));
    }

    /// Closes the socket, if there is one, so that the server knows at once that this program is
    /// about to be suspended. It reconnects as after any loss.
    pub async fn hang_up(&self) {
        let (done, closed) = oneshot::channel();
        let _ = self.commands.try_send(Request::HangUp(done));
        let _ = timeout(HANG_UP_TIMEOUT, closed).await;
    }

    /// Safe to cancel. After [`Event::Ended`], it waits for ever.
    pub async fn next(&mut self) -> Event {
        match self.events.recv().await {
            Some(event) => event,
            None => std::future::pending().await,
        }
    }

    /// The next event, if one is already waiting.
    pub fn ready(&mut self) -> Option<Event> {
        self.events.try_recv().ok()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.task.abort();
    }
}
