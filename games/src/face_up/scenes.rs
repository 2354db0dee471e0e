//! A finished game's views, one after another, from its outcomes.

use std::time::Duration;

use photofinish_protocol::{
    GameView,
    face_up::{Race, RaceId, Settings, Verdict},
};

use super::{FaceUp, Outcome, Table, races::Stage};
use crate::{Moment, Scene};

/// Stands for a wrong call's reaction, which is not stored.
const WRONG_CALL_MS: u64 = 1000;

impl FaceUp {
    /// Each outcome comes with its time on the game clock.
    pub(crate) fn scenes<'a>(
        settings: Settings,
        mut outcomes: impl Iterator<Item = (u64, &'a Outcome)>,
        mut show: impl FnMut(Scene),
    ) -> Option<()> {
        let (mut last_at, dealt) = outcomes.next()?;
        let mut game =
            Self::around(Table::replay([dealt])?, settings, &[], Moment::from_ms(last_at));
        let mut race = None;
        let mut show = |game: &Self, race: &Option<Race>, at, opens| {
            let mut view = game.view();
            view.race.clone_from(race);
            show(Scene { at, opens, is_over: game.is_over(), view: GameView::FaceUp(view) });
        };
        show(&game, &race, last_at, false);
        for (at, outcome) in outcomes {
            // A reveal is not an outcome, so it is placed by the first claim that answered it.
            let revealed_at = match outcome {
                Outcome::Verdict { verdict, .. } => Some(revealed_at(verdict)),
                Outcome::Penalty { .. } => Some(at.saturating_sub(WRONG_CALL_MS)),
                _ => None,
            };
            if let Some(revealed_at) = revealed_at.filter(|_| race.is_none()) {
                let id = RaceId(format!("replay-{}", game.table.races_done() + 1));
                race = Some(Race { id, clues: game.table.clues() });
                game.stage = Stage::Pause { until: Moment::ZERO, notice: Duration::ZERO };
                game.pick = None;
                game.racers.iter_mut().for_each(|racer| racer.miss = None);
                show(&game, &race, revealed_at.min(at).max(last_at), true);
            }
            game.lift_lockouts(Moment::from_ms(at));
            game.apply(outcome);
            if game.is_over()
                || matches!(outcome, Outcome::Verdict { .. } | Outcome::Redrawn { .. })
            {
                race = None;
            }
            show(&game, &race, at, false);
            last_at = at;
        }
        Some(())
    }
}

fn revealed_at(verdict: &Verdict) -> u64 {
    let won = verdict.finish.iter().find(|finisher| finisher.player == verdict.winner);
    let took =
        won.map_or(0, |won| (won.reaction_ms + won.credit_ms).saturating_sub(won.handicap_ms));
    verdict.at.saturating_sub(u64::from(took) + u64::from(verdict.waited_ms))
}
