//! Face Up's screens and keys.

mod board;
mod faces;
mod panel;
mod results;
mod scores;
mod settings;
mod solo;
mod words;

use std::time::{Duration, Instant};

use photofinish_protocol::{
    Command, GameView, Phase, PrivateGameView, Refusal, RefusalCode,
    face_up::{Detective, FaceUpView, Move, Pile, Placing, RaceId, Suspect, Verdict},
};
use ratatui::layout::Rect;
pub use solo::Solo;

use self::board::{Grid, SIDE};
use super::{
    Canvas, Input,
    game_screen::{GameInfo, GameScreen, Margins},
    layout::indent,
};
use crate::{client::Snapshot, text::Lang};

pub const INFO: GameInfo = GameInfo {
    title: "Face Up",
    names: &["face-up"],
    summary: Lang::face_up_pitch,
    rules: |lang| {
        vec![lang.rules_race(), lang.rules_calls(), lang.rules_game(), lang.rules_finish()]
    },
    setting_text: settings::setting_text,
    value_text: settings::value_text,
    warning: settings::warning,
    new_practice: None,
};

/// A claim this soon after the verdict still joins its photo finish.
const LATE_CLAIMS: Duration = Duration::from_secs(1);
/// For this long after a verdict, its suspect is claimed in its race, even if the next is open.
const HAND_ON_ITS_WAY: Duration = Duration::from_millis(500);
/// How long the last race's photo finish stays up before the results.
const LAST_LOOK: Duration = Duration::from_millis(2500);
const NARROWEST_PANEL: u16 = 31;
const WIDEST_PANEL: u16 = 46;

/// What this player's screen knows that the view does not.
#[derive(Debug, Default)]
pub struct Table {
    /// The open race, or the last one seen.
    heat: Option<Heat>,
    /// The first of a claim's two keys.
    aim: Option<Aim>,
    /// The race just judged, unless this player has claimed its suspect.
    missed: Option<Missed>,
}

#[derive(Debug)]
struct Missed {
    race: RaceId,
    suspect: Suspect,
    until: Instant,
    /// A first key that was typed before the next race opened.
    aim: Option<Aim>,
}

#[derive(Debug)]
struct Heat {
    id: RaceId,
    /// How many races were done before it.
    races_done: u8,
    revealed: Instant,
    closed: Option<Instant>,
    claim: Option<Claim>,
}

/// Sent, and not yet answered by the view.
#[derive(Clone, Copy, Debug)]
struct Claim {
    suspect: Suspect,
    /// The number of the player's last wrong call before it.
    after_miss: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    Column(usize),
    Row(usize),
}

impl Aim {
    fn column(letter: char) -> Option<Self> {
        ('a'..='f').position(|column| column == letter).map(Self::Column)
    }

    /// The place on the board that two keys name.
    fn place(first: Option<Self>, second: Option<Self>) -> Option<usize> {
        match (first?, second?) {
            (Self::Column(column), Self::Row(row)) | (Self::Row(row), Self::Column(column)) => {
                Some(row * SIDE + column)
            }
            _ => None,
        }
    }
}

/// All that one frame is drawn from.
struct Scene<'a> {
    table: &'a Table,
    room: &'a Snapshot,
    game: &'a FaceUpView,
    now: Instant,
}

impl Scene<'_> {
    /// The last verdict, until play moves on from it.
    fn fresh_verdict(&self) -> Option<&Verdict> {
        let game = self.game;
        game.last.as_ref().filter(|_| game.race.is_none() && game.countdown_until.is_none())
    }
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

impl Table {
    fn open_heat(&self) -> Option<&Heat> {
        self.heat.as_ref().filter(|heat| heat.closed.is_none())
    }

    fn pending(&self) -> Option<Suspect> {
        self.open_heat()?.claim.map(|claim| claim.suspect)
    }
}

