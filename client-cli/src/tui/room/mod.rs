//! Everything on screen in a room, whatever the game.

mod dialog;
mod lobby;
mod settings;
mod words;

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use photofinish_protocol::{Action, Command, Pause, Phase, PlayerId, RoomCommand, limits::SEATS};
use ratatui::{
    layout::{Constraint, Rect},
    widgets::BorderType,
};

use self::{
    dialog::{Dialog, Outcome},
    lobby::Lobby,
};
use super::{
    Canvas, Input,
    canvas::{Hint, take_last_rows, take_row, take_rows, wrap},
    game::{self, GameScreen, Margins, Practice},
    palette::{ACCENT, BAD, PLAIN, STRONG, WARNING},
};
use crate::{
    client::{End, Event, Role, Snapshot},
    text::{Lang, isolated},
};

/// How often running timers are redrawn, and what glides. All else is drawn as it happens.
const TIMER_TICK: Duration = Duration::from_millis(100);
const MOTION_TICK: Duration = Duration::from_millis(40);
const NOTICE_TIME: Duration = Duration::from_secs(6);

/// What the person wants done beyond the screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Wish {
    Send(Command),
    /// Take the seat back from the window that has it.
    PlayHere,
    /// Keep the seat.
    Quit,
    /// Give the seat up, and quit.
    Leave,
}

#[derive(Debug)]
pub struct Room {
    lang: Lang,
    link: String,
    snapshot: Option<Box<Snapshot>>,
    online: bool,
    end: Option<End>,
    round_trips: BTreeMap<PlayerId, u32>,
    lobby: Lobby,
    game: Option<GameScreen>,
    practice: Option<Practice>,
    dialog: Option<Dialog>,
    /// Owed for a turn that has begun.
    bell: bool,
    notice: Option<(String, Instant)>,
}

impl Room {
    pub fn new(link: String, lang: Lang) -> Self {
        Self {
            lang,
            link,
            snapshot: None,
            online: false,
            end: None,
            round_trips: BTreeMap::new(),
            lobby: Lobby::default(),
            game: None,
            practice: None,
            dialog: None,
            bell: false,
            notice: None,
        }
    }

    pub fn hear(&mut self, event: Event, now: Instant) {
        match event {
            Event::Welcome { room, .. } => {
                // A move in flight may have been lost with the old socket.
                (self.online, self.game) = (true, None);
                self.see(room, now);
            }
            Event::Changed(room) => self.see(room, now),
            Event::Refused(refusal) => {
                if !self.game.as_mut().is_some_and(|game| game.absorbs(refusal.code)) {
                    self.notice = Some((self.lang.refusal(&refusal), now));
                }
            }
            Event::RoundTrips(round_trips) => self.round_trips = round_trips,
            Event::Hand(player, hand) => {
                self.game.iter_mut().for_each(|game| game.see_hand(player, hand, now));
            }
            Event::Reconnecting => self.online = false,
            Event::Ended(end) => {
                self.dialog = Some(Dialog::ended(&end, self.lang));
                (self.online, self.end) = (false, Some(end));
            }
        }
    }

    fn see(&mut self, room: Box<Snapshot>, now: Instant) {
        let old = self.snapshot.take();
        let phase = room.view.room.phase;
        if old.as_ref().is_some_and(|old| old.view.room.phase != phase) && phase != Phase::Finished
        {
            (self.game, self.dialog, self.notice) = (None, None, None);
        }
        if let Some(news) = self.news(old.as_deref(), &room) {
            self.notice = Some((news, now));
        }
        if let Some(game) = &room.view.room.game {
            self.practice = None;
            self.bell |= self.game.get_or_insert_with(|| GameScreen::of(game)).see(&room, now);
        }
        self.snapshot = Some(room);
    }

    /// What deserves a word about this change, since the screen may not show it.
    fn news(&self, old: Option<&Snapshot>, new: &Snapshot) -> Option<String> {
        let (lang, room) = (self.lang, &new.view.room);
        let Some(old) = old else {
            let me = room.waiting.iter().find(|guest| Role::Guest(guest.id) == new.role);
            let namesake =
                me.and_then(|me| room.players.iter().find(|it| it.name.reads_as(&me.name)));
            return matches!(new.role, Role::Guest(_)).then(|| match namesake {
                Some(absent) => lang.guest_has_namesake(isolated(&absent.name)),
                None if room.players.len() >= SEATS => lang.guest_room_full(),
                None => lang.guest_mid_game(),
            });
        };
        let me = new.role.player()?;
        if old.role != new.role {
            return Some(lang.now_seated());
        }
        if room.host == Some(me) && old.view.room.host != Some(me) {
            return Some(lang.now_host());
        }
        let guest = room.waiting.first().filter(|_| !old.view.can(Action::GiveSeat))?;
        new.view.can(Action::GiveSeat).then(|| lang.guest_could_sit(isolated(&guest.name)))
    }

