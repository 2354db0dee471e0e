//! What a room lets be seen of itself.

use std::{cmp::Reverse, collections::BTreeMap};

use photofinish_games::{Game, Presence};
use photofinish_protocol::{
    Action, Forecast, Phase, Player, PlayerId, PrivateView, RoomView, Score, View,
};

use super::{Record, Room, seats::Seat};

const ACTIONS: [Action; 14] = [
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
];

impl Room {
    /// The whole view of a player, or of a watcher.
    pub fn view_for(&self, player: Option<PlayerId>) -> View {
        View { room: self.view(), me: player.map(|player| self.private_view(player)) }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub(super) fn view(&self) -> RoomView {
        let billing = self.record.game.as_ref();
        let billed = billing.iter().flat_map(|billing| &billing.players);
        RoomView {
            code: self.code,
            phase: self.phase(),
            host: self.record.host,
            locked: self.record.locked,
            players: self.players(),
            departed: billed.filter(|it| self.record.seats.get(it.id).is_none()).cloned().collect(),
            waiting: self.audience.guests().map(|(_, guest, _)| guest.clone()).collect(),
            setup: self.record.setup.clone(),
            forecast: self.forecast(),
            tally: self.tally(),
            paused: self.paused(),
            cut_short: billing.is_some_and(|billing| billing.cut_short),
            game: self.play.as_ref().map(|play| play.game().view()),
            replay: billing.filter(|_| self.phase() == Phase::Finished).map(|it| it.id.clone()),
        }
    }

    fn tally(&self) -> Vec<Score> {
        let counted = self.record.seats.iter().filter(|seat| seat.played > 0);
        let score = |it: &Seat| Score { player: it.id, played: it.played, wins: it.wins.clone() };
        let mut tally: Vec<_> = counted.map(score).collect();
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
        let player = |seat: &Seat| Player {
            id: seat.id,
            name: seat.name.clone(),
            connected: !self.is_absent(seat),
            bot: seat.bot(),
            stand_in: seat.stand_in,
            mark: seat.mark,
        };
        self.record.seats.iter().map(player).collect()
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
