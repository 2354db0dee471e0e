//! One running of a race, and its photo finish. An interrupted race is run again as a new heat.

use std::time::Duration;

use photofinish_protocol::{
    PlayerId,
    face_up::{Call, Finisher, Placing, RaceId, Suspect, Verdict},
};
use rand::prelude::*;

use crate::{
    Chance, Cue, Moment, Signal,
    arbiter::{Arbiter, Claim},
    millis,
};

/// How long after a verdict a right claim still joins its photo finish.
const LATE_WINDOW_MS: u64 = 1000;
/// Nobody finds a face this quickly.
const TOO_QUICK: Duration = Duration::from_millis(150);

#[derive(Debug)]
pub(super) struct Heat {
    pub id: RaceId,
    pub cue: Cue,
    pub arbiter: Arbiter<Suspect>,
    /// Each player's latest penalised claim.
    misses: Vec<Claim<Suspect>>,
}

impl Heat {
    pub fn new(arbiter: Arbiter<Suspect>, chance: &mut Chance) -> Self {
        let id = uuid::Builder::from_random_bytes(chance.random()).into_uuid().simple().to_string();
        Self { id: RaceId(id), cue: Cue(chance.random()), arbiter, misses: Vec::new() }
    }

    pub fn signal(&mut self, player: PlayerId, signal: Signal, now: Moment) {
        match signal {
            Signal::Written { cue, .. } | Signal::Echoed { cue } if cue != self.cue => {}
            Signal::Written { round_trip, .. } => self.arbiter.written(player, round_trip, now),
            Signal::Echoed { .. } => self.arbiter.echoed(player, now),
            Signal::Presence(presence) => self.arbiter.presence(player, presence),
            Signal::Withdrew => self.arbiter.withdraw(player),
        }
    }

    pub fn lock_out(&mut self, wrong: Claim<Suspect>, until: Moment) {
        self.arbiter.bar(wrong.player, until);
        self.misses.retain(|miss| miss.player != wrong.player);
        self.misses.push(wrong);
    }

    /// Closes the heat. `holder` had the card until now.
    pub fn verdict(
        &mut self,
        won: Claim<Suspect>,
        holder: Option<PlayerId>,
        now: Moment,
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

    /// The line that a claim after this heat's verdict adds to its photo finish, if any.
    pub fn late_finisher(
        &self,
        verdict: &Verdict,
        player: PlayerId,
        suspect: Suspect,
        now: Moment,
    ) -> Option<Finisher> {
        let late = finisher(&self.arbiter.measure(player, suspect, now)?, Placing::Late);
        let contradicts = |listed: &Finisher| match listed.placing {
            Placing::Wrong => false,
            // Possible from a socket that took the reveal too late to be waited for.
            Placing::Won if listed.reaction_ms > late.reaction_ms => true,
            _ => listed.player == player,
        };
        let counts = suspect == verdict.suspect
            && now.as_ms() <= verdict.at + LATE_WINDOW_MS
            && !self.arbiter.is_barred(player, now)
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
        too_quick: claim.reaction < TOO_QUICK + claim.handicap,
    }
}
