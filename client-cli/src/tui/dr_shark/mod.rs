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
mod refusals;
mod results;
mod scoop;
mod scores;
mod service;
mod settings;
mod taken;
mod texts;
mod together;
mod visible_search;
mod water;

use std::time::{Duration, Instant};

use photofinish_protocol::{
    Command, GameView, Gesture, Phase, PlayerId, PrivateGameView, Refusal, RefusalCode,
    dr_shark::{
        DrSharkPrivateView, DrSharkView, Haul, IllegalMove, Move, Sector, Story, Task, Turn, Verb,
    },
};
use ratatui::layout::Rect;

use self::{
    blind_search::BlindSearch, draw::DrawState, practice::Practice, service::Hiring,
    together::LastDive, visible_search::VisibleSearch,
};
use super::{
    Canvas, Input,
    game_screen::{GameInfo, GameScreen, PracticeInfo, RoomAreas},
};
use crate::{
    client::Snapshot,
    text::{Lang, display_name},
};

pub const INFO: GameInfo = GameInfo {
    title: "Dr. Shark",
    names: &["dr-shark", "shark"],
    summary: Lang::dr_shark_summary,
    rules: |_, lang| {
        vec![
            vec![lang.rule_of_proofs(), lang.rule_of_sectors(), lang.rule_of_chips()],
            lang.table_of_proofs(),
            vec![lang.rule_of_turns(), lang.rule_of_together(), lang.rule_of_one_pool()],
        ]
    },
    setting_text: settings::setting_text,
    value_text: settings::value_text,
    suits_room: settings::suits_room,
    warning: settings::warning,
    proposed: &[("pace", "together")],
    variants: &[],
    practice: Some(PracticeInfo {
        title: Lang::practice_title,
        new_screen: || Box::new(Practice::with(Vec::new())),
    }),
};

/// How long the summary of a search is shown.
const HAUL_SHOWN: Duration = Duration::from_millis(3000);
/// How long a diver sees their own ending, before they watch the others.
const ENDING_SHOWN: Duration = Duration::from_millis(1500);
/// The diver's keys are ignored for this long after a search, since they were meant for it.
const AFTER_CLAP: Duration = Duration::from_millis(700);

#[derive(Debug, Default)]
pub struct DrSharkScreen {
    /// What `activity` and `cursor` belong to.
    step: Option<Step>,
    activity: Activity,
    /// An index into the open sectors.
    cursor: usize,
    shows_dossiers: bool,
    /// The number of the latest news, once a view has been seen.
    last_news: Option<u32>,
    shown: Option<ShownHaul>,
    /// How many steps have been seen.
    steps: u32,
    /// When all dive together: the diver whom this player has asked to watch.
    watched: Option<PlayerId>,
    /// `None` in turns, and until a dive has been seen.
    last_dive: Option<LastDive>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Step {
    round: u8,
    spy: PlayerId,
    task: Task,
    /// The sector that the spy lost, so that they choose again.
    lost: Option<Sector>,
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
    lasts: Duration,
}

fn game_of(room: &Snapshot) -> Option<&DrSharkView> {
    if let Some(GameView::DrShark(game)) = &room.view.room.game { Some(game) } else { None }
}

fn private(room: &Snapshot) -> Option<&DrSharkPrivateView> {
    match room.view.me.as_ref()?.game.as_ref()? {
        PrivateGameView::DrShark(mine) => Some(mine),
        _ => None,
    }
}

/// `None` unless this player is asked to do something.
fn mine(room: &Snapshot) -> Option<&DrSharkPrivateView> {
    game_of(room)?.turn_of(room.role.player()?).and(private(room))
}

impl DrSharkScreen {
    /// The turn that the screen shows: this player's own, or else one that they can watch.
    fn followed(&self, game: &DrSharkView, room: &Snapshot) -> Option<Turn> {
        let spies = scores::in_order(game).map(|spy| spy.player);
        let mut spies = room.role.player().into_iter().chain(self.watched).chain(spies);
        spies.find_map(|spy| game.turn_of(spy))
    }

    /// Brings `activity` in step with the followed turn. True if this player's has just begun.
    fn follow(&mut self, game: &DrSharkView, room: &Snapshot, now: Instant) -> bool {
        let step = self.followed(game, room).map(|Turn { spy, task, .. }| {
            let lost = together::divers(game).find(|it| it.spy == spy).and_then(|it| it.lost);
            Step { round: game.round, spy, task, lost }
        });
        let search = step.and_then(|step| game.search_of(step.spy));
        let before = std::mem::replace(&mut self.step, step);
        let is_mine = mine(room).is_some();
        if before != step {
            (self.cursor, self.steps) = (0, self.steps + 1);
            self.shows_dossiers &= !is_mine && step.is_some();
            self.shown.take_if(|_| is_mine && search.is_some());
            self.activity = match (search, step.map(|step| step.task)) {
                (Some(search), _) if search.sector.is_blind() => Activity::Blind(Box::default()),
                (Some(_), _) => Activity::Visible(VisibleSearch::default()),
                (None, Some(Task::Service)) => Activity::Hiring(Hiring::default()),
                (None, _) => Activity::Pawns,
            };
        }
        match (&mut self.activity, search) {
            (Activity::Blind(blind), Some(search)) => blind.on_view(search, mine(room), now),
            (Activity::Visible(visible), Some(search)) => visible.on_view(search, now),
            _ => {}
        }
        let turn = |step: Option<Step>| step.map(|step| (step.round, step.spy));
        is_mine && turn(before) != turn(step)
    }

