//! Thousands of seeded games of careless play, with absences, departures, pauses and restarts.

use photofinish_games::{
    Chance, Outcome, Presence, Signal,
    dr_shark::{DrShark, Table},
};
use photofinish_protocol::{Move, PlayerId, dr_shark::*};
use rand::prelude::*;

use crate::bench::Bench;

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
        let dice = &mut Chance::seed_from_u64(!seed.0);
        let think_s = if dice.random() { 0 } else { 45 };
        let settings = Settings { teams: dice.random(), think_s, ..Settings::default() };
        let mut bench = Bench::deal(spies, settings, seed.0);
        let mut view = bench.view();
        for _ in 0..MOST_EVENTS {
            let Some(turn) = view.turn else { break };
            happen(&mut bench, &view, turn, dice);
            view = bench.view();
            check(&view, Stock::for_spies(spies as usize));
        }
        assert!(bench.game.is_over());
        let best = view.spies.iter().map(|spy| view.dossiers[spy.dossier.index()].score).max();
        let is_contested = view.spies.iter().any(|spy| spy.dossier != view.spies[0].dossier);
        for spy in &view.spies {
            let score = view.dossiers[spy.dossier.index()].score;
            let wins = is_contested && score > 0 && Some(score) == best;
            assert_eq!(view.winners.contains(&spy.player), wins);
        }
        won += u64::from(!view.winners.is_empty());
        if seed.0 % 100 == 0 {
            check_storage(&bench.outcomes);
        }
        let outcomes = bench.outcomes.iter().filter_map(Outcome::dr_shark);
        services += outcomes
            .filter(|it| matches!(it, photofinish_games::dr_shark::Outcome::Served(_)))
            .count();
    }
    assert!(won > GAMES / 2, "too few games had a winner");
    assert!(services > GAMES as usize / 2, "play is too careless to reach the Services");
}

fn happen(bench: &mut Bench, view: &DrSharkView, turn: Turn, dice: &mut Chance) {
    let (anybody, _) = bench.players[dice.random_range(0..bench.players.len())];
    match dice.random_range(0..2000) {
        0 => bench.signal(anybody, Signal::Withdrew),
        1..6 => {
            bench.restart();
            let resumed = bench.view();
            assert_eq!(settled(resumed), settled(view.clone()));
        }
        6..16 => bench.step(DrShark::interrupt),
        16..30 => bench.signal(anybody, Signal::Presence(Presence::Away)),
        30..80 => bench.signal(anybody, Signal::Presence(Presence::Remote)),
        80..120 => bench.wait(dice.random_range(0..50_000)),
        120..220 => {
            let (stored, player) =
                (bench.outcomes.len(), [anybody, turn.spy][dice.random_range(0..2)]);
            if bench.attempt(player, wild_move(view, dice)).is_err() {
                assert_eq!((&bench.view(), bench.outcomes.len()), (view, stored));
            } else {
                assert_eq!(player, turn.spy);
            }
        }
        _ if is_away(bench, turn.spy) => {
            let due = bench.game.deadline().expect("nobody waits for ever for an absent spy");
            bench.wait(due.as_ms().saturating_sub(bench.now.as_ms()));
        }
        _ => match view.search.as_ref().map(|it| it.covered_until.unwrap_or(it.ready_at)) {
            Some(ready) if ready > bench.now.as_ms() => bench.wait(ready - bench.now.as_ms()),
            _ => {
                let play = legal_move(bench, view, turn, dice).expect("the view offers a move");
                assert_eq!(bench.attempt(turn.spy, play), Ok(()));
            }
        },
    }
}

fn is_away(bench: &Bench, player: PlayerId) -> bool {
    bench.players.contains(&(player, Presence::Away))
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

fn legal_move(bench: &Bench, view: &DrSharkView, turn: Turn, dice: &mut Chance) -> Option<Move> {
    // Feeling six pieces at every move would take most of the simulation's time.
    if let Some(search) = view.search.as_ref().filter(|search| search.sector.is_blind()) {
        let pull = (*search.reach.choose(dice)?).filter(|_| dice.random_ratio(9, 10));
        return Some(pull.map_or(Move::Stir, |piece| Move::Pull { piece }));
    }
    let me = bench.game.private_view(turn.spy);
    let verb = if dice.random_ratio(9, 10) { me.can.first() } else { me.can.choose(dice) };
    Some(match verb? {
        Verb::Move => {
            let space = me.spaces.choose(dice)?;
            Move::Move { sector: space.sector, dark: Some(space.dark) }
        }
        Verb::Grab => {
            let largest = if dice.random_ratio(1, 10) { me.largest_handful } else { 5 };
            Move::Grab { size: dice.random_range(1..=largest) }
        }
        Verb::Sort => {
            let Search { handful, sorted, .. } = view.search.as_ref()?;
            let found = handful.iter().find(|found| !sorted.contains(&found.handle))?;
            Move::Sort { piece: found.handle, pile: found.piece.category }
        }
        Verb::Hire => {
            let offer = me.offers.choose(dice)?;
            let from = *offer.from.choose(dice)?;
            let mine = &view.dossier(view.spy(turn.spy)?.dossier)?.loose;
            let give = mine.sample(dice, offer.gives.into()).copied().collect();
            let take = *view.dossier(from)?.loose.choose(dice)?;
            Move::Hire { service: offer.service, from, take, give }
        }
        Verb::Pick => Move::Pick { piece: *me.picks.choose(dice)? },
        Verb::Dive => Move::Dive,
        Verb::Rummage => Move::Rummage,
        Verb::Surface => Move::Surface,
        Verb::Decline => Move::Decline,
        Verb::Pull | Verb::Stir => return None,
    })
}

/// Any move at all, with no regard for the rules.
fn wild_move(view: &DrSharkView, dice: &mut Chance) -> Move {
    fn any<T: Copy>(all: &[T], dice: &mut Chance) -> T {
        all[dice.random_range(0..all.len())]
    }
    let face_up = view.search.iter().flat_map(|search| search.handful.iter().chain(&search.heap));
    let piece = face_up.choose(dice).map_or(Handle(7), |found| found.handle);
    match any(Verb::ALL, dice) {
        Verb::Move => Move::Move { sector: any(Sector::ALL, dice), dark: Some(dice.random()) },
        Verb::Dive => Move::Dive,
        Verb::Pull => Move::Pull { piece },
        Verb::Stir => Move::Stir,
        Verb::Grab => Move::Grab { size: dice.random() },
        Verb::Sort => Move::Sort { piece, pile: any(Category::ALL, dice) },
        Verb::Rummage => Move::Rummage,
        Verb::Pick => Move::Pick { piece },
        Verb::Surface => Move::Surface,
        Verb::Decline => Move::Decline,
        Verb::Hire => {
            let clues: Vec<_> = Clue::all().collect();
            Move::Hire {
                service: any(Service::ALL, dice),
                from: DossierId(dice.random_range(0..8)),
                take: any(&clues, dice),
                give: (0..dice.random_range(0..4)).map(|_| any(&clues, dice)).collect(),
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
    let table = |all: &[Outcome]| Table::replay(all.iter().filter_map(Outcome::dr_shark));
    assert!(table(&stored).is_some() && table(&stored) == table(outcomes));
}
