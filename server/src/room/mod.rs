//! A room's own rules, as a pure state machine around a game's.
//!
//! Its owner repeats three calls: [`Room::handle`] one stamped input, store what
//! [`Room::take_commit`] gives, then send what [`Room::publish`] gives. Nothing leaves a room but
//! through `publish`, so nothing is shown before it is stored.

mod audience;
mod chat;
mod clock;
mod commands;
mod games;
mod host;
mod host_link;
mod joining;
mod play;
mod queue;
mod record;
mod seats;
mod traffic;
mod views;

use std::time::{Duration, Instant};

use photofinish_games::{Chance, Moment, Presence, Signal};
use photofinish_protocol::{
    Close, Command, Pause, Phase, PlayerId, RoomCode, RoomCommand, dr_shark::Hand,
};

pub(crate) use self::traffic::encode;
use self::{
    audience::{Audience, Role},
    chat::Chat,
    clock::Clock,
    play::Play,
};
pub use self::{
    queue::Queue,
    record::{Attendance, Billing, Chapter, Commit, Record, Saved},
    seats::SecretHash,
    traffic::{Event, Frame, Input, SocketId},
};
use crate::limits::OUTCOMES_PER_GAME;

/// The most of a search or a lockout that a crash winds back.
const CHECKPOINT: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct Room {
    code: RoomCode,
    record: Record,
    /// Whether the next commit holds the record.
    unsaved: bool,
    /// Whether anything has happened that a view could show.
    unshown: bool,
    /// The game that `record.game` bills.
    play: Option<Play>,
    audience: Audience,
    chat: Chat,
    clock: Clock,
    chance: Chance,
    /// The stamp of the latest input.
    now: Instant,
    committed_at: Instant,
    host_away_since: Option<Instant>,
    host_link: Option<SecretHash>,
    last_guest: u32,
}

impl Room {
    /// Opens a room with nobody connected. `None` if its outcomes make no game.
    pub fn open(code: RoomCode, saved: Saved, chance: Chance, now: Instant) -> Option<Self> {
        let Saved { record, clock_ms, outcomes } = saved;
        let moment = Moment::from_ms(clock_ms);
        let mut room = Self {
            code,
            record,
            unsaved: false,
            unshown: true,
            play: None,
            audience: Audience::default(),
            chat: Chat::default(),
            clock: Clock::running_from(moment, now),
            chance,
            now,
            committed_at: now,
            host_away_since: None,
            host_link: None,
            last_guest: 0,
        };
        if let Some(billing) = &room.record.game {
            let players = room.presences();
            let play = Play::resume(billing, &outcomes, &players, moment, &mut room.chance)?;
            room.put_on(play);
        }
        room.settle();
        Some(room)
    }

    /// Inputs must come in the order of their stamps: see [`Queue`].
    pub fn handle(&mut self, input: Input, stamp: Instant) {
        self.now = self.now.max(stamp);
        match input {
            Input::Socket(socket, Event::Written { cue, round_trip }) => {
                return self.relay(socket, Signal::Written { cue, round_trip });
            }
            Input::Socket(socket, Event::Echoed { cue }) => {
                return self.relay(socket, Signal::Echoed { cue });
            }
            Input::Socket(
                socket,
                Event::Command { command: Command::Room(RoomCommand::Hand(hand)), .. },
            ) => {
                return self.show_hand(socket, hand);
            }
            Input::Socket(socket, Event::Join { id, join }) => {
                if let Err(refusal) = self.join(socket, join) {
                    self.audience.refuse(socket, id, refusal);
                    self.audience.dismiss(socket, Close::NotJoined);
                } else if let Some(history) = self.chat.history() {
                    self.audience.tell(socket, history);
                }
            }
            Input::Socket(socket, Event::Command { id, command }) => {
                let (is_move, length) = (matches!(command, Command::Play(_)), self.game_length());
                if let Err(refusal) = self.command(socket, command) {
                    self.audience.refuse(socket, id, refusal);
                }
                // A move shows only through its outcomes, and a claim that waits has none yet.
                if is_move && self.game_length() == length {
                    return;
                }
            }
            Input::Socket(socket, Event::RoundTrip(median)) => {
                self.audience.note_round_trip(socket, median);
            }
            Input::Socket(socket, Event::Gone) => {
                if let Some(Role::Player(player)) = self.audience.forget(socket) {
                    self.signal(player, Signal::Presence(Presence::Away));
                }
            }
            Input::Tick => self.tick(),
            Input::Stall { until } => return self.recovered(until),
            // Nothing more is shown: the record is stored for its clock alone.
            Input::Stop => self.unsaved |= self.phase() == Phase::Playing,
        }
        self.unshown = true;
        self.settle();
    }

    /// When the next [`Input::Tick`] is due.
    pub fn deadline(&self) -> Option<Instant> {
        let game = self.play.as_ref().and_then(Play::deadline).and_then(|at| self.clock.when(at));
        [game, self.checkpoint(), self.handover().map(|(at, _)| at)].into_iter().flatten().min()
    }

