//! A grid of face-up pieces to choose from: a heap, a sorted handful or somebody's dossier.

use photofinish_protocol::dr_shark::Piece;
use ratatui::{layout::Rect, style::Style};

use super::pieces;
use crate::tui::{
    Canvas, Input,
    layout::indent,
    palette::{ACCENT, BAD, FAINT, PLAIN},
};

const ACROSS: usize = 3;
const PAGE: usize = 24;
const CELL: (u16, u16) = (13, 2);
pub const ROWS: u16 = (PAGE / ACROSS) as u16 * CELL.1;

/// A piece, and the mark of whoever holds it.
type GridPiece = (Piece, Option<(&'static str, Style)>);

/// Moves the cursor, or returns the index that is chosen.
pub fn on_input(input: &Input, cursor: &mut usize, count: usize) -> Option<usize> {
    let last = count.checked_sub(1)?;
    *cursor = (*cursor).min(last);
    match *input {
        Input::Left => *cursor = (*cursor + last) % count,
        Input::Right => *cursor = (*cursor + 1) % count,
        Input::Up => *cursor = cursor.checked_sub(ACROSS).unwrap_or(*cursor),
        Input::Down => *cursor = (*cursor + ACROSS).min(last),
        Input::Enter => return Some(*cursor),
        Input::Item(index) if index < count => return Some(index),
        _ => {}
    }
    None
}

/// Shows the page that the cursor is on.
pub fn draw(canvas: &mut Canvas, area: Rect, offered: &[GridPiece], cursor: Option<usize>) {
    let lang = canvas.lang;
    let cursor = cursor.map(|cursor| cursor.min(offered.len().saturating_sub(1)));
    let first = cursor.unwrap_or(0) / PAGE * PAGE;
    for (at, (piece, owner)) in offered.iter().skip(first).take(PAGE).enumerate() {
        let (x, y) = ((at % ACROSS) as u16 * CELL.0, (at / ACROSS) as u16 * CELL.1);
        let cell = Rect::new(area.x + x, area.y + y, CELL.0, CELL.1);
        let is_pointed = cursor == Some(first + at);
        canvas.put(cell, if is_pointed { "▸" } else { "" }, ACCENT);
        let line = pieces::put_chip(canvas, indent(cell, 1), *piece);
        canvas.put(line, &pieces::picture_row(*piece, 1), pieces::style(piece.category));
        let mut below = Rect { y: cell.y + 1, ..indent(cell, 1) };
        if let Some((mark, colour)) = owner {
            below = canvas.put(below, mark, *colour);
        }
        let usual = if piece.is_shark() { BAD } else { PLAIN };
        let style = if is_pointed { ACCENT.reversed() } else { usual };
        canvas.put(below, &lang.piece_name(*piece), style);
        canvas.button(cell, Input::Item(first + at));
    }
    if offered.len() > PAGE {
        let page = format!("↑↓ {}/{}", first / PAGE + 1, offered.len().div_ceil(PAGE));
        canvas.put_right(Rect { y: area.y + ROWS, height: 1, ..area }, &page, FAINT);
    }
}
