//! Who hosts when the host is away or gone, and the operator's host link.

use std::time::{Duration, Instant};

use photofinish_protocol::{JoinKey, PlayerId, RefusalCode};

use super::{Record, SecretHash, commit::TrackedRecord, connections::Connections};

/// How long a host may be away before somebody else hosts.
const GRACE: Duration = Duration::from_secs(30);

#[derive(Debug, Default)]
pub(super) struct Hosting {
    away_since: Option<Instant>,
    /// The newest host link. It makes whoever opens it the host, once.
    pub link: Option<SecretHash>,
}

impl Hosting {
    /// When the host will have been away too long, and who would host then.
    pub fn handover(
        &self,
        record: &Record,
        connections: &Connections,
    ) -> Option<(Instant, PlayerId)> {
        let at = self.away_since? + GRACE;
        Some((at, connections.present(&record.seats).find(|&it| may_inherit(it, record))?))
    }

    /// Replaces a host who has no seat any more, or has been away too long.
    pub fn update(&mut self, record: &mut TrackedRecord, connections: &Connections, now: Instant) {
        let host = match record.host.filter(|&host| record.seats.get(host).is_some()) {
            Some(host) if connections.is_connected(host) => Some(host),
            Some(host) => {
                let due = self.handover(record, connections).filter(|&(at, _)| at <= now);
                Some(due.map_or(host, |(_, next)| next))
            }
            None => {
                let mut candidates =
                    connections.present(&record.seats).chain(record.seats.persons());
                candidates.find(|&player| may_inherit(player, record))
            }
        };
        if host != record.host {
            record.edit().host = host;
        }
        let is_away = host.is_some_and(|host| !connections.is_connected(host));
        self.away_since = is_away.then(|| self.away_since.unwrap_or(now));
    }

    /// The link to use up, if the `join` succeeds. `seat` is the one that the joiner has already.
    pub fn check_key(
        &self,
        key: Option<&JoinKey>,
        seat: Option<PlayerId>,
        record: &Record,
    ) -> Result<Option<SecretHash>, RefusalCode> {
        let link = key.map(|key| SecretHash::of(key.as_str()));
        if link.is_none() || (link == self.link && link != record.used_host_link) {
            Ok(link)
        } else if seat.is_some() && seat == record.host {
            // The welcome was lost, and the client is trying again.
            Ok(None)
        } else {
            Err(RefusalCode::BadHostKey)
        }
    }
}

/// A stranger who finds a resting room must not come to host it. So while anybody who has played
/// here has a seat, hosting passes by itself only to such a person.
fn may_inherit(player: PlayerId, record: &Record) -> bool {
    let is_new = |person| record.seats.get(person).is_some_and(|seat| seat.is_new);
    !is_new(player) || record.seats.persons().all(is_new)
}
