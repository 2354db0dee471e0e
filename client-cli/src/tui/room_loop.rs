//! The event loop of a room. It joins a [`RoomScreen`] to the terminal, the socket and the disk.

use std::time::{Duration, Instant};

use futures_util::{
    FutureExt,
    future::{Fuse, FusedFuture, LocalBoxFuture},
};
use photofinish_protocol::{Name, ReplayId, RoomCode, RoomCommand, history::HistoryPage};
use tokio::time::{sleep, timeout};

use super::{
    Effect, Input, InputGuard, RoomScreen, TryResult, challenge, history_file,
    room_request::FoundRoom, seat_saver::SeatSaver, solo_recovery, tty::Tty,
};
use crate::{
    client::{Connection, EndReason, Error, Event, Recording, Server},
    exit_error::ExitError,
    storage::{SavedSeat, Storage},
    text::{Lang, texts},
};

const LEAVE_TIMEOUT: Duration = Duration::from_secs(2);
const CHALLENGE_TIMEOUT: Duration = Duration::from_secs(2);
const LINK_REFRESH: Duration = Duration::from_secs(3);

texts! {
    come_back(link)
        "Your seat is kept. To return: photofinish join {link}",
        "Votre place est gardée. Pour revenir : photofinish join {link}";
    still_remembered(link)
        "It remembers you. To return: photofinish join {link}",
        "Il se souvient de vous. Pour revenir : photofinish join {link}";
    seat_not_stored()
        "Your settings folder cannot be written: if you quit, only the host can give your seat back.",
        "Dossier de configuration inaccessible : si vous quittez, seul l’hôte pourra vous rendre votre place.";
    ask_for_seat(link)
        "Your seat could not be remembered here. Ask the host for it after: photofinish join {link}",
        "Votre place n’a pas pu être retenue ici. Demandez-la à l’hôte après : photofinish join {link}";
    time_comes_later()
        "The server has not confirmed your last claim. If it was right and got there, the next \
         `photofinish solo` fetches your time.",
        "Le serveur n’a pas confirmé votre dernière réponse. Si elle est juste et lui est \
         parvenue, le prochain `photofinish solo` récupérera votre temps.";
}

pub(super) enum RoomExit {
    /// With the lines to print after the terminal is restored.
    Quit(Vec<String>),
    JoinAs(Name),
    TryOver(TryResult),
}

/// The answer to a request from the history's page.
enum Fetched {
    History(Result<HistoryPage, Error>),
    Replay(Result<Recording, Error>),
}

/// An HTTP request that may be under way. Starting another in its place cancels it.
type Pending<'a, T> = Fuse<LocalBoxFuture<'a, T>>;

