//! The variants of Face Up that a solo run can have. Each combination has its own best times.

use std::collections::BTreeMap;

use photofinish_protocol::{
    face_up::{Lineup, Settings},
    settings::Changes,
};

use crate::text::{Lang, texts};

texts! {
    junior() "junior", "junior";
    memory() "memory", "mémoire";
}

/// The default is the rulebook's game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variant {
    pub junior: bool,
    pub memory: bool,
}

/// In milliseconds, the best first. A variant that has no time is left out.
pub type SoloTimes = BTreeMap<Variant, Vec<u32>>;

impl Variant {
    pub fn all() -> impl Iterator<Item = Self> {
        let with = |memory| [false, true].map(|junior| Self { junior, memory });
        [false, true].into_iter().flat_map(with)
    }

    pub fn of(settings: &Settings) -> Self {
        Self { junior: settings.lineup == Lineup::Junior, memory: settings.memory }
    }

    /// Only what differs from the rulebook's game.
    pub fn changes(self) -> Changes {
        let lineup = self.junior.then(|| ("lineup".into(), "junior".into()));
        lineup.into_iter().chain(self.memory.then(|| ("memory".into(), true.into()))).collect()
    }

    /// `None` for the rulebook's game.
    pub(crate) fn name(self, lang: Lang) -> Option<String> {
        let words = [self.junior.then(|| lang.junior()), self.memory.then(|| lang.memory())];
        words.into_iter().flatten().reduce(|first, second| format!("{first}+{second}"))
    }

    /// The game's title, with the variant if there is one.
    pub(crate) fn title(self, lang: Lang) -> String {
        self.name(lang).map_or("Face Up".into(), |name| format!("Face Up {name}"))
    }
}
