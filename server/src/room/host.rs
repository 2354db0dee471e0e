//! Who hosts, when the host is away or gone.

use std::time::{Duration, Instant};

use photofinish_protocol::PlayerId;

use super::Room;

/// How long a host may be away before somebody else hosts.
const HOST_GRACE: Duration = Duration::from_secs(30);

impl Room {
    /// When the host will have been away too long, and who would host then.
    pub(super) fn handover(&self) -> Option<(Instant, PlayerId)> {
        let at = self.host_away_since? + HOST_GRACE;
        Some((at, self.present().find(|&player| self.may_inherit(player))?))
    }

    /// A stranger who finds a resting room must not come to host it. So while anybody who has
    /// played here has a seat, hosting passes by itself only to such a person.
    fn may_inherit(&self, player: PlayerId) -> bool {
        let seats = &self.record.seats;
        let is_new = |person| seats.get(person).is_some_and(|seat| seat.is_new);
        !is_new(player) || seats.persons().all(is_new)
    }

    pub(super) fn settle_host(&mut self) {
        let seated = self.record.host.filter(|&host| self.record.seats.get(host).is_some());
        let host = match seated {
            Some(host) if self.audience.socket_of(host).is_some() => Some(host),
            Some(host) => {
                let due = self.handover().filter(|&(at, _)| at <= self.now);
                Some(due.map_or(host, |(_, heir)| heir))
            }
            None => {
                let mut present_first = self.present().chain(self.record.seats.persons());
                present_first.find(|&player| self.may_inherit(player))
            }
        };
        if host != self.record.host {
            self.edit().host = host;
        }
        let away = host.is_some_and(|host| self.audience.socket_of(host).is_none());
        self.host_away_since = away.then(|| self.host_away_since.unwrap_or(self.now));
    }
}
