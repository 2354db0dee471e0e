//! Runs the turns: who is asked for what, and what happens when they do not answer.

use std::{collections::BTreeMap, time::Duration};

use photofinish_protocol::{
    Move, PlayerId, Refusal, RefusalCode,
    dr_shark::{Ending, Sector, Settings, Space, Stock, Task},
};
use rand::prelude::*;

use super::{Outcome, Table, lineup, table::Turn};
use crate::{Cue, Moment, Presence, Signal, Step, arbiter};

/// How long somebody who is away is waited for when thinking has no limit.
const PATIENCE: Duration = Duration::from_secs(45);
/// After a pause, the diver gets this long to find the screen again.
const BREATH_MS: u64 = 2000;
/// After a restart, so many more for the diver's client to find the server again.
const BREATHS_TO_RETURN: u8 = 5;

#[derive(Debug)]
pub struct DrShark {
    settings: Settings,
    pub(super) table: Table,
    /// Each player's presence, and since when.
    presences: BTreeMap<PlayerId, (Presence, Moment)>,
    /// Whether the search waits for its `resumes`.
    pub(super) covered: bool,
    /// How long after the CLAP a move that was sent in time may still arrive.
    grace: Duration,
    /// How many more times the pool stays covered for a diver who is away.
    breaths: u8,
}

impl DrShark {
    pub fn deal(
        settings: Settings,
        players: &[(PlayerId, Presence)],
        step: &mut Step,
    ) -> Result<Self, Refusal> {
        lineup::check(players.len())?;
        let ids: Vec<_> = players.iter().map(|&(player, _)| player).collect();
        let spies = lineup::seat(&settings, &ids, step.chance);
        let (first, count) = (spies[0].player, spies.len());
        let (spaces, stock) = (lineup::spaces(count), Stock::for_spies(count));
        let rounds = lineup::rounds(&settings, count);
        let table = Table::new(&spies, &spaces, rounds, stock);
        let dealt = Outcome::Dealt { spies, spaces, rounds, stock };
        step.outcomes.push(crate::Outcome::DrShark(dealt));
        let mut game = Self::around(table, settings, players, step.now);
        game.ask(first, 0, Task::Place, step);
        Ok(game)
    }

