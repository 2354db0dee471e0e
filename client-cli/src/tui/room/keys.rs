//! Routes an input to the open chat, a dialog, an overlay, the room's shortcuts, or else the
//! game or the lobby.

use std::time::Instant;

use photofinish_protocol::{Action, Command, Phase, RefusalCode, RoomCommand};

use super::{
    AFTER_PRACTICE, RoomScreen,
    dialog::{Dialog, DialogResult},
    history::History,
    link_page::{self, LinkPage},
    menu,
    overlay::{Overlay, OverlayKind, OverlayResult},
    people_menu,
    prompt::{Prompt, Subject},
    records::Records,
    variants::Variants,
};
use crate::{
    client::Role,
    tui::{Effect, Input, game_info},
};

impl RoomScreen {
    pub fn on_input(&mut self, input: &Input, now: Instant) -> Option<Effect> {
        let in_play = self.is_in_play(now);
        let effect = match input {
            Input::Interrupt => Some(Effect::Quit),
            _ if self.dialog.is_none() && self.is_typing_in_prompt() => {
                self.on_overlay_input(input, now)
            }
            // The mouse still plays while the chat is open.
            Input::ClickWhileTyping(meant) => self.on_shortcut(meant, now),
            Input::Item(_) | Input::Pointer(_) => self.on_shortcut(input, now),
            _ if self.chat.is_open() => {
                let command = self.chat.on_input(input, self.chat_rights(), now);
                if in_play && *input == Input::Enter {
                    self.chat.close();
                }
                command.map(|command| Effect::Send(command.into()))
            }
            _ => self.on_shortcut(&input.as_shortcut(), now),
        };
        match effect {
            Some(Effect::Send(_)) if !self.online => {
                self.show_notice(self.lang.not_sent(), now);
                return None;
            }
            Some(Effect::Send(Command::Gesture(_))) => {}
            Some(Effect::Send(_)) => self.notice = None,
            Some(Effect::RetakeSeat) => self.end = None,
            Some(Effect::Mute(is_muted)) => {
                self.mute(is_muted);
                // A watcher's window may be a big screen, beside the same user's own.
                if self.is_watching() {
                    self.notice = is_muted.then(|| (self.lang.muted_here(), now));
                    return None;
                }
                self.notice = is_muted.then(|| (self.lang.now_muted(), now));
            }
            _ => {}
        }
        if let (Some(Effect::Send(command)), Some(solo), Some(room)) =
            (&effect, &mut self.solo, &self.snapshot)
        {
            solo.on_command(command, &room.view);
        }
        effect
    }

    fn on_shortcut(&mut self, input: &Input, now: Instant) -> Option<Effect> {
        let in_play = self.is_in_play(now);
        let asked_in_stage = self.asked_in_stage.take();
        // The host can answer from any dialog or page.
        if *input == Input::Char('o')
            && let Some(guest) = self.snapshot.as_deref().and_then(people_menu::guest_to_recognise)
            && self.online
        {
            self.dialog = Some(people_menu::recognise(guest, self.lang));
            return None;
        }
        match self.dialog.take().map(|dialog| dialog.on_input(input, in_play)) {
            Some(DialogResult::Open(dialog)) => {
                (self.dialog, self.asked_in_stage) = (Some(dialog), asked_in_stage);
            }
            Some(DialogResult::Rebuilt(build)) => {
                self.dialog = Some(build(self.snapshot.as_ref()?, self.lang));
            }
            Some(DialogResult::Show(kind)) => return self.open_overlay(kind, now),
            Some(DialogResult::Practise) => self.open_practice(),
            Some(DialogResult::Closed) => {}
            Some(DialogResult::Chosen(effect)) => return Some(effect),
            Some(DialogResult::Pressed(key)) => return self.on_screen_input(&key, false, now),
            None if self.overlay.is_some() => return self.on_overlay_input(input, now),
            None => {
                let both = self.game.as_ref().zip(self.snapshot.as_ref());
                let blocks_shortcuts =
                    both.is_some_and(|(game, room)| game.blocks_shortcuts(room, now));
                return self.on_screen_input(input, blocks_shortcuts, now);
            }
        }
        None
    }

    fn on_overlay_input(&mut self, input: &Input, now: Instant) -> Option<Effect> {
        match self.overlay.as_mut()?.on_input(input, self.snapshot.as_ref()?, self.lang, now) {
            OverlayResult::Stays(effect) => effect,
            OverlayResult::Closes(effect) => {
                self.overlay = None;
                effect
            }
            OverlayResult::Becomes(kind) => self.open_overlay(kind, now),
        }
    }

    fn open_overlay(&mut self, kind: OverlayKind, now: Instant) -> Option<Effect> {
        let (lang, room) = (self.lang, self.snapshot.as_deref()?);
        let (call, mut effect) = (link_page::call_of(&room.view), None);
        self.overlay = Some(match kind {
            OverlayKind::History => {
                let (history, fetch) = History::open();
                effect = Some(fetch);
                Overlay::History(history.into())
            }
            OverlayKind::Records => Overlay::Records(Records::default()),
            OverlayKind::Variants => Overlay::Variants(Variants::new(self.is_solo())),
            OverlayKind::Call => Overlay::Link(LinkPage::call(call?, lang)),
            // Joining under a name would be refused, and would end the watching too.
            OverlayKind::Prompt(Subject::OwnName)
                if self.is_watching() && room.view.room.locked =>
            {
                self.show_notice(lang.refusal(&RefusalCode::RoomLocked.into()), now);
                return None;
            }
            OverlayKind::Prompt(subject) => {
                let usual_name = self.usual_name.as_ref().filter(|_| self.is_watching());
                let text = match subject {
                    Subject::OwnName => usual_name.map(|name| name.as_str()),
                    Subject::RoomName => room.view.room.name.as_ref().map(|name| name.as_str()),
                    Subject::CallLink => call.map(|call| call.as_str()),
                };
                Overlay::Prompt(Prompt::new(subject, text.unwrap_or_default()))
            }
        });
        self.chat.close();
        effect
    }

