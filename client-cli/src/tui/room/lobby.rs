//! The lobby: the players, their round trips and the settings.

use std::collections::{BTreeMap, BTreeSet};

use photofinish_games::Game;
use photofinish_protocol::{
    Action, GameKind, Player, PlayerId, RoomCommand, RoomView, Setup, View,
    settings::{LAG_CAP, Values},
};
use ratatui::{layout::Rect, style::Style};

use super::{
    link_page,
    link_reach::{self, Reach},
    replay_link,
    roster::{self, Standing},
    settings::{self, SettingsList},
    texts, variants,
};
use crate::{
    client::Snapshot,
    text::{Lang, display_name},
    tui::{
        Canvas, Input, game_info,
        layout::{indent, take_last_rows, take_row, take_rows, width},
        palette::{ACCENT, FAINT, PLAIN, STRONG, WARNING, mark},
    },
};

type RoundTrips = BTreeMap<PlayerId, u32>;

const VALUE_COLUMN: u16 = 26;

#[derive(Debug, Default)]
pub struct Lobby {
    /// The seat whose settings are shown in place of the room's.
    seat: Option<PlayerId>,
    /// The selected line of the settings.
    cursor: usize,
    /// The setup after each change that was sent and is not answered yet, oldest first. A step
    /// starts from the last, so that quick presses all count on a slow connection.
    expected: Vec<Setup>,
    /// The games that this client has had in the lobby. The room remembers their settings.
    seen_games: BTreeSet<GameKind>,
    pub round_trips: RoundTrips,
}

impl Lobby {
    fn list<'a>(&'a self, room: &'a Snapshot) -> SettingsList<'a> {
        let view = &room.view;
        let seat = self.seat.filter(|&seat| view.room.players.iter().any(|it| it.id == seat));
        SettingsList { setup: self.expected.last().unwrap_or(&view.room.setup), seat }
    }

    /// Called when the room's setup has changed.
    pub fn on_setup(&mut self, setup: &Setup) {
        let answered = self.expected.iter().position(|expected| expected == setup);
        self.expected.drain(..answered.map_or(self.expected.len(), |at| at + 1));
    }

    /// Called when a change that was sent may not have been made.
    pub fn forget_changes(&mut self) {
        self.expected.clear();
    }

    fn step(&mut self, room: &Snapshot, up: bool) -> Option<RoomCommand> {
        let list = self.list(room);
        let mut command =
            list.step(self.cursor, up).filter(|_| may_change(room, list, self.cursor))?;
        if let RoomCommand::ConfigureSeat { settings, .. } = &command {
            let suits_room = game_info(list.setup.kind()).suits_room;
            settings.iter().all(|(name, it)| suits_room(name, it, &room.view.room)).then_some(())?;
        }
        let left = list.setup.kind();
        if let RoomCommand::Configure { game: Some(game), settings } = &mut command {
            let was_played = room.view.room.tally.iter().any(|it| it.wins.contains_key(game));
            let is_new = !was_played && !self.seen_games.contains(game);
            *settings = game_info(*game).proposal().filter(|_| is_new);
        }
        self.expected.extend(list.after(&command));
        if let RoomCommand::Configure { game: Some(game), .. } = command {
            self.seen_games.extend([left, game]);
        }
        Some(command)
    }

