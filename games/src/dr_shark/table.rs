//! What is settled in a game: the pawns, the pool, the dossiers and the turn.

use photofinish_protocol::{
    PlayerId,
    dr_shark::{
        DossierId, Ending, Exchange, Haul, News, Proof, Service, Space, Spy, Story, Task, Timeout,
    },
};

use super::{Outcome, dossier::Dossier, pool::Pool, search::Search};

/// Enough for a search, its Service and whatever came just before.
const NEWS_KEPT: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// In turn order, with those who have left.
    seats: Vec<Spy>,
    gone: Vec<PlayerId>,
    pub(super) spaces: Vec<Space>,
    pub(super) dossiers: Vec<Dossier>,
    pub(super) pool: Pool,
    pub(super) round: u8,
    pub(super) rounds: u8,
    /// `None` before the first `Asked`, and after the end.
    pub(super) turn: Option<Turn>,
    pub(super) timed_out: Option<Timeout>,
    pub(super) search: Option<Search>,
    pub(super) has_dived: bool,
    /// The Services that the last search earned.
    pub(super) earned: Vec<Service>,
    pub(super) news: Vec<News>,
    pub(super) winners: Vec<PlayerId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Turn {
    pub spy: PlayerId,
    pub dossier: DossierId,
    pub task: Task,
    pub since: u64,
}

impl Table {
    /// Rebuilds a game from its outcomes. `None` if they do not begin with a deal.
    pub fn from_outcomes<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> Option<Self> {
        let (mut table, mut outcomes) = (Self::default(), outcomes.into_iter().peekable());
        let Outcome::Dealt { .. } = outcomes.peek()? else { return None };
        outcomes.for_each(|outcome| table.apply(outcome));
        Some(table)
    }

    pub(super) fn apply(&mut self, outcome: &Outcome) {
        match *outcome {
            Outcome::Dealt { ref spies, ref spaces, rounds, stock } => {
                (self.seats, self.spaces) = (spies.clone(), spaces.clone());
                (self.rounds, self.pool) = (rounds, Pool::new(stock));
                let count = spies.iter().map(|spy| spy.dossier.index() + 1).max().unwrap_or(0);
                self.dossiers = vec![Dossier::default(); count];
                for spy in spies {
                    self.dossiers[spy.dossier.index()].spies.push(spy.player);
                }
            }
            Outcome::Asked { spy, round, task, at } => {
                self.round = round;
                self.turn =
                    self.spy(spy).map(|seat| Turn { spy, dossier: seat.dossier, task, since: at });
            }
            Outcome::Withdrew { spy } => self.withdraw(spy),
            Outcome::Ended { ref winners } => {
                (self.turn, self.timed_out) = (None, None);
                self.winners.clone_from(winners);
            }
            _ => {
                if let Some(turn) = self.turn {
                    self.apply_to_turn(turn, outcome);
                }
            }
        }
    }

    fn apply_to_turn(&mut self, turn: Turn, outcome: &Outcome) {
        let timeout = Timeout { spy: turn.spy, task: turn.task };
        match *outcome {
            Outcome::Moved { space, timed_out } => {
                self.timed_out = timed_out.then_some(timeout);
                if let Some(spy) = self.seats.iter_mut().find(|spy| spy.player == turn.spy) {
                    spy.space = Some(space);
                }
            }
            Outcome::Dived { sector, at, until, timed_out } => {
                self.timed_out = timed_out.then_some(timeout);
                self.turn = Some(Turn { task: Task::Search, since: at, ..turn });
                self.has_dived = true;
                self.search = Some(Search::new(sector, at, until));
            }
            Outcome::Filed { ending, ref proofs, ref earned } => {
                self.earned.clone_from(earned);
                self.timed_out = None;
                self.file(turn, ending, proofs);
            }
            Outcome::Served(ref exchange) => self.serve(turn, exchange),
            Outcome::Declined { timed_out } => self.report(turn.spy, Story::Declined { timed_out }),
            Outcome::Missed => {
                self.timed_out = None;
                self.report(turn.spy, Story::Missed);
            }
            _ => {
                if let Some(search) = &mut self.search {
                    search.apply(outcome, &mut self.pool);
                }
            }
        }
    }

