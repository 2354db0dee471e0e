//! The first screen.

use photofinish::{
    client::Error,
    text::Lang,
    tui::{Door, Errand, Input, Look, Purpose},
};
use photofinish_protocol::RefusalCode;

use crate::stage::{Shot, name, shoot};

fn door() -> Door {
    let (server, room) = ("host".into(), String::new());
    Door::new(&Errand {
        purpose: None,
        game: photofinish_protocol::GameKind::FaceUp,
        server,
        room,
        name: None,
        create_key: None,
    })
}

fn enter(door: &mut Door, text: &str) -> Option<Errand> {
    text.chars().for_each(|key| _ = door.press(&Input::Char(key), Lang::En));
    door.press(&Input::Enter, Lang::En)
}

fn shot(door: &Door, lang: Lang) -> Shot {
    shoot((80, 24), Look { lang, colour: true }, |canvas| door.draw(canvas))
}

#[test]
fn a_name_and_a_code_join_and_a_name_alone_creates() {
    for (code, purpose) in [("krt bm", Purpose::Join), ("", Purpose::Create)] {
        let mut door = door();
        assert!(enter(&mut door, "Zoé").is_none());
        let errand = enter(&mut door, code).unwrap();
        assert_eq!((errand.purpose, errand.name), (Some(purpose), Some(name("Zoé"))));
        assert_eq!(errand.room, code);
    }
}

#[test]
fn t4_a_missing_or_taken_name_is_asked_for_again_and_the_code_is_kept() {
    let mut door = door();
    enter(&mut door, " ");
    assert!(enter(&mut door, "KRTBM").is_none());
    shot(&door, Lang::En).find("Type a name");
    assert!(enter(&mut door, "Ana").is_some());
    door.complain(&Error::Refused(RefusalCode::NameTaken.into()), Lang::En);
    let errand = enter(&mut door, "Bob").unwrap();
    assert_eq!((errand.name, &*errand.room), (Some(name("Bob")), "KRTBM"));
}

#[test]
fn the_end_of_a_long_link_and_a_long_complaint_are_shown() {
    for lang in Lang::ALL {
        let mut door = door();
        door.press(&Input::Down, lang);
        shot(&door, lang).assert_whole();
        door.press(&Input::Paste(format!("https://{}/r/KRTBM\n", "long.".repeat(20))), lang);
        let (server, cause) = ("https://games.example/".into(), "cause ".repeat(8));
        door.complain(&Error::Untrusted { server, cause }, lang);
        let shot = shot(&door, lang);
        shot.assert_whole();
        shot.find("/r/KRTBM");
    }
}

#[test]
fn a_password_or_a_host_key_is_kept_and_not_shown() {
    let (mut door, link) = (door(), "https://me:hunter2@host/r/KRTBM#host=hunter2");
    enter(&mut door, "Ana");
    assert_eq!(enter(&mut door, link).unwrap().room, link);
    let shot = shot(&door, Lang::En);
    shot.find("https://…@host/r/KRTBM#…");
    assert!(!shot.text.contains("hunter2"));
}
