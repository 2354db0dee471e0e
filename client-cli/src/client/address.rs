//! Parses server addresses, room links and replay links.

use std::str::FromStr;

use photofinish_protocol::{JoinKey, ReplayId, RoomCode};
use url::Url;

use super::Error;
use crate::redact::without_secrets;

pub(super) const DEFAULT_PORT: u16 = 8080;
const SHORTEST_REPLAY_ID: usize = 16;
const HOST_KEY_DIGITS: usize = 32;

/// The base URLs that a typed address may mean, HTTPS first. Each ends with a slash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress(Vec<Url>);

/// A room's code, and its server if a whole link was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomLink {
    pub code: RoomCode,
    pub server: Option<ServerAddress>,
    /// From a host link, which ends with `#host=KEY`.
    pub host_key: Option<JoinKey>,
}

/// A replay's id, and its server if a whole link was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayLink {
    pub id: ReplayId,
    pub server: Option<ServerAddress>,
}

enum LinkTarget {
    Room(RoomCode),
    Replay(ReplayId),
}

impl ServerAddress {
    pub fn candidates(&self) -> &[Url] {
        &self.0
    }
}

impl FromStr for ServerAddress {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let address = parse_link(typed).map(|(address, _)| address);
        address.ok_or_else(|| Error::BadAddress { typed: without_secrets(typed) })
    }
}

impl FromStr for RoomLink {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        if let Ok(code) = trim_punctuation(typed).parse() {
            return Ok(Self { code, server: None, host_key: None });
        }
        match parse_link(typed) {
            Some((server, Some(LinkTarget::Room(code)))) => {
                let host_key =
                    trim_punctuation(typed).split_once("#host=").map(|(_, key)| host_key(key));
                Ok(Self { code, server: Some(server), host_key: host_key.transpose()? })
            }
            _ => Err(Error::BadCode { typed: without_secrets(typed) }),
        }
    }
}

impl FromStr for ReplayLink {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        match (replay_id(trim_punctuation(typed)), parse_link(typed)) {
            (Some(id), _) => Ok(Self { id, server: None }),
            (_, Some((server, Some(LinkTarget::Replay(id))))) => {
                Ok(Self { id, server: Some(server) })
            }
            _ => Err(Error::BadReplay { typed: without_secrets(typed) }),
        }
    }
}

fn host_key(typed: &str) -> Result<JoinKey, Error> {
    let bits = u128::from_str_radix(typed, 16).ok().filter(|_| typed.len() == HOST_KEY_DIGITS);
    bits.map(JoinKey::from_random).ok_or(Error::MalformedHostLink)
}

fn replay_id(typed: &str) -> Option<ReplayId> {
    let is_id = typed.len() >= SHORTEST_REPLAY_ID && typed.bytes().all(|it| it.is_ascii_hexdigit());
    is_id.then(|| ReplayId(typed.to_lowercase()))
}

/// A link copied out of a sentence may have punctuation around it.
fn trim_punctuation(typed: &str) -> &str {
    typed.trim_matches(|c: char| c.is_whitespace() || "<>()\"'«».,!".contains(c))
}

