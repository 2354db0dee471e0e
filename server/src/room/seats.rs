//! Who sits in a room, and the tokens that prove it.

use std::collections::BTreeMap;

use photofinish_games::GameRng;
use photofinish_protocol::{BotLevel, GameKind, JoinKey, Name, Player, PlayerId, RoomCode, Token};
use rand::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::limits::{PAST_WINNERS, SEATS};

/// They read the same in English and French, and outnumber the seats.
const BOT_NAMES: [&str; 9] =
    ["Pixel", "Radar", "Turbo", "Gizmo", "Sonar", "Zigzag", "Domino", "Bingo", "Yoyo"];

/// In the order in which they were taken.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Seats {
    taken: Vec<Seat>,
    last_id: u32,
    /// People who won here and have no seat now, oldest first. The tally keeps them.
    #[serde(default)]
    past_winners: Vec<(Player, Tally)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Seat {
    pub id: PlayerId,
    pub name: Name,
    pub mark: u8,
    pub occupant: Occupant,
    /// Only while its person is away from a running game.
    pub stand_in: Option<BotLevel>,
    /// Whether it has never been dealt into a game. A seat from schema 1 counts as having played.
    #[serde(default)]
    pub is_new: bool,
    #[serde(flatten)]
    pub tally: Tally,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    pub played: u32,
    pub wins: BTreeMap<GameKind, u32>,
}

/// A secret's SHA-256, in hex. No secret is stored, so a copy of the data lets nobody in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SecretHash(pub String);

impl SecretHash {
    pub fn of(secret: &str) -> Self {
        Self(hex::encode(Sha256::digest(secret)))
    }

    pub(super) fn of_token(token: &Token) -> Self {
        Self::of(&token.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Occupant {
    Person { token_sha256: SecretHash },
    Bot { level: BotLevel },
}

impl Occupant {
    pub fn person(token: &Token) -> Self {
        Self::Person { token_sha256: SecretHash::of_token(token) }
    }
}

/// One key always gives one token in one room, so a repeated `join` finds its seat.
pub(super) fn issue_token(code: RoomCode, key: Option<&JoinKey>, rng: &mut GameRng) -> Token {
    Token(match key {
        Some(key) => hex::encode(Sha256::digest(format!("{code} {}", key.as_str()))),
        None => hex::encode(rng.random::<[u8; 32]>()),
    })
}

impl Seat {
    pub fn bot(&self) -> Option<BotLevel> {
        match self.occupant {
            Occupant::Bot { level } => Some(level),
            Occupant::Person { .. } => None,
        }
    }

    /// The level of the bot that plays this seat now, as its occupant or as a stand-in.
    pub fn played_by_bot(&self) -> Option<BotLevel> {
        self.bot().or(self.stand_in)
    }

    pub fn player(&self, connected: bool) -> Player {
        let Self { id, mark, stand_in, .. } = *self;
        Player { id, name: self.name.clone(), connected, bot: self.bot(), stand_in, mark }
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
        let person = Occupant::person(token);
        self.iter().find(|seat| seat.occupant == person).map(|seat| seat.id)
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

    /// A past winner who comes back under the same name gets their line of the tally back.
    pub fn add(&mut self, name: Name, occupant: Occupant) -> PlayerId {
        let is_person = matches!(occupant, Occupant::Person { .. });
        let past = self.past_winners.extract_if(.., |it| is_person && it.0.name.reads_as(&name));
        let tally = past.last().map(|(_, tally)| tally).unwrap_or_default();
        self.last_id += 1;
        let id = PlayerId(self.last_id);
        let mark = (0..SEATS as u8).find(|&mark| self.iter().all(|seat| seat.mark != mark));
        self.taken.push(Seat {
            id,
            name,
            mark: mark.unwrap_or_default(),
            occupant,
            stand_in: None,
            is_new: true,
            tally,
        });
        id
    }

    pub fn remove(&mut self, id: PlayerId) {
        for seat in self.taken.extract_if(.., |seat| seat.id == id) {
            if seat.bot().is_none() && !seat.tally.wins.is_empty() {
                let player = Player { stand_in: None, ..seat.player(false) };
                self.past_winners.push((player, seat.tally));
            }
        }
        self.past_winners.drain(..self.past_winners.len().saturating_sub(PAST_WINNERS));
    }

    pub fn past_winners(&self) -> impl Iterator<Item = &Player> {
        self.past_winners.iter().map(|(player, _)| player)
    }

    /// Everybody for whom a game has counted, past winners included.
    pub fn tallies(&self) -> impl Iterator<Item = (PlayerId, &Tally)> {
        let seated = self.iter().map(|seat| (seat.id, &seat.tally));
        let past = self.past_winners.iter().map(|(player, tally)| (player.id, tally));
        seated.chain(past).filter(|(_, tally)| tally.played > 0)
    }

    pub fn clear_tally(&mut self) {
        self.iter_mut().for_each(|seat| seat.tally = Tally::default());
        self.past_winners.clear();
    }
}
