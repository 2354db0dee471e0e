//! What everybody sees.

use photofinish_protocol::face_up::{Detective, FaceUpView, Race};

use super::{
    FaceUp,
    races::{Racer, Stage},
};
use crate::GameTime;

pub(super) fn public(game: &FaceUp) -> FaceUpView {
    let table = &game.table;
    FaceUpView {
        suspects: table.cards(game.settings.memory),
        detectives: game.racers.iter().map(|racer| detective(game, racer)).collect(),
        recorded: table.recorded_player(),
        race: game.attempt().map(|attempt| Race { id: attempt.id, clues: table.clues() }),
        races_done: table.races_done(),
        races_total: table.lineup().races(),
        countdown_until: match game.stage {
            Stage::Countdown { .. } => game.next_reveal().map(GameTime::as_ms),
            _ => None,
        },
        pick: game.pick,
        last: table.last.clone(),
        winners: table.winners(),
        results: if table.is_over() { table.standings() } else { Vec::new() },
    }
}

fn detective(game: &FaceUp, racer: &Racer) -> Detective {
    let own = game.table.holdings(racer.player);
    Detective {
        player: racer.player,
        cards: own.map_or(0, |own| own.held.len() as u8),
        handicap_ms: game.settings.handicap_ms(racer.player),
        total_ms: own.map_or(0, |own| own.total_ms),
        locked_until: racer.locked_until.map(GameTime::as_ms),
        miss: racer.miss,
    }
}
