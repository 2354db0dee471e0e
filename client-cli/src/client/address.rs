//! Parses server addresses, and the links of rooms, replays and challenges.

use std::str::FromStr;

use photofinish_protocol::{JoinKey, ReplayId, RoomCode, challenge::ChallengeId};
use url::{Position, Url};

use super::{Error, login::Login, typed_code};
use crate::redact::without_secrets;

pub(super) const DEFAULT_PORT: u16 = 8080;
const KEY_DIGITS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress {
    /// The base URLs that a typed address may mean, HTTPS first. Each ends with a slash.
    candidates: Vec<Url>,
    pub(super) login: Option<Login>,
}

/// A room's code, and its server if a whole link was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomLink {
    pub code: RoomCode,
    pub server: Option<ServerAddress>,
    /// From a host link, which ends with `#host=KEY`.
    pub host_key: Option<JoinKey>,
    /// From a person's private link, which ends with `#me=KEY`.
    pub person_key: Option<JoinKey>,
}

/// A replay's id, and its server if a whole link was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayLink {
    pub id: ReplayId,
    pub server: Option<ServerAddress>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChallengeLink {
    /// `None` if the link was cut short.
    pub id: Option<ChallengeId>,
    pub server: ServerAddress,
}

/// A link that is taken apart, so that its last segments can be read as a room or a replay.
struct Link {
    scheme: String,
    user_and_password: Option<(String, String)>,
    host: String,
    port: Option<u16>,
    segments: Vec<String>,
}

impl ServerAddress {
    pub fn candidates(&self) -> &[Url] {
        &self.candidates
    }

    /// Takes the password of `other` if it has none. It still goes only to the origin of `other`.
    pub fn or_login_of(self, other: Self) -> Self {
        Self { login: self.login.or(other.login), ..self }
    }

    /// True for an address such as the server prints at its start. It has a scheme or a port,
    /// which a misspelt command or code has not, and no route of a room.
    pub fn is_only_a_server(typed: &str) -> bool {
        Link::parse(typed).is_some_and(|link| {
            let has_route = link.segments.iter().any(|it| is_room_route(it) || it == "replay")
                || link.challenge().is_some();
            let is_address = !link.scheme.is_empty() || link.port.is_some();
            is_address && !has_route && link.room().is_none() && link.server(0).is_some()
        })
    }
}

/// The link of a room, a replay or a challenge names its server too.
impl FromStr for ServerAddress {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let address = Link::parse(typed).and_then(|link| {
            let has_target = link.routed_room().is_some()
                || link.replay().is_some()
                || link.challenge().is_some();
            link.server(if has_target { 2 } else { 0 })
        });
        address.ok_or_else(|| Error::BadAddress { typed: without_secrets(typed) })
    }
}

/// Takes a code or a link, alone or in a sentence. A link wins over a code, and a text that names
/// two rooms is refused.
impl FromStr for RoomLink {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let text = typed_code::normalised(typed);
        let (links, words): (Vec<_>, Vec<_>) =
            text.split(' ').partition(|word| word.find('/').is_some_and(|at| at > 0));
        let mut rooms = Vec::new();
        for word in links {
            if let Some((code, server)) = Link::parse(word).and_then(|link| link.room()) {
                let key = |label, error| {
                    let typed = link_in(word).split_once(label).map(|(_, key)| key);
                    typed.map(|typed| link_key(typed).ok_or(error)).transpose()
                };
                let host_key = key("#host=", Error::MalformedHostLink)?;
                let person_key = key("#me=", Error::MalformedPrivateLink)?;
                rooms.push(Self { code, server: Some(server), host_key, person_key });
            }
        }
        if rooms.is_empty() {
            let codes = typed_code::whole(&text)
                .map_or_else(|| typed_code::in_sentence(&words.join(" ")), |code| vec![code]);
            let bare = |code| Self { code, server: None, host_key: None, person_key: None };
            rooms.extend(codes.into_iter().map(bare));
        }
        let only = rooms.first().filter(|first| rooms.iter().all(|it| it.code == first.code));
        only.cloned().ok_or_else(|| Error::BadCode { typed: without_secrets(typed) })
    }
}

impl FromStr for ReplayLink {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let text = typed_code::normalised(typed);
        let linked = |word| {
            let link = Link::parse(word)?;
            Some(Self { id: link.replay()?, server: Some(link.server(2)?) })
        };
        let bare = link_in(&text).parse().ok().map(|id| Self { id, server: None });
        bare.or_else(|| text.split(' ').find_map(linked))
            .ok_or_else(|| Error::BadReplay { typed: without_secrets(typed) })
    }
}

