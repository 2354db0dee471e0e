//! Builds a room's views from its state. Only a view can reach a socket.

use std::{cmp::Reverse, collections::BTreeMap};

use photofinish_games::Game;
use photofinish_protocol::{
    Action, Guest, Phase, Player, PlayerId, PrivateView, RoomView, Score, Tv, Wait,
    history::{Feat, MembersView, RoomRecord},
};

use super::{
    GameHeader, Room,
    connections::{Connection, Role},
    member::Member,
    permissions, seating,
};

pub(super) fn public(room: &Room) -> RoomView {
    let (record, connections) = (&*room.record, &room.connections);
    let (header, players) = (record.game.as_ref(), seating::players(record, connections));
    let lineup = (record.phase() != Phase::Playing).then(|| seating::lineup(record, connections));
    let tv = |it: &Connection| Tv { id: it.id, allowed: record.allowed_tvs.contains(&it.device) };
    RoomView {
        code: room.code,
        name: record.name.clone(),
        challenge: record.challenge.as_ref().map(|challenge| challenge.id),
        phase: record.phase(),
        host: record.host,
        founder: record.founder,
        locked: record.locked,
        people: record.people(|player| connections.is_connected(player)),
        departed: departed(room, &players),
        players,
        waiting: guests(room),
        watchers: connections.watchers() as u32,
        tvs: connections.iter().filter(|it| it.is_tv()).map(tv).collect(),
        setup: record.setup.clone(),
        forecast: lineup.as_ref().and_then(|lineup| Game::forecast(&record.setup, lineup)),
        will_play: lineup.unwrap_or_default(),
        tally: tally(room),
        paused: room.pause(),
        hurry: room.runner.hurry(),
        cut_short: header.is_some_and(|header| header.cut_short),
        stood_in: header.map(GameHeader::stood_in).unwrap_or_default(),
        game: room.runner.game().map(Game::view),
        replay: header.filter(|header| header.finished).map(|header| header.id),
    }
}

pub(super) fn members_only(room: &Room) -> MembersView {
    let record = |feat| {
        let (player, best) = room.record.members.best_at(feat)?;
        let replay = best.replay;
        Some(RoomRecord { feat, player, value: best.value, replay, beat: best.beat })
    };
    MembersView {
        call: room.record.call.clone(),
        last_replay: room.record.last_replay,
        records: Feat::ALL.into_iter().filter_map(record).collect(),
    }
}

pub(super) fn private(room: &Room, player: PlayerId) -> PrivateView {
    let is_allowed = |&action: &Action| {
        permissions::check_action(player, action, &room.record, &room.connections).is_ok()
            && is_worth_offering(room, action)
    };
    PrivateView {
        id: player,
        can: Action::ALL.into_iter().filter(is_allowed).collect(),
        game: room.runner.game().map(|game| game.private_view(player)),
    }
}

fn is_worth_offering(room: &Room, action: Action) -> bool {
    match action {
        Action::Hurry => room.runner.can_hurry(),
        Action::EvenOut => room.runner.game().is_some_and(|it| it.is_lopsided(&room.record.setup)),
        _ => true,
    }
}

/// The view's `waiting`: the people who are left out, then those whom the host must recognise.
pub(super) fn guests(room: &Room) -> Vec<Guest> {
    let (record, connections) = (&*room.record, &room.connections);
    let guest = |role, member: &Member, waits_for| {
        let id = connections.iter().find(|it| it.role == role)?.id;
        let (name, person) = (member.name.clone(), member.id);
        let stays = member.has_played && waits_for != Wait::Host;
        Some(Guest { id, name, person, waits_for: Some(waits_for), stays })
    };
    let left_out = seating::left_out(record, connections).into_iter().filter_map(|member| {
        let plays_next = seating::lineup(record, connections).contains(&member.id);
        let waits_for = if plays_next { Wait::GameEnd } else { Wait::FreeSeat };
        guest(Role::Person(member.id), member, waits_for)
    });
    let unrecognised = record.members.iter();
    left_out
        .chain(unrecognised.filter_map(|it| guest(Role::Unrecognised(it.id), it, Wait::Host)))
        .collect()
}

fn departed(room: &Room, players: &[Player]) -> Vec<Player> {
    let has_no_seat = |id| players.iter().all(|player| player.id != id);
    let dealt_in = room.record.game.iter().flat_map(|header| &header.players);
    let in_tally = room.record.members.in_tally().filter(|it| has_no_seat(it.id));
    let named = in_tally
        .map(|member| member.player(false))
        .chain(dealt_in.filter(|it| has_no_seat(it.id)).cloned());
    let once_each: BTreeMap<_, _> = named.map(|player| (player.id, player)).collect();
    once_each.into_values().collect()
}

fn tally(room: &Room) -> Vec<Score> {
    let score = |Member { id, tally, .. }: &Member| Score {
        player: *id,
        played: tally.played,
        wins: tally.wins.clone(),
    };
    let mut tally: Vec<_> = room.record.members.in_tally().map(score).collect();
    tally.sort_by_key(|score| Reverse(score.wins.values().sum::<u32>()));
    tally
}
