//! The pictures by which Face Up's variants are chosen.

use photofinish_protocol::face_up::Face;
use ratatui::layout::Rect;

use super::faces::{LARGE, SMALL};
use crate::tui::{
    Canvas,
    game_screen::VariantInfo,
    layout::indent,
    palette::{ACCENT, PLAIN, WARNING},
};

pub const ALL: &[VariantInfo] = &[
    VariantInfo { setting: "lineup", suits_one: true, draw: draw_junior },
    VariantInfo { setting: "memory", suits_one: true, draw: draw_memory },
    VariantInfo { setting: "keep_even", suits_one: false, draw: draw_even },
];

const FACES: [Face; 2] =
    [Face { top: 0, middle: 0, bottom: 0 }, Face { top: 1, middle: 1, bottom: 1 }];

fn draw_junior(canvas: &mut Canvas, mut area: Rect) {
    for face in FACES {
        LARGE.draw(canvas, area, face, PLAIN);
        area = indent(area, LARGE.width + 1);
    }
}

fn draw_memory(canvas: &mut Canvas, area: Rect) {
    let card = |place: u16| indent(area, place * (SMALL.width + 1));
    SMALL.draw(canvas, card(0), FACES[0], PLAIN);
    SMALL.draw_back(canvas, card(1), ACCENT.dim());
    SMALL.draw(canvas, card(2), FACES[1], PLAIN);
}

fn draw_even(canvas: &mut Canvas, area: Rect) {
    let lanes = [("┈┈┈┈┈┈┈┈┈┈━━━━━━━━━━●", ACCENT), ("━━━━━━━━━━━━━━━━━━━━▲", WARNING)];
    for ((lane, style), line) in lanes.into_iter().zip(area.rows()) {
        let rest = canvas.put(line, lane, style);
        canvas.put(rest, "▞▞", PLAIN);
    }
}
