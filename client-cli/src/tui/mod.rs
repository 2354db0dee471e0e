//! The full-screen client.
//!
//! The screens ([`Door`], then [`Room`]) do no I/O: inputs, events and the time go in; drawing and
//! [`Wish`]es come out. This module connects them to the terminal, the server and the disk.

mod canvas;
mod door;
mod dr_shark;
mod face_up;
mod game;
mod input;
mod palette;
mod room;
mod tty;

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

pub use canvas::{Canvas, Look, Painted, paint};
pub use door::{Door, Purpose};
pub use input::Input;
use photofinish_protocol::{
    GameKind, Name, RefusalCode, RoomCommand,
    http::{CreateRoom, RoomInfo},
};
pub use room::{Room, Wish};
use tokio::time::{sleep, timeout};

use self::tty::Tty;
use crate::{
    cli::Failure,
    client::{Connection, End, Entry, Error, Event, Invitation, Server},
    memory::{Memory, Seat},
    text::{Lang, texts},
};

const LONGEST_GOODBYE: Duration = Duration::from_secs(2);

texts! {
    come_back(link)
        "Your seat is kept. To return: photofinish join {link}",
        "Votre place est gardée. Pour revenir : photofinish join {link}";
}

/// Where somebody wants to go, as far as they have said.
#[derive(Clone, Debug)]
pub struct Errand {
    pub purpose: Option<Purpose>,
    /// For a room that is created.
    pub game: GameKind,
    pub server: String,
    pub room: String,
    pub name: Option<Name>,
    pub create_key: Option<String>,
}

struct Destination {
    server: Server,
    room: RoomInfo,
}

/// Returns a last line to print, once the terminal is itself again.
pub(crate) async fn run(
    mut errand: Errand,
    memory: &Memory,
    lang: Lang,
) -> Result<Option<String>, Failure> {
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Err(Failure::NoTerminal);
    }
    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());

    // A whole command that cannot be obeyed fails as commands do, before any screen.
    let is_whole = match errand.purpose {
        Some(Purpose::Create) => errand.name.is_some() || memory.name().is_some(),
        Some(Purpose::Join | Purpose::Watch) => !errand.room.is_empty(),
        None => false,
    };
    let mut found = if is_whole { Some(find(&errand).await?) } else { None };
    match &found {
        Some(Destination { server, room }) => {
            errand.name = errand.name.or_else(|| memory.name_in(server.url().as_str(), room.code));
            (errand.server, errand.room) = (server.url().to_string(), room.code.to_string());
        }
        None => recall(&mut errand, memory),
    }
    found.take_if(|_| errand.name.is_none() && errand.purpose != Some(Purpose::Watch));

    let mut tty = Tty::take_over(Look { lang, colour })?;
    let mut door = Door::new(&errand);
    loop {
        let destination = match found.take() {
            Some(destination) => destination,
            None => match ask(&mut tty, &mut door, lang).await? {
                Some((asked, destination)) => {
                    errand = asked;
                    destination
                }
                None => return Ok(None),
            },
        };
        let server = destination.server.url().as_str();
        memory.keep_server(server);
        let name = errand.name.as_ref().filter(|_| errand.purpose != Some(Purpose::Watch));
        let seat = name.map(|name| memory.seat(server, destination.room.code, name));
        match visit(&mut tty, &destination, seat, memory, lang).await {
            Err(Failure::Ended(End::Failed(error)))
                if !is_whole || error.refusal_code() == Some(RefusalCode::NameTaken) =>
            {
                door.complain(&error, lang);
            }
            outcome => return outcome,
        }
    }
}

/// Fills in what was left unsaid from the last visit.
fn recall(errand: &mut Errand, memory: &Memory) {
    let last = memory.seats().into_iter().find(|seat| seat.server == errand.server);
    let last = last.filter(|_| errand.purpose != Some(Purpose::Create));
    if let Some(seat) = &last {
        errand.room = seat.code.to_string();
    }
    errand.name = errand.name.take().or_else(|| match last {
        Some(seat) => memory.name_in(&seat.server, seat.code),
        None => memory.name(),
    });
}

