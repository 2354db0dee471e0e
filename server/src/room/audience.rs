//! The sockets in a room, and what each has been shown.

use std::{collections::BTreeMap, time::Duration};

use photofinish_games::{Cue, Moment, millis};
use photofinish_protocol::{
    Close, CommandId, Guest, Phase, PlayerId, PrivateView, Refusal, RoomView, ServerMessage, Token,
    View, diff::Patch, dr_shark::Hand,
};

use super::{Frame, SocketId};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
    Player(PlayerId),
    /// `token` will open the seat that they get.
    Guest {
        guest: Guest,
        token: Token,
    },
    /// `token` is never sent. It tells this watcher from others, when the room is locked.
    Watcher {
        token: Token,
    },
}

#[derive(Debug)]
struct Member {
    socket: SocketId,
    role: Role,
    sight: Sight,
    round_trip: Option<Duration>,
}

#[derive(Debug)]
enum Sight {
    OwedWelcome { token: Option<Token> },
    Following { seq: u64, me: Option<PrivateView> },
}

/// The only way from a room to a socket. It takes views, never state.
#[derive(Debug, Default)]
pub(super) struct Audience {
    members: Vec<Member>,
    shown: Option<RoomView>,
    cue: Option<Cue>,
    /// Held back until the step that caused them has been stored.
    replies: Vec<(SocketId, Frame)>,
    round_trips_changed: bool,
}

impl Audience {
    /// Adds the socket, or changes its role. Either way it gets a `welcome`.
    pub fn admit(&mut self, socket: SocketId, role: Role, token: Option<Token>) {
        let round_trip = self.member_mut(socket).and_then(|member| member.round_trip);
        self.forget(socket);
        self.members.push(Member { socket, role, sight: Sight::OwedWelcome { token }, round_trip });
        self.round_trips_changed = true;
    }

    pub fn forget(&mut self, socket: SocketId) -> Option<Role> {
        let at = self.members.iter().position(|member| member.socket == socket)?;
        Some(self.members.remove(at).role)
    }

    pub fn dismiss(&mut self, socket: SocketId, why: Close) {
        self.forget(socket);
        self.tell(socket, Frame::Close(why));
    }

    pub fn refuse(&mut self, socket: SocketId, id: Option<CommandId>, refusal: Refusal) {
        self.tell(socket, Frame::Refused { id, refusal });
    }

    /// To everybody but its owner.
    pub fn show_hand(&mut self, player: PlayerId, hand: Hand) {
        let text = super::encode(&ServerMessage::Hand { player, hand });
        let others = self.members.iter().filter(|member| member.player() != Some(player));
        self.replies.extend(others.map(|member| (member.socket, Frame::Droppable(text.clone()))));
    }

    pub fn tell(&mut self, socket: SocketId, frame: Frame) {
        self.replies.push((socket, frame));
    }

    pub fn tell_all(&mut self, frame: &Frame) {
        self.replies.extend(self.members.iter().map(|member| (member.socket, frame.clone())));
    }

    pub fn take_replies(&mut self) -> Vec<(SocketId, Frame)> {
        std::mem::take(&mut self.replies)
    }

    pub fn note_round_trip(&mut self, socket: SocketId, median: Duration) {
        if let Some(member) = self.member_mut(socket) {
            member.round_trip = Some(median);
            self.round_trips_changed |= matches!(member.role, Role::Player(_));
        }
    }

    pub fn role(&self, socket: SocketId) -> Option<&Role> {
        self.members.iter().find(|member| member.socket == socket).map(|member| &member.role)
    }

    pub fn socket_of(&self, player: PlayerId) -> Option<SocketId> {
        let seated = self.members.iter().find(|member| member.role == Role::Player(player));
        seated.map(|member| member.socket)
    }

    /// First come, first.
    pub fn guests(&self) -> impl Iterator<Item = (SocketId, &Guest, &Token)> {
        self.members.iter().filter_map(|member| match &member.role {
            Role::Guest { guest, token } => Some((member.socket, guest, token)),
            _ => None,
        })
    }

    /// Guests and watchers.
    pub fn unseated(&self) -> impl Iterator<Item = (SocketId, &Token)> {
        self.members.iter().filter_map(|member| match &member.role {
            Role::Guest { token, .. } | Role::Watcher { token } => Some((member.socket, token)),
            Role::Player(_) => None,
        })
    }

