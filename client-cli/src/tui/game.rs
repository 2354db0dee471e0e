//! What a room's screen asks of a game's, and the one place in this crate that lists the games.

use std::time::Instant;

use photofinish_protocol::{
    Action, Command, GameKind, GameView, PlayerId, RefusalCode, Setup,
    dr_shark::{Hand, Touch},
};
use ratatui::layout::Rect;

pub use super::dr_shark::Practice;
use super::{Canvas, Input, dr_shark, face_up};
use crate::{client::Snapshot, text::Lang};

/// The screen of the game that is running, or that has just finished.
#[derive(Debug)]
pub enum GameScreen {
    FaceUp(face_up::Table),
    DrShark(dr_shark::Table),
}

/// The places that a game's screen leaves for the room to fill.
pub struct Margins {
    /// One line, for the room's keys.
    pub keys: Rect,
    /// Where a notice or a new line of chat hides the least. It is filled from the bottom.
    pub notices: Rect,
    /// What the chat may cover once it has been opened.
    pub chat: Rect,
    /// What a pause may cover.
    pub board: Rect,
}

impl GameScreen {
    pub fn of(game: &GameView) -> Self {
        match game {
            GameView::FaceUp(_) => Self::FaceUp(face_up::Table::default()),
            GameView::DrShark(_) => Self::DrShark(dr_shark::Table::default()),
        }
    }

    /// Call it at each change of view. Returns whether this player's turn has just begun.
    pub fn see(&mut self, room: &Snapshot, now: Instant) -> bool {
        match self {
            Self::FaceUp(table) => {
                table.see(room, now);
                false
            }
            Self::DrShark(table) => table.see(room, now),
        }
    }

    pub fn see_hand(&mut self, player: PlayerId, hand: Hand, now: Instant) {
        if let Self::DrShark(table) = self {
            table.see_hand(player, hand, now);
        }
    }

    pub fn press(&mut self, input: &Input, room: &Snapshot, now: Instant) -> Option<Command> {
        match self {
            Self::FaceUp(table) => table.press(input, room, now).map(Command::from),
            Self::DrShark(table) => table.press(input, room, now),
        }
    }

    /// Whether the room's letters that lie near the game's must stay silent for now.
    pub fn holds_letters(&self, room: &Snapshot, now: Instant) -> bool {
        matches!(self, Self::DrShark(table) if table.holds_letters(room, now))
    }

    /// Whether the game's screen shows this refusal in its own way.
    pub fn absorbs(&mut self, refusal: RefusalCode) -> bool {
        match self {
            Self::FaceUp(table) => table.absorbs(refusal),
            Self::DrShark(table) => table.absorbs(refusal),
        }
    }

    /// Why the last move was refused, where the screen knows more than the code says.
    pub fn reason(&self, refusal: RefusalCode, lang: Lang) -> Option<String> {
        if let Self::DrShark(table) = self { table.reason(refusal, lang) } else { None }
    }

    /// Whether play is still on show, as it is for a moment after the game's end.
    pub fn is_in_play(&self, room: &Snapshot, now: Instant) -> bool {
        match self {
            Self::FaceUp(table) => table.is_in_play(room, now),
            Self::DrShark(table) => table.is_in_play(room, now),
        }
    }

    /// Whether something glides, and wants more frames than a timer does.
    pub fn is_moving(&self, now: Instant) -> bool {
        matches!(self, Self::DrShark(table) if table.is_moving(now))
    }

    pub fn draw_play(&self, canvas: &mut Canvas, room: &Snapshot, now: Instant) -> Option<Margins> {
        match self {
            Self::FaceUp(table) => table.draw(canvas, room, now),
            Self::DrShark(table) => table.draw(canvas, room, now),
        }
    }

    pub fn draw_results(&self, canvas: &mut Canvas, area: Rect, room: &Snapshot) {
        match self {
            Self::FaceUp(_) => face_up::draw_results(canvas, area, room),
            Self::DrShark(_) => dr_shark::draw_results(canvas, area, room),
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
        GameKind::DrShark => dr_shark::rules(lang),
    }
}

pub fn has_practice(game: GameKind) -> bool {
    game == GameKind::DrShark
}

/// A word to the host about settings that go badly together.
pub fn advice(setup: &Setup, lang: Lang) -> Option<String> {
    match setup {
        Setup::FaceUp(settings) => face_up::advice(settings, lang),
        Setup::DrShark(_) => None,
    }
}

/// A word to a player whose terminal has no colour.
pub fn advice_without_colour(room: &Snapshot, lang: Lang) -> Option<String> {
    let Setup::DrShark(settings) = &room.view.room.setup else { return None };
    let own = settings.seats.get(&room.role.player()?).and_then(|seat| seat.touch);
    let is_host = room.view.can(Action::Configure);
    (own.unwrap_or(settings.touch) == Touch::Blind)
        .then(|| if is_host { lang.clear_for_no_colour() } else { lang.ask_for_clear() })
}
