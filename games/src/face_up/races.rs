//! Runs the races: countdowns, pauses, reveals and interruptions.

use std::time::Duration;

use photofinish_protocol::{
    PlayerId, Refusal, RefusalCode,
    challenge::Run,
    face_up::{Face, FaceUpPrivateView, FaceUpView, Miss, Move, Pick, Pile, Settings},
    history::Feat,
};
use rand::prelude::*;

use super::{Clues, Outcome, Table, attempt::Attempt, bot::FaceUpBot, replay, views};
use crate::{
    GameTime, PlayerEvent, Presence, ReplayView, RevealId, Rules, Step, arbiter::Arbiter, millis,
};

/// How long everybody gets to see the winner's choice of pile, unless the pause is shorter.
const PICK_NOTICE: Duration = Duration::from_millis(500);
/// After a restart, how long the countdown waits for players who are not back yet. Clients try
/// again every 3 s at most.
const RETURN_TIME: Duration = Duration::from_secs(4);
/// The most that one interruption costs against the clock. A dead link takes longer to be noticed.
const MOST_CHARGED: Duration = Duration::from_secs(3);

#[derive(Clone, Debug)]
pub struct FaceUp {
    pub(super) settings: Settings,
    pub(super) table: Table,
    pub(super) racers: Vec<Racer>,
    pub(super) stage: Stage,
    pub(super) pick: Option<Pick>,
    /// The race last judged, kept to time late claims.
    pub(super) judged: Option<Attempt>,
    /// Somebody may have seen the next race's clues, so the piles are shuffled before its reveal.
    clues_seen: bool,
    /// After a restart: until when the countdown waits for those who are away.
    wait_for_returns: Option<GameTime>,
}

#[derive(Clone, Debug)]
pub(super) enum Stage {
    Countdown {
        until: GameTime,
    },
    /// `notice` must still pass between the next patch and the reveal.
    Pause {
        until: GameTime,
        notice: Duration,
    },
    Racing(Attempt),
    Over,
}

#[derive(Clone, Debug)]
pub(super) struct Racer {
    pub player: PlayerId,
    presence: Presence,
    pub locked_until: Option<GameTime>,
    pub miss: Option<Miss>,
}

impl Rules for FaceUp {
    type Settings = Settings;
    type Move = Move;
    type Outcome = Outcome;
    type View = FaceUpView;
    type PrivateView = FaceUpPrivateView;
    type Bot = FaceUpBot;

    const KEEPS_RADIOS_AWAKE: bool = true;

    fn start(settings: &Settings, players: &[(PlayerId, Presence)], step: &mut Step) -> Self {
        let mut suspects = settings.lineup.faces();
        suspects.shuffle(step.rng);
        Self::deal(suspects, settings, players, step)
    }

    /// A reveal is not stored, so the next clues count as seen.
    fn resume(
        settings: &Settings,
        outcomes: &[&Outcome],
        players: &[(PlayerId, Presence)],
        step: &mut Step,
    ) -> Option<Self> {
        let table = Table::from_outcomes(outcomes.iter().copied())?;
        let mut game = Self::from_table(table, settings, players, step.now);
        (game.clues_seen, game.wait_for_returns) = (true, Some(step.now + RETURN_TIME));
        let open_race = outcomes.rsplit(|past| matches!(past, Outcome::Verdict { .. })).next()?;
        for past in open_race {
            if let Outcome::Penalty { player, miss, locked_until } = **past
                && step.now.as_ms() < locked_until
            {
                game.lock_out(player, miss, locked_until);
            }
        }
        game.finish_if_over();
        Some(game)
    }

    fn replay(
        settings: &Settings,
        outcomes: &[(u64, &Outcome)],
        show: impl FnMut(ReplayView<FaceUpView>),
    ) -> Option<()> {
        replay::show_views(settings, outcomes, show)
    }

    fn play(&mut self, player: PlayerId, play: Move, step: &mut Step) -> Result<(), Refusal> {
        match play {
            Move::Claim { race, suspect } => self.claim(player, race, suspect, step),
            Move::Shown { race } => {
                for attempt in self.attempts_mut().filter(|attempt| attempt.id == race) {
                    attempt.arbiter.shown(player, step.now);
                }
                Ok(())
            }
            Move::PickPile { pile } => self.pick_pile(player, pile, step),
        }
    }

    fn is_report(play: &Move) -> bool {
        matches!(play, Move::Shown { .. })
    }

