//! How a bot plays Dr. Shark: one move at a time, each after the time that a person would need.

mod blind_search;
mod recognition;
mod valuation;

use std::{collections::VecDeque, time::Duration};

use photofinish_protocol::{
    BotLevel, Command, Gesture,
    dr_shark::{DrSharkPrivateView, Hand, Move, Offer, Search, Sector, Task, Turn, Verb},
};
use rand::prelude::*;

pub use self::recognition::{read_shape, read_texture};
use self::{blind_search::Belief, valuation::Valuation};
use super::DrShark;
use crate::{GameRng, GameTime, Observation, Strategy};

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
    /// The time to look through one heap.
    scanning: f64,
    /// How often a shape or a texture is misread, or a piece in the heap overlooked.
    error_rate: f64,
    /// How far off a judgement of worth may be, as a share of it.
    misjudgement: f64,
    /// Whether time to spare is spent on feeling for better pieces.
    choosy: bool,
}

impl Skill {
    fn at(level: BotLevel) -> Self {
        let (tracing, rubbing, sorting, scanning, error_rate, misjudgement) = match level {
            BotLevel::Easy => (3.4, 2.4, 1.2, 7.0, 0.20, 0.9),
            BotLevel::Normal => (2.4, 1.6, 0.9, 4.5, 0.08, 0.3),
            BotLevel::Hard => (1.5, 1.1, 0.6, 2.5, 0.02, 0.05),
        };
        Self {
            tracing,
            rubbing,
            sorting,
            scanning,
            error_rate,
            misjudgement,
            choosy: level != BotLevel::Easy,
        }
    }
}

#[derive(Debug, Default)]
pub struct DrSharkBot {
    /// The next move, and when it is due.
    plan: Option<(GameTime, Move)>,
    planned_for: Option<(Turn, Option<Search>, Vec<Offer>)>,
    beliefs: Vec<Belief>,
    /// Where its hand goes until that move.
    gestures: VecDeque<(GameTime, Hand)>,
}

/// Works out one move, and the time that a person would need for it.
struct Planner<'a> {
    skill: Skill,
    is_together: bool,
    valuation: Valuation<'a>,
    private: &'a DrSharkPrivateView,
    rng: &'a mut GameRng,
    /// When the steps planned so far will be done.
    at: GameTime,
    until: GameTime,
    gestures: &'a mut VecDeque<(GameTime, Hand)>,
}

impl Strategy<DrShark> for DrSharkBot {
    fn look(&mut self, seen: &Observation<DrShark>, rng: &mut GameRng) {
        let &Observation { me, view, private, .. } = seen;
        let (turn, search) =
            (view.turn_of(me).filter(|_| !private.can.is_empty()), view.search_of(me));
        // A piece that another diver takes changes the plan only if it was the piece to be taken.
        let own_doing = |it: &Search| Search {
            reach: Vec::new(),
            heap: Vec::new(),
            gone: Vec::new(),
            ..it.clone()
        };
        let situation = turn.map(|turn| (turn, search.map(own_doing), private.offers.clone()));
        let is_spoilt = match &self.plan {
            Some((_, Move::Pull { piece } | Move::Pick { piece })) => {
                search.is_some_and(|search| search.gone.contains(piece))
            }
            plan => plan.is_none(),
        };
        if situation != self.planned_for || is_spoilt {
            self.planned_for = situation;
            self.gestures.clear();
            self.plan = turn.and_then(|turn| self.plan_move(seen, turn, rng));
        }
    }

    fn deadline(&self) -> Option<GameTime> {
        let gesture = self.gestures.front().map(|(at, _)| *at);
        self.plan.iter().map(|(at, _)| *at).chain(gesture).min()
    }

    /// The move if it is due, or else the last of the gestures that are.
    fn act(&mut self, now: GameTime) -> Option<Command> {
        let due = self.gestures.partition_point(|(at, _)| *at <= now);
        let gesture = self.gestures.drain(..due).next_back().map(|(_, hand)| Gesture::Hand(hand));
        let play = self.plan.take_if(|(at, _)| *at <= now).map(|(_, play)| play.into());
        play.or(gesture.map(Command::Gesture))
    }
}

impl DrSharkBot {
    fn plan_move(
        &mut self,
        seen: &Observation<DrShark>,
        turn: Turn,
        rng: &mut GameRng,
    ) -> Option<(GameTime, Move)> {
        let &Observation { me, level, view, private, now } = seen;
        let mut planner = Planner {
            skill: Skill::at(level),
            is_together: view.together.is_some(),
            valuation: Valuation::of(view.dossier(view.spy(me)?.dossier)?, view),
            private,
            rng,
            at: now,
            until: turn.until.map_or(now, GameTime::from_ms),
            gestures: &mut self.gestures,
        };
        let mut divers = view.together.iter().flat_map(|together| &together.divers);
        let has_lost_a_space = divers.any(|diver| diver.spy == me && diver.lost.is_some());
        let play = match (turn.task, view.search_of(me)) {
            (Task::Place | Task::Move, _) => planner.choose_space(turn.task, has_lost_a_space)?,
            (Task::Service, _) => planner.choose_service(),
            (_, None) => planner.after(DIVING_S, Move::Dive),
            (_, Some(search)) => match search.sector {
                Sector::D => planner.handle_handful(search)?,
                Sector::E => planner.scan_heap(search),
                _ => planner.search_blind(search, &mut self.beliefs),
            },
        };
        let is_held = matches!(play, Move::Pull { .. } | Move::Stir | Move::Rummage);
        let ready_at = view.search_of(me).filter(|_| is_held).map_or(0, |search| search.ready_at);
        Some((planner.at.max(GameTime::from_ms(ready_at)), play))
    }
}

