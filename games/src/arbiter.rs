//! Orders one race's claims by reaction time, from the server's stamps alone.
//!
//! `docs/fairness.md` gives the method. Events must be given in the order of their stamps.

use std::time::Duration;

use photofinish_protocol::PlayerId;

use crate::{Moment, Presence};

/// How far one round trip may exceed the socket's median and still be credited in full.
const HEADROOM: Duration = Duration::from_millis(20);

/// The most credit that a socket with this median round trip can get.
pub fn ceiling(round_trip: Option<Duration>, cap: Duration) -> Duration {
    round_trip.map_or(cap, |median| cap.min(median + HEADROOM))
}

/// A claim with its place in the order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim<T> {
    pub player: PlayerId,
    pub target: T,
    pub arrival: Moment,
    /// With the handicap.
    pub reaction: Duration,
    pub credit: Duration,
    pub handicap: Duration,
    /// The player is on a socket, and its lag could not be measured.
    pub uncredited: bool,
    /// Settles an exact tie.
    lot: u64,
}

#[derive(Debug)]
pub struct Arbiter<T> {
    cap: Duration,
    opened: Moment,
    first_written: Option<Moment>,
    lanes: Vec<Lane>,
    /// Not yet judged, quickest first.
    pending: Vec<Claim<T>>,
}

#[derive(Debug)]
struct Lane {
    player: PlayerId,
    presence: Presence,
    reveal: Reveal,
    barred_until: Option<Moment>,
    handicap: Duration,
}

/// How far the reveal has got on one player's socket.
#[derive(Clone, Copy, Debug)]
enum Reveal {
    Queued,
    Written {
        at: Moment,
        ceiling: Duration,
    },
    Echoed {
        at: Moment,
        credit: Duration,
    },
    /// A bot, or a socket that opened after the reveal.
    Untimed,
}

impl<T: Copy> Arbiter<T> {
    pub fn open(
        players: impl IntoIterator<Item = (PlayerId, Presence)>,
        cap: Duration,
        now: Moment,
    ) -> Self {
        let lane = |(player, presence)| {
            let reveal =
                if presence == Presence::Remote { Reveal::Queued } else { Reveal::Untimed };
            Lane { player, presence, reveal, barred_until: None, handicap: Duration::ZERO }
        };
        let lanes = players.into_iter().map(lane).collect();
        Self { cap, opened: now, first_written: None, lanes, pending: Vec::new() }
    }

    pub fn written(&mut self, player: PlayerId, round_trip: Option<Duration>, now: Moment) {
        let ceiling = ceiling(round_trip, self.cap);
        if let Some(lane @ Lane { reveal: Reveal::Queued, .. }) = self.lane_mut(player) {
            lane.reveal = Reveal::Written { at: now, ceiling };
            self.first_written.get_or_insert(now);
        }
    }

    pub fn echoed(&mut self, player: PlayerId, now: Moment) {
        if let Some(lane) = self.lane_mut(player)
            && let Reveal::Written { at, ceiling } = lane.reveal
        {
            lane.reveal = Reveal::Echoed { at, credit: ceiling.min(now - at) };
        }
    }

    /// What was measured on an earlier socket says nothing of a new one. A claim stands.
    pub fn presence(&mut self, player: PlayerId, presence: Presence) {
        if let Some(lane) = self.lane_mut(player) {
            lane.presence = presence;
            lane.reveal = Reveal::Untimed;
        }
    }

    pub fn withdraw(&mut self, player: PlayerId) {
        self.lanes.retain(|lane| lane.player != player);
        self.pending.retain(|claim| claim.player != player);
    }

    /// The player cannot claim before `until`.
    pub fn bar(&mut self, player: PlayerId, until: Moment) {
        if let Some(lane) = self.lane_mut(player) {
            lane.barred_until = Some(until);
        }
    }

    /// Added to the reaction of each right claim that the player makes.
    pub fn handicap(&mut self, player: PlayerId, handicap: Duration) {
        if let Some(lane) = self.lane_mut(player) {
            lane.handicap = handicap;
        }
    }

