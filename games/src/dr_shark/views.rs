//! What everybody sees, and what the diver alone feels.

use std::borrow::Cow;

use photofinish_protocol::{
    PlayerId,
    dr_shark::{
        self as wire, BOX, DrSharkPrivateView, DrSharkView, Felt, Sector, Task, Touch, Verb, Words,
    },
};

use super::{DrShark, Hidden, diving::largest_handful, search::Search, table::Turn, touch};
use crate::GameTime;

pub(super) fn public(game: &DrShark) -> DrSharkView {
    let table = &game.table;
    DrSharkView {
        designs: Cow::Borrowed(&*BOX),
        spaces: table.spaces.clone(),
        spies: table.spies().copied().collect(),
        dossiers: table.dossiers.iter().map(|dossier| dossier.view(&table.pool)).collect(),
        pool: wire::Pool { clues: table.pool.clues.len() as u8, sharks: table.pool.sharks() as u8 },
        round: table.round,
        rounds: table.rounds,
        turn: table.turn.map(|turn| turn_view(game, turn)),
        timed_out: table.timed_out,
        search: table
            .searches
            .first()
            .filter(|_| !table.is_together)
            .map(|it| search_view(game, it)),
        together: table.is_together.then(|| together_view(game)),
        news: table.news.clone(),
        winners: table.winners.clone(),
    }
}

fn turn_view(game: &DrShark, turn: Turn) -> wire::Turn {
    wire::Turn { spy: turn.spy, task: turn.task, until: game.until(turn).map(GameTime::as_ms) }
}

fn together_view(game: &DrShark) -> wire::Together {
    let table = &game.table;
    let diver = |spy| {
        let (search, chooser) = (table.search(spy), table.chooser(spy));
        let surfaced =
            |it: &Search| Some(wire::Surfaced { ending: it.ending?, returned: it.returned() });
        wire::Diver {
            spy,
            turn: table.turn_of(spy).map(|turn| turn_view(game, turn)),
            search: search.map(|search| search_view(game, search)),
            surfaced: search.and_then(surfaced),
            came_from: chooser.and_then(|chooser| chooser.came_from),
            lost: chooser.and_then(|chooser| chooser.lost),
        }
    };
    let divers = table.spies().map(|spy| diver(spy.player)).collect();
    wire::Together { divers, priority: table.priority(), hauls: table.hauls.clone() }
}

fn search_view(game: &DrShark, search: &Search) -> wire::Search {
    let mut view = wire::Search {
        sector: search.sector,
        covered_until: (game.covered && search.is_open()).then_some(search.resumes),
        ready_at: search.ready_at,
        kept: search.kept.clone(),
        aid: search.aid(),
        reach: Vec::new(),
        handful: Vec::new(),
        sorted: search.sorted.clone(),
        lost: search.lost(),
        heap: Vec::new(),
        forgiven: search.forgiven,
        gone: search.gone.clone(),
    };
    match search.sector {
        _ if game.covered || !search.is_open() => {}
        Sector::D => view.handful.clone_from(&search.face_up),
        Sector::E => view.heap.clone_from(&search.face_up),
        _ => view.reach.extend(search.reach.map(|pad| pad.map(|hidden| hidden.handle))),
    }
    view
}

pub(super) fn private(game: &DrShark, player: PlayerId) -> DrSharkPrivateView {
    let chosen = game.table.chooser(player).and_then(|chooser| chooser.chosen);
    let mut view = DrSharkPrivateView { chosen, ..DrSharkPrivateView::default() };
    let Some(turn) = game.table.turn_of(player) else { return view };
    let can: &[Verb] = match (turn.task, game.table.search(player)) {
        (Task::Place | Task::Move, _) => {
            view.spaces = game.table.destinations(player);
            &[Verb::Move]
        }
        (Task::Dive, _) => &[Verb::Dive],
        (Task::Service, _) => {
            view.offers = game.table.offers(player);
            &[Verb::Hire, Verb::Decline]
        }
        (Task::Search, Some(search)) if !game.covered => {
            add_diver_options(game, player, search, &mut view)
        }
        (Task::Search, _) => &[],
    };
    DrSharkPrivateView { can: can.to_vec(), ..view }
}

/// Adds what the diver needs to `view`, and returns the moves that they may make.
fn add_diver_options(
    game: &DrShark,
    diver: PlayerId,
    search: &Search,
    view: &mut DrSharkPrivateView,
) -> &'static [Verb] {
    view.picks = search.picks();
    match search.sector {
        Sector::A | Sector::B | Sector::C => {
            let clear = game.table.spy(diver).is_some_and(|spy| spy.touch == Touch::Clear);
            view.reach.extend(search.reach.map(|pad| pad.map(|hidden| felt(hidden, clear))));
            &[Verb::Pull, Verb::Stir, Verb::Surface]
        }
        Sector::D if !search.grabbed => {
            view.largest_handful = largest_handful(&game.table.available_pool());
            &[Verb::Grab, Verb::Surface]
        }
        Sector::D if search.is_sorting() => &[Verb::Sort, Verb::Surface],
        Sector::D => &[Verb::Pick, Verb::Surface],
        Sector::E if view.picks.is_empty() => &[Verb::Rummage, Verb::Surface],
        Sector::E => &[Verb::Pick, Verb::Rummage, Verb::Surface],
    }
}

fn felt(Hidden { handle, piece, noise }: Hidden, clear: bool) -> Felt {
    let words = Words { shape: piece.shape, texture: piece.texture() };
    Felt { words: clear.then_some(words), ..touch::feel(handle, words, noise) }
}
