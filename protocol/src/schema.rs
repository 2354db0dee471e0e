//! The JSON Schema of everything on the wire.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::{
    Command, Refusal, ServerMessage,
    challenge::{
        Challenge, ChallengeRoom, CreateChallenge, ReadChallenge, RemoveLine, TryChallenge,
    },
    dr_shark::{IllegalMove, Practice},
    history::{HistoryPage, HistoryRequest},
    http::{CreateRoom, Replay, RoomInfo},
};

/// One document, whose `$defs` hold every type by name.
pub fn schema() -> Value {
    // What the server sends always has its nullable fields; what it reads may leave some out.
    let mut sent = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let mut read = SchemaSettings::draft2020_12().for_deserialize().into_generator();
    let roots = [
        read.subschema_for::<Command>(),
        sent.subschema_for::<ServerMessage>(),
        read.subschema_for::<CreateRoom>(),
        sent.subschema_for::<RoomInfo>(),
        read.subschema_for::<HistoryRequest>(),
        sent.subschema_for::<HistoryPage>(),
        read.subschema_for::<CreateChallenge>(),
        read.subschema_for::<ReadChallenge>(),
        read.subschema_for::<TryChallenge>(),
        read.subschema_for::<RemoveLine>(),
        sent.subschema_for::<Challenge>(),
        sent.subschema_for::<ChallengeRoom>(),
        sent.subschema_for::<Practice>(),
        sent.subschema_for::<Replay>(),
        sent.subschema_for::<Refusal>(),
        sent.subschema_for::<IllegalMove>(),
    ];
    let mut definitions = sent.take_definitions(true);
    definitions.extend(read.take_definitions(true));
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Photofinish protocol",
        "anyOf": roots,
        "$defs": definitions,
    })
}
