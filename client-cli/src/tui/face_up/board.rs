//! The 36 suspects, each above a plate with its place and its holder.

use photofinish_protocol::face_up::{Card, Suspect};
use ratatui::layout::{Rect, Size};

use super::{
    Aim, Scene,
    faces::{Art, LARGE, SMALL},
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
    pub art: &'static Art,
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
    /// The largest portraits that fit, with a little air if there is room for it.
    pub fn fitting(width: u16, height: u16) -> Self {
        let most = Size::new(width / CELLS, height / CELLS);
        let art =
            if most.width > LARGE.width && most.height > LARGE.height { &LARGE } else { &SMALL };
        let cell = Size::new(most.width.min(art.width + 3), most.height.min(art.height + 2));
        Self { art, cell }
    }

    pub fn size(&self) -> Size {
        Size::new(self.cell.width * CELLS, self.cell.height * CELLS)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        for (suspect, card) in Suspect::all().zip(&scene.game.suspects) {
            let (column, row) = ((suspect.index() % SIDE) as u16, (suspect.index() / SIDE) as u16);
            let (x, y) = (area.x + column * self.cell.width, area.y + row * self.cell.height);
            // The gaps belong to no card: a click that misses should cost nothing.
            let area = Rect::new(x, y, self.art.width, self.art.height + 1);
            canvas.button(area, Input::Item(suspect.index()));
            self.draw_card(canvas, area, suspect, card, scene);
        }
    }

    fn draw_card(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        at: Suspect,
        card: &Card,
        scene: &Scene,
    ) {
        let Scene { table, room, game, .. } = scene;
        let is_open = game.race.is_some();
        let is_pending = table.pending() == Some(at);
        let is_missed =
            is_open && me_in(room).and_then(|me| me.miss).is_some_and(|m| m.suspect == at);
        let was_won = scene.fresh_verdict().is_some_and(|verdict| verdict.suspect == at);
        let is_aimed_at = is_open
            && [Aim::Column(at.index() % SIDE), Aim::Row(at.index() / SIDE)]
                .iter()
                .any(|aim| table.aim.as_ref() == Some(aim));

        let plate = take_last_rows(&mut area, 1);
        let holder = card.holder.and_then(|holder| room.view.room.player(holder)).map(mark);
        let spotlight = match holder {
            _ if is_pending => WARNING.reversed(),
            Some((_, colour)) if was_won => colour.reversed(),
            _ => PLAIN,
        };
        self.art.draw(canvas, area, card.face, spotlight);

        let (place, inner) = (place(at), usize::from(self.art.width) - 2);
        let (text, style) = match holder {
            _ if is_pending => (format!("▸{:^inner$}◂", format!("{place}…")), WARNING.reversed()),
            _ if is_missed => (format!("✗{place:^inner$}✗"), BAD.reversed()),
            Some((mark, colour)) => {
                let style = if is_aimed_at { colour.bold().underlined() } else { colour };
                (format!("╫{:╫^inner$}╫", format!("{place} {mark} ")), style.reversed())
            }
            None if is_aimed_at => (format!("┗{place:━^inner$}┛"), WARNING),
            None => (format!("└{place:─^inner$}┘"), FAINT),
        };
        canvas.put(plate, &text, style);
        if style == FAINT {
            canvas.put_centred(plate, &place, STRONG);
        }
    }
}
