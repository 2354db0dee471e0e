//! The key hints at the foot of a screen, and the labels that several screens share.

use ratatui::layout::Rect;

use super::{
    Canvas, Input,
    layout::{indent, width},
    palette::{ACCENT, PLAIN},
};
use crate::text::{Lang, texts};

const GAP: u16 = 2;

texts! {
    enter_key() "Enter", "Entrée";
    escape_key() "Esc", "Échap";
    space_key() "Space", "Espace";
    quit() "quit", "quitter";
    move_keys() "move", "déplacer";
    choose() "choose", "choisir";
    close() "close", "fermer";
    back_to_lobby() "back to the lobby", "retour au salon";
}

pub struct Hint {
    keys: String,
    label: String,
    /// The input that a click on the hint gives.
    click: Option<Input>,
}

impl Hint {
    pub fn new(keys: impl Into<String>, label: String, click: Input) -> Self {
        Self { keys: keys.into(), label, click: Some(click) }
    }

    /// A hint for a group of keys. It cannot be clicked.
    pub fn several(keys: &str, label: String) -> Self {
        Self { keys: keys.into(), label, click: None }
    }

    pub fn key(key: char, label: String) -> Self {
        Self::new(key, label, Input::Char(key))
    }

    pub fn enter(lang: Lang, label: String) -> Self {
        Self::new(lang.enter_key(), label, Input::Enter)
    }

    pub fn escape(lang: Lang, label: String) -> Self {
        Self::new(lang.escape_key(), label, Input::Escape)
    }

    pub fn space(lang: Lang, label: String) -> Self {
        Self::new(lang.space_key(), label, Input::Char(' '))
    }
}

/// The first of `hints`, as many as fit in `columns`.
pub fn fitting(hints: impl IntoIterator<Item = Hint>, columns: u16) -> impl Iterator<Item = Hint> {
    let mut used = 0;
    hints.into_iter().take_while(move |hint| {
        used += width(&hint.keys) + 1 + width(&hint.label) + GAP;
        used <= columns + GAP
    })
}

impl Canvas<'_> {
    pub(super) fn hints(&mut self, mut line: Rect, hints: impl IntoIterator<Item = Hint>) {
        for Hint { keys, label, click } in hints {
            let rest = self.put(line, &keys, ACCENT);
            let rest = self.put(indent(rest, 1), &label, PLAIN);
            if let Some(input) = click {
                self.button(Rect { width: line.width - rest.width, ..line }, input);
            }
            line = indent(rest, GAP);
        }
    }
}
