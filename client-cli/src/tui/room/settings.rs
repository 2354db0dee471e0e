//! The lobby's editor of settings, built from the protocol's tables.

use std::time::Duration;

use photofinish_protocol::{
    Forecast, GameKind, PlayerId, RoomCommand, Setup,
    settings::{Changes, LAG_CAP, Setting, Values},
};
use serde_json::{Value, json};

use crate::{
    text::{Lang, setting_texts, texts},
    tui::game_info,
};

texts! {
    settings() "settings", "réglages";
    game_label() "Game", "Jeu";
    not_set() "none", "rien";
    like_the_room(value) "{value}, like the room", "{value}, comme le salon";
    yes() "yes", "oui";
    no() "no", "non";
}

setting_texts! { shared_setting_text {
    "lag_cap_ms" => "Lag cap", "Latence compensée",
        "The most network delay that is taken off anybody’s reaction time.",
        "Le plus grand retard réseau que l’on déduit d’un temps de réaction.";
}}

pub struct SettingLine {
    pub label: String,
    pub value: String,
    pub meaning: String,
}

/// The settings of `seat`, or else a line for the game followed by the room's settings.
/// Variants have a page of their own, and no line here.
#[derive(Clone, Copy)]
pub struct SettingsList<'a> {
    pub setup: &'a Setup,
    pub seat: Option<PlayerId>,
}

impl SettingsList<'_> {
    /// One item for each line. `None` is the line that chooses the game.
    fn settings(self) -> Vec<Option<Setting>> {
        let kind = self.setup.kind();
        match self.seat {
            Some(_) => kind.seat_settings().iter().map(|it| Some(it.setting)).collect(),
            None => {
                let variants = game_info(kind).variants;
                let is_listed =
                    |it: &Setting| variants.iter().all(|other| other.setting != it.name);
                let listed = kind.settings().iter().copied().filter(is_listed);
                [None].into_iter().chain(listed.map(Some)).collect()
            }
        }
    }

    pub fn line_count(self) -> usize {
        self.settings().len()
    }

    /// Whether a player may change this line of their own seat.
    pub fn is_own(self, line: usize) -> bool {
        self.setup.kind().seat_settings().get(line).is_some_and(|it| it.own)
    }

    /// Null if the seat does not override the setting.
    fn value(self, name: &str) -> Value {
        let all = &json!(self.setup)["settings"];
        let own = self.seat.map_or(all, |seat| &all["seats"][seat.to_string()]);
        own[name].clone()
    }

    /// The room's value, which a seat uses unless it overrides it. Null in the room's own list.
    fn room_value(self, name: &str) -> Value {
        self.seat.map_or(Value::Null, |_| Self { seat: None, ..self }.value(name))
    }

    /// Whether a setting of the room differs from a new room's.
    pub fn is_changed(self, name: &str) -> bool {
        let usual = SettingsList { setup: &Setup::new(self.setup.kind()), seat: None }.value(name);
        self.value(name) != usual
    }

    pub fn lines(self, lang: Lang) -> Vec<SettingLine> {
        let info = game_info(self.setup.kind());
        let line = |setting: Option<Setting>| match setting {
            Some(setting) => self.line(setting.name, lang),
            None => {
                let (value, meaning) = (info.title.into(), (info.summary)(lang));
                SettingLine { label: lang.game_label(), value, meaning }
            }
        };
        self.settings().into_iter().map(line).collect()
    }

    pub fn line(self, name: &str, lang: Lang) -> SettingLine {
        let kind = self.setup.kind();
        let [label, meaning] = setting_text(kind, name, lang).unwrap_or([name, ""]).map(Into::into);
        let value = match (self.value(name), self.room_value(name)) {
            (Value::Null, Value::Null) if self.seat.is_some() => lang.not_set(),
            (Value::Null, room_value) if self.seat.is_some() => {
                lang.like_the_room(value_text(kind, name, &room_value, lang))
            }
            (own, _) => value_text(kind, name, &own, lang),
        };
        SettingLine { label, value, meaning }
    }

    /// How long the game would take at each pace, if this is the line that sets the pace.
    pub fn lengths(self, line: usize, forecast: &Forecast, lang: Lang) -> Option<String> {
        let name = (*self.settings().get(line)?).filter(|it| it.name == "pace")?.name;
        let length = |(pace, minutes): (&String, &u32)| {
            format!("{} {minutes} min", value_text(self.setup.kind(), name, &json!(pace), lang))
        };
        Some(forecast.minutes_by_pace.iter().map(length).collect::<Vec<_>>().join(" · "))
    }

    /// The values that the seat overrides, in a few words.
    pub fn summary(self, lang: Lang) -> String {
        let own = self.settings().into_iter().flatten().map(|it| (it.name, self.value(it.name)));
        let own = own.filter(|(_, value)| !value.is_null());
        own.map(|(name, value)| value_text(self.setup.kind(), name, &value, lang))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// The command that moves a line's value one step, unless it is at the end of its range.
    pub fn step(self, line: usize, up: bool) -> Option<RoomCommand> {
        let Some(setting) = *self.settings().get(line)? else {
            let game = neighbour(&GameKind::ALL, |&game| game == self.setup.kind(), up);
            return Some(RoomCommand::Configure { game, settings: None });
        };
        self.step_setting(setting, up)
    }

    /// The command that turns a variant on or off.
    pub fn switch(self, name: &str) -> Option<RoomCommand> {
        self.step_setting(*self.setup.kind().settings().iter().find(|it| it.name == name)?, true)
    }

    fn step_setting(self, Setting { name, values }: Setting, up: bool) -> Option<RoomCommand> {
        let (own, room_value) = (self.value(name), self.room_value(name));
        let old = if own.is_null() { &room_value } else { &own };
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
        let new = if new == room_value { Value::Null } else { new };
        (new != own).then(|| match self.seat {
            Some(_) => {
                RoomCommand::ConfigureSeat { player: self.seat, settings: single_change(name, new) }
            }
            None => set(name, new),
        })
    }

    /// The setup that a command from [`Self::step`] leads to.
    pub fn after(self, command: &RoomCommand) -> Option<Setup> {
        match command {
            RoomCommand::Configure { game: Some(game), settings } => {
                Setup::new(*game).with(&settings.clone().unwrap_or_default()).ok()
            }
            RoomCommand::Configure { settings, .. } => self.setup.with(settings.as_ref()?).ok(),
            RoomCommand::ConfigureSeat { player, settings } => {
                let mut setup = self.setup.clone();
                setup.change_seat((*player)?, settings, true).ok().map(|_| setup)
            }
            _ => None,
        }
    }

    fn can_unset(self, name: &str) -> bool {
        let unset = single_change(name, Value::Null);
        match self.seat {
            Some(seat) => self.setup.clone().change_seat(seat, &unset, true).is_ok(),
            None => self.setup.with(&unset).is_ok(),
        }
    }
}

