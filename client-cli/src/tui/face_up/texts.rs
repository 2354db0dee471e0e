//! Face Up's texts, in English and French. The calls are in French in both.

use photofinish_protocol::face_up::{Call, Pile};

use crate::text::{texts, texts_by};

texts! {
    face_up_summary()
        "Three clues describe one suspect: be the first to point at them.",
        "Trois indices, un seul suspect : désignez-le avant les autres.";

    race_number(number, total) "Race {number}/{total}", "Course {number}/{total}";
    replay_tag() "rerun", "redif";
    get_ready(seconds) "Get ready… {seconds}", "Préparez-vous… {seconds}";
    wanted() "Wanted!", "On recherche !";
    find_suspect() "Find this suspect!", "Qui est-ce ?";
    how_to_claim() "Click, or type its letter and digit.", "Cliquez, ou tapez lettre et chiffre.";
    which_row(letter) "{letter}… and the digit?", "{letter}… et le chiffre ?";
    which_column(digit) "{digit}… and the letter?", "{digit}… et la lettre ?";
    claim_pending(place) "{place}! Judging…", "{place} ! On vérifie…";
    claim_taken(place) "{place} is noted!", "{place} : c’est noté !";
    handicap_left(time) "Handicap {time}", "Handicap {time}";
    recorded_tag() "recording", "enregistré";
    wrong_call() "Wrong suspect!", "Mauvais suspect !";
    locked_out(time) "Wait {time}", "Attendez {time}";
    forfeited(place) "You forfeit {place}.", "Vous perdez {place}.";
    forfeit_tag(place) "loses {place}", "perd {place}";

    you_got_it() "You got it!", "Bien vu !";
    you_were_robbed() "That one was yours!", "C’était le vôtre !";
    beaten_by(ms) "Beaten by {ms}\u{a0}ms.", "Raté de {ms}\u{a0}ms.";
    second_round() "Round 2: the clues are shuffled.", "Manche 2 : on rebat les indices.";
    last_race_run() "That was the last race!", "C’était la dernière course !";
    pick_a_pile() "Yours! Which clue is drawn again? Type its digit.",
        "Bien vu ! Quel indice repiocher ? Tapez son chiffre.";
    winner_is_picking() "The winner picks a clue…", "Le gagnant choisit un indice…";

    arrests(name, place) "{name} arrests {place}.", "{name} arrête {place}.";
    steals(name, place, robbed) "{name} takes {place} from {robbed}.",
        "{name} prend {place} à {robbed}.";
    keeps(name, place) "{name} keeps {place}.", "{name} garde {place}.";
    photo_finish() "Photo finish", "Photo-finish";
    timing_heading() "reaction  lag ", "réaction lat. ";
    capped_key() "> more lag than the cap", "> latence au-delà du plafond";
    unusual_key() "? far more lag than usual", "? latence inhabituelle";

    result_headings() "suspects|steals|defences|wrong| best|median",
        "suspects|vols|défenses|erreurs|record|médiane";
    short_result_headings() "cards|steals|def.|wrong| best|median",
        "cartes|vols|déf.|ratés|record|médian";
    results_key() "Times are in ms, with lag taken off. A median needs a time in most races.",
        "Temps en ms, latence déduite. Sans temps dans assez de courses, pas de médiane.";

    rules_race(suspects)
        "Three clues show a top, a middle and a bottom. Exactly one of the {suspects} suspects has all \
         three. Be the first to point: click the face, or type the letter and the digit under \
         it, in either order.",
        "Trois indices montrent un haut, un milieu et un bas. Un seul des {suspects} suspects a les \
         trois. Désignez-le avant les autres : cliquez sur lui, ou tapez la lettre et le chiffre \
         écrits dessous, dans n’importe quel ordre.";
    rules_calls()
        "A suspect on the table is yours: « Haut les mains ! » (hands up). One held by another \
         player is stolen: « Transfert de Prisonnier ! » (prisoner transfer). One of your own is \
         defended: « En prison ! » (off to jail).",
        "Un suspect libre est à vous : « Haut les mains ! ». Celui d’un autre joueur se vole : \
         « Transfert de Prisonnier ! ». Le vôtre se défend : « En\u{a0}prison ! ».";
    rules_game(races)
        "A wrong call locks you out for a moment. One clue is replaced after each race, \
         sometimes by its twin. After {races} races, the most suspects wins.",
        "Une erreur vous met un moment hors course. Un indice est remplacé après chaque course, \
         parfois par son jumeau. Après {races} courses, qui détient le plus de suspects gagne.";
    rules_memory()
        "Memory: a card that is won turns face down. Remember where it lies.",
        "Mémoire : une carte gagnée se retourne. Retenez sa place.";
    rules_timing()
        "The quicker hand wins, whoever’s tap arrives first. Each player is timed from when the \
         clues reach their screen, and their network lag is taken off, up to the room’s cap.",
        "La main la plus vive gagne, même si sa réponse arrive après. Chacun est chronométré \
         depuis que les indices sont sur son écran, latence déduite jusqu’au plafond du salon.";
    rules_finish()
        "The photo finish gives each reaction, and the network lag that was taken off it: \
         ★\u{a0}won, ✗\u{a0}wrong, »\u{a0}after the verdict, !\u{a0}under 150 ms, \
         +\u{a0}with a handicap, \
         –\u{a0}no lag credited, >\u{a0}more lag than the cap, ?\u{a0}far more lag than usual.",
        "La photo-finish donne chaque réaction et la latence qui en a été déduite : \
         ★\u{a0}gagné, ✗\u{a0}erreur, »\u{a0}après le verdict, !\u{a0}moins de 150 ms, \
         +\u{a0}handicap compris, \
         –\u{a0}rien de déduit, >\u{a0}latence au-delà du plafond, ?\u{a0}latence inhabituelle.";
}

texts_by! {
    call_meaning(Call) {
        Call::HautLesMains => "Hands up!", "Arrestation";
        Call::TransfertDePrisonnier => "Prisoner transfer!", "Vol";
        Call::EnPrison => "Off to jail!", "Défense";
    }
    pile_picked(Pile) {
        Pile::Top => "The top is drawn again.", "On repioche le haut.";
        Pile::Middle => "The middle is drawn again.", "On repioche le milieu.";
        Pile::Bottom => "The bottom is drawn again.", "On repioche le bas.";
    }
}

pub fn call_text(call: Call) -> &'static str {
    match call {
        Call::HautLesMains => "« Haut les mains ! »",
        Call::TransfertDePrisonnier => "« Transfert de Prisonnier ! »",
        Call::EnPrison => "« En prison ! »",
    }
}
