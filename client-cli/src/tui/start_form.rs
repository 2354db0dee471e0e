//! The first screen: a form that asks for a name, a room and a server.

use photofinish_protocol::{GameKind, Name};
use ratatui::{layout::Rect, widgets::BorderType};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    Canvas, Input, Intent, RoomRequest,
    hint::Hint,
    layout::{indent, tail, take_last_rows, take_row, take_rows},
    palette::{ACCENT, BAD, FAINT, PLAIN, STRONG},
};
use crate::{
    client::Error,
    create_key::CreateKey,
    redact::without_secrets,
    text::{Lang, printable, texts},
};

const LOGO: [&str; 3] = [
    "▀▄▀▄  ┏━┓╻ ╻┏━┓╺┳╸┏━┓┏━╸╻┏┓╻╻┏━┓╻ ╻  ▄▀▄▀",
    "▀▄▀▄  ┣━┛┣━┫┃ ┃ ┃ ┃ ┃┣╸ ┃┃┗┫┃┗━┓┣━┫  ▄▀▄▀",
    "▀▄▀▄  ╹  ╹ ╹┗━┛ ╹ ┗━┛╹  ╹╹ ╹╹┗━┛╹ ╹  ▄▀▄▀",
];
const FIELD_BYTES: usize = 2048;

const NAME: usize = 0;
const ROOM: usize = 1;
const SERVER: usize = 2;
const FIELDS: usize = 3;
const BUTTONS: [Intent; 3] = [Intent::Join, Intent::Create, Intent::Watch];
const CONTROLS: usize = FIELDS + BUTTONS.len();

texts! {
    motto() "The quicker eye wins, not the quicker connection.",
        "L’œil le plus vif gagne, pas la meilleure connexion.";
    your_name() "Your name", "Votre nom";
    room_field() "Code or link", "Code ou lien";
    room_placeholder() "leave empty to create a room", "laissez vide pour créer un salon";
    server_field() "Server", "Serveur";
    join_button() "Join", "Rejoindre";
    create_button() "Create a room", "Créer un salon";
    watch_button() "Watch", "Regarder";
    connecting() "Connecting…", "Connexion…";
    code_needed() "Type the room’s code, or paste its link.",
        "Tapez le code du salon ou collez son lien.";
    next_field() "next field", "champ suivant";
    erase_field() "erase", "effacer";
}

#[derive(Debug)]
pub struct StartForm {
    fields: [String; FIELDS],
    /// An index into the fields, followed by the buttons.
    focus: usize,
    /// True until the focused field is edited. Typing then replaces its text.
    is_selected: bool,
    watching: bool,
    waiting: bool,
    error_text: Option<String>,
    game: GameKind,
    create_key: Option<CreateKey>,
    /// True if the user typed the server here, which binds the create key to it.
    server_is_typed: bool,
}

impl StartForm {
    pub fn new(request: &RoomRequest) -> Self {
        let watching = request.intent == Some(Intent::Watch);
        let name = request.name.as_ref().map(Name::to_string).unwrap_or_default();
        Self {
            focus: if name.is_empty() && !watching { NAME } else { ROOM },
            fields: [name, request.room.clone(), request.server.clone()],
            is_selected: true,
            watching,
            waiting: false,
            error_text: None,
            game: request.game,
            create_key: request.create_key.clone(),
            server_is_typed: false,
        }
    }

    /// Returns the request when a valid form is submitted.
    pub fn on_input(&mut self, input: &Input, lang: Lang) -> Option<RoomRequest> {
        let on_button = self.focus >= FIELDS;
        match input {
            Input::Enter if self.enter_moves_on() => self.focus_on(ROOM),
            Input::Enter => return self.submit(self.intent(), lang),
            &Input::Item(control) if control >= FIELDS => {
                return self.submit(*BUTTONS.get(control - FIELDS)?, lang);
            }
            &Input::Item(field) => self.focus_on(field),
            Input::Down => self.focus_on(self.focus + 1),
            Input::Up => self.focus_on(self.focus + CONTROLS - 1),
            Input::Right if on_button => self.focus_on(self.focus + 1),
            Input::Left if on_button => self.focus_on(self.focus - 1),
            Input::Left | Input::Right => self.is_selected = false,
            Input::Char(typed) => self.write(&typed.to_string()),
            Input::Paste(text) => self.write(text.trim()),
            Input::ClearLine => self.fields.get_mut(self.focus)?.clear(),
            Input::Backspace => {
                self.write("");
                let field = self.fields.get_mut(self.focus)?;
                field.truncate(field.grapheme_indices(true).next_back()?.0);
            }
            _ => {}
        }
        None
    }

    pub fn show_error(&mut self, error: &Error, lang: Lang) {
        self.focus_on(match error {
            _ if error.needs_another_name() => NAME,
            Error::BadCode { .. } | Error::NoSuchRoom { .. } | Error::Refused(_) => ROOM,
            _ if self.fields[ROOM].contains('/') => ROOM,
            _ => SERVER,
        });
        (self.error_text, self.waiting) = (Some(lang.error(error)), false);
    }

    pub fn warn(&mut self, warning: String) {
        self.error_text = Some(warning);
    }

