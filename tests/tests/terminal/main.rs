//! The terminal client and its library, against real sockets and in a real terminal.

#![allow(clippy::unwrap_used, reason = "a test should stop at the first surprise")]

mod bot;
mod connection;
mod scripted;
#[cfg(unix)]
mod tmux;