    fn refuse_idle(play: &Move) -> RefusalCode {
        if matches!(play, Move::Claim { .. }) { RefusalCode::TooLate } else { RefusalCode::NotNow }
    }

    fn notify(&mut self, player: PlayerId, event: PlayerEvent, step: &mut Step) {
        for attempt in self.attempts_mut() {
            attempt.notify(player, event, step.now);
        }
        match event {
            PlayerEvent::Presence(presence) => {
                let Some(racer) = self.racer_mut(player) else { return };
                let was_away = std::mem::replace(&mut racer.presence, presence) == Presence::Away;
                // Somebody who was waited for gets a whole countdown too.
                if was_away && self.wait_for_returns.is_some_and(|until| step.now < until) {
                    self.stage = countdown(&self.settings, step.now);
                }
            }
            PlayerEvent::Withdrew => self.record(Outcome::Withdrew { player }, step),
            PlayerEvent::Written { .. } | PlayerEvent::Ponged { .. } => {}
        }
    }

    fn deadline(&self) -> Option<GameTime> {
        let stage = self.attempt().map_or(self.next_reveal(), |attempt| attempt.arbiter.deadline());
        self.racers.iter().filter_map(|racer| racer.locked_until).chain(stage).min()
    }

    fn tick(&mut self, step: &mut Step) {
        if self.next_reveal().is_some_and(|at| at <= step.now) {
            self.reveal(step);
        } else {
            self.judge(step);
        }
        self.lift_lockouts(step.now);
    }

    /// Each lockout is a timer.
    fn timers(&self) -> usize {
        self.racers.iter().filter(|racer| racer.locked_until.is_some()).count()
    }

    /// A slow commit must not shorten the pause that the players see.
    fn published(&mut self, now: GameTime) {
        if let Stage::Pause { until, notice } = &mut self.stage
            && !notice.is_zero()
        {
            *until = (*until).max(now + std::mem::take(notice));
        }
    }

    /// A race that is already decided stands. Any other is run again after a countdown, with other
    /// clues. Lockouts carry on.
    fn interrupt(&mut self, step: &mut Step) {
        self.judge(step);
        if !self.is_over() {
            if let Some(attempt) = self.attempt().filter(|_| self.table.is_against_the_clock()) {
                let open_ms = millis(attempt.arbiter.open_for(step.now).min(MOST_CHARGED));
                self.record(Outcome::Interrupted { open_ms }, step);
            }
            self.clues_seen |= self.attempt().is_some();
            self.stage = countdown(&self.settings, step.now);
            self.pick.take_if(|pick| pick.pile.is_none());
            self.judged = None;
        }
    }

    /// A race that is already decided stands.
    fn end(&mut self, step: &mut Step) {
        self.judge(step);
        if !self.is_over() {
            self.record(Outcome::CutShort, step);
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over)
    }

    fn scores(&self) -> Vec<(PlayerId, u32)> {
        let standings = self.table.standings().into_iter().filter(|_| self.table.races_done() > 0);
        standings.map(|standing| (standing.player, standing.cards.into())).collect()
    }

    fn feats(&self) -> Vec<(PlayerId, Feat, u32)> {
        self.table.feats()
    }

    fn challenge_run(&self) -> Option<Run> {
        self.table.challenge_run()
    }

    fn is_lopsided(&self, next: &Settings) -> bool {
        self.was_lopsided() && next.seats == self.settings.seats
    }

    fn keeps_even(next: &Settings) -> bool {
        next.keep_even
    }

    fn even_out(&self, next: &mut Settings, ignored: &[PlayerId]) {
        self.set_even_handicaps(next, ignored);
    }

    fn view(&self) -> FaceUpView {
        views::public(self)
    }

    fn private_view(&self, player: PlayerId) -> FaceUpPrivateView {
        FaceUpPrivateView { pick_from: self.pick_from(player) }
    }

    fn reveal_id(&self) -> Option<RevealId> {
        self.attempt().map(|attempt| attempt.reveal)
    }

    fn stays_secret(outcome: &Outcome) -> bool {
        matches!(outcome, Outcome::Recorded { .. })
    }

    fn verdict_wait(outcome: &Outcome) -> Option<Duration> {
        let Outcome::Verdict { verdict, .. } = outcome else { return None };
        Some(ms(verdict.waited_ms))
    }
}

