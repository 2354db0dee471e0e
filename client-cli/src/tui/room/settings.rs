//! The lobby's editor of settings, built from the protocol's tables. Its first line is the game.

use std::time::Duration;

use photofinish_protocol::{GameKind, RoomCommand, Setup, settings::Values};
use serde_json::Value;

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
        "How long a spy has to decide. 0 is no limit.",
        "Le temps laissé à un espion pour décider. 0 : sans limite.";
    teams_label() "Teams", "Équipes";
    teams_meaning() "Play in teams rather than each alone.", "Jouer en équipes plutôt que seul.";
    touch_label() "Touch", "Toucher";
    touch_meaning()
        "Whether pieces are felt blind, or shown clearly under the hand.",
        "Les pièces se devinent à l’aveugle, ou se voient nettement sous la main.";
    rounds_label() "Rounds", "Manches";
    rounds_meaning() "How many rounds the game lasts.", "Le nombre de manches de la partie.";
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

pub fn line_count(setup: &Setup) -> usize {
    1 + setup.kind().settings().len()
}

pub fn lines(setup: &Setup, lang: Lang) -> Vec<Line> {
    let kind = setup.kind();
    let (value, meaning) = (game::title(kind).into(), game::pitch(kind, lang));
    let settings = kind.settings().iter().map(|setting| {
        let (label, meaning) =
            explain(setting.name, lang).unwrap_or_else(|| (setting.name.into(), String::new()));
        Line { label, value: show(setting.name, &value_of(setup, setting.name), lang), meaning }
    });
    [Line { label: lang.game_label(), value, meaning }].into_iter().chain(settings).collect()
}

/// The command that moves a line's value one step, unless it is at the end of its range.
pub fn step(setup: &Setup, line: usize, up: bool) -> Option<RoomCommand> {
    let Some(index) = line.checked_sub(1) else {
        let game = neighbour(&GameKind::ALL, |&game| game == setup.kind(), up);
        return Some(RoomCommand::Configure { game, settings: None });
    };
    let setting = setup.kind().settings().get(index)?;
    let old = value_of(setup, setting.name);
    let new: Value = match setting.values {
        Values::Flag => (old != true).into(),
        Values::Choice { of } => neighbour(of, |&word| old == word, up)?.into(),
        Values::Range { min, max, step } => {
            let (old, step) = (old.as_u64().unwrap_or(0), u64::from(step));
            let steps = if up { old / step + 1 } else { old.saturating_sub(1) / step };
            (steps * step).clamp(min.into(), max.into()).into()
        }
    };
    (new != old).then(|| set(setting.name, new))
}

pub fn set(name: &str, value: Value) -> RoomCommand {
    let settings = Some([(name.to_string(), value)].into_iter().collect());
    RoomCommand::Configure { game: None, settings }
}

fn neighbour<T: Copy>(ring: &[T], is_current: impl Fn(&T) -> bool, up: bool) -> Option<T> {
    let at = ring.iter().position(is_current)?;
    Some(ring[(at + if up { 1 } else { ring.len() - 1 }) % ring.len()])
}

fn value_of(setup: &Setup, name: &str) -> Value {
    serde_json::to_value(setup).map_or(Value::Null, |setup| setup["settings"][name].clone())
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
        (_, Some(ms)) if name.ends_with("_ms") => lang.seconds(Duration::from_millis(ms)),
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
        for setting in GameKind::ALL.into_iter().flat_map(GameKind::settings) {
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
                for (up, end) in [(true, max), (false, min)] {
                    for _ in 0..100 {
                        if let Some(RoomCommand::Configure { settings: Some(changes), .. }) =
                            step(&setup, index + 1, up)
                        {
                            setup = setup.with(&changes).unwrap();
                        }
                    }
                    assert_eq!(value_of(&setup, setting.name), end, "{}", setting.name);
                }
            }
        }
    }
}
