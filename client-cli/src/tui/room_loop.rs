//! The event loop of a room. It joins a [`RoomScreen`] to the terminal, the socket and the disk.

use std::time::{Duration, Instant};

use photofinish_protocol::{RefusalCode, RoomCode, RoomCommand};
use tokio::time::{sleep, timeout};

use super::{
    Effect, Input, InputGuard, RoomScreen, room_request::FoundRoom, solo_recovery, tty::Tty,
};
use crate::{
    client::{Connection, EndReason, Event, JoinRequest, Server},
    exit_error::ExitError,
    storage::{SavedSeat, Storage},
    text::{Lang, texts},
};

const LEAVE_TIMEOUT: Duration = Duration::from_secs(2);
const LINK_REFRESH: Duration = Duration::from_secs(3);

texts! {
    come_back(link)
        "Your seat is kept. To return: photofinish join {link}",
        "Votre place est gardée. Pour revenir : photofinish join {link}";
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

/// Runs until the user quits. Returns the lines to print after the terminal is restored.
pub(super) async fn run_room(
    tty: &mut Tty,
    FoundRoom { server, code, host_key, .. }: &FoundRoom,
    mut room: RoomScreen,
    mut seat: Option<SavedSeat>,
    storage: &Storage,
    lang: Lang,
) -> Result<Vec<String>, ExitError> {
    let connect = |seat: &Option<SavedSeat>, host_key| {
        let request = match seat {
            Some(seat) => seat.join_request(host_key),
            None => JoinRequest::Watch { key: storage.watcher_key(server, *code) },
        };
        Connection::open(server.clone(), *code, request)
    };
    let save_and_mark = |seat: &SavedSeat| {
        storage.save_seat(seat);
        storage.trim_seats(seat);
        storage.mark_in_use(seat)
    };
    // A solo seat is on the disk only from the run's last claim to its verdict.
    let is_solo = room.is_solo();
    // Save the key before sending it, so that the seat is found again if the welcome is lost.
    let mut _in_use = seat.as_ref().filter(|_| !is_solo).and_then(save_and_mark);
    let mut connection = connect(&seat, host_key.clone());
    room.mute(seat.is_some() && storage.is_muted());
    let is_forgotten = !is_solo && seat.as_ref().is_some_and(|seat| !storage.holds(seat));
    if is_forgotten {
        room.show_notice(lang.seat_not_stored(), Instant::now());
    }
    let (mut layout_key, mut guard) = (None, InputGuard::default());
    let mut next_link = Box::pin(link_after_a_while(server, *code));
    loop {
        if layout_key.replace(room.layout_key()) != Some(room.layout_key()) {
            tty.force_repaint()?;
        }
        let now = Instant::now();
        tty.draw(|canvas| room.draw(canvas, now))?;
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
            () = sleep(frame.unwrap_or_default()), if frame.is_some() => {}
        }
        let mut failure = None;
        while let Some(event) = next {
            guard.on_event(&event);
            match (seat.as_mut(), &event) {
                (Some(seat), Event::Welcome { token, .. }) if is_solo => {
                    seat.token.clone_from(token)
                }
                (Some(seat), _) if !is_solo => update_saved_seat(&event, seat, storage),
                _ => {}
            }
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
                        _in_use = seat.as_ref().and_then(save_and_mark);
                    }
                    connection.send(command);
                }
                Effect::RetakeSeat => connection = connect(&seat, None),
                Effect::Mute(is_muted) => storage.save_muted(is_muted),
                Effect::SaveSoloTime(ms) => {
                    storage.save_solo_time(ms);
                    seat.iter().for_each(|seat| storage.delete_seat(seat));
                }
                Effect::Quit | Effect::Leave if is_solo => {
                    if !solo_recovery::await_verdict(&mut room, &mut connection, storage).await {
                        return Ok([room.result_to_share(), vec![lang.time_comes_later()]].concat());
                    }
                    seat.iter().for_each(|seat| storage.delete_seat(seat));
                    leave(&mut connection).await;
                    return Ok(room.result_to_share());
                }
                Effect::Leave if leave(&mut connection).await => {
                    seat.iter().for_each(|seat| storage.delete_seat(seat));
                    return Ok(vec![lang.end(&EndReason::Left)]);
                }
                Effect::Quit | Effect::Leave => {
                    let link = server.own_link(*code);
                    let line =
                        if is_forgotten { lang.ask_for_seat(link) } else { lang.come_back(link) };
                    return Ok(Vec::from_iter(room.has_seat().then_some(line)));
                }
            }
        }
        if let Some(end) = failure {
            return Err(end.into());
        }
    }
}

/// A room's link changes when the server's tunnel restarts, and no message tells of it.
async fn link_after_a_while(server: &Server, code: RoomCode) -> Option<String> {
    sleep(LINK_REFRESH).await;
    Some(server.link(&server.room(code).await.ok()?))
}

fn update_saved_seat(event: &Event, seat: &mut SavedSeat, storage: &Storage) {
    match event {
        Event::Welcome { token, .. } => {
            seat.token.clone_from(token);
            storage.save_seat(seat);
            storage.save_name(&seat.name);
        }
        // A missing room keeps its seat, since the server may yet be restored from a backup.
        Event::Ended(EndReason::Removed) => storage.delete_seat(seat),
        Event::Ended(EndReason::Failed(error)) => match error.refusal_code() {
            Some(RefusalCode::NameTaken | RefusalCode::BadToken) => storage.delete_seat(seat),
            Some(RefusalCode::RoomLocked) if seat.token.is_none() => storage.delete_seat(seat),
            _ => {}
        },
        _ => {}
    }
}

/// Gives up the seat. Returns true if the server confirmed it.
async fn leave(connection: &mut Connection) -> bool {
    connection.send(RoomCommand::Leave);
    let ended = async { while !matches!(connection.next().await, Event::Ended(_)) {} };
    timeout(LEAVE_TIMEOUT, ended).await.is_ok()
}
