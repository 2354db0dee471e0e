//! The dialogs about a room's people: their list, what can be done to each, and the host's question
//! about a guest who gave a known name.

use photofinish_protocol::{Action, Guest, PersonStatus, PlayerId, RoomCommand, Wait};

use super::{
    dialog::{Dialog, DialogResult, send, send_if_confirmed, send_if_warned},
    roster::{self, Member},
};
use crate::{
    client::Snapshot,
    text::{Lang, display_name, texts},
    tui::layout::{shortened, width},
};

/// The columns that a line of a dialog has for its label.
const LABEL_COLUMNS: u16 = 71;

texts! {
    people_title() "People", "Membres";
    founder() "founder", "fondateur";
    sit_out_item() "Sit out the next games", "Passer les prochaines parties";
    sit_in_item() "Play the next games", "Jouer les prochaines parties";
    leave_out_item() "Leave out of the next games", "Écarter des prochaines parties";
    deal_in_item() "Deal in to the next game", "Inscrire à la prochaine partie";
    deal_in_away_item() "Deal in to the next game, though away", "Inscrire à la prochaine, malgré son absence";
    make_host_item() "Make the host…", "Nommer hôte…";
    hand_over_question(name) "Make {name} the host?", "Faire de {name} l’hôte ?";
    make_founder_item() "Make the founder…", "Nommer fondateur…";
    make_founder_question(name) "Give the room to {name}?", "Donner le salon à {name} ?";
    make_founder_warning()
        "They become its founder and its host. Only they can give it back.",
        "Cette personne en devient le fondateur et l’hôte. Elle seule pourra vous le rendre.";
    remove_member_item() "Remove…", "Retirer…";
    forget_item() "Forget…", "Oublier…";
    forget_question(name) "Forget {name}?", "Oublier {name} ?";
    forget_warning()
        "Their wins and records are erased, and their name leaves the history and the replays. \
         This cannot be undone.",
        "Ses victoires et ses records sont effacés, et son nom disparaît de l’historique et des \
         parties à revoir. C’est définitif.";
    forget_me_item() "Have the room forget me…", "Me faire oublier du salon…";
    forget_me_question() "Have the room forget you?", "Vous faire oublier du salon ?";
    forget_me_warning()
        "You leave it. Your wins and records are erased, and your name leaves the history and the \
         replays. This cannot be undone.",
        "Vous le quittez. Vos victoires et vos records sont effacés, et votre nom disparaît de \
         l’historique et des parties à revoir. C’est définitif.";
    move_item() "Move to another device…", "Passer sur un autre appareil…";
    move_question() "Show your private link?", "Afficher votre lien privé ?";
    move_warning()
        "Whoever opens it is you in this room, so let nobody else see this screen. It replaces any \
         earlier one.",
        "Qui l’ouvre devient vous dans ce salon : ne montrez cet écran à personne. Il remplace le \
         précédent.";
    same_question(name) "Is this the same {name}?", "Est-ce bien {name} ?";
    same_explained()
        "Somebody has given this name from a device that the room does not know. If it is them, \
         they get back their record and any seat. They can chat while they wait.",
        "Quelqu’un donne ce nom depuis un appareil que le salon ne connaît pas. Si c’est bien \
         cette personne, elle retrouve ses résultats et sa place. Elle peut discuter en attendant.";
    not_yet() "Not yet", "Pas encore";
    same_person() "Yes, let them in", "Oui, faire entrer";
    another_person() "No, they must choose another name", "Non, il lui faut un autre nom";
    back() "Back", "Retour";
}

/// The guest about whom this host is being asked.
pub fn guest_to_recognise(room: &Snapshot) -> Option<&Guest> {
    let guest = room.view.room.waiting.iter().find(|guest| guest.waits_for == Some(Wait::Host));
    guest.filter(|_| room.view.can(Action::Recognise))
}

