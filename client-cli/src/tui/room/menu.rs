//! The room's menu: the chat items, the host's commands that are allowed now, and the room's pages.

use photofinish_protocol::{Action, BotLevel, RoomCommand, Tv};

use super::{
    dialog::{Dialog, DialogResult, send, send_if_confirmed, send_if_warned},
    link_page, more_menu,
    overlay::OverlayKind,
    people_menu,
    prompt::Subject,
    records,
};
use crate::{
    client::{Role, Snapshot},
    text::{Lang, display_name, texts},
    tui::{Effect, Input, game_info},
};

type Choice = Option<(String, DialogResult)>;

texts! {
    menu_key() "menu", "menu";
    menu_title(code) "Room {code}", "Salon {code}";
    chat_item() "Chat or react  /", "Discuter ou réagir  /";
    mute_item() "Mute the chat", "Masquer la discussion";
    unmute_item() "Show the chat again", "Réafficher la discussion";
    pause_item() "Pause  p", "Pause  p";
    resume_item() "Resume  p", "Reprendre  p";
    hurry_item() "Hurry the bots  +", "Presser les robots  +";
    unhurry_item() "Stop hurrying the bots  +", "Ne plus presser les robots  +";
    stand_in_item() "Have a bot stand in…", "Faire suppléer par un robot…";
    stand_in_title() "For whom, until they are back?", "Pour qui, jusqu’à son retour ?";
    end_item() "End the game…", "Arrêter la partie…";
    end_title() "End the game, with the scores as they stand?", "Arrêter la partie sur les scores actuels ?";
    lock_item() "Lock the room", "Verrouiller le salon";
    unlock_item() "Unlock the room", "Déverrouiller le salon";
    hand_over_item() "Hand over hosting…", "Céder le rôle d’hôte…";
    take_back_item() "Take hosting back…", "Reprendre le rôle d’hôte…";
    take_back_question() "Be the host again?", "Redevenir l’hôte ?";
    remove_item() "Remove somebody…  x", "Retirer quelqu’un…  x";
    give_seat_item() "Give away a seat…  g", "Donner une place…  g";
    remove_watchers_item(count) "Send out the watchers ({count})…", "Faire sortir les spectateurs ({count})…";
    remove_watchers_title() "Send out the watchers, and guests who never played?", "Faire sortir les spectateurs, et les invités qui n’ont jamais joué ?";
    clear_tally_item() "Clear the tally…", "Effacer le décompte…";
    clear_tally_title() "Erase everybody’s wins?", "Effacer les victoires de tous ?";
    allow_tv_item(tv) "Allow {tv}…", "Autoriser {tv}…";
    disallow_tv_item(tv) "Stop allowing {tv}", "Ne plus autoriser {tv}";
    the_tv() "the TV", "la télé";
    numbered_tv(number) "TV {number}", "la télé {number}";
    allow_tv_question(tv) "Allow {tv}?", "Autoriser {tv} ?";
    allow_tv_warning()
        "It will get the room’s history, records and call link, and can come in while none of you \
         is here.",
        "Elle recevra l’historique, les records et le lien de l’appel, et pourra entrer en votre \
         absence.";
    ask_to_play_item() "Ask to play…  j", "Demander à jouer…  j";
    change_name_item() "Choose another name…  j", "Choisir un autre nom…  j";
    people_item() "People…", "Membres…";
    history_item() "History", "Historique";
    records_item() "Records and wins", "Records et victoires";
    call_item() "The link to your call", "Le lien de votre appel";
    more_item() "More…", "Plus…";
}

pub fn build(room: &Snapshot, is_muted: bool, lang: Lang) -> Dialog {
    let mute = if is_muted { lang.unmute_item() } else { lang.mute_item() };
    let for_all =
        [(lang.chat_item(), key('/')), (mute, DialogResult::Chosen(Effect::Mute(!is_muted)))];
    let others = [for_the_host(room, lang), tvs(room, lang), pages(room, lang)].concat();
    let choices = for_all.into_iter().chain(others.into_iter().flatten());
    Dialog::menu(lang.menu_title(room.view.room.code), choices)
}

fn key(key: char) -> DialogResult {
    DialogResult::Pressed(Input::Char(key))
}

fn opens(label: String, dialog: Option<Dialog>) -> Choice {
    dialog.map(|dialog| (label, DialogResult::Open(dialog)))
}

