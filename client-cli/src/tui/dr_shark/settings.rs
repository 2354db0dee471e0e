//! The texts and the warning for Dr. Shark's settings in the lobby.

use photofinish_protocol::{Action, RoomView, Setup, dr_shark::Touch};
use serde_json::Value;

use crate::{
    client::Snapshot,
    text::{Lang, setting_texts, texts},
};

texts! {
    no_limit() "no limit", "sans limite";
    team_number(number) "team {number}", "équipe {number}";
    by_players() "by the number of players", "selon le nombre de joueurs";
    in_turns() "in turns", "tour à tour";
    all_together() "together", "ensemble";
    blind() "blind", "à tâtons";
    clear() "clear", "net";
    clear_for_no_colour()
        "Without colour, textures are hard to feel: set Touch to clear for your seat.",
        "Sans couleur, les textures se lisent mal : réglez votre toucher sur « net ».";
    ask_for_clear()
        "Without colour, textures are hard to feel: ask the host for a clear touch.",
        "Sans couleur, les textures se lisent mal : demandez le toucher net à l’hôte.";
}

setting_texts! { setting_text {
    "pace" => "Pace", "Rythme",
        "Together, everybody dives at once. In turns, the others wait.",
        "Ensemble, tous plongent à la fois. Tour à tour, les autres attendent.";
    "search_s" => "Search time", "Temps de fouille",
        "How long one search of the pool lasts.", "La durée d’une fouille.";
    "think_s" => "Thinking time", "Temps de réflexion",
        "How long a spy has to decide. Below the shortest, there is no limit.",
        "Le temps laissé à un espion pour décider. Au plus bas : sans limite.";
    "teams" => "Teams", "Équipes",
        "Play in teams rather than each alone.", "Jouer en équipes plutôt que seul.";
    "touch" => "Touch", "Toucher",
        "Whether pieces are felt blind, or shown clearly under the hand.",
        "Les pièces se devinent à tâtons, ou se voient nettement sous la main.";
    "rounds" => "Rounds", "Manches",
        "How many rounds the game lasts.", "Le nombre de manches de la partie.";
    "lag_cap_ms" => "Lag cap", "Latence compensée",
        "The longest that the CLAP waits for a move sent in time over a slow link.",
        "Le CLAP attend au plus ce délai un geste parti à temps sur une ligne lente.";
    "team" => "Team", "Équipe",
        "Two who name the same team play together. The others fill the gaps.",
        "Deux joueurs qui choisissent la même équipe jouent ensemble.";
}}

pub fn value_text(name: &str, value: &Value, lang: Lang) -> Option<String> {
    Some(match name {
        _ if value.is_null() => lang.by_players(),
        "pace" if value == "turns" => lang.in_turns(),
        "pace" if value == "together" => lang.all_together(),
        "team" => lang.team_number(value),
        "think_s" if value == 0 => lang.no_limit(),
        "touch" if value == "blind" => lang.blind(),
        "touch" if value == "clear" => lang.clear(),
        _ => return None,
    })
}

/// A third team needs six spies. Two are offered to fewer than four, since friends may yet come.
pub fn suits_room(name: &str, value: &Value, room: &RoomView) -> bool {
    let teams = (room.players.len() as u64 / 2).max(2);
    name != "team" || value.as_u64().is_none_or(|team| team <= teams)
}

pub fn warning(room: &Snapshot, has_colour: bool, lang: Lang) -> Option<String> {
    let Setup::DrShark(settings) = &room.view.room.setup else { return None };
    let own = settings.seats.get(&room.role.player()?).and_then(|seat| seat.touch);
    let is_host = room.view.can(Action::Configure);
    (!has_colour && own.unwrap_or(settings.touch) == Touch::Blind)
        .then(|| if is_host { lang.clear_for_no_colour() } else { lang.ask_for_clear() })
}