impl ChallengeLink {
    /// Finds the link alone or in a sentence.
    pub fn find(typed: &str) -> Option<Self> {
        typed_code::normalised(typed).split(' ').find_map(|word| {
            let link = Link::parse(word)?;
            Some(Self { id: link.challenge()?.parse().ok(), server: link.server(2)? })
        })
    }
}

fn link_key(typed: &str) -> Option<JoinKey> {
    let bits = u128::from_str_radix(typed, 16).ok().filter(|_| typed.len() == KEY_DIGITS);
    bits.map(JoinKey::from_random)
}

fn is_room_route(segment: &str) -> bool {
    ["r", "tv", "ws"].contains(&&*segment.to_lowercase())
}

/// Takes off the punctuation around a link, and a label before its scheme, as in `Link:https://…`.
fn link_in(word: &str) -> &str {
    let before_scheme = word.split_once("://").map_or("", |(before, _)| before);
    let label = before_scheme.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    // Brackets may be an IPv6 address's.
    word[label.len()..]
        .trim_start_matches(|c: char| !c.is_alphanumeric() && !"[/".contains(c))
        .trim_end_matches(|c: char| !c.is_alphanumeric() && !"]/=".contains(c))
}

impl Link {
    fn parse(typed: &str) -> Option<Self> {
        let typed = link_in(typed);
        let (scheme, rest) = typed.split_once("://").unwrap_or(("", typed));
        // Under a made-up scheme, since `Url` would drop a typed `:80` or `:443` as the default.
        let url = Url::parse(&format!("typed://{rest}")).ok()?;
        let has_user = !url.username().is_empty() || url.password().is_some();
        // A password with `/`, `?` or `#` in it would be read in part as a host and a port.
        let is_misread = url.path().contains('@')
            || (url[Position::AfterPath..].contains('@') && (has_user || url.port().is_some()));
        // With no scheme, a password could be sent in the clear to a server that has HTTPS.
        if is_misread || (has_user && scheme.is_empty()) {
            return None;
        }
        let password = url.password().unwrap_or_default();
        Some(Self {
            scheme: scheme.to_lowercase(),
            user_and_password: has_user.then(|| (url.username().into(), password.into())),
            host: url.host_str()?.into(),
            port: url.port(),
            segments: url.path().split('/').filter(|it| !it.is_empty()).map(Into::into).collect(),
        })
    }

    fn routed_room(&self) -> Option<RoomCode> {
        let [route, code] = self.segments.last_chunk()?;
        typed_code::whole(code).filter(|_| is_room_route(route))
    }

    /// From `/r/KRTBM`, or from `/KRTBM` alone.
    fn room(&self) -> Option<(RoomCode, ServerAddress)> {
        match self.routed_room() {
            Some(code) => Some((code, self.server(2)?)),
            None => Some((typed_code::without_vowels(self.segments.last()?)?, self.server(1)?)),
        }
    }

    fn replay(&self) -> Option<ReplayId> {
        let [route, id] = self.segments.last_chunk()?;
        id.parse().ok().filter(|_| route == "replay")
    }

    /// A challenge's id, or the start of one.
    fn challenge(&self) -> Option<&str> {
        let [route, id] = self.segments.last_chunk()?;
        let is_id = id.bytes().all(|it| it.is_ascii_hexdigit());
        (route == "c" && is_id).then_some(id)
    }

