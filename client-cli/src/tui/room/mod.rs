//! The screen of a room, whatever the game.
//!
//! This file holds the state of a [`RoomScreen`] and applies the server's events to it. `keys`
//! handles its input, and `page` draws it.

mod chat;
mod dialog;
mod keys;
mod link_reach;
mod lobby;
mod menu;
mod notices;
mod page;
mod settings;
mod texts;

use std::time::{Duration, Instant};

use photofinish_protocol::{Action, BotLevel, Phase, RefusalCode, ReplayId, RoomCommand};

use self::{chat::Chat, dialog::Dialog, lobby::Lobby};
use super::{
    Effect, Solo,
    game_list::{game_info, new_screen},
    game_screen::{GameScreen, PracticeScreen},
};
use crate::{
    client::{EndReason, Error, Event, Role, Snapshot},
    text::Lang,
};

/// How often timers and animations are redrawn. Everything else is drawn when it changes.
const TIMER_TICK: Duration = Duration::from_millis(100);
const MOTION_TICK: Duration = Duration::from_millis(40);
const NOTICE_TIME: Duration = Duration::from_secs(6);

#[derive(Debug, Default)]
pub struct RoomScreen {
    lang: Lang,
    link: String,
    snapshot: Option<Box<Snapshot>>,
    online: bool,
    /// Why the first join is still being retried.
    busy_error: Option<Error>,
    /// True while the room shows something that this version cannot read.
    is_unreadable: bool,
    end: Option<EndReason>,
    lobby: Lobby,
    game: Option<Box<dyn GameScreen>>,
    practice: Option<Box<dyn PracticeScreen>>,
    solo: Option<Solo>,
    chat: Chat,
    dialog: Option<Dialog>,
    /// The game's stage, while `dialog` asks about a move in it.
    asked_in_stage: Option<u32>,
    bots_to_add: usize,
    /// True from the start of this player's turn until the bell is rung.
    bell_due: bool,
    notice: Option<(String, Instant)>,
}

/// Whatever decides what Enter or a click does. Only compared with the one before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Scene {
    Connecting,
    Ended,
    Dialog { title: String },
    Practice,
    Play { stage: u32, is_paused: bool },
    BetweenGames { phase: Phase, can_start: bool },
}

impl RoomScreen {
    pub fn new(link: String, lang: Lang) -> Self {
        Self { lang, link, ..Self::default() }
    }

    /// A room of one, which starts by itself.
    pub fn solo(link: String, solo: Solo, lang: Lang) -> Self {
        Self { solo: Some(solo), ..Self::new(link, lang) }
    }

    /// Adds this many bots as soon as the room allows it.
    pub fn with_bots(self, bots_to_add: usize) -> Self {
        Self { bots_to_add, ..self }
    }

    pub fn on_event(&mut self, event: Event, now: Instant) -> Option<Effect> {
        match event {
            Event::Welcome { room, .. } => {
                // A move in flight may have been lost with the old socket.
                (self.online, self.game, self.is_unreadable) = (true, None, false);
                self.lobby.forget_changes();
                return self.on_view(room, now);
            }
            Event::Changed(room) => return self.on_view(room, now),
            Event::PartlyReadable => self.show_notice(self.lang.partly_readable(), now),
            Event::Unreadable => {
                (self.snapshot, self.game, self.dialog, self.practice) = (None, None, None, None);
                self.is_unreadable = true;
                self.chat.close();
            }
            Event::Refused(refusal) => {
                self.lobby.forget_changes();
                if refusal.code == RefusalCode::RateLimited {
                    self.chat.restore_draft();
                }
                let notice = match &mut self.game {
                    Some(game) => game.on_refusal(&refusal, self.lang)?,
                    None => self.lang.refusal(&refusal),
                };
                self.show_notice(notice, now);
            }
            Event::RoundTrips(round_trips) => self.lobby.round_trips = round_trips,
            Event::Hand(player, hand) => self.game.as_mut()?.on_hand(player, hand, now),
            Event::Chat(line) => {
                self.chat.add_line(&line, self.snapshot.as_ref()?.role.player(), now)
            }
            Event::ChatHistory(lines) => self.chat.set_history(&lines),
            Event::Reaction(player, reaction) => {
                let player = self.snapshot.as_ref()?.view.room.player(player)?;
                self.chat.add_reaction(player, reaction, self.lang, now);
            }
            Event::Busy(error) => self.busy_error = Some(error),
            Event::Reconnecting => {
                self.go_offline(now);
                self.chat.restore_draft();
            }
            Event::Ended(end) => {
                self.dialog = Some(Dialog::ended(&end, self.lang));
                (self.end, self.asked_in_stage) = (Some(end), None);
                self.go_offline(now);
                self.chat.close();
            }
        }
        None
    }

    /// The timers stop, since the game clock may have: the next welcome tells.
    fn go_offline(&mut self, now: Instant) {
        self.online = false;
        if let Some(room) = &mut self.snapshot {
            room.clock = room.clock.stopped(now);
        }
    }

