//! What those in a room may ask of it.

use photofinish_games::Game;
use photofinish_protocol::{
    Action, BotLevel, Close, Command, GameKind, Move, Phase, PlayerId, Refusal, RefusalCode,
    RoomCommand, Setup, settings::Changes,
};

use super::{Room, SocketId, audience::Role, seats::Occupant};

impl Room {
    pub(super) fn command(&mut self, socket: SocketId, command: Command) -> Result<(), Refusal> {
        match (self.audience.role(socket), command) {
            // The socket is being closed, and has been told why.
            (None, _) => Ok(()),
            (_, Command::Room(RoomCommand::Join(_))) => {
                Err(Refusal::bad_message("this socket has joined already"))
            }
            (Some(&Role::Player(player)), Command::Play(play)) => self.make_move(player, play),
            (Some(&Role::Player(player)), Command::Room(command)) => self.order(player, command),
            (_, Command::Room(RoomCommand::Leave)) => {
                self.audience.dismiss(socket, Close::Left);
                Ok(())
            }
            (
                _,
                Command::Play(_)
                | Command::Room(
                    RoomCommand::ConfigureSeat { .. }
                    | RoomCommand::Chat { .. }
                    | RoomCommand::React { .. },
                ),
            ) => Err(RefusalCode::NotSeated.into()),
            (_, Command::Room(_)) => Err(RefusalCode::NotHost.into()),
        }
    }

    /// The one place that says when the host's commands are allowed. Views list what it allows.
    pub(super) fn may(&self, player: PlayerId, action: Action) -> Result<(), Refusal> {
        if self.record.host != Some(player) && action != Action::ConfigureSeat {
            return Err(RefusalCode::NotHost.into());
        }
        let (phase, paused) = (self.phase(), self.record.paused_by_host);
        let only_if = |fits: bool| fits.then_some(()).ok_or(RefusalCode::NotNow.into());
        let anybody_absent = || self.record.seats.iter().any(|seat| self.is_absent(seat));
        match action {
            Action::Start
            | Action::AddBot
            | Action::Configure
            | Action::ConfigureSeat
            | Action::ClearTally
                if phase == Phase::Playing =>
            {
                Err(RefusalCode::GameRunning.into())
            }
            Action::Start => Game::check(&self.record.setup, self.record.seats.iter().count()),
            Action::ConfigureSeat if self.record.host != Some(player) => {
                let has_own = self.record.kind().seat_settings().iter().any(|setting| setting.own);
                has_own.then_some(()).ok_or(RefusalCode::NotHost.into())
            }
            Action::AddBot if self.record.seats.is_full() => {
                Err(RefusalCode::RoomFull.saying("The room is full. Remove somebody first."))
            }
            Action::AddBot
            | Action::Configure
            | Action::ConfigureSeat
            | Action::Remove
            | Action::Lock => Ok(()),
            Action::GiveSeat => {
                only_if(self.audience.guests().next().is_some() && anybody_absent())
            }
            Action::StandIn => only_if(phase == Phase::Playing && anybody_absent()),
            Action::MakeHost => only_if(self.present().any(|other| other != player)),
            Action::ClearTally => only_if(self.record.seats.tallies().next().is_some()),
            Action::RemoveWatchers => only_if(self.audience.unseated().next().is_some()),
            Action::End => only_if(phase == Phase::Playing),
            Action::Lobby => only_if(phase == Phase::Finished),
            Action::Pause => only_if(phase == Phase::Playing && !paused),
            Action::Resume => only_if(paused),
            Action::Unknown => only_if(false),
        }
    }

