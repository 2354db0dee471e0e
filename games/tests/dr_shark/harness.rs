//! A game on a virtual clock. A situation is set up by adding outcomes and resuming from them.

use std::time::Duration;

use photofinish_games::{
    GameRng, GameTime, PlayerEvent, Presence, Rules, Step,
    dr_shark::{DrShark, Hidden, Outcome},
};
use photofinish_protocol::{PlayerId, Refusal, RefusalCode, dr_shark::*};
use rand::SeedableRng;

pub struct Harness {
    pub game: DrShark,
    pub settings: Settings,
    pub players: Vec<(PlayerId, Presence)>,
    pub outcomes: Vec<photofinish_games::Outcome>,
    pub now: GameTime,
    pub rng: GameRng,
}

pub fn clue(proof: Proof, part: usize) -> Clue {
    proof.clues().nth(part).expect("the proof has that part")
}

pub fn piece(proof: Proof, part: usize) -> Piece {
    clue(proof, part).into()
}

/// One that feels like that piece.
pub fn shark(proof: Proof, part: usize) -> Piece {
    Piece { clue: None, ..piece(proof, part) }
}

/// Rigged pieces have the handles 0, 1, 2 and so on.
pub fn face_up(pieces: &[Piece]) -> Vec<Found> {
    pieces.iter().zip(0..).map(|(&piece, at)| Found { handle: Handle(at), piece }).collect()
}

impl Harness {
    pub fn deal(spies: u32, settings: Settings, seed: u64) -> Self {
        let players: Vec<_> = (1..=spies).map(|id| (PlayerId(id), Presence::Local)).collect();
        let (mut rng, mut outcomes) = (GameRng::seed_from_u64(seed), Vec::new());
        let step = &mut Step { now: GameTime::ZERO, rng: &mut rng, outcomes: &mut outcomes };
        let game = DrShark::start(&settings, &players, step);
        Self { game, settings, players, outcomes, now: GameTime::ZERO, rng }
    }

    /// With every pawn placed on the first free space.
    pub fn with(spies: u32, settings: Settings) -> Self {
        let mut harness = Self::deal(spies, settings, 1);
        (0..spies).for_each(|_| harness.go_anywhere());
        harness
    }

    pub fn new(spies: u32) -> Self {
        Self::with(spies, Settings::default())
    }

    pub fn step<T>(&mut self, change: impl FnOnce(&mut DrShark, &mut Step) -> T) -> T {
        let Self { game, now, rng, outcomes, .. } = self;
        change(game, &mut Step { now: *now, rng, outcomes })
    }

    pub fn view(&self) -> DrSharkView {
        self.game.view()
    }

    /// The private view of the spy whose turn it is.
    pub fn private(&self) -> DrSharkPrivateView {
        self.game.private_view(self.turn().spy)
    }

    pub fn turn(&self) -> Turn {
        self.view().turn.expect("the game is running")
    }

    pub fn search(&self) -> Search {
        self.view().search.expect("a search is running")
    }

    /// The spy at this place in turn order.
    pub fn spy(&self, place: usize) -> Spy {
        self.view().spies[place]
    }

    pub fn dossier(&self, place: usize) -> Dossier {
        self.view().dossiers.swap_remove(self.spy(place).dossier.index())
    }

    pub fn story(&self) -> Story {
        self.view().news.pop().expect("something has happened").story
    }

    pub fn haul(&self) -> Haul {
        match self.story() {
            Story::Searched(haul) => haul,
            other => panic!("the last news is {other:?}"),
        }
    }

    pub fn attempt(&mut self, player: PlayerId, play: Move) -> Result<(), Refusal> {
        self.step(|game, step| game.play(player, play, step))
    }

    #[track_caller]
    pub fn play(&mut self, play: Move) {
        assert_eq!(self.attempt(self.turn().spy, play), Ok(()));
    }

    #[track_caller]
    pub fn refuses(&mut self, play: Move, code: RefusalCode) {
        assert_eq!(self.refusal_of(play).code, code);
    }

    #[track_caller]
    pub fn forbids(&mut self, play: Move, reason: IllegalMove) {
        let refusal = self.refusal_of(play);
        assert_eq!(
            (refusal.code, IllegalMove::of(&refusal)),
            (RefusalCode::IllegalMove, Some(reason))
        );
    }

    /// Also checks that the move changed nothing.
    #[track_caller]
    fn refusal_of(&mut self, play: Move) -> Refusal {
        let before = (self.view(), self.private(), self.outcomes.len());
        let refusal = self.attempt(self.turn().spy, play).expect_err("the move is refused");
        assert_eq!((self.view(), self.private(), self.outcomes.len()), before);
        refusal
    }

