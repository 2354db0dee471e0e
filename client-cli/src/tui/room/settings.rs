//! The lobby's editor of settings, built from the protocol's tables.

use std::time::Duration;

use photofinish_protocol::{
    GameKind, PlayerId, RoomCommand, Setup,
    settings::{Changes, Setting, Values},
};
use serde_json::{Value, json};

use crate::{
    text::{Lang, texts},
    tui::game,
};

texts! {
    settings() "settings", "réglages";
    game_label() "Game", "Jeu";
    pause_label() "Pause between races", "Pause entre courses";
    pause_meaning()
        "Give or take a fifth, so that nobody can time the next clues.",
        "À un cinquième près, pour que personne ne devine l’instant des indices.";
    lockout_label() "Lockout", "Pénalité";
    lockout_meaning()
        "How long a wrong call keeps you out of the race.",
        "Le temps passé hors course après une erreur.";
    forfeit_label() "Forfeit", "Gage";
    forfeit_meaning()
        "A wrong call also sends your latest suspect back to the table.",
        "Une erreur renvoie aussi votre dernier suspect sur la table.";
    next_clue_label() "Next clue", "Indice suivant";
    next_clue_meaning()
        "Which of the three clues changes: drawn unseen, or chosen by the winner.",
        "L’indice qui change : tiré en secret, ou choisi par le gagnant de la course.";
    lag_cap_label() "Lag cap", "Plafond de latence";
    lag_cap_meaning()
        "The most network delay that is taken off anybody’s reaction time.",
        "Le plus grand retard réseau que l’on déduit d’un temps de réaction.";
    search_label() "Search time", "Temps de fouille";
    search_meaning() "How long one search of the pool lasts.", "La durée d’une fouille.";
    think_label() "Thinking time", "Temps de réflexion";
    think_meaning()
        "How long a spy has to decide. Below the shortest, there is no limit.",
        "Le temps laissé à un espion pour décider. Au plus bas : sans limite.";
    no_limit() "no limit", "sans limite";
    teams_label() "Teams", "Équipes";
    teams_meaning() "Play in teams rather than each alone.", "Jouer en équipes plutôt que seul.";
    touch_label() "Touch", "Toucher";
    touch_meaning()
        "Whether pieces are felt blind, or shown clearly under the hand.",
        "Les pièces se devinent à l’aveugle, ou se voient nettement sous la main.";
    rounds_label() "Rounds", "Manches";
    rounds_meaning() "How many rounds the game lasts.", "Le nombre de manches de la partie.";
    team_label() "Team", "Équipe";
    team_meaning()
        "Two who name the same team play together. The others fill the gaps.",
        "Deux joueurs qui choisissent la même équipe jouent ensemble.";
    team_number(number) "team {number}", "équipe {number}";
    handicap_label() "Handicap", "Handicap";
    handicap_meaning()
        "Added to each of this player’s reactions, for all to see.",
        "S’ajoute à chaque réaction de ce joueur, au vu de tous.";
    not_set() "none", "rien";
    like_the_room(value) "{value}, like the room", "{value}, comme le salon";
    yes() "yes", "oui";
    no() "no", "non";
    by_players() "by the number of players", "selon le nombre de joueurs";
    drawn() "drawn at random", "tiré au sort";
    winner_picks() "the winner picks", "au choix du gagnant";
    blind() "blind", "à l’aveugle";
    clear() "clear", "net";
}

pub struct Line {
    pub label: String,
    pub value: String,
    pub meaning: String,
}

/// The room's settings, under a line for the game; or one seat's.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub setup: &'a Setup,
    pub seat: Option<PlayerId>,
}

