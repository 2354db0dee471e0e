//! Lays out one frame of the game: the clock, the prompt, the board, the panel and the key hints.

use std::time::{Duration, Instant};

use photofinish_protocol::{
    Action, PlayerId, Setup,
    dr_shark::{Dossier, DrSharkPrivateView, DrSharkView, Search, Spy, Task, Touch, Turn, Verb},
};
use ratatui::{
    layout::{Constraint, Rect},
    style::Style,
};

use super::{
    Activity, DrSharkScreen, areas::Areas, dossiers, haul, panel, pool, texts, together, water,
};
use crate::{
    client::Snapshot,
    text::{Lang, display_name},
    tui::{
        Canvas,
        game_screen::RoomAreas,
        hint::Hint,
        layout::{indent, last_rows, shortened},
        palette::{self, ACCENT, BAD, FAINT, GOOD, PLAIN, STRONG, WARNING},
    },
};

/// Wider names are shortened here, and shown whole in the dossiers and the results.
const NAME_COLUMNS: u16 = 20;
const CHAT_ROWS: u16 = 6;
const TIME_BAR_WIDTH: u16 = 30;
const TIME_WARNING: Duration = Duration::from_secs(5);
/// The thinking time is shown only once this little is left.
const THINKING_TIME_SHOWN: Duration = Duration::from_secs(15);

pub struct DrawState<'a> {
    pub screen: &'a DrSharkScreen,
    pub room: &'a Snapshot,
    pub game: &'a DrSharkView,
    /// The turn that is followed, and its search.
    pub turn: Option<Turn>,
    pub search: Option<&'a Search>,
    /// `None` unless this player is asked to do something.
    pub mine: Option<&'a DrSharkPrivateView>,
    pub now: Instant,
}

