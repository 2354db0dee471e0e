//! Why the program exits with an error.

use std::io;

use photofinish_protocol::NameError;

use crate::client::{EndReason, Error};

#[derive(Debug)]
pub enum ExitError {
    NoTerminal,
    Io(io::Error),
    BadName(NameError),
    Ended(EndReason),
    /// The signal of this number stopped the program.
    Signal(u8),
}

impl From<EndReason> for ExitError {
    fn from(end: EndReason) -> Self {
        Self::Ended(end)
    }
}

impl From<Error> for ExitError {
    fn from(error: Error) -> Self {
        Self::Ended(EndReason::Failed(error))
    }
}

impl From<io::Error> for ExitError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