    pub fn is_barred(&self, player: PlayerId, now: Moment) -> bool {
        self.lane(player).and_then(|lane| lane.barred_until).is_some_and(|until| now < until)
    }

    pub fn is_pending(&self, player: PlayerId) -> bool {
        self.pending.iter().any(|claim| claim.player == player)
    }

    /// Times a claim that arrives now, without entering it. `None` if the player has no lane.
    pub fn measure(&self, player: PlayerId, target: T, now: Moment) -> Option<Claim<T>> {
        let lane = self.lane(player)?;
        let (start, credit) = match lane.reveal {
            Reveal::Echoed { at, credit } => (at, Some(credit)),
            Reveal::Written { at, .. } => (at, None),
            Reveal::Queued | Reveal::Untimed => (self.earliest_start(), None),
        };
        let uncredited = credit.is_none() && lane.presence != Presence::Local;
        let credit = credit.unwrap_or_default();
        let handicap = lane.handicap;
        let reaction = now - (start + credit) + handicap;
        Some(Claim { player, target, arrival: now, reaction, credit, handicap, uncredited, lot: 0 })
    }

    /// Enters a right claim. `lot` is a fresh random number.
    pub fn claim(&mut self, player: PlayerId, target: T, lot: u64, now: Moment) {
        if let Some(claim) = self.measure(player, target, now) {
            self.enter(Claim { lot, ..claim });
        }
    }

    /// A wrong claim takes its place without the handicap, which would otherwise let the winner
    /// get ahead of it and make the guess free.
    pub fn wrong_claim(&mut self, player: PlayerId, target: T, lot: u64, now: Moment) {
        if let Some(claim) = self.measure(player, target, now) {
            let reaction = claim.reaction - claim.handicap;
            self.enter(Claim { lot, reaction, handicap: Duration::ZERO, ..claim });
        }
    }

    fn enter(&mut self, claim: Claim<T>) {
        self.pending.push(claim);
        self.pending.sort_by_key(|claim| (claim.reaction, claim.lot));
    }

    /// From when nobody can precede the quickest pending claim.
    pub fn deadline(&self) -> Option<Moment> {
        let leader = self.pending.first()?;
        // However slow a socket is to take the reveal, no claim waits longer than the cap and its
        // own handicap.
        let limit = self.pending.iter().map(|it| it.arrival + it.handicap).min()? + self.cap;
        let last_chance =
            |lane: &Lane| match (lane.reveal, leader.reaction.checked_sub(lane.handicap)) {
                (_, None) => leader.arrival,
                (Reveal::Queued, _) => limit,
                (
                    Reveal::Written { at, ceiling: lag } | Reveal::Echoed { at, credit: lag },
                    Some(allowed),
                ) => at + allowed + lag,
                (Reveal::Untimed, Some(allowed)) => self.earliest_start() + allowed,
            };
        (self.lanes.iter())
            .filter(|lane| lane.presence != Presence::Away && !self.is_pending(lane.player))
            .filter(|lane| !self.is_barred(lane.player, last_chance(lane)))
            .map(|lane| last_chance(lane).min(limit))
            .chain([leader.arrival])
            .max()
    }

    /// Takes the quickest pending claim, if its place is final.
    pub fn judge_next(&mut self, now: Moment) -> Option<Claim<T>> {
        (self.deadline()? <= now).then(|| self.pending.remove(0))
    }

    /// Takes the claims that the winner preceded, quickest first.
    pub fn close(&mut self) -> Vec<Claim<T>> {
        std::mem::take(&mut self.pending)
    }

    fn earliest_start(&self) -> Moment {
        self.first_written.unwrap_or(self.opened)
    }

    fn lane(&self, player: PlayerId) -> Option<&Lane> {
        self.lanes.iter().find(|lane| lane.player == player)
    }

    fn lane_mut(&mut self, player: PlayerId) -> Option<&mut Lane> {
        self.lanes.iter_mut().find(|lane| lane.player == player)
    }
}