impl Sheet<'_> {
    /// `None` stands for the game.
    fn settings(self) -> Vec<Option<Setting>> {
        let kind = self.setup.kind();
        match self.seat {
            Some(_) => kind.seat_settings().iter().map(|it| Some(it.setting)).collect(),
            None => [None].into_iter().chain(kind.settings().iter().copied().map(Some)).collect(),
        }
    }

    pub fn line_count(self) -> usize {
        self.settings().len()
    }

    /// Whether a player may change this line of their own seat.
    pub fn is_own(self, line: usize) -> bool {
        self.setup.kind().seat_settings().get(line).is_some_and(|it| it.own)
    }

    /// Null where a seat has nothing of its own.
    fn value(self, name: &str) -> Value {
        let all = &json!(self.setup)["settings"];
        let own = self.seat.map_or(all, |seat| &all["seats"][seat.to_string()]);
        own[name].clone()
    }

    /// What a seat falls back on.
    fn usual(self, name: &str) -> Value {
        self.seat.map_or(Value::Null, |_| Self { seat: None, ..self }.value(name))
    }

    pub fn lines(self, lang: Lang) -> Vec<Line> {
        let kind = self.setup.kind();
        let line = |setting: Option<Setting>| {
            let Some(Setting { name, .. }) = setting else {
                let (value, meaning) = (game::title(kind).into(), game::pitch(kind, lang));
                return Line { label: lang.game_label(), value, meaning };
            };
            let (label, meaning) = explain(name, lang).unwrap_or((name.into(), String::new()));
            let value = match (self.value(name), self.usual(name)) {
                (Value::Null, Value::Null) if self.seat.is_some() => lang.not_set(),
                (Value::Null, usual) if self.seat.is_some() => {
                    lang.like_the_room(show(name, &usual, lang))
                }
                (own, _) => show(name, &own, lang),
            };
            Line { label, value, meaning }
        };
        self.settings().into_iter().map(line).collect()
    }

    /// What a seat has of its own, in a few words.
    pub fn summary(self, lang: Lang) -> String {
        let own = self.settings().into_iter().flatten().map(|it| (it.name, self.value(it.name)));
        let own = own.filter(|(_, value)| !value.is_null());
        own.map(|(name, value)| show(name, &value, lang)).collect::<Vec<_>>().join(", ")
    }

    /// The command that moves a line's value one step, unless it is at the end of its range.
    pub fn step(self, line: usize, up: bool) -> Option<RoomCommand> {
        let Some(Setting { name, values }) = *self.settings().get(line)? else {
            let game = neighbour(&GameKind::ALL, |&game| game == self.setup.kind(), up);
            return Some(RoomCommand::Configure { game, settings: None });
        };
        let (own, usual) = (self.value(name), self.usual(name));
        let old = if own.is_null() { &usual } else { &own };
        let new: Value = match values {
            Values::Flag => (*old != true).into(),
            Values::Choice { of } => neighbour(of, |&word| old == word, up)?.into(),
            Values::Range { min, max, step } => {
                let (old, step) = (old.as_u64().unwrap_or(0), u64::from(step));
                let steps = if up { old / step + 1 } else { old.saturating_sub(1) / step };
                let is_under = !up && old <= min.into() && self.can_unset(name);
                json!((!is_under).then(|| (steps * step).clamp(min.into(), max.into())))
            }
        };
        let new = if new == usual { Value::Null } else { new };
        (new != own).then(|| match self.seat {
            Some(_) => RoomCommand::ConfigureSeat { player: self.seat, settings: one(name, new) },
            None => set(name, new),
        })
    }

    fn can_unset(self, name: &str) -> bool {
        let unset = one(name, Value::Null);
        match self.seat {
            Some(seat) => self.setup.clone().change_seat(seat, &unset, true).is_ok(),
            None => self.setup.with(&unset).is_ok(),
        }
    }
}

fn one(name: &str, value: Value) -> Changes {
    Changes::from_iter([(name.into(), value)])
}

pub fn set(name: &str, value: Value) -> RoomCommand {
    RoomCommand::Configure { game: None, settings: Some(one(name, value)) }
}