    pub fn press(&mut self, input: &Input, now: Instant) -> Option<Wish> {
        let input = input.as_shortcut();
        if input == Input::Interrupt {
            return Some(Wish::Quit);
        }
        let in_play = self.is_in_play(now);
        let wish = match self.dialog.take().map(|dialog| dialog.press(&input, in_play)) {
            Some(Outcome::Open(dialog)) => {
                self.dialog = Some(dialog);
                None
            }
            Some(Outcome::Closed) => None,
            Some(Outcome::Chosen(wish)) => Some(wish),
            None => self.press_on_screen(&input, now),
        };
        match wish {
            Some(Wish::Send(_)) if !self.online => return None,
            Some(Wish::Send(Command::Room(RoomCommand::Hand(_)))) => {}
            Some(Wish::Send(_)) => self.notice = None,
            Some(Wish::PlayHere) => self.end = None,
            _ => {}
        }
        wish
    }

    fn press_on_screen(&mut self, input: &Input, now: Instant) -> Option<Wish> {
        let lang = self.lang;
        if let Some(practice) = &mut self.practice {
            practice.press(input, now);
            self.practice.take_if(|_| matches!(input, Input::Escape | Input::Char('q')));
            return None;
        }
        let is_quit = *input == Input::Char('q');
        if is_quit && !(self.has_seat() && self.online) {
            return Some(Wish::Quit);
        }
        let room = self.snapshot.as_deref()?;
        let (view, in_play) = (&room.view, self.is_in_play(now));
        let can = |action| self.online && view.can(action);
        let holds_letters = self.game.as_ref().is_some_and(|game| game.holds_letters(room, now));
        let command = match input {
            Input::Char('p') if can(Action::Pause) => RoomCommand::Pause,
            Input::Char('p') if can(Action::Resume) => RoomCommand::Resume,
            Input::Enter | Input::Char('s' | 'r') if can(Action::Start) && !in_play => {
                RoomCommand::Start
            }
            Input::Char('l') if can(Action::Lobby) && !in_play => RoomCommand::Lobby,
            Input::Char(key @ ('q' | '?' | 'h' | 'x' | 'g'))
                if !holds_letters || "q?".contains(*key) =>
            {
                self.dialog = match key {
                    'q' => Some(Dialog::quit(lang)),
                    'x' => can(Action::Remove).then(|| Dialog::remove(room, lang)),
                    'g' => can(Action::GiveSeat).then(|| Dialog::give_seat(view, lang)),
                    _ => Some(Dialog::rules(view.room.setup.kind(), lang)),
                };
                return None;
            }
            _ if !self.online => return None,
            _ if let Some(game) = &mut self.game => {
                return game.press(input, room, now).map(Wish::Send);
            }
            Input::Char('t') if game::has_practice(view.room.setup.kind()) => {
                self.practice = Some(Practice::begin());
                return None;
            }
            Input::Char('b') if can(Action::AddBot) => {
                self.dialog = Some(Dialog::add_bot(lang));
                return None;
            }
            _ => self.lobby.press(input, room, &self.round_trips)?,
        };
        Some(Wish::Send(command.into()))
    }

    pub fn has_seat(&self) -> bool {
        self.end.is_none()
            && self.snapshot.as_ref().is_some_and(|room| room.role.player().is_some())
    }

    /// How soon the screen will change by itself, if it will.
    pub fn next_frame(&self, now: Instant) -> Option<Duration> {
        let is_moving = self.game.as_ref().is_some_and(|game| game.is_moving(now))
            || self.practice.as_ref().is_some_and(|practice| practice.is_moving(now));
        let has_timers = self.is_in_play(now) || self.notice(now).is_some();
        if is_moving { Some(MOTION_TICK) } else { has_timers.then_some(TIMER_TICK) }
    }

