//! The moves of a search, from the dive to the filing.

use photofinish_protocol::{
    IllegalMove, Refusal, RefusalCode,
    dr_shark::{Ending, Found, Handle, Move, PADS, Piece, Sector, Task},
};
use rand::prelude::*;

use super::{DrShark, Hidden, Outcome, pool::Pool, search::Search, table::Turn, turns::not_now};
use crate::{GameRng, Step};

/// The least time between pulls, stirs and rummages, so that a program cannot empty the pool.
const SETTLING_MS: u64 = 800;
const HANDFUL: usize = 20;
const HEAP: usize = 24;

impl DrShark {
    pub(super) fn dive(&mut self, turn: Turn, timed_out: bool, step: &mut Step) {
        let standing = self.table.spy(turn.spy).and_then(|spy| Some((spy.space?, spy.search_s)));
        let Some((space, search_s)) = standing else { return self.pass_turn(turn, step) };
        let (sector, at) = (space.sector, step.now.as_ms());
        let until = at + u64::from(search_s) * 1000;
        self.record(Outcome::Dived { sector, at, until, timed_out }, step);
        self.uncover(turn);
        let pool = &self.table.pool;
        match sector {
            Sector::A | Sector::B | Sector::C => self.record(stir(pool, at, step.rng), step),
            Sector::D => {}
            Sector::E => self.record(rummage(pool, &[], at, step.rng), step),
        }
        self.surface_if_ended(turn, step);
    }

    pub(super) fn search(
        &mut self,
        turn: Turn,
        play: Move,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        let Some(search) = self.table.search.as_ref().filter(|_| !self.covered) else {
            return Err(not_now("The pool is covered. Wait for the search to resume."));
        };
        if play == Move::Surface {
            self.surface(turn, Ending::Surfaced, step);
        } else {
            let outcome = judge(search, &self.table.pool, play, step)?;
            self.record(outcome, step);
            self.surface_if_ended(turn, step);
        }
        Ok(())
    }

    fn surface_if_ended(&mut self, turn: Turn, step: &mut Step) {
        let Some(search) = &self.table.search else { return };
        let ending = match search.fatal_piece {
            Some(piece) if piece.is_shark() => Ending::Shark,
            Some(_) => Ending::Mistake,
            None if search.is_complete(&self.table.pool) => Ending::Complete,
            None => return,
        };
        self.surface(turn, ending, step);
    }

    pub(super) fn surface(&mut self, turn: Turn, ending: Ending, step: &mut Step) {
        self.file(turn, ending, step);
        if self.table.offers(turn).is_empty() {
            self.pass_turn(turn, step);
        } else {
            self.ask(turn.spy, self.table.round, Task::Service, step);
        }
    }

    /// Ends the search, if there is one.
    pub(super) fn file(&mut self, turn: Turn, ending: Ending, step: &mut Step) {
        let Some(search) = &self.table.search else { return };
        let proofs = self.table.dossier(turn.dossier).completed_by(&search.clues(), &[]);
        let mut earned: Vec<_> = proofs.iter().filter_map(|proof| proof.design().service).collect();
        earned.sort();
        earned.dedup();
        self.record(Outcome::Filed { ending, proofs, earned }, step);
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
            pull(search, pool, piece, ready_at()?, step.rng)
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

fn pull(
    search: &Search,
    pool: &Pool,
    handle: Handle,
    ready_at: u64,
    rng: &mut GameRng,
) -> Result<Outcome, Refusal> {
    let reach = || search.reach.iter().flatten();
    let Some(&Hidden { piece, .. }) = reach().find(|hidden| hidden.handle == handle) else {
        return Err(IllegalMove::OutOfReach.into());
    };
    let kept = !piece.is_shark() && search.aid().allows(piece);
    let apart: Vec<_> = reach().map(|hidden| hidden.piece).collect();
    let next = if kept { hide(pool, 1, &apart, rng).pop() } else { None };
    Ok(Outcome::Pulled { piece: handle, kept, next, ready_at })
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
