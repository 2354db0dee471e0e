//! Unguessable ids and tokens, and the hashes that are stored in place of secrets.

use photofinish_games::GameRng;
use photofinish_protocol::{JoinKey, ReplayId, RoomCode, Token};
use rand::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

/// A secret's SHA-256, in hex. No secret is stored, so a copy of the data lets nobody in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SecretHash(pub String);

impl SecretHash {
    pub fn of_key(key: &JoinKey) -> Self {
        Self(hex::encode(Sha256::digest(key.as_str())))
    }

    pub fn of_token(token: &Token) -> Self {
        Self(hex::encode(Sha256::digest(&token.0)))
    }
}

/// One key always gives one token in one room, so a repeated `join` finds the same person.
pub fn token_for(code: RoomCode, key: &JoinKey) -> Token {
    Token(hex::encode(Sha256::digest(format!("{code} {}", key.as_str()))))
}

pub fn random_uuid(rng: &mut impl Rng) -> Uuid {
    uuid::Builder::from_random_bytes(rng.random()).into_uuid()
}

pub fn random_replay_id(rng: &mut impl Rng) -> ReplayId {
    ReplayId(random_uuid(rng))
}

pub(super) fn random_token(rng: &mut GameRng) -> Token {
    Token(hex::encode(rng.random::<[u8; 32]>()))
}
