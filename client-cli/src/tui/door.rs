//! The first screen: a name, a room and a server.

use photofinish_protocol::{GameKind, Name};
use ratatui::{layout::Rect, widgets::BorderType};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    Canvas, Errand, Input, Purpose,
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
const BUTTONS: [Purpose; 3] = [Purpose::Join, Purpose::Create, Purpose::Watch];
const STOPS: usize = FIELDS + BUTTONS.len();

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
pub struct Door {
    fields: [String; FIELDS],
    /// A field, or past them a button.
    focus: usize,
    /// Whether the focused field is as it was found, so that typing replaces it.
    untouched: bool,
    watching: bool,
    waiting: bool,
    complaint: Option<String>,
    game: GameKind,
    create_key: Option<CreateKey>,
    /// Whether the server was written here, so that the key is given for it.
    server_is_typed: bool,
}

impl Door {
    pub fn new(errand: &Errand) -> Self {
        let watching = errand.purpose == Some(Purpose::Watch);
        let name = errand.name.as_ref().map(Name::to_string).unwrap_or_default();
        Self {
            focus: if name.is_empty() && !watching { NAME } else { ROOM },
            fields: [name, errand.room.clone(), errand.server.clone()],
            untouched: true,
            watching,
            waiting: false,
            complaint: None,
            game: errand.game,
            create_key: errand.create_key.clone(),
            server_is_typed: false,
        }
    }

    /// Returns the errand once it is whole and asked for.
    pub fn press(&mut self, input: &Input, lang: Lang) -> Option<Errand> {
        let on_button = self.focus >= FIELDS;
        match input {
            Input::Enter if self.enter_moves_on() => self.go_to(ROOM),
            Input::Enter => return self.submit(self.purpose(), lang),
            &Input::Item(stop) if stop >= FIELDS => {
                return self.submit(*BUTTONS.get(stop - FIELDS)?, lang);
            }
            &Input::Item(field) => self.go_to(field),
            Input::Down => self.go_to(self.focus + 1),
            Input::Up => self.go_to(self.focus + STOPS - 1),
            Input::Right if on_button => self.go_to(self.focus + 1),
            Input::Left if on_button => self.go_to(self.focus - 1),
            Input::Left | Input::Right => self.untouched = false,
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

    pub fn complain(&mut self, error: &Error, lang: Lang) {
        self.go_to(match error {
            _ if error.needs_another_name() => NAME,
            Error::BadCode { .. } | Error::NoSuchRoom { .. } | Error::Refused(_) => ROOM,
            _ if self.fields[ROOM].contains('/') => ROOM,
            _ => SERVER,
        });
        (self.complaint, self.waiting) = (Some(lang.error(error)), false);
    }

    pub fn warn(&mut self, warning: String) {
        self.complaint = Some(warning);
    }

    pub fn stop_waiting(&mut self) {
        self.waiting = false;
    }

    /// What Enter would do.
    fn purpose(&self) -> Purpose {
        match self.focus.checked_sub(FIELDS) {
            Some(button) => BUTTONS[button],
            None if self.watching => Purpose::Watch,
            None if self.fields[ROOM].trim().is_empty() => Purpose::Create,
            None => Purpose::Join,
        }
    }

    /// After a name, Enter moves on rather than create a room for somebody who came to join one.
    fn enter_moves_on(&self) -> bool {
        self.focus == NAME && self.purpose() == Purpose::Create
    }

    fn go_to(&mut self, stop: usize) {
        (self.focus, self.untouched) = (stop % STOPS, true);
    }

    fn write(&mut self, text: &str) {
        let Some(field) = self.fields.get_mut(self.focus) else { return };
        if std::mem::take(&mut self.untouched) {
            field.clear();
        }
        field.push_str(&printable(text));
        field.truncate(field.floor_char_boundary(FIELD_BYTES));
        self.complaint = None;
        self.server_is_typed |= self.focus == SERVER;
    }

    fn submit(&mut self, purpose: Purpose, lang: Lang) -> Option<Errand> {
        let [name, room, server] = self.fields.clone();
        let name = Name::new(&name);
        let (field, complaint) = match (purpose, &name) {
            (Purpose::Create | Purpose::Join, Err(error)) => (NAME, lang.name_error(*error)),
            (Purpose::Join | Purpose::Watch, _) if room.trim().is_empty() => {
                (ROOM, lang.code_needed())
            }
            _ => {
                (self.complaint, self.waiting) = (None, true);
                let create_key = (self.create_key.clone())
                    .map(|key| if self.server_is_typed { key.or_for(&server) } else { key });
                let (purpose, game, name) = (Some(purpose), self.game, name.ok());
                return Some(Errand { purpose, game, server, room, name, create_key });
            }
        };
        self.go_to(field);
        self.complaint = Some(complaint);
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
        for (button, purpose) in BUTTONS.into_iter().enumerate() {
            let label = button_label(purpose, lang);
            let is_default = purpose == self.purpose() && !self.enter_moves_on();
            let style = if is_default { ACCENT.reversed() } else { PLAIN };
            let rest = canvas.put(line, &format!("[ {label} ]"), style);
            let area = Rect { width: line.width - rest.width, height: 1, ..line };
            canvas.button(area, Input::Item(FIELDS + button));
            line = indent(rest, 2);
        }

        let enter = match self.enter_moves_on() {
            true => lang.next_field(),
            false => button_label(self.purpose(), lang).to_lowercase(),
        };
        let hints = [
            Hint::enter(lang, enter),
            Hint::new("↑↓", lang.move_keys(), Input::Down),
            Hint::new("Ctrl-U", lang.erase_field(), Input::ClearLine),
            Hint::escape(lang, lang.quit()),
        ];
        canvas.hints(take_last_rows(&mut page, 1), hints);
        if let Some(complaint) = &self.complaint {
            canvas.paragraph(page, complaint, BAD);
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
        let selected = focused && self.untouched;
        let rest = canvas.put(inside, shown, if selected { PLAIN.reversed() } else { PLAIN });
        if field == ROOM && text.is_empty() && !self.watching {
            canvas.put(inside, &canvas.lang.room_placeholder(), FAINT);
        }
        if focused && !self.waiting {
            canvas.cursor = Some(rest.as_position());
        }
    }
}

fn button_label(purpose: Purpose, lang: Lang) -> String {
    match purpose {
        Purpose::Create => lang.create_button(),
        Purpose::Join => lang.join_button(),
        Purpose::Watch => lang.watch_button(),
    }
}
