//! A room's records and wins: their page, and the lines that tell of a record that has just fallen.

use photofinish_protocol::{
    GameKind, PlayerId, RoomView, View,
    history::{Feat, RoomRecord},
};
use ratatui::layout::Rect;

use super::{replay_link, roster::name_of};
use crate::{
    text::{Lang, display_name, texts, texts_by},
    tui::{
        Canvas, Input, game_info,
        hint::Hint,
        layout::{indent, shortened, take_row, width},
        palette::{FAINT, PLAIN, STRONG},
    },
};

const COLUMN: usize = 11;
const PAGE_STEP: usize = 10;

texts! {
    records_heading() "PHOTOFINISH  ·  Records and wins", "PHOTOFINISH  ·  Records et victoires";
    record_line(feat, value, name) "{feat}: {value}, {name}", "{feat} : {value}, {name}";
    record_fell(record, before) "New record! {record} (was {before})", "Record battu ! {record} (avant : {before})";
    in_points(points) "{points} pts", "{points} pts";
    no_records() "No record has been set yet.", "Aucun record pour l’instant.";
    wins_title() "Wins", "Victoires";
    games_played() "played", "parties";
    history_key() "history", "historique";
}

texts_by! {
    feat(Feat) {
        Feat::QuickestReaction => "Quickest reaction", "Meilleure réaction";
        Feat::ClosestFinish => "Closest photo finish", "Arrivée la plus serrée";
        Feat::BestDossier => "Best dossier", "Meilleur dossier";
    }
}

pub fn has_any(view: &View) -> bool {
    view.members_only
        .as_ref()
        .is_some_and(|it| !it.records.is_empty() || !view.room.tally.is_empty())
}

fn records_of(view: &View) -> impl Iterator<Item = &RoomRecord> {
    view.members_only.iter().flat_map(|members| &members.records)
}

fn value_text(feat: Feat, value: u32, lang: Lang) -> String {
    match feat {
        Feat::QuickestReaction | Feat::ClosestFinish => format!("{value} ms"),
        Feat::BestDossier => lang.in_points(value),
    }
}

/// The sentence that `around` makes of a player's name, which is shortened to fit `columns`.
fn with_name_fitted(
    room: &RoomView,
    player: PlayerId,
    columns: u16,
    around: impl Fn(&str) -> String,
) -> String {
    let name = name_of(room, player).map_or("?".into(), display_name);
    around(&shortened(&name, columns.saturating_sub(width(&around("")))))
}

fn record_text(record: &RoomRecord, name: &str, lang: Lang) -> String {
    lang.record_line(lang.feat(record.feat), value_text(record.feat, record.value, lang), name)
}

/// One line for each record that fell in the game that has just finished.
pub fn fallen(view: &View, columns: u16, lang: Lang) -> Vec<String> {
    let line = |record: &RoomRecord| {
        let before = value_text(record.feat, record.beat?, lang);
        let sentence = |name: &str| lang.record_fell(record_text(record, name, lang), &before);
        Some(with_name_fitted(&view.room, record.player, columns, sentence))
    };
    records_of(view)
        .filter(|it| Some(&it.replay) == view.room.replay.as_ref())
        .filter_map(line)
        .collect()
}

#[derive(Debug, Default)]
pub struct Records {
    /// How many lines of the wins are scrolled away.
    scroll: usize,
}

impl Records {
    pub fn on_input(&mut self, input: &Input, view: &View) {
        let scroll = match input {
            Input::Up => self.scroll.saturating_sub(1),
            Input::Down => self.scroll + 1,
            Input::Left => self.scroll.saturating_sub(PAGE_STEP),
            Input::Right => self.scroll + PAGE_STEP,
            _ => self.scroll,
        };
        self.scroll = scroll.min(view.room.tally.len().saturating_sub(1));
    }

    /// Returns the area of the wins.
    pub fn draw(&self, canvas: &mut Canvas, view: &View, room_link: &str) -> Rect {
        let (lang, room) = (canvas.lang, &view.room);
        let (mut page, keys) = canvas.page(&lang.records_heading());
        take_row(&mut page);
        for record in records_of(view) {
            let text = with_name_fitted(room, record.player, page.width, |name| {
                record_text(record, name, lang)
            });
            canvas.put(take_row(&mut page), &text, STRONG);
            let below =
                canvas.paragraph(indent(page, 2), &replay_link(room_link, &record.replay), FAINT);
            page = Rect { y: below.y, height: below.height, ..page };
        }
        if records_of(view).next().is_none() {
            canvas.put(take_row(&mut page), &lang.no_records(), PLAIN);
        }
        take_row(&mut page);

        let cells = |by_game: [String; GameKind::ALL.len()], played: String| -> String {
            by_game.iter().chain([&played]).map(|cell| format!("{cell:>COLUMN$}")).collect()
        };
        let headings =
            cells(GameKind::ALL.map(|game| game_info(game).title.into()), lang.games_played());
        let line = canvas.put_right(take_row(&mut page), &headings, FAINT);
        canvas.put(line, &lang.wins_title(), STRONG);
        let is_long = room.tally.len() > page.height.into();
        let first = if is_long { self.scroll } else { 0 };
        for (score, line) in room.tally.iter().skip(first).zip(page.rows()) {
            let wins = GameKind::ALL.map(|game| score.wins.get(&game).unwrap_or(&0).to_string());
            let line = canvas.put_right(line, &cells(wins, score.played.to_string()), PLAIN);
            canvas.put(
                line,
                &with_name_fitted(room, score.player, line.width, str::to_string),
                PLAIN,
            );
        }
        let scroll = is_long.then(|| Hint::several("↑↓", lang.move_keys()));
        let others = [Hint::key('h', lang.history_key()), Hint::escape(lang, lang.close())];
        canvas.hints(keys, scroll.into_iter().chain(others));
        // With no buttons the mouse is not captured, so a link can be selected.
        canvas.clear_buttons();
        page
    }
}
