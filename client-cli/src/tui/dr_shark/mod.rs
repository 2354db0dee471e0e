//! Dr. Shark's screens and keys.

mod dive;
mod dossiers;
mod fault;
mod finger;
mod haul;
mod panel;
mod pieces;
mod pool;
mod practice;
mod results;
mod scene;
mod service;
mod settings;
mod sight;
mod tray;
mod water;
mod words;

use std::time::{Duration, Instant};

use photofinish_protocol::{
    Command, GameView, Phase, PlayerId, PrivateGameView, Refusal, RefusalCode,
    dr_shark::{DrSharkPrivateView, DrSharkView, Hand, Haul, Move, Story, Task},
};
use ratatui::layout::Rect;

use self::{
    dive::Dive, fault::Fault, practice::Practice, scene::Scene, service::Hiring, sight::Sight,
};
use super::{
    Canvas, Input,
    game_screen::{GameInfo, GameScreen, Margins},
};
use crate::{client::Snapshot, text::Lang};

pub const INFO: GameInfo = GameInfo {
    title: "Dr. Shark",
    names: &["dr-shark", "shark"],
    summary: Lang::dr_shark_pitch,
    rules: |lang| vec![lang.rule_of_proofs(), lang.rule_of_sectors(), lang.rule_of_chips()],
    setting_text: settings::setting_text,
    value_text: settings::value_text,
    warning: settings::warning,
    new_practice: Some(|| Box::new(Practice::with(Vec::new()))),
};

/// How long a search's end stays on show.
const HAUL_SHOWN: Duration = Duration::from_millis(3000);
/// The diver's keys in this time were meant for the search, and not for what follows it.
const AFTER_CLAP: Duration = Duration::from_millis(700);

/// What this player's screen knows that the view does not.
#[derive(Debug, Default)]
pub struct Table {
    /// The round, the spy and the task that `work` and `cursor` are for.
    step: Option<(u8, PlayerId, Task)>,
    work: Work,
    /// Among the sectors that are open.
    cursor: usize,
    /// Whether the dossiers are on show.
    studying: bool,
    /// The number of the latest news, once a view has been seen.
    heard: Option<u32>,
    shown: Option<Shown>,
    /// With the last move that was sent.
    fault: Option<Fault>,
}

#[derive(Debug, Default)]
enum Work {
    #[default]
    Pawns,
    Feeling(Box<Dive>),
    Looking(Sight),
    Hiring(Hiring),
}

#[derive(Debug)]
struct Shown {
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

impl Table {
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
            // Only a sector's letter means something before the board has been seen.
            if !matches!((input, &self.work), (Input::Char(_), Work::Pawns)) {
                return None;
            }
        }
        match (&mut self.work, &game.search) {
            (_, Some(_)) if *input == Input::Char('u') => Some(Move::Surface.into()),
            (Work::Feeling(dive), _) => dive.press(input, now),
            (Work::Looking(sight), search) => sight.press(input, search.as_ref()?, mine),
            (Work::Hiring(hiring), _) => {
                let own = game.dossier(game.spy(me)?.dossier)?;
                hiring.press(input, game, own, &mine.offers).map(Command::from)
            }
            (Work::Pawns, _) if mine.spaces.is_empty() => {
                matches!(input, Input::Enter | Input::Char(' ')).then(|| Move::Dive.into())
            }
            (Work::Pawns, _) => pool::press(input, &mut self.cursor, mine).map(Command::from),
        }
    }

    fn haul(&self, now: Instant) -> Option<&Shown> {
        self.shown.as_ref().filter(|shown| now < shown.since + HAUL_SHOWN)
    }
}

