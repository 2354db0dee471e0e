//! How a bot plays Face Up.

use std::time::Duration;

use photofinish_protocol::{
    BotLevel, Command,
    face_up::{Face, Lineup, Move, Pile, Race, RaceId},
};
use rand::prelude::*;
use rand_distr::StandardNormal;

use super::{FaceUp, memory::Memory};
use crate::{GameRng, GameTime, Observation, Strategy};

/// The standard deviation of a reaction, as a share of its mean.
const SPREAD: f64 = 0.3;
/// The share of its usual time that a bot needs for a face that it has just looked for.
pub(super) const FAMILIAR: f64 = 0.55;
/// A claim that is due this soon is sent even after the verdict, as a person's would be.
const FOLLOW_THROUGH: Duration = Duration::from_millis(400);
/// How much longer a bot takes when it has to guess at a card that lies face down.
const GUESSING: f64 = 1.5;
const PICKING: Duration = Duration::from_millis(400);

/// The next move, and when it is due.
type Plan = Option<(GameTime, Move)>;

#[derive(Debug, Default)]
pub struct FaceUpBot {
    plan: Plan,
    /// The race last planned for, and the number of the wrong call that led to that plan.
    planned_for: Option<(RaceId, Option<u32>)>,
    last_clues: Option<Face>,
    memory: Memory,
}

impl Strategy<FaceUp> for FaceUpBot {
    fn look(&mut self, seen: &Observation<FaceUp>, rng: &mut GameRng) {
        if seen.view.recorded == Some(seen.me) {
            return;
        }
        self.memory.look(seen.view, seen.level, rng);
        let plan = self.plan.take();
        self.plan = match &seen.view.race {
            Some(race) => self.plan_for_race(seen, race, plan, rng),
            None => plan_between_races(seen, plan, rng),
        };
    }

    fn deadline(&self) -> Option<GameTime> {
        self.plan.as_ref().map(|(at, _)| *at)
    }

    fn act(&mut self, now: GameTime) -> Option<Command> {
        self.plan.take_if(|(at, _)| *at <= now).map(|(_, play)| play.into())
    }
}

impl FaceUpBot {
    fn plan_for_race(
        &mut self,
        seen: &Observation<FaceUp>,
        race: &Race,
        plan: Plan,
        rng: &mut GameRng,
    ) -> Plan {
        let me = seen.view.detective(seen.me).filter(|me| me.locked_until.is_none())?;
        let situation = (race.id, me.miss.map(|miss| miss.number));
        if self.planned_for.replace(situation) == Some(situation) {
            return plan;
        }
        let familiar = self.last_clues.replace(race.clues) == Some(race.clues);
        me.miss.into_iter().for_each(|miss| self.memory.note_wrong_call(miss.suspect));
        plan_claim(seen, race, &self.memory, familiar, rng)
    }
}

fn plan_claim(
    seen: &Observation<FaceUp>,
    race: &Race,
    memory: &Memory,
    familiar: bool,
    rng: &mut GameRng,
) -> Plan {
    let (mean_s, error_rate) = match seen.level {
        BotLevel::Easy => (4.0, 0.10),
        BotLevel::Normal => (2.2, 0.06),
        BotLevel::Hard => (1.2, 0.03),
    };
    let lineup = seen.view.lineup();
    let luck = 1.0 + SPREAD * rng.sample::<f64, _>(StandardNormal).clamp(-2.0, 2.0);
    let slip = rng.random_bool(error_rate).then(|| lookalike(race.clues, lineup, rng)).flatten();
    let (suspect, ease) = match slip.and_then(|face| memory.find(face)).or(memory.find(race.clues))
    {
        Some(suspect) => (suspect, if familiar { FAMILIAR } else { 1.0 }),
        None => (memory.guess(rng)?, GUESSING),
    };
    let reaction = Duration::from_secs_f64(mean_s * luck * ease);
    Some((seen.now + reaction, Move::Claim { race: race.id, suspect }))
}

/// A face that differs by one feature.
fn lookalike(face: Face, lineup: Lineup, rng: &mut GameRng) -> Option<Face> {
    let differences = |other: &Face| Pile::ALL.iter().filter(|&&at| other[at] != face[at]).count();
    lineup.faces().into_iter().filter(|other| differences(other) == 1).choose(rng)
}

fn plan_between_races(seen: &Observation<FaceUp>, plan: Plan, rng: &mut GameRng) -> Plan {
    let piles = &seen.private.pick_from;
    match plan {
        Some((_, Move::PickPile { .. })) if !piles.is_empty() => plan,
        Some((at, Move::Claim { .. })) if at - seen.now <= FOLLOW_THROUGH => plan,
        _ => piles.choose(rng).map(|&pile| (seen.now + PICKING, Move::PickPile { pile })),
    }
}