    /// The server under which the link's last `route_segments` lie.
    fn server(&self, route_segments: usize) -> Option<ServerAddress> {
        let own = &self.segments[..self.segments.len() - route_segments];
        let path: String = own.iter().map(|part| format!("{part}/")).collect();
        let guesses = match (&*self.scheme, self.port) {
            ("https" | "wss", port) => vec![("https", port)],
            ("http" | "ws", port) => vec![("http", port)],
            ("", None) => vec![("https", None), ("http", Some(DEFAULT_PORT)), ("http", None)],
            ("", port) => vec![("https", port), ("http", port)],
            _ => return None,
        };
        let base = |(scheme, port): (&str, Option<u16>)| {
            let port = port.map(|port| format!(":{port}")).unwrap_or_default();
            Url::parse(&format!("{scheme}://{}{port}/{path}", self.host)).ok()
        };
        let candidates: Vec<_> = guesses.into_iter().map(base).collect::<Option<_>>()?;
        let login = self.user_and_password.as_ref();
        let login = login.and_then(|(user, password)| Login::new(&candidates[0], user, password));
        Some(ServerAddress { candidates, login })
    }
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
            ("https://host/phtfn", "https://host/phtfn/"),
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
            (&*link.id.to_string(), &*candidates_of(&link.server.unwrap())),
            (id, "https://host/games/")
        );
        assert_eq!(id.to_uppercase().parse(), Ok(ReplayLink { id: link.id, server: None }));
        for typed in ["", "KRTBM", "http://host/r/KRTBM", "../../healthz"] {
            assert_eq!(typed.parse::<ReplayLink>(), Err(Error::BadReplay { typed: typed.into() }));
        }
    }

    #[test]
    fn a_challenge_is_found_in_a_sentence_and_is_no_server() {
        let id = "0123456789abcdef0123456789abcdef";
        let typed = &format!("https://host/games/c/{id}");
        let link = ChallengeLink::find(&format!("Beat my time: <{typed}>!")).unwrap();
        assert_eq!(
            (&*link.id.unwrap().to_string(), &*candidates_of(&link.server)),
            (id, "https://host/games/")
        );
        assert_eq!(ChallengeLink::find(&typed[..30]).unwrap().id, None);
        assert!(!ServerAddress::is_only_a_server(typed));
        for other in ["KRTBM", "https://host/c/r/KRTBM", "https://host/c/", "https://host/c/x%2F.."]
        {
            assert_eq!(ChallengeLink::find(other), None, "{other}");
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
    fn a_private_link_gives_its_key_unless_it_is_cut_short() {
        let key = "0123456789abcdef0123456789abcdef";
        let read = |key: &str| format!("http://host/r/KRTBM#me={key}").parse::<RoomLink>();
        assert_eq!(read(key).unwrap().person_key.unwrap().as_str(), key);
        assert_eq!(read(&key[..31]), Err(Error::MalformedPrivateLink));
    }

    #[test]
    fn a_password_is_decoded_kept_out_of_the_urls_and_bound_to_its_origin() {
        let link: RoomLink = "<https://Aladdin:open%20sesame@host/games/r/KRTBM>".parse().unwrap();
        let address = link.server.unwrap();
        assert_eq!(candidates_of(&address), "https://host/games/");
        let header = |url: &str| address.login.as_ref()?.header_for(&url.parse().unwrap());
        assert_eq!(header("https://host/games/").unwrap(), "Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==");
        for other in ["http://host/games/", "https://host:8443/games/", "https://a.host/games/"] {
            assert_eq!(header(other), None, "{other}");
        }
        assert!(!format!("{address:?}").contains("QWxh"));
    }

    #[test]
    fn a_password_that_would_be_misread_as_a_host_is_refused_unseen() {
        for password in ["12/34", "12#34", "12?34", "a@b#c"] {
            assert_eq!(
                format!("https://me:{password}@host").parse::<ServerAddress>(),
                Err(Error::BadAddress { typed: "https://…@host".into() })
            );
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
    fn a_room_is_read_as_the_table_of_both_clients_says() {
        let table = include_str!("../../../tests/fixtures/typed-codes.json");
        for case in serde_json::from_str::<Vec<serde_json::Value>>(table).unwrap() {
            let link = case["typed"].as_str().unwrap().parse::<RoomLink>().ok();
            let code = link.as_ref().map(|it| it.code.to_string());
            let server =
                link.as_ref().and_then(|it| Some(it.server.as_ref()?.candidates[0].as_str()));
            let host_key = link.as_ref().and_then(|it| Some(it.host_key.as_ref()?.as_str()));
            let meant = ["code", "server", "host_key"].map(|field| case[field].as_str());
            assert_eq!([code.as_deref(), server, host_key], meant, "{case}");
        }
    }

    #[test]
    fn a_server_alone_is_told_from_a_room_and_from_a_word() {
        for typed in ["http://192.168.1.20:8080", "https://host/games/", "localhost:8080"] {
            assert!(ServerAddress::is_only_a_server(typed), "{typed}");
        }
        for typed in ["crate", "http://host/KRTBM", "http://host/r/KRTB", "ftp://host", ""] {
            assert!(!ServerAddress::is_only_a_server(typed), "{typed}");
        }
    }
}
