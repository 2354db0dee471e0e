//! Dr. Shark's part of the harness. Bots play every turn that a test leaves to them.

use photofinish::{
    client::Event,
    text::Lang,
    tui::{Effect, Input},
};
use photofinish_games::{Bot, Step};
use photofinish_protocol::{
    dr_shark::{Move, *},
    *,
};
use serde_json::Value;

use crate::test_app::{ME, TestApp};

impl TestApp {
    pub fn dr_shark_lobby(names: &[impl AsRef<str>], lang: Lang, settings: Value) -> Self {
        let mut app = Self::lobby(names, lang);
        app.view.room.setup = Setup::new(GameKind::DrShark);
        app.configure(settings);
        app
    }

    /// This player has just dived there, in a game of two.
    pub fn diving(sector: Sector, settings: Value) -> Self {
        let mut app = Self::dr_shark_lobby(&["Ana", "Bob"], Lang::En, settings);
        app.start();
        app.bots_until(|app| {
            app.is_asked(Task::Move) && app.mine().spaces.iter().any(|it| it.sector == sector)
        });
        app.play(ME, Move::Move { sector, dark: None });
        app.act(Input::Escape);
        app.act(Input::Enter);
        assert!(app.is_asked(Task::Search));
        app
    }

    pub fn dr_shark(&self) -> &DrSharkView {
        let Some(GameView::DrShark(view)) = &self.view.room.game else { panic!("no Dr. Shark") };
        view
    }

    pub fn search(&self) -> &Search {
        self.dr_shark().search.as_ref().expect("a search")
    }

    pub fn mine(&self) -> &DrSharkPrivateView {
        let mine = self.view.me.as_ref().and_then(|me| me.game.as_ref());
        let Some(PrivateGameView::DrShark(mine)) = mine else { panic!("no Dr. Shark") };
        mine
    }

    pub fn is_asked(&self, task: Task) -> bool {
        self.dr_shark().turn.is_some_and(|turn| turn.spy == ME && turn.task == task)
    }

    /// Gives the screen an input, and applies the move that it makes to the rules.
    pub fn act(&mut self, input: Input) {
        let effect = self.on_input(input);
        self.apply(effect);
    }

    /// Applies an effect to the rules, if it is a move.
    pub fn apply(&mut self, effect: Option<Effect>) {
        let Some(Effect::Send(Command::Play(play))) = effect else { return };
        let mut step = Step { now: self.clock, rng: &mut self.rng, outcomes: &mut Vec::new() };
        if let Err(refusal) = self.game.as_mut().expect("a game").play(ME, play, &mut step) {
            self.on_event(Event::Refused(refusal));
        }
        self.send_view();
    }

    /// Lets bots play until `is_done`, starting a new game if one ends first.
    #[track_caller]
    pub fn bots_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let mut bot = Bot::new(BotLevel::Hard);
        for _ in 0..20_000 {
            if is_done(self) {
                return;
            }
            let (Some(game), Some(turn)) = (&self.game, self.dr_shark().turn) else {
                self.start();
                continue;
            };
            let views = (&game.view(), &game.private_view(turn.spy));
            bot.look(turn.spy, views, self.clock, &mut self.rng);
            let next = bot.deadline().into_iter().chain(game.deadline()).min().expect("a deadline");
            self.wait(next.as_ms().saturating_sub(self.clock.as_ms()) + 1);
            if self.dr_shark().turn != Some(turn) {
                bot = Bot::new(BotLevel::Hard);
            } else if let Some(Command::Play(play)) = bot.act(self.clock) {
                self.play(turn.spy, play);
            }
        }
        panic!("never came to pass:\n{}", self.shot().text);
    }
}
