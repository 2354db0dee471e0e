//! Draws a room: the hints and the pause around a game, and the page between games.

use std::time::Instant;

use photofinish_protocol::{Action, Pause, RoomView};
use ratatui::{
    layout::{Constraint, Rect},
    widgets::BorderType,
};

use super::{RoomScreen, texts};
use crate::{
    client::{Error, Role, Snapshot},
    text::display_name,
    tui::{
        Canvas, game_info,
        game_screen::{GameScreen, RoomAreas},
        hint::Hint,
        layout::{indent, last_rows, take_last_rows, take_row, take_rows, width, wrap},
        palette::{BAD, PLAIN, STRONG, WARNING, mark},
    },
};

impl RoomScreen {
    pub fn draw(&self, canvas: &mut Canvas, now: Instant) {
        let lang = self.lang;
        match self.snapshot.as_deref().filter(|_| !self.is_solo() || self.game.is_some()) {
            None if self.is_unreadable => self.draw_unreadable(canvas),
            None => self.draw_connecting(canvas),
            Some(room) if let Some(practice) = &self.practice => {
                let areas = practice.draw(canvas, now);
                self.draw_chat_and_notice(canvas, &room.view.room, &areas, now);
            }
            Some(room) => {
                let game = self.game.as_ref().filter(|_| self.is_in_play(now));
                let areas = match game.and_then(|game| game.draw_play(canvas, room, now)) {
                    Some(areas) => self.draw_around_play(canvas, room, areas, now),
                    None => self.draw_between_games(canvas, room),
                };
                self.draw_chat_and_notice(canvas, &room.view.room, &areas, now);
            }
        }
        if let Some(dialog) = &self.dialog {
            dialog.draw(canvas);
        }
        if self.snapshot.is_some() && !self.online && self.end.is_none() {
            let top = take_row(&mut canvas.area());
            canvas.banner(top, &lang.reconnecting(), BAD.reversed());
        }
    }

    /// The notice is drawn over the chat, but not over its draft.
    fn draw_chat_and_notice(
        &self,
        canvas: &mut Canvas,
        room: &RoomView,
        areas: &RoomAreas,
        now: Instant,
    ) {
        let mut area = if self.chat.is_open() { areas.chat } else { areas.notices };
        self.chat.draw(canvas, area, areas.keys, room, self.may_speak(), now);
        if let Some(notice) = self.notice(now) {
            take_last_rows(&mut area, self.chat.is_open().into());
            draw_notice(canvas, area, notice);
        }
    }

