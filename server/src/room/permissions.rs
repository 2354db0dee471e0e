//! Who may send which of the room's commands, and when. Views list what this allows.

use photofinish_games::Game;
use photofinish_protocol::{Action, Command, Phase, PlayerId, Refusal, RefusalCode, RoomCommand};

use super::{Record, connections::Connections};

/// The answer to a guest or a watcher, who may only leave.
pub(super) fn check_unseated(command: &Command) -> Result<(), Refusal> {
    use RoomCommand::{Chat, ConfigureSeat, Join, React};
    match command {
        Command::Gesture(_) => Ok(()),
        Command::Room(Join(_)) => Err(second_join()),
        Command::Play(_) | Command::Room(ConfigureSeat { .. } | Chat { .. } | React { .. }) => {
            Err(RefusalCode::NotSeated.into())
        }
        Command::Room(_) => Err(RefusalCode::NotHost.into()),
    }
}

/// Whether a seated player may send this command now, and about the seat that it names.
pub(super) fn check(
    by: PlayerId,
    command: &RoomCommand,
    record: &Record,
    connections: &Connections,
) -> Result<(), Refusal> {
    let may = |action| check_action(by, action, record, connections);
    let seat = |player| record.seats.get(player).ok_or(RefusalCode::NoSuchPlayer);
    let absent = |player| require(connections.is_absent(seat(player)?), RefusalCode::SeatInUse);
    match *command {
        RoomCommand::Join(_) => Err(second_join()),
        RoomCommand::Ping
        | RoomCommand::Leave
        | RoomCommand::Chat { .. }
        | RoomCommand::React { .. } => Ok(()),
        RoomCommand::AddBot { .. } => may(Action::AddBot),
        RoomCommand::Configure { .. } => may(Action::Configure),
        RoomCommand::Start => may(Action::Start),
        RoomCommand::Lobby => may(Action::Lobby),
        RoomCommand::Pause => may(Action::Pause),
        RoomCommand::Resume => may(Action::Resume),
        RoomCommand::End => may(Action::End),
        RoomCommand::Lock { .. } => may(Action::Lock),
        RoomCommand::RemoveWatchers => may(Action::RemoveWatchers),
        RoomCommand::ClearTally => may(Action::ClearTally),
        RoomCommand::StandIn { player, .. } => may(Action::StandIn).and(absent(player)),
        // Checked like `remove`, so that the host learns which person does not fit, not `not_now`.
        RoomCommand::GiveSeat { player, .. } => may(Action::Remove).and(absent(player)),
        RoomCommand::Remove { player } => {
            may(Action::Remove)?;
            require(seat(player).is_ok(), RefusalCode::NoSuchPlayer)
        }
        RoomCommand::MakeHost { player } => {
            may(Action::MakeHost)?;
            let advice = "Choose a person who is seated and connected.";
            require(connections.is_connected(player), RefusalCode::NoSuchPlayer.saying(advice))
        }
        RoomCommand::ConfigureSeat { player, .. } => {
            may(Action::ConfigureSeat)?;
            let player = player.unwrap_or(by);
            require(player == by || record.host == Some(by), RefusalCode::NotHost)?;
            require(seat(player).is_ok(), RefusalCode::NoSuchPlayer)
        }
    }
}

pub(super) fn check_action(
    by: PlayerId,
    action: Action,
    record: &Record,
    connections: &Connections,
) -> Result<(), Refusal> {
    let is_host = record.host == Some(by);
    require(is_host || action == Action::ConfigureSeat, RefusalCode::NotHost)?;
    let is_playing = record.phase() == Phase::Playing;
    let between_games = || require(!is_playing, RefusalCode::GameRunning);
    let only_if = |fits| require(fits, RefusalCode::NotNow);
    let anybody_absent = || record.seats.iter().any(|seat| connections.is_absent(seat));
    match action {
        Action::Start => {
            between_games()?;
            Game::check(&record.setup, record.seats.iter().count())
        }
        Action::AddBot => {
            between_games()?;
            let advice = "The room is full. Remove somebody first.";
            require(!record.seats.is_full(), RefusalCode::RoomFull.saying(advice))
        }
        Action::Configure => between_games(),
        Action::ConfigureSeat => {
            between_games()?;
            let has_own = record.kind().seat_settings().iter().any(|setting| setting.own);
            require(is_host || has_own, RefusalCode::NotHost)
        }
        Action::ClearTally => between_games().and(only_if(record.seats.tallies().next().is_some())),
        Action::Remove | Action::Lock => Ok(()),
        Action::GiveSeat => only_if(connections.guests().next().is_some() && anybody_absent()),
        Action::StandIn => only_if(is_playing && anybody_absent()),
        Action::MakeHost => only_if(connections.present(&record.seats).any(|other| other != by)),
        Action::RemoveWatchers => only_if(connections.unseated().next().is_some()),
        Action::End => only_if(is_playing),
        Action::Lobby => only_if(record.phase() == Phase::Finished),
        Action::Pause => only_if(is_playing && !record.paused_by_host),
        Action::Resume => only_if(record.paused_by_host),
        Action::Unknown => only_if(false),
    }
}

pub(super) fn require(holds: bool, otherwise: impl Into<Refusal>) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn second_join() -> Refusal {
    Refusal::bad_message("this socket has joined already")
}
