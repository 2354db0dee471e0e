//! The course of a round in which everybody dives at once.
//!
//! Spaces are chosen while the last hauls are on show and their Services are used, so that few wait.

use photofinish_protocol::dr_shark::Task;

use super::{DrShark, Outcome, turns::COVER_MS};
use crate::Step;

impl DrShark {
    /// Moves the round on, for as long as nobody has anything to do.
    pub(super) fn go_on_together(&mut self, step: &mut Step) {
        while !self.table.is_over && self.take_next_step(step) {}
    }

    /// False if somebody must be waited for.
    fn take_next_step(&mut self, step: &mut Step) -> bool {
        let (table, now) = (&self.table, step.now.as_ms());
        let has_rounds_left = table.round < table.rounds;
        let next_service = table.earned.first().map(|&(spy, _)| spy);
        let choosers = table.choices.as_ref().map(|choices| &choices.choosers);
        if !table.is_contested() {
            self.finish(step);
        } else if table.open_searches().next().is_some() {
            return false;
        } else if !table.searches.is_empty() {
            self.file_all(step);
            if has_rounds_left {
                self.record(Outcome::Choosing { round: self.table.round + 1, at: now }, step);
            }
        } else if let Some(spy) = next_service.filter(|&spy| table.offers(spy).is_empty()) {
            self.record_for(spy, Outcome::Unserved, step);
        } else if let Some(spy) = next_service.filter(|_| table.turn.is_none()) {
            self.ask(spy, table.round, Task::Service, step);
        } else if choosers
            .is_some_and(|it| !it.is_empty() && it.iter().all(|it| it.chosen.is_some()))
        {
            self.record(Outcome::Placed { spaces: table.share_out_spaces(), at: now }, step);
        } else if table.turns().next().is_some() {
            return false;
        } else if choosers.is_some() && table.spies().any(|spy| spy.space.is_some()) {
            self.dive_together(step);
        } else if choosers.is_some() && has_rounds_left {
            // Everybody was away, and missed the round.
            self.record(Outcome::Choosing { round: table.round + 1, at: now }, step);
        } else {
            self.finish(step);
        }
        true
    }

    /// The countdown is a covered pool, as after a pause.
    fn dive_together(&mut self, step: &mut Step) {
        let now = step.now.as_ms();
        for spy in Vec::from_iter(self.table.spies().map(|spy| spy.player)) {
            self.covered |= self.dive(spy, now + COVER_MS, false, step);
        }
    }
}
