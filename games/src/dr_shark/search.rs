//! One search as it stands, and what each sector's method makes of it.

use photofinish_protocol::{
    PlayerId,
    dr_shark::{
        Aid, Category, Clue, Ending, Found, Handle, IllegalMove, PADS, Piece, Sector, Shape,
        Texture,
    },
};

use super::{Hidden, Outcome, pool::Pool};

/// The pieces that sector E turns up at once.
pub(super) const HEAP: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Search {
    pub spy: PlayerId,
    pub sector: Sector,
    /// When the clock last started, or will start again.
    pub resumes: u64,
    pub until: u64,
    pub ready_at: u64,
    pub kept: Vec<Piece>,
    /// The piece that ended a blind search.
    pub fatal_piece: Option<Piece>,
    /// Whether a first shark or mistake is forgiven, as it is when all dive together.
    forgives: bool,
    /// The shark or the mistake that did not end a blind search.
    pub forgiven: Option<Piece>,
    pub reach: [Option<Hidden>; PADS],
    /// The handful of sector D, or the heap of sector E.
    pub face_up: Vec<Found>,
    pub grabbed: bool,
    pub sorted: Vec<Handle>,
    /// What sector E has turned up since it last went through the whole pool.
    pub seen: Vec<Piece>,
    /// The last few pieces that others took from the reach or the heap.
    pub gone: Vec<Handle>,
    /// Set once it is over, if it must wait to be filed with the others.
    pub ending: Option<Ending>,
}

impl Search {
    pub fn new(spy: PlayerId, sector: Sector, at: u64, until: u64, forgives: bool) -> Self {
        Self {
            spy,
            sector,
            resumes: at,
            until,
            ready_at: at,
            kept: Vec::new(),
            fatal_piece: None,
            forgives,
            forgiven: None,
            reach: [None; PADS],
            face_up: Vec::new(),
            grabbed: false,
            sorted: Vec::new(),
            seen: Vec::new(),
            gone: Vec::new(),
            ending: None,
        }
    }

    pub fn apply(&mut self, outcome: &Outcome, pool: &mut Pool) {
        match *outcome {
            Outcome::Reached { ref pieces, ready_at } => {
                self.reach = std::array::from_fn(|pad| pieces.get(pad).copied());
                self.ready_at = ready_at;
            }
            Outcome::Pulled { piece, kept, forgiven, next, ready_at } => {
                let holds = |pad: &&mut Option<Hidden>| pad.is_some_and(|on| on.handle == piece);
                let pad = self.reach.iter_mut().find(holds);
                match pad.and_then(|pad| std::mem::replace(pad, next)) {
                    Some(pulled) if kept => self.keep(pulled.piece, pool),
                    Some(pulled) if forgiven => self.forgiven = Some(pulled.piece),
                    pulled => self.fatal_piece = pulled.map(|pulled| pulled.piece),
                }
                self.ready_at = ready_at;
            }
            Outcome::Grabbed { ref handful } => {
                self.face_up.clone_from(handful);
                self.grabbed = true;
            }
            Outcome::Sorted { piece } => self.sorted.push(piece),
            Outcome::Rummaged { ref heap, ready_at } => {
                self.face_up.clone_from(heap);
                self.seen.extend(heap.iter().map(|found| found.piece));
                if self.seen.len() >= pool.size() || heap.len() < HEAP {
                    self.seen.clear();
                }
                self.ready_at = ready_at;
            }
            Outcome::Picked { piece } => {
                if let Some(at) = self.face_up.iter().position(|found| found.handle == piece) {
                    let picked = self.face_up.remove(at);
                    self.sorted.retain(|&handle| handle != piece);
                    self.keep(picked.piece, pool);
                }
            }
            Outcome::Lost { piece, next } => {
                for pad in
                    self.reach.iter_mut().filter(|pad| pad.is_some_and(|it| it.handle == piece))
                {
                    *pad = next;
                }
                if let Some(at) = self.face_up.iter().position(|found| found.handle == piece) {
                    let next = next.map(|Hidden { handle, piece, .. }| Found { handle, piece });
                    self.face_up.splice(at..=at, next);
                }
                self.gone.push(piece);
                self.gone.drain(..self.gone.len().saturating_sub(HEAP));
            }
            Outcome::Surfaced { ending } => self.ending = Some(ending),
            Outcome::Covered { resumes, until } => (self.resumes, self.until) = (resumes, until),
            _ => {}
        }
    }

