//! Turns a room's new views into a `welcome` or a patch for each of its sockets.

use std::collections::BTreeMap;

use photofinish_games::RevealId;
use photofinish_protocol::{
    Pause, Phase, PlayerId, PrivateView, RoomView, ServerMessage, View, diff::Patch,
    history::MembersView,
};

use super::{
    Frame, Pace, SocketId,
    connections::{Connection, Connections},
};

/// The views that all sockets share.
#[derive(Debug)]
pub(super) struct SharedViews {
    pub public: RoomView,
    pub members_only: MembersView,
    pub reveal: Option<RevealId>,
    pub keeps_links_awake: bool,
}

impl SharedViews {
    fn is_seated(&self, connection: &Connection) -> bool {
        self.public.players.iter().any(|player| Some(player.id) == connection.player())
    }

    fn pace_of(&self, connection: &Connection) -> Pace {
        let is_racing = self.keeps_links_awake && self.public.paused.is_none();
        match self.public.phase {
            Phase::Playing if is_racing && self.is_seated(connection) => Pace::Racing,
            Phase::Playing => Pace::InGame,
            Phase::Lobby | Phase::Finished => Pace::BetweenGames,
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
    /// The room may differ from what was last shown.
    pub is_due: bool,
}

/// What has changed in the [`SharedViews`]. It is compared and encoded once, for all sockets.
struct Change<'a> {
    views: &'a SharedViews,
    public: Patch,
    members_only: Patch,
    reveal: Option<RevealId>,
    now: u64,
}

impl Updates {
    pub fn show(
        &mut self,
        views: SharedViews,
        mut private: BTreeMap<PlayerId, PrivateView>,
        connections: &mut Connections,
        now: u64,
    ) -> Vec<(SocketId, Frame)> {
        let (public, members_only) = Default::default();
        let mut change = Change { views: &views, public, members_only, reveal: views.reveal, now };
        if let Some(old) = &self.shown {
            change.public = Patch::between(&old.public, &views.public);
            change.members_only.field("members_only", &old.members_only, &views.members_only);
            change.reveal.take_if(|reveal| old.reveal == Some(*reveal));
        }
        let mut frames = Vec::new();
        for connection in connections.iter_mut() {
            let pace = views.pace_of(connection);
            if std::mem::replace(&mut connection.pace, pace) != pace {
                frames.push((connection.socket, Frame::Pace(pace)));
            }
            let me = connection.player().and_then(|player| private.remove(&player));
            frames.extend(change.frame_for(connection, me).map(|it| (connection.socket, it)));
        }
        (self.shown, self.is_due) = (Some(views), false);
        frames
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

impl Change<'_> {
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
