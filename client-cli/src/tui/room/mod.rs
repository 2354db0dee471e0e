//! Everything on screen in a room, whatever the game.

mod chat;
mod dialog;
mod lobby;
mod menu;
mod page;
mod settings;
mod solo;
mod words;

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use photofinish_protocol::{
    Action, Command, Phase, PlayerId, RefusalCode, ReplayId, RoomCommand, limits::SEATS,
};
pub use solo::Solo;

use self::{
    chat::Chat,
    dialog::{Dialog, Outcome},
    lobby::Lobby,
};
use super::{
    Input,
    game::{self, GameScreen, Practice},
};
use crate::{
    client::{End, Error, Event, Role, Snapshot},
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
    /// Remember whether the chat is muted.
    Mute(bool),
    /// Remember a solo time, in milliseconds.
    KeepTime(u32),
}

#[derive(Debug)]
pub struct Room {
    lang: Lang,
    link: String,
    snapshot: Option<Box<Snapshot>>,
    online: bool,
    /// Why the first welcome is slow to come.
    delay: Option<Error>,
    end: Option<End>,
    round_trips: BTreeMap<PlayerId, u32>,
    lobby: Lobby,
    game: Option<GameScreen>,
    practice: Option<Practice>,
    solo: Option<Solo>,
    chat: Chat,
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
            delay: None,
            end: None,
            round_trips: BTreeMap::new(),
            lobby: Lobby::default(),
            game: None,
            practice: None,
            solo: None,
            chat: Chat::default(),
            dialog: None,
            bell: false,
            notice: None,
        }
    }

    /// A room of one, which starts by itself.
    pub fn solo(link: String, solo: Solo, lang: Lang) -> Self {
        Self { solo: Some(solo), ..Self::new(link, lang) }
    }

    pub fn hear(&mut self, event: Event, now: Instant) -> Option<Wish> {
        match event {
            Event::Welcome { room, .. } => {
                // A move in flight may have been lost with the old socket.
                (self.online, self.game) = (true, None);
                return self.see(room, now);
            }
            Event::Changed(room) => return self.see(room, now),
            Event::Refused(refusal) => {
                if refusal.code == RefusalCode::RateLimited {
                    self.chat.take_back();
                }
                if !self.game.as_mut().is_some_and(|game| game.absorbs(refusal.code)) {
                    let reason =
                        self.game.as_ref().and_then(|it| it.reason(refusal.code, self.lang));
                    self.notice =
                        Some((reason.unwrap_or_else(|| self.lang.refusal(&refusal)), now));
                }
            }
            Event::RoundTrips(round_trips) => self.round_trips = round_trips,
            Event::Hand(player, hand) => self.game.as_mut()?.see_hand(player, hand, now),
            Event::Chat(line) => self.chat.hear(&line, self.snapshot.as_ref()?.role.player(), now),
            Event::ChatHistory(lines) => self.chat.recall(&lines),
            Event::Reaction(player, reaction) => {
                let player = self.snapshot.as_ref()?.view.room.player(player)?;
                self.chat.hear_reaction(player, reaction, self.lang, now);
            }
            Event::Busy(error) => self.delay = Some(error),
            Event::Reconnecting => {
                self.online = false;
                self.chat.take_back();
            }
            Event::Ended(end) => {
                self.dialog = Some(Dialog::ended(&end, self.lang));
                (self.online, self.end, self.chat.is_open) = (false, Some(end), false);
            }
        }
        None
    }

    fn see(&mut self, room: Box<Snapshot>, now: Instant) -> Option<Wish> {
        let old = self.snapshot.take();
        let phase = room.view.room.phase;
        if old.as_ref().is_some_and(|old| old.view.room.phase != phase) && phase != Phase::Finished
        {
            (self.game, self.dialog, self.notice) = (None, None, None);
            // A game that starts gets the keys. The draft waits.
            self.chat.is_open &= phase != Phase::Playing;
        }
        if let Some(news) = self.news(old.as_deref(), &room) {
            self.notice = Some((news, now));
        }
        if let Some(game) = &room.view.room.game {
            self.practice = None;
            self.bell |= self.game.get_or_insert_with(|| GameScreen::of(game)).see(&room, now);
        }
        let room = self.snapshot.insert(room);
        self.solo.as_mut()?.see(&room.view)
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
        if let Some(host) = room.host.filter(|_| room.host != old.view.room.host) {
            return Some(lang.new_host(isolated(&room.player(host)?.name)));
        }
        if room.locked != old.view.room.locked && !self.is_solo() {
            return Some(if room.locked { lang.now_locked() } else { lang.now_unlocked() });
        }
        let was_here = |id| old.view.room.player(id).is_some_and(|it| it.connected);
        let dropped = room.players.iter().find(|it| !it.connected && was_here(it.id));
        if let Some(dropped) = dropped.filter(|_| new.view.can(Action::StandIn)) {
            return Some(lang.has_dropped(isolated(&dropped.name)));
        }
        let guest = room.waiting.first().filter(|_| !old.view.can(Action::GiveSeat))?;
        new.view.can(Action::GiveSeat).then(|| lang.guest_could_sit(isolated(&guest.name)))
    }

    pub fn press(&mut self, input: &Input, now: Instant) -> Option<Wish> {
        let in_play = self.is_in_play(now);
        let wish = match input {
            Input::Interrupt => Some(Wish::Quit),
            // The mouse stays the game's, even in the middle of a sentence.
            Input::Item(_) | Input::Rub(_) => self.press_shortcut(input, now),
            _ if self.chat.is_open => {
                let command = self.chat.press(input, self.may_speak());
                self.chat.is_open &= !(in_play && *input == Input::Enter);
                command.map(|command| Wish::Send(command.into()))
            }
            _ => self.press_shortcut(&input.as_shortcut(), now),
        };
        match wish {
            Some(Wish::Send(_)) if !self.online => return None,
            Some(Wish::Send(Command::Room(RoomCommand::Hand(_)))) => {}
            Some(Wish::Send(_)) => self.notice = None,
            Some(Wish::PlayHere) => self.end = None,
            Some(Wish::Mute(is_muted)) => {
                self.mute(is_muted);
                self.notice = is_muted.then(|| (self.lang.now_muted(), now));
            }
            _ => {}
        }
        wish
    }

    fn press_shortcut(&mut self, input: &Input, now: Instant) -> Option<Wish> {
        let in_play = self.is_in_play(now);
        match self.dialog.take().map(|dialog| dialog.press(input, in_play)) {
            Some(Outcome::Open(dialog)) => self.dialog = Some(dialog),
            Some(Outcome::Closed) => {}
            Some(Outcome::Chosen(wish)) => return Some(wish),
            Some(Outcome::Pressed(key)) => return self.press_on_screen(&key, false, now),
            None => {
                let both = self.game.as_ref().zip(self.snapshot.as_ref());
                let holds_letters = both.is_some_and(|(game, room)| game.holds_letters(room, now));
                return self.press_on_screen(input, holds_letters, now);
            }
        }
        None
    }

    fn press_on_screen(
        &mut self,
        input: &Input,
        holds_letters: bool,
        now: Instant,
    ) -> Option<Wish> {
        let (lang, in_play, is_solo) = (self.lang, self.is_in_play(now), self.is_solo());
        if let Some(practice) = &mut self.practice {
            practice.press(input, now);
            self.practice.take_if(|_| matches!(input, Input::Escape | Input::Char('q')));
            return None;
        }
        if *input == Input::Char('q') && !(self.has_seat() && self.online && (in_play || !is_solo))
        {
            return Some(Wish::Quit);
        }
        let room = self.snapshot.as_deref()?;
        let view = &room.view;
        let can = |action| self.online && view.can(action);
        let send = |command: RoomCommand| Some(Wish::Send(command.into()));
        self.dialog = Some(match input {
            Input::Char('p') if can(Action::Pause) => return send(RoomCommand::Pause),
            Input::Char('p') if can(Action::Resume) => return send(RoomCommand::Resume),
            Input::Enter | Input::Char('s' | 'r') if can(Action::Start) && !in_play => {
                return send(RoomCommand::Start);
            }
            Input::Char('l') if can(Action::Lobby) && !in_play && !is_solo => {
                return send(RoomCommand::Lobby);
            }
            // On AZERTY the two are one key.
            Input::Char('/' | ':') if !is_solo => {
                self.chat.is_open = true;
                return None;
            }
            Input::Char('q') if is_solo => {
                Dialog::confirm(lang.give_up_title(), Outcome::Chosen(Wish::Quit), lang)
            }
            Input::Char('q') => Dialog::quit(lang),
            Input::Char('?') => Dialog::rules(view.room.setup.kind(), lang),
            Input::Char('h') if !holds_letters => Dialog::rules(view.room.setup.kind(), lang),
            Input::Char('m') if !is_solo => menu::of(room, self.chat.is_muted, lang),
            Input::Char('x') if can(Action::Remove) && !holds_letters => Dialog::remove(room, lang),
            Input::Char('g') if can(Action::GiveSeat) && !holds_letters => {
                Dialog::give_seat(view, lang)
            }
            _ if !self.online => return None,
            _ if let Some(game) = &mut self.game => {
                return game.press(input, room, now).map(Wish::Send);
            }
            _ if is_solo => return None,
            Input::Char('t') if game::has_practice(view.room.setup.kind()) => {
                self.practice = Some(Practice::begin());
                return None;
            }
            Input::Char('b') if can(Action::AddBot) => Dialog::bot_levels(
                lang.add_bot_title(),
                |level| RoomCommand::AddBot { level },
                lang,
            ),
            _ => return send(self.lobby.press(input, room, &self.round_trips)?),
        });
        None
    }

    pub fn mute(&mut self, is_muted: bool) {
        self.chat.is_muted = is_muted;
    }

    pub fn is_solo(&self) -> bool {
        self.solo.is_some()
    }

    /// A solo result, as lines of text.
    pub fn to_share(&self) -> Vec<String> {
        let lines = |solo: &Solo| solo.to_share(|id| self.replay_link(id), self.lang);
        self.solo.as_ref().map(lines).unwrap_or_default()
    }

    /// On the same server as the room's link.
    fn replay_link(&self, replay: &ReplayId) -> String {
        let server = self.link.rsplit_once("/r/").map_or(&*self.link, |(server, _)| server);
        format!("{server}/replay/{}", replay.0)
    }

    fn may_speak(&self) -> bool {
        self.has_seat() && self.online
    }

    pub fn has_seat(&self) -> bool {
        self.end.is_none()
            && self.snapshot.as_ref().is_some_and(|room| room.role.player().is_some())
    }

    /// How soon the screen will change by itself, if it will.
    pub fn next_frame(&self, now: Instant) -> Option<Duration> {
        let is_moving = self.game.as_ref().is_some_and(|game| game.is_moving(now))
            || self.practice.as_ref().is_some_and(|practice| practice.is_moving(now));
        let has_timers =
            self.is_in_play(now) || self.notice(now).is_some() || self.chat.has_news(now);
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
}