fn single_change(name: &str, value: Value) -> Changes {
    Changes::from_iter([(name.into(), value)])
}

pub fn set(name: &str, value: Value) -> RoomCommand {
    RoomCommand::Configure { game: None, settings: Some(single_change(name, value)) }
}

fn neighbour<T: Copy>(choices: &[T], is_current: impl Fn(&T) -> bool, up: bool) -> Option<T> {
    let at = choices.iter().position(is_current)?;
    Some(choices[(at + if up { 1 } else { choices.len() - 1 }) % choices.len()])
}

fn value_text(game: GameKind, name: &str, value: &Value, lang: Lang) -> String {
    (game_info(game).value_text)(name, value, lang).unwrap_or_else(|| {
        match (value, value.as_u64()) {
            (_, Some(ms)) if name == LAG_CAP.name => format!("{ms} ms"),
            (_, Some(ms)) if name.ends_with("_ms") => lang.seconds(Duration::from_millis(ms)),
            (_, Some(seconds)) if name.ends_with("_s") => format!("{seconds} s"),
            (Value::Bool(true), _) => lang.yes(),
            (Value::Bool(false), _) => lang.no(),
            (Value::String(choice), _) => choice.clone(),
            _ => value.to_string(),
        }
    })
}

fn setting_text(game: GameKind, name: &str, lang: Lang) -> Option<[&'static str; 2]> {
    (game_info(game).setting_text)(name, lang).or_else(|| shared_setting_text(name, lang))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_and_every_choice_has_its_text() {
        for game in GameKind::ALL {
            let of_seats = game.seat_settings().iter().map(|it| &it.setting);
            for &Setting { name, values } in game.settings().iter().chain(of_seats) {
                assert!(setting_text(game, name, Lang::Fr).is_some(), "{name}");
                let Values::Choice { of } = values else { continue };
                assert!(
                    of.iter().all(|&it| value_text(game, name, &it.into(), Lang::Fr) != it),
                    "{of:?}"
                );
            }
        }
    }

    #[test]
    fn stepping_reaches_both_ends_of_each_range_and_is_never_refused() {
        for game in GameKind::ALL {
            for &setting in game.settings() {
                let Values::Range { min, max, .. } = setting.values else { continue };
                let mut setup = Setup::new(game);
                let mut seen = Vec::new();
                for up in [[true; 100], [false; 100]].concat() {
                    if let Some(RoomCommand::Configure { settings: Some(changes), .. }) =
                        (SettingsList { setup: &setup, seat: None }).step_setting(setting, up)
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
