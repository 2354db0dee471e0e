//! What a bot remembers of the cards that lie face down.

use photofinish_protocol::{
    BotLevel,
    face_up::{Face, FaceUpView, Suspect},
};
use rand::prelude::*;

use crate::GameRng;

#[derive(Debug, Default)]
pub(super) struct Memory {
    /// For each place, the face that the bot believes is there.
    faces: Vec<Option<Face>>,
    /// The clues of the last race that it saw, until it sees that race's verdict.
    clues: Option<Face>,
    /// Its wrong calls in the open race.
    tried: Vec<Suspect>,
}

impl Memory {
    /// Notes what the view shows. Between a verdict and the next race, it forgets a little.
    pub fn look(&mut self, view: &FaceUpView, level: BotLevel, rng: &mut GameRng) {
        self.faces.resize(view.suspects.len(), None);
        for (known, card) in self.faces.iter_mut().zip(&view.suspects) {
            *known = card.face.or(*known);
        }
        if let Some(race) = &view.race {
            self.clues = Some(race.clues);
        } else if let Some(clues) = self.clues.take() {
            let chance = match level {
                BotLevel::Easy => 0.2,
                BotLevel::Normal => 0.1,
                BotLevel::Hard => 0.03,
            };
            for (known, card) in self.faces.iter_mut().zip(&view.suspects) {
                known.take_if(|_| card.face.is_none() && rng.random_bool(chance));
            }
            // A countdown follows an interrupted race, which had no verdict.
            if let Some(verdict) = view.last.as_ref().filter(|_| view.countdown_until.is_none()) {
                self.faces[verdict.suspect.index()] = Some(clues);
            }
            self.tried.clear();
        }
    }

    pub fn note_wrong_call(&mut self, suspect: Suspect) {
        self.tried.push(suspect);
        self.faces[suspect.index()].take_if(|believed| Some(*believed) == self.clues);
    }

    /// Where it knows this face to be.
    pub fn find(&self, face: Face) -> Option<Suspect> {
        self.faces.iter().position(|&known| known == Some(face)).and_then(Suspect::at)
    }

    /// One of the places that it has forgotten, and has not tried yet.
    pub fn guess(&self, rng: &mut GameRng) -> Option<Suspect> {
        let forgotten = Suspect::all().zip(&self.faces).filter(|(_, known)| known.is_none());
        forgotten.map(|(place, _)| place).filter(|place| !self.tried.contains(place)).choose(rng)
    }
}
