//! Every dossier side by side, to study while others dive.

use photofinish_protocol::dr_shark::{Dossier, Proof};
use ratatui::layout::Rect;

use super::{DrawState, pieces};
use crate::{
    text::display_name,
    tui::{
        Canvas,
        layout::{indent, take_row},
        palette::{FAINT, GOOD, PLAIN, STRONG},
    },
};

const LABELS: u16 = 16;
const NARROWEST_COLUMN: u16 = 11;
const WIDEST_COLUMN: u16 = 18;
/// Two headings, the proofs, and the key, which may take two lines.
pub const ROWS: u16 = 14;

pub fn least_width(dossiers: usize) -> u16 {
    LABELS + NARROWEST_COLUMN * dossiers as u16
}

/// Draws the table, and under it the spies' whole names.
pub fn draw_with_names(canvas: &mut Canvas, area: Rect, state: &DrawState) {
    let mut area = draw(canvas, area, state);
    take_row(&mut area);
    for player in state.game.spies.iter().filter_map(|spy| state.room.view.room.player(spy.player))
    {
        let line = canvas.put_mark(take_row(&mut area), state.mark(player.id));
        canvas.put(line, &display_name(&player.name), PLAIN);
    }
}

/// Returns what is left below the table.
pub fn draw(canvas: &mut Canvas, mut area: Rect, state: &DrawState) -> Rect {
    let (lang, game) = (canvas.lang, state.game);
    let across = ((area.width - LABELS) / game.dossiers.len().max(1) as u16).min(WIDEST_COLUMN);
    let columns = |line: Rect| {
        let column =
            move |at: u16| Rect { width: across - 1, ..indent(line, LABELS + at * across) };
        (0..).map(column).zip(&game.dossiers)
    };
    for (mut cell, dossier) in columns(take_row(&mut area)) {
        for &spy in &dossier.spies {
            cell = canvas.put_mark(cell, state.mark(spy));
        }
        let names: Vec<_> = dossier.spies.iter().map(|&spy| state.name(spy)).collect();
        canvas.put_tags(cell, [(names.join(", "), STRONG)]);
    }
    for (cell, dossier) in columns(take_row(&mut area)) {
        canvas.put(cell, &lang.points(dossier.score), STRONG);
    }
    for proof in Proof::ALL {
        let (line, design) = (take_row(&mut area), proof.design());
        let sign = pieces::sign(design.texture);
        let label = format!("{sign} {:10}{:3}", lang.proof_name(proof), design.points);
        canvas.put(line, &label, pieces::style(design.category));
        columns(line).for_each(|(cell, dossier)| draw_holding(canvas, cell, dossier, proof));
    }
    canvas.paragraph(area, &lang.dossiers_key(), FAINT)
}

/// Draws, say, `■ □ 2 ★`: each piece of the proof from left to right, then the tokens.
fn draw_holding(canvas: &mut Canvas, mut cell: Rect, dossier: &Dossier, proof: Proof) {
    let own = pieces::style(proof.design().category).bold();
    for clue in proof.clues() {
        cell = match dossier.loose.iter().filter(|&&held| held == clue).count() {
            0 => canvas.put(cell, "□ ", FAINT),
            1 => canvas.put(cell, "■ ", own),
            copies => canvas.put(cell, &format!("{copies} "), own),
        };
    }
    match dossier.tokens.iter().filter(|&&token| token == proof).count() {
        0 => {}
        1 => _ = canvas.put(cell, "★", GOOD),
        tokens => _ = canvas.put(cell, &format!("★{tokens}"), GOOD),
    }
}
