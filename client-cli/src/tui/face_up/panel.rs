//! Beside the board: the clues, what to do now, and the last call.

use std::time::Duration;

use photofinish_protocol::{
    RoomCode,
    face_up::{Call, Detective, FaceUpView, Pick, Pile, Suspect, Verdict},
};
use ratatui::{layout::Rect, style::Style, widgets::BorderType};

use super::{
    Coordinate, DrawState,
    board::{column_letter, place},
    faces::Portraits,
    me_in, piles_to_pick, scores, texts,
    win_explanation::WinExplanation,
};
use crate::{
    text::{Lang, display_name},
    tui::{
        Canvas, Input,
        layout::{indent, take_last_rows, take_row, take_rows, width, wrap},
        palette::{ACCENT, BAD, FAINT, GOOD, PLAIN, STRONG, WARNING, mark},
    },
};

const FLASH: Duration = Duration::from_millis(500);
const HANDICAP_BAR: u32 = 12;

/// The rows for the clues, the call, two for each player, and the key hints.
pub fn least_rows(game: &FaceUpView, portraits: &Portraits) -> u16 {
    portraits.height + 2 + 2 + 2 * game.detectives.len() as u16 + 1
}

/// Returns the line left for the key hints, and the area above it for notices.
pub fn draw(
    canvas: &mut Canvas,
    mut panel: Rect,
    portraits: &Portraits,
    state: &DrawState,
) -> (Rect, Rect) {
    let (lang, game) = (canvas.lang, state.game);
    let keys = take_last_rows(&mut panel, 1);
    let notices = panel;

    let head = take_rows(&mut panel, portraits.height + 2);
    draw_clues(canvas, Rect { width: portraits.width + 4, ..head }, portraits, state);
    let mut side = indent(head, portraits.width + 5);
    // The number goes up only at the reveal, so a verdict is shown with its own race's number.
    let is_ahead = game.race.is_some() || game.countdown_until.is_some();
    let number = lang.race_number(game.races_done + u8::from(is_ahead), game.races_total);
    let is_fresh = state.screen.open_race().is_some_and(|seen| state.now < seen.revealed + FLASH);
    let code = state.room.view.room.code;
    let code = if code == RoomCode::NONE { lang.replay_tag() } else { code.to_string() };
    let style = if is_fresh { GOOD.reversed() } else { STRONG };
    let line = canvas.put(take_row(&mut side), &number, style);
    // Nobody else can come into the room of a challenge.
    if width(&code) < line.width && state.room.view.room.challenge.is_none() {
        canvas.put_right(line, &code, FAINT);
    }
    for (text, style) in status(state, lang) {
        side = canvas.paragraph(side, &text, style);
    }

    let verdict = game.last.as_ref();
    let spare = panel.height.saturating_sub(scores::rows_wanted(state, panel.width));
    // The same height with a verdict or without, so that the scores stay where they are.
    let mut call_area = take_rows(&mut panel, spare.clamp(2, 5));
    if let Some(verdict) = verdict {
        draw_call(canvas, &mut call_area, verdict, state);
    }
    let below = scores::draw(canvas, panel, state);
    if let Some(verdict) = verdict {
        explain(canvas, below, side, verdict, state);
    }
    (keys, notices)
}

/// Explains the photo finish in the rows `below` it, or else in a few words `beside` the clues.
fn explain(
    canvas: &mut Canvas,
    mut below: Rect,
    beside: Rect,
    verdict: &Verdict,
    state: &DrawState,
) {
    let (lang, is_fresh) = (canvas.lang, state.fresh_verdict().is_some());
    let fits = |text: &str, area: Rect| wrap(text, area.width).len() <= area.height.into();
    if let Some(later) = WinExplanation::of(verdict, &state.room.view.room) {
        match later.wordings(lang).iter().find(|text| fits(text, below)) {
            Some(text) => {
                below = canvas.paragraph(below, text, if is_fresh { PLAIN } else { FAINT })
            }
            None if is_fresh && fits(&later.briefly(lang), beside) => {
                canvas.paragraph(beside, &later.briefly(lang), PLAIN);
            }
            None => {}
        }
    }
    let keys = [
        verdict.finish.iter().any(|it| it.capped).then(|| lang.capped_key()),
        verdict.finish.iter().any(|it| it.unusual).then(|| lang.unusual_key()),
    ];
    for (key, line) in keys.iter().flatten().zip(below.rows()) {
        canvas.put(line, key, FAINT);
    }
}

