//! A finished game's views, one after another, from its outcomes.

use photofinish_protocol::{GameView, dr_shark::Settings};

use super::{DrShark, Outcome, Table};
use crate::{Moment, Presence, Scene};

impl DrShark {
    /// Each outcome comes with its time on the game clock.
    pub(crate) fn scenes<'a>(
        settings: Settings,
        mut outcomes: impl Iterator<Item = (u64, &'a Outcome)>,
        mut show: impl FnMut(Scene),
    ) -> Option<()> {
        let table = Table::replay([outcomes.next()?.1])?;
        let players: Vec<_> = table.spies().map(|spy| (spy.player, Presence::Remote)).collect();
        let mut game = Self::around(table, settings, &players, Moment::ZERO);
        for (at, outcome) in outcomes {
            game.table.apply(outcome);
            // Nobody ever saw the game between one of these and the question that follows it.
            let passing = matches!(
                outcome,
                Outcome::Moved { .. }
                    | Outcome::Missed
                    | Outcome::Filed { .. }
                    | Outcome::Served(_)
                    | Outcome::Declined
                    | Outcome::Withdrew { .. }
            );
            if !passing {
                let opens = matches!(outcome, Outcome::Dived { .. });
                show(Scene { at, opens, view: GameView::DrShark(game.view()) });
            }
        }
        Some(())
    }
}