    /// What must be stored before [`Self::publish`].
    pub fn take_commit(&mut self) -> Option<Commit> {
        let chapter = self.play.as_mut().and_then(Play::take_chapter);
        let record = std::mem::take(&mut self.unsaved).then(|| self.record.clone());
        if record.is_none() && chapter.is_none() {
            return None;
        }
        self.committed_at = self.now;
        Some(Commit { code: self.code, clock_ms: self.moment().as_ms(), record, chapter })
    }

    /// The commit has not been stored in good time. Tells players so, and nothing else.
    pub fn stalled(&mut self) -> Vec<(SocketId, Frame)> {
        let now = self.moment();
        self.audience.amend(|view| view.paused = Some(Pause::Storage), now)
    }

    /// The store or the server stood still until `now`. The wait is charged to nobody.
    pub fn recovered(&mut self, now: Instant) {
        self.stop_clock();
        self.now = self.now.max(now);
        self.unshown = true;
        self.settle();
    }

    pub fn publish(&mut self, now: Instant) -> Vec<(SocketId, Frame)> {
        if !std::mem::take(&mut self.unshown) {
            return self.audience.take_replies();
        }
        let now = self.clock.at(now);
        if let Some(play) = &mut self.play {
            play.shown(now, &mut self.chance);
        }
        let view = self.view();
        let cue = self.play.as_ref().and_then(|play| play.game().cue());
        let private = self.private_views();
        self.audience.show(view, private, cue, now)
    }

    pub fn phase(&self) -> Phase {
        match &self.play {
            None => Phase::Lobby,
            Some(play) if play.game().is_over() => Phase::Finished,
            Some(_) => Phase::Playing,
        }
    }

    fn game_length(&self) -> Option<u32> {
        self.play.as_ref().map(Play::length)
    }

    fn moment(&self) -> Moment {
        self.clock.at(self.now)
    }

    fn edit(&mut self) -> &mut Record {
        self.unsaved = true;
        &mut self.record
    }

    /// Timing changes no view, so it costs no comparison of views.
    fn relay(&mut self, socket: SocketId, signal: Signal) {
        if let Some(&Role::Player(player)) = self.audience.role(socket) {
            self.signal(player, signal);
        }
    }

    /// A hand is in no view, so it costs no comparison of views either.
    fn show_hand(&mut self, socket: SocketId, hand: Hand) {
        if let Some(&Role::Player(player)) = self.audience.role(socket)
            && self.play.as_ref().is_some_and(|play| play.game().shows_hand(player))
        {
            self.audience.show_hand(player, hand);
        }
    }

    fn signal(&mut self, player: PlayerId, signal: Signal) {
        let now = self.moment();
        if let Some(play) = self.play.as_mut().filter(|play| !play.game().is_over()) {
            play.signal(player, signal, now, &mut self.chance);
        }
    }

    /// When the clock is next stored for its own sake.
    fn checkpoint(&self) -> Option<Instant> {
        (self.timers() > 0 && self.clock.is_running()).then(|| self.committed_at + CHECKPOINT)
    }

    fn timers(&self) -> usize {
        self.play.as_ref().map_or(0, |play| play.game().timers())
    }

    fn tick(&mut self) {
        self.unsaved |= self.checkpoint().is_some_and(|at| at <= self.now);
        let (now, timers) = (self.moment(), self.timers());
        if let Some(play) = self.play.as_mut().filter(|_| self.clock.is_running())
            && let Some((bot, hand)) = play.tick(now, &mut self.chance)
        {
            self.audience.show_hand(bot, hand);
        }
        // The end of a lockout is no outcome: only the stored clock says that it was served.
        self.unsaved |= self.timers() < timers;
    }

    /// Draws the consequences of whatever has just changed.
    fn settle(&mut self) {
        if self.play.is_some() && self.record.seats.persons().next().is_none() {
            self.clear_game();
        }
        let endless = |play: &Play| play.length() > OUTCOMES_PER_GAME && !play.game().is_over();
        if self.play.as_ref().is_some_and(endless) {
            self.end();
        }
        if self.paused().is_some() {
            self.stop_clock();
        }
        // Asked again, because stopping may have settled the last race.
        if self.paused().is_none() {
            self.clock.start(self.now);
        }
        self.close_finished_game();
        self.seat_guests();
        self.settle_host();
    }

    fn stop_clock(&mut self) {
        let now = self.moment();
        if self.clock.is_running()
            && let Some(play) = self.play.as_mut().filter(|play| !play.game().is_over())
        {
            play.interrupt(now, &mut self.chance);
            self.clock.stop(self.now);
            self.unsaved = true;
        }
    }

    fn paused(&self) -> Option<Pause> {
        if self.phase() != Phase::Playing {
            None
        } else if self.record.paused_by_host {
            Some(Pause::Host)
        } else {
            // Somebody who came in by a host link may have a seat and no part in the game.
            let mut dealt_in = self.record.game.iter().flat_map(|billing| &billing.players);
            let anybody_here = dealt_in.any(|player| self.audience.socket_of(player.id).is_some());
            (!anybody_here).then_some(Pause::NobodyConnected)
        }
    }

    /// The persons who are connected, longest-seated first.
    fn present(&self) -> impl Iterator<Item = PlayerId> {
        self.record.seats.persons().filter(|&player| self.audience.socket_of(player).is_some())
    }
}
