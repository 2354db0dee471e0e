//! Runs the turns: who is asked for what, and what happens when they do not answer.

use std::{collections::BTreeMap, time::Duration};

use photofinish_protocol::{
    Forecast, Gesture, PlayerId, Refusal, RefusalCode,
    dr_shark::{
        DrSharkPrivateView, DrSharkView, Ending, IllegalMove, Move, Pace, Sector, Settings, Space,
        Stock, Task,
    },
    history::Feat,
};
use rand::prelude::*;

use super::{Outcome, Table, bot::DrSharkBot, lineup, replay, search::Search, table::Turn, views};
use crate::{GameTime, PlayerEvent, Presence, ReplayView, RevealId, Rules, Step};

/// How long somebody who is away is waited for when thinking has no limit.
const ABSENCE_LIMIT: Duration = Duration::from_secs(45);
/// The CLAP waits for the diver's median round trip, and this much more.
const LAG_HEADROOM: Duration = Duration::from_millis(20);
/// The most that all the others wait for somebody who is away, when they dive together.
const ABSENCE_LIMIT_TOGETHER: Duration = Duration::from_secs(10);
/// For a countdown, and after a pause, the pool stays covered this long, so that divers can get ready.
pub(super) const COVER_MS: u64 = 2000;
/// How many times the cover is extended after a restart, while the diver has not reconnected.
const EXTENSIONS_AFTER_RESTART: u8 = 5;

#[derive(Clone, Debug)]
pub struct DrShark {
    settings: Settings,
    pub(super) table: Table,
    /// Each player's presence, and since when.
    presences: BTreeMap<PlayerId, (Presence, GameTime)>,
    /// Whether the pool is covered, as it is from an interruption until the search resumes.
    pub(super) covered: bool,
    /// For each diver, how long after the CLAP a move that was sent in time may still arrive.
    grace: BTreeMap<PlayerId, Duration>,
    /// How many more times the pool stays covered for a diver who is away.
    extensions_left: u8,
}

impl Rules for DrShark {
    type Settings = Settings;
    type Move = Move;
    type Outcome = Outcome;
    type View = DrSharkView;
    type PrivateView = DrSharkPrivateView;
    type Bot = DrSharkBot;

    const MOST_PLAYERS: usize = lineup::MOST;

    fn check(_: &Settings, players: usize) -> Result<(), Refusal> {
        lineup::check(players)
    }

    fn forecast(settings: &Settings, players: &[PlayerId]) -> Option<Forecast> {
        Some(lineup::forecast(settings, players))
    }

    fn start(settings: &Settings, players: &[(PlayerId, Presence)], step: &mut Step) -> Self {
        let ids: Vec<_> = players.iter().map(|&(player, _)| player).collect();
        let spies = lineup::seat(settings, &ids, step.rng);
        let (first, count) = (spies[0].player, spies.len());
        let (spaces, stock) = (lineup::spaces(count), Stock::for_spies(count));
        let rounds = lineup::rounds(settings, count);
        let mut game = Self::from_table(Table::default(), settings, players, step.now);
        game.record(Outcome::Dealt { spies, spaces, rounds, stock }, step);
        match settings.pace {
            Pace::Turns => game.ask(first, 0, Task::Place, step),
            Pace::Together => {
                game.record(Outcome::Choosing { round: 1, at: step.now.as_ms() }, step)
            }
        }
        game
    }

    fn resume(
        settings: &Settings,
        outcomes: &[&Outcome],
        players: &[(PlayerId, Presence)],
        step: &mut Step,
    ) -> Option<Self> {
        let table = Table::from_outcomes(outcomes.iter().copied())?;
        let mut game = Self::from_table(table, settings, players, step.now);
        game.interrupt(step);
        game.extensions_left = if game.covered { EXTENSIONS_AFTER_RESTART } else { 0 };
        Some(game)
    }

