//! The drawing surface of every screen. It strips control characters from all text.

use std::num::NonZeroU16;

use ratatui::{
    Frame,
    buffer::{Buffer, CellWidth},
    layout::{Constraint, Margin, Position, Rect, Size},
    style::{Color, Style},
    widgets::{Block, BorderType, Clear, Widget},
};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    Input,
    layout::{indent, split_at_width, take_last_rows, take_row, width, wrap},
    palette::{ACCENT, PLAIN},
};
use crate::{
    printable::printable,
    text::{LEFT_TO_RIGHT_MARK, Lang, texts},
};

const SMALLEST: Size = Size::new(80, 24);

texts! {
    too_small(needed, actual)
        "Please enlarge this window: Photofinish needs {needed}, and has {actual}.",
        "Merci d’agrandir cette fenêtre : il faut {needed}, et elle fait {actual}.";
}

#[derive(Clone, Copy, Debug)]
pub struct DisplayOptions {
    pub lang: Lang,
    pub colour: bool,
}

/// What drawing a frame leaves behind: where the mouse can act, and what did not fit.
#[derive(Debug, Default)]
pub struct DrawnFrame {
    buttons: Vec<(Rect, Input)>,
    pointer_area: Rect,
    /// How many cells each way make one step of the pointer.
    pointer_scale: u16,
    pub cut: Vec<String>,
}

impl DrawnFrame {
    /// Turns a click into the input of the topmost thing under it.
    pub fn resolve(&self, input: Input) -> Input {
        let button = |at| self.buttons.iter().rfind(|(area, _)| area.contains(at));
        match input {
            Input::Click(at) if let Some((_, meant)) = button(at) => meant.clone(),
            Input::Click(at) | Input::Hover(at) if self.pointer_area.contains(at) => {
                Input::Pointer(Position::new(
                    (at.x - self.pointer_area.x) / self.pointer_scale,
                    (at.y - self.pointer_area.y) / self.pointer_scale,
                ))
            }
            _ => input,
        }
    }

    pub(super) fn is_clickable(&self) -> bool {
        !self.buttons.is_empty()
    }
}

pub struct Canvas<'a> {
    pub(super) lang: Lang,
    pub(super) has_colour: bool,
    pub(super) cursor: Option<Position>,
    buffer: &'a mut Buffer,
    drawn: DrawnFrame,
}

pub fn draw_frame(
    frame: &mut Frame,
    display: DisplayOptions,
    screen: impl FnOnce(&mut Canvas),
) -> DrawnFrame {
    let area = frame.area();
    let buffer = frame.buffer_mut();
    let mut canvas = Canvas {
        lang: display.lang,
        has_colour: display.colour,
        cursor: None,
        buffer,
        drawn: DrawnFrame::default(),
    };
    if area.width < SMALLEST.width || area.height < SMALLEST.height {
        let [needed, actual] =
            [SMALLEST, area.as_size()].map(|s| format!("{}×{}", s.width, s.height));
        canvas.paragraph(area, &display.lang.too_small(needed, actual), PLAIN);
    } else {
        screen(&mut canvas);
    }
    let Canvas { cursor, buffer, drawn, .. } = canvas;
    if !display.colour {
        buffer.set_style(area, Style::new().fg(Color::Reset).bg(Color::Reset));
    }
    if let Some(cursor) = cursor {
        frame.set_cursor_position(cursor);
    }
    drawn
}

