//! The room screen's texts, in English and French.

use photofinish_protocol::{BotLevel, Length, Pause, Score};

use crate::text::{Lang, texts, texts_by};

texts! {
    heading(code) "PHOTOFINISH  ·  Room {code}", "PHOTOFINISH  ·  Salon {code}";
    solo_heading(game) "PHOTOFINISH  ·  {game} against the clock", "PHOTOFINISH  ·  {game} contre la montre";
    solo_again() "again", "rejouer";
    give_up_title() "Give up this run?", "Abandonner cette partie ?";
    practice_key() "practise", "essai";
    invite() "Invite friends:", "Pour inviter :";
    locked_link() "Locked to newcomers:", "Fermé aux nouveaux :";
    local_link()
        "The link works on this computer only. For friends, run the server with --share.",
        "Le lien ne marche que sur cet ordinateur. Lancez le serveur avec --share.";
    home_link()
        "Link for this network only. For a public one, run the server with --share.",
        "Lien pour ce réseau seulement. Pour un lien public : serveur lancé avec --share.";
    games_won(wins) "wins {wins}", "vict. {wins}";
    players(count, most) "Players {count}/{most}", "Joueurs {count}/{most}";
    round_trip() "round trip", "aller-retour";
    free_seat() "free seat", "place libre";
    host() "host", "hôte";
    locked() "locked", "verrouillé";
    seat_keys(keys) "{keys} a seat’s settings", "{keys} régler une place";
    seat_of(name) "Only for {name}", "Seulement pour {name}";
    teams_are() "Teams:", "Équipes :";
    versus() "against", "contre";
    several_rounds(rounds, minutes) "{rounds} rounds, about {minutes} min", "{rounds} manches, env. {minutes} min";
    one_round(minutes) "1 round, about {minutes} min", "1 manche, env. {minutes} min";
    short_game(length) "Press c for a short game: {length}.", "Tapez c pour une partie courte : {length}.";
    last_game(link) "Last game: {link}", "Dernière partie : {link}";
    last_game_in_history() "Press h for the last game, and the history.", "Tapez h pour la dernière partie, et l’historique.";
    over_cap(ms, cap)
        "A round trip of {ms} ms is over the lag cap. Press + to raise it to {cap} ms.",
        "Un aller-retour de {ms} ms dépasse le plafond. Tapez + pour passer à {cap} ms.";
    over_cap_told(ms)
        "A round trip of {ms} ms is over the lag cap: that player starts a little behind.",
        "Un aller-retour de {ms} ms dépasse le plafond : ce joueur part en retard.";

    start() "start", "lancer";
    rematch() "rematch", "revanche";
    add_bot() "add a bot", "robot";
    remove() "remove", "retirer";
    give_seat() "give a seat", "donner une place";
    rules() "rules", "règles";
    pause() "pause", "pause";
    resume() "resume", "reprendre";

    host_starts(name) "Waiting for {name} to start.", "{name} va lancer la partie.";
    watcher_count(count) "{count} watching", "spectateurs : {count}";
    guest_waits() "Every seat is taken. You watch until it is your turn.", "Toutes les places sont prises. Vous regardez en attendant votre tour.";
    press_to_play() "Press j to play.", "Tapez j pour jouer.";
    now_muted() "Muted, here and in other rooms. Undo it in the menu: m.", "Discussion masquée, ici et ailleurs. Pour la revoir : m.";
    stand_in_key() "have a bot stand in", "faire suppléer par un robot";
    chat_key() "chat", "discuter";
    tally() "Wins:", "Victoires :";
    cut_short() "The host ended this game early.", "L’hôte a arrêté cette partie avant la fin.";
    replay_link() "Replay:", "À revoir :";
    keeps_trying()
        "You will be let in as soon as it can be done. Press q to quit.",
        "Vous entrerez dès que possible. Tapez q pour quitter.";
    resting_advice()
        "One of them? Use the device that you played on, or your private link.",
        "C’est vous ? Prenez l’appareil sur lequel vous avez joué, ou votre lien privé.";
    partly_readable()
        "Part of this room is not shown. Update photofinish.",
        "Ce salon n’est pas affiché en entier. Mettez photofinish à jour.";
    waits_until_readable()
        "The room comes back here as soon as it can be shown. Press q to quit.",
        "Le salon reviendra ici dès qu’il pourra être affiché. Tapez q pour quitter.";
    muted_here() "Muted in this window. Undo it in the menu: m.", "Discussion masquée ici. Pour la revoir : m.";
    reconnecting() "Connection lost. Reconnecting…", "Connexion perdue. Reconnexion…";
    not_sent() "Not done: there is no connection.", "Rien n’est fait : pas de connexion.";
    started_while_writing()
        "The game has begun. Enter or Esc gives it the keys.",
        "La partie commence. Entrée ou Échap lui rend le clavier.";
    next_page() "next page", "page suivante";
    paused() "PAUSED", "PAUSE";

    quit_title() "Quit?", "Quitter ?";
    quit_keeping() "Quit, and keep my seat for later", "Quitter en gardant ma place";
    quit_leaving() "Leave, and give up my seat. My wins are kept", "Partir et libérer ma place. Mes victoires restent";
    go_on_later() "Quit, and finish this try later", "Quitter, et finir cet essai plus tard";
    give_up_try() "Give up this try", "Abandonner cet essai";
    stay() "Stay", "Rester";
    play_here() "Play here", "Jouer ici";
    just_quit() "Quit", "Quitter";
    add_bot_title() "Add a bot", "Ajouter un robot";
    remove_title() "Remove whom?", "Retirer qui ?";
    remove_question(name) "Remove {name} from the room?", "Retirer {name} du salon ?";
    give_seat_question(name) "Give that seat to {name} for good?", "Donner cette place à {name} pour de bon ?";
    whose_seat() "Give away whose seat?", "Donner la place de qui ?";
    seat_to_whom() "To whom?", "À qui ?";
    chat_and_menu_keys()
        "Press / to chat, and m for the menu, where the host has their commands.",
        "Tapez / pour discuter, et m pour le menu, où l’hôte a ses commandes.";
}

texts_by! {
    bot_level(BotLevel) {
        BotLevel::Easy => "easy bot", "robot facile";
        BotLevel::Normal => "normal bot", "robot moyen";
        BotLevel::Hard => "hard bot", "robot fort";
    }
    pause_reason(Pause) {
        Pause::Host => "The host has paused the game.", "L’hôte a mis la partie en pause.";
        Pause::NobodyConnected => "No player is connected.", "Aucun joueur n’est connecté.";
        Pause::Storage =>
            "The server cannot save. Play resumes when it can.",
            "Le serveur ne peut plus enregistrer. Patientez.";
    }
}

impl Lang {
    pub(super) fn length(self, Length { rounds, minutes }: Length) -> String {
        if rounds == 1 { self.one_round(minutes) } else { self.several_rounds(rounds, minutes) }
    }
}

/// Wins, out of games played.
pub fn wins(score: &Score) -> String {
    format!("{}/{}", score.wins.values().sum::<u32>(), score.played)
}