    pub fn watchers(&self) -> u32 {
        self.members.iter().filter(|it| matches!(it.role, Role::Watcher { .. })).count() as u32
    }

    /// The public part is compared and encoded once, whatever the number of sockets.
    pub fn show(
        &mut self,
        view: RoomView,
        mut private: BTreeMap<PlayerId, PrivateView>,
        cue: Option<Cue>,
        now: Moment,
    ) -> Vec<(SocketId, Frame)> {
        let public = self.shown.as_ref().map(|old| Patch::between(old, &view)).unwrap_or_default();
        let playing = view.phase == Phase::Playing;
        let was_playing = self.shown.as_ref().is_some_and(|old| old.phase == Phase::Playing);
        let new_cue = cue.filter(|_| cue != self.cue);
        let mut frames = Vec::with_capacity(self.members.len());
        for member in &mut self.members {
            let player = member.player();
            let me = player.and_then(|player| private.remove(&player));
            if playing != was_playing || matches!(member.sight, Sight::OwedWelcome { .. }) {
                frames.push((member.socket, Frame::Playing(playing)));
            }
            let cue = new_cue.filter(|_| player.is_some());
            let frame = member.catch_up(&view, &public, me, cue, now.as_ms());
            frames.extend(frame.map(|frame| (member.socket, frame)));
        }
        frames.append(&mut self.replies);
        if !playing && std::mem::take(&mut self.round_trips_changed) {
            frames.extend(self.round_trips());
        }
        (self.shown, self.cue) = (Some(view), cue);
        frames
    }

    /// Changes what was last shown, without showing anything that has happened since.
    pub fn amend(
        &mut self,
        change: impl FnOnce(&mut RoomView),
        now: Moment,
    ) -> Vec<(SocketId, Frame)> {
        let Some(shown) = &mut self.shown else { return Vec::new() };
        let old = shown.clone();
        change(shown);
        let patch = Patch::between(&old, shown);
        let amend = |member: &mut Member| match &mut member.sight {
            Sight::Following { seq, .. } if !patch.is_empty() => {
                *seq += 1;
                Some((member.socket, Frame::Text(Patch::message(&[&patch], *seq, now.as_ms()))))
            }
            _ => None,
        };
        self.members.iter_mut().filter_map(amend).collect()
    }

    fn round_trips(&self) -> impl Iterator<Item = (SocketId, Frame)> {
        let measured = |member: &Member| Some((member.player()?, millis(member.round_trip?)));
        let ms: BTreeMap<_, _> = self.members.iter().filter_map(measured).collect();
        let text = (!ms.is_empty()).then(|| super::encode(&ServerMessage::RoundTrips { ms }));
        (self.members.iter())
            .filter_map(move |member| Some((member.socket, Frame::Droppable(text.clone()?))))
    }

    fn member_mut(&mut self, socket: SocketId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.socket == socket)
    }
}

impl Member {
    fn player(&self) -> Option<PlayerId> {
        match self.role {
            Role::Player(player) => Some(player),
            _ => None,
        }
    }

    fn catch_up(
        &mut self,
        view: &RoomView,
        public: &Patch,
        me: Option<PrivateView>,
        cue: Option<Cue>,
        now: u64,
    ) -> Option<Frame> {
        match &mut self.sight {
            Sight::OwedWelcome { token } => {
                let welcome = ServerMessage::Welcome {
                    token: token.take(),
                    you: self.player(),
                    guest: match &self.role {
                        Role::Guest { guest, .. } => Some(guest.id),
                        _ => None,
                    },
                    seq: 0,
                    now,
                    view: View { room: view.clone(), me: me.clone() },
                };
                self.sight = Sight::Following { seq: 0, me };
                Some(Frame::message(&welcome))
            }
            Sight::Following { seq, me: known } => {
                let mut private = Patch::default();
                private.field("me", known, &me);
                *known = me;
                if public.is_empty() && private.is_empty() {
                    return None;
                }
                *seq += 1;
                let text = Patch::message(&[public, &private], *seq, now);
                Some(match cue {
                    Some(cue) => Frame::Cued { cue, text },
                    None => Frame::Text(text),
                })
            }
        }
    }
}
