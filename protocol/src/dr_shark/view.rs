//! What players and watchers see of Dr. Shark.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Category, Clue, Design, Felt, Handle, News, Piece, Proof, Service, Shape, Texture, Together,
    Touch, Verb,
};
use crate::{
    PlayerId,
    diff::{diff_fields, diff_whole},
    word_enum::word_enum,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DrSharkView {
    /// The box. It never changes.
    pub designs: Cow<'static, [Design]>,
    /// The spaces that this game uses.
    pub spaces: Vec<Space>,
    /// In turn order, without those who have left for good.
    pub spies: Vec<Spy>,
    pub dossiers: Vec<Dossier>,
    pub pool: Pool,
    /// 0 while the pawns are placed.
    pub round: u8,
    pub rounds: u8,
    /// Null once the game is finished. When all dive together, null except for a Service.
    pub turn: Option<Turn>,
    /// Set when the server places, moves or dives for a spy whose time ran out. Null again at the
    /// next of those that is made in time, and when a turn's search is over or missed.
    pub timed_out: Option<Timeout>,
    /// Null unless the turn's task is `search`.
    pub search: Option<Search>,
    /// Null when spies take turns.
    pub together: Option<Together>,
    /// The last four items, oldest first.
    pub news: Vec<News>,
    /// Empty until the game is finished, and after it if nobody won.
    pub winners: Vec<PlayerId>,
}

impl DrSharkView {
    pub fn spy(&self, player: PlayerId) -> Option<&Spy> {
        self.spies.iter().find(|spy| spy.player == player)
    }

    /// What this spy is asked to do now, at either pace.
    pub fn turn_of(&self, player: PlayerId) -> Option<Turn> {
        let divers = self.together.iter().flat_map(|together| &together.divers);
        divers.filter_map(|diver| diver.turn).chain(self.turn).find(|turn| turn.spy == player)
    }

    /// This spy's search, at either pace.
    pub fn search_of(&self, player: PlayerId) -> Option<&Search> {
        match &self.together {
            Some(together) => together.divers.iter().find(|it| it.spy == player)?.search.as_ref(),
            None => self.search.as_ref().filter(|_| self.turn_of(player).is_some()),
        }
    }

    pub fn includes(&self, player: PlayerId) -> bool {
        self.spy(player).is_some()
    }

    pub fn dossier(&self, id: DossierId) -> Option<&Dossier> {
        self.dossiers.get(id.index())
    }
}

/// Every list is empty unless it is this player's turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DrSharkPrivateView {
    /// The moves that this player may send now. `pull`, `stir` and `rummage` also wait for the
    /// search's `ready_at`.
    pub can: Vec<Verb>,
    /// Where `move` may go.
    pub spaces: Vec<Space>,
    /// What lies on each pad of the search's `reach`.
    pub reach: Vec<Option<Felt>>,
    /// The largest size for `grab`, or 0.
    pub largest_handful: u8,
    /// What `pick` may name.
    pub picks: Vec<Handle>,
    /// What `hire` may ask for.
    pub offers: Vec<Offer>,
    /// When all dive together: the sector that they have chosen, which nobody else is told yet.
    pub chosen: Option<Sector>,
}

word_enum! {
    Sector {
        /// By touch, all of different shapes.
        A,
        /// By touch, all of different textures.
        B,
        /// By touch, all of one texture.
        C,
        /// One handful, sorted by colour.
        D,
        /// One piece, by sight.
        E,
    }
}

impl Sector {
    pub fn is_blind(self) -> bool {
        matches!(self, Self::A | Self::B | Self::C)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Space {
    pub sector: Sector,
    pub dark: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spy {
    pub player: PlayerId,
    pub dossier: DossierId,
    /// Null until the pawn is placed.
    pub space: Option<Space>,
    pub touch: Touch,
    pub search_s: u32,
}

/// An index into the view's `dossiers`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct DossierId(pub u8);

impl DossierId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Dossier {
    /// One spy, or a team. Those who have left stay listed.
    pub spies: Vec<PlayerId>,
    /// In the order in which they were completed.
    pub tokens: Vec<Proof>,
    /// In the order of the box.
    pub loose: Vec<Clue>,
    /// What the proofs that are begun still need, the nearest to completion first.
    pub lacks: Vec<Lack>,
    pub score: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Lack {
    pub clue: Clue,
    pub shape: Shape,
    pub texture: Texture,
    /// How many pieces its proof lacks, this one included.
    pub missing: u8,
    /// How many copies the pool holds, which anybody could count from the dossiers.
    pub in_pool: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pool {
    pub clues: u8,
    pub sharks: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Turn {
    pub spy: PlayerId,
    pub task: Task,
    /// On the game clock: the CLAP of a search, or when the server acts for the spy. Null if
    /// there is no limit.
    pub until: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Timeout {
    pub spy: PlayerId,
    /// `place`, `move` or `dive`.
    pub task: Task,
}

word_enum! {
    Task { Place, Move, Dive, Search, Service }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Search {
    pub sector: Sector,
    /// Set by a countdown, a pause or a restart: until then the lists of pieces to choose from are empty, and
    /// the search loses no time.
    pub covered_until: Option<u64>,
    /// When the next `pull`, `stir` or `rummage` may come.
    pub ready_at: u64,
    /// What the spy has so far.
    pub kept: Vec<Piece>,
    pub aid: Aid,
    /// A, B and C: six pads. One is null when the pool cannot fill it.
    pub reach: Vec<Option<Handle>>,
    /// D: empty until it is grabbed. A piece that is picked leaves it.
    pub handful: Vec<Found>,
    /// D: the pieces of the handful that are on their piles.
    pub sorted: Vec<Handle>,
    /// D: the colours that have a shark on their pile.
    pub lost: Vec<Category>,
    /// E: up to 24 pieces.
    pub heap: Vec<Found>,
    /// When all dive together: the last few pieces of `reach` or `heap` that somebody else took.
    pub gone: Vec<Handle>,
    /// When all dive together: the first shark or mistake, which went back and cost only time.
    pub forgiven: Option<Piece>,
}

/// The shapes and textures that the next pull may have. Any other breaks the method.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Aid {
    pub shapes: Vec<Shape>,
    pub textures: Vec<Texture>,
}

impl Aid {
    pub fn allows(&self, piece: Piece) -> bool {
        self.shapes.contains(&piece.shape) && self.textures.contains(&piece.texture())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Found {
    pub handle: Handle,
    pub piece: Piece,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Offer {
    pub service: Service,
    /// The dossiers from which any loose piece may be taken.
    pub from: Vec<DossierId>,
    /// How many of one's own loose pieces must be given.
    pub gives: u8,
}

diff_fields! { DrSharkView {
    designs, spaces, spies, dossiers, pool, round, rounds, turn, timed_out, search, together, news, winners
} }
diff_fields!(DrSharkPrivateView { can, spaces, reach, largest_handful, picks, offers, chosen });
diff_fields!(Dossier { spies, tokens, loose, lacks, score });
diff_fields! { Search {
    sector, covered_until, ready_at, kept, aid, reach, handful, sorted, lost, heap, gone, forgiven
} }
diff_fields!(Lack { clue, shape, texture, missing, in_pool });
diff_whole!(
    Cow<'static, [Design]>,
    Space,
    Spy,
    Pool,
    Turn,
    Timeout,
    News,
    Verb,
    Felt,
    Handle,
    Offer
);
diff_whole!(Proof, Clue, Shape, Texture, Category, Sector, Piece, Aid, Found);
