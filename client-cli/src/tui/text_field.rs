//! One line of text that is being typed, with its cursor.

use ratatui::{layout::Rect, style::Style};
use tui_input::InputRequest;
use unicode_segmentation::UnicodeSegmentation;

use super::{
    Canvas, Input,
    layout::{indent, split_at_width, tail, width},
};
use crate::printable::printable;

#[derive(Debug, Default)]
pub struct TextField(tui_input::Input);

impl TextField {
    pub fn new(text: String) -> Self {
        Self(text.into())
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    pub fn is_empty(&self) -> bool {
        self.text().is_empty()
    }

    pub fn take(&mut self) -> String {
        self.0.value_and_reset()
    }

    /// Applies an editing key or a paste. What would go past `most_clusters` is left out.
    pub fn on_input(&mut self, input: &Input, most_clusters: usize) {
        let request = match input {
            Input::Char(typed) => return self.insert(&typed.to_string(), most_clusters),
            Input::Paste(text) => return self.insert(text, most_clusters),
            Input::Backspace => InputRequest::DeletePrevChar,
            Input::ClearLine => InputRequest::DeleteLine,
            Input::Left => InputRequest::GoToPrevChar,
            Input::Right => InputRequest::GoToNextChar,
            &Input::Edit(request) => request,
            _ => return,
        };
        self.apply(request, most_clusters);
    }

    fn insert(&mut self, text: &str, most_clusters: usize) {
        for typed in printable(&text.replace(char::is_whitespace, " ")).chars() {
            if !self.apply(InputRequest::InsertChar(typed), most_clusters) {
                break;
            }
        }
    }

    /// Returns false, and changes nothing, if the text would grow too long.
    fn apply(&mut self, request: InputRequest, most_clusters: usize) -> bool {
        let mut edited = self.0.clone();
        edited.handle(request);
        let text = edited.value();
        let fits = text.len() <= most_clusters || text.graphemes(true).count() <= most_clusters;
        if fits {
            self.0 = edited;
        }
        fits
    }

    /// Draws `shown`, which is the text or the text with parts hidden, scrolled to the cursor.
    /// Returns the line from the cursor on.
    pub fn draw(&self, canvas: &mut Canvas, line: Rect, shown: &str, style: Style) -> Rect {
        let (before, after) = shown.split_at(self.cursor_in(shown));
        let before = tail(before, line.width);
        let from_cursor = indent(line, width(before));
        canvas.put(line, before, style);
        canvas.put(from_cursor, split_at_width(after, from_cursor.width).0, style);
        from_cursor
    }

    /// The cursor's byte offset in `shown`. From within a hidden part, it goes to the end.
    fn cursor_in(&self, shown: &str) -> usize {
        let text = self.text();
        let at = text.char_indices().nth(self.0.cursor()).map_or(text.len(), |(at, _)| at);
        match text.split_at(at) {
            (before, _) if shown.starts_with(before) => at,
            (_, after) => shown.strip_suffix(after).unwrap_or(shown).len(),
        }
    }
}
