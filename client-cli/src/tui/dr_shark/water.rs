//! Draws the window in which pieces are felt, with two samples to each cell, or twice as large.

use std::time::Instant;

use ratatui::{
    layout::Rect,
    style::{Color, Style},
};

use super::finger::{CENTRE, Finger, Point, SIDE, Sample, ZONE_KEYS, zone};
use crate::tui::{Canvas, Input, palette::PLAIN};

pub const COLUMNS: u16 = SIDE as u16;
pub const ROWS: u16 = COLUMNS / 2;

// These are fixed colours of the 256-colour palette, which themes do not change.
const FIRST_GREY: u8 = 232;
const GREYS: f32 = 23.0;
const DARK: Color = Color::Indexed(FIRST_GREY + 1);
const STIRRED: [Color; 2] = [Color::Indexed(17), Color::Indexed(24)];
const LETTERING: Style = PLAIN.fg(Color::Indexed(67)).bg(DARK);
/// Samples with a lower opacity are not drawn.
const FAINTEST: f32 = 0.2;
/// How far an arrow key moves the finger.
const NUDGE: f32 = 5.0;

/// The point to which an input moves the finger.
pub fn pointed_at(input: &Input, finger: &Finger) -> Option<Point> {
    let [x, y] = finger.trail.target().unwrap_or(CENTRE);
    Some(match *input {
        Input::Char(key) => zone(key)?,
        Input::Pointer(cell) => [f32::from(cell.x) + 0.5, f32::from(cell.y) * 2.0 + 1.0],
        Input::Left => [x - NUDGE, y],
        Input::Right => [x + NUDGE, y],
        Input::Up => [x, y - NUDGE],
        Input::Down => [x, y + NUDGE],
        _ => return None,
    })
}

/// Draws the diver's view. Each of the nine keys is shown on its spot while that spot is dark.
pub fn draw_touch(canvas: &mut Canvas, window: Rect, finger: &Finger, now: Instant) {
    let samples = finger.samples(now);
    draw(canvas, window, &samples);
    canvas.pointer_area(window, window.width / COLUMNS);
    for (key, point) in ZONE_KEYS.as_flattened().iter().filter_map(|&key| Some((key, zone(key)?))) {
        if colour(samples[point[1] as usize * SIDE + point[0] as usize]) == DARK {
            canvas.put(cell_at(window, point), &key.to_uppercase().to_string(), LETTERING);
        }
    }
}

pub fn cell_at(window: Rect, [x, y]: Point) -> Rect {
    let scale = window.width / COLUMNS;
    let (column, row) = (x as u16 * scale, y as u16 * scale / 2);
    let (column, row) = (column.min(window.width - 1), row.min(window.height - 1));
    Rect::new(window.x + column, window.y + row, 1, 1)
}

pub fn draw(canvas: &mut Canvas, window: Rect, samples: &[Sample]) {
    let (has_colour, scale) = (canvas.has_colour, usize::from(window.width / COLUMNS));
    canvas.fill(window, |column, row| {
        let [upper, lower] =
            [0, 1].map(|half| samples[(2 * row + half) / scale * SIDE + column / scale]);
        match (colour(upper), colour(lower)) {
            _ if !has_colour => (shade(upper, lower), PLAIN),
            (upper, lower) if upper == lower => (' ', PLAIN.bg(lower)),
            (upper, lower) => ('▀', PLAIN.fg(upper).bg(lower)),
        }
    });
}

fn colour(sample: Sample) -> Color {
    match sample {
        Sample::Water { opacity } | Sample::Piece { opacity, .. } if opacity < FAINTEST => DARK,
        Sample::Water { opacity } => STIRRED[usize::from(opacity > 0.55)],
        Sample::Piece { opacity, brightness } => {
            Color::Indexed(FIRST_GREY + (brightness * opacity * GREYS).round().max(2.0) as u8)
        }
    }
}

/// Without colour a cell has one shade. It uses the lower of its two samples, so grooves show.
fn shade(upper: Sample, lower: Sample) -> char {
    let height = |sample| match sample {
        Sample::Piece { opacity, brightness } if opacity >= FAINTEST => Some(brightness),
        _ => None,
    };
    match (height(upper), height(lower), upper) {
        (Some(upper), Some(lower), _) => match upper.min(lower) {
            ..0.40 => '░',
            ..0.52 => '▒',
            ..0.70 => '▓',
            _ => '█',
        },
        (Some(_), None, _) => '▀',
        (None, Some(_), _) => '▄',
        (None, None, Sample::Water { opacity: FAINTEST.. }) => '·',
        (None, None, _) => ' ',
    }
}
