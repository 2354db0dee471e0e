//! The parts of the results page that all games share.

use photofinish_protocol::{Player, RoomView};
use ratatui::layout::Rect;

use super::{
    Canvas,
    layout::{take_last_rows, take_row, wrap},
    palette::{FAINT, GOOD, STRONG},
};
use crate::text::{display_name, texts};

texts! {
    stand_in_note() "* A bot played most of this game for them.", "* Un robot a joué l’essentiel de sa partie.";
}

/// Takes the headline off the top of `page`, leaving at least `rows_below`, and any footnote off
/// its bottom.
pub fn draw_winners(canvas: &mut Canvas, page: &mut Rect, room: &RoomView, rows_below: usize) {
    let lang = canvas.lang;
    if !room.stood_in.is_empty() {
        canvas.put_centred(take_last_rows(page, 1), &lang.stand_in_note(), FAINT);
    }
    if usize::from(page.height) > rows_below + 1 {
        take_row(page);
    }
    let (headline, style) = match room.game.as_ref().is_some_and(|it| !it.winners().is_empty()) {
        true => (format!("★ {} ★", lang.winners(room)), GOOD),
        false => (lang.winners(room), STRONG),
    };
    for line in wrap(&headline, page.width) {
        if usize::from(page.height) > rows_below {
            canvas.put_centred(take_row(page), &line, style);
        }
    }
}

/// The name, with an asterisk if a bot played most of the game for this player.
pub fn name_in_results(player: &Player, room: &RoomView) -> String {
    display_name(&player.name) + if room.stood_in.contains(&player.id) { "*" } else { "" }
}
