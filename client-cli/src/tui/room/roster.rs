//! Who will play, and who sits out, waits, is away or has left.

use photofinish_protocol::{BotLevel, Name, Person, PersonStatus, Phase, PlayerId, RoomView, Wait};
use ratatui::layout::Rect;

use crate::{
    text::{Lang, display_name, texts, texts_by},
    tui::{
        Canvas,
        layout::{indent, width},
        palette::{FAINT, PLAIN, STRONG, mark},
    },
};

const GAP: &str = "   ";

texts! {
    next_game() "Next game:", "Prochaine partie :";
    nobody() "nobody", "personne";
    people_key() "people", "membres";
    group(label, names) "{label}: {names}", "{label} : {names}";
}

texts_by! {
    standing(Standing) {
        Standing::Plays => "plays", "joue";
        Standing::Expected => "away, dealt in", "absent, inscrit";
        Standing::Waits(Wait::Host) => "waits for the host", "attend l’hôte";
        Standing::Waits(Wait::FreeSeat) => "waits for a seat", "attend une place";
        Standing::Waits(Wait::GameEnd) => "plays next", "joue la prochaine";
        Standing::SitsOut => "sits out", "passe son tour";
        Standing::Away => "away", "absent";
        Standing::Left => "has left", "a quitté le salon";
    }
    group_label(Standing) {
        Standing::Plays | Standing::Expected => "Playing", "En jeu";
        Standing::Waits(Wait::Host) => "Waiting for the host", "En attente de l’hôte";
        Standing::Waits(Wait::FreeSeat) => "Waiting for a seat", "En attente d’une place";
        Standing::Waits(Wait::GameEnd) => "Playing next", "À la prochaine";
        Standing::SitsOut => "Sitting out", "Sur la touche";
        Standing::Away => "Away", "Absents";
        Standing::Left => "Left", "Partis";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Plays,
    /// Away, and added to the next game by the host.
    Expected,
    Waits(Wait),
    SitsOut,
    Away,
    Left,
}

/// A person or a bot.
pub struct Member<'a> {
    pub id: PlayerId,
    pub name: &'a Name,
    pub bot: Option<BotLevel>,
    pub connected: bool,
    pub standing: Standing,
}

/// The room's people, and then the bots that have a seat.
pub fn members(room: &RoomView) -> impl Iterator<Item = Member<'_>> {
    let people = room.people.iter().map(|person| {
        let Person { id, ref name, connected, .. } = *person;
        Member { id, name, bot: None, connected, standing: standing_of(person, room) }
    });
    let others =
        room.players.iter().filter(|it| room.people.iter().all(|person| person.id != it.id));
    people.chain(others.map(|it| {
        let standing = if it.connected { Standing::Plays } else { Standing::Away };
        Member { id: it.id, name: &it.name, bot: it.bot, connected: it.connected, standing }
    }))
}

fn standing_of(person: &Person, room: &RoomView) -> Standing {
    let guest = room.waiting.iter().find(|guest| guest.person == person.id);
    match (guest.and_then(|guest| guest.waits_for), person.status) {
        (Some(wait), _) => Standing::Waits(wait),
        (_, PersonStatus::SittingOut) => Standing::SitsOut,
        (_, PersonStatus::Gone) => Standing::Left,
        _ if person.connected => Standing::Plays,
        (_, PersonStatus::Expected) if room.phase == Phase::Playing => Standing::Expected,
        _ if room.will_play.contains(&person.id) => Standing::Expected,
        _ => Standing::Away,
    }
}

/// Finds anybody whom the view may mention, with a seat or without.
pub fn name_of(room: &RoomView, id: PlayerId) -> Option<&Name> {
    let person = room.people.iter().find(|person| person.id == id);
    person.map(|person| &person.name).or(room.player(id).map(|player| &player.name))
}

/// Those who will not play, in at most `rows` lines. Where names do not fit, a group is counted,
/// starting with the last. `lists_seats` leaves out absent people whom the page shows in a seat.
pub fn others(
    room: &RoomView,
    lists_seats: bool,
    columns: u16,
    rows: usize,
    lang: Lang,
) -> Vec<String> {
    let waiting = [Wait::Host, Wait::FreeSeat, Wait::GameEnd].map(|wait| {
        let guests =
            room.waiting.iter().filter(|it| it.waits_for.unwrap_or(Wait::FreeSeat) == wait);
        (Standing::Waits(wait), Vec::from_iter(guests.map(|guest| display_name(&guest.name))))
    });
    let is_listed = |id| lists_seats && room.players.iter().any(|player| player.id == id);
    let resting = [Standing::SitsOut, Standing::Away, Standing::Left].map(|standing| {
        let group = members(room).filter(|it| it.standing == standing && !is_listed(it.id));
        (standing, Vec::from_iter(group.map(|member| display_name(member.name))))
    });
    let groups: Vec<_> =
        waiting.iter().chain(&resting).filter(|(_, names)| !names.is_empty()).collect();
    let lines_naming = |named: usize| {
        let texts = groups.iter().enumerate().map(|(index, (standing, names))| {
            let label = lang.group_label(*standing);
            let with_names = lang.group(&label, names.join(", "));
            let is_named = index < named && width(&with_names) <= columns;
            if is_named { with_names } else { lang.group(label, names.len()) }
        });
        packed(texts, columns)
    };
    let fitting = (1..=groups.len()).rev().map(lines_naming).find(|lines| lines.len() <= rows);
    fitting.unwrap_or_else(|| lines_naming(0).into_iter().take(rows).collect())
}

fn packed(texts: impl Iterator<Item = String>, columns: u16) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for text in texts {
        match lines.last_mut() {
            Some(line) if width(line) + width(GAP) + width(&text) <= columns => {
                *line = format!("{line}{GAP}{text}");
            }
            _ => lines.push(text),
        }
    }
    lines
}

/// Draws whom a rematch would deal in. If the names do not fit, only the seats' marks are shown.
pub fn draw_next_game(canvas: &mut Canvas, line: Rect, room: &RoomView) {
    let lang = canvas.lang;
    let line = canvas.put_right(line, &format!(" p {}", lang.people_key()), FAINT);
    let mut line = canvas.put(line, &lang.next_game(), STRONG);
    let players = room.players.iter().filter(|it| it.connected || room.will_play.contains(&it.id));
    let named = players.clone().map(|player| width(player.name.as_str()) + 4);
    let has_names = named.fold(0, u16::saturating_add) <= line.width;
    if players.clone().next().is_none() {
        canvas.put(indent(line, 1), &lang.nobody(), PLAIN);
    }
    for player in players {
        line = canvas.put_mark(indent(line, 1), mark(player));
        if has_names {
            let style = if player.connected { PLAIN } else { FAINT };
            line = indent(canvas.put(line, &display_name(&player.name), style), 1);
        }
    }
}
