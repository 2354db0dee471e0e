//! Everybody whom a room remembers: its people, and its bots.

use photofinish_protocol::{BotLevel, Name, PlayerId, history::Feat};
use serde::{Deserialize, Serialize};

use super::{
    SecretHash,
    member::{Best, Device, Member},
};
use crate::limits::SEATS;

/// They read the same in English and French, and outnumber the seats.
const BOT_NAMES: [&str; 9] =
    ["Pixel", "Radar", "Turbo", "Gizmo", "Sonar", "Zigzag", "Domino", "Bingo", "Yoyo"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Members {
    /// In the order in which they first came.
    pub list: Vec<Member>,
    pub last_id: u32,
}

impl Members {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Member> {
        self.list.iter()
    }

    pub fn people(&self) -> impl DoubleEndedIterator<Item = &Member> {
        self.iter().filter(|member| member.is_person())
    }

    pub fn get(&self, id: PlayerId) -> Option<&Member> {
        self.iter().find(|member| member.id == id)
    }

    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut Member> {
        self.list.iter_mut().find(|member| member.id == id)
    }

    pub fn person(&self, id: PlayerId) -> Option<&Member> {
        self.get(id).filter(|member| member.is_person())
    }

    pub fn with_device(&self, secret: &SecretHash) -> Option<(PlayerId, &Device)> {
        self.iter().find_map(|member| Some((member.id, member.device(secret)?)))
    }

    pub fn with_move_link(&self, key: &SecretHash) -> Option<(PlayerId, &Device)> {
        let mut links = self.iter().filter_map(|it| Some((it.id, it.move_link.as_ref()?)));
        links.find(|(_, link)| link.secret == *key)
    }

    /// A program may take the name of somebody who has left, so several can have one name. This
    /// gives one who has not left, or else the first.
    pub fn named(&self, name: &Name) -> Option<&Member> {
        self.iter().filter(|member| member.name.reads_as(name)).min_by_key(|it| it.is_gone())
    }

    pub fn spare_bot_name(&self) -> Option<Name> {
        let mut names = BOT_NAMES.into_iter().filter_map(|name| Name::new(name).ok());
        names.find(|name| self.named(name).is_none())
    }

    pub fn new_id(&mut self) -> PlayerId {
        self.last_id += 1;
        PlayerId(self.last_id)
    }

    /// Gives them the mark that the fewest others have.
    pub fn add(&mut self, name: Name, bot: Option<BotLevel>) -> PlayerId {
        let holders = |&mark: &u8| {
            let holders = || self.iter().filter(|member| member.mark == mark);
            (holders().filter(|member| !member.is_gone()).count(), holders().count())
        };
        let mark = (0..SEATS as u8).min_by_key(holders).unwrap_or_default();
        let id = self.new_id();
        self.list.push(Member::new(id, name, mark, bot));
        id
    }

    /// Those for whom a game has counted.
    pub fn in_tally(&self) -> impl Iterator<Item = &Member> {
        self.iter().filter(|member| member.tally.played > 0)
    }

    /// Who holds the room's record for this feat.
    pub fn best_at(&self, feat: Feat) -> Option<(PlayerId, &Best)> {
        let bests = self.iter().filter_map(|member| Some((member.id, member.bests.get(&feat)?)));
        bests.min_by_key(|(_, best)| (feat.rank(best.value), best.game_number))
    }
}
