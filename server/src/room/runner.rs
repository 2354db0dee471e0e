//! Runs a room's game: its clock, the server's bots, and the outcomes that are not stored yet.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use photofinish_games::{Bot, Game, GameRng, GameTime, Outcome, PlayerEvent, Presence, Step};
use photofinish_protocol::{BotLevel, Command, Move, Player, PlayerId, Refusal};

use super::{GameHeader, Record, SavedRoom, clock::Clock};

/// How often the clock is stored while a timer runs. A crash winds a timer back by this at most.
const CHECKPOINT: Duration = Duration::from_secs(1);
/// Hurried bots make the same moves at the same times of the game clock, which runs so much faster.
const HURRIED_RATE: u32 = 4;

#[derive(Debug)]
pub(super) struct GameRunner {
    /// The game that is running or has just finished. `Record::game` is its stored header.
    game: Option<Game>,
    bots: BTreeMap<PlayerId, Bot>,
    rng: GameRng,
    clock: Clock,
    /// How many of the game's outcomes have gone to the store.
    stored: u32,
    new_outcomes: Vec<Outcome>,
    clock_stored_at: Instant,
    must_store_clock: bool,
    /// It is not stored: a restart forgets it.
    pub is_hurried: bool,
}

impl GameRunner {
    /// With nobody connected. `None` if the outcomes make no game.
    pub fn resume(saved: &SavedRoom, mut rng: GameRng, now: Instant) -> Option<Self> {
        let (time, mut new_outcomes) = (GameTime::from_ms(saved.clock_ms), Vec::new());
        let step = &mut Step { now: time, rng: &mut rng, outcomes: &mut new_outcomes };
        let header = saved.record.game.as_ref();
        let seated: Vec<_> = header.into_iter().flat_map(GameHeader::seated).cloned().collect();
        let game = match header {
            Some(it) => Some(Game::resume(&it.setup, &saved.outcomes, &presences(&seated), step)?),
            None => None,
        };
        let mut runner = Self {
            game,
            bots: bots(&seated),
            rng,
            clock: Clock::running_from(time, now),
            stored: saved.outcomes.len().try_into().ok()?,
            new_outcomes,
            clock_stored_at: now,
            must_store_clock: false,
            is_hurried: false,
        };
        // The operator's `forget` changes only the header.
        for &player in header.into_iter().flat_map(|header| &header.withdrawn) {
            if runner.game().is_some_and(|game| game.view().includes(player)) {
                runner.withdraw(player, now);
            }
        }
        Some(runner)
    }

    pub fn start(
        &mut self,
        record: &Record,
        players: &[Player],
        now: Instant,
    ) -> Result<(), Refusal> {
        let mut outcomes = Vec::new();
        let step =
            &mut Step { now: self.clock.at(now), rng: &mut self.rng, outcomes: &mut outcomes };
        self.game = Some(record.deal(&presences(players), step)?);
        (self.bots, self.stored, self.new_outcomes) = (bots(players), 0, outcomes);
        self.is_hurried = false;
        Ok(())
    }

