//! Works out who has a seat and who waits, from the members and from who is connected.

use std::cmp::Reverse;

use photofinish_games::Game;
use photofinish_protocol::{PersonStatus, Player, PlayerId};

use super::{Record, connections::Connections, member::Member};
use crate::limits::SEATS;

/// Those who want to play now: the bots, and the people who are connected or expected.
pub(super) fn available<'a>(
    record: &'a Record,
    connections: &Connections,
) -> impl Iterator<Item = &'a Member> {
    record.members.iter().filter(|member| match member.status {
        PersonStatus::In => !connections.is_absent(member),
        PersonStatus::Expected => true,
        PersonStatus::SittingOut | PersonStatus::Gone => false,
    })
}

/// Those whom `start` would deal in. If they do not all fit, people go before bots, and whoever
/// has most recently had to watch goes first.
pub(super) fn lineup(record: &Record, connections: &Connections) -> Vec<PlayerId> {
    let mut chosen: Vec<_> = available(record, connections).enumerate().collect();
    chosen.sort_by_key(|(_, member)| (!member.is_person(), Reverse(member.last_waited)));
    chosen.truncate(Game::most_players(&record.setup));
    chosen.sort_by_key(|&(order, _)| order);
    chosen.into_iter().map(|(_, member)| member.id).collect()
}

/// The view's `players`.
pub(super) fn players(record: &Record, connections: &Connections) -> Vec<Player> {
    if let Some(header) = record.running_game() {
        let with_presence = |player: &Player| Player {
            connected: player.bot.is_some() || connections.is_connected(player.id),
            ..player.clone()
        };
        return header.seated().map(with_presence).collect();
    }
    let mut seated = lineup(record, connections);
    let absent = record.members.iter().filter(|member| connections.is_absent(member));
    seated.extend(absent.filter(|it| it.status == PersonStatus::In).map(|it| it.id));
    seated.truncate(Game::most_players(&record.setup));
    with_own_marks(&seated, record, connections)
}

/// These members as players, in the room's order. One whose mark is taken gets a free one.
pub(super) fn with_own_marks(
    seated: &[PlayerId],
    record: &Record,
    connections: &Connections,
) -> Vec<Player> {
    let members = record.members.iter().filter(|member| seated.contains(&member.id));
    let mut players: Vec<_> = members.map(|it| it.player(!connections.is_absent(it))).collect();
    for at in 0..players.len() {
        if players[..at].iter().any(|earlier| earlier.mark == players[at].mark) {
            let free = (0..SEATS as u8).find(|&mark| players.iter().all(|it| it.mark != mark));
            players[at].mark = free.unwrap_or_default();
        }
    }
    players
}

/// The people who want to play, and are left out of the running game or of the next one.
pub(super) fn left_out<'a>(record: &'a Record, connections: &Connections) -> Vec<&'a Member> {
    let seated = match record.running_game() {
        Some(header) => header.seated().map(|player| player.id).collect(),
        None => lineup(record, connections),
    };
    available(record, connections).filter(|it| it.is_person() && !seated.contains(&it.id)).collect()
}