    /// When all dive together, shows how this player's search ended. Once the hauls are filed there
    /// is a choice to make, so it stays only while keys are ignored.
    fn show_own_ending(&mut self, game: &DrSharkView, me: PlayerId, now: Instant) {
        let was_searching = self.step.is_some_and(|it| (it.spy, it.task) == (me, Task::Search));
        let is_searching = game.turn_of(me).is_some_and(|turn| turn.task == Task::Search);
        if was_searching && !is_searching {
            let show = |haul| ShownHaul { spy: me, haul, since: now, lasts: ENDING_SHOWN };
            self.shown = together::haul_of(game, me).map(show);
        }
        if let Some(shown) = self.shown.as_mut().filter(|_| !together::is_diving(game)) {
            shown.lasts = AFTER_CLAP;
        }
    }

    fn watch(&mut self, line: usize, game: &DrSharkView, room: &Snapshot, now: Instant) {
        self.watched = scores::in_order(game).nth(line).map(|spy| spy.player).or(self.watched);
        self.shown.take_if(|shown| now >= shown.since + AFTER_CLAP);
        self.follow(game, room, now);
    }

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
        match (&mut self.activity, game.search_of(me)) {
            (_, Some(_)) if *input == Input::Char('u') => Some(Move::Surface.into()),
            (Activity::Blind(blind), _) => blind.on_input(input, now),
            (Activity::Visible(visible), search) => {
                visible.on_input(input, game, search?, mine, now)
            }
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
        self.shown.as_ref().filter(|shown| now < shown.since + shown.lasts)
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
                let (spy, haul) = (news.spy, haul.clone());
                self.shown = Some(ShownHaul { spy, haul, since: now, lasts: HAUL_SHOWN });
            }
        }

        let is_over = room.view.room.phase == Phase::Finished;
        together::follow_dive(&mut self.last_dive, game, is_over, now);
        if let Some(me) = room.role.player().filter(|_| game.together.is_some()) {
            self.show_own_ending(game, me, now);
        }
        self.follow(game, room, now)
    }

    fn on_gesture(&mut self, player: PlayerId, Gesture::Hand(hand): Gesture, now: Instant) {
        match &mut self.activity {
            _ if self.step.is_none_or(|step| step.spy != player) => {}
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
            _ if mine(room).is_none() && together::is_diving(game) => {
                self.watch(input.choice()?, game, room, now);
            }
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
        let is_gone = matches!(
            IllegalMove::of(refusal),
            Some(IllegalMove::OutOfReach | IllegalMove::NotInFront)
        );
        let is_crossed = match &self.activity {
            Activity::Blind(blind) => blind.taken.asked_piece_is_gone(),
            Activity::Visible(visible) => visible.taken.asked_piece_is_gone(),
            Activity::Pawns | Activity::Hiring(_) => false,
        };
        if is_gone && is_crossed {
            return Some(lang.pull_crossed());
        }
        // The move arrived after the CLAP, which the screen already shows.
        (refusal.code != RefusalCode::NotYourTurn).then(|| refusals::text(refusal, lang))
    }

    fn stage(&self, now: Instant) -> u32 {
        2 * self.steps + u32::from(self.haul(now).is_some())
    }

    fn wants_every_input(&self, room: &Snapshot) -> bool {
        mine(room).is_some_and(|mine| mine.can.contains(&Verb::Sort))
    }

    fn question(&self, command: &Command, room: &Snapshot, lang: Lang) -> Option<String> {
        // A blind search keeps all that it has brought up.
        let is_costly = !game_of(room)?.search_of(room.role.player()?)?.sector.is_blind();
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
        let over_at = self.last_dive.as_ref().and_then(|dive| dive.game_over_at);
        room.view.room.phase == Phase::Playing
            || self.haul(now).is_some()
            || over_at.is_some_and(|at| now < at + AFTER_CLAP + HAUL_SHOWN)
    }

    fn is_waiting_for_turn(&self, room: &Snapshot) -> bool {
        let takes_turns =
            game_of(room).is_some_and(|it| it.together.is_none() && it.turn.is_some());
        takes_turns && mine(room).is_none()
    }

    fn is_animating(&self, now: Instant) -> bool {
        matches!(&self.activity, Activity::Blind(blind) if blind.is_animating(now))
    }

    fn draw_play(&self, canvas: &mut Canvas, room: &Snapshot, now: Instant) -> Option<RoomAreas> {
        let game = game_of(room)?;
        let turn = self.followed(game, room);
        let search = turn.and_then(|turn| game.search_of(turn.spy));
        Some(
            DrawState { screen: self, room, game, turn, search, mine: mine(room), now }
                .draw(canvas),
        )
    }

    fn draw_results(&self, canvas: &mut Canvas, area: Rect, room: &Snapshot) {
        results::draw(canvas, area, room);
    }
}