    pub fn notify(&mut self, player: PlayerId, event: PlayerEvent) {
        if let PlayerEvent::Presence(presence) = event {
            self.players[player.0 as usize - 1].1 = presence;
        }
        self.step(|game, step| game.notify(player, event, step));
    }

    /// Lets time pass, and every deadline in it.
    pub fn wait(&mut self, ms: u64) {
        let end = self.now + Duration::from_millis(ms);
        while let Some(due) = self.game.deadline().filter(|&due| due <= end) {
            self.now = self.now.max(due);
            self.step(DrShark::tick);
        }
        self.now = end;
    }

    pub fn go_anywhere(&mut self) {
        let Space { sector, dark } = self.private().spaces[0];
        self.play(Move::Move { sector, dark: Some(dark) });
    }

    pub fn idle_turn(&mut self) {
        self.go_anywhere();
        self.play(Move::Dive);
        self.play(Move::Surface);
    }

    /// As after a crash: only the outcomes are left.
    pub fn restart(&mut self) {
        let stored = self.outcomes.clone();
        let (settings, players) = (self.settings.clone(), self.players.clone());
        self.step(|game, step| {
            let stored: Vec<_> =
                stored.iter().filter_map(photofinish_games::Outcome::dr_shark).collect();
            *game = DrShark::resume(&settings, &stored, &players, step).expect("it was dealt");
        });
    }

    pub fn rig(&mut self, outcomes: impl IntoIterator<Item = Outcome>) {
        self.outcomes.extend(outcomes.into_iter().map(photofinish_games::Outcome::DrShark));
        self.restart();
        if let Some(until) = self.view().search.and_then(|search| search.covered_until) {
            self.wait(until - self.now.as_ms());
        }
    }

    fn ask(&self, spy: PlayerId, task: Task) -> Outcome {
        Outcome::Asked { spy, round: self.view().round, task, at: self.now.as_ms() }
    }

    /// Moves these from the pool to a dossier, as they are.
    pub fn give(&mut self, place: usize, clues: &[Clue]) {
        let heap = face_up(&clues.iter().map(|&clue| clue.into()).collect::<Vec<_>>());
        let picks = heap.clone().into_iter().map(|found| Outcome::Picked { piece: found.handle });
        let search = [
            self.ask(self.spy(place).player, Task::Dive),
            Outcome::Dived { sector: Sector::E, at: 0, until: 0, timed_out: false },
            Outcome::Rummaged { heap, ready_at: 0 },
        ];
        let filed = Outcome::Filed { ending: Ending::Complete, proofs: vec![], earned: vec![] };
        let back = self.ask(self.turn().spy, self.turn().task);
        self.rig(search.into_iter().chain(picks).chain([filed, back]));
    }

    /// The spy whose turn it is dives there, wherever the pawns stand.
    pub fn dive(&mut self, sector: Sector) {
        let space = Space { sector, dark: false };
        self.rig([
            Outcome::Moved { space, timed_out: false },
            self.ask(self.turn().spy, Task::Dive),
        ]);
        self.play(Move::Dive);
    }

    pub fn put_within_reach(&mut self, pieces: &[Piece]) {
        let hide = |Found { handle, piece }| Hidden { handle, piece, noise: handle.0 };
        let pieces = face_up(pieces).into_iter().map(hide).collect();
        self.rig([Outcome::Reached { pieces, ready_at: 0 }]);
    }

    /// Dives in a blind sector and pulls exactly these.
    pub fn pull(&mut self, sector: Sector, pieces: &[Piece]) {
        self.dive(sector);
        for &piece in pieces {
            self.put_within_reach(&[piece]);
            self.play(Move::Pull { piece: Handle(0) });
        }
    }

    pub fn grab(&mut self, pieces: &[Piece]) {
        self.dive(Sector::D);
        self.rig([Outcome::Grabbed { handful: face_up(pieces) }]);
    }

    pub fn sort_all(&mut self) {
        for Found { handle, piece } in self.search().handful {
            self.play(Move::Sort { piece: handle, pile: piece.category });
        }
    }

    /// A whole search of sector E, which finds this.
    pub fn find(&mut self, clue: Clue) {
        self.dive(Sector::E);
        self.rig([Outcome::Rummaged { heap: face_up(&[clue.into()]), ready_at: 0 }]);
        self.play(Move::Pick { piece: Handle(0) });
    }
}
