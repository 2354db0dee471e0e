//! Notices when another diver takes a piece from this diver's pads or heap.

use std::time::{Duration, Instant};

use photofinish_protocol::dr_shark::{Handle, Search};

const SHOWN: Duration = Duration::from_millis(1500);
/// For this long, a key was still meant for the piece that went.
const STILL_MEANT: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub struct PiecesTakenByOthers {
    /// What lay in each slot in the last view.
    slots: Vec<Option<Handle>>,
    went: Vec<(usize, Instant)>,
    /// The piece last pulled or picked, and whether another diver has taken it.
    asked: Option<(Handle, bool)>,
}

impl PiecesTakenByOthers {
    pub fn on_view(&mut self, search: &Search, now: Instant) {
        let heap = search.heap.iter().map(|found| Some(found.handle));
        let slots = search.reach.iter().copied().chain(heap).collect();
        self.went.retain(|&(_, at)| now < at + SHOWN);
        for (slot, handle) in std::mem::replace(&mut self.slots, slots).into_iter().enumerate() {
            if handle.is_some_and(|handle| search.gone.contains(&handle)) {
                self.went.push((slot, now));
            }
        }
        self.asked = self.asked.map(|(handle, _)| (handle, search.gone.contains(&handle)));
    }

    /// Notes a pull or a pick. `None` if the diver must have meant the piece that has just gone.
    pub fn ask_for(&mut self, piece: Handle, slot: usize, now: Instant) -> Option<Handle> {
        (!self.went_within(STILL_MEANT, slot, now)).then(|| self.asked.insert((piece, false)).0)
    }

    pub fn asked_piece_is_gone(&self) -> bool {
        self.asked.is_some_and(|(_, is_gone)| is_gone)
    }

    pub fn is_shown(&self, slot: usize, now: Instant) -> bool {
        self.went_within(SHOWN, slot, now)
    }

    fn went_within(&self, span: Duration, slot: usize, now: Instant) -> bool {
        self.went.iter().any(|&(from, at)| from == slot && now < at + span)
    }
}