    pub fn stop_waiting(&mut self) {
        self.waiting = false;
    }

    /// What Enter would do.
    fn intent(&self) -> Intent {
        match self.focus.checked_sub(FIELDS) {
            Some(button) => BUTTONS[button],
            None if self.watching => Intent::Watch,
            None if self.fields[ROOM].trim().is_empty() => Intent::Create,
            None => Intent::Join,
        }
    }

    /// Enter after the name goes to the room field, so that a joiner creates no room by mistake.
    fn enter_moves_on(&self) -> bool {
        self.focus == NAME && self.intent() == Intent::Create
    }

    fn focus_on(&mut self, control: usize) {
        (self.focus, self.is_selected) = (control % CONTROLS, true);
    }

    fn write(&mut self, text: &str) {
        let Some(field) = self.fields.get_mut(self.focus) else { return };
        if std::mem::take(&mut self.is_selected) {
            field.clear();
        }
        field.push_str(&printable(text));
        field.truncate(field.floor_char_boundary(FIELD_BYTES));
        self.error_text = None;
        self.server_is_typed |= self.focus == SERVER;
    }

    fn submit(&mut self, intent: Intent, lang: Lang) -> Option<RoomRequest> {
        let [name, room, server] = self.fields.clone();
        let name = Name::new(&name);
        let (field, error_text) = match (intent, &name) {
            (Intent::Create | Intent::Join, Err(error)) => (NAME, lang.name_error(*error)),
            (Intent::Join | Intent::Watch, _) if room.trim().is_empty() => {
                (ROOM, lang.code_needed())
            }
            _ => {
                (self.error_text, self.waiting) = (None, true);
                let create_key = (self.create_key.clone()).map(|key| {
                    if self.server_is_typed { key.with_default_server(&server) } else { key }
                });
                let (intent, game, name) = (Some(intent), self.game, name.ok());
                return Some(RoomRequest { intent, game, server, room, name, create_key });
            }
        };
        self.focus_on(field);
        self.error_text = Some(error_text);
        None
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let lang = canvas.lang;
        let mut page = canvas.centred(70, 24);
        take_row(&mut page);
        for line in LOGO {
            canvas.put_centred(take_row(&mut page), line, ACCENT);
        }
        take_row(&mut page);
        canvas.put_centred(take_rows(&mut page, 2), &lang.motto(), PLAIN);
        for (field, label) in
            [lang.your_name(), lang.room_field(), lang.server_field()].iter().enumerate()
        {
            self.draw_field(canvas, take_rows(&mut page, 3), field, label);
        }

        let mut line = indent(take_rows(&mut page, 2), 15);
        for (button, intent) in BUTTONS.into_iter().enumerate() {
            let label = button_label(intent, lang);
            let is_default = intent == self.intent() && !self.enter_moves_on();
            let style = if is_default { ACCENT.reversed() } else { PLAIN };
            let rest = canvas.put(line, &format!("[ {label} ]"), style);
            let area = Rect { width: line.width - rest.width, height: 1, ..line };
            canvas.button(area, Input::Item(FIELDS + button));
            line = indent(rest, 2);
        }

        let enter = match self.enter_moves_on() {
            true => lang.next_field(),
            false => button_label(self.intent(), lang).to_lowercase(),
        };
        let hints = [
            Hint::enter(lang, enter),
            Hint::new("↑↓", lang.move_keys(), Input::Down),
            Hint::new("Ctrl-U", lang.erase_field(), Input::ClearLine),
            Hint::escape(lang, lang.quit()),
        ];
        canvas.hints(take_last_rows(&mut page, 1), hints);
        if let Some(error_text) = &self.error_text {
            canvas.paragraph(page, error_text, BAD);
        } else if self.waiting {
            canvas.put_centred(page, &lang.connecting(), STRONG);
        }
    }

    fn draw_field(&self, canvas: &mut Canvas, area: Rect, field: usize, label: &str) {
        let focused = self.focus == field;
        let (border, style) =
            if focused { (BorderType::Thick, ACCENT) } else { (BorderType::Rounded, FAINT) };
        canvas.put(Rect { y: area.y + 1, ..area }, label, if focused { STRONG } else { PLAIN });
        canvas.button(area, Input::Item(field));
        let inside = canvas.frame(indent(area, 14), border, style);

        // The end of a long link is the part that tells rooms apart.
        let text = &self.fields[field];
        let text = if field == NAME { text.clone() } else { without_secrets(text) };
        let shown = tail(&text, inside.width);
        let selected = focused && self.is_selected;
        let rest = canvas.put(inside, shown, if selected { PLAIN.reversed() } else { PLAIN });
        if field == ROOM && text.is_empty() && !self.watching {
            canvas.put(inside, &canvas.lang.room_placeholder(), FAINT);
        }
        if focused && !self.waiting {
            canvas.cursor = Some(rest.as_position());
        }
    }
}

fn button_label(intent: Intent, lang: Lang) -> String {
    match intent {
        Intent::Create => lang.create_button(),
        Intent::Join => lang.join_button(),
        Intent::Watch => lang.watch_button(),
    }
}
