//! The moves of a search, from the dive to the filing.

use photofinish_protocol::{
    PlayerId, Refusal, RefusalCode,
    dr_shark::{Ending, Found, Handle, IllegalMove, Move, PADS, Piece, Sector, Task},
};
use rand::prelude::*;

use super::{
    DrShark, Hidden, Outcome,
    pool::Pool,
    search::{HEAP, Search},
    turns::not_now,
};
use crate::{GameRng, Step};

/// The least time between pulls, stirs and rummages, so that a program cannot empty the pool.
const SETTLING_MS: u64 = 800;
/// When all dive together, a first shark or mistake costs this long and not the search. Otherwise
/// half of the divers would be out early, with nothing to do but wait for the rest.
const FORGIVEN_MS: u64 = 2000;
const HANDFUL: usize = 20;

impl DrShark {
    /// Opens a search whose clock starts `at` this time. False if the spy stands nowhere.
    pub(super) fn dive(
        &mut self,
        spy: PlayerId,
        at: u64,
        timed_out: bool,
        step: &mut Step,
    ) -> bool {
        let standing = self.table.spy(spy).and_then(|spy| Some((spy.space?, spy.search_s)));
        let Some((space, search_s)) = standing else { return false };
        let (sector, until) = (space.sector, at + u64::from(search_s) * 1000);
        self.record_for(spy, Outcome::Dived { sector, at, until, timed_out }, step);
        let pool = &self.table.pool;
        match sector {
            Sector::A | Sector::B | Sector::C => {
                self.record_for(spy, stir(pool, at, step.rng), step)
            }
            Sector::D => {}
            Sector::E => self.record_for(spy, rummage(pool, &[], at, step.rng), step),
        }
        true
    }

    pub(super) fn search(
        &mut self,
        spy: PlayerId,
        play: Move,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        let Some(search) = self.table.open_search(spy).filter(|_| !self.covered) else {
            return Err(not_now("The pool is covered. Wait for the search to resume."));
        };
        if play == Move::Surface {
            self.surface(spy, Ending::Surfaced, step);
        } else {
            let water = self.table.available_pool();
            let outcome = judge(search, &water, play, step)?;
            let taken = taken_by(&outcome, search);
            self.record_for(spy, outcome, step);
            self.take_from_others(spy, &water, &taken, step);
            self.surface_those_who_are_done(step);
        }
        Ok(())
    }

    /// Copies of a piece are alike, so a random draw decides whether the one that was taken is the one in
    /// front of another diver.
    fn take_from_others(
        &mut self,
        taker: PlayerId,
        before: &Pool,
        taken: &[Piece],
        step: &mut Step,
    ) {
        let others = self.table.open_searches().map(|search| search.spy).filter(|&it| it != taker);
        for spy in Vec::from_iter(others) {
            let mut in_front = self.table.search(spy).map(Search::in_front).unwrap_or_default();
            let (mut lost, mut water) = (Vec::new(), before.clone());
            for &piece in taken {
                let is_alike =
                    |it: &Found| (it.piece.clue, it.piece.category) == (piece.clue, piece.category);
                let copy = step.rng.random_range(..water.copies(piece).max(1));
                let place = in_front.iter().enumerate().filter(|(_, it)| is_alike(it)).nth(copy);
                lost.extend(place.map(|(at, _)| at).map(|at| in_front.remove(at).handle));
                water = water.without(&[piece]);
            }
            let apart: Vec<_> = in_front.iter().map(|found| found.piece).collect();
            let mut fresh = hide(&water, lost.len(), &apart, step.rng);
            if self.table.search(spy).is_some_and(|search| !search.sector.is_blind()) {
                fresh.iter_mut().for_each(|face_up| face_up.noise = 0);
            }
            for piece in lost {
                self.record_for(spy, Outcome::Lost { piece, next: fresh.pop() }, step);
            }
        }
    }

    pub(super) fn surface_those_who_are_done(&mut self, step: &mut Step) {
        let ending = |search: &Search| match search.fatal_piece {
            Some(piece) if piece.is_shark() => Some((search.spy, Ending::Shark)),
            Some(_) => Some((search.spy, Ending::Mistake)),
            None => search.is_complete(&self.table.pool).then_some((search.spy, Ending::Complete)),
        };
        for (spy, ending) in Vec::from_iter(self.table.open_searches().filter_map(ending)) {
            self.surface(spy, ending, step);
        }
    }

    pub(super) fn surface(&mut self, spy: PlayerId, ending: Ending, step: &mut Step) {
        if self.table.is_together {
            self.record_for(spy, Outcome::Surfaced { ending }, step);
            return self.go_on_together(step);
        }
        self.file(spy, ending, step);
        if self.table.offers(spy).is_empty() {
            self.pass_turn(spy, step);
        } else {
            self.ask(spy, self.table.round, Task::Service, step);
        }
    }

