//! One room, its store and its sockets.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use photofinish_games::{GameRng, RevealId};
use photofinish_protocol::{Close, Command, PlayerId, Request, RoomCode, RoomCommand, Setup, View};
use photofinish_server::{
    room::{Commit, Event, Frame, Input, Next, Queue, Record, Room, RoomLoop, SavedRoom, SocketId},
    socket::{Nonce, Pings},
};
use photofinish_tests::{Lag, Radio, model_store};
use rand::prelude::*;
use serde_json::{Value, json};

pub const MS: Duration = Duration::from_millis(1);

pub struct World {
    pub now: Instant,
    pub rng: GameRng,
    pub room_loop: RoomLoop,
    /// What a restart would find.
    pub saved: SavedRoom,
    pub commits: usize,
    /// Each commit takes up to this long.
    pub commit_time: Duration,
    /// How many times players were told that the store is slow.
    pub slow_store_reports: usize,
    store_down_until: Instant,
    links: Vec<Link>,
    queue: Queue,
    /// The attempt to store that is under way.
    storing: Option<Commit>,
    agenda: BTreeMap<(Instant, u64), Scheduled>,
    scheduled: u64,
}

/// One socket, and what its client makes of the frames written to it so far.
pub struct Link {
    pub lag: Lag,
    pub pong_delay: Duration,
    pub open: bool,
    pub closed_for: Option<Close>,
    pub view: Value,
    pub welcome: Value,
    pub refusals: Vec<String>,
    /// Those that are not views or refusals.
    pub messages: Vec<Value>,
    /// When the latest change reaches the client, and the game clock that it carries.
    pub seen: (Instant, u64),
    seq: u64,
    probe: Pings,
    is_tv: bool,
    radio: Radio,
    /// When the last frame reaches the client. Nothing that is written later arrives earlier.
    last_delivery: Instant,
    /// Of what the client last sent. Nothing that it sends later arrives earlier.
    last_arrival: Instant,
}

enum Scheduled {
    /// The client sends this now.
    Sends(SocketId, Sent),
    Arrives(SocketId, Sent),
    /// The socket's timer for a waking frame.
    Wake(SocketId),
    StoreAnswers {
        is_stored: bool,
    },
}

enum Sent {
    Event(Event),
    Pong(Nonce),
}

impl Link {
    pub fn player(&self) -> Option<PlayerId> {
        Some(PlayerId(self.view["me"]["id"].as_str()?[1..].parse().unwrap()))
    }

    /// When a frame that is written now reaches the client.
    fn deliver(&mut self, bytes: usize, now: Instant, rng: &mut GameRng) -> Instant {
        self.probe.wrote(now);
        let arrival = self.radio.receive(now + self.lag.down(bytes, rng));
        self.last_delivery = self.last_delivery.max(arrival);
        self.last_delivery
    }

    /// Applies a message. True if it changed the view.
    fn read(&mut self, mut message: Value, arrival: Instant) -> bool {
        if message["type"] != "welcome" && message["type"] != "patch" {
            self.messages.push(message);
            return false;
        }
        self.seen = (arrival.max(self.seen.0), message["now"].as_u64().unwrap());
        if message["type"] == "welcome" {
            (self.view, self.seq) = (message["view"].take(), message["seq"].as_u64().unwrap());
            self.welcome = message;
            return true;
        }
        self.seq += 1;
        assert_eq!(message["seq"], self.seq);
        let ops = message["ops"].as_array_mut().unwrap();
        assert!(!ops.is_empty());
        for op in ops {
            assert_eq!(op["op"], "replace");
            let value = op["value"].take();
            *self.view.pointer_mut(op["path"].as_str().unwrap()).unwrap() = value;
        }
        true
    }
}

pub fn code() -> RoomCode {
    "KRTBM".parse().unwrap()
}

