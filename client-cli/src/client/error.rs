//! What can stand between somebody and a room.

use std::fmt;

use photofinish_protocol::{Refusal, RefusalCode, RoomCode};
use url::Url;

use crate::text::Lang;

/// Why a room could not be reached. [`Lang::error`] says what to do about it.
#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    BadAddress {
        typed: String,
    },
    BadCode {
        typed: String,
    },
    BadReplay {
        typed: String,
    },
    Unreachable {
        server: String,
        cause: String,
    },
    Untrusted {
        server: String,
        cause: String,
    },
    /// Something answered, but not as a Photofinish server does.
    Stranger {
        server: String,
        status: u16,
    },
    NoSuchRoom {
        server: String,
        code: RoomCode,
    },
    Refused(Refusal),
    /// The view holds something that this version cannot read.
    Outdated,
}

impl Error {
    /// Keeps only the root of `error`: the layers above it repeat the address.
    pub(super) fn transport(server: &Url, error: &(dyn std::error::Error + 'static)) -> Self {
        let root = std::iter::successors(Some(error), |error| error.source()).last();
        let (server, cause) = (server.to_string(), root.unwrap_or(error).to_string());
        // By now rustls's error is wrapped in `io::Error`s, whose `source` skips what they hold.
        if cause.contains("peer certificate") {
            Self::Untrusted { server, cause }
        } else {
            Self::Unreachable { server, cause }
        }
    }

    /// Whether the server is there, and asks to be tried later.
    pub fn is_busy(&self) -> bool {
        self.refusal_code() == Some(RefusalCode::Busy)
    }

    pub fn refusal_code(&self) -> Option<RefusalCode> {
        match self {
            Self::Refused(refusal) => Some(refusal.code),
            _ => None,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Lang::En.error(self))
    }
}

impl std::error::Error for Error {}
