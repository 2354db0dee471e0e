//! Notices about changes to the room that the screen may not otherwise show.

use photofinish_protocol::{Action, limits::SEATS};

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

/// The notice for the most important change, if this is a player's screen.
pub fn on_change(old: &Snapshot, new: &Snapshot, lang: Lang) -> Option<String> {
    let (me, before, room) = (new.role.player()?, &old.view.room, &new.view.room);
    if old.role != new.role {
        return Some(lang.now_seated());
    }
    match room.host.filter(|_| room.host != before.host) {
        Some(host) if host == me => return Some(lang.now_host()),
        Some(host) => return Some(lang.new_host(display_name(&room.player(host)?.name))),
        None => {}
    }
    if room.locked != before.locked {
        return Some(if room.locked { lang.now_locked() } else { lang.now_unlocked() });
    }
    let was_here = |id| before.player(id).is_some_and(|it| it.connected);
    let dropped = room.players.iter().find(|it| !it.connected && was_here(it.id));
    if let Some(dropped) = dropped.filter(|_| new.view.can(Action::StandIn)) {
        return Some(lang.has_dropped(display_name(&dropped.name)));
    }
    if room.watchers > before.watchers && new.view.can(Action::RemoveWatchers) {
        return Some(lang.new_watcher(room.watchers));
    }
    let guest = room.waiting.first().filter(|_| !old.view.can(Action::GiveSeat))?;
    new.view.can(Action::GiveSeat).then(|| lang.guest_could_sit(display_name(&guest.name)))
}
