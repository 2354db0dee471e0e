//! Notices about changes to the room that the screen may not otherwise show.

use photofinish_protocol::{Action, Player, limits::SEATS};

use crate::{
    client::{Role, Snapshot},
    text::{Lang, display_name, texts},
};

texts! {
    guest_mid_game()
        "A game is under way. You will have a seat in the next one.",
        "Une partie est en cours. Vous aurez une place à la prochaine.";
    guest_room_full()
        "The room is full. You will have a seat when one is free.",
        "Le salon est complet. Vous aurez une place dès qu’il s’en libère une.";
    guest_has_namesake(name)
        "{name} already has a seat. If that is you, ask the host for it. If not, use another name.",
        "{name} a déjà une place. Si c’est vous, demandez-la à l’hôte. Sinon, changez de nom.";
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
    let Role::Guest(me) = first.role else { return None };
    let room = &first.view.room;
    let me = room.waiting.iter().find(|guest| guest.id == me);
    let namesake = me.and_then(|me| room.players.iter().find(|it| it.name.reads_as(&me.name)));
    Some(match namesake {
        Some(absent) => lang.guest_has_namesake(display_name(&absent.name)),
        None if room.players.len() >= SEATS => lang.guest_room_full(),
        None => lang.guest_mid_game(),
    })
}

/// Everything that has changed for somebody in the room.
pub fn on_change(old: &Snapshot, new: &Snapshot, lang: Lang) -> Vec<String> {
    let (me, before, room) = (new.role.player(), &old.view.room, &new.view.room);
    let mut notices = Vec::new();
    notices.extend((old.role != new.role && me.is_some()).then(|| lang.now_seated()));
    let others = before.players.iter().filter(|it| Some(it.id) != me);
    notices.extend(others.filter_map(|was| of_player(was, new, lang)));
    let host = room.host.filter(|_| room.host != before.host).and_then(|host| room.player(host));
    notices.extend(host.map(|host| match Some(host.id) == me {
        true => lang.now_host(),
        false => lang.new_host(display_name(&host.name)),
    }));
    if room.locked != before.locked {
        notices.push(if room.locked { lang.now_locked() } else { lang.now_unlocked() });
    }
    if room.watchers > before.watchers && new.view.can(Action::RemoveWatchers) {
        notices.push(lang.new_watcher(room.watchers));
    }
    if new.view.can(Action::GiveSeat) && !old.view.can(Action::GiveSeat) {
        notices.extend(room.waiting.first().map(|it| lang.guest_could_sit(display_name(&it.name))));
    }
    notices
}

fn of_player(was: &Player, new: &Snapshot, lang: Lang) -> Option<String> {
    let name = display_name(&was.name);
    Some(match new.view.room.players.iter().find(|it| it.id == was.id) {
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
