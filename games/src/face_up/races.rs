//! Runs the races: countdowns, pauses, reveals and interruptions.

use std::time::Duration;

use photofinish_protocol::{
    Move, PlayerId, Refusal, RefusalCode,
    face_up::{Face, Miss, Pick, Pile, Settings},
};
use rand::prelude::*;

use super::{Clues, Outcome, Table, heat::Heat};
use crate::{Cue, Moment, Presence, Signal, Step, arbiter::Arbiter};

/// How long everybody gets to see the winner's choice of pile, unless the pause is shorter.
const PICK_NOTICE: Duration = Duration::from_millis(500);
/// After a restart, how long the countdown waits for players who are not back yet. Clients try
/// again every 3 s at most.
const RETURN_TIME: Duration = Duration::from_secs(4);

#[derive(Debug)]
pub struct FaceUp {
    pub(super) settings: Settings,
    pub(super) table: Table,
    pub(super) racers: Vec<Racer>,
    pub(super) stage: Stage,
    pub(super) pick: Option<Pick>,
    /// The race last judged, kept to time late claims.
    pub(super) judged: Option<Heat>,
    /// Somebody may have seen the next race's clues, so the piles are shuffled before its reveal.
    clues_seen: bool,
    /// After a restart: until when the countdown waits for those who are away.
    wait_for_returns: Option<Moment>,
}

#[derive(Debug)]
pub(super) enum Stage {
    Countdown {
        until: Moment,
    },
    /// `notice` must still pass between the next patch and the reveal.
    Pause {
        until: Moment,
        notice: Duration,
    },
    Racing(Heat),
    Over,
}

#[derive(Debug)]
pub(super) struct Racer {
    pub player: PlayerId,
    presence: Presence,
    pub locked_until: Option<Moment>,
    pub miss: Option<Miss>,
}

impl FaceUp {
    pub fn deal(settings: Settings, players: &[(PlayerId, Presence)], step: &mut Step) -> Self {
        let ids: Vec<_> = players.iter().map(|&(player, _)| player).collect();
        let mut suspects = Face::all().to_vec();
        suspects.shuffle(step.chance);
        let clues = Clues::shuffled(step.chance);
        let table = Table::new(&ids, &suspects, &clues);
        let dealt = Outcome::Dealt { players: ids, suspects, clues };
        step.outcomes.push(crate::Outcome::FaceUp(dealt));
        Self::around(table, settings, players, step.now)
    }

    /// Like an interruption. A reveal is not stored, so the next clues count as seen.
    pub fn resume(
        settings: Settings,
        outcomes: &[&Outcome],
        players: &[(PlayerId, Presence)],
        now: Moment,
    ) -> Option<Self> {
        let table = Table::replay(outcomes.iter().copied())?;
        let mut game = Self::around(table, settings, players, now);
        (game.clues_seen, game.wait_for_returns) = (true, Some(now + RETURN_TIME));
        let open_race = outcomes.rsplit(|past| matches!(past, Outcome::Verdict { .. })).next()?;
        for past in open_race {
            if let Outcome::Penalty { player, miss, locked_until } = **past
                && now.as_ms() < locked_until
            {
                game.lock_out(player, miss, locked_until);
            }
        }
        game.finish_if_over();
        Some(game)
    }

    /// Anybody who is not among `players` is away.
    pub(super) fn around(
        table: Table,
        settings: Settings,
        players: &[(PlayerId, Presence)],
        now: Moment,
    ) -> Self {
        let racer = |player| {
            let seated = players.iter().find(|&&(seated, _)| seated == player);
            let presence = seated.map_or(Presence::Away, |&(_, presence)| presence);
            Racer { player, presence, locked_until: None, miss: None }
        };
        Self {
            racers: table.players().map(racer).collect(),
            stage: countdown(&settings, now),
            table,
            settings,
            pick: None,
            judged: None,
            clues_seen: false,
            wait_for_returns: None,
        }
    }

