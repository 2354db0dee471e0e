//! Explains an illegal move in the player's language, since the server's message is in English.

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

/// The illegal moves that can be made from the keyboard.
#[derive(Clone, Copy, Debug)]
pub enum MoveError {
    SameSector,
    SectorTaken,
    Shark,
}

impl MoveError {
    /// The reason to give if the server refuses this move as illegal.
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
