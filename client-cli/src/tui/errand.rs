//! From what somebody has asked for to the room that they mean.

use photofinish_protocol::{
    GameKind, JoinKey, Name, RoomCode,
    http::{CreateRoom, RoomInfo},
    settings::Changes,
};

use crate::{
    client::{Error, Invitation, Server},
    create_key::{self, CreateKey},
    lookup,
    memory::Memory,
};

/// Where somebody wants to go, as far as they have said.
#[derive(Clone, Debug)]
pub struct Errand {
    pub purpose: Option<Purpose>,
    /// For a room that is created.
    pub game: GameKind,
    pub server: String,
    pub room: String,
    pub name: Option<Name>,
    pub create_key: Option<CreateKey>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Create,
    Join,
    Watch,
}

pub(super) struct Destination {
    pub server: Server,
    pub code: RoomCode,
    /// For friends.
    pub link: String,
    pub host_key: Option<JoinKey>,
}

impl Destination {
    fn of(server: Server, room: &RoomInfo) -> Self {
        Self { code: room.code, link: server.link(room), server, host_key: None }
    }
}

impl Errand {
    /// Whether enough was said to look for the room without asking anything.
    pub(super) fn is_whole(&self, memory: &Memory) -> bool {
        match self.purpose {
            Some(Purpose::Create) => self.name.is_some() || memory.name().is_some(),
            Some(Purpose::Join | Purpose::Watch) => !self.room.is_empty(),
            None => false,
        }
    }

    pub(super) fn wants_seat(&self) -> bool {
        self.purpose != Some(Purpose::Watch)
    }

    /// Fills in what was left unsaid from the last visit.
    pub(super) fn recall(&mut self, memory: &Memory) {
        let last = memory.seats().into_iter().find(|seat| seat.server == self.server);
        let last = last.filter(|_| self.purpose != Some(Purpose::Create));
        if let Some(seat) = &last {
            self.room = seat.code.to_string();
        }
        self.name = self.name.take().or_else(|| match last {
            Some(seat) => memory.name_beside(&seat),
            None => memory.name(),
        });
    }

    /// Fills in the room that was found, and the name last used there.
    pub(super) fn settle_on(
        &mut self,
        Destination { server, code, host_key, .. }: &Destination,
        memory: &Memory,
    ) {
        self.server = server.url().to_string();
        // A host link stays whole, since its key is needed again if the name is asked for.
        if host_key.is_none() {
            self.room = code.to_string();
        }
        self.name = self.name.take().or_else(|| memory.name_in(server, *code));
    }

    pub(super) async fn create(
        &self,
        settings: Option<Changes>,
        memory: &Memory,
    ) -> Result<Destination, Error> {
        let server = lookup::server(None, &self.server, memory).await?;
        let order = CreateRoom { game: self.game, settings, key: None };
        let room =
            create_key::create_room(&server, order, self.create_key.as_ref(), memory).await?;
        Ok(Destination::of(server, &room))
    }

    /// Finds the room, or creates it.
    pub(super) async fn destination(&self, memory: &Memory) -> Result<Destination, Error> {
        if self.purpose == Some(Purpose::Create) {
            return self.create(None, memory).await;
        }
        let Invitation { code, server, host_key } = self.room.parse()?;
        let server = lookup::server(server, &self.server, memory).await?;
        match server.room(code).await {
            Ok(room) => Ok(Destination { host_key, ..Destination::of(server, &room) }),
            // The connection waits for it, behind a screen that says so.
            Err(error) if error.is_busy() => {
                Ok(Destination { code, link: server.own_link(code), server, host_key })
            }
            Err(error) => Err(error),
        }
    }
}
