//! Face Up's screens and keys.

mod board;
mod even_out;
mod faces;
mod panel;
mod results;
mod scores;
mod settings;
mod solo;
mod texts;
mod variants;
mod win_explanation;

use std::time::{Duration, Instant};

use photofinish_protocol::{
    Command, GameView, Phase, PrivateGameView, Refusal, RefusalCode, Setup,
    face_up::{
        Detective, Face, FaceUpView, Move, Pile, Placing, RaceId, Settings, Suspect, Verdict,
    },
};
use ratatui::layout::Rect;
pub use solo::Solo;

use self::board::Grid;
use super::{
    Canvas, Input,
    game_screen::{GameInfo, GameScreen, RoomAreas},
    layout::indent,
};
use crate::{client::Snapshot, text::Lang};

pub const INFO: GameInfo = GameInfo {
    title: "Face Up",
    names: &["face-up"],
    summary: Lang::face_up_summary,
    rules,
    setting_text: settings::setting_text,
    value_text: settings::value_text,
    suits_room: |_, _, _| true,
    warning: settings::warning,
    proposed: &[],
    variants: variants::ALL,
    practice: None,
};

/// A claim this soon after the verdict still joins its photo finish.
const CLOSED_RACE_WINDOW: Duration = Duration::from_secs(1);
/// For this long after a verdict, its suspect is claimed in its race, even if the next is open.
const PREVIOUS_RACE_WINDOW: Duration = Duration::from_millis(500);
/// How long the last race's photo finish stays up before the results.
const RESULTS_DELAY: Duration = Duration::from_millis(2500);
/// With `memory`, how long a card that was won stays face up, unless the next race comes first.
const FACE_SHOWN: Duration = Duration::from_secs(1);
const SHORTEST_PANEL: u16 = 24;
const NARROWEST_PANEL: u16 = 31;
const WIDEST_PANEL: u16 = 46;

#[derive(Debug, Default)]
pub struct FaceUpScreen {
    /// The open race, or the last one seen.
    seen: Option<SeenRace>,
    /// The first of a claim's two keys.
    first_key: Option<Coordinate>,
    /// When a letter was typed while a pile was to be picked.
    stray_letter: Option<Instant>,
    /// Set after a verdict whose suspect this player had not claimed.
    late_claim: Option<LateClaim>,
}

#[derive(Debug)]
struct LateClaim {
    race: RaceId,
    suspect: Suspect,
    until: Instant,
}

#[derive(Debug)]
struct SeenRace {
    id: RaceId,
    /// How many races were done before it.
    races_done: u8,
    clues: Face,
    revealed: Instant,
    /// Whether the server has been told that its clues are on the screen.
    is_reported: bool,
    closed: Option<Instant>,
    claim: Option<PendingClaim>,
    /// The first key of a claim that was still being typed when this race opened.
    earlier_key: Option<Coordinate>,
    /// The number of a wrong call whose lockout lasted into this race.
    earlier_miss: Option<u32>,
}

impl SeenRace {
    /// The suspect that this player last called wrongly in this race.
    fn missed(&self, me: &Detective) -> Option<Suspect> {
        me.miss.filter(|miss| Some(miss.number) != self.earlier_miss).map(|miss| miss.suspect)
    }
}

/// A claim that was sent, and that the view does not show as judged yet.
#[derive(Clone, Copy, Debug)]
struct PendingClaim {
    suspect: Suspect,
    sent: Instant,
    /// The number of the player's last wrong call before it.
    after_miss: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Coordinate {
    Column(usize),
    Row(usize),
}

impl Coordinate {
    fn column(letter: char) -> Option<Self> {
        ('a'..='f').position(|column| column == letter).map(Self::Column)
    }

    fn is_on_board(self, game: &FaceUpView) -> bool {
        let (columns, rows) = board::shape(game);
        match self {
            Self::Column(column) => column < columns,
            Self::Row(row) => row < rows,
        }
    }

    /// The place on the board that two keys name.
    fn place(game: &FaceUpView, first: Option<Self>, second: Option<Self>) -> Option<usize> {
        match (first?, second?) {
            (Self::Column(column), Self::Row(row)) | (Self::Row(row), Self::Column(column)) => {
                Some(row * board::shape(game).0 + column)
            }
            _ => None,
        }
    }
}

struct DrawState<'a> {
    screen: &'a FaceUpScreen,
    room: &'a Snapshot,
    game: &'a FaceUpView,
    now: Instant,
}

