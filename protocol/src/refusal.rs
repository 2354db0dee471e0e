//! Why something was not done.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A stable code for programs, and a sentence in English that says what to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub code: RefusalCode,
    pub message: Cow<'static, str>,
    /// Only with `illegal_move`: the game's own word for the rule that was broken.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Cow<'static, str>>,
}

macro_rules! refusal_codes {
    ($($code:ident => $advice:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::IntoStaticStr)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum RefusalCode {
            $(#[doc = $advice] $code,)*
            /// A code from a later server. Never sent.
            #[serde(other)]
            #[schemars(skip)]
            Unknown,
        }

        impl RefusalCode {
            pub const ALL: &[Self] = &[$(Self::$code),*];

            pub fn advice(self) -> &'static str {
                match self {
                    $(Self::$code => $advice,)*
                    Self::Unknown => "The server refused. Try again.",
                }
            }
        }
    };
}

refusal_codes! {
    BadHostKey => "That host link was used already, or replaced. Ask for a new one.",
    BadKey => "This server asks for a key to create a room. Get it from whoever runs the server.",
    BadLink => "Give one https address of 500 characters at most, with no user name in it.",
    BadMessage => "Send one JSON object, as the protocol page describes.",
    BadName => "Choose a name of 1 to 20 visible characters.",
    BadOrigin => "Open the game from this server's own address.",
    BadPersonKey => "That link was used already, or replaced. Make a new one on your other device.",
    BadToken => "That seat is gone. Join again with a name.",
    Busy => "The server is busy. Try again in a moment.",
    ClaimPending => "Your last claim is being judged. Wait for the verdict.",
    GameRunning => "A game is running. Wait for its end; meanwhile anybody can watch.",
    IllegalMove => "The rules forbid that. The view says what is allowed.",
    LockedOut => "That follows a wrong call. Wait for your lockout to end.",
    NameTaken => "Somebody here has that name. Choose another.",
    NoSuchChallenge => "No challenge has that link. Check it, or ask for a new one.",
    NoSuchPlayer => "That person is not here any more. Choose another.",
    NoSuchReplay => "No finished game has that id. Check the link.",
    NoSuchRoom => "No room has that code. Check it, or ask for the link.",
    NotASoloRun => "A challenge needs a solo game of Face Up, played to its end. Play one first.",
    NotFounder => "Only the room's founder can do that. Ask them.",
    NotFound => "Nothing is served here. Check the address and the method.",
    NotHost => "Only the host can do that. Ask them.",
    NotMaker => "Only whoever made this challenge can do that, on the device that made it. Ask them.",
    NotNow => "That cannot be done at this point. The view says what can.",
    NotSeated => "Watchers cannot do that. Take a seat first.",
    NotYourTurn => "Another player has the turn. Wait for yours.",
    RateLimited => "Too many tries. Wait a little, then try again.",
    RoomDamaged => "That room's stored data cannot be read. Create a new room.",
    RoomFull => "The room is full. Watch until a seat is free.",
    RoomLocked => "The host has locked the room. Ask them to unlock it.",
    RoomResting => "This room is waiting for one of its people. If it is yours, use your private link, or ask whoever runs the server for a host link.",
    SeatInUse => "That player is connected. Choose an absent player's seat.",
    TooFewPlayers => "This game needs more players. Invite a friend, or add a bot.",
    TooLate => "That race is over. Wait for the next clues.",
    TooManyPlayers => "This game seats fewer players. Remove some, or choose another game.",
    TooSoon => "The water has not settled. Try again in a moment.",
    Unconfirmed => "This device was let in by a host who cannot erase anything. Use your first device, or ask whoever runs the server for a host link.",
    UnsupportedProtocol => "This server speaks protocol 1. Update the client or the server.",
    WrongPile => "That piece has another colour. Put it on its own pile.",
}

impl RefusalCode {
    /// A refusal with more exact advice than the code's own.
    pub fn saying(self, message: impl Into<Cow<'static, str>>) -> Refusal {
        Refusal { code: self, message: message.into(), reason: None }
    }
}

impl Refusal {
    /// A `bad_message`. The cause may quote the sender, so it is kept short and printable.
    pub fn bad_message(cause: impl std::fmt::Display) -> Self {
        let cause: String =
            cause.to_string().chars().filter(|c| !c.is_control()).take(400).collect();
        RefusalCode::BadMessage.saying(format!("Correct this and try again: {cause}."))
    }
}

impl From<RefusalCode> for Refusal {
    fn from(code: RefusalCode) -> Self {
        code.saying(code.advice())
    }
}