impl World {
    pub fn new(seed: u64, game: &str, settings: Value) -> Self {
        let setup = Setup::new(serde_json::from_value(json!(game)).unwrap());
        Self::with_setup(seed, setup.with(settings.as_object().unwrap()).unwrap())
    }

    pub fn with_setup(seed: u64, setup: Setup) -> Self {
        let (now, mut rng) = (Instant::now(), GameRng::seed_from_u64(seed));
        let saved = model_store::new_room(Record::new(setup));
        Self {
            now,
            room_loop: RoomLoop::new(Room::open(code(), saved.clone(), rng.fork(), now).unwrap()),
            rng,
            saved,
            commits: 0,
            commit_time: Duration::ZERO,
            slow_store_reports: 0,
            store_down_until: now,
            links: Vec::new(),
            queue: Queue::default(),
            storing: None,
            agenda: BTreeMap::new(),
            scheduled: 0,
        }
    }

    pub fn room(&self) -> &Room {
        &self.room_loop.room
    }

    pub fn link(&self, socket: SocketId) -> &Link {
        &self.links[socket.0 as usize]
    }

    /// The server's own typed view for this socket.
    pub fn view(&self, socket: SocketId) -> View {
        let link = self.link(socket);
        let mut view = self.room().view_for(link.player());
        // A TV is not told its own id, so this cannot say which of them the host has allowed.
        let may_be_allowed = link.is_tv && view.room.tvs.iter().any(|tv| tv.allowed);
        if may_be_allowed && link.view["members_only"].is_object() {
            view.members_only = Some(self.room().members_view());
        }
        view
    }

    /// `how` holds the `join`'s `name`, `token` or `watch`.
    pub fn connect(&mut self, lag: Lag, pong_delay: Duration, mut how: Value) -> SocketId {
        let socket = SocketId(self.links.len() as u64);
        self.links.push(Link {
            lag,
            pong_delay,
            open: true,
            closed_for: None,
            view: Value::Null,
            welcome: Value::Null,
            refusals: Vec::new(),
            messages: Vec::new(),
            seen: (self.now, 0),
            seq: 0,
            probe: Pings::new(how["screen"] == true, self.now),
            is_tv: how["tv"] == true,
            radio: Radio::new(lag, self.now),
            last_delivery: self.now,
            last_arrival: self.now,
        });
        (how["type"], how["protocol"]) = (json!("join"), json!(1));
        let Ok(Command::Room(RoomCommand::Join(join))) = Request::parse(&how.to_string()).command
        else {
            panic!("{how} is no join");
        };
        self.schedule(
            self.now,
            Scheduled::Sends(socket, Sent::Event(Event::Join { id: None, join, address: None })),
        );
        (0..3).for_each(|_| self.ping(socket, None, self.now + lag.round_trip / 2));
        socket
    }

    pub fn send_at(&mut self, at: Instant, socket: SocketId, command: Command) {
        self.schedule(
            at,
            Scheduled::Sends(socket, Sent::Event(Event::Command { id: None, command })),
        );
    }

    pub fn send(&mut self, socket: SocketId, command: Value) {
        self.send_at(self.now, socket, Request::parse(&command.to_string()).command.unwrap());
    }

    /// The client hears nothing more from now, and the server finds out `unnoticed` later.
    pub fn drop_link(&mut self, socket: SocketId, unnoticed: Duration) {
        self.links[socket.0 as usize].open = false;
        self.schedule(self.now + unnoticed, Scheduled::Arrives(socket, Sent::Event(Event::Gone)));
    }

    /// Kills the server. A commit that was under way may or may not have reached the disk.
    pub fn crash(&mut self, downtime: Duration) {
        if let Some(commit) = self.storing.take().filter(|_| self.rng.random()) {
            model_store::apply(&mut self.saved, &commit);
        }
        self.links.iter_mut().for_each(|link| link.open = false);
        (self.queue, self.agenda) = Default::default();
        self.now += downtime;
        let saved = SavedRoom {
            record: serde_json::from_value(json!(self.saved.record)).unwrap(),
            outcomes: serde_json::from_value(json!(self.saved.outcomes)).unwrap(),
            clock_ms: self.saved.clock_ms,
        };
        self.room_loop =
            RoomLoop::new(Room::open(code(), saved, self.rng.fork(), self.now).unwrap());
    }

