//! Every bound on what a stranger controls. `docs/limits.md` has the main ones.

use std::{
    num::NonZeroUsize,
    time::{Duration, Instant},
};

pub use photofinish_protocol::limits::{MESSAGE_BYTES, SEATS};

/// `burst` at once, then one for each `refill`.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub burst: u32,
    pub refill: Duration,
}

impl Rate {
    /// Takes one from an allowance that is whole again at `full_at`. False if none is left. Unlike
    /// [`Self::limiter`], it reads no clock, and its owner can give one back.
    pub(crate) fn spend(self, full_at: &mut Instant, now: Instant) -> bool {
        let later = now.max(*full_at) + self.refill;
        let is_allowed = later <= now + self.refill * self.burst;
        if is_allowed {
            *full_at = later;
        }
        is_allowed
    }

    pub(crate) fn limiter(self) -> governor::DefaultDirectRateLimiter {
        let quota = governor::Quota::with_period(self.refill).zip(self.burst.try_into().ok());
        let (quota, burst) = quota.expect("no rate in this table is zero");
        governor::RateLimiter::direct(quota.allow_burst(burst))
    }
}

// One connection.
pub const HEADER_BYTES: usize = 32 * 1024;
/// For a TLS handshake, again for the first request's headers, and again for each body.
pub const REQUEST_TIME: Duration = Duration::from_secs(8);
/// Between requests. It is longer than the two minutes for which proxies reuse a connection.
pub const HTTP_IDLE: Duration = Duration::from_secs(150);
/// Requests at once over HTTP/2.
pub const STREAMS: u32 = 100;
/// How long an answer waits for a reader who takes none of it.
pub const HTTP_WRITE_TIME: Duration = Duration::from_secs(15);
/// After this, a connection that is not a socket is closed with its next answer.
pub const HTTP_LIFE: Duration = Duration::from_secs(120);
pub const JOIN_TIME: Duration = Duration::from_secs(8);
/// Messages, Pings, and Pongs that nobody asked for.
pub const MESSAGE_RATE: Rate = Rate { burst: 200, refill: Duration::from_millis(10) };
/// Messages refused for their rate before the socket is closed.
pub const STRIKES: u32 = 100;
/// Messages waiting to be written.
pub const OUTBOX: usize = 256;
pub const OUTBOX_BYTES: usize = 256 * 1024;
pub const WRITE_TIME: Duration = Duration::from_secs(7);
/// Silence after a Ping. With a Ping every 2 s, a dead link in a game is known within 9.
pub const SILENCE_IN_GAME: Duration = Duration::from_secs(7);
pub const SILENCE_BETWEEN_GAMES: Duration = Duration::from_secs(20);

// One address, or one IPv6 /64.
pub const CONNECTIONS_PER_ADDRESS: usize = 512;
pub const NEW_ROOM_RATE: Rate = Rate { burst: 40, refill: Duration::from_secs(30) };
/// How long its new sockets wait after one was closed for flooding. Otherwise a flood would come
/// straight back for another burst.
pub const FLOOD_PAUSE: Duration = Duration::from_secs(2);
/// For a replay, a history, a QR code, practice pieces, or a room that it has not found lately.
pub const COSTLY_REQUEST_RATE: Rate = Rate { burst: 500, refill: Duration::from_millis(100) };
/// Replays on their way to it. Each counts as its compressed size, and its buffers.
pub const DOWNLOAD_BYTES_PER_ADDRESS: usize = 8 << 20;
pub const DOWNLOAD_OVERHEAD: usize = 160 << 10;
/// Building a longer replay counts as a wrong guess. No game that people play is so long.
pub const FREE_REPLAY_OUTCOMES: usize = 2000;
/// Wrong room codes, replay ids and creation keys.
pub const WRONG_GUESS_RATE: Rate = Rate { burst: 40, refill: Duration::from_secs(5) };

// One room.
pub const WATCHERS: usize = 100;
/// The people whom it remembers.
pub const PEOPLE: usize = 64;
/// For each person. A new one replaces the one that they have not used for longest.
pub const DEVICES: usize = 8;
pub const ALLOWED_TVS: usize = 4;
/// Past this, only the room's own people get in from that address. A class still fits.
pub const ROOM_SOCKETS_PER_ADDRESS: usize = 40;
/// Games on one page of its history.
pub const HISTORY_PAGE: usize = 50;
/// For each person.
pub const CHAT_RATE: Rate = Rate { burst: 5, refill: Duration::from_secs(2) };
pub const REACTION_RATE: Rate = Rate { burst: 5, refill: Duration::from_secs(1) };
/// Lines of chat shown to somebody who comes in.
pub const CHAT_KEPT: usize = 30;
pub const CHAT_BYTES_KEPT: usize = 8 * 1024;
/// Commands waiting for the room.
pub const INBOX: usize = 1024;
/// A socket with fewer commands waiting than this gets another in, however full the room's queue.
pub const INBOX_PER_SOCKET: usize = 8;
/// Face Up has about 60, and Dr. Shark some hundreds. Only a host can drive a game this far.
pub const OUTCOMES_PER_GAME: u32 = 20_000;
/// How long a room with no socket stays in memory.
pub const EMPTY_ROOM_TIME: Duration = Duration::from_secs(60);
/// How long a room in which nobody ever sat stays stored without a visit.
pub const UNSEATED_ROOM_TIME: Duration = Duration::from_hours(24);
/// The same, for a room in which somebody sat and nobody ever played.
pub const UNPLAYED_ROOM_TIME: Duration = Duration::from_hours(7 * 24);
/// A room that was used this recently is not deleted for a new one: its maker is about to join.
pub const NEW_ROOM_GRACE: Duration = Duration::from_secs(60);

// One challenge.
/// Lines on its board, the maker's included.
pub const CHALLENGE_LINES: u32 = 100;
/// How long a first try that was left, or never begun, still counts as that device's first.
pub const UNPLAYED_TRY_TIME: Duration = Duration::from_hours(7 * 24);

// The whole server.
pub const CONNECTIONS: usize = 50_000;
pub const DOWNLOAD_BYTES: usize = 64 << 20;
/// Compressed.
pub const REPLAY_CACHE_BYTES: usize = 8 << 20;
/// A usual replay is quick to build again, and thousands of cached ones would fragment the heap.
pub const REPLAYS_CACHED: NonZeroUsize = NonZeroUsize::new(64).unwrap();
pub const ROOMS_IN_MEMORY: usize = 20_000;
/// About a sixth of all codes. Past this, a new room replaces the one that would be missed least.
pub const ROOMS_STORED: u32 = 50_000;
/// Past this, games go in the order that `store/excess_games.sql` gives. A long game counts as several.
pub const GAMES_STORED: u32 = 200_000;
/// A game counts once more for each of these that it has.
pub const OUTCOMES_PER_STORED_GAME: u32 = 100;
/// When the store is full, an address that made over 1/50 of it loses its rooms or games first.
pub const STORE_SHARES: u32 = 50;
