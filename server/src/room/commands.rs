//! Carries out the commands of those who have joined. `permissions` says which may be.

use photofinish_protocol::{
    BotLevel, CallLink, ChatText, Close, Command, GuestId, PersonStatus, PlayerId, Refusal,
    RefusalCode, RoomCommand, RoomName,
};

use super::{Frame, Room, SocketId, connections::Role, permissions, seating, secrets};

impl Room {
    pub(super) fn command(&mut self, socket: SocketId, command: Command) -> Result<(), Refusal> {
        match (self.connections.role(socket), command) {
            (Some(Role::Person(player)), command) => self.player_command(player, command),
            (Some(Role::Unrecognised(player)), Command::Room(RoomCommand::Chat { text })) => {
                self.say(player, text)
            }
            (Some(_), Command::Room(RoomCommand::Leave)) => {
                self.connections.close(socket, Close::Left);
                Ok(())
            }
            (Some(_), command) => permissions::check_unseated(&command),
            // The socket is being closed, and has been told why.
            (None, _) => Ok(()),
        }
    }

    /// From one of the room's people, or from one of the server's bots.
    pub(super) fn player_command(&mut self, by: PlayerId, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Play(_) if self.record.running_game().is_some_and(|it| !it.seats(by)) => {
                Err(RefusalCode::NotSeated.into())
            }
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
            // `permissions` refuses a second `join`, and a socket handles the other two by itself.
            RoomCommand::Join(_) | RoomCommand::Ping | RoomCommand::Echo { .. } => {}
            RoomCommand::Leave => self.leave(by, Close::Left),
            RoomCommand::Remove { player } if player == by => self.leave(by, Close::Left),
            RoomCommand::Remove { player } => self.remove(by, player),
            RoomCommand::RemoveWatchers => self.remove_watchers(by),
            RoomCommand::Recognise { guest, same } => self.recognise(by, guest, same)?,
            RoomCommand::MoveLink => self.make_move_link(by),
            RoomCommand::Forget { player } => self.forget(player.unwrap_or(by)),
            RoomCommand::DeleteRoom => self.delete(),
            RoomCommand::SitOut { player } => self.sit_out(player.unwrap_or(by)),
            RoomCommand::SitIn { player } => self.sit_in(player.unwrap_or(by)),
            RoomCommand::AddBot { level } => self.add_bot(level)?,
            RoomCommand::GiveSeat { player, to } => self.give_seat(by, player, to)?,
            RoomCommand::StandIn { player, level } => self.set_stand_in(player, Some(level)),
            RoomCommand::Configure { game, settings } => {
                self.record.edit().configure(game, &settings.unwrap_or_default())?;
            }
            RoomCommand::ConfigureSeat { player, settings } => {
                let by_host = self.record.host == Some(by);
                self.record.edit().setup.change_seat(player.unwrap_or(by), &settings, by_host)?;
            }
            RoomCommand::DescribeRoom { name, call } => self.describe(name, call)?,
            RoomCommand::Start { with } => self.start_game(&with)?,
            RoomCommand::Hurry { on } => self.runner.is_hurried = on,
            RoomCommand::EvenOut => self.even_out(),
            RoomCommand::End => self.end_game(),
            RoomCommand::Lobby => self.clear_game(),
            RoomCommand::Pause => self.record.edit().paused_by_host = true,
            RoomCommand::Resume => self.record.edit().paused_by_host = false,
            RoomCommand::Lock { locked: true } => {
                self.record.edit().lock(self.connections.others().map(|it| it.device.clone()));
            }
            RoomCommand::Lock { locked: false } => self.record.edit().unlock(),
            RoomCommand::AllowTv { tv, allowed } => self.allow_tv(tv, allowed)?,
            RoomCommand::MakeHost { player, founder } => self.make_host(by, player, founder),
            RoomCommand::ClearTally => self.record.edit().clear_tally(),
            RoomCommand::Chat { text } => self.say(by, text)?,
            RoomCommand::React { reaction } => {
                let reaction = self.chat.react(by, reaction, self.now)?;
                self.connections.send_to_all(&Frame::droppable(&reaction));
            }
        }
        Ok(())
    }

    fn start_game(&mut self, with: &[PlayerId]) -> Result<(), Refusal> {
        let mut dealt_in = seating::lineup(&self.record, &self.connections);
        dealt_in.extend(with);
        let mut players = seating::with_own_marks(&dealt_in, &self.record, &self.connections);
        self.runner.start(&self.record, &players, self.now)?;
        players.iter_mut().for_each(|player| player.connected = false);
        let id = self.record.next_game_id().cloned();
        let id = id.unwrap_or_else(|| secrets::random_replay_id(&mut self.rng));
        self.record.edit().start_game(id, players);
        Ok(())
    }

    /// Sets handicaps from the last game, skipping those who are away or had a stand-in.
    pub(super) fn even_out(&mut self) {
        let (Some(game), Some(header)) = (self.runner.game(), &self.record.game) else { return };
        let stood_in = header.stood_in();
        let is_here =
            |id| self.record.members.get(id).is_some_and(|it| !self.connections.is_absent(it));
        let seats = header.seated().map(|seat| seat.id);
        let ignored: Vec<_> = seats.filter(|&id| !is_here(id) || stood_in.contains(&id)).collect();
        game.even_out(&mut self.record.edit().setup, &ignored);
    }

    pub(super) fn end_game(&mut self) {
        self.runner.end(self.now);
        self.record.edit().game.iter_mut().for_each(|header| header.cut_short = true);
    }

    pub(super) fn clear_game(&mut self) {
        self.runner.clear();
        self.record.edit().clear_game();
    }

    /// Somebody who is away is only taken out of the next game. They play when they come.
    fn sit_out(&mut self, player: PlayerId) {
        let is_here = self.connections.is_connected(player);
        let status = if is_here { PersonStatus::SittingOut } else { PersonStatus::In };
        self.record.edit().set_status(player, status);
    }

    fn sit_in(&mut self, player: PlayerId) {
        let is_here = self.connections.is_connected(player);
        let status = if is_here { PersonStatus::In } else { PersonStatus::Expected };
        self.record.edit().set_status(player, status);
    }

    fn add_bot(&mut self, level: BotLevel) -> Result<(), RefusalCode> {
        let name = self.record.members.spare_bot_name().ok_or(RefusalCode::RoomFull)?;
        self.record.edit().members.add(name, Some(level));
        Ok(())
    }

    /// Only a trusted host's choice outlasts the founder's return.
    fn make_host(&mut self, by: PlayerId, player: PlayerId, as_founder: bool) {
        let is_trusted = permissions::is_trusted_host(by, &self.record);
        let record = self.record.edit();
        record.host = Some(player);
        if as_founder {
            record.founder = Some(player);
        }
        if is_trusted || record.founder == Some(player) {
            record.chosen_host = Some(player).filter(|&it| record.founder != Some(it));
        }
    }

    fn describe(&mut self, name: Option<String>, call: Option<String>) -> Result<(), Refusal> {
        let name = name.as_deref().map(RoomName::new).transpose()?;
        let call = call.as_deref().map(CallLink::new).transpose()?;
        let record = self.record.edit();
        record.name = name.unwrap_or(record.name.take());
        record.call = call.unwrap_or(record.call.take());
        Ok(())
    }

    fn allow_tv(&mut self, tv: GuestId, is_allowed: bool) -> Result<(), RefusalCode> {
        let tv = self.connections.by_id(tv).filter(|it| it.is_tv());
        self.record
            .edit()
            .allow_tv(tv.ok_or(RefusalCode::NoSuchPlayer)?.device.clone(), is_allowed);
        Ok(())
    }

    /// A line in the name of somebody who is not connected is from a guest who gave that name.
    fn say(&mut self, by: PlayerId, text: ChatText) -> Result<(), Refusal> {
        let member = self.record.members.get(by).ok_or(RefusalCode::NotSeated)?;
        let line = self.chat.say(member, self.connections.is_absent(member), text, self.now)?;
        self.connections.send_to_all(&Frame::message(&line));
        Ok(())
    }
}
