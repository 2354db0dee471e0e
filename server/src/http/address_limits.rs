//! The limits on one address, and on connections in all.

use std::{
    collections::{HashMap, VecDeque},
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, Once},
    time::{Duration, Instant},
};

use governor::DefaultDirectRateLimiter;
use ipnet::IpNet;
use parking_lot::Mutex;
use photofinish_protocol::{Refusal, RefusalCode, RoomCode};
use tokio::sync::{OwnedMutexGuard, OwnedSemaphorePermit, Semaphore};

use crate::{
    limits::{
        CONNECTIONS, CONNECTIONS_PER_ADDRESS, COSTLY_REQUEST_RATE, DOWNLOAD_BYTES,
        DOWNLOAD_BYTES_PER_ADDRESS, DOWNLOAD_OVERHEAD, FLOOD_PAUSE, NEW_ROOM_RATE,
        WRONG_GUESS_RATE,
    },
    now,
    room::LimitedAddress,
};

/// By then an address has its whole allowance back, so forgetting it changes nothing.
const FORGET_AFTER: Duration = NEW_ROOM_RATE.refill.saturating_mul(NEW_ROOM_RATE.burst);
/// Past this, addresses with no connection are forgotten early.
const MOST_ADDRESSES: usize = 2 * CONNECTIONS;
/// Rooms that an address has found, which it can reach even while it may not guess.
const KNOWN_CODES: usize = 64;

pub(super) struct AddressLimits {
    unlimited: Vec<IpNet>,
    connections: Arc<Semaphore>,
    download_bytes: Arc<Semaphore>,
    addresses: Mutex<Addresses>,
    warned: Once,
}

#[derive(Default)]
struct Addresses {
    by_address: HashMap<IpAddr, Box<Usage>>,
    /// The size at which to forget idle addresses.
    prune_at: usize,
}

struct Usage {
    connections: usize,
    new_rooms: DefaultDirectRateLimiter,
    costly_requests: DefaultDirectRateLimiter,
    download_bytes: Arc<Semaphore>,
    /// When the address will have its whole allowance of wrong guesses back.
    guesses_paid_at: Instant,
    /// Held during a guess, so that many right ones at once do not use up the allowance.
    guessing: Arc<tokio::sync::Mutex<()>>,
    flooded_at: Option<Instant>,
    known_codes: VecDeque<RoomCode>,
    seen: Instant,
}

/// One connection counted against an address, until it is dropped.
pub(super) struct ConnectionPermit {
    limits: Arc<AddressLimits>,
    address: IpAddr,
}

/// A guess that has been charged as wrong.
pub(super) struct Guess<'a> {
    limits: &'a AddressLimits,
    address: IpAddr,
    /// `None` if it was free.
    turn: Option<OwnedMutexGuard<()>>,
}

impl Guess<'_> {
    pub fn is_free(&self) -> bool {
        self.turn.is_none()
    }

    /// Keeps the charge only if the lookup was refused. A server that was busy gave no answer.
    pub fn settle<T>(self, lookup: Result<T, Refusal>) -> Result<T, Refusal> {
        if lookup.as_ref().err().is_none_or(|refusal| refusal.code == RefusalCode::Busy) {
            self.refund();
        }
        lookup
    }

    pub fn refund(self) {
        if self.turn.is_some() {
            let refund = |usage: &mut Usage| usage.guesses_paid_at -= WRONG_GUESS_RATE.refill;
            self.limits.with_usage(self.address, refund);
        }
    }
}

impl AddressLimits {
    pub fn new(unlimited: Vec<IpNet>) -> Self {
        let connections = Arc::new(Semaphore::new(CONNECTIONS));
        let download_bytes = Arc::new(Semaphore::new(DOWNLOAD_BYTES));
        Self {
            unlimited,
            connections,
            download_bytes,
            addresses: Mutex::default(),
            warned: Once::new(),
        }
    }

    /// `None` for an address that has no limits.
    pub fn limited_address(&self, address: IpAddr) -> Option<LimitedAddress> {
        (!self.is_unlimited(address)).then(|| LimitedAddress(subscriber(address)))
    }

    fn is_unlimited(&self, address: IpAddr) -> bool {
        self.unlimited.iter().any(|network| network.contains(&address))
    }