    /// Asks the room to stop, as a signal to the server does, and waits until it has.
    pub fn stop(&mut self) {
        self.queue.push(Input::Stop, self.now);
        self.run_for(self.commit_time + MS);
        assert!(matches!(self.room_loop.next(self.now), Next::Stop));
    }

    /// Freezes the server. What clients send meanwhile is all stamped when it wakes.
    pub fn stall(&mut self, span: Duration) {
        self.queue.push(Input::Stall { until: self.now + span }, self.now);
        self.now += span;
    }

    /// For this long, each attempt to store either hangs or fails.
    pub fn take_store_down(&mut self, span: Duration) {
        self.store_down_until = self.now + span;
    }

    pub fn run_for(&mut self, span: Duration) {
        let until = self.now + span;
        while self.step(until).is_some() {}
    }

    /// Runs until the room next publishes, and gives the sockets whose view changed. `None` once
    /// the clock has reached `until`.
    pub fn step(&mut self, until: Instant) -> Option<Vec<SocketId>> {
        // Timing changes no view, and checking the views after it would only slow the tests.
        let mut is_timing = false;
        for _ in 0..1_000_000 {
            if let Some(due) = self.agenda.first_entry().filter(|next| next.key().0 <= self.now) {
                let event = due.remove();
                self.carry_out(event);
                continue;
            }
            let deadline = match self.room_loop.next(self.now) {
                Next::AwaitInput { deadline } => {
                    if let Some((input, stamp)) = self.queue.pop(deadline, self.now) {
                        is_timing = matches!(
                            input,
                            Input::Socket(_, Event::Written { .. } | Event::Ponged { .. })
                        );
                        self.room_loop.handle(input, stamp);
                        continue;
                    }
                    deadline
                }
                Next::TakeWaiting { deadline } => {
                    if let Some((input, stamp)) = self.queue.pop_for_same_commit(deadline) {
                        self.room_loop.handle(input, stamp);
                    }
                    continue;
                }
                Next::AwaitStore { deadline } => deadline,
                Next::Store(commit) => {
                    self.begin_storing(*commit);
                    continue;
                }
                Next::ReportSlowStore(frames) => {
                    self.report_slow_store(frames);
                    continue;
                }
                Next::Publish(frames) if is_timing && frames.is_empty() => continue,
                Next::Publish(frames) => {
                    let changed = |(to, frame)| self.write(to, frame).then_some(to);
                    return Some(frames.into_iter().filter_map(changed).collect());
                }
                Next::Stop => return None,
            };
            if self.now >= until {
                return None;
            }
            let next = self.agenda.keys().next().map(|&(at, _)| at);
            self.now = next.into_iter().chain(deadline).fold(until, Instant::min);
        }
        panic!("the room is busy for ever");
    }

    fn begin_storing(&mut self, commit: Commit) {
        assert!(self.storing.replace(commit).is_none(), "two attempts to store at once");
        let is_stored = self.now >= self.store_down_until || self.rng.random_ratio(1, 4);
        let from = if is_stored { self.now.max(self.store_down_until) } else { self.now };
        let answered = from + self.commit_time.mul_f64(self.rng.random());
        self.schedule(answered, Scheduled::StoreAnswers { is_stored });
    }

    fn report_slow_store(&mut self, frames: Vec<(SocketId, Frame)>) {
        self.slow_store_reports += 1;
        let only_the_pause = json!([{"op": "replace", "path": "/paused", "value": "storage"}]);
        for (to, frame) in frames {
            let Frame::Text(text) = &frame else { panic!("{frame:?} before it was stored") };
            assert_eq!(text.parse::<Value>().unwrap()["ops"], only_the_pause);
            self.write(to, frame);
        }
    }

