//! Sector D's scoop, which grows with the size of the handful, and the risk that sharks spoil a colour.

use photofinish_protocol::dr_shark::{DrSharkView, Pool};
use ratatui::layout::Rect;

use super::pool::WATER;
use crate::{
    text::texts,
    tui::{
        Canvas, Input,
        layout::{indent, take_last_rows, take_row, take_rows},
        palette::{ACCENT, BAD, FAINT, GOOD, STRONG, WARNING},
    },
};

const USUAL_SIZE: usize = 8;
/// When all dive together, where the first shark spoils nothing.
const USUAL_SIZE_TOGETHER: usize = 14;
const BOWL_ROWS: u16 = 6;

texts! {
    scoop_of(size) "A scoop of {size}", "Une poignée de {size}";
    shark_risk(percent) "Risk of a shark: {percent}%", "Risque de requin : {percent} %";
    colour_risk(percent) "Risk of losing a colour: {percent}%",
        "Risque de perdre une couleur : {percent} %";
    size_key() "size", "taille";
    handful_advice() "More pieces give more choice, more sharks, and more to sort in time.",
        "Plus d’indices : plus de choix, plus de requins, et plus à trier à temps.";
    first_shark_forgiven() "The first shark is forgiven. Each one after it spoils its colour.",
        "Le premier requin est pardonné. Chacun des suivants gâche sa couleur.";
}

#[derive(Debug, Default)]
pub struct Scoop {
    /// `None` until it is changed.
    size: Option<usize>,
    /// The digit just typed, which becomes the tens if another follows.
    tens: Option<usize>,
}

/// The chance that so many pieces, drawn at random, include a shark, or two if one is `forgiven`.
fn risk(pool: Pool, size: usize, forgiven: bool) -> f32 {
    let (clues, sharks) = (f32::from(pool.clues), f32::from(pool.sharks));
    // The chances of no shark so far, and of exactly one.
    let (mut none, mut one) = (1.0, 0.0);
    for drawn in (0..size).map(|drawn| drawn as f32) {
        let left = (clues + sharks - drawn).max(1.0);
        one = (one * (clues + 1.0 - drawn).max(0.0) + none * sharks) / left;
        none *= (clues - drawn).max(0.0) / left;
    }
    (1.0 - none - if forgiven { one } else { 0.0 }).max(0.0)
}

impl Scoop {
    fn size(&self, largest: u8, game: &DrSharkView) -> usize {
        let usual = if game.together.is_some() { USUAL_SIZE_TOGETHER } else { USUAL_SIZE };
        self.size.unwrap_or(usual).min(largest.into()).max(1)
    }

    /// Returns the size once it is grabbed.
    pub fn on_input(&mut self, input: &Input, largest: u8, game: &DrSharkView) -> Option<u8> {
        let (size, tens) = (self.size(largest, game), self.tens.take());
        self.size = Some(match *input {
            Input::Enter => return Some(size as u8),
            Input::Item(index) => index + 1,
            Input::Left | Input::Down => size - 1,
            Input::Right | Input::Up => size + 1,
            Input::Char(key) => {
                // AZERTY's zero, without Shift.
                let digit = if key == 'à' { 0 } else { key.to_digit(10)? as usize };
                let both = tens.map(|tens| 10 * tens + digit).filter(|&it| it <= largest.into());
                self.tens = both.is_none().then_some(digit);
                both.unwrap_or(digit)
            }
            _ => return None,
        });
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect, largest: u8, game: &DrSharkView) {
        let (lang, size) = (canvas.lang, self.size(largest, game));
        canvas.put_centred(take_row(&mut area), &lang.scoop_of(size), STRONG);
        draw_bowl(canvas, take_rows(&mut area, BOWL_ROWS), size);
        canvas.put(take_rows(&mut area, 2), &"~".repeat(area.width.into()), WATER);

        let is_together = game.together.is_some();
        let risk_of = |size| risk(game.pool, size, is_together);
        let style_of = |size| match risk_of(size) {
            ..0.4 => GOOD,
            ..0.7 => WARNING,
            _ => BAD,
        };
        let mut gauge = take_rows(&mut area, 2);
        for step in 1..=usize::from(largest) {
            canvas.button(Rect { width: 2, height: 1, ..gauge }, Input::Item(step - 1));
            let (cells, style) =
                if step <= size { ("██", style_of(step)) } else { ("··", FAINT) };
            gauge = canvas.put(gauge, cells, style);
        }
        let percent = (100.0 * risk_of(size)).round();
        let (warning, advice) = if is_together {
            (lang.colour_risk(percent), lang.first_shark_forgiven())
        } else {
            (lang.shark_risk(percent), lang.handful_advice())
        };
        canvas.put_centred(take_rows(&mut area, 2), &warning, style_of(size));
        canvas.paragraph(indent(area, 2), &advice, FAINT);
    }
}

/// It fills from the bottom, with one mark for each piece.
fn draw_bowl(canvas: &mut Canvas, mut area: Rect, size: usize) {
    canvas.button(area, Input::Enter);
    let across = (2 * size).isqrt();
    let bottom = format!("╰{}╯", "─".repeat(4 * across + 1));
    canvas.put_centred(take_last_rows(&mut area, 1), &bottom, ACCENT);
    for below in (0..size).step_by(across) {
        let pieces = "[?] ".repeat(across.min(size - below));
        let row = format!("│ {pieces:^width$}│", width = 4 * across);
        canvas.put_centred(take_last_rows(&mut area, 1), &row, ACCENT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_risk_is_that_of_drawing_without_putting_back() {
        let percents = |clues, sharks, forgiven| {
            let pool = Pool { clues, sharks };
            [1, 2, 3, 4].map(|size| (100.0 * risk(pool, size, forgiven)).round() as u8)
        };
        assert_eq!(percents(3, 1, false), [25, 50, 75, 100]);
        assert_eq!(percents(3, 1, true), [0; 4]);
        assert_eq!(percents(2, 2, true), [0, 17, 50, 100]);
    }
}
