//! A game against the recording of a solo run: the same line-up, and the same clues.
//!
//! The recording claims only when the person has, so each race has two times and the recording
//! never shows the answer.

use photofinish_protocol::{
    PlayerId,
    challenge::Run,
    face_up::{Face, NextClue, Placing, Settings, Suspect, Verdict},
};
use serde::{Deserialize, Serialize};

use super::{FaceUp, Outcome, Table, holdings::Holdings};
use crate::{Presence, Step};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    suspects: Vec<Face>,
    races: Vec<RecordedRace>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordedRace {
    pub suspect: Suspect,
    /// With the handicap, if the winner had one.
    pub reaction_ms: u32,
}

impl RecordedRace {
    pub(super) fn of(verdict: &Verdict) -> Self {
        let won = verdict.finish.iter().find(|finisher| finisher.placing == Placing::Won);
        Self { suspect: verdict.suspect, reaction_ms: won.map_or(0, |won| won.reaction_ms) }
    }
}

impl Recording {
    /// Those of the run, with no handicaps and no choice of the next clue.
    pub fn settings_of_a_try(played: Settings) -> Settings {
        Settings {
            keep_even: false,
            next_clue: NextClue::Drawn,
            seats: Default::default(),
            ..played
        }
    }

    /// With how its player did. `None` unless these are of a solo game that was played to its end.
    pub fn of<'a>(outcomes: impl IntoIterator<Item = &'a crate::Outcome>) -> Option<(Self, Run)> {
        let table = Table::from_outcomes(outcomes.into_iter().filter_map(crate::Outcome::face_up))?;
        let own = table
            .holdings(table.players().next()?)
            .filter(|_| table.solo && table.is_complete())?;
        let without_handicap =
            |(race, &(_, reaction_ms)): (&RecordedRace, _)| RecordedRace { reaction_ms, ..*race };
        let races = table.races.iter().zip(&own.reactions_ms).map(without_handicap).collect();
        Some((Self { suspects: table.suspects.clone(), races }, run(own)))
    }
}

impl FaceUp {
    /// `rival` is the one of `players` who repeats the recording.
    pub fn start_against(
        recording: &Recording,
        rival: PlayerId,
        settings: &Settings,
        players: &[(PlayerId, Presence)],
        step: &mut Step,
    ) -> Self {
        let mut game = Self::deal(recording.suspects.clone(), settings, players, step);
        game.record(Outcome::Recorded { player: rival, races: recording.races.clone() }, step);
        game
    }
}

impl Table {
    pub(super) fn challenge_run(&self) -> Option<Run> {
        let rival = self.recorded_player().filter(|_| self.is_complete())?;
        self.holdings(self.players().find(|&player| player != rival)?).map(run)
    }
}

fn run(own: &Holdings) -> Run {
    Run {
        ms: own.total_ms,
        races_won: own.races_won,
        wrong_calls: own.wrong_calls,
        too_quick: own.was_too_quick,
    }
}
