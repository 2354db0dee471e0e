//! What is settled in a game: the pawns, the pool, the dossiers and the turn.

use photofinish_protocol::{
    PlayerId,
    dr_shark::{
        DossierId, Ending, Exchange, Haul, News, Proof, Sector, Service, Space, Spy, SpyHaul,
        Story, Task, Timeout,
    },
};

use super::{
    Outcome,
    choices::{Choices, Chooser},
    dossier::Dossier,
    pool::Pool,
    search::Search,
};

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
    /// Who was last `Asked`, while they have yet to answer.
    pub(super) turn: Option<Turn>,
    /// Whether everybody dives at once.
    pub(super) is_together: bool,
    pub(super) choices: Option<Choices>,
    /// Until they are filed. When spies take turns there is one at most.
    pub(super) searches: Vec<Search>,
    /// Those of the last dive together.
    pub(super) hauls: Vec<SpyHaul>,
    hauls_round: u8,
    pub(super) is_over: bool,
    /// The last thing that the server did for a spy whose time ran out.
    pub(super) timed_out: Option<Timeout>,
    pub(super) has_dived: bool,
    /// The Services that the last searches earned, in the order in which they are offered.
    pub(super) earned: Vec<(PlayerId, Vec<Service>)>,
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
            Outcome::Choosing { round, at } => {
                let chooser = |spy: &Spy| Chooser {
                    spy: spy.player,
                    came_from: spy.space.map(|space| space.sector),
                    chosen: None,
                    lost: None,
                };
                self.choices =
                    Some(Choices { since: at, choosers: self.spies().map(chooser).collect() });
                self.seats.iter_mut().for_each(|spy| spy.space = None);
                (self.round, self.is_together) = (round, true);
            }
            Outcome::Placed { ref spaces, at } => {
                spaces.iter().for_each(|&(spy, space)| self.place(spy, space));
                if let Some(Choices { since, choosers }) = &mut self.choices {
                    choosers.iter_mut().for_each(|chooser| chooser.lost = chooser.chosen.take());
                    *since = at;
                }
            }
            Outcome::By { spy, ref outcome } => self.apply_to_spy(spy, outcome),
            Outcome::Withdrew { spy } => self.withdraw(spy),
            Outcome::Ended { ref winners } => {
                (self.turn, self.timed_out, self.choices, self.is_over) = (None, None, None, true);
                self.winners.clone_from(winners);
            }
            _ => {
                if let Some(turn) = self.turn {
                    self.apply_to_spy(turn.spy, outcome);
                }
            }
        }
    }

    fn apply_to_spy(&mut self, spy: PlayerId, outcome: &Outcome) {
        let timeout = self.turn.map(|turn| Timeout { spy, task: turn.task });
        match *outcome {
            Outcome::Moved { space, timed_out } => {
                self.timed_out = timeout.filter(|_| timed_out);
                self.place(spy, space);
            }
            Outcome::Chose { sector } => {
                let choosers = self.choices.iter_mut().flat_map(|choices| &mut choices.choosers);
                choosers.filter(|it| it.spy == spy).for_each(|it| it.chosen = Some(sector));
            }
            Outcome::Dived { sector, at, until, timed_out } => {
                self.timed_out = timeout.filter(|_| timed_out);
                self.turn = self.turn.map(|turn| Turn { task: Task::Search, since: at, ..turn });
                (self.has_dived, self.choices) = (true, None);
                self.searches.push(Search::new(spy, sector, at, until, self.is_together));
            }
            Outcome::Filed { ending, ref proofs, ref earned } => {
                self.earned.retain(|_| self.is_together);
                self.earned.extend((!earned.is_empty()).then(|| (spy, earned.clone())));
                self.timed_out = None;
                self.file(spy, ending, proofs);
            }
            Outcome::Served(ref exchange) => self.serve(spy, exchange),
            Outcome::Declined { timed_out } => self.end_service(spy, Story::Declined { timed_out }),
            Outcome::Unserved => {
                self.end_service(spy, Story::Unserved { not_offered: self.not_offered(spy) });
            }
            Outcome::Missed => {
                self.timed_out = None;
                self.stop_choosing(spy);
                self.report(spy, Story::Missed);
            }
            _ => {
                if let Some(search) = self.searches.iter_mut().find(|search| search.spy == spy) {
                    search.apply(outcome, &mut self.pool);
                }
            }
        }
    }

    fn place(&mut self, player: PlayerId, space: Space) {
        self.seats
            .iter_mut()
            .filter(|spy| spy.player == player)
            .for_each(|spy| spy.space = Some(space));
        self.stop_choosing(player);
    }

    fn stop_choosing(&mut self, spy: PlayerId) {
        self.choices.iter_mut().for_each(|it| it.choosers.retain(|chooser| chooser.spy != spy));
    }

    fn file(&mut self, spy: PlayerId, ending: Ending, proofs: &[Proof]) {
        let search = self.searches.extract_if(.., |search| search.spy == spy).next();
        let Some((search, seat)) = search.zip(self.spy(spy).copied()) else { return };
        let dossier = &mut self.dossiers[seat.dossier.index()];
        let before = dossier.score();
        dossier.file(&search.clues(), &[], proofs);
        let mut haul = Haul {
            sector: search.sector,
            ending,
            returned: search.returned(),
            lost: search.lost(),
            kept: search.kept,
            proofs: proofs.to_vec(),
            points: dossier.score().saturating_sub(before),
            not_offered: Vec::new(),
        };
        if self.is_together {
            if std::mem::replace(&mut self.hauls_round, self.round) != self.round {
                self.hauls.clear();
            }
            self.hauls.push(SpyHaul { spy, haul });
        } else {
            haul.not_offered = self.not_offered(spy);
            self.report(spy, Story::Searched(haul));
        }
    }

    fn end_service(&mut self, spy: PlayerId, story: Story) {
        self.earned.retain(|(by, _)| *by != spy);
        self.turn.take_if(|turn| self.is_together && turn.spy == spy);
        self.report(spy, story);
    }

    fn serve(&mut self, spy: PlayerId, exchange: &Exchange) {
        let Exchange { from, took, gave, proofs, their_proofs, .. } = exchange;
        let Some(mine) = self.spy(spy).map(|spy| spy.dossier) else { return };
        let Some(theirs) = self.dossiers.get_mut(from.index()) else { return };
        theirs.file(gave, &[*took], their_proofs);
        self.dossiers[mine.index()].file(&[*took], gave, proofs);
        self.end_service(spy, Story::Served(exchange.clone()));
    }

    /// If nobody else holds their dossier, its loose pieces go back to the pool.
    fn withdraw(&mut self, player: PlayerId) {
        let Some(&Spy { dossier, .. }) = self.spy(player) else { return };
        self.gone.push(player);
        self.stop_choosing(player);
        self.earned.retain(|(by, _)| *by != player);
        self.turn.take_if(|turn| self.is_together && turn.spy == player);
        if self.spies().all(|spy| spy.dossier != dossier) {
            let loose = std::mem::take(&mut self.dossiers[dossier.index()].loose);
            self.pool.clues.extend(loose.iter().copied());
        }
        self.timed_out.take_if(|timeout| timeout.spy == player);
        let hiring = self.turn.filter(|turn| turn.task == Task::Service && turn.spy != player);
        let service_lost_by = hiring
            .filter(|it| !self.is_together && self.offers(it.spy).is_empty())
            .map(|it| it.spy);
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

    /// What this spy is asked to do now. A Service comes before the choice of a space.
    pub(super) fn turn_of(&self, spy: PlayerId) -> Option<Turn> {
        let turn = |task, since| Some(Turn { spy, dossier: self.spy(spy)?.dossier, task, since });
        let searching = || turn(Task::Search, self.open_search(spy)?.resumes);
        let choosing = || {
            let since = self.choices.as_ref()?.since;
            self.chooser(spy).filter(|it| it.chosen.is_none()).and_then(|_| turn(Task::Move, since))
        };
        self.turn.filter(|turn| turn.spy == spy).or_else(searching).or_else(choosing)
    }

    /// Every spy's, who has one.
    pub(super) fn turns(&self) -> impl Iterator<Item = Turn> {
        self.spies().filter_map(|spy| self.turn_of(spy.player))
    }

    pub(super) fn search(&self, spy: PlayerId) -> Option<&Search> {
        self.searches.iter().find(|search| search.spy == spy)
    }

    pub(super) fn open_search(&self, spy: PlayerId) -> Option<&Search> {
        self.search(spy).filter(|search| search.is_open())
    }

    pub(super) fn open_searches(&self) -> impl Iterator<Item = &Search> {
        self.searches.iter().filter(|search| search.is_open())
    }

    /// What a hand can meet: the pool without the handfuls that are out.
    pub(super) fn available_pool(&self) -> Pool {
        self.pool.without(&Vec::from_iter(self.open_searches().flat_map(Search::handful)))
    }

    pub(super) fn sector_to_leave(&self, player: PlayerId) -> Option<Sector> {
        let here = self.spy(player).and_then(|spy| spy.space).map(|space| space.sector);
        self.chooser(player).map_or(here, |chooser| chooser.came_from)
    }

    /// The free spaces outside the sector where this spy stands.
    pub(super) fn destinations(&self, player: PlayerId) -> Vec<Space> {
        let here = self.sector_to_leave(player);
        let free = |space: &Space| self.spies().all(|spy| spy.space != Some(*space));
        self.spaces.iter().copied().filter(free).filter(|to| Some(to.sector) != here).collect()
    }
}