impl DrawState<'_> {
    /// The last verdict, until the next race or countdown begins.
    fn fresh_verdict(&self) -> Option<&Verdict> {
        let game = self.game;
        game.last.as_ref().filter(|_| game.race.is_none() && game.countdown_until.is_none())
    }

    /// The face of the card that has just been won, which `memory` takes out of the view.
    fn face_just_won(&self) -> Option<Face> {
        let seen = self.screen.seen.as_ref().filter(|_| self.fresh_verdict().is_some())?;
        let is_its_verdict = self.game.races_done == seen.races_done + 1;
        (is_its_verdict && self.now < seen.closed? + FACE_SHOWN).then_some(seen.clues)
    }
}

fn rules(setup: &Setup, lang: Lang) -> Vec<Vec<String>> {
    let usual = Settings::default();
    let settings = if let Setup::FaceUp(settings) = setup { settings } else { &usual };
    let (suspects, races) = (settings.lineup.faces().len(), settings.lineup.races());
    let memory = settings.memory.then(|| lang.rules_memory());
    let game = [lang.rules_race(suspects), lang.rules_calls(), lang.rules_game(races)];
    vec![game.into_iter().chain(memory).collect(), vec![lang.rules_timing(), lang.rules_finish()]]
}

fn game_of(room: &Snapshot) -> Option<&FaceUpView> {
    if let Some(GameView::FaceUp(game)) = &room.view.room.game { Some(game) } else { None }
}

fn me_in(room: &Snapshot) -> Option<&Detective> {
    game_of(room)?.detective(room.role.player()?)
}

fn piles_to_pick(room: &Snapshot) -> &[Pile] {
    let private = room.view.me.as_ref().and_then(|me| me.game.as_ref());
    if let Some(PrivateGameView::FaceUp(private)) = private { &private.pick_from } else { &[] }
}

impl FaceUpScreen {
    fn open_race(&self) -> Option<&SeenRace> {
        self.seen.as_ref().filter(|seen| seen.closed.is_none())
    }

    fn pending(&self) -> Option<Suspect> {
        self.open_race()?.claim.map(|claim| claim.suspect)
    }
}

impl GameScreen for FaceUpScreen {
    fn on_view(&mut self, room: &Snapshot, now: Instant) -> bool {
        let Some(game) = game_of(room) else { return false };
        if let (Some(seen), Some(verdict)) = (&self.seen, &game.last)
            && seen.closed.is_none()
            && game.races_done == seen.races_done + 1
        {
            let (me, suspect) = (room.role.player(), verdict.suspect);
            let mut right = verdict.finish.iter().filter(|it| it.placing != Placing::Wrong);
            let has_claimed = seen.claim.is_some_and(|claim| claim.suspect == suspect)
                || right.any(|it| Some(it.player) == me);
            let (race, until) = (seen.id, now + PREVIOUS_RACE_WINDOW);
            self.late_claim = (!has_claimed).then_some(LateClaim { race, suspect, until });
        }
        match (&game.race, &mut self.seen) {
            (Some(race), Some(seen)) if seen.id == race.id => {
                let last_miss = me_in(room).and_then(|me| me.miss).map(|miss| miss.number);
                seen.claim.take_if(|claim| claim.after_miss != last_miss);
            }
            (Some(race), _) => {
                let (id, races_done) = (race.id, game.races_done);
                let earlier_key = self.first_key.take();
                self.seen = Some(SeenRace {
                    id,
                    races_done,
                    clues: race.clues,
                    revealed: now,
                    is_reported: false,
                    closed: None,
                    claim: None,
                    earlier_key,
                    earlier_miss: me_in(room).and_then(|me| me.miss).map(|miss| miss.number),
                });
            }
            (None, Some(seen)) => _ = seen.closed.get_or_insert(now),
            (None, None) => {}
        }
        false
    }