    fn replay(
        settings: &Settings,
        outcomes: &[(u64, &Outcome)],
        show: impl FnMut(ReplayView<DrSharkView>),
    ) -> Option<()> {
        replay::show_views(settings, outcomes, show)
    }

    fn play(&mut self, spy: PlayerId, play: Move, step: &mut Step) -> Result<(), Refusal> {
        if self.table.is_over {
            return Err(RefusalCode::NotNow.into());
        }
        let turn = self.table.turn_of(spy).ok_or(RefusalCode::NotYourTurn)?;
        match (turn.task, play) {
            (Task::Place | Task::Move, Move::Move { sector, dark }) => {
                self.move_pawn(turn, self.destination(spy, sector, dark)?, false, step);
            }
            (Task::Dive, Move::Dive) => self.dive_alone(spy, false, step),
            (Task::Search, play) => self.search(spy, play, step)?,
            (Task::Service, Move::Hire { service, from, take, give }) => {
                let exchange = self.table.exchange(spy, service, from, take, give)?;
                self.end_turn(spy, Outcome::Served(exchange), step);
            }
            (Task::Service, Move::Decline) => {
                self.end_turn(spy, Outcome::Declined { timed_out: false }, step);
            }
            (Task::Place | Task::Move, _) => return Err(not_now("Move to a free space first.")),
            (Task::Dive, _) => return Err(not_now("You have moved. Dive to start the search.")),
            (Task::Service, _) => return Err(not_now("Use your Service, or decline it.")),
        }
        Ok(())
    }

    fn notify(&mut self, player: PlayerId, event: PlayerEvent, step: &mut Step) {
        match event {
            PlayerEvent::Presence(presence) => {
                if let Some(known) = self.presences.get_mut(&player).filter(|was| was.0 != presence)
                {
                    *known = (presence, step.now);
                }
            }
            PlayerEvent::Written { reveal, round_trip, .. } => {
                if self.reveal_id() == Some(reveal) && self.is_diving(player) {
                    let cap = self.lag_cap();
                    self.grace.insert(
                        player,
                        round_trip.map_or(cap, |median| cap.min(median + LAG_HEADROOM)),
                    );
                }
            }
            PlayerEvent::Ponged { .. } => {}
            PlayerEvent::Withdrew => self.withdraw(player, step),
        }
    }

    fn deadline(&self) -> Option<GameTime> {
        self.table.turns().filter_map(|turn| self.deadline_of(turn)).min()
    }

    fn tick(&mut self, step: &mut Step) {
        let is_due = |turn: &Turn| self.deadline_of(*turn).is_some_and(|at| at <= step.now);
        let Some(turn @ Turn { spy, .. }) = self.table.turns().find(is_due) else { return };
        let is_any_diver_away =
            self.table.open_searches().any(|it| self.away_since(it.spy).is_some());
        match turn.task {
            Task::Search if self.extensions_left > 0 && is_any_diver_away => {
                self.extensions_left -= 1;
                self.interrupt(step);
            }
            Task::Search if self.covered => self.uncover(step),
            Task::Search => self.surface(spy, Ending::Clap, step),
            Task::Service => self.end_turn(spy, Outcome::Declined { timed_out: true }, step),
            Task::Move | Task::Dive if self.away_since(spy).is_some() => {
                self.end_turn(spy, Outcome::Missed, step);
            }
            Task::Dive => self.dive_alone(spy, true, step),
            Task::Place | Task::Move => match self.table.destinations(spy).choose(step.rng) {
                Some(&space) => self.move_pawn(turn, space, true, step),
                None => self.end_turn(spy, Outcome::Missed, step),
            },
        }
    }

    fn waits_for(&self) -> Vec<PlayerId> {
        self.table.turns().map(|turn| turn.spy).collect()
    }

    /// A running search is a timer.
    fn timers(&self) -> usize {
        self.reveal_id().is_some().into()
    }

