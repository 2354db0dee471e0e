//! The strip of spies: each one's score and, when all dive together, how their dive goes.

use photofinish_protocol::{
    PlayerId,
    dr_shark::{DrSharkView, Ending, Piece, Sector, Spy, Task},
};
use ratatui::{layout::Rect, style::Style};

use super::{DrawState, pieces, texts::letter};
use crate::tui::{
    Canvas, Input,
    layout::{indent, shortened, take_row},
    palette::{ACCENT, BAD, FAINT, GOOD, PLAIN, STRONG, WARNING},
};

/// What a dive's pieces and marks take of a line. The name has the rest.
const DIVE_COLUMNS: u16 = 23;

/// A dive that is under way, or the last one.
struct Dive<'a> {
    sector: Sector,
    kept: &'a [Piece],
    /// From right to left.
    marks: Vec<(String, Style)>,
}

/// The spies from the top line down.
pub fn in_order(game: &DrSharkView) -> impl Iterator<Item = &Spy> {
    game.dossiers.iter().flat_map(|dossier| &dossier.spies).filter_map(|&spy| game.spy(spy))
}

/// A team's two spies stand together, with their one score.
pub fn draw(canvas: &mut Canvas, mut area: Rect, state: &DrawState) {
    let (lang, game) = (canvas.lang, state.game);
    for (index, spy) in in_order(game).enumerate() {
        let Some(dossier) = game.dossier(spy.dossier) else { continue };
        let team: Vec<_> = dossier.spies.iter().filter(|&&it| game.includes(it)).collect();
        let score = match team[..] {
            [_] => format!("{:4}", dossier.score),
            [&first, ..] if first == spy.player => format!("┬{:3}", dossier.score),
            _ => "┘   ".into(),
        };
        let line = canvas.put_right(take_row(&mut area), &score, STRONG);
        let line = draw_pointer(canvas, line, index, spy.player, state);
        let line = canvas.put_mark(line, state.mark(spy.player));
        let is_me = state.room.role.player() == Some(spy.player);
        let (name, style) = (state.name(spy.player), if is_me { STRONG } else { PLAIN });
        let absence = state.room.view.room.player(spy.player).and_then(|it| lang.absence(it));
        if let Some(dive) = dive_of(spy.player, game, lang.shark()) {
            let columns = line.width - DIVE_COLUMNS;
            let style = if absence.is_some() { FAINT.crossed_out() } else { style };
            canvas.put(line, &shortened(&name, columns), style);
            draw_dive(canvas, indent(line, columns + 1), dive);
        } else {
            let line = canvas.put(line, &name, style);
            let tags = [is_me.then(|| lang.you()), absence, state.own_settings(spy, lang)];
            let line = indent(Rect { width: line.width.saturating_sub(1), ..line }, 1);
            canvas.put_tags(line, tags.into_iter().flatten().map(|tag| (tag, FAINT)));
        }
    }
}

/// Points at whoever is waited for. A diver who can be watched has their key instead.
fn draw_pointer(
    canvas: &mut Canvas,
    line: Rect,
    index: usize,
    spy: PlayerId,
    state: &DrawState,
) -> Rect {
    let is_followed = state.turn.is_some_and(|turn| turn.spy == spy);
    match state.game.turn_of(spy).map(|turn| turn.task) {
        Some(Task::Search) if !is_followed && state.is_watching_a_diver() => {
            canvas.button(line, Input::Item(index));
            canvas.put(line, &(index + 1).to_string(), ACCENT)
        }
        Some(Task::Search) if !is_followed => indent(line, 1),
        Some(_) => canvas.put(line, "▸", ACCENT),
        None => indent(line, 1),
    }
}

fn dive_of(spy: PlayerId, game: &DrSharkView, shark: String) -> Option<Dive<'_>> {
    let together = game.together.as_ref()?;
    let mark = |text: &str, style| (text.to_string(), style);
    let diver = together.divers.iter().find(|diver| diver.spy == spy)?;
    if let Some(search) = &diver.search {
        let has_met_shark = !search.lost.is_empty() || search.forgiven.is_some_and(Piece::is_shark);
        let state = match diver.surfaced.as_ref().map(|it| it.ending) {
            Some(Ending::Shark) => Some((shark, BAD.reversed())),
            Some(Ending::Mistake) => Some(mark("✗", BAD)),
            Some(_) => Some(mark("✓", GOOD)),
            None if has_met_shark => Some(mark("▲!", BAD)),
            None => search.forgiven.map(|_| mark("!", WARNING)),
        };
        let marks = Vec::from_iter(state);
        return Some(Dive { sector: search.sector, kept: &search.kept, marks });
    }
    let is_filed = together.divers.iter().all(|diver| diver.search.is_none());
    let haul = &together.hauls.iter().find(|it| it.spy == spy && is_filed)?.haul;
    let marks = [
        Some((format!("{:>3}", format!("+{}", haul.points)), GOOD)),
        (!haul.proofs.is_empty()).then(|| mark("★", GOOD)),
        (haul.ending == Ending::Shark || haul.is_spoilt()).then(|| mark("▲!", BAD)),
    ];
    let marks = marks.into_iter().flatten().collect();
    Some(Dive { sector: haul.sector, kept: &haul.kept, marks })
}

fn draw_dive(canvas: &mut Canvas, line: Rect, dive: Dive) {
    let mut line = canvas.put(line, &format!("{} ", letter(dive.sector)), ACCENT);
    for (text, style) in dive.marks {
        line = canvas.put_right(line, &text, style);
    }
    pieces::put_chips(canvas, line, dive.kept);
}
