//! How a bot searches sectors A, B and C.

use photofinish_protocol::{
    Move,
    dr_shark::{Clue, Felt, Handle, Search, Sector, Shape, Texture},
};
use rand::prelude::*;

use super::{REACHING_S, Thought, read_shape, read_texture};

/// Sharks seldom allow more pulls than this.
const LIKELY_PULLS: usize = 5;

/// What a bot believes of a piece within reach, rightly or not.
#[derive(Debug)]
pub(super) struct Impression {
    handle: Handle,
    shape: Option<Shape>,
    texture: Option<Texture>,
}

impl Thought<'_> {
    /// Feels piece after piece until one will do.
    pub(super) fn grope(&mut self, search: &Search, impressions: &mut Vec<Impression>) -> Move {
        impressions.retain(|known| search.reach.contains(&Some(known.handle)));
        let aid = &search.aid;
        let usual = self.wants.mean_worth(|clue| aid.allows(clue.into()));
        for (pad, felt) in self.private.reach.iter().enumerate() {
            let Some(felt) = felt else { continue };
            let at = impressions.iter().position(|known| known.handle == felt.handle);
            let at = at.unwrap_or_else(|| {
                impressions.push(Impression { handle: felt.handle, shape: None, texture: None });
                impressions.len() - 1
            });
            let known = &mut impressions[at];
            let allowed = match search.sector {
                Sector::A => aid.shapes.contains(&self.trace(pad, felt, known)),
                _ => aid.textures.contains(&self.rub(pad, felt, known)),
            };
            if allowed && (!self.has_leisure(search) || self.weigh(pad, felt, known) >= usual) {
                return self.after(REACHING_S, Move::Pull { piece: felt.handle });
            }
        }
        self.after(REACHING_S, Move::Stir)
    }

    fn has_leisure(&self, search: &Search) -> bool {
        let pulls_left = match search.sector {
            Sector::A => LIKELY_PULLS.saturating_sub(search.kept.len()).max(2),
            Sector::B => search.aid.textures.len() + 1,
            // Only one piece in five has the texture: none is worth passing over.
            _ if !search.kept.is_empty() => return false,
            _ => LIKELY_PULLS,
        };
        let one_pull = 1.5 * (self.skill.tracing + self.skill.rubbing) + REACHING_S;
        self.skill.choosy && self.seconds_left() > one_pull * pulls_left as f64
    }

    fn weigh(&mut self, pad: usize, felt: &Felt, known: &mut Impression) -> f64 {
        let feel = (self.trace(pad, felt, known), self.rub(pad, felt, known));
        self.wants.mean_worth(|clue: Clue| (clue.shape(), clue.category().texture()) == feel)
    }

    fn trace(&mut self, pad: usize, felt: &Felt, known: &mut Impression) -> Shape {
        *known.shape.get_or_insert_with(|| {
            self.linger(pad, self.skill.tracing);
            let shape = read_shape(felt);
            let [socket, tab] = shape.sides();
            let one_side_off =
                |other: &Shape| (other.sides()[0] == socket) != (other.sides()[1] == tab);
            self.misread(shape, Shape::ALL.iter().copied().filter(one_side_off))
        })
    }

    fn rub(&mut self, pad: usize, felt: &Felt, known: &mut Impression) -> Texture {
        *known.texture.get_or_insert_with(|| {
            self.linger(pad, self.skill.rubbing);
            let texture = read_texture(felt);
            self.misread(texture, Texture::ALL.iter().copied().filter(|&other| other != texture))
        })
    }

    fn misread<T: Copy>(&mut self, read: T, lookalikes: impl Iterator<Item = T>) -> T {
        if self.slips() { lookalikes.choose(self.chance).unwrap_or(read) } else { read }
    }
}
