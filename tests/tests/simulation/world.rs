//! One room, its store and its sockets.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use photofinish_games::{Chance, Cue};
use photofinish_protocol::{Close, Command, PlayerId, Request, RoomCode, RoomCommand, Setup, View};
use photofinish_server::{
    room::{Commit, Event, Frame, Input, Queue, Record, Room, Saved, SocketId},
    socket::{Nonce, Pings},
};
use photofinish_tests::Lag;
use rand::prelude::*;
use serde_json::{Value, json};

pub const MS: Duration = Duration::from_millis(1);

pub struct World {
    pub now: Instant,
    pub chance: Chance,
    pub room: Room,
    /// What a restart would find.
    pub saved: Saved,
    pub commits: usize,
    /// Each commit takes up to this long.
    pub commit_time: Duration,
    links: Vec<Link>,
    queue: Queue,
    storing: Option<Commit>,
    agenda: BTreeMap<(Instant, u64), Happening>,
    happenings: u64,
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
    /// When the latest change reaches the client, and the game clock that it carries.
    pub seen: (Instant, u64),
    seq: u64,
    probe: Pings,
    /// Bytes do not overtake each other.
    last_arrival: Instant,
}

enum Happening {
    /// The client sends this now.
    Sends(SocketId, Sent),
    Arrives(SocketId, Sent),
    Stored,
}

enum Sent {
    Event(Event),
    Pong(Nonce),
}

impl Link {
    pub fn player(&self) -> Option<PlayerId> {
        Some(PlayerId(self.welcome["you"].as_str()?[1..].parse().unwrap()))
    }

    /// Whether the message changed the view.
    fn read(&mut self, mut message: Value, arrival: Instant) -> bool {
        if message["type"] != "welcome" && message["type"] != "patch" {
            return false;
        }
        self.seen = (arrival, message["now"].as_u64().unwrap());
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
        let (now, mut chance) = (Instant::now(), Chance::seed_from_u64(seed));
        let setup = Setup::new(serde_json::from_value(json!(game)).unwrap());
        let saved = Saved::new(Record::new(setup.with(settings.as_object().unwrap()).unwrap()));
        Self {
            now,
            room: Room::open(code(), saved.clone(), chance.fork(), now).unwrap(),
            chance,
            saved,
            commits: 0,
            commit_time: Duration::ZERO,
            links: Vec::new(),
            queue: Queue::default(),
            storing: None,
            agenda: BTreeMap::new(),
            happenings: 0,
        }
    }

    pub fn link(&self, socket: SocketId) -> &Link {
        &self.links[socket.0 as usize]
    }

