//! The suspects' portraits: three strips, each with a shape and a colour of its own.

use photofinish_protocol::face_up::{Face, Pile};
use ratatui::{
    layout::Rect,
    style::{Color, Style},
};

use crate::tui::{Canvas, layout::take_row};

type Strip = &'static [&'static str];

#[derive(Debug)]
pub struct Portraits {
    pub width: u16,
    pub height: u16,
    /// Indexed by pile, then by feature.
    strips: [&'static [Strip]; 3],
}

#[rustfmt::skip]
pub const SMALL: Portraits = Portraits {
    width: 7,
    height: 3,
    strips: [
        &[&["▂▆▆▆▆▆▂"], &[r" \\|// "], &[" @@@@@ "]],
        &[&["( O.O )"], &["(-■-■-)"], &["( >.< )"]],
        &[&[r" \_U_/ "], &["╰━━^━━╯"], &[" ▀▒▒▒▀ "], &[r" \_o==~"]],
    ],
};

#[rustfmt::skip]
pub const LARGE: Portraits = Portraits {
    width: 11,
    height: 5,
    strips: [
        &[
            &["   ▆▆▆▆▆   ",
              "▄▄▄█████▄▄▄"],
            &[r"  \ \|/ /  ",
              r"  \\\|///  "],
            &["   @@@@@   ",
              " @@@@@@@@@ "],
        ],
        &[
            &["( (O) (O) )"],
            &["(-▜█▛-▜█▛-)"],
            &["(  >   <  )"],
        ],
        &[
            &[r" \ ╰─┬┬╯ / ",
              r"  \__╰╯_/  "],
            &["╰━━━━^━━━━╯",
              r"  \__-__/  "],
            &[" ▒▒▒───▒▒▒ ",
              "  ▀▒▒▒▒▒▀  "],
            &[r" \   o====~",
              r"  \_____/  "],
        ],
    ],
};

const COLOURS: [&[Color]; 3] = [
    &[Color::LightBlue, Color::LightRed, Color::Yellow],
    &[Color::Reset, Color::Magenta, Color::Green],
    &[Color::LightRed, Color::Cyan, Color::Yellow, Color::Reset],
];

impl Portraits {
    /// How many lines a pile's strip takes.
    pub fn strip_height(&self, pile: Pile) -> u16 {
        self.strips[pile as usize][0].len() as u16
    }

    /// A card that lies face down.
    pub fn draw_back(&self, canvas: &mut Canvas, area: Rect, style: Style) {
        for line in area.rows().take(self.height.into()) {
            canvas.put(line, &"╳".repeat(self.width.into()), style);
        }
    }

    /// `over` overrides the strips' own style.
    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect, face: Face, over: Style) {
        for pile in Pile::ALL {
            let (strips, feature) = (self.strips[pile as usize], usize::from(face[pile]));
            let colour = COLOURS[pile as usize][feature % strips.len()];
            for line in strips[feature % strips.len()] {
                canvas.put(take_row(&mut area), line, Style::new().fg(colour).patch(over));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::tui::layout::width;

    #[test]
    fn all_36_faces_differ_by_shape_and_fill_their_card() {
        for portraits in [SMALL, LARGE] {
            let lines = |face: Face| {
                Pile::ALL
                    .map(|pile| portraits.strips[pile as usize][usize::from(face[pile])])
                    .concat()
            };
            let faces: HashSet<_> = photofinish_protocol::face_up::Lineup::Full
                .faces()
                .into_iter()
                .map(lines)
                .collect();
            assert_eq!(faces.len(), 36);
            for face in faces {
                assert_eq!(face.len(), usize::from(portraits.height));
                assert!(face.iter().all(|line| width(line) == portraits.width), "{face:?}");
            }
        }
    }
}
