//! Draws the suspects, each above a label with its coordinates and its holder.

use photofinish_protocol::face_up::{Card, FaceUpView, Suspect};
use ratatui::layout::{Rect, Size};

use super::{
    Coordinate, DrawState,
    faces::{LARGE, Portraits, SMALL},
    me_in, panel,
};
use crate::tui::{
    Canvas, Input,
    layout::take_last_rows,
    palette::{BAD, FAINT, PLAIN, STRONG, WARNING, mark},
};

pub struct Grid {
    pub portraits: &'static Portraits,
    cell: Size,
    /// The columns and the rows of cards.
    cells: Size,
}

/// The two keys that claim a suspect, such as `C4`.
pub fn place(game: &FaceUpView, suspect: Suspect) -> String {
    let (column, row) = position(game, suspect);
    format!("{}{}", column_letter(column), row + 1)
}

/// How many columns and rows of cards there are.
pub fn shape(game: &FaceUpView) -> (usize, usize) {
    let columns = game.lineup().columns();
    (columns, game.suspects.len().div_ceil(columns).max(1))
}

fn position(game: &FaceUpView, suspect: Suspect) -> (usize, usize) {
    let (columns, _) = shape(game);
    (suspect.index() % columns, suspect.index() / columns)
}

pub fn column_letter(column: usize) -> char {
    char::from(b'A' + column as u8)
}

impl Grid {
    /// The largest portraits that fit, with gaps between them if there is room.
    pub fn fitting(game: &FaceUpView, width: u16, height: u16) -> Self {
        let (columns, rows) = shape(game);
        let cells = Size::new(columns as u16, rows as u16);
        let most = Size::new(width / cells.width, height / cells.height);
        let is_roomy = most.width > LARGE.width
            && most.height > LARGE.height
            && panel::least_rows(game, &LARGE) <= height;
        let portraits = if is_roomy { &LARGE } else { &SMALL };
        let cell =
            Size::new(most.width.min(portraits.width + 3), most.height.min(portraits.height + 2));
        Self { portraits, cell, cells }
    }

    pub fn size(&self) -> Size {
        Size::new(self.cell.width * self.cells.width, self.cell.height * self.cells.height)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, state: &DrawState) {
        for (suspect, card) in Suspect::all().zip(&state.game.suspects) {
            let (column, row) = position(state.game, suspect);
            let x = area.x + column as u16 * self.cell.width;
            let y = area.y + row as u16 * self.cell.height;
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
        let (column, row) = position(game, at);
        let keys = [Coordinate::Column(column), Coordinate::Row(row)];
        let is_selected = is_open && screen.first_key.is_some_and(|key| keys.contains(&key));

        let label = take_last_rows(&mut area, 1);
        let holder = card.holder.and_then(|holder| room.view.room.player(holder)).map(mark);
        let highlight = match holder {
            _ if is_pending => WARNING.reversed(),
            Some((_, colour)) if was_won => colour.reversed(),
            _ => PLAIN,
        };
        match card.face.or(state.face_just_won().filter(|_| was_won)) {
            Some(face) => self.portraits.draw(canvas, area, face, highlight),
            None if is_pending => self.portraits.draw_back(canvas, area, highlight),
            None => self.portraits.draw_back(canvas, area, holder.map_or(PLAIN, |it| it.1).dim()),
        }

        let (place, inner) = (place(game, at), usize::from(self.portraits.width) - 2);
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
