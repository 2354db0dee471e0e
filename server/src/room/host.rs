//! Who hosts, when the host is away or gone.

use std::time::{Duration, Instant};

use photofinish_protocol::PlayerId;

use super::Room;

/// How long a host may be away before somebody else hosts.
const HOST_GRACE: Duration = Duration::from_secs(30);

impl Room {
    /// When the host will have been away too long, and who would host then.
    pub(super) fn handover(&self) -> Option<(Instant, PlayerId)> {
        Some((self.host_away_since? + HOST_GRACE, self.present().next()?))
    }

    pub(super) fn settle_host(&mut self) {
        let seated = self.record.host.filter(|&host| self.record.seats.get(host).is_some());
        let host = match seated {
            Some(host) if self.audience.socket_of(host).is_some() => Some(host),
            Some(host) => {
                let due = self.handover().filter(|&(at, _)| at <= self.now);
                Some(due.map_or(host, |(_, heir)| heir))
            }
            None => self.present().next().or_else(|| self.record.seats.persons().next()),
        };
        if host != self.record.host {
            self.edit().host = host;
        }
        let away = host.is_some_and(|host| self.audience.socket_of(host).is_none());
        self.host_away_since = away.then(|| self.host_away_since.unwrap_or(self.now));
    }
}