    fn open_practice(&mut self) {
        let info = self.snapshot.as_ref().map(|room| game_info(room.view.room.setup.kind()));
        self.practice = info.and_then(|info| info.practice).map(|it| (it.new_screen)());
    }

    fn on_screen_input(
        &mut self,
        input: &Input,
        blocks_shortcuts: bool,
        now: Instant,
    ) -> Option<Effect> {
        let (lang, in_play, is_solo) = (self.lang, self.is_in_play(now), self.is_solo());
        if let Some(practice) = &mut self.practice {
            practice.on_input(input, now);
            self.practice.take_if(|_| matches!(input, Input::Escape | Input::Char('q')));
            return None;
        }
        let is_just_closed = self.practice_closed_at.is_some_and(|at| now < at + AFTER_PRACTICE);
        if is_just_closed && matches!(input, Input::Char(_) | Input::Enter) {
            return None;
        }
        let is_running =
            self.snapshot.as_ref().is_some_and(|it| it.view.room.phase == Phase::Playing);
        let needs_confirmation = !is_solo || (is_running && !self.awaits_solo_time());
        if *input == Input::Char('q') && !(self.is_person() && self.online && needs_confirmation) {
            return Some(Effect::Quit);
        }
        let room = self.snapshot.as_deref()?;
        let view = &room.view;
        let can = |action| view.can(action);
        let send = |command: RoomCommand| Some(Effect::Send(command.into()));
        let is_idle = !in_play && !is_solo;
        let has_history = is_idle && view.members_only.is_some();
        self.dialog = Some(match input {
            Input::Char('p') if can(Action::Pause) => return send(RoomCommand::Pause),
            Input::Char('p') if can(Action::Resume) => return send(RoomCommand::Resume),
            Input::Char('+' | '=') if can(Action::Hurry) => {
                return send(RoomCommand::Hurry { on: view.room.hurry.is_none() });
            }
            Input::Enter | Input::Char('s' | 'r') if can(Action::Start) && !in_play => {
                return send(RoomCommand::Start { with: Vec::new() });
            }
            Input::Char('l') if can(Action::Lobby) && !in_play && !is_solo => {
                return send(RoomCommand::Lobby);
            }
            // On AZERTY, `:` is `/` without Shift.
            Input::Char('/' | ':') if !is_solo => {
                self.chat.open(now);
                return None;
            }
            Input::Char('v') if self.offers_variants(now) => {
                let end = can(Action::End).then(|| Effect::Send(RoomCommand::End.into()));
                self.open_overlay(OverlayKind::Variants, now);
                return end;
            }
            Input::Char('q') if self.is_try() => Dialog::quit_try(lang),
            Input::Char('q') if is_solo => {
                Dialog::confirm(lang.give_up_title(), DialogResult::Chosen(Effect::Quit), lang)
            }
            Input::Char('q') => Dialog::quit(lang),
            Input::Char('p') if is_idle => people_menu::list(room, lang),
            Input::Char('j') if room.sits_out() => {
                return send(RoomCommand::SitIn { player: None });
            }
            Input::Char('j') if !matches!(room.role, Role::Player(_)) => {
                return self.open_overlay(OverlayKind::Prompt(Subject::OwnName), now);
            }
            Input::Char('h') if has_history => return self.open_overlay(OverlayKind::History, now),
            Input::Char('w') if has_history => return self.open_overlay(OverlayKind::Records, now),
            Input::Char('?') => Dialog::rules(&view.room.setup, lang),
            Input::Char('h') if !blocks_shortcuts => Dialog::rules(&view.room.setup, lang),
            Input::Char('m') if !is_solo => menu::build(room, self.chat.is_muted, lang),
            Input::Char('x') if can(Action::Remove) && !blocks_shortcuts => {
                people_menu::remove_whom(room, lang)?
            }
            Input::Char('g') if !blocks_shortcuts => people_menu::give_seat(room, lang)?,
            Input::Char('t') if self.offers_practice(now) && !blocks_shortcuts => {
                self.open_practice();
                return None;
            }
            _ if !self.online => return None,
            _ if let Some(game) = &mut self.game => {
                let command = game.on_input(input, room, now)?;
                let Some(question) = game.question(&command, room, lang) else {
                    return Some(Effect::Send(command));
                };
                self.asked_in_stage = Some(game.stage(now));
                Dialog::confirm(question, DialogResult::Chosen(Effect::Send(command)), lang)
            }
            _ if is_solo => return None,
            Input::Char('b') if can(Action::AddBot) => Dialog::bot_levels(
                lang.add_bot_title(),
                |level| RoomCommand::AddBot { level },
                lang,
            ),
            _ => return send(self.lobby.on_input(input, room)?),
        });
        // A click may have opened the dialog, which needs the keys.
        self.chat.close();
        None
    }
}
