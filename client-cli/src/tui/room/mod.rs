//! The screen of a room, whatever the game.
//!
//! This file holds the state of a [`RoomScreen`] and applies the server's events to it. `keys`
//! handles its input, and `page` draws it.

mod between_games;
mod chat;
mod dialog;
mod history;
mod keys;
mod link_page;
mod link_reach;
mod lobby;
mod menu;
mod more_menu;
mod notices;
mod overlay;
mod page;
mod people_menu;
mod prompt;
mod records;
mod roster;
mod settings;
mod texts;
mod variants;

use std::{
    mem::{Discriminant, discriminant},
    time::{Duration, Instant},
};

use photofinish_protocol::{
    Action, BotLevel, Command, Name, Phase, RefusalCode, ReplayId, RoomCommand, RoomView, View,
    Wait, history::HistoryPage,
};
pub(super) use roster::name_of;

use self::{
    chat::{Chat, ChatRights},
    dialog::Dialog,
    history::History,
    link_page::LinkPage,
    lobby::Lobby,
    overlay::Overlay,
    prompt::Subject,
};
use super::{
    ChallengeTry, Effect, Solo, TryResult,
    game_list::{game_info, new_screen},
    game_screen::{GameScreen, PracticeScreen},
};
use crate::{
    client::{EndReason, Error, Event, Recording, Role, Snapshot},
    text::Lang,
};

/// How often timers and animations are redrawn. Everything else is drawn when it changes.
const TIMER_TICK: Duration = Duration::from_millis(100);
const MOTION_TICK: Duration = Duration::from_millis(40);
const NOTICE_TIME: Duration = Duration::from_secs(6);
/// When a turn closes the practice, letters are still meant for the practice for this long.
const AFTER_PRACTICE: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub struct RoomScreen {
    lang: Lang,
    link: String,
    snapshot: Option<Box<Snapshot>>,
    online: bool,
    /// Why joining is still being retried.
    busy_error: Option<Error>,
    /// True while the room shows something that this version cannot read.
    is_unreadable: bool,
    end: Option<EndReason>,
    lobby: Lobby,
    game: Option<Box<dyn GameScreen>>,
    practice: Option<Box<dyn PracticeScreen>>,
    practice_closed_at: Option<Instant>,
    solo: Option<Solo>,
    challenge_try: Option<ChallengeTry>,
    chat: Chat,
    overlay: Option<Overlay>,
    dialog: Option<Dialog>,
    /// The game's stage, while `dialog` asks about a move in it.
    asked_in_stage: Option<u32>,
    bots_to_add: usize,
    /// What a watcher who asks to play is offered as a name.
    usual_name: Option<Name>,
    /// True from the start of this player's turn, or from a question to the host, until
    /// the bell is rung.
    bell_due: bool,
    notice: Option<(String, Instant)>,
}

