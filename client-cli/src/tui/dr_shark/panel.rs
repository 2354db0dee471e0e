//! Beside the water: the aid or the latest news, what a dossier lacks, and the scores.

use photofinish_protocol::dr_shark::{Category, Dossier, Lack, Search, Sector, Shape};
use ratatui::layout::Rect;

use super::{Activity, DrawState, news, pieces, scores, texts, together};
use crate::tui::{
    Canvas,
    layout::{indent, last_rows, take_last_rows, take_row, take_rows},
    palette::{ACCENT, FAINT, GOOD, PLAIN, STRONG},
};

const HEAD_ROWS: u16 = 7;
const NOTICE_ROWS: u16 = 4;

/// Returns the rows that notices may cover, at the end of the list of missing pieces.
pub fn draw(canvas: &mut Canvas, mut panel: Rect, state: &DrawState) -> Rect {
    let head_rows = HEAD_ROWS.max(panel.height / 3);
    let head = take_rows(&mut panel, head_rows);
    match (state.search, &state.game.together) {
        (Some(search), _) => draw_aid(canvas, head, search, state),
        (None, Some(together)) => together::draw_summary(canvas, head, together, state),
        (None, None) => news::draw(canvas, head, state),
    }
    scores::draw(canvas, take_last_rows(&mut panel, state.game.spies.len() as u16), state);
    let me = state.room.role.player().filter(|&me| state.game.spy(me).is_some());
    let on_show = state.screen.haul(state.now).map(|shown| shown.spy);
    if let Some(spy) = me.or(on_show).or(state.turn.map(|turn| turn.spy))
        && let Some(dossier) = state.dossier_of(spy)
    {
        let lang = canvas.lang;
        let title = if me.is_some() { lang.you_lack() } else { lang.they_lack(state.name(spy)) };
        draw_lacks(canvas, panel, &title, dossier, &wanted(dossier, state));
    }
    last_rows(panel, NOTICE_ROWS)
}

fn draw_aid(canvas: &mut Canvas, mut area: Rect, search: &Search, state: &DrawState) {
    let lang = canvas.lang;
    if let Activity::Blind(blind) = &state.screen.activity {
        blind.draw_pads(canvas, take_row(&mut area), search, state.now);
    }
    let letter = texts::letter(search.sector);
    let line = canvas.put(take_row(&mut area), &format!("{letter} "), ACCENT);
    canvas.put(line, &lang.sector_title(search.sector), STRONG);
    if search.sector.is_blind() {
        let mut line = take_row(&mut area);
        for shape in Shape::ALL {
            let is_free = search.aid.shapes.contains(&shape);
            let (middle, style) = if is_free { ('■', STRONG) } else { ('✗', FAINT) };
            line = indent(canvas.put(line, &pieces::chip(shape, middle), style), 2);
        }
        for categories in Category::ALL.chunks(3) {
            let mut line = take_row(&mut area);
            for &category in categories {
                let texture = category.texture();
                let (sign, style) = match search.aid.textures.contains(&texture) {
                    true => (pieces::sign(texture), pieces::style(category)),
                    false => ('✗', FAINT.crossed_out()),
                };
                canvas.put(line, &format!("{sign} {}", lang.texture_name(texture)), style);
                line = indent(line, 13);
            }
        }
    } else {
        let rule = match search.sector {
            Sector::D if state.game.together.is_some() => lang.handful_rule_together(),
            Sector::D => lang.handful_rule(),
            _ => lang.heap_rule(),
        };
        canvas.paragraph(take_rows(&mut area, 4), &rule, FAINT);
    }
    let line = canvas.put(take_row(&mut area), &lang.kept(search.kept.len()), PLAIN);
    pieces::put_chips(canvas, indent(line, 1), &search.kept);
}

/// What a dossier lacks, less what its running searches have kept or lost to a shark.
fn wanted<'a>(dossier: &'a Dossier, state: &DrawState) -> Vec<&'a Lack> {
    let searches = || dossier.spies.iter().filter_map(|&spy| state.game.search_of(spy));
    let is_settled = |lack: &Lack| {
        searches().any(|search| {
            search.kept.iter().any(|kept| kept.clue == Some(lack.clue))
                || search.lost.contains(&lack.clue.proof().design().category)
        })
    };
    dossier.lacks.iter().filter(|lack| !is_settled(lack)).collect()
}

/// One line for each proof that is begun: the texture to feel for, and the shapes.
fn draw_lacks(
    canvas: &mut Canvas,
    mut area: Rect,
    title: &str,
    dossier: &Dossier,
    wanted: &[&Lack],
) {
    let lang = canvas.lang;
    let mut proofs = Vec::new();
    for proof in wanted.iter().map(|lack| lack.clue.proof()) {
        if !proofs.contains(&proof) {
            proofs.push(proof);
        }
    }
    let mut line = take_row(&mut area);
    let shown = proofs.len().min(area.height.saturating_sub(1).into());
    if shown < proofs.len() {
        line = canvas.put_right(line, &format!("+{}", proofs.len() - shown), FAINT);
    }
    canvas.put(line, title, STRONG);
    if dossier.lacks.is_empty() {
        canvas.put(area, &lang.nothing_begun(), FAINT);
    }
    for (proof, line) in proofs.into_iter().take(shown).zip(area.rows()) {
        let design = proof.design();
        let lacks: Vec<_> = wanted.iter().filter(|lack| lack.clue.proof() == proof).collect();
        let style = if lacks.len() == 1 { GOOD } else { PLAIN };
        canvas.put_right(line, &format!("{} {:2}", lang.proof_name(proof), design.points), style);
        canvas.put(line, &lang.texture_name(design.texture), pieces::style(design.category));
        let mut line = indent(line, 11);
        for lack in lacks {
            line = match lack.in_pool {
                0 => indent(canvas.put(line, &pieces::chip(lack.shape, '✗'), FAINT), 1),
                _ => pieces::put_chip(canvas, line, lack.clue.into()),
            };
        }
    }
}
