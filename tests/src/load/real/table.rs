//! One room of a [`RealCrowd`](super::RealCrowd): four screens, and a host who starts game after game.

use std::{
    pin::pin,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use futures_util::SinkExt;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_util::io::InspectReader;

use super::{Pastime, Person, Shared, diver::Diver, racer::Racer};
use crate::{
    PATIENCE, RACES, Site,
    load::player::{Heard, NAMES, Player, dial, next_message, upgrade},
};

/// The refusals of a command that crossed a change to the game.
const CROSSED: [&str; 6] =
    ["game_running", "too_late", "too_soon", "not_now", "not_your_turn", "illegal_move"];
/// Of a short WebSocket frame from a server.
const HEADER_BYTES: u64 = 2;

pub struct Table {
    /// The host comes first.
    seats: Vec<Seat>,
    /// When the host starts the next game.
    start_at: Option<Instant>,
    /// The host ends a first game of Face Up after so many races, so that some are always ending.
    cut_after: Option<u64>,
    /// The id of the last race that was claimed.
    claimed: Value,
    shared: Arc<Shared>,
}

struct Seat {
    player: Player,
    person: Box<dyn Person>,
    /// When the first claim left whose verdict this player has not applied yet.
    waiting_since: Option<Instant>,
}

impl Table {
    pub async fn seat(nodes: &[Site], pastime: Pastime, number: u32, shared: &Arc<Shared>) -> Self {
        let node_of = |seat| &nodes[(number + seat) as usize % nodes.len()];
        let code = match pastime {
            Pastime::FaceUp => node_of(0).room("face_up", json!({})).await,
            Pastime::DrSharkTogether => {
                node_of(0).room("dr_shark", json!({"pace": "together"})).await
            }
        };
        let mut seats = Vec::new();
        for (seat, name) in (0..).zip(NAMES) {
            let (Site { address, trust, .. }, shared) = (node_of(seat), Arc::clone(shared));
            let count = move |read: &[u8]| _ = shared.bytes.fetch_add(read.len() as u64, Relaxed);
            let wire = InspectReader::new(dial(*address, number, seat).await, count);
            let socket = match trust {
                Some(trust) => upgrade(trust.secure(wire).await.unwrap(), *address, &code).await,
                None => upgrade(wire, *address, &code).await,
            };
            let join = json!({"type": "join", "protocol": 1, "name": name, "screen": true});
            let person: Box<dyn Person> = match pastime {
                Pastime::FaceUp => Box::<Racer>::default(),
                Pastime::DrSharkTogether => Box::<Diver>::default(),
            };
            let player = Player::join(socket, join).await;
            seats.push(Seat { player, person, waiting_since: None });
        }
        let cut_after = Some(u64::from(number % u32::from(RACES)) + 1);
        Self { seats, start_at: None, cut_after, claimed: Value::Null, shared: Arc::clone(shared) }
    }

    /// Until the crowd is stopped. Gives the number of wrong views.
    pub async fn play(mut self, start_at: Instant) -> usize {
        self.start_at = Some(start_at);
        let mut alarm = pin!(sleep_until(start_at));
        let mut stopped = pin!(self.shared.stop.clone().cancelled_owned());
        loop {
            let people = self.seats.iter().filter_map(|seat| seat.person.deadline());
            let due = people.chain(self.start_at).min();
            if let Some(due) = due.filter(|&due| due != alarm.deadline()) {
                alarm.as_mut().reset(due);
            }
            tokio::select! {
                biased;
                (seat, message) = next_message(&mut self.seats, |it| &mut it.player.socket) => {
                    self.hear(seat, message).await;
                }
                () = &mut stopped => return self.finish().await,
                () = &mut alarm, if due.is_some() => self.act(alarm.deadline()).await,
            }
        }
    }

    async fn hear(&mut self, seat: usize, message: Message) {
        let (player, traffic) = (&mut self.seats[seat].player, &self.shared.traffic);
        match player.apply(&message) {
            Heard::Patch => {
                self.look(seat);
                if seat == 0 {
                    self.host().await;
                }
            }
            Heard::Echo => player.socket.send(message).await.unwrap(),
            Heard::Wake => {
                let mut traffic = traffic.lock();
                traffic.wakes += 1;
                traffic.wake_bytes += message.len() as u64 + HEADER_BYTES;
            }
            Heard::Hand => traffic.lock().hands_heard += 1,
            Heard::Refused(code) => assert!(CROSSED.contains(&code), "{message}"),
            Heard::Other => {}
        }
    }

    fn look(&mut self, seat: usize) {
        let Seat { player, person, waiting_since } = &mut self.seats[seat];
        let mut traffic = self.shared.traffic.lock();
        traffic.patches += 1;
        let is_judged = player.view["game"]["race"]["id"] != self.claimed;
        if let Some(since) = waiting_since.take_if(|_| is_judged) {
            traffic.latencies_ms.push(since.elapsed().as_secs_f64() * 1000.0);
        }
        person.look(player);
    }

    /// The next game follows at once. A link that is never left in silence cannot show that it
    /// does not doze, so the server keeps it awake as it would a phone's.
    async fn host(&mut self) {
        let host = &mut self.seats[0].player;
        let races_done = host.view["game"]["races_done"].as_u64();
        if host.view["phase"] == "finished" {
            (self.start_at, self.cut_after) = (Some(Instant::now()), None);
        } else if self.cut_after.take_if(|races| races_done >= Some(*races)).is_some() {
            host.send(json!({"type": "end"})).await;
        }
    }

    /// Sends what is due by `now`.
    async fn act(&mut self, now: Instant) {
        if self.start_at.take_if(|at| *at <= now).is_some() {
            self.seats[0].player.send(json!({"type": "start"})).await;
        }
        let is_due = |seat: &&mut Seat| seat.person.deadline().is_some_and(|at| at <= now);
        let Some(Seat { player, person, .. }) = self.seats.iter_mut().find(is_due) else { return };
        let Some(message) = person.act() else { return };
        let race = &player.view["game"]["race"]["id"];
        let is_first =
            message["type"] == "claim" && message["race"] == *race && *race != self.claimed;
        if is_first {
            self.claimed = race.clone();
        }
        if message["type"] != "hand" && message["type"] != "shown" {
            self.shared.traffic.lock().moves += 1;
        }
        let sent_at = Instant::now();
        player.send(message).await;
        if is_first {
            self.seats.iter_mut().for_each(|seat| seat.waiting_since = Some(sent_at));
        }
    }

    async fn finish(mut self) -> usize {
        self.seats[0].player.send(json!({"type": "end"})).await;
        let agreement = async {
            while self.wrong_views() > 0 {
                let (seat, message) =
                    next_message(&mut self.seats, |it| &mut it.player.socket).await;
                self.seats[seat].player.apply(&message);
            }
        };
        let _ = timeout(PATIENCE, agreement).await;
        self.wrong_views()
    }

    fn wrong_views(&self) -> usize {
        let hosts = &self.seats[0].player.view["game"];
        let views = self.seats.iter().map(|seat| &seat.player.view);
        views.filter(|view| view["phase"] == "playing" || view["game"] != *hosts).count()
    }
}