pub fn recognise(guest: &Guest, lang: Lang) -> Dialog {
    let answer = |same| send(RoomCommand::Recognise { guest: guest.id, same });
    let choices = [
        (lang.not_yet(), DialogResult::Closed),
        (lang.same_person(), answer(true)),
        (lang.another_person(), answer(false)),
    ];
    Dialog::menu(lang.same_question(display_name(&guest.name)), choices)
        .explained(lang.same_explained())
}

pub fn list(room: &Snapshot, lang: Lang) -> Dialog {
    let view = &room.view.room;
    let choice = |member: Member| {
        let is = |role: Option<PlayerId>| role == Some(member.id);
        let tags = [
            Some(lang.standing(member.standing)),
            is(room.role.player()).then(|| lang.you()),
            is(view.host).then(|| lang.host()),
            is(view.founder).then(|| lang.founder()),
            member.bot.map(|level| lang.bot_level(level)),
        ];
        let (name, tags) = (display_name(member.name), Vec::from_iter(tags.into_iter().flatten()));
        let tags =
            shortened(&tags.join(", "), LABEL_COLUMNS.saturating_sub(width(&name) + 3).max(12));
        let label = format!("{} · {tags}", shortened(&name, LABEL_COLUMNS - 3 - width(&tags)));
        let back = (lang.back(), DialogResult::Rebuilt(list));
        let choices = actions(&member, room, lang).into_iter().chain([back]);
        (label, DialogResult::Open(Dialog::menu(name, choices)))
    };
    Dialog::menu(lang.people_title(), roster::members(view).map(choice)).following_room(list)
}

fn actions(member: &Member, room: &Snapshot, lang: Lang) -> Vec<(String, DialogResult)> {
    let view = &room.view;
    if room.role.player() == Some(member.id) {
        let own = [sit_out_or_in(room, lang), move_away(room, lang), forget_me(room, lang)];
        return own.into_iter().flatten().collect();
    }
    let status = view.room.people.iter().find(|it| it.id == member.id).map(|it| it.status);
    let (player, is_person) = (Some(member.id), member.bot.is_none());
    let is_dealt_in = status == Some(PersonStatus::Expected)
        || (status == Some(PersonStatus::In) && member.connected);
    let seating = match (is_dealt_in, member.connected) {
        (true, _) => (lang.leave_out_item(), send(RoomCommand::SitOut { player })),
        (false, true) => (lang.deal_in_item(), send(RoomCommand::SitIn { player })),
        (false, false) => (lang.deal_in_away_item(), send(RoomCommand::SitIn { player })),
    };
    let guest = view
        .room
        .waiting
        .iter()
        .find(|it| Some(it.person) == player && it.waits_for == Some(Wait::Host));
    let question =
        guest.filter(|_| view.can(Action::Recognise)).map(|guest| recognise(guest, lang));
    let all = [
        question.map(|dialog| (dialog.title().into(), DialogResult::Open(dialog))),
        (room.is_host() && status.is_some()).then_some(seating),
        may_make_host(member, room).then(|| (lang.make_host_item(), make_host(member, lang))),
        may_make_founder(member, room)
            .then(|| (lang.make_founder_item(), make_founder(member, lang))),
        view.can(Action::Remove).then(|| (lang.remove_member_item(), remove(member, room, lang))),
        (is_person && view.can(Action::DeleteRoom))
            .then(|| (lang.forget_item(), forget(member, lang))),
    ];
    all.into_iter().flatten().collect()
}

/// A menu of the other members who suit, or `None` if there is none.
pub fn pick(
    title: String,
    room: &Snapshot,
    suits: impl Fn(&Member) -> bool,
    then: impl Fn(&Member) -> DialogResult,
) -> Option<Dialog> {
    let others = roster::members(&room.view.room).filter(|it| Some(it.id) != room.role.player());
    let choices: Vec<_> =
        others.filter(suits).map(|it| (display_name(it.name), then(&it))).collect();
    (!choices.is_empty()).then(|| Dialog::menu(title, choices))
}

