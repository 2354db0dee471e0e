//! Builds a room's views from its state. Only a view can reach a socket.

use std::{cmp::Reverse, collections::BTreeMap};

use photofinish_games::Game;
use photofinish_protocol::{
    Action, Forecast, Pause, Phase, Player, PlayerId, PrivateView, RoomCode, RoomView, Score,
};

use super::{GameHeader, Record, connections::Connections, permissions};

pub(super) fn public(
    code: RoomCode,
    record: &Record,
    connections: &Connections,
    game: Option<&Game>,
) -> RoomView {
    let header = record.game.as_ref();
    RoomView {
        code,
        phase: record.phase(),
        host: record.host,
        locked: record.locked,
        players: record
            .seats
            .iter()
            .map(|seat| seat.player(!connections.is_absent(seat)))
            .collect(),
        departed: departed(record),
        waiting: connections.guests().map(|(_, guest, _)| guest.clone()).collect(),
        watchers: connections.watchers() as u32,
        setup: record.setup.clone(),
        forecast: forecast(record),
        tally: tally(record),
        paused: pause(record, connections),
        cut_short: header.is_some_and(|header| header.cut_short),
        stood_in: header.map(GameHeader::stood_in).unwrap_or_default(),
        game: game.map(Game::view),
        replay: header.filter(|header| header.finished).map(|header| header.id.clone()),
    }
}

pub(super) fn private(
    player: PlayerId,
    record: &Record,
    connections: &Connections,
    game: Option<&Game>,
) -> PrivateView {
    let is_allowed =
        |&it: &Action| permissions::check_action(player, it, record, connections).is_ok();
    PrivateView {
        can: Action::ALL.into_iter().filter(is_allowed).collect(),
        game: game.map(|game| game.private_view(player)),
    }
}

/// Why the game clock must stand still, if it must.
pub(super) fn pause(record: &Record, connections: &Connections) -> Option<Pause> {
    let header = record.game.as_ref().filter(|header| !header.finished)?;
    // Not every seat counts: somebody who came in by a host link may have no part in the game.
    let is_anybody_here = header.players.iter().any(|player| connections.is_connected(player.id));
    if record.paused_by_host {
        Some(Pause::Host)
    } else {
        (!is_anybody_here).then_some(Pause::NobodyConnected)
    }
}

fn departed(record: &Record) -> Vec<Player> {
    let dealt_in = record.game.iter().flat_map(|header| &header.players);
    let named = dealt_in.chain(record.seats.past_winners());
    let unseated = named.filter(|player| record.seats.get(player.id).is_none());
    let once_each: BTreeMap<_, _> = unseated.map(|player| (player.id, player)).collect();
    once_each.into_values().cloned().collect()
}

fn tally(record: &Record) -> Vec<Score> {
    let mut tally: Vec<_> = (record.seats.tallies())
        .map(|(player, it)| Score { player, played: it.played, wins: it.wins.clone() })
        .collect();
    tally.sort_by_key(|score| Reverse(score.wins.values().sum::<u32>()));
    tally
}

fn forecast(record: &Record) -> Option<Forecast> {
    if record.phase() == Phase::Playing {
        return None;
    }
    let players: Vec<_> = record.seats.iter().map(|seat| seat.id).collect();
    Game::forecast(&record.setup, &players)
}