    /// Covers the pool, so that a pause gives no extra time to feel the pieces.
    fn interrupt(&mut self, step: &mut Step) {
        let now = step.now.as_ms();
        let left = |it: &Search| (it.spy, it.until.saturating_sub(now.max(it.resumes)));
        for (spy, left) in Vec::from_iter(self.table.open_searches().map(left)) {
            let resumes = now + COVER_MS;
            self.record_for(spy, Outcome::Covered { resumes, until: resumes + left }, step);
            self.covered = true;
        }
    }

    fn end(&mut self, step: &mut Step) {
        if !self.table.is_over {
            self.finish(step);
        }
    }

    fn is_over(&self) -> bool {
        self.table.is_over
    }

    fn scores(&self) -> Vec<(PlayerId, u32)> {
        let spies = self.table.spies().filter(|_| self.table.has_dived);
        spies.map(|spy| (spy.player, self.table.dossier(spy.dossier).score())).collect()
    }

    fn feats(&self) -> Vec<(PlayerId, Feat, u32)> {
        let scored = self.scores().into_iter().filter(|&(_, score)| score > 0);
        scored.map(|(player, score)| (player, Feat::BestDossier, score)).collect()
    }

    fn view(&self) -> DrSharkView {
        views::public(self)
    }

    fn private_view(&self, player: PlayerId) -> DrSharkPrivateView {
        views::private(self, player)
    }

    /// The opening of the pool is timed, to learn the diver's lag.
    fn reveal_id(&self) -> Option<RevealId> {
        self.table
            .open_searches()
            .next()
            .filter(|_| !self.covered)
            .map(|search| RevealId(search.resumes))
    }

    fn allows_gesture(&self, player: PlayerId, gesture: Gesture) -> bool {
        matches!(gesture, Gesture::Hand(_)) && self.is_diving(player)
    }
}

impl DrShark {
    pub(super) fn from_table(
        table: Table,
        settings: &Settings,
        players: &[(PlayerId, Presence)],
        now: GameTime,
    ) -> Self {
        let away = table.spies().map(|spy| (spy.player, Presence::Away));
        let all = away.chain(players.iter().copied());
        let presences = all.map(|(player, presence)| (player, (presence, now))).collect();
        let settings = settings.clone();
        Self {
            settings,
            table,
            presences,
            covered: false,
            grace: BTreeMap::new(),
            extensions_left: 0,
        }
    }

    fn destination(
        &self,
        player: PlayerId,
        sector: Sector,
        dark: Option<bool>,
    ) -> Result<Space, IllegalMove> {
        let meant = |space: &Space| space.sector == sector && dark.is_none_or(|d| d == space.dark);
        self.table.destinations(player).into_iter().find(meant).ok_or_else(|| {
            if self.table.sector_to_leave(player) == Some(sector) {
                IllegalMove::SameSector
            } else if self.table.spaces.iter().any(meant) {
                IllegalMove::SpaceTaken
            } else {
                IllegalMove::NoSuchSpace
            }
        })
    }

    fn move_pawn(&mut self, turn: Turn, space: Space, timed_out: bool, step: &mut Step) {
        if self.table.is_together {
            return self.end_turn(turn.spy, Outcome::Chose { sector: space.sector }, step);
        }
        if turn.task == Task::Place {
            return self.end_turn(turn.spy, Outcome::Moved { space, timed_out }, step);
        }
        self.record(Outcome::Moved { space, timed_out }, step);
        self.ask(turn.spy, self.table.round, Task::Dive, step);
    }

    fn dive_alone(&mut self, spy: PlayerId, timed_out: bool, step: &mut Step) {
        if self.dive(spy, step.now.as_ms(), timed_out, step) {
            self.uncover(step);
        } else {
            self.pass_turn(spy, step);
        }
    }

    pub(super) fn ask(&mut self, spy: PlayerId, round: u8, task: Task, step: &mut Step) {
        self.record(Outcome::Asked { spy, round, task, at: step.now.as_ms() }, step);
    }