impl Canvas<'_> {
    pub(super) fn area(&self) -> Rect {
        self.buffer.area
    }

    /// A centred part of the screen, of at most this size.
    pub(super) fn centred(&self, width: u16, height: u16) -> Rect {
        self.area().centered(Constraint::Length(width), Constraint::Length(height))
    }

    /// Draws a heading. Returns the area under it, and a last line for the key hints.
    pub(super) fn page(&mut self, heading: &str) -> (Rect, Rect) {
        let mut page = self.centred(self.area().width.saturating_sub(8).clamp(80, 96), 27);
        self.banner(take_row(&mut page), heading, ACCENT.reversed());
        let keys = take_last_rows(&mut page, 1);
        (page, keys)
    }

    /// Writes from the left of `line`, and returns what is left of it.
    pub(super) fn put(&mut self, line: Rect, text: &str, style: Style) -> Rect {
        let line = line.intersection(self.area());
        let mut text = printable(text);
        if width(&text) > line.width || (line.height == 0 && !text.is_empty()) {
            self.drawn.cut.push(text.clone());
            if line.is_empty() {
                return line;
            }
            text = format!("{}…", split_at_width(&text, line.width - 1).0);
        }
        let (mut x, mut last) = (line.x, line.x.checked_sub(1));
        for cluster in text.graphemes(true) {
            if let Some(columns) = NonZeroU16::new(cluster.cell_width()) {
                (x..x + columns.get()).for_each(|x| self.buffer[(x, line.y)].reset());
                self.buffer[(x, line.y)].set_symbol(cluster).set_style(style);
                last = Some(x);
                x += columns.get();
            } else if let Some(last) = last.filter(|_| cluster.starts_with(LEFT_TO_RIGHT_MARK)) {
                let cell = &mut self.buffer[(last, line.y)];
                cell.set_symbol(&format!("{}{LEFT_TO_RIGHT_MARK}", cell.symbol()));
            }
        }
        Rect { x, width: line.right() - x, ..line }
    }

    /// Writes against the right of `line`, and returns what is left of it.
    pub(super) fn put_right(&mut self, line: Rect, text: &str, style: Style) -> Rect {
        let spare = line.width.saturating_sub(width(text));
        self.put(indent(line, spare), text, style);
        Rect { width: spare, ..line }
    }

    pub(super) fn put_centred(&mut self, line: Rect, text: &str, style: Style) {
        self.put(indent(line, line.width.saturating_sub(width(text)) / 2), text, style);
    }

    /// Writes a seat's mark and a space, and returns what is left of `line`.
    pub(super) fn put_mark(&mut self, line: Rect, (mark, colour): (&str, Style)) -> Rect {
        indent(self.put(line, mark, colour), 1)
    }

    /// Writes those of `tags` that fit, a space apart.
    pub(super) fn put_tags(
        &mut self,
        mut line: Rect,
        tags: impl IntoIterator<Item = (String, Style)>,
    ) {
        for (tag, style) in tags {
            if width(&tag) <= line.width {
                line = indent(self.put(line, &tag, style), 1);
            }
        }
    }

    /// A whole line in one style, with `text` in its middle.
    pub(super) fn banner(&mut self, line: Rect, text: &str, style: Style) {
        self.put(line, &" ".repeat(line.width.into()), style);
        self.put_centred(line, text, style);
    }

    /// Wraps `text` into `area`, and returns what is left below it.
    pub(super) fn paragraph(&mut self, mut area: Rect, text: &str, style: Style) -> Rect {
        for line in wrap(text, area.width) {
            self.put(take_row(&mut area), &line, style);
        }
        area
    }

    pub(super) fn erase(&mut self, area: Rect) {
        // A wide character just outside would overlap the first column.
        for y in area.top()..area.bottom() {
            if let Some(cell) = self.buffer.cell_mut((area.x.wrapping_sub(1), y))
                && cell.cell_width() > 1
            {
                cell.reset();
            }
        }
        Clear.render(area, self.buffer);
    }

    /// Draws an empty box, and returns its inside.
    pub(super) fn frame(&mut self, area: Rect, border: BorderType, style: Style) -> Rect {
        self.erase(area);
        Block::bordered().border_type(border).border_style(style).render(area, self.buffer);
        area.inner(Margin::new(2, 1))
    }

    pub(super) fn button(&mut self, area: Rect, input: Input) {
        self.drawn.buttons.push((area, input));
    }

    /// Sets the area in which the mouse gives [`Input::Pointer`].
    pub(super) fn pointer_area(&mut self, area: Rect, scale: u16) {
        (self.drawn.pointer_area, self.drawn.pointer_scale) = (area, scale);
    }

    /// Draws a picture, asking for each cell by its column and row in `area`.
    pub(super) fn fill(&mut self, area: Rect, cell: impl Fn(usize, usize) -> (char, Style)) {
        for at in area.intersection(self.area()).positions() {
            let (symbol, style) = cell((at.x - area.x).into(), (at.y - area.y).into());
            self.buffer[at].set_char(symbol).set_style(style);
        }
    }

    /// Wraps the inputs of all the buttons drawn so far in [`Input::ClickWhileTyping`].
    pub(super) fn mark_clicks_while_typing(&mut self) {
        for (_, input) in &mut self.drawn.buttons {
            *input = Input::ClickWhileTyping(Box::new(input.clone()));
        }
    }

    pub(super) fn clear_buttons(&mut self) {
        self.drawn.buttons.clear();
        self.drawn.pointer_area = Rect::ZERO;
    }
}