impl Planner<'_> {
    fn choose_space(&mut self, task: Task, is_second_choice: bool) -> Option<Move> {
        // The first search is in another sector, so a pawn is best placed in a poor one.
        let sign = if task == Task::Place { -1.0 } else { 1.0 };
        let seconds = if task == Task::Place || is_second_choice { DIVING_S } else { MOVING_S };
        let spaces = self.private.spaces.iter();
        let rated =
            spaces.map(|space| (*space, sign * self.valuation.expected_worth(space.sector)));
        let (space, _) = self.prefer(rated.collect())?;
        Some(self.after(seconds, Move::Move { sector: space.sector, dark: Some(space.dark) }))
    }

    fn choose_service(&mut self) -> Move {
        let best = self.prefer(self.valuation.rate_services(&self.private.offers));
        self.after(MOVING_S, best.map_or(Move::Decline, |(hire, _)| hire))
    }

    fn handle_handful(&mut self, search: &Search) -> Option<Move> {
        if self.private.can.contains(&Verb::Grab) {
            // A larger handful would not be sorted in time, or would hold too many sharks.
            // Together the first shark is forgiven, so a larger one pays.
            let (sizes, time_to_sort) =
                if self.is_together { (14..=17, 0.7) } else { (7..=10, 0.5) };
            let sortable = (self.seconds_left() / self.skill.sorting * time_to_sort) as u8;
            let size = self.rng.random_range(sizes).min(sortable).max(1);
            return Some(self.after(REACHING_S, Move::Grab { size }));
        }
        let unsorted = search.handful.iter().position(|f| !search.sorted.contains(&f.handle));
        if let Some(slot) = unsorted {
            self.dwell_on(slot, self.skill.sorting);
            let found = search.handful[slot];
            return Some(Move::Sort { piece: found.handle, pile: found.piece.category });
        }
        let allowed = search.handful.iter().enumerate();
        let allowed = allowed.filter(|(_, found)| self.private.picks.contains(&found.handle));
        let rated =
            allowed.filter_map(|(slot, f)| Some((slot, self.valuation.worth(f.piece.clue?))));
        let (slot, _) = self.prefer(rated.collect())?;
        self.dwell_on(slot, self.skill.sorting);
        Some(Move::Pick { piece: search.handful[slot].handle })
    }

    fn scan_heap(&mut self, search: &Search) -> Move {
        let mut noticed = Vec::new();
        let scanning = self.skill.scanning.min(self.seconds_left() / 2.0);
        for (slot, found) in search.heap.iter().enumerate() {
            if slot % 6 == 0 {
                self.dwell_on(slot, scanning / 4.0);
            }
            if let Some(clue) = found.piece.clue.filter(|_| !self.errs()) {
                noticed.push((found.handle, self.valuation.worth(clue)));
            }
        }
        let hurried = self.seconds_left() < 1.5 * self.skill.scanning + 2.0 * REACHING_S;
        match self.prefer(noticed) {
            Some((piece, worth)) if hurried || worth >= 0.85 * self.valuation.best_worth() => {
                Move::Pick { piece }
            }
            _ => self.after(REACHING_S, Move::Rummage),
        }
    }

    /// The best once each rating is randomly misjudged, with its true rating.
    fn prefer<T>(&mut self, rated: Vec<(T, f64)>) -> Option<(T, f64)> {
        let misjudgement = self.skill.misjudgement;
        let judge = |one: (T, f64)| {
            (one.1 * (1.0 + self.rng.random_range(-misjudgement..misjudgement)), one)
        };
        rated.into_iter().map(judge).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, best)| best)
    }

    fn errs(&mut self) -> bool {
        self.rng.random_bool(self.skill.error_rate)
    }

    fn seconds_left(&self) -> f64 {
        (self.until - self.at).as_secs_f64()
    }

    fn after(&mut self, seconds: f64, play: Move) -> Move {
        self.at = self.at + Duration::from_secs_f64(seconds);
        play
    }

    /// Spends about this long on one piece, moving the hand over it.
    fn dwell_on(&mut self, slot: usize, seconds: f64) {
        let done = self.at + Duration::from_secs_f64(seconds * self.rng.random_range(0.75..1.25));
        while self.at < done {
            let [x, y] = [(); 2].map(|()| self.rng.random_range(56..200));
            self.gestures.push_back((self.at, Hand { slot: slot as u8, x, y }));
            self.at = done.min(self.at + Duration::from_secs_f64(GESTURE_S));
        }
    }
}