    /// One of the whole server's connections.
    pub fn server_connection(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.connections).try_acquire_owned().ok()
    }

    pub fn connection(self: &Arc<Self>, address: IpAddr) -> Result<ConnectionPermit, Refusal> {
        let enter = |usage: &mut Usage| {
            let has_room = usage.connections < CONNECTIONS_PER_ADDRESS;
            usage.connections += usize::from(has_room);
            has_room
        };
        self.allow(address, enter, "Too many connections from your address. Close some.")?;
        Ok(ConnectionPermit { limits: Arc::clone(self), address })
    }

    pub fn new_room(&self, address: IpAddr) -> Result<(), Refusal> {
        let advice = "Too many new rooms from your address. Use one of them, or wait a minute.";
        self.allow(address, |usage| usage.new_rooms.check().is_ok(), advice)
    }

    pub fn costly_request(&self, address: IpAddr) -> Result<(), Refusal> {
        let advice = "Too many requests from your address. Wait a moment, then try again.";
        self.allow(address, |usage| usage.costly_requests.check().is_ok(), advice)
    }

    /// What a large answer must hold until it has been sent.
    pub fn reserve_download(
        &self,
        address: IpAddr,
        bytes: usize,
    ) -> Result<impl Send + use<>, Refusal> {
        let bytes = (bytes + DOWNLOAD_OVERHEAD).min(DOWNLOAD_BYTES_PER_ADDRESS) as u32;
        let take = |from: &Arc<Semaphore>| Arc::clone(from).try_acquire_many_owned(bytes).ok();
        let mut own = None;
        let take_own = |usage: &mut Usage| own.insert(take(&usage.download_bytes)).is_some();
        self.allow(
            address,
            take_own,
            "Too many downloads from your address. Wait for one to end.",
        )?;
        Ok((own, take(&self.download_bytes).ok_or(RefusalCode::Busy)?))
    }

    /// Call it before looking up a code, a replay id or a key. With no allowance left, a right guess
    /// is refused too, or the address would still learn which are right.
    pub async fn guess(
        &self,
        address: IpAddr,
        room: Option<RoomCode>,
    ) -> Result<Guess<'_>, Refusal> {
        let is_known = |usage: &Usage| room.is_some_and(|it| usage.known_codes.contains(&it));
        let guessing = |usage: &mut Usage| (!is_known(usage)).then(|| Arc::clone(&usage.guessing));
        let Some(guessing) = self.with_usage(address, guessing).flatten() else {
            return Ok(Guess { limits: self, address, turn: None });
        };
        let turn = guessing.lock_owned().await;
        let charge = |usage: &mut Usage| WRONG_GUESS_RATE.spend(&mut usage.guesses_paid_at, now());
        self.allow(address, charge, "Too many wrong codes. Wait a few seconds, then try again.")?;
        Ok(Guess { limits: self, address, turn: Some(turn) })
    }

    pub fn remember_code(&self, address: IpAddr, code: RoomCode) {
        self.with_usage(address, |usage| {
            usage.known_codes.retain(|&known| known != code);
            usage.known_codes.push_front(code);
            usage.known_codes.truncate(KNOWN_CODES);
        });
    }

    pub fn note_flood(&self, address: IpAddr) {
        self.with_usage(address, |usage| usage.flooded_at = Some(now()));
    }

    /// It waits and does not refuse, so that others who share a flooder's address still get in.
    pub async fn wait_after_flood(&self, address: IpAddr) {
        if let Some(at) = self.with_usage(address, |usage| usage.flooded_at).flatten() {
            tokio::time::sleep_until((at + FLOOD_PAUSE).into()).await;
        }
    }

    fn allow(
        &self,
        address: IpAddr,
        allowed: impl FnOnce(&mut Usage) -> bool,
        advice: &'static str,
    ) -> Result<(), Refusal> {
        if self.with_usage(address, allowed).unwrap_or(true) {
            return Ok(());
        }
        self.warned.call_once(|| {
            tracing::warn!(
                "told one address: {advice:?} If many players share it, give a venue's address as \
                 --unlimited-from, or a proxy's as --trusted-proxy. This is said only once"
            );
        });
        Err(RefusalCode::RateLimited.saying(advice))
    }

    /// `None` for an address that has no limits.
    fn with_usage<T>(&self, address: IpAddr, use_it: impl FnOnce(&mut Usage) -> T) -> Option<T> {
        if self.is_unlimited(address) {
            return None;
        }
        let Addresses { by_address, prune_at } = &mut *self.addresses.lock();
        let now = now();
        if by_address.len() >= *prune_at {
            let memory =
                if by_address.len() < MOST_ADDRESSES { FORGET_AFTER } else { Duration::ZERO };
            by_address.retain(|_, usage| usage.connections > 0 || now - usage.seen < memory);
            *prune_at = (by_address.len() * 2).clamp(64, MOST_ADDRESSES);
        }
        let usage = by_address.entry(subscriber(address)).or_insert_with(|| {
            Box::new(Usage {
                connections: 0,
                new_rooms: NEW_ROOM_RATE.limiter(),
                costly_requests: COSTLY_REQUEST_RATE.limiter(),
                download_bytes: Arc::new(Semaphore::new(DOWNLOAD_BYTES_PER_ADDRESS)),
                guesses_paid_at: now,
                guessing: Arc::default(),
                flooded_at: None,
                known_codes: VecDeque::new(),
                seen: now,
            })
        });
        usage.seen = now;
        Some(use_it(usage))
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        self.limits.with_usage(self.address, |usage| usage.connections -= 1);
    }
}

