//! Works out, from a finished game, the handicaps that would make the next one even.
//!
//! A slower player is seldom timed, because the verdict comes first. But each race without their
//! claim says that they needed longer than the winner, and that is enough for an estimate.

use photofinish_protocol::{
    PlayerId,
    face_up::{HANDICAP_STEP_MS, MOST_HANDICAP_MS, SeatSettings, Settings},
};

use super::{FaceUp, bot::FAMILIAR, holdings::Holdings};

/// A shorter game has measured too little.
const FEWEST_RACES: usize = 8;
/// Reactions are taken to follow a log-logistic law with this shape: a spread of about 30%.
const SHAPE: i32 = 6;
/// The usual reactions that are weighed, in milliseconds: each is a twentieth above the last. A
/// program may be quicker still, and counts as the quickest.
const QUICKEST_MS: f64 = 200.0;
const SLOWEST_MS: f64 = 8000.0;
/// A claim that is on its way this long after the verdict is still sent, and timed.
const FOLLOW_THROUGH_MS: f64 = 300.0;
/// A player's share of the races goes with their speed to this power, so that it still pays to be
/// quick. Being twice as quick wins about a quarter more.
const REWARD_FOR_SPEED: f64 = 0.3;

impl FaceUp {
    /// Whether somebody won over twice as many races as somebody else, and five more at least.
    pub(super) fn was_lopsided(&self) -> bool {
        let won = || self.table.players().filter_map(|it| Some(self.table.holdings(it)?.races_won));
        let (least, most) = (won().min().unwrap_or(0), won().max().unwrap_or(0));
        self.table.races.len() >= FEWEST_RACES && most > 2 * least && most >= least + 5
    }

    /// Sets the handicaps of those who played. `ignored` keep theirs.
    pub(super) fn set_even_handicaps(&self, next: &mut Settings, ignored: &[PlayerId]) {
        let measured = self.table.players().filter(|player| !ignored.contains(player));
        let measured: Vec<_> = measured.filter_map(|player| self.table.holdings(player)).collect();
        if measured.len() < 2 || self.table.races.len() < FEWEST_RACES {
            return;
        }
        let usual_ms: Vec<_> = measured.iter().map(|own| self.usual_reaction_ms(own)).collect();
        let repeats = (0..self.table.races.len()).filter(|&race| self.is_repeat(race)).count();
        let ideal_ms = even_handicaps_ms(&usual_ms, repeats as f64 / self.table.races.len() as f64);

        // One game is a small sample, so a game that was nearly even changes less.
        let trust = if self.was_lopsided() { 1.0 } else { 0.5 };
        let old_ms = |own: &&Holdings| f64::from(self.settings.handicap_ms(own.player));
        let blend = |(own, ideal_ms): (_, f64)| trust * ideal_ms + (1.0 - trust) * old_ms(own);
        let new_ms: Vec<_> = measured.iter().zip(ideal_ms).map(blend).collect();
        // The slowest gets none, unless somebody who was not measured may be slower still.
        let floor_ms = if ignored.is_empty() { 0.0 } else { least(measured.iter().map(old_ms)) };
        let shift_ms = floor_ms - least(new_ms.iter().copied());
        for (own, ms) in measured.iter().zip(new_ms) {
            let steps = ((ms + shift_ms) / f64::from(HANDICAP_STEP_MS)).round() as u32;
            match (steps * HANDICAP_STEP_MS).min(MOST_HANDICAP_MS) {
                0 => next.seats.remove(&own.player),
                handicap_ms => next.seats.insert(own.player, SeatSettings { handicap_ms }),
            };
        }
    }

    /// Weighs each usual reaction by how well it explains the player's races, and gives the mean.
    /// Somebody who was never timed comes out midway between the least possible and the slowest.
    fn usual_reaction_ms(&self, own: &Holdings) -> f64 {
        let likelihood = |usual_ms: f64| -> f64 {
            let of_race = |race: usize| {
                let usual_ms = usual_ms * if self.is_repeat(race) { FAMILIAR } else { 1.0 };
                if let Some(&(_, ms)) = own.reactions_ms.iter().find(|&&(it, _)| it == race) {
                    let slower = chance_slower(usual_ms, f64::from(ms).max(QUICKEST_MS));
                    return slower * (1.0 - slower);
                }
                let won_ms = f64::from(self.table.races[race].reaction_ms);
                chance_slower(usual_ms, won_ms + FOLLOW_THROUGH_MS)
            };
            // Anybody may look away or guess, so no single race can rule a value out.
            (0..self.table.races.len()).map(|race| of_race(race) + 0.005).product()
        };
        let candidates = std::iter::successors(Some(QUICKEST_MS), |ms| Some(ms * 1.05));
        let (mut sum, mut weights) = (0.0, 0.0);
        for usual_ms in candidates.take_while(|&ms| ms <= SLOWEST_MS) {
            let weight = likelihood(usual_ms);
            (sum, weights) = (sum + weight * usual_ms.ln(), weights + weight);
        }
        (sum / weights).exp()
    }

    /// Whether this race had the same clues as the one before, which makes everybody quicker.
    fn is_repeat(&self, race: usize) -> bool {
        let races = &self.table.races;
        race > 0 && races[race].suspect == races[race - 1].suspect
    }
}

/// Starts from the gaps between the players, and nudges each handicap until the shares are right.
/// The gaps alone would favour the slowest, whose reactions vary most.
fn even_handicaps_ms(usual_ms: &[f64], share_of_repeats: f64) -> Vec<f64> {
    let merit = |ms: &f64| ms.powf(-REWARD_FOR_SPEED);
    let total_merit: f64 = usual_ms.iter().map(merit).sum();
    let repeat_ms: Vec<_> = usual_ms.iter().map(|ms| ms * FAMILIAR).collect();
    let nudge_ms = least(usual_ms.iter().copied()) / 2.0;
    let mut handicaps_ms: Vec<_> = usual_ms.iter().map(|ms| -ms).collect();
    for _ in 0..40 {
        for player in 0..usual_ms.len() {
            let share = share_of_repeats * chance_to_win(player, &repeat_ms, &handicaps_ms)
                + (1.0 - share_of_repeats) * chance_to_win(player, usual_ms, &handicaps_ms);
            handicaps_ms[player] += nudge_ms * (share - merit(&usual_ms[player]) / total_merit);
        }
    }
    let shift_ms = least(handicaps_ms.iter().copied());
    handicaps_ms.into_iter().map(|ms| ms - shift_ms).collect()
}

/// The mean, over evenly likely reactions of this player, of the chance that all others are slower.
fn chance_to_win(player: usize, usual_ms: &[f64], handicaps_ms: &[f64]) -> f64 {
    const SAMPLES: u8 = 16;
    let chance = |sample: u8| -> f64 {
        let quantile = (f64::from(sample) + 0.5) / f64::from(SAMPLES);
        let own_ms = usual_ms[player] * (quantile / (1.0 - quantile)).powf(1.0 / f64::from(SHAPE));
        let to_beat_ms = own_ms + handicaps_ms[player];
        let others = (0..usual_ms.len()).filter(|&other| other != player);
        others.map(|it| chance_slower(usual_ms[it], to_beat_ms - handicaps_ms[it])).product()
    };
    (0..SAMPLES).map(chance).sum::<f64>() / f64::from(SAMPLES)
}

/// The chance that somebody with this median reaction takes longer than `ms`.
fn chance_slower(usual_ms: f64, ms: f64) -> f64 {
    1.0 / (1.0 + (ms.max(0.0) / usual_ms).powi(SHAPE))
}

fn least(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::INFINITY, f64::min)
}
