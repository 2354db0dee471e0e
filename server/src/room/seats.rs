//! Who sits in a room, and the tokens that prove it.

use std::collections::BTreeMap;

use photofinish_games::Chance;
use photofinish_protocol::{BotLevel, GameKind, JoinKey, Name, PlayerId, RoomCode, Token};
use rand::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::limits::SEATS;

/// They read the same in English and French, and outnumber the seats.
const BOT_NAMES: [&str; 9] =
    ["Pixel", "Radar", "Turbo", "Gizmo", "Sonar", "Zigzag", "Domino", "Bingo", "Yoyo"];

/// In the order in which they were taken.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Seats {
    taken: Vec<Seat>,
    last_id: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Seat {
    pub id: PlayerId,
    pub name: Name,
    pub mark: u8,
    pub occupant: Occupant,
    /// Only while its person is away from a running game.
    pub stand_in: Option<BotLevel>,
    pub played: u32,
    pub wins: BTreeMap<GameKind, u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Occupant {
    Person { token_sha256: String },
    Bot { level: BotLevel },
}

impl Occupant {
    /// Only the hash is kept, so that a copy of the data gives nobody a seat.
    pub fn bearing(token: &Token) -> Self {
        Self::Person { token_sha256: hex::encode(Sha256::digest(&token.0)) }
    }
}

/// One key always gives one token in one room, so a repeated `join` finds its seat.
pub(super) fn issue_token(code: RoomCode, key: Option<&JoinKey>, chance: &mut Chance) -> Token {
    Token(match key {
        Some(key) => hex::encode(Sha256::digest(format!("{code} {}", key.as_str()))),
        None => hex::encode(chance.random::<[u8; 32]>()),
    })
}

impl Seat {
    pub fn bot(&self) -> Option<BotLevel> {
        match self.occupant {
            Occupant::Bot { level } => Some(level),
            Occupant::Person { .. } => None,
        }
    }
}

impl Seats {
    pub fn iter(&self) -> impl Iterator<Item = &Seat> {
        self.taken.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Seat> {
        self.taken.iter_mut()
    }

    pub fn persons(&self) -> impl Iterator<Item = PlayerId> {
        self.iter().filter(|seat| seat.bot().is_none()).map(|seat| seat.id)
    }

    pub fn get(&self, id: PlayerId) -> Option<&Seat> {
        self.iter().find(|seat| seat.id == id)
    }

    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut Seat> {
        self.iter_mut().find(|seat| seat.id == id)
    }

    pub fn opened_by(&self, token: &Token) -> Option<PlayerId> {
        let bearer = Occupant::bearing(token);
        self.iter().find(|seat| seat.occupant == bearer).map(|seat| seat.id)
    }

    pub fn named(&self, name: &Name) -> Option<&Seat> {
        self.iter().find(|seat| seat.name.reads_as(name))
    }

    pub fn is_full(&self) -> bool {
        self.taken.len() >= SEATS
    }

    pub fn is_used(&self) -> bool {
        self.last_id > 0
    }

    /// The names that a new bot could have.
    pub fn spare_bot_names(&self) -> impl Iterator<Item = Name> {
        let names = BOT_NAMES.into_iter().filter_map(|name| Name::new(name).ok());
        names.filter(|name| self.named(name).is_none())
    }

    pub fn add(&mut self, name: Name, occupant: Occupant) -> PlayerId {
        self.last_id += 1;
        let id = PlayerId(self.last_id);
        let mark = (0..SEATS as u8).find(|&mark| self.iter().all(|seat| seat.mark != mark));
        self.taken.push(Seat {
            id,
            name,
            mark: mark.unwrap_or_default(),
            occupant,
            stand_in: None,
            played: 0,
            wins: BTreeMap::new(),
        });
        id
    }

    pub fn remove(&mut self, id: PlayerId) {
        self.taken.retain(|seat| seat.id != id);
    }
}
