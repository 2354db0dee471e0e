//! The players of `floor-server`. They claim in open loop, as a [`Crowd`](super::Crowd) does.

use std::{net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use futures_util::SinkExt;
use parking_lot::Mutex;
use tokio::{
    task::JoinSet,
    time::{Instant, sleep_until},
};
use tokio_tungstenite::tungstenite::Message;
use tokio_util::sync::CancellationToken;

use super::{
    Board, Tally,
    player::{Socket, dial, next_message, upgrade},
};
use crate::in_time;

pub struct FloorCrowd {
    /// Each ends with its number of wrong views.
    rooms: JoinSet<usize>,
    tally: Arc<Mutex<Tally>>,
    stop: CancellationToken,
}

#[derive(Default)]
struct Room {
    seats: Vec<(Socket, Board)>,
    /// What the claims that were sent must lead to.
    model: Board,
    claimed_at: Vec<Instant>,
}

impl FloorCrowd {
    /// Returns once all are seated. The rooms' claims are spread evenly over `pace`.
    pub async fn gather(server: SocketAddr, rooms: u32, pace: Duration) -> Self {
        let mut seated = Vec::new();
        for number in 0..rooms {
            seated.push(in_time("seats", Room::join(server, number)).await);
        }
        let (began, stop) = (Instant::now(), CancellationToken::new());
        let mut crowd = Self { rooms: JoinSet::new(), tally: Arc::default(), stop };
        for (number, room) in (0..).zip(seated) {
            let (tally, stop) = (Arc::clone(&crowd.tally), crowd.stop.clone());
            crowd.rooms.spawn(room.play(began + pace * number / rooms, pace, tally, stop));
        }
        crowd
    }

    /// What has happened since the last call.
    pub fn take_tally(&self) -> Tally {
        std::mem::take(&mut self.tally.lock())
    }

    /// Gives the number of wrong views. Panics if a claim is never answered.
    pub async fn stop(self) -> usize {
        self.stop.cancel();
        in_time("the last changes", self.rooms.join_all()).await.into_iter().sum()
    }
}

impl Room {
    async fn join(server: SocketAddr, number: u32) -> Self {
        let mut room = Self::default();
        for seat in 0..4 {
            let wire = dial(server, number, seat).await;
            room.seats.push((upgrade(wire, server, &number.to_string()).await, Board::default()));
        }
        room
    }

    async fn play(
        mut self,
        first_claim: Instant,
        pace: Duration,
        tally: Arc<Mutex<Tally>>,
        stop: CancellationToken,
    ) -> usize {
        let mut next_claim = pin!(sleep_until(first_claim));
        while !stop.is_cancelled() {
            tokio::select! {
                biased;
                () = self.follow(&tally) => {}
                () = &mut next_claim => {
                    let next = next_claim.deadline() + pace;
                    next_claim.as_mut().reset(next);
                    self.claim().await;
                    tally.lock().races += 1;
                }
            }
        }
        while self.seats.iter().any(|(_, board)| board.changes < self.model.changes) {
            self.follow(&tally).await;
        }
        self.seats.iter().filter(|(_, board)| *board != self.model).count()
    }

    async fn claim(&mut self) {
        let (seat, card) = self.model.next_claim();
        self.model.claim(seat, card);
        self.claimed_at.push(Instant::now());
        self.seats[usize::from(seat)].0.send(Message::text(card.to_string())).await.unwrap();
    }

    /// Applies the next change to reach anybody. Safe to cancel.
    async fn follow(&mut self, tally: &Mutex<Tally>) {
        let (seat, message) = next_message(&mut self.seats, |(socket, _)| socket).await;
        let board = &mut self.seats[seat].1;
        board.apply(&serde_json::from_str(message.to_text().unwrap()).unwrap());
        let mut tally = tally.lock();
        tally.patch_bytes += message.len() as u64;
        tally.latencies_ms.push(self.claimed_at[board.changes - 1].elapsed().as_secs_f64() * 1e3);
    }
}
