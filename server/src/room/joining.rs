//! The ways into a room, and out of it.

use photofinish_games::Signal;
use photofinish_protocol::{
    Close, Guest, GuestId, Join, Name, Phase, PlayerId, Refusal, RefusalCode, Token,
};

use super::{
    Room, SocketId,
    audience::Role,
    seats::{Occupant, issue_token},
};
use crate::limits::{GUESTS, WATCHERS};

impl Room {
    pub(super) fn join(&mut self, socket: SocketId, join: Join) -> Result<(), Refusal> {
        if let Some(token) = join.token {
            let player = self.record.seats.opened_by(&token).ok_or(RefusalCode::BadToken)?;
            self.sit(socket, player, token);
            Ok(())
        } else if join.watch {
            self.stand(socket, Role::Watcher)
        } else if let Some(name) = &join.name {
            let name =
                Name::new(name).map_err(|why| RefusalCode::BadName.saying(why.to_string()))?;
            let token = issue_token(self.code, join.key.as_ref(), &mut self.chance);
            self.join_by_name(socket, name, token, join.wait)
        } else {
            Err(Refusal::bad_message("a `join` needs a `name`, a `token` or `watch`"))
        }
    }

    fn join_by_name(
        &mut self,
        socket: SocketId,
        name: Name,
        token: Token,
        wait: bool,
    ) -> Result<(), Refusal> {
        if let Some(player) = self.record.seats.opened_by(&token) {
            self.sit(socket, player, token);
            return Ok(());
        }
        let earlier = self.audience.guests().find(|&(_, _, theirs)| *theirs == token);
        if let Some((earlier, ..)) = earlier {
            self.audience.dismiss(earlier, Close::Replaced);
        }
        if self.is_awaited(&name) {
            return Err(RefusalCode::NameTaken.into());
        }
        let Err(obstacle) = self.could_seat(&name) else {
            self.seat(socket, name, token);
            return Ok(());
        };
        if !wait || obstacle == RefusalCode::RoomLocked {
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
        if self.audience.unseated() >= WATCHERS {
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

    pub(super) fn unseat(&mut self, player: PlayerId, why: Close) {
        if let Some(socket) = self.audience.socket_of(player) {
            self.audience.dismiss(socket, why);
        }
        if why == Close::Removed {
            self.chat.erase(player);
        }
        let record = self.edit();
        record.seats.remove(player);
        record.shelved.iter_mut().chain([&mut record.setup]).for_each(|it| it.forget_seat(player));
        // Nobody would be left to open it.
        record.locked &= record.seats.persons().next().is_some();
        self.play.iter_mut().for_each(|play| play.set_bot(player, None));
        self.signal(player, Signal::Withdrew);
    }
}