fn draw_clues(canvas: &mut Canvas, area: Rect, portraits: &Portraits, state: &DrawState) {
    if let Some(race) = &state.game.race {
        // The same clues often come twice running, so the frame changes with every race.
        let (border, style) = match state.game.races_done % 2 {
            0 => (BorderType::Double, GOOD),
            _ => (BorderType::Thick, ACCENT),
        };
        let inside = canvas.frame(area, border, style);
        return portraits.draw(canvas, inside, race.clues, PLAIN);
    }
    let mut inside = canvas.frame(area, BorderType::Rounded, FAINT);
    // A replay stops on verdicts, and has no reveal to hide.
    let found = state.fresh_verdict().filter(|_| state.room.view.room.code == RoomCode::NONE);
    let card = found.and_then(|it| state.game.suspects.get(it.suspect.index()));
    if let Some(face) = card.and_then(|card| card.face.or(state.face_just_won())) {
        return portraits.draw(canvas, inside, face, PLAIN);
    }
    let picked = state.game.pick.and_then(|pick| pick.pile);
    for (pile, key) in Pile::ALL.into_iter().zip('1'..) {
        let strip = take_rows(&mut inside, portraits.strip_height(pile));
        for line in strip.rows() {
            canvas.put(line, &"░".repeat(portraits.width.into()), FAINT);
        }
        if piles_to_pick(state.room).contains(&pile) {
            canvas.put_centred(strip, &format!(" {key} "), WARNING.reversed());
            canvas.button(strip, Input::Char(key));
        } else if picked == Some(pile) {
            canvas.put_centred(strip, " ? ", WARNING.reversed());
        }
    }
}

/// What this person can do now, or is waiting for.
fn status(state: &DrawState, lang: Lang) -> Vec<(String, Style)> {
    let DrawState { screen, room, game, now } = *state;
    let me = me_in(room);
    let role = me.is_none().then(|| (lang.why_not_playing(room), FAINT));
    let mut lines = if room.view.room.paused.is_some() {
        Vec::new()
    } else if let Some(until) = game.countdown_until {
        let seconds = room.clock.until(until, now).as_millis().div_ceil(1000).max(1);
        vec![(lang.get_ready(seconds), WARNING)]
    } else if game.race.is_none() {
        between_races(state, lang).into_iter().collect()
    } else if let Some(me) = me {
        let lost = me.miss.and_then(|miss| miss.forfeited);
        let lost = lost.map(|lost| (lang.forfeited(place(game, lost)), WARNING));
        match (me.locked_until, screen.pending(), screen.first_key) {
            (Some(until), ..) => {
                let wait = lang.locked_out(lang.seconds(room.clock.until(until, now)));
                [(lang.wrong_call(), BAD), (wait, BAD)].into_iter().chain(lost).collect()
            }
            (_, Some(suspect), _) => pending(state, me, suspect, lang),
            (.., Some(Coordinate::Column(at))) => {
                vec![(lang.which_row(column_letter(at)), WARNING)]
            }
            (.., Some(Coordinate::Row(at))) => vec![(lang.which_column(at + 1), WARNING)],
            _ => vec![(lang.find_suspect(), GOOD), lost.unwrap_or((lang.how_to_claim(), FAINT))],
        }
    } else {
        vec![(lang.wanted(), GOOD)]
    };
    lines.extend(role);
    lines
}

