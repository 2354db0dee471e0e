//! The texts and the warning for Face Up's settings in the lobby.

use std::time::Duration;

use photofinish_protocol::{Action, Setup, face_up::NextClue};
use serde_json::Value;

use crate::{
    client::Snapshot,
    text::{Lang, setting_texts, texts},
};

texts! {
    drawn() "drawn at random", "tiré au sort";
    winner_picks() "the winner picks", "au choix du gagnant";
    suggest_forfeit()
        "Turn Forfeit on: when the winner picks the clue, blind guesses pay too well.",
        "Activez le gage : quand le gagnant choisit, répondre au hasard paie trop.";
}

setting_texts! { setting_text {
    "pause_ms" => "Pause between races", "Pause entre courses",
        "Give or take a fifth, so that nobody can time the next clues.",
        "À un cinquième près, pour que personne ne devine l’instant des indices.";
    "lockout_ms" => "Lockout", "Pénalité",
        "How long a wrong call keeps you out of the race.",
        "Le temps passé hors course après une erreur.";
    "forfeit" => "Forfeit", "Gage",
        "A wrong call also sends your latest suspect back to the table.",
        "Une erreur renvoie aussi votre dernier suspect sur la table.";
    "next_clue" => "Next clue", "Indice suivant",
        "Which clue is drawn again: one at random, or the one that the winner picks.",
        "L’indice que l’on repioche : au hasard, ou au choix du gagnant de la course.";
    "lineup" => "Junior", "Junior",
        "12 large suspects and 18 races, for small children or a first game.",
        "12 grands suspects et 18 courses, pour les petits ou une première partie.";
    "memory" => "Memory", "Mémoire",
        "A card that is won turns face down: steal it or defend it from memory.",
        "Une carte gagnée se retourne : volez-la ou défendez-la de mémoire.";
    "keep_even" => "Keep it even", "Équilibre",
        "After each game, the quicker players get a handicap that everybody sees.",
        "Après chaque partie, les plus rapides reçoivent un handicap, au vu de tous.";
    "handicap_ms" => "Handicap", "Handicap",
        "Added to each of this player’s reactions, for all to see.",
        "S’ajoute à chaque réaction de ce joueur, au vu de tous.";
}}

pub fn value_text(name: &str, value: &Value, lang: Lang) -> Option<String> {
    Some(match name {
        "handicap_ms" => format!("+{}", lang.seconds(Duration::from_millis(value.as_u64()?))),
        "lineup" if value == "junior" => lang.yes(),
        "lineup" => lang.no(),
        "next_clue" if value == "drawn" => lang.drawn(),
        "next_clue" if value == "winner" => lang.winner_picks(),
        _ => return None,
    })
}

pub fn warning(room: &Snapshot, _has_colour: bool, lang: Lang) -> Option<String> {
    let Setup::FaceUp(settings) = &room.view.room.setup else { return None };
    let rewards_guesses = settings.next_clue == NextClue::Winner && !settings.forfeit;
    (rewards_guesses && room.view.can(Action::Configure)).then(|| lang.suggest_forfeit())
}
