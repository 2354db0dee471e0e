//! The terminal client and its library, against real sockets and in a real terminal.

#![allow(clippy::unwrap_used, reason = "a test should stop at the first surprise")]

mod bot;
mod connection;
#[cfg(unix)]
mod desk;
#[cfg(unix)]
mod dr_shark;
#[cfg(unix)]
mod evening;
mod scripted;
#[cfg(unix)]
mod tmux;
