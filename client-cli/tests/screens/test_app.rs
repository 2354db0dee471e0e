//! A room's screen, fed by the real rules on a simulated clock, and drawn into memory.

use std::time::{Duration, Instant};

use photofinish::{
    client::{Event, GameClock, Role, Snapshot},
    text::Lang,
    tui::{Canvas, DisplayOptions, DrawnFrame, Effect, Input, InputGuard, RoomScreen, draw_frame},
};
use photofinish_games::{Game, GameRng, GameTime, Presence, Step};
use photofinish_protocol::{
    face_up::{Move, *},
    *,
};
use rand::SeedableRng;
use ratatui::{
    Terminal,
    backend::TestBackend,
    buffer::{Buffer, CellWidth},
    layout::Position,
};

pub const ME: PlayerId = PlayerId(0);
pub const BOB: PlayerId = PlayerId(1);
pub const LINK: &str = "http://192.168.1.20:8080/r/KRTBM";

pub struct Screenshot {
    pub buffer: Buffer,
    pub drawn: DrawnFrame,
    pub text: String,
}

pub fn screenshot(
    size: (u16, u16),
    display: DisplayOptions,
    screen: impl FnOnce(&mut Canvas),
) -> Screenshot {
    let mut terminal = Terminal::new(TestBackend::new(size.0, size.1)).expect("a test terminal");
    let mut drawn = DrawnFrame::default();
    let frame = terminal.draw(|frame| drawn = draw_frame(frame, display, screen)).expect("a frame");
    let buffer = frame.buffer.clone();
    let mut text = String::new();
    for y in 0..size.1 {
        let mut x = 0;
        while x < size.0 {
            text += buffer[(x, y)].symbol();
            x += buffer[(x, y)].cell_width();
        }
        text.push('\n');
    }
    Screenshot { buffer, drawn, text }
}

impl Screenshot {
    /// Where a text of single-width characters starts.
    #[track_caller]
    pub fn find(&self, wanted: &str) -> Position {
        let starts_at = |at: &Position| {
            wanted.chars().zip(at.x..).all(|(letter, x)| {
                self.buffer.cell((x, at.y)).is_some_and(|cell| cell.symbol().starts_with(letter))
            })
        };
        let found = self.buffer.area.positions().find(starts_at);
        found.unwrap_or_else(|| panic!("no “{wanted}” in\n{}", self.text))
    }

    #[track_caller]
    pub fn assert_nothing_cut(&self) {
        assert!(self.drawn.cut.is_empty(), "cut: {:?} in\n{}", self.drawn.cut, self.text);
    }
}

pub struct TestApp {
    pub screen: RoomScreen,
    guard: InputGuard,
    pub view: View,
    pub role: Role,
    pub display: DisplayOptions,
    pub size: (u16, u16),
    /// The effects that events have caused, rather than inputs.
    pub effects: Vec<Effect>,
    pub game: Option<Game>,
    pub rng: GameRng,
    pub clock: GameTime,
    start: Instant,
}

pub fn name(name: &str) -> Name {
    Name::new(name).expect("a valid name")
}

impl TestApp {
    /// The first of `names` hosts, and it is their screen.
    pub fn lobby(names: &[impl AsRef<str>], lang: Lang) -> Self {
        let players = names.iter().zip(0..).map(|(called, seat)| Player {
            stand_in: None,
            id: PlayerId(seat),
            name: name(called.as_ref()),
            connected: true,
            bot: None,
            mark: seat as u8,
        });
        let room = RoomView {
            name: None,
            challenge: None,
            founder: None,
            people: Vec::new(),
            will_play: Vec::new(),
            tvs: Vec::new(),
            watchers: 0,
            stood_in: Vec::new(),
            code: "KRTBM".parse().expect("a code"),
            phase: Phase::Lobby,
            host: Some(ME),
            players: players.collect(),
            departed: Vec::new(),
            waiting: Vec::new(),
            setup: Setup::new(GameKind::FaceUp),
            forecast: None,
            locked: false,
            tally: Vec::new(),
            cut_short: false,
            paused: None,
            hurry: None,
            game: None,
            replay: None,
        };
        let can = vec![Action::Start, Action::AddBot, Action::Configure, Action::Remove];
        let mut app = Self {
            screen: RoomScreen::new(LINK.into(), lang),
            guard: InputGuard::default(),
            view: View {
                members_only: Some(Default::default()),
                room,
                me: Some(PrivateView { id: ME, can, game: None }),
            },
            role: Role::Player(ME),
            display: DisplayOptions { lang, colour: true },
            size: (80, 24),
            effects: Vec::new(),
            game: None,
            rng: GameRng::seed_from_u64(7),
            clock: GameTime::ZERO,
            start: Instant::now(),
        };
        app.welcome();
        app
    }

