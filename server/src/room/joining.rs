//! The ways into a room, and out of it.

use photofinish_games::Signal;
use photofinish_protocol::{
    Close, Guest, GuestId, Join, Name, Phase, PlayerId, Refusal, RefusalCode, Token,
};

use super::{
    Room, SecretHash, SocketId,
    audience::Role,
    seats::{Occupant, issue_token},
};
use crate::limits::{GUESTS, WATCHERS};

impl Room {
    pub(super) fn join(&mut self, socket: SocketId, join: Join) -> Result<(), Refusal> {
        let mut token_of_key = || issue_token(self.code, join.key.as_ref(), &mut self.chance);
        let (token, name) = match (join.token, join.name) {
            (Some(token), _) => (token, None),
            _ if join.watch => {
                let token = token_of_key();
                self.check_lock(&token)?;
                return self.stand(socket, Role::Watcher { token });
            }
            (None, Some(name)) => {
                let name =
                    Name::new(&name).map_err(|why| RefusalCode::BadName.saying(why.to_string()))?;
                (token_of_key(), Some(name))
            }
            (None, None) => {
                return Err(Refusal::bad_message("a `join` needs a `name`, a `token` or `watch`"));
            }
        };
        let seat = self.record.seats.opened_by(&token);
        let host_link = self.check_host_key(join.host_key.as_ref(), seat)?;
        let player = match (seat, name) {
            (Some(player), _) => player,
            (None, None) => return Err(RefusalCode::BadToken.into()),
            (None, Some(name)) if host_link.is_some() => {
                self.check_guests(&name, &token)?;
                self.seat_new_host(name, &token)?
            }
            (None, Some(name)) => return self.join_by_name(socket, name, token, join.wait),
        };
        self.sit(socket, player, token);
        if host_link.is_some() {
            let record = self.edit();
            (record.host, record.used_host_link) = (Some(player), host_link);
        }
        Ok(())
    }

    fn check_lock(&self, token: &Token) -> Result<(), RefusalCode> {
        let is_in = !self.record.locked || self.record.admitted.contains(&SecretHash::of(&token.0));
        is_in.then_some(()).ok_or(RefusalCode::RoomLocked)
    }

    /// Closes the socket on which this same person was waiting, and refuses another guest's name.
    fn check_guests(&mut self, name: &Name, token: &Token) -> Result<(), RefusalCode> {
        let earlier = self.audience.guests().find(|&(_, _, theirs)| theirs == token);
        if let Some((earlier, ..)) = earlier {
            self.audience.dismiss(earlier, Close::Replaced);
        }
        if self.is_awaited(name) { Err(RefusalCode::NameTaken) } else { Ok(()) }
    }

    fn join_by_name(
        &mut self,
        socket: SocketId,
        name: Name,
        token: Token,
        wait: bool,
    ) -> Result<(), Refusal> {
        self.check_lock(&token)?;
        self.check_guests(&name, &token)?;
        let Err(obstacle) = self.could_seat(&name) else {
            self.seat(socket, name, token);
            return Ok(());
        };
        if !wait {
            return Err(obstacle.into());
        }
        // Somebody whose tablet died may wait under their own name, to be given their old seat.
        if self.record.seats.named(&name).is_some_and(|it| !self.is_absent(it)) {
            return Err(RefusalCode::NameTaken.into());
        }
        if self.audience.guests().count() >= GUESTS {
            return Err(RefusalCode::RoomFull.into());
        }
        self.last_guest += 1;
        let guest = Guest { id: GuestId(self.last_guest), name };
        self.stand(socket, Role::Guest { guest, token })
    }

    fn could_seat(&self, name: &Name) -> Result<(), RefusalCode> {
        if self.record.locked {
            Err(RefusalCode::RoomLocked)
        } else if self.phase() == Phase::Playing {
            Err(RefusalCode::GameRunning)
        } else if self.record.seats.is_full() {
            Err(RefusalCode::RoomFull)
        } else if self.record.seats.named(name).is_some() {
            Err(RefusalCode::NameTaken)
        } else {
            Ok(())
        }
    }

