//! What is wrong with a move. The server refuses it all the same, but explains only in English.

use photofinish_protocol::{
    PlayerId,
    dr_shark::{DrSharkView, Move},
};

use crate::text::texts_by;

texts_by! {
    move_error(MoveError) {
        MoveError::SameSector =>
            "You are in that sector. Move to another.",
            "Vous êtes déjà dans ce secteur. Choisissez-en un autre.";
        MoveError::SectorTaken =>
            "That sector is taken. Choose a free one.",
            "Ce secteur est occupé. Choisissez-en un libre.";
        MoveError::Shark =>
            "A shark cannot be taken. Pick another piece.",
            "On ne prend pas un requin. Choisissez un autre indice.";
    }
}

/// Those that the keys allow.
#[derive(Clone, Copy, Debug)]
pub enum MoveError {
    SameSector,
    SectorTaken,
    Shark,
}

impl MoveError {
    /// What is to blame if this move turns out to be illegal.
    pub fn of(play: &Move, game: &DrSharkView, me: PlayerId) -> Option<Self> {
        match play {
            Move::Move { sector, .. } => {
                let is_here = game.spy(me)?.space.is_some_and(|space| space.sector == *sector);
                Some(if is_here { Self::SameSector } else { Self::SectorTaken })
            }
            Move::Pick { piece } => {
                let found = game.search.as_ref()?.heap.iter().find(|it| it.handle == *piece)?;
                found.piece.is_shark().then_some(Self::Shark)
            }
            _ => None,
        }
    }
}
