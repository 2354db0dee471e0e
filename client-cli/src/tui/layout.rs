//! Helpers that split areas into rows, and measure and wrap text.

use ratatui::{buffer::CellWidth, layout::Rect};
use unicode_segmentation::UnicodeSegmentation;

use crate::text::LEFT_TO_RIGHT_MARK;

pub fn indent(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

/// Takes up to `rows` rows off the top of `area`.
pub fn take_rows(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (taken.bottom(), area.height - taken.height);
    taken
}

pub fn take_row(area: &mut Rect) -> Rect {
    take_rows(area, 1)
}

pub fn take_last_rows(area: &mut Rect, rows: u16) -> Rect {
    let mut taken = *area;
    *area = take_rows(&mut taken, area.height.saturating_sub(rows));
    taken
}

pub fn last_rows(mut area: Rect, rows: u16) -> Rect {
    take_last_rows(&mut area, rows)
}

/// The width in columns, summed by cluster as it is drawn. A whole Arabic word measures less.
pub fn width(text: &str) -> u16 {
    let drawn = text.graphemes(true).filter(|cluster| !cluster.contains(char::is_control));
    drawn.fold(0, |sum, cluster| sum.saturating_add(cluster.cell_width()))
}

/// The clusters that fit in `columns`, and the rest.
pub fn split_at_width(text: &str, columns: u16) -> (&str, &str) {
    let mut used = 0u16;
    let overflow = text.grapheme_indices(true).find(|(_, cluster)| {
        used = used.saturating_add(width(cluster));
        used > columns
    });
    text.split_at(overflow.map_or(text.len(), |(at, _)| at))
}

/// `text`, with an ellipsis in place of what does not fit in `columns`.
pub fn shortened(text: &str, columns: u16) -> String {
    if width(text) <= columns {
        return text.into();
    }
    format!("{}…{LEFT_TO_RIGHT_MARK}", split_at_width(text, columns.saturating_sub(1)).0)
}

/// The first of `rows` lines to show of a list, so that the line at `cursor` is among them.
pub fn first_shown(cursor: usize, count: usize, rows: usize) -> usize {
    cursor.saturating_sub(rows / 2).min(count.saturating_sub(rows))
}

/// The end of a text that is being typed, with room after it for the cursor.
pub fn tail(text: &str, columns: u16) -> &str {
    split_at_width(text, width(text).saturating_add(2).saturating_sub(columns)).1
}

pub fn wrap(text: &str, columns: u16) -> Vec<String> {
    // French puts a space before some punctuation, and a line must not break there.
    let glue = |text: String, mark| text.replace(&format!(" {mark}"), &format!("\u{a0}{mark}"));
    let text = ['!', '?', ':', ';', '»'].into_iter().fold(text.replace("« ", "«\u{a0}"), glue);
    let mut lines: Vec<String> = Vec::new();
    for mut word in text.split(' ') {
        if let Some(line) = lines.last_mut()
            && width(line).saturating_add(width(word)) < columns
        {
            *line = format!("{line} {word}");
            continue;
        }
        while !word.is_empty() {
            let (head, rest) = Some(split_at_width(word, columns))
                .filter(|(head, _)| !head.is_empty())
                .unwrap_or((word, ""));
            lines.push(head.into());
            word = rest;
        }
    }
    lines.iter().map(|line| line.replace('\u{a0}', " ")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_french_punctuation_and_whole_clusters() {
        assert_eq!(wrap("Ana dit « En prison ! »", 10), ["Ana dit", "« En", "prison ! »"]);
        assert_eq!(wrap("a 李李李", 5), ["a", "李李", "李"]);
        assert_eq!(wrap("李", 0), ["李"]);
    }
}