    pub fn play(&mut self, player: PlayerId, play: Move, step: &mut Step) -> Result<(), Refusal> {
        match play {
            Move::Claim { race, suspect } => self.claim(player, &race, suspect, step),
            Move::PickPile { pile } => self.pick_pile(player, pile, step),
            _ => Err(RefusalCode::NotNow.saying("That is another game's move.")),
        }
    }

    fn pick_pile(&mut self, player: PlayerId, pile: Pile, step: &mut Step) -> Result<(), Refusal> {
        let choices = self.pick_from(player);
        if choices.is_empty() {
            let advice = "Only the last race's winner picks a pile, once, during the pause.";
            return Err(RefusalCode::NotNow.saying(advice));
        }
        if !choices.contains(&pile) {
            return Err(RefusalCode::NotNow.saying("That pile has one clue left. Pick another."));
        }
        self.settle(Outcome::Picked { pile }, step);
        if let Stage::Pause { notice, .. } = &mut self.stage {
            // Stretched at random, or a late pick would tell its maker when the reveal comes.
            let least = PICK_NOTICE.min(ms(self.settings.pause_ms));
            *notice = least.mul_f64(step.chance.random_range(1.0..1.5));
        }
        Ok(())
    }

    pub(super) fn pick_from(&self, player: PlayerId) -> Vec<Pile> {
        let open = self.pick == Some(Pick { player, pile: None });
        if open { self.table.last_spare_piles() } else { Vec::new() }
    }

    pub fn signal(&mut self, player: PlayerId, signal: Signal, step: &mut Step) {
        let racing = match &mut self.stage {
            Stage::Racing(heat) => Some(heat),
            Stage::Over => return,
            _ => None,
        };
        for heat in racing.into_iter().chain(&mut self.judged) {
            heat.signal(player, signal, step.now);
        }
        match signal {
            Signal::Presence(presence) => {
                let Some(racer) = self.racer_mut(player) else { return };
                let was_away = std::mem::replace(&mut racer.presence, presence) == Presence::Away;
                // Somebody who was waited for gets a whole countdown too.
                if was_away && self.wait_for_returns.is_some_and(|until| step.now < until) {
                    self.stage = countdown(&self.settings, step.now);
                }
            }
            Signal::Withdrew => self.settle(Outcome::Withdrew { player }, step),
            Signal::Written { .. } | Signal::Echoed { .. } => {}
        }
    }

    pub fn deadline(&self) -> Option<Moment> {
        let stage = self.heat().map_or(self.next_reveal(), |heat| heat.arbiter.deadline());
        self.racers.iter().filter_map(|racer| racer.locked_until).chain(stage).min()
    }

    /// When the countdown or the pause ends.
    pub(super) fn next_reveal(&self) -> Option<Moment> {
        let (Stage::Countdown { until } | Stage::Pause { until, .. }) = self.stage else {
            return None;
        };
        let anybody_away = self.racers.iter().any(|racer| racer.presence == Presence::Away);
        Some(until).max(self.wait_for_returns.filter(|_| anybody_away))
    }

    /// How many players are locked out.
    pub fn lockouts(&self) -> usize {
        self.racers.iter().filter(|racer| racer.locked_until.is_some()).count()
    }

    pub fn tick(&mut self, step: &mut Step) {
        if self.next_reveal().is_some_and(|at| at <= step.now) {
            self.reveal(step);
        } else {
            self.judge(step);
        }
        self.lift_lockouts(step.now);
    }

    pub fn shown(&mut self, now: Moment) {
        if let Stage::Pause { until, notice } = &mut self.stage
            && !notice.is_zero()
        {
            *until = (*until).max(now + std::mem::take(notice));
        }
    }