    /// Files this spy's search, if there is one. `ending` is for one that is still open.
    pub(super) fn file(&mut self, spy: PlayerId, ending: Ending, step: &mut Step) {
        let Some((search, seat)) = self.table.search(spy).zip(self.table.spy(spy)) else { return };
        let proofs = self.table.dossier(seat.dossier).completed_by(&search.clues(), &[]);
        let mut earned: Vec<_> = proofs.iter().filter_map(|proof| proof.design().service).collect();
        earned.sort();
        earned.dedup();
        let ending = search.ending.unwrap_or(ending);
        self.record_for(spy, Outcome::Filed { ending, proofs, earned }, step);
    }

    pub(super) fn file_all(&mut self, step: &mut Step) {
        self.table.priority().into_iter().for_each(|spy| self.file(spy, Ending::Surfaced, step));
    }
}

/// The pieces that this outcome of a search takes out of the water.
fn taken_by(outcome: &Outcome, search: &Search) -> Vec<Piece> {
    match outcome {
        Outcome::Grabbed { handful } => handful.iter().map(|found| found.piece).collect(),
        Outcome::Pulled { piece, kept: true, .. } | Outcome::Picked { piece } => {
            let named = search.in_front().into_iter().filter(|found| found.handle == *piece);
            named.map(|found| found.piece).collect()
        }
        _ => Vec::new(),
    }
}

pub(super) fn largest_handful(pool: &Pool) -> u8 {
    HANDFUL.min(pool.size()) as u8
}

fn judge(search: &Search, pool: &Pool, play: Move, step: &mut Step) -> Result<Outcome, Refusal> {
    let now = step.now.as_ms();
    let ready_at =
        || (search.ready_at <= now).then_some(now + SETTLING_MS).ok_or(RefusalCode::TooSoon);
    match (search.sector, play) {
        (sector, Move::Pull { piece }) if sector.is_blind() => {
            ready_at()?;
            pull(search, pool, piece, step)
        }
        (sector, Move::Stir) if sector.is_blind() => Ok(stir(pool, ready_at()?, step.rng)),
        (Sector::D, Move::Grab { .. }) if search.grabbed => Err(IllegalMove::SecondHandful.into()),
        (Sector::D, Move::Grab { size }) if (1..=HANDFUL).contains(&size.into()) => {
            Ok(Outcome::Grabbed { handful: pool.draw(size.into(), &[], step.rng) })
        }
        (Sector::D, Move::Grab { .. }) => {
            Err(Refusal::bad_message(format_args!("a handful's `size` is 1 to {HANDFUL}")))
        }
        (Sector::D, Move::Sort { piece, pile }) => {
            if face_up(search, piece)?.category != pile {
                Err(RefusalCode::WrongPile.into())
            } else if search.sorted.contains(&piece) {
                Err(IllegalMove::AlreadySorted.into())
            } else {
                Ok(Outcome::Sorted { piece })
            }
        }
        (Sector::E, Move::Rummage) => Ok(rummage(pool, &search.seen, ready_at()?, step.rng)),
        (Sector::D | Sector::E, Move::Pick { piece }) => {
            match search.pick_error(face_up(search, piece)?) {
                Some(pick_error) => Err(pick_error.into()),
                None => Ok(Outcome::Picked { piece }),
            }
        }
        (Sector::D, _) => Err(not_now("In sector D, grab a handful, sort it, then pick.")),
        (Sector::E, _) => Err(not_now("In sector E, rummage, then pick one piece.")),
        _ => Err(not_now("In this sector, pull a piece or stir.")),
    }
}

fn pull(search: &Search, pool: &Pool, handle: Handle, step: &mut Step) -> Result<Outcome, Refusal> {
    let reach = || search.reach.iter().flatten();
    let Some(&Hidden { piece, .. }) = reach().find(|hidden| hidden.handle == handle) else {
        return Err(IllegalMove::OutOfReach.into());
    };
    let kept = !piece.is_shark() && search.aid().allows(piece);
    let apart: Vec<_> = reach().map(|hidden| hidden.piece).collect();
    let forgiven = !kept && search.may_forgive();
    let next = if kept || forgiven { hide(pool, 1, &apart, step.rng).pop() } else { None };
    let ready_at = step.now.as_ms() + if forgiven { FORGIVEN_MS } else { SETTLING_MS };
    Ok(Outcome::Pulled { piece: handle, kept, forgiven, next, ready_at })
}

fn stir(pool: &Pool, ready_at: u64, rng: &mut GameRng) -> Outcome {
    Outcome::Reached { pieces: hide(pool, PADS, &[], rng), ready_at }
}

fn rummage(pool: &Pool, seen: &[Piece], ready_at: u64, rng: &mut GameRng) -> Outcome {
    Outcome::Rummaged { heap: pool.draw(HEAP, seen, rng), ready_at }
}

fn hide(pool: &Pool, count: usize, apart: &[Piece], rng: &mut GameRng) -> Vec<Hidden> {
    let drawn = pool.draw(count, apart, rng).into_iter();
    drawn.map(|Found { handle, piece }| Hidden { handle, piece, noise: rng.random() }).collect()
}

fn face_up(search: &Search, handle: Handle) -> Result<Piece, Refusal> {
    let found = search.face_up.iter().find(|found| found.handle == handle);
    found.map(|found| found.piece).ok_or_else(|| IllegalMove::NotInFront.into())
}
