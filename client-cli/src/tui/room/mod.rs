//! The screen of a room, whatever the game.
//!
//! This file holds the state of a [`RoomScreen`] and applies the server's events to it. `keys`
//! handles its input, and `page` draws it.

mod chat;
mod dialog;
mod keys;
mod lobby;
mod menu;
mod notices;
mod page;
mod settings;
mod texts;

use std::time::{Duration, Instant};

use photofinish_protocol::{Phase, RefusalCode, ReplayId};

use self::{chat::Chat, dialog::Dialog, lobby::Lobby};
use super::{
    Effect, Solo,
    game_list::new_screen,
    game_screen::{GameScreen, PracticeScreen},
};
use crate::{
    client::{EndReason, Error, Event, Snapshot},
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
    end: Option<EndReason>,
    lobby: Lobby,
    game: Option<Box<dyn GameScreen>>,
    practice: Option<Box<dyn PracticeScreen>>,
    solo: Option<Solo>,
    chat: Chat,
    dialog: Option<Dialog>,
    /// True from the start of this player's turn until the bell is rung.
    bell_due: bool,
    notice: Option<(String, Instant)>,
}

impl RoomScreen {
    pub fn new(link: String, lang: Lang) -> Self {
        Self { lang, link, ..Self::default() }
    }

    /// A room of one, which starts by itself.
    pub fn solo(link: String, solo: Solo, lang: Lang) -> Self {
        Self { solo: Some(solo), ..Self::new(link, lang) }
    }

    pub fn on_event(&mut self, event: Event, now: Instant) -> Option<Effect> {
        match event {
            Event::Welcome { room, .. } => {
                // A move in flight may have been lost with the old socket.
                (self.online, self.game) = (true, None);
                return self.on_view(room, now);
            }
            Event::Changed(room) => return self.on_view(room, now),
            Event::Refused(refusal) => {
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
                self.online = false;
                self.chat.restore_draft();
            }
            Event::Ended(end) => {
                self.dialog = Some(Dialog::ended(&end, self.lang));
                (self.online, self.end) = (false, Some(end));
                self.chat.close();
            }
        }
        None
    }

    fn on_view(&mut self, room: Box<Snapshot>, now: Instant) -> Option<Effect> {
        let old = self.snapshot.take();
        let phase = room.view.room.phase;
        if old.as_ref().is_some_and(|old| old.view.room.phase != phase) && phase != Phase::Finished
        {
            (self.game, self.dialog, self.notice) = (None, None, None);
            // Close the chat so that the new game gets the keys. The draft is kept.
            if phase == Phase::Playing {
                self.chat.close();
            }
        }
        let notice = match &old {
            None => notices::on_arrival(&room, self.lang),
            Some(old) => notices::on_change(old, &room, self.lang),
        };
        if let Some(notice) = notice.filter(|_| !self.is_solo()) {
            self.notice = Some((notice, now));
        }
        if let Some(game) = &room.view.room.game {
            self.practice = None;
            self.bell_due |= self.game.get_or_insert_with(|| new_screen(game)).on_view(&room, now);
        }
        let room = self.snapshot.insert(room);
        self.solo.as_mut()?.on_view(&room.view)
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
