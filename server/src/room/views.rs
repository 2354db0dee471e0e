//! Builds a room's views from its state. Only a view can reach a socket.

use std::{cmp::Reverse, collections::BTreeMap};

use photofinish_games::Game;
use photofinish_protocol::{
    Action, Guest, Pause, Phase, Player, PlayerId, PrivateView, RoomView, Score, Tv, View, Wait,
    history::{Feat, MembersView, RoomRecord},
};

use super::{
    GameHeader, Room,
    connections::{Connection, Role},
    member::Member,
    permissions, seating,
};

impl Room {
    /// The whole view of a person, or of a watcher.
    pub fn view_for(&self, player: Option<PlayerId>) -> View {
        View {
            room: self.public_view(),
            me: player.map(|player| self.private_view(player)),
            members_only: player.map(|_| self.members_view()),
        }
    }

    pub(super) fn public_view(&self) -> RoomView {
        let (record, connections) = (&*self.record, &self.connections);
        let (header, players) = (record.game.as_ref(), seating::players(record, connections));
        let lineup =
            (record.phase() != Phase::Playing).then(|| seating::lineup(record, connections));
        let tv =
            |it: &Connection| Tv { id: it.id, allowed: record.allowed_tvs.contains(&it.device) };
        RoomView {
            code: self.code,
            name: record.name.clone(),
            challenge: record.challenge.as_ref().map(|challenge| challenge.id),
            phase: record.phase(),
            host: record.host,
            founder: record.founder,
            locked: record.locked,
            people: record.people(|player| connections.is_connected(player)),
            departed: self.departed(&players),
            players,
            waiting: self.view_of_guests(),
            watchers: connections.watchers() as u32,
            tvs: connections.iter().filter(|it| it.is_tv()).map(tv).collect(),
            setup: record.setup.clone(),
            forecast: lineup.as_ref().and_then(|lineup| Game::forecast(&record.setup, lineup)),
            will_play: lineup.unwrap_or_default(),
            tally: self.tally(),
            paused: self.pause(),
            hurry: self.runner.hurry(),
            cut_short: header.is_some_and(|header| header.cut_short),
            stood_in: header.map(GameHeader::stood_in).unwrap_or_default(),
            game: self.runner.game().map(Game::view),
            replay: header.filter(|header| header.finished).map(|header| header.id.clone()),
        }
    }

    pub fn members_view(&self) -> MembersView {
        let record = |feat| {
            let (player, best) = self.record.members.best_at(feat)?;
            let replay = best.replay.clone();
            Some(RoomRecord { feat, player, value: best.value, replay, beat: best.beat })
        };
        MembersView {
            call: self.record.call.clone(),
            last_replay: self.record.last_replay.clone(),
            records: Feat::ALL.into_iter().filter_map(record).collect(),
        }
    }

    pub(super) fn private_view(&self, player: PlayerId) -> PrivateView {
        let is_allowed = |&action: &Action| {
            permissions::check_action(player, action, &self.record, &self.connections).is_ok()
                && self.is_worth_offering(action)
        };
        PrivateView {
            id: Some(player),
            can: Action::ALL.into_iter().filter(is_allowed).collect(),
            game: self.runner.game().map(|game| game.private_view(player)),
        }
    }

    fn is_worth_offering(&self, action: Action) -> bool {
        match action {
            Action::Hurry => self.runner.can_hurry(),
            Action::EvenOut => {
                self.runner.game().is_some_and(|it| it.is_lopsided(&self.record.setup))
            }
            _ => true,
        }
    }

    /// Why the game clock must stand still, if it must.
    pub(super) fn pause(&self) -> Option<Pause> {
        let mut seated = self.record.running_game()?.seated();
        if self.record.paused_by_host {
            Some(Pause::Host)
        } else {
            let is_anybody_here = seated.any(|player| self.connections.is_connected(player.id));
            (!is_anybody_here).then_some(Pause::NobodyConnected)
        }
    }

    /// The view's `waiting`: the people who are left out, then those whom the host must recognise.
    pub(super) fn view_of_guests(&self) -> Vec<Guest> {
        let (record, connections) = (&*self.record, &self.connections);
        let guest = |role, member: &Member, waits_for| {
            let id = connections.iter().find(|it| it.role == role)?.id;
            let (name, person) = (member.name.clone(), Some(member.id));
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

    fn departed(&self, players: &[Player]) -> Vec<Player> {
        let has_no_seat = |id| players.iter().all(|player| player.id != id);
        let dealt_in = self.record.game.iter().flat_map(|header| &header.players);
        let in_tally = self.record.members.in_tally().filter(|it| has_no_seat(it.id));
        let named = in_tally
            .map(|member| member.player(false))
            .chain(dealt_in.filter(|it| has_no_seat(it.id)).cloned());
        let once_each: BTreeMap<_, _> = named.map(|player| (player.id, player)).collect();
        once_each.into_values().collect()
    }

    fn tally(&self) -> Vec<Score> {
        let score = |Member { id, tally, .. }: &Member| Score {
            player: *id,
            played: tally.played,
            wins: tally.wins.clone(),
        };
        let mut tally: Vec<_> = self.record.members.in_tally().map(score).collect();
        tally.sort_by_key(|score| Reverse(score.wins.values().sum::<u32>()));
        tally
    }
}
