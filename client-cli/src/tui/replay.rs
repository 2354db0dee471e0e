//! Plays a finished game back on the game's own screen.
//!
//! That screen is given a simulated `Instant`, which stops and jumps with the playback.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::{
    Canvas, Input,
    game_list::{game_info, new_screen},
    game_screen::GameScreen,
    hint::{self, Hint},
};
use crate::{
    client::{GameClock, Recording, Role, Snapshot},
    text::texts,
};

/// After this long without a change, playback skips to the next one.
const LONGEST_WAIT_MS: u64 = 4000;
const FASTEST: u32 = 4;

texts! {
    replay_heading(game) "PHOTOFINISH  ·  {game}, replayed", "PHOTOFINISH  ·  {game}, en différé";
    one_step() "one step", "pas à pas";
    speed(times) "speed ×{times}", "vitesse ×{times}";
}

#[derive(Debug)]
pub struct ReplayScreen {
    recording: Recording,
    /// The index of the last view of each race or search, which shows its outcome.
    stops: Vec<usize>,
    shown: usize,
    screen: Option<Box<dyn GameScreen>>,
    /// The playback position, in milliseconds on the game clock.
    position: u64,
    /// When `position` was last moved on. `None` while paused.
    playing: Option<Instant>,
    speed: u32,
    /// The simulated `Instant` of the first view.
    origin: Instant,
}

impl ReplayScreen {
    pub fn new(recording: Recording, now: Instant) -> Self {
        let views = recording.views();
        let openings = (0..views.len()).filter(|&at| views[at].opens);
        let stops = openings.skip(1).chain([views.len()]).map(|next| next - 1).collect();
        let mut replay = Self {
            recording,
            stops,
            shown: 0,
            screen: None,
            position: 0,
            playing: Some(now),
            speed: 1,
            origin: now,
        };
        replay.seek(0);
        replay
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    /// Moves the playback on to `now`. Called before each frame.
    pub fn advance(&mut self, now: Instant) {
        let Some(since) = &mut self.playing else { return };
        self.position += ((now - std::mem::replace(since, now)) * self.speed).as_millis() as u64;
        if self.position >= self.at(self.shown) + LONGEST_WAIT_MS {
            match self.recording.views().get(self.shown + 1) {
                Some(next) => self.position = self.position.max(next.at),
                None => self.playing = None,
            }
        }
        while self.shown < self.last() && self.at(self.shown + 1) <= self.position {
            self.show(self.shown + 1);
        }
    }

    /// Returns whether to quit.
    pub fn on_input(&mut self, input: &Input, now: Instant) -> bool {
        let (shown, is_over) = (self.shown, self.is_over());
        let target = match input.as_shortcut() {
            Input::Char('q') | Input::Interrupt => return true,
            Input::Char(' ' | 'p') | Input::Enter => {
                if is_over {
                    self.seek(0);
                }
                self.playing = (is_over || self.playing.is_none()).then_some(now);
                return false;
            }
            Input::Char('+' | '=') => {
                self.speed = if self.speed < FASTEST { self.speed * 2 } else { 1 };
                return false;
            }
            Input::Left | Input::Up if is_over => Some(shown),
            Input::Left => self.stops.iter().copied().rfind(|&stop| stop < shown).or(Some(0)),
            Input::Right => self.stops.iter().copied().find(|&stop| stop > shown),
            Input::Up => Some(shown.saturating_sub(1)),
            Input::Down => Some(shown + 1).filter(|&next| next <= self.last()),
            other => {
                let (room, time) = (self.snapshot(), self.time(self.position));
                self.screen.iter_mut().for_each(|screen| _ = screen.on_input(&other, &room, time));
                return false;
            }
        };
        self.playing = None;
        match target {
            Some(index) => self.seek(index),
            None => self.position = self.at(shown) + LONGEST_WAIT_MS,
        }
        false
    }

    /// Feeds a new screen the start of that race or search first, so that it sees what changed.
    fn seek(&mut self, index: usize) {
        self.screen = None;
        self.show(self.recording.views()[..=index].iter().rposition(|it| it.opens).unwrap_or(0));
        self.show(index);
        self.position = self.at(index);
    }

    fn show(&mut self, index: usize) {
        self.shown = index;
        let (room, time) = (self.snapshot(), self.time(self.at(index)));
        if let Some(game) = &room.view.room.game {
            self.screen.get_or_insert_with(|| new_screen(game)).on_view(&room, time);
        }
    }

    fn last(&self) -> usize {
        self.recording.views().len() - 1
    }

    fn at(&self, index: usize) -> u64 {
        self.recording.views()[index].at
    }

    fn time(&self, position: u64) -> Instant {
        self.origin + Duration::from_millis(position.saturating_sub(self.at(0)))
    }

    fn is_over(&self) -> bool {
        let (room, time) = (self.snapshot(), self.time(self.position));
        self.screen.as_ref().is_none_or(|screen| !screen.is_in_play(&room, time))
    }

    fn snapshot(&self) -> Snapshot {
        let index = &self.recording.views()[self.shown];
        let clock = GameClock { reading_ms: index.at, read_at: self.time(index.at), rate: 1 };
        Snapshot { view: index.view.clone(), role: Role::Watcher, clock }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (lang, room) = (canvas.lang, self.snapshot());
        let Some(screen) = &self.screen else { return };
        let play =
            (!self.is_over()).then(|| screen.draw_play(canvas, &room, self.time(self.position)));
        let keys = play.flatten().map(|areas| areas.keys).unwrap_or_else(|| {
            let (page, keys) =
                canvas.page(&lang.replay_heading(game_info(room.view.room.setup.kind()).title));
            screen.draw_results(canvas, page, &room);
            keys
        });
        self.draw_keys(canvas, keys);
    }

    fn draw_keys(&self, canvas: &mut Canvas, line: Rect) {
        let lang = canvas.lang;
        let stop_number = 1 + self.stops.partition_point(|&stop| stop < self.shown);
        let toggle = if self.is_playing() && !self.is_over() { "‖" } else { "►" };
        let hints = [
            Hint::space(lang, toggle.into()),
            Hint::new("←→", format!("{stop_number}/{}", self.stops.len()), Input::Right),
            Hint::key('q', lang.quit()),
            Hint::key('+', lang.speed(self.speed)),
            Hint::new("↑↓", lang.one_step(), Input::Down),
        ];
        canvas.hints(line, hint::fitting(hints, line.width));
    }
}
