//! A finished game's views, one after another, from its outcomes.

use photofinish_protocol::dr_shark::{DrSharkView, Settings};

use super::{DrShark, Outcome, Table};
use crate::{GameTime, Presence, ReplayView, Rules};

pub(super) fn show_views(
    settings: &Settings,
    outcomes: &[(u64, &Outcome)],
    mut show: impl FnMut(ReplayView<DrSharkView>),
) -> Option<()> {
    let mut outcomes = outcomes.iter().peekable();
    let table = Table::from_outcomes([outcomes.next()?.1])?;
    let players: Vec<_> = table.spies().map(|spy| (spy.player, Presence::Remote)).collect();
    let mut game = DrShark::from_table(table, settings, &players, GameTime::ZERO);
    let mut dive = 0;
    while let Some(&(at, outcome)) = outcomes.next() {
        game.table.apply(outcome);
        let simultaneous = outcomes.peek().filter(|next| next.0 == at).map(|next| next.1);
        if game.table.is_together {
            // One change is several outcomes, about several spies. A step starts with each dive.
            if simultaneous.is_none() {
                let is_diving = !game.table.searches.is_empty();
                let is_step_start = is_diving && dive != game.table.round;
                if is_step_start {
                    dive = game.table.round;
                }
                show(ReplayView { at, is_step_start, is_over: game.is_over(), view: game.view() });
            }
        } else if !is_intermediate(outcome, simultaneous) {
            let is_step_start = matches!(outcome, Outcome::Dived { .. });
            show(ReplayView { at, is_step_start, is_over: game.is_over(), view: game.view() });
        }
    }
    Some(())
}

/// Whether `outcome` is always stored together with a later one, so that no view showed the state
/// between them. `simultaneous` is the next outcome, if it has the same time.
fn is_intermediate(outcome: &Outcome, simultaneous: Option<&Outcome>) -> bool {
    use Outcome::*;
    match outcome {
        Moved { .. } | Missed | Filed { .. } | Served(_) | Declined { .. } => true,
        // The turn goes on, unless it was the leaver's or depended on them.
        Withdrew { .. } => matches!(simultaneous, Some(Asked { .. } | Filed { .. } | Ended { .. })),
        _ => false,
    }
}
