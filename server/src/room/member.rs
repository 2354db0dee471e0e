//! What a room stores about one person or bot.

use std::collections::BTreeMap;

use photofinish_protocol::{
    BotLevel, GameKind, Name, PersonStatus, Player, PlayerId, ReplayId, history::Feat,
};
use serde::{Deserialize, Serialize};

use super::SecretHash;
use crate::limits::DEVICES;

/// Names a member for good. Their [`PlayerId`] has the same number, until `give_seat` changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemberNumber(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Member {
    pub id: PlayerId,
    pub number: MemberNumber,
    pub name: Name,
    /// The mark that they get, unless somebody before them in the same game has it.
    pub mark: u8,
    pub bot: Option<BotLevel>,
    pub status: PersonStatus,
    /// The one that they used last comes last.
    pub devices: Vec<Device>,
    /// The device that their `move_link` will add. Its `secret` is the link's key.
    pub move_link: Option<Device>,
    /// Whether they were ever dealt into a game.
    pub has_played: bool,
    /// The room's count of games when they last had to watch one. They go first for the next.
    pub last_waited: u32,
    pub tally: Tally,
    pub bests: BTreeMap<Feat, Best>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Device {
    pub secret: SecretHash,
    /// False if it was recognised by a host who could erase nothing. Such a host must not gain
    /// that right by recognising a device of their own as somebody else.
    pub may_erase: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    pub played: u32,
    pub wins: BTreeMap<GameKind, u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Best {
    pub value: u32,
    pub replay: ReplayId,
    /// The room's count of games then. Of two equal bests, the earlier is the record.
    pub game_number: u32,
    /// The room's record before that game, if this was better.
    pub beat: Option<u32>,
}

impl Member {
    pub fn new(id: PlayerId, name: Name, mark: u8, bot: Option<BotLevel>) -> Self {
        Self {
            id,
            number: MemberNumber(id.0),
            name,
            mark,
            bot,
            status: PersonStatus::In,
            devices: Vec::new(),
            move_link: None,
            has_played: false,
            last_waited: 0,
            tally: Tally::default(),
            bests: BTreeMap::new(),
        }
    }

    pub fn is_person(&self) -> bool {
        self.bot.is_none()
    }

    pub fn is_gone(&self) -> bool {
        self.status == PersonStatus::Gone
    }

    pub fn device(&self, secret: &SecretHash) -> Option<&Device> {
        self.devices.iter().find(|device| device.secret == *secret)
    }

    /// Whether their current device may use `forget` and `delete_room`.
    pub fn may_erase(&self) -> bool {
        self.devices.last().is_some_and(|device| device.may_erase)
    }

    /// They have come in with this device, which may be a new one.
    pub fn arrive(&mut self, device: Device) {
        self.devices.retain(|known| known.secret != device.secret);
        if self.devices.len() >= DEVICES {
            self.devices.remove(self.devices.iter().position(|it| !it.may_erase).unwrap_or(0));
        }
        self.devices.push(device);
        if self.is_gone() {
            self.status = PersonStatus::In;
        }
    }

    pub fn player(&self, connected: bool) -> Player {
        let Self { id, mark, bot, .. } = *self;
        Player { id, name: self.name.clone(), connected, bot, stand_in: None, mark }
    }
}
