//! What a client sends.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::VariantNames;

use crate::{
    ChatText, GameKind, Gesture, GuestId, JoinKey, Move, PROTOCOL, PlayerId, Reaction, Refusal,
    RefusalCode, Token, settings::Changes,
};

/// Any number. A refusal repeats it.
pub type CommandId = serde_json::Number;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Command {
    Room(RoomCommand),
    Play(Move),
    Gesture(Gesture),
}

impl From<RoomCommand> for Command {
    fn from(command: RoomCommand) -> Self {
        Self::Room(command)
    }
}

impl From<Move> for Command {
    fn from(play: Move) -> Self {
        Self::Play(play)
    }
}

impl From<Gesture> for Command {
    fn from(gesture: Gesture) -> Self {
        Self::Gesture(gesture)
    }
}

/// A command that is the same whatever the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, VariantNames)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum RoomCommand {
    /// The first message on a socket.
    Join(Join),
    /// Answered by `pong`.
    Ping,
    /// Answers the server's `echo`, at once.
    Echo {
        n: u32,
    },
    /// Says goodbye, and gives up one's part in a running game. The room remembers the person.
    Leave,
    /// Stays out of the coming games. Without `player`, oneself. Only the host names another.
    SitOut {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        player: Option<PlayerId>,
    },
    /// Undoes `sit_out`. The host may also name somebody who is away, to add them to the next game.
    SitIn {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        player: Option<PlayerId>,
    },
    /// Host: says whether a guest who waits for the host is the person whose name they gave.
    Recognise {
        guest: GuestId,
        same: bool,
    },
    /// Answered by `move_link`, with a key that brings one to the room from another device.
    MoveLink,
    /// Erases a person, and their name from the room's games. Without `player`, oneself. Only the
    /// founder names another.
    Forget {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        player: Option<PlayerId>,
    },
    /// Founder: deletes the room, its games and their replays.
    DeleteRoom,
    /// Founder, or a host whom they chose. A blank text clears; a field that is left out stays.
    DescribeRoom {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        call: Option<String>,
    },
    /// Host: whether a TV may see what the room's people see, and come in while they are away.
    AllowTv {
        tv: GuestId,
        allowed: bool,
    },
    /// Host, between games.
    AddBot {
        #[serde(default)]
        level: BotLevel,
    },
    /// Host: sends out a person, who keeps their record, or removes a bot.
    Remove {
        player: PlayerId,
    },
    /// Host: gives an absent player's seat, with its cards, to somebody who waits.
    GiveSeat {
        player: PlayerId,
        to: GuestId,
    },
    /// Host, between games. Each game keeps the settings that it last had in this room.
    Configure {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        game: Option<GameKind>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        settings: Option<Changes>,
    },
    /// Between games: one seat's settings. Without `player`, one's own.
    ConfigureSeat {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        player: Option<PlayerId>,
        settings: Changes,
    },
    /// Host: starts a fresh game, from the lobby or after a finished one.
    Start {
        /// People who are away, to deal in as well as those of `will_play`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        with: Vec<PlayerId>,
    },
    /// Host, after a finished game: takes everybody back to the lobby.
    Lobby,
    /// Host, after a lopsided game: sets the handicaps from what that game measured.
    EvenOut,
    /// Host, during a game.
    Pause,
    /// Host, during a pause.
    Resume,
    /// Host, during a game: while only bots have anything to do, the game clock runs faster.
    Hurry {
        on: bool,
    },
    /// Host, during a game: finishes it now, with the scores as they stand.
    End,
    /// Host: a locked room lets nobody new in, to play, to wait or to watch.
    Lock {
        locked: bool,
    },
    /// Host: sends out the watchers, and the guests who have never played here.
    RemoveWatchers,
    /// Host or founder: hands hosting to a person who is connected.
    MakeHost {
        player: PlayerId,
        /// Founder: they become the founder too.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        founder: bool,
    },
    /// Host, during a game: a bot plays an absent person's seat until they return.
    StandIn {
        player: PlayerId,
        #[serde(default)]
        level: BotLevel,
    },
    /// Founder, or a host whom they chose, between games.
    ClearTally,
    Chat {
        text: ChatText,
    },
    React {
        reaction: Reaction,
    },
}

/// Names one way in: a `token`, else a `person_key`, else `watch`, else a `name`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Join {
    pub protocol: u32,
    /// Takes a new seat under this name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Goes with `name` or `watch`. Somebody who was in a room when it was locked comes back by it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<JoinKey>,
    /// Goes with `name`: if no seat can be had now, watch until one can. The name of somebody who
    /// is away asks the host whether it is the same person. A second `welcome` ends the wait.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wait: bool,
    /// Returns as the same person.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<Token>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub watch: bool,
    /// This client draws for a person: it sends `shown` and `echo`, and its link is kept awake.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub screen: bool,
    /// Goes with `watch` and `key`: this is a big screen, which the host may allow to see more.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub tv: bool,
    /// The key of a `move_link`. It works once, and makes this device that person's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub person_key: Option<JoinKey>,
    /// Goes with `token` or `name`: the key of a host link. It makes the joiner the founder, once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host_key: Option<JoinKey>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BotLevel {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// One message from a client, parsed.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub id: Option<CommandId>,
    pub command: Result<Command, Refusal>,
}

impl Request {
    /// Never fails outright, so that a refusal can repeat the id of a malformed command.
    pub fn parse(text: &str) -> Self {
        let unreadable = |refusal| Self { id: None, command: Err(refusal) };
        let message: Value = match serde_json::from_str(text) {
            Ok(message) => message,
            Err(error) => return unreadable(Refusal::bad_message(error)),
        };
        let id = match &message["id"] {
            Value::Null => None,
            Value::Number(id) => Some(id.clone()),
            _ => return unreadable(Refusal::bad_message("`id` must be a number")),
        };
        Self { id, command: read_command(&message) }
    }
}

fn read_command(message: &Value) -> Result<Command, Refusal> {
    let Some(kind) = message["type"].as_str() else {
        return Err(Refusal::bad_message("a message is an object whose `type` is a string"));
    };
    // Checked first, because another version may give the other fields another shape.
    if kind == "join" && message["protocol"].is_number() && message["protocol"] != PROTOCOL {
        return Err(RefusalCode::UnsupportedProtocol.into());
    }
    // The `type` chooses the enum, because an untagged enum's error would not give the cause.
    let game = GameKind::ALL.into_iter().find(|game| game.move_types().contains(&kind));
    let command = if let Some(game) = game {
        game.read_move(message).map(Command::Play)
    } else if Gesture::VARIANTS.contains(&kind) {
        Gesture::deserialize(message).map(Command::Gesture)
    } else if RoomCommand::VARIANTS.contains(&kind) {
        RoomCommand::deserialize(message).map(Command::Room)
    } else {
        return Err(Refusal::bad_message(format_args!("no command has the `type` `{kind:.40}`")));
    };
    command.map_err(|error| Refusal::bad_message(format_args!("in `{kind}`, {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal_of(text: &str) -> String {
        Request::parse(text).command.unwrap_err().message.into()
    }

    #[test]
    fn an_unknown_type_is_told_apart_from_an_unknown_word_in_a_field() {
        assert!(refusal_of(r#"{"type":"dance"}"#).contains("no command has the `type` `dance`"));
        assert!(refusal_of(r#"{"type":"react","reaction":"react"}"#).contains("in `react`, "));
    }
}
