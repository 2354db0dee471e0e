//! A stay in a room: its screen, joined to the terminal, the socket and the disk.

use std::time::{Duration, Instant};

use photofinish_protocol::{RefusalCode, RoomCommand};
use tokio::time::{sleep, timeout};

use super::{Room, Wish, errand::Destination, solo_time, tty::Tty};
use crate::{
    client::{Connection, End, Entry, Event},
    failure::Failure,
    memory::{Memory, Seat},
    text::{Lang, texts},
};

const LONGEST_GOODBYE: Duration = Duration::from_secs(2);

texts! {
    come_back(link)
        "Your seat is kept. To return: photofinish join {link}",
        "Votre place est gardée. Pour revenir : photofinish join {link}";
    time_comes_later()
        "The server has not confirmed your last claim. If it was right and got there, the next \
         `photofinish solo` fetches your time.",
        "Le serveur n’a pas confirmé votre dernière réponse. Si elle est juste et lui est \
         parvenue, le prochain `photofinish solo` récupérera votre temps.";
}

/// Stays, with a seat or without, until the person quits. Returns the lines to leave behind.
pub(super) async fn visit(
    tty: &mut Tty,
    Destination { server, code, host_key, .. }: &Destination,
    mut room: Room,
    mut seat: Option<Seat>,
    memory: &Memory,
    lang: Lang,
) -> Result<Vec<String>, Failure> {
    let connect = |seat: &Option<Seat>, host_key| {
        let entry = match seat {
            Some(seat) => seat.entry(host_key),
            None => Entry::Watch { key: memory.watcher_key(server, *code) },
        };
        Connection::open(server.clone(), *code, entry)
    };
    let occupy = |seat: &Seat| {
        memory.keep_seat(seat);
        memory.trim_seats(seat);
        memory.occupy_seat(seat)
    };
    // A solo seat is on the disk only from the run's last claim to its verdict.
    let is_solo = room.is_solo();
    // The key is kept before it is used, so that a seat whose welcome is lost is found again.
    let mut _occupied = seat.as_ref().filter(|_| !is_solo).and_then(occupy);
    let mut connection = connect(&seat, host_key.clone());
    room.mute(memory.is_muted());
    let mut scene = None;
    loop {
        if scene.replace(room.scene()) != Some(room.scene()) {
            tty.wipe()?;
        }
        let now = Instant::now();
        tty.draw(|canvas| room.draw(canvas, now))?;
        if room.take_bell() {
            tty.ring()?;
        }
        let frame = room.next_frame(now);
        let (mut wishes, mut next) = (Vec::new(), None);
        tokio::select! {
            // A key answers the screen that was showing, so it goes before any news.
            biased;
            input = tty.input() => wishes.extend(room.press(&input?, Instant::now())),
            event = connection.next() => next = Some(event),
            () = sleep(frame.unwrap_or_default()), if frame.is_some() => {}
        }
        let mut failure = None;
        while let Some(event) = next {
            match (seat.as_mut(), &event) {
                (Some(seat), Event::Welcome { token, .. }) if is_solo => {
                    seat.token.clone_from(token)
                }
                (Some(seat), _) if !is_solo => remember(&event, seat, memory),
                _ => {}
            }
            match event {
                Event::Ended(end @ End::Failed(_)) => failure = Some(end),
                event => wishes.extend(room.hear(event, Instant::now())),
            }
            next = connection.ready();
        }
        for wish in wishes {
            match wish {
                Wish::Send(command) => {
                    if room.awaits_solo_time() {
                        _occupied = seat.as_ref().and_then(occupy);
                    }
                    connection.send(command);
                }
                Wish::PlayHere => connection = connect(&seat, None),
                Wish::Mute(is_muted) => memory.keep_muted(is_muted),
                Wish::KeepTime(ms) => {
                    memory.keep_solo_time(ms);
                    seat.iter().for_each(|seat| memory.forget_seat(seat));
                }
                Wish::Quit | Wish::Leave if is_solo => {
                    if !solo_time::await_verdict(&mut room, &mut connection, memory).await {
                        return Ok([room.to_share(), vec![lang.time_comes_later()]].concat());
                    }
                    seat.iter().for_each(|seat| memory.forget_seat(seat));
                    leave(&mut connection).await;
                    return Ok(room.to_share());
                }
                Wish::Leave if leave(&mut connection).await => {
                    seat.iter().for_each(|seat| memory.forget_seat(seat));
                    return Ok(vec![lang.end(&End::Left)]);
                }
                Wish::Quit | Wish::Leave => {
                    let link = server.own_link(*code);
                    return Ok(Vec::from_iter(room.has_seat().then(|| lang.come_back(link))));
                }
            }
        }
        if let Some(end) = failure {
            return Err(end.into());
        }
    }
}

fn remember(event: &Event, seat: &mut Seat, memory: &Memory) {
    match event {
        Event::Welcome { token, .. } => {
            seat.token.clone_from(token);
            memory.keep_seat(seat);
            memory.keep_name(&seat.name);
        }
        // Not for a room that is missing: its server may be on the wrong data, or be restored.
        Event::Ended(End::Removed) => memory.forget_seat(seat),
        Event::Ended(End::Failed(error)) => match error.refusal_code() {
            Some(RefusalCode::NameTaken | RefusalCode::BadToken) => memory.forget_seat(seat),
            Some(RefusalCode::RoomLocked) if seat.token.is_none() => memory.forget_seat(seat),
            _ => {}
        },
        _ => {}
    }
}

/// Whether the server confirmed it.
async fn leave(connection: &mut Connection) -> bool {
    connection.send(RoomCommand::Leave);
    let ended = async { while !matches!(connection.next().await, Event::Ended(_)) {} };
    timeout(LONGEST_GOODBYE, ended).await.is_ok()
}