    /// A race that is already decided stands. Any other is run again after a countdown, with other
    /// clues. Lockouts carry on.
    pub fn interrupt(&mut self, step: &mut Step) {
        self.judge(step);
        if !self.is_over() {
            self.clues_seen |= self.heat().is_some();
            self.stage = countdown(&self.settings, step.now);
            self.pick.take_if(|pick| pick.pile.is_none());
            self.judged = None;
        }
    }

    /// A race that is already decided stands.
    pub fn end(&mut self, step: &mut Step) {
        self.judge(step);
        if !self.is_over() {
            self.settle(Outcome::CutShort, step);
        }
    }

    fn reveal(&mut self, step: &mut Step) {
        if std::mem::take(&mut self.clues_seen) {
            self.settle(Outcome::Redrawn { clues: self.table.other_clues(step.chance) }, step);
        }
        let lanes = self.racers.iter().map(|racer| (racer.player, racer.presence));
        let mut arbiter = Arbiter::open(lanes, ms(self.settings.lag_cap_ms), step.now);
        for racer in &mut self.racers {
            arbiter.handicap(racer.player, ms(self.settings.handicap_ms(racer.player)));
            match racer.locked_until {
                Some(until) => arbiter.bar(racer.player, until),
                None => racer.miss = None,
            }
        }
        self.stage = Stage::Racing(Heat::new(arbiter, step.chance));
        (self.pick, self.wait_for_returns) = (None, None);
    }

    pub(super) fn settle(&mut self, outcome: Outcome, step: &mut Step) {
        self.apply(&outcome);
        step.outcomes.push(crate::Outcome::FaceUp(outcome));
    }

    /// What an outcome changes, in a game and in its replay alike.
    pub(super) fn apply(&mut self, outcome: &Outcome) {
        self.table.apply(outcome);
        match *outcome {
            Outcome::Penalty { player, miss, locked_until } => {
                self.lock_out(player, miss, locked_until);
            }
            Outcome::Verdict { .. } => {
                self.racers.iter_mut().for_each(|racer| racer.locked_until = None);
            }
            Outcome::Picked { pile } => {
                let winner = self.table.last().map(|verdict| verdict.winner);
                self.pick = winner.map(|player| Pick { player, pile: Some(pile) });
            }
            Outcome::Withdrew { player } => {
                self.racers.retain(|racer| racer.player != player);
                self.pick.take_if(|pick| pick.player == player && pick.pile.is_none());
            }
            _ => {}
        }
        self.finish_if_over();
    }

    fn lock_out(&mut self, player: PlayerId, miss: Miss, until_ms: u64) {
        if let Some(racer) = self.racer_mut(player) {
            (racer.locked_until, racer.miss) = (Some(Moment::from_ms(until_ms)), Some(miss));
        }
    }

    pub(super) fn lift_lockouts(&mut self, now: Moment) {
        for racer in &mut self.racers {
            racer.locked_until.take_if(|until| *until <= now);
        }
    }

    /// Leaves nothing in the view that the table does not hold, so that a restart or a replay ends
    /// in the same one.
    fn finish_if_over(&mut self) {
        if self.table.is_over() {
            (self.stage, self.pick, self.judged) = (Stage::Over, None, None);
            for racer in &mut self.racers {
                (racer.locked_until, racer.miss) = (None, None);
            }
        }
    }

    fn racer_mut(&mut self, player: PlayerId) -> Option<&mut Racer> {
        self.racers.iter_mut().find(|racer| racer.player == player)
    }

    pub(super) fn heat(&self) -> Option<&Heat> {
        match &self.stage {
            Stage::Racing(heat) => Some(heat),
            _ => None,
        }
    }

    pub fn cue(&self) -> Option<Cue> {
        self.heat().map(|heat| heat.cue)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over)
    }
}

fn countdown(settings: &Settings, now: Moment) -> Stage {
    Stage::Countdown { until: now + ms(settings.pause_ms) * 3 / 2 }
}

pub(super) fn ms(setting: u32) -> Duration {
    Duration::from_millis(setting.into())
}
