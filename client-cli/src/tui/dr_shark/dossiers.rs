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
const WIDEST_COLUMN: u16 = 18;

pub fn draw(canvas: &mut Canvas, mut area: Rect, state: &DrawState) {
    let (lang, game) = (canvas.lang, state.game);
    let across = ((area.width - LABELS) / game.dossiers.len().max(1) as u16).min(WIDEST_COLUMN);
    let columns = |line: Rect| {
        let column = move |at: u16| Rect { width: across, ..indent(line, LABELS + at * across) };
        (0..).map(column).zip(&game.dossiers)
    };
    for (mut cell, dossier) in columns(take_row(&mut area)) {
        for &spy in &dossier.spies {
            cell = canvas.put_mark(cell, state.mark(spy));
        }
        canvas.put(cell, &lang.points(dossier.score), STRONG);
    }
    for proof in Proof::ALL {
        let (line, design) = (take_row(&mut area), proof.design());
        let sign = pieces::sign(design.texture);
        let label = format!("{sign} {:10}{:3}", lang.proof_name(proof), design.points);
        canvas.put(line, &label, pieces::style(design.category));
        columns(line).for_each(|(cell, dossier)| draw_holding(canvas, cell, dossier, proof));
    }
    canvas.put(take_row(&mut area), &lang.dossiers_key(), FAINT);
    take_row(&mut area);
    for player in game.spies.iter().filter_map(|spy| state.room.view.room.player(spy.player)) {
        let line = canvas.put_mark(take_row(&mut area), state.mark(player.id));
        canvas.put(line, &display_name(&player.name), PLAIN);
    }
}

/// Draws, say, `[2)·>1]★`: the copies held of each piece, between its joints, then the tokens.
fn draw_holding(canvas: &mut Canvas, mut cell: Rect, dossier: &Dossier, proof: Proof) {
    let own = pieces::style(proof.design().category);
    let is_begun = dossier.loose.iter().any(|clue| clue.proof() == proof);
    let edges = if is_begun { own } else { FAINT };
    cell = canvas.put(cell, "[", edges);
    for clue in proof.clues() {
        cell = match dossier.loose.iter().filter(|&&held| held == clue).count() {
            0 => canvas.put(cell, "·", FAINT),
            copies => canvas.put(cell, &copies.to_string(), own.bold().reversed()),
        };
        cell = canvas.put(cell, &pieces::sides(clue.shape())[1].to_string(), edges);
    }
    match dossier.tokens.iter().filter(|&&token| token == proof).count() {
        0 => {}
        1 => _ = canvas.put(cell, "★", GOOD),
        tokens => _ = canvas.put(cell, &format!("★{tokens}"), GOOD),
    }
}
