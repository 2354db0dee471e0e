//! Carries out a `join` and the other commands. `admission` and `permissions` say which may be.

use photofinish_games::{PlayerEvent, Presence};
use photofinish_protocol::{
    BotLevel, Close, Command, GuestId, Join, Name, PlayerId, Refusal, RefusalCode, ReplayId,
    RoomCommand, Token,
};
use rand::prelude::*;

use super::{
    Frame, Room, SecretHash, SocketId,
    admission::{self, Place},
    connections::Role,
    permissions,
    seats::{Occupant, issue_token},
};

impl Room {
    pub(super) fn join(&mut self, socket: SocketId, join: Join) -> Result<(), Refusal> {
        let new_token = || issue_token(self.code, join.key.as_ref(), &mut self.rng);
        let token = join.token.clone().unwrap_or_else(new_token);
        let (place, host_link) =
            admission::decide(&join, &token, &self.record, &self.connections, &self.hosting)?;
        if !matches!(place, Place::Watcher) {
            self.connections.close_guest(&token, Close::Replaced);
        }
        match place {
            Place::Watcher => self.connections.add(socket, Role::Watcher, token),
            Place::Guest(name) => self.connections.add_guest(socket, name, token),
            Place::OwnSeat(player) => self.connect_player(socket, player, token),
            Place::AbsentSeat(player, name) => self.take_over_seat(socket, player, name, token),
            Place::NewSeat(name) => self.add_player(socket, name, token),
            Place::BotsSeat(bot, name) => {
                self.unseat(bot, Close::Removed);
                self.add_player(socket, name, token);
            }
        }
        if host_link.is_some() {
            let record = self.record.edit();
            (record.host, record.used_host_link) = (self.connections.player(socket), host_link);
        }
        if let Some(history) = self.chat.history() {
            self.connections.send(socket, Frame::message(&history));
        }
        Ok(())
    }

    pub(super) fn command(&mut self, socket: SocketId, command: Command) -> Result<(), Refusal> {
        match (self.connections.role(socket), command) {
            (Some(&Role::Player(player)), command) => self.player_command(player, command),
            (Some(_), Command::Room(RoomCommand::Leave)) => {
                self.connections.close(socket, Close::Left);
                Ok(())
            }
            (Some(_), command) => permissions::check_unseated(&command),
            // The socket is being closed, and has been told why.
            (None, _) => Ok(()),
        }
    }

