//! Thousands of seeded games of random play, with absences, departures, pauses and restarts.

use photofinish_games::{
    GameRng, Outcome, PlayerEvent, Presence, Rules,
    dr_shark::{DrShark, Table},
};
use photofinish_protocol::{PlayerId, dr_shark::*};
use rand::prelude::*;
use strum::VariantArray;

use crate::harness::Harness;

const GAMES: u64 = 2000;
/// Several times what the longest game takes.
const MOST_EVENTS: usize = 5000;

#[test]
fn two_spies() {
    simulate(2);
}

#[test]
fn three_spies() {
    simulate(3);
}

#[test]
fn four_spies() {
    simulate(4);
}

#[test]
fn five_spies() {
    simulate(5);
}

#[test]
fn six_spies() {
    simulate(6);
}

/// Says which game it was, if a check fails.
struct Seed(u64);

impl Drop for Seed {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in the game with seed {}", self.0);
        }
    }
}

fn simulate(spies: u32) {
    let (mut services, mut won) = (0, 0);
    for seed in (0..GAMES).map(Seed) {
        let rng = &mut GameRng::seed_from_u64(!seed.0);
        let think_s = if rng.random() { 0 } else { 45 };
        let settings = Settings { teams: rng.random(), think_s, ..Settings::default() };
        let mut harness = Harness::deal(spies, settings, seed.0);
        let mut view = harness.view();
        for _ in 0..MOST_EVENTS {
            let Some(turn) = view.turn else { break };
            random_event(&mut harness, &view, turn, rng);
            view = harness.view();
            check(&view, Stock::for_spies(spies as usize));
        }
        assert!(harness.game.is_over());
        let best = view.spies.iter().map(|spy| view.dossiers[spy.dossier.index()].score).max();
        let is_contested = view.spies.iter().any(|spy| spy.dossier != view.spies[0].dossier);
        for spy in &view.spies {
            let score = view.dossiers[spy.dossier.index()].score;
            let wins = is_contested && score > 0 && Some(score) == best;
            assert_eq!(view.winners.contains(&spy.player), wins);
        }
        won += u64::from(!view.winners.is_empty());
        if seed.0 % 100 == 0 {
            check_storage(&harness.outcomes);
        }
        let outcomes = harness.outcomes.iter().filter_map(Outcome::dr_shark);
        services += outcomes
            .filter(|it| matches!(it, photofinish_games::dr_shark::Outcome::Served(_)))
            .count();
    }
    assert!(won > GAMES / 2, "too few games had a winner");
    assert!(services > GAMES as usize / 2, "too few games reach the Services");
}

fn random_event(harness: &mut Harness, view: &DrSharkView, turn: Turn, rng: &mut GameRng) {
    let (anybody, _) = harness.players[rng.random_range(0..harness.players.len())];
    match rng.random_range(0..2000) {
        0 => harness.notify(anybody, PlayerEvent::Withdrew),
        1..6 => {
            harness.restart();
            let resumed = harness.view();
            assert_eq!(settled(resumed), settled(view.clone()));
        }
        6..16 => harness.step(DrShark::interrupt),
        16..30 => harness.notify(anybody, PlayerEvent::Presence(Presence::Away)),
        30..80 => harness.notify(anybody, PlayerEvent::Presence(Presence::Remote)),
        80..120 => harness.wait(rng.random_range(0..50_000)),
        120..220 => {
            let (stored, player) =
                (harness.outcomes.len(), [anybody, turn.spy][rng.random_range(0..2)]);
            if harness.attempt(player, arbitrary_move(view, rng)).is_err() {
                assert_eq!((&harness.view(), harness.outcomes.len()), (view, stored));
            } else {
                assert_eq!(player, turn.spy);
            }
        }
        _ if is_away(harness, turn.spy) => {
            let due = harness.game.deadline().expect("nobody waits for ever for an absent spy");
            harness.wait(due.as_ms().saturating_sub(harness.now.as_ms()));
        }
        _ => match view.search.as_ref().map(|it| it.covered_until.unwrap_or(it.ready_at)) {
            Some(ready) if ready > harness.now.as_ms() => harness.wait(ready - harness.now.as_ms()),
            _ => {
                let play = legal_move(harness, view, turn, rng).expect("the view offers a move");
                assert_eq!(harness.attempt(turn.spy, play), Ok(()));
            }
        },
    }
}

fn is_away(harness: &Harness, player: PlayerId) -> bool {
    harness.players.contains(&(player, Presence::Away))
}

/// The view without what a restart may change: deadlines, and what a cover hides.
fn settled(mut view: DrSharkView) -> DrSharkView {
    view.turn = view.turn.map(|turn| Turn { until: None, ..turn });
    view.search = view.search.map(|search| Search {
        covered_until: None,
        reach: Vec::new(),
        handful: Vec::new(),
        heap: Vec::new(),
        ..search
    });
    view
}

