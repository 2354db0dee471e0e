//! Gets the time of a solo run whose last claim was sent and whose verdict was not heard.

use std::time::{Duration, Instant};

use tokio::time::timeout;

use super::{Room, Solo, Wish};
use crate::{
    client::{Connection, Event, Server},
    memory::Memory,
};

const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// Waits a moment for the verdict, for somebody who quits. Returns whether it came.
pub(super) async fn await_verdict(
    room: &mut Room,
    connection: &mut Connection,
    memory: &Memory,
) -> bool {
    let verdict = async {
        while room.awaits_solo_time() {
            if let Some(Wish::KeepTime(ms)) = room.hear(connection.next().await, Instant::now()) {
                memory.keep_solo_time(ms);
            }
        }
    };
    timeout(LONGEST_WAIT, verdict).await.is_ok()
}

/// Returns to the rooms on `server` where an earlier run of the program did not hear the verdict.
pub(super) async fn recover(server: &Server, memory: &Memory) {
    for seat in memory.unjudged_solos(server) {
        let mut connection = Connection::open(server.clone(), seat.code, seat.entry(None));
        let time = async {
            loop {
                match connection.next().await {
                    Event::Welcome { room, .. } => return Some(Solo::time_of(&room.view)),
                    Event::Ended(end) => return end.is_final().then_some(None),
                    _ => {}
                }
            }
        };
        let Ok(Some(time)) = timeout(LONGEST_WAIT, time).await else { return };
        time.into_iter().for_each(|ms| memory.keep_solo_time(ms));
        memory.forget_seat(&seat);
    }
}
