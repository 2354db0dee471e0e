//! The first screen: a form that asks for a name, a room and a server, and what to play. Under it
//! are this device's rooms and best solo times.

use photofinish_protocol::{GameKind, Name};
use ratatui::{layout::Rect, widgets::BorderType};

use super::{
    Canvas, Input, Intent, RoomRequest, game_info,
    hint::Hint,
    known_rooms::{self, KnownRoom},
    layout::{indent, take_last_rows, take_row, take_rows},
    palette::{ACCENT, BAD, FAINT, PLAIN, STRONG},
    text_field::TextField,
};
use crate::{
    client::{Error, ServerAddress},
    create_key::CreateKey,
    redact::without_secrets,
    solo_variant::{SoloTimes, Variant},
    text::{Lang, texts},
};

const LOGO: [&str; 3] = [
    "▀▄▀▄  ┏━┓╻ ╻┏━┓╺┳╸┏━┓┏━╸╻┏┓╻╻┏━┓╻ ╻  ▄▀▄▀",
    "▀▄▀▄  ┣━┛┣━┫┃ ┃ ┃ ┃ ┃┣╸ ┃┃┗┫┃┗━┓┣━┫  ▄▀▄▀",
    "▀▄▀▄  ╹  ╹ ╹┗━┛ ╹ ┗━┛╹  ╹╹ ╹╹┗━┛╹ ╹  ▄▀▄▀",
];
const FIELD_CLUSTERS: usize = 2048;

const NAME: usize = 0;
const ROOM: usize = 1;
const SERVER: usize = 2;
const FIELDS: usize = 3;
const GAME: usize = FIELDS;
const FIRST_BUTTON: usize = GAME + 1;
const BUTTONS: [Intent; 5] =
    [Intent::Join, Intent::Create, Intent::Watch, Intent::Bots, Intent::Solo];
const BUTTONS_ACROSS: usize = 3;
const FIRST_ROOM: usize = FIRST_BUTTON + BUTTONS.len();
const LABEL_COLUMNS: u16 = 14;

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
    bots_button() "Play with bots", "Jouer avec des robots";
    solo_button() "Face Up solo", "Face Up en solo";
    new_rooms_game() "Game to host", "Jeu à créer";
    server_alone()
        "That is a server. Now type a room’s code, or press Enter to create a room.",
        "C’est un serveur. Tapez le code d’un salon, ou Entrée pour en créer un.";
    connecting() "Connecting…", "Connexion…";
    code_needed() "Type the room’s code, or paste its link.",
        "Tapez le code du salon ou collez son lien.";
    next_field() "next field", "champ suivant";
    solo_bests() "Solo bests", "Records solo";
    erase_field() "erase", "effacer";
}

#[derive(Debug)]
pub struct StartForm {
    fields: [TextField; FIELDS],
    /// An index into the fields, followed by the game, the buttons and the rooms.
    focus: usize,
    /// True until the focused field is edited. Typing then replaces its text.
    is_selected: bool,
    watching: bool,
    waiting: bool,
    error_text: Option<String>,
    game: GameKind,
    /// False after `create`, whose room has the usual settings.
    proposes: bool,
    create_key: Option<CreateKey>,
    /// True if the user typed the server here, which binds the create key to it.
    server_is_typed: bool,
    rooms: Vec<KnownRoom>,
    variant: Variant,
    solo_times: SoloTimes,
}

impl StartForm {
    pub fn new(request: &RoomRequest) -> Self {
        let watching = request.intent == Some(Intent::Watch);
        let name = request.name.as_ref().map(Name::to_string).unwrap_or_default();
        Self {
            focus: if name.is_empty() && !watching { NAME } else { ROOM },
            fields: [name, request.room.clone(), request.server.clone()].map(TextField::new),
            is_selected: true,
            watching,
            waiting: false,
            error_text: None,
            game: request.game,
            proposes: request.intent != Some(Intent::Create),
            create_key: request.create_key.clone(),
            server_is_typed: false,
            rooms: Vec::new(),
            variant: request.variant,
            solo_times: SoloTimes::new(),
        }
    }

    pub fn with_saved_lists(self, rooms: Vec<KnownRoom>, solo_times: SoloTimes) -> Self {
        Self { rooms, solo_times, ..self }
    }

