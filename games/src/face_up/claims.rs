//! Takes claims, and turns them into penalties and verdicts.

use photofinish_protocol::{
    PlayerId, Refusal, RefusalCode,
    face_up::{Miss, NextClue, Pick, Placing, RaceId, Suspect},
};
use rand::prelude::*;

use super::{
    Clues, FaceUp, Outcome,
    races::{Stage, ms},
};
use crate::{GameTime, Step, arbiter::Claim};

/// For one player in one game. Each is stored and a race has no time limit, so they need a bound.
const MOST_WRONG_CALLS: u32 = 1000;
/// How long after a verdict a hand may still be on its way to that race's suspect.
const LATE_TAP_MS: u64 = 500;

impl FaceUp {
    pub(super) fn claim(
        &mut self,
        player: PlayerId,
        race: RaceId,
        suspect: Suspect,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        let size = self.table.suspects.len();
        if suspect.index() >= size {
            return Err(Refusal::bad_message(format_args!("this game has {size} suspects")));
        }
        let is_right = self.table.is_wanted(suspect);
        let is_open = self.attempt().is_some_and(|attempt| attempt.id == race);
        let meant_for_last =
            is_open && !is_right && self.answers_last_race(player, suspect, step.now);
        let arbiter = match &mut self.stage {
            Stage::Racing(attempt) if is_open && !meant_for_last => &mut attempt.arbiter,
            _ => {
                if let Some(attempt) = &self.judged
                    && (attempt.id == race || meant_for_last)
                    && let Some(verdict) = self.table.last.as_ref()
                    && let Some(finisher) =
                        attempt.late_finisher(verdict, player, suspect, step.now)
                {
                    let finisher = self.table.mark_if_unusual(finisher);
                    self.record(Outcome::Late { finisher }, step);
                }
                return Err(RefusalCode::TooLate.into());
            }
        };
        if arbiter.is_pending(player) {
            return Err(RefusalCode::ClaimPending.into());
        }
        if arbiter.is_locked_out(player, step.now) {
            return Err(RefusalCode::LockedOut.into());
        }
        if self.table.holdings(player).is_some_and(|own| own.wrong_calls >= MOST_WRONG_CALLS) {
            let advice = "That is too many wrong calls. Wait for the next game.";
            return Err(RefusalCode::LockedOut.saying(advice));
        }
        if is_right {
            arbiter.claim(player, suspect, step.rng.random(), step.now);
            if let Some((rival, race)) = self.table.recorded_race() {
                arbiter.recorded_claim(rival, suspect, ms(race.reaction_ms), step.now);
            }
        } else {
            arbiter.wrong_claim(player, suspect, step.rng.random(), step.now);
        }
        Ok(())
    }

    /// Whether this is the player's first right answer to the last race. With a very short pause,
    /// the next race opens before a hand can stop.
    fn answers_last_race(&self, player: PlayerId, suspect: Suspect, now: GameTime) -> bool {
        self.table.last.as_ref().is_some_and(|last| {
            last.suspect == suspect
                && now.as_ms() <= last.at + LATE_TAP_MS
                && last.finish.iter().all(|it| it.player != player || it.placing == Placing::Wrong)
        })
    }

    /// Judges, in order, every claim whose place is final.
    pub(super) fn judge(&mut self, step: &mut Step) {
        while let Stage::Racing(attempt) = &mut self.stage
            && let Some(claim) = attempt.arbiter.judge_next(step.now)
        {
            if self.table.is_wanted(claim.target) {
                return self.give_verdict(claim, step);
            }
            let locked_until = step.now.as_ms() + u64::from(self.settings.lockout_ms);
            attempt.lock_out(claim, GameTime::from_ms(locked_until));
            self.penalise(claim, locked_until, step);
        }
    }

    fn penalise(&mut self, claim: Claim<Suspect>, locked_until: u64, step: &mut Step) {
        let player = claim.player;
        let Some(own) = self.table.holdings(player) else { return };
        let miss = Miss {
            number: own.wrong_calls + 1,
            suspect: claim.target,
            forfeited: own.held.last().copied().filter(|_| self.settings.forfeit),
        };
        self.record(Outcome::Penalty { player, miss, locked_until }, step);
    }

    fn give_verdict(&mut self, won: Claim<Suspect>, step: &mut Step) {
        let Stage::Racing(mut attempt) = std::mem::replace(&mut self.stage, Stage::Over) else {
            return;
        };
        let mut verdict = attempt.verdict(won, self.table.holder(won.target), step.now);
        verdict.finish.iter_mut().for_each(|it| *it = self.table.mark_if_unusual(*it));
        let discard = self.table.spare_piles().choose(step.rng).copied();
        self.record(Outcome::Verdict { verdict, discard }, step);
        if self.table.is_over() {
            return;
        }
        if discard.is_none() {
            self.record(
                Outcome::Reshuffled { clues: Clues::shuffled(self.table.lineup(), step.rng) },
                step,
            );
        } else if self.settings.next_clue == NextClue::Winner {
            self.pick = Some(Pick { player: won.player, pile: None });
        }
        let pause = ms(self.settings.pause_ms).mul_f64(step.rng.random_range(0.8..=1.2));
        self.stage = Stage::Pause { until: step.now + pause, notice: pause };
        self.judged = Some(attempt);
    }
}
