//! Who may send which of the room's commands, and when. Views list what this allows.

use photofinish_games::Game;
use photofinish_protocol::{Action, Command, Phase, PlayerId, Refusal, RefusalCode, RoomCommand};

use super::{Record, challenge, connections::Connections, member::Member, seating};

/// The answer to somebody who is not one of the room's people.
pub(super) fn check_unseated(command: &Command) -> Result<(), Refusal> {
    use RoomCommand::{Chat, ConfigureSeat, Forget, Join, MoveLink, React, SitIn, SitOut};
    match command {
        Command::Gesture(_) => Ok(()),
        Command::Room(Join(_)) => Err(second_join()),
        Command::Play(_)
        | Command::Room(ConfigureSeat { .. } | Chat { .. } | React { .. })
        | Command::Room(SitIn { .. } | SitOut { .. } | MoveLink | Forget { .. }) => {
            Err(RefusalCode::NotSeated.into())
        }
        Command::Room(_) => Err(RefusalCode::NotHost.into()),
    }
}

/// Whether a person may send this command now, and about the one whom it names.
pub(super) fn check(
    by: PlayerId,
    command: &RoomCommand,
    record: &Record,
    connections: &Connections,
) -> Result<(), Refusal> {
    let may = |action| check_action(by, action, record, connections);
    let member = |id| record.members.get(id).ok_or(RefusalCode::NoSuchPlayer);
    let person = |id| require(record.members.person(id).is_some(), RefusalCode::NoSuchPlayer);
    let self_or_host = |id| require(id == by || record.host == Some(by), RefusalCode::NotHost);
    let absent = |id| {
        require(connections.is_absent(member(id)?), RefusalCode::SeatInUse)?;
        require(record.running_game().is_none_or(|it| it.seats(id)), RefusalCode::NoSuchPlayer)
    };
    match *command {
        RoomCommand::Join(_) => Err(second_join()),
        RoomCommand::Ping
        | RoomCommand::Echo { .. }
        | RoomCommand::Leave
        | RoomCommand::MoveLink
        | RoomCommand::Chat { .. }
        | RoomCommand::React { .. } => Ok(()),
        RoomCommand::AddBot { .. } => may(Action::AddBot),
        RoomCommand::Configure { .. } => may(Action::Configure),
        RoomCommand::Lobby => may(Action::Lobby),
        RoomCommand::Pause => may(Action::Pause),
        RoomCommand::Resume => may(Action::Resume),
        RoomCommand::Hurry { .. } => may(Action::Hurry),
        RoomCommand::EvenOut => may(Action::EvenOut),
        RoomCommand::End => may(Action::End),
        RoomCommand::Lock { .. } => may(Action::Lock),
        RoomCommand::RemoveWatchers => may(Action::RemoveWatchers),
        RoomCommand::ClearTally => may(Action::ClearTally),
        RoomCommand::DescribeRoom { .. } => may(Action::DescribeRoom),
        RoomCommand::DeleteRoom => may(Action::DeleteRoom),
        RoomCommand::StandIn { player, .. } => may(Action::StandIn).and(absent(player)),
        // These need only the host, so that the refusal says who does not fit, not `not_now`.
        RoomCommand::GiveSeat { player, .. } => may(Action::Remove).and(absent(player)),
        RoomCommand::Recognise { .. } | RoomCommand::AllowTv { .. } => may(Action::Remove),
        RoomCommand::Remove { player } => {
            may(Action::Remove).and(member(player).map(drop).map_err(Into::into))
        }
        RoomCommand::Start { ref with } if with.is_empty() => may(Action::Start),
        RoomCommand::Start { ref with } => {
            may(Action::Configure)?;
            with.iter().try_for_each(|&id| member(id).map(drop).map_err(Into::into))
        }
        RoomCommand::SitIn { player } | RoomCommand::SitOut { player } => {
            self_or_host(player.unwrap_or(by)).and(person(player.unwrap_or(by)))
        }
        RoomCommand::Forget { player } => match player.filter(|&other| other != by) {
            Some(other) => may(Action::DeleteRoom).and(person(other)),
            None => may(Action::Forget),
        },
        RoomCommand::MakeHost { player, founder } => {
            may(Action::MakeHost)?;
            if founder {
                may(Action::DeleteRoom)?;
            }
            let advice = "Choose a person who is connected.";
            require(connections.is_connected(player), RefusalCode::NoSuchPlayer.saying(advice))
        }
        RoomCommand::ConfigureSeat { player, .. } => {
            may(Action::ConfigureSeat)?;
            self_or_host(player.unwrap_or(by))?;
            Ok(member(player.unwrap_or(by)).map(drop)?)
        }
    }
}