    fn on_input(&mut self, input: &Input, room: &Snapshot, now: Instant) -> Option<Command> {
        if !self.is_in_play(room, now) {
            return even_out::on_input(input, room).map(Command::from);
        }
        let game = game_of(room)?;
        let me = me_in(room).filter(|_| room.view.room.paused.is_none())?;
        if let piles @ [_, ..] = piles_to_pick(room) {
            let Input::Char(key) = *input else { return None };
            // A digit after a letter is the winning claim typed twice, so it picks no pile.
            let letter =
                std::mem::replace(&mut self.stray_letter, Coordinate::column(key).map(|_| now));
            let letter = letter.filter(|&at| now < at + CLOSED_RACE_WINDOW);
            let pile = *Pile::ALL.get(input.choice().filter(|_| letter.is_none())?)?;
            return piles.contains(&pile).then_some(Move::PickPile { pile }.into());
        }
        let seen = self.seen.as_mut().filter(|seen| seen.claim.is_none())?;
        if seen.closed.is_some_and(|closed| now > closed + CLOSED_RACE_WINDOW) {
            return None;
        }
        let key = match *input {
            Input::Char(letter @ 'a'..='f') => Coordinate::column(letter),
            Input::Char('1'..='6') => input.choice().map(Coordinate::Row),
            Input::Item(_) | Input::Escape | Input::Backspace => None,
            _ => return None,
        };
        let key = key.filter(|key| key.is_on_board(game));
        let typed = Coordinate::place(game, std::mem::replace(&mut self.first_key, key), key);
        self.late_claim.take_if(|late_claim| now > late_claim.until);
        let earlier_key = seen.earlier_key.take();
        let begun_earlier = Coordinate::place(game, earlier_key, key)
            .filter(|_| now <= seen.revealed + PREVIOUS_RACE_WINDOW);
        let late_place = self.late_claim.as_ref().map(|late_claim| late_claim.suspect.index());
        if begun_earlier.is_some() && begun_earlier != late_place {
            // The rest of a claim in the last race begins none in this one.
            self.first_key = None;
            return None;
        }
        let clicked = if let Input::Item(index) = *input { Some(index) } else { None };
        let index = clicked.or(typed).or(begun_earlier)?;
        self.first_key = None;
        let suspect = Suspect::at(index).filter(|_| me.locked_until.is_none())?;
        let late_claim = self.late_claim.take_if(|late_claim| late_claim.suspect == suspect);
        // The same wrong card again is a double press, and would cost a second forfeit.
        if late_claim.is_none() && seen.missed(me) == Some(suspect) {
            return None;
        }
        let race = late_claim.map_or(seen.id, |late_claim| late_claim.race);
        if race == seen.id {
            let after_miss = me.miss.map(|miss| miss.number);
            seen.claim = Some(PendingClaim { suspect, sent: now, after_miss });
        }
        Some(Move::Claim { race, suspect }.into())
    }

    fn on_refusal(&mut self, refusal: &Refusal, lang: Lang) -> Option<String> {
        // These two may answer a claim from an earlier race or socket, and change nothing.
        if matches!(refusal.code, RefusalCode::TooLate | RefusalCode::ClaimPending) {
            return None;
        }
        self.seen.iter_mut().for_each(|seen| seen.claim = None);
        (refusal.code != RefusalCode::LockedOut).then(|| lang.refusal(refusal))
    }

    fn take_shown(&mut self, room: &Snapshot) -> Option<Command> {
        let seen = self.seen.as_mut().filter(|seen| seen.closed.is_none())?;
        let is_due = !std::mem::replace(&mut seen.is_reported, true) && me_in(room).is_some();
        is_due.then_some(Move::Shown { race: seen.id }.into())
    }

    /// Between races too, where a claim still joins the photo finish.
    fn wants_every_input(&self, room: &Snapshot) -> bool {
        let room_view = &room.view.room;
        room_view.phase == Phase::Playing
            && room_view.paused.is_none()
            && piles_to_pick(room).is_empty()
    }

    fn is_in_play(&self, room: &Snapshot, now: Instant) -> bool {
        let closed = self.seen.as_ref().and_then(|seen| seen.closed);
        room.view.room.phase == Phase::Playing || closed.is_some_and(|at| now < at + RESULTS_DELAY)
    }

    fn draw_play(&self, canvas: &mut Canvas, room: &Snapshot, now: Instant) -> Option<RoomAreas> {
        let state = DrawState { screen: self, room, game: game_of(room)?, now };
        let window = canvas.area();
        let grid = Grid::fitting(state.game, window.width - NARROWEST_PANEL - 1, window.height);
        let board = grid.size();
        let height = board.height.max(panel::least_rows(state.game, grid.portraits));
        let area = canvas.centred(board.width + 1 + WIDEST_PANEL, height.max(SHORTEST_PANEL));
        let board = Rect { width: board.width, height: board.height, ..area };
        grid.draw(canvas, board, &state);
        let (keys, notices) =
            panel::draw(canvas, indent(area, board.width + 1), grid.portraits, &state);
        Some(RoomAreas { keys, notices, chat: notices, board })
    }

    fn draw_results(&self, canvas: &mut Canvas, area: Rect, room: &Snapshot) {
        results::draw(canvas, area, room);
    }
}
