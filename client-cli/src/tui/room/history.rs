//! The page of a room's past games. It fetches more as the cursor nears the end, and plays any back.

use std::time::Instant;

use jiff::{Timestamp, tz::TimeZone};
use photofinish_protocol::history::{HistoryPage, PastGame, PastPlayer};
use ratatui::layout::Rect;

use super::replay_link;
use crate::{
    client::{Error, Recording},
    text::{Lang, display_name, texts},
    tui::{
        Canvas, Effect, Input, ReplayScreen, game_info,
        hint::Hint,
        layout::{first_shown, indent, shortened, take_last_rows, take_row, take_rows, wrap},
        palette::{ACCENT, BAD, FAINT, PLAIN, STRONG},
    },
};

const LIST_ROWS: usize = 12;

texts! {
    history_heading() "PHOTOFINISH  ·  History", "PHOTOFINISH  ·  Historique";
    loading() "Loading…", "Chargement…";
    no_games() "No game has been played here yet.", "Aucune partie n’a encore été jouée ici.";
    left_game() "left", "abandon";
    watch_replay() "replay", "revoir";
    page_keys() "page", "page";
    records_key() "records and wins", "records";
    try_again() "try again", "réessayer";
}

#[derive(Debug)]
pub struct History {
    /// Newest first.
    games: Vec<PastGame>,
    /// What would fetch the next page, if there is one.
    more: Option<Effect>,
    is_loading: bool,
    error_text: Option<String>,
    cursor: usize,
    replay: Option<ReplayScreen>,
}

impl History {
    /// Also returns the effect that fetches the first page.
    pub fn open() -> (Self, Effect) {
        let fetch = Effect::FetchHistory { before: None };
        let (games, more) = (Vec::new(), Some(fetch.clone()));
        (Self { games, more, is_loading: true, error_text: None, cursor: 0, replay: None }, fetch)
    }

    pub fn on_page(&mut self, page: Result<HistoryPage, Error>, lang: Lang) {
        if let Some(page) = self.answered(page, lang) {
            self.games.extend(page.games);
            self.more = page.next.map(|next| Effect::FetchHistory { before: Some(next) });
        }
    }

    pub fn on_replay(&mut self, recording: Result<Recording, Error>, lang: Lang, now: Instant) {
        self.replay = self.answered(recording, lang).map(|it| ReplayScreen::new(it, now));
    }

    fn answered<T>(&mut self, answer: Result<T, Error>, lang: Lang) -> Option<T> {
        (self.is_loading, self.error_text) =
            (false, answer.as_ref().err().map(|it| lang.error(it)));
        answer.ok()
    }

    pub fn shows_replay(&self) -> bool {
        self.replay.is_some()
    }

    pub fn is_playing(&self) -> bool {
        self.replay.as_ref().is_some_and(ReplayScreen::is_playing)
    }

    pub fn advance(&mut self, now: Instant) {
        self.replay.iter_mut().for_each(|replay| replay.advance(now));
    }

    pub fn on_replay_input(&mut self, input: &Input, now: Instant) {
        self.replay.take_if(|replay| *input == Input::Escape || replay.on_input(input, now));
    }

    pub fn on_input(&mut self, input: &Input) -> Option<Effect> {
        let cursor = match input {
            Input::Up => self.cursor.saturating_sub(1),
            Input::Down => self.cursor + 1,
            Input::Left => self.cursor.saturating_sub(LIST_ROWS),
            Input::Right => self.cursor + LIST_ROWS,
            Input::Enter => self.cursor,
            _ => return None,
        };
        self.cursor = cursor.min(self.games.len().saturating_sub(1));
        self.error_text = None;
        let effect = match self.games.get(self.cursor) {
            _ if self.is_loading => return None,
            Some(game) if *input == Input::Enter => Effect::FetchReplay(game.replay),
            _ => self.more.clone().filter(|_| self.cursor + LIST_ROWS >= self.games.len())?,
        };
        self.is_loading = true;
        Some(effect)
    }

