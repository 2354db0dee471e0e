//! The page on which a game's variants are chosen, each by a picture and a line.

use photofinish_protocol::{Action, RoomCommand, Setup};
use ratatui::layout::Rect;

use super::settings::SettingsList;
use crate::{
    client::Snapshot,
    text::{Lang, texts},
    tui::{
        Canvas, Input, game_info,
        game_screen::VariantInfo,
        hint::Hint,
        layout::{indent, take_row, take_rows},
        palette::{ACCENT, GOOD, PLAIN, STRONG},
    },
};

const PICTURE_COLUMNS: u16 = 23;
const PICTURE_ROWS: u16 = 5;

texts! {
    variants_heading() "PHOTOFINISH  ·  Variants", "PHOTOFINISH  ·  Variantes";
    variants_key() "variants", "variantes";
    switch_key() "on or off", "oui ou non";
    host_chooses() "The host chooses.", "C’est l’hôte qui choisit.";
}

#[derive(Debug)]
pub struct Variants {
    is_solo: bool,
    cursor: usize,
}

/// The labels of the variants that are on.
pub fn chosen(setup: &Setup, lang: Lang) -> impl Iterator<Item = String> {
    let list = SettingsList { setup, seat: None };
    let on = game_info(setup.kind()).variants.iter().filter(move |it| list.is_changed(it.setting));
    on.map(move |it| list.line(it.setting, lang).label.to_lowercase())
}

impl Variants {
    pub fn new(is_solo: bool) -> Self {
        Self { is_solo, cursor: 0 }
    }

    fn offered(&self, setup: &Setup) -> Vec<&'static VariantInfo> {
        let all = game_info(setup.kind()).variants.iter();
        all.filter(|it| it.suits_one || !self.is_solo).collect()
    }

    pub fn on_input(&mut self, input: &Input, room: &Snapshot) -> Option<RoomCommand> {
        let setup = &room.view.room.setup;
        let offered = self.offered(setup);
        let last = offered.len().checked_sub(1)?;
        match input {
            Input::Up => self.cursor = self.cursor.saturating_sub(1),
            Input::Down => self.cursor = last.min(self.cursor + 1),
            _ if !room.view.can(Action::Configure) => {}
            _ => {
                let is_switch = matches!(input, Input::Left | Input::Right | Input::Char(' '));
                let chosen = input.choice().or(is_switch.then_some(self.cursor))?;
                let name = offered.get(chosen)?.setting;
                self.cursor = chosen;
                return SettingsList { setup, seat: None }.switch(name);
            }
        }
        None
    }

    /// Returns the area that notices may cover.
    pub fn draw(&self, canvas: &mut Canvas, room: &Snapshot) -> Rect {
        let (lang, setup) = (canvas.lang, &room.view.room.setup);
        let (list, may_choose) =
            (SettingsList { setup, seat: None }, room.view.can(Action::Configure));
        let (whole, keys) = canvas.page(&lang.variants_heading());
        let mut page = indent(whole, 2);
        for (index, variant) in self.offered(setup).into_iter().enumerate() {
            take_row(&mut page);
            let card = take_rows(&mut page, PICTURE_ROWS);
            (variant.draw)(canvas, Rect { width: PICTURE_COLUMNS, ..card });
            canvas.button(card, Input::Item(index));

            let (line, mut text) =
                (list.line(variant.setting, lang), indent(card, PICTURE_COLUMNS + 2));
            let pointer = if index == self.cursor && may_choose { '▸' } else { ' ' };
            let rest =
                canvas.put(take_row(&mut text), &format!("{pointer} {} ", index + 1), ACCENT);
            let (tick, style) =
                if list.is_changed(variant.setting) { ('✓', GOOD) } else { (' ', STRONG) };
            canvas.put(rest, &format!("[{tick}] {}", line.label), style);
            canvas.paragraph(indent(text, 4), &line.meaning, PLAIN);
        }
        if !may_choose && !self.is_solo {
            canvas.put_right(keys, &lang.host_chooses(), PLAIN);
        }
        let hints = [
            may_choose.then(|| Hint::space(lang, lang.switch_key())),
            may_choose.then(|| Hint::several("↑↓", lang.move_keys())),
            Some(Hint::enter(lang, if self.is_solo { lang.start() } else { lang.close() })),
        ];
        canvas.hints(keys, hints.into_iter().flatten());
        whole
    }

    /// What Enter sends as it closes the page.
    pub fn on_enter(&self, room: &Snapshot) -> Option<RoomCommand> {
        (self.is_solo && room.view.can(Action::Start))
            .then(|| RoomCommand::Start { with: Vec::new() })
    }
}
