//! What Photofinish's server and clients say to each other.
//!
//! A client sends [`Command`]s. The server answers with [`ServerMessage`]s: first a whole
//! [`View`], then JSON Patches to it. These types are the source of the published JSON Schema.

pub mod challenge;
mod chat;
mod command;
mod description;
pub mod diff;
pub mod dr_shark;
pub mod face_up;
mod game;
mod gesture;
pub mod history;
pub mod http;
mod ids;
pub mod limits;
mod message;
mod name;
mod people;
mod refusal;
mod room_code;
mod schema;
pub mod settings;
mod typed_text;
mod view;
mod word_enum;

pub use chat::{ChatLine, ChatText, Reaction};
pub use command::{BotLevel, Command, CommandId, Join, Request, RoomCommand};
pub use description::{CallLink, RoomName};
pub use game::{Forecast, GameKind, GameView, Length, Move, PrivateGameView, Setup};
pub use gesture::Gesture;
pub use ids::{GuestId, JoinKey, PlayerId, ReplayId, Token};
pub use message::{Close, ServerMessage};
pub use name::{Name, NameError};
pub use people::{Guest, Person, PersonStatus, Tv, Wait};
pub use refusal::{Refusal, RefusalCode};
pub use room_code::{BadRoomCode, RoomCode};
pub use schema::schema;
pub use view::{Action, Pause, Phase, Player, PrivateView, RoomView, Score, View};

/// The number that a `join` names. It rises only for a change that would break a client.
pub const PROTOCOL: u32 = 1;
