//! The full-screen client.
//!
//! The screens ([`StartForm`], then [`RoomScreen`]) do no I/O: inputs, events and the time go in,
//! and drawing and [`Effect`]s come out. This module joins them to the terminal, server and disk.

mod alt_codes;
mod canvas;
mod dr_shark;
mod effect;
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
mod room_loop;
mod room_request;
mod solo_recovery;
mod start_form;
mod tty;

use std::time::{Duration, Instant};

pub use canvas::{Canvas, DisplayOptions, DrawnFrame, draw_frame};
pub use effect::Effect;
pub use face_up::Solo;
pub(crate) use game_list::game_info;
pub use input::Input;
use photofinish_protocol::Name;
pub use replay::ReplayScreen;
pub use room::RoomScreen;
pub use room_request::{Intent, RoomRequest};
pub use start_form::StartForm;
use tokio::time::sleep;

use self::{room_loop::run_room, room_request::FoundRoom, tty::Tty};
use crate::{
    client::{EndReason, ReplayLink},
    exit_error::ExitError,
    server_lookup::find_server,
    storage::{SavedSeat, Storage},
    text::Lang,
};

const REPLAY_TICK: Duration = Duration::from_millis(50);
const SOLO_NAME: &str = "Solo";

/// Returns the lines to print after the terminal is restored.
pub(crate) async fn run(
    mut request: RoomRequest,
    mut warning: Option<String>,
    storage: &Storage,
    lang: Lang,
) -> Result<Vec<String>, ExitError> {
    let display = tty::display_options(lang)?;

    // A complete command looks for its room first, so that a failure is one line and no screen.
    let is_complete = request.is_complete(storage);
    let mut found = if is_complete { Some(request.find_room(storage).await?) } else { None };
    match &found {
        Some(found_room) => request.fill_from_found_room(found_room, storage),
        None => request.fill_from_last_visit(storage),
    }
    found.take_if(|_| request.wants_seat() && request.name.is_none());

    let mut tty = Tty::take_over(display)?;
    let mut form = StartForm::new(&request);
    if let Some(warning) = warning.take_if(|_| found.is_none()) {
        form.warn(warning);
    }
    loop {
        let found_room = match found.take() {
            Some(found_room) => found_room,
            None => match run_start_form(&mut tty, &mut form, storage, lang).await? {
                Some((asked, found_room)) => {
                    request = asked;
                    found_room
                }
                None => return Ok(Vec::new()),
            },
        };
        let server = &found_room.server;
        storage.save_server(server.url().as_str());
        let name = request.name.as_ref().filter(|_| request.wants_seat());
        let seat = name.map(|name| storage.seat(server, found_room.code, name));
        let mut room = RoomScreen::new(found_room.link.clone(), lang);
        if let Some(warning) = warning.take() {
            room.show_notice(warning, Instant::now());
        }
        match run_room(&mut tty, &found_room, room, seat, storage, lang).await {
            Err(ExitError::Ended(EndReason::Failed(error)))
                if !is_complete || error.needs_another_name() =>
            {
                form.show_error(&error, lang);
            }
            outcome => return outcome,
        }
    }
}

/// Returns the result to share, if a run was finished.
pub(crate) async fn solo(
    request: RoomRequest,
    storage: &Storage,
    lang: Lang,
) -> Result<Vec<String>, ExitError> {
    let display = tty::display_options(lang)?;
    let name = request.name.clone().or_else(|| storage.name());
    let name = name.map_or_else(|| Name::new(SOLO_NAME), Ok).map_err(ExitError::BadName)?;
    let found_room = request.create(Some(Solo::settings()), storage).await?;
    let server = &found_room.server;
    storage.save_server(server.url().as_str());
    solo_recovery::recover(server, storage).await;
    let seat = SavedSeat::solo(server, found_room.code, &name);
    let room = RoomScreen::solo(found_room.link.clone(), Solo::new(storage.solo_times()), lang);
    run_room(&mut Tty::take_over(display)?, &found_room, room, Some(seat), storage, lang).await
}

pub(crate) async fn replay(
    typed: &str,
    server: &str,
    storage: &Storage,
    lang: Lang,
) -> Result<(), ExitError> {
    let ReplayLink { id, server: linked } = typed.parse()?;
    let display = tty::display_options(lang)?;
    let server = find_server(linked, server, storage).await?;
    let mut replay = ReplayScreen::new(server.replay(&id).await?, Instant::now());
    let mut tty = Tty::take_over(display)?;
    loop {
        replay.advance(Instant::now());
        tty.draw(|canvas| replay.draw(canvas))?;
        tokio::select! {
            input = tty.input() => if replay.on_input(&input?, Instant::now()) {
                return Ok(());
            },
            () = sleep(REPLAY_TICK), if replay.is_playing() => {}
        }
    }
}

/// Shows the form until a room is found. Returns `None` if the user quits.
async fn run_start_form(
    tty: &mut Tty,
    form: &mut StartForm,
    storage: &Storage,
    lang: Lang,
) -> Result<Option<(RoomRequest, FoundRoom)>, ExitError> {
    loop {
        tty.draw(|canvas| form.draw(canvas))?;
        let request = match tty.input().await? {
            Input::Escape | Input::Interrupt => return Ok(None),
            input => form.on_input(&input, lang),
        };
        let Some(request) = request else { continue };
        let mut finding = std::pin::pin!(request.find_room(storage));
        loop {
            tty.draw(|canvas| form.draw(canvas))?;
            tokio::select! {
                found = &mut finding => match found {
                    Ok(found_room) => return Ok(Some((request.clone(), found_room))),
                    Err(error) => break form.show_error(&error, lang),
                },
                input = tty.input() => match input? {
                    Input::Interrupt => return Ok(None),
                    Input::Escape => break form.stop_waiting(),
                    _ => {}
                },
            }
        }
    }
}
