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
        CONNECTIONS, CONNECTIONS_PER_ADDRESS, FLOOD_PAUSE, NEW_ROOM_RATE, Rate, WRONG_GUESS_RATE,
    },
    now,
};

/// By then an address has its whole allowance back, so forgetting it changes nothing.
const MEMORY: Duration = NEW_ROOM_RATE.refill.saturating_mul(NEW_ROOM_RATE.burst);
/// Past this, addresses with no connection are forgotten early.
const ADDRESSES: usize = 2 * CONNECTIONS;
/// Rooms that an address has found, which it can reach even while it may not guess.
const FAMILIAR_ROOMS: usize = 64;

pub(super) struct Door {
    unlimited: Vec<IpNet>,
    connections: Arc<Semaphore>,
    ledger: Mutex<Ledger>,
    advised_host: Once,
}

#[derive(Default)]
struct Ledger {
    accounts: HashMap<IpAddr, Account>,
    /// The size at which to forget idle addresses.
    tidy_at: usize,
}

struct Account {
    connections: usize,
    new_rooms: DefaultDirectRateLimiter,
    /// When the address will have its whole allowance of wrong guesses back.
    guesses_paid_at: Instant,
    /// Held during a guess, so that many right ones at once do not use up the allowance.
    guessing: Arc<tokio::sync::Mutex<()>>,
    flooded_at: Option<Instant>,
    familiar: VecDeque<RoomCode>,
    seen: Instant,
}

/// One connection counted against an address, until it is dropped.
pub(super) struct Pass {
    door: Arc<Door>,
    address: IpAddr,
}

/// A guess that has been charged as wrong.
pub(super) struct Guess<'a> {
    door: &'a Door,
    address: IpAddr,
    /// `None` if it was free.
    turn: Option<OwnedMutexGuard<()>>,
}

impl Guess<'_> {
    /// For a guess that was right, or that got no answer.
    pub fn refund(self) {
        if self.turn.is_some() {
            let refund = |account: &mut Account| account.guesses_paid_at -= WRONG_GUESS_RATE.refill;
            self.door.with_account(self.address, refund);
        }
    }
}

impl Door {
    pub fn new(unlimited: Vec<IpNet>) -> Self {
        let connections = Arc::new(Semaphore::new(CONNECTIONS));
        Self { unlimited, connections, ledger: Mutex::default(), advised_host: Once::new() }
    }

    pub fn is_unlimited(&self, address: IpAddr) -> bool {
        self.unlimited.iter().any(|network| network.contains(&address))
    }

