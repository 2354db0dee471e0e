//! What pieces are worth to a dossier, and so where to search and what to take.

use photofinish_protocol::dr_shark::{Category, Clue, Dossier, DrSharkView, Move, Offer, Sector};

/// The most of a proof's points that is counted before the proof is complete.
const PARTIAL_CREDIT: f64 = 0.7;
/// The share of an opponent's loss that counts as a gain.
const OPPONENT_WEIGHT: f64 = 0.4;

pub(super) struct Valuation<'a> {
    view: &'a DrSharkView,
    dossier: &'a Dossier,
    /// [`PARTIAL_CREDIT`], less as the game nears its end, and 0 in the last round.
    partial_credit: f64,
}

impl<'a> Valuation<'a> {
    pub fn of(dossier: &'a Dossier, view: &'a DrSharkView) -> Self {
        let rounds_left = f64::from(view.rounds.saturating_sub(view.round));
        Self { view, dossier, partial_credit: PARTIAL_CREDIT * (rounds_left / 3.0).min(1.0) }
    }

    /// The worth of one more copy of `clue`.
    pub fn worth(&self, clue: Clue) -> f64 {
        self.worth_beside(clue, &self.dossier.loose)
    }

    fn worth_beside(&self, clue: Clue, loose: &[Clue]) -> f64 {
        let count = |part: Clue| loose.iter().filter(|&&held| held == part).count();
        let parts = clue.proof().clues();
        let (all, held) = (parts.len(), parts.filter(|&part| count(part) > count(clue)).count());
        let credit = |held: usize| match held as f64 / all as f64 {
            1.0 => 1.0,
            share => self.partial_credit * share * share,
        };
        let design = clue.proof().design();
        let bonus = f64::from(design.points) - all as f64 + f64::from(design.service.is_some());
        1.0 + bonus * (credit(held + 1) - credit(held))
    }

    /// The worth of a piece of which it is only known that it `fits`. 0 if there is no such piece.
    pub fn mean_worth(&self, fits: impl Fn(Clue) -> bool) -> f64 {
        let worths: Vec<_> = self.in_pool().filter(|&c| fits(c)).map(|c| self.worth(c)).collect();
        worths.iter().sum::<f64>() / worths.len().max(1) as f64
    }

    pub fn best_worth(&self) -> f64 {
        self.in_pool().map(|clue| self.worth(clue)).fold(0.0, f64::max)
    }

    fn in_pool(&self) -> impl Iterator<Item = Clue> {
        let gone = |clue| self.dossier.lacks.iter().any(|l| l.clue == clue && l.in_pool == 0);
        Clue::all().filter(move |&clue| !gone(clue))
    }

    /// What a search there should bring. Each factor is the number of pieces that a normal bot keeps.
    pub fn expected_worth(&self, sector: Sector) -> f64 {
        let of = |&category: &Category| self.mean_worth(|clue| clue.category() == category);
        match sector {
            Sector::A => 3.5 * self.mean_worth(|_| true),
            Sector::B => 3.0 * self.mean_worth(|_| true),
            Sector::C => 2.2 * Category::ALL.iter().map(of).fold(0.0, f64::max),
            Sector::D if self.view.together.is_some() => 3.9 * self.mean_worth(|_| true),
            Sector::D => 3.2 * self.mean_worth(|_| true),
            Sector::E => self.best_worth(),
        }
    }

    /// Every way to use these Services that gains something, with its gain.
    pub fn rate_services(&self, offers: &[Offer]) -> Vec<(Move, f64)> {
        let mut rated = Vec::new();
        for Offer { service, from, gives } in offers {
            for (&from, theirs) in from.iter().filter_map(|id| Some((id, self.view.dossier(*id)?)))
            {
                for &take in &theirs.loose {
                    let (give, cost) = self.cheapest(usize::from(*gives), take, theirs);
                    let gain =
                        self.worth(take) + OPPONENT_WEIGHT * self.loss(take, &theirs.loose) - cost;
                    rated.push((Move::Hire { service: *service, from, take, give }, gain));
                }
            }
        }
        rated.retain(|(_, gain)| *gain > 0.0);
        rated
    }

    fn loss(&self, clue: Clue, loose: &[Clue]) -> f64 {
        let mut rest = loose.to_vec();
        if let Some(at) = rest.iter().position(|&held| held == clue) {
            rest.remove(at);
        }
        self.worth_beside(clue, &rest)
    }

    /// The pieces that cost least to give for `take`, and their cost.
    fn cheapest(&self, count: usize, take: Clue, theirs: &Dossier) -> (Vec<Clue>, f64) {
        let after = [&self.dossier.loose[..], &[take]].concat();
        let cost = |clue| {
            self.loss(clue, &after) + OPPONENT_WEIGHT * self.worth_beside(clue, &theirs.loose)
        };
        let mut costs: Vec<_> = self.dossier.loose.iter().map(|&c| (c, cost(c))).collect();
        costs.sort_by(|a, b| a.1.total_cmp(&b.1));
        costs.truncate(count);
        (costs.iter().map(|(clue, _)| *clue).collect(), costs.iter().map(|(_, cost)| cost).sum())
    }
}
