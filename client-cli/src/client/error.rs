//! What can stand between somebody and a room.

use std::io;

use photofinish_protocol::{Refusal, RefusalCode, RoomCode};
use rustls::Error::{InvalidCertificate, NoCertificatesPresented};
use url::Url;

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
    /// The key at the end of a host link is cut short.
    MalformedHostLink,
    /// A host link's key was refused, and joining without it failed in this way.
    AfterBadHostKey(Box<Error>),
    /// A host link is good, but every seat is a person's.
    NoSeatForHost,
    Unreachable {
        server: String,
        cause: String,
    },
    Untrusted {
        server: String,
        cause: String,
    },
    /// Unreachable by HTTPS, and not tried without, since it was once reached that way.
    HttpsOnly {
        server: String,
        cause: String,
    },
    /// It redirects from HTTPS to plain HTTP.
    Downgrade {
        server: String,
    },
    /// It asks for a create key, and the one at hand was not given for it.
    KeyWithheld {
        server: String,
    },
    WrongKey {
        server: String,
    },
    /// Something answered, but not as a Photofinish server does.
    NotPhotofinish {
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
        // The `source` of an `io::Error` skips the error that it wraps, which may be rustls's.
        let causes = std::iter::successors(Some(error), |&error| {
            let wrapped = error.downcast_ref::<io::Error>().and_then(io::Error::get_ref);
            wrapped.map(|wrapped| wrapped as _).or_else(|| error.source())
        });
        let root = causes.last().unwrap_or(error);
        let (server, cause) = (server.to_string(), root.to_string());
        if let Some(InvalidCertificate(_) | NoCertificatesPresented) = root.downcast_ref() {
            Self::Untrusted { server, cause }
        } else {
            Self::Unreachable { server, cause }
        }
    }

    /// Whether trying again may help.
    pub(super) fn is_temporary(&self) -> bool {
        match self {
            Self::Refused(refusal) => {
                matches!(refusal.code, RefusalCode::Busy | RefusalCode::RateLimited)
            }
            // A proxy or a hotel's portal may answer in the server's place for a while.
            Self::Unreachable { .. } | Self::Untrusted { .. } | Self::NotPhotofinish { .. } => true,
            _ => false,
        }
    }

    /// Whether the server is there, and asks to be tried later.
    pub fn is_busy(&self) -> bool {
        self.refusal_code() == Some(RefusalCode::Busy)
    }

    /// Whether joining under another name may work.
    pub fn needs_another_name(&self) -> bool {
        *self == Self::NoSeatForHost
            || matches!(self.refusal_code(), Some(RefusalCode::NameTaken | RefusalCode::BadName))
    }

    pub fn refusal_code(&self) -> Option<RefusalCode> {
        match self {
            Self::Refused(refusal) => Some(refusal.code),
            Self::AfterBadHostKey(error) => error.refusal_code(),
            _ => None,
        }
    }
}