    /// Records a turn's last outcome, and passes the turn.
    fn end_turn(&mut self, spy: PlayerId, outcome: Outcome, step: &mut Step) {
        self.record_for(spy, outcome, step);
        self.pass_turn(spy, step);
    }

    pub(super) fn pass_turn(&mut self, from: PlayerId, step: &mut Step) {
        match self.table.next_after(from).filter(|_| self.table.is_contested()) {
            _ if self.table.is_together => self.go_on_together(step),
            Some((spy, 0)) => self.ask(spy, 0, Task::Place, step),
            Some((spy, round)) => self.ask(spy, round, Task::Move, step),
            None => self.finish(step),
        }
    }

    /// A search that is under way keeps what it has.
    pub(super) fn finish(&mut self, step: &mut Step) {
        self.file_all(step);
        self.record(Outcome::Ended { winners: self.table.best_spies() }, step);
    }

    pub(super) fn record(&mut self, outcome: Outcome, step: &mut Step) {
        self.table.apply(&outcome);
        self.covered &= self.table.open_searches().next().is_some();
        step.outcomes.push(outcome.into());
    }

    /// When spies take turns, an outcome need not say whom it is about.
    pub(super) fn record_for(&mut self, spy: PlayerId, outcome: Outcome, step: &mut Step) {
        if self.table.is_together {
            self.record(Outcome::By { spy, outcome: Box::new(outcome) }, step);
        } else {
            self.record(outcome, step);
        }
    }

    fn withdraw(&mut self, player: PlayerId, step: &mut Step) {
        if self.table.is_over || self.table.spy(player).is_none() {
            return;
        }
        let turn = self.table.turn;
        self.file(player, Ending::Surfaced, step);
        self.record(Outcome::Withdrew { spy: player }, step);
        let Some(turn) = turn.filter(|_| !self.table.is_together) else {
            return self.go_on_together(step);
        };
        let nothing_to_take = turn.task == Task::Service && self.table.offers(turn.spy).is_empty();
        if turn.spy == player || nothing_to_take || !self.table.is_contested() {
            self.file(turn.spy, Ending::Surfaced, step);
            self.pass_turn(turn.spy, step);
        }
    }

    fn deadline_of(&self, turn: Turn) -> Option<GameTime> {
        match self.table.open_search(turn.spy) {
            Some(search) if self.covered => Some(GameTime::from_ms(search.resumes)),
            Some(_) => {
                Some(self.until(turn)? + self.grace.get(&turn.spy).copied().unwrap_or_default())
            }
            None => self.until(turn),
        }
    }

    /// The deadline that players see.
    pub(super) fn until(&self, turn: Turn) -> Option<GameTime> {
        if let Some(search) = self.table.open_search(turn.spy) {
            return Some(GameTime::from_ms(search.until));
        }
        let (asked, think_s) = (GameTime::from_ms(turn.since), self.settings.think_s);
        let thinking = (think_s > 0).then(|| asked + Duration::from_secs(think_s.into()));
        let absence = if self.table.is_together {
            Some(ABSENCE_LIMIT_TOGETHER)
        } else {
            (think_s == 0).then_some(ABSENCE_LIMIT)
        };
        let away =
            self.away_since(turn.spy).zip(absence).map(|(left, limit)| left.max(asked) + limit);
        thinking.into_iter().chain(away).min()
    }

    /// Until a diver's socket is measured, it is allowed the most lag that it could have.
    fn uncover(&mut self, step: &mut Step) {
        let grace = |(&spy, &(presence, _)): (&PlayerId, &(Presence, GameTime))| {
            (spy, if presence == Presence::Local { Duration::ZERO } else { self.lag_cap() })
        };
        self.grace = self.presences.iter().map(grace).collect();
        (self.covered, self.extensions_left) = (false, 0);
        self.surface_those_who_are_done(step);
    }

    fn is_diving(&self, player: PlayerId) -> bool {
        !self.covered && self.table.open_search(player).is_some()
    }

    fn away_since(&self, player: PlayerId) -> Option<GameTime> {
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
