//! `status`.

use std::{
    io::{self, Write},
    time::Duration,
};

use photofinish_protocol::{Name, Person};

use super::{Result, open_admin, store_description};
use crate::{Config, counted, room::Attendance, store::StoredRoom};

pub(super) async fn print(config: &Config, all: bool) -> Result {
    let admin = open_admin(config).await?;
    let (rooms, totals) = (admin.rooms(!all).await?, admin.totals().await?);
    let in_use = rooms.iter().filter(|room| is_in_use(room)).count();
    let running = rooms.iter().filter(|room| is_game_running(room)).count();
    let mut lines = vec![match (admin.servers_running().await?, admin.url().await?) {
        (0, _) => "The server is not running.".into(),
        (1, Some(url)) => format!("The server is running, at {url}"),
        (servers, _) => format!("{} running.", counted(servers, "server")),
    }];
    lines.push(match running {
        0 => "No game is running.".into(),
        1 => "1 game is running.".into(),
        _ => format!("{running} games are running."),
    });
    lines.push(format!("In use: {}.", counted(in_use as u64, "room")));
    let megabytes = totals.bytes as f64 / 1e6;
    lines.push(format!("Stored: {totals}, {megabytes:.1} MB, in {}", store_description(config)));
    let listed = rooms.iter().filter(|room| all || is_in_use(room));
    lines.extend(listed.map(|room| format!("\n{}", describe(room))));
    if !all && totals.rooms > in_use as u64 {
        lines.push("\n`status --all` lists every stored room.".into());
    }
    // A closed pipe, as after `| head`, is no error.
    let _ = writeln!(io::stdout(), "{}", lines.join("\n"));
    Ok(())
}

/// A line about the room, and then a line for each person and bot.
pub(super) fn describe(room: &StoredRoom) -> String {
    let Some(record) = &room.record else { return format!("{}  damaged", room.code) };
    let Attendance { players: connected, others } = room.attendance.clone().unwrap_or_default();
    let phase = match &record.game {
        None => "in the lobby",
        Some(game) if game.finished => "finished",
        Some(_) if is_game_running(room) => "playing",
        Some(_) => "paused",
    };
    let mut facts = vec![phase.to_owned()];
    facts.extend(record.is_locked().then(|| "locked".into()));
    facts.extend((others > 0).then(|| format!("{others} watching")));
    facts.push(counted(room.games, "finished game"));
    facts.extend((!is_in_use(room)).then(|| format!("last used {}", ago(room.unused_for))));
    let game: &str = record.kind().into();
    let heading = format!("{}  {game}: {}", room.code, facts.join(", "));
    let person = |Person { id, name, connected, .. }| {
        let role = if record.host() == Some(id) { "host" } else { "" };
        member_line(if connected { "here" } else { "away" }, role, &name)
    };
    let people = record.people(|player| connected.contains(&player)).into_iter().map(person);
    let bots = record.bots().map(|name| member_line("bot", "", name));
    let name = record.name().map(|name| format!("  named       {}", name.as_str()));
    Vec::from_iter([heading].into_iter().chain(name).chain(people).chain(bots)).join("\n")
}

/// The name comes last, so that no name can pass for anything else. It holds no control character.
fn member_line(presence: &str, role: &str, name: &Name) -> String {
    format!("  {presence:<4}  {role:<4}  {name}")
}

fn is_in_use(room: &StoredRoom) -> bool {
    room.attendance.as_ref().is_some_and(|it| it.players.len() + it.others > 0)
}

fn is_game_running(room: &StoredRoom) -> bool {
    let (Some(record), Some(attendance)) = (&room.record, &room.attendance) else { return false };
    let unfinished = record.running_game().is_some();
    unfinished && !record.is_paused_by_host() && !attendance.players.is_empty()
}

fn ago(time: Duration) -> String {
    match time.as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{} ago", counted(minutes, "minute")),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
