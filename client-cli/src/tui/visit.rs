//! A stay in a room: its screen, joined to the terminal, the socket and the disk.

use std::time::{Duration, Instant};

use photofinish_protocol::{RefusalCode, RoomCommand};
use tokio::time::{sleep, timeout};

use super::{Room, Wish, errand::Destination, tty::Tty};
use crate::{
    client::{Connection, End, Entry, Error, Event},
    failure::Failure,
    memory::{Memory, Seat},
    text::{Lang, texts},
};

const LONGEST_GOODBYE: Duration = Duration::from_secs(2);

texts! {
    come_back(link)
        "Your seat is kept. To return: photofinish join {link}",
        "Votre place est gardée. Pour revenir : photofinish join {link}";
}

/// Stays, with a seat or without, until the person quits. Returns the lines to leave behind.
pub(super) async fn visit(
    tty: &mut Tty,
    Destination { server, code, .. }: &Destination,
    mut room: Room,
    mut seat: Option<Seat>,
    memory: &Memory,
    lang: Lang,
) -> Result<Vec<String>, Failure> {
    let connect = |seat: &Option<Seat>| {
        let entry = seat.clone().map_or(Entry::Watch, |Seat { name, key, token, .. }| {
            Entry::Seat { name, key, token, wait: true }
        });
        Connection::open(server.clone(), *code, entry)
    };
    // Nobody comes back to a solo room, so its seat is never written down.
    let is_solo = room.is_solo();
    // The key is kept before it is used, so that a seat whose welcome is lost is found again.
    let _occupied = seat.as_ref().filter(|_| !is_solo).and_then(|seat| {
        memory.keep_seat(seat);
        memory.occupy_seat(seat)
    });
    let mut connection = connect(&seat);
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
        while let Some(event) = next {
            if let Some(seat) = seat.as_mut().filter(|_| !is_solo) {
                remember(&event, seat, memory);
            }
            if let Event::Ended(end @ End::Failed(_)) = event {
                return Err(end.into());
            }
            wishes.extend(room.hear(event, Instant::now()));
            next = connection.ready();
        }
        for wish in wishes {
            match wish {
                Wish::Send(command) => connection.send(command),
                Wish::PlayHere => connection = connect(&seat),
                Wish::Mute(is_muted) => memory.keep_muted(is_muted),
                Wish::KeepTime(ms) => memory.keep_solo_time(ms),
                Wish::Quit | Wish::Leave if is_solo => {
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
    }
}

fn remember(event: &Event, seat: &mut Seat, memory: &Memory) {
    match event {
        Event::Welcome { token, .. } => {
            seat.token.clone_from(token);
            memory.keep_seat(seat);
            memory.keep_name(&seat.name);
        }
        Event::Ended(End::Removed | End::Failed(Error::NoSuchRoom { .. })) => {
            memory.forget_seat(seat)
        }
        Event::Ended(End::Failed(Error::Refused(refusal)))
            if matches!(refusal.code, RefusalCode::NameTaken | RefusalCode::BadToken) =>
        {
            memory.forget_seat(seat);
        }
        _ => {}
    }
}

/// Whether the server confirmed it.
async fn leave(connection: &mut Connection) -> bool {
    connection.send(RoomCommand::Leave);
    let ended = async { while !matches!(connection.next().await, Event::Ended(_)) {} };
    timeout(LONGEST_GOODBYE, ended).await.is_ok()
}
