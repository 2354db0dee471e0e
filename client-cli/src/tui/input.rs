//! Keys and clicks, as the screens understand them.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;
use tui_input::{InputRequest, backend::crossterm::to_input_request};

/// The letters of the Russian, Ukrainian and Greek layouts, and the Latin letters on their keys.
const LAYOUTS: [(&str, &str); 2] = [
    ("йцукенгшщзфыівапролдячсмить", "qwertyuiopassdfghjklzxcvbnm"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Char(char),
    Paste(String),
    Enter,
    Escape,
    Backspace,
    ClearLine,
    /// Any other key of a line editor, such as Home or Ctrl-W.
    Edit(InputRequest),
    Up,
    Down,
    Left,
    Right,
    /// A press of the mouse. [`DrawnFrame::resolve`](super::DrawnFrame::resolve) says what it hit.
    Click(Position),
    /// A move of the mouse, with a button down or not.
    Hover(Position),
    /// The mouse over the screen's pointer area, relative to that area's top left.
    Pointer(Position),
    /// A click on the screen's item of this number: a card, a field, a line of a menu.
    Item(usize),
    /// A click that stands for this input, and must not be typed into the open chat.
    ClickWhileTyping(Box<Input>),
    Redraw,
    Interrupt,
    Suspend,
}

/// In lower case, and as the Latin letter on the same key.
fn latin(typed: char) -> char {
    let typed = typed.to_lowercase().next().unwrap_or(typed);
    let mut keys = LAYOUTS.iter().flat_map(|(own, latin)| own.chars().zip(latin.chars()));
    keys.find(|&(own, _)| own == typed).map_or(typed, |(_, latin)| latin)
}

impl Input {
    pub(super) fn from_event(event: Event) -> Option<Self> {
        match event {
            // Only Windows reports releases.
            Event::Key(key) if key.kind == KeyEventKind::Release => None,
            Event::Key(key) => Self::of_key(key),
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                match mouse.kind {
                    // Waiting for the release would cost a tenth of a second.
                    MouseEventKind::Down(MouseButton::Left) => Some(Self::Click(at)),
                    MouseEventKind::Moved | MouseEventKind::Drag(_) => Some(Self::Hover(at)),
                    _ => None,
                }
            }
            Event::Paste(text) => Some(Self::Paste(text)),
            Event::Resize(..) => Some(Self::Redraw),
            Event::FocusGained | Event::FocusLost => None,
        }
    }

    fn of_key(key: KeyEvent) -> Option<Self> {
        // Windows reports AltGr as Ctrl and Alt together.
        let control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        let alt = key.modifiers == KeyModifiers::ALT;
        let edit = || to_input_request(&Event::Key(key)).map(Self::Edit);
        Some(match key.code {
            KeyCode::Char(letter) if control => match latin(letter) {
                'c' => Self::Interrupt,
                'h' => Self::Backspace,
                'j' => Self::Enter,
                'l' => Self::Redraw,
                'u' => Self::ClearLine,
                'z' => Self::Suspend,
                _ => edit()?,
            },
            // macOS's terminals send these two for Option with an arrow.
            KeyCode::Char('b') if alt => Self::Edit(InputRequest::GoToPrevWord),
            KeyCode::Char('f') if alt => Self::Edit(InputRequest::GoToNextWord),
            KeyCode::Char(typed) => Self::Char(typed),
            KeyCode::F(1) => Self::Char('?'),
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Escape,
            KeyCode::Backspace if !alt => Self::Backspace,
            KeyCode::Up | KeyCode::BackTab => Self::Up,
            KeyCode::Down | KeyCode::Tab => Self::Down,
            KeyCode::Left if !control => Self::Left,
            KeyCode::Right if !control => Self::Right,
            _ => edit()?,
        })
    }

    /// The key that was meant, whatever the alphabet or the state of Caps Lock, and with no need
    /// for the Shift that digits take on French and Belgian keyboards.
    pub(super) fn as_shortcut(&self) -> Self {
        let Self::Char(typed) = *self else { return self.clone() };
        Self::Char(match latin(typed) {
            '&' => '1',
            'é' => '2',
            '"' => '3',
            '\'' => '4',
            '(' => '5',
            '-' | '§' => '6',
            'è' => '7',
            '_' | '!' => '8',
            'ç' => '9',
            other => other,
        })
    }

    /// For a list numbered from 1: the index of the line that was typed or clicked.
    pub(super) fn choice(&self) -> Option<usize> {
        match *self {
            Self::Char(digit) => (digit.to_digit(10)? as usize).checked_sub(1),
            Self::Item(index) => Some(index),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn altgr_types_and_option_with_an_arrow_moves_by_a_word() {
        let input = |key, modifiers| Input::of_key(KeyEvent::new(KeyCode::Char(key), modifiers));
        assert_eq!(input('#', KeyModifiers::CONTROL | KeyModifiers::ALT), Some(Input::Char('#')));
        assert_eq!(input('b', KeyModifiers::ALT), Some(Input::Edit(InputRequest::GoToPrevWord)));
        assert_eq!(input('с', KeyModifiers::CONTROL), Some(Input::Interrupt));
    }
}