fn neighbour<T: Copy>(ring: &[T], is_current: impl Fn(&T) -> bool, up: bool) -> Option<T> {
    let at = ring.iter().position(is_current)?;
    Some(ring[(at + if up { 1 } else { ring.len() - 1 }) % ring.len()])
}

fn explain(name: &str, lang: Lang) -> Option<(String, String)> {
    Some(match name {
        "pause_ms" => (lang.pause_label(), lang.pause_meaning()),
        "lockout_ms" => (lang.lockout_label(), lang.lockout_meaning()),
        "forfeit" => (lang.forfeit_label(), lang.forfeit_meaning()),
        "next_clue" => (lang.next_clue_label(), lang.next_clue_meaning()),
        "lag_cap_ms" => (lang.lag_cap_label(), lang.lag_cap_meaning()),
        "search_s" => (lang.search_label(), lang.search_meaning()),
        "think_s" => (lang.think_label(), lang.think_meaning()),
        "teams" => (lang.teams_label(), lang.teams_meaning()),
        "touch" => (lang.touch_label(), lang.touch_meaning()),
        "rounds" => (lang.rounds_label(), lang.rounds_meaning()),
        "team" => (lang.team_label(), lang.team_meaning()),
        "handicap_ms" => (lang.handicap_label(), lang.handicap_meaning()),
        _ => return None,
    })
}

fn translate(choice: &str, lang: Lang) -> Option<String> {
    Some(match choice {
        "drawn" => lang.drawn(),
        "winner" => lang.winner_picks(),
        "blind" => lang.blind(),
        "clear" => lang.clear(),
        _ => return None,
    })
}

fn show(name: &str, value: &Value, lang: Lang) -> String {
    match (value, value.as_u64()) {
        (_, Some(ms)) if name == "lag_cap_ms" => format!("{ms} ms"),
        (_, Some(number)) if name == "team" => lang.team_number(number),
        (_, Some(ms)) if name == "handicap_ms" => {
            format!("+{}", lang.seconds(Duration::from_millis(ms)))
        }
        (_, Some(ms)) if name.ends_with("_ms") => lang.seconds(Duration::from_millis(ms)),
        (_, Some(0)) if name == "think_s" => lang.no_limit(),
        (_, Some(seconds)) if name.ends_with("_s") => format!("{seconds} s"),
        (Value::Bool(true), _) => lang.yes(),
        (Value::Bool(false), _) => lang.no(),
        (Value::Null, _) => lang.by_players(),
        (Value::String(choice), _) => translate(choice, lang).unwrap_or_else(|| choice.clone()),
        _ => value.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_and_every_choice_has_its_words() {
        let of_seats = GameKind::ALL.into_iter().flat_map(GameKind::seat_settings);
        let of_rooms = GameKind::ALL.into_iter().flat_map(GameKind::settings);
        for setting in of_rooms.chain(of_seats.map(|it| &it.setting)) {
            assert!(explain(setting.name, Lang::Fr).is_some(), "{}", setting.name);
            if let Values::Choice { of } = setting.values {
                assert!(of.iter().all(|choice| translate(choice, Lang::Fr).is_some()), "{of:?}");
            }
        }
    }

    #[test]
    fn t7_stepping_reaches_both_ends_of_each_range_and_is_never_refused() {
        for game in GameKind::ALL {
            for (index, setting) in game.settings().iter().enumerate() {
                let Values::Range { min, max, .. } = setting.values else { continue };
                let mut setup = Setup::new(game);
                let mut seen = Vec::new();
                for up in [[true; 100], [false; 100]].concat() {
                    if let Some(RoomCommand::Configure { settings: Some(changes), .. }) =
                        (Sheet { setup: &setup, seat: None }).step(index + 1, up)
                    {
                        setup = setup.with(&changes).unwrap();
                        seen.push(changes[setting.name].clone());
                    }
                }
                assert!(seen.contains(&max.into()) && seen.contains(&min.into()), "{seen:?}");
            }
        }
    }
}
