//! Carries out what brings people into a room, and what takes them out of it.

use photofinish_games::{PlayerEvent, Presence};
use photofinish_protocol::{
    BotLevel, Close, GuestId, Join, JoinKey, Name, PersonStatus, PlayerId, Refusal, RefusalCode,
    ServerMessage,
};
use rand::prelude::*;

use super::{
    Erasure, Frame, LimitedAddress, Room, SecretHash, SocketId,
    admission::{JoinRequest, Place},
    connections::{Connection, Role},
    member::{Device, Member},
    permissions, secrets, views,
};

impl Room {
    pub(super) fn join(
        &mut self,
        socket: SocketId,
        join: &Join,
        address: Option<LimitedAddress>,
    ) -> Result<(), Refusal> {
        let token = match (&join.token, &join.key) {
            (Some(token), _) => token.clone(),
            (None, Some(key)) => secrets::token_for(self.code, key),
            (None, None) => secrets::random_token(&mut self.rng),
        };
        let (device, record) = (SecretHash::of_token(&token), &*self.record);
        let host_key = join.host_key.as_ref().filter(|_| !join.watch || join.token.is_some());
        let host_link = self.hosting.check_key(host_key, &device, record)?;
        let has_host_link = host_link.is_some();
        let connections = &self.connections;
        let place =
            JoinRequest { join, device: &device, address, has_host_link, record, connections }
                .decide()?;

        let will_wait = join.wait && join.token.is_none();
        let connection = self.connections.add(socket, token, address, will_wait);
        match place {
            Place::Watcher => {}
            Place::Tv => {
                self.connections
                    .close_where(Close::Replaced, |it| it.is_tv() && it.device == device);
                self.connections.set_role(connection, Role::Tv);
            }
            Place::Unrecognised(player) => {
                self.connections
                    .close_where(Close::Replaced, |it| it.is_unrecognised() && it.device == device);
                self.connections.set_role(connection, Role::Unrecognised(player));
            }
            Place::Person { player, may_erase } => self.connect(connection, player, may_erase),
            Place::MovedPerson { player, may_erase } => {
                self.record.edit().members.get_mut(player).map(|it| it.move_link.take());
                self.connect(connection, player, may_erase);
            }
            Place::NewPerson { name, in_place_of } => {
                if let Some(dropped) = in_place_of {
                    self.turn_away_unrecognised(dropped);
                    self.record.edit().remove_member(dropped);
                }
                self.add_person(connection, name);
            }
        }
        if has_host_link {
            let (record, player) = (self.record.edit(), self.connections.player(socket));
            (record.founder, record.chosen_host) = (player, None);
            record.used_host_link = host_link;
        }
        if let Some(history) = self.chat.history() {
            self.connections.send(socket, Frame::message(&history));
        }
        Ok(())
    }

    fn add_person(&mut self, connection: GuestId, name: Name) {
        let player = self.record.edit().members.add(name, None);
        self.connect(connection, player, true);
    }

    /// Makes a connection this person's only one, and its device one of theirs.
    fn connect(&mut self, connection: GuestId, player: PlayerId, may_erase: bool) {
        let Some(secret) = self.connections.by_id(connection).map(|it| it.device.clone()) else {
            return;
        };
        tracing::debug!(%player, "came in");
        self.connections.close_player(player, Close::Replaced);
        self.connections.set_role(connection, Role::Person(player));
        self.connections
            .close_where(Close::Replaced, |it| it.is_unrecognised() && it.device == secret);
        self.turn_away_unrecognised(player);
        let record = self.record.edit();
        // Drop this device's pass through the lock, or it could return after being removed.
        record.admitted.retain(|admitted| *admitted != secret);
        for member in &mut record.members.list {
            if member.id == player {
                member.arrive(Device { secret: secret.clone(), may_erase });
            } else {
                member.devices.retain(|device| device.secret != secret);
            }
        }
        self.set_stand_in(player, None);
    }

    /// Tells whoever gave this person's name to choose another.
    fn turn_away_unrecognised(&mut self, player: PlayerId) {
        let waiting = self.connections.iter().find(|it| it.role == Role::Unrecognised(player));
        if let Some(socket) = waiting.map(|it| it.socket) {
            self.connections.refuse_join(socket, None, RefusalCode::NameTaken.into());
        }
    }

    pub(super) fn recognise(
        &mut self,
        by: PlayerId,
        guest: GuestId,
        same: bool,
    ) -> Result<(), RefusalCode> {
        let Some(Role::Unrecognised(player)) = self.connections.by_id(guest).map(|it| it.role)
        else {
            return Err(RefusalCode::NoSuchPlayer);
        };
        if same {
            self.connect(guest, player, permissions::is_trusted_host(by, &self.record));
        } else {
            self.turn_away_unrecognised(player);
        }
        Ok(())
    }

    pub(super) fn make_move_link(&mut self, player: PlayerId) {
        let key = JoinKey::from_random(self.rng.random());
        if let Some(member) = self.record.edit().members.get_mut(player) {
            let (secret, may_erase) = (SecretHash::of_key(&key), member.may_erase());
            member.move_link = Some(Device { secret, may_erase });
        }
        self.connections.send_to(player, &Frame::message(&ServerMessage::MoveLink { key }));
    }

