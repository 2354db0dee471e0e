//! A room's own rules, as a pure state machine around a game's.
//!
//! [`Room`] is made of parts that each own their state: the stored [`Record`], the `Connections`,
//! the `GameRunner`, `Hosting`, `Chat` and `Updates`. `joining_and_leaving` and `commands` apply what
//! clients ask to those parts. `admission`, `permissions`, `seating` and `views` only read them.
//! [`RoomLoop`] drives a room, and lets nothing be shown before it is stored.

mod admission;
mod challenge;
mod chat;
mod clock;
mod commands;
mod commit;
mod connections;
mod event_loop;
mod game_header;
mod hosting;
mod joining_and_leaving;
mod member;
mod members;
mod messages;
mod permissions;
mod queue;
mod record;
mod runner;
mod schema_1;
mod seating;
mod secrets;
mod updates;
mod views;

use std::time::Instant;

use photofinish_games::{Game, GameRng, PlayerEvent, Presence};
use photofinish_protocol::{
    Command, CommandId, Pause, Phase, PlayerId, RoomCode, View, history::MembersView,
};
use rand::SeedableRng;

use self::{
    chat::Chat,
    commit::TrackedRecord,
    connections::Connections,
    hosting::Hosting,
    runner::GameRunner,
    updates::{Changed, SharedViews, Updates},
};
pub use self::{
    commit::{Attendance, Commit, Erasure, OutcomeBatch, SavedRoom},
    event_loop::{Next, RoomLoop},
    game_header::GameHeader,
    member::MemberNumber,
    messages::{Event, Frame, Input, LimitedAddress, PingMode, SocketId},
    queue::Queue,
    record::Record,
    secrets::SecretHash,
};
pub(crate) use self::{
    messages::encode,
    schema_1::Schema1Record,
    secrets::{random_replay_id, random_uuid, token_for},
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
    updates: Updates,
    /// For the next commit.
    erasure: Option<Erasure>,
    /// For tokens and replay ids. The game has its own.
    rng: GameRng,
    /// The stamp of the latest input.
    now: Instant,
}

