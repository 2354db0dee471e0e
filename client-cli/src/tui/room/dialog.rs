//! Boxes over the screen: the rules, and short menus.

use photofinish_protocol::{Action, BotLevel, GameKind, Player, RoomCommand, View};
use ratatui::widgets::BorderType;

use crate::{
    client::{EndReason, Snapshot},
    text::{Lang, display_name},
    tui::{
        Canvas, Effect, Input, game_info,
        hint::Hint,
        layout::{take_last_rows, take_row, width, wrap},
        palette::{ACCENT, PLAIN, STRONG},
    },
};

/// Choices past the ninth have no digit, and are reached by the arrows or the mouse.
const MOST_CHOICES: usize = 12;

#[derive(Clone, Debug)]
pub struct Dialog {
    title: String,
    paragraphs: Vec<String>,
    next_page: Option<Box<Dialog>>,
    choices: Vec<(String, DialogResult)>,
    cursor: usize,
    /// False once the connection has ended, when closing the dialog quits.
    closable: bool,
}

#[derive(Clone, Debug)]
pub enum DialogResult {
    Open(Dialog),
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

impl Dialog {
    pub fn menu(title: String, choices: impl IntoIterator<Item = (String, DialogResult)>) -> Self {
        let choices = choices.into_iter().take(MOST_CHOICES).collect();
        Self { title, paragraphs: Vec::new(), next_page: None, choices, cursor: 0, closable: true }
    }

    pub fn rules(game: GameKind, lang: Lang) -> Self {
        let info = game_info(game);
        let page = |paragraphs, next_page| Self {
            paragraphs,
            next_page,
            ..Self::menu(info.title.into(), [])
        };
        let mut pages = (info.rules)(lang);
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

    pub fn remove(room: &Snapshot, lang: Lang) -> Self {
        let others = room.view.room.players.iter().filter(|it| Some(it.id) != room.role.player());
        let remove = |it: &Player| {
            let command = RoomCommand::Remove { player: it.id };
            // Between games a bot can be added again.
            if it.bot.is_some() && room.view.can(Action::AddBot) {
                return send(command);
            }
            send_if_confirmed(lang.remove_question(display_name(&it.name)), command, lang)
        };
        let choices = others.map(|it| (display_name(&it.name), remove(it)));
        Self::menu(lang.remove_title(), choices)
    }

    pub fn give_seat(view: &View, lang: Lang) -> Self {
        let to_whom = |player| {
            let guests = view.room.waiting.iter().map(|guest| {
                let (name, command) =
                    (display_name(&guest.name), RoomCommand::GiveSeat { player, to: guest.id });
                let question = lang.give_seat_question(&name);
                (name, send_if_confirmed(question, command, lang))
            });
            DialogResult::Open(Self::menu(lang.seat_to_whom(), guests))
        };
        let absent = view.room.players.iter().filter(|player| !player.connected);
        Self::menu(lang.whose_seat(), absent.map(|it| (display_name(&it.name), to_whom(it.id))))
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
        let lines = text.count() + self.paragraphs.len().saturating_sub(1) + self.choices.len();
        let area = canvas.centred(width, lines as u16 + 6);
        canvas.clear_buttons();
        let mut inside = canvas.frame(area, BorderType::Double, ACCENT);
        canvas.put(take_row(&mut inside), &self.title, STRONG);

        let choose = Hint::enter(lang, lang.choose());
        let close = if self.closable { lang.close() } else { lang.quit() };
        let next = self.next_page.as_ref().map(|_| Hint::enter(lang, lang.next_page()));
        let hints = (!self.choices.is_empty()).then_some(choose).or(next).into_iter();
        let hints = hints.chain([Hint::escape(lang, close)]);
        canvas.hints(take_last_rows(&mut inside, 1), hints);

        take_row(&mut inside);
        for paragraph in &self.paragraphs {
            for line in paragraph.lines() {
                inside = canvas.paragraph(inside, line, PLAIN);
            }
            take_row(&mut inside);
        }
        for (index, (label, _)) in self.choices.iter().enumerate() {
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
