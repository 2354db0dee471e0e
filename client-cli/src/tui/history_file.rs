//! Downloads a room's whole history into a JSON file.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use jiff::ZonedDateTime;
use photofinish_protocol::{Score, Token, View, history::RoomRecord};
use serde_json::{Value, json};

use super::room::{name_of, replay_link};
use crate::{
    client::{Error, Server},
    text::{Lang, texts},
};

texts! {
    history_saved(path) "The history is in {path}", "L’historique est dans {path}";
    history_not_saved(cause)
        "The history could not be written ({cause}). Run photofinish in another folder.",
        "L’historique n’a pas pu être écrit ({cause}). Lancez photofinish dans un autre dossier.";
}

/// Writes it in the current folder. Either way, returns what to tell the user.
pub(super) async fn save(
    server: &Server,
    token: Option<Token>,
    view: View,
    room_link: String,
    lang: Lang,
) -> Result<String, String> {
    let games = all_games(server, token, &view).await.map_err(|error| lang.error(&error))?;
    let stem = format!("photofinish-{}-{}", view.room.code, ZonedDateTime::now().date());
    let text = format!("{:#}\n", document(&view, games, &room_link));
    let written = std::env::current_dir().and_then(|folder| write_new(&folder, &stem, &text));
    Ok(lang.history_saved(written.map_err(|error| lang.history_not_saved(error))?.display()))
}

async fn all_games(
    server: &Server,
    token: Option<Token>,
    view: &View,
) -> Result<Vec<Value>, Error> {
    let (mut games, mut before) = (Vec::new(), None);
    loop {
        let page = server.history(view.room.code, token.clone(), before).await?;
        games.extend(page.games);
        before = page.next.filter(|&next| before.is_none_or(|before| next < before));
        if before.is_none() {
            return Ok(games);
        }
    }
}

/// It has names in place of the room's ids, and each replay's link beside its id.
fn document(view: &View, mut games: Vec<Value>, room_link: &str) -> Value {
    let room = &view.room;
    for game in games.iter_mut().filter_map(Value::as_object_mut) {
        let id = game.get("replay").and_then(Value::as_str).and_then(|id| id.parse().ok());
        game.insert("link".into(), id.map(|id| replay_link(room_link, &id)).into());
    }
    let wins = |it: &Score| json!({"name": name_of(room, it.player), "played": it.played, "wins": it.wins});
    let record = |it: &RoomRecord| {
        let (name, link) = (name_of(room, it.player), replay_link(room_link, &it.replay));
        json!({"feat": it.feat, "name": name, "value": it.value, "link": link})
    };
    let records = view.members_only.iter().flat_map(|members| &members.records);
    json!({
        "code": room.code,
        "name": room.name,
        "tally": Vec::from_iter(room.tally.iter().map(wins)),
        "records": Vec::from_iter(records.map(record)),
        "games": games,
    })
}

/// Never replaces a file: a name that is taken gets a number.
fn write_new(folder: &Path, stem: &str, text: &str) -> io::Result<PathBuf> {
    let (mut path, mut number) = (folder.join(format!("{stem}.json")), 1);
    let mut file = loop {
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            opened => break opened?,
        }
        path = folder.join(format!("{stem}-{number}.json"));
    };
    file.write_all(text.as_bytes()).inspect_err(|_| _ = std::fs::remove_file(&path))?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_download_leaves_the_first_file_alone() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["one", "two"].map(|text| write_new(folder.path(), "room", text).unwrap());
        assert!(paths[1].ends_with("room-2.json"));
        assert_eq!(paths.map(|path| std::fs::read_to_string(path).unwrap()), ["one", "two"]);
    }
}