    fn carry_out(&mut self, event: Scheduled) {
        match event {
            Scheduled::Sends(socket, sent) => {
                let link = &mut self.links[socket.0 as usize];
                let left = link.radio.send(self.now);
                let at = link.last_arrival.max(left + link.lag.one_way(&mut self.rng));
                link.last_arrival = at;
                if link.open {
                    self.schedule(at, Scheduled::Arrives(socket, sent));
                }
            }
            Scheduled::Arrives(socket, Sent::Event(event)) => {
                self.queue.push(Input::Socket(socket, event), self.now);
            }
            Scheduled::Arrives(socket, Sent::Pong(nonce)) => {
                let ping = self.links[socket.0 as usize].probe.ponged(&nonce, self.now);
                if let Some(reveal) = ping.and_then(|ping| ping.reveal) {
                    self.queue.push(Input::Socket(socket, Event::Ponged { reveal }), self.now);
                }
            }
            Scheduled::Wake(socket) => {
                let link = &mut self.links[socket.0 as usize];
                if link.probe.next_wake().is_some_and(|at| at <= self.now) {
                    link.deliver(0, self.now, &mut self.rng);
                }
                if let Some(at) = link.probe.next_wake().filter(|_| link.open) {
                    self.schedule(at, Scheduled::Wake(socket));
                }
            }
            Scheduled::StoreAnswers { is_stored } => {
                let commit = self.storing.take().unwrap();
                // An attempt can fail after it has reached the disk.
                if is_stored || self.rng.random() {
                    model_store::apply(&mut self.saved, &commit);
                }
                if is_stored {
                    self.commits += 1;
                    self.room_loop.stored(self.now);
                } else {
                    self.room_loop.store_failed(self.now);
                }
            }
        }
    }

    /// Sends a frame to its client. True if that changed the client's view.
    fn write(&mut self, socket: SocketId, frame: Frame) -> bool {
        let link = &mut self.links[socket.0 as usize];
        if let Frame::PingMode(mode) = frame {
            link.probe.ping_mode = mode;
            self.schedule(self.now, Scheduled::Wake(socket));
            return false;
        }
        let mut arrival = link.deliver(frame.bytes(), self.now, &mut self.rng);
        let text = match frame {
            Frame::Text(text) => text,
            Frame::Reveal { reveal, text } => {
                let (round_trip, has_screen) = (link.probe.median(), link.probe.has_screen());
                let paint = link.lag.paint;
                self.queue.push(
                    Input::Socket(socket, Event::Written { reveal, round_trip, has_screen }),
                    self.now,
                );
                self.ping(socket, Some(reveal), arrival);
                arrival += paint;
                text
            }
            Frame::Refused { refusal, .. } => {
                link.refusals.push(json!(refusal.code).as_str().unwrap().into());
                return false;
            }
            Frame::Close(why) => {
                link.closed_for = Some(why);
                self.drop_link(socket, Duration::ZERO);
                return false;
            }
            Frame::Droppable(_) | Frame::PingMode(_) => return false,
        };
        let link = &mut self.links[socket.0 as usize];
        link.open && link.read(text.parse().unwrap(), arrival)
    }

    fn ping(&mut self, socket: SocketId, reveal: Option<RevealId>, arrival: Instant) {
        let (nonce, link) = (self.rng.random(), &mut self.links[socket.0 as usize]);
        link.probe.pinged(nonce, reveal, self.now);
        if link.lag.answers_pings {
            return self.schedule(self.now, Scheduled::Arrives(socket, Sent::Pong(nonce)));
        }
        let answered = arrival + link.pong_delay;
        self.schedule(answered, Scheduled::Sends(socket, Sent::Pong(nonce)));
    }

    fn schedule(&mut self, at: Instant, event: Scheduled) {
        self.scheduled += 1;
        self.agenda.insert((at, self.scheduled), event);
    }
}