    /// Whether to ring the bell, once.
    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.bell)
    }

    /// Changes when names move about on the screen.
    pub(super) fn scene(&self) -> Option<(Phase, usize)> {
        self.snapshot.as_ref().map(|room| (room.view.room.phase, room.view.room.players.len()))
    }

    fn is_in_play(&self, now: Instant) -> bool {
        let both = self.game.as_ref().zip(self.snapshot.as_ref());
        both.is_some_and(|(game, room)| game.is_in_play(room, now))
    }

    fn notice(&self, now: Instant) -> Option<&str> {
        self.notice
            .as_ref()
            .filter(|(_, since)| now < *since + NOTICE_TIME)
            .map(|(text, _)| &**text)
    }

    pub fn draw(&self, canvas: &mut Canvas, now: Instant) {
        let lang = self.lang;
        match self.snapshot.as_deref() {
            None => canvas.put_centred(canvas.centred(80, 1), &lang.connecting(), STRONG),
            Some(_) if let Some(practice) = &self.practice => practice.draw(canvas, now),
            Some(room) => {
                let game = self.game.as_ref().filter(|_| self.is_in_play(now));
                let notices = match game.and_then(|game| game.draw_play(canvas, room, now)) {
                    Some(margins) => draw_around_play(canvas, room, margins),
                    None => self.draw_between_games(canvas, room),
                };
                if let Some(notice) = self.notice(now) {
                    draw_notice(canvas, notices, notice);
                }
                if !self.online && self.end.is_none() {
                    let top = take_row(&mut canvas.area());
                    canvas.banner(top, &lang.reconnecting(), BAD.reversed());
                }
            }
        }
        if let Some(dialog) = &self.dialog {
            dialog.draw(canvas);
        }
    }

    /// Returns the place for notices.
    fn draw_between_games(&self, canvas: &mut Canvas, room: &Snapshot) -> Rect {
        let (lang, view) = (self.lang, &room.view);
        let mut page = canvas.centred(canvas.area().width.saturating_sub(8).clamp(80, 96), 27);
        canvas.banner(take_row(&mut page), &lang.heading(view.room.code), ACCENT.reversed());
        let keys = take_last_rows(&mut page, 1);
        let notices = page;

        let host = view.room.host.and_then(|host| view.room.player(host));
        let prompt = match (room.role, host) {
            (Role::Guest(_), _) => Some(lang.guest_waits()),
            (Role::Watcher, _) => Some(lang.you_watch()),
            (Role::Player(me), Some(host)) if host.id != me => {
                Some(lang.host_starts(isolated(&host.name)))
            }
            _ => None,
        };
        if let Some(prompt) = prompt {
            canvas.put(take_last_rows(&mut page, 1), &prompt, STRONG);
        }

        let start = if self.game.is_some() { lang.rematch() } else { lang.start() };
        let in_lobby = self.game.is_none();
        let hints = [
            view.can(Action::Start).then(|| Hint(lang.enter_key(), start, Input::Enter)),
            view.can(Action::Lobby).then(|| Hint::key('l', lang.back_to_lobby())),
            (view.can(Action::AddBot) && in_lobby).then(|| Hint::key('b', lang.add_bot())),
            (view.can(Action::Remove) && in_lobby).then(|| Hint::key('x', lang.remove())),
            (in_lobby && game::has_practice(view.room.setup.kind()))
                .then(|| Hint::key('t', lang.practice_key())),
            Some(Hint::key('?', lang.rules())),
            Some(Hint::key('q', lang.quit())),
        ];
        canvas.hints(keys, hints.into_iter().flatten());
        match &self.game {
            Some(game) => game.draw_results(canvas, page, room),
            None => {
                self.lobby.draw(canvas, page, room, &self.link, &self.round_trips);
                canvas.disarm();
            }
        }
        notices
    }
}

/// Returns the place for notices.
fn draw_around_play(canvas: &mut Canvas, room: &Snapshot, margins: Margins) -> Rect {
    let (lang, view) = (canvas.lang, &room.view);
    let pause = view.can(Action::Pause).then(|| Hint::key('p', lang.pause()));
    let hints = [Some(Hint::key('?', lang.rules())), pause, Some(Hint::key('q', lang.quit()))];
    canvas.hints(margins.keys, hints.into_iter().flatten());

    if let Some(reason) = view.room.paused {
        let area = margins.board.centered(Constraint::Length(40), Constraint::Length(8));
        let mut inside = canvas.frame(area, BorderType::Double, WARNING);
        canvas.put_centred(take_rows(&mut inside, 2), &lang.paused(), WARNING);
        if reason != Pause::Host || !view.can(Action::Resume) {
            inside = canvas.paragraph(inside, &lang.pause_reason(reason), PLAIN);
        }
        let hints = [
            view.can(Action::Resume).then(|| Hint::key('p', lang.resume())),
            view.can(Action::Remove).then(|| Hint::key('x', lang.remove())),
            view.can(Action::GiveSeat).then(|| Hint::key('g', lang.give_seat())),
        ];
        for (hint, line) in hints.into_iter().flatten().zip(inside.rows()) {
            canvas.hints(line, [hint]);
        }
    }
    margins.notices
}

fn draw_notice(canvas: &mut Canvas, mut area: Rect, notice: &str) {
    let lines = wrap(notice, area.width.saturating_sub(2));
    let mut area = take_last_rows(&mut area, lines.len().min(6) as u16);
    for line in lines.iter().take(area.height.into()) {
        canvas.banner(take_row(&mut area), line, WARNING.reversed());
    }
}