impl GameScreen for Table {
    fn see(&mut self, room: &Snapshot, now: Instant) -> bool {
        let Some(game) = game_of(room) else { return false };
        let heard = self.heard.replace(game.news.last().map_or(0, |news| news.number));
        for news in game.news.iter().filter(|news| heard.is_some_and(|heard| news.number > heard)) {
            if let Story::Searched(haul) = &news.story {
                self.shown = Some(Shown { spy: news.spy, haul: haul.clone(), since: now });
            }
        }

        let step = game.turn.map(|turn| (game.round, turn.spy, turn.task));
        let before = std::mem::replace(&mut self.step, step);
        let is_mine = mine(room).is_some();
        if before != step {
            self.cursor = 0;
            self.studying &= !is_mine && step.is_some();
            self.shown.take_if(|_| is_mine && game.search.is_some());
            self.work = match (&game.search, step) {
                (Some(search), _) if search.sector.is_blind() => Work::Feeling(Box::default()),
                (Some(_), _) => Work::Looking(Sight::default()),
                (None, Some((.., Task::Service))) => Work::Hiring(Hiring::default()),
                (None, _) => Work::Pawns,
            };
        }
        if let (Work::Feeling(dive), Some(search)) = (&mut self.work, &game.search) {
            dive.see(search, mine(room), now);
        }
        let turn = |step: Option<(u8, PlayerId, Task)>| step.map(|(round, spy, _)| (round, spy));
        is_mine && turn(before) != turn(step)
    }

    fn see_hand(&mut self, player: PlayerId, hand: Hand, now: Instant) {
        match &mut self.work {
            _ if self.step.is_none_or(|(_, spy, _)| spy != player) => {}
            Work::Feeling(dive) => dive.see_hand(hand, now),
            Work::Looking(sight) => sight.see_hand(hand),
            Work::Pawns | Work::Hiring(_) => {}
        }
    }

    fn press(&mut self, input: &Input, room: &Snapshot, now: Instant) -> Option<Command> {
        let game = game_of(room)?;
        match input {
            Input::Redraw => return None,
            Input::Char('i') => self.studying = !self.studying,
            _ if self.studying => self.studying = *input != Input::Escape,
            _ => {
                let command = self.play(input, game, room, now)?;
                if let Command::Play(photofinish_protocol::Move::DrShark(play)) = &command {
                    self.fault = Fault::of(play, game, room.role.player()?);
                }
                return Some(command);
            }
        }
        None
    }

    fn holds_letters(&self, room: &Snapshot, now: Instant) -> bool {
        let just_surfaced =
            |it: &Shown| Some(it.spy) == room.role.player() && now < it.since + AFTER_CLAP;
        let is_feeling = matches!(self.work, Work::Feeling(_)) && mine(room).is_some();
        (is_feeling && room.view.room.paused.is_none())
            || self.shown.as_ref().is_some_and(just_surfaced)
    }

    fn on_refusal(&mut self, refusal: &Refusal, lang: Lang) -> Option<String> {
        if let Work::Looking(sight) = &mut self.work
            && refusal.code != RefusalCode::WrongPile
        {
            sight.doubt();
        }
        match (refusal.code, self.fault) {
            // The move arrived after the CLAP, which the screen already shows.
            (RefusalCode::NotYourTurn, _) => None,
            (RefusalCode::IllegalMove, Some(fault)) => Some(lang.fault(fault)),
            _ => Some(lang.refusal(refusal)),
        }
    }

    fn is_in_play(&self, room: &Snapshot, now: Instant) -> bool {
        room.view.room.phase == Phase::Playing || self.haul(now).is_some()
    }

    fn is_moving(&self, now: Instant) -> bool {
        matches!(&self.work, Work::Feeling(dive) if dive.is_moving(now))
    }

    fn draw_play(&self, canvas: &mut Canvas, room: &Snapshot, now: Instant) -> Option<Margins> {
        Some(Scene { table: self, room, game: game_of(room)?, mine: mine(room), now }.draw(canvas))
    }

    fn draw_results(&self, canvas: &mut Canvas, area: Rect, room: &Snapshot) {
        results::draw(canvas, area, room);
    }
}
