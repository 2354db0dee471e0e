//! Who gets a key in a room: the chat, a dialog, the room itself, and then the game or the lobby.

use std::time::Instant;

use photofinish_protocol::{Action, Command, Phase, RoomCommand};

use super::{
    Room,
    dialog::{Dialog, Outcome},
    menu,
};
use crate::tui::{Input, Wish, game_info};

impl Room {
    pub fn press(&mut self, input: &Input, now: Instant) -> Option<Wish> {
        let in_play = self.is_in_play(now);
        let wish = match input {
            Input::Interrupt => Some(Wish::Quit),
            // The mouse stays the game's, even in the middle of a sentence.
            Input::Aside(meant) => self.press_shortcut(meant, now),
            Input::Item(_) | Input::Rub(_) => self.press_shortcut(input, now),
            _ if self.chat.is_open() => {
                let command = self.chat.press(input, self.may_speak());
                if in_play && *input == Input::Enter {
                    self.chat.close();
                }
                command.map(|command| Wish::Send(command.into()))
            }
            _ => self.press_shortcut(&input.as_shortcut(), now),
        };
        match wish {
            Some(Wish::Send(_)) if !self.online => return None,
            Some(Wish::Send(Command::Gesture(_))) => {}
            Some(Wish::Send(_)) => self.notice = None,
            Some(Wish::PlayHere) => self.end = None,
            Some(Wish::Mute(is_muted)) => {
                self.mute(is_muted);
                self.notice = is_muted.then(|| (self.lang.now_muted(), now));
            }
            _ => {}
        }
        if let (Some(Wish::Send(command)), Some(solo), Some(room)) =
            (&wish, &mut self.solo, &self.snapshot)
        {
            solo.note(command, &room.view);
        }
        wish
    }

    fn press_shortcut(&mut self, input: &Input, now: Instant) -> Option<Wish> {
        let in_play = self.is_in_play(now);
        match self.dialog.take().map(|dialog| dialog.press(input, in_play)) {
            Some(Outcome::Open(dialog)) => self.dialog = Some(dialog),
            Some(Outcome::Closed) => {}
            Some(Outcome::Chosen(wish)) => return Some(wish),
            Some(Outcome::Pressed(key)) => return self.press_on_screen(&key, false, now),
            None => {
                let both = self.game.as_ref().zip(self.snapshot.as_ref());
                let holds_letters = both.is_some_and(|(game, room)| game.holds_letters(room, now));
                return self.press_on_screen(input, holds_letters, now);
            }
        }
        None
    }

    fn press_on_screen(
        &mut self,
        input: &Input,
        holds_letters: bool,
        now: Instant,
    ) -> Option<Wish> {
        let (lang, in_play, is_solo) = (self.lang, self.is_in_play(now), self.is_solo());
        if let Some(practice) = &mut self.practice {
            practice.press(input, now);
            self.practice.take_if(|_| matches!(input, Input::Escape | Input::Char('q')));
            return None;
        }
        let is_running =
            self.snapshot.as_ref().is_some_and(|it| it.view.room.phase == Phase::Playing);
        let has_stake = !is_solo || (is_running && !self.awaits_solo_time());
        if *input == Input::Char('q') && !(self.has_seat() && self.online && has_stake) {
            return Some(Wish::Quit);
        }
        let room = self.snapshot.as_deref()?;
        let view = &room.view;
        let can = |action| self.online && view.can(action);
        let send = |command: RoomCommand| Some(Wish::Send(command.into()));
        self.dialog = Some(match input {
            Input::Char('p') if can(Action::Pause) => return send(RoomCommand::Pause),
            Input::Char('p') if can(Action::Resume) => return send(RoomCommand::Resume),
            Input::Enter | Input::Char('s' | 'r') if can(Action::Start) && !in_play => {
                return send(RoomCommand::Start);
            }
            Input::Char('l') if can(Action::Lobby) && !in_play && !is_solo => {
                return send(RoomCommand::Lobby);
            }
            // On AZERTY the two are one key.
            Input::Char('/' | ':') if !is_solo => {
                self.chat.open();
                return None;
            }
            Input::Char('q') if is_solo => {
                Dialog::confirm(lang.give_up_title(), Outcome::Chosen(Wish::Quit), lang)
            }
            Input::Char('q') => Dialog::quit(lang),
            Input::Char('?') => Dialog::rules(view.room.setup.kind(), lang),
            Input::Char('h') if !holds_letters => Dialog::rules(view.room.setup.kind(), lang),
            Input::Char('m') if !is_solo => menu::of(room, self.chat.is_muted, lang),
            Input::Char('x') if can(Action::Remove) && !holds_letters => Dialog::remove(room, lang),
            Input::Char('g') if can(Action::GiveSeat) && !holds_letters => {
                Dialog::give_seat(view, lang)
            }
            _ if !self.online => return None,
            _ if let Some(game) = &mut self.game => {
                return game.press(input, room, now).map(Wish::Send);
            }
            _ if is_solo => return None,
            Input::Char('t') if let Some(new) = game_info(view.room.setup.kind()).new_practice => {
                self.practice = Some(new());
                return None;
            }
            Input::Char('b') if can(Action::AddBot) => Dialog::bot_levels(
                lang.add_bot_title(),
                |level| RoomCommand::AddBot { level },
                lang,
            ),
            _ => return send(self.lobby.press(input, room, &self.round_trips)?),
        });
        // A click may have opened the dialog, which needs the keys.
        self.chat.close();
        None
    }
}