impl Room {
    /// Opens a room with nobody connected. `None` if its outcomes make no game.
    pub fn open(code: RoomCode, saved: SavedRoom, mut rng: GameRng, now: Instant) -> Option<Self> {
        let mut room = Self {
            code,
            runner: GameRunner::resume(&saved, rng.fork(), now)?,
            record: TrackedRecord::new(saved.record),
            connections: Connections::default(),
            hosting: Hosting::default(),
            chat: Chat::default(),
            updates: Updates::default(),
            erasure: None,
            rng,
            now,
        };
        room.apply_consequences();
        Some(room)
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The whole view of a person, or of a watcher.
    pub fn view_for(&self, player: Option<PlayerId>) -> View {
        View {
            room: views::public(self),
            me: player.map(|player| views::private(self, player)),
            members_only: player.map(|_| views::members_only(self)),
        }
    }

    /// What a TV also sees, once the host has allowed it.
    pub fn members_view(&self) -> MembersView {
        views::members_only(self)
    }

    pub fn attendance(&self) -> Attendance {
        let players = self.connections.people().collect();
        Attendance { players, others: self.connections.others().count() }
    }

    /// Gives the room the newest host link, as the store has it now.
    pub fn set_host_link(&mut self, link: Option<SecretHash>) {
        self.hosting.link = link;
    }

    /// Inputs must come in the order of their stamps: see [`Queue`].
    fn handle(&mut self, input: Input, stamp: Instant) {
        self.now = self.now.max(stamp);
        let changed = match input {
            Input::Socket(socket, event) => self.handle_event(socket, event),
            Input::Tick => {
                if let Some((bot, command)) = self.runner.tick(self.now) {
                    // A bot learns from the next view, and has no use for a refusal.
                    let _ = self.player_command(bot, command);
                }
                Changed::Game
            }
            Input::Stall { until } => {
                self.runner.stop_clock(self.now);
                self.now = self.now.max(until);
                Changed::Anything
            }
            Input::Stop => {
                self.runner.store_clock();
                Changed::Nothing
            }
        };
        if changed != Changed::Nothing {
            self.updates.note(changed);
            self.apply_consequences();
        }
    }

    /// Most events of a race change no view, and cost no comparison.
    fn handle_event(&mut self, socket: SocketId, event: Event) -> Changed {
        match event {
            Event::Join { id, join, address } => {
                if let Err(refusal) = self.join(socket, &join, address) {
                    self.connections.refuse_join(socket, id, refusal);
                }
            }
            Event::Command { id, command } => return self.handle_command(socket, id, command),
            Event::Written { reveal, round_trip, has_screen } => {
                self.notify_game(socket, PlayerEvent::Written { reveal, round_trip, has_screen });
                return Changed::Nothing;
            }
            Event::Ponged { reveal } => {
                self.notify_game(socket, PlayerEvent::Ponged { reveal });
                return Changed::Nothing;
            }
            Event::RoundTrip(median) => self.connections.set_round_trip(socket, median),
            Event::Gone => {
                self.notify_game(socket, PlayerEvent::Presence(Presence::Away));
                self.connections.remove(socket);
            }
        }
        Changed::Anything
    }

    fn handle_command(
        &mut self,
        socket: SocketId,
        id: Option<CommandId>,
        command: Command,
    ) -> Changed {
        let (is_for_room, outcomes) = (matches!(command, Command::Room(_)), self.runner.len());
        let is_report = matches!(&command, Command::Play(play) if Game::is_report(play));
        match self.command(socket, command) {
            Ok(()) if is_for_room => return Changed::Anything,
            Err(refusal) if !is_report => {
                self.connections.send(socket, Frame::Refused { id, refusal })
            }
            _ => {}
        }
        // A move shows only through its outcomes, and a claim that waits has none yet.
        if self.runner.len() == outcomes { Changed::Nothing } else { Changed::Game }
    }

    fn notify_game(&mut self, socket: SocketId, event: PlayerEvent) {
        if let Some(player) = self.connections.player(socket) {
            self.runner.notify(player, event, self.now);
        }
    }

    /// Brings the game, its clock, the turns and the host in line with whatever has changed.
    fn apply_consequences(&mut self) {
        if self.record.running_game().is_some_and(|it| it.seated().all(|it| it.bot.is_some())) {
            self.clear_game();
        }
        if self.runner.is_playing() && self.runner.len() > OUTCOMES_PER_GAME {
            self.end_game();
        }
        if self.pause().is_some() {
            self.runner.stop_clock(self.now);
        }
        self.note_who_waits();
        // After the clock stops, because that judges a decided race, which may be the last.
        if let Some(game) = self.runner.game().filter(|game| game.is_over())
            && self.record.phase() == Phase::Playing
        {
            self.record.edit().finish_game(game, self.runner.len());
            if Game::keeps_even(&self.record.setup) {
                self.even_out();
            }
        }
        if self.pause().is_none() {
            self.runner.start_clock(self.now);
        }
        self.runner.set_clock_rate(self.now);
        self.hosting.update(&mut self.record, &self.connections, self.now);
        if self.record.outdated().is_some() || self.runner.is_hurried {
            self.updates.note(Changed::Anything);
        }
    }

    /// Why the game clock must stand still, if it must.
    fn pause(&self) -> Option<Pause> {
        let mut seated = self.record.running_game()?.seated();
        if self.record.paused_by_host {
            Some(Pause::Host)
        } else {
            let is_anybody_here = seated.any(|player| self.connections.is_connected(player.id));
            (!is_anybody_here).then_some(Pause::NobodyConnected)
        }
    }

    /// Whoever has to watch a game goes first for the next, even if they drop out meanwhile.
    fn note_who_waits(&mut self) {
        let (Some(_), game) = (self.record.running_game(), self.record.games_started) else {
            return;
        };
        let left_out = seating::left_out(&self.record, &self.connections).into_iter();
        for player in Vec::from_iter(left_out.filter(|it| it.last_waited != game).map(|it| it.id)) {
            self.record
                .edit()
                .members
                .get_mut(player)
                .into_iter()
                .for_each(|it| it.last_waited = game);
        }
    }

    /// When the next [`Input::Tick`] is due.
    fn deadline(&self) -> Option<Instant> {
        let handover = self.hosting.handover(&self.record, &self.connections);
        self.runner.deadline().into_iter().chain(handover.map(|(at, _)| at)).min()
    }

    /// Whether there is something to store, and more commands may join it. A game's start, its end
    /// and an erasure must each be stored before the next.
    fn can_share_commit(&self) -> bool {
        let stage = |record: &Record| record.game.as_ref().map(|it| (it.id, it.finished));
        self.erasure.is_none()
            && match self.record.outdated() {
                Some(stored) => stage(stored) == stage(&self.record),
                None => self.runner.has_new_outcomes(),
            }
    }

    /// What must be stored before [`Self::publish`]. A command that changed nothing stores nothing.
    fn take_commit(&mut self) -> Option<Commit> {
        let (erasure, outdated) = (self.erasure.take(), self.record.outdated());
        let is_replaced =
            |old: &&GameHeader| self.record.game.as_ref().is_none_or(|it| it.id != old.id);
        let replaced = outdated.and_then(|stored| stored.game.as_ref()).filter(is_replaced);
        let dropped_game = replaced.filter(|it| it.is_empty || !it.finished).map(|it| it.id);
        // A store keeps the clock with the record.
        let has_record = outdated.is_some() || erasure.is_some() || self.runner.must_store_clock();
        self.record.mark_stored();
        if !has_record && !self.runner.has_new_outcomes() {
            return None;
        }
        let (clock, first, outcomes) = self.runner.take_progress(self.now);
        let header = self.record.game.as_ref().filter(|_| !outcomes.is_empty());
        Some(Commit {
            code: self.code,
            clock_ms: clock.as_ms(),
            record: has_record.then(|| self.record.clone()),
            batch: header.map(|header| OutcomeBatch { game: header.id, first, outcomes }),
            game_length: self.runner.len(),
            erasure,
            dropped_game,
        })
    }

    /// The patches and replies that the inputs since the last call have caused.
    fn publish(&mut self, now: Instant) -> Vec<(SocketId, Frame)> {
        let (changed, time) = (self.updates.take_changed(), self.runner.time_at(now).as_ms());
        if changed != Changed::Nothing {
            self.runner.published(now);
        }
        let mut frames = match (changed, self.runner.game()) {
            (Changed::Anything, _) => self.show_everything(time),
            (Changed::Game, Some(game)) => {
                self.updates.show_game(game, &mut self.connections, time)
            }
            _ => Vec::new(),
        };
        frames.append(&mut self.connections.take_replies());
        frames
    }

    fn show_everything(&mut self, time: u64) -> Vec<(SocketId, Frame)> {
        let views = SharedViews {
            public: views::public(self),
            members_only: self.members_view(),
            reveal: self.runner.game().and_then(Game::reveal_id),
            keeps_radios_awake: self.runner.game().is_some_and(Game::keeps_radios_awake),
        };
        let private = self.connections.people().map(|it| (it, views::private(self, it))).collect();
        if self.record.phase() != Phase::Playing {
            self.connections.send_round_trips();
        }
        self.updates.show(views, private, &mut self.connections, time)
    }

    /// Tells everybody that the store is slow, and nothing of what is waiting to be stored.
    fn show_slow_store(&mut self) -> Vec<(SocketId, Frame)> {
        let time = self.runner.time_at(self.now).as_ms();
        self.updates.show_pause(Pause::Storage, &mut self.connections, time)
    }
}
