//! Sectors D and E, where the pieces are seen: a handful to sort, or a heap to look through.

use std::time::Instant;

use photofinish_protocol::{
    Command, Gesture,
    dr_shark::{
        Category, DrSharkPrivateView, DrSharkView, Found, Hand, Handle, Move, Search, Sector, Verb,
    },
};
use ratatui::layout::Rect;

use super::{DrawState, finger, piece_grid, pieces, scoop::Scoop, taken::PiecesTakenByOthers};
use crate::tui::{
    Canvas, Input,
    layout::{indent, take_row, take_rows},
    palette::{ACCENT, BAD, FAINT, STRONG, WARNING},
};

#[derive(Debug, Default)]
pub struct VisibleSearch {
    scoop: Scoop,
    /// An index into the grid. `None` until it is moved.
    cursor: Option<usize>,
    pub taken: PiecesTakenByOthers,
    /// Pieces sent to the right pile, so that the next is shown before the server answers.
    sorted: Vec<Handle>,
    /// The slot that the diver points at, for the other players' screens.
    hand: Option<usize>,
}

fn is_sorting(search: &Search) -> bool {
    search.handful.iter().any(|found| !search.sorted.contains(&found.handle))
}

fn face_up(search: &Search) -> &[Found] {
    if search.sector == Sector::D { &search.handful } else { &search.heap }
}

/// The heap in its own order, or the pieces of a sorted handful that can still be kept.
fn pieces_on_offer(search: &Search) -> Vec<Found> {
    let mut found = face_up(search).to_vec();
    if search.sector == Sector::D {
        let is_gone =
            |it| search.lost.contains(&it) || search.kept.iter().any(|kept| kept.category == it);
        found.retain(|found| !found.piece.is_shark() && !is_gone(found.piece.category));
        found.sort_by_key(|found| found.piece.clue);
    }
    found
}

impl VisibleSearch {
    pub fn on_view(&mut self, search: &Search, now: Instant) {
        self.taken.on_view(search, now);
    }

    pub fn on_hand(&mut self, hand: Hand) {
        self.hand = Some(hand.slot.into());
    }

    /// Called after a refusal, which may mean that a piece in `sorted` was not accepted.
    pub fn forget_sorted(&mut self) {
        self.sorted.clear();
    }

    fn unsorted<'a>(&'a self, search: &'a Search) -> impl Iterator<Item = &'a Found> {
        let is_sorted = |it| search.sorted.contains(it) || self.sorted.contains(it);
        search.handful.iter().filter(move |found| !is_sorted(&found.handle))
    }

    pub fn on_input(
        &mut self,
        input: &Input,
        game: &DrSharkView,
        search: &Search,
        mine: &DrSharkPrivateView,
        now: Instant,
    ) -> Option<Command> {
        if mine.can.contains(&Verb::Grab) {
            let size = self.scoop.on_input(input, mine.largest_handful, game)?;
            return Some(Move::Grab { size }.into());
        }
        if is_sorting(search) {
            let pile = *Category::ALL.get(input.choice()?)?;
            let found = *self.unsorted(search).next()?;
            self.sorted.extend((found.piece.category == pile).then_some(found.handle));
            return Some(Move::Sort { piece: found.handle, pile }.into());
        }
        if *input == Input::Char(' ') && mine.can.contains(&Verb::Rummage) {
            return Some(Move::Rummage.into());
        }
        let (offered, before) = (pieces_on_offer(search), self.cursor);
        if let Some(chosen) =
            piece_grid::on_input(input, self.cursor.get_or_insert(0), offered.len())
        {
            self.cursor = self.cursor.filter(|_| search.sector == Sector::E);
            let piece = self.taken.ask_for(offered[chosen].handle, chosen, now)?;
            return Some(Move::Pick { piece }.into());
        }
        let pointed = offered.get(self.cursor.filter(|_| self.cursor != before)?)?;
        let slot = face_up(search).iter().position(|found| found == pointed)?;
        Some(Gesture::Hand(finger::hand_at(slot, finger::CENTRE)).into())
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect, search: &Search, state: &DrawState) {
        let lang = canvas.lang;
        if is_sorting(search) {
            return self.draw_sorting(canvas, area, search);
        }
        if search.sector == Sector::D && search.handful.is_empty() {
            take_row(&mut area);
            return match state.mine {
                Some(mine) => self.scoop.draw(canvas, area, mine.largest_handful, state.game),
                None => canvas.put_centred(area, &lang.hand_in_water(), FAINT),
            };
        }
        let found = pieces_on_offer(search);
        let pointed = self.hand.and_then(|slot| face_up(search).get(slot));
        let cursor = match state.mine {
            Some(_) => self.cursor.or(Some(0)),
            None => found.iter().position(|it| Some(it) == pointed),
        };
        let went = |slot| self.taken.is_shown(slot, state.now).then_some(("↑", WARNING));
        let offered: Vec<_> =
            found.iter().zip(0..).map(|(it, slot)| (it.piece, went(slot))).collect();
        let top = take_row(&mut area);
        if offered.iter().any(|(_, went)| went.is_some()) {
            canvas.put_centred(top, &lang.piece_went(), WARNING);
        }
        piece_grid::draw(canvas, take_rows(&mut area, piece_grid::ROWS), &offered, cursor);
        if !search.lost.is_empty() {
            let lost: Vec<_> = search.lost.iter().map(|&it| lang.category_name(it)).collect();
            canvas.paragraph(area, &lang.lost_to_sharks(lost.join(", ")), BAD);
        }
    }

    fn draw_sorting(&self, canvas: &mut Canvas, mut area: Rect, search: &Search) {
        let lang = canvas.lang;
        let left: Vec<_> = self.unsorted(search).copied().collect();
        take_row(&mut area);
        let card = take_rows(&mut area, pieces::CARD_ROWS);
        let name = take_rows(&mut area, 2);
        if let [next, rest @ ..] = &left[..] {
            pieces::draw_card(canvas, card, next.piece);
            let sign = pieces::sign(next.piece.texture());
            canvas.put_centred(name, &format!("{sign} {}", lang.piece_name(next.piece)), STRONG);
            canvas.put_right(Rect { y: card.y + 2, ..card }, &lang.more_to_sort(rest.len()), FAINT);
        }
        for (index, &category) in Category::ALL.iter().enumerate() {
            let line = take_rows(&mut area, 2);
            canvas.button(line, Input::Item(index));
            let rest = canvas.put(line, &format!(" {} ", index + 1), ACCENT);
            let title =
                format!("{} {:14}", pieces::sign(category.texture()), lang.category_name(category));
            let style = pieces::style(category).bold();
            let is_lost = search.lost.contains(&category);
            let rest = canvas.put(rest, &title, if is_lost { style.crossed_out() } else { style });
            let sorted = search.handful.iter().filter(|it| !left.contains(it)).map(|it| it.piece);
            let mut pile: Vec<_> = sorted.filter(|piece| piece.category == category).collect();
            pile.sort_by_key(|piece| piece.is_shark());
            pieces::put_chips(canvas, indent(rest, 1), &pile);
        }
    }
}
