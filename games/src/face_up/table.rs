//! What is settled in a game: the cards, their holders and the clues to come.

use std::cmp::Reverse;

use photofinish_protocol::{
    PlayerId,
    face_up::{Call, Card, Face, Finisher, Miss, Pile, Placing, Standing, Suspect, Verdict},
    history::Feat,
};
use serde::{Deserialize, Serialize};

use super::Clues;
use crate::GameRng;

/// Two rounds. Each has a first race, and one more for each of the 16 clues that can leave.
pub const RACES: u8 = 34;
/// How far above a player's usual credit one must be, to be marked in the photo finish.
const UNUSUAL_CREDIT_MS: u32 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Outcome {
    Dealt {
        players: Vec<PlayerId>,
        suspects: Vec<Face>,
        clues: Clues,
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
    /// The player's cards go back to the table.
    Withdrew {
        player: PlayerId,
    },
    /// The host ended the game before its last race.
    CutShort,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    suspects: Vec<Face>,
    holdings: Vec<Holdings>,
    /// Whether the game was dealt for one player.
    solo: bool,
    clues: Clues,
    discards: Vec<Pile>,
    pub(super) races_done: u8,
    pub(super) last: Option<Verdict>,
    cut_short: bool,
}

/// One player's cards and statistics.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Holdings {
    player: PlayerId,
    /// The most recently won comes last.
    pub held: Vec<Suspect>,
    pub wrong_calls: u32,
    pub total_ms: u32,
    steals: u8,
    defences: u8,
    reactions_ms: Vec<u32>,
    /// In rising order.
    credits_ms: Vec<u32>,
    /// For the room's records, which leave out what is too quick for a person.
    quickest_ms: Option<u32>,
    closest_win_ms: Option<u32>,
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
            Outcome::Penalty { player, miss, .. } => {
                if let Some(own) = self.holdings_mut(*player) {
                    own.wrong_calls = miss.number;
                    own.held.retain(|&held| Some(held) != miss.forfeited);
                }
            }
            Outcome::Verdict { verdict, discard } => {
                self.award(verdict);
                verdict.finish.iter().for_each(|finisher| self.note_reaction(finisher));
                self.discards.extend(discard);
                self.races_done += 1;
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
            Outcome::Redrawn { clues } => self.clues = clues.clone(),
            Outcome::Withdrew { player } => self.holdings.retain(|own| own.player != *player),
            Outcome::CutShort => self.cut_short = true,
        }
    }

    fn award(&mut self, verdict: &Verdict) {
        if let Some(robbed) = verdict.from.and_then(|from| self.holdings_mut(from)) {
            robbed.held.retain(|&held| held != verdict.suspect);
        }
        let Some(own) = self.holdings_mut(verdict.winner) else { return };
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
        if finisher.placing != Placing::Wrong
            && let Some(own) = self.holdings_mut(finisher.player)
        {
            let own_ms = finisher.reaction_ms.saturating_sub(finisher.handicap_ms);
            own.reactions_ms.push(own_ms);
            if !finisher.uncredited {
                own.credits_ms.push(finisher.credit_ms);
                own.credits_ms.sort_unstable();
            }
            if !finisher.too_quick {
                keep_least(&mut own.quickest_ms, own_ms);
            }
            if finisher.placing == Placing::Won {
                own.total_ms = own.total_ms.saturating_add(own_ms);
            }
        }
    }

    /// A credit is unusual if it is far above the median of at least three earlier ones.
    pub(super) fn mark_if_unusual(&self, finisher: Finisher) -> Finisher {
        let earlier = self.holdings(finisher.player).map(|own| &own.credits_ms);
        let usual = earlier.filter(|it| it.len() >= 3).map(|it| it[it.len() / 2]);
        let unusual = usual.is_some_and(|usual| finisher.credit_ms > usual + UNUSUAL_CREDIT_MS);
        Finisher { unusual, ..finisher }
    }

    /// Notes by how much the last race was won, if a second right claim came.
    fn note_margin(&mut self) {
        let finish = self.last.iter().flat_map(|verdict| &verdict.finish).copied();
        let mut right = finish.filter(|finisher| finisher.placing != Placing::Wrong);
        if let (Some(first), Some(second)) = (right.next(), right.next())
            && first.placing == Placing::Won
            && !first.too_quick
            && let Some(own) = self.holdings_mut(first.player)
        {
            keep_least(&mut own.closest_win_ms, second.reaction_ms.abs_diff(first.reaction_ms));
        }
    }

    pub(super) fn feats(&self) -> Vec<(PlayerId, Feat, u32)> {
        let of = |own: &Holdings| {
            [(Feat::QuickestReaction, own.quickest_ms), (Feat::ClosestFinish, own.closest_win_ms)]
                .map(|(feat, ms)| Some((own.player, feat, ms?)))
        };
        self.holdings.iter().flat_map(of).flatten().collect()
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
        self.clues.showing(&self.discards)
    }

    /// Piles that show another face than the present ones do.
    pub(super) fn other_clues(&self, rng: &mut GameRng) -> Clues {
        loop {
            let clues = Clues::shuffled(rng);
            if clues.showing(&self.discards) != self.clues() {
                return clues;
            }
        }
    }

    pub(super) fn is_wanted(&self, suspect: Suspect) -> bool {
        self.suspects[suspect.index()] == self.clues()
    }

    /// The piles that can lose a clue after the open race.
    pub(super) fn spare_piles(&self) -> Vec<Pile> {
        self.clues.spare(&self.discards)
    }

    /// The piles from which the last discard could have come.
    pub(super) fn last_spare_piles(&self) -> Vec<Pile> {
        self.discards.split_last().map_or_else(Vec::new, |(_, earlier)| self.clues.spare(earlier))
    }

    pub fn cards(&self) -> Vec<Card> {
        let mut cards: Vec<_> =
            self.suspects.iter().map(|&face| Card { face, holder: None }).collect();
        for own in &self.holdings {
            own.held.iter().for_each(|held| cards[held.index()].holder = Some(own.player));
        }
        cards
    }

    pub(super) fn is_over(&self) -> bool {
        self.cut_short || self.races_done >= RACES
    }

    /// Those with the most cards, once the game is over. Nobody wins with no card, against nobody,
    /// or by giving up a game for one.
    pub(super) fn winners(&self) -> Vec<PlayerId> {
        let has_result = if self.solo { !self.cut_short } else { self.holdings.len() > 1 };
        let most = self.holdings.iter().map(|own| own.held.len()).max();
        let to_win = most.filter(|&cards| self.is_over() && has_result && cards > 0);
        let winners = self.holdings.iter().filter(|own| Some(own.held.len()) == to_win);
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

impl Holdings {
    fn empty(player: PlayerId) -> Self {
        Self {
            player,
            held: Vec::new(),
            wrong_calls: 0,
            total_ms: 0,
            steals: 0,
            defences: 0,
            reactions_ms: Vec::new(),
            credits_ms: Vec::new(),
            quickest_ms: None,
            closest_win_ms: None,
        }
    }

    fn standing(&self, most_reactions: usize) -> Standing {
        let mut reactions = self.reactions_ms.clone();
        reactions.sort_unstable();
        let median_of = |count: usize| {
            Some(reactions.get(count.checked_sub(1)? / 2)?.midpoint(*reactions.get(count / 2)?))
        };
        Standing {
            player: self.player,
            cards: self.held.len() as u8,
            steals: self.steals,
            defences: self.defences,
            wrong_calls: self.wrong_calls,
            best_ms: reactions.first().copied(),
            median_ms: median_of(reactions.len()),
            comparable_median_ms: median_of(most_reactions),
        }
    }
}

fn keep_least(least: &mut Option<u32>, value: u32) {
    *least = Some(least.map_or(value, |least| least.min(value)));
}
