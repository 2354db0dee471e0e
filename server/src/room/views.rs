//! What a room lets be seen of itself.

use photofinish_games::{Game, Presence};
use photofinish_protocol::{
    Action, Forecast, GameKind, Phase, Player, PlayerId, PrivateView, RoomView, View,
};

use super::{Room, seats::Seat};

const ACTIONS: [Action; 9] = [
    Action::Start,
    Action::AddBot,
    Action::Configure,
    Action::ConfigureSeat,
    Action::Remove,
    Action::GiveSeat,
    Action::Lobby,
    Action::Pause,
    Action::Resume,
];

impl Room {
    /// The whole view of a player, or of a watcher.
    pub fn view_for(&self, player: Option<PlayerId>) -> View {
        View { room: self.view(), me: player.map(|player| self.private_view(player)) }
    }

    /// The game that `start` would start.
    pub fn kind(&self) -> GameKind {
        self.record.setup.kind()
    }

    pub(super) fn view(&self) -> RoomView {
        let billing = self.record.game.as_ref();
        let billed = billing.iter().flat_map(|billing| &billing.players);
        RoomView {
            code: self.code,
            phase: self.phase(),
            host: self.record.host,
            players: self.players(),
            departed: billed.filter(|it| self.record.seats.get(it.id).is_none()).cloned().collect(),
            waiting: self.audience.guests().map(|(_, guest, _)| guest.clone()).collect(),
            setup: self.record.setup.clone(),
            forecast: self.forecast(),
            paused: self.paused(),
            game: self.play.as_ref().map(|play| play.game().view()),
            replay: billing.filter(|_| self.phase() == Phase::Finished).map(|it| it.id.clone()),
        }
    }

    fn forecast(&self) -> Option<Forecast> {
        if self.phase() == Phase::Playing {
            return None;
        }
        let players: Vec<_> = self.record.seats.iter().map(|seat| seat.id).collect();
        Game::forecast(&self.record.setup, &players)
    }

    pub(super) fn private_views(&self) -> Vec<(PlayerId, PrivateView)> {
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
            connected: self.presence(seat) != Presence::Away,
            bot: seat.bot(),
            mark: seat.mark,
        };
        self.record.seats.iter().map(player).collect()
    }

    pub(super) fn presences(&self) -> Vec<(PlayerId, Presence)> {
        self.record.seats.iter().map(|seat| (seat.id, self.presence(seat))).collect()
    }

    pub(super) fn presence(&self, seat: &Seat) -> Presence {
        match (seat.bot(), self.audience.socket_of(seat.id)) {
            (Some(_), _) => Presence::Local,
            (None, Some(_)) => Presence::Remote,
            (None, None) => Presence::Away,
        }
    }
}
