//! A room's own rules, as a pure state machine around a game's.
//!
//! [`Room`] is made of parts that each own their state: the stored [`Record`], the `Connections`,
//! the `GameRunner`, `Hosting` and `Chat`. `commands` applies what clients ask to those parts.
//! `admission`, `permissions` and `views` only read them. [`RoomLoop`] drives a room, and
//! lets nothing be shown before it is stored.

mod admission;
mod chat;
mod clock;
mod commands;
mod commit;
mod connections;
mod event_loop;
mod hosting;
mod messages;
mod permissions;
mod queue;
mod record;
mod runner;
mod seats;
mod views;

use std::time::Instant;

use photofinish_games::{Game, GameRng, PlayerEvent, Presence};
use photofinish_protocol::{Close, Command, Pause, Phase, PlayerId, RoomCode, View};
use rand::SeedableRng;

pub(crate) use self::messages::encode;
use self::{
    chat::Chat, commit::TrackedRecord, connections::Connections, hosting::Hosting,
    runner::GameRunner,
};
pub use self::{
    commit::{Attendance, Commit, OutcomeBatch, Saved},
    event_loop::{Next, RoomLoop},
    messages::{Event, Frame, Input, SocketId},
    queue::Queue,
    record::{GameHeader, Record},
    seats::SecretHash,
};
use crate::limits::OUTCOMES_PER_GAME;

#[derive(Debug)]
pub struct Room {
    code: RoomCode,
    record: TrackedRecord,
    connections: Connections,
    runner: GameRunner,
    hosting: Hosting,
    chat: Chat,
    /// For tokens and replay ids. The game has its own.
    rng: GameRng,
    /// The stamp of the latest input.
    now: Instant,
}

