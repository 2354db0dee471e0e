//! A finished game's views, one after another, from its outcomes.

use photofinish_protocol::{GameView, dr_shark::Settings};

use super::{DrShark, Outcome, Table};
use crate::{Moment, Presence, Scene};

impl DrShark {
    /// Each outcome comes with its time on the game clock.
    pub(crate) fn scenes<'a>(
        settings: Settings,
        outcomes: impl Iterator<Item = (u64, &'a Outcome)>,
        mut show: impl FnMut(Scene),
    ) -> Option<()> {
        let mut outcomes = outcomes.peekable();
        let table = Table::replay([outcomes.next()?.1])?;
        let players: Vec<_> = table.spies().map(|spy| (spy.player, Presence::Remote)).collect();
        let mut game = Self::around(table, settings, &players, Moment::ZERO);
        while let Some((at, outcome)) = outcomes.next() {
            game.table.apply(outcome);
            let at_once = outcomes.peek().filter(|next| next.0 == at).map(|next| next.1);
            if !is_passing(outcome, at_once) {
                let opens = matches!(outcome, Outcome::Dived { .. });
                show(Scene {
                    at,
                    opens,
                    is_over: game.is_over(),
                    view: GameView::DrShark(game.view()),
                });
            }
        }
        Some(())
    }
}

/// Whether nobody ever saw the game between `outcome` and what followed it `at_once`.
fn is_passing(outcome: &Outcome, at_once: Option<&Outcome>) -> bool {
    use Outcome::*;
    match outcome {
        Moved { .. } | Missed | Filed { .. } | Served(_) | Declined => true,
        // The turn goes on, unless it was the leaver's or depended on them.
        Withdrew { .. } => matches!(at_once, Some(Asked { .. } | Filed { .. } | Ended { .. })),
        _ => false,
    }
}
