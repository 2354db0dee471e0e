//! What a room lets be seen of itself.

use std::{cmp::Reverse, collections::BTreeMap};

use photofinish_games::{Game, Presence};
use photofinish_protocol::{
    Action, Forecast, Phase, Player, PlayerId, PrivateView, RoomView, Score, View,
};

use super::{Attendance, Billing, Record, Room, seats::Seat};

const ACTIONS: [Action; 15] = [
    Action::Start,
    Action::AddBot,
    Action::Configure,
    Action::ConfigureSeat,
    Action::Remove,
    Action::GiveSeat,
    Action::Lobby,
    Action::Pause,
    Action::Resume,
    Action::End,
    Action::Lock,
    Action::MakeHost,
    Action::StandIn,
    Action::ClearTally,
    Action::RemoveWatchers,
];

impl Room {
    /// The whole view of a player, or of a watcher.
    pub fn view_for(&self, player: Option<PlayerId>) -> View {
        View { room: self.view(), me: player.map(|player| self.private_view(player)) }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn attendance(&self) -> Attendance {
        Attendance { players: self.present().collect(), others: self.audience.unseated().count() }
    }

    pub(super) fn view(&self) -> RoomView {
        let billing = self.record.game.as_ref();
        RoomView {
            code: self.code,
            phase: self.phase(),
            host: self.record.host,
            locked: self.record.locked,
            players: self.players(),
            departed: self.departed(),
            waiting: self.audience.guests().map(|(_, guest, _)| guest.clone()).collect(),
            watchers: self.audience.watchers(),
            setup: self.record.setup.clone(),
            forecast: self.forecast(),
            tally: self.tally(),
            paused: self.paused(),
            cut_short: billing.is_some_and(|billing| billing.cut_short),
            stood_in: billing.map(Billing::stood_in).unwrap_or_default(),
            game: self.play.as_ref().map(|play| play.game().view()),
            replay: billing.filter(|_| self.phase() == Phase::Finished).map(|it| it.id.clone()),
        }
    }

    fn departed(&self) -> Vec<Player> {
        let dealt_in = self.record.game.iter().flat_map(|billing| &billing.players);
        let named = dealt_in.chain(self.record.seats.past_winners());
        let unseated = named.filter(|player| self.record.seats.get(player.id).is_none());
        let once_each: BTreeMap<_, _> = unseated.map(|player| (player.id, player)).collect();
        once_each.into_values().cloned().collect()
    }

    fn tally(&self) -> Vec<Score> {
        let tallies = self.record.seats.tallies();
        let mut tally: Vec<_> = tallies
            .map(|(player, it)| Score { player, played: it.played, wins: it.wins.clone() })
            .collect();
        tally.sort_by_key(|score| Reverse(score.wins.values().sum::<u32>()));
        tally
    }

    fn forecast(&self) -> Option<Forecast> {
        if self.phase() == Phase::Playing {
            return None;
        }
        let players: Vec<_> = self.record.seats.iter().map(|seat| seat.id).collect();
        Game::forecast(&self.record.setup, &players)
    }

    pub(super) fn private_views(&self) -> BTreeMap<PlayerId, PrivateView> {
        self.present().map(|player| (player, self.private_view(player))).collect()
    }

    fn private_view(&self, player: PlayerId) -> PrivateView {
        PrivateView {
            can: ACTIONS.into_iter().filter(|&action| self.may(player, action).is_ok()).collect(),
            game: self.play.as_ref().map(|play| play.game().private_view(player)),
        }
    }

    pub(super) fn players(&self) -> Vec<Player> {
        self.record.seats.iter().map(|seat| seat.player(!self.is_absent(seat))).collect()
    }

    pub(super) fn presences(&self) -> Vec<(PlayerId, Presence)> {
        self.record.seats.iter().map(|seat| (seat.id, self.presence(seat))).collect()
    }

    pub(super) fn is_absent(&self, seat: &Seat) -> bool {
        seat.bot().is_none() && self.audience.socket_of(seat.id).is_none()
    }

    fn presence(&self, seat: &Seat) -> Presence {
        match (seat.bot().or(seat.stand_in), self.audience.socket_of(seat.id)) {
            (Some(_), _) => Presence::Local,
            (None, Some(_)) => Presence::Remote,
            (None, None) => Presence::Away,
        }
    }
}
