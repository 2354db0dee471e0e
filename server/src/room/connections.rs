//! The sockets in a room: who is on each, what each has been shown, and what waits to be sent.

use std::{collections::BTreeMap, time::Duration};

use photofinish_games::{GameTime, RevealId, millis};
use photofinish_protocol::{
    Close, Guest, GuestId, Name, Pause, Phase, PlayerId, PrivateView, RoomView, ServerMessage,
    Token, View, diff::Patch,
};

use super::{
    Frame, SocketId,
    seats::{Seat, Seats},
};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
    Player(PlayerId),
    Guest(Guest),
    Watcher,
}

#[derive(Debug)]
struct Connection {
    socket: SocketId,
    role: Role,
    /// Only a player is sent theirs. A guest's will open the seat that they get, and a guest's or
    /// a watcher's lets them back into a locked room.
    token: Token,
    /// The last `seq` and private view that it was sent. `None` before its `welcome`.
    sent: Option<(u64, Option<PrivateView>)>,
    round_trip: Option<Duration>,
}

/// The only way from a room to a socket.
#[derive(Debug, Default)]
pub(super) struct Connections {
    /// In the order in which they joined.
    all: Vec<Connection>,
    last_guest: u32,
    /// The public view that they all have, and its reveal.
    shown: Option<RoomView>,
    reveal: Option<RevealId>,
    are_views_expired: bool,
    have_round_trips_changed: bool,
    /// Held back until the input that caused them has been stored.
    replies: Vec<(SocketId, Frame)>,
}

impl Connections {
    /// Adds the socket, or changes its role. Either way it gets a `welcome`.
    pub fn add(&mut self, socket: SocketId, role: Role, token: Token) {
        let round_trip = self.get(socket).and_then(|known| known.round_trip);
        self.remove(socket);
        self.all.push(Connection { socket, role, token, sent: None, round_trip });
        self.have_round_trips_changed = true;
    }

    pub fn add_guest(&mut self, socket: SocketId, name: Name, token: Token) {
        self.last_guest += 1;
        self.add(socket, Role::Guest(Guest { id: GuestId(self.last_guest), name }), token);
    }

    pub fn remove(&mut self, socket: SocketId) {
        self.all.retain(|it| it.socket != socket);
    }

    pub fn close(&mut self, socket: SocketId, why: Close) {
        self.remove(socket);
        self.send(socket, Frame::Close(why));
    }

    pub fn close_player(&mut self, player: PlayerId, why: Close) {
        self.close_all(why, |it| it.player() == Some(player));
    }

    pub fn close_guest(&mut self, token: &Token, why: Close) {
        self.close_all(why, |it| it.guest().is_some() && it.token == *token);
    }

    pub fn close_unseated(&mut self, why: Close) {
        self.close_all(why, |it| it.player().is_none());
    }

    fn close_all(&mut self, why: Close, which: impl Fn(&Connection) -> bool) {
        let closed = self.all.extract_if(.., |it| which(it));
        self.replies.extend(closed.map(|it| (it.socket, Frame::Close(why))));
    }

    pub fn set_round_trip(&mut self, socket: SocketId, median: Duration) {
        if let Some(known) = self.all.iter_mut().find(|it| it.socket == socket) {
            known.round_trip = Some(median);
            self.have_round_trips_changed |= known.player().is_some();
        }
    }

    fn get(&self, socket: SocketId) -> Option<&Connection> {
        self.all.iter().find(|it| it.socket == socket)
    }

    pub fn role(&self, socket: SocketId) -> Option<&Role> {
        self.get(socket).map(|it| &it.role)
    }

    pub fn player(&self, socket: SocketId) -> Option<PlayerId> {
        self.get(socket)?.player()
    }

    pub fn is_connected(&self, player: PlayerId) -> bool {
        self.all.iter().any(|it| it.player() == Some(player))
    }

    /// Whether this is a person's seat, and they are not connected.
    pub fn is_absent(&self, seat: &Seat) -> bool {
        seat.bot().is_none() && !self.is_connected(seat.id)
    }

    /// The persons who are connected, longest-seated first.
    pub fn present(&self, seats: &Seats) -> impl Iterator<Item = PlayerId> {
        seats.persons().filter(|&player| self.is_connected(player))
    }

    /// First come, first.
    pub fn guests(&self) -> impl Iterator<Item = (SocketId, &Guest, &Token)> {
        self.all.iter().filter_map(|it| Some((it.socket, it.guest()?, &it.token)))
    }

    /// The token of the guest who waits under this name.
    pub fn guest_named(&self, name: &Name) -> Option<&Token> {
        self.guests().find(|(_, guest, _)| guest.name.reads_as(name)).map(|(.., token)| token)
    }

    pub fn watchers(&self) -> usize {
        self.all.iter().filter(|it| it.role == Role::Watcher).count()
    }