    /// The server's own typed view for this socket.
    pub fn view(&self, socket: SocketId) -> View {
        self.room.view_for(self.link(socket).player())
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
            seen: (self.now, 0),
            seq: 0,
            probe: Pings::new(self.now),
            last_arrival: self.now,
        });
        (how["type"], how["protocol"]) = (json!("join"), json!(1));
        let Ok(Command::Room(RoomCommand::Join(join))) = Request::parse(&how.to_string()).command
        else {
            panic!("{how} is no join");
        };
        self.plan(self.now, Happening::Sends(socket, Sent::Event(Event::Join { id: None, join })));
        (0..3).for_each(|_| self.ping(socket, None, self.now + lag.round_trip / 2));
        socket
    }

    pub fn send_at(&mut self, at: Instant, socket: SocketId, command: Command) {
        self.plan(at, Happening::Sends(socket, Sent::Event(Event::Command { id: None, command })));
    }

    pub fn send(&mut self, socket: SocketId, command: Value) {
        self.send_at(self.now, socket, Request::parse(&command.to_string()).command.unwrap());
    }

    /// The client hears nothing more from now, and the server finds out `unnoticed` later.
    pub fn drop_link(&mut self, socket: SocketId, unnoticed: Duration) {
        self.links[socket.0 as usize].open = false;
        self.plan(self.now + unnoticed, Happening::Arrives(socket, Sent::Event(Event::Gone)));
    }

    /// Kills the server. A commit that was under way may or may not have reached the disk.
    pub fn crash(&mut self, downtime: Duration) {
        if let Some(commit) = self.storing.take().filter(|_| self.chance.random()) {
            self.saved.apply(&commit);
        }
        self.links.iter_mut().for_each(|link| link.open = false);
        (self.queue, self.agenda) = Default::default();
        self.now += downtime;
        let saved = Saved {
            record: serde_json::from_value(json!(self.saved.record)).unwrap(),
            outcomes: serde_json::from_value(json!(self.saved.outcomes)).unwrap(),
            clock_ms: self.saved.clock_ms,
        };
        self.room = Room::open(code(), saved, self.chance.fork(), self.now).unwrap();
    }

    /// Freezes the server. What clients send meanwhile is all stamped when it wakes.
    pub fn stall(&mut self, span: Duration) {
        self.queue.push(Input::Stall { until: self.now + span }, self.now);
        self.now += span;
    }

    pub fn run_for(&mut self, span: Duration) {
        let until = self.now + span;
        while self.step(until).is_some() {}
    }

    /// Runs until the room next publishes, and gives the sockets whose view changed. `None` once
    /// the clock has reached `until`.
    pub fn step(&mut self, until: Instant) -> Option<Vec<SocketId>> {
        for _ in 0..1_000_000 {
            let due = self.agenda.first_entry().filter(|next| next.key().0 <= self.now);
            let settled = if let Some(next) = due {
                let happening = next.remove();
                self.happen(happening)
            } else if self.storing.is_none()
                && let Some((input, stamp)) = self.queue.pop(self.room.deadline(), self.now)
            {
                let timing =
                    matches!(input, Input::Socket(_, Event::Written { .. } | Event::Echoed { .. }));
                self.room.handle(input, stamp);
                self.commit() && !timing
            } else if self.now >= until {
                return None;
            } else {
                let deadline = self.room.deadline().filter(|_| self.storing.is_none());
                let next = self.agenda.keys().next().map(|&(at, _)| at);
                self.now = next.into_iter().chain(deadline).fold(until, Instant::min);
                false
            };
            if settled {
                let frames = self.room.publish(self.now).into_iter();
                return Some(
                    frames.filter_map(|(to, it)| self.write(to, it).then_some(to)).collect(),
                );
            }
        }
        panic!("the room is busy for ever");
    }

    /// Whether there is nothing left to store.
    fn commit(&mut self) -> bool {
        self.storing = self.room.take_commit();
        if self.storing.is_some() {
            let done = self.now + self.commit_time.mul_f64(self.chance.random());
            self.plan(done, Happening::Stored);
        }
        self.storing.is_none()
    }

    /// Whether that completed a commit, so that the room may publish.
    fn happen(&mut self, happening: Happening) -> bool {
        match happening {
            Happening::Sends(socket, sent) => {
                let link = &mut self.links[socket.0 as usize];
                let at = link.last_arrival.max(self.now + link.lag.one_way(&mut self.chance));
                link.last_arrival = at;
                if link.open {
                    self.plan(at, Happening::Arrives(socket, sent));
                }
            }
            Happening::Arrives(socket, Sent::Event(event)) => {
                self.queue.push(Input::Socket(socket, event), self.now);
            }
            Happening::Arrives(socket, Sent::Pong(nonce)) => {
                let ping = self.links[socket.0 as usize].probe.ponged(&nonce, self.now);
                if let Some(cue) = ping.and_then(|ping| ping.cue) {
                    self.queue.push(Input::Socket(socket, Event::Echoed { cue }), self.now);
                }
            }
            Happening::Stored => {
                self.saved.apply(&self.storing.take().unwrap());
                self.commits += 1;
                return self.commit();
            }
        }
        false
    }

    /// Whether the client's view changed.
    fn write(&mut self, socket: SocketId, frame: Frame) -> bool {
        let link = &mut self.links[socket.0 as usize];
        let arrival = link.seen.0.max(self.now + link.lag.one_way(&mut self.chance));
        let text = match frame {
            Frame::Text(text) => text,
            Frame::Cued { cue, text } => {
                let round_trip = link.probe.median();
                self.queue
                    .push(Input::Socket(socket, Event::Written { cue, round_trip }), self.now);
                self.ping(socket, Some(cue), arrival);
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
            Frame::Droppable(_) | Frame::Playing(_) => return false,
        };
        let link = &mut self.links[socket.0 as usize];
        link.open && link.read(text.parse().unwrap(), arrival)
    }

    fn ping(&mut self, socket: SocketId, cue: Option<Cue>, arrival: Instant) {
        let (nonce, link) = (self.chance.random(), &mut self.links[socket.0 as usize]);
        link.probe.pinged(nonce, cue, self.now);
        let answered = arrival + link.pong_delay;
        self.plan(answered, Happening::Sends(socket, Sent::Pong(nonce)));
    }

    fn plan(&mut self, at: Instant, happening: Happening) {
        self.happenings += 1;
        self.agenda.insert((at, self.happenings), happening);
    }
}
