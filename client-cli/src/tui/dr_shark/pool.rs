//! The pool from above: five sectors, their spaces, and the pawns.

use photofinish_protocol::dr_shark::{DrSharkPrivateView, Move, Sector, Space};
use ratatui::{
    layout::Rect,
    style::{Color, Style},
    widgets::BorderType,
};

use super::{DrawState, private, texts::letter};
use crate::tui::{
    Canvas, Input,
    layout::{indent, take_last_rows, take_row, take_rows},
    palette::{ACCENT, FAINT, GOOD, PLAIN, STRONG},
};

pub const WATER: Style = PLAIN.fg(Color::Indexed(32));
const FIN_STEP_MS: u64 = 400;

/// The sectors that have a space for this player.
fn open(mine: &DrSharkPrivateView) -> Vec<Sector> {
    let is_open = |sector: &Sector| mine.spaces.iter().any(|space| space.sector == *sector);
    Sector::ALL.iter().copied().filter(is_open).collect()
}

/// A closed sector is sent too, so that the refusal tells the player why it is closed.
pub fn on_input(input: &Input, cursor: &mut usize, mine: &DrSharkPrivateView) -> Option<Move> {
    let open = open(mine);
    let last = open.len().checked_sub(1)?;
    let sector = match *input {
        Input::Char(key) => {
            *Sector::ALL.iter().find(|&&it| letter(it).eq_ignore_ascii_case(&key))?
        }
        Input::Enter => open[(*cursor).min(last)],
        Input::Up | Input::Down => {
            *cursor = (*cursor + if *input == Input::Up { last } else { 1 }) % open.len();
            return None;
        }
        _ => return None,
    };
    Some(Move::Move { sector, dark: None })
}

pub fn draw(canvas: &mut Canvas, mut area: Rect, state: &DrawState) {
    let (lang, game) = (canvas.lang, state.game);
    let open = state.mine.map(open).unwrap_or_default();
    let chosen = private(state.room).and_then(|mine| mine.chosen);
    let lane_rows = (area.height - 4) / Sector::ALL.len() as u16;
    let frame = take_rows(&mut area, 3 + lane_rows * Sector::ALL.len() as u16);
    let mut inside = canvas.frame(frame, BorderType::Rounded, WATER);

    let (swum, lane) = (state.room.clock.reading(state.now) / FIN_STEP_MS, inside.width - 4);
    let surface = take_row(&mut inside);
    canvas.put(surface, &"~".repeat(surface.width.into()), WATER);
    canvas.put(indent(surface, (swum % u64::from(lane)) as u16), "_|\\_", STRONG);

    for sector in Sector::ALL {
        let mut lane = take_rows(&mut inside, lane_rows);
        let is_open = open.contains(&sector);
        if is_open {
            canvas.button(lane, Input::Char(letter(sector).to_ascii_lowercase()));
        }
        let rope_line = take_last_rows(&mut lane, 1);
        take_rows(&mut lane, (lane_rows - 3) / 2);
        let mut line = take_row(&mut lane);
        for dark in [true, false] {
            line = draw_space(canvas, line, Space { sector, dark }, state);
        }
        let (key, title) = match (is_open, open.is_empty()) {
            _ if chosen == Some(sector) => (GOOD.reversed(), GOOD),
            (true, _) => (ACCENT.reversed(), STRONG),
            (false, true) => (STRONG, STRONG),
            (false, false) => (FAINT, FAINT),
        };
        let is_pointed = open.get(state.screen.cursor) == Some(&sector);
        let resting = if chosen == Some(sector) { '✓' } else { ' ' };
        let pointer = if is_pointed { '▸' } else { resting };
        let line = canvas.put(line, &format!("{pointer}{} ", letter(sector)), key);
        canvas.put(indent(line, 1), &lang.sector_title(sector), title);
        canvas.put(indent(take_row(&mut lane), 4), &lang.sector_method(sector), FAINT);
        let rope = if sector == Sector::E { "~" } else { "╌" };
        canvas.put(rope_line, &rope.repeat(lane.width.into()), WATER);
    }
    canvas.put_centred(area, &lang.pool_holds(game.pool.clues, game.pool.sharks), FAINT);
}

/// A light space has round brackets, and a dark one square. Returns what is left of the line.
fn draw_space(canvas: &mut Canvas, line: Rect, space: Space, state: &DrawState) -> Rect {
    let spot = indent(line, line.width - 3);
    if state.game.spaces.contains(&space) {
        canvas.put(spot, if space.dark { "[ ]" } else { "( )" }, PLAIN);
    }
    if let Some(spy) = state.game.spies.iter().find(|spy| spy.space == Some(space)) {
        let (mark, colour) = state.mark(spy.player);
        canvas.put(indent(spot, 1), mark, colour.bold());
    }
    Rect { width: line.width - 4, ..line }
}
