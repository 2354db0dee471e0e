//! The spaces of one round in which everybody dives at once: who has chosen what, and who gets it.

use photofinish_protocol::{
    PlayerId,
    dr_shark::{Sector, Space},
};

use super::Table;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Choices {
    /// When those who are still choosing were asked.
    pub since: u64,
    /// Those who have no space yet.
    pub choosers: Vec<Chooser>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Chooser {
    pub spy: PlayerId,
    pub came_from: Option<Sector>,
    /// A secret, until all have chosen.
    pub chosen: Option<Sector>,
    pub lost: Option<Sector>,
}

impl Table {
    pub(super) fn chooser(&self, spy: PlayerId) -> Option<&Chooser> {
        self.choices.as_ref()?.choosers.iter().find(|chooser| chooser.spy == spy)
    }

    /// The lowest score first. Among equals, the seat that comes first moves on by one each round.
    pub(super) fn priority(&self) -> Vec<PlayerId> {
        let mut spies: Vec<_> = self.spies().collect();
        let first = usize::from(self.round).checked_rem(spies.len()).unwrap_or(0);
        spies.rotate_left(first);
        spies.sort_by_key(|spy| self.dossier(spy.dossier).score());
        spies.into_iter().map(|spy| spy.player).collect()
    }

    /// Gives each chooser a free space in their sector, in order of priority, while there is one.
    pub(super) fn share_out_spaces(&self) -> Vec<(PlayerId, Space)> {
        let mut given: Vec<(PlayerId, Space)> = Vec::new();
        for spy in self.priority() {
            let chosen = self.chooser(spy).and_then(|chooser| chooser.chosen);
            let fits = |space: &Space| {
                Some(space.sector) == chosen && given.iter().all(|it| it.1 != *space)
            };
            let space = self.destinations(spy).into_iter().find(fits);
            given.extend(space.map(|space| (spy, space)));
        }
        given
    }
}