    pub(super) fn check_absent(&self, player: PlayerId) -> Result<(), RefusalCode> {
        let seat = self.record.seats.get(player).ok_or(RefusalCode::NoSuchPlayer)?;
        self.is_absent(seat).then_some(()).ok_or(RefusalCode::SeatInUse)
    }

    /// Whether a guest waits under this name.
    pub(super) fn is_awaited(&self, name: &Name) -> bool {
        self.audience.guests().any(|(_, guest, _)| guest.name.reads_as(name))
    }

    fn stand(&mut self, socket: SocketId, role: Role) -> Result<(), Refusal> {
        if self.audience.unseated().count() >= WATCHERS {
            return Err(RefusalCode::RoomFull.saying("Too many are watching. Try again later."));
        }
        self.audience.admit(socket, role, None);
        Ok(())
    }

    fn seat(&mut self, socket: SocketId, name: Name, token: Token) {
        let player = self.edit().seats.add(name, Occupant::bearing(&token));
        self.sit(socket, player, token);
    }

    fn sit(&mut self, socket: SocketId, player: PlayerId, token: Token) {
        if let Some(older) = self.audience.socket_of(player) {
            self.audience.dismiss(older, Close::Replaced);
        }
        // Somebody who is later removed from this seat must not come back as the guest they were.
        let hash = SecretHash::of(&token.0);
        if self.record.admitted.contains(&hash) {
            self.edit().admitted.retain(|admitted| *admitted != hash);
        }
        self.audience.admit(socket, Role::Player(player), Some(token));
        self.hand_controls(player, None);
    }

    pub(super) fn seat_guests(&mut self) {
        loop {
            let next = self.audience.guests().find(|(_, it, _)| self.could_seat(&it.name).is_ok());
            let Some((socket, guest, token)) = next else { return };
            self.seat(socket, guest.name.clone(), token.clone());
        }
    }

    /// The seat keeps its id and its cards, and takes the guest's name and token.
    pub(super) fn give_seat(&mut self, player: PlayerId, to: GuestId) -> Result<(), Refusal> {
        self.check_absent(player)?;
        let guest = self.audience.guests().find(|(_, guest, _)| guest.id == to);
        let (socket, guest, token) = guest.ok_or(RefusalCode::NoSuchPlayer)?;
        let (name, token) = (guest.name.clone(), token.clone());
        if self.record.seats.named(&name).is_some_and(|namesake| namesake.id != player) {
            let advice = "Another seat has that guest's name. Give them that one.";
            return Err(RefusalCode::NameTaken.saying(advice));
        }
        let record = self.edit();
        let running = record.game.iter_mut().filter(|billing| !billing.finished);
        for billed in running.flat_map(|it| &mut it.players).filter(|it| it.id == player) {
            billed.name = name.clone();
        }
        if let Some(seat) = record.seats.get_mut(player) {
            (seat.name, seat.occupant) = (name, Occupant::bearing(&token));
        }
        self.sit(socket, player, token);
        Ok(())
    }

    pub(super) fn set_lock(&mut self, locked: bool) {
        if !locked {
            self.edit().unlock();
        } else if !self.record.locked {
            let inside = self.audience.unseated().map(|(_, token)| SecretHash::of(&token.0));
            self.record.admitted = inside.collect();
            self.edit().locked = true;
        }
    }

    pub(super) fn remove_watchers(&mut self) {
        let sockets: Vec<_> = self.audience.unseated().map(|(socket, _)| socket).collect();
        sockets.into_iter().for_each(|socket| self.audience.dismiss(socket, Close::Removed));
        self.edit().admitted.clear();
    }

    pub(super) fn unseat(&mut self, player: PlayerId, why: Close) {
        if let Some(socket) = self.audience.socket_of(player) {
            self.audience.dismiss(socket, why);
        }
        if why == Close::Removed {
            self.chat.erase(player);
        }
        self.count_stand_ins();
        let record = self.edit();
        record.seats.remove(player);
        record.shelved.iter_mut().chain([&mut record.setup]).for_each(|it| it.forget_seat(player));
        // Nobody would be left to open it.
        if record.seats.persons().next().is_none() {
            record.unlock();
        }
        self.play.iter_mut().for_each(|play| play.set_bot(player, None));
        self.signal(player, Signal::Withdrew);
    }
}
