//! Models of the links that players have. The proxy and the simulation share them.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use rand::prelude::*;

const fn ms(ms: u64) -> Duration {
    Duration::from_millis(ms)
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Lag {
    pub round_trip: Duration,
    /// Each read's delay is off by up to this much, either way, evenly.
    pub jitter: Duration,
    pub doze: Option<Doze>,
    /// One in five of the server's larger packets, reveals among them, comes so much later.
    pub resend: Duration,
    /// A relay beside the server answers Pings itself.
    pub answers_pings: bool,
    /// How long after its Ping a reveal is on the screen.
    pub paint: Duration,
}

/// A radio that sleeps.
#[derive(Clone, Copy, Debug)]
pub struct Doze {
    /// This long without a packet either way.
    after: Duration,
    /// Asleep, it receives this often.
    cycle: Duration,
    /// Asleep, it takes this long to send.
    wake_up: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum RealLink {
    Wired,
    DozingWifi,
    #[value(name = "4g")]
    FourG,
    Overseas,
    Lossy,
    AnsweringProxy,
    SlowScreen,
}

impl RealLink {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wired => "wired",
            Self::DozingWifi => "dozing Wi-Fi",
            Self::FourG => "4G",
            Self::Overseas => "overseas",
            Self::Lossy => "lossy",
            Self::AnsweringProxy => "answering proxy",
            Self::SlowScreen => "slow screen",
        }
    }

    pub fn lag(self) -> Lag {
        let doze = |after, cycle, wake_up| {
            Some(Doze { after: ms(after), cycle: ms(cycle), wake_up: ms(wake_up) })
        };
        match self {
            Self::Wired => Lag::of_ms(10),
            Self::DozingWifi => Lag { doze: doze(200, 102, 5), ..Lag::of_ms(30) },
            Self::FourG => Lag { doze: doze(100, 320, 30), ..Lag::of_ms(60) },
            Self::Overseas => Lag::of_ms(280),
            Self::Lossy => Lag { resend: ms(250), ..Lag::of_ms(40) },
            Self::AnsweringProxy => Lag { answers_pings: true, ..Lag::of_ms(150) },
            Self::SlowScreen => Lag { paint: ms(80), ..Lag::of_ms(30) },
        }
    }
}

impl Lag {
    /// With 2 ms of jitter.
    pub fn of_ms(round_trip: u64) -> Self {
        Self { round_trip: ms(round_trip), jitter: ms(2), ..Self::default() }
    }

    pub fn one_way(self, rng: &mut impl Rng) -> Duration {
        let longest = self.round_trip / 2 + self.jitter;
        longest.saturating_sub(self.jitter.mul_f64(rng.random_range(0.0..=2.0)))
    }

    /// From the server to the player's radio, for a packet of this size.
    pub fn down(self, bytes: usize, rng: &mut impl Rng) -> Duration {
        let is_lost = !self.resend.is_zero() && bytes > 100 && rng.random_ratio(1, 5);
        self.one_way(rng) + if is_lost { self.resend } else { Duration::ZERO }
    }

    /// Whether modelling it needs the frames, which TLS hides.
    pub fn reads_frames(self) -> bool {
        self.answers_pings || !self.paint.is_zero()
    }
}

/// The player's end of one link.
#[derive(Debug)]
pub struct Radio {
    doze: Option<Doze>,
    started: Instant,
    /// The times of the latest packets, either way. Some may lie ahead.
    packets: VecDeque<Instant>,
}

impl Radio {
    pub fn new(lag: Lag, now: Instant) -> Self {
        Self { doze: lag.doze, started: now, packets: [now].into() }
    }

    /// When it takes in a packet that reaches it at this time.
    pub fn receive(&mut self, at: Instant) -> Instant {
        let wait = self.asleep_at(at).map_or(Duration::ZERO, |Doze { cycle, .. }| {
            cycle - Duration::from_nanos(((at - self.started).as_nanos() % cycle.as_nanos()) as u64)
        });
        self.note(at + wait)
    }

    /// When a packet leaves that it is given at this time.
    pub fn send(&mut self, at: Instant) -> Instant {
        self.note(at + self.asleep_at(at).map_or(Duration::ZERO, |doze| doze.wake_up))
    }

    fn asleep_at(&self, at: Instant) -> Option<Doze> {
        self.doze.filter(|doze| self.packets.iter().all(|&it| it > at || at - it > doze.after))
    }

    fn note(&mut self, packet: Instant) -> Instant {
        self.packets.push_front(packet);
        self.packets.truncate(16);
        packet
    }
}