/// A right claim has no answer until its player's handicap has run out.
fn pending(
    state: &DrawState,
    me: &Detective,
    suspect: Suspect,
    lang: Lang,
) -> Vec<(String, Style)> {
    let claim = state.screen.open_race().and_then(|seen| seen.claim);
    let waited = claim.map(|claim| state.now.duration_since(claim.sent)).unwrap_or_default();
    let left = Duration::from_millis(me.handicap_ms.into()).saturating_sub(waited);
    let place = place(state.game, suspect);
    if left.is_zero() {
        return vec![(lang.claim_pending(place), WARNING)];
    }
    let filled = (left.as_millis() as u32 * HANDICAP_BAR).div_ceil(me.handicap_ms) as usize;
    vec![
        (lang.claim_taken(place), GOOD),
        (lang.handicap_left(lang.seconds(left)), WARNING),
        (format!("{:·<1$}", "━".repeat(filled), HANDICAP_BAR as usize), WARNING),
    ]
}

fn between_races(state: &DrawState, lang: Lang) -> Option<(String, Style)> {
    let DrawState { room, game, .. } = state;
    let (me, verdict) = (room.role.player(), game.last.as_ref()?);
    Some(match game.pick {
        _ if !piles_to_pick(room).is_empty() => (lang.pick_a_pile(), WARNING),
        Some(Pick { pile: Some(pile), .. }) => (lang.pile_picked(pile), WARNING),
        Some(Pick { pile: None, .. }) => (lang.winner_is_picking(), PLAIN),
        None if game.races_done == game.races_total => (lang.last_race_run(), WARNING),
        None if game.races_done == game.races_total / 2 => (lang.second_round(), WARNING),
        None if me == Some(verdict.winner) => (lang.you_got_it(), GOOD),
        None if me.is_some() && me == verdict.from => (lang.you_were_robbed(), BAD),
        None => {
            let mine = verdict.finish.iter().find(|it| Some(it.player) == me)?;
            (lang.beaten_by(scores::gap_ms(verdict, mine)?), PLAIN)
        }
    })
}

fn draw_call(canvas: &mut Canvas, area: &mut Rect, verdict: &Verdict, state: &DrawState) {
    let (lang, room) = (canvas.lang, &state.room.view.room);
    let Some(winner) = room.player(verdict.winner) else { return };
    let (winners_mark, colour) = mark(winner);
    // The call is dimmed at the next reveal, so that the same call twice is seen as two.
    let is_fresh = state.fresh_verdict().is_some();
    let (loud, quiet) = if is_fresh { (colour.bold().reversed(), PLAIN) } else { (FAINT, FAINT) };
    canvas.banner(take_row(area), texts::call_text(verdict.call), loud);
    if area.height > 1 || lang != Lang::Fr {
        canvas.put_centred(take_row(area), &lang.call_meaning(verdict.call), quiet.italic());
    }

    let robbed = verdict.from.and_then(|from| room.player(from));
    let describe = |winner: &str, robbed: &str| match verdict.call {
        Call::HautLesMains => lang.arrests(winner, place(state.game, verdict.suspect)),
        Call::TransfertDePrisonnier => {
            lang.steals(winner, place(state.game, verdict.suspect), robbed)
        }
        Call::EnPrison => lang.keeps(winner, place(state.game, verdict.suspect)),
    };
    let robbed_name = robbed.map_or("?".into(), |it| display_name(&it.name));
    let by_name = describe(&display_name(&winner.name), &robbed_name);
    let by_mark = describe(winners_mark, robbed.map_or("?", |it| mark(it).0));
    let mut wordings = [by_name, by_mark].into_iter().map(|text| wrap(&text, area.width));
    let fitting = wordings.find(|lines| lines.len() <= area.height.into());
    for line in fitting.into_iter().flatten() {
        canvas.put_centred(take_row(area), &line, quiet);
    }
}
