//! Draws the 36 suspects, each above a label with its coordinates and its holder.

use photofinish_protocol::face_up::{Card, Suspect};
use ratatui::layout::{Rect, Size};

use super::{
    Coordinate, DrawState,
    faces::{LARGE, Portraits, SMALL},
    me_in,
};
use crate::tui::{
    Canvas, Input,
    layout::take_last_rows,
    palette::{BAD, FAINT, PLAIN, STRONG, WARNING, mark},
};

pub const SIDE: usize = 6;
const CELLS: u16 = SIDE as u16;

pub struct Grid {
    pub portraits: &'static Portraits,
    cell: Size,
}

/// The two keys that claim a suspect, such as `C4`.
pub fn place(suspect: Suspect) -> String {
    format!("{}{}", column_letter(suspect.index() % SIDE), suspect.index() / SIDE + 1)
}

pub fn column_letter(column: usize) -> char {
    char::from(b'A' + column as u8)
}

impl Grid {
    /// The largest portraits that fit, with gaps between them if there is room.
    pub fn fitting(width: u16, height: u16) -> Self {
        let most = Size::new(width / CELLS, height / CELLS);
        let portraits =
            if most.width > LARGE.width && most.height > LARGE.height { &LARGE } else { &SMALL };
        let cell =
            Size::new(most.width.min(portraits.width + 3), most.height.min(portraits.height + 2));
        Self { portraits, cell }
    }

    pub fn size(&self) -> Size {
        Size::new(self.cell.width * CELLS, self.cell.height * CELLS)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, state: &DrawState) {
        for (suspect, card) in Suspect::all().zip(&state.game.suspects) {
            let (column, row) = ((suspect.index() % SIDE) as u16, (suspect.index() / SIDE) as u16);
            let (x, y) = (area.x + column * self.cell.width, area.y + row * self.cell.height);
            // The gaps belong to no card: a click that misses should cost nothing.
            let area = Rect::new(x, y, self.portraits.width, self.portraits.height + 1);
            canvas.button(area, Input::Item(suspect.index()));
            self.draw_card(canvas, area, suspect, card, state);
        }
    }

    fn draw_card(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        at: Suspect,
        card: &Card,
        state: &DrawState,
    ) {
        let DrawState { screen, room, game, .. } = state;
        let is_open = game.race.is_some();
        let is_pending = screen.pending() == Some(at);
        let missed = screen.open_race().zip(me_in(room)).and_then(|(race, me)| race.missed(me));
        let is_missed = missed == Some(at);
        let was_won = state.fresh_verdict().is_some_and(|verdict| verdict.suspect == at);
        let keys = [Coordinate::Column(at.index() % SIDE), Coordinate::Row(at.index() / SIDE)];
        let is_selected = is_open && screen.first_key.is_some_and(|key| keys.contains(&key));

        let label = take_last_rows(&mut area, 1);
        let holder = card.holder.and_then(|holder| room.view.room.player(holder)).map(mark);
        let highlight = match holder {
            _ if is_pending => WARNING.reversed(),
            Some((_, colour)) if was_won => colour.reversed(),
            _ => PLAIN,
        };
        if let Some(face) = card.face {
            self.portraits.draw(canvas, area, face, highlight);
        }

        let (place, inner) = (place(at), usize::from(self.portraits.width) - 2);
        let (text, style) = match holder {
            _ if is_pending => (format!("▸{:^inner$}◂", format!("{place}…")), WARNING.reversed()),
            _ if is_missed => (format!("✗{place:^inner$}✗"), BAD.reversed()),
            Some((mark, colour)) => {
                let style = if is_selected { colour.bold().underlined() } else { colour };
                (format!("╫{:╫^inner$}╫", format!("{place} {mark} ")), style.reversed())
            }
            None if is_selected => (format!("┗{place:━^inner$}┛"), WARNING),
            None => (format!("└{place:─^inner$}┘"), FAINT),
        };
        canvas.put(label, &text, style);
        if style == FAINT {
            canvas.put_centred(label, &place, STRONG);
        }
    }
}