pub(super) fn check_action(
    by: PlayerId,
    action: Action,
    record: &Record,
    connections: &Connections,
) -> Result<(), Refusal> {
    let (is_host, is_founder) = (record.host == Some(by), record.founder == Some(by));
    let needs_host = match action {
        Action::ConfigureSeat | Action::Forget | Action::DeleteRoom => false,
        Action::MakeHost | Action::DescribeRoom | Action::ClearTally => !is_founder,
        _ => true,
    };
    require(is_host || !needs_host, RefusalCode::NotHost)?;
    let is_fixed = record.challenge.is_some() && !challenge::ACTIONS.contains(&action);
    require(
        !is_fixed,
        RefusalCode::NotNow.saying("A challenge is played as its maker played it."),
    )?;
    let is_playing = record.phase() == Phase::Playing;
    let between_games = || require(!is_playing, RefusalCode::GameRunning);
    let only_if = |fits| require(fits, RefusalCode::NotNow);
    let device_may_erase = || require(may_erase(by, record), RefusalCode::Unconfirmed);
    let trusted = || {
        require(is_founder || record.chosen_host == Some(by), RefusalCode::NotFounder)?;
        device_may_erase()
    };
    let anybody_left_out = || !seating::left_out(record, connections).is_empty();
    let any_claimant = || connections.iter().any(|it| it.is_unrecognised());
    let any_seat_empty = || {
        let mut seated = record.running_game().into_iter().flat_map(|header| header.seated());
        seated.any(|seat| seat.bot.is_none() && !connections.is_connected(seat.id))
    };
    match action {
        Action::Start => {
            between_games()?;
            let lineup = seating::lineup(record, connections);
            let advice = "Only bots would play. Stop sitting out, or wait for a friend.";
            let has_person = lineup.iter().any(|&it| connections.is_connected(it));
            require(has_person, RefusalCode::TooFewPlayers.saying(advice))?;
            Game::check(&record.setup, lineup.len())
        }
        Action::AddBot => {
            between_games()?;
            let has_seat =
                seating::available(record, connections).count() < Game::most_players(&record.setup);
            require(has_seat, RefusalCode::RoomFull.saying("No seat is free. Free one first."))
        }
        Action::Configure => between_games(),
        Action::ConfigureSeat => {
            between_games()?;
            let has_own = record.kind().seat_settings().iter().any(|setting| setting.own);
            require(is_host || has_own, RefusalCode::NotHost)
        }
        Action::ClearTally => {
            trusted().and(between_games()).and(only_if(record.members.in_tally().next().is_some()))
        }
        Action::DescribeRoom => trusted(),
        Action::Forget => device_may_erase(),
        Action::DeleteRoom => require(is_founder, RefusalCode::NotFounder).and(device_may_erase()),
        Action::Remove | Action::Lock => Ok(()),
        Action::Recognise => only_if(any_claimant()),
        Action::AllowTv => only_if(connections.iter().any(|it| it.is_tv())),
        Action::GiveSeat => only_if(any_claimant() || (any_seat_empty() && anybody_left_out())),
        Action::StandIn => only_if(any_seat_empty()),
        Action::MakeHost if is_founder && !may_erase(by, record) => device_may_erase(),
        Action::MakeHost => only_if(!is_host || connections.people().any(|other| other != by)),
        Action::RemoveWatchers => {
            let any_new_guest = || {
                let guests = seating::left_out(record, connections);
                guests.iter().any(|it| !it.has_played && it.id != by && !connections.is_absent(it))
            };
            only_if(connections.others().next().is_some() || any_new_guest())
        }
        Action::End | Action::Hurry => only_if(is_playing),
        Action::Lobby | Action::EvenOut => only_if(record.phase() == Phase::Finished),
        Action::Pause => only_if(is_playing && !record.paused_by_host),
        Action::Resume => only_if(record.paused_by_host),
        Action::Unknown => only_if(false),
    }
}

/// The founder, or the host whom they chose. Any other host can run games, but cannot erase anything.
pub(super) fn is_trusted_host(player: PlayerId, record: &Record) -> bool {
    [record.founder, record.chosen_host].contains(&Some(player)) && may_erase(player, record)
}

fn may_erase(player: PlayerId, record: &Record) -> bool {
    record.members.get(player).is_some_and(Member::may_erase)
}

pub(super) fn require(holds: bool, otherwise: impl Into<Refusal>) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn second_join() -> Refusal {
    Refusal::bad_message("this socket has joined already")
}
