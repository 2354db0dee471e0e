//! Boxes over the screen: the rules, and short menus.

use photofinish_protocol::{BotLevel, RoomCommand, Setup};
use ratatui::widgets::BorderType;

use super::overlay::OverlayKind;
use crate::{
    client::{EndReason, Snapshot},
    text::Lang,
    tui::{
        Canvas, Effect, Input, game_info,
        hint::Hint,
        layout::{first_shown, take_last_rows, take_row, width, wrap},
        palette::{ACCENT, FAINT, PLAIN, STRONG},
    },
};

/// Builds a dialog from the room as it now is.
pub type Builder = fn(&Snapshot, Lang) -> Dialog;

#[derive(Clone, Debug)]
pub struct Dialog {
    title: String,
    paragraphs: Vec<String>,
    next_page: Option<Box<Dialog>>,
    /// Those past the ninth have no digit, and are reached by the arrows or the mouse.
    choices: Vec<(String, DialogResult)>,
    cursor: usize,
    /// False once the connection has ended, when closing the dialog quits.
    closable: bool,
    /// Set if it is built again whenever the room changes.
    builder: Option<Builder>,
}

#[derive(Clone, Debug)]
pub enum DialogResult {
    Open(Dialog),
    /// Opens a dialog that is built only then.
    Rebuilt(Builder),
    Show(OverlayKind),
    Chosen(Effect),
    /// As if this key of the room had been pressed.
    Pressed(Input),
    Practise,
    Closed,
}

pub fn send(command: RoomCommand) -> DialogResult {
    DialogResult::Chosen(Effect::Send(command.into()))
}

/// Asks before a command that cannot be undone.
pub fn send_if_confirmed(question: String, command: RoomCommand, lang: Lang) -> DialogResult {
    DialogResult::Open(Dialog::confirm(question, send(command), lang))
}

/// Like [`send_if_confirmed`], and says what will follow.
pub fn send_if_warned(
    question: String,
    warning: String,
    command: RoomCommand,
    lang: Lang,
) -> DialogResult {
    DialogResult::Open(Dialog::confirm(question, send(command), lang).explained(warning))
}

impl Dialog {
    pub fn menu(title: String, choices: impl IntoIterator<Item = (String, DialogResult)>) -> Self {
        let choices = choices.into_iter().collect();
        Self {
            title,
            paragraphs: Vec::new(),
            next_page: None,
            choices,
            cursor: 0,
            closable: true,
            builder: None,
        }
    }

    pub fn explained(self, paragraph: String) -> Self {
        Self { paragraphs: vec![paragraph], ..self }
    }

    pub fn following_room(self, builder: Builder) -> Self {
        Self { builder: Some(builder), ..self }
    }

    pub fn on_view(&mut self, room: &Snapshot, lang: Lang) {
        if let Some(new) = self.builder.map(|build| build(room, lang)) {
            *self = Self { cursor: self.cursor.min(new.choices.len().saturating_sub(1)), ..new };
        }
    }

    pub fn rules(setup: &Setup, lang: Lang) -> Self {
        let info = game_info(setup.kind());
        let page = |paragraphs, next_page| Self {
            paragraphs,
            next_page,
            ..Self::menu(info.title.into(), [])
        };
        let mut pages = (info.rules)(setup, lang);
        let mut last = pages.pop().unwrap_or_default();
        last.push(lang.chat_and_menu_keys());
        pages.into_iter().rfold(page(last, None), |next, text| page(text, Some(Box::new(next))))
    }

    pub fn quit(lang: Lang) -> Self {
        let choices = [
            (lang.quit_keeping(), DialogResult::Chosen(Effect::Quit)),
            (lang.quit_leaving(), DialogResult::Chosen(Effect::Leave)),
            (lang.stay(), DialogResult::Closed),
        ];
        Self::menu(lang.quit_title(), choices)
    }

    pub fn quit_try(lang: Lang) -> Self {
        let choices = [
            (lang.stay(), DialogResult::Closed),
            (lang.go_on_later(), DialogResult::Chosen(Effect::Quit)),
            (lang.give_up_try(), send(RoomCommand::End)),
        ];
        Self::menu(lang.quit_title(), choices)
    }

    pub fn ended(end: &EndReason, lang: Lang) -> Self {
        let back = (*end == EndReason::Replaced)
            .then(|| (lang.play_here(), DialogResult::Chosen(Effect::RetakeSeat)));
        let choices =
            back.into_iter().chain([(lang.just_quit(), DialogResult::Chosen(Effect::Quit))]);
        Self { closable: false, ..Self::menu(lang.end(end), choices) }
    }

