//! What a room's screen asks of a game's, and the one place in this crate that lists the games.

use std::time::Instant;

use photofinish_protocol::{GameKind, GameView, Move, RefusalCode, Setup};
use ratatui::layout::Rect;

use super::{Canvas, Input, face_up};
use crate::{
    client::Snapshot,
    text::{Lang, texts},
};

texts! {
    dr_shark_pitch()
        "Spies search a pool by touch. It cannot be played here yet.",
        "Des espions fouillent une piscine à tâtons. Pas encore jouable ici.";
}

/// The screen of the game that is running, or that has just finished.
#[derive(Debug)]
pub enum GameScreen {
    FaceUp(face_up::Table),
}

/// The places that a game's screen leaves for the room to fill.
pub struct Margins {
    /// One line, for the room's keys.
    pub keys: Rect,
    /// Where a passing notice hides the least. It is filled from the bottom.
    pub notices: Rect,
    /// What a pause may cover.
    pub board: Rect,
}

impl GameScreen {
    pub fn of(game: &GameView) -> Option<Self> {
        match game {
            GameView::FaceUp(_) => Some(Self::FaceUp(face_up::Table::default())),
            GameView::DrShark(_) => None,
        }
    }

    /// Call it at each change of view.
    pub fn see(&mut self, room: &Snapshot, now: Instant) {
        match self {
            Self::FaceUp(table) => table.see(room, now),
        }
    }

    pub fn press(&mut self, input: &Input, room: &Snapshot, now: Instant) -> Option<Move> {
        match self {
            Self::FaceUp(table) => table.press(input, room, now),
        }
    }

    /// Whether the game's screen shows this refusal in its own way.
    pub fn absorbs(&mut self, refusal: RefusalCode) -> bool {
        match self {
            Self::FaceUp(table) => table.absorbs(refusal),
        }
    }

    /// Whether play is still on show, as it is for a moment after the game's end.
    pub fn is_in_play(&self, room: &Snapshot, now: Instant) -> bool {
        match self {
            Self::FaceUp(table) => table.is_in_play(room, now),
        }
    }

    pub fn draw_play(&self, canvas: &mut Canvas, room: &Snapshot, now: Instant) -> Option<Margins> {
        match self {
            Self::FaceUp(table) => table.draw(canvas, room, now),
        }
    }

    pub fn draw_results(&self, canvas: &mut Canvas, area: Rect, room: &Snapshot) {
        match self {
            Self::FaceUp(_) => face_up::draw_results(canvas, area, room),
        }
    }
}

pub fn title(game: GameKind) -> &'static str {
    match game {
        GameKind::FaceUp => "Face Up",
        GameKind::DrShark => "Dr. Shark",
    }
}

pub fn pitch(game: GameKind, lang: Lang) -> String {
    match game {
        GameKind::FaceUp => lang.face_up_pitch(),
        GameKind::DrShark => lang.dr_shark_pitch(),
    }
}

/// In paragraphs.
pub fn rules(game: GameKind, lang: Lang) -> Vec<String> {
    match game {
        GameKind::FaceUp => face_up::rules(lang),
        GameKind::DrShark => vec![lang.dr_shark_pitch()],
    }
}

/// A word to the host about settings that go badly together.
pub fn advice(setup: &Setup, lang: Lang) -> Option<String> {
    match setup {
        Setup::FaceUp(settings) => face_up::advice(settings, lang),
        Setup::DrShark(_) => None,
    }
}
