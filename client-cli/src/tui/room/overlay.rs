//! What can stand over a room's own screen and take its keys, besides a dialog.

use std::time::Instant;

use photofinish_protocol::RoomCommand;
use ratatui::layout::Rect;

use super::{
    history::History,
    link_page::LinkPage,
    prompt::{Prompt, Subject},
    records::Records,
    variants::Variants,
};
use crate::{
    client::Snapshot,
    text::Lang,
    tui::{Canvas, Effect, Input},
};

#[derive(Debug)]
pub enum Overlay {
    History(Box<History>),
    Records(Records),
    Variants(Variants),
    Link(LinkPage),
    Prompt(Prompt),
}

/// Names an overlay for a menu to open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverlayKind {
    History,
    Records,
    Variants,
    Call,
    Prompt(Subject),
}

pub enum OverlayResult {
    Stays(Option<Effect>),
    Closes(Option<Effect>),
    Becomes(OverlayKind),
}

impl Overlay {
    pub fn on_input(
        &mut self,
        input: &Input,
        room: &Snapshot,
        lang: Lang,
        now: Instant,
    ) -> OverlayResult {
        let key = input.as_shortcut();
        let send = |command: RoomCommand| Effect::Send(command.into());
        match self {
            Self::Prompt(prompt) => prompt.on_input(input, lang),
            Self::History(history) if history.shows_replay() => {
                history.on_replay_input(&key, now);
                OverlayResult::Stays(None)
            }
            _ if matches!(key, Input::Escape | Input::Char('q')) => OverlayResult::Closes(None),
            Self::History(_) if key == Input::Char('w') => {
                OverlayResult::Becomes(OverlayKind::Records)
            }
            Self::Records(_) if key == Input::Char('h') => {
                OverlayResult::Becomes(OverlayKind::History)
            }
            Self::History(history) => OverlayResult::Stays(history.on_input(&key)),
            Self::Records(records) => {
                records.on_input(&key, &room.view);
                OverlayResult::Stays(None)
            }
            Self::Variants(page) if key == Input::Enter => {
                OverlayResult::Closes(page.on_enter(room).map(send))
            }
            Self::Variants(page) => OverlayResult::Stays(page.on_input(&key, room).map(send)),
            Self::Link(_) => OverlayResult::Stays(None),
        }
    }

    /// A prompt is a box over the room. The others fill the window.
    pub fn is_prompt(&self) -> bool {
        matches!(self, Self::Prompt(_))
    }

    /// Returns the area that notices and new lines of chat may cover, if any.
    pub fn draw(&self, canvas: &mut Canvas, room: &Snapshot, room_link: &str) -> Option<Rect> {
        match self {
            Self::History(history) => return history.draw(canvas, room_link),
            Self::Records(records) => return Some(records.draw(canvas, &room.view, room_link)),
            Self::Variants(page) => return Some(page.draw(canvas, room)),
            Self::Link(page) => page.draw(canvas),
            Self::Prompt(prompt) => prompt.draw(canvas),
        }
        None
    }
}
