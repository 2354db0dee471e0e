//! Converts a room of storage schema 1, which knew only seats, into one that has people.

use std::collections::BTreeMap;

use photofinish_games::{Game, GameRng, GameTime, Outcome, Step};
use photofinish_protocol::{BotLevel, GameKind, Name, PlayerId, Setup};
use rand::SeedableRng;
use serde::Deserialize;

use super::{
    GameHeader, Record, SecretHash,
    member::{Device, Member, Tally},
    members::Members,
};

#[derive(Deserialize)]
pub struct Schema1Record {
    setup: Setup,
    shelved: Vec<Setup>,
    seats: Seats,
    locked: bool,
    host: Option<PlayerId>,
    paused_by_host: bool,
    game: Option<GameHeader>,
}

#[derive(Deserialize)]
struct Seats {
    taken: Vec<Seat>,
    last_id: u32,
}

#[derive(Deserialize)]
struct Seat {
    id: PlayerId,
    name: Name,
    mark: u8,
    occupant: Occupant,
    stand_in: Option<BotLevel>,
    played: u32,
    wins: BTreeMap<GameKind, u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Occupant {
    Person { token_sha256: SecretHash },
    Bot { level: BotLevel },
}

impl Schema1Record {
    /// `outcomes` are those of its game. If that is finished, it begins the room's history.
    pub fn upgrade(self, outcomes: &[Outcome]) -> Record {
        let Seats { taken, last_id } = self.seats;
        let mut game = self.game;
        if let Some(header) = &mut game {
            for player in &mut header.players {
                match taken.iter().find(|seat| seat.id == player.id) {
                    Some(seat) => player.stand_in = seat.stand_in,
                    None => header.withdrawn.push(player.id),
                }
            }
            header.ignore_stand_ins_before(outcomes.len() as u32);
        }
        let members = Members { list: taken.into_iter().map(Seat::into_member).collect(), last_id };
        // The founder is not stored. Nobody has sat in the room for longer than this person.
        let founder = members.people().next().map(|person| person.id);
        let mut record = Record {
            other_setups: self.shelved,
            members,
            founder,
            host: self.host,
            locked: self.locked,
            paused_by_host: self.paused_by_host,
            games_started: game.is_some().into(),
            game,
            ..Record::new(self.setup)
        };
        if let Some(header) = record.game.as_mut().filter(|header| header.finished) {
            let rng = &mut GameRng::seed_from_u64(0);
            let step = &mut Step { now: GameTime::ZERO, rng, outcomes: &mut Vec::new() };
            if let Some(game) = Game::resume(&header.setup, outcomes, &[], step) {
                header.finish(&game, 0);
                // Its replay's link may have been shared, so it is kept even if it is empty.
                header.is_empty = false;
                record.add_to_history(&game);
            }
        }
        record
    }
}

impl Seat {
    fn into_member(self) -> Member {
        let (bot, devices) = match self.occupant {
            Occupant::Bot { level } => (Some(level), Vec::new()),
            Occupant::Person { token_sha256: secret } => {
                (None, vec![Device { secret, may_erase: true }])
            }
        };
        Member {
            devices,
            // Schema 1 does not say who was dealt in.
            has_played: true,
            tally: Tally { played: self.played, wins: self.wins },
            ..Member::new(self.id, self.name, self.mark, bot)
        }
    }
}
