//! How a bot plays Dr. Shark: one move at a time, each after the time that a person would need.

mod groping;
mod senses;
mod wants;

use std::{collections::VecDeque, time::Duration};

use photofinish_protocol::{
    BotLevel, Move,
    dr_shark::{DrSharkPrivateView, DrSharkView, Hand, Offer, Search, Sector, Task, Turn, Verb},
};
use rand::prelude::*;

pub use self::senses::{read_shape, read_texture};
use self::{groping::Impression, wants::Wants};
use crate::{
    Chance, Moment,
    bot::{Plan, Sight},
};

/// Long enough for the others to take in what the last turn brought.
const MOVING_S: f64 = 1.8;
const DIVING_S: f64 = 0.7;
/// Just over the server's wait between two pulls, stirs or rummages.
const REACHING_S: f64 = 0.9;
const GESTURE_S: f64 = 0.4;

/// Times are in seconds.
struct Skill {
    tracing: f64,
    rubbing: f64,
    sorting: f64,
    /// To look through one heap.
    scanning: f64,
    /// How often a shape or a texture is misread, or a piece in the heap overlooked.
    slip: f64,
    /// How far off a judgement of worth may be, as a share of it.
    whim: f64,
    /// Whether time to spare is spent on feeling for better pieces.
    choosy: bool,
}

impl Skill {
    fn at(level: BotLevel) -> Self {
        let (tracing, rubbing, sorting, scanning, slip, whim) = match level {
            BotLevel::Easy => (3.4, 2.4, 1.2, 7.0, 0.20, 0.9),
            BotLevel::Normal => (2.4, 1.6, 0.9, 4.5, 0.08, 0.3),
            BotLevel::Hard => (1.5, 1.1, 0.6, 2.5, 0.02, 0.05),
        };
        Self { tracing, rubbing, sorting, scanning, slip, whim, choosy: level != BotLevel::Easy }
    }
}

/// What a bot remembers from one view to the next.
#[derive(Debug, Default)]
pub(crate) struct Mind {
    planned_for: Option<(Turn, Option<Search>, Vec<Offer>)>,
    impressions: Vec<Impression>,
    gestures: VecDeque<(Moment, Hand)>,
}

/// The working out of one move.
struct Thought<'a> {
    skill: Skill,
    wants: Wants<'a>,
    private: &'a DrSharkPrivateView,
    chance: &'a mut Chance,
    /// When what has been thought and felt so far will be done.
    at: Moment,
    until: Moment,
    gestures: &'a mut VecDeque<(Moment, Hand)>,
}

impl Mind {
    pub fn replan(
        &mut self,
        sight: &Sight<DrSharkView, DrSharkPrivateView>,
        plan: Plan,
        chance: &mut Chance,
    ) -> Plan {
        let &Sight { me, level, view, private, now } = sight;
        let turn = view.turn.filter(|_| !private.can.is_empty());
        let situation = turn.map(|turn| (turn, view.search.clone(), private.offers.clone()));
        if situation == self.planned_for && plan.is_some() {
            return plan;
        }
        self.planned_for = situation;
        self.gestures.clear();
        let turn = turn?;
        let mut thought = Thought {
            skill: Skill::at(level),
            wants: Wants::of(view.dossier(view.spy(me)?.dossier)?, view),
            private,
            chance,
            at: now,
            until: turn.until.map_or(now, Moment::from_ms),
            gestures: &mut self.gestures,
        };
        let play = match (turn.task, &view.search) {
            (Task::Place | Task::Move, _) => thought.choose_space(turn.task)?,
            (Task::Service, _) => thought.bargain(),
            (_, None) => thought.after(DIVING_S, Move::Dive),
            (_, Some(search)) => match search.sector {
                Sector::D => thought.handle_handful(search)?,
                Sector::E => thought.scan_heap(search),
                _ => thought.grope(search, &mut self.impressions),
            },
        };
        Some((thought.at, play))
    }

    pub fn next_gesture(&self) -> Option<Moment> {
        self.gestures.front().map(|(at, _)| *at)
    }

    /// The last of the gestures that are due.
    pub fn gesture(&mut self, now: Moment) -> Option<Hand> {
        let due = self.gestures.partition_point(|(at, _)| *at <= now);
        self.gestures.drain(..due).next_back().map(|(_, hand)| hand)
    }
}