    /// Takes a game up again from its outcomes, as after a pause. Anybody who is not among
    /// `players` is away. `None` if the outcomes do not begin with a deal.
    pub fn resume<'a>(
        settings: Settings,
        outcomes: impl IntoIterator<Item = &'a Outcome>,
        players: &[(PlayerId, Presence)],
        step: &mut Step,
    ) -> Option<Self> {
        let mut game = Self::around(Table::replay(outcomes)?, settings, players, step.now);
        game.interrupt(step);
        game.breaths = if game.covered { BREATHS_TO_RETURN } else { 0 };
        Some(game)
    }

    pub(super) fn around(
        table: Table,
        settings: Settings,
        players: &[(PlayerId, Presence)],
        now: Moment,
    ) -> Self {
        let away = table.spies().map(|spy| (spy.player, Presence::Away));
        let all = away.chain(players.iter().copied());
        let presences = all.map(|(player, presence)| (player, (presence, now))).collect();
        Self { settings, table, presences, covered: false, grace: Duration::ZERO, breaths: 0 }
    }

    pub fn play(&mut self, player: PlayerId, play: Move, step: &mut Step) -> Result<(), Refusal> {
        let turn = self.table.turn.ok_or(RefusalCode::NotNow)?;
        if turn.spy != player {
            return Err(RefusalCode::NotYourTurn.into());
        }
        match (turn.task, play) {
            (Task::Place | Task::Move, Move::Move { sector, dark }) => {
                self.go(turn, self.destination(player, sector, dark)?, step);
            }
            (Task::Dive, Move::Dive) => self.dive(turn, step),
            (Task::Search, play) => self.search(turn, play, step)?,
            (Task::Service, Move::Hire { service, from, take, give }) => {
                let exchange = self.table.exchange(turn, service, from, take, give)?;
                self.close(turn, Outcome::Served(exchange), step);
            }
            (Task::Service, Move::Decline) => self.close(turn, Outcome::Declined, step),
            (Task::Place | Task::Move, _) => return Err(not_now("Move to a free space first.")),
            (Task::Dive, _) => return Err(not_now("You have moved. Dive to start the search.")),
            (Task::Service, _) => return Err(not_now("Use your Service, or decline it.")),
        }
        Ok(())
    }

    fn destination(
        &self,
        player: PlayerId,
        sector: Sector,
        dark: Option<bool>,
    ) -> Result<Space, Refusal> {
        let meant = |space: &Space| space.sector == sector && dark.is_none_or(|d| d == space.dark);
        let here = self.table.spy(player).and_then(|spy| spy.space);
        self.table.destinations(player).into_iter().find(meant).ok_or_else(|| {
            illegal(if here.is_some_and(|space| space.sector == sector) {
                "You are in that sector. Move to another."
            } else if self.table.spaces.iter().any(meant) {
                "Another spy stands there. Choose a free space."
            } else {
                "This game has no such dark space. Choose a light one."
            })
        })
    }

    fn go(&mut self, turn: Turn, space: Space, step: &mut Step) {
        if turn.task == Task::Place {
            return self.close(turn, Outcome::Moved { space }, step);
        }
        self.settle(Outcome::Moved { space }, step);
        self.ask(turn.spy, self.table.round, Task::Dive, step);
    }

    pub(super) fn ask(&mut self, spy: PlayerId, round: u8, task: Task, step: &mut Step) {
        self.settle(Outcome::Asked { spy, round, task, at: step.now.as_ms() }, step);
    }

    /// Settles the last fact of a turn.
    fn close(&mut self, turn: Turn, outcome: Outcome, step: &mut Step) {
        self.settle(outcome, step);
        self.pass(turn, step);
    }

    pub(super) fn pass(&mut self, turn: Turn, step: &mut Step) {
        match self.table.next_after(turn.spy).filter(|_| self.table.is_contested()) {
            Some((spy, 0)) => self.ask(spy, 0, Task::Place, step),
            Some((spy, round)) => self.ask(spy, round, Task::Move, step),
            None => self.settle(Outcome::Ended { winners: self.table.best_spies() }, step),
        }
    }

    pub(super) fn settle(&mut self, outcome: Outcome, step: &mut Step) {
        self.table.apply(&outcome);
        step.outcomes.push(crate::Outcome::DrShark(outcome));
    }

    pub fn signal(&mut self, player: PlayerId, signal: Signal, step: &mut Step) {
        match signal {
            Signal::Presence(presence) => {
                if let Some(known) = self.presences.get_mut(&player).filter(|was| was.0 != presence)
                {
                    *known = (presence, step.now);
                }
            }
            Signal::Written { cue, round_trip } => {
                if self.cue() == Some(cue) && self.is_diving(player) {
                    self.grace = arbiter::ceiling(round_trip, self.lag_cap());
                }
            }
            Signal::Echoed { .. } => {}
            Signal::Withdrew => self.withdraw(player, step),
        }
    }

    fn withdraw(&mut self, player: PlayerId, step: &mut Step) {
        let Some(turn) = self.table.turn.filter(|_| self.table.spy(player).is_some()) else {
            return;
        };
        if turn.spy == player {
            self.file(turn, Ending::Surfaced, step);
        }
        self.settle(Outcome::Withdrew { spy: player }, step);
        let nothing_to_take = turn.task == Task::Service && self.table.offers(turn).is_empty();
        if turn.spy == player || nothing_to_take || !self.table.is_contested() {
            self.file(turn, Ending::Surfaced, step);
            self.pass(turn, step);
        }
    }

    /// The deadline that players see.
    pub(super) fn until(&self, turn: Turn) -> Option<Moment> {
        let asked = Moment::from_ms(turn.since);
        match (&self.table.search, self.settings.think_s) {
            (Some(search), _) => Some(Moment::from_ms(search.until)),
            (None, 0) => self.away_since(turn.spy).map(|left| left.max(asked) + PATIENCE),
            (None, think_s) => Some(asked + Duration::from_secs(think_s.into())),
        }
    }

    pub fn deadline(&self) -> Option<Moment> {
        match &self.table.search {
            Some(search) if self.covered => Some(Moment::from_ms(search.resumes)),
            Some(search) => Some(Moment::from_ms(search.until) + self.grace),
            None => self.until(self.table.turn?),
        }
    }

    pub fn tick(&mut self, step: &mut Step) {
        let due = self.deadline().is_some_and(|deadline| deadline <= step.now);
        let Some(turn) = self.table.turn.filter(|_| due) else { return };
        match turn.task {
            Task::Search if self.breaths > 0 && self.away_since(turn.spy).is_some() => {
                self.breaths -= 1;
                self.interrupt(step);
            }
            Task::Search if self.covered => self.uncover(turn),
            Task::Search => self.surface(turn, Ending::Clap, step),
            Task::Service => self.close(turn, Outcome::Declined, step),
            Task::Move | Task::Dive if self.away_since(turn.spy).is_some() => {
                self.close(turn, Outcome::Missed, step);
            }
            Task::Dive => self.dive(turn, step),
            Task::Place | Task::Move => match self.table.destinations(turn.spy).choose(step.chance)
            {
                Some(&space) => self.go(turn, space, step),
                None => self.close(turn, Outcome::Missed, step),
            },
        }
    }

    /// Until the diver's socket is measured, it is allowed the most lag that it could have.
    pub(super) fn uncover(&mut self, turn: Turn) {
        let local = matches!(self.presences.get(&turn.spy), Some((Presence::Local, _)));
        (self.covered, self.breaths) = (false, 0);
        self.grace = if local { Duration::ZERO } else { self.lag_cap() };
    }

    /// Covers the pool, or a pause would be free time to feel.
    pub fn interrupt(&mut self, step: &mut Step) {
        let Some(search) = &self.table.search else { return };
        let now = step.now.as_ms();
        let left = search.until.saturating_sub(now.max(search.resumes));
        let resumes = now + BREATH_MS;
        self.settle(Outcome::Covered { resumes, until: resumes + left }, step);
        self.covered = true;
    }

    /// A search that is under way keeps what it has.
    pub fn end(&mut self, step: &mut Step) {
        if let Some(turn) = self.table.turn {
            self.file(turn, Ending::Surfaced, step);
            self.settle(Outcome::Ended { winners: self.table.best_spies() }, step);
        }
    }

    /// The opening of the pool is timed, to learn the diver's lag.
    pub fn cue(&self) -> Option<Cue> {
        self.table.search.as_ref().filter(|_| !self.covered).map(|search| Cue(search.resumes))
    }

    pub fn is_diving(&self, player: PlayerId) -> bool {
        self.cue().is_some() && self.table.turn.is_some_and(|turn| turn.spy == player)
    }

    pub fn is_over(&self) -> bool {
        self.table.turn.is_none()
    }

    fn away_since(&self, player: PlayerId) -> Option<Moment> {
        let &(presence, since) = self.presences.get(&player)?;
        (presence == Presence::Away).then_some(since)
    }

    fn lag_cap(&self) -> Duration {
        Duration::from_millis(self.settings.lag_cap_ms.into())
    }
}

pub(super) fn not_now(advice: &'static str) -> Refusal {
    RefusalCode::NotNow.saying(advice)
}

pub(super) fn illegal(advice: &'static str) -> Refusal {
    RefusalCode::IllegalMove.saying(advice)
}
