//! Notices about changes to the room that the screen may not otherwise show.

use photofinish_games::Game;
use photofinish_protocol::{Action, PersonStatus, Phase, Player, Wait};

use super::{people_menu, roster};
use crate::{
    client::{Role, Snapshot},
    text::{Lang, display_name, texts},
};

texts! {
    guest_mid_game()
        "A game is under way. You will have a seat in the next one.",
        "Une partie est en cours. Vous aurez une place à la prochaine.";
    guest_room_full()
        "Every seat is taken. Those who wait take turns with the others.",
        "Toutes les places sont prises. Ceux qui attendent jouent à tour de rôle.";
    host_is_asked(name)
        "The host is asked whether you are {name}. / chat, j another name.",
        "L’hôte doit confirmer que vous êtes {name}. / discuter, j autre nom.";
    press_to_answer() "Press\u{a0}o.", "Tapez\u{a0}o.";
    now_recognised() "Welcome back.", "Bon retour parmi nous.";
    new_tv() "A TV is watching. To allow it the history, press m.", "Une télé regarde. Pour lui ouvrir l’historique, tapez m.";
    guest_could_sit(name)
        "{name} is waiting. Press g to give them an absent player’s seat.",
        "{name} attend. Tapez g pour lui donner la place d’un absent.";
    now_seated() "You have a seat now.", "Vous avez maintenant une place.";
    now_host() "You are the host now.", "Vous êtes maintenant l’hôte.";
    new_host(name) "{name} is the host now.", "{name} est maintenant l’hôte.";
    no_longer_here(name) "{name} is no longer in the room.", "{name} n’est plus dans le salon.";
    seat_taken_over(name, former) "{name} now has the seat of {former}.", "{name} reprend la place de {former}.";
    stand_in_begins(name) "A bot plays for {name}.", "Un robot joue pour {name}.";
    is_back(name) "{name} is back.", "{name} est de retour.";
    now_locked() "The room is locked: nobody new can come in.", "Le salon est verrouillé : plus personne n’entre.";
    now_unlocked() "The room is open again.", "Le salon est rouvert.";
    new_watcher(count) "{count} watching. To send them out, press m.", "Spectateurs : {count}. Pour les faire sortir, tapez m.";
    has_dropped(name) "{name} has dropped. A bot can stand in: press m.", "{name} a décroché. Un robot peut suppléer : tapez m.";
}

/// Why somebody who has just come in has no seat.
pub fn on_arrival(first: &Snapshot, lang: Lang) -> Option<String> {
    match first.waits_for()? {
        Wait::GameEnd => Some(lang.guest_mid_game()),
        Wait::FreeSeat => Some(lang.guest_room_full()),
        Wait::Host => None,
    }
}

/// What stays on the screen until the host has answered, for the host and for the guest.
pub fn open_question(room: &Snapshot, lang: Lang) -> Option<String> {
    if let Some(guest) = people_menu::guest_to_recognise(room) {
        return Some(format!(
            "{} {}",
            lang.same_question(display_name(&guest.name)),
            lang.press_to_answer()
        ));
    }
    let me = room.guest().filter(|me| me.waits_for == Some(Wait::Host))?;
    Some(lang.host_is_asked(display_name(&me.name)))
}

/// Everything that has changed for somebody in the room.
pub fn on_change(old: &Snapshot, new: &Snapshot, lang: Lang) -> Vec<String> {
    let (me, before, room) = (new.role.player(), &old.view.room, &new.view.room);
    let mut notices = Vec::new();
    if matches!(old.role, Role::Guest(_)) && me.is_some() {
        notices.push(lang.now_recognised());
    } else if old.guest().is_some() && room.players.iter().any(|player| Some(player.id) == me) {
        notices.push(lang.now_seated());
    }
    let others = before.players.iter().filter(|it| Some(it.id) != me);
    notices.extend(others.filter_map(|was| of_player(was, new, lang)));
    let host = room.host.filter(|_| room.host != before.host);
    notices.extend(host.and_then(|host| match Some(host) == me {
        true => Some(lang.now_host()),
        false => Some(lang.new_host(display_name(roster::name_of(room, host)?))),
    }));
    if room.locked != before.locked {
        notices.push(if room.locked { lang.now_locked() } else { lang.now_unlocked() });
    }
    let waiting_tvs = |room: &Snapshot| room.view.room.tvs.iter().filter(|tv| !tv.allowed).count();
    if room.tvs.len() > before.tvs.len()
        && waiting_tvs(new) > waiting_tvs(old)
        && new.view.can(Action::AllowTv)
    {
        notices.push(lang.new_tv());
    } else if room.watchers > before.watchers && new.view.can(Action::RemoveWatchers) {
        notices.push(lang.new_watcher(room.watchers));
    }
    if people_menu::guests_to_seat(old).next().is_none() {
        let guest = people_menu::guests_to_seat(new).next();
        notices.extend(guest.map(|it| lang.guest_could_sit(display_name(&it.name))));
    }
    notices
}

fn of_player(was: &Player, new: &Snapshot, lang: Lang) -> Option<String> {
    let name = display_name(&was.name);
    Some(match new.view.room.players.iter().find(|it| it.id == was.id) {
        None if has_only_lost_seat(was, new) => return None,
        None => lang.no_longer_here(name),
        Some(is) if is.name != was.name => lang.seat_taken_over(display_name(&is.name), name),
        Some(is) if is.stand_in.is_some() && was.stand_in.is_none() => lang.stand_in_begins(name),
        Some(is) if is.connected && was.stand_in.is_some() => lang.is_back(name),
        Some(is) if was.connected && !is.connected && new.view.can(Action::StandIn) => {
            lang.has_dropped(name)
        }
        Some(_) => return None,
    })
}

/// True of a person who sits out or waits, and of a bot that has made way for people.
fn has_only_lost_seat(player: &Player, new: &Snapshot) -> bool {
    let room = &new.view.room;
    match room.people.iter().find(|person| person.id == player.id) {
        Some(person) => person.status != PersonStatus::Gone,
        None => {
            let is_full = room.will_play.len() >= Game::most_players(&room.setup);
            player.bot.is_some() && room.phase != Phase::Playing && is_full
        }
    }
}
