//! What a screen asks to have done, since it does no I/O itself.

use photofinish_protocol::{Command, Name, ReplayId};

use crate::solo_variant::Variant;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Send(Command),
    /// Take the seat back from the window that has it.
    RetakeSeat,
    /// Quit, and keep the seat.
    Quit,
    /// Give the seat up, and quit. The room still remembers the person.
    Leave,
    /// Join again under this name, as a watcher who wants to play or a guest who changes name.
    JoinAs(Name),
    /// Fetch a page of the room's history.
    FetchHistory {
        before: Option<i64>,
    },
    FetchReplay(ReplayId),
    /// Write the room's whole history to a file.
    SaveHistory,
    /// Remember whether the chat is muted.
    Mute(bool),
    /// Remember a solo time, in milliseconds.
    SaveSoloTime(Variant, u32),
}
