//! The full-screen client.
//!
//! The screens ([`Door`], then [`Room`]) do no I/O: inputs, events and the time go in; drawing and
//! [`Wish`]es come out. This module connects them to the terminal, the server and the disk.

mod canvas;
mod door;
mod dr_shark;
mod effect;
mod errand;
mod face_up;
mod game_list;
mod game_screen;
mod hint;
mod input;
mod layout;
mod palette;
mod replay;
mod results;
mod room;
mod solo_time;
mod tty;
mod visit;

use std::time::{Duration, Instant};

pub use canvas::{Canvas, Look, Painted, paint};
pub use door::Door;
pub use effect::Wish;
pub use errand::{Errand, Purpose};
pub use face_up::Solo;
pub(crate) use game_list::game_info;
pub use input::Input;
use photofinish_protocol::Name;
pub use replay::Replay;
pub use room::Room;
use tokio::time::sleep;

use self::{errand::Destination, tty::Tty, visit::visit};
use crate::{
    client::{End, ReplayLink},
    failure::Failure,
    lookup,
    memory::{Memory, Seat},
    text::Lang,
};

const REPLAY_TICK: Duration = Duration::from_millis(50);
const SOLO_NAME: &str = "Solo";

/// Returns the last lines to print, once the terminal is itself again.
pub(crate) async fn run(
    mut errand: Errand,
    mut warning: Option<String>,
    memory: &Memory,
    lang: Lang,
) -> Result<Vec<String>, Failure> {
    let look = tty::look(lang)?;

    // A whole command that cannot be obeyed fails as commands do, before any screen.
    let is_whole = errand.is_whole(memory);
    let mut found = if is_whole { Some(errand.destination(memory).await?) } else { None };
    match &found {
        Some(destination) => errand.settle_on(destination, memory),
        None => errand.recall(memory),
    }
    found.take_if(|_| errand.wants_seat() && errand.name.is_none());

    let mut tty = Tty::take_over(look)?;
    let mut door = Door::new(&errand);
    if let Some(warning) = warning.take_if(|_| found.is_none()) {
        door.warn(warning);
    }
    loop {
        let destination = match found.take() {
            Some(destination) => destination,
            None => match ask(&mut tty, &mut door, memory, lang).await? {
                Some((asked, destination)) => {
                    errand = asked;
                    destination
                }
                None => return Ok(Vec::new()),
            },
        };
        let server = &destination.server;
        memory.keep_server(server.url().as_str());
        let name = errand.name.as_ref().filter(|_| errand.wants_seat());
        let seat = name.map(|name| memory.seat(server, destination.code, name));
        let mut room = Room::new(destination.link.clone(), lang);
        if let Some(warning) = warning.take() {
            room.warn(warning, Instant::now());
        }
        match visit(&mut tty, &destination, room, seat, memory, lang).await {
            Err(Failure::Ended(End::Failed(error))) if !is_whole || error.needs_another_name() => {
                door.complain(&error, lang);
            }
            outcome => return outcome,
        }
    }
}

/// Returns the result to share, if a run was finished.
pub(crate) async fn solo(
    errand: Errand,
    memory: &Memory,
    lang: Lang,
) -> Result<Vec<String>, Failure> {
    let look = tty::look(lang)?;
    let name = errand.name.clone().or_else(|| memory.name());
    let name = name.map_or_else(|| Name::new(SOLO_NAME), Ok).map_err(Failure::BadName)?;
    let destination = errand.create(Some(Solo::settings()), memory).await?;
    let server = &destination.server;
    memory.keep_server(server.url().as_str());
    solo_time::recover(server, memory).await;
    let seat = Seat::solo(server, destination.code, &name);
    let room = Room::solo(destination.link.clone(), Solo::new(memory.solo_times()), lang);
    visit(&mut Tty::take_over(look)?, &destination, room, Some(seat), memory, lang).await
}

pub(crate) async fn replay(
    typed: &str,
    server: &str,
    memory: &Memory,
    lang: Lang,
) -> Result<(), Failure> {
    let ReplayLink { id, server: linked } = typed.parse()?;
    let look = tty::look(lang)?;
    let server = lookup::server(linked, server, memory).await?;
    let mut replay = Replay::new(server.replay(&id).await?, Instant::now());
    let mut tty = Tty::take_over(look)?;
    loop {
        replay.advance(Instant::now());
        tty.draw(|canvas| replay.draw(canvas))?;
        tokio::select! {
            input = tty.input() => if replay.press(&input?, Instant::now()) {
                return Ok(());
            },
            () = sleep(REPLAY_TICK), if replay.is_playing() => {}
        }
    }
}

/// Shows the door until it leads to a room. `None` if the person would rather quit.
async fn ask(
    tty: &mut Tty,
    door: &mut Door,
    memory: &Memory,
    lang: Lang,
) -> Result<Option<(Errand, Destination)>, Failure> {
    loop {
        tty.draw(|canvas| door.draw(canvas))?;
        let errand = match tty.input().await? {
            Input::Escape | Input::Interrupt => return Ok(None),
            input => door.press(&input, lang),
        };
        let Some(errand) = errand else { continue };
        let mut finding = std::pin::pin!(errand.destination(memory));
        loop {
            tty.draw(|canvas| door.draw(canvas))?;
            tokio::select! {
                found = &mut finding => match found {
                    Ok(destination) => return Ok(Some((errand.clone(), destination))),
                    Err(error) => break door.complain(&error, lang),
                },
                input = tty.input() => match input? {
                    Input::Interrupt => return Ok(None),
                    Input::Escape => break door.stop_waiting(),
                    _ => {}
                },
            }
        }
    }
}