    /// The tokens of the guests and the watchers.
    pub fn unseated(&self) -> impl Iterator<Item = &Token> {
        self.all.iter().filter(|it| it.player().is_none()).map(|it| &it.token)
    }

    pub fn send(&mut self, socket: SocketId, frame: Frame) {
        self.replies.push((socket, frame));
    }

    pub fn send_to_all(&mut self, frame: &Frame) {
        self.replies.extend(self.all.iter().map(|it| (it.socket, frame.clone())));
    }

    pub fn send_to_others(&mut self, player: PlayerId, frame: &Frame) {
        let others = self.all.iter().filter(|it| it.player() != Some(player));
        self.replies.extend(others.map(|it| (it.socket, frame.clone())));
    }

    pub fn take_replies(&mut self) -> Vec<(SocketId, Frame)> {
        std::mem::take(&mut self.replies)
    }

    /// Notes that the room may differ from what was last shown, until the next [`Self::show`].
    pub fn expire_views(&mut self) {
        self.are_views_expired = true;
    }

    pub fn are_views_expired(&self) -> bool {
        self.are_views_expired
    }

    /// A `welcome` or a patch for each socket that needs one, then the replies. The public view is
    /// compared and encoded once, whatever the number of sockets.
    pub fn show(
        &mut self,
        view: RoomView,
        mut private: BTreeMap<PlayerId, PrivateView>,
        reveal: Option<RevealId>,
        now: GameTime,
    ) -> Vec<(SocketId, Frame)> {
        let public = self.shown.as_ref().map(|old| Patch::between(old, &view)).unwrap_or_default();
        let is_playing = view.phase == Phase::Playing;
        let was_playing = self.shown.as_ref().is_some_and(|old| old.phase == Phase::Playing);
        let new_reveal = reveal.filter(|_| reveal != self.reveal);
        let mut frames = Vec::with_capacity(self.all.len());
        for connection in &mut self.all {
            if is_playing != was_playing || connection.sent.is_none() {
                frames.push((connection.socket, Frame::Playing(is_playing)));
            }
            let me = connection.player().and_then(|player| private.remove(&player));
            let frame = connection.update(&view, &public, me, new_reveal, now.as_ms());
            frames.extend(frame.map(|frame| (connection.socket, frame)));
        }
        if !is_playing && std::mem::take(&mut self.have_round_trips_changed) {
            self.send_round_trips();
        }
        frames.append(&mut self.replies);
        (self.shown, self.reveal, self.are_views_expired) = (Some(view), reveal, false);
        frames
    }

    /// Adds a pause to what was last shown, without showing anything that has happened since.
    pub fn show_pause(&mut self, pause: Pause, now: GameTime) -> Vec<(SocketId, Frame)> {
        let mut patch = Patch::default();
        if let Some(shown) = &mut self.shown {
            patch.field("paused", &shown.paused.replace(pause), &Some(pause));
        }
        let frame = |it: &mut Connection| {
            let (seq, _) = it.sent.as_mut().filter(|_| !patch.is_empty())?;
            *seq += 1;
            Some((it.socket, Frame::Text(Patch::message(&[&patch], *seq, now.as_ms()))))
        };
        self.all.iter_mut().filter_map(frame).collect()
    }

    fn send_round_trips(&mut self) {
        let measured = |it: &Connection| Some((it.player()?, millis(it.round_trip?)));
        let ms: BTreeMap<_, _> = self.all.iter().filter_map(measured).collect();
        if !ms.is_empty() {
            self.send_to_all(&Frame::droppable(&ServerMessage::RoundTrips { ms }));
        }
    }
}

impl Connection {
    fn player(&self) -> Option<PlayerId> {
        if let Role::Player(player) = self.role { Some(player) } else { None }
    }

    fn guest(&self) -> Option<&Guest> {
        if let Role::Guest(guest) = &self.role { Some(guest) } else { None }
    }

    /// The frame that brings this socket up to `view` and `me`, if it is behind.
    fn update(
        &mut self,
        view: &RoomView,
        public: &Patch,
        me: Option<PrivateView>,
        reveal: Option<RevealId>,
        now: u64,
    ) -> Option<Frame> {
        let you = self.player();
        let Some((seq, known)) = &mut self.sent else {
            self.sent = Some((0, me.clone()));
            return Some(Frame::message(&ServerMessage::Welcome {
                you,
                token: you.map(|_| self.token.clone()),
                guest: self.guest().map(|guest| guest.id),
                seq: 0,
                now,
                view: View { room: view.clone(), me },
            }));
        };
        let mut private = Patch::default();
        private.field("me", known, &me);
        *known = me;
        if public.is_empty() && private.is_empty() {
            return None;
        }
        *seq += 1;
        let text = Patch::message(&[public, &private], *seq, now);
        Some(match reveal.filter(|_| you.is_some()) {
            Some(reveal) => Frame::Reveal { reveal, text },
            None => Frame::Text(text),
        })
    }
}
