//! The sockets in a room: who is on each, and what waits to be sent to them.

use std::{collections::BTreeMap, time::Duration};

use photofinish_games::millis;
use photofinish_protocol::{Close, CommandId, GuestId, PlayerId, Refusal, ServerMessage, Token};

use super::{Frame, LimitedAddress, PingMode, SecretHash, SocketId, member::Member, updates::Sent};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Person(PlayerId),
    /// Gave this absent person's name, and watches until the host says whether it is them.
    Unrecognised(PlayerId),
    Watcher,
    Tv,
}

#[derive(Debug)]
pub(super) struct Connection {
    pub socket: SocketId,
    pub id: GuestId,
    pub role: Role,
    /// Only a person is sent theirs.
    pub token: Token,
    /// The token's hash, by which the room knows them again.
    pub device: SecretHash,
    pub address: Option<LimitedAddress>,
    /// They asked to `wait`, and get their `you` in a second `welcome` once that is over.
    pub is_guest: bool,
    /// `None` until it has a `welcome`.
    pub sent: Option<Sent>,
    pub ping_mode: PingMode,
    round_trip: Option<Duration>,
}

#[derive(Debug, Default)]
pub(super) struct Connections {
    /// In the order in which they joined.
    all: Vec<Connection>,
    last_id: u32,
    have_round_trips_changed: bool,
    /// Held back until the input that caused them has been stored.
    replies: Vec<(SocketId, Frame)>,
}

impl Connection {
    pub fn player(&self) -> Option<PlayerId> {
        if let Role::Person(player) = self.role { Some(player) } else { None }
    }

    pub fn is_unrecognised(&self) -> bool {
        matches!(self.role, Role::Unrecognised(_))
    }

    pub fn is_tv(&self) -> bool {
        self.role == Role::Tv
    }
}

impl Connections {
    /// Adds a watcher.
    pub fn add(
        &mut self,
        socket: SocketId,
        token: Token,
        address: Option<LimitedAddress>,
        is_guest: bool,
    ) -> GuestId {
        self.last_id += 1;
        self.all.push(Connection {
            socket,
            id: GuestId(self.last_id),
            role: Role::Watcher,
            device: SecretHash::of_token(&token),
            token,
            address,
            is_guest,
            sent: None,
            ping_mode: PingMode::default(),
            round_trip: None,
        });
        self.have_round_trips_changed = true;
        GuestId(self.last_id)
    }

    /// The connection gets a new `welcome`.
    pub fn set_role(&mut self, id: GuestId, role: Role) {
        if let Some(connection) = self.all.iter_mut().find(|it| it.id == id) {
            (connection.role, connection.sent) = (role, None);
            self.have_round_trips_changed = true;
        }
    }

    pub fn remove(&mut self, socket: SocketId) {
        self.all.retain(|it| it.socket != socket);
    }

    pub fn close(&mut self, socket: SocketId, why: Close) {
        self.remove(socket);
        self.send(socket, Frame::Close(why));
    }

    pub fn refuse_join(&mut self, socket: SocketId, id: Option<CommandId>, refusal: Refusal) {
        self.send(socket, Frame::Refused { id, refusal });
        self.close(socket, Close::NotJoined);
    }

    pub fn close_player(&mut self, player: PlayerId, why: Close) {
        self.close_where(why, |it| it.player() == Some(player));
    }

    pub fn close_where(&mut self, why: Close, which: impl Fn(&Connection) -> bool) {
        let closed = self.all.extract_if(.., |it| which(it));
        self.replies.extend(closed.map(|it| (it.socket, Frame::Close(why))));
    }

    pub fn set_round_trip(&mut self, socket: SocketId, median: Duration) {
        if let Some(known) = self.all.iter_mut().find(|it| it.socket == socket) {
            known.round_trip = Some(median);
            self.have_round_trips_changed |= known.player().is_some();
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Connection> {
        self.all.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Connection> {
        self.all.iter_mut()
    }

    pub fn by_id(&self, id: GuestId) -> Option<&Connection> {
        self.iter().find(|it| it.id == id)
    }

    pub fn role(&self, socket: SocketId) -> Option<Role> {
        self.iter().find(|it| it.socket == socket).map(|it| it.role)
    }

    pub fn player(&self, socket: SocketId) -> Option<PlayerId> {
        self.iter().find(|it| it.socket == socket)?.player()
    }

    pub fn is_connected(&self, player: PlayerId) -> bool {
        self.people().any(|connected| connected == player)
    }

    /// Whether this is a person, and they are not connected.
    pub fn is_absent(&self, member: &Member) -> bool {
        member.is_person() && !self.is_connected(member.id)
    }

    pub fn people(&self) -> impl Iterator<Item = PlayerId> {
        self.iter().filter_map(Connection::player)
    }

    /// Those who are not among the room's people.
    pub fn others(&self) -> impl Iterator<Item = &Connection> {
        self.iter().filter(|it| it.player().is_none())
    }

    /// TVs count too.
    pub fn watchers(&self) -> usize {
        self.others().filter(|it| !it.is_unrecognised()).count()
    }

    pub fn send(&mut self, socket: SocketId, frame: Frame) {
        self.replies.push((socket, frame));
    }

    pub fn send_to(&mut self, player: PlayerId, frame: &Frame) {
        self.send_where(frame, |it| it.player() == Some(player));
    }

    pub fn send_to_all(&mut self, frame: &Frame) {
        self.send_where(frame, |_| true);
    }

    pub fn send_to_others(&mut self, player: PlayerId, frame: &Frame) {
        self.send_where(frame, |it| it.player() != Some(player));
    }

    fn send_where(&mut self, frame: &Frame, which: impl Fn(&Connection) -> bool) {
        let chosen = self.all.iter().filter(|it| which(it));
        self.replies.extend(chosen.map(|it| (it.socket, frame.clone())));
    }

    /// Sends everybody the people's round trips, if there is anything new in them.
    pub fn send_round_trips(&mut self) {
        let measured = |it: &Connection| Some((it.player()?, millis(it.round_trip?)));
        let ms: BTreeMap<_, _> = self.iter().filter_map(measured).collect();
        if std::mem::take(&mut self.have_round_trips_changed) && !ms.is_empty() {
            self.send_to_all(&Frame::droppable(&ServerMessage::RoundTrips { ms }));
        }
    }

    pub fn take_replies(&mut self) -> Vec<(SocketId, Frame)> {
        std::mem::take(&mut self.replies)
    }
}