    fn order(&mut self, player: PlayerId, command: RoomCommand) -> Result<(), Refusal> {
        match command {
            // These are dealt with before they get here.
            RoomCommand::Join(_) | RoomCommand::Ping | RoomCommand::Hand(_) => {}
            RoomCommand::Leave => self.unseat(player, Close::Left),
            RoomCommand::AddBot { level } => {
                self.may(player, Action::AddBot)?;
                self.add_bot(level)?;
            }
            RoomCommand::Remove { player: other } => {
                self.may(player, Action::Remove)?;
                self.record.seats.get(other).ok_or(RefusalCode::NoSuchPlayer)?;
                self.unseat(other, if other == player { Close::Left } else { Close::Removed });
            }
            RoomCommand::GiveSeat { player: absent, to } => {
                // The host is told which of the two does not fit, rather than `not_now`.
                self.may(player, Action::Remove)?;
                self.give_seat(absent, to)?;
            }
            RoomCommand::Configure { game, settings } => {
                self.may(player, Action::Configure)?;
                self.configure(game, &settings.unwrap_or_default())?;
            }
            RoomCommand::ConfigureSeat { player: seat, settings } => {
                self.may(player, Action::ConfigureSeat)?;
                self.configure_seat(player, seat.unwrap_or(player), &settings)?;
            }
            RoomCommand::Start => {
                self.may(player, Action::Start)?;
                self.start()?;
            }
            RoomCommand::Lobby => {
                self.may(player, Action::Lobby)?;
                self.clear_game();
            }
            RoomCommand::Pause => {
                self.may(player, Action::Pause)?;
                self.edit().paused_by_host = true;
            }
            RoomCommand::Resume => {
                self.may(player, Action::Resume)?;
                self.edit().paused_by_host = false;
            }
            RoomCommand::End => {
                self.may(player, Action::End)?;
                self.end();
            }
            RoomCommand::Lock { locked } => {
                self.may(player, Action::Lock)?;
                self.set_lock(locked);
            }
            RoomCommand::RemoveWatchers => {
                self.may(player, Action::RemoveWatchers)?;
                self.remove_watchers();
            }
            RoomCommand::MakeHost { player: heir } => {
                self.may(player, Action::MakeHost)?;
                let heir = self.present().find(|&present| present == heir);
                let advice = "Choose a person who is seated and connected.";
                self.edit().host = Some(heir.ok_or(RefusalCode::NoSuchPlayer.saying(advice))?);
            }
            RoomCommand::StandIn { player: absent, level } => {
                self.may(player, Action::StandIn)?;
                self.check_absent(absent)?;
                self.hand_controls(absent, Some(level));
            }
            RoomCommand::ClearTally => {
                self.may(player, Action::ClearTally)?;
                self.edit().seats.clear_tally();
            }
            RoomCommand::Chat { text } => self.say(player, text)?,
            RoomCommand::React { reaction } => self.react(player, reaction)?,
        }
        Ok(())
    }

    fn make_move(&mut self, player: PlayerId, play: Move) -> Result<(), Refusal> {
        let (now, running) = (self.moment(), self.clock.is_running());
        match self.play.as_mut().filter(|game| running && !game.game().is_over()) {
            Some(game) => game.play(player, play, now, &mut self.chance),
            None => Err(Game::refuse_idle(&play)),
        }
    }

    fn add_bot(&mut self, level: BotLevel) -> Result<(), Refusal> {
        let name = self.record.seats.spare_bot_names().find(|name| !self.is_awaited(name));
        let name = name.ok_or(RefusalCode::RoomFull)?;
        self.edit().seats.add(name, Occupant::Bot { level });
        Ok(())
    }

    fn configure(&mut self, game: Option<GameKind>, changes: &Changes) -> Result<(), Refusal> {
        let (record, kind) = (&self.record, game.unwrap_or(self.record.kind()));
        let known = record.shelved.iter().chain([&record.setup]).find(|setup| setup.kind() == kind);
        let setup = known.unwrap_or(&Setup::new(kind)).with(changes)?;
        let record = self.edit();
        record.shelved.push(std::mem::replace(&mut record.setup, setup));
        record.shelved.retain(|shelved| shelved.kind() != kind);
        Ok(())
    }

    fn configure_seat(
        &mut self,
        by: PlayerId,
        seat: PlayerId,
        changes: &Changes,
    ) -> Result<(), Refusal> {
        let by_host = self.record.host == Some(by);
        if seat != by && !by_host {
            return Err(RefusalCode::NotHost.into());
        }
        self.record.seats.get(seat).ok_or(RefusalCode::NoSuchPlayer)?;
        self.edit().setup.change_seat(seat, changes, by_host)
    }
}
