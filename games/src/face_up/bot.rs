//! How a bot plays Face Up.

use std::time::Duration;

use photofinish_protocol::{
    BotLevel, Command,
    face_up::{Face, Move, Pile, Race, RaceId},
};
use rand::prelude::*;
use rand_distr::StandardNormal;

use super::FaceUp;
use crate::{GameRng, GameTime, Observation, Strategy};

/// The standard deviation of a reaction, as a share of its mean.
const SPREAD: f64 = 0.3;
/// The share of its usual time that a bot needs for a face that it has just looked for.
const FAMILIAR: f64 = 0.55;
/// A claim that is due this soon is sent even after the verdict, as a person's would be.
const FOLLOW_THROUGH: Duration = Duration::from_millis(400);
const PICKING: Duration = Duration::from_millis(400);

/// The next move, and when it is due.
type Plan = Option<(GameTime, Move)>;

#[derive(Debug, Default)]
pub struct FaceUpBot {
    plan: Plan,
    /// The race last planned for, and the number of the wrong call that led to that plan.
    planned_for: Option<(RaceId, Option<u32>)>,
    last_clues: Option<Face>,
}

impl Strategy<FaceUp> for FaceUpBot {
    fn look(&mut self, seen: &Observation<FaceUp>, rng: &mut GameRng) {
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
        plan_claim(seen, race, familiar, rng)
    }
}

fn plan_claim(seen: &Observation<FaceUp>, race: &Race, familiar: bool, rng: &mut GameRng) -> Plan {
    let (mean_s, error_rate) = match seen.level {
        BotLevel::Easy => (4.0, 0.10),
        BotLevel::Normal => (2.2, 0.06),
        BotLevel::Hard => (1.2, 0.03),
    };
    let luck = 1.0 + SPREAD * rng.sample::<f64, _>(StandardNormal).clamp(-2.0, 2.0);
    let reaction = Duration::from_secs_f64(mean_s * luck * if familiar { FAMILIAR } else { 1.0 });
    let face = if rng.random_bool(error_rate) { lookalike(race.clues, rng)? } else { race.clues };
    let suspect = seen.view.find(face)?;
    Some((seen.now + reaction, Move::Claim { race: race.id, suspect }))
}

/// A face that differs by one feature.
fn lookalike(face: Face, rng: &mut GameRng) -> Option<Face> {
    let differences = |other: &Face| Pile::ALL.iter().filter(|&&at| other[at] != face[at]).count();
    Face::all().into_iter().filter(|other| differences(other) == 1).choose(rng)
}

fn plan_between_races(seen: &Observation<FaceUp>, plan: Plan, rng: &mut GameRng) -> Plan {
    let piles = &seen.private.pick_from;
    match plan {
        Some((_, Move::PickPile { .. })) if !piles.is_empty() => plan,
        Some((at, Move::Claim { .. })) if at - seen.now <= FOLLOW_THROUGH => plan,
        _ => piles.choose(rng).map(|&pile| (seen.now + PICKING, Move::PickPile { pile })),
    }
}
