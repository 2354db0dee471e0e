//! The terminal client and its library, against real sockets and in a real terminal.

#![allow(clippy::unwrap_used, reason = "a test should stop at the first surprise")]

#[cfg(unix)]
mod access;
mod bot;
#[cfg(unix)]
mod challenges;
mod connection;
#[cfg(unix)]
mod create_keys;
#[cfg(unix)]
mod dr_shark;
mod env_vars;
#[cfg(unix)]
mod host_and_chat;
#[cfg(unix)]
mod https;
#[cfg(unix)]
mod job_control;
#[cfg(unix)]
mod password;
#[cfg(unix)]
mod people;
#[cfg(unix)]
mod program;
mod recording_proxy;
mod scripted;
#[cfg(unix)]
mod solo;
#[cfg(unix)]
mod tmux;
#[cfg(unix)]
mod together;