/// One IPv6 subscriber has a whole /64 to choose addresses from.
fn subscriber(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ipv6_subscriber_has_one_allowance_and_gets_it_back_as_connections_end() {
        let limits = Arc::new(AddressLimits::new(Vec::new()));
        let pass = |text: &str| limits.connection(text.parse().unwrap());
        let mut passes: Vec<_> = (0..CONNECTIONS_PER_ADDRESS)
            .map(|n| pass(&format!("2001:db8:0:1::{n:x}")).unwrap())
            .collect();
        assert!(pass("2001:db8:0:1::ffff").is_err());
        assert!(pass("2001:db8:0:2::1").is_ok());
        passes.pop();
        assert!(pass("2001:db8:0:1::ffff").is_ok());
    }

    #[tokio::test(start_paused = true)]
    async fn after_a_flood_that_address_alone_waits_and_only_for_a_while() {
        let (limits, start) = (AddressLimits::new(Vec::new()), now());
        let [flooder, other] = [1, 2].map(|host| IpAddr::from([192, 0, 2, host]));
        limits.note_flood(flooder);
        for (address, waited) in [(other, 0), (flooder, 2), (flooder, 2)] {
            limits.wait_after_flood(address).await;
            assert_eq!((now() - start).as_secs(), waited);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn only_a_lookup_that_was_refused_uses_up_the_wrong_guesses() {
        let (limits, address) = (AddressLimits::new(Vec::new()), IpAddr::from([192, 0, 2, 1]));
        let guesses_allowed = async |lookup: Result<(), RefusalCode>| {
            let mut allowed = 0;
            while allowed < 100
                && let Ok(guess) = limits.guess(address, None).await
            {
                let _ = guess.settle(lookup.map_err(Refusal::from));
                allowed += 1;
            }
            allowed
        };
        assert_eq!(guesses_allowed(Ok(())).await, 100);
        assert_eq!(guesses_allowed(Err(RefusalCode::Busy)).await, 100);
        assert_eq!(guesses_allowed(Err(RefusalCode::NoSuchRoom)).await, WRONG_GUESS_RATE.burst);
    }

    #[test]
    fn answers_on_their_way_are_bounded_for_an_address_and_for_the_server() {
        let limits = AddressLimits::new(Vec::new());
        let answer = |host| {
            limits
                .reserve_download(IpAddr::from([192, 0, 2, host]), (1 << 20) - DOWNLOAD_OVERHEAD)
                .ok()
        };
        let mut held: Vec<_> = (0..100).filter_map(|_| answer(0)).collect();
        assert_eq!(held.len() << 20, DOWNLOAD_BYTES_PER_ADDRESS);
        held.extend((1..100).filter_map(answer));
        assert_eq!(held.len() << 20, DOWNLOAD_BYTES);
        held.swap_remove(0);
        assert!(answer(0).is_some());
    }

    #[test]
    fn the_table_stays_bounded_however_many_addresses_call() {
        let limits = AddressLimits::new(Vec::new());
        for n in 0..MOST_ADDRESSES as u32 + 1000 {
            limits.note_flood(std::net::Ipv4Addr::from_bits(n).into());
        }
        assert!(limits.addresses.lock().by_address.len() <= MOST_ADDRESSES);
    }
}
