//! Everything that the client says, in English and in French.
//!
//! A text is a method of [`Lang`], declared with both of its wordings. A missing wording, or one
//! that lacks or adds a placeholder, does not compile.

mod errors;

use std::{str::FromStr, time::Duration};

use photofinish_protocol::{Name, Player, RoomView};

/// An invisible character that stops a right-to-left name from reordering the text after it.
pub(crate) const LEFT_TO_RIGHT_MARK: char = '\u{200e}';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    #[default]
    En,
    Fr,
}

macro_rules! texts {
    ($($key:ident($($argument:ident),*) $en:literal, $fr:literal;)*) => {
        impl $crate::text::Lang {
            $(pub(crate) fn $key(self $(, $argument: impl std::fmt::Display)*) -> String {
                match self {
                    Self::En => format!($en $(, $argument = $argument)*),
                    Self::Fr => format!($fr $(, $argument = $argument)*),
                }
            })*
        }
    };
}

/// Like [`texts!`], for a text that depends on one value. A case that is left out does not compile.
macro_rules! texts_by {
    ($($key:ident($of:ty) { $($case:pat => $en:literal, $fr:literal;)* })*) => {
        impl $crate::text::Lang {
            $(pub(crate) fn $key(self, of: $of) -> String {
                String::from(match (of, self) {
                    $(($case, Self::En) => $en, ($case, Self::Fr) => $fr,)*
                })
            })*
        }
    };
}

/// Declares a function from a setting's name to its label and its explanation.
macro_rules! setting_texts {
    ($key:ident { $($name:literal => $en:literal, $fr:literal, $en_help:literal, $fr_help:literal;)* }) => {
        pub fn $key(name: &str, lang: $crate::text::Lang) -> Option<[&'static str; 2]> {
            match (name, lang) {
                $(($name, Lang::En) => Some([$en, $en_help]), ($name, Lang::Fr) => Some([$fr, $fr_help]),)*
                _ => None,
            }
        }
    };
}

pub(crate) use {setting_texts, texts, texts_by};

texts! {
    bot_seated(name, code)
        "{name} is seated in room {code}, and plays when the host starts.",
        "{name} a pris place dans le salon {code} et jouera dès que l’hôte lancera la partie.";
    one_winner(name) "{name} wins!", "{name} gagne !";
    shared_win(names) "A shared win: {names}!", "Victoire partagée : {names} !";
    no_winner() "The game is over. Nobody won.", "La partie est finie. Personne ne gagne.";
    played_by_bot(name) "{name} (played by a bot)", "{name} (joué par un robot)";
    unknown_variables(names)
        "Unknown, and so ignored: {names}. Check the spelling with photofinish --help.",
        "Inconnu, donc ignoré : {names}. Vérifiez l’orthographe avec photofinish --help.";
    decimal_point() ".", ",";
}

impl Lang {
    pub const ALL: [Self; 2] = [Self::En, Self::Fr];

    pub fn from_locale() -> Self {
        sys_locale::get_locales().find_map(|locale| locale.parse().ok()).unwrap_or_default()
    }

    /// Rounded up to a tenth, so that a running timer never reads zero.
    pub(crate) fn seconds(self, span: Duration) -> String {
        let tenths = span.as_millis().div_ceil(100);
        format!("{}{}{}\u{a0}s", tenths / 10, self.decimal_point(), tenths % 10)
    }

    /// Like [`Self::seconds`], of a number of milliseconds.
    pub(crate) fn in_seconds(self, ms: u32) -> String {
        self.seconds(Duration::from_millis(ms.into()))
    }

    pub(crate) fn winners(self, room: &RoomView) -> String {
        let winners = room.game.iter().flat_map(|game| game.winners());
        let name = |winner: &Player| match room.stood_in.contains(&winner.id) {
            true => self.played_by_bot(display_name(&winner.name)),
            false => display_name(&winner.name),
        };
        let names: Vec<_> = winners.filter_map(|&id| room.player(id)).map(name).collect();
        match &names[..] {
            [] => self.no_winner(),
            [name] => self.one_winner(name),
            _ => self.shared_win(names.join(", ")),
        }
    }
}

/// Takes a locale too, such as `fr_CA.UTF-8`.
impl FromStr for Lang {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        match typed.trim().to_lowercase().split(['_', '-', '.', '@']).next() {
            Some("en" | "english") => Ok(Self::En),
            Some("fr" | "french" | "français") => Ok(Self::Fr),
            _ => Err("choose en or fr"),
        }
    }
}

/// The name, between direction marks if it has right-to-left letters.
pub(crate) fn display_name(name: &Name) -> String {
    display_text(name.as_str())
}

/// Like [`display_name`], for any text that a player chose.
pub(crate) fn display_text(text: &str) -> String {
    let runs_leftward = |c| {
        matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'
            | '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
    };
    if text.contains(runs_leftward) {
        format!("{LEFT_TO_RIGHT_MARK}{text}{LEFT_TO_RIGHT_MARK}")
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_is_named_by_its_code_or_by_a_locale() {
        for typed in ["fr", "FR", "fr-BE", "fr_CA.UTF-8"] {
            assert_eq!(typed.parse(), Ok(Lang::Fr));
        }
        assert!("fry".parse::<Lang>().is_err());
    }
}
