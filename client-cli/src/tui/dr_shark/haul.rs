//! The summary of a search: how it ended, and the proofs that its pieces belong to.

use photofinish_protocol::{
    PlayerId,
    dr_shark::{Ending, Haul, Piece, Sector},
};
use ratatui::{layout::Rect, style::Style};

use super::{DrawState, pieces, together};
use crate::tui::{
    Canvas,
    layout::{take_row, take_rows},
    palette::{BAD, FAINT, GOOD, PLAIN, WARNING},
};

const JAWS: [&str; 5] = [
    "          |\\            ",
    " \\`.  ____| \\______     ",
    "  > `'      )))  o `-.  ",
    " /.-.____  __    VvVv/  ",
    "         \\/  `---^^^'   ",
];
const CLAPPER: [&str; 5] =
    ["   ▄▄▀▀██  ", "██▀▀       ", "█▀▄▀▄▀▄▀▄▀█", "█  CLAP!  █", "▀▀▀▀▀▀▀▀▀▀▀"];

pub fn style_of(haul: &Haul) -> Style {
    match haul.ending {
        Ending::Shark => BAD,
        _ if haul.is_spoilt() => BAD,
        Ending::Mistake | Ending::Clap => WARNING,
        Ending::Surfaced | Ending::Complete => GOOD,
    }
}

pub fn draw(canvas: &mut Canvas, mut area: Rect, spy: PlayerId, haul: &Haul, state: &DrawState) {
    let (lang, style) = (canvas.lang, style_of(haul));
    canvas.banner(take_row(&mut area), &lang.ending(haul), style.reversed());
    match (haul.ending, haul.returned.first()) {
        (Ending::Shark | Ending::Clap, _) => {
            for line in if haul.ending == Ending::Shark { JAWS } else { CLAPPER } {
                canvas.put_centred(take_row(&mut area), line, style);
            }
        }
        _ if haul.is_spoilt() => {
            JAWS.iter().for_each(|line| canvas.put_centred(take_row(&mut area), line, style));
        }
        (Ending::Mistake, Some(&piece)) => {
            pieces::draw_card(canvas, take_rows(&mut area, pieces::CARD_ROWS), piece);
            let (shape, texture) = (piece.shape, piece.texture());
            let chip = pieces::chip(shape, pieces::sign(texture));
            let words = match haul.sector {
                Sector::A => lang.shape_name(shape),
                _ => lang.texture_name(texture),
            };
            canvas.put_centred(take_row(&mut area), &format!("✗ {chip} {words}"), style);
        }
        _ => _ = take_row(&mut area),
    }

    let is_filed = !together::is_diving(state.game);
    let points = if is_filed { format!(" +{}", haul.points) } else { String::new() };
    let line = canvas.put_right(take_row(&mut area), &points, GOOD);
    let line = canvas.put_mark(line, state.mark(spy));
    if haul.kept.is_empty() {
        canvas.put(line, &lang.empty_handed(), FAINT);
    }
    pieces::put_chips(canvas, line, &haul.kept);
    if !haul.lost.is_empty() {
        let lost: Vec<_> = haul.lost.iter().map(|&it| lang.category_name(it)).collect();
        area = canvas.paragraph(area, &lang.lost_to_sharks(lost.join(", ")), BAD);
    }

    let Some(dossier) = state.dossier_of(spy).filter(|_| is_filed) else { return };
    let mut proofs = haul.proofs.clone();
    // `lacks` is sorted with the most nearly complete proofs first.
    for proof in dossier.lacks.iter().map(|lack| lack.clue.proof()) {
        let belongs_to_proof = |piece: &Piece| piece.clue.is_some_and(|clue| clue.proof() == proof);
        if haul.kept.iter().any(belongs_to_proof) && !proofs.contains(&proof) {
            proofs.push(proof);
        }
    }
    for proof in proofs.into_iter().take((area.height / (pieces::CARD_ROWS + 1)).into()) {
        let is_whole = haul.proofs.contains(&proof);
        let strip = take_rows(&mut area, pieces::CARD_ROWS);
        pieces::draw_proof(canvas, strip, proof, |clue| is_whole || dossier.loose.contains(&clue));
        let name = lang.proof_name(proof);
        match is_whole {
            true => {
                let title = lang.proof_done(name, proof.design().points);
                canvas.put_centred(take_row(&mut area), &title, GOOD);
            }
            false => canvas.put_centred(take_row(&mut area), &name, PLAIN),
        }
    }
}
