//! Styles and seat marks. Colour only ever repeats what a shape or a word already says.
//!
//! The colours are the terminal's own, which its theme keeps legible on light and dark alike.

use photofinish_protocol::Player;
use ratatui::style::{Color, Style};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = PLAIN.bold();
pub const FAINT: Style = PLAIN.dim();
pub const ACCENT: Style = STRONG.fg(Color::Cyan);
pub const GOOD: Style = STRONG.fg(Color::Green);
pub const WARNING: Style = STRONG.fg(Color::Yellow);
pub const BAD: Style = STRONG.fg(Color::Red);

const SEATS: [(&str, Color); 8] = [
    ("●", Color::Cyan),
    ("▲", Color::Yellow),
    ("✚", Color::Magenta),
    ("♣", Color::Green),
    ("♥", Color::LightRed),
    ("◆", Color::LightBlue),
    ("♠", Color::Indexed(208)),
    ("▼", Color::Indexed(141)),
];

pub fn mark(player: &Player) -> (&'static str, Style) {
    let (mark, colour) = SEATS[usize::from(player.mark) % SEATS.len()];
    (mark, PLAIN.fg(colour))
}
