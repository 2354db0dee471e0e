//! Turns a room's new views into a `welcome` or a patch for each of its sockets.

use std::collections::BTreeMap;

use photofinish_games::{Game, RevealId};
use photofinish_protocol::{
    Pause, Phase, PlayerId, PrivateView, RoomView, ServerMessage, View, diff::Patch,
    history::MembersView,
};

use super::{
    Frame, PingMode, SocketId,
    connections::{Connection, Connections},
};

/// The views that all sockets share.
#[derive(Debug)]
pub(super) struct SharedViews {
    pub public: RoomView,
    pub members_only: MembersView,
    pub reveal: Option<RevealId>,
    pub keeps_radios_awake: bool,
}

impl SharedViews {
    fn is_seated(&self, connection: &Connection) -> bool {
        self.public.players.iter().any(|player| Some(player.id) == connection.player())
    }

    fn ping_mode_of(&self, connection: &Connection) -> PingMode {
        let is_racing = self.keeps_radios_awake && self.public.paused.is_none();
        match self.public.phase {
            Phase::Playing if is_racing && self.is_seated(connection) => PingMode::Racing,
            Phase::Playing => PingMode::InGame,
            Phase::Lobby | Phase::Finished => PingMode::BetweenGames,
        }
    }
}

/// What one socket was last sent, besides the [`SharedViews`].
#[derive(Debug)]
pub(super) struct Sent {
    seq: u64,
    me: Option<PrivateView>,
    is_member: bool,
}

#[derive(Debug, Default)]
pub(super) struct Updates {
    shown: Option<SharedViews>,
    changed: Changed,
}

/// How much of the room may differ from what was last shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Changed {
    #[default]
    Nothing,
    /// Nearly every change is of this kind, and needs no other part of the view to be built.
    Game,
    Anything,
}

/// What has changed in the [`SharedViews`]. It is compared and encoded once, for all sockets.
struct SharedPatches<'a> {
    views: &'a SharedViews,
    public: Patch,
    members_only: Patch,
    reveal: Option<RevealId>,
    now: u64,
}

impl Updates {
    pub fn note(&mut self, changed: Changed) {
        self.changed = self.changed.max(changed);
    }

    pub fn take_changed(&mut self) -> Changed {
        std::mem::take(&mut self.changed)
    }

    pub fn show(
        &mut self,
        views: SharedViews,
        mut private: BTreeMap<PlayerId, PrivateView>,
        connections: &mut Connections,
        now: u64,
    ) -> Vec<(SocketId, Frame)> {
        let (public, members_only) = Default::default();
        let mut change =
            SharedPatches { views: &views, public, members_only, reveal: views.reveal, now };
        if let Some(old) = &self.shown {
            change.public = Patch::between(&old.public, &views.public);
            change.members_only.field("members_only", &old.members_only, &views.members_only);
            change.reveal.take_if(|reveal| old.reveal == Some(*reveal));
        }
        let frames = change.frames(connections, |it| private.remove(&it.player()?));
        self.shown = Some(views);
        frames
    }

    /// The same, when nothing but the game has changed.
    pub fn show_game(
        &mut self,
        game: &Game,
        connections: &mut Connections,
        now: u64,
    ) -> Vec<(SocketId, Frame)> {
        let Some(views) = &mut self.shown else { return Vec::new() };
        let (mut public, before) = (Patch::default(), views.public.game.replace(game.view()));
        public.field("game", &before, &views.public.game);
        let old_reveal = std::mem::replace(&mut views.reveal, game.reveal_id());
        let reveal = views.reveal.filter(|&reveal| old_reveal != Some(reveal));
        let change = SharedPatches { views, public, members_only: Patch::default(), reveal, now };
        change.frames(connections, |connection| {
            let PrivateView { id, can, .. } = connection.sent.as_ref()?.me.as_ref()?;
            Some(PrivateView { id: *id, can: can.clone(), game: Some(game.private_view(*id)) })
        })
    }

    /// Adds a pause to what was last shown, without showing anything that has happened since.
    pub fn show_pause(
        &mut self,
        pause: Pause,
        connections: &mut Connections,
        now: u64,
    ) -> Vec<(SocketId, Frame)> {
        let mut patch = Patch::default();
        if let Some(shown) = &mut self.shown {
            patch.field("paused", &shown.public.paused.replace(pause), &Some(pause));
        }
        let frame = |it: &mut Connection| {
            let sent = it.sent.as_mut().filter(|_| !patch.is_empty())?;
            sent.seq += 1;
            Some((it.socket, Frame::Text(Patch::message(&[&patch], sent.seq, now).into())))
        };
        connections.iter_mut().filter_map(frame).collect()
    }
}

impl SharedPatches<'_> {
    fn frames(
        &self,
        connections: &mut Connections,
        mut private_view: impl FnMut(&Connection) -> Option<PrivateView>,
    ) -> Vec<(SocketId, Frame)> {
        let mut frames = Vec::new();
        for connection in connections.iter_mut() {
            let mode = self.views.ping_mode_of(connection);
            if std::mem::replace(&mut connection.ping_mode, mode) != mode {
                frames.push((connection.socket, Frame::PingMode(mode)));
            }
            let me = private_view(connection);
            frames.extend(self.frame_for(connection, me).map(|frame| (connection.socket, frame)));
        }
        frames
    }

    /// The frame that brings this socket up to date, if it is behind.
    fn frame_for(&self, connection: &mut Connection, me: Option<PrivateView>) -> Option<Frame> {
        let view = &self.views.public;
        let is_allowed_tv = view.tvs.iter().any(|tv| tv.id == connection.id && tv.allowed);
        let is_member = me.is_some() || is_allowed_tv;
        if connection.is_guest && view.waiting.iter().all(|guest| guest.id != connection.id) {
            (connection.is_guest, connection.sent) = (false, None);
        }
        let player = connection.player();
        let Some(sent) = &mut connection.sent else {
            connection.sent = Some(Sent { seq: 0, me: me.clone(), is_member });
            let members_only = is_member.then(|| self.views.members_only.clone());
            return Some(Frame::message(&ServerMessage::Welcome {
                you: player.filter(|_| !connection.is_guest),
                token: player.map(|_| connection.token.clone()),
                guest: connection.is_guest.then_some(connection.id),
                seq: 0,
                now: self.now,
                view: View { room: view.clone(), me, members_only },
            }));
        };
        let (mut own, nothing) = (Patch::default(), Patch::default());
        own.field("me", &sent.me, &me);
        let members_only = if is_member && sent.is_member { &self.members_only } else { &nothing };
        if is_member != sent.is_member {
            let shown_if = |is_member: bool| is_member.then(|| self.views.members_only.clone());
            own.field("members_only", &shown_if(sent.is_member), &shown_if(is_member));
        }
        (sent.me, sent.is_member) = (me, is_member);
        let patches = [&self.public, members_only, &own];
        if patches.iter().all(|patch| patch.is_empty()) {
            return None;
        }
        sent.seq += 1;
        let text = Patch::message(&patches, sent.seq, self.now).into();
        Some(match self.reveal.filter(|_| self.views.is_seated(connection)) {
            Some(reveal) => Frame::Reveal { reveal, text },
            None => Frame::Text(text),
        })
    }
}