impl FaceUp {
    pub(super) fn deal(
        suspects: Vec<Face>,
        settings: &Settings,
        players: &[(PlayerId, Presence)],
        step: &mut Step,
    ) -> Self {
        let clues = Clues::shuffled(settings.lineup, step.rng);
        let dealt =
            Outcome::Dealt { players: players.iter().map(|it| it.0).collect(), suspects, clues };
        let mut table = Table::default();
        table.apply(&dealt);
        step.outcomes.push(dealt.into());
        Self::from_table(table, settings, players, step.now)
    }

    /// A game at its countdown. Anybody who is not among `players` is away.
    pub(super) fn from_table(
        table: Table,
        settings: &Settings,
        players: &[(PlayerId, Presence)],
        now: GameTime,
    ) -> Self {
        let racer = |player| {
            let seated = players.iter().find(|&&(seated, _)| seated == player);
            let presence = seated.map_or(Presence::Away, |&(_, presence)| presence);
            Racer { player, presence, locked_until: None, miss: None }
        };
        Self {
            racers: table.players().map(racer).collect(),
            stage: countdown(settings, now),
            table,
            settings: settings.clone(),
            pick: None,
            judged: None,
            clues_seen: false,
            wait_for_returns: None,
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
        self.record(Outcome::Picked { pile }, step);
        if let Stage::Pause { notice, .. } = &mut self.stage {
            // Lengthened at random, so that a player who picks late cannot time the reveal.
            let least = PICK_NOTICE.min(ms(self.settings.pause_ms));
            *notice = least.mul_f64(step.rng.random_range(1.0..1.5));
        }
        Ok(())
    }

    fn pick_from(&self, player: PlayerId) -> Vec<Pile> {
        let open = self.pick == Some(Pick { player, pile: None });
        if open { self.table.last_spare_piles() } else { Vec::new() }
    }

    /// When the countdown or the pause ends.
    pub(super) fn next_reveal(&self) -> Option<GameTime> {
        let (Stage::Countdown { until } | Stage::Pause { until, .. }) = self.stage else {
            return None;
        };
        let anybody_away = self.racers.iter().any(|racer| racer.presence == Presence::Away);
        Some(until).max(self.wait_for_returns.filter(|_| anybody_away))
    }

    fn reveal(&mut self, step: &mut Step) {
        if std::mem::take(&mut self.clues_seen) {
            self.record(Outcome::Redrawn { clues: self.table.other_clues(step.rng) }, step);
        }
        let entrants = self.racers.iter().map(|racer| (racer.player, racer.presence));
        let mut arbiter = Arbiter::open(entrants, ms(self.settings.lag_cap_ms), step.now);
        arbiter.carry_over(ms(self.table.spent_ms));
        for racer in &mut self.racers {
            arbiter.handicap(racer.player, ms(self.settings.handicap_ms(racer.player)));
            match racer.locked_until {
                Some(until) => arbiter.lock_out(racer.player, until),
                None => racer.miss = None,
            }
        }
        self.stage = Stage::Racing(Attempt::new(arbiter, step.rng));
        (self.pick, self.wait_for_returns) = (None, None);
    }

    pub(super) fn record(&mut self, outcome: Outcome, step: &mut Step) {
        self.apply(&outcome);
        step.outcomes.push(outcome.into());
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
                let winner = self.table.last.as_ref().map(|verdict| verdict.winner);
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
            (racer.locked_until, racer.miss) = (Some(GameTime::from_ms(until_ms)), Some(miss));
        }
    }

    pub(super) fn lift_lockouts(&mut self, now: GameTime) {
        for racer in &mut self.racers {
            racer.locked_until.take_if(|until| *until <= now);
        }
    }

    /// Clears what the table does not hold, so that the final view is the same after a restart
    /// and in a replay.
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

    /// The open race, and the one before it, which may still get late claims.
    fn attempts_mut(&mut self) -> impl Iterator<Item = &mut Attempt> {
        let open = if let Stage::Racing(attempt) = &mut self.stage { Some(attempt) } else { None };
        open.into_iter().chain(&mut self.judged)
    }

    pub(super) fn attempt(&self) -> Option<&Attempt> {
        match &self.stage {
            Stage::Racing(attempt) => Some(attempt),
            _ => None,
        }
    }
}

fn countdown(settings: &Settings, now: GameTime) -> Stage {
    Stage::Countdown { until: now + ms(settings.pause_ms) * 3 / 2 }
}

pub(super) fn ms(setting: u32) -> Duration {
    Duration::from_millis(setting.into())
}