    pub fn clear(&mut self) {
        (self.game, self.bots, self.stored, self.new_outcomes) = Default::default();
        self.is_hurried = false;
    }

    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    pub fn is_playing(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.is_over())
    }

    /// The number of the game's outcomes, stored or not.
    pub fn len(&self) -> u32 {
        self.stored + self.new_outcomes.len() as u32
    }

    pub fn time_at(&self, now: Instant) -> GameTime {
        self.clock.at(now)
    }

    /// Gives a seat to a bot of this level, or takes it back.
    pub fn set_bot(&mut self, player: PlayerId, level: Option<BotLevel>) {
        self.bots.remove(&player);
        self.bots.extend(level.map(|level| (player, Bot::new(level))));
    }

    pub fn play(&mut self, player: PlayerId, play: Move, now: Instant) -> Result<(), Refusal> {
        let is_clock_running = self.clock.is_running();
        match self.step(now).filter(|_| is_clock_running) {
            Some((game, mut step)) => game.play(player, play, &mut step),
            None => Err(Game::refuse_idle(&play).into()),
        }
    }

    pub fn notify(&mut self, player: PlayerId, event: PlayerEvent, now: Instant) {
        if let Some((game, mut step)) = self.step(now) {
            game.notify(player, event, &mut step);
        }
    }

    pub fn withdraw(&mut self, player: PlayerId, now: Instant) {
        self.set_bot(player, None);
        self.notify(player, PlayerEvent::Withdrew, now);
    }

    pub fn end(&mut self, now: Instant) {
        if let Some((game, mut step)) = self.step(now) {
            game.end(&mut step);
        }
    }

    /// Interrupts the game. The clock goes on if no game is running.
    pub fn stop_clock(&mut self, now: Instant) {
        if self.clock.is_running()
            && let Some((game, mut step)) = self.step(now)
        {
            game.interrupt(&mut step);
            self.clock.stop(now);
            self.must_store_clock = true;
        }
    }

    pub fn start_clock(&mut self, now: Instant) {
        self.clock.start(now);
    }

    /// Whether there are bots that people could have to wait for.
    pub fn can_hurry(&self) -> bool {
        !self.bots.is_empty() && self.game.as_ref().is_some_and(|it| !it.waits_for().is_empty())
    }

    /// The view's `hurry`.
    pub fn hurry(&self) -> Option<u32> {
        self.is_hurried.then_some(self.clock.rate)
    }

    pub fn set_clock_rate(&mut self, now: Instant) {
        let game = self.game.as_ref().filter(|_| self.is_hurried);
        let awaited = game.map(Game::waits_for).unwrap_or_default();
        let only_bots = !awaited.is_empty() && awaited.iter().all(|it| self.bots.contains_key(it));
        self.clock.set_rate(if only_bots { HURRIED_RATE } else { 1 }, now);
    }

    /// When [`Self::tick`] is next due.
    pub fn deadline(&self) -> Option<Instant> {
        let in_game = self.next_in_game().and_then(|at| self.clock.when(at));
        in_game.into_iter().chain(self.next_checkpoint()).min()
    }

    /// Does the one thing that has been due for longest. If that is a bot's command, returns it
    /// for the room to carry out. A bot wins a tie with the game's deadline, as a socket does.
    pub fn tick(&mut self, now: Instant) -> Option<(PlayerId, Command)> {
        self.must_store_clock |= self.next_checkpoint().is_some_and(|at| at <= now);
        let time = self.clock.at(now);
        let due = self.next_in_game().filter(|&due| due <= time && self.clock.is_running())?;
        if let Some((&id, bot)) = self.bots.iter_mut().find(|(_, bot)| bot.deadline() == Some(due))
        {
            return Some((id, bot.act(time)?));
        }
        let (game, mut step) = self.step(now)?;
        let timers = game.timers();
        game.tick(&mut step);
        // The end of a lockout is no outcome: only the stored clock says that it was served.
        self.must_store_clock |= game.timers() < timers;
        None
    }

    /// The last change is being sent to the players. Bots see it at the same time.
    pub fn published(&mut self, now: Instant) {
        let Some(game) = self.game.as_mut().filter(|game| !game.is_over()) else { return };
        let time = self.clock.at(now);
        game.published(time);
        if !self.bots.is_empty() {
            let view = game.view();
            for (&player, bot) in &mut self.bots {
                bot.look(player, (&view, &game.private_view(player)), time, &mut self.rng);
            }
        }
    }

    /// Has the clock stored with the next commit, if a game is running.
    pub fn store_clock(&mut self) {
        self.must_store_clock |= self.is_playing();
    }

    pub fn must_store_clock(&self) -> bool {
        self.must_store_clock
    }

    pub fn has_new_outcomes(&self) -> bool {
        !self.new_outcomes.is_empty()
    }

    /// For a commit: the clock, the position of the first new outcome, and the new outcomes.
    pub fn take_progress(&mut self, now: Instant) -> (GameTime, u32, Vec<Outcome>) {
        let first = self.stored;
        (self.stored, self.clock_stored_at, self.must_store_clock) = (self.len(), now, false);
        (self.clock.at(now), first, std::mem::take(&mut self.new_outcomes))
    }

    /// The running game, and what it needs to make one change.
    fn step(&mut self, now: Instant) -> Option<(&mut Game, Step<'_>)> {
        let game = self.game.as_mut().filter(|game| !game.is_over())?;
        let now = self.clock.at(now);
        Some((game, Step { now, rng: &mut self.rng, outcomes: &mut self.new_outcomes }))
    }

    fn next_in_game(&self) -> Option<GameTime> {
        let game = self.game.as_ref().filter(|game| !game.is_over())?;
        self.bots.values().filter_map(Bot::deadline).chain(game.deadline()).min()
    }

    /// When the clock is next stored although nothing else has changed.
    fn next_checkpoint(&self) -> Option<Instant> {
        let has_timers = self.game.as_ref().is_some_and(|game| game.timers() > 0);
        (has_timers && self.clock.is_running()).then(|| self.clock_stored_at + CHECKPOINT)
    }
}

fn bots(players: &[Player]) -> BTreeMap<PlayerId, Bot> {
    players.iter().filter_map(|it| Some((it.id, Bot::new(it.bot.or(it.stand_in)?)))).collect()
}

fn presences(players: &[Player]) -> Vec<(PlayerId, Presence)> {
    let presence = |player: &Player| match player.bot.or(player.stand_in) {
        Some(_) => Presence::Local,
        None if player.connected => Presence::Remote,
        None => Presence::Away,
    };
    players.iter().map(|player| (player.id, presence(player))).collect()
}
