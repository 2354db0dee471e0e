//! Many rooms that race at one pace, in open loop: a claim falls due whatever became of the last.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use tokio::{
    task::JoinSet,
    time::{Instant, sleep_until},
};

use super::foursome::Foursome;
use crate::{Site, in_time, settled};

/// Rooms that are being joined, or checked, at one time.
pub(super) const AT_ONCE: usize = 8;

pub struct Crowd {
    rooms: JoinSet<Foursome>,
    shared: Arc<Shared>,
}

struct Shared {
    /// From one of a room's claims to its next.
    pace: Mutex<Duration>,
    stopping: AtomicBool,
    tally: Mutex<Tally>,
}

#[derive(Default, serde::Deserialize)]
pub struct Tally {
    /// Claims sent.
    pub races: u64,
    /// From a claim to its verdict applied, for each of the four players.
    pub latencies_ms: Vec<f64>,
    pub patch_bytes: u64,
    #[serde(skip)]
    pub(super) wrong_views: usize,
}

/// The rooms at rest, with their sockets still open.
pub struct Ending {
    rooms: Vec<Foursome>,
    /// At the end of each game, and now.
    pub wrong_views: usize,
}

impl Crowd {
    /// Returns once all are seated. The rooms' claims are spread evenly over `pace`.
    pub async fn gather(site: &Site, rooms: u32, pace: Duration, pause: Duration) -> Self {
        let shared = Shared { pace: pace.into(), stopping: false.into(), tally: Mutex::default() };
        let mut crowd = Self { rooms: JoinSet::new(), shared: Arc::new(shared) };
        let began = Instant::now();
        let start =
            async |number| (number, in_time("seats", Foursome::start(site, number, pause)).await);
        let mut started = stream::iter(0..rooms).map(start).buffer_unordered(AT_ONCE);
        while let Some((number, room)) = started.next().await {
            let mut due = began + pace * number / rooms;
            // The countdown comes first.
            while due < Instant::now() + pause * 2 {
                due += pace;
            }
            crowd.rooms.spawn(race(room, due, Arc::clone(&crowd.shared)));
        }
        crowd
    }

    pub fn set_pace(&self, pace: Duration) {
        *self.shared.pace.lock() = pace;
    }

    /// What has happened since the last call.
    pub fn take_tally(&self) -> Tally {
        let mut tally = self.shared.tally.lock();
        let wrong_views = tally.wrong_views;
        std::mem::replace(&mut tally, Tally { wrong_views, ..Tally::default() })
    }

    /// Panics if a socket was closed, a command refused, or a claim never answered.
    pub async fn stop(self) -> Ending {
        self.shared.stopping.store(true, Relaxed);
        let rooms = in_time("the last verdicts", self.rooms.join_all()).await;
        let wrong_now: usize = rooms.iter().map(Foursome::wrong_views).sum();
        Ending { rooms, wrong_views: self.shared.tally.lock().wrong_views + wrong_now }
    }
}

async fn race(mut room: Foursome, first_claim: Instant, shared: Arc<Shared>) -> Foursome {
    let mut next_claim = std::pin::pin!(sleep_until(first_claim));
    while !(shared.stopping.load(Relaxed) && room.is_at_rest()) {
        tokio::select! {
            biased;
            () = room.follow(&shared.tally) => {}
            () = &mut next_claim => {
                let next = next_claim.deadline() + *shared.pace.lock();
                next_claim.as_mut().reset(next);
                room.owe_claim();
            }
        }
        if shared.stopping.load(Relaxed) {
            room.forgive_claims();
        }
        room.act(&shared.tally).await;
    }
    room
}

impl Ending {
    /// How many rooms a server that has restarted shows otherwise than their players last saw them.
    pub async fn rooms_lost(self, restarted: &Site) -> usize {
        // Closed first, so that the hosts need no more descriptors than the players did.
        let seen = Vec::from_iter(
            self.rooms.into_iter().map(|it| (it.settled(), it.hosts_ticket(), it.code)),
        );
        let checks = stream::iter(seen).map(async |(seen, ticket, code)| {
            let host = restarted.enter(&code, ticket).await;
            usize::from(settled(&host.typed_view().room) != seen)
        });
        checks.buffer_unordered(AT_ONCE).fold(0, async |lost, one| lost + one).await
    }
}
