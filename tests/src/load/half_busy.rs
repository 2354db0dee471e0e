//! A crowd whose pace follows the server's CPU, to keep it half busy while something else is measured.

use std::{process::Command, thread, time::Duration};

use tokio::{runtime::Builder, sync::oneshot, time::sleep};
use tokio_util::sync::CancellationToken;

use super::{Crowd, Meter};
use crate::{ServerProcess, Site};

const SHARE: f64 = 0.5;
const ROOMS: u32 = 2000;
const PAUSE: Duration = Duration::from_millis(50);
/// Seconds in which the pace finds its level.
const SETTLING: u32 = 8;

pub struct HalfBusy {
    stop: CancellationToken,
    thread: thread::JoinHandle<Busyness>,
}

/// On average, since [`HalfBusy::start`] returned.
pub struct Busyness {
    /// Of the server's core.
    pub share: f64,
    pub races_a_second: f64,
}

impl HalfBusy {
    pub const PLAYERS: u64 = ROOMS as u64 * 4;

    /// The crowd has a thread that gives way to any other, so that it delays only the server.
    pub async fn start(server: &ServerProcess) -> Self {
        let (site, process) = (Site::clone(server), server.id());
        let (stop, (ready, readied)) = (CancellationToken::new(), oneshot::channel());
        let stopped = stop.clone();
        let thread = thread::spawn(move || {
            give_way();
            let runtime = Builder::new_current_thread().enable_all().build().unwrap();
            runtime.block_on(keep_busy(&site, process, ready, stopped))
        });
        readied.await.unwrap();
        Self { stop, thread }
    }

    pub fn stop(self) -> Busyness {
        self.stop.cancel();
        self.thread.join().unwrap()
    }
}

fn give_way() {
    let thread = std::fs::read_link("/proc/thread-self").unwrap();
    let chrt = Command::new("chrt")
        .args(["--idle", "--pid", "0"])
        .arg(thread.file_name().unwrap())
        .status();
    assert!(chrt.is_ok_and(|it| it.success()), "this needs chrt");
}

async fn keep_busy(
    site: &Site,
    process: u32,
    ready: oneshot::Sender<()>,
    stop: CancellationToken,
) -> Busyness {
    let mut pace = Duration::from_secs(1);
    let crowd = Crowd::gather(site, ROOMS, pace, PAUSE).await;
    let mut steer = async || {
        let meter = Meter::on(process);
        sleep(Duration::from_secs(1)).await;
        let excess = (meter.spent().share() / SHARE).clamp(0.5, 2.0);
        pace = pace.mul_f64(excess.sqrt()).max(PAUSE * 3);
        crowd.set_pace(pace);
        crowd.take_tally().races
    };
    for _ in 0..SETTLING {
        steer().await;
    }
    let (meter, mut races) = (Meter::on(process), 0);
    let _ = ready.send(());
    while !stop.is_cancelled() {
        races += steer().await;
    }
    let spent = meter.spent();
    assert_eq!(crowd.stop().await.wrong_views, 0);
    Busyness { share: spent.share(), races_a_second: races as f64 / spent.wall.as_secs_f64() }
}