/// Runs until the user quits, asks to join under a name, or finishes a try at a challenge.
pub(super) async fn run_room(
    tty: &mut Tty,
    found: &FoundRoom,
    mut room: RoomScreen,
    seat: Option<SavedSeat>,
    storage: &Storage,
    lang: Lang,
) -> Result<RoomExit, ExitError> {
    let (FoundRoom { server, code, host_key, .. }, is_solo) = (found, room.is_solo());
    let mut seat = SeatSaver::new(found, seat, is_solo, storage);
    let mut connection = seat.connect(host_key.clone());
    room.mute(!seat.only_watches() && storage.is_muted());
    if seat.is_unsaved() {
        room.show_notice(lang.seat_not_stored(), Instant::now());
    }
    let mut fetching: Pending<Fetched> = Fuse::terminated();
    let mut saving: Pending<Result<String, String>> = Fuse::terminated();
    let mut making: Pending<Option<(ReplayId, String)>> = Fuse::terminated();
    let mut exit_lines = Vec::new();
    let (mut layout_key, mut guard) = (None, InputGuard::default());
    let mut next_link = Box::pin(link_after_a_while(server, *code));
    loop {
        if layout_key.replace(room.layout_key()) != Some(room.layout_key()) {
            tty.force_repaint()?;
        }
        let now = Instant::now();
        if let Some(result) = room.try_result(now) {
            return Ok(RoomExit::TryOver(result));
        }
        room.advance(now);
        tty.draw(|canvas| room.draw(canvas, now))?;
        // The frame is flushed, and no input has been read since: this goes before any claim.
        room.take_shown().into_iter().for_each(|shown| connection.send(shown));
        guard.on_frame(&room, now);
        if room.take_bell() {
            tty.ring_bell()?;
        }
        let frame = room.next_frame(now);
        let (mut effects, mut next) = (Vec::new(), None);
        tokio::select! {
            // Input goes first, since it answers the frame that was on the screen.
            biased;
            input = tty.raw_input() => match input? {
                Input::Suspend => {
                    connection.hang_up().await;
                    tty.suspend()?;
                }
                input => {
                    effects.extend(guard.on_input(&mut room, input, tty.drawn(), Instant::now()));
                }
            },
            event = connection.next() => next = Some(event),
            link = &mut next_link, if room.shows_link(now) => {
                link.into_iter().for_each(|link| room.set_link(link));
                next_link.set(link_after_a_while(server, *code));
            }
            fetched = &mut fetching, if !fetching.is_terminated() => match fetched {
                Fetched::History(page) => room.on_history(page),
                Fetched::Replay(recording) => room.on_replay(recording, Instant::now()),
            },
            saved = &mut saving, if !saving.is_terminated() => {
                exit_lines.extend(saved.clone());
                room.show_notice(saved.unwrap_or_else(|error| error), Instant::now());
            }
            made = &mut making, if !making.is_terminated() => on_challenge(&mut room, made),
            () = sleep(frame.unwrap_or_default()), if frame.is_some() => {}
        }
        let mut failure = None;
        while let Some(event) = next {
            guard.on_event(&event);
            seat.on_event(&event);
            match event {
                Event::Ended(end @ EndReason::Failed(_)) => failure = Some(end),
                event => effects.extend(room.on_event(event, Instant::now())),
            }
            next = connection.ready();
        }
        for effect in effects {
            match effect {
                Effect::Send(command) => {
                    if room.awaits_solo_time() {
                        seat.save_and_mark();
                    }
                    connection.send(command);
                }
                Effect::RetakeSeat => connection = seat.connect(None),
                Effect::JoinAs(name) => {
                    seat.rename(&name);
                    return Ok(RoomExit::JoinAs(name));
                }
                Effect::FetchHistory { before } => {
                    let page = server.history(*code, seat.token(), before);
                    let page = page.map(|page| Fetched::History(page.map(|it| it.readable())));
                    fetching = page.boxed_local().fuse();
                }
                Effect::FetchReplay(id) => {
                    let replay = async move { Fetched::Replay(server.replay(&id).await) };
                    fetching = replay.boxed_local().fuse();
                }
                Effect::SaveHistory => {
                    let Some(view) = room.view().cloned() else { continue };
                    let file =
                        history_file::save(server, seat.token(), view, room.link().into(), lang);
                    saving = file.boxed_local().fuse();
                }
                Effect::Mute(is_muted) => storage.save_muted(is_muted),
                Effect::SaveSoloTime(variant, ms) => {
                    storage.save_solo_time(variant, ms);
                    seat.delete();
                    making = make_challenge(&mut room, server, storage).fuse();
                }
                Effect::Quit | Effect::Leave if room.is_try() => {
                    return Ok(RoomExit::Quit(Vec::new()));
                }
                Effect::Quit | Effect::Leave if is_solo => {
                    if !solo_recovery::await_verdict(&mut room, &mut connection, storage).await {
                        let lines = [room.result_to_share(), vec![lang.time_comes_later()]];
                        return Ok(RoomExit::Quit(lines.concat()));
                    }
                    seat.delete();
                    let made =
                        timeout(CHALLENGE_TIMEOUT, make_challenge(&mut room, server, storage));
                    on_challenge(&mut room, made.await.ok().flatten());
                    leave(&mut connection).await;
                    return Ok(RoomExit::Quit(room.result_to_share()));
                }
                Effect::Leave if leave(&mut connection).await => {
                    exit_lines.push(lang.end(&EndReason::Left));
                    let link = (!seat.is_unsaved()).then(|| server.own_link(*code));
                    exit_lines.extend(link.map(|link| lang.still_remembered(link)));
                    return Ok(RoomExit::Quit(exit_lines));
                }
                Effect::Quit | Effect::Leave => {
                    let link = server.own_link(*code);
                    exit_lines.extend(room.is_person().then(|| match seat.is_unsaved() {
                        true => lang.ask_for_seat(link),
                        false => lang.come_back(link),
                    }));
                    return Ok(RoomExit::Quit(exit_lines));
                }
            }
        }
        if let Some(end) = failure {
            return Err(end.into());
        }
    }
}

/// Gives the latest solo run's replay and its challenge's link, unless the screen has them.
fn make_challenge<'a>(
    room: &mut RoomScreen,
    server: &'a Server,
    storage: &'a Storage,
) -> LocalBoxFuture<'a, Option<(ReplayId, String)>> {
    let replay = room.solo_runs().and_then(|solo| solo.run_without_challenge());
    async move {
        let link = challenge::make(server, replay.as_ref()?, storage).await;
        replay.zip(link)
    }
    .boxed_local()
}

fn on_challenge(room: &mut RoomScreen, made: Option<(ReplayId, String)>) {
    if let Some((solo, (replay, link))) = room.solo_runs().zip(made) {
        solo.on_challenge(&replay, link);
    }
}

/// A room's link changes when the server's tunnel restarts, and no message tells of it.
async fn link_after_a_while(server: &Server, code: RoomCode) -> Option<String> {
    sleep(LINK_REFRESH).await;
    Some(server.link(&server.room(code).await.ok()?))
}

/// Gives up the seat. Returns true if the server confirmed it.
async fn leave(connection: &mut Connection) -> bool {
    connection.send(RoomCommand::Leave);
    let ended = async { while !matches!(connection.next().await, Event::Ended(_)) {} };
    timeout(LEAVE_TIMEOUT, ended).await.is_ok()
}