    fn draw_connecting(&self, canvas: &mut Canvas) {
        let (lang, mut area) = (self.lang, canvas.centred(80, 7));
        canvas.put_centred(take_rows(&mut area, 2), &lang.connecting(), STRONG);
        if let Some(error) = &self.busy_error {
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

    fn draw_between_games(&self, canvas: &mut Canvas, room: &Snapshot) -> RoomAreas {
        let (lang, view, is_solo) = (self.lang, &room.view, self.is_solo());
        let mut heading = if is_solo { lang.solo_heading() } else { lang.heading(view.room.code) };
        if view.room.watchers > 0 {
            heading += &format!("  ·  {}", lang.watcher_count(view.room.watchers));
        }
        let (mut page, keys) = canvas.page(&heading);
        let mut areas = RoomAreas { keys, notices: page, chat: page, board: page };

        let host = view.room.host.and_then(|host| view.room.player(host));
        let prompt = match (room.role, host) {
            (Role::Guest(_), _) => Some(lang.guest_waits()),
            (Role::Watcher, _) => Some(lang.you_watch()),
            (Role::Player(me), Some(host)) if host.id != me => {
                Some(lang.host_starts(display_name(&host.name)))
            }
            _ => None,
        };
        if let Some(prompt) = prompt {
            canvas.put(take_last_rows(&mut page, 1), &prompt, STRONG);
        }

        let in_lobby = self.game.is_none();
        let again = if is_solo { lang.solo_again() } else { lang.rematch() };
        let start = if in_lobby { lang.start() } else { again };
        let hints = [
            view.can(Action::Start).then(|| Hint::enter(lang, start)),
            (view.can(Action::Lobby) && !is_solo).then(|| Hint::key('l', lang.back_to_lobby())),
            (view.can(Action::AddBot) && in_lobby).then(|| Hint::key('b', lang.add_bot())),
            (in_lobby && game_info(view.room.setup.kind()).new_practice.is_some())
                .then(|| Hint::key('t', lang.practice_key())),
            (!is_solo).then(|| self.chat.hint(lang)),
            (!is_solo).then(|| Hint::key('m', lang.menu_key())),
            Some(Hint::key('?', lang.rules())),
            Some(Hint::key('q', lang.quit())),
        ];
        canvas.hints(keys, hints.into_iter().flatten());
        match &self.game {
            Some(game) => areas.notices = self.draw_results(canvas, page, &**game, room),
            None => self.lobby.draw(canvas, page, room, &self.link),
        }
        // With no buttons the mouse is not captured, so the link on the page can be selected.
        canvas.clear_buttons();
        areas
    }

    /// Returns the area that notices may cover, which leaves out the tally and the link.
    fn draw_results(
        &self,
        canvas: &mut Canvas,
        mut page: Rect,
        game: &dyn GameScreen,
        room: &Snapshot,
    ) -> Rect {
        let (lang, view) = (self.lang, &room.view.room);
        if let Some(replay) = &view.replay {
            let link = format!("{} {}", lang.replay_link(), self.replay_link(replay));
            let rows = wrap(&link, page.width).len() as u16;
            canvas.paragraph(take_last_rows(&mut page, rows), &link, PLAIN);
        }
        if let Some(solo) = &self.solo {
            solo.draw_results(canvas, page, &room.view);
            return page;
        }
        if view.cut_short {
            canvas.put(take_last_rows(&mut page, 1), &lang.cut_short(), WARNING);
        }
        if !view.tally.is_empty() {
            draw_tally(canvas, take_last_rows(&mut page, 1), view);
        }
        game.draw_results(canvas, page, room);
        page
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
        let hints = match self.solo {
            Some(_) => [pause(), None, None],
            None => [
                pause().filter(|_| is_wide),
                is_wide.then(|| self.chat.hint(lang)),
                Some(Hint::key('m', lang.menu_key())),
            ],
        };
        let always = [Hint::key('?', lang.rules()), Hint::key('q', lang.quit())];
        let practice = self.offers_practice(now).then(|| Hint::key('t', lang.practice_key()));
        canvas.hints(areas.keys, hints.into_iter().flatten().chain(practice).chain(always));
        if let Some(time) = self.solo.as_ref().and_then(|solo| solo.time_so_far(view, lang)) {
            canvas.put(last_rows(areas.notices, 2), &time, STRONG);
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
                view.can(Action::GiveSeat).then(|| Hint::key('g', lang.give_seat())),
            ];
            for (hint, line) in hints.into_iter().flatten().zip(inside.rows()) {
                canvas.hints(line, [hint]);
            }
        }
        areas
    }
}

/// Draws wins out of games played. If the names do not fit, only the seats' marks are shown.
fn draw_tally(canvas: &mut Canvas, line: Rect, room: &RoomView) {
    let mut line = canvas.put(line, &canvas.lang.tally(), STRONG);
    let scores =
        room.tally.iter().filter_map(|it| Some((room.player(it.player)?, texts::wins(it))));
    let named =
        scores.clone().map(|(player, score)| width(player.name.as_str()) + width(&score) + 5);
    let has_names = named.fold(0, u16::saturating_add) <= line.width;
    // Without names, leave out those who have left: their marks may be other players' by now.
    for (player, score) in scores.filter(|(it, _)| has_names || room.players.contains(it)) {
        line = canvas.put_mark(indent(line, 1 + u16::from(has_names)), mark(player));
        if has_names {
            line = indent(canvas.put(line, &display_name(&player.name), PLAIN), 1);
        }
        line = canvas.put(line, &score, STRONG);
    }
}

fn draw_notice(canvas: &mut Canvas, area: Rect, notice: &str) {
    let lines = wrap(notice, area.width.saturating_sub(2));
    let mut area = last_rows(area, lines.len().min(6) as u16);
    for line in lines.iter().take(area.height.into()) {
        canvas.banner(take_row(&mut area), line, WARNING.reversed());
    }
}