/// Whatever decides what Enter or a click does. Only compared with the one before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Scene {
    Connecting,
    Ended,
    Dialog { title: String },
    Overlay(Discriminant<Overlay>),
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

    /// A try at a challenge, which starts by itself.
    pub fn challenge(challenge_try: ChallengeTry, lang: Lang) -> Self {
        Self { challenge_try: Some(challenge_try), ..Self::new(String::new(), lang) }
    }

    /// Adds this many bots as soon as the room allows it.
    pub fn with_bots(self, bots_to_add: usize) -> Self {
        Self { bots_to_add, ..self }
    }

    pub fn with_usual_name(self, usual_name: Option<Name>) -> Self {
        Self { usual_name, ..self }
    }

    pub fn on_event(&mut self, event: Event, now: Instant) -> Option<Effect> {
        match event {
            Event::Welcome { room, .. } => {
                // A move in flight may have been lost with the old socket.
                (self.online, self.game, self.is_unreadable) = (true, None, false);
                self.busy_error = None;
                self.lobby.forget_changes();
                return self.on_view(room, now);
            }
            Event::Changed(room) => return self.on_view(room, now),
            Event::PartlyReadable => self.show_notice(self.lang.partly_readable(), now),
            Event::Unreadable => {
                self.hide_room();
                self.is_unreadable = true;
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
            Event::Gesture(player, gesture) => self.game.as_mut()?.on_gesture(player, gesture, now),
            Event::Chat(line) => {
                let room = self.snapshot.as_ref()?;
                let me = room.role.player().or(room.guest().map(|guest| guest.person));
                self.chat.add_line(&line, me, self.lang, now);
            }
            Event::ChatHistory(lines) => self.chat.set_history(&lines, self.lang),
            Event::Reaction(player, reaction) => {
                let name = name_of(&self.snapshot.as_ref()?.view.room, player)?;
                self.chat.add_reaction((player, name), reaction, self.lang, now);
            }
            Event::MoveLink(key) => {
                self.overlay = Some(Overlay::Link(LinkPage::private(&self.link, &key, self.lang)));
                self.chat.close();
            }
            Event::Busy(error) => {
                self.hide_room();
                (self.busy_error, self.online) = (Some(error), false);
            }
            Event::Reconnecting => {
                self.go_offline(now);
                self.chat.restore_draft();
            }
            Event::Ended(end) => {
                self.dialog = Some(Dialog::ended(&end, self.lang));
                (self.end, self.asked_in_stage, self.overlay) = (Some(end), None, None);
                self.go_offline(now);
                self.chat.close();
            }
        }
        None
    }

    fn hide_room(&mut self) {
        (self.snapshot, self.game, self.dialog, self.practice) = (None, None, None, None);
        self.overlay = None;
        self.chat.close();
    }

    pub fn on_history(&mut self, page: Result<HistoryPage, Error>) {
        let lang = self.lang;
        if let Some(history) = self.history() {
            history.on_page(page, lang);
        }
    }

    pub fn on_replay(&mut self, recording: Result<Recording, Error>, now: Instant) {
        let lang = self.lang;
        if let Some(history) = self.history() {
            history.on_replay(recording, lang, now);
        }
    }

    fn history(&mut self) -> Option<&mut History> {
        if let Some(Overlay::History(history)) = &mut self.overlay { Some(history) } else { None }
    }

    /// Called before each frame.
    pub fn advance(&mut self, now: Instant) {
        self.history().into_iter().for_each(|history| history.advance(now));
    }

    /// Called after each frame has been flushed. Returns what to tell the server about it.
    pub fn take_shown(&mut self) -> Option<Command> {
        let room = self.snapshot.as_ref().filter(|_| self.online)?;
        room.view.me.as_ref()?;
        self.game.as_mut()?.take_shown(room)
    }

    /// Freezes the timers, since the game may be paused. The next welcome sets the clock again.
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
            self.overlay.take_if(|overlay| phase == Phase::Playing && !overlay.is_prompt());
            // Somebody who is writing keeps the keys, or the rest of their line would be moves.
            if phase == Phase::Playing && self.chat.is_being_written(now) {
                notices.push(lang.started_while_writing());
            } else if phase == Phase::Playing {
                self.chat.close();
            }
        }
        self.follow_people(old.as_deref(), &room);
        if old.as_ref().is_some_and(|old| old.view.room.setup != room.view.room.setup) {
            self.lobby.on_setup(&room.view.room.setup);
        }
        if let Some(game) = &room.view.room.game {
            let screen = self.game.get_or_insert_with(|| new_screen(game));
            if screen.on_view(&room, now) {
                self.bell_due = true;
                self.practice_closed_at = self.practice.take().map(|_| now);
                self.overlay.take_if(|overlay| !overlay.is_prompt());
            }
            let was_playing = old.as_ref().is_some_and(|old| old.view.room.phase == Phase::Playing);
            let is_dealt = room.role.player().is_some_and(|me| game.includes(me));
            self.practice.take_if(|_| is_dealt && was_playing && phase == Phase::Finished);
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
        if let Some(challenge_try) = &mut self.challenge_try {
            return challenge_try.on_view(room);
        }
        self.solo.as_mut()?.on_view(&room.view)
    }

    /// Keeps what is open in step with who is in the room, and rings for a new question.
    fn follow_people(&mut self, old: Option<&Snapshot>, room: &Snapshot) {
        // A dialog's commands name people by their ids.
        self.dialog
            .take_if(|_| old.is_some_and(|old| has_id_moved(&old.view.room, &room.view.room)));
        self.dialog.iter_mut().for_each(|dialog| dialog.on_view(room, self.lang));
        self.overlay.take_if(|overlay| {
            let asks_name =
                matches!(overlay, Overlay::Prompt(it) if it.subject == Subject::OwnName);
            asks_name && room.role.player().is_some()
        });
        let asked = |room| people_menu::guest_to_recognise(room).map(|guest| guest.id);
        self.bell_due |= asked(room).is_some() && asked(room) != old.and_then(asked);
    }

    pub(super) fn scene(&self, now: Instant) -> Scene {
        match (&self.snapshot, &self.game) {
            _ if self.end.is_some() => Scene::Ended,
            _ if let Some(dialog) = &self.dialog => Scene::Dialog { title: dialog.title().into() },
            _ if let Some(overlay) = &self.overlay => Scene::Overlay(discriminant(overlay)),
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

    /// True while even the quickest input is meant: a line of text, or a race.
    pub(super) fn wants_every_input(&self) -> bool {
        let both = self.game.as_ref().zip(self.snapshot.as_ref());
        let is_racing = both.is_some_and(|(game, room)| game.wants_every_input(room));
        let is_uncovered = self.dialog.is_none() && self.overlay.is_none();
        self.chat.is_open() || self.is_typing_in_prompt() || (is_racing && is_uncovered)
    }

    fn is_typing_in_prompt(&self) -> bool {
        self.overlay.as_ref().is_some_and(Overlay::is_prompt)
    }

    pub(super) fn view(&self) -> Option<&View> {
        self.snapshot.as_ref().map(|room| &room.view)
    }

    pub(super) fn link(&self) -> &str {
        &self.link
    }

    pub(super) fn shows_link(&self, now: Instant) -> bool {
        self.online && !self.is_in_play(now) && !self.is_try()
    }

    pub fn set_link(&mut self, link: String) {
        self.link = link;
    }

    /// True if the game has a practice, and this person has nothing to do in a running game.
    fn offers_practice(&self, now: Instant) -> bool {
        self.snapshot.as_ref().is_some_and(|room| {
            let dealt = room.view.room.game.as_ref().zip(room.role.player());
            let is_playing =
                self.is_in_play(now) && dealt.is_some_and(|(game, me)| game.includes(me));
            let is_waiting = self.game.as_ref().is_some_and(|game| game.is_waiting_for_turn(room));
            game_info(room.view.room.setup.kind()).practice.is_some() && (!is_playing || is_waiting)
        })
    }

    /// True between games, and in a solo run until it has something to lose.
    fn offers_variants(&self, now: Instant) -> bool {
        let Some(view) = self.view().filter(|_| !self.is_try()) else { return false };
        let has_variants = !game_info(view.room.setup.kind()).variants.is_empty();
        has_variants && (!self.is_in_play(now) || (self.is_solo() && Solo::is_just_begun(view)))
    }

    pub fn mute(&mut self, is_muted: bool) {
        self.chat.is_muted = is_muted;
    }

    /// True of a solo run, and of a try at a challenge.
    pub fn is_solo(&self) -> bool {
        self.solo.is_some() || self.is_try()
    }

    pub fn is_try(&self) -> bool {
        self.challenge_try.is_some()
    }

    /// How a try at a challenge went, once its last verdict has been shown.
    pub fn try_result(&self, now: Instant) -> Option<TryResult> {
        let room = self.snapshot.as_ref().filter(|_| !self.is_in_play(now))?;
        self.challenge_try.as_ref()?.result(room)
    }

    pub fn solo_runs(&mut self) -> Option<&mut Solo> {
        self.solo.as_mut()
    }

    /// Whether a solo run's last claim was sent, and is not yet answered.
    pub fn awaits_solo_time(&self) -> bool {
        self.solo.as_ref().is_some_and(Solo::awaits_time)
    }

    pub fn show_notice(&mut self, warning: String, now: Instant) {
        self.notice = Some((warning, now));
    }

    pub fn result_to_share(&self) -> Vec<String> {
        let lines = |solo: &Solo| solo.result_to_share(|id| replay_link(&self.link, id), self.lang);
        self.solo.as_ref().map(lines).unwrap_or_default()
    }

    fn chat_rights(&self) -> ChatRights {
        match &self.snapshot {
            _ if !self.online => ChatRights::Nothing,
            _ if self.is_person() => ChatRights::LinesAndReactions,
            Some(room) if room.waits_for() == Some(Wait::Host) => ChatRights::Lines,
            _ => ChatRights::Nothing,
        }
    }

    fn is_watching(&self) -> bool {
        self.snapshot.as_ref().is_some_and(|room| room.role == Role::Watcher)
    }

    /// True while this client is in the room as one of its people.
    pub fn is_person(&self) -> bool {
        self.end.is_none()
            && self.snapshot.as_ref().is_some_and(|room| room.role.player().is_some())
    }

    /// How soon the screen will change by itself, if it will.
    pub fn next_frame(&self, now: Instant) -> Option<Duration> {
        let is_animating = self.game.as_ref().is_some_and(|game| game.is_animating(now))
            || self.practice.as_ref().is_some_and(|practice| practice.is_animating(now))
            || matches!(&self.overlay, Some(Overlay::History(history)) if history.is_playing());
        let has_timers =
            self.is_in_play(now) || self.notice(now).is_some() || self.chat.has_recent_entry(now);
        if is_animating { Some(MOTION_TICK) } else { has_timers.then_some(TIMER_TICK) }
    }

    /// Returns true once for each turn that begins, and for each question to the host.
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

/// Built from the room's link, so that friends can open it too.
pub(super) fn replay_link(room_link: &str, replay: &ReplayId) -> String {
    let server = room_link.rsplit_once("/r/").map_or(room_link, |(server, _)| server);
    format!("{server}/replay/{replay}")
}

/// True if an id now names another person, as after a seat is given away.
fn has_id_moved(old: &RoomView, new: &RoomView) -> bool {
    old.people.iter().any(|was| new.people.iter().any(|is| is.id == was.id && is.name != was.name))
}
