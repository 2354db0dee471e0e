//! Keeps a phone's radio awake during races, with small frames at a steady rate.
//!
//! A radio dozes after 100 to 200 ms of silence, and then needs a moment before it can send a claim.
//! No echo measures that moment.

use std::time::{Duration, Instant};

const WAKE_EVERY: Duration = Duration::from_millis(75);
/// After this much silence, any radio that dozes has done so.
const SILENCE: Duration = Duration::from_millis(500);
/// The least that a dozing radio adds to a round trip is more than this.
const WAKE_UP: Duration = Duration::from_millis(4);
/// How many Pings must come back promptly after silence, for a link to be spared.
const PROMPT_PINGS: u8 = 4;

#[derive(Debug)]
pub struct Waking {
    /// When a frame last went either way.
    last_frame: Instant,
    /// The last Ping that was sent after silence.
    probe: Option<Instant>,
    quickest: Duration,
    /// `None` once a Ping has come back late after silence.
    prompt_pings: Option<u8>,
}

impl Waking {
    pub fn new(now: Instant) -> Self {
        Self { last_frame: now, probe: None, quickest: Duration::MAX, prompt_pings: Some(0) }
    }

    /// When to send a frame, if a race could open. `None` for a link that is seen never to doze.
    pub fn next_frame(&self) -> Option<Instant> {
        let may_doze = self.prompt_pings.is_none_or(|prompt| prompt < PROMPT_PINGS);
        may_doze.then(|| self.last_frame + WAKE_EVERY)
    }

    /// A frame was written. Those that are read do not count here, as they left the phone a while ago.
    pub fn wrote(&mut self, now: Instant) {
        self.last_frame = now;
    }

    /// Call it before [`Self::wrote`]. `heard` is when a frame was last read.
    pub fn pinged(&mut self, heard: Instant, now: Instant) {
        if now - self.last_frame.max(heard) >= SILENCE {
            self.probe = Some(now);
        }
    }

    pub fn ponged(&mut self, sent: Instant, now: Instant) {
        let round_trip = now - sent;
        self.quickest = self.quickest.min(round_trip);
        if self.probe.take_if(|probe| *probe == sent).is_some() {
            let prompt = self.prompt_pings.filter(|_| round_trip <= self.quickest + WAKE_UP);
            self.prompt_pings = prompt.map(|prompt| prompt.saturating_add(1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether waking frames are sent after an opening Ping of 30 ms, and then these, 10 s apart.
    fn is_kept_awake(round_trips_ms: &[u64]) -> bool {
        let start = Instant::now();
        let mut waking = Waking::new(start);
        for (n, &ms) in (0..).zip([30].iter().chain(round_trips_ms)) {
            let sent = start + Duration::from_secs(10 * n);
            waking.pinged(start, sent);
            waking.wrote(sent);
            waking.ponged(sent, sent + Duration::from_millis(ms));
        }
        waking.next_frame().is_some()
    }

    #[test]
    fn only_a_link_that_has_always_answered_promptly_after_silence_is_spared() {
        assert!(is_kept_awake(&[30, 31, 33]));
        assert!(!is_kept_awake(&[30, 31, 33, 29]));
        assert!(is_kept_awake(&[30, 31, 33, 29, 90]));
        assert!(is_kept_awake(&[36, 30, 30, 30, 30, 30]));
    }
}