fn parse_link(typed: &str) -> Option<(ServerAddress, Option<LinkTarget>)> {
    let typed = trim_punctuation(typed);
    let (scheme, rest) = typed.split_once("://").unwrap_or(("", typed));
    // Parse under a made-up scheme, since `Url` would drop a typed `:80` or `:443` as the default.
    let url = Url::parse(&format!("typed://{rest}")).ok()?;
    // A password with a slash in it would be read as a port and a path.
    let has_user =
        !url.username().is_empty() || url.password().is_some() || url.path().contains('@');
    let host = url.host_str().filter(|_| !has_user)?;

    let mut segments: Vec<_> = url.path().split('/').filter(|part| !part.is_empty()).collect();
    let target = match segments[..] {
        [.., route, code] if ["r", "ws"].contains(&&*route.to_lowercase()) => {
            code.parse().ok().map(LinkTarget::Room)
        }
        [.., "replay", id] => replay_id(id).map(LinkTarget::Replay),
        _ => None,
    };
    if target.is_some() {
        segments.truncate(segments.len() - 2);
    }
    let path: String = segments.iter().map(|part| format!("{part}/")).collect();

    let guesses = match (&*scheme.to_lowercase(), url.port()) {
        ("https" | "wss", port) => vec![("https", port)],
        ("http" | "ws", port) => vec![("http", port)],
        ("", None) => vec![("https", None), ("http", Some(DEFAULT_PORT)), ("http", None)],
        ("", port) => vec![("https", port), ("http", port)],
        _ => return None,
    };
    let base = |(scheme, port): (&str, Option<u16>)| {
        let port = port.map(|port| format!(":{port}")).unwrap_or_default();
        Url::parse(&format!("{scheme}://{host}{port}/{path}")).ok()
    };
    Some((ServerAddress(guesses.into_iter().map(base).collect::<Option<_>>()?), target))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn candidates_of(address: &ServerAddress) -> String {
        address.candidates().iter().map(Url::as_str).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_server_is_given_in_any_usual_form() {
        for (typed, meant) in [
            ("host", "https://host/ http://host:8080/ http://host/"),
            (" Host:8080 ", "https://host:8080/ http://host:8080/"),
            ("host:80", "https://host:80/ http://host/"),
            ("[::1]:9", "https://[::1]:9/ http://[::1]:9/"),
            ("https://host/games/", "https://host/games/"),
            ("HTTPS://host/games", "https://host/games/"),
            ("wss://host/games", "https://host/games/"),
            ("ws://host:81/ws/KRTBM", "http://host:81/"),
            ("http://café.example", "http://xn--caf-dma.example/"),
        ] {
            assert_eq!(candidates_of(&typed.parse().unwrap()), meant, "{typed}");
        }
    }

    #[test]
    fn a_replay_is_named_by_its_link_or_its_id() {
        let id = "0123456789abcdef0123456789abcdef";
        let link: ReplayLink = format!("<https://host/games/replay/{id}?a>.").parse().unwrap();
        assert_eq!(
            (&*link.id.0, &*candidates_of(&link.server.unwrap())),
            (id, "https://host/games/")
        );
        assert_eq!(id.to_uppercase().parse(), Ok(ReplayLink { id: link.id, server: None }));
        for typed in ["", "KRTBM", "http://host/r/KRTBM", "../../healthz"] {
            assert_eq!(typed.parse::<ReplayLink>(), Err(Error::BadReplay { typed: typed.into() }));
        }
    }

    #[test]
    fn a_host_link_gives_its_key_unless_it_is_cut_short() {
        let key = "0123456789abcdef0123456789abcdef";
        let read = |key: &str| format!("<http://host/r/KRTBM#host={key}>.").parse::<RoomLink>();
        assert_eq!(read(&key.to_uppercase()).unwrap().host_key.unwrap().as_str(), key);
        for cut in ["", &key[..31]] {
            assert_eq!(read(cut), Err(Error::MalformedHostLink));
        }
    }

    #[test]
    fn what_is_no_address_is_refused() {
        for typed in ["", "two words", "ftp://host", "host:port", "http://"] {
            assert_eq!(
                typed.parse::<ServerAddress>(),
                Err(Error::BadAddress { typed: typed.into() })
            );
        }
        for typed in ["me:secret@host", "me:12/34@host"] {
            assert_eq!(
                typed.parse::<ServerAddress>(),
                Err(Error::BadAddress { typed: "…@host".into() })
            );
        }
    }

    #[test]
    fn a_code_or_a_whole_link_names_the_same_room() {
        for (typed, server) in [
            ("krtbm", None),
            (" KRT BM ", None),
            ("KRT-BM", None),
            ("http://host:8080/r/KRTBM", Some("http://host:8080/")),
            ("<https://host/games/r/krtbm/?from=chat#top>", Some("https://host/games/")),
            ("https://host/r/KRTBM.", Some("https://host/")),
            ("host:81/r/KRTBM", Some("https://host:81/ http://host:81/")),
        ] {
            let link: RoomLink = typed.parse().unwrap();
            assert_eq!(link.code.to_string(), "KRTBM", "{typed}");
            assert_eq!(link.server.as_ref().map(candidates_of).as_deref(), server, "{typed}");
        }
        for typed in ["", "KRTB", "http://host/", "http://host/r/KRTBMM"] {
            assert_eq!(typed.parse::<RoomLink>(), Err(Error::BadCode { typed: typed.into() }));
        }
    }
}
