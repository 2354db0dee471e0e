//! What everybody sees, and what the last race's winner may choose.

use photofinish_protocol::{
    PlayerId,
    face_up::{Detective, FaceUpPrivateView, FaceUpView, Race},
};

use super::{
    FaceUp, RACES,
    races::{Racer, Stage},
};
use crate::Moment;

impl FaceUp {
    pub fn view(&self) -> FaceUpView {
        FaceUpView {
            suspects: self.table.cards(),
            detectives: self.racers.iter().map(|racer| self.detective(racer)).collect(),
            race: self.heat().map(|heat| Race { id: heat.id.clone(), clues: self.table.clues() }),
            races_done: self.table.races_done(),
            races_total: RACES,
            countdown_until: match self.stage {
                Stage::Countdown { .. } => self.next_reveal().map(Moment::as_ms),
                _ => None,
            },
            pick: self.pick,
            last: self.table.last().cloned(),
            winners: self.table.winners(),
            results: if self.is_over() { self.table.standings() } else { Vec::new() },
        }
    }

    pub fn private_view(&self, player: PlayerId) -> FaceUpPrivateView {
        FaceUpPrivateView { pick_from: self.pick_from(player) }
    }

    fn detective(&self, racer: &Racer) -> Detective {
        let hand = self.table.hand(racer.player);
        Detective {
            player: racer.player,
            cards: hand.map_or(0, |hand| hand.held.len() as u8),
            handicap_ms: self.settings.handicap_ms(racer.player),
            total_ms: hand.map_or(0, |hand| hand.total_ms),
            locked_until: racer.locked_until.map(Moment::as_ms),
            miss: racer.miss,
        }
    }
}
