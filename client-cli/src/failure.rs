//! Why the program exits with an error.

use std::io;

use photofinish_protocol::NameError;

use crate::client::{End, Error};

#[derive(Debug)]
pub enum Failure {
    NoTerminal,
    Io(io::Error),
    BadName(NameError),
    Ended(End),
    /// By the signal of this number.
    Stopped(u8),
}

impl From<End> for Failure {
    fn from(end: End) -> Self {
        Self::Ended(end)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Ended(End::Failed(error))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