async fn find(errand: &Errand) -> Result<Destination, Error> {
    if errand.purpose == Some(Purpose::Create) {
        let key = errand.create_key.clone();
        let server = Server::find(&errand.server.parse()?).await?;
        let room =
            server.create_room(&CreateRoom { game: errand.game, settings: None, key }).await?;
        return Ok(Destination { server, room });
    }
    let Invitation { code, server } = errand.room.parse()?;
    let server = Server::find(&server.map_or_else(|| errand.server.parse(), Ok)?).await?;
    Ok(Destination { room: server.room(code).await?, server })
}

/// Shows the door until it leads to a room. `None` if the person would rather quit.
async fn ask(
    tty: &mut Tty,
    door: &mut Door,
    lang: Lang,
) -> Result<Option<(Errand, Destination)>, Failure> {
    loop {
        tty.draw(|canvas| door.draw(canvas))?;
        let errand = match tty.input().await? {
            Input::Escape | Input::Interrupt => return Ok(None),
            input => door.press(&input, lang),
        };
        let Some(errand) = errand else { continue };
        let mut finding = std::pin::pin!(find(&errand));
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

/// Stays in a room, with a seat or without, until the person quits.
async fn visit(
    tty: &mut Tty,
    Destination { server, room: info }: &Destination,
    mut seat: Option<Seat>,
    memory: &Memory,
    lang: Lang,
) -> Result<Option<String>, Failure> {
    let connect = |seat: &Option<Seat>| {
        let entry = seat.clone().map_or(Entry::Watch, |Seat { name, key, token, .. }| {
            Entry::Seat { name, key, token, wait: true }
        });
        Connection::open(server.clone(), info.code, entry)
    };
    // The key is kept before it is used, so that a seat whose welcome is lost is found again.
    seat.iter().for_each(|seat| memory.keep(seat));
    let _occupied = seat.as_ref().and_then(|seat| memory.occupy(seat));
    let mut connection = connect(&seat);
    let mut room = Room::new(server.link(info), lang);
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
        let mut next = tokio::select! {
            // A key answers the screen that was showing, so it goes before any news.
            biased;
            input = tty.input() => {
                match room.press(&input?, Instant::now()) {
                    Some(Wish::Send(command)) => connection.send(command),
                    Some(Wish::PlayHere) => connection = connect(&seat),
                    Some(wish @ (Wish::Quit | Wish::Leave)) => {
                        if wish == Wish::Leave && leave(&mut connection).await {
                            seat.iter().for_each(|seat| memory.forget(seat));
                            return Ok(Some(lang.end(&End::Left)));
                        }
                        let link = format!("{}r/{}", server.url(), info.code);
                        return Ok(room.has_seat().then(|| lang.come_back(link)));
                    }
                    None => {}
                }
                None
            }
            event = connection.next() => Some(event),
            () = sleep(frame.unwrap_or_default()), if frame.is_some() => None,
        };
        while let Some(event) = next {
            if let Some(seat) = &mut seat {
                remember(&event, seat, memory);
            }
            if let Event::Ended(end @ End::Failed(_)) = event {
                return Err(Failure::Ended(end));
            }
            room.hear(event, Instant::now());
            next = connection.ready();
        }
    }
}

fn remember(event: &Event, seat: &mut Seat, memory: &Memory) {
    match event {
        Event::Welcome { token, .. } => {
            seat.token.clone_from(token);
            memory.keep(seat);
            memory.keep_name(&seat.name);
        }
        Event::Ended(End::Removed | End::Failed(Error::NoSuchRoom { .. })) => memory.forget(seat),
        Event::Ended(End::Failed(Error::Refused(refusal)))
            if matches!(refusal.code, RefusalCode::NameTaken | RefusalCode::BadToken) =>
        {
            memory.forget(seat);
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