    /// One of the whole server's connections.
    pub fn slot(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.connections).try_acquire_owned().ok()
    }

    pub fn pass(self: &Arc<Self>, address: IpAddr) -> Result<Pass, Refusal> {
        let enter = |account: &mut Account| {
            let has_room = account.connections < CONNECTIONS_PER_ADDRESS;
            account.connections += usize::from(has_room);
            has_room
        };
        self.allow(address, enter, "Too many connections from your address. Close some.")?;
        Ok(Pass { door: Arc::clone(self), address })
    }

    pub fn new_room(&self, address: IpAddr) -> Result<(), Refusal> {
        let advice = "Too many new rooms from your address. Use one of them, or wait a minute.";
        self.allow(address, |account| account.new_rooms.check().is_ok(), advice)
    }

    /// Call it before looking up a code, a replay id or a key. With no allowance left, a right guess
    /// is refused too, or the address would still learn which are right.
    pub async fn guess(
        &self,
        address: IpAddr,
        room: Option<RoomCode>,
    ) -> Result<Guess<'_>, Refusal> {
        let is_familiar = |account: &Account| room.is_some_and(|it| account.familiar.contains(&it));
        let guessing =
            |account: &mut Account| (!is_familiar(account)).then(|| Arc::clone(&account.guessing));
        let Some(guessing) = self.with_account(address, guessing).flatten() else {
            return Ok(Guess { door: self, address, turn: None });
        };
        let turn = guessing.lock_owned().await;
        let charge = |account: &mut Account| {
            let (now, Rate { burst, refill }) = (now(), WRONG_GUESS_RATE);
            let paid_at = account.guesses_paid_at.max(now) + refill;
            let is_allowed = paid_at <= now + refill * burst;
            if is_allowed {
                account.guesses_paid_at = paid_at;
            }
            is_allowed
        };
        self.allow(address, charge, "Too many wrong codes. Wait a few seconds, then try again.")?;
        Ok(Guess { door: self, address, turn: Some(turn) })
    }

    pub fn found(&self, address: IpAddr, code: RoomCode) {
        self.with_account(address, |account| {
            account.familiar.retain(|&known| known != code);
            account.familiar.push_front(code);
            account.familiar.truncate(FAMILIAR_ROOMS);
        });
    }

    pub fn flooded(&self, address: IpAddr) {
        self.with_account(address, |account| account.flooded_at = Some(now()));
    }

    /// A wait and not a refusal, so that a flood cannot keep its neighbours out.
    pub async fn cool_off(&self, address: IpAddr) {
        if let Some(at) = self.with_account(address, |account| account.flooded_at).flatten() {
            tokio::time::sleep_until((at + FLOOD_PAUSE).into()).await;
        }
    }

    fn allow(
        &self,
        address: IpAddr,
        allowed: impl FnOnce(&mut Account) -> bool,
        advice: &'static str,
    ) -> Result<(), Refusal> {
        if self.with_account(address, allowed).unwrap_or(true) {
            return Ok(());
        }
        self.advised_host.call_once(|| {
            tracing::warn!(
                "told one address: {advice:?} If many players share it, give a venue's address as \
                 --unlimited-from, or a proxy's as --trusted-proxy. This is said only once"
            );
        });
        Err(RefusalCode::RateLimited.saying(advice))
    }

    /// `None` for an address that has no limits.
    fn with_account<T>(
        &self,
        address: IpAddr,
        use_it: impl FnOnce(&mut Account) -> T,
    ) -> Option<T> {
        if self.is_unlimited(address) {
            return None;
        }
        let Ledger { accounts, tidy_at } = &mut *self.ledger.lock();
        let now = now();
        if accounts.len() >= *tidy_at {
            let memory = if accounts.len() < ADDRESSES { MEMORY } else { Duration::ZERO };
            accounts.retain(|_, account| account.connections > 0 || now - account.seen < memory);
            *tidy_at = (accounts.len() * 2).clamp(64, ADDRESSES);
        }
        let account = accounts.entry(household(address)).or_insert_with(|| Account {
            connections: 0,
            new_rooms: NEW_ROOM_RATE.limiter(),
            guesses_paid_at: now,
            guessing: Arc::default(),
            flooded_at: None,
            familiar: VecDeque::new(),
            seen: now,
        });
        account.seen = now;
        Some(use_it(account))
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        self.door.with_account(self.address, |account| account.connections -= 1);
    }
}

/// One IPv6 subscriber has a whole /64 to choose addresses from.
fn household(address: IpAddr) -> IpAddr {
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
        let door = Arc::new(Door::new(Vec::new()));
        let pass = |text: &str| door.pass(text.parse().unwrap());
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
        let (door, start) = (Door::new(Vec::new()), now());
        let [flooder, other] = [1, 2].map(|host| IpAddr::from([192, 0, 2, host]));
        door.flooded(flooder);
        for (address, waited) in [(other, 0), (flooder, 2), (flooder, 2)] {
            door.cool_off(address).await;
            assert_eq!((now() - start).as_secs(), waited);
        }
    }

    #[test]
    fn the_ledger_stays_bounded_however_many_addresses_call() {
        let door = Door::new(Vec::new());
        for n in 0..ADDRESSES as u32 + 1000 {
            door.flooded(std::net::Ipv4Addr::from_bits(n).into());
        }
        assert!(door.ledger.lock().accounts.len() <= ADDRESSES);
    }
}