    /// Two players, with the first race open.
    pub fn racing() -> Self {
        let mut app = Self::lobby(&["Ana", "Bob"], Lang::En);
        app.start();
        app.next_race();
        app
    }

    /// Makes `people` and `will_play` agree with `players`, as a server's do.
    fn derive_people(&mut self) {
        let room = &mut self.view.room;
        for Player { id, name, mark, connected, .. } in room.players.clone() {
            let person = Person { id, name, mark, connected, status: PersonStatus::In };
            match room.people.iter_mut().find(|known| known.id == id) {
                Some(known) => *known = Person { status: known.status, ..person },
                None => room.people.push(person),
            }
        }
        room.people
            .retain(|it| !room.players.iter().any(|bot| bot.id == it.id && bot.bot.is_some()));
        let is_expected =
            |id| room.people.iter().any(|it| it.id == id && it.status == PersonStatus::Expected);
        let dealt_in = room.players.iter().filter(|it| it.connected || is_expected(it.id));
        room.will_play =
            dealt_in.map(|it| it.id).filter(|_| room.phase != Phase::Playing).collect();
    }

    /// Adds somebody who has no seat. The next view shows them.
    pub fn add_person(&mut self, called: &str, connected: bool, status: PersonStatus) -> PlayerId {
        let id = PlayerId(100 + self.view.room.people.len() as u32);
        self.view.room.people.push(Person { id, name: name(called), mark: 0, connected, status });
        id
    }

    /// Adds a guest who is this person, or who says so. The next view shows them.
    pub fn add_guest(&mut self, person: PlayerId, wait: Wait) -> GuestId {
        let room = &mut self.view.room;
        let name = room.people.iter().find(|it| it.id == person).expect("a person").name.clone();
        let id = GuestId(1 + room.waiting.len() as u32);
        room.waiting.push(Guest { id, name, person, waits_for: Some(wait), stays: false });
        id
    }

    /// Comes into the same room afresh, as somebody else.
    pub fn arrive_as(&mut self, role: Role) {
        self.screen = RoomScreen::new(LINK.into(), self.display.lang);
        self.view.me = role.player().map(|me| PrivateView { id: me, can: Vec::new(), game: None });
        self.view.members_only.take_if(|_| role.player().is_none());
        self.role = role;
        self.welcome();
    }

    /// Clicks each label in turn, and returns the effect of the last.
    #[track_caller]
    pub fn click(&mut self, labels: &[&str]) -> Option<Effect> {
        labels.iter().fold(None, |_, label| {
            let shot = self.shot();
            shot.assert_nothing_cut();
            self.on_input(Input::Click(shot.find(label)))
        })
    }

    /// Opens the menu, and clicks through it.
    #[track_caller]
    pub fn choose(&mut self, labels: &[&str]) -> Option<Effect> {
        self.keys("M");
        self.click(labels)
    }

    /// Ends the game early, and waits for its results.
    pub fn end_game(&mut self) {
        (self.view.room.replay, self.view.room.cut_short) =
            (Some("ab".repeat(16).parse().expect("32 hex digits")), true);
        self.step(Game::end);
        self.wait(5000);
    }

    pub fn welcome(&mut self) {
        self.derive_people();
        self.on_event(Event::Welcome { token: None, room: self.snapshot() });
    }

    pub fn allow(&mut self, can: &[Action]) {
        self.view.me.iter_mut().for_each(|me| me.can = can.to_vec());
        self.send_view();
    }

    pub fn configure(&mut self, settings: serde_json::Value) {
        let changes = settings.as_object().expect("an object");
        self.view.room.setup = self.view.room.setup.with(changes).expect("valid settings");
        self.send_view();
    }

    pub fn set_seat(&mut self, player: PlayerId, settings: serde_json::Value) {
        let changes = settings.as_object().expect("an object");
        self.view.room.setup.change_seat(player, changes, true).expect("valid settings");
        self.send_view();
    }

    pub fn start(&mut self) {
        let seats: Vec<_> =
            self.view.room.players.iter().map(|it| (it.id, Presence::Local)).collect();
        let mut step = Step { now: self.clock, rng: &mut self.rng, outcomes: &mut Vec::new() };
        self.game = Game::start(&self.view.room.setup, &seats, &mut step).ok();
        self.allow(&[Action::Pause, Action::Remove]);
    }

