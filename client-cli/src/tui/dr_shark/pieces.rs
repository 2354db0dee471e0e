//! How a piece looks: as a chip of three characters, or as a card with its part of a picture.

use photofinish_protocol::dr_shark::{Category, Clue, Joint, Piece, Proof, Shape, Texture, Words};
use ratatui::{
    layout::Rect,
    style::{Color, Style},
};

use crate::text::Lang;
use crate::tui::{
    Canvas,
    layout::indent,
    palette::{BAD, FAINT, PLAIN},
};

pub const CARD_ROWS: u16 = 5;
/// The width of one piece's part of a picture.
const PART: usize = 6;

const SHARK: [&str; 3] = ["  |\\  ", "__| \\_", "vVvVvV"];

fn picture(proof: Proof) -> [&'static str; 3] {
    match proof {
        Proof::Passport => {
            [" ,--.  PASSPORT   .-**-.", "( oo ) Mr Nobody ( VISA)", " /--\\  P<<<<<0042 `-**-'"]
        }
        Proof::Banknote => ["999  .-\"\"\"\"-.  $$$", " ~~ (  $  $  ) ~~ ", "$$$  `-.__.-'  999"],
        Proof::Submarine => {
            [" o       _|‾      ° o   ", "\\ .-----'  '----------. ", "8=(__o___o___o___o_____)"]
        }
        Proof::IslandBase => ["_\\/_    /\\   ((o))", " /|    /  \\    |  ", "~_|___/_[]_\\___A_~"],
        Proof::WigAndGlasses => [" @@@@@@@@@@@@@@@@ ", "@@-( o )--( o )-@@", "@@    ~~/\\~~    @@"],
        Proof::DivingSuit => [" .--. ° _[==]_   /", "( ## )=|______|==<", " `--'   \\__,     \\"],
        Proof::SatelliteWatch => ["     .--12--. ))) ", "=o=o=|9  └ 3|====]", "     `---6--'     "],
        Proof::PenCamera => ["  ______,--.", "<=|__(o)___|", "     '''    "],
        Proof::HarpoonGun => [" ____________    .", "[__,-._______)--=>", " /_/'  `-.__.-'  '"],
        Proof::Dagger => ["    |_____  ", "o===|_____> ", "    |       "],
    }
}

pub fn style(category: Category) -> Style {
    PLAIN.fg(match category {
        Category::FalseDocuments => Color::Yellow,
        Category::Plans => Color::LightBlue,
        Category::Disguises => Color::Magenta,
        Category::Gadgets => Color::Green,
        Category::Weapons => Color::Indexed(208),
    })
}

/// The character that stands for a texture, and so for its category where there is no colour.
pub fn sign(texture: Texture) -> char {
    match texture {
        Texture::Smooth => '=',
        Texture::Grid => '#',
        Texture::Soft => '~',
        Texture::Crocodile => '§',
        Texture::Rough => '*',
    }
}

/// The characters for a piece's two sides. A tab fits a socket, so both point to the right.
pub fn sides(shape: Shape) -> [char; 2] {
    let side = |joint, flat| match joint {
        None => flat,
        Some(Joint::Round) => ')',
        Some(Joint::Pointed) => '>',
    };
    let [socket, tab] = shape.sides();
    [side(socket, '['), side(tab, ']')]
}

pub fn chip(shape: Shape, middle: char) -> String {
    let [left, right] = sides(shape);
    String::from_iter([left, middle, right])
}

pub fn chip_and_texture(Words { shape, texture }: Words, lang: Lang) -> String {
    format!("{} {}", chip(shape, sign(texture)), lang.texture_name(texture))
}

/// Returns what is left of the line.
pub fn put_chip(canvas: &mut Canvas, line: Rect, piece: Piece) -> Rect {
    let middle = if piece.is_shark() { '▲' } else { sign(piece.texture()) };
    let look = style(piece.category).bold().reversed();
    indent(canvas.put(line, &chip(piece.shape, middle), look), 1)
}

/// Draws the last pieces that fit, after a count of the others.
pub fn put_chips(canvas: &mut Canvas, mut line: Rect, pieces: &[Piece]) {
    let fitting = usize::from(line.width + 1) / 4;
    let hidden = if pieces.len() > fitting { pieces.len() + 1 - fitting } else { 0 };
    if hidden > 0 {
        line = canvas.put(line, &format!("{:<4}", format!("{hidden}…")), PLAIN);
    }
    for &piece in pieces.iter().skip(hidden) {
        line = put_chip(canvas, line, piece);
    }
}

pub fn picture_row(piece: Piece, row: usize) -> String {
    match piece.clue {
        Some(clue) => {
            picture(clue.proof())[row].chars().skip(clue.part() * PART).take(PART).collect()
        }
        None => SHARK[row].into(),
    }
}

/// Draws the card at the top of `area`, centred.
pub fn draw_card(canvas: &mut Canvas, area: Rect, piece: Piece) {
    draw_row(canvas, area, &[(piece, true)]);
}

/// A proof with the pieces that are held of it, side by side.
pub fn draw_proof(canvas: &mut Canvas, area: Rect, proof: Proof, is_held: impl Fn(Clue) -> bool) {
    let pieces: Vec<_> = proof.clues().map(|clue| (clue.into(), is_held(clue))).collect();
    draw_row(canvas, area, &pieces);
}

/// Each piece comes with whether it is held. No border is drawn between two held pieces.
fn draw_row(canvas: &mut Canvas, area: Rect, pieces: &[(Piece, bool)]) {
    let closed = pieces.windows(2).filter(|pair| pair[0].1 && pair[1].1).count();
    let columns = (pieces.len() * (PART + 1) + 1 - closed) as u16;
    let area = indent(area, area.width.saturating_sub(columns) / 2);
    for (row, mut line) in area.rows().take(CARD_ROWS.into()).enumerate() {
        let mut was_held = false;
        for (at, &(piece, is_held)) in pieces.iter().enumerate() {
            let own = style(piece.category);
            let border = if is_held { own } else { FAINT };
            let [left, right] = sides(piece.shape);
            let edge = |joint, top, bottom| match (row, joint) {
                (0, _) => top,
                (4, _) => bottom,
                (2, ')' | '>') => joint,
                _ => '│',
            };
            if !(was_held && is_held) {
                let seam =
                    if at == 0 { edge(left, '┌', '└') } else { edge(left, '┬', '┴') };
                line = canvas.put(line, &seam.to_string(), if was_held { own } else { border });
            }
            let (body, look) = match (row, is_held) {
                (0 | 4, true) => ("─".repeat(PART), own),
                (0 | 4, false) => ("╌".repeat(PART), FAINT),
                (_, true) => {
                    (picture_row(piece, row - 1), if piece.is_shark() { BAD } else { own.bold() })
                }
                (_, false) => (" ".repeat(PART), FAINT),
            };
            line = canvas.put(line, &body, look);
            if at + 1 == pieces.len() {
                canvas.put(line, &edge(right, '┐', '┘').to_string(), border);
            }
            was_held = is_held;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_picture_is_as_wide_as_its_pieces() {
        for proof in Proof::ALL {
            let widths = picture(proof).map(|row| row.chars().count());
            assert_eq!(widths, [proof.clues().len() * PART; 3], "{proof:?}");
        }
    }
}
