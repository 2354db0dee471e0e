//! Under the results: the next game's handicaps, and the host's keys that set them.

use photofinish_protocol::{Action, RoomCode, RoomCommand, Setup, face_up::Settings};
use ratatui::layout::Rect;

use crate::{
    client::Snapshot,
    text::{display_name, texts},
    tui::{
        Canvas, Input,
        hint::Hint,
        layout::{indent, take_last_rows, width},
        palette::{PLAIN, STRONG, WARNING, mark},
    },
};

texts! {
    even_it_out() "Even it out: give the quicker players a handicap",
        "Équilibrer : donner un handicap aux plus rapides";
    start_keeping_even() "keep it even, from game to game", "rééquilibrer à chaque partie";
    stop_keeping_even() "stop evening it out after each game", "ne plus rééquilibrer à chaque partie";
    is_kept_even() "The handicaps are adjusted after each game.", "Les handicaps sont ajustés après chaque partie.";
    handicaps() "Handicaps:", "Handicaps :";
}

/// `None` in a replay, which has no next game.
fn settings_of(room: &Snapshot) -> Option<&Settings> {
    let Setup::FaceUp(settings) = &room.view.room.setup else { return None };
    (room.view.room.code != RoomCode::NONE).then_some(settings)
}

fn offers_switch(room: &Snapshot, settings: &Settings) -> bool {
    let has_handicaps = room.view.room.players.iter().any(|it| settings.handicap_ms(it.id) > 0);
    room.view.can(Action::Configure) && (settings.keep_even || has_handicaps)
}

pub fn on_input(input: &Input, room: &Snapshot) -> Option<RoomCommand> {
    let settings = settings_of(room)?;
    match input {
        Input::Char('e') if room.view.can(Action::EvenOut) => Some(RoomCommand::EvenOut),
        Input::Char('k') if offers_switch(room, settings) => {
            let change = ("keep_even".into(), (!settings.keep_even).into());
            Some(RoomCommand::Configure {
                game: None,
                settings: Some([change].into_iter().collect()),
            })
        }
        _ => None,
    }
}

/// Takes up to two rows off the bottom of `page`, and leaves it at least `rows_above`.
pub fn draw(canvas: &mut Canvas, page: &mut Rect, room: &Snapshot, rows_above: u16) {
    let Some(settings) = settings_of(room) else { return };
    let (lang, players) = (canvas.lang, &room.view.room.players);
    let handicapped = players.iter().filter(|it| settings.handicap_ms(it.id) > 0);
    let has_list = handicapped.clone().next().is_some();
    let spare = page.height.saturating_sub(rows_above);

    if room.view.can(Action::EvenOut) {
        canvas.hints(take_last_rows(page, 1), [Hint::key('e', lang.even_it_out())]);
    } else if spare > has_list.into() && offers_switch(room, settings) {
        let label =
            if settings.keep_even { lang.stop_keeping_even() } else { lang.start_keeping_even() };
        canvas.hints(take_last_rows(page, 1), [Hint::key('k', label)]);
    } else if spare > has_list.into() && settings.keep_even {
        canvas.put(take_last_rows(page, 1), &lang.is_kept_even(), PLAIN);
    }
    if !has_list || page.height <= rows_above {
        return;
    }

    let mut line = canvas.put(take_last_rows(page, 1), &lang.handicaps(), STRONG);
    let time = |id| format!("+{}", lang.in_seconds(settings.handicap_ms(id)));
    let named = handicapped.clone().map(|it| width(it.name.as_str()) + width(&time(it.id)) + 5);
    let has_names = named.fold(0, u16::saturating_add) <= line.width;
    for player in handicapped {
        let (mark, colour) = mark(player);
        line = canvas.put(indent(line, 1 + u16::from(has_names)), mark, colour);
        if has_names {
            line = indent(canvas.put(indent(line, 1), &display_name(&player.name), PLAIN), 1);
        }
        line = canvas.put(line, &time(player.id), WARNING);
    }
}
