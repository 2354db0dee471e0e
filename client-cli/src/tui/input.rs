//! Keys and clicks, as the screens understand them.

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Char(char),
    Paste(String),
    Enter,
    Escape,
    Backspace,
    ClearLine,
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
}

impl Input {
    pub(super) fn from_event(event: Event) -> Option<Self> {
        let key = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => key,
            // React to the press, since waiting for the release would cost a tenth of a second.
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                return Some(Self::Click(Position::new(mouse.column, mouse.row)));
            }
            Event::Mouse(mouse)
                if matches!(mouse.kind, MouseEventKind::Moved | MouseEventKind::Drag(_)) =>
            {
                return Some(Self::Hover(Position::new(mouse.column, mouse.row)));
            }
            Event::Paste(text) => return Some(Self::Paste(text)),
            Event::Resize(..) => return Some(Self::Redraw),
            _ => return None,
        };
        // Windows reports AltGr as Ctrl and Alt together.
        let control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        Some(match key.code {
            KeyCode::Char(letter) if control => match letter.to_ascii_lowercase() {
                'c' => Self::Interrupt,
                'h' => Self::Backspace,
                'j' => Self::Enter,
                'l' => Self::Redraw,
                'u' | 'w' => Self::ClearLine,
                _ => return None,
            },
            KeyCode::Char(typed) => Self::Char(typed),
            KeyCode::F(1) => Self::Char('?'),
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Escape,
            KeyCode::Backspace | KeyCode::Delete => Self::Backspace,
            KeyCode::Up | KeyCode::BackTab => Self::Up,
            KeyCode::Down | KeyCode::Tab => Self::Down,
            KeyCode::Left => Self::Left,
            KeyCode::Right => Self::Right,
            _ => return None,
        })
    }

    /// The key that was meant, whatever the state of Caps Lock, and with no need for the Shift
    /// that digits take on French and Belgian keyboards.
    pub(super) fn as_shortcut(&self) -> Self {
        let Self::Char(typed) = *self else { return self.clone() };
        Self::Char(match typed.to_lowercase().next().unwrap_or(typed) {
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
