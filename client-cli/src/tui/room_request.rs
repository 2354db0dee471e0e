//! What the user has asked to join, watch or create, and how that room is found.

use photofinish_protocol::{
    GameKind, JoinKey, Name, RoomCode, http::CreateRoom, settings::Changes,
};

use super::{
    Solo,
    challenge::{self, FoundChallenge},
};
use crate::{
    client::{ChallengeLink, Error, RoomLink, RoomSummary, Server, ServerAddress},
    create_key::{self, CreateKey},
    server_lookup::find_server,
    solo_variant::Variant,
    storage::{SavedSeat, Storage},
};

/// It comes from the command line or the start form, and may be incomplete.
#[derive(Clone, Debug)]
pub struct RoomRequest {
    pub intent: Option<Intent>,
    /// The game of a room that is created.
    pub game: GameKind,
    /// Its settings, where they are not the usual ones.
    pub settings: Option<Changes>,
    /// The variant of a solo run.
    pub variant: Variant,
    pub server: String,
    pub room: String,
    pub name: Option<Name>,
    pub create_key: Option<CreateKey>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Create,
    /// Create a room, and add bots to it.
    Bots,
    Solo,
    Join,
    Watch,
}

pub(super) enum Found {
    Room(FoundRoom),
    Challenge(FoundChallenge),
}

pub(super) struct FoundRoom {
    pub server: Server,
    pub code: RoomCode,
    /// The link to give to friends.
    pub link: String,
    pub host_key: Option<JoinKey>,
    /// From a private link.
    pub person_key: Option<JoinKey>,
}

impl FoundRoom {
    pub fn at(server: Server, code: RoomCode) -> Self {
        Self { code, link: server.own_link(code), server, host_key: None, person_key: None }
    }

    fn of(server: Server, room: &RoomSummary) -> Self {
        Self { code: room.code, link: server.link(room), server, host_key: None, person_key: None }
    }
}

impl RoomRequest {
    /// True if the room can be looked for without showing the start form.
    pub(super) fn is_complete(&self, storage: &Storage) -> bool {
        match self.intent {
            Some(Intent::Create | Intent::Bots) => self.name.is_some() || storage.name().is_some(),
            Some(Intent::Solo) => true,
            Some(Intent::Join | Intent::Watch) => !self.room.is_empty(),
            None => false,
        }
    }

    /// A private link says by itself who is joining, and a challenge's page asks.
    pub(super) fn needs_name(&self) -> bool {
        match self.intent {
            Some(Intent::Watch | Intent::Solo) => false,
            Some(Intent::Join) if self.challenge_link().is_some() => false,
            Some(Intent::Join) => {
                !self.room.parse().is_ok_and(|it: RoomLink| it.person_key.is_some())
            }
            _ => true,
        }
    }

    pub(super) fn fill_from_last_visit(&mut self, storage: &Storage) {
        let address = self.server.parse::<ServerAddress>();
        let urls = address.as_ref().map_or(&[][..], ServerAddress::candidates);
        let is_there = |seat: &SavedSeat| urls.iter().any(|url| url.as_str() == seat.server);
        let last = storage.seats().into_iter().find(is_there);
        let last = last.filter(|_| self.intent != Some(Intent::Create));
        if let Some(seat) = &last {
            self.room = seat.code.to_string();
        }
        self.name = self.name.take().or_else(|| match last {
            Some(seat) => storage.name_in_room_of(&seat),
            None => storage.name(),
        });
    }

    /// Fills in the room that was found, and the name last used there.
    pub(super) fn fill_from_found_room(
        &mut self,
        FoundRoom { server, code, host_key, person_key, .. }: &FoundRoom,
        storage: &Storage,
    ) {
        // What holds a password or a key stays as typed, since the form may have to use it again.
        if !server.has_password() {
            self.server = server.url().to_string();
            if host_key.is_none() && person_key.is_none() {
                self.room = code.to_string();
            }
        }
        self.name = self.name.take().or_else(|| storage.name_in(server, *code));
    }

    async fn create(
        &self,
        game: GameKind,
        settings: Option<Changes>,
        storage: &Storage,
    ) -> Result<FoundRoom, Error> {
        let server = find_server(None, &self.server, storage).await?;
        let new_room = CreateRoom { game, settings, key: None };
        let room =
            create_key::create_room(&server, new_room, self.create_key.as_ref(), storage).await?;
        Ok(FoundRoom::of(server, &room))
    }

    fn challenge_link(&self) -> Option<ChallengeLink> {
        let is_opened = matches!(self.intent, Some(Intent::Join | Intent::Watch));
        ChallengeLink::find(&self.room).filter(|_| is_opened)
    }

    pub(super) async fn find(&self, storage: &Storage) -> Result<Found, Error> {
        match self.challenge_link() {
            Some(link) => challenge::find(link, &self.server, storage).await.map(Found::Challenge),
            None => self.find_room(storage).await.map(Found::Room),
        }
    }

    /// Finds the room, or creates it.
    async fn find_room(&self, storage: &Storage) -> Result<FoundRoom, Error> {
        match self.intent {
            Some(Intent::Create | Intent::Bots) => {
                return self.create(self.game, self.settings.clone(), storage).await;
            }
            Some(Intent::Solo) => {
                return self.create(Solo::GAME, Some(Solo::settings(self.variant)), storage).await;
            }
            _ => {}
        }
        let RoomLink { code, server, host_key, person_key } = self.room.parse()?;
        let person_key = person_key.filter(|_| self.intent == Some(Intent::Join));
        let server = find_server(server, &self.server, storage).await?;
        match server.room(code).await {
            Ok(room) => Ok(FoundRoom { host_key, person_key, ..FoundRoom::of(server, &room) }),
            // `Connection` retries a busy server, and the room's screen says so meanwhile.
            Err(error) if error.is_busy() => {
                Ok(FoundRoom { host_key, person_key, ..FoundRoom::at(server, code) })
            }
            Err(error) => Err(error),
        }
    }
}