    /// Returns the request when a valid form is submitted.
    pub fn on_input(&mut self, input: &Input, lang: Lang) -> Option<RoomRequest> {
        let on_button = self.focus >= FIRST_BUTTON;
        match input {
            Input::Enter if self.enter_moves_on() => self.focus_on(ROOM),
            Input::Enter if self.focus >= FIRST_ROOM => return self.go_back_to(self.focus, lang),
            Input::Enter => return self.submit(self.intent(), lang),
            &Input::Item(control) if control >= FIRST_ROOM => {
                return self.go_back_to(control, lang);
            }
            &Input::Item(control) if control >= FIRST_BUTTON => {
                return self.submit(*BUTTONS.get(control - FIRST_BUTTON)?, lang);
            }
            &Input::Item(GAME) => self.step_game(1),
            &Input::Item(field) => self.focus_on(field),
            Input::Down => self.focus_on(self.focus + 1),
            // The latest room is the one most likely wanted.
            Input::Up if self.focus == NAME && !self.rooms.is_empty() => self.focus_on(FIRST_ROOM),
            Input::Up => self.focus_on(self.focus + self.control_count() - 1),
            Input::Right if on_button => self.focus_on(self.focus + 1),
            Input::Left if on_button => self.focus_on(self.focus - 1),
            Input::Right | Input::Char(' ') if self.focus == GAME => self.step_game(1),
            Input::Left if self.focus == GAME => self.step_game(GameKind::ALL.len() - 1),
            Input::Paste(text) => self.edit(&Input::Paste(text.trim().into())),
            Input::Char(_) | Input::Backspace | Input::ClearLine => self.edit(input),
            Input::Left | Input::Right | Input::Edit(_) => {
                self.is_selected = false;
                self.edit(input);
            }
            _ => {}
        }
        None
    }