pub fn sit_out_or_in(room: &Snapshot, lang: Lang) -> Option<(String, DialogResult)> {
    room.person().map(|_| match room.sits_out() {
        true => (lang.sit_in_item(), send(RoomCommand::SitIn { player: None })),
        false => (lang.sit_out_item(), send(RoomCommand::SitOut { player: None })),
    })
}

pub fn move_away(room: &Snapshot, lang: Lang) -> Option<(String, DialogResult)> {
    let ask =
        send_if_warned(lang.move_question(), lang.move_warning(), RoomCommand::MoveLink, lang);
    room.person().map(|_| (lang.move_item(), ask))
}

pub fn forget_me(room: &Snapshot, lang: Lang) -> Option<(String, DialogResult)> {
    let command = RoomCommand::Forget { player: None };
    let ask = send_if_warned(lang.forget_me_question(), lang.forget_me_warning(), command, lang);
    room.view.can(Action::Forget).then(|| (lang.forget_me_item(), ask))
}

pub fn forget(member: &Member, lang: Lang) -> DialogResult {
    let command = RoomCommand::Forget { player: Some(member.id) };
    send_if_warned(
        lang.forget_question(display_name(member.name)),
        lang.forget_warning(),
        command,
        lang,
    )
}

pub fn may_make_host(member: &Member, room: &Snapshot) -> bool {
    let is_host = room.view.room.host == Some(member.id);
    room.view.can(Action::MakeHost) && member.bot.is_none() && member.connected && !is_host
}

pub fn make_host(member: &Member, lang: Lang) -> DialogResult {
    let command = RoomCommand::MakeHost { player: member.id, founder: false };
    send_if_confirmed(lang.hand_over_question(display_name(member.name)), command, lang)
}

pub fn may_make_founder(member: &Member, room: &Snapshot) -> bool {
    room.view.can(Action::DeleteRoom) && member.bot.is_none() && member.connected
}

pub fn make_founder(member: &Member, lang: Lang) -> DialogResult {
    let question = lang.make_founder_question(display_name(member.name));
    let command = RoomCommand::MakeHost { player: member.id, founder: true };
    send_if_warned(question, lang.make_founder_warning(), command, lang)
}

pub fn remove(member: &Member, room: &Snapshot, lang: Lang) -> DialogResult {
    let command = RoomCommand::Remove { player: member.id };
    // Between games a bot can be added again.
    if member.bot.is_some() && room.view.can(Action::Configure) {
        return send(command);
    }
    send_if_confirmed(lang.remove_question(display_name(member.name)), command, lang)
}

/// Offers those who are here or have a seat. The list of people has the rest.
pub fn remove_whom(room: &Snapshot, lang: Lang) -> Option<Dialog> {
    let has_seat = |member: &Member| room.view.room.players.iter().any(|it| it.id == member.id);
    pick(lang.remove_title(), room, |it| it.connected || has_seat(it), |it| remove(it, room, lang))
}

/// The guests who could take an absent player's seat. One who waits for the host is not among them.
pub fn guests_to_seat(room: &Snapshot) -> impl Iterator<Item = &Guest> {
    let view = &room.view;
    let is_seat_empty = view.can(Action::GiveSeat)
        && view.room.will_play.is_empty()
        && view.room.players.iter().any(|player| !player.connected);
    view.room.waiting.iter().filter(move |it| is_seat_empty && it.waits_for != Some(Wait::Host))
}

pub fn give_seat(room: &Snapshot, lang: Lang) -> Option<Dialog> {
    guests_to_seat(room).next()?;
    let to_whom = |player| {
        let guests = guests_to_seat(room).map(|guest| {
            let (name, command) =
                (display_name(&guest.name), RoomCommand::GiveSeat { player, to: guest.id });
            let question = lang.give_seat_question(&name);
            (name, send_if_confirmed(question, command, lang))
        });
        DialogResult::Open(Dialog::menu(lang.seat_to_whom(), guests))
    };
    let absent = room.view.room.players.iter().filter(|player| !player.connected);
    Some(Dialog::menu(lang.whose_seat(), absent.map(|it| (display_name(&it.name), to_whom(it.id)))))
}
