//! What one spy, or one team, has gathered.

use std::cmp::Reverse;

use photofinish_protocol::{
    PlayerId,
    dr_shark::{self as wire, Clue, Lack, Proof},
};

use super::pool::{Clues, Pool};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Dossier {
    pub spies: Vec<PlayerId>,
    pub tokens: Vec<Proof>,
    pub loose: Clues,
}

impl Dossier {
    pub fn score(&self) -> u32 {
        let tokens: u32 = self.tokens.iter().map(|proof| u32::from(proof.design().points)).sum();
        tokens + self.loose.len() as u32
    }

    /// The proofs that would be complete after this exchange.
    pub fn completed_by(&self, gained: &[Clue], lost: &[Clue]) -> Vec<Proof> {
        let mut after = self.clone();
        after.file(gained, lost, &[]);
        let copies = |&proof: &Proof| {
            let whole = proof.clues().map(|clue| after.loose.count(clue)).min();
            std::iter::repeat_n(proof, whole.unwrap_or(0))
        };
        Proof::ALL.iter().flat_map(copies).collect()
    }

    /// The pieces of `proofs` leave the game.
    pub fn file(&mut self, gained: &[Clue], lost: &[Clue], proofs: &[Proof]) {
        self.loose.extend(gained.iter().copied());
        for clue in lost.iter().copied().chain(proofs.iter().flat_map(|proof| proof.clues())) {
            self.loose.remove(clue);
        }
        self.tokens.extend(proofs);
    }

    pub fn view(&self, pool: &Pool) -> wire::Dossier {
        let mut lacks = Vec::new();
        for held in self.loose.chunk_by(|a, b| a.proof() == b.proof()) {
            let absent = held[0].proof().clues().filter(|clue| !held.contains(clue));
            let missing = absent.clone().count() as u8;
            lacks.extend(absent.map(|clue| Lack {
                clue,
                shape: clue.shape(),
                texture: clue.category().texture(),
                missing,
                in_pool: pool.clues.count(clue) as u8,
            }));
        }
        lacks.sort_by_key(|lack| (lack.missing, Reverse(lack.clue.proof().design().points)));
        wire::Dossier {
            spies: self.spies.clone(),
            tokens: self.tokens.clone(),
            loose: self.loose.to_vec(),
            lacks,
            score: self.score(),
        }
    }
}
