//! A copy of the server's view, kept current by its patches.

use std::time::{Duration, Instant};

use photofinish_protocol::{Guest, GuestId, Person, PersonStatus, PlayerId, Token, View, Wait};
use serde_json::Value;

use super::{Event, readable::read_view};

/// The room's state after one message from the server.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub view: View,
    pub role: Role,
    pub clock: GameClock,
}

impl Snapshot {
    /// This client among the room's people.
    pub fn person(&self) -> Option<&Person> {
        self.view.room.people.iter().find(|person| Some(person.id) == self.role.player())
    }

    /// This client among those who wait.
    pub fn guest(&self) -> Option<&Guest> {
        self.view.room.waiting.iter().find(|guest| match self.role {
            Role::Player(me) => guest.person == me,
            Role::Guest(me) => guest.id == me,
            Role::Watcher => false,
        })
    }

    pub fn waits_for(&self) -> Option<Wait> {
        self.guest()?.waits_for
    }

    pub fn sits_out(&self) -> bool {
        self.person().is_some_and(|me| me.status == PersonStatus::SittingOut)
    }

    pub fn is_host(&self) -> bool {
        self.role.player().is_some_and(|me| self.view.room.host == Some(me))
    }

    pub fn is_founder(&self) -> bool {
        self.role.player().is_some_and(|me| self.view.room.founder == Some(me))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// One of the room's people, with a seat or without.
    Player(PlayerId),
    /// Watches until the host says whether they are the person whose name they gave.
    Guest(GuestId),
    Watcher,
}

impl Role {
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Self::Player(id) => Some(id),
            Self::Guest(_) | Self::Watcher => None,
        }
    }
}

/// The room's game clock: the server's last reading, plus the monotonic time since.
#[derive(Clone, Copy, Debug)]
pub struct GameClock {
    pub reading_ms: u64,
    pub read_at: Instant,
    /// How many times faster than real time it runs. 0 while it stands still.
    pub rate: u32,
}

impl GameClock {
    pub fn rate_in(view: &View) -> u32 {
        if view.room.paused.is_some() { 0 } else { view.room.hurry.unwrap_or(1) }
    }

    /// In milliseconds.
    pub fn reading(self, now: Instant) -> u64 {
        let since = now.duration_since(self.read_at).saturating_mul(self.rate);
        self.reading_ms.saturating_add(since.as_millis() as u64)
    }

    pub fn stopped(self, now: Instant) -> Self {
        Self { reading_ms: self.reading(now), read_at: now, rate: 0 }
    }

    /// The time left at `now` before a deadline of the view.
    pub fn until(self, deadline_ms: u64, now: Instant) -> Duration {
        Duration::from_millis(deadline_ms.saturating_sub(self.reading(now)))
    }
}

/// Holds the view as JSON, so that patches to fields that this version lacks still apply.
#[derive(Debug)]
pub(super) struct PatchedView {
    json: Value,
    seq: u64,
    /// The role in the welcome. It is used only while the view has no `me`.
    role: Role,
    token: Option<Token>,
    /// True if the last view could be read.
    is_shown: bool,
    has_been_partial: bool,
}

/// The copy is out of step with the server, and needs a new welcome.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct PatchFailed;

impl PatchedView {
    pub fn new(json: Value, seq: u64, role: Role, token: Option<Token>) -> Self {
        Self { json, seq, role, token, is_shown: false, has_been_partial: false }
    }

    pub fn patch(&mut self, seq: u64, ops: &json_patch::Patch) -> Result<(), PatchFailed> {
        if self.seq.checked_add(1) != Some(seq) {
            return Err(PatchFailed);
        }
        self.seq = seq;
        json_patch::patch(&mut self.json, ops).map_err(|_| PatchFailed)
    }

    /// The events that tell of the view as it now is.
    pub fn events(&mut self, reading_ms: u64) -> Vec<Event> {
        let read = read_view(&self.json);
        let was_shown = std::mem::replace(&mut self.is_shown, read.is_some());
        let Some(read) = read else { return vec![Event::Unreadable] };
        let rate = GameClock::rate_in(&read.view);
        let clock = GameClock { reading_ms, read_at: Instant::now(), rate };
        let role = read.view.me.as_ref().map_or(self.role, |me| Role::Player(me.id));
        let room = Box::new(Snapshot { view: read.view, role, clock });
        let mut events = vec![match was_shown {
            true => Event::Changed(room),
            false => Event::Welcome { token: self.token.clone(), room },
        }];
        if read.is_partial && !std::mem::replace(&mut self.has_been_partial, true) {
            events.push(Event::PartlyReadable);
        }
        events
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn timers_follow_the_game_clock_and_stand_still_with_it() {
        let (read_at, second) = (Instant::now(), Duration::from_secs(1));
        let clock = GameClock { reading_ms: 60_000, read_at, rate: 1 };
        assert_eq!(clock.until(63_000, read_at + second), 2 * second);
        assert_eq!(clock.until(63_000, read_at + 9 * second), Duration::ZERO);
        let left = |rate| GameClock { rate, ..clock }.until(69_000, read_at + second);
        assert_eq!([left(0), left(4)], [9 * second, 5 * second]);
    }
}
