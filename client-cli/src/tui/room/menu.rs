//! The room's menu: the chat items, and the host's commands that are allowed now.

use photofinish_protocol::{Action, BotLevel, Player, RoomCommand};

use super::dialog::{Dialog, DialogResult, send, send_if_confirmed};
use crate::{
    client::Snapshot,
    text::{Lang, display_name, texts},
    tui::{Effect, Input, game_info},
};

texts! {
    menu_key() "menu", "menu";
    menu_title(code) "Room {code}", "Salon {code}";
    chat_item() "Chat or react  /", "Discuter ou réagir  /";
    mute_item() "Mute the chat", "Masquer la discussion";
    unmute_item() "Show the chat again", "Réafficher la discussion";
    pause_item() "Pause  p", "Pause  p";
    resume_item() "Resume  p", "Reprendre  p";
    stand_in_item() "Have a bot stand in…", "Faire suppléer par un robot…";
    stand_in_title() "For whom, until they are back?", "Pour qui, jusqu’à son retour ?";
    end_item() "End the game…", "Arrêter la partie…";
    end_title() "End the game, with the scores as they stand?", "Arrêter la partie sur les scores actuels ?";
    lock_item() "Lock the room", "Verrouiller le salon";
    unlock_item() "Unlock the room", "Déverrouiller le salon";
    hand_over_item() "Hand over hosting…", "Céder le rôle d’hôte…";
    hand_over_question(name) "Make {name} the host?", "Faire de {name} l’hôte ?";
    remove_item() "Remove somebody…  x", "Retirer quelqu’un…  x";
    give_seat_item() "Give away a seat…  g", "Donner une place…  g";
    remove_watchers_item(count) "Send out the watchers ({count})…", "Faire sortir les spectateurs ({count})…";
    remove_watchers_title() "Send out everybody who has no seat?", "Faire sortir tous ceux qui n’ont pas de place ?";
    clear_tally_item() "Clear the tally…", "Effacer le décompte…";
    clear_tally_title() "Forget this evening’s wins?", "Oublier les victoires de la soirée ?";
}

pub fn build(room: &Snapshot, is_muted: bool, lang: Lang) -> Dialog {
    let view = &room.view;
    let key = |key| DialogResult::Pressed(Input::Char(key));
    let pick_person =
        |title, suits: &dyn Fn(&Player) -> bool, then: &dyn Fn(&Player) -> DialogResult| {
            let persons = view.room.players.iter().filter(|it| it.bot.is_none() && suits(it));
            DialogResult::Open(Dialog::menu(
                title,
                persons.map(|it| (display_name(&it.name), then(it))),
            ))
        };
    let confirmed = |question, command| send_if_confirmed(question, command, lang);

    let stand_in =
        pick_person(lang.stand_in_title(), &|it| !it.connected && it.stand_in.is_none(), &|it| {
            let command = |level: BotLevel| RoomCommand::StandIn { player: it.id, level };
            DialogResult::Open(Dialog::bot_levels(display_name(&it.name), command, lang))
        });
    let could_host = |it: &Player| it.connected && Some(it.id) != view.room.host;
    let make_host = |it: &Player| {
        confirmed(
            lang.hand_over_question(display_name(&it.name)),
            RoomCommand::MakeHost { player: it.id, founder: false },
        )
    };
    let new_host = pick_person(lang.seat_to_whom(), &could_host, &make_host);
    let unseated = view.room.watchers as usize + view.room.waiting.len();
    let send_out = confirmed(lang.remove_watchers_title(), RoomCommand::RemoveWatchers);
    let clear_tally = confirmed(lang.clear_tally_title(), RoomCommand::ClearTally);
    let locked = view.room.locked;
    let lock = if locked { lang.unlock_item() } else { lang.lock_item() };
    let for_the_host = [
        (Action::Pause, lang.pause_item(), key('p')),
        (Action::Resume, lang.resume_item(), key('p')),
        (Action::StandIn, lang.stand_in_item(), stand_in),
        (Action::End, lang.end_item(), confirmed(lang.end_title(), RoomCommand::End)),
        (Action::Lock, lock, send(RoomCommand::Lock { locked: !locked })),
        (Action::MakeHost, lang.hand_over_item(), new_host),
        (Action::Remove, lang.remove_item(), key('x')),
        (Action::GiveSeat, lang.give_seat_item(), key('g')),
        (Action::RemoveWatchers, lang.remove_watchers_item(unseated), send_out),
        (Action::ClearTally, lang.clear_tally_item(), clear_tally),
    ];
    let allowed = for_the_host.into_iter().filter(|(action, ..)| view.can(*action));
    let mute = if is_muted { lang.unmute_item() } else { lang.mute_item() };
    let for_all =
        [(lang.chat_item(), key('/')), (mute, DialogResult::Chosen(Effect::Mute(!is_muted)))];
    let practice = game_info(view.room.setup.kind()).new_practice;
    let practice = practice.map(|_| (lang.practice_title(), DialogResult::Practise));
    let allowed = allowed.map(|(_, label, outcome)| (label, outcome));
    let choices = for_all.into_iter().chain(allowed).chain(practice);
    Dialog::menu(lang.menu_title(view.room.code), choices)
}
