//! Draws a room: what stands around a game and over it, and the screens of a room that is not shown.

use std::time::Instant;

use photofinish_protocol::{Action, Pause};
use ratatui::{
    layout::{Constraint, Rect},
    style::Style,
    widgets::BorderType,
};

use super::{RoomScreen, notices, people_menu};
use crate::{
    client::{Error, Snapshot},
    tui::{
        Canvas,
        game_screen::RoomAreas,
        hint::Hint,
        layout::{last_rows, shortened, take_last_rows, take_row, take_rows, wrap},
        palette::{ACCENT, BAD, PLAIN, STRONG, WARNING},
    },
};

impl RoomScreen {
    pub fn draw(&self, canvas: &mut Canvas, now: Instant) {
        let lang = self.lang;
        match self.snapshot.as_deref().filter(|_| !self.is_solo() || self.game.is_some()) {
            None if self.is_unreadable => self.draw_unreadable(canvas),
            None => self.draw_connecting(canvas),
            Some(room) => self.draw_room(canvas, room, now),
        }
        if let Some(dialog) = &self.dialog {
            dialog.draw(canvas);
        }
        let top = take_row(&mut canvas.area());
        if self.snapshot.is_some() && !self.online && self.end.is_none() {
            canvas.banner(top, &lang.reconnecting(), BAD.reversed());
        } else if let Some(question) = self.question_over_all() {
            draw_question(canvas, top, &question);
        }
    }

    fn draw_room(&self, canvas: &mut Canvas, room: &Snapshot, now: Instant) {
        let page = self.overlay.as_ref().filter(|overlay| !overlay.is_prompt());
        let game = self.game.as_ref().filter(|_| self.is_in_play(now));
        let areas = if let Some(page) = page {
            let Some(area) = page.draw(canvas, room, &self.link) else { return };
            RoomAreas { keys: Rect::ZERO, notices: area, chat: area, board: area }
        } else if let Some(practice) = &self.practice {
            practice.draw(canvas, now)
        } else if let Some(areas) = game.and_then(|game| game.draw_play(canvas, room, now)) {
            self.draw_around_play(canvas, room, areas, now)
        } else {
            self.draw_between_games(canvas, room)
        };
        self.draw_chat_and_notices(canvas, room, &areas, now);
        if let Some(prompt) = self.overlay.as_ref().filter(|overlay| overlay.is_prompt()) {
            prompt.draw(canvas, room, &self.link);
        }
    }

    /// The host's question, while a page or a dialog hides its usual place.
    fn question_over_all(&self) -> Option<String> {
        let room = self.snapshot.as_deref().filter(|_| self.online && self.is_covered())?;
        let title = self.dialog.as_ref().map(|dialog| dialog.title());
        let asked = people_menu::recognise(people_menu::guest_to_recognise(room)?, self.lang);
        notices::open_question(room, self.lang).filter(|_| title != Some(asked.title()))
    }

    fn is_covered(&self) -> bool {
        self.dialog.is_some() || self.overlay.is_some()
    }

    /// A notice is drawn over the chat, but not over its draft. Between games, the page itself has
    /// a place for an open question.
    fn draw_chat_and_notices(
        &self,
        canvas: &mut Canvas,
        room: &Snapshot,
        areas: &RoomAreas,
        now: Instant,
    ) {
        let mut area = if self.chat.is_open() { areas.chat } else { areas.notices };
        let is_busy = self.is_in_play(now) || self.practice.is_some();
        if let Some(question) = notices::open_question(room, self.lang)
            && is_busy
            && !self.is_covered()
        {
            if self.chat.is_open() {
                // The chat needs all its rows, and has the keys.
                let top = take_row(&mut area);
                draw_question(canvas, top, &question);
            } else {
                draw_banner(canvas, &mut area, &question, ACCENT);
            }
        }
        self.chat.draw(canvas, area, areas.keys, &room.view.room, self.chat_rights(), now);
        if let Some(notice) = self.notice(now) {
            take_last_rows(&mut area, self.chat.is_open().into());
            draw_banner(canvas, &mut area, notice, WARNING);
        }
    }

