//! A finished game's views, one after another, from its outcomes.

use photofinish_protocol::{
    GameView,
    face_up::{Pick, Race, RaceId, Settings, Verdict},
};

use super::{FaceUp, Outcome, races::Stage};
use crate::{Moment, Scene};

impl FaceUp {
    /// Each outcome comes with its time on the game clock.
    pub(crate) fn scenes<'a>(
        settings: Settings,
        mut outcomes: impl Iterator<Item = (u64, &'a Outcome)>,
        mut show: impl FnMut(Scene),
    ) -> Option<()> {
        let (mut last_at, dealt) = outcomes.next()?;
        let mut game = Self::resume(settings, &[dealt], &[], Moment::from_ms(last_at))?;
        let mut race = None;
        let mut show = |game: &Self, race: &Option<Race>, at, opens| {
            let mut view = game.view();
            view.race.clone_from(race);
            show(Scene { at, opens, view: GameView::FaceUp(view) });
        };
        show(&game, &race, last_at, false);
        for (at, outcome) in outcomes {
            // A reveal is not an outcome, so it is placed by the first claim that answered it.
            let revealed_at = match outcome {
                Outcome::Verdict { verdict, .. } => Some(revealed_at(verdict)),
                Outcome::Penalty { .. } => Some(at.saturating_sub(1000)),
                _ => None,
            };
            if let Some(revealed_at) = revealed_at.filter(|_| race.is_none()) {
                let id = RaceId(format!("replay-{}", game.table.races_done() + 1));
                race = Some(Race { id, clues: game.table.clues() });
                game.stage = Stage::Pause { until: Moment::ZERO, notice: Default::default() };
                game.pick = None;
                game.racers.iter_mut().for_each(|racer| racer.miss = None);
                show(&game, &race, revealed_at.min(at).max(last_at), true);
            }
            game.relive(outcome, Moment::from_ms(at));
            if game.is_over() || matches!(outcome, Outcome::Verdict { .. }) {
                race = None;
            }
            show(&game, &race, at, false);
            last_at = at;
        }
        Some(())
    }

    fn relive(&mut self, outcome: &Outcome, now: Moment) {
        self.table.apply(outcome);
        let judged = matches!(outcome, Outcome::Verdict { .. });
        for racer in &mut self.racers {
            racer.locked_until.take_if(|until| judged || *until <= now);
        }
        match *outcome {
            Outcome::Penalty { player, miss, locked_until } => {
                if let Some(racer) = self.racer_mut(player) {
                    racer.locked_until = Some(Moment::from_ms(locked_until));
                    racer.miss = Some(miss);
                }
            }
            Outcome::Picked { pile } => {
                self.pick =
                    (self.table.last()).map(|it| Pick { player: it.winner, pile: Some(pile) });
            }
            Outcome::Withdrew { player } => self.racers.retain(|racer| racer.player != player),
            _ => {}
        }
        if self.table.is_over() {
            self.finish();
        }
    }
}

fn revealed_at(verdict: &Verdict) -> u64 {
    let won = verdict.finish.iter().find(|finisher| finisher.player == verdict.winner);
    let took =
        won.map_or(0, |won| (won.reaction_ms + won.credit_ms).saturating_sub(won.handicap_ms));
    verdict.at.saturating_sub(u64::from(took) + u64::from(verdict.waited_ms))
}
