//! The first screen.

use photofinish::{
    client::Error,
    solo_variant::Variant,
    text::Lang,
    tui::{DisplayOptions, Input, Intent, KnownRoom, RoomRequest, StartForm},
};
use photofinish_protocol::{GameKind, RefusalCode, RoomName};

use crate::test_app::{Screenshot, name, screenshot};

fn form() -> StartForm {
    let (server, room) = ("host".into(), String::new());
    StartForm::new(&RoomRequest {
        intent: None,
        game: GameKind::FaceUp,
        settings: None,
        variant: Variant::default(),
        server,
        room,
        name: None,
        create_key: None,
    })
}

fn enter(form: &mut StartForm, text: &str) -> Option<RoomRequest> {
    text.chars().for_each(|key| _ = form.on_input(&Input::Char(key), Lang::En));
    form.on_input(&Input::Enter, Lang::En)
}

fn shot(form: &StartForm, lang: Lang) -> Screenshot {
    screenshot((80, 24), DisplayOptions { lang, colour: true }, |canvas| form.draw(canvas))
}

#[test]
fn a_name_and_a_code_join_and_a_name_alone_creates() {
    for (code, intent) in [("krt bm", Intent::Join), ("", Intent::Create)] {
        let mut form = form();
        assert!(enter(&mut form, "Zoé").is_none());
        let request = enter(&mut form, code).unwrap();
        assert_eq!((request.intent, request.name), (Some(intent), Some(name("Zoé"))));
        assert_eq!(request.room, code);
    }
}

#[test]
fn a_missing_or_taken_name_is_asked_for_again_and_the_code_is_kept() {
    let mut form = form();
    enter(&mut form, " ");
    assert!(enter(&mut form, "KRTBM").is_none());
    shot(&form, Lang::En).find("Type a name");
    assert!(enter(&mut form, "Ana").is_some());
    form.show_error(&Error::Refused(RefusalCode::NameTaken.into()), Lang::En);
    let request = enter(&mut form, "Bob").unwrap();
    assert_eq!((request.name, &*request.room), (Some(name("Bob")), "KRTBM"));
}

#[test]
fn the_end_of_a_long_link_and_a_long_error_are_shown() {
    for lang in Lang::ALL {
        let mut form = form();
        form.on_input(&Input::Down, lang);
        shot(&form, lang).assert_nothing_cut();
        form.on_input(&Input::Paste(format!("https://{}/r/KRTBM\n", "long.".repeat(20))), lang);
        let (server, cause) = ("https://games.example/".into(), "cause ".repeat(8));
        form.show_error(&Error::Untrusted { server, cause }, lang);
        let shot = shot(&form, lang);
        shot.assert_nothing_cut();
        shot.find("/r/KRTBM");
    }
}

#[test]
fn a_password_or_a_host_key_is_kept_and_not_shown() {
    let (mut form, link) = (form(), "https://me:hunter2@host/r/KRTBM#host=hunter2");
    enter(&mut form, "Ana");
    assert_eq!(enter(&mut form, link).unwrap().room, link);
    let shot = shot(&form, Lang::En);
    shot.find("https://…@host/r/KRTBM#…");
    assert!(!shot.text.contains("hunter2"));
}

#[test]
fn a_field_is_edited_at_its_cursor() {
    let mut form = form();
    for input in [Input::Paste("Z👨‍👩‍👧‍👦é".into()), Input::Left, Input::Backspace]
    {
        form.on_input(&input, Lang::En);
    }
    enter(&mut form, "o");
    assert_eq!(enter(&mut form, "").unwrap().name, Some(name("Zoé")));
}

#[test]
fn the_game_bots_and_solo_are_chosen_by_a_click() {
    for (label, intent) in [("Play with bots", Intent::Bots), ("Face Up solo", Intent::Solo)] {
        let mut form = form();
        enter(&mut form, "Ana");
        let mut click = |label| {
            let shot = shot(&form, Lang::En);
            form.on_input(&shot.drawn.resolve(Input::Click(shot.find(label))), Lang::En)
        };
        click("Dr. Shark");
        let request = click(label).unwrap();
        assert_eq!((request.intent, request.game), (Some(intent), GameKind::DrShark));
        assert_eq!(request.settings.expect("a proposal")["pace"], "together");
    }
}

#[test]
fn a_server_pasted_as_the_room_becomes_the_server() {
    let mut form = form();
    enter(&mut form, "Ana");
    assert!(enter(&mut form, "http://192.168.1.20:8080").is_none());
    let request = enter(&mut form, "").unwrap();
    assert_eq!(
        (request.intent, &*request.server),
        (Some(Intent::Create), "http://192.168.1.20:8080")
    );
}

#[test]
fn a_private_link_needs_no_name() {
    let mut form = form();
    enter(&mut form, "");
    let request = enter(&mut form, &format!("http://host/r/KRTBM#me={}", "a".repeat(32))).unwrap();
    assert_eq!((request.intent, request.name), (Some(Intent::Join), None));
}

#[test]
fn this_devices_rooms_and_solo_times_are_listed_and_a_room_is_joined_under_its_own_name() {
    let room = |code: &str, called: &str, room_name: &str| KnownRoom {
        server: format!("https://{}.example/", "long".repeat(9)),
        code: code.parse().unwrap(),
        room_name: RoomName::new(room_name).unwrap(),
        name: name(called),
    };
    let rooms = vec![
        room("KRTBM", "Mamie", "Sundays"),
        room("BBBBB", &"李".repeat(20), &"鮫".repeat(40)),
        room("CCCCC", "Ana", ""),
        room("DDDDD", "Zoé", "The oldest"),
    ];
    for lang in Lang::ALL {
        let mut form = form().with_saved_lists(
            rooms.clone(),
            [(Variant::default(), vec![31_200, 40_000, 41_000, 42_000, 143_000])].into(),
        );
        let first = shot(&form, lang);
        first.assert_nothing_cut();
        first.find(if lang == Lang::En { "31.2" } else { "31,2" });
        let click = first.drawn.resolve(Input::Click(first.find("KRTBM Sundays · Mamie")));
        let request = form.on_input(&click, lang).unwrap();
        assert_eq!(
            (request.name, request.room),
            (Some(name("Mamie")), format!("{}r/KRTBM", rooms[0].server))
        );

        form.stop_waiting();
        [Input::Up, Input::Down, Input::Down, Input::Down]
            .iter()
            .for_each(|key| _ = form.on_input(key, lang));
        shot(&form, lang).find("DDDDD The oldest");
        assert_eq!(form.on_input(&Input::Enter, lang).unwrap().name, Some(name("Zoé")));
    }
}

#[test]
fn with_several_variants_the_best_time_of_each_is_listed() {
    let times = Variant::all().take(2).zip([31_200, 9_000]).map(|(it, ms)| (it, vec![ms, 50_000]));
    shot(&form().with_saved_lists(Vec::new(), times.collect()), Lang::En)
        .find("31.2\u{a0}s  junior 9.0");
}

#[test]
fn a_challenges_link_is_taken_with_no_name() {
    let (mut form, link) = (form(), format!("https://host/c/{}", "ab".repeat(16)));
    enter(&mut form, "");
    let request = enter(&mut form, &link).unwrap();
    assert_eq!((request.intent, request.room), (Some(Intent::Join), link));
}