    fn file(&mut self, turn: Turn, ending: Ending, proofs: &[Proof]) {
        let Some(search) = self.search.take() else { return };
        let dossier = &mut self.dossiers[turn.dossier.index()];
        let before = dossier.score();
        dossier.file(&search.clues(), &[], proofs);
        let haul = Haul {
            sector: search.sector,
            ending,
            returned: search.returned(),
            lost: search.lost(),
            kept: search.kept,
            proofs: proofs.to_vec(),
            points: dossier.score().saturating_sub(before),
            not_offered: self.not_offered(turn),
        };
        self.report(turn.spy, Story::Searched(haul));
    }

    fn serve(&mut self, turn: Turn, exchange: &Exchange) {
        let Exchange { from, took, gave, proofs, their_proofs, .. } = exchange;
        let Some(theirs) = self.dossiers.get_mut(from.index()) else { return };
        theirs.file(gave, &[*took], their_proofs);
        self.dossiers[turn.dossier.index()].file(&[*took], gave, proofs);
        self.report(turn.spy, Story::Served(exchange.clone()));
    }

    /// If nobody else holds their dossier, its loose pieces go back to the pool.
    fn withdraw(&mut self, player: PlayerId) {
        let Some(&Spy { dossier, .. }) = self.spy(player) else { return };
        self.gone.push(player);
        if self.spies().all(|spy| spy.dossier != dossier) {
            let loose = std::mem::take(&mut self.dossiers[dossier.index()].loose);
            self.pool.clues.extend(loose.iter().copied());
        }
        self.timed_out.take_if(|timeout| timeout.spy == player);
        let hiring = self.turn.filter(|turn| turn.task == Task::Service && turn.spy != player);
        let service_lost_by = hiring.filter(|&it| self.offers(it).is_empty()).map(|it| it.spy);
        self.report(player, Story::Withdrew { service_lost_by });
    }

    fn report(&mut self, spy: PlayerId, story: Story) {
        let number = self.news.last().map_or(1, |last| last.number + 1);
        if self.news.len() == NEWS_KEPT {
            self.news.remove(0);
        }
        self.news.push(News { number, spy, story });
    }

    /// Those who are still in the game, in turn order.
    pub(super) fn spies(&self) -> impl Iterator<Item = &Spy> {
        self.seats.iter().filter(|spy| !self.gone.contains(&spy.player))
    }

    pub(super) fn spy(&self, player: PlayerId) -> Option<&Spy> {
        self.spies().find(|spy| spy.player == player)
    }

    pub(super) fn dossier(&self, id: DossierId) -> &Dossier {
        &self.dossiers[id.index()]
    }

    /// Who follows `player`, and in which round. Nobody does after the last round.
    pub(super) fn next_after(&self, player: PlayerId) -> Option<(PlayerId, u8)> {
        let mut later = self.seats.iter().skip_while(|spy| spy.player != player).skip(1);
        match later.find(|spy| !self.gone.contains(&spy.player)) {
            Some(spy) => Some((spy.player, self.round)),
            None if self.round < self.rounds => Some((self.spies().next()?.player, self.round + 1)),
            None => None,
        }
    }

    pub(super) fn is_contested(&self) -> bool {
        self.spies().any(|spy| self.spies().any(|other| other.dossier != spy.dossier))
    }

    /// Who wins if the game ends now. Nobody wins with no point, or against nobody.
    pub(super) fn best_spies(&self) -> Vec<PlayerId> {
        let score = |spy: &Spy| self.dossier(spy.dossier).score();
        let best = self.spies().map(score).max().filter(|&best| best > 0 && self.is_contested());
        self.spies().filter(|spy| Some(score(spy)) == best).map(|spy| spy.player).collect()
    }

    /// The free spaces outside the sector where this spy stands.
    pub(super) fn destinations(&self, player: PlayerId) -> Vec<Space> {
        let here = self.spy(player).and_then(|spy| spy.space).map(|space| space.sector);
        let free = |space: &Space| self.spies().all(|spy| spy.space != Some(*space));
        self.spaces.iter().copied().filter(free).filter(|to| Some(to.sector) != here).collect()
    }
}