impl DrawState<'_> {
    pub fn mark(&self, spy: PlayerId) -> (&'static str, Style) {
        self.room.view.room.player(spy).map_or(("?", PLAIN), palette::mark)
    }

    pub fn name(&self, spy: PlayerId) -> String {
        let name =
            self.room.view.room.player(spy).map_or_else(String::new, |it| display_name(&it.name));
        shortened(&name, NAME_COLUMNS)
    }

    pub fn dossier_of(&self, spy: PlayerId) -> Option<&Dossier> {
        self.game.dossiers.iter().find(|dossier| dossier.spies.contains(&spy))
    }

    /// True while there are several divers to choose from.
    pub fn is_watching_a_diver(&self) -> bool {
        self.mine.is_none() && self.search.is_some() && self.game.together.is_some()
    }

    /// How a spy's touch and time differ from the room's.
    pub fn own_settings(&self, spy: &Spy, lang: Lang) -> Option<String> {
        let Setup::DrShark(usual) = &self.room.view.room.setup else { return None };
        let touch = if spy.touch == Touch::Clear { lang.clear() } else { lang.blind() };
        let own_time = usual.seats.get(&spy.player).and_then(|seat| seat.search_s);
        let own = [
            (spy.touch != usual.touch).then_some(touch),
            own_time.filter(|&it| it != usual.search_s).map(|_| format!("{} s", spy.search_s)),
        ];
        own.into_iter().flatten().reduce(|touch, time| format!("{touch} {time}"))
    }

    pub fn draw(&self, canvas: &mut Canvas) -> RoomAreas {
        let Areas { clock, prompt, body, board, panel, dossiers, hints, keys } =
            Areas::new(canvas.area(), self.game.dossiers.len());
        self.draw_clock(canvas, clock);
        let style = if self.mine.is_some() { GOOD } else { PLAIN };
        canvas.put(prompt, &self.prompt(canvas.lang), style);
        canvas.hints(hints, self.hints(canvas.lang));
        if self.room.role.player().is_some_and(|me| self.game.spy(me).is_none()) {
            canvas.put_right(hints, &canvas.lang.why_not_playing(self.room), FAINT);
        }

        if self.screen.shows_dossiers {
            dossiers::draw_with_names(canvas, body, self);
            let foot = last_rows(body, CHAT_ROWS);
            return RoomAreas { keys, notices: foot, chat: foot, board };
        }
        self.draw_board(canvas, board);
        if let Some(area) = dossiers {
            dossiers::draw(canvas, area, self);
        }
        let notices = panel::draw(canvas, panel, self);
        RoomAreas { keys, notices, chat: last_rows(panel, CHAT_ROWS), board }
    }

    fn draw_board(&self, canvas: &mut Canvas, board: Rect) {
        // Only the water and the pool can use a wider board.
        let column = board.centered_horizontally(Constraint::Length(water::COLUMNS));
        if let Some(shown) = self.screen.haul(self.now) {
            return haul::draw(canvas, column, shown.spy, &shown.haul, self);
        }
        let hauls = self.game.together.as_ref().map_or(&[][..], |together| &together.hauls);
        if !hauls.is_empty() && self.mine.is_none() && self.search.is_none() {
            return together::draw_hauls(canvas, column, hauls, self);
        }
        let search = self.search.filter(|search| search.covered_until.is_none());
        let own = self.room.role.player().and_then(|me| self.dossier_of(me));
        match (&self.screen.activity, search, self.mine.zip(own)) {
            (Activity::Blind(blind), Some(_), _) => {
                blind.draw(canvas, Rect { height: board.width / 2, ..board }, self)
            }
            (Activity::Visible(visible), Some(search), _) => {
                visible.draw(canvas, column, search, self)
            }
            (Activity::Hiring(hiring), _, Some((mine, own))) => {
                hiring.draw(canvas, column, own, &mine.offers, self)
            }
            _ => pool::draw(canvas, board, self),
        }
    }

    fn draw_clock(&self, canvas: &mut Canvas, line: Rect) {
        let (lang, game) = (canvas.lang, self.game);
        let round =
            if game.round == 0 { lang.placing() } else { lang.round_of(game.round, game.rounds) };
        let rest = canvas.put(line, " DR. SHARK ", ACCENT.reversed());
        let rest = canvas.put(indent(rest, 1), &round, STRONG);
        if let Some(rate) = self.room.view.room.hurry.filter(|&rate| rate > 1) {
            canvas.put(indent(rest, 2), &format!("» ×{rate}"), ACCENT);
        }
        let Some((turn, until)) = self.turn.and_then(|turn| Some((turn, turn.until?))) else {
            return;
        };
        let left = match self.search.and_then(|search| search.covered_until) {
            Some(covered) => Duration::from_millis(until.saturating_sub(covered)),
            None => self.room.clock.until(until, self.now),
        };
        let style = if left <= TIME_WARNING { BAD } else { WARNING };
        let seconds = format!("{:4} s", left.as_millis().div_ceil(1000));
        match game.spy(turn.spy).filter(|_| turn.task == Task::Search) {
            Some(spy) => {
                let part = left.as_secs_f32() / spy.search_s.max(1) as f32;
                let filled = ((part * f32::from(TIME_BAR_WIDTH)).ceil() as u16).min(TIME_BAR_WIDTH);
                let rest = canvas.put_right(line, &seconds, style);
                let rest =
                    canvas.put_right(rest, &"·".repeat((TIME_BAR_WIDTH - filled).into()), FAINT);
                canvas.put_right(rest, &"━".repeat(filled.into()), style);
            }
            None if left <= THINKING_TIME_SHOWN => _ = canvas.put_right(line, &seconds, style),
            None => {}
        }
    }

    fn prompt(&self, lang: Lang) -> String {
        if let Some(prompt) = together::prompt(self, lang) {
            return prompt;
        }
        let Some(turn) = self.turn else { return lang.last_search_done() };
        let search = self.search;
        if let Some(until) = search.and_then(|search| search.covered_until) {
            return match self.room.view.room.paused {
                Some(_) => String::new(),
                None => lang.pool_covered(lang.seconds(self.room.clock.until(until, self.now))),
            };
        }
        let Some(mine) = self.mine else {
            let name = format!("{} {}", self.mark(turn.spy).0, self.name(turn.spy));
            return match (turn.task, search) {
                (_, Some(search)) => lang.is_searching(name, texts::letter(search.sector)),
                (Task::Place, _) => lang.is_placing(name),
                (Task::Move, _) => lang.is_moving(name),
                (Task::Dive | Task::Search, _) => lang.is_about_to_dive(name),
                (Task::Service, _) => lang.is_hiring(name),
            };
        };
        let can = |verb| mine.can.contains(&verb);
        match (turn.task, &self.screen.activity) {
            (Task::Place, _) => lang.place_your_pawn(),
            (Task::Move, _) => lang.move_your_pawn(),
            (Task::Dive, _) => {
                lang.ready_to_dive(self.game.spy(turn.spy).map_or(0, |spy| spy.search_s))
            }
            (_, Activity::Hiring(hiring)) => hiring.prompt(&mine.offers, lang),
            _ if can(Verb::Pull) => lang.feel_and_pull(),
            _ if can(Verb::Grab) => lang.grab_how_many(),
            _ if can(Verb::Sort) => lang.sort_by_colour(),
            _ if can(Verb::Rummage) => lang.pick_from_heap(),
            _ => lang.pick_each_colour(),
        }
    }

    fn hints(&self, lang: Lang) -> Vec<Hint> {
        let enter = |does| Hint::enter(lang, does);
        let space = |does| Hint::space(lang, does);
        let arrows = || Hint::several("←↑↓→", lang.move_keys());
        if self.screen.shows_dossiers {
            return vec![Hint::key('i', lang.close())];
        }
        let verbs = self.mine.iter().flat_map(|mine| &mine.can);
        let mut hints: Vec<_> = verbs
            .flat_map(|verb| match verb {
                Verb::Move => vec![Hint::several("A–E", lang.sector_key())],
                Verb::Hire if self.screen.haul(self.now).is_some() => vec![enter(lang.go_on_key())],
                Verb::Dive => vec![enter(lang.dive_key())],
                Verb::Pull => vec![Hint::several("1–6", lang.pad_key()), enter(lang.pull_key())],
                Verb::Stir => vec![space(lang.stir_key())],
                Verb::Grab => vec![Hint::several("←→", lang.size_key()), enter(lang.grab_key())],
                Verb::Sort => vec![Hint::several("1–5", lang.pile_key())],
                Verb::Rummage => vec![space(lang.rummage_key())],
                Verb::Pick => vec![arrows(), enter(lang.take_key())],
                Verb::Surface => vec![Hint::key('u', lang.surface_key())],
                Verb::Hire => vec![enter(lang.choose()), Hint::escape(lang, lang.undo_key())],
                Verb::Decline => vec![Hint::key('n', lang.decline_key())],
            })
            .collect();
        if self.is_watching_a_diver() {
            hints.push(Hint::several(&format!("1–{}", self.game.spies.len()), lang.watch_key()));
        }
        // Somebody who is not in the game has a notice on this line.
        let is_spy = self.room.role.player().is_some_and(|me| self.game.includes(me));
        if is_spy && self.mine.is_none() && self.room.view.can(Action::Hurry) {
            let is_on = self.room.view.room.hurry.is_some();
            hints.push(Hint::key('+', if is_on { lang.unhurry_key() } else { lang.hurry_key() }));
        }
        hints.push(Hint::key('i', lang.dossiers_hint()));
        hints
    }
}