    fn draw_connecting(&self, canvas: &mut Canvas) {
        let (lang, mut area) = (self.lang, canvas.centred(80, 7));
        canvas.put_centred(take_rows(&mut area, 2), &lang.connecting(), STRONG);
        if let Some(error) = &self.busy_error {
            if error.is_resting() {
                canvas.put_centred(take_last_rows(&mut area, 1), &lang.resting_advice(), PLAIN);
            }
            canvas.put_centred(take_last_rows(&mut area, 1), &lang.keeps_trying(), PLAIN);
            for (text, line) in wrap(&lang.error(error), area.width).iter().zip(area.rows()) {
                canvas.put_centred(line, text, WARNING);
            }
        }
    }

    fn draw_unreadable(&self, canvas: &mut Canvas) {
        let (lang, mut area) = (self.lang, canvas.centred(76, 9));
        for (text, style) in [
            (lang.error(&Error::Outdated), WARNING),
            (self.link.clone(), STRONG),
            (lang.waits_until_readable(), PLAIN),
        ] {
            area = canvas.paragraph(area, &text, style);
            take_row(&mut area);
        }
    }

    fn draw_around_play(
        &self,
        canvas: &mut Canvas,
        room: &Snapshot,
        areas: RoomAreas,
        now: Instant,
    ) -> RoomAreas {
        let (lang, view) = (canvas.lang, &room.view);
        let pause = || view.can(Action::Pause).then(|| Hint::key('p', lang.pause()));
        let is_wide = areas.keys.width > 60;
        let hints = match self.is_solo() {
            true => [pause(), None, None],
            false => [
                pause().filter(|_| is_wide),
                is_wide.then(|| self.chat.hint(lang)),
                Some(Hint::key('m', lang.menu_key())),
            ],
        };
        let always = [Hint::key('?', lang.rules()), Hint::key('q', lang.quit())];
        let practice = self.offers_practice(now).then(|| Hint::key('t', lang.practice_key()));
        canvas.hints(areas.keys, hints.into_iter().flatten().chain(practice).chain(always));
        let time = self.solo.as_ref().and_then(|solo| solo.time_so_far(view, lang));
        if let Some(text) = time.or(self.challenge_try.as_ref().map(|it| it.status(lang))) {
            canvas.put(last_rows(areas.notices, 2), &text, STRONG);
        }
        if self.offers_variants(now) {
            canvas.hints(last_rows(areas.notices, 1), [Hint::key('v', lang.variants_key())]);
        }

        if let Some(reason) = view.room.paused {
            let area = areas.board.centered(Constraint::Length(40), Constraint::Length(8));
            let mut inside = canvas.frame(area, BorderType::Double, WARNING);
            canvas.put_centred(take_rows(&mut inside, 2), &lang.paused(), WARNING);
            if reason != Pause::Host || !view.can(Action::Resume) {
                inside = canvas.paragraph(inside, &lang.pause_reason(reason), PLAIN);
            }
            let hints = [
                view.can(Action::Resume).then(|| Hint::key('p', lang.resume())),
                view.can(Action::StandIn).then(|| Hint::key('m', lang.stand_in_key())),
                view.can(Action::Remove).then(|| Hint::key('x', lang.remove())),
                people_menu::guests_to_seat(room).next().map(|_| Hint::key('g', lang.give_seat())),
            ];
            for (hint, line) in hints.into_iter().flatten().zip(inside.rows()) {
                canvas.hints(line, [hint]);
            }
        }
        areas
    }
}

/// Takes the rows that it needs off the bottom of `area`.
pub(super) fn draw_banner(canvas: &mut Canvas, area: &mut Rect, text: &str, style: Style) {
    let lines = wrap(text, area.width.saturating_sub(2));
    let rows = take_last_rows(area, lines.len().min(6) as u16);
    for (line, row) in lines.iter().zip(rows.rows()) {
        canvas.banner(row, line, style.reversed());
    }
}

fn draw_question(canvas: &mut Canvas, line: Rect, question: &str) {
    let text = shortened(&question.replace('\u{a0}', " "), line.width);
    canvas.banner(line, &text, ACCENT.reversed());
}
