//! Who hosts, and the operator's host link.
//!
//! The founder hosts whenever they are here, unless somebody whom they chose is. In their absence
//! another person does.

use std::time::{Duration, Instant};

use photofinish_protocol::{JoinKey, PlayerId, RefusalCode};

use super::{Record, SecretHash, commit::TrackedRecord, connections::Connections};

/// How long a host may be away before somebody else hosts.
const GRACE: Duration = Duration::from_secs(30);

#[derive(Debug, Default)]
pub(super) struct Hosting {
    away_since: Option<Instant>,
    /// The newest host link. It makes whoever opens it the founder, once.
    pub link: Option<SecretHash>,
}

impl Hosting {
    /// When the host will have been away too long, and who would host then.
    pub fn handover(
        &self,
        record: &Record,
        connections: &Connections,
    ) -> Option<(Instant, PlayerId)> {
        Some((self.away_since? + GRACE, successor(record, connections)?))
    }

    /// Brings the founder and the host in line with who is here.
    pub fn update(&mut self, record: &mut TrackedRecord, connections: &Connections, now: Instant) {
        let founder = record.founder.or(record.chosen_host).or_else(|| heirs(record).next());
        let is_here = |&player: &PlayerId| connections.is_connected(player);
        let is_due = self.handover(record, connections).is_some_and(|(at, _)| at <= now);
        let has_not_left = |&it: &PlayerId| record.members.get(it).is_some_and(|it| !it.is_gone());
        let staying = record.host.filter(|host| has_not_left(host) && (is_here(host) || !is_due));
        let host = (record.chosen_host.filter(|it| is_here(it) || staying == Some(*it)))
            .or(founder.filter(is_here))
            .or(staying)
            .or_else(|| successor(record, connections))
            .or_else(|| heirs(record).find(has_not_left));
        if (host, founder) != (record.host, record.founder) {
            let record = record.edit();
            (record.host, record.founder) = (host, founder);
        }
        let is_away = host.is_some_and(|host| !is_here(&host));
        self.away_since = is_away.then(|| self.away_since.unwrap_or(now));
    }

    /// The link to use up, if the `join` succeeds.
    pub fn check_key(
        &self,
        key: Option<&JoinKey>,
        device: &SecretHash,
        record: &Record,
    ) -> Result<Option<SecretHash>, RefusalCode> {
        let link = key.map(SecretHash::of_key);
        if link.is_none() || (link == self.link && link != record.used_host_link) {
            Ok(link)
        } else if record.members.with_device(device).is_some_and(|it| Some(it.0) == record.host) {
            // The welcome was lost, and the client is trying again.
            Ok(None)
        } else {
            Err(RefusalCode::BadHostKey)
        }
    }
}

fn successor(record: &Record, connections: &Connections) -> Option<PlayerId> {
    record.founder.into_iter().chain(heirs(record)).find(|&it| connections.is_connected(it))
}

/// Those to whom hosting may pass by itself, longest-standing first. A stranger who finds a room
/// must not come to host it, so once anybody has played here, they are those who have.
fn heirs(record: &Record) -> impl Iterator<Item = PlayerId> {
    let able = || record.members.people().filter(|person| !person.devices.is_empty());
    let is_new_room = able().all(|person| !person.has_played);
    able().filter(move |person| person.has_played || is_new_room).map(|person| person.id)
}
