//! The full-screen client.
//!
//! The screens ([`StartForm`], then [`RoomScreen`]) do no I/O: inputs, events and the time go in,
//! and drawing and [`Effect`]s come out. This module joins them to the terminal, server and disk.

mod alt_codes;
mod canvas;
mod challenge;
mod dr_shark;
mod effect;
mod face_up;
mod game_list;
mod game_screen;
mod hint;
mod history_file;
mod input;
mod input_guard;
mod known_rooms;
mod layout;
mod palette;
mod progress;
mod replay;
mod results;
mod room;
mod room_loop;
mod room_request;
mod seat_saver;
mod signals;
mod solo_recovery;
mod start_form;
mod text_field;
mod tty;

use std::time::{Duration, Instant};

pub use canvas::{Canvas, DisplayOptions, DrawnFrame, draw_frame};
pub use challenge::{ChallengePage, ChallengeTry, PageRequest, TryResult};
pub use effect::Effect;
pub use face_up::Solo;
pub(crate) use game_list::game_info;
pub use input::Input;
pub use input_guard::InputGuard;
pub use known_rooms::KnownRoom;
use photofinish_protocol::Name;
pub use replay::ReplayScreen;
pub use room::RoomScreen;
pub use room_request::{Intent, RoomRequest};
pub use start_form::StartForm;
use tokio::time::sleep;

use self::{
    progress::with_progress,
    room_loop::{RoomExit, run_room},
    room_request::{Found, FoundRoom},
    tty::Tty,
};
use crate::{
    client::{EndReason, Recording, ReplayLink},
    exit_error::ExitError,
    server_lookup::find_server,
    storage::{SavedSeat, Storage},
    text::Lang,
};

const REPLAY_TICK: Duration = Duration::from_millis(50);
/// How many bots the first screen's button adds.
const BOTS: usize = 2;

/// Returns the lines to print after the terminal is restored.
pub(crate) async fn run(
    mut request: RoomRequest,
    mut warning: Option<String>,
    storage: &Storage,
    lang: Lang,
) -> Result<Vec<String>, ExitError> {
    let display = tty::display_options(lang)?;

    // A complete command looks for its room first, so that a failure is one line and no screen.
    let mut is_complete = request.is_complete(storage);
    let mut found = None;
    if is_complete {
        found = Some(with_progress(request.find(storage), lang).await?);
    }
    match &found {
        Some(Found::Room(found_room)) => request.fill_from_found_room(found_room, storage),
        Some(Found::Challenge(_)) => {}
        None => request.fill_from_last_visit(storage),
    }
    found.take_if(|_| request.needs_name() && request.name.is_none());

    let mut tty = Tty::take_over(display)?;
    let mut form = start_form(&request, storage);
    if let Some(warning) = warning.take_if(|_| found.is_none()) {
        form.warn(warning);
    }
    loop {
        let target = match found.take() {
            Some(target) => target,
            None => match run_start_form(&mut tty, &mut form, storage, lang).await? {
                Some((asked, target)) => {
                    request = asked;
                    target
                }
                None => return Ok(Vec::new()),
            },
        };
        let found_room = match target {
            Found::Room(found_room) => found_room,
            Found::Challenge(found) => {
                let name = request.name.or_else(|| storage.name());
                return challenge::run(&mut tty, found, name, storage, lang).await;
            }
        };
        storage.save_server(found_room.server.url().as_str());
        let (mut room, seat) = prepare_room(&request, &found_room, storage, lang).await?;
        if let Some(warning) = warning.take() {
            room.show_notice(warning, Instant::now());
        }
        match run_room(&mut tty, &found_room, room, seat, storage, lang).await {
            Err(ExitError::Ended(EndReason::Failed(error)))
                if !is_complete || error.needs_another_name() =>
            {
                form.show_error(&error, lang);
            }
            Err(error) => return Err(error),
            Ok(RoomExit::Quit(lines)) => return Ok(lines),
            Ok(RoomExit::TryOver(_)) => return Ok(Vec::new()),
            Ok(RoomExit::JoinAs(name)) => {
                (request.intent, request.name, is_complete) =
                    (Some(Intent::Join), Some(name), false);
                (form, found) = (start_form(&request, storage), Some(Found::Room(found_room)));
            }
        }
    }
}

fn start_form(request: &RoomRequest, storage: &Storage) -> StartForm {
    let known = |SavedSeat { server, code, name, room_name, .. }| KnownRoom {
        server,
        code,
        room_name,
        name,
    };
    let rooms = storage.rooms().into_iter().map(known).collect();
    StartForm::new(request).with_saved_lists(rooms, storage.solo_times())
}

/// The screen to enter the room with, and the seat to ask for.
async fn prepare_room(
    request: &RoomRequest,
    FoundRoom { server, code, link, .. }: &FoundRoom,
    storage: &Storage,
    lang: Lang,
) -> Result<(RoomScreen, Option<SavedSeat>), ExitError> {
    if request.intent == Some(Intent::Solo) {
        let name = request.name.clone().map_or_else(|| Name::new(Solo::DEFAULT_NAME), Ok);
        let seat = SavedSeat::solo(server, *code, &name.map_err(ExitError::BadName)?);
        solo_recovery::recover(server, storage).await;
        let solo = Solo::new(storage.solo_times());
        return Ok((RoomScreen::solo(link.clone(), solo, lang), Some(seat)));
    }
    let name = request.name.as_ref().filter(|_| request.needs_name());
    let bots = if request.intent == Some(Intent::Bots) { BOTS } else { 0 };
    let usual_name = storage.name_in(server, *code);
    let room = RoomScreen::new(link.clone(), lang).with_bots(bots).with_usual_name(usual_name);
    Ok((room, name.map(|name| storage.seat(server, *code, name))))
}

pub(crate) async fn replay(
    typed: &str,
    server: &str,
    storage: &Storage,
    lang: Lang,
) -> Result<(), ExitError> {
    let ReplayLink { id, server: linked } = typed.parse()?;
    let display = tty::display_options(lang)?;
    let download = async { find_server(linked, server, storage).await?.replay(&id).await };
    let recording = with_progress(download, lang).await?;
    run_replay(&mut Tty::take_over(display)?, recording).await
}

async fn run_replay(tty: &mut Tty, recording: Recording) -> Result<(), ExitError> {
    let mut replay = ReplayScreen::new(recording, Instant::now());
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

/// Shows the form until a room or a challenge is found. Returns `None` if the user quits.
async fn run_start_form(
    tty: &mut Tty,
    form: &mut StartForm,
    storage: &Storage,
    lang: Lang,
) -> Result<Option<(RoomRequest, Found)>, ExitError> {
    loop {
        tty.draw(|canvas| form.draw(canvas))?;
        let request = match tty.input().await? {
            Input::Escape | Input::Interrupt => return Ok(None),
            input => form.on_input(&input, lang),
        };
        let Some(request) = request else { continue };
        let mut finding = std::pin::pin!(request.find(storage));
        loop {
            tty.draw(|canvas| form.draw(canvas))?;
            tokio::select! {
                found = &mut finding => match found {
                    Ok(found) => return Ok(Some((request.clone(), found))),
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
