//! Plays one game unattended, as an ordinary remote player.

use std::time::Duration;

use photofinish_games::{Bot, GameRng, GameTime};
use photofinish_protocol::{BotLevel, JoinKey, Name, Phase, RefusalCode, RoomCode, limits::SEATS};
use rand::SeedableRng;
use tokio::time::{Instant, sleep_until, timeout};

use crate::client::{Connection, EndReason, Error, Event, JoinRequest, Server, Snapshot};

/// A bot runs unattended, so it gives up after this long without a connection.
const LONGEST_OUTAGE: Duration = Duration::from_secs(120);

pub struct SeatedBot {
    pub name: Name,
    server: Server,
    connection: Connection,
    room: Box<Snapshot>,
}

/// Takes a new seat. With no `name`, it is the first of `Bot`, `Bot 2`… that is free.
pub async fn take_seat(
    server: &Server,
    code: RoomCode,
    name: Option<Name>,
) -> Result<SeatedBot, EndReason> {
    let mut spare_names = (2..=SEATS).filter_map(|n| Name::new(&format!("Bot {n}")).ok());
    let is_named = name.is_some();
    let mut name = name.unwrap_or_else(|| Name::new("Bot").expect("a plain name"));
    loop {
        let key = JoinKey::from_random(rand::random());
        let request =
            JoinRequest::Seat { name: name.clone(), key, token: None, wait: false, host_key: None };
        let mut connection = Connection::open(server.clone(), code, request);
        let mut busy = None;
        let end = loop {
            let event = match busy.take() {
                None => connection.next().await,
                Some(error) => timeout(LONGEST_OUTAGE, connection.next())
                    .await
                    .map_err(|_| EndReason::Failed(error))?,
            };
            match event {
                Event::Busy(error) => busy = Some(error),
                Event::Welcome { room, .. } => {
                    return Ok(SeatedBot { name, server: server.clone(), connection, room });
                }
                Event::Unreadable => return Err(EndReason::Failed(Error::Outdated)),
                Event::Ended(end) => break end,
                _ => {}
            }
        };
        let is_taken = matches!(&end, EndReason::Failed(error)
            if error.refusal_code() == Some(RefusalCode::NameTaken));
        name = spare_names.next().filter(|_| is_taken && !is_named).ok_or(end)?;
    }
}

impl SeatedBot {
    /// Waits for the host to start a game, plays it, and returns the room at its end.
    pub async fn play(mut self, level: BotLevel) -> Result<Box<Snapshot>, EndReason> {
        let earlier_game = self.room.view.room.replay;
        let mut rng = GameRng::from_rng(&mut rand::rng());
        let mut bot = Bot::new(level);
        let mut give_up = None;
        // The bot compares times with the view's deadlines, so it is given the game clock.
        let (mut read_at, mut reading) = (Instant::now(), GameTime::ZERO);
        loop {
            let wake_at = give_up.or(bot.deadline().map(|at| read_at + (at - reading)));
            let event = tokio::select! {
                event = self.connection.next() => event,
                () = sleep_until(wake_at.unwrap_or(read_at)), if wake_at.is_some() => {
                    if give_up.is_some() {
                        let (server, cause) = (self.server.url().to_string(), "no answer".into());
                        return Err(EndReason::Failed(Error::Unreachable { server, cause }));
                    }
                    if let Some(command) = bot.act(reading + read_at.elapsed()) {
                        self.connection.send(command);
                    }
                    continue;
                }
            };
            match event {
                Event::Welcome { room, .. } => {
                    // A move may have been lost with the old socket, so the bot decides again.
                    (self.room, bot, give_up) = (room, Bot::new(level), None);
                }
                Event::Changed(room) => self.room = room,
                Event::Reconnecting => give_up = Some(Instant::now() + LONGEST_OUTAGE),
                Event::Unreadable => return Err(EndReason::Failed(Error::Outdated)),
                Event::Ended(end) => return Err(end),
                _ => continue,
            }
            let Snapshot { view, role, clock } = &*self.room;
            (read_at, reading) = (Instant::now(), GameTime::from_ms(clock.reading_ms));
            if view.room.phase == Phase::Finished && view.room.replay != earlier_game {
                return Ok(self.room);
            }
            let private = view.me.as_ref().and_then(|me| me.game.as_ref());
            if let (Some(me), Some(game), Some(private)) = (role.player(), &view.room.game, private)
            {
                bot.look(me, (game, private), reading, &mut rng);
            }
        }
    }
}
