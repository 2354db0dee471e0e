//! Decides which place a `join` gets, if any. It changes nothing.

use photofinish_protocol::{Join, Name, Phase, PlayerId, Refusal, RefusalCode, Token};

use super::{Record, SecretHash, connections::Connections, hosting::Hosting, permissions::require};
use crate::limits::{GUESTS, WATCHERS};

pub(super) enum Place {
    Watcher,
    /// Watches until a seat is free.
    Guest(Name),
    OwnSeat(PlayerId),
    NewSeat(Name),
    /// By a host link: the seat of an absent player who has the joiner's name.
    AbsentSeat(PlayerId, Name),
    /// By a host link, in a full room: a new seat, in place of this bot.
    BotsSeat(PlayerId, Name),
}

/// Also gives the host link that the `join` uses up. `token` is the `join`'s own, or a new one.
pub(super) fn decide(
    join: &Join,
    token: &Token,
    record: &Record,
    connections: &Connections,
    hosting: &Hosting,
) -> Result<(Place, Option<SecretHash>), Refusal> {
    let name = match (&join.token, &join.name) {
        (Some(_), _) => None,
        _ if join.watch => {
            require(record.admits(token), RefusalCode::RoomLocked)?;
            check_room_to_watch(connections.unseated().count())?;
            return Ok((Place::Watcher, None));
        }
        (None, Some(name)) => {
            Some(Name::new(name).map_err(|why| RefusalCode::BadName.saying(why.to_string()))?)
        }
        (None, None) => {
            return Err(Refusal::bad_message("a `join` needs a `name`, a `token` or `watch`"));
        }
    };
    let seat = record.seats.opened_by(token);
    let host_link = hosting.check_key(join.host_key.as_ref(), seat, record)?;
    if let Some(player) = seat {
        return Ok((Place::OwnSeat(player), host_link));
    }
    let name = name.ok_or(RefusalCode::BadToken)?;
    require(host_link.is_some() || record.admits(token), RefusalCode::RoomLocked)?;
    let waiting = connections.guest_named(&name);
    require(waiting.is_none_or(|theirs| theirs == token), RefusalCode::NameTaken)?;
    let place = match can_sit(&name, record) {
        _ if host_link.is_some() => seat_for_host(name, record, connections)?,
        Ok(()) => Place::NewSeat(name),
        Err(_) if join.wait => place_for_guest(name, token, record, connections)?,
        Err(obstacle) => return Err(obstacle.into()),
    };
    Ok((place, host_link))
}

/// Whether a newcomer could have a new seat now.
pub(super) fn can_sit(name: &Name, record: &Record) -> Result<(), RefusalCode> {
    if record.locked {
        Err(RefusalCode::RoomLocked)
    } else if record.phase() == Phase::Playing {
        Err(RefusalCode::GameRunning)
    } else if record.seats.is_full() {
        Err(RefusalCode::RoomFull)
    } else if record.seats.named(name).is_some() {
        Err(RefusalCode::NameTaken)
    } else {
        Ok(())
    }
}

/// A host link gets a seat in spite of a lock or a running game.
fn seat_for_host(name: Name, record: &Record, connections: &Connections) -> Result<Place, Refusal> {
    if let Some(namesake) = record.seats.named(&name) {
        require(connections.is_absent(namesake), RefusalCode::NameTaken)?;
        Ok(Place::AbsentSeat(namesake.id, namesake.name.clone()))
    } else if record.seats.is_full() {
        let bot = record.seats.iter().filter(|seat| seat.bot().is_some()).last();
        let advice = "The room is full. Type the name of an absent player, to take that seat.";
        Ok(Place::BotsSeat(bot.ok_or(RefusalCode::RoomFull.saying(advice))?.id, name))
    } else {
        Ok(Place::NewSeat(name))
    }
}

fn place_for_guest(
    name: Name,
    token: &Token,
    record: &Record,
    connections: &Connections,
) -> Result<Place, Refusal> {
    // Somebody who lost their device may wait under their own name, to be given their old seat.
    let namesake = record.seats.named(&name);
    require(namesake.is_none_or(|seat| connections.is_absent(seat)), RefusalCode::NameTaken)?;
    // An earlier socket of this same guest is about to be closed, so it does not count.
    let other_guests = connections.guests().filter(|&(.., theirs)| theirs != token).count();
    require(other_guests < GUESTS, RefusalCode::RoomFull)?;
    check_room_to_watch(other_guests + connections.watchers())?;
    Ok(Place::Guest(name))
}

fn check_room_to_watch(watching: usize) -> Result<(), Refusal> {
    let advice = "Too many are watching. Try again later.";
    require(watching < WATCHERS, RefusalCode::RoomFull.saying(advice))
}
