//! Measures one socket's round trip with Pings, and finds out when it is dead.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use photofinish_games::RevealId;

use crate::limits::{SILENCE_BETWEEN_GAMES, SILENCE_IN_GAME};

const SAMPLES: usize = 9;
const OPENING_PINGS: u8 = 3;
const PACE_IN_GAME: Duration = Duration::from_secs(2);
/// Also keeps a proxy from closing a quiet lobby's sockets.
const PACE_BETWEEN_GAMES: Duration = Duration::from_secs(10);
/// Older Pings are forgotten.
const OUTSTANDING: usize = 16;

pub type Nonce = [u8; 8];

#[derive(Debug)]
pub struct Pings {
    pub playing: bool,
    outstanding: VecDeque<Ping>,
    samples: VecDeque<Duration>,
    opening_pings: u8,
    last_ping: Instant,
    /// The first Ping since anything at all was heard.
    silent_since: Option<Instant>,
}

#[derive(Debug)]
pub struct Ping {
    nonce: Nonce,
    sent: Instant,
    /// The reveal that went out behind it.
    pub reveal: Option<RevealId>,
}

impl Pings {
    pub fn new(now: Instant) -> Self {
        Self {
            playing: false,
            outstanding: VecDeque::new(),
            samples: VecDeque::new(),
            opening_pings: OPENING_PINGS,
            last_ping: now,
            silent_since: None,
        }
    }

    pub fn next_ping(&self) -> Instant {
        match (self.opening_pings, self.playing) {
            (1.., _) => self.last_ping,
            (0, true) => self.last_ping + PACE_IN_GAME,
            (0, false) => self.last_ping + PACE_BETWEEN_GAMES,
        }
    }

    /// When to give the socket up, unless something is heard.
    pub fn dead_at(&self) -> Option<Instant> {
        let allowed = if self.playing { SILENCE_IN_GAME } else { SILENCE_BETWEEN_GAMES };
        self.silent_since.map(|since| since + allowed)
    }

    pub fn pinged(&mut self, nonce: Nonce, reveal: Option<RevealId>, now: Instant) {
        if self.outstanding.len() == OUTSTANDING {
            self.outstanding.pop_front();
        }
        self.outstanding.push_back(Ping { nonce, sent: now, reveal });
        self.opening_pings = self.opening_pings.saturating_sub(1);
        self.last_ping = now;
        self.silent_since.get_or_insert(now);
    }

    pub fn heard(&mut self) {
        self.silent_since = None;
    }

    /// The Ping that this Pong answers. Any other Pong is no sample.
    pub fn ponged(&mut self, payload: &[u8], now: Instant) -> Option<Ping> {
        let at = self.outstanding.iter().position(|ping| ping.nonce == payload)?;
        let ping = self.outstanding.remove(at)?;
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(now - ping.sent);
        Some(ping)
    }

    /// Of an even number of samples, the lower of the middle two.
    pub fn median(&self) -> Option<Duration> {
        let middle = self.samples.len().checked_sub(1)? / 2;
        let mut samples: [_; SAMPLES] =
            std::array::from_fn(|at| self.samples.get(at).copied().unwrap_or(Duration::MAX));
        samples.sort_unstable();
        Some(samples[middle])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    fn warmed_up(start: Instant) -> Pings {
        let mut pings = Pings::new(start);
        for n in 0..3 {
            assert_eq!(pings.next_ping(), start);
            pings.pinged([n; 8], None, start);
        }
        pings.heard();
        pings
    }

    #[test]
    fn three_pings_open_a_socket_and_then_one_comes_every_2_s_in_a_game_or_10_s_outside() {
        let start = Instant::now();
        let mut pings = warmed_up(start);
        assert_eq!(pings.next_ping(), start + 10_000 * MS);
        pings.playing = true;
        assert_eq!(pings.next_ping(), start + 2000 * MS);
    }

    #[test]
    fn a_link_that_dies_in_a_game_is_given_up_within_10_s() {
        let start = Instant::now();
        let mut pings = warmed_up(start);
        pings.playing = true;
        assert_eq!(pings.dead_at(), None);
        for n in 3..6 {
            pings.pinged([n; 8], None, pings.next_ping());
        }
        assert_eq!(pings.dead_at(), Some(start + 9000 * MS));
    }

    #[test]
    fn only_the_first_echo_of_an_outstanding_nonce_is_a_sample() {
        let start = Instant::now();
        let mut pings = warmed_up(start);
        assert!(pings.ponged(b"made up!", start + 300 * MS).is_none());
        assert_eq!(pings.median(), None);
        assert!(pings.ponged(&[1; 8], start + 10 * MS).is_some());
        assert!(pings.ponged(&[1; 8], start + 300 * MS).is_none());
        assert_eq!(pings.median(), Some(10 * MS));
    }

    #[test]
    fn the_median_is_of_the_last_nine_samples() {
        let start = Instant::now();
        let mut pings = Pings::new(start);
        for (n, ms) in (0..).zip([900, 900, 900, 900, 900, 1, 2, 3, 4, 5, 6, 7, 800, 900]) {
            pings.pinged([n; 8], None, start);
            pings.ponged(&[n; 8], start + ms * MS);
        }
        assert_eq!(pings.median(), Some(5 * MS));
    }
}
