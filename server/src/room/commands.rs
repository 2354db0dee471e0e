//! What those in a room may ask of it.

use photofinish_games::{Game, Presence};
use photofinish_protocol::{
    Action, BotLevel, Close, Command, GameKind, Move, Phase, Player, PlayerId, Refusal,
    RefusalCode, ReplayId, RoomCommand, Setup, settings::Changes,
};
use rand::prelude::*;

use super::{Billing, Room, SocketId, audience::Role, play::Play, seats::Occupant};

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
            (_, Command::Play(_) | Command::Room(RoomCommand::ConfigureSeat { .. })) => {
                Err(RefusalCode::NotSeated.into())
            }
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
        match action {
            Action::Start | Action::AddBot | Action::Configure | Action::ConfigureSeat
                if phase == Phase::Playing =>
            {
                Err(RefusalCode::GameRunning.into())
            }
            Action::Start => Game::check(&self.record.setup, self.record.seats.iter().count()),
            Action::ConfigureSeat => only_if(!self.kind().seat_settings().is_empty()),
            Action::AddBot if self.record.seats.is_full() => {
                Err(RefusalCode::RoomFull.saying("The room is full. Remove somebody first."))
            }
            Action::AddBot | Action::Configure | Action::Remove => Ok(()),
            Action::GiveSeat => only_if(
                self.audience.guests().next().is_some()
                    && self.record.seats.iter().any(|seat| self.presence(seat) == Presence::Away),
            ),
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
        let setup = match game.filter(|&game| game != self.kind()) {
            Some(other) => Setup::new(other).with(changes)?,
            None => self.record.setup.with(changes)?,
        };
        self.edit().setup = setup;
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

    fn start(&mut self) -> Result<(), Refusal> {
        let id = uuid::Builder::from_random_bytes(self.chance.random()).into_uuid();
        let absent = |player| Player { connected: false, ..player };
        let billing = Billing {
            id: ReplayId(id.simple().to_string()),
            setup: self.record.setup.clone(),
            players: self.players().into_iter().map(absent).collect(),
            finished: false,
        };
        self.play =
            Some(Play::start(&billing, &self.presences(), self.moment(), &mut self.chance)?);
        self.edit().game = Some(billing);
        Ok(())
    }
}