fn legal_move(
    harness: &Harness,
    view: &DrSharkView,
    turn: Turn,
    rng: &mut GameRng,
) -> Option<Move> {
    // Feeling six pieces at every move would take most of the simulation's time.
    if let Some(search) = view.search.as_ref().filter(|search| search.sector.is_blind()) {
        let pull = (*search.reach.choose(rng)?).filter(|_| rng.random_ratio(9, 10));
        return Some(pull.map_or(Move::Stir, |piece| Move::Pull { piece }));
    }
    let me = harness.game.private_view(turn.spy);
    let verb = if rng.random_ratio(9, 10) { me.can.first() } else { me.can.choose(rng) };
    Some(match verb? {
        Verb::Move => {
            let space = me.spaces.choose(rng)?;
            Move::Move { sector: space.sector, dark: Some(space.dark) }
        }
        Verb::Grab => {
            let largest = if rng.random_ratio(1, 10) { me.largest_handful } else { 5 };
            Move::Grab { size: rng.random_range(1..=largest) }
        }
        Verb::Sort => {
            let Search { handful, sorted, .. } = view.search.as_ref()?;
            let found = handful.iter().find(|found| !sorted.contains(&found.handle))?;
            Move::Sort { piece: found.handle, pile: found.piece.category }
        }
        Verb::Hire => {
            let offer = me.offers.choose(rng)?;
            let from = *offer.from.choose(rng)?;
            let mine = &view.dossier(view.spy(turn.spy)?.dossier)?.loose;
            let give = mine.sample(rng, offer.gives.into()).copied().collect();
            let take = *view.dossier(from)?.loose.choose(rng)?;
            Move::Hire { service: offer.service, from, take, give }
        }
        Verb::Pick => Move::Pick { piece: *me.picks.choose(rng)? },
        Verb::Dive => Move::Dive,
        Verb::Rummage => Move::Rummage,
        Verb::Surface => Move::Surface,
        Verb::Decline => Move::Decline,
        Verb::Pull | Verb::Stir => return None,
    })
}

/// Any move at all, with no regard for the rules.
fn arbitrary_move(view: &DrSharkView, rng: &mut GameRng) -> Move {
    fn any<T: Copy>(all: &[T], rng: &mut GameRng) -> T {
        all[rng.random_range(0..all.len())]
    }
    let face_up = view.search.iter().flat_map(|search| search.handful.iter().chain(&search.heap));
    let piece = face_up.choose(rng).map_or(Handle(7), |found| found.handle);
    match any(Verb::VARIANTS, rng) {
        Verb::Move => Move::Move { sector: any(&Sector::ALL, rng), dark: Some(rng.random()) },
        Verb::Dive => Move::Dive,
        Verb::Pull => Move::Pull { piece },
        Verb::Stir => Move::Stir,
        Verb::Grab => Move::Grab { size: rng.random() },
        Verb::Sort => Move::Sort { piece, pile: any(&Category::ALL, rng) },
        Verb::Rummage => Move::Rummage,
        Verb::Pick => Move::Pick { piece },
        Verb::Surface => Move::Surface,
        Verb::Decline => Move::Decline,
        Verb::Hire => {
            let clues: Vec<_> = Clue::all().collect();
            Move::Hire {
                service: any(&Service::ALL, rng),
                from: DossierId(rng.random_range(0..8)),
                take: any(&clues, rng),
                give: (0..rng.random_range(0..4)).map(|_| any(&clues, rng)).collect(),
            }
        }
    }
}

/// Every piece is in one place, every complete proof is a token, and no two pawns share a space.
fn check(view: &DrSharkView, stock: Stock) {
    let mut out = [[0u8; 4]; 10];
    let mut count = |clue: Clue| out[clue.proof() as usize][clue.part()] += 1;
    for dossier in &view.dossiers {
        dossier.loose.iter().copied().for_each(&mut count);
        dossier.tokens.iter().flat_map(|proof| proof.clues()).for_each(&mut count);
        let unfinished =
            |held: &Clue| dossier.lacks.iter().any(|it| it.clue.proof() == held.proof());
        assert!(dossier.loose.iter().all(unfinished));
    }
    view.search.iter().flat_map(|it| &it.kept).filter_map(|piece| piece.clue).for_each(&mut count);
    let taken: u8 = out.as_flattened().iter().sum();
    assert_eq!(view.pool, Pool { clues: 30 * stock.copies - taken, sharks: 5 * stock.sharks });
    for lack in view.dossiers.iter().flat_map(|dossier| &dossier.lacks) {
        assert_eq!(out[lack.clue.proof() as usize][lack.clue.part()] + lack.in_pool, stock.copies);
    }

    let face_up = view.search.iter().flat_map(|search| search.handful.iter().chain(&search.heap));
    for clue in face_up.filter_map(|found| found.piece.clue) {
        out[clue.proof() as usize][clue.part()] += 1;
    }
    assert!(out.as_flattened().iter().all(|&copies| copies <= stock.copies));
    for (at, spy) in view.spies.iter().enumerate().filter(|(_, spy)| spy.space.is_some()) {
        assert!(view.spies[..at].iter().all(|other| other.space != spy.space));
    }
}

fn check_storage(outcomes: &[Outcome]) {
    let text = serde_json::to_string(outcomes).expect("outcomes can be written");
    let stored: Vec<Outcome> = serde_json::from_str(&text).expect("outcomes can be read");
    let table = |all: &[Outcome]| Table::from_outcomes(all.iter().filter_map(Outcome::dr_shark));
    assert!(table(&stored).is_some() && table(&stored) == table(outcomes));
}
