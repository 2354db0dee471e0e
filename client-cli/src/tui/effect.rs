//! What a screen asks to have done, since it does no I/O itself.

use photofinish_protocol::Command;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Send(Command),
    /// Take the seat back from the window that has it.
    RetakeSeat,
    /// Quit, and keep the seat.
    Quit,
    /// Give the seat up, and quit.
    Leave,
    /// Remember whether the chat is muted.
    Mute(bool),
    /// Remember a solo time, in milliseconds.
    SaveSoloTime(u32),
}
