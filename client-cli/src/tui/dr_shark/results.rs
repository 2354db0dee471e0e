//! Dr. Shark's results: the winners in the helicopter, the others in the water, and the scores.

use std::cmp::Reverse;

use photofinish_protocol::{Player, PlayerId};
use ratatui::layout::Rect;

use super::{game_of, pool::WATER};
use crate::{
    client::Snapshot,
    tui::{
        Canvas,
        layout::{indent, take_row, take_rows},
        palette::{FAINT, PLAIN, STRONG, mark},
        results::{draw_winners, name_in_results},
    },
};

const HELICOPTER: [&str; 5] = [
    "     ─────────────┬─────────────",
    " ╲╱         ╭─────┴────╮",
    " ╱╲━━━━━━━━━┥          ╰─╮",
    "            ╰──┬──────┬──╯",
    "            ───┴──────┴───╯",
];
const CABIN: (u16, u16) = (13, 2);
const SWIMMERS: u16 = 38;

pub fn draw(canvas: &mut Canvas, mut page: Rect, room: &Snapshot) {
    let (lang, view) = (canvas.lang, &room.view.room);
    let Some(game) = game_of(room) else { return };
    let mut dossiers: Vec<_> = game.dossiers.iter().collect();
    let has_won = |spy| game.winners.contains(spy);
    dossiers.sort_by_key(|it| Reverse((it.spies.iter().any(has_won), it.score)));
    let spies = dossiers.iter().flat_map(|it| it.spies.iter().map(move |spy| (*it, spy)));
    let rows: Vec<_> = spies.filter_map(|(it, &spy)| Some((it, view.player(spy)?))).collect();

    draw_winners(canvas, &mut page, view, rows.len() + 1);
    let mut page = Rect { width: 76, ..indent(page, page.width.saturating_sub(76) / 2) };
    // The picture gives way to what the room has to say under the scores.
    if usize::from(page.height) >= HELICOPTER.len() + rows.len() + 3 {
        draw_picture(canvas, &mut page, rows.iter().map(|&(_, player)| player), &game.winners);
    }
    canvas.put_right(take_row(&mut page), &lang.dossier_headings(), FAINT);
    for (dossier, player) in rows {
        let style = if room.role.player() == Some(player.id) { STRONG } else { PLAIN };
        let (proofs, loose) = (dossier.tokens.len(), dossier.loose.len());
        let cells = format!("{proofs:9}{loose:9}{:9}", dossier.score);
        let line = canvas.put_right(take_row(&mut page), &cells, style);
        let line = canvas.put_mark(line, mark(player));
        canvas.put(line, &name_in_results(player, view), style);
    }
}

fn draw_picture<'a>(
    canvas: &mut Canvas,
    page: &mut Rect,
    spies: impl Iterator<Item = &'a Player>,
    winners: &[PlayerId],
) {
    let sky = take_rows(page, HELICOPTER.len() as u16);
    for (art, line) in HELICOPTER.iter().zip(sky.rows()) {
        canvas.put(line, art, STRONG);
    }
    let sea = take_rows(page, 2);
    canvas.put(sea, &"~".repeat(sea.width.into()), WATER);
    let mut cabin = Rect { y: sky.y + CABIN.1, ..indent(sky, CABIN.0) };
    let mut water = Rect { y: sea.y - 1, ..indent(sea, SWIMMERS) };
    for player in spies {
        let (mark, colour) = mark(player);
        if winners.contains(&player.id) {
            cabin = canvas.put(cabin, mark, colour.bold());
        } else {
            water = canvas.put(water, "\\", PLAIN);
            water = canvas.put(water, mark, colour.bold());
            water = canvas.put(water, "/ ", PLAIN);
        }
    }
    canvas.put(indent(water, 1), "_/|   _/|", STRONG);
}
