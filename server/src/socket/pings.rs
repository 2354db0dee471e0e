//! Measures one socket's round trip with Pings, and finds out when it is dead.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use photofinish_games::RevealId;

use super::waking::Waking;
use crate::{
    limits::{SILENCE_BETWEEN_GAMES, SILENCE_IN_GAME},
    room::PingMode,
};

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
    pub ping_mode: PingMode,
    outstanding: VecDeque<Ping>,
    pongs: RoundTrips,
    opening_pings: u8,
    last_ping: Instant,
    last_heard: Instant,
    /// The first Ping since anything at all was heard.
    silent_since: Option<Instant>,
    screen: Option<Box<Screen>>,
}

/// What is also measured for a client that draws for a person.
#[derive(Debug)]
struct Screen {
    waking: Waking,
    /// The `echo` that is on its way. A proxy may answer Pings itself, but it passes this on.
    echo: Option<(u32, Instant)>,
    echoes: RoundTrips,
}

#[derive(Debug)]
pub struct Ping {
    nonce: Nonce,
    sent: Instant,
    /// The reveal that went out behind it.
    pub reveal: Option<RevealId>,
}

/// The latest ones, in microseconds, the newest first.
#[derive(Debug, Default)]
struct RoundTrips {
    samples: [u32; SAMPLES],
    count: u8,
}

impl Pings {
    pub fn new(has_screen: bool, now: Instant) -> Self {
        let screen =
            || Screen { waking: Waking::new(now), echo: None, echoes: RoundTrips::default() };
        Self {
            ping_mode: PingMode::default(),
            outstanding: VecDeque::with_capacity(OPENING_PINGS.into()),
            pongs: RoundTrips::default(),
            opening_pings: OPENING_PINGS,
            last_ping: now,
            last_heard: now,
            silent_since: None,
            screen: has_screen.then(|| Box::new(screen())),
        }
    }

    pub fn has_screen(&self) -> bool {
        self.screen.is_some()
    }

    pub fn next_ping(&self) -> Instant {
        match (self.opening_pings, self.ping_mode) {
            (1.., _) => self.last_ping,
            (0, PingMode::BetweenGames) => self.last_ping + PACE_BETWEEN_GAMES,
            (0, _) => self.last_ping + PACE_IN_GAME,
        }
    }

    /// When to send a `wake`, unless something else is written first.
    pub fn next_wake(&self) -> Option<Instant> {
        self.screen.as_ref().filter(|_| self.ping_mode == PingMode::Racing)?.waking.next_frame()
    }

    /// When to give the socket up, unless something is heard.
    pub fn dead_at(&self) -> Option<Instant> {
        let allowed = match self.ping_mode {
            PingMode::BetweenGames => SILENCE_BETWEEN_GAMES,
            PingMode::InGame | PingMode::Racing => SILENCE_IN_GAME,
        };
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
        if let Some(screen) = &mut self.screen {
            screen.waking.pinged(self.last_heard, now);
        }
    }

    pub fn wrote(&mut self, now: Instant) {
        self.screen.iter_mut().for_each(|screen| screen.waking.wrote(now));
    }

    pub fn heard(&mut self, now: Instant) {
        (self.last_heard, self.silent_since) = (now, None);
    }

    /// The Ping that this Pong answers. Any other Pong is no sample.
    pub fn ponged(&mut self, payload: &[u8], now: Instant) -> Option<Ping> {
        let at = self.outstanding.iter().position(|ping| ping.nonce == payload)?;
        let ping = self.outstanding.remove(at)?;
        self.pongs.add(now - ping.sent);
        self.screen.iter_mut().for_each(|screen| screen.waking.ponged(ping.sent, now));
        Some(ping)
    }

    /// The `echo` to send behind a Pong's arrival, if any. The radio is awake then, as in a race.
    pub fn start_echo(&mut self, n: u32, now: Instant) -> Option<u32> {
        let screen = self.screen.as_mut().filter(|_| self.ping_mode == PingMode::BetweenGames)?;
        screen.echo.take_if(|(_, sent)| now - *sent > SILENCE_IN_GAME);
        screen.echo.is_none().then(|| screen.echo.insert((n, now)).0)
    }

    /// Whether this answers the `echo` that was sent.
    pub fn echoed(&mut self, n: u32, now: Instant) -> bool {
        let Some(screen) = &mut self.screen else { return false };
        let answered = screen.echo.take_if(|(sent, _)| *sent == n);
        answered.inspect(|&(_, sent)| screen.echoes.add(now - sent)).is_some()
    }

    /// From end to end, if the client answers `echo`.
    pub fn median(&self) -> Option<Duration> {
        self.screen.as_ref().and_then(|screen| screen.echoes.median()).or(self.pongs.median())
    }
}

impl RoundTrips {
    fn add(&mut self, round_trip: Duration) {
        self.samples.rotate_right(1);
        self.samples[0] = round_trip.as_micros().try_into().unwrap_or(u32::MAX);
        self.count = (self.count + 1).min(SAMPLES as u8);
    }

    /// Of an even number, the lower of the middle two.
    fn median(&self) -> Option<Duration> {
        let (mut samples, count) = (self.samples, usize::from(self.count));
        let (_, &mut median, _) = samples[..count].select_nth_unstable(count.checked_sub(1)? / 2);
        Some(Duration::from_micros(median.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    fn warmed_up(start: Instant) -> Pings {
        let mut pings = Pings::new(false, start);
        for n in 0..3 {
            assert_eq!(pings.next_ping(), start);
            pings.pinged([n; 8], None, start);
        }
        pings.heard(start);
        pings
    }

    #[test]
    fn three_pings_open_a_socket_and_then_one_comes_every_2_s_in_a_game_or_10_s_outside() {
        let start = Instant::now();
        let mut pings = warmed_up(start);
        assert_eq!(pings.next_ping(), start + 10_000 * MS);
        pings.ping_mode = PingMode::InGame;
        assert_eq!(pings.next_ping(), start + 2000 * MS);
    }

    #[test]
    fn a_link_that_dies_in_a_game_is_given_up_within_10_s() {
        let start = Instant::now();
        let mut pings = warmed_up(start);
        pings.ping_mode = PingMode::InGame;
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
        let mut pings = Pings::new(false, start);
        for (n, ms) in (0..).zip([900, 900, 900, 900, 900, 1, 2, 3, 4, 5, 6, 7, 800, 900]) {
            pings.pinged([n; 8], None, start);
            pings.ponged(&[n; 8], start + ms * MS);
        }
        assert_eq!(pings.median(), Some(5 * MS));
    }
}
