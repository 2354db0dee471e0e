//! Photofinish in a terminal.
//!
//! [`client`] finds a server, joins a room and keeps its view current through lost connections.
//! [`tui`] draws that view and turns keys into commands; [`bot`] plays from it unattended.

pub mod bot;
pub mod cli;
pub mod client;
pub mod create_key;
mod env_vars;
mod exit_error;
mod printable;
mod redact;
mod server_lookup;
pub mod solo_variant;
mod storage;
pub mod text;
pub mod tui;
