//! A practice dive, for the lobby: feel a piece, make a guess, and see what it was.

use std::time::Instant;

use photofinish_games::dr_shark::practice;
use photofinish_protocol::dr_shark::{Felt, Texture, Words};
use ratatui::layout::Rect;

use super::{areas, finger::Finger, pieces, water};
use crate::tui::{
    Canvas, Input,
    game_screen::{PracticeScreen, RoomAreas},
    hint::Hint,
    layout::{indent, last_rows, take_last_rows, take_row, take_rows},
    palette::{ACCENT, GOOD, PLAIN, STRONG},
};

#[derive(Debug)]
pub struct Practice {
    finger: Finger,
    /// What the piece is. `None` once that has been shown.
    answer: Option<Words>,
    to_come: Vec<Felt>,
}

impl Practice {
    pub fn with(mut to_come: Vec<Felt>) -> Self {
        loop {
            if let Some(mut felt) = to_come.pop() {
                return Self { answer: felt.words.take(), finger: Finger::on(felt), to_come };
            }
            to_come = practice(&mut rand::make_rng()).pieces;
        }
    }
}

impl PracticeScreen for Practice {
    fn on_input(&mut self, input: &Input, now: Instant) {
        match (input, water::pointed_at(input, &self.finger)) {
            (_, Some(point)) => self.finger.rub(point, now),
            (Input::Enter, _) if self.answer.is_some() => {
                self.finger.felt.words = self.answer.take()
            }
            (Input::Enter, _) => *self = Self::with(std::mem::take(&mut self.to_come)),
            _ => {}
        }
    }

    fn is_animating(&self, now: Instant) -> bool {
        self.finger.trail.is_showing(now)
    }

    fn draw(&self, canvas: &mut Canvas, now: Instant) -> RoomAreas {
        let lang = canvas.lang;
        let scale = areas::water_scale(canvas.area());
        let (columns, rows) = (scale * water::COLUMNS, scale * water::ROWS);
        let mut page = canvas.centred(columns + 40, rows + 4);
        canvas.banner(take_rows(&mut page, 2), &lang.practice_title(), ACCENT.reversed());
        let enter = if self.answer.is_some() { lang.show_answer() } else { lang.next_piece() };
        let hints = [Hint::enter(lang, enter), Hint::escape(lang, lang.close())];
        let keys = take_last_rows(&mut page, 1);
        canvas.hints(keys, hints);
        let window = Rect { width: columns, height: rows, ..page };
        water::draw_touch(canvas, window, &self.finger, now);

        let mut panel = canvas.paragraph(indent(page, columns + 2), &lang.how_to_feel(), PLAIN);
        take_row(&mut panel);
        for texture in Texture::ALL {
            let line = take_row(&mut panel);
            let name = format!("{} {}", pieces::sign(texture), lang.texture_name(texture));
            canvas.put(line, &name, STRONG);
            canvas.put(indent(line, 13), &lang.texture_feel(texture), PLAIN);
        }
        take_row(&mut panel);
        if let Some(words) = self.finger.felt.words {
            canvas.put(take_row(&mut panel), &pieces::chip_and_texture(words, lang), GOOD);
            canvas.put(panel, &lang.shape_name(words.shape), GOOD);
        }
        let notices = last_rows(indent(page, columns + 2), 3);
        RoomAreas { keys, notices, chat: notices, board: window }
    }
}
