//! One player's cards and statistics.

use photofinish_protocol::{
    PlayerId,
    face_up::{Finisher, Standing, Suspect},
};

/// How far above a player's usual credit one must be, to be marked in the photo finish.
const UNUSUAL_CREDIT_MS: u32 = 100;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Holdings {
    pub player: PlayerId,
    /// The most recently won comes last.
    pub held: Vec<Suspect>,
    pub wrong_calls: u32,
    pub total_ms: u32,
    pub races_won: u8,
    pub steals: u8,
    pub defences: u8,
    /// Their right claims: the race's number from 0, and the reaction without handicap.
    pub reactions_ms: Vec<(usize, u32)>,
    pub was_too_quick: bool,
    /// In rising order.
    credits_ms: Vec<u32>,
    /// For the room's records, which leave out what is too quick for a person.
    pub quickest_ms: Option<u32>,
    pub closest_win_ms: Option<u32>,
}

impl Holdings {
    pub fn empty(player: PlayerId) -> Self {
        Self {
            player,
            held: Vec::new(),
            wrong_calls: 0,
            total_ms: 0,
            races_won: 0,
            steals: 0,
            defences: 0,
            reactions_ms: Vec::new(),
            was_too_quick: false,
            credits_ms: Vec::new(),
            quickest_ms: None,
            closest_win_ms: None,
        }
    }

    /// Notes a right claim. `is_timed` adds it to their total.
    pub fn note_reaction(&mut self, race: usize, finisher: &Finisher, is_timed: bool) {
        let own_ms = finisher.reaction_ms.saturating_sub(finisher.handicap_ms);
        self.reactions_ms.push((race, own_ms));
        if !finisher.uncredited {
            self.credits_ms.push(finisher.credit_ms);
            self.credits_ms.sort_unstable();
        }
        if finisher.too_quick {
            self.was_too_quick = true;
        } else {
            keep_least(&mut self.quickest_ms, own_ms);
        }
        if is_timed {
            self.total_ms = self.total_ms.saturating_add(own_ms);
        }
    }

    /// A credit is unusual if it is far above the median of at least three earlier ones.
    pub fn is_unusual(&self, credit_ms: u32) -> bool {
        let earlier = &self.credits_ms;
        earlier.len() >= 3 && credit_ms > earlier[earlier.len() / 2] + UNUSUAL_CREDIT_MS
    }

    pub fn standing(&self, most_reactions: usize) -> Standing {
        let mut reactions: Vec<_> = self.reactions_ms.iter().map(|&(_, ms)| ms).collect();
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

pub(super) fn keep_least(least: &mut Option<u32>, value: u32) {
    *least = Some(least.map_or(value, |least| least.min(value)));
}
