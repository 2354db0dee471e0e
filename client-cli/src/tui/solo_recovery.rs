//! Recovers the time of a solo run whose last claim was sent, but whose verdict did not arrive.

use std::time::{Duration, Instant};

use tokio::time::timeout;

use super::{Effect, RoomScreen, Solo};
use crate::{
    client::{Connection, Event, Server},
    storage::Storage,
};

const VERDICT_TIMEOUT: Duration = Duration::from_secs(2);

/// Waits briefly for the verdict when the user quits. Returns false if it did not come.
pub(super) async fn await_verdict(
    room: &mut RoomScreen,
    connection: &mut Connection,
    storage: &Storage,
) -> bool {
    let verdict = async {
        while room.awaits_solo_time() {
            if let Some(Effect::SaveSoloTime(variant, ms)) =
                room.on_event(connection.next().await, Instant::now())
            {
                storage.save_solo_time(variant, ms);
            }
        }
    };
    timeout(VERDICT_TIMEOUT, verdict).await.is_ok()
}

/// Rejoins the solo rooms on `server` that an earlier run left before the verdict.
pub(super) async fn recover(server: &Server, storage: &Storage) {
    for seat in storage.pending_solo_seats(server) {
        let mut connection = Connection::open(server.clone(), seat.code, seat.join_request(None));
        let time = async {
            loop {
                match connection.next().await {
                    Event::Welcome { room, .. } => return Some(Solo::time_of(&room.view)),
                    Event::Ended(end) => return end.is_final().then_some(None),
                    _ => {}
                }
            }
        };
        let Ok(Some(time)) = timeout(VERDICT_TIMEOUT, time).await else { return };
        time.into_iter().for_each(|(variant, ms)| storage.save_solo_time(variant, ms));
        storage.delete_seat(&seat);
    }
}
