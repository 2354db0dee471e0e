//! Many rooms of four people on phones, who play at their own pace and send all that the page sends.

mod diver;
mod racer;
mod table;

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::{task::JoinSet, time::Instant};
use tokio_util::sync::CancellationToken;

use self::table::Table;
use super::{crowd::AT_ONCE, player::Player};
use crate::{Site, in_time};

#[derive(Clone, Copy, PartialEq)]
pub enum Pastime {
    FaceUp,
    DrSharkTogether,
}

/// Decides what one player sends, and when.
trait Person: Send + Sync {
    /// The player's view has changed.
    fn look(&mut self, player: &Player);
    fn deadline(&self) -> Option<Instant>;
    /// The deadline has come.
    fn act(&mut self) -> Option<Value>;
}

/// Of all players together.
#[derive(Default)]
pub struct Traffic {
    /// Claims, or Dr. Shark's moves.
    pub moves: u64,
    pub patches: u64,
    pub hands_heard: u64,
    pub wakes: u64,
    /// With their WebSocket headers.
    pub wake_bytes: u64,
    /// All that was read from TCP.
    pub bytes: u64,
    /// From a race's first claim to its verdict applied, for each of the four players.
    pub latencies_ms: Vec<f64>,
}

#[derive(Default)]
struct Shared {
    traffic: Mutex<Traffic>,
    bytes: AtomicU64,
    stop: CancellationToken,
}

pub struct RealCrowd {
    /// Each ends with its number of wrong views.
    tables: JoinSet<usize>,
    shared: Arc<Shared>,
}

impl RealCrowd {
    /// Returns once all are seated, each room's players over all `nodes`. The games' starts are
    /// spread evenly over `spread`.
    pub async fn gather(nodes: &[Site], pastime: Pastime, rooms: u32, spread: Duration) -> Self {
        let (shared, mut tables) = (Arc::<Shared>::default(), JoinSet::new());
        let seat = async |number| {
            (number, in_time("seats", Table::seat(nodes, pastime, number, &shared)).await)
        };
        let mut seated = stream::iter(0..rooms).map(seat).buffer_unordered(AT_ONCE);
        while let Some((number, table)) = seated.next().await {
            tables.spawn(table.play(Instant::now() + spread * number / rooms));
        }
        Self { tables, shared: Arc::clone(&shared) }
    }

    /// What has happened since the last call.
    pub fn take_traffic(&self) -> Traffic {
        let bytes = self.shared.bytes.swap(0, Relaxed);
        Traffic { bytes, ..std::mem::take(&mut self.shared.traffic.lock()) }
    }

    /// Ends every game, and gives the number of players who then see another game than their host.
    /// Panics if a socket was closed, or a command refused for any reason but its timing.
    pub async fn stop(self) -> usize {
        self.shared.stop.cancel();
        self.tables.join_all().await.into_iter().sum()
    }
}
