//! The client library's error type.

use std::io;

use photofinish_protocol::{Refusal, RefusalCode, RoomCode};
use rustls::Error::{InvalidCertificate, NoCertificatesPresented};
use url::Url;

/// `Lang::error` gives each its message.
#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    /// The text is not a server's address.
    BadAddress { typed: String },
    /// The text is neither a room's code nor its link.
    BadCode { typed: String },
    /// The text is neither a replay's id nor its link.
    BadReplay { typed: String },
    /// The key at the end of a host link is incomplete.
    MalformedHostLink,
    /// The key at the end of a private link is incomplete.
    MalformedPrivateLink,
    /// A host link's key was refused, and joining without it failed in this way.
    AfterBadHostKey(Box<Error>),
    /// The host link is valid, but the room is full and has no bot to remove.
    NoSeatForHost,
    /// The connection failed, or timed out.
    Unreachable { server: String, cause: String },
    /// The server's certificate was rejected.
    Untrusted { server: String, cause: String },
    /// HTTPS failed, and plain HTTP was not tried because the server has used HTTPS before.
    HttpsOnly { server: String, cause: String },
    /// The server redirects from HTTPS to plain HTTP.
    Downgrade { server: String },
    /// The server asks for a create key, and the user's key was given for another server.
    KeyWithheld { server: String },
    /// The server refused the create key that was sent.
    WrongKey { server: String },
    /// A proxy asks for a user and a password, and none was given for its origin.
    NeedsPassword { server: String },
    /// A proxy refused the user and password that were sent.
    WrongPassword { server: String },
    /// Something answered, but not as a Photofinish server does.
    NotPhotofinish { server: String, status: u16 },
    /// The server has no room with this code.
    NoSuchRoom { server: String, code: RoomCode },
    /// Any other refusal from the server.
    Refused(Refusal),
    /// A view holds something that this version cannot read.
    Outdated,
}

impl Error {
    /// Keeps only the root cause of `error`, since the outer errors repeat the address.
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

    pub(super) fn is_temporary(&self) -> bool {
        match self {
            Self::Refused(refusal) => {
                refusal.code == RefusalCode::RateLimited || self.is_busy() || self.is_resting()
            }
            // A proxy or a hotel's portal may answer in the server's place for a while.
            Self::Unreachable { .. } | Self::Untrusted { .. } | Self::NotPhotofinish { .. } => true,
            _ => false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.refusal_code() == Some(RefusalCode::Busy)
    }

    /// Whether the room waits for one of its people before it lets anybody else in.
    pub fn is_resting(&self) -> bool {
        self.refusal_code() == Some(RefusalCode::RoomResting)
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