    pub fn show_error(&mut self, error: &Error, lang: Lang) {
        self.focus_on(match error {
            _ if error.needs_another_name() => NAME,
            Error::BadCode { .. } | Error::NoSuchRoom { .. } | Error::Refused(_) => ROOM,
            _ if self.fields[ROOM].text().contains('/') => ROOM,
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
        match self.focus.checked_sub(FIRST_BUTTON) {
            Some(button) => BUTTONS.get(button).copied().unwrap_or(Intent::Join),
            None if self.watching => Intent::Watch,
            None if self.focus == GAME || self.fields[ROOM].text().trim().is_empty() => {
                Intent::Create
            }
            None => Intent::Join,
        }
    }

    /// Enter after the name goes to the room field, so that a joiner creates no room by mistake.
    fn enter_moves_on(&self) -> bool {
        self.focus == NAME && self.intent() == Intent::Create
    }

    fn focus_on(&mut self, control: usize) {
        (self.focus, self.is_selected) = (control % self.control_count(), true);
        // An error is drawn in place of the rooms.
        self.error_text.take_if(|_| self.focus >= FIRST_ROOM);
    }

    fn control_count(&self) -> usize {
        FIRST_ROOM + self.rooms.len()
    }

    /// Joins by the room's link, which leaves the server's field, and any password in it, alone.
    fn go_back_to(&mut self, control: usize, lang: Lang) -> Option<RoomRequest> {
        let room = self.rooms.get(control - FIRST_ROOM)?;
        self.fields[NAME] = TextField::new(room.name.to_string());
        self.fields[ROOM] = TextField::new(room.link());
        self.submit(Intent::Join, lang)
    }

    fn step_game(&mut self, steps: usize) {
        let at = GameKind::ALL.iter().position(|&game| game == self.game).unwrap_or(0);
        self.game = GameKind::ALL[(at + steps) % GameKind::ALL.len()];
        self.focus_on(GAME);
    }

    fn edit(&mut self, input: &Input) {
        let Some(field) = self.fields.get_mut(self.focus) else { return };
        let before = field.text().to_string();
        if std::mem::take(&mut self.is_selected) {
            field.take();
        }
        field.on_input(input, FIELD_CLUSTERS);
        if field.text() != before {
            self.error_text = None;
            self.server_is_typed |= self.focus == SERVER;
        }
    }

    fn submit(&mut self, intent: Intent, lang: Lang) -> Option<RoomRequest> {
        let [name, room, server] = self.fields.each_ref().map(|field| field.text().to_string());
        let name = Name::new(&name);
        let create_key = (self.create_key.clone())
            .map(|key| if self.server_is_typed { key.with_default_server(&server) } else { key });
        let (game, valid_name) = (self.game, name.clone().ok());
        let settings = game_info(game).proposal().filter(|_| self.proposes);
        let request = RoomRequest {
            intent: Some(intent),
            game,
            settings,
            variant: self.variant,
            server,
            room,
            name: valid_name,
            create_key,
        };
        let (field, error_text) = match (intent, name) {
            _ if ServerAddress::is_only_a_server(&request.room) => {
                self.fields[SERVER] = std::mem::take(&mut self.fields[ROOM]);
                (ROOM, lang.server_alone())
            }
            (_, Err(error)) if request.needs_name() => (NAME, lang.name_error(error)),
            (Intent::Join | Intent::Watch, _) if request.room.trim().is_empty() => {
                (ROOM, lang.code_needed())
            }
            _ => {
                (self.error_text, self.waiting) = (None, true);
                return Some(request);
            }
        };
        self.focus_on(field);
        self.error_text = Some(error_text);
        None
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let lang = canvas.lang;
        let mut page = canvas.centred(70, 24);
        for line in LOGO {
            canvas.put_centred(take_row(&mut page), line, ACCENT);
        }
        canvas.put_centred(take_rows(&mut page, 2), &lang.motto(), PLAIN);
        for (field, label) in
            [lang.your_name(), lang.room_field(), lang.server_field()].iter().enumerate()
        {
            self.draw_field(canvas, take_rows(&mut page, 3), field, label);
        }
        self.draw_game(canvas, take_rows(&mut page, 2));
        self.draw_buttons(canvas, take_rows(&mut page, 2));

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
        } else {
            self.draw_saved_lists(canvas, page);
        }
    }

    fn draw_saved_lists(&self, canvas: &mut Canvas, mut area: Rect) {
        let lang = canvas.lang;
        take_row(&mut area);
        if !self.solo_times.is_empty() {
            let line = take_last_rows(&mut area, 1);
            canvas.put(line, &lang.solo_bests(), PLAIN);
            // With several variants there is room only for the best time of each.
            let shown = if self.solo_times.len() == 1 { usize::MAX } else { 1 };
            let tags = self.solo_times.iter().map(|(variant, times)| {
                let name = variant.name(lang).map(|name| name + " ");
                let times = times.iter().take(shown).map(|&ms| lang.in_seconds(ms) + " ");
                (name.unwrap_or_default() + &times.collect::<Vec<_>>().join(" "), PLAIN)
            });
            canvas.put_tags(indent(line, LABEL_COLUMNS + 1), tags);
        }
        let chosen = self.focus.checked_sub(FIRST_ROOM);
        known_rooms::draw(canvas, area, LABEL_COLUMNS + 1, &self.rooms, chosen, FIRST_ROOM);
    }

    fn draw_game(&self, canvas: &mut Canvas, mut area: Rect) {
        let (line, focused) = (take_row(&mut area), self.focus == GAME);
        canvas.button(line, Input::Item(GAME));
        canvas.put(line, &canvas.lang.new_rooms_game(), if focused { STRONG } else { PLAIN });
        let mut line = indent(line, LABEL_COLUMNS + 1);
        for game in GameKind::ALL {
            let (mark, style) = match (game == self.game, focused) {
                (true, true) => ('●', ACCENT.reversed()),
                (true, false) => ('●', STRONG),
                (false, _) => (' ', PLAIN),
            };
            line =
                indent(canvas.put(line, &format!("({mark}) {}", game_info(game).title), style), 2);
        }
        if focused {
            canvas.put(line, "← →", ACCENT);
            canvas.put_centred(area, &(game_info(self.game).summary)(canvas.lang), FAINT);
        }
    }

    fn draw_buttons(&self, canvas: &mut Canvas, area: Rect) {
        let mut control = FIRST_BUTTON;
        for (intents, line) in BUTTONS.chunks(BUTTONS_ACROSS).zip(area.rows()) {
            let mut line = indent(line, LABEL_COLUMNS + 1);
            for &intent in intents {
                let is_default =
                    intent == self.intent() && !self.enter_moves_on() && self.focus < FIRST_ROOM;
                let style = if is_default { ACCENT.reversed() } else { PLAIN };
                let label = format!("[ {} ]", button_label(intent, canvas.lang));
                let rest = canvas.put(line, &label, style);
                canvas
                    .button(Rect { width: line.width - rest.width, ..line }, Input::Item(control));
                (line, control) = (indent(rest, 2), control + 1);
            }
        }
    }

    fn draw_field(&self, canvas: &mut Canvas, area: Rect, field: usize, label: &str) {
        let focused = self.focus == field;
        let (border, style) =
            if focused { (BorderType::Thick, ACCENT) } else { (BorderType::Rounded, FAINT) };
        canvas.put(Rect { y: area.y + 1, ..area }, label, if focused { STRONG } else { PLAIN });
        canvas.button(area, Input::Item(field));
        let inside = canvas.frame(indent(area, LABEL_COLUMNS), border, style);

        let text = self.fields[field].text();
        let shown = if field == NAME { text.into() } else { without_secrets(text) };
        let style = if focused && self.is_selected { PLAIN.reversed() } else { PLAIN };
        let rest = self.fields[field].draw(canvas, inside, &shown, style);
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
        Intent::Bots => lang.bots_button(),
        Intent::Solo => lang.solo_button(),
        Intent::Join => lang.join_button(),
        Intent::Watch => lang.watch_button(),
    }
}
