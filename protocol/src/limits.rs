//! The limits that a client needs to know. The server's own are in its `limits` module.

/// Seats in a room, bots included. A game may allow fewer.
pub const SEATS: usize = 8;
/// Grapheme clusters in a name.
pub const NAME_CLUSTERS: usize = 20;
/// Grapheme clusters in a line of chat.
pub const CHAT_CLUSTERS: usize = 300;
/// Code points in one cluster. The longest emoji has 10.
pub const CLUSTER_CHARS: usize = 16;
/// Bytes in a `join`'s key.
pub const KEY_BYTES: std::ops::RangeInclusive<usize> = 16..=128;
/// Bytes in a message from a client, or in the body of a request.
pub const MESSAGE_BYTES: usize = 16 * 1024;
/// Grapheme clusters in a room's name.
pub const ROOM_NAME_CLUSTERS: usize = 40;
/// Bytes in the link to a room's call.
pub const CALL_LINK_BYTES: usize = 500;
