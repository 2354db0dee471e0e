//! What is settled in a game: the cards, their holders and the clues to come.

use std::cmp::Reverse;

use photofinish_protocol::{
    PlayerId,
    face_up::{
        Call, Card, Face, Finisher, Lineup, Miss, Pile, Placing, Standing, Suspect, Verdict,
    },
    history::Feat,
};
use serde::{Deserialize, Serialize};

use super::{
    Clues,
    challenge::RecordedRace,
    holdings::{Holdings, keep_least},
};
use crate::GameRng;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Outcome {
    Dealt {
        players: Vec<PlayerId>,
        suspects: Vec<Face>,
        clues: Clues,
    },
    /// In a challenge, straight after the deal: the run that `player` repeats. Its races take the
    /// place of the piles, so it is never published.
    Recorded {
        player: PlayerId,
        races: Vec<RecordedRace>,
    },
    Penalty {
        player: PlayerId,
        miss: Miss,
        locked_until: u64,
    },
    /// `discard` is drawn with the verdict, so that the next reveal waits for no write. There is
    /// none at the end of a round.
    Verdict {
        verdict: Verdict,
        discard: Option<Pile>,
    },
    /// The winner's choice, in place of the last verdict's `discard`.
    Picked {
        pile: Pile,
    },
    /// A right claim that came just after the last verdict.
    Late {
        finisher: Finisher,
    },
    /// The second round's piles.
    Reshuffled {
        clues: Clues,
    },
    /// The piles, shuffled again because an interrupted race had shown their top cards. Each has
    /// lost as many cards as before.
    Redrawn {
        clues: Clues,
    },
    /// Against the clock: a race was interrupted after this long, which is added to the next
    /// reaction. Otherwise a pause would skip a hard race for nothing.
    Interrupted {
        open_ms: u32,
    },
    /// The player's cards go back to the table.
    Withdrew {
        player: PlayerId,
    },
    /// The host ended the game before its last race.
    CutShort,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub(super) suspects: Vec<Face>,
    holdings: Vec<Holdings>,
    /// Whether the game was dealt for one player.
    pub(super) solo: bool,
    /// In a challenge: the recorded player, and their races.
    rival: Option<(PlayerId, Vec<RecordedRace>)>,
    clues: Clues,
    discards: Vec<Pile>,
    /// Whether the piles have been shuffled for the next race, after an interruption.
    is_redrawn: bool,
    /// Against the clock: the time of the attempts at the next race that were interrupted.
    pub(super) spent_ms: u32,
    /// The suspect of each race that has been run, and the reaction that won it.
    pub(super) races: Vec<RecordedRace>,
    pub(super) last: Option<Verdict>,
    cut_short: bool,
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
        match outcome {
            Outcome::Dealt { players, suspects, clues } => {
                (self.suspects, self.clues) = (suspects.clone(), clues.clone());
                self.holdings = players.iter().copied().map(Holdings::empty).collect();
                self.solo = players.len() == 1;
            }
            Outcome::Recorded { player, races } => self.rival = Some((*player, races.clone())),
            Outcome::Penalty { player, miss, .. } => {
                if let Some(own) = self.holdings_mut(*player) {
                    own.wrong_calls = miss.number;
                    own.held.retain(|&held| Some(held) != miss.forfeited);
                }
            }
            Outcome::Verdict { verdict, discard } => {
                self.award(verdict);
                self.races.push(RecordedRace::of(verdict));
                verdict.finish.iter().for_each(|finisher| self.note_reaction(finisher));
                self.discards.extend(discard);
                (self.is_redrawn, self.spent_ms) = (false, 0);
                self.last = Some(verdict.clone());
                self.note_margin();
            }
            Outcome::Picked { pile } => {
                self.discards.pop();
                self.discards.push(*pile);
            }
            Outcome::Late { finisher } => {
                self.note_reaction(finisher);
                if let Some(Verdict { finish, .. }) = &mut self.last {
                    finish.retain(|earlier| earlier.player != finisher.player);
                    finish.push(*finisher);
                    finish.sort_by_key(|finisher| finisher.reaction_ms);
                }
                self.note_margin();
            }
            Outcome::Reshuffled { clues } => {
                self.clues = clues.clone();
                self.discards.clear();
            }
            Outcome::Redrawn { clues } => (self.clues, self.is_redrawn) = (clues.clone(), true),
            Outcome::Interrupted { open_ms } => self.spent_ms += open_ms,
            Outcome::Withdrew { player } => self.holdings.retain(|own| own.player != *player),
            Outcome::CutShort => self.cut_short = true,
        }
    }

    fn award(&mut self, verdict: &Verdict) {
        if let Some(robbed) = verdict.from.and_then(|from| self.holdings_mut(from)) {
            robbed.held.retain(|&held| held != verdict.suspect);
        }
        let Some(own) = self.holdings_mut(verdict.winner) else { return };
        own.races_won += 1;
        match verdict.call {
            Call::HautLesMains => own.held.push(verdict.suspect),
            Call::TransfertDePrisonnier => {
                own.held.push(verdict.suspect);
                own.steals += 1;
            }
            Call::EnPrison => own.defences += 1,
        }
    }

    fn note_reaction(&mut self, finisher: &Finisher) {
        let is_timed = finisher.placing == Placing::Won || self.rival.is_some();
        let race = self.races.len().saturating_sub(1);
        if finisher.placing != Placing::Wrong
            && let Some(own) = self.holdings_mut(finisher.player)
        {
            own.note_reaction(race, finisher, is_timed);
        }
    }

    pub(super) fn mark_if_unusual(&self, finisher: Finisher) -> Finisher {
        let own = self.holdings(finisher.player);
        Finisher { unusual: own.is_some_and(|own| own.is_unusual(finisher.credit_ms)), ..finisher }
    }

    /// Notes by how much the last race was won, if a second right claim came.
    fn note_margin(&mut self) {
        let finish = self.last.iter().flat_map(|verdict| &verdict.finish).copied();
        let mut right = finish.filter(|finisher| finisher.placing != Placing::Wrong);
        if let (Some(first), Some(second)) = (right.next(), right.next())
            && first.placing == Placing::Won
            && !(first.too_quick || second.too_quick)
            && let Some(own) = self.holdings_mut(first.player)
        {
            keep_least(&mut own.closest_win_ms, second.reaction_ms.abs_diff(first.reaction_ms));
        }
    }

    /// Finding one face among 12 is no match for a record set among 36.
    pub(super) fn feats(&self) -> Vec<(PlayerId, Feat, u32)> {
        let is_full = self.lineup() == Lineup::Full;
        let of = |own: &Holdings| {
            let quickest_ms = own.quickest_ms.filter(|_| is_full);
            [(Feat::QuickestReaction, quickest_ms), (Feat::ClosestFinish, own.closest_win_ms)]
                .map(|(feat, ms)| Some((own.player, feat, ms?)))
        };
        self.holdings.iter().flat_map(of).flatten().collect()
    }

    pub(super) fn lineup(&self) -> Lineup {
        Lineup::of_size(self.suspects.len())
    }

    /// Those who are still in the game.
    pub(super) fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.holdings.iter().map(|own| own.player)
    }

    pub(super) fn holdings(&self, player: PlayerId) -> Option<&Holdings> {
        self.holdings.iter().find(|own| own.player == player)
    }

    fn holdings_mut(&mut self, player: PlayerId) -> Option<&mut Holdings> {
        self.holdings.iter_mut().find(|own| own.player == player)
    }

    pub(super) fn holder(&self, suspect: Suspect) -> Option<PlayerId> {
        self.holdings.iter().find(|own| own.held.contains(&suspect)).map(|own| own.player)
    }

    /// The clues of the open race, or of the next one.
    pub(super) fn clues(&self) -> Face {
        match self.recorded_race().filter(|_| !self.is_redrawn) {
            Some((_, race)) => self.suspects[race.suspect.index()],
            None => self.clues.showing(&self.discards),
        }
    }

    /// In a challenge: the recorded player, and what they did in the open race or the next one.
    pub(super) fn recorded_race(&self) -> Option<(PlayerId, RecordedRace)> {
        let (player, races) = self.rival.as_ref()?;
        Some((*player, *races.get(self.races.len())?))
    }

    /// Whether it is a solo game or a challenge.
    pub(super) fn is_against_the_clock(&self) -> bool {
        self.solo || self.rival.is_some()
    }

    pub(super) fn recorded_player(&self) -> Option<PlayerId> {
        self.rival.as_ref().map(|&(player, _)| player)
    }

    /// Piles that show another face than the present clues do.
    pub(super) fn other_clues(&self, rng: &mut GameRng) -> Clues {
        loop {
            let clues = Clues::shuffled(self.lineup(), rng);
            if clues.showing(&self.discards) != self.clues() {
                return clues;
            }
        }
    }

    pub(super) fn is_wanted(&self, suspect: Suspect) -> bool {
        self.suspects.get(suspect.index()) == Some(&self.clues())
    }

    /// The piles that can lose a clue after the open race.
    pub(super) fn spare_piles(&self) -> Vec<Pile> {
        self.clues.spare(&self.discards)
    }

    /// The piles from which the last discard could have come.
    pub(super) fn last_spare_piles(&self) -> Vec<Pile> {
        self.discards.split_last().map_or_else(Vec::new, |(_, earlier)| self.clues.spare(earlier))
    }

    /// With `memory`, a card that somebody holds has no face until the game is over.
    pub fn cards(&self, memory: bool) -> Vec<Card> {
        let mut cards: Vec<_> =
            self.suspects.iter().map(|&face| Card { face: Some(face), holder: None }).collect();
        for own in &self.holdings {
            for held in &own.held {
                let card = &mut cards[held.index()];
                card.holder = Some(own.player);
                card.face.take_if(|_| memory && !self.is_over());
            }
        }
        cards
    }

    pub(super) fn races_done(&self) -> u8 {
        self.races.len() as u8
    }

    /// Whether every race has been run.
    pub(super) fn is_complete(&self) -> bool {
        self.races_done() >= self.lineup().races()
    }

    pub(super) fn is_over(&self) -> bool {
        self.cut_short || self.is_complete()
    }

    /// Once the game is over: those with the most cards or, in a challenge, the least time. Nobody
    /// wins with no card, against nobody, or by giving up a game for one.
    pub(super) fn winners(&self) -> Vec<PlayerId> {
        let is_timed = self.rival.is_some();
        let has_result =
            if self.is_against_the_clock() { !self.cut_short } else { self.holdings.len() > 1 };
        if !(self.is_over() && has_result) {
            return Vec::new();
        }
        let score = |own: &Holdings| match own.held.len() {
            _ if is_timed => Some(-i64::from(own.total_ms)),
            0 => None,
            cards => Some(cards as i64),
        };
        let best = self.holdings.iter().filter_map(score).max();
        let winners = self.holdings.iter().filter(|own| best.is_some() && score(own) == best);
        winners.map(|own| own.player).collect()
    }

    /// Most cards first.
    pub fn standings(&self) -> Vec<Standing> {
        let most = self.holdings.iter().map(|own| own.reactions_ms.len()).max().unwrap_or(0);
        let mut standings: Vec<_> = self.holdings.iter().map(|own| own.standing(most)).collect();
        standings.sort_by_key(|standing| Reverse(standing.cards));
        standings
    }
}