    fn on_view(&mut self, room: Box<Snapshot>, now: Instant) -> Option<Effect> {
        let (old, lang, phase) = (self.snapshot.take(), self.lang, room.view.room.phase);
        let mut notices = match &old {
            None => Vec::from_iter(notices::on_arrival(&room, lang)),
            Some(old) => notices::on_change(old, &room, lang),
        };
        if old.as_ref().is_some_and(|old| old.view.room.phase != phase) && phase != Phase::Finished
        {
            (self.game, self.dialog, self.notice, self.practice) = (None, None, None, None);
            // Somebody who is writing keeps the keys, or the rest of their line would be moves.
            if phase == Phase::Playing && self.chat.is_being_written(now) {
                notices.push(lang.started_while_writing());
            } else if phase == Phase::Playing {
                self.chat.close();
            }
        }
        if old.as_ref().is_some_and(|old| old.view.room.setup != room.view.room.setup) {
            self.lobby.on_setup(&room.view.room.setup);
        }
        if let Some(game) = &room.view.room.game {
            let screen = self.game.get_or_insert_with(|| new_screen(game));
            if screen.on_view(&room, now) {
                (self.bell_due, self.practice) = (true, None);
            }
            notices.extend(old.and_then(|old| screen.notice(&old, &room, lang)));
            if self.asked_in_stage.take_if(|stage| *stage != screen.stage(now)).is_some() {
                self.dialog = None;
            }
        }
        if !notices.is_empty() && !self.is_solo() {
            self.show_notice(notices.join(" "), now);
        }
        let room = self.snapshot.insert(room);
        if self.bots_to_add > 0 && room.view.can(Action::AddBot) {
            self.bots_to_add -= 1;
            return Some(Effect::Send(RoomCommand::AddBot { level: BotLevel::Normal }.into()));
        }
        self.solo.as_mut()?.on_view(&room.view)
    }

    pub(super) fn scene(&self, now: Instant) -> Scene {
        match (&self.snapshot, &self.game) {
            _ if self.end.is_some() => Scene::Ended,
            _ if let Some(dialog) = &self.dialog => Scene::Dialog { title: dialog.title().into() },
            _ if self.practice.is_some() => Scene::Practice,
            (None, _) => Scene::Connecting,
            (Some(room), Some(game)) if game.is_in_play(room, now) => {
                Scene::Play { stage: game.stage(now), is_paused: room.view.room.paused.is_some() }
            }
            (Some(room), _) => Scene::BetweenGames {
                phase: room.view.room.phase,
                can_start: room.view.can(Action::Start),
            },
        }
    }

    /// True while even the quickest input is meant: a line of chat, or a race.
    pub(super) fn wants_every_input(&self) -> bool {
        let both = self.game.as_ref().zip(self.snapshot.as_ref());
        let is_racing = both.is_some_and(|(game, room)| game.wants_every_input(room));
        self.chat.is_open() || (is_racing && self.dialog.is_none())
    }

    pub(super) fn shows_link(&self, now: Instant) -> bool {
        self.online && !self.is_in_play(now)
    }

    pub fn set_link(&mut self, link: String) {
        self.link = link;
    }

    /// True if the game has a practice, and this person is not in a game that is running.
    fn offers_practice(&self, now: Instant) -> bool {
        self.snapshot.as_ref().is_some_and(|room| {
            let dealt = room.view.room.game.as_ref().zip(room.role.player());
            let is_playing =
                self.is_in_play(now) && dealt.is_some_and(|(game, me)| game.includes(me));
            game_info(room.view.room.setup.kind()).new_practice.is_some() && !is_playing
        })
    }

    pub fn mute(&mut self, is_muted: bool) {
        self.chat.is_muted = is_muted;
    }

    pub fn is_solo(&self) -> bool {
        self.solo.is_some()
    }

    /// Whether a solo run's last claim was sent, and is not yet answered.
    pub fn awaits_solo_time(&self) -> bool {
        self.solo.as_ref().is_some_and(Solo::awaits_time)
    }

    pub fn show_notice(&mut self, warning: String, now: Instant) {
        self.notice = Some((warning, now));
    }

    pub fn result_to_share(&self) -> Vec<String> {
        let lines = |solo: &Solo| solo.result_to_share(|id| self.replay_link(id), self.lang);
        self.solo.as_ref().map(lines).unwrap_or_default()
    }

    /// Built from the room's link, so that friends can open it too.
    fn replay_link(&self, replay: &ReplayId) -> String {
        let server = self.link.rsplit_once("/r/").map_or(&*self.link, |(server, _)| server);
        format!("{server}/replay/{}", replay.0)
    }

    fn may_speak(&self) -> bool {
        self.has_seat() && self.online
    }

    fn is_watching(&self) -> bool {
        self.snapshot.as_ref().is_some_and(|room| room.role == Role::Watcher)
    }

    pub fn has_seat(&self) -> bool {
        self.end.is_none()
            && self.snapshot.as_ref().is_some_and(|room| room.role.player().is_some())
    }

    /// How soon the screen will change by itself, if it will.
    pub fn next_frame(&self, now: Instant) -> Option<Duration> {
        let is_animating = self.game.as_ref().is_some_and(|game| game.is_animating(now))
            || self.practice.as_ref().is_some_and(|practice| practice.is_animating(now));
        let has_timers =
            self.is_in_play(now) || self.notice(now).is_some() || self.chat.has_recent_entry(now);
        if is_animating { Some(MOTION_TICK) } else { has_timers.then_some(TIMER_TICK) }
    }

    /// Returns true once for each turn that begins.
    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.bell_due)
    }

    /// Changes when names move on the screen, which then needs a full repaint.
    pub(super) fn layout_key(&self) -> Option<(Phase, usize)> {
        self.snapshot.as_ref().map(|room| (room.view.room.phase, room.view.room.players.len()))
    }

    fn is_in_play(&self, now: Instant) -> bool {
        let both = self.game.as_ref().zip(self.snapshot.as_ref());
        both.is_some_and(|(game, room)| game.is_in_play(room, now))
    }

    fn notice(&self, now: Instant) -> Option<&str> {
        let (text, since) = self.notice.as_ref()?;
        (now < *since + NOTICE_TIME).then_some(text)
    }
}