impl Room {
    /// Opens a room with nobody connected. `None` if its outcomes make no game.
    pub fn open(code: RoomCode, saved: Saved, mut rng: GameRng, now: Instant) -> Option<Self> {
        let mut room = Self {
            code,
            runner: GameRunner::resume(&saved, rng.fork(), now)?,
            record: TrackedRecord::new(saved.record),
            connections: Connections::default(),
            hosting: Hosting::default(),
            chat: Chat::default(),
            rng,
            now,
        };
        room.apply_consequences();
        Some(room)
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn attendance(&self) -> Attendance {
        let players = self.connections.present(&self.record.seats).collect();
        Attendance { players, others: self.connections.unseated().count() }
    }

    /// The whole view of a player, or of a watcher.
    pub fn view_for(&self, player: Option<PlayerId>) -> View {
        let (record, connections, game) = (&*self.record, &self.connections, self.runner.game());
        View {
            room: views::public(self.code, record, connections, game),
            me: player.map(|player| views::private(player, record, connections, game)),
        }
    }

    /// Gives the room the newest host link, as the store has it now.
    pub fn set_host_link(&mut self, link: Option<SecretHash>) {
        self.hosting.link = link;
    }

    /// Inputs must come in the order of their stamps: see [`Queue`].
    fn handle(&mut self, input: Input, stamp: Instant) {
        self.now = self.now.max(stamp);
        match input {
            Input::Socket(socket, event) => {
                if !self.handle_event(socket, event) {
                    return;
                }
            }
            Input::Tick => {
                if let Some((bot, command)) = self.runner.tick(self.now) {
                    // A bot learns from the next view, and has no use for a refusal.
                    let _ = self.player_command(bot, command);
                }
            }
            Input::Stall { until } => {
                self.runner.stop_clock(self.now);
                self.now = self.now.max(until);
            }
            Input::Stop => self.runner.store_clock(),
        }
        self.apply_consequences();
    }

    /// False if no view can have changed. Most events of a race end here, and cost no comparison.
    fn handle_event(&mut self, socket: SocketId, event: Event) -> bool {
        match event {
            Event::Join { id, join } => {
                if let Err(refusal) = self.join(socket, join) {
                    self.connections.send(socket, Frame::Refused { id, refusal });
                    self.connections.close(socket, Close::NotJoined);
                }
            }
            Event::Command { id, command } => {
                let (is_for_room, before) =
                    (matches!(command, Command::Room(_)), self.runner.len());
                if let Err(refusal) = self.command(socket, command) {
                    self.connections.send(socket, Frame::Refused { id, refusal });
                }
                // A move shows only through its outcomes, and a claim that waits has none yet.
                return is_for_room || self.runner.len() != before;
            }
            Event::Written { reveal, round_trip } => {
                self.notify_game(socket, PlayerEvent::Written { reveal, round_trip });
                return false;
            }
            Event::Echoed { reveal } => {
                self.notify_game(socket, PlayerEvent::Echoed { reveal });
                return false;
            }
            Event::RoundTrip(median) => self.connections.set_round_trip(socket, median),
            Event::Gone => {
                self.notify_game(socket, PlayerEvent::Presence(Presence::Away));
                self.connections.remove(socket);
            }
        }
        true
    }

    fn notify_game(&mut self, socket: SocketId, event: PlayerEvent) {
        if let Some(player) = self.connections.player(socket) {
            self.runner.notify(player, event, self.now);
        }
    }

    /// Brings the game, its clock, the guests and the host in line with whatever has changed.
    fn apply_consequences(&mut self) {
        if self.record.game.is_some() && self.record.seats.persons().next().is_none() {
            self.clear_game();
        }
        if self.runner.is_playing() && self.runner.len() > OUTCOMES_PER_GAME {
            self.end_game();
        }
        if views::pause(&self.record, &self.connections).is_some() {
            self.runner.stop_clock(self.now);
        }
        // After the clock stops, because that judges a decided race, which may be the last.
        if let Some(game) = self.runner.game().filter(|game| game.is_over())
            && self.record.phase() == Phase::Playing
        {
            self.record.edit().finish_game(&game.view(), self.runner.len());
        }
        if views::pause(&self.record, &self.connections).is_none() {
            self.runner.start_clock(self.now);
        }
        self.seat_guests();
        self.hosting.update(&mut self.record, &self.connections, self.now);
        self.connections.expire_views();
    }

    /// When the next [`Input::Tick`] is due.
    fn deadline(&self) -> Option<Instant> {
        let handover = self.hosting.handover(&self.record, &self.connections);
        self.runner.deadline().into_iter().chain(handover.map(|(at, _)| at)).min()
    }

    /// What must be stored before [`Self::publish`].
    fn take_commit(&mut self) -> Option<Commit> {
        // A store keeps the clock with the record.
        let has_record = self.record.take_changed() | self.runner.must_store_clock();
        if !has_record && !self.runner.has_new_outcomes() {
            return None;
        }
        let (clock, first, outcomes) = self.runner.take_progress(self.now);
        let header = self.record.game.as_ref().filter(|_| !outcomes.is_empty());
        Some(Commit {
            code: self.code,
            clock_ms: clock.as_ms(),
            record: has_record.then(|| self.record.clone()),
            batch: header.map(|header| OutcomeBatch { game: header.id.clone(), first, outcomes }),
        })
    }

    /// The patches and replies that the inputs since the last call have caused.
    fn publish(&mut self, now: Instant) -> Vec<(SocketId, Frame)> {
        if !self.connections.are_views_expired() {
            return self.connections.take_replies();
        }
        self.runner.published(now);
        let (record, connections, game) = (&*self.record, &self.connections, self.runner.game());
        let public = views::public(self.code, record, connections, game);
        let private = (connections.present(&record.seats))
            .map(|player| (player, views::private(player, record, connections, game)))
            .collect();
        let reveal = game.and_then(Game::reveal_id);
        self.connections.show(public, private, reveal, self.runner.time_at(now))
    }

    /// Tells everybody that the store is slow, and nothing of what is waiting to be stored.
    fn show_slow_store(&mut self) -> Vec<(SocketId, Frame)> {
        self.connections.show_pause(Pause::Storage, self.runner.time_at(self.now))
    }
}