    /// "No" comes first, so that pressing Enter twice confirms nothing.
    pub fn confirm(title: String, if_so: DialogResult, lang: Lang) -> Self {
        Self::menu(title, [(lang.no(), DialogResult::Closed), (lang.yes(), if_so)])
    }

    pub fn bot_levels(
        title: String,
        command: impl Fn(BotLevel) -> RoomCommand,
        lang: Lang,
    ) -> Self {
        let choices = [BotLevel::Easy, BotLevel::Normal, BotLevel::Hard]
            .map(|level| (lang.bot_level(level), send(command(level))));
        Self { cursor: 1, ..Self::menu(title, choices) }
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    /// During play a digit only moves the cursor, so that `q2` mistyped for `a2` gives up no seat.
    pub fn on_input(mut self, input: &Input, in_play: bool) -> DialogResult {
        let count = self.choices.len();
        match input {
            Input::Redraw => {}
            Input::Enter | Input::Right | Input::Down | Input::Char(' ')
                if let Some(next) = self.next_page.take() =>
            {
                return DialogResult::Open(*next);
            }
            _ if count == 0 => return DialogResult::Closed,
            Input::Escape | Input::Char('q') if self.closable => return DialogResult::Closed,
            Input::Escape | Input::Char('q') => return DialogResult::Chosen(Effect::Quit),
            Input::Up => self.cursor = (self.cursor + count - 1) % count,
            Input::Down => self.cursor = (self.cursor + 1) % count,
            Input::Enter => return self.choices.swap_remove(self.cursor).1,
            _ => match input.choice().filter(|&chosen| chosen < count) {
                Some(chosen) if in_play && matches!(input, Input::Char(_)) => self.cursor = chosen,
                Some(chosen) => return self.choices.swap_remove(chosen).1,
                None => {}
            },
        }
        DialogResult::Open(self)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let lang = canvas.lang;
        let labels = self.choices.iter().map(|(label, _)| width(label).saturating_add(5));
        let widest = labels.fold(width(&self.title).max(32), u16::max).min(76);
        let width = 4 + if self.paragraphs.is_empty() { widest } else { 76 };
        let text =
            self.paragraphs.iter().flat_map(|it| it.lines()).flat_map(|it| wrap(it, width - 4));
        let gaps = self.paragraphs.len().saturating_sub(self.choices.is_empty().into());
        let lines = text.count() + gaps + self.choices.len();
        let area = canvas.centred(width, lines as u16 + 6);
        canvas.clear_buttons();
        let mut inside = canvas.frame(area, BorderType::Double, ACCENT);
        canvas.put(take_row(&mut inside), &self.title, STRONG);

        let choose = Hint::enter(lang, lang.choose());
        let close = if self.closable { lang.close() } else { lang.quit() };
        let next = self.next_page.as_ref().map(|_| Hint::enter(lang, lang.next_page()));
        let hints = (!self.choices.is_empty()).then_some(choose).or(next).into_iter();
        let hints = hints.chain([Hint::escape(lang, close)]);
        let foot = take_last_rows(&mut inside, 1);
        canvas.hints(foot, hints);

        take_row(&mut inside);
        for paragraph in &self.paragraphs {
            for line in paragraph.lines() {
                inside = canvas.paragraph(inside, line, PLAIN);
            }
            take_row(&mut inside);
        }
        let (count, rows) = (self.choices.len(), usize::from(inside.height.saturating_sub(1)));
        if count > rows {
            let line = take_last_rows(&mut inside, 1);
            canvas.put_right(line, &format!("↑↓ {}/{count}", self.cursor + 1), FAINT);
        }
        let shown = self.choices.iter().enumerate().skip(first_shown(self.cursor, count, rows));
        for (index, (label, _)) in shown.take(rows) {
            let line = take_row(&mut inside);
            let (pointer, style) =
                if index == self.cursor { ('▸', STRONG) } else { (' ', PLAIN) };
            let digit = char::from_digit(index as u32 + 1, 10).unwrap_or(' ');
            let rest = canvas.put(line, &format!("{pointer} {digit}  "), ACCENT);
            canvas.put(rest, label, style);
            canvas.button(line, Input::Item(index));
        }
    }
}
