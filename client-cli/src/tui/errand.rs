//! From what somebody has asked for to the room that they mean.

use photofinish_protocol::{
    GameKind, Name, RoomCode,
    http::{CreateRoom, RoomInfo},
};

use crate::{
    client::{Error, Invitation, Server},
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
    pub create_key: Option<String>,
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
}

impl Destination {
    pub async fn create(server: &str, order: &CreateRoom) -> Result<Self, Error> {
        let server = Server::find(&server.parse()?).await?;
        let room = server.create_room(order).await?;
        Ok(Self::of(server, &room))
    }

    fn of(server: Server, room: &RoomInfo) -> Self {
        Self { code: room.code, link: server.link(room), server }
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
            Some(seat) => memory.name_in(&seat.server, seat.code),
            None => memory.name(),
        });
    }

    /// Fills in the room that was found, and the name last used there.
    pub(super) fn settle_on(
        &mut self,
        Destination { server, code, .. }: &Destination,
        memory: &Memory,
    ) {
        (self.server, self.room) = (server.url().to_string(), code.to_string());
        self.name = self.name.take().or_else(|| memory.name_in(&self.server, *code));
    }

    /// Finds the room, or creates it.
    pub(super) async fn destination(&self) -> Result<Destination, Error> {
        if self.purpose == Some(Purpose::Create) {
            let order =
                CreateRoom { game: self.game, settings: None, key: self.create_key.clone() };
            return Destination::create(&self.server, &order).await;
        }
        let Invitation { code, server } = self.room.parse()?;
        let server = Server::find_linked(server, &self.server).await?;
        match server.room(code).await {
            Ok(room) => Ok(Destination::of(server, &room)),
            // The connection waits for it, behind a screen that says so.
            Err(error) if error.is_busy() => {
                Ok(Destination { code, link: server.own_link(code), server })
            }
            Err(error) => Err(error),
        }
    }
}
