//! Two players at a game, on a virtual clock.

use std::time::Duration;

use photofinish_games::{
    GameRng, GameTime, Outcome, PlayerEvent, Presence, Rules, Step, face_up::FaceUp,
};
use photofinish_protocol::{
    PlayerId, RefusalCode,
    face_up::{Face, FaceUpView, Move, NextClue, Pile, Settings, Suspect},
};
use rand::SeedableRng;

pub const ANA: PlayerId = PlayerId(1);
pub const BEN: PlayerId = PlayerId(2);

pub fn ms(ms: u64) -> Duration {
    Duration::from_millis(ms)
}

/// Ana has no lag. Ben's round trip is 100 ms.
pub struct Harness {
    pub game: FaceUp,
    pub now: GameTime,
    pub rng: GameRng,
    pub outcomes: Vec<Outcome>,
}

impl Harness {
    pub fn new(seed: u64, settings: Settings) -> Self {
        let (mut rng, mut outcomes) = (GameRng::seed_from_u64(seed), Vec::new());
        let step = &mut Step { now: GameTime::ZERO, rng: &mut rng, outcomes: &mut outcomes };
        let game = FaceUp::start(&settings, &[ANA, BEN].map(|it| (it, Presence::Remote)), step);
        Self { game, now: GameTime::ZERO, rng, outcomes }
    }

    pub fn usual() -> Self {
        Self::new(1, Settings::default())
    }

    fn act<T>(&mut self, act: impl FnOnce(&mut FaceUp, &mut Step) -> T) -> T {
        let step = &mut Step { now: self.now, rng: &mut self.rng, outcomes: &mut self.outcomes };
        let done = act(&mut self.game, step);
        self.game.published(self.now);
        done
    }

    pub fn view(&self) -> FaceUpView {
        self.game.view()
    }

    pub fn wait(&mut self, span: Duration) {
        let until = self.now + span;
        while let Some(due) = self.game.deadline().filter(|&due| due <= until) {
            self.now = self.now.max(due);
            self.act(FaceUp::tick);
        }
        self.now = until;
    }

    /// Waits for the next clues, and 500 ms more. Gives how long the clues took.
    pub fn reveal(&mut self) -> Duration {
        let wait = self.game.deadline().unwrap() - self.now;
        self.wait(wait);
        let reveal = self.game.reveal_id().unwrap();
        self.notify(
            BEN,
            PlayerEvent::Written { reveal, round_trip: Some(ms(100)), has_screen: false },
        );
        self.notify(
            ANA,
            PlayerEvent::Written { reveal, round_trip: Some(ms(0)), has_screen: false },
        );
        self.notify(ANA, PlayerEvent::Ponged { reveal });
        self.wait(ms(100));
        self.notify(BEN, PlayerEvent::Ponged { reveal });
        self.wait(ms(400));
        wait
    }

    pub fn notify(&mut self, player: PlayerId, event: PlayerEvent) {
        self.act(|game, step| game.notify(player, event, step));
    }

    pub fn wanted(&self) -> Suspect {
        self.view().find(self.view().race.unwrap().clues).unwrap()
    }

    pub fn play(&mut self, player: PlayerId, play: Move) -> Result<(), RefusalCode> {
        self.act(|game, step| game.play(player, play, step)).map_err(|refusal| refusal.code)
    }

    pub fn claim(&mut self, player: PlayerId, right: bool) -> Result<(), RefusalCode> {
        let suspect = Suspect::at((self.wanted().index() + usize::from(!right)) % 36).unwrap();
        let race = self.view().race.unwrap().id;
        self.play(player, Move::Claim { race, suspect })
    }

    /// Runs a whole race, and gives its clues.
    pub fn race(&mut self, winner: PlayerId) -> Face {
        self.reveal();
        let clues = self.view().race.unwrap().clues;
        self.claim(winner, true).unwrap();
        self.wait(ms(100));
        clues
    }

    pub fn pick(&mut self, player: PlayerId, pile: Pile) -> Result<(), RefusalCode> {
        self.play(player, Move::PickPile { pile })
    }

    pub fn cards(&self, player: PlayerId) -> u8 {
        self.view().detective(player).unwrap().cards
    }
}

pub fn winner_picks() -> Settings {
    Settings { next_clue: NextClue::Winner, ..Settings::default() }
}