    /// From a seated person, or from one of the server's bots.
    pub(super) fn player_command(&mut self, by: PlayerId, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Play(play) => self.runner.play(by, play, self.now),
            Command::Room(command) => self.room_command(by, command),
            Command::Gesture(gesture) => {
                if self.runner.game().is_some_and(|game| game.allows_gesture(by, gesture)) {
                    self.connections.send_to_others(by, &Frame::droppable(&gesture.made_by(by)));
                }
                Ok(())
            }
        }
    }

    fn room_command(&mut self, by: PlayerId, command: RoomCommand) -> Result<(), Refusal> {
        permissions::check(by, &command, &self.record, &self.connections)?;
        match command {
            // `permissions` refuses a second `join`, and a socket answers `ping` by itself.
            RoomCommand::Join(_) | RoomCommand::Ping => {}
            RoomCommand::Leave => self.unseat(by, Close::Left),
            RoomCommand::Remove { player } => {
                self.unseat(player, if player == by { Close::Left } else { Close::Removed });
            }
            RoomCommand::AddBot { level } => self.add_bot(level)?,
            RoomCommand::GiveSeat { player, to } => self.give_seat(player, to)?,
            RoomCommand::StandIn { player, level } => self.set_stand_in(player, Some(level)),
            RoomCommand::Configure { game, settings } => {
                self.record.edit().configure(game, &settings.unwrap_or_default())?;
            }
            RoomCommand::ConfigureSeat { player, settings } => {
                let by_host = self.record.host == Some(by);
                self.record.edit().setup.change_seat(player.unwrap_or(by), &settings, by_host)?;
            }
            RoomCommand::Start => self.start_game()?,
            RoomCommand::End => self.end_game(),
            RoomCommand::Lobby => self.clear_game(),
            RoomCommand::Pause => self.record.edit().paused_by_host = true,
            RoomCommand::Resume => self.record.edit().paused_by_host = false,
            RoomCommand::Lock { locked: true } => {
                self.record.edit().lock(self.connections.unseated().map(SecretHash::of_token));
            }
            RoomCommand::Lock { locked: false } => self.record.edit().unlock(),
            RoomCommand::RemoveWatchers => {
                self.connections.close_unseated(Close::Removed);
                self.record.edit().admitted.clear();
            }
            RoomCommand::MakeHost { player } => self.record.edit().host = Some(player),
            RoomCommand::ClearTally => self.record.edit().seats.clear_tally(),
            RoomCommand::Chat { text } => {
                let seat = self.record.seats.get(by).ok_or(RefusalCode::NotSeated)?;
                let line = self.chat.say(seat, text, self.now)?;
                self.connections.send_to_all(&Frame::message(&line));
            }
            RoomCommand::React { reaction } => {
                let reaction = self.chat.react(by, reaction, self.now)?;
                self.connections.send_to_all(&Frame::droppable(&reaction));
            }
        }
        Ok(())
    }

    fn start_game(&mut self) -> Result<(), Refusal> {
        self.runner.start(&self.record, &self.connections, self.now)?;
        let id = uuid::Builder::from_random_bytes(self.rng.random()).into_uuid();
        self.record.edit().start_game(ReplayId(id.simple().to_string()));
        Ok(())
    }

    pub(super) fn end_game(&mut self) {
        self.runner.end(self.now);
        self.record.edit().game.iter_mut().for_each(|header| header.cut_short = true);
    }

    pub(super) fn clear_game(&mut self) {
        self.runner.clear();
        self.record.edit().clear_game();
    }

    fn add_bot(&mut self, level: BotLevel) -> Result<(), RefusalCode> {
        let is_free = |name: &Name| self.connections.guest_named(name).is_none();
        let name = self.record.seats.spare_bot_names().find(is_free);
        self.record.edit().seats.add(name.ok_or(RefusalCode::RoomFull)?, Occupant::Bot { level });
        Ok(())
    }

    /// Seats every guest for whom a seat is free now, first come first.
    pub(super) fn seat_guests(&mut self) {
        let can_sit = |room: &Self| {
            let mut guests = room.connections.guests();
            let next = guests.find(|(_, it, _)| admission::can_sit(&it.name, &room.record).is_ok());
            next.map(|(socket, guest, token)| (socket, guest.name.clone(), token.clone()))
        };
        while let Some((socket, name, token)) = can_sit(self) {
            self.add_player(socket, name, token);
        }
    }

    fn give_seat(&mut self, player: PlayerId, to: GuestId) -> Result<(), Refusal> {
        let guest = self.connections.guests().find(|(_, guest, _)| guest.id == to);
        let (socket, guest, token) = guest.ok_or(RefusalCode::NoSuchPlayer)?;
        if self.record.seats.named(&guest.name).is_some_and(|namesake| namesake.id != player) {
            let advice = "Another seat has that guest's name. Give them that one.";
            return Err(RefusalCode::NameTaken.saying(advice));
        }
        self.take_over_seat(socket, player, guest.name.clone(), token.clone());
        Ok(())
    }

    fn add_player(&mut self, socket: SocketId, name: Name, token: Token) {
        let player = self.record.edit().seats.add(name, Occupant::person(&token));
        self.connect_player(socket, player, token);
    }

    fn take_over_seat(&mut self, socket: SocketId, player: PlayerId, name: Name, token: Token) {
        self.record.edit().replace_occupant(player, name, Occupant::person(&token));
        self.connect_player(socket, player, token);
    }

    fn connect_player(&mut self, socket: SocketId, player: PlayerId, token: Token) {
        tracing::debug!(socket = socket.0, %player, "seated");
        self.connections.close_player(player, Close::Replaced);
        // Somebody who is later removed from this seat must not come back as the guest they were.
        let hash = SecretHash::of_token(&token);
        if self.record.admitted.contains(&hash) {
            self.record.edit().admitted.retain(|admitted| *admitted != hash);
        }
        self.connections.add(socket, Role::Player(player), token);
        self.set_stand_in(player, None);
    }

    /// Has a bot of this level play a person's seat, or with `None`, the person again.
    fn set_stand_in(&mut self, player: PlayerId, level: Option<BotLevel>) {
        if self.record.seats.get(player).is_some_and(|seat| seat.stand_in != level) {
            self.record.edit().set_stand_in(player, level, self.runner.len());
            self.runner.set_bot(player, level);
        }
        let presence = if level.is_some() { Presence::Local } else { Presence::Remote };
        self.runner.notify(player, PlayerEvent::Presence(presence), self.now);
    }

    fn unseat(&mut self, player: PlayerId, why: Close) {
        self.connections.close_player(player, why);
        if why == Close::Removed {
            self.chat.erase(player);
        }
        self.record.edit().remove_seat(player, self.runner.len());
        self.runner.set_bot(player, None);
        self.runner.notify(player, PlayerEvent::Withdrew, self.now);
    }
}
