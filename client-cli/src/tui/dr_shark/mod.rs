//! Dr. Shark's screens and keys.

mod areas;
mod blind_search;
mod dossiers;
mod draw;
mod finger;
mod haul;
mod news;
mod panel;
mod piece_grid;
mod pieces;
mod pool;
mod practice;
mod results;
mod service;
mod settings;
mod texts;
mod visible_search;
mod water;

use std::time::{Duration, Instant};

use photofinish_protocol::{
    Command, GameView, Phase, PlayerId, PrivateGameView, Refusal, RefusalCode,
    dr_shark::{DrSharkPrivateView, DrSharkView, Hand, Haul, Move, Story, Task, Verb},
};
use ratatui::layout::Rect;

use self::{
    blind_search::BlindSearch, draw::DrawState, practice::Practice, service::Hiring,
    visible_search::VisibleSearch,
};
use super::{
    Canvas, Input,
    game_screen::{GameInfo, GameScreen, RoomAreas},
};
use crate::{
    client::Snapshot,
    text::{Lang, display_name},
};

pub const INFO: GameInfo = GameInfo {
    title: "Dr. Shark",
    names: &["dr-shark", "shark"],
    summary: Lang::dr_shark_summary,
    rules: |lang| {
        vec![
            vec![lang.rule_of_proofs(), lang.rule_of_sectors(), lang.rule_of_chips()],
            lang.table_of_proofs(),
        ]
    },
    setting_text: settings::setting_text,
    value_text: settings::value_text,
    suits_room: settings::suits_room,
    warning: settings::warning,
    new_practice: Some(|| Box::new(Practice::with(Vec::new()))),
};

/// How long the summary of a search is shown.
const HAUL_SHOWN: Duration = Duration::from_millis(3000);
/// The diver's keys are ignored for this long after a search, since they were meant for it.
const AFTER_CLAP: Duration = Duration::from_millis(700);

#[derive(Debug, Default)]
pub struct DrSharkScreen {
    /// The round, the spy and the task that `activity` and `cursor` belong to.
    step: Option<(u8, PlayerId, Task)>,
    activity: Activity,
    /// An index into the open sectors.
    cursor: usize,
    shows_dossiers: bool,
    /// The number of the latest news, once a view has been seen.
    last_news: Option<u32>,
    shown: Option<ShownHaul>,
    /// How many steps have been seen.
    steps: u32,
}

#[derive(Debug, Default)]
enum Activity {
    #[default]
    Pawns,
    Blind(Box<BlindSearch>),
    Visible(VisibleSearch),
    Hiring(Hiring),
}

#[derive(Debug)]
struct ShownHaul {
    spy: PlayerId,
    haul: Haul,
    since: Instant,
}

fn game_of(room: &Snapshot) -> Option<&DrSharkView> {
    if let Some(GameView::DrShark(game)) = &room.view.room.game { Some(game) } else { None }
}

/// `None` unless it is this player's turn.
fn mine(room: &Snapshot) -> Option<&DrSharkPrivateView> {
    let is_mine = game_of(room)?.turn?.spy == room.role.player()?;
    match room.view.me.as_ref()?.game.as_ref()? {
        PrivateGameView::DrShark(mine) if is_mine => Some(mine),
        _ => None,
    }
}

impl DrSharkScreen {
    fn play(
        &mut self,
        input: &Input,
        game: &DrSharkView,
        room: &Snapshot,
        now: Instant,
    ) -> Option<Command> {
        let me = room.role.player()?;
        let mine =
            mine(room).filter(|mine| !mine.can.is_empty() && room.view.room.paused.is_none())?;
        if let Some(shown) = self.haul(now) {
            if shown.spy == me && now < shown.since + AFTER_CLAP {
                return None;
            }
            self.shown = None;
            // This key dismissed the summary. It counts as a move too only if it may name a sector.
            if !matches!((input, &self.activity), (Input::Char(_), Activity::Pawns)) {
                return None;
            }
        }
        match (&mut self.activity, &game.search) {
            (_, Some(_)) if *input == Input::Char('u') => Some(Move::Surface.into()),
            (Activity::Blind(blind), _) => blind.on_input(input, now),
            (Activity::Visible(visible), search) => visible.on_input(input, search.as_ref()?, mine),
            (Activity::Hiring(hiring), _) => {
                let own = game.dossier(game.spy(me)?.dossier)?;
                hiring.on_input(input, game, own, &mine.offers).map(Command::from)
            }
            (Activity::Pawns, _) if mine.spaces.is_empty() => {
                matches!(input, Input::Enter | Input::Char(' ')).then(|| Move::Dive.into())
            }
            (Activity::Pawns, _) => {
                pool::on_input(input, &mut self.cursor, mine).map(Command::from)
            }
        }
    }

    fn haul(&self, now: Instant) -> Option<&ShownHaul> {
        self.shown.as_ref().filter(|shown| now < shown.since + HAUL_SHOWN)
    }
}