impl Thought<'_> {
    fn choose_space(&mut self, task: Task) -> Option<Move> {
        // The first search is in another sector, so a pawn is best placed in a poor one.
        let (sign, seconds) = if task == Task::Place { (-1.0, DIVING_S) } else { (1.0, MOVING_S) };
        let spaces = self.private.spaces.iter();
        let rated = spaces.map(|space| (*space, sign * self.wants.prospects(space.sector)));
        let (space, _) = self.prefer(rated.collect())?;
        Some(self.after(seconds, Move::Move { sector: space.sector, dark: Some(space.dark) }))
    }

    fn bargain(&mut self) -> Move {
        let best = self.prefer(self.wants.bargains(&self.private.offers));
        self.after(MOVING_S, best.map_or(Move::Decline, |(hire, _)| hire))
    }

    fn handle_handful(&mut self, search: &Search) -> Option<Move> {
        if self.private.can.contains(&Verb::Grab) {
            // More would not be sorted in time, or would hold too many sharks.
            let sortable = (self.seconds_left() / self.skill.sorting * 0.5) as u8;
            let size = self.chance.random_range(7..=10).min(sortable).max(1);
            return Some(self.after(REACHING_S, Move::Grab { size }));
        }
        let unsorted = search.handful.iter().position(|f| !search.sorted.contains(&f.handle));
        if let Some(slot) = unsorted {
            self.linger(slot, self.skill.sorting);
            let found = search.handful[slot];
            return Some(Move::Sort { piece: found.handle, pile: found.piece.category });
        }
        let allowed = search.handful.iter().enumerate();
        let allowed = allowed.filter(|(_, found)| self.private.picks.contains(&found.handle));
        let rated = allowed.filter_map(|(slot, f)| Some((slot, self.wants.worth(f.piece.clue?))));
        let (slot, _) = self.prefer(rated.collect())?;
        self.linger(slot, self.skill.sorting);
        Some(Move::Pick { piece: search.handful[slot].handle })
    }

    fn scan_heap(&mut self, search: &Search) -> Move {
        let mut noticed = Vec::new();
        let scanning = self.skill.scanning.min(self.seconds_left() / 2.0);
        for (slot, found) in search.heap.iter().enumerate() {
            if slot % 6 == 0 {
                self.linger(slot, scanning / 4.0);
            }
            if let Some(clue) = found.piece.clue.filter(|_| !self.slips()) {
                noticed.push((found.handle, self.wants.worth(clue)));
            }
        }
        let hurried = self.seconds_left() < 1.5 * self.skill.scanning + 2.0 * REACHING_S;
        match self.prefer(noticed) {
            Some((piece, worth)) if hurried || worth >= 0.85 * self.wants.best_worth() => {
                Move::Pick { piece }
            }
            _ => self.after(REACHING_S, Move::Rummage),
        }
    }

    /// The best by a judgement that has its whims, with its true rating.
    fn prefer<T>(&mut self, rated: Vec<(T, f64)>) -> Option<(T, f64)> {
        let whim = self.skill.whim;
        let judge = |one: (T, f64)| (one.1 * (1.0 + self.chance.random_range(-whim..whim)), one);
        rated.into_iter().map(judge).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, best)| best)
    }

    fn slips(&mut self) -> bool {
        self.chance.random_bool(self.skill.slip)
    }

    fn seconds_left(&self) -> f64 {
        (self.until - self.at).as_secs_f64()
    }

    fn after(&mut self, seconds: f64, play: Move) -> Move {
        self.at = self.at + Duration::from_secs_f64(seconds);
        play
    }

    /// Spends about this long on one piece, with the hand in view.
    fn linger(&mut self, slot: usize, seconds: f64) {
        let done =
            self.at + Duration::from_secs_f64(seconds * self.chance.random_range(0.75..1.25));
        while self.at < done {
            let [x, y] = [(); 2].map(|()| self.chance.random_range(56..200));
            self.gestures.push_back((self.at, Hand { slot: slot as u8, x, y }));
            self.at = done.min(self.at + Duration::from_secs_f64(GESTURE_S));
        }
    }
}