impl GameScreen for Table {
    fn see(&mut self, room: &Snapshot, now: Instant) -> bool {
        let Some(game) = game_of(room) else { return false };
        if let (Some(heat), Some(verdict)) = (&self.heat, &game.last)
            && heat.closed.is_none()
            && game.races_done == heat.races_done + 1
        {
            let (me, suspect) = (room.role.player(), verdict.suspect);
            let has_claimed = heat.claim.is_some_and(|claim| claim.suspect == suspect)
                || verdict
                    .finish
                    .iter()
                    .any(|it| Some(it.player) == me && it.placing != Placing::Wrong);
            let (race, until) = (heat.id, now + HAND_ON_ITS_WAY);
            self.missed = (!has_claimed).then_some(Missed { race, suspect, until, aim: None });
        }
        match (&game.race, &mut self.heat) {
            (Some(race), Some(heat)) if heat.id == race.id => {
                let last_miss = me_in(room).and_then(|me| me.miss).map(|miss| miss.number);
                heat.claim.take_if(|claim| claim.after_miss != last_miss);
            }
            (Some(race), _) => {
                let (id, races_done) = (race.id, game.races_done);
                self.heat = Some(Heat { id, races_done, revealed: now, closed: None, claim: None });
                let aim = self.aim.take();
                self.missed.iter_mut().for_each(|missed| missed.aim = aim);
            }
            (None, Some(heat)) => _ = heat.closed.get_or_insert(now),
            (None, None) => {}
        }
        false
    }

    fn press(&mut self, input: &Input, room: &Snapshot, now: Instant) -> Option<Command> {
        let me = me_in(room).filter(|_| room.view.room.paused.is_none())?;
        if let piles @ [_, ..] = piles_to_pick(room) {
            let Input::Char(key) = *input else { return None };
            // A digit after a letter is the winning claim typed again, and not a choice.
            let letter = std::mem::replace(&mut self.aim, Aim::column(key));
            let pile = *Pile::ALL.get(input.choice().filter(|_| letter.is_none())?)?;
            return piles.contains(&pile).then_some(Move::PickPile { pile }.into());
        }
        let heat = self.heat.as_mut().filter(|heat| heat.claim.is_none())?;
        if heat.closed.is_some_and(|closed| now > closed + LATE_CLAIMS) {
            return None;
        }
        let key = match *input {
            Input::Char(letter @ 'a'..='f') => Aim::column(letter),
            Input::Char('1'..='6') => input.choice().map(Aim::Row),
            Input::Item(_) | Input::Escape | Input::Backspace => None,
            _ => return None,
        };
        let typed = Aim::place(std::mem::replace(&mut self.aim, key), key);
        self.missed.take_if(|missed| now > missed.until);
        let begun_earlier = self.missed.as_mut().and_then(|missed| {
            Aim::place(missed.aim.take(), key).filter(|&place| place == missed.suspect.index())
        });
        let clicked = if let Input::Item(index) = *input { Some(index) } else { None };
        let index = clicked.or(typed).or(begun_earlier)?;
        self.aim = None;
        let suspect = Suspect::at(index).filter(|_| me.locked_until.is_none())?;
        let missed = self.missed.take_if(|missed| missed.suspect == suspect);
        let race = missed.map_or_else(|| heat.id, |missed| missed.race);
        if race == heat.id {
            heat.claim = Some(Claim { suspect, after_miss: me.miss.map(|miss| miss.number) });
        }
        Some(Move::Claim { race, suspect }.into())
    }

    fn on_refusal(&mut self, refusal: &Refusal, lang: Lang) -> Option<String> {
        // These two may answer a claim from an earlier race or socket, and change nothing.
        if matches!(refusal.code, RefusalCode::TooLate | RefusalCode::ClaimPending) {
            return None;
        }
        self.heat.iter_mut().for_each(|heat| heat.claim = None);
        (refusal.code != RefusalCode::LockedOut).then(|| lang.refusal(refusal))
    }

    fn is_in_play(&self, room: &Snapshot, now: Instant) -> bool {
        let closed = self.heat.as_ref().and_then(|heat| heat.closed);
        room.view.room.phase == Phase::Playing || closed.is_some_and(|at| now < at + LAST_LOOK)
    }

    fn draw_play(&self, canvas: &mut Canvas, room: &Snapshot, now: Instant) -> Option<Margins> {
        let scene = Scene { table: self, room, game: game_of(room)?, now };
        let screen = canvas.area();
        let grid = Grid::fitting(screen.width - NARROWEST_PANEL - 1, screen.height);
        let board = grid.size();
        let area = canvas.centred(board.width + 1 + WIDEST_PANEL, board.height);
        let board = Rect { width: board.width, ..area };
        grid.draw(canvas, board, &scene);
        let (keys, notices) = panel::draw(canvas, indent(area, board.width + 1), grid.art, &scene);
        Some(Margins { keys, notices, chat: notices, board })
    }

    fn draw_results(&self, canvas: &mut Canvas, area: Rect, room: &Snapshot) {
        results::draw(canvas, area, room);
    }
}