    pub fn on_input(&mut self, input: &Input, room: &Snapshot) -> Option<RoomCommand> {
        let (view, list) = (&room.view, self.list(room));
        let (count, seat) = (list.line_count(), list.seat);
        self.cursor = self.cursor.min(count - 1);
        match input {
            Input::Up => self.cursor = (self.cursor + count - 1) % count,
            Input::Down => self.cursor = (self.cursor + 1) % count,
            Input::Escape => (self.seat, self.cursor) = (None, 0),
            Input::Char('1'..='9') if has_seat_settings(&view.room) => {
                let chosen = view.room.players.get(input.choice()?)?.id;
                (self.seat, self.cursor) = (Some(chosen).filter(|&it| seat != Some(it)), 0);
            }
            Input::Left | Input::Right | Input::Char(' ') => {
                return self.step(room, *input != Input::Left);
            }
            _ if !view.can(Action::Configure) => {}
            Input::Char('+' | '=') => {
                let cap = better_cap(view, slowest_over_cap(view, &self.round_trips)?)?;
                return Some(settings::set(LAG_CAP.name, cap.into()));
            }
            Input::Char('c') => {
                let short = view.room.forecast.as_ref()?.short?;
                return Some(settings::set("rounds", short.rounds.into()));
            }
            _ => {}
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, mut page: Rect, room: &Snapshot, link: &str) {
        let trips = &self.round_trips;
        let (lang, view, list) = (canvas.lang, &room.view, self.list(room));
        let is_roomy = page.height > 23;
        let gap = |page: &mut Rect| is_roomy.then(|| take_row(page));
        gap(&mut page);
        let label = if view.room.locked { lang.locked_link() } else { lang.invite() };
        page = canvas.paragraph(page, &format!("{label} {link}"), STRONG);
        let advice = advice(canvas, room, link, trips);
        let needed = 4 + view.room.players.len() + list.line_count() + advice.len();
        // What follows has only the rows that the seats, the settings and the advice leave over.
        let mut spare = (usize::from(page.height) + 1)
            .saturating_sub(needed + usize::from(list.seat.is_some()));
        let teams = view.room.forecast.as_ref().map_or(&[][..], |forecast| &forecast.teams);
        let links = links(view, link, page.width, lang);
        let own_rows = spare.saturating_sub(links.len() + usize::from(!teams.is_empty()));
        let others = roster::others(&view.room, true, page.width - 2, 1 + own_rows, lang);
        spare -= others.len().saturating_sub(1);
        let mut take_spare = || spare.checked_sub(1).map(|left| spare = left).is_some();
        let shows_teams = !teams.is_empty() && (others.is_empty() || take_spare());
        for text in links.iter().filter(|_| take_spare()) {
            canvas.put(take_row(&mut page), text, PLAIN);
        }
        if take_spare() {
            take_row(&mut page);
        }

        self.draw_seats(canvas, &mut page, room, spare);
        for text in &others {
            canvas.put(indent(take_row(&mut page), 2), text, PLAIN);
        }
        if shows_teams {
            draw_teams(canvas, indent(take_row(&mut page), 2), teams, view);
        } else if others.is_empty() {
            take_row(&mut page);
        }

        let rows = list.line_count() as u16 + 1 + u16::from(list.seat.is_some());
        self.draw_settings(canvas, take_rows(&mut page, rows), room);
        for (advice, style) in advice.into_iter().take(page.height.into()) {
            canvas.put(take_last_rows(&mut page, 1), &advice, style);
        }
    }

    /// Lists at most `most_free` free seats.
    fn draw_seats(&self, canvas: &mut Canvas, page: &mut Rect, room: &Snapshot, most_free: usize) {
        let (lang, view) = (canvas.lang, &room.view.room);
        let (players, seats) = (&view.players, Game::most_players(&view.setup));
        let playing = players.iter().filter(|it| it.connected || view.will_play.contains(&it.id));
        let line = canvas.put_right(take_row(page), &lang.round_trip(), FAINT);
        let line = canvas.put(line, &lang.players(playing.count(), seats), STRONG);
        let tags = [
            (!players.is_empty() && has_seat_settings(view))
                .then(|| (lang.seat_keys(digits_up_to(players.len())) + " ", FAINT)),
            Some((format!("p {} ", lang.people_key()), FAINT)),
            view.locked.then(|| (lang.locked(), WARNING)),
        ];
        canvas.put_tags(indent(line, 2), tags.into_iter().flatten());
        for (player, number) in players.iter().zip(1..) {
            let (line, is_open) = (take_row(page), self.list(room).seat == Some(player.id));
            canvas.put(line, &format!("{number}"), if is_open { ACCENT.reversed() } else { FAINT });
            draw_seat(canvas, indent(line, 2), player, room, &self.round_trips);
        }
        for _ in 0..seats.saturating_sub(players.len()).min(most_free) {
            canvas.put(indent(take_row(page), 2), &format!("· {}", lang.free_seat()), FAINT);
        }
    }

    fn draw_settings(&self, canvas: &mut Canvas, mut area: Rect, room: &Snapshot) {
        let (lang, view, list) = (canvas.lang, &room.view, self.list(room));
        let heading = match list.seat.and_then(|seat| view.room.player(seat)) {
            Some(player) => {
                let back = format!("{} {}", lang.escape_key(), lang.close());
                let line = canvas.put_right(take_row(&mut area), &back, FAINT);
                canvas.put(line, &lang.seat_of(display_name(&player.name)), STRONG);
                None
            }
            None => view.room.forecast.as_ref().map(|it| lang.length(it.length)),
        };
        let lines = list.lines(lang);
        let cursor = self.cursor.min(lines.len() - 1);
        for (index, setting) in lines.iter().enumerate() {
            let line = take_row(&mut area);
            let style = if index == cursor { STRONG } else { PLAIN };
            canvas.put(line, if index == cursor { "▸" } else { "" }, ACCENT);
            canvas.put(indent(line, 2), &setting.label, style);
            let rest = if index == cursor && may_change(room, list, index) {
                let value = format!("← {} →", setting.value);
                canvas.put(indent(line, VALUE_COLUMN - 2), &value, ACCENT)
            } else {
                indent(canvas.put(indent(line, VALUE_COLUMN), &setting.value, style), 2)
            };
            if index == 0 {
                let rest = canvas.put_right(rest, &format!("↑↓ {}", lang.settings()), FAINT);
                let rest =
                    canvas.put(indent(rest, 1), heading.as_deref().unwrap_or_default(), PLAIN);
                let chosen = variants::chosen(list.setup, lang).filter(|_| list.seat.is_none());
                canvas.put(rest, &chosen.collect::<Vec<_>>().join(", "), WARNING);
            } else if let Some(forecast) = &view.room.forecast {
                canvas.put_tags(
                    indent(rest, 1),
                    list.lengths(index, forecast, lang).map(|it| (it, FAINT)),
                );
            }
        }
        canvas.put(indent(area, 2), &lines[cursor].meaning, FAINT);
    }
}

fn digits_up_to(last: usize) -> String {
    if last == 1 { "1".into() } else { format!("1–{last}") }
}

fn has_seat_settings(room: &RoomView) -> bool {
    !room.setup.kind().seat_settings().is_empty()
}

fn may_change(room: &Snapshot, list: SettingsList, line: usize) -> bool {
    let is_own = list.seat.is_some() && list.seat == room.role.player() && list.is_own(line);
    room.view.can(Action::Configure) || (is_own && room.view.can(Action::ConfigureSeat))
}

/// One line for the room's call and one for its last game, if it has them.
fn links(view: &View, room_link: &str, columns: u16, lang: Lang) -> Vec<String> {
    let last = view.members_only.as_ref().and_then(|members| members.last_replay.as_ref());
    let last = last.map(|replay| {
        let link = lang.last_game(replay_link(room_link, replay));
        let lines = [format!("{link}  h {}", lang.history_key()), link];
        lines
            .into_iter()
            .find(|line| width(line) <= columns)
            .unwrap_or_else(|| lang.last_game_in_history())
    });
    link_page::call_line(view, columns, lang).into_iter().chain(last).collect()
}

/// The lines of advice under the settings, the most important first.
fn advice(
    canvas: &Canvas,
    room: &Snapshot,
    link: &str,
    trips: &RoundTrips,
) -> Vec<(String, Style)> {
    let (lang, view) = (canvas.lang, &room.view);
    let (is_host, forecast) = (view.can(Action::Configure), view.room.forecast.as_ref());
    let obstacle = forecast.and_then(|it| it.obstacle.as_ref()).map(|why| lang.refusal(why));
    let lag = slowest_over_cap(view, trips).map(|ms| match better_cap(view, ms) {
        Some(cap) if is_host => lang.over_cap(ms, cap),
        _ => lang.over_cap_told(ms),
    });
    let of_game = (game_info(view.room.setup.kind()).warning)(room, canvas.has_colour, lang);
    let warnings = [obstacle, lag, of_game];
    let short = forecast.and_then(|it| it.short).filter(|_| is_host);
    let short = short.map(|it| (lang.short_game(lang.length(it)), PLAIN));
    let local = match link_reach::of(link) {
        Reach::ThisMachine => Some((lang.local_link(), WARNING)),
        Reach::HomeNetwork => Some((lang.home_link(), PLAIN)),
        Reach::Anywhere => None,
    };
    warnings.into_iter().flatten().map(|text| (text, WARNING)).chain(short).chain(local).collect()
}

fn draw_teams(canvas: &mut Canvas, mut line: Rect, teams: &[Vec<PlayerId>], view: &View) {
    let lang = canvas.lang;
    for (index, team) in teams.iter().enumerate() {
        let word = if index == 0 { lang.teams_are() } else { lang.versus() };
        line = indent(canvas.put(line, &word, PLAIN), 1);
        for player in team.iter().filter_map(|&id| view.room.player(id)) {
            line = canvas.put_mark(line, mark(player));
        }
    }
}

fn draw_seat(
    canvas: &mut Canvas,
    line: Rect,
    player: &Player,
    room: &Snapshot,
    trips: &RoundTrips,
) {
    let (lang, view) = (canvas.lang, &room.view.room);
    let is_me = room.role.player() == Some(player.id);
    let line = match trips.get(&player.id).filter(|_| player.connected) {
        Some(&ms) if ms > view.setup.lag_cap_ms() => {
            canvas.put_right(line, &format!("! {ms} ms"), WARNING)
        }
        Some(ms) => canvas.put_right(line, &format!("{ms} ms"), PLAIN),
        None => line,
    };
    let will_play = player.connected || view.will_play.contains(&player.id);
    let style = if is_me {
        STRONG
    } else if will_play {
        PLAIN
    } else {
        FAINT
    };
    let line = canvas.put_mark(line, mark(player));
    let line = canvas.put(line, &display_name(&player.name), style);
    let tags = [
        is_me.then(|| lang.you()),
        (view.host == Some(player.id)).then(|| lang.host()),
        player.bot.map(|level| lang.bot_level(level)),
        (!player.connected).then(|| match view.will_play.contains(&player.id) {
            true => lang.standing(Standing::Expected),
            false => lang.away(),
        }),
    ];
    let tags = tags.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let own = SettingsList { setup: &view.setup, seat: Some(player.id) }.summary(lang);
    let score = view.tally.iter().find(|score| score.player == player.id);
    let wins = score.map(|score| lang.games_won(texts::wins(score)));
    let mut line = indent(line, 2);
    // A seat's own settings come first, so that they are the last thing left out for lack of room.
    for (text, style) in [(own, WARNING), (wins.unwrap_or_default(), PLAIN), (tags, FAINT)] {
        if (1..line.width).contains(&width(&text)) {
            line = indent(canvas.put(line, &text, style), 2);
        }
    }
}

fn slowest_over_cap(view: &View, trips: &RoundTrips) -> Option<u32> {
    let present = view.room.players.iter().filter(|player| player.connected);
    let slowest = present.filter_map(|player| trips.get(&player.id).copied()).max()?;
    (slowest > view.room.setup.lag_cap_ms()).then_some(slowest)
}

/// The lowest cap that covers this round trip, or else the highest. `None` if that is no gain.
fn better_cap(view: &View, round_trip_ms: u32) -> Option<u32> {
    let Values::Range { max, step, .. } = LAG_CAP.values else { return None };
    let cap = round_trip_ms.min(max).next_multiple_of(step).min(max);
    (cap > view.room.setup.lag_cap_ms()).then_some(cap)
}
