//! After the last race: who won, and everybody's record.

use photofinish_protocol::face_up::Standing;
use ratatui::layout::Rect;

use super::{even_out, game_of};
use crate::{
    client::Snapshot,
    tui::{
        Canvas,
        layout::{indent, take_row, width},
        palette::{FAINT, PLAIN, STRONG, mark},
        results::{draw_winners, name_in_results},
    },
};

const COLUMNS: usize = 6;
/// The digits of a time in milliseconds. A longer time is shown in seconds.
const TIME_WIDTH: u16 = 5;

pub fn draw(canvas: &mut Canvas, mut page: Rect, room: &Snapshot) {
    let (lang, view) = (canvas.lang, &room.view.room);
    let Some(game) = game_of(room) else { return };
    // The headline, the line under it and the table's headings.
    even_out::draw(canvas, &mut page, room, game.results.len() as u16 + 3);
    draw_winners(canvas, &mut page, view, game.results.len() + 2);
    let line = take_row(&mut page);
    if let [alone] = &game.detectives[..]
        && game.races_done == game.races_total
    {
        let time = lang.in_seconds(alone.total_ms);
        canvas.put_centred(line, &lang.solo_time(game.races_total, time), STRONG);
        take_row(&mut page);
    } else if game.recorded.is_some() {
        let times = game.detectives.iter().filter_map(|it| {
            Some(format!("{} {}", mark(view.player(it.player)?).0, lang.in_seconds(it.total_ms)))
        });
        canvas.put_centred(line, &times.collect::<Vec<_>>().join("   "), STRONG);
        take_row(&mut page);
    }

    let rows: Vec<_> =
        game.results.iter().filter_map(|it| Some((it, view.player(it.player)?))).collect();
    let names = 2 + rows.iter().map(|(_, it)| width(&name_in_results(it, view))).max().unwrap_or(0);
    let table_width = |headings: &[&str; COLUMNS], gap| {
        headings.iter().map(|heading| width(heading) + gap).sum::<u16>() + names
    };
    let [long, short] = [lang.result_headings(), lang.short_result_headings()];
    let [long, short] = [&long, &short].map(|all| headings(all));
    let (headings, gap) = if table_width(&long, 2) <= page.width { (long, 2) } else { (short, 1) };
    let margin = page.width.saturating_sub(table_width(&headings, gap)) / 2;
    let mut table = Rect { width: page.width - 2 * margin, ..indent(page, margin) };

    let draw_cells = |canvas: &mut Canvas, mut line: Rect, cells: [String; COLUMNS], style| {
        for (cell, heading) in cells.iter().zip(headings).rev() {
            let columns = usize::from(width(heading) + gap);
            line = canvas.put_right(line, &format!("{cell:>columns$}"), style);
        }
        line
    };
    draw_cells(canvas, take_row(&mut table), headings.map(String::from), FAINT);
    for (standing, player) in rows {
        let style = if room.role.player() == Some(player.id) { STRONG } else { PLAIN };
        let line = draw_cells(canvas, take_row(&mut table), cells(standing), style);
        let line = canvas.put_mark(line, mark(player));
        canvas.put(line, &name_in_results(player, view), style);
    }
    take_row(&mut table);
    if !table.is_empty() {
        let line = Rect { x: page.x, width: page.width, ..table };
        canvas.put_centred(line, &lang.results_key(), FAINT);
    }
}

fn headings(all: &str) -> [&str; COLUMNS] {
    let mut headings = all.split('|');
    std::array::from_fn(|_| headings.next().unwrap_or_default())
}

fn cells(standing: &Standing) -> [String; COLUMNS] {
    let time = |ms: Option<u32>| match ms {
        Some(ms) if ms < 10u32.pow(TIME_WIDTH.into()) => ms.to_string(),
        Some(ms) => format!("{} s", ms / 1000),
        None => "–".into(),
    };
    [
        standing.cards.to_string(),
        standing.steals.to_string(),
        standing.defences.to_string(),
        standing.wrong_calls.to_string(),
        time(standing.best_ms),
        time(standing.comparable_median_ms),
    ]
}
