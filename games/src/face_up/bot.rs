//! How a bot plays Face Up.

use std::time::Duration;

use photofinish_protocol::{
    BotLevel, Move,
    face_up::{Face, FaceUpPrivateView, FaceUpView, Pile, Race, RaceId},
};
use rand::prelude::*;
use rand_distr::StandardNormal;

use crate::{
    Chance,
    bot::{self, Plan},
};

/// The standard deviation of a reaction, as a share of its mean.
const SPREAD: f64 = 0.3;
/// The share of its usual time that a bot needs for a face that it has just looked for.
const FAMILIAR: f64 = 0.55;
/// A hand this close to the card lands even though the verdict is out, as a person's would.
const FOLLOW_THROUGH: Duration = Duration::from_millis(400);
const PICKING: Duration = Duration::from_millis(400);

type Sight<'a> = bot::Sight<'a, FaceUpView, FaceUpPrivateView>;

/// What a bot remembers from one view to the next.
#[derive(Debug, Default)]
pub(crate) struct Mind {
    /// The race last planned for, and the wrong call that led to that plan.
    attempt: Option<(RaceId, Option<u32>)>,
    sought: Option<Face>,
}

impl Mind {
    pub fn replan(&mut self, sight: &Sight, plan: Plan, chance: &mut Chance) -> Plan {
        let Some(race) = &sight.view.race else { return between_races(sight, plan, chance) };
        let me = sight.view.detective(sight.me).filter(|me| me.locked_until.is_none())?;
        let attempt = Some((race.id.clone(), me.miss.map(|miss| miss.number)));
        if attempt == self.attempt {
            return plan;
        }
        self.attempt = attempt;
        let familiar = self.sought.replace(race.clues) == Some(race.clues);
        search(sight, race, familiar, chance)
    }
}

fn search(sight: &Sight, race: &Race, familiar: bool, chance: &mut Chance) -> Plan {
    let (mean_s, slip) = match sight.level {
        BotLevel::Easy => (4.0, 0.10),
        BotLevel::Normal => (2.2, 0.06),
        BotLevel::Hard => (1.2, 0.03),
    };
    let luck = 1.0 + SPREAD * chance.sample::<f64, _>(StandardNormal).clamp(-2.0, 2.0);
    let reaction = Duration::from_secs_f64(mean_s * luck * if familiar { FAMILIAR } else { 1.0 });
    let face = if chance.random_bool(slip) { lookalike(race.clues, chance)? } else { race.clues };
    let suspect = sight.view.find(face)?;
    Some((sight.now + reaction, Move::Claim { race: race.id.clone(), suspect }))
}

/// A face that differs by one feature.
fn lookalike(face: Face, chance: &mut Chance) -> Option<Face> {
    let differences = |other: &Face| Pile::ALL.iter().filter(|&&at| other[at] != face[at]).count();
    Face::all().into_iter().filter(|other| differences(other) == 1).choose(chance)
}

fn between_races(sight: &Sight, plan: Plan, chance: &mut Chance) -> Plan {
    let piles = &sight.private.pick_from;
    match plan {
        Some((_, Move::PickPile { .. })) if !piles.is_empty() => plan,
        Some((at, Move::Claim { .. })) if at - sight.now <= FOLLOW_THROUGH => plan,
        _ => piles.choose(chance).map(|&pile| (sight.now + PICKING, Move::PickPile { pile })),
    }
}
