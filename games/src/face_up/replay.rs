//! A finished game's views, one after another, from its outcomes.

use std::time::Duration;

use photofinish_protocol::{
    PlayerId,
    face_up::{FaceUpView, Finisher, Race, RaceId, Settings, Verdict},
};

use super::{FaceUp, Outcome, Table, races::Stage};
use crate::{GameTime, ReplayView, Rules};

/// The reaction time assumed for a wrong call, whose real one is not stored.
const WRONG_CALL_MS: u64 = 1000;

pub(super) fn show_views(
    settings: &Settings,
    outcomes: &[(u64, &Outcome)],
    mut show: impl FnMut(ReplayView<FaceUpView>),
) -> Option<()> {
    let is_deal =
        |it: &&(u64, &Outcome)| matches!(it.1, Outcome::Dealt { .. } | Outcome::Recorded { .. });
    let (deal, outcomes) = outcomes.split_at(outcomes.iter().take_while(is_deal).count());
    let (table, mut last_at) = (Table::from_outcomes(deal.iter().map(|it| it.1))?, deal[0].0);
    let mut game = FaceUp::from_table(table, settings, &[], GameTime::from_ms(last_at));
    let mut race = None;
    let mut show = |game: &FaceUp, race: &Option<Race>, at, is_step_start| {
        let mut view = game.view();
        view.race.clone_from(race);
        show(ReplayView { at, is_step_start, is_over: game.is_over(), view });
    };
    show(&game, &race, last_at, false);
    for &(at, outcome) in outcomes {
        // A reveal is not an outcome, so it is placed by the first claim that answered it.
        let revealed_at = match outcome {
            Outcome::Verdict { verdict, .. } => {
                Some(revealed_at(verdict, game.table.recorded_player()))
            }
            Outcome::Penalty { .. } => Some(at.saturating_sub(WRONG_CALL_MS)),
            _ => None,
        };
        if let Some(revealed_at) = revealed_at.filter(|_| race.is_none()) {
            let id = RaceId::Replayed(game.table.races_done() + 1);
            race = Some(Race { id, clues: game.table.clues() });
            game.stage = Stage::Pause { until: GameTime::ZERO, notice: Duration::ZERO };
            game.pick = None;
            game.racers.iter_mut().for_each(|racer| racer.miss = None);
            show(&game, &race, revealed_at.min(at).max(last_at), true);
        }
        game.lift_lockouts(GameTime::from_ms(at));
        game.apply(outcome);
        if game.is_over() || matches!(outcome, Outcome::Verdict { .. } | Outcome::Redrawn { .. }) {
            race = None;
        }
        show(&game, &race, at, false);
        last_at = at;
    }
    Some(())
}

/// In a challenge, the verdict comes with the person's claim, whoever wins.
fn revealed_at(verdict: &Verdict, recorded: Option<PlayerId>) -> u64 {
    let decided =
        |it: &&Finisher| recorded.map_or(it.player == verdict.winner, |id| it.player != id);
    let won = verdict.finish.iter().find(decided);
    let took =
        won.map_or(0, |won| (won.reaction_ms + won.credit_ms).saturating_sub(won.handicap_ms));
    verdict.at.saturating_sub(u64::from(took) + u64::from(verdict.waited_ms))
}
