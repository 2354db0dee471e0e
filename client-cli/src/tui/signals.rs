//! What the system tells a program that has taken a terminal over: to end, to stop, or to go on.

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use tokio::sync::mpsc::Sender;

use super::tty::TtyEvent;

pub const HANGUP: u8 = 1;
const HANGUP_CHECK: Duration = Duration::from_millis(500);

pub fn forward(sender: &Sender<TtyEvent>) -> io::Result<()> {
    tokio::spawn(watch_for_hangup(sender.clone()));
    forward_signals(sender)
}

/// A terminal may close with no signal. crossterm then retries its read for ever, and says nothing.
async fn watch_for_hangup(sender: Sender<TtyEvent>) {
    while io::stdin().is_terminal() {
        tokio::time::sleep(HANGUP_CHECK).await;
    }
    let _ = sender.send(TtyEvent::Ended(HANGUP)).await;
}

#[cfg(unix)]
fn forward_signals(sender: &Sender<TtyEvent>) -> io::Result<()> {
    use nix::sys::signal::Signal::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use tokio::signal::unix::{SignalKind, signal};

    for kind in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT] {
        let event = match kind {
            SIGTSTP => TtyEvent::Input(super::Input::Suspend),
            SIGCONT => TtyEvent::Continued,
            _ => TtyEvent::Ended(kind as u8),
        };
        let (mut signals, sender) = (signal(SignalKind::from_raw(kind as i32))?, sender.clone());
        tokio::spawn(async move {
            while signals.recv().await.is_some() && sender.send(event.clone()).await.is_ok() {}
        });
    }
    Ok(())
}

#[cfg(windows)]
fn forward_signals(sender: &Sender<TtyEvent>) -> io::Result<()> {
    const INTERRUPT: u8 = 2;
    let (mut breaks, sender) = (tokio::signal::windows::ctrl_break()?, sender.clone());
    tokio::spawn(async move {
        breaks.recv().await;
        let _ = sender.send(TtyEvent::Ended(INTERRUPT)).await;
    });
    Ok(())
}

/// A job that leads its session has no shell above it that could continue it.
#[cfg(unix)]
pub fn can_suspend() -> bool {
    use nix::unistd::{getpgrp, getsid};

    getsid(None).is_ok_and(|session| session != getpgrp())
}

#[cfg(unix)]
pub fn stop_this_job() -> io::Result<()> {
    use nix::sys::signal::{Signal, killpg};

    Ok(killpg(nix::unistd::getpgrp(), Signal::SIGSTOP)?)
}

#[cfg(windows)]
pub fn can_suspend() -> bool {
    false
}

#[cfg(windows)]
pub fn stop_this_job() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
