//! How a bot searches sectors A, B and C.

use photofinish_protocol::dr_shark::{Clue, Felt, Handle, Move, Search, Sector, Shape, Texture};
use rand::prelude::*;

use super::{Planner, REACHING_S, read_shape, read_texture};

/// Sharks seldom allow more pulls than this.
const LIKELY_PULLS: usize = 4;

/// What a bot believes of a piece within reach, rightly or not.
#[derive(Debug)]
pub(super) struct Belief {
    handle: Handle,
    shape: Option<Shape>,
    texture: Option<Texture>,
}

impl Planner<'_> {
    /// Feels piece after piece until one will do.
    pub(super) fn search_blind(&mut self, search: &Search, beliefs: &mut Vec<Belief>) -> Move {
        beliefs.retain(|known| search.reach.contains(&Some(known.handle)));
        let aid = &search.aid;
        let usual = self.valuation.mean_worth(|clue| aid.allows(clue.into()));
        for (pad, felt) in self.private.reach.iter().enumerate() {
            let Some(felt) = felt else { continue };
            let at = beliefs.iter().position(|known| known.handle == felt.handle);
            let at = at.unwrap_or_else(|| {
                beliefs.push(Belief { handle: felt.handle, shape: None, texture: None });
                beliefs.len() - 1
            });
            let known = &mut beliefs[at];
            let allowed = match search.sector {
                Sector::A => aid.shapes.contains(&self.trace(pad, felt, known)),
                _ => aid.textures.contains(&self.rub(pad, felt, known)),
            };
            if allowed
                && self.estimate_worth(search, pad, felt, known).is_none_or(|worth| worth >= usual)
            {
                return self.after(REACHING_S, Move::Pull { piece: felt.handle });
            }
        }
        self.after(REACHING_S, Move::Stir)
    }

    /// What the piece seems to be worth, if there is time to pass over a poor one.
    fn estimate_worth(
        &mut self,
        search: &Search,
        pad: usize,
        felt: &Felt,
        known: &mut Belief,
    ) -> Option<f64> {
        let (tracing, rubbing) = (self.skill.tracing, self.skill.rubbing);
        let one_pull = 1.5 * (tracing + rubbing) + REACHING_S;
        let needed = match (search.sector, search.kept.len()) {
            (Sector::A, kept) => one_pull * LIKELY_PULLS.saturating_sub(kept).max(2) as f64,
            (Sector::B, _) => one_pull * search.aid.textures.len() as f64,
            // The first piece settles the texture. After it, only one piece in five will do.
            (_, 0) => 2.5 * (Texture::ALL.len() as f64 * rubbing + REACHING_S),
            _ => return None,
        };
        if !self.skill.choosy || self.seconds_left() < needed {
            return None;
        }
        let texture = self.rub(pad, felt, known);
        let shape = (search.sector != Sector::C).then(|| self.trace(pad, felt, known));
        Some(self.valuation.mean_worth(|clue: Clue| {
            clue.category().texture() == texture && shape.is_none_or(|shape| shape == clue.shape())
        }))
    }

    fn trace(&mut self, pad: usize, felt: &Felt, known: &mut Belief) -> Shape {
        *known.shape.get_or_insert_with(|| {
            self.dwell_on(pad, self.skill.tracing);
            let shape = read_shape(felt);
            let [socket, tab] = shape.sides();
            let one_side_off =
                |other: &Shape| (other.sides()[0] == socket) != (other.sides()[1] == tab);
            self.misread(shape, Shape::ALL.into_iter().filter(one_side_off))
        })
    }

    fn rub(&mut self, pad: usize, felt: &Felt, known: &mut Belief) -> Texture {
        *known.texture.get_or_insert_with(|| {
            self.dwell_on(pad, self.skill.rubbing);
            let texture = read_texture(felt);
            self.misread(texture, Texture::ALL.into_iter().filter(|&other| other != texture))
        })
    }

    fn misread<T: Copy>(&mut self, read: T, lookalikes: impl Iterator<Item = T>) -> T {
        if self.errs() { lookalikes.choose(self.rng).unwrap_or(read) } else { read }
    }
}