    pub(super) fn give_seat(
        &mut self,
        by: PlayerId,
        seat: PlayerId,
        to: GuestId,
    ) -> Result<(), Refusal> {
        let guest = views::guests(self).into_iter().find(|guest| guest.id == to);
        let person = guest.ok_or(RefusalCode::NoSuchPlayer)?.person;
        if person == seat {
            return Ok(self.recognise(by, to, true)?);
        }
        let advice = "Another seat has that guest's name. Give them that one.";
        permissions::require(
            self.connections.is_connected(person),
            RefusalCode::NameTaken.saying(advice),
        )?;
        if self.record.running_game().is_some() {
            let new_id = self.record.edit().give_seat(seat, person);
            for waiting in
                self.connections.iter_mut().filter(|it| it.role == Role::Unrecognised(seat))
            {
                waiting.role = Role::Unrecognised(new_id);
            }
            self.connections.set_role(to, Role::Person(seat));
            self.set_stand_in(seat, None);
        } else {
            // Between games an absent person has a seat only if the host added them. This undoes that.
            self.record.edit().set_status(seat, PersonStatus::In);
        }
        Ok(())
    }

    /// Has a bot of this level play a person's seat, or with `None`, the person again.
    pub(super) fn set_stand_in(&mut self, player: PlayerId, level: Option<BotLevel>) {
        let outcomes = self.runner.len();
        if let Some(header) = self.record.edit().running_game_mut()
            && header.seated().any(|seat| seat.id == player && seat.stand_in != level)
        {
            header.set_stand_in(player, level, outcomes);
            self.runner.set_bot(player, level);
        }
        let presence = if level.is_some() { Presence::Local } else { Presence::Remote };
        self.runner.notify(player, PlayerEvent::Presence(presence), self.now);
    }

    /// Ends a member's connection, and their part in the running game.
    pub(super) fn leave(&mut self, player: PlayerId, why: Close) {
        self.connections.close_player(player, why);
        self.record.edit().set_status(player, PersonStatus::Gone);
        // A room with a history keeps its lock for the next time that its people come.
        if !self.record.has_history() && self.record.members.people().all(Member::is_gone) {
            self.record.edit().unlock();
        }
        if let Some(header) = self.record.edit().running_game_mut().filter(|it| it.seats(player)) {
            header.withdraw(player, self.runner.len());
            self.runner.withdraw(player, self.now);
        }
    }

    /// A person who is removed needs the host's word to come back, and keeps their record. Nobody
    /// shuts out the founder, and only a trusted host shuts out somebody who is not even here.
    pub(super) fn remove(&mut self, by: PlayerId, player: PlayerId) {
        let Some(member) = self.record.members.get(player).cloned() else { return };
        let may_shut_out = self.record.founder != Some(player)
            && (!self.connections.is_absent(&member)
                || permissions::is_trusted_host(by, &self.record));
        self.leave(player, Close::Removed);
        self.chat.erase(&member.name);
        if !may_shut_out {
            return;
        }
        let record = self.record.edit();
        record.chosen_host.take_if(|chosen| *chosen == player);
        match record.members.get_mut(player) {
            Some(kept) if kept.is_person() && kept.has_played => {
                (kept.devices, kept.move_link) = (Vec::new(), None);
            }
            _ => record.remove_member(player),
        }
        // Whoever waited under that name can have it now.
        let waiting = self.connections.iter().find(|it| it.role == Role::Unrecognised(player));
        if let Some(connection) = waiting.map(|it| it.id).filter(|_| !member.has_played) {
            self.add_person(connection, member.name);
        }
    }

    pub(super) fn remove_watchers(&mut self, by: PlayerId) {
        let guests = views::guests(self).into_iter().map(|guest| guest.person);
        let members = &self.record.members;
        let is_new = |&it: &PlayerId| it != by && members.get(it).is_some_and(|it| !it.has_played);
        let newcomers: Vec<_> =
            guests.filter(|&it| self.connections.is_connected(it)).filter(is_new).collect();
        self.connections.close_where(Close::Removed, |it| it.player().is_none());
        newcomers.into_iter().for_each(|player| self.remove(by, player));
        let record = self.record.edit();
        (record.admitted, record.allowed_tvs) = Default::default();
    }

    pub(super) fn forget(&mut self, player: PlayerId) {
        self.leave(player, Close::Forgotten);
        self.turn_away_unrecognised(player);
        if let Some(member) = self.record.members.get(player) {
            self.chat.erase(&member.name);
        }
        self.erasure = self.record.edit().forget(player).map(Erasure::Name);
        // Nobody could ever open it again.
        if self.record.has_history() && self.record.members.people().next().is_none() {
            self.delete();
        }
    }

    pub(super) fn delete(&mut self) {
        self.connections.close_where(Close::Deleted, |_: &Connection| true);
        self.erasure = Some(Erasure::Room);
    }
}
