//! Sectors A to C: six pieces within reach, felt one at a time.

use std::time::{Duration, Instant};

use photofinish_protocol::{
    Command, Gesture,
    dr_shark::{DrSharkPrivateView, Hand, Move, PADS, Piece, Search},
};
use ratatui::layout::{Constraint, Rect};

use super::{
    DrawState,
    finger::{self, Finger, Trail},
    pieces,
    taken::PiecesTakenByOthers,
    water,
};
use crate::tui::{
    Canvas, Input,
    layout::{indent, take_last_rows, take_row},
    palette::{ACCENT, BAD, FAINT, GOOD, PLAIN, STRONG, WARNING},
};

const HAND_EVERY: Duration = Duration::from_millis(100);
/// How long a pulled piece is shown, unless the diver starts on the next.
const PULL_SHOWN: Duration = Duration::from_millis(1200);

#[derive(Debug, Default)]
pub struct BlindSearch {
    pad: usize,
    /// One for each pad that holds a piece. Only the diver has any.
    fingers: [Option<Finger>; PADS],
    /// Where the diver's hand has been, for the other players' screens.
    divers_trail: Trail,
    hand_sent: Option<Instant>,
    /// How many pieces were kept in the last view, and whether one had been forgiven.
    seen: Option<(usize, bool)>,
    pulled: Option<(Piece, Instant)>,
    /// True if `pulled` was forgiven, and went back.
    went_back: bool,
    pub taken: PiecesTakenByOthers,
}

impl BlindSearch {
    pub fn on_view(&mut self, search: &Search, mine: Option<&DrSharkPrivateView>, now: Instant) {
        for (pad, finger) in self.fingers.iter_mut().enumerate() {
            let felt = mine.and_then(|mine| mine.reach.get(pad)?.as_ref());
            if felt != finger.as_ref().map(|finger| &finger.felt) {
                *finger = felt.cloned().map(Finger::on);
            }
        }
        if self.fingers[self.pad].is_none() {
            self.pad = self.fingers.iter().position(Option::is_some).unwrap_or(self.pad);
        }
        self.taken.on_view(search, now);
        let seen = self.seen.replace((search.kept.len(), search.forgiven.is_some()));
        let Some((kept, was_forgiven)) = seen else { return };
        if let Some(piece) = search.forgiven.filter(|_| !was_forgiven) {
            (self.pulled, self.went_back) = (Some((piece, now)), true);
        } else if let Some(&piece) = search.kept.last().filter(|_| kept < search.kept.len()) {
            (self.pulled, self.went_back) = (Some((piece, now)), false);
        }
    }

    pub fn on_hand(&mut self, hand: Hand, now: Instant) {
        if usize::from(hand.slot) < PADS {
            if std::mem::replace(&mut self.pad, hand.slot.into()) != self.pad {
                self.divers_trail = Trail::default();
            }
            self.divers_trail.head_for(finger::point_of(hand), now);
        }
    }

    pub fn is_animating(&self, now: Instant) -> bool {
        self.fingers[self.pad].as_ref().map_or(&self.divers_trail, |it| &it.trail).is_showing(now)
    }

    pub fn on_input(&mut self, input: &Input, now: Instant) -> Option<Command> {
        if let Some(pad) = input.choice() {
            self.fingers.get(pad)?.as_ref()?;
            (self.pad, self.pulled) = (pad, None);
            return self.show_hand(finger::CENTRE, now);
        }
        let finger = self.fingers[self.pad].as_mut();
        match input {
            Input::Char(' ') => Some(Move::Stir.into()),
            Input::Enter => {
                let piece = self.taken.ask_for(finger?.felt.handle, self.pad, now)?;
                Some(Move::Pull { piece }.into())
            }
            _ => {
                let finger = finger?;
                let point = water::pointed_at(input, finger)?;
                finger.rub(point, now);
                // Ignore the mouse at first, since its jitter would hide the piece at once.
                self.pulled.take_if(|(_, at)| {
                    !matches!(input, Input::Pointer(_)) || now > *at + PULL_SHOWN / 2
                });
                self.show_hand(point, now)
            }
        }
    }

    fn show_hand(&mut self, point: finger::Point, now: Instant) -> Option<Command> {
        if self.hand_sent.is_some_and(|sent| now < sent + HAND_EVERY) {
            return None;
        }
        self.hand_sent = Some(now);
        Some(Gesture::Hand(finger::hand_at(self.pad, point)).into())
    }

    pub fn draw(&self, canvas: &mut Canvas, mut window: Rect, state: &DrawState) {
        let (lang, now) = (canvas.lang, state.now);
        match &self.fingers[self.pad] {
            Some(finger) => water::draw_touch(canvas, window, finger, now),
            None => {
                water::draw(canvas, window, &self.divers_trail.ripples(now));
                if let (Some(point), Some(turn)) = (self.divers_trail.target(), state.turn) {
                    let (mark, colour) = state.mark(turn.spy);
                    canvas.put(water::cell_at(window, point), mark, colour.reversed());
                }
            }
        }
        if let Some((piece, _)) = self.pulled.filter(|(_, at)| now < *at + PULL_SHOWN) {
            let mut card =
                window.centered(Constraint::Length(16), Constraint::Length(pieces::CARD_ROWS + 1));
            canvas.erase(card);
            pieces::draw_card(canvas, card, piece);
            let (sign, style) = if self.went_back { ('✗', BAD) } else { ('✓', GOOD) };
            let caption = format!("{sign} {}", lang.piece_name(piece));
            canvas.put_centred(take_last_rows(&mut card, 1), &caption, style);
            if self.went_back {
                canvas.banner(take_row(&mut window), &lang.costs_time(), BAD.reversed());
            }
        } else if self.taken.is_shown(self.pad, now) {
            canvas.banner(take_row(&mut window), &lang.piece_went(), WARNING.reversed());
        } else if let Some(words) = self.fingers[self.pad].as_ref().and_then(|it| it.felt.words) {
            canvas.banner(take_row(&mut window), &lang.shape_name(words.shape), STRONG);
            let texture = pieces::chip_and_texture(words, lang);
            canvas.banner(take_last_rows(&mut window, 1), &texture, STRONG);
        }
    }

    /// An untouched pad shows a question mark. With a clear touch, each shows its chip.
    pub fn draw_pads(&self, canvas: &mut Canvas, mut line: Rect, search: &Search, now: Instant) {
        for (pad, finger) in self.fingers.iter().enumerate() {
            let is_filled = matches!(search.reach.get(pad), Some(Some(_)));
            let face = match finger.as_ref().map(|it| (it.felt.words, it.is_touched())) {
                _ if self.taken.is_shown(pad, now) => " ↑ ".into(),
                _ if !is_filled => "   ".into(),
                Some((Some(words), _)) => pieces::chip(words.shape, pieces::sign(words.texture)),
                Some((None, true)) => " · ".into(),
                _ => " ? ".into(),
            };
            let style = match is_filled {
                true if pad == self.pad => ACCENT.reversed(),
                _ if self.taken.is_shown(pad, now) => WARNING,
                true => PLAIN,
                false => FAINT,
            };
            canvas.button(Rect { width: 5, ..line }, Input::Item(pad));
            line = indent(canvas.put(line, &format!(" {}{face}", pad + 1), style), 1);
        }
    }
}