    /// Returns the area that notices may cover.
    pub fn draw(&self, canvas: &mut Canvas, room_link: &str) -> Option<Rect> {
        if let Some(replay) = &self.replay {
            replay.draw(canvas);
            return None;
        }
        let (lang, chosen) = (canvas.lang, self.games.get(self.cursor));
        let (mut page, keys) = canvas.page(&lang.history_heading());
        let status = take_row(&mut page);
        if self.is_loading {
            canvas.put(status, &lang.loading(), STRONG);
        } else if self.games.is_empty() && self.more.is_none() {
            canvas.put(status, &lang.no_games(), PLAIN);
        }
        if chosen.is_some() {
            let more = if self.more.is_some() { "+" } else { "" };
            canvas.put_right(
                status,
                &format!("{}/{}{more}", self.cursor + 1, self.games.len()),
                FAINT,
            );
        }
        let list = take_rows(&mut page, LIST_ROWS as u16);
        let shown = self.games.iter().enumerate().skip(first_shown(
            self.cursor,
            self.games.len(),
            LIST_ROWS,
        ));
        for ((index, game), line) in shown.zip(list.rows()) {
            let (pointer, style) = if index == self.cursor { ("▸", STRONG) } else { ("", PLAIN) };
            canvas.put(line, pointer, ACCENT);
            let (date, title) = (date(game), game_info(game.game).title);
            let line = canvas.put(indent(line, 2), &format!("{date}  {title:11}"), style);
            canvas.put(line, &shortened(&scores(game, lang).join(", "), line.width), style);
        }
        take_row(&mut page);
        match (&self.error_text, chosen) {
            (Some(error_text), _) => _ = canvas.paragraph(page, error_text, BAD),
            (None, Some(game)) => draw_details(canvas, page, game, room_link),
            (None, None) => {}
        }
        let hints = [
            chosen.map(|_| Hint::enter(lang, lang.watch_replay())),
            self.error_text
                .as_ref()
                .filter(|_| chosen.is_none())
                .map(|_| Hint::enter(lang, lang.try_again())),
            chosen.map(|_| Hint::several("↑↓", lang.move_keys())),
            (self.games.len() > LIST_ROWS).then(|| Hint::several("←→", lang.page_keys())),
            Some(Hint::key('w', lang.records_key())),
            Some(Hint::escape(lang, lang.close())),
        ];
        canvas.hints(keys, hints.into_iter().flatten());
        // With no buttons the mouse is not captured, so the link can be selected.
        canvas.clear_buttons();
        Some(list)
    }
}

/// In this device's time zone.
fn date(game: &PastGame) -> String {
    let time = Timestamp::from_second(game.ended_at)
        .unwrap_or_default()
        .to_zoned_datetime(TimeZone::system());
    time.strftime("%Y-%m-%d %H:%M").to_string()
}

fn scores(game: &PastGame, lang: Lang) -> Vec<String> {
    let score = |player: &PastPlayer| {
        let (won, stood_in) =
            (if player.won { "★ " } else { "" }, if player.stood_in { "*" } else { "" });
        let score = player.score.map_or_else(|| lang.left_game(), |score| score.to_string());
        format!("{won}{}{stood_in} {score}", display_name(&player.name))
    };
    game.players.iter().map(score).collect()
}

fn draw_details(canvas: &mut Canvas, mut area: Rect, game: &PastGame, room_link: &str) {
    let lang = canvas.lang;
    let link = format!("{} {}", lang.replay_link(), replay_link(room_link, &game.replay));
    let link_rows = wrap(&link, area.width).len() as u16;
    canvas.paragraph(take_last_rows(&mut area, link_rows), &link, PLAIN);
    let notes = [
        game.cut_short.then(|| lang.cut_short()),
        game.players.iter().any(|player| player.stood_in).then(|| lang.stand_in_note()),
    ];
    // Lines break between two players, unless that takes too many.
    let unbroken = scores(game, lang).into_iter().map(|score| score.replace(' ', "\u{a0}"));
    let unbroken = Vec::from_iter(unbroken);
    let mut lines = wrap(&unbroken.join(", "), area.width);
    if lines.len() > area.height.into() {
        lines = wrap(&unbroken.join(",\u{a0}"), area.width);
    }
    let lines = lines.into_iter().map(|line| (line, PLAIN));
    let notes = notes.into_iter().flatten().map(|note| (note, FAINT));
    for ((text, style), line) in lines.chain(notes).zip(area.rows()) {
        canvas.put(line, &text, style);
    }
}