fn for_the_host(room: &Snapshot, lang: Lang) -> Vec<Choice> {
    let view = &room.view;
    let if_allowed = |action, label, result| view.can(action).then_some((label, result));
    let confirmed = |question, command| send_if_confirmed(question, command, lang);

    let question = people_menu::guest_to_recognise(room)
        .map(|guest| (format!("{}  o", lang.same_question(display_name(&guest.name))), key('o')));
    let absent = view.room.players.iter().filter(|it| !it.connected && it.stand_in.is_none());
    let stand_ins = absent.map(|it| {
        let command = |level: BotLevel| RoomCommand::StandIn { player: it.id, level };
        let levels = Dialog::bot_levels(display_name(&it.name), command, lang);
        (display_name(&it.name), DialogResult::Open(levels))
    });
    let stand_in = DialogResult::Open(Dialog::menu(lang.stand_in_title(), stand_ins));
    let new_host = people_menu::pick(
        lang.seat_to_whom(),
        room,
        |it| people_menu::may_make_host(it, room),
        |it| people_menu::make_host(it, lang),
    );
    let take_back = room.role.player().filter(|_| !room.is_host()).and_then(|player| {
        let command = RoomCommand::MakeHost { player, founder: false };
        if_allowed(
            Action::MakeHost,
            lang.take_back_item(),
            confirmed(lang.take_back_question(), command),
        )
    });
    let newcomers = view.room.waiting.iter().filter(|guest| !guest.stays);
    let unseated = view.room.watchers as usize + newcomers.count();
    let send_out = confirmed(lang.remove_watchers_title(), RoomCommand::RemoveWatchers);
    let clear_tally = confirmed(lang.clear_tally_title(), RoomCommand::ClearTally);
    let locked = view.room.locked;
    let lock = if locked { lang.unlock_item() } else { lang.lock_item() };
    let hurry = if view.room.hurry.is_some() { lang.unhurry_item() } else { lang.hurry_item() };
    vec![
        question,
        if_allowed(Action::Pause, lang.pause_item(), key('p')),
        if_allowed(Action::Resume, lang.resume_item(), key('p')),
        if_allowed(Action::Hurry, hurry, key('+')),
        if_allowed(Action::StandIn, lang.stand_in_item(), stand_in),
        if_allowed(Action::End, lang.end_item(), confirmed(lang.end_title(), RoomCommand::End)),
        if_allowed(Action::Lock, lock, send(RoomCommand::Lock { locked: !locked })),
        take_back,
        opens(lang.hand_over_item(), new_host),
        opens(
            lang.remove_item(),
            people_menu::remove_whom(room, lang).filter(|_| view.can(Action::Remove)),
        ),
        opens(lang.give_seat_item(), people_menu::give_seat(room, lang)),
        if_allowed(Action::RemoveWatchers, lang.remove_watchers_item(unseated), send_out),
        if_allowed(Action::ClearTally, lang.clear_tally_item(), clear_tally),
    ]
}

/// Several TVs are numbered in the order in which they came.
fn tvs(room: &Snapshot, lang: Lang) -> Vec<Choice> {
    let tvs = &room.view.room.tvs;
    let choice = |(tv, number): (&Tv, usize)| {
        let name = if tvs.len() == 1 { lang.the_tv() } else { lang.numbered_tv(number) };
        let command = RoomCommand::AllowTv { tv: tv.id, allowed: !tv.allowed };
        room.view.can(Action::AllowTv).then(|| match tv.allowed {
            true => (lang.disallow_tv_item(name), send(command)),
            false => {
                let question = lang.allow_tv_question(&name);
                (
                    lang.allow_tv_item(name),
                    send_if_warned(question, lang.allow_tv_warning(), command, lang),
                )
            }
        })
    };
    tvs.iter().zip(1..).map(choice).collect()
}

fn pages(room: &Snapshot, lang: Lang) -> Vec<Choice> {
    let view = &room.view;
    let shows = |is_there: bool, label, kind| is_there.then_some((label, DialogResult::Show(kind)));
    let has_games = view.members_only.as_ref().is_some_and(|it| it.last_replay.is_some());
    let practice = game_info(view.room.setup.kind()).practice;
    let ask_name = |label| Some((label, DialogResult::Show(OverlayKind::Prompt(Subject::OwnName))));
    vec![
        practice.map(|it| ((it.title)(lang), DialogResult::Practise)),
        match room.role {
            Role::Player(_) => people_menu::sit_out_or_in(room, lang),
            Role::Guest(_) => ask_name(lang.change_name_item()),
            Role::Watcher => ask_name(lang.ask_to_play_item()),
        },
        Some((lang.people_item(), DialogResult::Rebuilt(people_menu::list))),
        shows(has_games, lang.history_item(), OverlayKind::History),
        shows(records::has_any(view), lang.records_item(), OverlayKind::Records),
        shows(link_page::call_of(view).is_some(), lang.call_item(), OverlayKind::Call),
        people_menu::move_away(room, lang),
        opens(lang.more_item(), more_menu::build(room, lang)),
    ]
}
