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
mod replay;
mod room;
mod tty;
mod visit;

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

pub use canvas::{Canvas, Look, Painted, paint};
pub use door::{Door, Purpose};
pub use input::Input;
use photofinish_protocol::{
    GameKind, Name, RefusalCode, RoomCode,
    http::{CreateRoom, RoomInfo},
};
pub use replay::Replay;
pub use room::{Room, Solo, Wish};
use tokio::time::sleep;

use self::{tty::Tty, visit::visit};
use crate::{
    cli::Failure,
    client::{End, Error, Invitation, ReplayLink, Server},
    memory::Memory,
    text::Lang,
};

const REPLAY_TICK: Duration = Duration::from_millis(50);
const SOLO_NAME: &str = "Solo";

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
    code: RoomCode,
    /// For friends.
    link: String,
}

impl Destination {
    fn of(server: Server, room: &RoomInfo) -> Self {
        Self { code: room.code, link: server.link(room), server }
    }
}

fn look(lang: Lang) -> Result<Look, Failure> {
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Err(Failure::NoTerminal);
    }
    Ok(Look { lang, colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) })
}

/// Returns the last lines to print, once the terminal is itself again.
pub(crate) async fn run(
    mut errand: Errand,
    memory: &Memory,
    lang: Lang,
) -> Result<Vec<String>, Failure> {
    let look = look(lang)?;

    // A whole command that cannot be obeyed fails as commands do, before any screen.
    let is_whole = match errand.purpose {
        Some(Purpose::Create) => errand.name.is_some() || memory.name().is_some(),
        Some(Purpose::Join | Purpose::Watch) => !errand.room.is_empty(),
        None => false,
    };
    let mut found = if is_whole { Some(find(&errand).await?) } else { None };
    match &found {
        Some(Destination { server, code, .. }) => {
            errand.name = errand.name.or_else(|| memory.name_in(server.url().as_str(), *code));
            (errand.server, errand.room) = (server.url().to_string(), code.to_string());
        }
        None => recall(&mut errand, memory),
    }
    found.take_if(|_| errand.name.is_none() && errand.purpose != Some(Purpose::Watch));

    let mut tty = Tty::take_over(look)?;
    let mut door = Door::new(&errand);
    loop {
        let destination = match found.take() {
            Some(destination) => destination,
            None => match ask(&mut tty, &mut door, lang).await? {
                Some((asked, destination)) => {
                    errand = asked;
                    destination
                }
                None => return Ok(Vec::new()),
            },
        };
        let server = destination.server.url().as_str();
        memory.keep_server(server);
        let name = errand.name.as_ref().filter(|_| errand.purpose != Some(Purpose::Watch));
        let seat = name.map(|name| memory.seat(server, destination.code, name));
        let room = Room::new(destination.link.clone(), lang);
        match visit(&mut tty, &destination, room, seat, memory, lang).await {
            Err(Failure::Ended(End::Failed(error)))
                if !is_whole || error.refusal_code() == Some(RefusalCode::NameTaken) =>
            {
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
    let look = look(lang)?;
    let name = errand.name.or_else(|| memory.name());
    let name = name.map_or_else(|| Name::new(SOLO_NAME), Ok).map_err(Failure::BadName)?;
    let server = Server::find(&errand.server.parse()?).await?;
    let order = CreateRoom {
        game: GameKind::FaceUp,
        settings: Some(Solo::settings()),
        key: errand.create_key,
    };
    let info = server.create_room(&order).await?;
    memory.keep_server(server.url().as_str());
    let seat = memory.seat(server.url().as_str(), info.code, &name);
    let room = Room::solo(server.link(&info), Solo::new(memory.solo_times()), lang);
    let destination = Destination::of(server, &info);
    visit(&mut Tty::take_over(look)?, &destination, room, Some(seat), memory, lang).await
}

pub(crate) async fn replay(typed: &str, server: &str, lang: Lang) -> Result<(), Failure> {
    let ReplayLink { id, server: linked } = typed.parse()?;
    let look = look(lang)?;
    let server = Server::find(&linked.map_or_else(|| server.parse(), Ok)?).await?;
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
        return Ok(Destination::of(server, &room));
    }
    let Invitation { code, server } = errand.room.parse()?;
    let server = Server::find(&server.map_or_else(|| errand.server.parse(), Ok)?).await?;
    match server.room(code).await {
        Ok(room) => Ok(Destination::of(server, &room)),
        // The connection waits for it, behind a screen that says so.
        Err(error) if error.is_busy() => {
            Ok(Destination { code, link: server.own_link(code), server })
        }
        Err(error) => Err(error),
    }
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
