//! Orders one race's claims by reaction time, from the server's stamps alone.
//!
//! `docs/fairness.md` gives the method. Events must be given in the order of their stamps.

use std::time::Duration;

use photofinish_protocol::PlayerId;

use crate::{GameTime, Presence};

/// A claim with its place in the order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim<T> {
    pub player: PlayerId,
    pub target: T,
    pub arrival: GameTime,
    /// With the handicap.
    pub reaction: Duration,
    pub credit: Duration,
    pub handicap: Duration,
    /// The player is on a socket, and its lag could not be measured.
    pub uncredited: bool,
    /// An echo came later than the cap.
    pub capped: bool,
    /// Settles an exact tie.
    tie_break: u64,
}

#[derive(Clone, Debug)]
pub struct Arbiter<T> {
    cap: Duration,
    opened: GameTime,
    first_written: Option<GameTime>,
    carried_over: Duration,
    entrants: Vec<Entrant>,
    /// Not yet judged, quickest first.
    pending: Vec<Claim<T>>,
}

#[derive(Clone, Debug)]
struct Entrant {
    player: PlayerId,
    presence: Presence,
    delivery: Delivery,
    locked_until: Option<GameTime>,
    handicap: Duration,
}

/// How far the reveal has got on one player's socket.
#[derive(Clone, Copy, Debug)]
enum Delivery {
    Queued,
    Written(Echoes),
    /// A bot, or a socket that opened after the reveal.
    Untimed,
}

/// How long after the reveal was written each of its two echoes came.
#[derive(Clone, Copy, Debug)]
struct Echoes {
    written: GameTime,
    pong: Option<Duration>,
    shown: Option<Duration>,
    /// Whether `shown` is waited for.
    has_screen: bool,
}

impl Echoes {
    /// A `shown` after the cap does not count, since its tab may have been hidden.
    fn credit(self, cap: Duration) -> Option<Duration> {
        self.pong.map(|pong| pong.min(cap)).max(self.shown.filter(|&shown| shown <= cap))
    }

    /// Until when a claim could arrive whose reaction is `allowed` or less.
    fn last_chance(self, allowed: Duration, cap: Duration) -> GameTime {
        let credit = self.pong.and(self.credit(cap)).unwrap_or(cap);
        let awaits_shown = self.has_screen && self.shown.is_none();
        self.written + (allowed + credit).max(if awaits_shown { cap } else { Duration::ZERO })
    }
}

impl<T: Copy> Arbiter<T> {
    pub fn open(
        players: impl IntoIterator<Item = (PlayerId, Presence)>,
        cap: Duration,
        now: GameTime,
    ) -> Self {
        let entrant = |(player, presence)| {
            let delivery =
                if presence == Presence::Remote { Delivery::Queued } else { Delivery::Untimed };
            Entrant { player, presence, delivery, locked_until: None, handicap: Duration::ZERO }
        };
        let entrants = players.into_iter().map(entrant).collect();
        Self {
            cap,
            opened: now,
            first_written: None,
            carried_over: Duration::ZERO,
            entrants,
            pending: Vec::new(),
        }
    }

    pub fn written(&mut self, player: PlayerId, has_screen: bool, now: GameTime) {
        if let Some(entrant @ Entrant { delivery: Delivery::Queued, .. }) = self.entrant_mut(player)
        {
            let echoes = Echoes { written: now, pong: None, shown: None, has_screen };
            entrant.delivery = Delivery::Written(echoes);
            self.first_written.get_or_insert(now);
        }
    }

    /// The reveal's Pong has come back.
    pub fn ponged(&mut self, player: PlayerId, now: GameTime) {
        if let Some(Entrant { delivery: Delivery::Written(echoes), .. }) = self.entrant_mut(player)
        {
            echoes.pong.get_or_insert(now - echoes.written);
        }
    }

    /// The player's client says that the clues are on its screen.
    pub fn shown(&mut self, player: PlayerId, now: GameTime) {
        if let Some(Entrant { delivery: Delivery::Written(echoes), .. }) = self.entrant_mut(player)
        {
            echoes.shown.get_or_insert(now - echoes.written);
        }
    }

    /// Drops the lag that was measured, since a new socket may have another. A claim stands.
    pub fn presence(&mut self, player: PlayerId, presence: Presence) {
        if let Some(entrant) = self.entrant_mut(player) {
            entrant.presence = presence;
            entrant.delivery = Delivery::Untimed;
        }
    }

    pub fn withdraw(&mut self, player: PlayerId) {
        self.entrants.retain(|entrant| entrant.player != player);
        self.pending.retain(|claim| claim.player != player);
    }

    /// The player cannot claim before `until`.
    pub fn lock_out(&mut self, player: PlayerId, until: GameTime) {
        if let Some(entrant) = self.entrant_mut(player) {
            entrant.locked_until = Some(until);
        }
    }