    pub fn face_up(&self) -> &FaceUpView {
        let Some(GameView::FaceUp(view)) = &self.view.room.game else { panic!("no Face Up") };
        view
    }

    pub fn wanted(&self) -> Suspect {
        let race = self.face_up().race.as_ref().expect("an open race");
        self.face_up().find(race.clues).expect("a suspect for the clues")
    }

    pub fn wrong_suspect(&self) -> Suspect {
        Suspect::all().find(|&suspect| suspect != self.wanted()).expect("another suspect")
    }

    pub fn claim_of(&self, suspect: Suspect) -> Move {
        Move::Claim { race: self.face_up().race.clone().expect("an open race").id, suspect }
    }

    pub fn play(&mut self, player: PlayerId, play: impl Into<photofinish_protocol::Move>) {
        // A late claim is refused, and still joins the photo finish.
        self.step(|game, step| _ = game.play(player, play.into(), step));
        self.wait(1);
    }

    pub fn wait(&mut self, ms: u64) {
        self.clock = self.clock + Duration::from_millis(ms);
        self.step(Game::tick);
    }

    pub fn next_race(&mut self) {
        self.wait(20_000);
        assert!(self.face_up().race.is_some());
    }

    pub fn step(&mut self, change: impl FnOnce(&mut Game, &mut Step)) {
        if let Some(game) = &mut self.game {
            let outcomes = &mut Vec::new();
            change(game, &mut Step { now: self.clock, rng: &mut self.rng, outcomes });
        }
        self.send_view();
    }

    pub fn send_view(&mut self) {
        let seated: Vec<_> = self.view.room.players.iter().map(|it| it.id).collect();
        self.view.room.forecast = Game::forecast(&self.view.room.setup, &seated);
        if let Some(game) = &self.game {
            self.view.room.phase = if game.is_over() { Phase::Finished } else { Phase::Playing };
            self.view.room.game = Some(game.view());
            self.view.me.iter_mut().for_each(|me| me.game = Some(game.private_view(ME)));
        }
        self.derive_people();
        self.on_event(Event::Changed(self.snapshot()));
    }

    pub fn on_event(&mut self, event: Event) {
        self.guard.on_event(&event);
        self.effects.extend(self.screen.on_event(event, self.now()));
        self.guard.on_frame(&self.screen, self.now());
    }

    /// Gives an input through the guard against stray ones, as the program does.
    pub fn press(&mut self, input: Input) -> Option<Effect> {
        let (drawn, now) = (self.shot().drawn, self.now());
        self.guard.on_frame(&self.screen, now);
        self.guard.on_input(&mut self.screen, input, &drawn, now)
    }

    /// Lets time pass with no word from the server.
    pub fn idle(&mut self, ms: u64) {
        self.clock = self.clock + Duration::from_millis(ms);
        self.guard.on_frame(&self.screen, self.now());
    }

    pub fn on_input(&mut self, input: Input) -> Option<Effect> {
        let input = self.shot().drawn.resolve(input);
        self.screen.on_input(&input, self.now())
    }

    /// Types these keys, and returns their effects.
    pub fn keys(&mut self, keys: &str) -> Vec<Effect> {
        keys.chars().filter_map(|key| self.on_input(Input::Char(key))).collect()
    }

    pub fn shot(&self) -> Screenshot {
        screenshot(self.size, self.display, |canvas| self.screen.draw(canvas, self.now()))
    }

    pub fn now(&self) -> Instant {
        self.start + (self.clock - GameTime::ZERO)
    }

    fn snapshot(&self) -> Box<Snapshot> {
        let rate = GameClock::rate_in(&self.view);
        let clock = GameClock { reading_ms: self.clock.as_ms(), read_at: self.now(), rate };
        Box::new(Snapshot { view: self.view.clone(), role: self.role, clock })
    }
}

pub fn send(command: impl Into<Command>) -> Effect {
    Effect::Send(command.into())
}

pub fn set(settings: serde_json::Value) -> Effect {
    send(RoomCommand::Configure { game: None, settings: settings.as_object().cloned() })
}

/// The keys that claim a suspect.
pub fn keys_of(suspect: Suspect) -> String {
    format!("{}{}", char::from(b'A' + suspect.index() as u8 % 6), suspect.index() / 6 + 1)
}
