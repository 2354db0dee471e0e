//! Reads the headers that proxies add.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;

pub(super) const FORWARDED_FOR: &str = "x-forwarded-for";

/// The items of a header. One that is not text reads as empty, and spoils no other.
pub(super) fn list<'a>(
    headers: &'a HeaderMap,
    name: &str,
) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
    let lines = headers.get_all(name).into_iter();
    let items = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    items.map(|item| str::from_utf8(item).unwrap_or_default().trim())
}

/// The hop that the nearest proxy wrote.
pub(super) fn last_address(headers: &HeaderMap, name: &str) -> Option<IpAddr> {
    forwarded_address(list(headers, name).next_back()?)
}

/// Some proxies add the port, or brackets.
pub(super) fn forwarded_address(hop: &str) -> Option<IpAddr> {
    let with_port = hop.parse().ok().map(|address: SocketAddr| address.ip());
    with_port.or_else(|| hop.trim_matches(['[', ']']).parse().ok()).map(|it| it.to_canonical())
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    #[test]
    fn the_last_hop_is_read_whatever_a_visitor_put_before_it() {
        for (header, address) in [
            (&b"\xff, 203.0.113.7"[..], "203.0.113.7"),
            (b"unknown,203.0.113.7:4711", "203.0.113.7"),
            (b"[2001:db8::1]", "2001:db8::1"),
            (b"[2001:db8::1]:443", "2001:db8::1"),
            (b"::ffff:203.0.113.7", "203.0.113.7"),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert(FORWARDED_FOR, HeaderValue::from_bytes(header).unwrap());
            assert_eq!(last_address(&headers, FORWARDED_FOR), address.parse().ok());
        }
    }

    #[test]
    fn nothing_garbled_before_the_last_hop_changes_it() {
        for forged in crate::garbled::texts(&["10.0.0.1, [::1]:80, unknown"]) {
            let Ok(header) = HeaderValue::from_bytes(format!("{forged}, 203.0.113.7").as_bytes())
            else {
                continue;
            };
            let headers = HeaderMap::from_iter([(FORWARDED_FOR.parse().unwrap(), header)]);
            assert_eq!(last_address(&headers, FORWARDED_FOR), "203.0.113.7".parse().ok());
        }
    }
}