    fn keep(&mut self, piece: Piece, pool: &mut Pool) {
        if piece.clue.is_some_and(|clue| pool.clues.remove(clue)) {
            self.kept.push(piece);
        }
    }

    pub fn is_open(&self) -> bool {
        self.ending.is_none()
    }

    /// The pieces that are out of the pool until the search is over.
    pub fn handful(&self) -> impl Iterator<Item = Piece> {
        self.face_up.iter().filter(|_| self.grabbed).map(|found| found.piece)
    }

    /// The pieces that the spy can feel or see, which are still in the pool for others to take.
    pub fn in_front(&self) -> Vec<Found> {
        let reach =
            self.reach.iter().flatten().map(|it| Found { handle: it.handle, piece: it.piece });
        reach.chain(self.face_up.iter().copied().filter(|_| !self.grabbed)).collect()
    }

    pub fn clues(&self) -> Vec<Clue> {
        self.kept.iter().filter_map(|piece| piece.clue).collect()
    }

    /// The pieces that are shown going back to the pool when the search ends.
    pub fn returned(&self) -> Vec<Piece> {
        self.handful().chain(self.fatal_piece).collect()
    }

    pub fn aid(&self) -> Aid {
        let (mut shapes, mut textures) = (Shape::ALL.to_vec(), Texture::ALL.to_vec());
        for piece in &self.kept {
            match self.sector {
                Sector::A => shapes.retain(|&shape| shape != piece.shape),
                Sector::B | Sector::D => textures.retain(|&texture| texture != piece.texture()),
                Sector::C => textures.retain(|&texture| texture == piece.texture()),
                Sector::E => textures.clear(),
            }
        }
        Aid { shapes, textures }
    }

    pub fn may_forgive(&self) -> bool {
        self.forgives && self.forgiven.is_none()
    }

    pub fn is_sorting(&self) -> bool {
        self.grabbed && self.sorted.len() < self.face_up.len()
    }

    pub fn lost(&self) -> Vec<Category> {
        let piece = |&handle| Some(self.face_up.iter().find(|it| it.handle == handle)?.piece);
        let sharks = self.sorted.iter().filter_map(piece).filter(|piece| piece.is_shark());
        let mut lost: Vec<_> = sharks.skip(self.forgives.into()).map(|it| it.category).collect();
        lost.sort();
        lost.dedup();
        lost
    }

    /// Why this face-up piece cannot be picked, if it cannot.
    pub fn pick_error(&self, piece: Piece) -> Option<IllegalMove> {
        if self.is_sorting() {
            Some(IllegalMove::NotAllSorted)
        } else if piece.is_shark() {
            Some(IllegalMove::Shark)
        } else if self.lost().contains(&piece.category) {
            Some(IllegalMove::ColourLost)
        } else if self.kept.iter().any(|kept| kept.category == piece.category) {
            Some(IllegalMove::ColourKept)
        } else {
            None
        }
    }

    pub fn picks(&self) -> Vec<Handle> {
        let allowed = self.face_up.iter().filter(|found| self.pick_error(found.piece).is_none());
        allowed.map(|found| found.handle).collect()
    }

    /// Whether nothing more could be kept. It depends on nothing that is hidden.
    pub fn is_complete(&self, pool: &Pool) -> bool {
        if self.grabbed {
            return !self.is_sorting() && self.picks().is_empty();
        }
        let aid = self.aid();
        !pool.clues.iter().any(|&clue| aid.allows(clue.into()))
    }
}
