//! The first screen's list of this device's rooms.

use photofinish_protocol::{Name, RoomCode, RoomName};
use ratatui::layout::Rect;

use super::{
    Canvas, Input,
    layout::{first_shown, indent, shortened, take_row},
    palette::{ACCENT, FAINT, PLAIN, STRONG},
};
use crate::text::{display_name, display_text, texts};

const PERSON_COLUMNS: u16 = 12;
const ROOM_NAME_COLUMNS: u16 = 22;

texts! {
    your_rooms() "Your rooms", "Vos salons";
}

#[derive(Clone, Debug)]
pub struct KnownRoom {
    /// The base URL, which ends with a slash.
    pub server: String,
    pub code: RoomCode,
    pub room_name: Option<RoomName>,
    /// The name by which the room knows this device.
    pub name: Name,
}

impl KnownRoom {
    pub(super) fn link(&self) -> String {
        format!("{}r/{}", self.server, self.code)
    }

    fn draw(&self, canvas: &mut Canvas, line: Rect, is_chosen: bool) {
        let (title, rest) = if is_chosen { (ACCENT.reversed(), ACCENT) } else { (STRONG, PLAIN) };
        let mut line = indent(canvas.put(line, &self.code.to_string(), title), 1);
        if let Some(name) = &self.room_name {
            let name = shortened(&display_text(name.as_str()), ROOM_NAME_COLUMNS);
            line = indent(canvas.put(line, &name, title), 1);
        }
        let name = shortened(&display_name(&self.name), PERSON_COLUMNS);
        let line = indent(canvas.put(line, &format!("· {name}"), rest), 1);
        let server = self.server.split_once("://").map_or(&*self.server, |(_, rest)| rest);
        canvas.put_right(line, &shortened(server.trim_end_matches('/'), line.width), FAINT);
    }
}

/// A click on a room gives `Input::Item(first_item + its index)`.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    label_columns: u16,
    rooms: &[KnownRoom],
    chosen: Option<usize>,
    first_item: usize,
) {
    if rooms.is_empty() {
        return;
    }
    let (rows, mut labels) = (usize::from(area.height), area);
    let style = if chosen.is_some() { STRONG } else { PLAIN };
    canvas.put(take_row(&mut labels), &canvas.lang.your_rooms(), style);
    if rooms.len() > rows {
        canvas.put(labels, &format!("↑↓ {}/{}", chosen.unwrap_or(0) + 1, rooms.len()), FAINT);
    }
    let shown = rooms.iter().enumerate().skip(first_shown(chosen.unwrap_or(0), rooms.len(), rows));
    for ((index, room), line) in shown.zip(indent(area, label_columns).rows()) {
        canvas.button(line, Input::Item(first_item + index));
        room.draw(canvas, line, chosen == Some(index));
    }
}
