//! The menu of what a room keeps: its name, its call, its history, and the ways to erase them.

use photofinish_protocol::{Action, RoomCommand};

use super::{
    dialog::{Dialog, DialogResult, send_if_warned},
    overlay::OverlayKind,
    people_menu,
    prompt::Subject,
};
use crate::{
    client::Snapshot,
    text::{Lang, texts},
    tui::Effect,
};

texts! {
    more_title() "More", "Plus";
    name_room_item() "Name the room…", "Nommer le salon…";
    set_call_item() "Set the link to your call…", "Donner le lien de votre appel…";
    save_history_item() "Download the history…", "Télécharger l’historique…";
    save_history_question() "Download the history?", "Télécharger l’historique ?";
    save_history_explained()
        "Every game, with the wins and the records, goes into a new JSON file in the folder where \
         you started photofinish.",
        "Toutes les parties, les victoires et les records vont dans un nouveau fichier JSON, dans \
         le dossier où vous avez lancé photofinish.";
    give_room_item() "Give the room to somebody…", "Donner le salon à quelqu’un…";
    forget_somebody_item() "Forget somebody…", "Oublier quelqu’un…";
    forget_whom() "Forget whom?", "Oublier qui ?";
    delete_item() "Delete the room…", "Supprimer le salon…";
    delete_question(code) "Delete room {code}?", "Supprimer le salon {code} ?";
    delete_warning()
        "Its people, history, records and replays are erased, for everybody. This cannot be undone.",
        "Ses membres, son historique, ses records et ses parties à revoir sont effacés, pour tout \
         le monde. C’est définitif.";
}

/// `None` if this person may do none of it.
pub fn build(room: &Snapshot, lang: Lang) -> Option<Dialog> {
    let view = &room.view;
    let describe = |label, subject| {
        view.can(Action::DescribeRoom)
            .then_some((label, DialogResult::Show(OverlayKind::Prompt(subject))))
    };
    let save = Dialog::confirm(
        lang.save_history_question(),
        DialogResult::Chosen(Effect::SaveHistory),
        lang,
    );
    let save = DialogResult::Open(save.explained(lang.save_history_explained()));
    let give_room = people_menu::pick(
        lang.seat_to_whom(),
        room,
        |it| people_menu::may_make_founder(it, room),
        |it| people_menu::make_founder(it, lang),
    );
    let forget = people_menu::pick(
        lang.forget_whom(),
        room,
        |it| it.bot.is_none() && view.can(Action::DeleteRoom),
        |it| people_menu::forget(it, lang),
    );
    let question = lang.delete_question(view.room.code);
    let delete = send_if_warned(question, lang.delete_warning(), RoomCommand::DeleteRoom, lang);
    let all = [
        describe(lang.name_room_item(), Subject::RoomName),
        describe(lang.set_call_item(), Subject::CallLink),
        room.is_founder().then(|| (lang.save_history_item(), save)),
        give_room.map(|dialog| (lang.give_room_item(), DialogResult::Open(dialog))),
        forget.map(|dialog| (lang.forget_somebody_item(), DialogResult::Open(dialog))),
        people_menu::forget_me(room, lang),
        view.can(Action::DeleteRoom).then(|| (lang.delete_item(), delete)),
    ];
    let choices: Vec<_> = all.into_iter().flatten().collect();
    (!choices.is_empty()).then(|| Dialog::menu(lang.more_title(), choices))
}
