//! The terminal client and its library, against real sockets and in a real terminal.

#![allow(clippy::unwrap_used, reason = "a test should stop at the first surprise")]

#[cfg(unix)]
mod access;
mod bot;
mod connection;
#[cfg(unix)]
mod create_keys;
#[cfg(unix)]
mod desk;
#[cfg(unix)]
mod dr_shark;
#[cfg(unix)]
mod evening;
mod front;
#[cfg(unix)]
mod https;
mod scripted;
#[cfg(unix)]
mod solo;
#[cfg(unix)]
mod tmux;
mod variables;
