//! Shares the window out between the board, the panel and, where they fit, the dossiers.

use ratatui::layout::{Constraint, Rect};

use super::{dossiers, water};
use crate::tui::layout::{indent, take_last_rows, take_row, take_rows};

const GAP: u16 = 2;
const NARROWEST_PANEL: u16 = 38;
const WIDEST_PANEL: u16 = 56;
/// The clock and the prompt above the board, and two lines of keys under it.
const MARGIN_ROWS: u16 = 4;
/// How many more rows than the water the board and the panel can use.
const EXTRA_ROWS: u16 = 10;

pub struct Areas {
    pub clock: Rect,
    pub prompt: Rect,
    /// Everything between the prompt and the hints.
    pub body: Rect,
    pub board: Rect,
    pub panel: Rect,
    /// `None` if the window has no room to show them all the time.
    pub dossiers: Option<Rect>,
    pub hints: Rect,
    pub keys: Rect,
}

/// The water is drawn twice as large in a window that can hold that and the panel.
pub fn water_scale(window: Rect) -> u16 {
    let fits = window.width >= 2 * water::COLUMNS + GAP + NARROWEST_PANEL
        && window.height >= 2 * water::ROWS + MARGIN_ROWS;
    if fits { 2 } else { 1 }
}

impl Areas {
    pub fn new(window: Rect, dossier_count: usize) -> Self {
        let scale = water_scale(window);
        let (board_width, board_rows) = (scale * water::COLUMNS, scale * water::ROWS);
        let (spare_width, spare_rows) =
            (window.width - board_width - GAP, window.height - board_rows - MARGIN_ROWS);
        let table_width = GAP + dossiers::least_width(dossier_count);
        let beside = if spare_width >= NARROWEST_PANEL + table_width { table_width } else { 0 };
        let below = if beside == 0 && spare_rows > dossiers::ROWS { dossiers::ROWS + 1 } else { 0 };
        let panel_width = (spare_width - beside).min(WIDEST_PANEL);
        let rows = board_rows + (spare_rows - below).min(EXTRA_ROWS);

        let mut body = window.centered(
            Constraint::Length(board_width + GAP + panel_width + beside),
            Constraint::Length(rows + below + MARGIN_ROWS),
        );
        let (clock, prompt) = (take_row(&mut body), take_row(&mut body));
        let (keys, hints) = (take_last_rows(&mut body, 1), take_last_rows(&mut body, 1));
        let mut rest = body;
        let top = take_rows(&mut rest, rows);
        let board = Rect { width: board_width, ..top };
        let panel = Rect { width: panel_width, ..indent(top, board_width + GAP) };
        take_row(&mut rest);
        let dossiers = match (beside, below) {
            (0, 0) => None,
            (0, _) => Some(rest),
            _ => Some(indent(top, board_width + GAP + panel_width + GAP)),
        };
        Self { clock, prompt, body, board, panel, dossiers, hints, keys }
    }
}