impl GameScreen for DrSharkScreen {
    fn on_view(&mut self, room: &Snapshot, now: Instant) -> bool {
        let Some(game) = game_of(room) else { return false };
        let last_news = self.last_news.replace(game.news.last().map_or(0, |news| news.number));
        for news in game
            .news
            .iter()
            .filter(|news| last_news.is_some_and(|last_news| news.number > last_news))
        {
            if let Story::Searched(haul) = &news.story {
                self.shown = Some(ShownHaul { spy: news.spy, haul: haul.clone(), since: now });
            }
        }

        let step = game.turn.map(|turn| (game.round, turn.spy, turn.task));
        let before = std::mem::replace(&mut self.step, step);
        let is_mine = mine(room).is_some();
        if before != step {
            (self.cursor, self.steps) = (0, self.steps + 1);
            self.shows_dossiers &= !is_mine && step.is_some();
            self.shown.take_if(|_| is_mine && game.search.is_some());
            self.activity = match (&game.search, step) {
                (Some(search), _) if search.sector.is_blind() => Activity::Blind(Box::default()),
                (Some(_), _) => Activity::Visible(VisibleSearch::default()),
                (None, Some((.., Task::Service))) => Activity::Hiring(Hiring::default()),
                (None, _) => Activity::Pawns,
            };
        }
        if let (Activity::Blind(blind), Some(search)) = (&mut self.activity, &game.search) {
            blind.on_view(search, mine(room), now);
        }
        let turn = |step: Option<(u8, PlayerId, Task)>| step.map(|(round, spy, _)| (round, spy));
        is_mine && turn(before) != turn(step)
    }

    fn on_hand(&mut self, player: PlayerId, hand: Hand, now: Instant) {
        match &mut self.activity {
            _ if self.step.is_none_or(|(_, spy, _)| spy != player) => {}
            Activity::Blind(blind) => blind.on_hand(hand, now),
            Activity::Visible(visible) => visible.on_hand(hand),
            Activity::Pawns | Activity::Hiring(_) => {}
        }
    }

    fn on_input(&mut self, input: &Input, room: &Snapshot, now: Instant) -> Option<Command> {
        let game = game_of(room)?;
        match input {
            Input::Redraw => return None,
            Input::Char('i') => self.shows_dossiers = !self.shows_dossiers,
            _ if self.shows_dossiers => self.shows_dossiers = *input != Input::Escape,
            _ => return self.play(input, game, room, now),
        }
        None
    }

    fn blocks_shortcuts(&self, room: &Snapshot, now: Instant) -> bool {
        let just_surfaced =
            |it: &ShownHaul| Some(it.spy) == room.role.player() && now < it.since + AFTER_CLAP;
        let is_feeling = matches!(self.activity, Activity::Blind(_)) && mine(room).is_some();
        (is_feeling && room.view.room.paused.is_none())
            || self.shown.as_ref().is_some_and(just_surfaced)
    }

    fn on_refusal(&mut self, refusal: &Refusal, lang: Lang) -> Option<String> {
        if let Activity::Visible(visible) = &mut self.activity
            && refusal.code != RefusalCode::WrongPile
        {
            visible.forget_sorted();
        }
        // The move arrived after the CLAP, which the screen already shows.
        (refusal.code != RefusalCode::NotYourTurn).then(|| lang.refusal(refusal))
    }

    fn stage(&self, now: Instant) -> u32 {
        2 * self.steps + u32::from(self.haul(now).is_some())
    }

    fn wants_every_input(&self, room: &Snapshot) -> bool {
        mine(room).is_some_and(|mine| mine.can.contains(&Verb::Sort))
    }

    fn question(&self, command: &Command, room: &Snapshot, lang: Lang) -> Option<String> {
        // A blind search keeps all that it has brought up.
        let is_costly = !game_of(room)?.search.as_ref()?.sector.is_blind();
        (*command == Move::Surface.into() && is_costly).then(|| lang.stop_question())
    }

    fn notice(&self, old: &Snapshot, new: &Snapshot, lang: Lang) -> Option<String> {
        let timeout = game_of(new)?.timed_out?;
        let name = display_name(&new.view.room.player(timeout.spy)?.name);
        (game_of(old)?.timed_out != Some(timeout)).then(|| match timeout.task {
            Task::Place => lang.placed_for(name),
            Task::Move => lang.moved_for(name),
            _ => lang.dived_for(name),
        })
    }

    fn is_in_play(&self, room: &Snapshot, now: Instant) -> bool {
        room.view.room.phase == Phase::Playing || self.haul(now).is_some()
    }

    fn is_animating(&self, now: Instant) -> bool {
        matches!(&self.activity, Activity::Blind(blind) if blind.is_animating(now))
    }

    fn draw_play(&self, canvas: &mut Canvas, room: &Snapshot, now: Instant) -> Option<RoomAreas> {
        Some(
            DrawState { screen: self, room, game: game_of(room)?, mine: mine(room), now }
                .draw(canvas),
        )
    }

    fn draw_results(&self, canvas: &mut Canvas, area: Rect, room: &Snapshot) {
        results::draw(canvas, area, room);
    }
}
