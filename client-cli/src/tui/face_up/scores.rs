//! The scores and the photo finish. No name is ever cut: where the two lists would not fit one
//! under the other, each reaction goes under its player's score.

use photofinish_protocol::{
    Player,
    face_up::{Detective, Finisher, Placing, Verdict},
};
use ratatui::{layout::Rect, style::Style};

use super::{DrawState, board::place};
use crate::{
    text::{LEFT_TO_RIGHT_MARK, Lang, display_name},
    tui::{
        Canvas,
        layout::{indent, split_at_width, take_row, width},
        palette::{BAD, FAINT, GOOD, PLAIN, STRONG, WARNING, mark},
    },
};

/// The columns beside a name: the mark and a space, then a space and two digits.
const AROUND_NAME: u16 = 5;
const TIMING_WIDTH: u16 = 15;

/// How far behind the winner a right claim came.
pub fn gap_ms(verdict: &Verdict, finisher: &Finisher) -> Option<u32> {
    let won = verdict.finish.iter().find(|it| it.placing == Placing::Won)?;
    let is_behind = matches!(finisher.placing, Placing::Beaten | Placing::Late);
    is_behind.then(|| finisher.reaction_ms.saturating_sub(won.reaction_ms))
}

/// The rows that the scores and the photo finish need if everybody claims.
pub fn rows_wanted(state: &DrawState, columns: u16) -> u16 {
    let rows = |(_, player): (_, &Player)| 2 + u16::from(name_lines(player, columns).1.is_some());
    1 + detectives(state).map(rows).sum::<u16>()
}

/// Returns the rows that are left below.
pub fn draw(canvas: &mut Canvas, mut area: Rect, state: &DrawState) -> Rect {
    let spare = area.height.checked_sub(rows_wanted(state, area.width));
    let finish = state.game.last.as_ref().map_or(&[][..], |verdict| &verdict.finish);
    for (detective, player) in detectives(state) {
        let overflow = draw_score(canvas, take_row(&mut area), detective, player, state);
        if overflow.is_none() && spare.is_some() {
            continue;
        }
        let mut line = indent(take_row(&mut area), 2);
        if let Some(finisher) = finish.iter().find(|it| it.player == player.id && spare.is_none()) {
            line = draw_timing(canvas, line, finisher);
        }
        canvas.put(line, &overflow.unwrap_or_default(), name_style(player, state));
    }
    let Some(spare) = spare.filter(|_| !finish.is_empty()) else { return area };

    if spare > 0 {
        take_row(&mut area);
    }
    let lang = canvas.lang;
    let line = canvas.put_right(take_row(&mut area), &lang.timing_heading(), FAINT);
    canvas.put(line, &lang.photo_finish(), STRONG);
    for finisher in finish.iter().take(area.height.into()) {
        let Some(player) = state.room.view.room.player(finisher.player) else { continue };
        let line = draw_timing(canvas, take_row(&mut area), finisher);
        let line = canvas.put_mark(line, mark(player));
        let handicap = handicap(finisher.handicap_ms, lang);
        let beside = handicap.as_ref().map_or(0, |(tag, _)| width(tag) + 1);
        // A name that does not fit is left out, since the scores show it beside the same mark.
        let fits = width(player.name.as_str()) + beside <= line.width;
        let name = fits.then(|| (display_name(&player.name), name_style(player, state)));
        canvas.put_tags(line, name.into_iter().chain(handicap));
    }
    area
}

fn detectives<'a>(state: &DrawState<'a>) -> impl Iterator<Item = (&'a Detective, &'a Player)> {
    let room = &state.room.view.room;
    state.game.detectives.iter().filter_map(|it| Some((it, room.player(it.player)?)))
}

fn name_lines(player: &Player, columns: u16) -> (String, Option<String>) {
    let name = display_name(&player.name);
    match split_at_width(&name, columns.saturating_sub(AROUND_NAME)) {
        (_, "") => (name, None),
        (head, rest) => (format!("{head}{LEFT_TO_RIGHT_MARK}"), Some(rest.into())),
    }
}

fn name_style(player: &Player, state: &DrawState) -> Style {
    match state.room.role.player() {
        Some(me) if me == player.id => STRONG,
        _ if !player.connected => FAINT.crossed_out(),
        _ => PLAIN,
    }
}

/// Returns the part of the name that needs a second line.
fn draw_score(
    canvas: &mut Canvas,
    line: Rect,
    detective: &Detective,
    player: &Player,
    state: &DrawState,
) -> Option<String> {
    let (lang, (mark, colour)) = (canvas.lang, mark(player));
    let (name, overflow) = name_lines(player, line.width);
    let line = canvas.put_right(line, &format!("{:3}", detective.cards), colour.bold());
    let line = indent(canvas.put(line, mark, colour), 1);
    let line = indent(canvas.put(line, &name, name_style(player, state)), 1);
    let status = match detective.locked_until {
        Some(until) => {
            Some((format!("✗ {}", lang.seconds(state.room.clock.until(until, state.now))), BAD))
        }
        None => {
            let is_me = state.room.role.player() == Some(player.id);
            let recorded = (state.game.recorded == Some(player.id)).then(|| lang.recorded_tag());
            recorded.or(lang.absence(player)).or(is_me.then(|| lang.you())).map(|tag| (tag, FAINT))
        }
    };
    let lost = detective.miss.and_then(|miss| miss.forfeited);
    let lost = lost.map(|lost| (lang.forfeit_tag(place(state.game, lost)), BAD));
    // A challenge is won by time.
    let time = state.game.recorded.map(|_| (lang.in_seconds(detective.total_ms), STRONG));
    let tags = [lost, handicap(detective.handicap_ms, lang), time, status];
    canvas.put_tags(line, tags.into_iter().flatten());
    overflow
}

fn handicap(ms: u32, lang: Lang) -> Option<(String, Style)> {
    (ms > 0).then(|| (format!("+{}", lang.in_seconds(ms)), WARNING))
}

/// Writes, say, `★  812 ms   34` against the right of `line`, and returns what is left of it.
fn draw_timing(canvas: &mut Canvas, line: Rect, finisher: &Finisher) -> Rect {
    let (placing, style) = match finisher.placing {
        Placing::Won => ('★', GOOD),
        Placing::Beaten => (' ', PLAIN),
        Placing::Late => ('»', PLAIN),
        Placing::Wrong => ('✗', BAD),
    };
    let reaction = match finisher.reaction_ms {
        ms @ ..100_000 => format!("{ms} ms"),
        ms => format!("{} s", ms / 1000),
    };
    let note = match (finisher.too_quick, finisher.handicap_ms) {
        (true, _) => '!',
        (false, 0) => ' ',
        (false, _) => '+',
    };
    let credit = match finisher.credit_ms {
        _ if finisher.uncredited => "–".into(),
        ms @ 1000.. if finisher.capped => format!(">{} s", ms / 1000),
        ms if finisher.capped => format!(">{ms}"),
        ms => ms.to_string(),
    };
    let doubt = if finisher.unusual { '?' } else { ' ' };
    let timing = format!("{placing}{reaction:>8}{note}{credit:>4}{doubt}");
    canvas.put_right(line, &timing, style);
    Rect { width: line.width.saturating_sub(TIMING_WIDTH), ..line }
}
