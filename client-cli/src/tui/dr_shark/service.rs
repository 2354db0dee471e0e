//! Hiring an agent: which one, what to take, and what to leave in its place.

use photofinish_protocol::dr_shark::{Clue, Dossier, DossierId, DrSharkView, Move, Offer};
use ratatui::layout::Rect;

use super::{DrawState, piece_grid, pieces, texts};
use crate::{
    text::Lang,
    tui::{
        Canvas, Input,
        layout::{indent, take_row, take_rows},
        palette::{ACCENT, FAINT, GOOD, PLAIN, STRONG},
    },
};

#[derive(Debug, Default)]
pub struct Hiring {
    /// The index of the chosen offer, when there are two.
    offer: Option<usize>,
    take: Option<(DossierId, Clue)>,
    give: Vec<Clue>,
    cursor: usize,
}

/// How many pieces its proof lacks, if the dossier needs this one.
fn missing(own: &Dossier, clue: Clue) -> Option<u8> {
    own.lacks.iter().find(|lack| lack.clue == clue).map(|lack| lack.missing)
}

/// The pieces that can be taken, the most useful first.
fn takeable(game: &DrSharkView, own: &Dossier, offer: &Offer) -> Vec<(DossierId, Clue)> {
    let dossiers = offer.from.iter().filter_map(|&id| Some((id, game.dossier(id)?)));
    let mut all: Vec<_> =
        dossiers.flat_map(|(id, it)| it.loose.iter().map(move |&c| (id, c))).collect();
    all.dedup();
    all.sort_by_key(|&(_, clue)| missing(own, clue).unwrap_or(u8::MAX));
    all
}

impl Hiring {
    fn offer<'a>(&self, offers: &'a [Offer]) -> Option<&'a Offer> {
        offers.get(self.offer.or((offers.len() == 1).then_some(0))?)
    }

    fn givable(&self, own: &Dossier) -> Vec<Clue> {
        let mut loose = own.loose.clone();
        for given in &self.give {
            if let Some(at) = loose.iter().position(|clue| clue == given) {
                loose.remove(at);
            }
        }
        loose
    }

    pub fn on_input(
        &mut self,
        input: &Input,
        game: &DrSharkView,
        own: &Dossier,
        offers: &[Offer],
    ) -> Option<Move> {
        match input {
            Input::Char('n') => return Some(Move::Decline),
            Input::Escape | Input::Backspace => *self = Self::default(),
            _ => {}
        }
        let Some(offer) = self.offer(offers) else {
            match input {
                Input::Up | Input::Down => self.cursor = (self.cursor + 1) % offers.len().max(1),
                Input::Enter => self.offer = Some(std::mem::take(&mut self.cursor)),
                _ => {
                    (self.offer, self.cursor) =
                        (Some(input.choice().filter(|&at| at < offers.len())?), 0)
                }
            }
            return None;
        };
        if self.take.is_none() {
            let all = takeable(game, own, offer);
            self.take = Some(all[piece_grid::on_input(input, &mut self.cursor, all.len())?]);
            self.cursor = 0;
        } else {
            let all = self.givable(own);
            self.give.push(all[piece_grid::on_input(input, &mut self.cursor, all.len())?]);
        }
        let (from, take) = self.take.filter(|_| self.give.len() == usize::from(offer.gives))?;
        Some(Move::Hire { service: offer.service, from, take, give: std::mem::take(self).give })
    }

    pub fn prompt(&self, offers: &[Offer], lang: Lang) -> String {
        match (self.offer(offers), self.take) {
            (None, _) => lang.choose_agent(),
            (Some(offer), None) => lang.take_which(texts::agent(offer.service)),
            (Some(offer), Some(_)) => lang.give_which(self.give.len() + 1, offer.gives),
        }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        own: &Dossier,
        offers: &[Offer],
        state: &DrawState,
    ) {
        let lang = canvas.lang;
        let Some(offer) = self.offer(offers) else {
            take_row(&mut area);
            for (index, offer) in offers.iter().enumerate() {
                let mut card = take_rows(&mut area, 5);
                canvas.button(card, Input::Item(index));
                let pointer = if index == self.cursor { '▸' } else { ' ' };
                let line =
                    canvas.put(take_row(&mut card), &format!("{pointer} {}  ", index + 1), ACCENT);
                canvas.put(line, texts::agent(offer.service), STRONG);
                canvas.paragraph(indent(card, 5), &lang.agent_terms(offer.service), PLAIN);
            }
            return;
        };
        canvas.paragraph(take_rows(&mut area, 2), &lang.agent_terms(offer.service), PLAIN);
        let offered: Vec<_> = if self.take.is_none() {
            let all = takeable(state.game, own, offer);
            let note = Rect { y: area.y + piece_grid::ROWS + 1, height: 1, ..area };
            match all.get(self.cursor).and_then(|&(_, clue)| missing(own, clue)) {
                Some(1) => canvas.put(note, &lang.would_complete(), GOOD),
                Some(_) => canvas.put(note, &lang.would_help(), PLAIN),
                None => canvas.put(note, &lang.would_not_help(), FAINT),
            };
            let owner = |id| Some(state.mark(*state.game.dossier(id)?.spies.first()?));
            all.into_iter().map(|(id, clue)| (clue.into(), owner(id))).collect()
        } else {
            self.draw_chosen(canvas, Rect { y: area.y + piece_grid::ROWS + 1, height: 1, ..area });
            self.givable(own).into_iter().map(|clue| (clue.into(), None)).collect()
        };
        piece_grid::draw(canvas, area, &offered, Some(self.cursor));
    }

    fn draw_chosen(&self, canvas: &mut Canvas, mut line: Rect) {
        let lang = canvas.lang;
        let taken = self.take.map(|(_, clue)| (lang.you_take(), clue));
        let given = self.give.iter().map(|&clue| (lang.you_give(), clue));
        for (label, clue) in taken.into_iter().chain(given) {
            line = indent(canvas.put(line, &label, PLAIN), 1);
            line = indent(pieces::put_chip(canvas, line, clue.into()), 1);
        }
    }
}