    /// Added to the reaction of each right claim that the player makes.
    pub fn handicap(&mut self, player: PlayerId, handicap: Duration) {
        if let Some(entrant) = self.entrant_mut(player) {
            entrant.handicap = handicap;
        }
    }

    /// For a race of one: adds the time of earlier attempts to the reaction.
    pub fn carry_over(&mut self, spent: Duration) {
        self.carried_over = spent;
    }

    pub fn open_for(&self, now: GameTime) -> Duration {
        now - self.earliest_start()
    }

    pub fn is_locked_out(&self, player: PlayerId, now: GameTime) -> bool {
        self.entrant(player)
            .and_then(|entrant| entrant.locked_until)
            .is_some_and(|until| now < until)
    }

    pub fn is_pending(&self, player: PlayerId) -> bool {
        self.pending.iter().any(|claim| claim.player == player)
    }

    /// Times a claim that arrives now, without entering it. `None` if the player is not in the race.
    pub fn measure(&self, player: PlayerId, target: T, now: GameTime) -> Option<Claim<T>> {
        let entrant = self.entrant(player)?;
        let (start, credit, capped) = match entrant.delivery {
            Delivery::Written(it) => {
                (it.written, it.credit(self.cap), it.pong.max(it.shown) > Some(self.cap))
            }
            Delivery::Queued | Delivery::Untimed => (self.earliest_start(), None, false),
        };
        let uncredited = credit.is_none() && entrant.presence != Presence::Local;
        let credit = credit.unwrap_or_default();
        let handicap = entrant.handicap;
        let reaction = now - (start + credit) + handicap + self.carried_over;
        Some(Claim {
            player,
            target,
            arrival: now,
            reaction,
            credit,
            handicap,
            uncredited,
            capped,
            tie_break: 0,
        })
    }

    /// Enters a right claim. `tie_break` is a fresh random number.
    pub fn claim(&mut self, player: PlayerId, target: T, tie_break: u64, now: GameTime) {
        if let Some(claim) = self.measure(player, target, now) {
            self.enter(Claim { tie_break, ..claim });
        }
    }

    /// A wrong claim takes its place without the handicap, which would otherwise let the winner
    /// get ahead of it and make the guess free.
    pub fn wrong_claim(&mut self, player: PlayerId, target: T, tie_break: u64, now: GameTime) {
        if let Some(claim) = self.measure(player, target, now) {
            let reaction = claim.reaction - claim.handicap;
            self.enter(Claim { tie_break, reaction, handicap: Duration::ZERO, ..claim });
        }
    }

    /// Enters a right claim that was timed in an earlier game. It wins a tie.
    pub fn recorded_claim(
        &mut self,
        player: PlayerId,
        target: T,
        reaction: Duration,
        now: GameTime,
    ) {
        if let Some(claim) = self.measure(player, target, now) {
            self.enter(Claim { reaction, ..claim });
        }
    }

    fn enter(&mut self, claim: Claim<T>) {
        self.pending.push(claim);
        self.pending.sort_by_key(|claim| (claim.reaction, claim.tie_break));
    }

    /// From when nobody can precede the quickest pending claim.
    pub fn deadline(&self) -> Option<GameTime> {
        let leader = self.pending.first()?;
        // However slow a socket is to take the reveal, no claim waits longer than the cap and its
        // own handicap.
        let limit = self.pending.iter().map(|it| it.arrival + it.handicap).min()? + self.cap;
        let last_chance = |entrant: &Entrant| match (
            entrant.delivery,
            leader.reaction.checked_sub(entrant.handicap),
        ) {
            (_, None) => leader.arrival,
            (Delivery::Queued, _) => limit,
            (Delivery::Written(echoes), Some(allowed)) => echoes.last_chance(allowed, self.cap),
            (Delivery::Untimed, Some(allowed)) => self.earliest_start() + allowed,
        };
        (self.entrants.iter())
            .filter(|entrant| {
                entrant.presence != Presence::Away && !self.is_pending(entrant.player)
            })
            .filter(|entrant| !self.is_locked_out(entrant.player, last_chance(entrant)))
            .map(|entrant| last_chance(entrant).min(limit))
            .chain([leader.arrival])
            .max()
    }

    /// Takes the quickest pending claim, if its place is final.
    pub fn judge_next(&mut self, now: GameTime) -> Option<Claim<T>> {
        (self.deadline()? <= now).then(|| self.pending.remove(0))
    }

    /// Takes the claims that the winner preceded, quickest first.
    pub fn close(&mut self) -> Vec<Claim<T>> {
        std::mem::take(&mut self.pending)
    }

    fn earliest_start(&self) -> GameTime {
        self.first_written.unwrap_or(self.opened)
    }

    fn entrant(&self, player: PlayerId) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| entrant.player == player)
    }

    fn entrant_mut(&mut self, player: PlayerId) -> Option<&mut Entrant> {
        self.entrants.iter_mut().find(|entrant| entrant.player == player)
    }
}
