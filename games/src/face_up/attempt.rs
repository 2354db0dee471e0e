//! One attempt at a race, and its photo finish. A race that is interrupted gets another.

use std::time::Duration;

use photofinish_protocol::{
    PlayerId,
    face_up::{Call, Finisher, Placing, RaceId, Suspect, Verdict},
};
use rand::prelude::*;

use crate::{
    GameRng, GameTime, PlayerEvent, RevealId,
    arbiter::{Arbiter, Claim},
    millis,
};

/// How long after a verdict a right claim still joins its photo finish.
const LATE_WINDOW_MS: u64 = 1000;
/// A reaction under this is marked, because no person finds a face so quickly.
const TOO_QUICK: Duration = Duration::from_millis(150);

#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub id: RaceId,
    pub reveal: RevealId,
    pub arbiter: Arbiter<Suspect>,
    /// Each player's latest penalised claim.
    misses: Vec<Claim<Suspect>>,
}

impl Attempt {
    pub fn new(arbiter: Arbiter<Suspect>, rng: &mut GameRng) -> Self {
        let id = RaceId::Live(uuid::Builder::from_random_bytes(rng.random()).into_uuid());
        Self { id, reveal: RevealId(rng.random()), arbiter, misses: Vec::new() }
    }

    pub fn notify(&mut self, player: PlayerId, event: PlayerEvent, now: GameTime) {
        match event {
            PlayerEvent::Written { reveal, .. } | PlayerEvent::Ponged { reveal }
                if reveal != self.reveal => {}
            PlayerEvent::Written { has_screen, .. } => {
                self.arbiter.written(player, has_screen, now)
            }
            PlayerEvent::Ponged { .. } => self.arbiter.ponged(player, now),
            PlayerEvent::Presence(presence) => self.arbiter.presence(player, presence),
            PlayerEvent::Withdrew => self.arbiter.withdraw(player),
        }
    }

    pub fn lock_out(&mut self, wrong: Claim<Suspect>, until: GameTime) {
        self.arbiter.lock_out(wrong.player, until);
        self.misses.retain(|miss| miss.player != wrong.player);
        self.misses.push(wrong);
    }

    /// Closes the attempt. `holder` had the card until now.
    pub fn verdict(
        &mut self,
        won: Claim<Suspect>,
        holder: Option<PlayerId>,
        now: GameTime,
    ) -> Verdict {
        let (call, from) = match holder {
            None => (Call::HautLesMains, None),
            Some(holder) if holder == won.player => (Call::EnPrison, None),
            Some(_) => (Call::TransfertDePrisonnier, holder),
        };
        let mut finish = vec![finisher(&won, Placing::Won)];
        let mut first_arrival = won.arrival;
        for claim in self.arbiter.close().iter().chain(&self.misses) {
            let right = claim.target == won.target;
            if right {
                first_arrival = first_arrival.min(claim.arrival);
            }
            if finish.iter().all(|listed| listed.player != claim.player) {
                finish.push(finisher(claim, if right { Placing::Beaten } else { Placing::Wrong }));
            }
        }
        finish.sort_by_key(|finisher| finisher.reaction_ms);
        let (at, waited_ms) = (now.as_ms(), millis(now - first_arrival));
        Verdict { winner: won.player, suspect: won.target, call, from, finish, at, waited_ms }
    }

    /// The line that a claim after this attempt's verdict adds to its photo finish, if any.
    pub fn late_finisher(
        &self,
        verdict: &Verdict,
        player: PlayerId,
        suspect: Suspect,
        now: GameTime,
    ) -> Option<Finisher> {
        let late = finisher(&self.arbiter.measure(player, suspect, now)?, Placing::Late);
        let contradicts = |listed: &Finisher| match listed.placing {
            Placing::Wrong => false,
            // Quicker than the winner: its socket took the reveal too late to be waited for.
            Placing::Won if listed.reaction_ms > late.reaction_ms => true,
            _ => listed.player == player,
        };
        let counts = suspect == verdict.suspect
            && now.as_ms() <= verdict.at + LATE_WINDOW_MS
            && !self.arbiter.is_locked_out(player, now)
            && !verdict.finish.iter().any(contradicts);
        counts.then_some(late)
    }
}

fn finisher(claim: &Claim<Suspect>, placing: Placing) -> Finisher {
    Finisher {
        player: claim.player,
        placing,
        reaction_ms: millis(claim.reaction),
        credit_ms: millis(claim.credit),
        handicap_ms: millis(claim.handicap),
        uncredited: claim.uncredited,
        capped: claim.capped,
        unusual: false,
        too_quick: claim.reaction < TOO_QUICK + claim.handicap,
    }
}
