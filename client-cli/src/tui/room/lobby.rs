//! Before a game: who is here, how far away, and what will be played.

use std::collections::BTreeMap;

use photofinish_protocol::{
    Action, Player, PlayerId, RoomCommand, View,
    limits::SEATS,
    settings::{LAG_CAP, Values},
};
use ratatui::layout::Rect;

use super::settings;
use crate::{
    client::Snapshot,
    text::isolated,
    tui::{
        Canvas, Input,
        canvas::{indent, take_last_rows, take_row},
        game,
        palette::{ACCENT, FAINT, PLAIN, STRONG, WARNING, mark},
    },
};

type RoundTrips = BTreeMap<PlayerId, u32>;

const VALUE_COLUMN: u16 = 26;

#[derive(Debug, Default)]
pub struct Lobby {
    /// Which line of the settings is explained. Anybody can move it.
    cursor: usize,
}

impl Lobby {
    pub fn press(&mut self, input: &Input, view: &View, trips: &RoundTrips) -> Option<RoomCommand> {
        let setup = &view.room.setup;
        let count = settings::line_count(setup);
        self.cursor = self.cursor.min(count - 1);
        match input {
            Input::Up => self.cursor = (self.cursor + count - 1) % count,
            Input::Down => self.cursor = (self.cursor + 1) % count,
            _ if !view.can(Action::Configure) => {}
            Input::Left => return settings::step(setup, self.cursor, false),
            Input::Right | Input::Char(' ') => return settings::step(setup, self.cursor, true),
            Input::Char('+' | '=') => {
                let cap = better_cap(view, slowest_over_cap(view, trips)?)?;
                return Some(settings::set(LAG_CAP.name, cap.into()));
            }
            _ => {}
        }
        None
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        mut page: Rect,
        room: &Snapshot,
        link: &str,
        trips: &RoundTrips,
    ) {
        let (lang, view) = (canvas.lang, &room.view);
        let is_roomy = page.height > 23;
        let gap = |page: &mut Rect| is_roomy.then(|| take_row(page));
        gap(&mut page);
        let top = page.y;
        page = canvas.paragraph(page, &format!("{} {link}", lang.invite()), STRONG);
        if page.y == top + 1 {
            take_row(&mut page);
        }

        let line = canvas.put_right(take_row(&mut page), &lang.round_trip(), FAINT);
        canvas.put(line, &lang.players(view.room.players.len(), SEATS), STRONG);
        for seat in 0..SEATS {
            let line = indent(take_row(&mut page), 2);
            match view.room.players.get(seat) {
                Some(player) => draw_seat(canvas, line, player, room, trips),
                None => _ = canvas.put(line, &format!("· {}", lang.free_seat()), FAINT),
            }
        }
        let line = indent(take_row(&mut page), 2);
        if let [first, others @ ..] = &view.room.waiting[..] {
            let more =
                if others.is_empty() { String::new() } else { format!(" +{}", others.len()) };
            canvas.put(line, &(lang.waiting(isolated(&first.name)) + &more), PLAIN);
        }

        let lines = settings::lines(&view.room.setup, lang);
        let cursor = self.cursor.min(lines.len() - 1);
        for (index, setting) in lines.iter().enumerate() {
            let line = take_row(&mut page);
            let style = if index == cursor { STRONG } else { PLAIN };
            canvas.put(line, if index == cursor { "▸" } else { "" }, ACCENT);
            canvas.put(indent(line, 2), &setting.label, style);
            if index == cursor && view.can(Action::Configure) {
                let value = format!("← {} →", setting.value);
                canvas.put(indent(line, VALUE_COLUMN - 2), &value, ACCENT);
            } else {
                canvas.put(indent(line, VALUE_COLUMN), &setting.value, style);
            }
            if index == 0 {
                canvas.put_right(line, &format!("↑↓ {}", lang.settings()), FAINT);
            }
        }
        gap(&mut page);
        canvas.put(indent(take_row(&mut page), 2), &lines[cursor].meaning, FAINT);

        let is_host = view.can(Action::Configure);
        let lag = slowest_over_cap(view, trips).map(|ms| match better_cap(view, ms) {
            Some(cap) if is_host => lang.over_cap(ms, cap),
            _ => lang.over_cap_told(ms),
        });
        let advice = game::advice(&view.room.setup, lang).filter(|_| is_host);
        for advice in lag.into_iter().chain(advice).take(page.height.into()) {
            canvas.put(take_last_rows(&mut page, 1), &advice, WARNING);
        }
    }
}

fn draw_seat(
    canvas: &mut Canvas,
    line: Rect,
    player: &Player,
    room: &Snapshot,
    trips: &RoundTrips,
) {
    let (lang, view) = (canvas.lang, &room.view.room);
    let is_me = room.role.player() == Some(player.id);
    let line = match trips.get(&player.id).filter(|_| player.connected) {
        Some(&ms) if ms > view.setup.lag_cap_ms() => {
            canvas.put_right(line, &format!("! {ms} ms"), WARNING)
        }
        Some(ms) => canvas.put_right(line, &format!("{ms} ms"), PLAIN),
        None => line,
    };
    let (mark, colour) = mark(player);
    let line = indent(canvas.put(line, mark, colour), 1);
    let line = canvas.put(line, &isolated(&player.name), if is_me { STRONG } else { PLAIN });
    let tags = [
        is_me.then(|| lang.you()),
        (view.host == Some(player.id)).then(|| lang.host()),
        player.bot.map(|level| lang.bot_level(level)),
        (!player.connected).then(|| lang.away()),
    ];
    canvas.put(indent(line, 2), &tags.into_iter().flatten().collect::<Vec<_>>().join(", "), FAINT);
}

fn slowest_over_cap(view: &View, trips: &RoundTrips) -> Option<u32> {
    let present = view.room.players.iter().filter(|player| player.connected);
    let slowest = present.filter_map(|player| trips.get(&player.id).copied()).max()?;
    (slowest > view.room.setup.lag_cap_ms()).then_some(slowest)
}

/// The lowest cap that covers this round trip, or else the highest. `None` if that is no gain.
fn better_cap(view: &View, round_trip_ms: u32) -> Option<u32> {
    let Values::Range { max, step, .. } = LAG_CAP.values else { return None };
    let cap = round_trip_ms.min(max).next_multiple_of(step).min(max);
    (cap > view.room.setup.lag_cap_ms()).then_some(cap)
}
