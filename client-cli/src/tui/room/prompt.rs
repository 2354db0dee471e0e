//! A box that asks for one line of text.

use photofinish_protocol::{
    CallLink, Name, RoomCommand, RoomName,
    limits::{CALL_LINK_BYTES, NAME_CLUSTERS, ROOM_NAME_CLUSTERS},
};
use ratatui::widgets::BorderType;

use super::overlay::OverlayResult;
use crate::{
    text::{Lang, texts, texts_by},
    tui::{
        Canvas, Effect, Input,
        hint::Hint,
        layout::{take_last_rows, take_row, take_rows},
        palette::{ACCENT, BAD, FAINT, PLAIN, STRONG},
        text_field::TextField,
    },
};

texts! {
    confirm_key() "confirm", "valider";
    cancel_key() "cancel", "annuler";
}

texts_by! {
    prompt_title(Subject) {
        Subject::OwnName => "Play under which name?", "Jouer sous quel nom ?";
        Subject::RoomName => "The room’s name", "Le nom du salon";
        Subject::CallLink => "The link to your voice or video call", "Le lien de votre appel audio ou vidéo";
    }
    prompt_help(Subject) {
        Subject::OwnName =>
            "If the room knows this name, the host is asked whether it is you.",
            "Si le salon connaît ce nom, l’hôte devra confirmer que c’est vous.";
        Subject::RoomName => "Leave it empty for none.", "Laissez vide pour n’en donner aucun.";
        Subject::CallLink =>
            "An https address, for the room’s people alone. Leave it empty for none.",
            "Une adresse https, réservée aux membres. Laissez vide pour la retirer.";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    OwnName,
    RoomName,
    CallLink,
}

#[derive(Debug)]
pub struct Prompt {
    pub subject: Subject,
    field: TextField,
    /// True until the field is edited. Typing then replaces its text.
    is_selected: bool,
    error_text: Option<String>,
}

impl Prompt {
    pub fn new(subject: Subject, text: &str) -> Self {
        Self { subject, field: TextField::new(text.into()), is_selected: true, error_text: None }
    }

    pub fn on_input(&mut self, input: &Input, lang: Lang) -> OverlayResult {
        match input {
            Input::Escape => return OverlayResult::Closes(None),
            Input::Enter => match self.effect(lang) {
                Ok(effect) => return OverlayResult::Closes(Some(effect)),
                Err(error_text) => self.error_text = Some(error_text),
            },
            Input::Char(_) | Input::Paste(_) | Input::Backspace | Input::ClearLine => {
                if self.is_selected {
                    self.field.take();
                }
                self.edit(input);
            }
            Input::Left | Input::Right | Input::Edit(_) => self.edit(input),
            _ => {}
        }
        OverlayResult::Stays(None)
    }

    fn edit(&mut self, input: &Input) {
        let most_clusters = match self.subject {
            Subject::OwnName => NAME_CLUSTERS,
            Subject::RoomName => ROOM_NAME_CLUSTERS,
            // A link that is too long must be refused, and not cut to one that looks valid.
            Subject::CallLink => 2 * CALL_LINK_BYTES,
        };
        self.field.on_input(input, most_clusters);
        (self.is_selected, self.error_text) = (false, None);
    }

    fn effect(&self, lang: Lang) -> Result<Effect, String> {
        let text = self.field.text();
        let describe = |name, call| Effect::Send(RoomCommand::DescribeRoom { name, call }.into());
        let described = match self.subject {
            Subject::OwnName => {
                return Name::new(text).map(Effect::JoinAs).map_err(|error| lang.name_error(error));
            }
            Subject::RoomName => RoomName::new(text).map(|_| describe(Some(text.into()), None)),
            Subject::CallLink => CallLink::new(text).map(|_| describe(None, Some(text.into()))),
        };
        described.map_err(|refusal| lang.refusal(&refusal))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (lang, area) = (canvas.lang, canvas.centred(78, 10));
        canvas.clear_buttons();
        let mut inside = canvas.frame(area, BorderType::Double, ACCENT);
        canvas.put(take_rows(&mut inside, 2), &lang.prompt_title(self.subject), STRONG);
        let hints = [Hint::enter(lang, lang.confirm_key()), Hint::escape(lang, lang.cancel_key())];
        canvas.hints(take_last_rows(&mut inside, 1), hints);
        let line = canvas.put(take_row(&mut inside), "> ", ACCENT);
        let style = if self.is_selected { PLAIN.reversed() } else { PLAIN };
        canvas.cursor = Some(self.field.draw(canvas, line, self.field.text(), style).as_position());
        take_row(&mut inside);
        match &self.error_text {
            Some(error_text) => canvas.paragraph(inside, error_text, BAD),
            None => canvas.paragraph(inside, &lang.prompt_help(self.subject), FAINT),
        };
    }
}
