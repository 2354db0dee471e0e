//! Decides which place a `join` gets, if any. It changes nothing.

use photofinish_protocol::{Join, Name, Phase, PlayerId, Refusal, RefusalCode};

use super::{
    LimitedAddress, Record, SecretHash,
    connections::{Connections, Role},
    member::Member,
    permissions::require,
    seating,
};
use crate::limits::{PEOPLE, ROOM_SOCKETS_PER_ADDRESS, SEATS, WATCHERS};

pub(super) enum Place {
    Watcher,
    Tv,
    /// The room knows this person. `may_erase` is for the device that they have come with.
    Person {
        player: PlayerId,
        may_erase: bool,
    },
    /// The same, by their `move_link`, which is used up.
    MovedPerson {
        player: PlayerId,
        may_erase: bool,
    },
    /// `in_place_of` is dropped, to keep the room within its limit.
    NewPerson {
        name: Name,
        in_place_of: Option<PlayerId>,
    },
    /// Gave this absent person's name, and waits for the host.
    Unrecognised(PlayerId),
}

/// A `join`, and what the room knows about its sender.
pub(super) struct JoinRequest<'a> {
    pub join: &'a Join,
    /// Of the `join`'s own token, or of a new one.
    pub device: &'a SecretHash,
    pub address: Option<LimitedAddress>,
    /// A host link gets in whatever the room's state.
    pub has_host_link: bool,
    pub record: &'a Record,
    pub connections: &'a Connections,
}

impl JoinRequest<'_> {
    pub fn decide(&self) -> Result<Place, Refusal> {
        let (join, members) = (self.join, &self.record.members);
        if join.watch && join.token.is_none() && join.person_key.is_none() {
            return self.place_to_watch();
        }
        if let Some(key) = &join.person_key
            && let Some((player, link)) = members.with_move_link(&SecretHash::of_key(key))
        {
            self.check_open_for(Some(player))?;
            return Ok(Place::MovedPerson { player, may_erase: link.may_erase });
        }
        if let Some((player, device)) = members.with_device(self.device) {
            self.check_open_for(Some(player))?;
            return Ok(Place::Person { player, may_erase: device.may_erase || self.has_host_link });
        }
        require(join.person_key.is_none(), RefusalCode::BadPersonKey)?;
        require(join.token.is_none(), RefusalCode::BadToken)?;
        let missing = || Refusal::bad_message("a `join` needs a `name`, a `token` or `watch`");
        let name = Name::new(join.name.as_ref().ok_or_else(missing)?);
        self.place_for_name(name?)
    }

    fn place_to_watch(&self) -> Result<Place, Refusal> {
        // A TV that the host has allowed skips the lock and the limit on watchers.
        if !(self.join.tv && self.record.allowed_tvs.contains(self.device)) {
            self.check_newcomer()?;
            let advice = "Too many are watching. Try again later.";
            require(self.connections.watchers() < WATCHERS, RefusalCode::RoomFull.saying(advice))?;
        }
        Ok(if self.join.tv { Place::Tv } else { Place::Watcher })
    }

    fn place_for_name(&self, name: Name) -> Result<Place, Refusal> {
        let (record, connections) = (self.record, self.connections);
        let will_wait = self.join.wait || self.has_host_link;
        // The maker may try their own challenge, under the same name as their recording.
        if record.challenge.is_some() && record.members.people().next().is_none() {
            return Ok(Place::NewPerson { name, in_place_of: None });
        }
        if !self.has_host_link {
            self.check_newcomer()?;
        }
        if !will_wait {
            require(record.phase() != Phase::Playing, RefusalCode::GameRunning)?;
            require(
                seating::available(record, connections).count() < SEATS,
                RefusalCode::RoomFull,
            )?;
        }
        // Without `wait`, a join is never an existing person. It may take the name of one who has left.
        let may_be_meant =
            |it: &&Member| will_wait && connections.is_absent(it) && it.name.resembles(&name);
        let namesake =
            record.members.named(&name).or_else(|| record.members.iter().find(may_be_meant));
        match namesake.filter(|namesake| will_wait || !namesake.is_gone()) {
            None => Ok(Place::NewPerson { name, in_place_of: self.person_to_drop()? }),
            Some(namesake) if !will_wait || !connections.is_absent(namesake) => {
                let advice = "Somebody here has that name. Choose another or, if it is you, close the room on your other device.";
                Err(RefusalCode::NameTaken.saying(advice))
            }
            Some(namesake) if self.has_host_link => {
                Ok(Place::Person { player: namesake.id, may_erase: true })
            }
            Some(namesake) => {
                let mut rivals = connections.iter().filter(|it| it.device != *self.device);
                let is_claimed = rivals.any(|it| it.role == Role::Unrecognised(namesake.id));
                require(!is_claimed, RefusalCode::NameTaken)?;
                Ok(Place::Unrecognised(namesake.id))
            }
        }
    }

    /// A room with a history refuses every join until one of its regulars is connected.
    fn check_open_for(&self, joiner: Option<PlayerId>) -> Result<(), Refusal> {
        let has_regular =
            self.connections.people().chain(joiner).any(|it| self.record.is_regular(it));
        require(
            has_regular || self.has_host_link || !self.record.has_history(),
            RefusalCode::RoomResting,
        )
    }

    /// What keeps out anybody whom the room does not know.
    fn check_newcomer(&self) -> Result<(), Refusal> {
        let (record, connections) = (self.record, self.connections);
        let advice = "Somebody is playing a challenge here. Ask them for its link.";
        require(record.challenge.is_none(), RefusalCode::RoomLocked.saying(advice))?;
        require(!record.locked || record.admitted.contains(self.device), RefusalCode::RoomLocked)?;
        self.check_open_for(None)?;
        let same_address = connections.iter().filter(|it| it.address == self.address);
        let has_share = self.address.is_none() || same_address.count() < ROOM_SOCKETS_PER_ADDRESS;
        let advice = "Too many from your address are in this room. Try again later.";
        require(has_share, RefusalCode::RoomFull.saying(advice))
    }

    /// At the limit, a newcomer replaces somebody absent who has nothing to lose. The newest goes
    /// first, so that a stream of strangers only replaces itself.
    fn person_to_drop(&self) -> Result<Option<PlayerId>, Refusal> {
        let members = &self.record.members;
        if members.people().count() < PEOPLE {
            return Ok(None);
        }
        let has_nothing_to_lose = |person: &&Member| {
            self.connections.is_absent(person)
                && self.record.founder != Some(person.id)
                && (!person.has_played || (person.is_gone() && person.tally.wins.is_empty()))
        };
        let dropped =
            members.people().rev().filter(has_nothing_to_lose).min_by_key(|it| it.has_played);
        let advice =
            "This room remembers all the people that it can. Ask its founder to forget some.";
        Ok(Some(dropped.ok_or(RefusalCode::RoomFull.saying(advice))?.id))
    }
}
